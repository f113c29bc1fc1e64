"""LingMess and Maverick: their published settings, and their parts among other parts."""

import json

import pytest
import torch
from allennlp.common import Params
from allennlp.data import Vocabulary
from allennlp.models import Model
from allennlp.training.optimizers import Optimizer

import wlcoref_allen.components  # noqa: F401
from tests.running import memorise
from wlcoref_allen.text import split_text

# What lets the demo's encoder memorise six documents in a few seconds.
FAST = """{
  local demo = (import 'demo.jsonnet').model.encoder,
  dropout:: 0, encoder_rate:: 2e-3, task_rate:: 3e-3, hidden_dim:: 32,
  model+: { encoder+: { model_name: demo.model_name, pretrained: false, window_size: 128 } },
  trainer+: { num_epochs: 60, use_amp: false, checkpointer: null },
}"""


@pytest.fixture(autouse=True)
def data(english, monkeypatch):
    monkeypatch.setenv("TRAIN_DATA", str(english))
    monkeypatch.setenv("DEV_DATA", str(english))


def settings(config):
    return Params.from_file(f"{config}.jsonnet").as_flat_dict()


def groups_of(config, encoder):
    """Each weight's group in the optimizer."""
    changes = {"model.encoder.model_name": encoder, "model.linker.hidden_dim": 4}
    params = Params.from_file(f"{config}.jsonnet", changes | {"model.proposer.hidden_dim": 4})
    weights = [*Model.from_params(params["model"], vocab=Vocabulary()).named_parameters()]
    optimizer = Optimizer.from_params(params["trainer"]["optimizer"], model_parameters=weights)
    group_of = {weight: group for group in optimizer.param_groups for weight in group["params"]}
    return {name: (weight, group_of[weight]) for name, weight in weights}


def test_lingmess_differs_from_start_to_end_only_where_its_paper_does(encoders):
    base, found = settings("conll2012/kirstain"), settings("conll2012/lingmess")
    del found["trainer.optimizer.parameter_groups"]
    assert {key: value for key, value in found.items() if base.get(key) != value} == {
        "model.proposer.hidden_dim": 2048,
        "model.proposer.project_ends": False,
        "model.linker.type": "experts",
        "model.linker.num_parts": 2,
        "model.linker.hidden_dim": 2048,
        "model.linker.dropout": 0.3,
    }
    for name, (weight, group) in groups_of("conll2012/lingmess", encoders["longformer"]).items():
        assert group["lr"] == pytest.approx(1e-5 if name.startswith("encoder") else 3e-4)
        assert group["weight_decay"] == (0.01 if weight.dim() == 2 else 0), name


def test_maverick_has_the_published_settings(encoders):
    published = {
        "model.encoder.model_name": "microsoft/deberta-v3-large",
        "model.encoder.excerpt_window_size": 1500,
        "model.max_training_windows": 1,
        "model.proposer.max_per_word": None,
        "model.linker.hidden_dim": 2048,
        "model.linker.train_sum": False,
        "model.decoder.type": "best_link",
        "data_loader.batch_size": 1,
        "trainer.num_gradient_accumulation_steps": 4,
        "trainer.grad_norm": 1,
        "trainer.learning_rate_scheduler.num_steps": 80_000,
        "trainer.learning_rate_scheduler.warmup_steps": 8000,
    }
    found = settings("conll2012/maverick")
    assert {key: found[key] for key in published} == published
    assert [value for key, value in found.items() if "link_losses" in key] == ["pairwise"]
    assert found["trainer.num_epochs"] == -(-80_000 // -(-2802 // 4))
    for name, (_, group) in groups_of("conll2012/maverick", encoders["deberta"]).items():
        assert group["lr"] == pytest.approx(3e-4 if "classifier" in name else 2e-5)
        assert (group["weight_decay"], group["relative_step"]) == (0.01, False)


def test_the_compared_designs_share_encoder_data_decoder_and_training():
    shared = []
    for row in Params.from_file("tables/designs_open.jsonnet")["rows"]:
        config = Params.from_file(row["config"]).as_dict(quiet=True)
        model = config.pop("model")
        del config["dataset_reader"], config["trainer"]["optimizer"]["parameter_groups"][1:]
        encoder = [model["encoder"][key] for key in ("model_name", "num_layers", "window_size")]
        shared.append([config, encoder, model["decoder"]])
    assert shared == shared[:1] * 4


def variant(config, more, folder):
    path = folder / "variant.jsonnet"
    path.write_text(f"(import '{config}.jsonnet') + {FAST} + {more}")
    return path


def test_the_experts_memorise_a_corpus_over_head_words(tmp_path):
    more = "{ model+: { linker+: { hidden_dim: 32 } } }"
    run = memorise(variant("open/word_level_experts", more, tmp_path), tmp_path / "run", {})
    assert json.loads((run / "metrics.json").read_text())["best_validation_coref_f1"] > 0.9


@pytest.mark.parametrize("decoder", ["best_link", "entities"])
@torch.no_grad()
def test_maverick_links_a_long_text_through_the_entity_memory(decoder, tmp_path):
    memory = "type: 'entity_memory', around: super.type, exact_words: 20, stretch: 12"
    more = f"{{ model+: {{ decoder: '{decoder}', linker+: {{ {memory} }} }} }}"
    config = Params.from_file(variant("open/maverick", more, tmp_path))
    torch.manual_seed(0)
    model = Model.from_params(config["model"], vocab=Vocabulary()).eval()
    document = split_text("Mia and Theo arrived. They were late. She apologised. " * 8)
    # Untrained, it proposes nothing, and only the decoder's own rule for names makes chains.
    (chains,) = model([document])["clusters"]
    assert len(chains) == (2 if decoder == "entities" else 0)

    for name, weight in model.named_parameters():
        if name.endswith(("bilinear.weight", "classifier.3.bias", "rest.2.bias")):
            weight.normal_(std=0.1)
    (text,) = model.encoder([document])
    mentions = model.proposer(text)
    links, exact = model.linker(text, mentions), model.linker._inner(text, mentions)
    every = torch.zeros_like(exact.scores).scatter(1, exact.antecedents, exact.scores)
    seen = every.gather(1, links.antecedents)[links.mask]
    torch.testing.assert_close(links.scores[links.mask], seen)
    assert links.mask.sum() < exact.mask.sum()
    starts = mentions.spans[:, 0]
    assert (starts.unsqueeze(1) - starts[links.antecedents])[links.mask].max() > 60
    assert model([document])["clusters"] != [chains]
