import json
import shutil

import pytest
import torch
from allennlp.common import Params
from allennlp.common.plugins import import_plugins
from allennlp.data import Vocabulary
from allennlp.models import Model
from transformers import AutoConfig, AutoModel

import wlcoref_allen
from tests.conftest import ROOT
from tests.results import about
from tests.running import allennlp, memorise, train
from wlcoref_allen.formats import read_corpus

FOLDER = ROOT / "training_configs"
CONFIGS = sorted(
    f"{folder}/{path.name}"
    for folder in ("conll2012", "open")
    for path in (FOLDER / folder).glob("*.jsonnet")
    if not path.name.startswith(("word_level", "tree", "parser", "en_", "few_texts", "fine_tune"))
)
# What lets each family memorise six documents in a few seconds.
FAST = """{
  dropout:: 0, encoder_rate:: 2e-3, task_rate:: 2e-3, hidden_dim:: 32, encoder_dim:: 64,
  trainer+: { num_epochs: 30, use_amp: false, checkpointer: null },
}"""
# A span that is never in the beam is never learned, and so few words fill a beam with few.
WIDE = {"model.proposer": {"max_width": 5, "spans_per_unit": 4, "pruner": {"type": "best"}}}
LEE = {
    **WIDE,
    "model.encoder": {"input_dropout": 0, "context": {"hidden_size": 24, "dropout": 0}},
    "trainer": {"patience": None, "optimizer.lr": 3e-3},
}
START_TO_END = {
    **WIDE,
    "model.encoder.window_size": 512,
    "data_loader.batch_sampler.max_subwords": 1,
    "trainer.learning_rate_scheduler.warmup_steps": 10,
}
FAMILIES = {
    "lee_2017": LEE,
    "lee_2018": LEE,
    "joshi_bert_base": WIDE,
    "replica": WIDE,
    "xu_choi_merging": {**WIDE, "model.linker.hidden_dim": 16},
    "kirstain": START_TO_END,
    "lingmess": START_TO_END,
    "maverick": {
        "model.encoder.window_size": 512,
        "trainer.num_gradient_accumulation_steps": 1,
        "trainer.learning_rate_scheduler": {"num_steps": None, "warmup_steps": 10},
    },
    "stock": {"model": {"spans_per_word": 4}, "dataset_reader.max_span_width": 5},
}


@pytest.fixture(autouse=True)
def variables(english, word_files, monkeypatch):
    for name, path in {"TRAIN_DATA": english, "DEV_DATA": english, **word_files}.items():
        monkeypatch.setenv(name, str(path))


@pytest.fixture(scope="module")
def wide_encoder(english, tmp_path_factory):
    """The demo's encoder with random weights, and a subword for each word of the corpus."""
    folder = shutil.copytree(FOLDER / "demo" / "encoder", tmp_path_factory.mktemp("wide") / "bert")
    pieces = (folder / "vocab.txt").read_text().split()
    pieces += [word for document in read_corpus(english) for word in document.words]
    (folder / "vocab.txt").write_text("\n".join(dict.fromkeys(pieces)))
    torch.manual_seed(0)
    config = AutoConfig.from_pretrained(folder, vocab_size=len(set(pieces)))
    AutoModel.from_config(config).save_pretrained(folder)
    return folder


def variant(config, encoder, folder, more="{}"):
    path = folder / "variant.jsonnet"
    path.write_text(f"(import '{config}') {{encoder:: '{encoder}', encoder_dim:: 16}} + {more}")
    return path


@pytest.mark.parametrize("config", CONFIGS)
def test_a_config_trains_with_only_its_encoder_vectors_and_data_replaced(
    config, encoders, tmp_path
):
    published = json.dumps(Params.from_file(config).as_dict(quiet=True)["model"]).lower()
    kinds = ("longformer", "roberta", "deberta")
    kind = next((kind for kind in kinds if kind in published), "bert")
    # At their published widths, seven scorers have over 100 million weights.
    narrow = "{ hidden_dim:: 16 }" if "experts" in published else "{}"
    short = {"dataset_reader.max_instances": 2, "trainer.num_epochs": 1}
    short |= {"trainer.checkpointer": None}
    if config.startswith("open/small_"):
        short["model.encoder.num_layers"] = 1
    run = train(variant(config, encoders[kind], tmp_path, narrow), tmp_path / "run", short)
    metrics = json.loads((run / "metrics.json").read_text())
    assert 0 < metrics["training_loss"] < float("inf")
    assert "does not match any parameter name" not in (run / "out.log").read_text()
    shutil.rmtree(run)


@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_memorises_a_corpus_and_predicts_the_same_when_loaded(
    family, english, word_files, wide_encoder, monkeypatch, tmp_path
):
    home = tmp_path / "home"
    encoder = shutil.copytree(wide_encoder, home)
    for name, path in word_files.items():
        monkeypatch.setenv(name, shutil.copy(path, home))
    config = variant(f"conll2012/{family}.jsonnet", encoder, tmp_path, FAST)
    run = memorise(config, tmp_path / "run", FAMILIES[family])
    shutil.rmtree(home)

    trained = json.loads((run / "metrics.json").read_text())
    assert trained["best_validation_coref_f1"] > 0.9
    assert trained["best_validation_beam_recall"] >= trained["best_validation_mention_recall"]
    allennlp("evaluate", run / "model.tar.gz", english, "--output-file", tmp_path / "scores.json")
    scores = json.loads((tmp_path / "scores.json").read_text())
    assert scores == pytest.approx({name: trained[f"best_validation_{name}"] for name in scores})

    predictor = wlcoref_allen.load(run / "model.tar.gz")
    known = "Mia and Theo arrived. They were late. She apologised."
    texts = [known, "", "Thanks", "Go now", f"{known} " * 5, "\u200b \ud83d </s> " + "x" * 5000]
    assert list(predictor.predict_many(texts)) == [about(predictor.predict(text)) for text in texts]


def test_task_embeddings_start_small(encoders, tmp_path):
    import_plugins()
    config = Params.from_file(
        variant("conll2012/xu_choi_merging.jsonnet", encoders["bert"], tmp_path)
    )
    model = Model.from_params(config["model"], vocab=Vocabulary())
    tables = [each for each in model.modules() if isinstance(each, torch.nn.Embedding)]
    assert len(tables) == 3 + 8
    assert all(table.weight.std() < 0.03 for table in tables)


@pytest.mark.parametrize("table", sorted(path.name for path in FOLDER.glob("tables/*")))
def test_a_table_names_configs_that_exist(table, monkeypatch):
    monkeypatch.setenv("TEST_DATA", "")
    for row in Params.from_file(f"tables/{table}")["rows"]:
        assert (FOLDER / row["config"]).is_file()
