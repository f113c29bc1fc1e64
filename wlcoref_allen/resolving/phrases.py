"""The part of a mention that could stand for its entity, found by the classes of its words."""

import re
from enum import IntEnum
from typing import NamedTuple

from wlcoref_allen.documents import Mention
from wlcoref_allen.documents.word_lists import ARTICLES
from wlcoref_allen.resolving import english
from wlcoref_allen.resolving.prose import Prose, one_line
from wlcoref_allen.text.english import NAME_PARTICLES, TITLES
from wlcoref_allen.text.word_classes import (
    ADJECTIVES,
    FINITE_VERBS,
    NAMES,
    NOUNS,
    PLURALS,
)

# A longer phrase is no use as a label, and would make a sentence hard to read.
MAX_WORDS = 12
_HEADS = NOUNS | {"FW"}
_MODIFIERS = ADJECTIVES | {"VBG", "VBN", "VBD", "CD"}
_OPENERS = _MODIFIERS | {"DT", "PDT", "PRP$", "RB", "RBR", "RBS", "$", "SYM", "CC", ",", "HYPH"}
_CLOSING = {"“": "”", "‘": "’", "«": "»", "``": "''", '"': '"', "'": "'", "`": "`"}
_MARKS = frozenset([*_CLOSING, *_CLOSING.values(), *"*_["])
# Code, which stays, or else Markdown's emphasis and the start of a link.
_MARKUP = re.compile(r"(`[^`]*`)|\*+|\[")


class Kind(IntEnum):
    DESCRIPTION = 0
    # "southern Spain", "the Frenchman"
    NEAR_NAME = 1
    NAME = 2


class Phrase(NamedTuple):
    """A noun phrase without its asides, its clauses or a possessive ending."""

    span: Mention
    head: int
    kind: Kind
    # "Mia and Theo"
    is_group: bool = False
    # Words that narrow its meaning were cut off, as from "workers in mines".
    is_cut: bool = False
    # Those had an "and", as in "a man from Oslo and a woman", or "et al." follows.
    lacks_a_member: bool = False


def read_phrase(prose: Prose, mention: Mention, is_person: bool) -> Phrase | None:
    """Return `None` for a pronoun, a verb, or a phrase that has no short form."""
    start, last = mention
    while start < last and not prose.is_word(start) and prose.words[start] not in "$£€#@":
        start += 1
    last = min(last, start + 2 * MAX_WORDS)
    # What opens with "and" is the tail of a list.
    if prose.lower[start] in ("and", "or", "nor") or (base := _base(prose, start, last)) is None:
        return None
    head, end = base
    is_group = False
    while (link := _link(prose, end, last, is_person, is_group)) is not None:
        if (base := _base(prose, link, last)) is None:
            break
        is_group |= prose.lower[link - 1] in ("and", ",") and not is_person
        end = base[1]
    is_half_a_list = is_group and "and" not in prose.lower[start:end]
    if is_half_a_list or _lacks_its_head(prose, end, last):
        return None
    # In "McDonald's said", the ending is a part of the name.
    if end < last and prose.lower[end + 1] == "'s" and not is_person:
        end += prose.class_after(end + 1) in FINITE_VERBS
    if is_person:
        start = _start_of_name(prose, start, head)
    if end - start >= MAX_WORDS or (end := _closed(prose, start, end)) < 0:
        return None
    # The model may have left out the article of "the Daily Echo".
    if prose.before(start) == "the" and prose.class_after(end) not in NOUNS and not is_person:
        start -= 1
    span = Mention(start, end)
    is_cut = end < last and prose.is_word(end + 1) and prose.classes[end + 1] != "POS"
    return Phrase(
        span,
        head,
        _kind(prose, span, head, is_person),
        is_group,
        is_cut,
        "and" in prose.lower[end + 1 : last] or prose.after(end) == "et",
    )


def as_name(text: str) -> str:
    """Put a phrase on one line, without the markup that it may have been cut from."""
    return one_line(_MARKUP.sub(r"\1", text))


def can_own(prose: Prose, phrase: Phrase) -> bool:
    """Whether it takes an 's. "The heads of the firm's pay" would read as the firm's pay."""
    goes_on = phrase.head < phrase.span.end and prose.after(phrase.head) == "of"
    return not goes_on or phrase.is_group or prose.classes[phrase.head] != "NNS"


def is_plural(prose: Prose, phrase: Phrase) -> bool:
    return phrase.is_group or prose.classes[phrase.head] in PLURALS


def _is_noun(prose: Prose, word: int) -> bool:
    is_word = prose.is_word(word) or prose.words[word] == "%"
    return prose.classes[word] in _HEADS and is_word and prose.lower[word] not in english.POINTERS


def _base(prose: Prose, start: int, last: int) -> tuple[int, int] | None:
    """The head and the last word of the nouns and modifiers from `start` on."""
    head = end = None
    for word in range(start, last + 1):
        lower, name = prose.lower[word], prose.classes[word]
        is_bound = "-" in (lower, prose.lower[word - 1]) and not prose.gap_before(word)
        if head is not None and prose.lower[word] in english.WHEN and not is_bound:
            break
        if _is_noun(prose, word):
            head = end = word
        elif end == word - 1 and (name == "CD" or lower == "%"):
            # "Apollo 11"
            end = word
        elif name == "POS" and word < last:
            head = end = None if prose.is_word(word + 1) else head
        elif is_bound or lower in _MARKS or lower in ("&", "/", "@", "#"):
            continue
        elif head is None:
            if name not in _OPENERS and not (lower == "than" or prose.after(word) == "-"):
                break
        elif not _goes_on(prose, start, word):
            break
    return None if head is None or end is None else (head, end)


