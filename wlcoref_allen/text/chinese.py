"""Chinese words from raw text, and text from words."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from wlcoref_allen.errors import InputError

# Han, kana, and full-width forms and punctuation: no space is written beside these.
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff“”‘’…—·"
_UNSPACED = re.compile(f"[{_WIDE}]")
_TWO_LETTERS = re.compile(rf"[^\W\d_{_WIDE}]{{2}}")


def segment(text: str) -> list[tuple[int, int]]:
    """Return each word's slice of a text whose only white space is the plain space."""
    offsets: list[tuple[int, int]] = []
    for word, start, end in _segmenter().tokenize(text):
        # The segmenter cuts a word of another script at every letter that is not ASCII.
        if start and _TWO_LETTERS.fullmatch(text, start - 1, start + 1):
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
