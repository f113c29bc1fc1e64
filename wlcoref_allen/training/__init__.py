"""What the configs add to AllenNLP's trainer."""

import wlcoref_allen.training.epoch_summary
import wlcoref_allen.training.linear_decay  # noqa: F401
