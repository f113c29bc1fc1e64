from wlcoref_allen.documents import Document, Mention
from wlcoref_allen.documents.word_targets import WordTargets, word_targets


def targets(*clusters):
    """Each mention is given as (head, start, end)."""
    document = Document(
        words=("word",) * 10,
        sentence_ends=(9,),
        clusters=tuple(tuple(Mention(*span) for _, *span in cluster) for cluster in clusters),
    )
    head_of = {Mention(*span): head for cluster in clusters for head, *span in cluster}
    return word_targets(document, head_of)


def test_the_shortest_span_keeps_a_head_and_the_stranded_mention_stays_an_example():
    assert targets([(0, 0, 2), (5, 5, 5)], [(0, 0, 0), (8, 7, 8)]) == WordTargets(
        clusters=((0, 8),),
        spans=((0, 0, 0), (5, 5, 5), (8, 7, 8)),
        lost_mentions=1,
        lost_clusters=1,
    )


def test_the_earlier_cluster_wins_a_tie():
    result = targets([(1, 1, 2), (5, 5, 5)], [(1, 0, 1), (6, 6, 6), (7, 7, 7)])
    assert result.clusters == ((1, 5), (6, 7))
    assert result.spans[0] == (1, 1, 2)
    assert (result.lost_mentions, result.lost_clusters) == (1, 0)


def test_a_span_in_two_clusters_joins_them_and_is_not_lost():
    result = targets([(0, 0, 0), (3, 2, 3)], [(3, 2, 3), (6, 6, 6)])
    assert result.clusters == ((0, 3, 6),)
    assert (result.lost_mentions, result.lost_clusters) == (0, 0)


def test_a_singleton_is_a_span_example_and_not_a_lost_cluster():
    assert targets([(1, 0, 1)]) == WordTargets((), ((1, 0, 1),), 0, 0)


def test_documents_without_clusters_have_no_targets():
    unannotated = Document(words=("Thanks",), sentence_ends=(0,))
    assert word_targets(unannotated, {}) == targets() == WordTargets((), (), 0, 0)
