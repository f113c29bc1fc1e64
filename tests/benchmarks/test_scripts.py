"""The benchmarks run on today's code and count the right things. No test judges a time."""

from importlib import import_module
from itertools import chain
from types import SimpleNamespace

import pytest

from tests.conftest import ROOT
from wlcoref_allen.formats import read_corpus


@pytest.fixture
def run(monkeypatch, capsys, english, encoders):
    """Run a script over a tiny encoder, and return its lines, split at white space."""
    monkeypatch.syspath_prepend(ROOT / "benchmarks")

    def run(script, *arguments):
        options = [english, *arguments, "--encoder", encoders["roberta"]]
        monkeypatch.setattr("sys.argv", [script, *map(str, options)])
        import_module(script).main()
        return [line.split() for line in capsys.readouterr().out.splitlines()]

    return run


def test_systems_measures_in_a_process_of_its_own(run):
    _, (name, _, time_ratio, memory, memory_ratio) = run("systems", "open/span_level.jsonnet")
    assert (name, time_ratio, memory_ratio) == ("open/span_level.jsonnet", "1.00", "1.00")
    assert 0.1 < float(memory) < 100


def test_prediction_is_a_ratio_to_the_bare_encoder(run, english):
    counts, *_, bare, whole = run("prediction", "--rounds", 1)
    assert int(counts[2]) == sum(len(document.words) for document in read_corpus(english))
    assert (bare[0], bare[-1], whole[0]) == ("bare", "1.00", "prediction,")


def test_a_book_has_the_length_asked_for(run, monkeypatch, english):
    books = import_module("books")
    monkeypatch.setattr(books, "in_own_process", lambda function, *values: function(*values))
    rows = run("books", "--words", 7, 1001, "--repeats", 1)
    assert [row[0] for row in rows] == ["words", "7", "1,001"]
    assert sum(map(len, books.book(english, 1001)["sentences"])) == 1001


def test_the_short_book_is_timed_on_both_sides_of_the_long_one(run, monkeypatch):
    runs = [(10, 1), (10, 2), (100, 40), (10, 3), (10, 10)]

    def next_run(function, args, length):
        expected, taken = runs.pop(0)
        assert length == expected
        return taken, 1

    monkeypatch.setattr(import_module("books"), "in_own_process", next_run)
    _, short, long = run("books", "--words", 10, 100, "--repeats", 2)
    assert (short[1], short[4:], long[2]) == ("4.0", ["1.0", "2.0", "3.0", "10.0"], "10.00")


def test_a_name_rejoins_only_if_one_chain_has_it_on_both_sides_of_the_absence(run):
    absence = import_module("absence")

    def predict_json(record):
        words = [*chain(*record["sentences"])]
        marta, priya = (
            [[at, at + 1] for at, word in enumerate(words) if word == name]
            for name in ("Marta", "Priya")
        )
        return {"document": words, "clusters": [marta, priya[:-1], priya[-1:]]}

    assert absence.rejoined(SimpleNamespace(predict_json=predict_json), [["Priya", "Nair"]]) == 1


def test_every_snippet_is_timed_though_a_quote_stays_open(run, tmp_path):
    gap = tmp_path / "gap.tsv"
    gap.write_text("ID\tText\n" + "".join(f'{row}\t"Ivo lost his oar.\n' for row in range(9)))
    labels = [row[0] for row in run("short_texts", gap)]
    assert labels == ["peak", "snippets", "3", "2", "2", "2", "all"]


@pytest.mark.parametrize("configs", [(), ("open/span_level.jsonnet", "open/word_level.jsonnet")])
def test_training_runs_one_epoch_of_each_config(run, monkeypatch, caplog, configs):
    training = import_module("training")
    monkeypatch.setattr(training, "in_own_process", lambda function, *values: function(*values))
    caplog.set_level("INFO", "allennlp.training")
    *_, first, second = run("training", *configs)
    epochs = [line for line in caplog.messages if line.startswith("Epoch") and "/" in line]
    assert epochs == ["Epoch 0/0"] * (len(configs) or 1)
    assert (first[0], second[0]) == (configs or ("bare", "open/word_level_fast_tuned.jsonnet"))
    assert first[-2] == "1.00"


@pytest.mark.parametrize(
    ("chains", "answers"),
    [
        ([[[0, 8], [20, 23]]], [True, False]),
        ([[[4, 8], [10, 19], [20, 23]]], [True, True]),
        ([[[2, 12], [20, 23]]], [False, False]),
        ([[[0, 8], [30, 33]], [[13, 16], [20, 24]]], [False, False]),
    ],
)
def test_a_gap_name_counts_if_a_mention_holds_it_or_lies_in_it(run, chains, answers):
    row = {"A": "Ada Kern", "A-offset": "0", "B": "Mia", "B-offset": "13"}
    row |= {"Pronoun": "she", "Pronoun-offset": "20"}
    assert import_module("accuracy").gap_answers(row, chains) == answers
