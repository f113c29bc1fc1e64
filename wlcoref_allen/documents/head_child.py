"""Chooses the head child of one phrase, and the child that each of the others depends on."""

from collections.abc import Sequence
from typing import NamedTuple

from wlcoref_allen.documents.head_tables import CHINESE, ENGLISH, HeadTable
from wlcoref_allen.documents.word_lists import AUXILIARIES, COPULAS

_PUNCTUATION = frozenset({",", ".", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP", "PU"})
_NOUN_PHRASES = frozenset({"NP", "NML", "NX", "NAC", "WHNP"})


class Child(NamedTuple):
    """A node's label without function tags, and its head word."""

    label: str
    word: str


def attach_children(label: str, children: Sequence[Child], language: str) -> list[int | None]:
    """Return the position of the sibling that governs each child, or `None` for the head child."""
    labels = [child.label for child in children]
    if language == "chinese":
        head = _look_up(CHINESE, label, labels)
    else:
        head = _look_up(ENGLISH, label, labels)
        if label == "VP":
            head = _past_auxiliary(children, head)
        head = _first_conjunct(labels, head)

    governors: list[int | None] = [head] * len(labels)
    governors[head] = None
    if language == "english" and label in _NOUN_PHRASES:
        # In "oil and gas prices" the conjunction joins two modifiers, and must not head the phrase.
        for position in range(1, head):
            if labels[position] == "CC":
                governors[position] = position - 1
    return governors


def _look_up(table: HeadTable, label: str, labels: list[str]) -> int:
    forward = range(len(labels))
    order = forward[::-1] if table.head_final else forward
    for from_right, wanted in table.searches.get(label, ()):
        order = forward[::-1] if from_right else forward
        for position in order:
            if labels[position] in wanted:
                return position
    return next((position for position in order if labels[position] not in _PUNCTUATION), order[0])


def _past_auxiliary(children: Sequence[Child], head: int) -> int:
    """Move from an auxiliary to its verb phrase, or from a copula to its predicate."""
    tag = children[head].label
    verb = children[head].word.lower() if tag.startswith("VB") else ""
    if tag in ("TO", "MD") or verb in AUXILIARIES:
        for position, child in enumerate(children):
            if child.label == "VP":
                return position
    if verb in COPULAS:
        for position in range(head + 1, len(children)):
            if children[position].label in ("ADJP", "NP"):
                return position
    return head


def _first_conjunct(labels: list[str], head: int) -> int:
    """Move from the last conjunct of "A, B and C" to the first."""
    if head == 0 or labels[head - 1] not in ("CC", "CONJP"):
        return head
    earlier = [position for position in range(head - 1) if labels[position] not in _PUNCTUATION]
    if earlier:
        head = earlier.pop()
    while earlier and labels[head - 1] == ",":
        head = earlier.pop()
    return head
