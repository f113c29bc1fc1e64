import json
import shutil
import subprocess
from unittest import mock

from tests.running import allennlp


def in_this_process(command, **options):
    return subprocess.CompletedProcess(command, allennlp(*command[3:]).status)


def training_in_this_process(command, run=subprocess.run, **options):
    return (in_this_process if "train" in command else run)(command, **options)


def test_it_trains_what_is_missing_and_prints_the_published_values(demo_run, english, tmp_path):
    short = tmp_path / "short.jsonnet"
    short.write_text("(import 'demo.jsonnet') { trainer+: { num_epochs: 1 } }")
    rows = [{"config": "demo.jsonnet", "published": {"coref_f1": 81}}, {"config": str(short)}]
    table = tmp_path / "table.json"
    table.write_text(json.dumps({"data": str(english), "metrics": ["coref_f1"], "rows": rows}))
    runs = tmp_path / "runs"
    shutil.copytree(demo_run, runs / "demo")

    with mock.patch("subprocess.run", in_this_process):
        first = allennlp("reproduce", table, "-s", runs)
    _, finished, trained = map(str.split, first.out.splitlines())
    assert first.err.splitlines() == [f"Training {short}"]
    assert finished == ["demo", "100.00", "(81.00)"]
    score = json.loads((runs / "short" / "metrics.json").read_text())["best_validation_coref_f1"]
    assert trained == ["short", f"{100 * score:.2f}"]

    # As if the run had been killed just before its end.
    (runs / "short" / "metrics.json").unlink()
    with mock.patch("subprocess.run", training_in_this_process):
        again = allennlp("reproduce", table, "-s", runs, "--only", "short")
    assert [line.split() for line in again.out.splitlines()[1:]] == [trained]
    assert (runs / "short" / "metrics.json").exists()
    changed = allennlp("reproduce", table, "-s", runs, "-o", '{"trainer.num_epochs": 2}')
    assert "other settings" in changed.error
