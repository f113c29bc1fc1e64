"""Importing this registers every reader, part, model and predictor."""

import wlcoref_allen.dataset_readers
import wlcoref_allen.models
import wlcoref_allen.predictors
import wlcoref_allen.training  # noqa: F401
