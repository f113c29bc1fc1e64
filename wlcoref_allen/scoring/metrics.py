"""
The metrics that are sums over intersecting clusters.

Each formula gives recall, over key clusters k and response clusters r. Precision swaps the two.
"""

from math import comb

from wlcoref_allen.scoring.overlap import Overlap
from wlcoref_allen.scoring.tally import Tally


def mention(overlap: Overlap) -> Tally:
    """The share of distinct key mentions that the response has, in whatever cluster."""
    found = len(overlap.matched)
    return Tally(found, len(overlap.key_places), found, len(overlap.response_places))


def muc(overlap: Overlap) -> Tally:
    """Σ (|k| - the pieces that the response cuts k into) / Σ (|k| - 1) (Vilain et al. 1995)."""
    links = sum(size - 1 for size in overlap.credited.values())
    key_links = sum(size - 1 for size in overlap.key_sizes)
    response_links = sum(size - 1 for size in overlap.response_sizes)
    return Tally(links, key_links, links, response_links)


def bcub(overlap: Overlap) -> Tally:
    """B³: Σ (|k ∩ r|² / |k|) / Σ |k| (Bagga and Baldwin 1998)."""
    recalled = correct = 0.0
    for (key_index, response_index), credited in overlap.credited.items():
        squared = credited * overlap.shared[key_index, response_index]
        recalled += squared / overlap.key_sizes[key_index]
        correct += squared / overlap.response_sizes[response_index]
    return Tally(recalled, sum(overlap.key_sizes), correct, sum(overlap.response_sizes))


def lea(overlap: Overlap) -> Tally:
    """
    Σ (|k| · links(k ∩ r) / links(k)) / Σ |k|, with links(s) = |s|(|s| - 1) / 2 (Moosavi and Strube
    2016). A singleton has one link, which only the same singleton on the other side finds.
    """
    recalled = correct = 0.0
    for (key_index, response_index), shared in overlap.shared.items():
        key_size = overlap.key_sizes[key_index]
        response_size = overlap.response_sizes[response_index]
        credited = overlap.credited[key_index, response_index]
        if key_size == response_size == 1:
            recalled += shared
            correct += credited
        elif shared > 1:
            recalled += key_size * comb(shared, 2) / comb(key_size, 2)
            correct += response_size * comb(credited, 2) / comb(response_size, 2)
    return Tally(recalled, sum(overlap.key_sizes), correct, sum(overlap.response_sizes))
