"""Writing documents in a format chosen by name."""

from collections.abc import Callable, Iterable
from typing import TextIO

from wlcoref_allen.documents import Document
from wlcoref_allen.errors import InputError
from wlcoref_allen.formats import conll, conllu, jsonlines

_WRITERS: dict[str, Callable[[Document], str]] = {
    "conll": conll.write,
    "conllu": conllu.write,
    "jsonlines": jsonlines.write_e2e,
    "wl-coref": jsonlines.write_wl_coref,
    "spans": jsonlines.write_spans,
}

OUTPUT_FORMATS = tuple(_WRITERS)


def format_document(document: Document, format: str) -> str:
    """Return the document in one of `OUTPUT_FORMATS`. Such texts can be joined into one file."""
    return _writer(format)(document)


def write_corpus(documents: Iterable[Document], stream: TextIO, format: str) -> None:
    """Write each document as it arrives, in one of `OUTPUT_FORMATS`."""
    stream.writelines(map(_writer(format), documents))


def _writer(format: str) -> Callable[[Document], str]:
    if format not in _WRITERS:
        raise InputError(f"cannot write {format!r}; choose from {', '.join(OUTPUT_FORMATS)}")
    return _WRITERS[format]
