"""What the words around a pronoun say about its part in the sentence."""

from wlcoref_allen.documents.word_lists import AUXILIARIES, TIMES
from wlcoref_allen.resolving import english
from wlcoref_allen.resolving.prose import Prose
from wlcoref_allen.text.english import CALENDAR, MODALS, THIRD_PERSON
from wlcoref_allen.text.word_classes import ADJECTIVES, NOUNS

_SPELLED_OUT = {"'re": "are", "'ve": "have", "'ll": "will", "'m": "am", "'s": "is", "'d": "would"}
_SKIPPED_ADVERBS = 3
_OBJECT_STARTS = NOUNS | {"DT", "PRP", "PRP$", "CD"}
_NEVER_OWNED = frozenset(["", "DT", "IN", "TO", "CC", "PRP", "PRP$", ".", ",", ":"])
# "The pair of them" are all of them, where "the rest of them" are not.
_ALL_OF = ("pair", "both", "lot", "bunch")
_TIMES = TIMES | CALENDAR
_HELPERS = AUXILIARIES | MODALS | {"n't"}


def is_possessive(prose: Prose, word: int, is_owner: bool = False) -> bool | None:
    """
    Tell the "her" of "lost her keys" from that of "called her", or return `None`. `is_owner` says
    that the chains show a possessive: it opens a longer mention, or follows its own subject.
    """
    pronoun, after = prose.lower[word], prose.after(word)
    if pronoun != "her":
        # As in "its a shame".
        is_misspelled = pronoun in ("its", "their") and not _leads_to_noun(prose, word)
        return None if is_misspelled else pronoun in english.POSSESSIVES
    says_when = not _TIMES.isdisjoint((prose.after(word, 2), prose.after(word, 3)))
    if after == "every":
        return not says_when
    if prose.class_after(word) in _NEVER_OWNED:
        return False
    if is_owner and _leads_to_noun(prose, word):
        return True
    if prose.classes[word] != "PRP$":
        return False
    # "Drove her home" and "met her last night" read both ways.
    is_adverb = after in ("home", "back") or (after in english.WHEN and says_when)
    return None if is_adverb or prose.before(word) in english.TWO_OBJECTS else True


def is_contracted(prose: Prose, pronoun: int) -> bool:
    return prose.lower[pronoun] in english.SUBJECT_FORM.values() and (
        prose.after(pronoun) in _SPELLED_OUT
    )


def spell_out(prose: Prose, pronoun: int) -> str | None:
    """Return the verb that is contracted after a pronoun, or `None` if it cannot be told."""
    contraction, verb = prose.lower[pronoun + 1], _past_adverbs(prose, pronoun + 1)
    if contraction not in ("'s", "'d"):
        return _SPELLED_OUT[contraction]
    if not prose.after(verb - 1):
        return None
    word, name, after = prose.lower[verb], prose.classes[verb], prose.class_after(verb)
    if contraction == "'d":
        if word in english.UNCHANGING:
            return None
        if name in ("VBN", "VBD", "DT") or "better" in prose.lower[pronoun + 2 : verb + 1]:
            return "had"
        return "would"
    if word in english.INTRANSITIVE:
        return "has"
    if word in english.STATES or name not in ("VBN", "VBD"):
        # As in "it's tail".
        is_misspelled = prose.lower[pronoun] == "it" and (name in ("NN", "NNS") or word == "own")
        return None if is_misspelled and not word.endswith(("thing", "sort", "kind")) else "is"
    if after in _OBJECT_STARTS:
        return "has"
    is_passive = prose.after(verb) == "by" or (prose.lower[pronoun] == "it" and after != "RP")
    return "is" if is_passive else None


def fits_a_singular(prose: Prose, they: int) -> bool:
    """Whether the verb of "they" would be the same after a singular: "they left"."""
    verb = _past_adverbs(prose, they)
    if prose.before(they) in ("are", "were", "do", "have", "n't") or not prose.after(verb - 1):
        return False
    return prose.classes[verb] in ("VBD", "MD") and prose.lower[verb] != "were"


def is_fixed(prose: Prose, word: int) -> bool:
    """Whether English wants a pronoun here, and would not take a noun."""
    pronoun, before, after = prose.lower[word], prose.before(word), prose.after(word)
    # "He or she"
    if (before == "or" and prose.before(word, 2) in THIRD_PERSON) or (
        after == "or" and prose.after(word, 2) in THIRD_PERSON
    ):
        return True
    # "Isn't it?"
    if before in _HELPERS and after in ("?", ".", ",", "not", ""):
        return prose.before(word, 2 + (before == "n't")) in (",", "")
    # "On her own"
    if after == "own":
        return prose.class_after(word, 2) not in NOUNS | ADJECTIVES or prose.after(word, 2) in (
            "right",
            "accord",
        )
    # "Saw them all", "the two of them" and "he who hesitates"
    if pronoun in ("them", "it") and after in ("all", "both"):
        return True
    if pronoun == "them" and before == "of" and prose.before(word, 3) == "the":
        return prose.class_before(word, 2) == "CD" or prose.before(word, 2) in _ALL_OF
    return after == "who"


def _leads_to_noun(prose: Prose, word: int) -> bool:
    for steps in range(1, 6):
        name = prose.class_after(word, steps)
        if name in NOUNS or name in ("CD", "JJS", "``", "$") or prose.after(word, steps) == "own":
            return True
        if name in _NEVER_OWNED - {"CC", ","}:
            return steps > 1 and prose.class_after(word, steps - 1) == "VBG"
    return True


def _past_adverbs(prose: Prose, word: int) -> int:
    """The next word that is no adverb. It may lie beyond the sentence."""
    place = word
    while place - word < _SKIPPED_ADVERBS and prose.class_after(place) == "RB":
        place += 1
    return place + 1
