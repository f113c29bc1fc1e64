"""The registered predictors. Import them through `wlcoref_allen.predictors`."""

import wlcoref_allen.predictors.trees  # noqa: F401
from wlcoref_allen.predictors.coreference import CoreferencePredictor

__all__ = ["CoreferencePredictor"]
