import argparse
import logging
from collections import Counter
from dataclasses import replace
from itertools import chain
from pathlib import Path

from wlcoref_allen.commands.corpus_arguments import (
    DATA_HELP,
    add_language_arguments,
    corpus_settings,
)
from wlcoref_allen.documents import Document
from wlcoref_allen.errors import InputError
from wlcoref_allen.formats import find_files, format_of, read_corpus
from wlcoref_allen.formats.conversion import TARGETS, convert, split_corpus
from wlcoref_allen.formats.files import is_special, refuse_overwriting
from wlcoref_allen.formats.paths import with_companions
from wlcoref_allen.formats.treebank import with_fitting_trees

logger = logging.getLogger(__name__)

SUMMARY = "Write a corpus in another format, whole or split in two."

_BY_EXTENSION = {
    ".conll": "conll",
    ".conllu": "conllu",
    ".jsonlines": "jsonlines",
    ".jsonl": "jsonlines",
}
# What a format may hold, and no reader takes.
_NEVER_READ = {
    "conllu": "lemmas, features, a second tag, and most comments and attributes",
    "conll": "predicates and word senses",
    "brat": "the types of mentions",
    "jsonlines": "keys that are not the dialect's",
}


def add_arguments(command: argparse.ArgumentParser) -> None:
    command.add_argument("data", metavar="IN", help=DATA_HELP)
    command.add_argument(
        "output", metavar="OUT", type=Path, help="a file, or a new folder for brat"
    )
    command.add_argument("--to", choices=TARGETS, help="by default, as the extension of OUT says")
    command.add_argument("--dev", type=Path, help="a second output, for a development set")
    command.add_argument(
        "--dev-share", type=float, default=0.1, help="of the documents, with --dev: %(default)s"
    )
    command.add_argument("--seed", type=int, default=0, help="of the split: %(default)s")
    add_language_arguments(command)


def run(args: argparse.Namespace) -> None:
    settings = corpus_settings(args)
    files = find_files(args.data, language=settings["language"], layer=args.layer)
    outputs = [args.output, *([args.dev] if args.dev else [])]
    targets = [args.to or _target_for(path) for path in outputs]
    _check_outputs(outputs, targets, [Path(args.data), *chain(*map(with_companions, files))])
    documents = [
        # Some formats would give all unnamed documents one name.
        replace(with_fitting_trees(document), name=document.name or str(number))
        for number, document in enumerate(read_corpus(args.data, **settings), start=1)
    ]
    sets = split_corpus(documents, args.dev_share, args.seed) if args.dev else [documents]
    _report_reading(documents, files)

    for path, target, own in zip(outputs, targets, sets, strict=True):
        path.resolve().parent.mkdir(parents=True, exist_ok=True)
        lost = convert(own, _partial(path), target, settings["splitter"])
        for what, count in lost.items():
            logger.warning(
                "%s: %s cannot hold %s of %d of %d documents", path, target, what, count, len(own)
            )
    # Only now, so that a failure leaves no half of a split.
    for path, own in zip(outputs, sets, strict=True):
        _partial(path).replace(path.resolve())
        print(f"{path}: {len(own):,} documents")


def _partial(path: Path) -> Path:
    return Path(f"{path.resolve()}.partial")


def _target_for(path: Path) -> str:
    if path.suffix.lower() not in _BY_EXTENSION:
        raise InputError(f"pass --to, or end the name with {', '.join(_BY_EXTENSION)}", str(path))
    return _BY_EXTENSION[path.suffix.lower()]


def _check_outputs(outputs: list[Path], targets: list[str], inputs: list[Path]) -> None:
    refuse_overwriting(inputs, *outputs)
    for path, target in zip(outputs, targets, strict=True):
        if target == "brat" and path.exists() and (not path.is_dir() or any(path.iterdir())):
            raise InputError("brat needs a new or empty folder", str(path))
        if target != "brat" and is_special(path):
            raise InputError("this is a folder or a device; name a file to write", str(path))


def _report_reading(documents: list[Document], files: list[Path]) -> None:
    omitted: Counter[str] = sum((Counter(document.omitted) for document in documents), Counter())
    for what, count in sorted(omitted.items()):
        logger.warning("left out %s: %d", what.replace("_", " "), count)
    for format in sorted({*map(format_of, files)}):
        logger.warning(
            "not carried over from %s, if there were any: %s", format, _NEVER_READ[format]
        )
