"""The CoNLL-2012 test set, whose predicted layers and gold chains come in separate files."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from wlcoref_allen.documents import Document
from wlcoref_allen.errors import InputError
from wlcoref_allen.formats import conll

_KEY_SUFFIX = ".v4_gold_conll"


def is_keyed(path: Path) -> bool:
    return path.suffix == ".v9_auto_conll"


def read_with_key(path: Path, needs_key: bool) -> Iterator[Document | InputError]:
    """
    Read a `v9_auto_conll` file with the chains of its key, unless it has its own.

    The key is beside it, or at the same place under `v4/` as it is under `v9/`. With no key, the
    documents are unannotated, unless `needs_key` makes that an error.
    """
    key = next((each for each in _key_paths(path) if each.is_file()), None)
    results = list(conll.read(path))
    has_chains = any(isinstance(each, Document) and each.clusters for each in results)
    if key is None and needs_key and not has_chains:
        name = path.stem + _KEY_SUFFIX
        raise InputError(f"this file has no chains; put its key {name} beside it", str(path))
    gold = {}
    for result in conll.read(key) if key else ():
        if isinstance(result, InputError):
            raise result
        gold[result.name, result.part] = result
    for result in results:
        if isinstance(result, InputError) or has_chains:
            yield result
        elif key is None:
            yield replace(result, clusters=None)
        elif (twin := gold.get((result.name, result.part))) is None:
            yield result.error(f"the key {key} lacks this document")
        elif len(twin.words) != len(result.words):
            yield result.error(
                f"{len(result.words)} words here, {len(twin.words)} in the key {key}"
            )
        else:
            yield replace(result, clusters=twin.clusters, conll_header=twin.conll_header)


def _key_paths(path: Path) -> Iterator[Path]:
    beside = path.absolute().with_suffix(_KEY_SUFFIX)
    yield beside
    for folder in beside.parents:
        if folder.name == "v9":
            yield folder.with_name("v4") / beside.relative_to(folder)
