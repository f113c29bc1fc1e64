import json
from dataclasses import replace

from wlcoref_allen.documents import Mention
from wlcoref_allen.documents.statistics import corpus_statistics


def test_counts_of_one_document(mia_and_theo):
    assert corpus_statistics([mia_and_theo]) == {
        "documents": 1,
        "sentences": 3,
        "words": 12,
        "mentions": 4,
        "clusters": 2,
        "singletons": 0,
        "mentions_with_trees": 4,
        "mentions_off_tree_nodes": 0,
        "omitted": {},
        "search_space": {
            "word_mentions": 12,
            "word_pairs": 66,
            "span_mentions": 15 + 10 + 6,
            "span_pairs": 465,
            "span_boundary_candidates": 5 + 4 + 3,
        },
        "heads": {
            "plain": {"mentions_kept": 3, "mentions_lost": 1, "clusters_lost": 1},
            "conjunction_aware": {"mentions_kept": 4, "mentions_lost": 0, "clusters_lost": 0},
        },
    }


def test_documents_are_summed_in_one_pass_whether_annotated_or_not(mia_and_theo):
    documents = [
        replace(mia_and_theo, clusters=None, omitted={"empty_nodes": 2}),
        replace(mia_and_theo, clusters=((Mention(0, 0),),), omitted={"empty_nodes": 1}),
    ]
    statistics = corpus_statistics(iter(documents))
    assert (statistics["mentions"], statistics["singletons"]) == (1, 1)
    assert statistics["omitted"] == {"empty_nodes": 3}
    assert statistics["search_space"]["word_pairs"] == 2 * 66
    assert json.loads(json.dumps(statistics)) == statistics


def test_an_empty_corpus_has_every_key(mia_and_theo):
    empty, full = corpus_statistics([]), corpus_statistics([mia_and_theo])
    assert list(empty) == list(full)
    assert empty["search_space"] == dict.fromkeys(full["search_space"], 0)
    assert empty["heads"]["plain"] == dict.fromkeys(full["heads"]["plain"], 0)
