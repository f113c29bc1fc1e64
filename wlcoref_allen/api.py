"""Loading a trained model from Python."""

from os import PathLike, fspath

import torch
from allennlp.common.checks import ConfigurationError, check_for_gpu
from allennlp.models.archival import load_archive
from allennlp.predictors import Predictor

from wlcoref_allen.dataset_readers.tree_structured import attach_parser
from wlcoref_allen.errors import InputError
from wlcoref_allen.inference.runtimes import use_runtime
from wlcoref_allen.predictors import CoreferencePredictor


def load(
    model: str | PathLike[str],
    *,
    device: str | torch.device = "cpu",
    parser: str | PathLike[str] | None = None,
    runtime: str = "torch",
) -> CoreferencePredictor:
    """
    Return the predictor of an archive or a training folder, on a torch device.

    `parser` is a trained parser, which gives a tree model the trees that its inputs lack.
    The `runtime` `onnx` runs a transformer with int8 weights on the CPU.
    """
    device = torch.device(device)
    try:
        if device.type == "cuda":
            check_for_gpu(device.index or 0)
        archive = load_archive(model)
        if parser is not None:
            attach_parser(fspath(parser), archive.dataset_reader, archive.validation_dataset_reader)
    except (ConfigurationError, FileNotFoundError) as error:
        raise InputError(str(error)) from error
    archive.model.to(device)
    use_runtime(archive.model, runtime)
    return Predictor.from_archive(archive)
