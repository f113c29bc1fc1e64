import json

import torch
from allennlp.common import Params
from allennlp.data import Vocabulary
from allennlp.models import Model

import wlcoref_allen.components  # noqa: F401
from wlcoref_allen import assets
from wlcoref_allen.dataset_readers.plain_text import PlainTextReader
from wlcoref_allen.modules import Targets

RECORD = {
    "sentences": [["Ivo", "rowed", ".", "He"], ["sang", "to", "Mia"]],
    "speakers": ["a", "b"],
    "clusters": [[[0, 0], [3, 3]], [[6, 6]]],
}


def examples(tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_text("\n".join(json.dumps(RECORD | {"genre": name}) for name in ("kept", "barred")))
    reader = PlainTextReader(without_genres=["barred"], partial_data=str(path))
    return [(each["document"].metadata, each["targets"].metadata) for each in reader.read(path)]


def test_a_corpus_looks_like_a_user_s_text(tmp_path):
    (document, whole), (_, partial) = examples(tmp_path)
    assert (document.genre, document.speakers, document.sentence_ends) == (None, None, (2, 6))
    assert (whole.partial, len(whole.expansions)) == (False, 3)
    assert (partial.partial, partial.expansions, partial.mentions) == (True, (), whole.mentions)


def test_a_stored_model_reads_all_that_it_is_given_and_nothing_else(tmp_path):
    with assets.loading(tmp_path):
        assert [targets.partial for _, targets in examples(tmp_path)] == [False, False]


def test_nothing_is_learned_of_the_words_that_a_partial_corpus_leaves_unmarked(tmp_path):
    changes = {"model.proposer": {"type": "word_gate"}, "model.singletons": True}
    model = Model.from_params(
        Params.from_file("demo.jsonnet", changes)["model"], vocab=Vocabulary()
    )
    seen = []
    model.encoder.register_forward_hook(lambda _, __, texts: seen.append(texts[0].words))
    document, targets = examples(tmp_path)[1]
    # Unmarked words can only be wrong antecedents, so those after the last mention take no part.
    for partial, count in ((False, 7), (True, 4)):
        chain = Targets(targets.clusters[:1], partial=partial)
        (gradient,) = torch.autograd.grad(model([document], [chain])["loss"], seen.pop())
        assert gradient.any(dim=1).tolist() == [True] * count + [False] * (7 - count)
