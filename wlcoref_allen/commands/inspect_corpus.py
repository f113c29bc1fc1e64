import argparse
import json
import logging

from wlcoref_allen.commands.corpus_arguments import DATA_HELP, add_corpus_arguments
from wlcoref_allen.commands.tables import count_table
from wlcoref_allen.documents.statistics import corpus_statistics
from wlcoref_allen.errors import InputError
from wlcoref_allen.formats import read_corpus

logger = logging.getLogger(__name__)

SUMMARY = "Check a corpus and print its statistics."


def add_arguments(command: argparse.ArgumentParser) -> None:
    command.add_argument("data", metavar="DATA", help=DATA_HELP)
    command.add_argument(
        "--skip-invalid", action="store_true", help="list and count bad documents, and go on"
    )
    add_corpus_arguments(command)


def run(args: argparse.Namespace) -> None:
    errors: list[InputError] = []
    skip = errors.append if args.skip_invalid else None
    documents = read_corpus(args.data, language=args.language, layer=args.layer, on_invalid=skip)
    head_rules = "chinese" if (args.language or "").lower() == "chinese" else "english"
    counts = corpus_statistics(documents, language=head_rules)
    for error in errors:
        logger.warning("Skipped %s", error)
    if args.skip_invalid:
        counts["skipped_documents"] = len(errors)
    print(json.dumps(counts, indent=2) if args.json else count_table(counts))