def _goes_on(prose: Prose, start: int, word: int) -> bool:
    """Whether a word after a noun leads to another: "the Oslo *shipping* firm"."""
    name, after = prose.classes[word], prose.class_after(word)
    if prose.lower[word] in NAME_PARTICLES:
        return after in NAMES
    if name not in _MODIFIERS or after not in NOUNS | ADJECTIVES | {"HYPH"}:
        return False
    follows_name = prose.classes[word - 1] in NAMES and prose.classes[start] in ("DT", "PRP$")
    return name in ADJECTIVES or follows_name


def _link(prose: Prose, end: int, last: int, is_person: bool, is_group: bool) -> int | None:
    """Where the next part of the phrase starts, if the words after `end` join one to it."""
    if end + 2 > last:
        return None
    word, rest = prose.lower[end + 1], prose.lower[end + 2 : last + 1]
    follows_name = prose.classes[end] in NAMES
    name = end + 2 + (rest[0] in ARTICLES and len(rest) > 1)
    joins_names = follows_name and prose.classes[name] in NAMES
    if word == "of":
        # "Ann Lee of Acme" is Ann Lee, but "the Duke of York" is no Duke.
        is_full_name = prose.class_before(end) in NAMES and prose.lower[end] not in TITLES
        return None if is_person and follows_name and is_full_name else end + 2
    if word == "the":
        return end + 1 if joins_names else None
    if is_person:
        return None
    if word == "," and rest[0] == "and" and is_group:
        return end + 3
    if word == "," and "and" in rest[1:]:
        is_plain = {"IN", "WP", "WDT", "VBG", "VBN", *FINITE_VERBS}.isdisjoint(
            prose.classes[end + 2 : end + 2 + rest.index("and")]
        )
        is_alike = joins_names or not (follows_name or rest[0] in ("a", "an"))
        return end + 2 if is_plain and is_alike else None
    return end + 2 if word == "and" or (joins_names and word in ("for", "on", "in")) else None


def _lacks_its_head(prose: Prose, end: int, last: int) -> bool:
    """Whether the cut would leave a modifier, as of "the Tax Office (TO) report"."""
    rest = prose.lower[end + 1 : last + 1]
    if rest[:1] in (["("], ["]"]) and ")" in rest[:-1]:
        return _is_noun(prose, end + rest.index(")") + 2)
    if rest[:1] == [","] and len(rest) > 2 and prose.classes[end] in NAMES:
        # "The Portland, Oregon company"
        return prose.classes[end + 2] in NAMES and prose.classes[end + 3] in ("NN", "NNS")
    return rest[:1] in (["or"], ["nor"], ["and"])


def _start_of_name(prose: Prose, start: int, head: int) -> int:
    """Leave out what describes a person before their name: "the poet Keats"."""
    if prose.classes[head] not in NAMES:
        return start
    first = head
    while first > start and (
        (prose.classes[first - 1] in NAMES and prose.lower[first - 1] not in ARTICLES)
        or prose.lower[first - 1] in NAME_PARTICLES
        or ("-" in prose.words[first - 1 : first + 1] and not prose.gap_before(first))
    ):
        first -= 1
    offices = [word for word in range(first, head - 1) if prose.lower[word] in english.OFFICES]
    if offices and prose.lower[head] not in english.OFFICES:
        return offices[-1] + 1
    # "The young Frenchman" has no name in it.
    has_determiner = prose.classes[start] in ("DT", "PRP$")
    is_described = prose.classes[first - 1] in NOUNS or (first < head and first > start + 1)
    return first if first > start and (is_described or not has_determiner) else start


def _closed(prose: Prose, start: int, end: int) -> int:
    """Return the end with the marks that close those opened inside, or -1 if there are none."""
    awaited: list[str] = []
    for word in range(start, end + 1):
        if awaited and prose.words[word] == awaited[-1]:
            awaited.pop()
        elif prose.words[word] in _CLOSING and prose.classes[word] != "POS":
            awaited.append(_CLOSING[prose.words[word]])
    closing = prose.words[end + 1 : end + 1 + len(awaited)]
    return end + len(awaited) if closing == awaited[::-1] else -1


def _kind(prose: Prose, span: Mention, head: int, is_person: bool) -> Kind:
    if prose.classes[head] not in NAMES:
        return Kind.DESCRIPTION
    is_whole = all(
        prose.classes[word] in NAMES
        or prose.has_capital(word)
        or not prose.words[word].isalpha()
        or prose.lower[word] in english.WITHIN_NAMES
        for word in range(span.start, span.end + 1)
    )
    opening = prose.classes[span.start]
    if opening == "PRP$" or (opening == "DT" and prose.lower[span.start] != "the"):
        return Kind.DESCRIPTION
    return Kind.NAME if is_whole and not (is_person and opening == "DT") else Kind.NEAR_NAME
