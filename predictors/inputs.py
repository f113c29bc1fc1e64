"""The documents that a predictor finds in its input, or `allennlp predict` in its DATA."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from allennlp.data import Instance

from wlcoref_allen.dataset_readers.coreference import CoreferenceReader, refuse_skeleton
from wlcoref_allen.documents import Document
from wlcoref_allen.errors import InputError
from wlcoref_allen.formats import find_files, format_of, json_records
from wlcoref_allen.formats.treebank import with_trees
from wlcoref_allen.predictors.records import read_input


def read_instance(record: object, reader: CoreferenceReader) -> Instance:
    document, *others = read_input(record, splitter=reader.splitter)
    if others:
        raise InputError("this input holds several documents, so call predict_many")
    return reader.text_to_instance(document)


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
        for pair in (
            _read_json(path, reader) if format == "jsonlines" else read_data(str(path), reader)
        ):
            found = True
            yield pair
    if not found:
        raise InputError("found no documents", data)


def _read_json(path: Path, reader: CoreferenceReader) -> Iterator[tuple[Document, Any]]:
    for where, record in json_records(path):
        for document in read_input(record, where, reader.splitter):
            # A user's own words may be underscores, but then they come without chains.
            if document.clusters is not None:
                refuse_skeleton(document)
            # Nobody can have parsed the words of raw text, which we have only just split.
            is_split = not isinstance(record.get("document"), str)
            if reader.reads_trees and document.trees is None and is_split:
                document = with_trees(document, path, by_file_name=False)
            yield document, record
