"""The one way to ask for the classes of a document's words, as Penn tags."""

from collections.abc import Sequence

from wlcoref_allen.documents import Document
from wlcoref_allen.documents.word_lists import word_set
from wlcoref_allen.text.capitals import Capitals
from wlcoref_allen.text.english import ALSO_NAMES, TITLES
from wlcoref_allen.text.guessing import guess_classes
from wlcoref_allen.text.lexicon import common_words

NAMES = word_set("NNP NNPS")
COMMON_NOUNS = word_set("NN NNS")
NOUNS = NAMES | COMMON_NOUNS
PLURALS = word_set("NNS NNPS")
ADJECTIVES = word_set("JJ JJR JJS")
VERBS = word_set("VB VBD VBG VBN VBP VBZ MD")
FINITE_VERBS = word_set("VBD VBP VBZ MD")
_IN_NOUN_PHRASES = NOUNS | ADJECTIVES | word_set("DT PRP$ CD HYPH")


def classes_of(document: Document, english: bool = True) -> tuple[str, ...]:
    """
    Return the classes that the model gave, or else guesses from the spelling, which take a pass
    over the text at each call. Outside English, what may be a name is `NNP` and all else is `FW`.
    """
    if english and document.word_classes:
        classes = [*map(_corrected, document.words, document.word_classes)]
        for place in _names_taken_for_nouns(document.words, classes):
            classes[place] = "NNP"
        return tuple(classes)
    if english:
        return guess_classes(document)
    capitals = Capitals(document)
    names = {place for place in capitals.capitalised if capitals.shows_name(place) is not False}
    return tuple("NNP" if place in names else "FW" for place in range(len(document.words)))


def _names_taken_for_nouns(words: Sequence[str], classes: Sequence[str]) -> list[int]:
    """
    A model may take the "Lena" of "Lena left" for a common noun. Such a word stands alone, and
    neither English nor the text has it in lower case.
    """
    around = ("", *classes, "")
    rare = [
        place
        for place, word in enumerate(words)
        if classes[place] == "NN"
        and word.istitle()
        and not any(word.lower() in each for each in (common_words(), ALSO_NAMES, TITLES))
        and _IN_NOUN_PHRASES.isdisjoint((around[place], around[place + 2]))
    ]
    spelled = frozenset(words if rare else ())
    return [place for place in rare if words[place].lower() not in spelled]


def _corrected(word: str, word_class: str) -> str:
    """A model may take "dear" for a name, and the "herself" of "Eve herself" for a part of one."""
    if word_class not in NAMES or not word.islower():
        return word_class
    if word.endswith(("self", "selves")):
        return "PRP"
    return word_class.replace("P", "") if word in common_words() else word_class
