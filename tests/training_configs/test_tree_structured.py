import json
import shutil

import numpy
import pytest
import spacy
from allennlp.common import Params

import wlcoref_allen
from tests.conftest import ROOT
from tests.results import about
from tests.running import allennlp, memorise, train
from tests.tree_models import MEMORISE
from wlcoref_allen.formats import read_corpus

FOLDER = ROOT / "training_configs"
PAPER = sorted(path.stem for path in FOLDER.glob("conll2012/tree_*"))
OPEN = ["parser", *sorted(path.stem for path in FOLDER.glob("open/tree_*"))]
ONE_EPOCH = {"dataset_reader.max_instances": 2, "trainer": {"num_epochs": 1, "checkpointer": None}}


@pytest.fixture(autouse=True)
def variables(ontonotes, word_files, monkeypatch):
    for name, path in {"TRAIN_DATA": ontonotes, "DEV_DATA": ontonotes, **word_files}.items():
        monkeypatch.setenv(name, str(path))


def metrics_of(run):
    return json.loads((run / "metrics.json").read_text())


def settings(name):
    return Params.from_file(f"conll2012/tree_{name}.jsonnet").as_dict(quiet=True)


def test_every_row_of_the_paper_has_a_config():
    rows = Params.from_file("tables/tree_development.jsonnet")["rows"]
    assert sorted(row["config"] for row in rows) == [f"conll2012/{n}.jsonnet" for n in PAPER]
    assert len(PAPER) == 18


@pytest.mark.parametrize("name", PAPER)
def test_a_config_of_the_paper_has_the_parts_that_it_names_and_trains(name, tmp_path):
    config = settings(name.removeprefix("tree_"))
    encoder, proposer = config["model"]["encoder"], config["model"]["proposer"]
    has = {
        "s1": proposer.get("candidates") == {"type": "tree_nodes"},
        "s2": encoder["type"] == "node_sequence",
        "s3": proposer.get("features") == [{"type": "tree_position"}],
        "rules": proposer["type"] == "rules",
    }
    _, language, *parts = name.replace("all", "s1_s2_s3").removesuffix("_baseline").split("_")
    assert [part for part in has if has[part]] == parts
    assert config["dataset_reader"]["language"] == proposer.get("language", language) == language
    run = train(f"conll2012/{name}.jsonnet", tmp_path / "run", ONE_EPOCH)
    assert 0 < metrics_of(run)["training_loss"] < float("inf")
    shutil.rmtree(run)


@pytest.mark.parametrize("name", OPEN)
def test_an_open_config_trains_with_only_its_vectors_and_data_replaced(name, tmp_path):
    vectors = spacy.blank("xx")
    vectors.vocab.set_vector("She", numpy.ones(4, dtype="float32"))
    vectors.to_disk(tmp_path / "vectors")
    changes = {"model.encoder.embedders.words.spacy_model": str(tmp_path / "vectors")}
    changes["dataset_reader.language"] = "english"
    run = train(f"open/{name}.jsonnet", tmp_path / "run", ONE_EPOCH | changes)
    assert 0 < metrics_of(run)["training_loss"] < float("inf")
    shutil.rmtree(run)


@pytest.mark.parametrize("base", ["replica", "joshi_bert_base"])
def test_s1_and_s3_work_over_a_transformer_by_config_alone(base, encoders, tmp_path):
    config = tmp_path / "config.jsonnet"
    config.write_text(
        f"(import 'conll2012/{base}.jsonnet') + (import 'lib/s1.libsonnet')"
        f"+ (import 'lib/s3.libsonnet') + {{encoder:: '{encoders['bert']}', hidden_dim:: 8}}"
    )
    # So small a window cuts sentences, and the excerpts of training with them.
    changes = {"model.encoder.window_size": 12, "model.max_training_windows": 3}
    metrics = metrics_of(train(config, tmp_path / "run", ONE_EPOCH | changes))
    assert 0 < metrics["training_loss"] < float("inf")
    assert metrics["validation_candidates"] > 0


@pytest.mark.parametrize("language", ["english", "chinese"])
def test_the_full_model_memorises_a_corpus_and_predicts_the_same_when_loaded(
    language, ontonotes, word_files, monkeypatch, tmp_path
):
    home = tmp_path / "home"
    home.mkdir()
    for name, path in word_files.items():
        monkeypatch.setenv(name, shutil.copy(path, home))
    run = memorise(f"conll2012/tree_{language}_all.jsonnet", tmp_path / "run", MEMORISE)
    shutil.rmtree(home)

    trained = metrics_of(run)
    assert trained["best_validation_coref_f1"] > 0.9
    allennlp("evaluate", run / "model.tar.gz", ontonotes, "--output-file", tmp_path / "scores.json")
    scores = json.loads((tmp_path / "scores.json").read_text())
    assert scores == pytest.approx({name: trained[f"best_validation_{name}"] for name in scores})

    documents = list(read_corpus(ontonotes, language=language))
    nodes = [set(zip(each.nodes.starts, each.nodes.ends, strict=True)) for each in documents]
    assert scores["candidates"] == sum(end - start < 10 for own in nodes for start, end in own)
    assert scores["candidate_recall"] >= scores["beam_recall"] >= scores["mention_recall"]

    predictor = wlcoref_allen.load(run / "model.tar.gz")
    inputs = [
        {"sentences": [each.words[s.start : s.stop] for s in each.sentences], "trees": each.trees}
        for each in documents
    ]
    assert list(predictor.predict_many(inputs)) == [
        about(predictor.predict_json(each)) for each in inputs
    ]
    assert any(result["clusters"] for result in predictor.predict_many(inputs))
