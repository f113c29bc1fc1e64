"""Words from the windows of subwords that span-level releases store."""

from itertools import accumulate, groupby

_OPENERS = ("[CLS]", "<s>")
_CLOSERS = ("[SEP]", "</s>")
_MARKS = ("##", "▁", "Ġ")


def join_subwords(
    windows: list[list[str]], subtoken_map: list[int]
) -> tuple[list[str], list[int], list[int]]:
    """
    Undo the split into subwords, as far as their spelling allows.

    # Returns

    The words, the position of each word's first subword, and the word at each position. A
    window's special tokens belong to the word next to them.
    """
    subwords = [subword for window in windows for subword in window]
    openers, closers = set(), set()
    for window, stop in zip(windows, accumulate(map(len, windows)), strict=True):
        if window and window[0] in _OPENERS:
            openers.add(stop - len(window))
        if window and window[-1] in _CLOSERS:
            closers.add(stop - 1)
    specials = openers | closers
    ordinary = (position for position in range(len(subwords)) if position not in specials)
    runs = [list(run) for _, run in groupby(ordinary, key=subtoken_map.__getitem__)]
    words = ["".join(_unmarked(subwords[position]) for position in run) for run in runs]
    firsts = [run[0] for run in runs]
    starts = set(firsts)
    started = accumulate(int(position in starts) for position in range(len(subwords)))
    word_of = [count - (position not in openers) for position, count in enumerate(started)]
    return words, firsts, word_of


def _unmarked(subword: str) -> str:
    return next(
        (subword.removeprefix(mark) for mark in _MARKS if subword.startswith(mark)), subword
    )
