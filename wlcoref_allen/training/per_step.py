import torch
from allennlp.training.learning_rate_schedulers import LearningRateScheduler
from overrides import overrides


class PerStepScheduler(LearningRateScheduler):
    """Sets the rates before each update. A subclass derives `get_values` from `_steps_taken`."""

    def __init__(self, optimizer: torch.optim.Optimizer) -> None:
        super().__init__(optimizer)
        self._steps_taken = 0

    @overrides(check_signature=False)
    def step_batch(self, batch_num_total: int) -> None:
        # The trainer calls this before an update, counting from one.
        self._steps_taken = batch_num_total - 1
        for group, rate in zip(self.optimizer.param_groups, self.get_values(), strict=True):
            group["lr"] = rate
