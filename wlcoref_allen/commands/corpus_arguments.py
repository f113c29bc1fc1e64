"""How every command names a corpus."""

import argparse

from wlcoref_allen.formats.paths import LAYERS

DATA_HELP = "a corpus file, a folder, a glob, or a .txt list of document names"


def add_corpus_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--language", help="in an OntoNotes tree: english, chinese or arabic")
    parser.add_argument("--layer", choices=LAYERS, help="in an OntoNotes tree")
    parser.add_argument("--json", action="store_true", help="print JSON, not a table")
