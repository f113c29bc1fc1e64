"""The registered models."""

import wlcoref_allen.models.parser
import wlcoref_allen.models.span_level
import wlcoref_allen.models.stock
import wlcoref_allen.models.tree_structured
import wlcoref_allen.models.word_level  # noqa: F401
