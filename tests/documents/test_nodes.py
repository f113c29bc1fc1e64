from dataclasses import replace

import pytest

from tests.random_trees import WORKED_EXAMPLE, drawn, literal_counts, literal_nodes, parsed
from wlcoref_allen import InputError
from wlcoref_allen.documents import NamedEntity
from wlcoref_allen.documents.excerpts import excerpt


def test_node_19_of_the_worked_example_is_the_object():
    nodes = parsed(WORKED_EXAMPLE).nodes
    node = 19 - 1
    assert (nodes.labels[node], nodes.starts[node], nodes.ends[node]) == ("NP", 2, 7)
    counts = nodes.num_children[node], nodes.left_siblings[node], nodes.right_siblings[node]
    assert counts == (3, 1, 0)
    assert [nodes.labels[child] for child in nodes.children()[node]] == ["QP", "CP", "NP"]
    assert nodes.path(node) == ["NP", "VP", "IP", "TOP"]


@pytest.mark.parametrize("seed", range(10))
def test_the_columns_equal_a_recursive_walk(seed):
    document = drawn(seed)
    nodes = document.nodes
    columns = (nodes.starts, nodes.ends, nodes.num_children, nodes.left_siblings)
    found = zip(*columns, nodes.right_siblings, nodes.depths, strict=True)
    assert [(*row, nodes.path(node)) for node, row in enumerate(found)] == [
        (*span, *literal_counts(tree, above), len(above), [t.label() for t in [tree, *above[::-1]]])
        for tree, above, span in literal_nodes(document)
    ]


@pytest.mark.parametrize("root", ["(ROOT %s)", "( %s)", "( (ROOT %s))", "%s"])
def test_the_spelling_of_the_root_and_function_tags_change_nothing(root):
    tree = root % "(S-TPC (NP-SBJ=2 (NN a)) (-LRB- -LRB-))"
    assert parsed(tree).nodes == parsed("(TOP (S (NP (NN a)) (-LRB- -LRB-)))").nodes
    assert "-LRB-" in parsed(tree).nodes.labels


@pytest.mark.parametrize(
    ("tree", "labels", "is_parsed"),
    [
        ("(NP a b (NN c) d)", "XX XX NN XX NP TOP", True),
        ("(NN a)", "NN TOP", True),
        ("(TOP a)", "XX TOP", False),
        ("(TOP (XX a) (XX b))", "XX XX TOP", False),
    ],
)
def test_every_word_gets_a_leaf_and_every_tree_a_root(tree, labels, is_parsed):
    nodes = parsed(tree).nodes
    assert (nodes.labels, nodes.parsed) == (labels.split(), [is_parsed])


def test_a_sentence_without_a_parse_is_flat_over_its_tags():
    assert parsed(2, tags=("NN", "")).nodes.labels == ["NN", "XX", "TOP"]


def test_a_document_without_trees_has_nodes_only_if_ontonotes_left_it_unparsed():
    document = replace(parsed(2), trees=None)
    assert replace(document, tags=("XX", "XX")).nodes.parsed == [False]
    with pytest.raises(InputError, match="no trees"):
        _ = document.nodes


def test_a_tree_past_the_depth_limit_is_refused():
    def nested(depth):
        return replace(parsed(1), trees=("(NP " * depth + "a" + ")" * depth,))

    assert max(nested(1000).nodes.depths) == 1000
    with pytest.raises(InputError, match="1,001 nodes deep, and the limit is 1,000"):
        _ = nested(1001).nodes


def test_an_excerpt_keeps_the_trees_of_whole_sentences():
    trees = [f"(TOP (NP (DT {word}) (NN b)))" for word in "wxyz"]
    entities = (NamedEntity(2, 3, "GPE"), NamedEntity(4, 4, "ORG"))
    part = excerpt(parsed(*trees, named_entities=entities), range(3, 6))
    assert (part.trees, part.named_entities) == ((None, trees[2]), ((1, 1, "ORG"),))
    assert part.nodes.parsed == [False, True]
