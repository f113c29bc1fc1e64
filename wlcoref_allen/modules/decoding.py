"""From scores to clusters."""

from collections import defaultdict
from collections.abc import Sequence

from wlcoref_allen.documents import Cluster, Mention
from wlcoref_allen.modules.values import Links, Spans


def follow_links(links: Links) -> list[list[int]]:
    """Link each mention to its best option, and return the chains as positions in `Mentions`."""
    chain_of: dict[int, list[int]] = {}
    chains = []
    # Links point backwards, so an antecedent's chain is settled before it is needed.
    for mention, antecedent in enumerate(links.best().tolist()):
        if antecedent < 0:
            continue
        if antecedent not in chain_of:
            chain_of[antecedent] = [antecedent]
            chains.append(chain_of[antecedent])
        chain_of[mention] = chain_of[antecedent]
        chain_of[mention].append(mention)
    return sorted(chains)


def distinct_clusters(sizes: Sequence[int], resolved: Spans) -> tuple[Cluster, ...]:
    """
    Cut `resolved` into clusters of the given sizes, in text order. A span that comes twice stays
    with its best score, and a cluster that is left with one mention is dropped.
    """
    numbers = [number for number, size in enumerate(sizes) for _ in range(size)]
    spans = resolved.spans.tolist()
    owners: dict[Mention, int] = {}
    for index in resolved.scores.argsort(descending=True, stable=True).tolist():
        owners.setdefault(Mention(*spans[index]), numbers[index])
    clusters = defaultdict(list)
    for mention in sorted(owners):
        clusters[owners[mention]].append(mention)
    return tuple(tuple(cluster) for cluster in clusters.values() if len(cluster) > 1)
