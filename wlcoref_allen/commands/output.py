"""How the commands that predict write their results."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from io import TextIOWrapper

from tqdm import tqdm

from wlcoref_allen.documents import Document
from wlcoref_allen.formats import atomic_output, format_document


def write_out(pieces: Iterable[str], output_file: str | None) -> None:
    """Write each piece as it comes, in UTF-8 and with its own line breaks."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    with atomic_output(output_file) if output_file else nullcontext(sys.stdout) as stream:
        for piece in pieces:
            with tqdm.external_write_mode(stream):
                # JSON and file names can hold half of a surrogate pair, and UTF-8 cannot.
                print(piece.encode(errors="replace").decode(), end="", file=stream, flush=True)


def corpus_texts(documents: Iterable[Document], format: str) -> Iterator[str]:
    for number, document in enumerate(documents, start=1):
        # Scorers pair documents by name.
        yield format_document(replace(document, name=document.name or str(number)), format)
