"""Arguments of the commands that load a model, and what they stand for."""

import argparse
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, product
from pathlib import Path

from allennlp.common import logging as allennlp_logging
from allennlp.common.checks import check_for_gpu
from allennlp.models.archival import Archive, load_archive

from wlcoref_allen.errors import InputError
from wlcoref_allen.formats import find_files
from wlcoref_allen.formats.files import refuse_overwriting
from wlcoref_allen.formats.paths import LANGUAGES, LAYERS, with_companions
from wlcoref_allen.inference import RUNTIMES
from wlcoref_allen.rendering import REPLACE

_MODEL_FILES = (
    *("config.json", "meta.json", "encoder.json", "*.th", "model.tar.gz", "model.safetensors"),
    *("assets/*/*", "vocabulary/*"),
)


def add_loading_arguments(parser: argparse.ArgumentParser) -> None:
    """Those that `wlcoref_allen.load` takes too."""
    parser.add_argument(
        "model", metavar="MODEL", help="en-base, a model.tar.gz or a training folder"
    )
    parser.add_argument("--encoder", metavar="FOLDER", help="a local copy of en-base's encoder")
    parser.add_argument(
        "--runtime", choices=RUNTIMES, default="torch", help="torch is float32; onnx is int8"
    )
    parser.add_argument(
        "--threshold", type=float, help="the least probability of a link, from 0 to 1"
    )
    parser.add_argument("--parser", help="a trained parser, for a tree model's input without trees")


def add_model_arguments(parser: argparse.ArgumentParser, batch_size: int) -> None:
    add_loading_arguments(parser)
    parser.add_argument(
        "--batch-size", type=positive, default=batch_size, help="most documents at once"
    )
    parser.add_argument("--cuda-device", type=int, default=-1, help="a GPU's number; -1 is the CPU")
    parser.add_argument("--weights-file", help="other weights for the model, such as a checkpoint")
    parser.add_argument(
        "-o", "--overrides", default="", help="changes to the model's config, as JSON"
    )
    parser.add_argument(
        "--file-friendly-logging", action="store_true", help="put progress on separate lines"
    )


def add_replace_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--replace",
        choices=REPLACE,
        default=REPLACE[0],
        help="in resolved text; phrases adds definite descriptions to the pronouns",
    )


def add_result_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--output-file", help="where to write, in place of standard output")
    add_replace_argument(parser)
    parser.add_argument("--silent", action="store_true", help="show no progress")


def load_model(args: argparse.Namespace) -> Archive:
    from wlcoref_allen.inference.bundles import encoder_from
    from wlcoref_allen.inference.runtimes import use_runtime
    from wlcoref_allen.models.coreference import use_threshold

    allennlp_logging.FILE_FRIENDLY_LOGGING = args.file_friendly_logging
    check_for_gpu(args.cuda_device)
    with encoder_from(args.encoder, args.model):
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
            data += chain(
                *map(with_companions, find_files(args.data, language=language, layer=layer))
            )
    protect_files(args, data, *outputs)


def protect_files(args: argparse.Namespace, inputs: Iterable[Path], *outputs: str | None) -> None:
    """The same, given the files of the data."""
    from wlcoref_allen.inference.bundles import find_model

    names = (find_model(args.model), args.weights_file, args.parser, args.encoder)
    models = [Path(name) for name in names if name]
    taken = [*inputs, *models]
    for model, pattern in product(models, _MODEL_FILES):
        taken += model.glob(pattern)
    refuse_overwriting(taken, *outputs)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 up, but is {text}")
    return int(text)
