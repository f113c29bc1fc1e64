"""What the configs add to AllenNLP's trainer."""

import wlcoref_allen.training.epoch_summary
import wlcoref_allen.training.group_clipping
import wlcoref_allen.training.linear_decay
import wlcoref_allen.training.step_decay
import wlcoref_allen.training.subword_budget  # noqa: F401
