"""Cutting a run of words out of a document."""

from collections.abc import Iterable

from wlcoref_allen.documents.document import Cluster, Document, Mention, NamedEntity


def excerpt(document: Document, words: range) -> Document:
    """Return what a model reads of those words, with the chains. A cut sentence has no parse."""
    inside = slice(words.start, words.stop)
    ends = [end - words.start for end in document.sentence_ends if end in words[:-1]]
    return Document(
        words=document.words[inside],
        sentence_ends=(*ends, len(words) - 1),
        name=document.name,
        part=document.part,
        genre=document.genre,
        speakers=document.speakers and document.speakers[inside],
        tags=document.tags and document.tags[inside],
        trees=document.trees and _trees_within(document, words),
        named_entities=document.named_entities and _entities_within(document, words),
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


def _trees_within(document: Document, words: range) -> tuple[str | None, ...]:
    return tuple(
        tree if sentence[0] in words and sentence[-1] in words else None
        for sentence, tree in zip(document.sentences, document.trees or (), strict=True)
        if sentence.start < words.stop and words.start < sentence.stop
    )


def _entities_within(document: Document, words: range) -> tuple[NamedEntity, ...]:
    return tuple(
        NamedEntity(start - words.start, end - words.start, label)
        for start, end, label in document.named_entities or ()
        if start in words and end in words
    )
