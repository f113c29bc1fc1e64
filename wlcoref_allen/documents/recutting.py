"""Two annotations of one text, whose words were cut at different places."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from itertools import chain, pairwise

from wlcoref_allen.documents.document import Document, Mention


def cut_alike(first: Document, second: Document) -> tuple[Document, Document]:
    """Cut both wherever either is cut. Any other pair of documents is returned as it is."""
    text = first.text
    if text is None or text != second.text or first.offsets == second.offsets:
        return first, second
    if not (first.offsets and second.offsets):
        return first, second
    cuts = sorted({*chain(*first.offsets, *second.offsets)})
    offsets = tuple(piece for piece in pairwise(cuts) if text[slice(*piece)].strip())
    return (_recut(first, offsets), _recut(second, offsets)) if offsets else (first, second)


def _recut(document: Document, offsets: tuple[tuple[int, int], ...]) -> Document:
    """The layers that have an entry for each word or sentence are dropped."""
    text, old = document.text or "", document.offsets or ()
    starts, ends = zip(*offsets, strict=True)

    def last(word: int) -> int:
        return max(bisect_right(ends, old[word][1]) - 1, 0)

    def moved(mention: Mention) -> Mention:
        end = last(mention.end)
        return Mention(min(bisect_left(starts, old[mention.start][0]), end), end)

    bare = Document(
        words=tuple(text[start:end] for start, end in offsets),
        sentence_ends=tuple(sorted({*map(last, document.sentence_ends), len(offsets) - 1})),
        clusters=document.clusters and tuple((*map(moved, each),) for each in document.clusters),
        text=text,
        offsets=offsets,
    )
    labels = ("name", "part", "genre", "source")
    return replace(bare, **{label: getattr(document, label) for label in labels})
