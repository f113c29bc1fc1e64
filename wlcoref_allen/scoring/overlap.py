"""How the key and response clusters of one document intersect. Every metric is read off this."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence

Clusters = Iterable[Sequence[Hashable]]


class Overlap:
    """
    A sparse contingency table, with repeats treated as by Pradhan et al. (2014): a response
    mention that is in the key counts only the first time, and all other repeats stay.

    # Attributes

    key_sizes, response_sizes : `list[int]`
        The size of each cluster. Empty clusters are left out.
    key_places, response_places : `dict[Hashable, list[int]]`
        The cluster of each occurrence of a mention.
    matched : `dict[Hashable, int]`
        The response cluster of each mention that is on both sides.
    shared : `Counter[tuple[int, int]]`
        The size of k ∩ r, for each key cluster k and response cluster r that meet.
    credited : `Counter[tuple[int, int]]`
        The same, but a mention of several key clusters counts only for the last of them, so that
        no response mention earns credit twice.
    """

    def __init__(self, key: Clusters, response: Clusters) -> None:
        key = [cluster for cluster in key if cluster]
        self.key_sizes = [len(cluster) for cluster in key]
        self.key_places = _places(key)

        response = self._without_repeated_matches(response)
        self.response_sizes = [len(cluster) for cluster in response]
        self.response_places = _places(response)

        self.matched = {
            mention: places[0]
            for mention, places in self.response_places.items()
            if mention in self.key_places
        }
        self.shared = Counter(
            (key_index, response_index)
            for mention, response_index in self.matched.items()
            for key_index in set(self.key_places[mention])
        )
        self.credited = Counter(
            (self.key_places[mention][-1], response_index)
            for mention, response_index in self.matched.items()
        )

    def _without_repeated_matches(self, response: Clusters) -> list[list[Hashable]]:
        seen = set()
        clusters = []
        for cluster in response:
            kept = []
            for mention in cluster:
                if mention not in seen:
                    kept.append(mention)
                if mention in self.key_places:
                    seen.add(mention)
            if kept:
                clusters.append(kept)
        return clusters


def _places(clusters: Clusters) -> dict[Hashable, list[int]]:
    places = defaultdict(list)
    for index, cluster in enumerate(clusters):
        for mention in cluster:
            places[mention].append(index)
    return dict(places)
