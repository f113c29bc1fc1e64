"""The parts that read constituency trees (Kong and Fu 2019)."""

import wlcoref_allen.modules.trees.candidates
import wlcoref_allen.modules.trees.features
import wlcoref_allen.modules.trees.node_sequence
import wlcoref_allen.modules.trees.rules  # noqa: F401
