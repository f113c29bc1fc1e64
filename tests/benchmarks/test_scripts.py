"""The benchmarks run on today's code and count the right things. No test judges a time."""

import os
import time
from contextlib import nullcontext
from functools import partial
from importlib import import_module
from itertools import chain, count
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


def test_a_book_has_the_length_asked_for(run, english):
    _, (words, _, ratio, memory, runs) = run("books", "--words", 1001)
    assert (words, ratio, runs) == ("1,001", "1.00", "1")
    assert 0.1 < float(memory) < 100
    assert [row[0] for row in run("books", "--words", 7, 1001)] == ["words", "7", "1,001"]
    assert sum(map(len, import_module("books").book(english, 1001)["sentences"])) == 1001


def test_books_in_turns_have_their_true_ratio_on_a_machine_that_slows_down(run, monkeypatch):
    clock = count()

    def paused(prepare):
        call, left = SimpleNamespace(seconds=0, done=False, result=1), prepare.args[1]

        def take_turn():
            nonlocal left
            if not call.done:
                left -= 1 if next(clock) < 1000 else 0.5
                call.seconds, call.done = call.seconds + 1, left <= 0

        call.take_turn = take_turn
        return nullcontext(call)

    monkeypatch.setattr(import_module("books"), "paused", paused)
    _, short, long = run("books", "--words", 100, 1000)
    assert short == ["100", "150.0", "1.00", "1.00", "10"]
    assert long == ["1,000", "1500.0", "10.00", "1.00", "1"]


def test_a_paused_call_advances_only_in_its_turns(run, tmp_path, monkeypatch):
    turns, ticks, stop = import_module("turns"), tmp_path / "ticks", tmp_path / "stop"
    monkeypatch.setattr(turns, "time", SimpleNamespace(perf_counter=count().__next__))
    (tmp_path / "ticker.py").write_text(
        "def tick(ticks, stop):\n"
        "    while not stop.exists():\n"
        "        with ticks.open('a') as file:\n"
        "            file.write('.')\n"
        "    return 'stopped'\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    ticks.touch()
    with turns.paused(partial(partial, import_module("ticker").tick, ticks, stop)) as call:
        taken = 0
        while not ticks.read_text():
            call.take_turn(0.02)
            taken += 1
        before = ticks.read_text()
        time.sleep(0.2)
        assert (ticks.read_text(), call.done, call.seconds) == (before, False, taken)
        stop.touch()
        while not call.done:
            call.take_turn()
    assert call.result == "stopped"
    assert not call.process.is_alive()


def test_a_paused_call_that_dies_names_its_status(run):
    with (
        import_module("turns").paused(partial(partial, os._exit, 3)) as call,
        pytest.raises(SystemExit, match="status 3"),
    ):
        call.take_turn(60)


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
