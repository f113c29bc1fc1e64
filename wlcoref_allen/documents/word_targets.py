"""What a word-level model learns from: clusters of head words, and the span of each head."""

from collections.abc import Mapping
from typing import NamedTuple

from wlcoref_allen.documents.clusters import merge_overlapping
from wlcoref_allen.documents.document import Document, Mention


class WordTargets(NamedTuple):
    """
    A document's clusters, reduced to one word a mention.

    # Parameters

    clusters
        The offsets of coreferent head words, two or more to a cluster, in text order.
    spans
        `(head, start, end)` for each mention that keeps its head, ordered by head. Both ends are
        inclusive. A mention is here even if its cluster is not in `clusters`.
    lost_mentions
        How many distinct spans lost their head to another.
    lost_clusters
        How many clusters of two or more mentions were left with fewer than two words.
    """

    clusters: tuple[tuple[int, ...], ...]
    spans: tuple[tuple[int, int, int], ...]
    lost_mentions: int
    lost_clusters: int


def word_targets(document: Document, head_of: Mapping[Mention, int]) -> WordTargets:
    """
    Replace each mention by its head word (Dobrovolskii 2021).

    Clusters that share a span are merged first. Of the spans that share a head the shortest keeps
    it, or on a tie the one in the earlier cluster, so "Tom and Mary" loses to "Tom".
    """
    clusters = merge_overlapping(document.clusters or ())
    mentions = [mention for cluster in clusters for mention in cluster]
    owner_of: dict[int, Mention] = {}
    for mention in sorted(mentions, key=lambda span: span[1] - span[0]):
        owner_of.setdefault(head_of[mention], mention)

    owners = set(owner_of.values())
    chains = [
        tuple(sorted(head_of[mention] for mention in cluster if mention in owners))
        for cluster in clusters
        if len(cluster) > 1
    ]
    kept = tuple(chain for chain in chains if len(chain) > 1)
    return WordTargets(
        clusters=kept,
        spans=tuple((head, start, end) for head, (start, end) in sorted(owner_of.items())),
        lost_mentions=len(mentions) - len(owners),
        lost_clusters=len(chains) - len(kept),
    )
