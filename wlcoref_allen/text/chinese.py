"""Chinese words from raw text, and text from words."""

import re
import string
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Any

from wlcoref_allen.errors import InputError

# Han, kana, and full-width forms and punctuation: no space is written beside these.
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff“”‘’…—·"
_UNSPACED = re.compile(f"[{_WIDE}]")
_LETTER = re.compile(rf"[^\W\d_{_WIDE}]")
# The segmenter keeps a number or a Latin word whole only if it is written in ASCII.
_TO_NARROW = {ord(each) + 0xFEE0: each for each in f"{string.ascii_letters}{string.digits}.%"}

# These stand in list numbers, addresses and foreign names, and end no sentence.
DOTS = frozenset(".．﹒")


def segment(text: str) -> list[tuple[int, int]]:
    """Return each word's slice of a text whose only white space is the plain space."""
    offsets: list[tuple[int, int]] = []
    text = text.translate(_TO_NARROW)
    for word, start, end in _segmenter().tokenize(text):
        if start and _inside_a_word(text[start - 1], text[start]):
            offsets[-1] = (offsets[-1][0], end)
        elif word.strip():
            offsets.append((start, end))
    return offsets


def gaps_between(words: Sequence[str]) -> list[str]:
    """Return what is written before each word: a space only between two of another script."""
    return [
        " " if before and not _UNSPACED.search(before[-1] + word[:1]) else ""
        for before, word in zip(["", *words], words, strict=False)
    ]


def _inside_a_word(before: str, after: str) -> bool:
    """The segmenter cuts at every combining mark, and at other scripts' letters beyond ASCII."""
    if _is_mark(after):
        return before != " "
    return bool(_LETTER.match(after) and (_LETTER.match(before) or _is_mark(before)))


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


@cache
def _segmenter() -> Any:
    try:
        import rjieba
    except ImportError:
        raise InputError(
            "raw Chinese text needs a segmenter. Install wlcoref-allen with its `zh` extra, or "
            "give 'sentences' as lists of words"
        ) from None
    # One of our own, so that words which the host program adds to the shared one change nothing.
    return rjieba.Jieba()
