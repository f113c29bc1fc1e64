import json
import random
from dataclasses import replace

import numpy
import pytest

from tests.running import allennlp
from wlcoref_allen import InputError
from wlcoref_allen.documents import Document, Mention
from wlcoref_allen.formats import read_corpus, write_corpus
from wlcoref_allen.scoring import compare_corpora, score_corpora


def corpus(seed, size=6):
    draw = random.Random(seed)
    documents = []
    for _ in range(size):
        chains = [[] for _ in range(4)]
        for word in draw.sample(range(12), 9):
            draw.choice(chains).append(Mention(word, word))
        clusters = tuple(tuple(chain) for chain in chains if chain)
        documents.append(Document(words=("w",) * 12, sentence_ends=(11,), clusters=clusters))
    return documents


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("drop_singletons", [False, True])
def test_the_bootstrap_equals_scoring_each_drawn_corpus(seed, drop_singletons):
    key, *systems = (corpus(3 * seed + offset) for offset in range(3))
    options = {"drop_singletons": drop_singletons}

    def score(draw, metric):
        keys = [key[number] for number in draw]
        first, second = (
            score_corpora(keys, [system[number] for number in draw], **options)[metric]
            for system in systems
        )
        return first, second, first - second

    generator = numpy.random.default_rng(seed)
    draws = [generator.integers(6, size=6) for _ in range(15)]
    for metric, result in compare_corpora(
        key, *systems, resamples=15, seed=seed, **options
    ).items():
        drawn = numpy.array([score(draw, metric) for draw in draws])
        for column, name in enumerate(("response", "baseline", "difference")):
            assert result[name] == pytest.approx(score(range(6), metric)[column])
            interval = numpy.quantile(drawn[:, column], [0.025, 0.975])
            assert result[f"{name}_interval"] == pytest.approx(interval)
        rarer = min(sum(drawn[:, 2] <= 0), sum(drawn[:, 2] >= 0))
        assert result["p_value"] == min(1, (rarer + 1) / 8)


def test_a_system_does_not_differ_from_itself_however_its_documents_vary():
    result = compare_corpora(corpus(0), corpus(1), corpus(1), resamples=200)["coref_f1"]
    assert (result["difference_interval"], result["p_value"]) == ([0, 0], 1)
    low, high = result["response_interval"]
    assert low < result["response"] < high


@pytest.mark.parametrize(("size", "p_value"), [(2, 0.5), (4, 0.125), (12, 0.002)])
def test_a_win_on_a_few_documents_may_be_chance(size, p_value):
    key = corpus(0, size)
    result = compare_corpora(key, key, corpus(1, size), resamples=999)["coref_f1"]
    assert result["difference_interval"][0] > 0
    assert result["p_value"] == pytest.approx(p_value)


def test_documents_are_paired_by_name_in_both_systems():
    key, other = ([replace(d, name=str(n)) for n, d in enumerate(corpus(s))] for s in (0, 1))
    result = compare_corpora(key, other, other[::-1], resamples=20)["coref_f1"]
    assert result["difference_interval"] == [0, 0]


@pytest.mark.parametrize(
    ("size", "options", "cause"),
    [(1, {}, "two or more"), (2, {"resamples": 0}, "from 1 to"), (2, {"seed": -1}, "seed")],
)
def test_a_bootstrap_that_would_mean_nothing_is_refused(size, options, cause):
    with pytest.raises(InputError, match=cause):
        compare_corpora(*[corpus(0, size)] * 3, **options)


def test_the_command_prints_intervals(english, tmp_path):
    empty = tmp_path / "empty.conll"
    with empty.open("w") as stream:
        write_corpus([replace(each, clusters=()) for each in read_corpus(english)], stream, "conll")
    command = ("score", english, english, "--baseline", empty, "--resamples", 99)
    assert " ".join(allennlp(*command).out.splitlines()[-3].split()) == (
        "CoNLL 100.00 [100.00, 100.00] 0.00 [0.00, 0.00] +100.00 [+100.00, +100.00] 0.0312"
    )
    scores = json.loads(allennlp(*command, "--json").out)
    assert scores["comparison"]["coref_f1"]["difference"] == scores["coref_f1"] == 1
