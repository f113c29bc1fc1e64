from dataclasses import replace

import pytest
import torch
from allennlp.common import Params
from allennlp.data import Vocabulary
from allennlp.models import Model

import wlcoref_allen.components  # noqa: F401
from wlcoref_allen.documents import Document, Mention
from wlcoref_allen.formats import read_corpus
from wlcoref_allen.modules import Targets
from wlcoref_allen.text import split_text


@pytest.fixture(params=["replica", "joshi_bert_base", "xu_choi_merging", "kirstain"])
def model(request, encoders):
    overrides = {"model.encoder": {"model_name": encoders["bert"], "tokenizer_name": None}}
    overrides["model.encoder"]["window_size"] = 12
    overrides["model.proposer.hidden_dim"] = 8
    variables = {"TRAIN_DATA": "", "DEV_DATA": ""}
    config = Params.from_file(f"conll2012/{request.param}.jsonnet", overrides, variables)
    torch.manual_seed(0)
    return Model.from_params(config["model"], vocab=Vocabulary())


@pytest.mark.parametrize("words", [(), ("Go",), ("", "\u200b"), ("a", "b", "c"), ("x" * 5000, "a")])
def test_loss_and_gradients_stay_finite(model, words):
    document = Document(words=words, sentence_ends=(len(words) - 1,) if words else ())
    chains = ((Mention(0, 0), Mention(1, 1)),) if words[1:] else ()
    loss = model.train()([document], [Targets(chains)])["loss"]
    loss.backward()
    assert loss.isfinite()
    assert all(each.grad.isfinite().all() for each in model.parameters() if each.grad is not None)


def test_batching_changes_no_loss_and_no_cluster(model, english):
    documents = list(read_corpus(english))
    targets = [Targets(document.clusters) for document in documents]
    together = model.eval()(documents, targets)
    alone = [model([document], [own]) for document, own in zip(documents, targets, strict=True)]
    assert any(together["clusters"])
    assert together["clusters"] == [each["clusters"][0] for each in alone]
    torch.testing.assert_close(together["loss"], sum(each["loss"] for each in alone) / len(alone))
    with torch.autocast("cpu"):
        model.train()(documents, targets)["loss"].backward()


def test_training_sees_a_random_run_of_windows_and_evaluation_sees_all(model):
    model._max_training_windows = 2
    document = split_text(" ".join(f"{letter} " * 9 + "." for letter in "abcd"))
    seen = []
    model.encoder.register_forward_pre_hook(lambda _, args: seen.append(args[0][0].words[::10]))
    for _ in range(20):
        model.train()([document], [Targets(())])
    assert set(seen) == {("a", "b"), ("b", "c"), ("c", "d")}
    model.eval()([document], [Targets(())])
    assert seen[-1] == tuple("abcd")


def test_beam_recall_is_the_share_of_gold_mentions_that_are_kept(model):
    document = replace(split_text("a b c d e f g h i ."), clusters=())
    model.eval()
    kept = Mention(*model.proposer(model.encoder([document])[0]).spans[0].tolist())
    # The second is longer than a candidate can be.
    longer = replace(split_text("a b c d e f g h i . " * 4), clusters=((Mention(0, 39),),))
    model([replace(document, clusters=((kept,),)), longer], [Targets(())] * 2)
    assert model.get_metrics(reset=True)["beam_recall"] == 0.5
    assert model.get_metrics() == {}
