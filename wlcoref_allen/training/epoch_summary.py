import sys
import time
from typing import Any

from allennlp.training import GradientDescentTrainer, TrainerCallback
from overrides import overrides

_SHOWN = (
    "coref_f1",
    "coref_precision",
    "coref_recall",
    "word_f1",
    "span_accuracy",
    "beam_recall",
    "bracket_f1",
    "tag_accuracy",
)


@TrainerCallback.register("epoch_summary")
class EpochSummary(TrainerCallback):
    """Prints one line an epoch: its time, the training loss and the main development scores."""

    def __init__(self, serialization_dir: str) -> None:
        super().__init__(serialization_dir)
        self._started = time.monotonic()

    @overrides(check_signature=False)
    def on_epoch(
        self,
        trainer: GradientDescentTrainer,
        metrics: dict[str, Any],
        epoch: int,
        is_primary: bool = True,
        **kwargs: Any,
    ) -> None:
        started, self._started = self._started, time.monotonic()
        if not is_primary:
            return
        items = [f"epoch {epoch + 1}/{trainer._num_epochs}", f"{self._started - started:.0f}s"]
        if "training_loss" in metrics:
            items.append(f"loss {metrics['training_loss']:.4f}")
        scores = {name: metrics.get(f"validation_{name}") for name in _SHOWN}
        items += [f"{name} {score:.4f}" for name, score in scores.items() if score is not None]
        if "validation_loss" in metrics and metrics.get("best_epoch") == epoch:
            items.append("(best)")
        print("  ".join(items), file=sys.stdout, flush=True)
