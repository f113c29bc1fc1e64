import re
from typing import Any

import torch
from allennlp.training import GradientDescentTrainer, TrainerCallback
from overrides import overrides


@TrainerCallback.register("group_clipping")
class GroupClipping(TrainerCallback):
    """Clips two gradient norms apart: of the weights that match `pattern`, and of the rest."""

    def __init__(self, serialization_dir: str, pattern: str, max_norm: float = 1.0) -> None:
        super().__init__(serialization_dir)
        self._pattern = re.compile(pattern)
        self._max_norm = max_norm

    @overrides(check_signature=False)
    def on_start(
        self, trainer: GradientDescentTrainer, is_primary: bool = True, **kwargs: Any
    ) -> None:
        super().on_start(trainer, is_primary, **kwargs)
        groups: tuple[list[torch.Tensor], ...] = ([], [])
        for name, weight in trainer.model.named_parameters():
            groups[bool(self._pattern.search(name))].append(weight)

        def clip(*_: Any) -> None:
            for group in groups:
                torch.nn.utils.clip_grad_norm_(group, self._max_norm)

        # By then the gradients are accumulated, and unscaled under mixed precision.
        trainer.optimizer.register_step_pre_hook(clip)
