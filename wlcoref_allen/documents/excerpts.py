"""Cutting a run of words out of a document."""

from collections.abc import Iterable

from wlcoref_allen.documents.document import Cluster, Document, Mention


def excerpt(document: Document, words: range) -> Document:
    """Return what a model reads of those words: sentences, speakers and genre, with the chains."""
    inside = slice(words.start, words.stop)
    ends = [end - words.start for end in document.sentence_ends if end in words[:-1]]
    return Document(
        words=document.words[inside],
        sentence_ends=(*ends, len(words) - 1),
        name=document.name,
        part=document.part,
        genre=document.genre,
        speakers=document.speakers and document.speakers[inside],
        clusters=document.clusters and clusters_within(document.clusters, words),
        source=document.source,
    )


def clusters_within(clusters: Iterable[Cluster], words: range) -> tuple[Cluster, ...]:
    """Keep the mentions that lie wholly among the words, counted from the first of them."""
    cut = (
        tuple(
            Mention(start - words.start, end - words.start)
            for start, end in cluster
            if start in words and end in words
        )
        for cluster in clusters
    )
    return tuple(filter(None, cut))
