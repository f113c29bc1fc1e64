"""Reading a corpus, whatever its formats."""

from collections.abc import Callable, Iterator

from wlcoref_allen.documents import Document
from wlcoref_allen.errors import InputError
from wlcoref_allen.formats import conllu
from wlcoref_allen.formats.discovery import find_files
from wlcoref_allen.formats.files import StrPath


def read_corpus(
    data: StrPath,
    *,
    language: str | None = None,
    layer: str | None = None,
    trees: bool = False,
    on_invalid: Callable[[InputError], object] | None = None,
) -> Iterator[Document]:
    """Yield the documents of a file, folder, glob or list of names."""
    for path in find_files(data, language=language, layer=layer):
        for result in conllu.read(path):
            if isinstance(result, Document):
                yield result
            elif on_invalid is None:
                raise result
            else:
                on_invalid(result)
