"""Loading a trained model from Python."""

from os import PathLike

import torch
from allennlp.models.archival import load_archive
from allennlp.predictors import Predictor

from wlcoref_allen.predictors import CoreferencePredictor


def load(model: str | PathLike[str], *, device: str | torch.device = "cpu") -> CoreferencePredictor:
    """Return the predictor of an archive or a training folder, on a torch device."""
    archive = load_archive(model)
    archive.model.to(device)
    return Predictor.from_archive(archive)
