import torch
from allennlp.training.learning_rate_schedulers import LearningRateScheduler
from overrides import overrides

from wlcoref_allen.modules.checks import check_positive
from wlcoref_allen.training.per_step import PerStepScheduler


@LearningRateScheduler.register("step_decay")
class StepDecay(PerStepScheduler):
    """Multiplies every rate by `factor` after each `num_steps` updates (Lee et al. 2017)."""

    def __init__(
        self, optimizer: torch.optim.Optimizer, factor: float = 0.999, num_steps: int = 100
    ) -> None:
        super().__init__(optimizer)
        check_positive(num_steps=num_steps)
        self._factor = factor
        self._num_steps = num_steps

    @overrides
    def get_values(self) -> list[float]:
        decays = self._steps_taken // self._num_steps
        return [rate * self._factor**decays for rate in self.base_values]
