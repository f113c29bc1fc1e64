"""Conventions for single values that several formats share."""

import re
from collections.abc import Iterable
from itertools import accumulate
from typing import TypeVar

from wlcoref_allen.documents import Document
from wlcoref_allen.errors import InputError

Value = TypeVar("Value")

BLANKS = frozenset({"", "-", "_"})
MISSING_WORD = "[WORD]"

_GENRE = re.compile(r"(bc|bn|mz|nw|pt|tc|wb)(?:/|$)|GUM_([a-z]+)_")


def genre_of(name: str) -> str | None:
    """Return the genre that a CoNLL-2012 or GUM document name starts with."""
    match = _GENRE.match(name)
    return (match[1] or match[2]) if match else None


def label(value: str | None) -> str:
    """Turn the ways of writing "no tag" or "no speaker" into the empty string."""
    return "" if value is None or value in BLANKS else value


def layer(values: Iterable[Value]) -> tuple[Value, ...] | None:
    """Return the values, or `None` if all are empty, for then the source lacks the layer."""
    entries = tuple(values)
    return entries if any(entries) else None


def ends_of(lengths: Iterable[int]) -> tuple[int, ...]:
    """Return the last word of each sentence that has words, given the sentences' lengths."""
    return tuple(end - 1 for end in accumulate(length for length in lengths if length))


def one_line(value: str) -> str:
    return " ".join(value.split())


def cell(value: str | None, blank: str = "_") -> str:
    """Make a value fit one column of a file that may be split on any white space."""
    return re.sub(r"\s", "_", value) if value else blank


def in_document(error: InputError, name: str, part: int | None, source: str) -> InputError:
    """Add the document to an error's place, which is `source` unless the error has a line."""
    where = error.where or source
    stand_in = Document(words=(), sentence_ends=(), name=name, part=part, source=where)
    placed = error if "(document " in where else stand_in.error(error.message)
    placed.others = [in_document(other, name, part, source) for other in error.others]
    return placed
