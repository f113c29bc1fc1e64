"""The documents that `allennlp predict` finds in its DATA."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from wlcoref_allen.dataset_readers.coreference import CoreferenceReader, refuse_skeleton
from wlcoref_allen.documents import Document
from wlcoref_allen.errors import InputError
from wlcoref_allen.formats import find_files, format_of, json_records
from wlcoref_allen.predictors.records import read_input


def read_data(data: str, reader: CoreferenceReader) -> Iterator[tuple[Document, Any]]:
    """Yield each document with the JSON input that it came from, or `None` for a corpus file."""
    if Path(data).is_fifo() or data == "/dev/stdin":
        files, formats = [Path(data)], ["jsonlines"]
    else:
        files = find_files(data, language=reader.language, layer=reader.layer)
        formats = [format_of(path) for path in files]
    if "jsonlines" not in formats:
        yield from ((document, None) for document in reader.read_documents(data))
        return
    found = False
    for path, format in zip(files, formats, strict=True):
        for pair in _read_json(path) if format == "jsonlines" else read_data(str(path), reader):
            found = True
            yield pair
    if not found:
        raise InputError("found no documents", data)


def _read_json(path: Path) -> Iterator[tuple[Document, Any]]:
    for where, record in json_records(path):
        for document in read_input(record, where):
            # A user's own words may be underscores, but then they come without chains.
            if document.clusters is not None:
                refuse_skeleton(document)
            yield document, record
