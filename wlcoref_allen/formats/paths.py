"""What a corpus file's path says about its format, language and annotation layer."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from wlcoref_allen.errors import InputError
from wlcoref_allen.formats.files import StrPath, read_lines

Format = Literal["conll", "conllu", "jsonlines", "brat"]

LANGUAGES = ("arabic", "chinese", "english")
LAYERS = ("gold", "auto")

_ONTONOTES_SUFFIX = re.compile(r"\.(?:v\d+_)?(?P<layer>gold|auto)_(?P<kind>conll|skel)")
_FORMATS: dict[str, Format] = {
    ".conllu": "conllu",
    ".conll": "conll",
    ".jsonlines": "jsonlines",
    ".jsonl": "jsonlines",
    ".json": "jsonlines",
    ".ann": "brat",
}
_SCORER_SUFFIXES = (".key", ".response")
_RICHEST_FIRST = ("ontonotes", "conllu", "conll", "jsonlines", "brat", "skeleton")


def format_of(path: StrPath) -> Format:
    """Tell the format by the extension. `*.key` and `*.response` files are told by their start."""
    suffix = Path(path).suffix.lower()
    if suffix in _FORMATS:
        return _FORMATS[suffix]
    if suffix in _SCORER_SUFFIXES:
        return "conllu" if _starts_as_conllu(Path(path)) else "conll"
    if suffix.endswith(("_conll", "_skel")):
        return "conll"
    known = ", ".join((*_FORMATS, ".*_conll", ".*_skel", *_SCORER_SUFFIXES))
    raise InputError(f"cannot tell the format; the extension must be one of {known}", str(path))


def with_companions(path: Path) -> list[Path]:
    """Return a corpus file, and the text or trees that may be read with it."""
    return [path, path.with_suffix(".txt" if path.suffix.lower() == ".ann" else ".ptb")]


def _starts_as_conllu(path: Path) -> bool:
    if not path.is_file():
        return False
    first = next((line for _, line in read_lines(path) if line.strip()), "")
    return bool(re.match(r"\s*(#\s*(newdoc|newpar|global\.|sent_id|text)|1(-\d+)?\s)", first))


def is_corpus_file(path: Path, *, scorer_files: bool = False) -> bool:
    """Say whether a search takes this file. Keys and responses are only taken on request."""
    suffix = path.suffix.lower()
    return (
        suffix in _FORMATS
        or bool(_ONTONOTES_SUFFIX.fullmatch(suffix))
        or (scorer_files and suffix in _SCORER_SUFFIXES)
    )


@dataclass(frozen=True)
class CorpusFile:
    """
    A file and the marks in its path.

    # Parameters

    language
        From `LANGUAGE/annotations/` in an OntoNotes tree, or a name like `dev.LANGUAGE.jsonlines`.
    layer
        From an extension like `.v4_gold_conll`.
    rank
        Lower for the formats that hold more.
    """

    path: Path
    language: str | None
    layer: str | None
    rank: int

    @classmethod
    def at(cls, path: Path) -> Self:
        marks = [*path.stem.split("."), *(each.parent.name for each in _annotation_folders(path))]
        language = next((mark for mark in marks if mark in LANGUAGES), None)
        suffix = _ONTONOTES_SUFFIX.fullmatch(path.suffix.lower())
        if suffix is None:
            return cls(path, language, None, _RICHEST_FIRST.index(format_of(path)))
        kind = "skeleton" if suffix["kind"] == "skel" else "ontonotes"
        return cls(path, language, suffix["layer"], _RICHEST_FIRST.index(kind))

    @property
    def identity(self) -> tuple[Path, str]:
        """What copies of one file share, side by side or in folders named for their formats."""
        folder = self.path.parent
        return (folder.parent if f".{folder.name}" in _FORMATS else folder), self.path.stem


def _annotation_folders(path: Path) -> list[Path]:
    return [folder for folder in path.absolute().parents if folder.name == "annotations"]
