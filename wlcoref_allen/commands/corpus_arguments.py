"""How every command names a corpus."""

import argparse
from typing import Any

from wlcoref_allen.formats.paths import LAYERS

DATA_HELP = "a corpus file, a folder, a glob, or a .txt list of document names"


def add_language_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--language", help="in an OntoNotes tree: english, chinese or arabic")
    parser.add_argument("--splitter", help="of raw text: english, chinese or a code such as fr")
    parser.add_argument("--layer", choices=LAYERS, help="in an OntoNotes tree")


def corpus_settings(args: argparse.Namespace) -> dict[str, Any]:
    """What those arguments are to `read_corpus`."""
    splitter = args.splitter or ("chinese" if args.language == "chinese" else "english")
    return {"language": args.language, "layer": args.layer, "splitter": splitter}


def head_rules(settings: dict[str, Any]) -> str:
    return "chinese" if settings["splitter"] == "chinese" else "english"


def add_corpus_arguments(parser: argparse.ArgumentParser) -> None:
    add_language_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print JSON, not a table")
