"""Arguments of the commands that load a model, and what they stand for."""

import argparse
from collections.abc import Iterable
from contextlib import suppress
from itertools import product
from pathlib import Path

from allennlp.common import logging as allennlp_logging
from allennlp.common.checks import check_for_gpu
from allennlp.models.archival import Archive, load_archive

from wlcoref_allen.errors import InputError
from wlcoref_allen.formats import find_files
from wlcoref_allen.formats.paths import LANGUAGES, LAYERS
from wlcoref_allen.inference import RUNTIMES
from wlcoref_allen.rendering import REPLACE

_MODEL_FILES = ("config.json", "meta.json", "*.th", "model.tar.gz", "assets/*/*", "vocabulary/*")


def add_model_arguments(parser: argparse.ArgumentParser, batch_size: int) -> None:
    parser.add_argument("model", metavar="MODEL", help="a model.tar.gz or a training folder")
    parser.add_argument(
        "--batch-size", type=_positive, default=batch_size, help="most documents at once"
    )
    parser.add_argument("--cuda-device", type=int, default=-1, help="a GPU's number; -1 is the CPU")
    parser.add_argument(
        "--runtime", choices=RUNTIMES, default="torch", help="torch is float32; onnx is int8"
    )
    parser.add_argument(
        "--threshold", type=float, help="the least probability of a link, from 0 to 1"
    )
    parser.add_argument("--weights-file", help="other weights for the model, such as a checkpoint")
    parser.add_argument("--parser", help="a trained parser, for a tree model's input without trees")
    parser.add_argument(
        "-o", "--overrides", default="", help="changes to the model's config, as JSON"
    )
    parser.add_argument(
        "--file-friendly-logging", action="store_true", help="put progress on separate lines"
    )


def add_result_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--output-file", help="where to write, in place of standard output")
    parser.add_argument(
        "--replace",
        choices=REPLACE,
        default=REPLACE[0],
        help="in resolved text; phrases adds definite descriptions to the pronouns",
    )
    parser.add_argument("--silent", action="store_true", help="show no progress")


def load_model(args: argparse.Namespace) -> Archive:
    from wlcoref_allen.inference.runtimes import use_runtime
    from wlcoref_allen.models.coreference import use_threshold

    allennlp_logging.FILE_FRIENDLY_LOGGING = args.file_friendly_logging
    check_for_gpu(args.cuda_device)
    archive = load_archive(args.model, args.cuda_device, args.overrides, args.weights_file)
    if args.parser is not None:
        from wlcoref_allen.dataset_readers.tree_structured import attach_parser

        attach_parser(args.parser, archive.dataset_reader, archive.validation_dataset_reader)
    use_threshold(archive.model, args.threshold)
    use_runtime(archive.model, args.runtime)
    return archive


def protect_inputs(args: argparse.Namespace, *outputs: str | None) -> None:
    """Refuse to write over the model, the data or another output."""
    if not any(outputs):
        return
    data = [Path(args.data)]
    # Reading the data reports its faults. Languages are given so that a tree of several passes.
    for language, layer in product(LANGUAGES, LAYERS):
        with suppress(InputError):
            data += find_files(args.data, language=language, layer=layer)
    protect_files(args, data, *outputs)


def protect_files(args: argparse.Namespace, inputs: Iterable[Path], *outputs: str | None) -> None:
    """The same, given the files of the data."""
    models = [Path(name) for name in (args.model, args.weights_file, args.parser) if name]
    taken = [*inputs, *models]
    for model, pattern in product(models, _MODEL_FILES):
        taken += model.glob(pattern)
    resolved = {path.resolve() for path in taken}
    for output in filter(None, outputs):
        target = Path(output).resolve()
        if target in resolved or Path(f"{output}.partial").resolve() in resolved:
            raise InputError("this command also uses that file. Name another output", output)
        resolved.add(target)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 up, but is {text}")
    return int(text)
