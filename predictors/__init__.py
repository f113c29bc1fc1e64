"""The registered predictors. Import them through `wlcoref_allen.predictors`."""

from wlcoref_allen.predictors.coreference import CoreferencePredictor

__all__ = ["CoreferencePredictor"]
