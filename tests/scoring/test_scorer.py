import math

import pytest

from wlcoref_allen.errors import InputError
from wlcoref_allen.scoring import ALL, CONLL, Scorer

# A cluster is a string, and each of its letters is a mention.
KEY = ["a", "bc", "def"]
RESPONSE = ["a", "bcx", "dy", "z"]


def score(key, response, **options):
    scorer = Scorer(**options)
    scorer.add(key, response)
    return scorer.scores()


@pytest.mark.parametrize(
    ("metric", "recall", "precision"),
    [
        ("muc", 1 / 3, 1 / 3),
        ("bcub", 5 / 9, 17 / 42),
        ("ceafm", 4 / 6, 4 / 7),
        ("ceafe", 2.2 / 3, 2.2 / 4),
        ("lea", 3 / 6, 2 / 7),
        ("blanc", (1 / 4 + 5 / 11) / 2, (1 / 4 + 5 / 17) / 2),
        ("mention", 4 / 6, 4 / 7),
    ],
)
def test_a_worked_example(metric, recall, precision):
    scores = score(KEY, RESPONSE)
    assert scores[f"{metric}_recall"] == pytest.approx(recall)
    assert scores[f"{metric}_precision"] == pytest.approx(precision)


def test_blanc_and_conll_f1_are_means_of_f1_values():
    scores = score(KEY, RESPONSE)
    assert scores["blanc_f1"] == pytest.approx(0.30357, abs=1e-5)
    assert scores["coref_f1"] == pytest.approx((0.33333 + 0.46832 + 0.62857) / 3, abs=1e-5)


def test_only_the_chosen_metrics_are_reported():
    assert list(score(KEY, KEY, metrics=["lea"])) == ["lea_precision", "lea_recall", "lea_f1"]
    assert "coref_f1" not in score(KEY, KEY, metrics=["muc", "bcub"])
    assert score(KEY, KEY, metrics=CONLL)["coref_f1"] == 1


def test_an_unknown_metric_lists_the_choices():
    with pytest.raises(InputError, match="unknown metric 'b3': choose from muc, bcub"):
        Scorer(["b3"])


def test_counts_are_summed_over_documents_before_dividing():
    scorer = Scorer()
    scorer.add(["abcd"], ["abcd"])
    scorer.add(["ab"], [])
    assert scorer.scores()["muc_recall"] == 3 / 4


def test_ceaf_finds_the_best_pairing_where_a_greedy_one_fails():
    assert score(["abcde", "fg"], ["abcfg", "de"])["ceafm_recall"] == 4 / 7


def test_a_document_with_singletons_is_perfect_against_itself():
    assert set(score(KEY, KEY).values()) == {1.0}


def test_singletons_alone_have_no_muc_links():
    scores = score(["a", "b"], ["a", "b"])
    assert {name for name in ALL if scores[f"{name}_f1"] != 1} == {"muc"}
    assert scores["coref_f1"] == pytest.approx(2 / 3)


@pytest.mark.parametrize(("key", "response"), [([], []), (KEY, []), ([], KEY), ([""], [""])])
def test_an_empty_side_scores_zero(key, response):
    assert set(score(key, response).values()) == {0.0}


def test_scores_are_plain_floats_even_before_the_first_document():
    values = [*Scorer().scores().values(), *score(["abc", "de"], ["ab", "cde"]).values()]
    assert len(values) == 2 * 24
    assert all(type(value) is float and math.isfinite(value) for value in values)


def test_singletons_are_dropped_from_both_sides_on_request():
    assert score(KEY, RESPONSE, drop_singletons=True) == score(["bc", "def"], ["bcx", "dy"])


def test_a_correct_mention_counts_only_the_first_time():
    assert score(KEY, ["a", "bcxb", "dyc", "z", "a"]) == score(KEY, RESPONSE)


def test_repeats_of_a_wrong_mention_stay():
    assert score(["ab"], ["abxx"])["muc_precision"] == 1 / 3


def test_a_span_in_two_key_clusters_is_scored_as_given_and_credited_to_the_last():
    assert score(["ab", "bc"], ["bc"])["muc_recall"] == 1 / 2
    assert score(["ab", "bc"], ["ab"])["muc_recall"] == 0


def test_a_book_of_clusters_is_scored_without_listing_pairs():
    key = [range(start, start + 4) for start in range(0, 40_000, 4)] + [range(40_000, 60_000)]
    response = [half for cluster in key for half in (cluster[::2], cluster[1::2])]
    scores = score(key, response)
    assert scores["bcub_recall"] == scores["ceafm_recall"] == pytest.approx(0.5)
