from collections.abc import Sequence

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.training.learning_rate_schedulers import LearningRateScheduler
from overrides import overrides

from wlcoref_allen.training.per_step import PerStepScheduler


@LearningRateScheduler.register("linear_decay")
class LinearDecay(PerStepScheduler):
    """
    Each rate rises linearly from zero, then falls linearly to zero at the end of training.

    # Parameters

    warmup_epochs : `Sequence[float]`
        The length of the rise for each of the optimizer's `parameter_groups`, in their order.
        The groups after those, and the parameters in no group, start at their full rate.
    warmup_steps : `int`
        A further length of the rise, for every group.
    """

    def __init__(
        self,
        optimizer: torch.optim.Optimizer,
        num_epochs: int,
        num_steps_per_epoch: int | None,
        warmup_epochs: Sequence[float] = (),
        warmup_steps: int = 0,
    ) -> None:
        super().__init__(optimizer)
        if num_steps_per_epoch is None:
            raise ConfigurationError("linear_decay needs a data loader that knows its length")
        spare = len(self.base_values) - len(warmup_epochs)
        if spare < 0:
            raise ConfigurationError("warmup_epochs has more entries than the optimizer has groups")
        self._warmups = [
            epochs * num_steps_per_epoch + warmup_steps for epochs in [*warmup_epochs, *[0] * spare]
        ]
        self._num_steps = num_epochs * num_steps_per_epoch

    @overrides
    def get_values(self) -> list[float]:
        pairs = zip(self.base_values, self._warmups, strict=True)
        return [rate * self._factor(warmup) for rate, warmup in pairs]

    def _factor(self, warmup: float) -> float:
        if self._steps_taken < warmup:
            return self._steps_taken / warmup
        return max(self._num_steps - self._steps_taken, 0) / max(self._num_steps - warmup, 1)
