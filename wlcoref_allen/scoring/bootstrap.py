"""Whether one response beats another by more than the choice of documents explains."""

from collections.abc import Iterable
from dataclasses import astuple
from functools import partial
from typing import Any

import numpy

from wlcoref_allen.documents import Document
from wlcoref_allen.errors import InputError
from wlcoref_allen.scoring.ceaf import ceafe
from wlcoref_allen.scoring.corpora import PairedCorpora, pair_corpora
from wlcoref_allen.scoring.metrics import bcub, muc
from wlcoref_allen.scoring.overlap import Overlap
from wlcoref_allen.scoring.tally import Tally

MAX_RESAMPLES = 1_000_000

_METRICS = {"muc_f1": muc, "bcub_f1": bcub, "ceafe_f1": ceafe}


def compare_corpora(
    key_documents: Iterable[Document],
    response_documents: Iterable[Document],
    baseline_documents: Iterable[Document],
    *,
    resamples: int = 10_000,
    seed: int = 0,
    drop_singletons: bool = False,
    key_documents_only: bool = False,
) -> dict[str, dict[str, Any]]:
    """Return the `bootstrap` of two responses, each as `pair_corpora` pairs it with the key."""
    pair_with_key = partial(
        pair_corpora,
        list(key_documents),
        drop_singletons=drop_singletons,
        key_documents_only=key_documents_only,
    )
    response = pair_with_key(response_documents)
    baseline = pair_with_key(baseline_documents, side="baseline")
    response.log_caveats()
    baseline.log_caveats()
    return bootstrap(response, baseline, resamples, seed)


def bootstrap(
    response: PairedCorpora, baseline: PairedCorpora, resamples: int, seed: int
) -> dict[str, dict[str, Any]]:
    """
    A paired bootstrap: draw the key's documents with replacement, and score both systems on each
    draw.

    # Returns

    For `muc_f1`, `bcub_f1`, `ceafe_f1` and `coref_f1`: the scores `response` and `baseline`, their
    `difference`, the middle 95% of the draws for each as `NAME_interval`, and `p_value`, twice
    the share of draws on the rarer side of no difference. That is never under the chance that all
    the documents would favour the same one of two equal systems.
    """
    if not 1 <= resamples <= MAX_RESAMPLES or seed < 0:
        raise InputError(f"resamples must be from 1 to {MAX_RESAMPLES:,}, and the seed 0 or more")
    size = len(response.pairs)
    if size < 2:
        raise InputError("a bootstrap draws documents, so the key needs two or more")
    # Shape: (num_documents, num_systems, num_metrics, 4)
    counts = numpy.stack([_count(response), _count(baseline)], axis=1)
    random = numpy.random.default_rng(seed)
    draws = (random.integers(size, size=size) for _ in range(resamples))
    # Shapes: (3, num_metrics + 1) and (resamples, 3, num_metrics + 1)
    observed, drawn = _score(counts), numpy.stack([_score(counts[draw]) for draw in draws])
    intervals = numpy.percentile(drawn, [2.5, 97.5], axis=0)

    results: dict[str, dict[str, Any]] = {}
    for column, metric in enumerate([*_METRICS, "coref_f1"]):
        result = results[metric] = {}
        for row, name in enumerate(("response", "baseline", "difference")):
            result[name] = observed[row, column].item()
            result[f"{name}_interval"] = intervals[:, row, column].tolist()
        differences = drawn[:, 2, column]
        rarer = min((differences <= 0).sum(), (differences >= 0).sum()).item()
        # Counting one more draw on that side keeps a finite sample from claiming zero.
        share = (rarer + 1) / (resamples + 1)
        result["p_value"] = min(1.0, 2 * max(share, 0.5**size))
    return results


def _count(paired: PairedCorpora) -> numpy.ndarray:
    overlaps = (Overlap(pair.key, pair.response) for pair in paired.pairs)
    return numpy.array(
        [[astuple(metric(overlap)) for metric in _METRICS.values()] for overlap in overlaps]
    )


def _score(counts: numpy.ndarray) -> numpy.ndarray:
    """Return each metric's F1 and their mean: for both systems, and then the difference."""
    rows = []
    for totals in counts.sum(axis=0).tolist():
        scores = [Tally(*total).score().f1 for total in totals]
        rows.append([*scores, sum(scores) / len(scores)])
    return numpy.array([*rows, numpy.subtract(rows[0], rows[1])])
