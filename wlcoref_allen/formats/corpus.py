"""Reading a corpus, whatever its formats."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from wlcoref_allen.documents import Document
from wlcoref_allen.errors import InputError
from wlcoref_allen.formats import brat, conll, conllu, jsonlines, ontonotes
from wlcoref_allen.formats.discovery import find_files
from wlcoref_allen.formats.files import StrPath
from wlcoref_allen.formats.paths import Format, format_of
from wlcoref_allen.formats.treebank import with_trees


def read_corpus(
    data: StrPath,
    *,
    language: str | None = None,
    layer: str | None = None,
    trees: bool = False,
    on_invalid: Callable[[InputError], object] | None = None,
    splitter: str = "english",
) -> Iterator[Document]:
    """
    Yield the documents of a corpus lazily, each once. A corpus with none is an error.

    # Parameters

    data : `str | PathLike`
        A file, a folder, a glob, or a `.txt` list of names that stands beside the corpus folders.
    language : `str`, optional
        Which of an OntoNotes tree's languages to read. Needed only if there are several.
    layer : `str`, optional
        OntoNotes' `"gold"` or `"auto"` files. The default is gold where both are present.
    trees : `bool`, optional
        Whether a document without trees takes them from `NAME.ptb`, where that exists.
    on_invalid : `Callable`, optional
        Is given the error of each bad document, which is then skipped. Without it, the error is
        raised. An error that concerns a path or a whole file is always raised.
    splitter : `str`, optional
        What splits raw text into words: `english`, `chinese`, or spaCy's code for a language.
    """
    valid = invalid = 0
    for result in read_results(data, language, layer, trees, splitter):
        if not isinstance(result, InputError):
            valid += 1
            yield result
        elif on_invalid is None:
            raise result
        else:
            on_invalid(result)
            invalid += 1
    if not valid:
        cause = f"no valid documents; skipped {invalid}" if invalid else "no documents"
        raise InputError(f"found {cause}", os.fspath(data))


def read_results(
    data: StrPath,
    language: str | None,
    layer: str | None,
    trees: bool,
    splitter: str,
    on_unreadable: Callable[[InputError], object] | None = None,
) -> Iterator[Document | InputError]:
    """Yield each document once, or its error. `on_unreadable` takes those of whole files."""
    copies = _Copies()
    for path in find_files(data, language=language, layer=layer):
        try:
            for result in _with_layers(path, layer == "auto", trees, splitter):
                if isinstance(result, InputError) or copies.is_new(result, path):
                    yield result
        except InputError as error:
            if on_unreadable is None:
                raise
            on_unreadable(error)


def read_file(path: Path, format: Format, splitter: str) -> Iterator[Document | InputError]:
    if format in ("conll", "conllu"):
        return (conll if format == "conll" else conllu).read(path)
    return (brat if format == "brat" else jsonlines).read(path, splitter)


def _with_layers(
    path: Path, needs_key: bool, trees: bool, splitter: str
) -> Iterator[Document | InputError]:
    if ontonotes.is_keyed(path):
        results = ontonotes.read_with_key(path, needs_key)
    else:
        results = read_file(path, format_of(path), splitter)
    for result in results:
        if trees and isinstance(result, Document) and result.trees is None:
            try:
                result = with_trees(result, path)
            except InputError as error:
                result = error
        yield result


class _Copies:
    """
    Recognises a named document that an earlier file has already given.

    Conversion can respell words and merge chains, so across formats the name, part and length
    decide. Within a format the words and chains must agree too.
    """

    def __init__(self) -> None:
        self._seen: dict[tuple[str, int, int], list[tuple[Path, str, int]]] = {}

    def is_new(self, document: Document, path: Path) -> bool:
        if not document.name:
            return True
        format, content = format_of(path), hash((document.words, document.clusters))
        earlier = self._seen.setdefault(
            (document.name, document.part or 0, len(document.words)), []
        )
        for other_path, other_format, other_content in earlier:
            if other_path != path and (other_format != format or other_content == content):
                return False
        earlier.append((path, format, content))
        return True
