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


def opening_words(prose: Prose, phrase: Phrase, pronoun: int) -> Replacement | None:
    """
    Return the change to the phrase's first word that fits it into a sentence for the pronoun, or
    `None` if the phrase picks out nothing that could be named again.
    """
    start, end = phrase.span
    word, lower = prose.words[start], prose.lower[start]
    left, right = prose.offsets[start]
    if start == end and lower in english.RANKS:
        # Only to her face is someone "Duchess".
        return Replacement(left, right, f"the {word}")
    if phrase.kind == Kind.NAME:
        is_article = word == "The" and start < end and prose.opens(start)
        return Replacement(left, right, "the" if is_article else prose.text[left:right])
    head = prose.lower[phrase.head]
    # In "People like their pets", each likes their own.
    is_vague = (head in english.VAGUE and end - start < 3) or (head == "people" and start == end)
    if is_vague or (head in english.PARTITIVES and prose.after(phrase.head) == "of"):
        return None
    # In its own sentence, a pronoun may be a variable: "Many people think they are clever".
    if lower in _SOME and pronoun not in prose.sentence(start) and start < phrase.head:
        return Replacement(left, right, "the")
    if lower == "all" and prose.classes[phrase.head] == "NNS":
        rest = phrase._replace(span=Mention(start + 1, end))
        return opening_words(prose, rest, pronoun)
    if not QUANTIFIERS.isdisjoint(prose.lower[start : min(start + 2, end + 1)]):
        return None
    if lower in english.DEFINITE:
        return Replacement(left, right, english.DEFINITE[lower])
    is_common = prose.classes[start] not in NAMES and prose.opens(start) and word[1:].islower()
    if (is_common and not _has_own_capital(prose, start)) or lower in ("my", "a"):
        word = word.lower()
    article = "the " if _wants_article(prose, phrase, pronoun) else ""
    return Replacement(left, right, article + word)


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
        return prose.lower[head] not in TITLES and (is_person or phrase.is_cut)
    if phrase.is_cut or (prose.before(pronoun) == "of" and prose.lower[pronoun] == "them"):
        return True
    sentence = prose.sentence(head)
    near = range(max(sentence.start, head - 12), min(sentence.stop, head + 12))
    verbs = [word for word in near if prose.classes[word] in FINITE_VERBS]
    nearest = min(verbs, key=lambda word: abs(word - head), default=None)
    return nearest is not None and prose.classes[nearest] == "VBD" and prose.lower[head] != "people"
