import json

import pytest
import torch
from allennlp.common import Params
from allennlp.data import DatasetReader, Vocabulary
from allennlp.models import Model

import wlcoref_allen.components  # noqa: F401
from tests.running import train
from wlcoref_allen.documents import Document, Mention
from wlcoref_allen.modules import Targets


@pytest.fixture(params=["bert", "roberta"])
def model(request, encoders):
    config = Params.from_file("demo.jsonnet", {"model.encoder.model_name": encoders[request.param]})
    torch.manual_seed(0)
    return Model.from_params(config["model"], vocab=Vocabulary())


def annotated(path):
    instances = DatasetReader.from_params(Params({"type": "word_level"})).read(path)
    return [(each["document"].metadata, each["targets"].metadata) for each in instances]


def test_it_memorises_a_tiny_corpus(demo_run):
    metrics = json.loads((demo_run / "metrics.json").read_text())
    for name in ("coref_f1", "word_f1", "span_accuracy", "lea_f1", "mention_f1"):
        assert metrics[f"best_validation_{name}"] > 0.95


@pytest.mark.parametrize(
    "words",
    [(), ("Thanks",), ("\u200b", "\ufffd", "", "it"), ("x" * 5000, "it"), ("</s>", "[SEP]")],
    ids=["none", "one", "no subwords", "huge", "special"],
)
def test_loss_and_gradients_stay_finite(model, words):
    document = Document(words=words, sentence_ends=(len(words) - 1,) if words else ())
    chain = (Mention(0, 0), Mention(len(words) - 1, len(words) - 1)) if words[1:] else ()
    targets = Targets((chain,), tuple((mention, mention) for mention in chain))
    loss = model.train()([document], [targets])["loss"]
    loss.backward()
    gradients = [each.grad for each in model.parameters() if each.grad is not None]
    assert gradients
    assert loss.isfinite()
    assert all(gradient.isfinite().all() for gradient in gradients)


def test_every_weight_is_trained(model, english):
    documents, targets = zip(*annotated(english), strict=True)
    model.train()(documents, targets)["loss"].backward()
    assert [name for name, weight in model.named_parameters() if weight.grad is None] == []


def test_a_batch_has_the_mean_loss_and_the_clusters_of_its_documents(model, english):
    pairs = annotated(english)
    together = model.eval()(*zip(*pairs, strict=True))
    alone = [model([document], [targets]) for document, targets in pairs]
    assert any(together["clusters"])
    assert together["clusters"] == [each["clusters"][0] for each in alone]
    torch.testing.assert_close(together["loss"], sum(each["loss"] for each in alone) / len(alone))


def test_a_mention_lost_to_a_shared_head_still_counts_against_recall(tmp_path):
    plain = {"dataset_reader.head_finder.type": "syntactic"}
    metrics = json.loads((train("demo.jsonnet", tmp_path, plain) / "metrics.json").read_text())
    assert metrics["best_validation_word_f1"] == 1
    assert 0.8 < metrics["best_validation_mention_recall"] < 1


def test_it_runs_in_bfloat16(model, english):
    documents, targets = zip(*annotated(english), strict=True)
    exact = model.eval()(documents, targets)["loss"]
    with torch.autocast("cpu"):
        rounded = model(documents, targets)["loss"]
    assert rounded.item() == pytest.approx(exact.item(), rel=0.05)
