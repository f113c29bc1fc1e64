import subprocess
import sys

import pytest
from nltk import Tree

from wlcoref_allen.documents.trees import parse_tree, unescape
from wlcoref_allen.errors import InputError


@pytest.mark.parametrize(
    "text",
    [
        "(TOP (NP-SBJ (DT the) (NN cat)))",
        "(ROOT\n  (NP (DT\n the)(NN cat))\n)\n",
        "( (S (NP (-LRB- -LRB-) (NN [WORD]))))",
        "(NP the cat)",
    ],
)
def test_trees_are_read_as_nltk_reads_them(text):
    assert parse_tree(text) == Tree.fromstring(text)


@pytest.mark.parametrize("word", ["\\", "10\u00a0000", "\u3000"])
def test_backslashes_and_unusual_spaces_are_words(word):
    assert parse_tree(f"(NP (SYM {word}) (NN x))").leaves() == [word, "x"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(NP (NN cat)", "never closed"),
        ("(NN cat))", "outside its brackets"),
        ("cat", "outside its brackets"),
        ("(NN cat) (NN dog)", "found 2"),
        ("", "found 0"),
        ("(NP (NN) (NN cat))", "holds no word"),
    ],
)
def test_bad_brackets_are_an_input_error(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_tree(text)


def test_the_error_for_a_long_tree_is_one_short_line():
    with pytest.raises(InputError) as raised:
        parse_tree("(S\n" + "(NN cat)\n" * 500)
    assert len(str(raised.value)) < 120
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(
    ("word", "spelling"),
    [
        ("-LRB-", "("),
        ("-RSB-", "]"),
        ("-LCB-", "{"),
        ("word-LRB-s-RRB-", "word(s)"),
        ("/.", "."),
        ("/?", "?"),
        ("example.org/?q=1", "example.org/?q=1"),
        ("-NONE-", "-NONE-"),
        ("", ""),
    ],
)
def test_unescape(word, spelling):
    assert unescape(word) == spelling


def test_nltk_is_not_imported_until_a_tree_is_read():
    code = "import sys, wlcoref_allen.documents.heads; sys.exit('nltk' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
