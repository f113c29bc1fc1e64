import random

import pytest
import torch
from scipy.sparse.csgraph import connected_components

from wlcoref_allen.modules import Links, Spans
from wlcoref_allen.modules.decoding import distinct_clusters, follow_links


def all_pairs(scores):
    positions = torch.arange(len(scores))
    return Links(positions.expand_as(scores), scores, positions < positions.unsqueeze(1))


@pytest.mark.parametrize("seed", range(20))
def test_chains_are_the_connected_components_of_the_best_links(seed):
    torch.manual_seed(seed)
    size = random.Random(seed).randrange(1, 30)
    scores = torch.randn(size, size) - 1.5
    graph = torch.zeros(size, size)
    for i in range(1, size):
        graph[i, scores[i, :i].argmax()] = scores[i, :i].max() > 0
    count, labels = connected_components(graph.numpy(), directed=False)
    components = [[i for i in range(size) if labels[i] == label] for label in range(count)]
    assert follow_links(all_pairs(scores)) == sorted(each for each in components if each[1:])


def test_no_antecedent_wins_a_tie():
    assert follow_links(all_pairs(torch.zeros(3, 3))) == []


def test_a_repeated_span_stays_with_its_best_head_and_leaves_no_singleton():
    spans = torch.tensor([[0, 2], [9, 9], [7, 7], [0, 2], [5, 5]])
    resolved = Spans(spans, torch.tensor([1.0, 0, 0, 2.0, 0]))
    assert distinct_clusters([2, 3], resolved) == (((0, 2), (5, 5), (7, 7)),)
