"""The registered models."""

import wlcoref_allen.models.word_level  # noqa: F401
