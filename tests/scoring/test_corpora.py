import csv

import pytest

from wlcoref_allen.documents import Document, Mention
from wlcoref_allen.errors import InputError
from wlcoref_allen.formats import read_corpus
from wlcoref_allen.scoring import score_corpora


def document(name, *clusters, part=None, words=("word",) * 6):
    return Document(
        words=words,
        sentence_ends=(len(words) - 1,),
        name=name,
        part=part,
        clusters=tuple(tuple(Mention(word, word) for word in cluster) for cluster in clusters),
    )


def test_documents_pair_by_name_and_part_in_any_order():
    key = [document("a", [0, 1], part=0), document("a", [2, 3], part=1), document("b", [4, 5])]
    assert score_corpora(iter(key), reversed(key))["coref_f1"] == 1


def test_no_part_is_part_zero():
    assert score_corpora([document("a", [0, 1])], [document("a", [0, 1], part=0)])["coref_f1"] == 1


@pytest.mark.parametrize("names", [("", ""), ("a", "b")])
def test_documents_pair_by_position_when_a_side_has_no_names(names):
    named = [document(names[0], [0, 1]), document(names[1], [2, 3])]
    unnamed = [document("", [0, 1]), document("", [2, 3])]
    assert score_corpora(named, unnamed)["coref_f1"] == 1
    assert score_corpora(unnamed, named)["coref_f1"] == 1
    assert score_corpora(named, unnamed[::-1])["coref_f1"] == 0


@pytest.mark.parametrize("count", [1, 2])
def test_files_that_name_no_documents_pair_by_position_whatever_they_are_called(tmp_path, count):
    text = "# begin document \n0\tAda\t(1)\n1\therself\t(1)\n# end document\n" * count
    paths = [tmp_path / "key.conll", tmp_path / "response.conll"]
    for path in paths:
        path.write_text(text, encoding="utf-8")
    assert score_corpora(*map(read_corpus, paths))["coref_f1"] == 1


def test_a_missing_response_is_empty_and_an_extra_one_is_ignored(caplog):
    key = [document("a", [0, 1]), document("b", [0, 1])]
    scores = score_corpora(key, [document("a", [0, 1]), document("c", [2, 3])])
    assert (scores["muc_recall"], scores["muc_precision"]) == (0.5, 1)
    assert "1 of 2 key documents have no response" in caplog.text
    assert "document b" in caplog.text


def test_an_unannotated_response_is_empty_but_an_unannotated_key_is_an_error():
    plain = Document(words=("word",) * 6, sentence_ends=(5,), name="a")
    assert score_corpora([document("a", [0, 1])], [plain])["coref_f1"] == 0
    with pytest.raises(InputError, match="document a: the key has no coreference annotation"):
        score_corpora([plain], [document("a", [0, 1])])


@pytest.mark.parametrize(
    ("key", "response", "message"),
    [
        ([], [document("a")], "the key has no documents"),
        ([document("a")], [], "the response has no documents"),
        ([document("a")], [document("a", part=1)], "'a', part 0, the response with 'a', part 1"),
        ([document("a")], [document("a")] * 2, "an earlier document has this name and part"),
        ([document("a")], [document("a", words=("x",))], "has 1 words and the key has 6"),
    ],
)
def test_corpora_that_cannot_be_compared_are_an_error(key, response, message):
    with pytest.raises(InputError, match=message):
        score_corpora(key, response)


@pytest.mark.parametrize("placeholder", ["[WORD]", "_", "-", ""])
def test_lengths_are_not_compared_where_a_side_has_no_words(placeholder):
    response = document("a", [0, 1], words=(placeholder,) * 2)
    assert score_corpora([document("a", [0, 1])], [response])["coref_f1"] == 1


def test_a_repeat_counts_for_the_cluster_that_starts_first():
    key = document("a", [0, 4], [2, 3])
    assert score_corpora([key], [document("a", [2, 3, 4], [0, 4])])["coref_f1"] == 1


def test_singletons_can_be_dropped():
    key, response = document("a", [0, 1], [2]), document("a", [0, 1], [3])
    assert score_corpora([key], [response])["coref_f1"] < 1
    assert score_corpora([key], [response], drop_singletons=True)["coref_f1"] == 1


def test_every_case_of_the_reference_scorer(corpora):
    folder = corpora / "scorer-cases"
    with (folder / "expected.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) == 91
    for row in rows:
        scores = score_corpora(
            read_corpus(folder / row["key"]), read_corpus(folder / row["response"])
        )
        for measure in ("recall", "precision", "f1"):
            expected = pytest.approx(float(row[measure]), abs=1e-4)
            assert scores[f"{row['metric']}_{measure}"] == expected, row
