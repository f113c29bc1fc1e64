"""The mention that stands for a chain, chosen by spelling alone."""

from typing import NamedTuple

from wlcoref_allen.documents import Cluster, Mention
from wlcoref_allen.documents.word_lists import ARTICLES, AUXILIARIES, CONJUNCTIONS
from wlcoref_allen.rendering import english
from wlcoref_allen.rendering.prose import Prose

# A longer phrase is no use as a label, and would make a sentence hard to read.
_MAX_WORDS = 12
_ASIDES = frozenset([*"()[]{}<>,;:—–|*`（，", "--", "..."])
_QUOTES = frozenset([*'"“”‘«»', "``", "''"])
_WITHIN_NAMES = ARTICLES | {"of", "and", "for", "on", "de", "van", "von", "'s"}
_BEFORE_VERBS = english.MODALS | AUXILIARIES | english.SUBJECTS | {"i", "we", "you", "n't", "to"}


class Name(NamedTuple):
    """`span` is a mention less its asides. One that is no noun phrase can only be a label."""

    span: Mention
    is_noun_phrase: bool
    is_proper: bool

    def label(self, prose: Prose) -> str:
        return " ".join(prose.slice(*self.span).split())


def choose_name(prose: Prose, cluster: Cluster) -> Name:
    """Prefer a proper name, then a phrase that ends in one, then any other, and then the first."""
    spans = [_core(prose, mention) for mention in cluster]
    phrases = [span for span in spans if _is_noun_phrase(prose, span)]
    if not phrases:
        return Name(spans[0], is_noun_phrase=False, is_proper=False)
    best = max(phrases, key=lambda span: _properness(prose, span))
    return Name(best, is_noun_phrase=True, is_proper=_properness(prose, best) > 0)


def is_plural(prose: Prose, span: Mention) -> bool:
    head = span.end
    for word in range(span.start + 1, span.end):
        if prose.lower[word] == "and":
            return True
        if prose.lower[word] in english.PREPOSITIONS:
            head = word - 1
            break
    noun = prose.lower[head]
    if noun in english.PLURALS or noun in english.NUMBERS:
        return True
    return noun.endswith("s") and not noun.endswith(("ss", "us", "is", "'s"))


def _core(prose: Prose, mention: Mention) -> Mention:
    """Cut off what follows the head, but for a phrase with "of", and a possessive ending."""
    start, end = mention
    while start < end and not _is_word(prose.words[start]) and prose.words[start] not in "$£€#@":
        start += 1
    end = min(end, start + _MAX_WORDS)
    for word in range(start + 1, end + 1):
        if _opens_modifier(prose, word, end):
            end = word - 1
            break
    while start < end and (prose.lower[end] == "'s" or not _is_word(prose.words[end])):
        end -= 1
    quotes = [word for word in range(start, end) if prose.words[word] in _QUOTES]
    # The closing mark of `the "Comet"` has just been cut off.
    if len(quotes) % 2 and end < mention.end and prose.words[end + 1] in _QUOTES:
        end += 1
    elif len(quotes) % 2:
        end = quotes[-1] - 1
    return Mention(start, end)


def _opens_modifier(prose: Prose, word: int, end: int) -> bool:
    lower, before = prose.lower[word], prose.lower[word - 1]
    if lower == ",":
        # A list goes on to its conjunction.
        rest = prose.lower[word + 1 : end]
        modifiers = english.CLAUSE_STARTS | english.PREPOSITIONS
        return "and" not in rest or not modifiers.isdisjoint(rest) or rest[0] in ("a", "an")
    if lower in _ASIDES:
        return True
    if "-" in (before, prose.after(word)) or before in ARTICLES or lower == "of":
        return False
    if prose.words[word][:1].isupper() and lower != "i":
        return False
    if lower in english.PREPOSITIONS:
        # "Center for Sleep Research"
        return not (lower in _WITHIN_NAMES and word < end and _between_capitals(prose, word))
    if before in CONJUNCTIONS or before in ("of", ","):
        return False
    if lower in english.CLAUSE_STARTS or lower in english.SUBJECTS or lower in ("i", "we", "you"):
        return True
    # A participle after the noun: "the letter written in May".
    is_participle = lower in english.PARTICIPLES or english.has_regular_ending(lower)
    follows_noun = before not in english.FUNCTION_WORDS and not english.is_adverb(before)
    takes_more = prose.after(word) in english.PREPOSITIONS or lower in ("named", "called")
    return is_participle and follows_noun and takes_more


def _between_capitals(prose: Prose, word: int) -> bool:
    return prose.is_proper(word - 1) and prose.is_proper(word + 1)


def _is_word(word: str) -> bool:
    return any(map(str.isalnum, word))


def _is_noun_phrase(prose: Prose, span: Mention) -> bool:
    if span.end - span.start >= _MAX_WORDS:
        return False
    content = [word for word in range(span.start, span.end + 1) if _is_content(prose, word)]
    if span.start < span.end or not content or prose.is_proper(span.start):
        return bool(content)
    # OntoNotes links a verb to the pronoun that refers to its event.
    word = prose.lower[span.start]
    is_past = word in english.PASTS | english.PARTICIPLES or english.has_regular_ending(word)
    return not (is_past or prose.before(span.start) in _BEFORE_VERBS)


def _is_content(prose: Prose, word: int) -> bool:
    lower, spelling = prose.lower[word].removesuffix("'s"), prose.words[word]
    if lower not in english.FUNCTION_WORDS or lower in english.MODALS:
        return _is_word(lower)
    # "US" and "WHO"
    return lower in ("us", "who") and spelling.isupper()


def _properness(prose: Prose, span: Mention) -> int:
    words = [
        word
        for word in range(span.start, span.end + 1)
        if _is_word(prose.words[word]) and prose.lower[word] not in _WITHIN_NAMES
    ]
    proper = [_is_content(prose, word) and prose.is_proper(word) for word in words]
    if not (proper and proper[-1]):
        return 0
    return 2 if all(proper) else int("of" not in prose.lower[span.start : span.end])
