import re

import pytest

from wlcoref_allen.documents import Document
from wlcoref_allen.errors import InputError
from wlcoref_allen.formats import fill_skeletons, format_document, is_skeleton, read_corpus

PARSES = """\
(TOP (S (EDITED (NP (PRP I)))
        (NP-SBJ-1 (PRP We))
        (VP (VBD won) (NP (-NONE- *-1)))))

(TOP (EDITED (UH uh)))

(TOP (SYM \\1))
"""


@pytest.fixture
def fill(save, tmp_path):
    """Fill a skeleton with a part for each tuple of sentence ends, and return the parts' words."""

    def fill(language, *parts, parses=PARSES):
        documents = [
            Document(words=("[WORD]",) * (ends[-1] + 1), sentence_ends=ends, name="a", part=part)
            for part, ends in enumerate(parts)
        ]
        text = "".join(format_document(document, "conll") for document in documents)
        save(f"skeletons/dev/{language}/annotations/tc/a.v4_gold_skel", text)
        save(f"release/data/files/data/{language}/annotations/tc/a.parse", parses)
        assert fill_skeletons(tmp_path / "skeletons", tmp_path / "release", tmp_path / "out") == 1
        filled = tmp_path / f"out/dev/{language}/annotations/tc/a.v4_gold_conll"
        return [document.words for document in read_corpus(filled)]

    return fill


def test_english_loses_traces_and_edits_and_counts_across_parts(fill):
    assert fill("english", (1, 2), (0,)) == [("We", "won", "nullp"), ("\\1",)]


def test_chinese_keeps_edits(fill):
    assert fill("chinese", (2, 3)) == [("I", "We", "won", "uh")]


def test_a_tree_of_another_length_is_an_error_and_nothing_is_written(fill, tmp_path):
    with pytest.raises(InputError, match=r"skel:2: 3 words here, 2 in the tree at .*parse:1"):
        fill("english", (2,))
    assert not (tmp_path / "out").exists()


def test_too_few_trees_are_an_error(fill):
    with pytest.raises(InputError, match="no tree left"):
        fill("english", (0, 1), parses="(TOP (UH Hi))")


def test_missing_inputs_are_named(save, tmp_path):
    with pytest.raises(InputError, match="release: no such file or folder"):
        fill_skeletons(tmp_path, tmp_path / "release", tmp_path)
    with pytest.raises(InputError, match=r"no \*_skel file"):
        fill_skeletons(tmp_path, tmp_path, tmp_path)
    save("english/annotations/tc/a.gold_skel", "")
    with pytest.raises(InputError, match=r"no data/files/data/english/annotations/tc/a\.parse"):
        fill_skeletons(tmp_path, tmp_path, tmp_path)


def test_filling_restores_a_file_byte_for_byte(fixtures, english, save, tmp_path):
    text = (fixtures / "english.v4_gold_conll").read_text(encoding="utf-8")
    withheld = re.sub(r"(?m)^(\S+ +\d+ +\d+ +)\S+", r"\1[WORD]", text)
    skeleton = save("english/annotations/a.v4_gold_skel", withheld)
    trees = (tree for document in english for tree in document.trees)
    save("english/annotations/a.parse", "\n\n".join(trees))
    assert all(map(is_skeleton, read_corpus(skeleton)))
    fill_skeletons(skeleton, tmp_path, tmp_path)
    assert (tmp_path / "a.v4_gold_conll").read_text(encoding="utf-8") == text


@pytest.mark.parametrize(
    ("words", "expected"),
    [(("_", "___"), True), (("[WORD]",), True), (("[WORD]", "a"), False), ((), False)],
)
def test_a_skeleton_has_no_real_word(words, expected):
    document = Document(words=words, sentence_ends=tuple(range(len(words))))
    assert is_skeleton(document) is expected
