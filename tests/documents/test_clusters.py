from wlcoref_allen.documents import Mention
from wlcoref_allen.documents.clusters import merge_overlapping

A, B, C, D, E, F = (Mention(word, word) for word in range(6))


def test_clusters_merge_through_a_later_cluster_and_keep_the_first_place():
    assert merge_overlapping([[D, A], [E, F], [B, C], [C, D]]) == ((A, B, C, D), (E, F))


def test_repeats_and_empty_clusters_go():
    assert merge_overlapping([[], [A, A, B], [B, A]]) == ((A, B),)


def test_nested_spans_do_not_merge():
    clusters = ((Mention(0, 2), D), (A, E))
    assert merge_overlapping(clusters) == clusters
