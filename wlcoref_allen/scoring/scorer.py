"""Accumulates cluster metrics over the documents of a corpus."""

from collections.abc import Callable, Collection, Hashable, Iterable
from typing import TypeVar

from wlcoref_allen.errors import InputError
from wlcoref_allen.scoring.blanc import coreference_links, non_coreference_links
from wlcoref_allen.scoring.ceaf import ceafe, ceafm
from wlcoref_allen.scoring.metrics import bcub, lea, mention, muc
from wlcoref_allen.scoring.overlap import Clusters, Overlap
from wlcoref_allen.scoring.tally import Score, Tally, mean_score

Chain = TypeVar("Chain", bound=Collection[Hashable])

_PARTS: dict[str, tuple[Callable[[Overlap], Tally], ...]] = {
    "muc": (muc,),
    "bcub": (bcub,),
    "ceafm": (ceafm,),
    "ceafe": (ceafe,),
    "lea": (lea,),
    "blanc": (coreference_links, non_coreference_links),
    "mention": (mention,),
}

ALL = tuple(_PARTS)
CONLL = ("muc", "bcub", "ceafe")


class Scorer:
    """
    Scores clusters as the CoNLL reference scorer v8.01 does (Pradhan et al. 2014): counts are
    summed over documents before dividing, and a zero denominator gives zero.

    # Parameters

    metrics : `Iterable[str]`, optional (default = `ALL`)
        Any of `muc`, `bcub`, `ceafm`, `ceafe`, `lea`, `blanc` and `mention`.
    drop_singletons : `bool`, optional (default = `False`)
        Remove the clusters of one mention from both sides first.
    """

    def __init__(self, metrics: Iterable[str] = ALL, *, drop_singletons: bool = False) -> None:
        self._metrics = tuple(metrics)
        for name in self._metrics:
            if name not in _PARTS:
                raise InputError(f"unknown metric {name!r}: choose from {', '.join(ALL)}")
        self._drop_singletons = drop_singletons
        self._tallies = {part: Tally() for name in self._metrics for part in _PARTS[name]}

    def add(self, key_clusters: Clusters, response_clusters: Clusters) -> None:
        """Count one document. Mentions may be any hashable values, and match when equal."""
        if self._drop_singletons:
            key_clusters = without_singletons(key_clusters)
            response_clusters = without_singletons(response_clusters)
        overlap = Overlap(key_clusters, response_clusters)
        for part in self._tallies:
            self._tallies[part] += part(overlap)

    def scores(self) -> dict[str, float]:
        """
        Return `NAME_precision`, `NAME_recall` and `NAME_f1` for each metric. If MUC, B³ and CEAF-e
        are among them, their means follow under the name `coref`; `coref_f1` is CoNLL F1.
        """
        scores = {name: self._score(name) for name in self._metrics}
        if all(name in scores for name in CONLL):
            scores["coref"] = mean_score([scores[name] for name in CONLL])
        return {
            f"{name}_{measure}": value
            for name, score in scores.items()
            for measure, value in score._asdict().items()
        }

    def _score(self, name: str) -> Score:
        # BLANC leaves out a kind of pair that the key lacks. Other metrics then score zero anyway.
        tallies = [self._tallies[part] for part in _PARTS[name]]
        return mean_score([tally.score() for tally in tallies if tally.key_total])


def without_singletons(clusters: Iterable[Chain]) -> list[Chain]:
    return [cluster for cluster in clusters if len(set(cluster)) > 1]
