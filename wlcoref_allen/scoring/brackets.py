"""The labelled bracket score of constituency trees, under the conventions of Collins (1999)."""

from collections import Counter
from itertools import accumulate

from wlcoref_allen.documents.nodes import Nodes
from wlcoref_allen.scoring.tally import Tally

_PUNCTUATION = frozenset({",", ":", ".", "``", "''", "PU"})
_SAME_LABEL = {"PRT": "ADVP"}


def compare_brackets(key: Nodes, response: Nodes) -> Tally:
    """
    Count the phrases that agree in label and words. Roots and tags do not count, and nor do the
    words that the key tags as punctuation.
    """
    # How many words that count come before each word.
    before = [*accumulate((tag not in _PUNCTUATION for tag in key.tags()), initial=0)]
    wanted, found = (_brackets(nodes, before) for nodes in (key, response))
    shared = (wanted & found).total()
    return Tally(shared, wanted.total(), shared, found.total())


def _brackets(nodes: Nodes, before: list[int]) -> Counter[tuple[str, int, int]]:
    brackets = (
        (_SAME_LABEL.get(label, label), before[nodes.starts[node]], before[nodes.ends[node] + 1])
        for node, label in enumerate(nodes.labels)
        if nodes.num_children[node] and nodes.depths[node]
    )
    return Counter((label, start, stop) for label, start, stop in brackets if start < stop)
