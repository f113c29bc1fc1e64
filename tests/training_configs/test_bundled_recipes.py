"""The runs that make a bundled model, on a tiny encoder."""

import json
import runpy

import pytest

import wlcoref_allen
from tests.conftest import ROOT
from tests.running import allennlp, train
from wlcoref_allen.formats import read_corpus

RUNS = {
    "en-small": ["en_small_student", "en_small_second", "en_small"],
    "en-base": ["en_base", "en_base_mixture", "en_base_student", "en_base_final"],
    "en-large": ["en_large_mixture", "en_large"],
}


@pytest.fixture(scope="module")
def data(archive, english, tmp_path_factory):
    folder, texts = tmp_path_factory.mktemp("data"), ROOT / "training_configs/demo/texts.jsonl"
    labelled = folder / "labelled"
    assert allennlp("annotate", archive, texts, "--output", labelled, "--workers", 1).status == 0
    for name in ("litbank", "gap", "winobias"):
        assert allennlp("convert", english, folder / f"{name}.jsonl").status == 0
    return {"TRAIN_DATA": english, "DEV_DATA": english, "CORPORA": folder, "LABELLED": labelled}


@pytest.mark.parametrize("name", RUNS)
def test_each_run_goes_on_from_the_one_before(name, data, encoders, tmp_path, monkeypatch):
    for variable, value in data.items():
        monkeypatch.setenv(variable, str(value))
    changes = {"model.encoder.model_name": encoders["roberta"], "model.encoder.num_layers": 1}
    changes["trainer.num_epochs"] = 1
    if name == "en-large":
        changes["model.encoder.adapters.frozen_layers"] = 0
    for config in RUNS[name]:
        run = train(f"open/{config}.jsonnet", tmp_path / config, changes)
        assert json.loads((run / "metrics.json").read_text())["training_loss"] > 0
        monkeypatch.setenv("PARENT", str(run))

    model = wlcoref_allen.load(run)
    ((document, _),) = model.annotate([(*model.read("Ivo lost his oar."), None)], 1)
    assert len(document.word_classes) == 5


def test_nothing_that_is_kept_for_measuring_is_learned(corpora, tmp_path):
    runpy.run_path(str(ROOT / "tools/open_corpora.py"))["write"](corpora, tmp_path)

    def without_pronouns(path):
        gendered = {"he", "she", "him", "her", "his", "himself", "herself"}
        return [tuple(w for w in each.words if w not in gendered) for each in read_corpus(path)]

    reserved = [each for path in tmp_path.glob("*reserved*") for each in without_pronouns(path)]
    learned = without_pronouns(tmp_path / "winobias.jsonl")
    assert (len(reserved), len(learned)) == (320, 1256)
    assert set(reserved).isdisjoint(learned)
    titles = (corpora / "litbank/train.txt").read_text().split()
    assert {each.name for each in read_corpus(tmp_path / "litbank.jsonl")} == set(titles[:70])
    assert len((tmp_path / "unlabelled.jsonl").read_bytes().splitlines()) == 2501
