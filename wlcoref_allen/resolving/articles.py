"""How a phrase opens when it is said again: "A kayak" comes back as "the kayak"."""

from wlcoref_allen.documents import Mention
from wlcoref_allen.resolving import english
from wlcoref_allen.resolving.phrases import Kind, Phrase
from wlcoref_allen.resolving.prose import Prose
from wlcoref_allen.resolving.replacements import Replacement
from wlcoref_allen.text.english import QUANTIFIERS, TITLES
from wlcoref_allen.text.lexicon import common_words
from wlcoref_allen.text.word_classes import FINITE_VERBS, NAMES

_SOME = ("many", "several", "few")


def picks_out(prose: Prose, phrase: Phrase) -> bool:
    """Whether a phrase stands for something that could be named again, as "every joke" does not."""
    (start, end), head = phrase.span, prose.lower[phrase.head]
    if phrase.kind == Kind.NAME:
        return True
    # In "People like their pets", each likes their own.
    is_anyone = head == "people" and start == end and not phrase.is_cut
    # "Such a storm" is any storm like it.
    if is_anyone or prose.lower[start] == "such" or (head in english.VAGUE and end - start < 3):
        return False
    if head in english.PARTITIVES and prose.after(phrase.head) == "of":
        return False
    opening = _opening(prose, phrase)
    is_all = opening[0] == "all" and prose.classes[phrase.head] == "NNS"
    return QUANTIFIERS.isdisjoint(opening) or (
        (is_all or _is_some(opening)) and start < phrase.head
    )


def opening_words(prose: Prose, phrase: Phrase, pronoun: int) -> Replacement | None:
    """
    Return the change to the phrase's first word that fits it into a sentence for the pronoun, or
    `None` if the phrase cannot stand there.
    """
    start, end = phrase.span
    word, lower = prose.words[start], prose.lower[start]
    left, right = prose.offsets[start]
    is_work = english.SUBJECT_FORM.get(prose.lower[pronoun]) == "it"
    if lower in english.RANKS and (start == end or (prose.after(start) == "of" and not is_work)):
        # Only to her face is someone "Duchess".
        return Replacement(left, right, f"the {word}")
    if phrase.kind == Kind.NAME:
        is_article = word == "The" and start < end and prose.opens(start)
        return Replacement(left, right, "the" if is_article else prose.text[left:right])
    if not picks_out(prose, phrase):
        return None
    # In its own sentence, a pronoun may be a variable: "Many people think they are clever".
    opening = _opening(prose, phrase)
    if (_is_some(opening) or opening == ["people"]) and pronoun in prose.sentence(start):
        return None
    if opening[0] in (*_SOME, "some"):
        # After "some Danes", "the Danes" would be the nation.
        return Replacement(left, right, "these" if prose.classes[phrase.head] == "NNPS" else "the")
    if opening[0] == "all":
        return opening_words(prose, phrase._replace(span=Mention(start + 1, end)), pronoun)
    if lower in english.DEFINITE:
        return Replacement(left, right, english.DEFINITE[lower])
    is_common = prose.classes[start] not in NAMES and prose.opens(start) and word[1:].islower()
    if (is_common and not _has_own_capital(prose, start)) or lower in ("my", "a"):
        word = word.lower()
    article = "the " if _wants_article(prose, phrase, pronoun) else ""
    return Replacement(left, right, article + word)


def _opening(prose: Prose, phrase: Phrase) -> list[str]:
    """The first two words, with "" for a part of a compound such as "all-night"."""
    start, end = phrase.span
    return [
        "" if prose.after(word) == "-" and not prose.gap_before(word + 1) else prose.lower[word]
        for word in range(start, min(start + 2, end + 1))
    ]


def _is_some(opening: list[str]) -> bool:
    is_each = opening[1:] in (["a"], ["an"])
    return (opening[0] in _SOME and not is_each) or opening == ["a", "few"]


def _has_own_capital(prose: Prose, word: int) -> bool:
    """As "French" has in "French wine"."""
    is_adjective = prose.classes[word] == "JJ"
    return (
        is_adjective
        and prose.lower[word].endswith(english.OF_NATIONS)
        and (prose.lower[word] not in common_words())
    )


def _wants_article(prose: Prose, phrase: Phrase, pronoun: int) -> bool:
    """Whether a phrase without a determiner means certain ones, and not a kind."""
    start, head = phrase.span.start, phrase.head
    classes = prose.classes[start : head + 1]
    if phrase.kind != Kind.DESCRIPTION or not {"DT", "PDT", "PRP$", "POS"}.isdisjoint(classes):
        return False
    if prose.class_before(start) in ("DT", "PRP$", "POS") or "CD" in classes:
        return True
    if prose.classes[head] != "NNS":
        is_person = english.SUBJECT_FORM.get(prose.lower[pronoun]) in ("he", "she")
        is_titled = prose.lower[head] in TITLES or prose.lower[start] in english.FAMILIAR
        return not is_titled and (is_person or phrase.is_cut)
    if phrase.is_cut or (prose.before(pronoun) == "of" and prose.lower[pronoun] == "them"):
        return True
    sentence = prose.sentence(head)
    near = range(max(sentence.start, head - 12), min(sentence.stop, head + 12))
    verbs = [word for word in near if prose.classes[word] in FINITE_VERBS]
    nearest = min(verbs, key=lambda word: abs(word - head), default=None)
    return nearest is not None and prose.classes[nearest] == "VBD" and prose.lower[head] != "people"
