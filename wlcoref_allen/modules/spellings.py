"""Numbers that are equal where words, or the names that they are part of, are spelled alike."""

from collections import defaultdict
from itertools import count, groupby

from wlcoref_allen.documents import Document


def number_spellings(document: Document) -> list[tuple[int, int]]:
    """
    Number each word whatever its case, and its full name: the run of two or more capitalised
    words around it in its sentence. A word in no such run has a name number of its own.
    """
    numbers: dict[object, int] = defaultdict(count().__next__)
    found: list[tuple[int, int]] = []
    for sentence in document.sentences:
        words = document.words[sentence.start : sentence.stop]
        for capitalised, run in groupby(words, lambda word: word[:1].isupper()):
            folded = tuple(word.casefold() for word in run)
            name = numbers[folded] if capitalised and len(folded) > 1 else None
            for word in folded:
                found.append((numbers[word], -1 - len(found) if name is None else name))
    return found
