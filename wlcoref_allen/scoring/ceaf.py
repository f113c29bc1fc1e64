"""CEAF (Luo 2005): the total similarity of the best one-to-one pairing of clusters."""

from collections import defaultdict
from collections.abc import Mapping

import numpy
from scipy.cluster.hierarchy import DisjointSet
from scipy.optimize import linear_sum_assignment

from wlcoref_allen.scoring.overlap import Overlap
from wlcoref_allen.scoring.tally import Tally


def ceafm(overlap: Overlap) -> Tally:
    """The similarity is |k ∩ r|, and the divisor is the number of mentions."""
    total = _best_total(overlap.shared)
    return Tally(total, sum(overlap.key_sizes), total, sum(overlap.response_sizes))


def ceafe(overlap: Overlap) -> Tally:
    """The similarity is 2|k ∩ r| / (|k| + |r|), and the divisor is the number of clusters."""
    key_sizes, response_sizes = overlap.key_sizes, overlap.response_sizes
    total = _best_total(
        {
            (row, column): 2 * shared / (key_sizes[row] + response_sizes[column])
            for (row, column), shared in overlap.shared.items()
        }
    )
    return Tally(total, len(key_sizes), total, len(response_sizes))


def _best_total(similarity: Mapping[tuple[int, int], float]) -> float:
    # Groups of clusters that share no mention are paired apart, which keeps the matrices small.
    rows = DisjointSet(row for row, _ in similarity)
    first_row: dict[int, int] = {}
    for row, column in similarity:
        rows.merge(row, first_row.setdefault(column, row))
    groups: dict[int, dict[tuple[int, int], float]] = defaultdict(dict)
    for (row, column), value in similarity.items():
        groups[rows[row]][row, column] = value
    return sum(_assign(group) for group in groups.values())


def _assign(similarity: Mapping[tuple[int, int], float]) -> float:
    if len(similarity) == 1:
        return sum(similarity.values())
    rows, columns = (
        numpy.unique(indices, return_inverse=True)[1] for indices in zip(*similarity, strict=True)
    )
    matrix = numpy.zeros((rows.max() + 1, columns.max() + 1))
    matrix[rows, columns] = list(similarity.values())
    return float(matrix[linear_sum_assignment(matrix, maximize=True)].sum())
