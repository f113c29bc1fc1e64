import pytest

from tests.random_trees import drawn, parsed
from wlcoref_allen.scoring.brackets import compare_brackets
from wlcoref_allen.scoring.tally import Tally

KEY = "(TOP (S (NP-SBJ (DT a) (NN b)) (VP (VB c) (PRT (RP d))) (. .)))"


@pytest.mark.parametrize(
    ("response", "counts"),
    [
        # The root, tags, punctuation, function tags and PRT for ADVP make no difference.
        ("(S (NP (NN a) (NN b)) (VP (VB c) (ADVP (RB d) (X (NN .)))))", (4, 4)),
        ("(S (PP (DT a) (NN b)) (VP (VB c)) (RP d) (. .))", (1, 3)),
        ("(S (NP (NP (DT a) (NN b))) (VB c) (RP d) (. .))", (2, 3)),
        (5, (0, 0)),
    ],
)
def test_phrases_match_by_label_and_words(response, counts):
    shared, found = counts
    assert compare_brackets(parsed(KEY).nodes, parsed(response).nodes) == Tally(
        shared, 4, shared, found
    )


@pytest.mark.parametrize("seed", range(5))
def test_trees_score_one_against_themselves(seed):
    assert compare_brackets(drawn(seed).nodes, drawn(seed).nodes).score() == (1, 1, 1)
