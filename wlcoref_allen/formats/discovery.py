"""From a file, folder, glob or list of names to the files that hold the corpus."""

import glob
import logging
import os
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from wlcoref_allen.errors import InputError
from wlcoref_allen.formats.files import StrPath, read_lines
from wlcoref_allen.formats.paths import LAYERS, CorpusFile, is_corpus_file

logger = logging.getLogger(__name__)


def find_files(
    data: StrPath, *, language: str | None = None, layer: str | None = None
) -> list[Path]:
    """
    Return the files of a corpus in reading order, each in its richest format only.

    # Parameters

    data : `str | PathLike`
        A file, a folder, a glob, or a `.txt` list of names that stands beside the corpus folders.
    language, layer
        Choose among files whose paths carry OntoNotes' marks. Unmarked files are always taken.
    """
    where = os.fspath(data)
    if not where:
        raise InputError("the path of the corpus is empty")
    if layer is not None and layer not in LAYERS:
        raise InputError(f"the layer must be {' or '.join(LAYERS)}, not {layer!r}", where)
    path = Path(os.path.expanduser(where))  # noqa: PTH111 (pathlib raises on an unknown user)
    if path.suffix.lower() == ".txt" and path.is_file():
        if path.with_suffix(".ann").is_file():
            return [path.with_suffix(".ann")]
        return _listed(path, language, layer)
    files = [CorpusFile.at(found) for found in _expand(path)]
    if not files:
        raise InputError(
            "found no .conll, .conllu, .jsonlines, .jsonl, .ann or *_conll file", where
        )
    # Corpora often keep their annotators' files, of any kind, beside the finished ones.
    others = [file for file in files if file.path.suffix.lower() != ".ann"]
    if 0 < len(others) < len(files):
        advice = "%s: left out %d .ann files, since it has other corpus files, such as %s"
        logger.warning(advice, where, len(files) - len(others), others[0].path.name)
        files = others
    files = _of_layer(_of_language(files, language, where), layer, where)
    best: dict[tuple[Path, str], int] = {}
    files.sort(key=lambda file: file.rank)
    return [file.path for file in files if best.setdefault(file.identity, file.rank) == file.rank]


def _expand(path: Path) -> list[Path]:
    if os.path.exists(path):  # noqa: PTH110 (pathlib raises on a name that is too long)
        return list(_corpus_files_below(path)) if path.is_dir() else [path]
    # The folders that exist are taken literally, so `runs[1]/*.conll` means what it seems to.
    root = next((folder for folder in path.parents if os.path.isdir(folder)), Path())  # noqa: PTH112
    pattern = str(path.relative_to(root))
    matches = sorted(glob.glob(pattern, root_dir=root, recursive=True))  # noqa: PTH207
    if not matches:
        is_pattern = glob.escape(pattern) != pattern
        cause = "no file matches this pattern" if is_pattern else "no such file or folder"
        raise InputError(cause, str(path))
    found: list[Path] = []
    for match in (root / name for name in matches):
        if match.is_dir():
            found.extend(_corpus_files_below(match))
        elif is_corpus_file(match, scorer_files=True):
            found.append(match)
    return list(dict.fromkeys(found))


def _corpus_files_below(folder: Path) -> Iterator[Path]:
    return filter(is_corpus_file, files_below(folder))


def files_below(folder: Path) -> Iterator[Path]:
    """Yield the files in sorted order, through links but not into hidden folders."""
    visited = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        real = Path(parent).resolve()
        if real in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))


def _listed(names: Path, language: str | None, layer: str | None) -> list[Path]:
    by_stem = defaultdict(list)
    for path in _corpus_files_below(names.parent):
        for stem in (path.stem, path.name):
            by_stem[stem].append(path)
    chosen = []
    for where, line in read_lines(names):
        name = line.strip()
        if not name or name.startswith("#"):
            continue
        *folders, stem = name.split("/")
        files = [
            CorpusFile.at(path)
            for path in by_stem[stem]
            if not folders or list(path.parent.parts[-len(folders) :]) == folders
        ]
        if not files:
            raise InputError(
                f"no corpus file below {names.parent} is named {name[:80]!r}; "
                "a .txt file is read as a list of document names",
                where,
            )
        files = _of_layer(_of_language(files, language, where), layer, where)
        first, *others = sorted(files, key=lambda file: file.rank)
        if others and others[0].rank == first.rank:
            raise InputError(f"{name!r} could be {first.path} or {others[0].path}", where)
        chosen.append(first.path)
    return list(dict.fromkeys(chosen))


def _of_language(files: list[CorpusFile], language: str | None, where: str) -> list[CorpusFile]:
    present = sorted({file.language for file in files if file.language})
    if language is None:
        if len(present) > 1:
            raise InputError(f"found several languages ({', '.join(present)}); choose one", where)
        return files
    language = language.lower()
    if present and language not in present:
        raise InputError(f"found no {language} files, only {', '.join(present)}", where)
    return [file for file in files if file.language in (None, language)]


def _of_layer(files: list[CorpusFile], layer: str | None, where: str) -> list[CorpusFile]:
    present = [name for name in LAYERS if any(file.layer == name for file in files)]
    if not present:
        return files
    layer = layer or present[0]
    if layer not in present:
        raise InputError(f"found no *{layer}_conll files, only the {present[0]} layer", where)
    kept = [file for file in files if file.layer in (None, layer)]
    stems = {file.path.stem for file in kept}
    lacking = [file.path for file in files if file.path.stem not in stems]
    if lacking:
        logger.warning("Left out %d files with no %s layer: %s", len(lacking), layer, lacking[0])
    return kept
