"""Numbers that are equal where words, or the names that they are part of, are spelled alike."""

from collections import defaultdict
from itertools import count
from unicodedata import normalize

from wlcoref_allen.documents import Document


def number_spellings(document: Document) -> list[tuple[int, int]]:
    """
    Number each word whatever its case, and its name. A capitalised word forms a name with the next
    word of its sentence or else with the one before, if that is another capitalised word. Any other
    word, "I" among them, has a name number of its own.
    """
    numbers: dict[object, int] = defaultdict(count().__next__)
    words = [numbers[normalize("NFC", word).casefold()] for word in document.words]
    capitalised = [word[:1].isupper() and word != "I" for word in document.words]
    names = [-1 - word for word in range(len(words))]
    for sentence in document.sentences:
        for word in sentence[:-1]:
            if capitalised[word] and capitalised[word + 1] and words[word] != words[word + 1]:
                names[word] = names[word + 1] = numbers[words[word], words[word + 1]]
    return list(zip(words, names, strict=True))
