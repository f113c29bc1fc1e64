import torch
from allennlp.training.learning_rate_schedulers import LearningRateScheduler
from overrides import overrides

from wlcoref_allen.modules.checks import check_positive


@LearningRateScheduler.register("step_decay")
class StepDecay(LearningRateScheduler):
    """Multiplies every rate by `factor` after each `num_steps` updates (Lee et al. 2017)."""

    def __init__(
        self, optimizer: torch.optim.Optimizer, factor: float = 0.999, num_steps: int = 100
    ) -> None:
        super().__init__(optimizer)
        check_positive(num_steps=num_steps)
        self._factor = factor
        self._num_steps = num_steps
        self._decays = 0

    @overrides(check_signature=False)
    def step_batch(self, batch_num_total: int) -> None:
        self._decays = (batch_num_total - 1) // self._num_steps
        for group, rate in zip(self.optimizer.param_groups, self.get_values(), strict=True):
            group["lr"] = rate

    @overrides
    def get_values(self) -> list[float]:
        return [rate * self._factor**self._decays for rate in self.base_values]
