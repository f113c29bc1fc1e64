"""Counts what a corpus holds, the size of its search space, and what the head rules keep."""

from collections import Counter
from collections.abc import Iterable
from math import comb
from typing import Any

from wlcoref_allen.documents.document import Document
from wlcoref_allen.documents.heads import find_heads
from wlcoref_allen.documents.word_targets import WordTargets, word_targets

_SIZES = (
    "documents",
    "sentences",
    "words",
    "mentions",
    "clusters",
    "singletons",
    "mentions_with_trees",
    "mentions_off_tree_nodes",
)
_SEARCH_SPACE = (
    "word_mentions",
    "word_pairs",
    "span_mentions",
    "span_pairs",
    "span_boundary_candidates",
)
_LOSSES = ("mentions_kept", "mentions_lost", "clusters_lost")
_HEAD_RULES = {"plain": False, "conjunction_aware": True}


def corpus_statistics(
    documents: Iterable[Document], *, language: str = "english"
) -> dict[str, Any]:
    """
    Sum a corpus's counts in one pass, as integers in nested dictionaries.

    # Returns

    documents, sentences, words, mentions, clusters, singletons
        As annotated, so a span in two clusters is two mentions.
    mentions_with_trees, mentions_off_tree_nodes
        Of the mentions in documents that have trees, how many span no node.
    omitted
        The sum of `Document.omitted`, by kind.
    search_space
        After Dobrovolskii (2021), Table 3. `word_mentions` is a document's n words, and
        `span_mentions` is m = Σ L(L + 1) / 2 over its sentence lengths L. `word_pairs` and
        `span_pairs` are n(n - 1) / 2 and m(m - 1) / 2. `span_boundary_candidates` adds the length
        of the sentence for each head that the plain rule keeps.
    heads
        `mentions_kept`, `mentions_lost` and `clusters_lost` of `WordTargets`, under `plain` and
        under `conjunction_aware`.
    """
    sizes = Counter(dict.fromkeys(_SIZES, 0))
    search_space = Counter(dict.fromkeys(_SEARCH_SPACE, 0))
    losses = {rule: Counter(dict.fromkeys(_LOSSES, 0)) for rule in _HEAD_RULES}
    omitted: Counter[str] = Counter()
    for document in documents:
        targets = {
            rule: word_targets(
                document, find_heads(document, conjunction_aware=aware, language=language)
            )
            for rule, aware in _HEAD_RULES.items()
        }
        sizes.update(_sizes(document))
        omitted.update(document.omitted)
        search_space.update(_search_space(document, targets["plain"]))
        for rule, kept in targets.items():
            losses[rule].update(
                mentions_kept=len(kept.spans),
                mentions_lost=kept.lost_mentions,
                clusters_lost=kept.lost_clusters,
            )
    return {
        **sizes,
        "omitted": dict(sorted(omitted.items())),
        "search_space": dict(search_space),
        "heads": {rule: dict(counts) for rule, counts in losses.items()},
    }


def _sizes(document: Document) -> dict[str, int]:
    clusters = document.clusters or ()
    parsed = document.mentions if document.trees else []
    nodes = set(zip(document.nodes.starts, document.nodes.ends, strict=True)) if parsed else set()
    return {
        "documents": 1,
        "sentences": len(document.sentence_ends),
        "words": len(document.words),
        "mentions": len(document.mentions),
        "clusters": len(clusters),
        "singletons": sum(len(cluster) == 1 for cluster in clusters),
        "mentions_with_trees": len(parsed),
        "mentions_off_tree_nodes": sum(mention not in nodes for mention in parsed),
    }


def _search_space(document: Document, targets: WordTargets) -> dict[str, int]:
    words = len(document.words)
    spans = sum(comb(len(sentence) + 1, 2) for sentence in document.sentences)
    sentence_lengths = [len(sentence) for sentence in document.sentences for _ in sentence]
    return {
        "word_mentions": words,
        "word_pairs": comb(words, 2),
        "span_mentions": spans,
        "span_pairs": comb(spans, 2),
        "span_boundary_candidates": sum(sentence_lengths[head] for head, _, _ in targets.spans),
    }
