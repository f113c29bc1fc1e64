"""The bundled models with their real encoders."""

import json
import runpy
from dataclasses import replace
from functools import lru_cache

import pytest
from allennlp.common import Params

import wlcoref_allen
from tests.conftest import CORPORA, ROOT, unavailable
from tests.speakers.marked import compare, read
from wlcoref_allen.archives.bundles import FOLDER, bundled_names
from wlcoref_allen.backends import onnx_cache
from wlcoref_allen.configs import find_config
from wlcoref_allen.formats import read_corpus
from wlcoref_allen.scoring import Scorer

LOAD = lru_cache(maxsize=1)(wlcoref_allen.load)
# The config of each model's last run, and its CoNLL F1 on every eighth development document.
MODELS = {
    "en-small": ("en_small", 0.693),
    "en-base": ("en_base_final", 0.739),
    "en-large": ("en_large", 0.698),
}
# Each text's chains, and en-base's probability of its least likely link.
PINNED = {
    "Lena lost her keys.": ([["Lena", "her"]], 0.981),
    "Ivo bought a kayak. He loves it.": ([["Ivo", "He"], ["a kayak", "it"]], 0.921),
    "Raj phoned his sister. She was out, so he left her a message.": (
        [["Raj", "his", "he"], ["his sister", "She", "her"]],
        0.941,
    ),
    "The council closed the bridge on Monday. It said that the bridge would open again in May.": (
        [["The council", "It"], ["the bridge", "the bridge"]],
        0.794,
    ),
}

# Mentions share a chain if they share a letter, and only then.
PEOPLE = [
    "{a Mrs. Dunne} ran the shop. {b Mr. Dunne} kept the books. When {b Mr. Dunne} fell ill, "
    "{a Mrs. Dunne} nursed {b him}, and {a she} never complained.",
    "{a Marta} runs the kitchen. {a She} orders the fish. {b Sofia} runs the bar. {b She} orders "
    "the wine.",
    "“{a I} will drive,” said {a Owen}. ¶ “{b I} will pay,” said {b Cara}. ¶ “{c I} know the way,” "
    "said {c Idris}.",
    "{a Rui}: {a I} have the tickets. ↵ {b Wen}: {b I} have the map. ↵ {a Rui}: Is {b your} bag "
    "packed?",
    "[09:12] {a Rui}: {a I} left {a my} charger ↵ [09:13] {b Wen}: {b I} can bring it to {a you}",
    "From: {a Una Berg} ↵ To: {b Tor Lind} ¶ Hello {b Tor}, ¶ {a I} paid the rent. Have {b you} "
    "paid {b your} half? ¶ {a Una} ¶ On 4 March 2024, {b Tor Lind} wrote: ↵ > {b I} have the key.",
    "{a Sam and Priya} bought a house. {a They} move in next week.",
    "{a The driver and the guard} waited. {a They} were cold.",
    "{a Greta} opens the shop. {a She} counts the cash. {b Yuki} stocks the shelves. {b She} "
    "sweeps up.",
    "{a Joan} won the race. The trophy was finally {a hers}.",
]


@pytest.fixture(scope="module", params=MODELS)
def model(request, first_use):
    first_use(request.param)
    return request.param


def test_the_first_command_of_the_readme(model, first_use):
    assert (first_use(model).status, first_use(model).out) == (0, "Lena lost Lena's keys.\n")


def test_its_chains_stay(model):
    results = LOAD(model).predict_many(list(PINNED))
    for (text, (chains, _)), result in zip(PINNED.items(), results, strict=True):
        assert [[text[slice(*span)] for span in each] for each in result["char_clusters"]] == chains


def test_en_small_finds_the_same_chains_in_int8(first_use, tmp_path, monkeypatch):
    first_use("en-small")
    monkeypatch.setattr(onnx_cache, "cached_assets_path", lambda *names: tmp_path)
    exact, rounded = (
        [each["clusters"] for each in model.predict_many(list(PINNED))]
        for model in (LOAD("en-small"), wlcoref_allen.load("en-small", runtime="onnx"))
    )
    assert rounded == exact


def test_the_probabilities_of_en_base_stay(en_base_first_use):
    results = LOAD("en-base").predict_many(list(PINNED))
    for (_, least), result in zip(PINNED.values(), results, strict=True):
        links = [link for chain in result["probabilities"] for link in chain[1:]]
        assert min(links) == pytest.approx(least, abs=0.01)


@pytest.mark.parametrize("marked", PEOPLE)
def test_it_tells_people_apart(model, marked):
    document, letters = read(marked)
    chains = LOAD(model).predict(document.text)["clusters"]
    found, expected = compare(document, letters, [map(tuple, chain) for chain in chains])
    assert found == expected


def test_its_accuracy_on_every_eighth_development_document_of_ontogum(model):
    if not CORPORA.is_dir():
        unavailable("OntoGUM is not in ../shared/data")
    documents = [*read_corpus(CORPORA / "ontogum" / "dev.txt")][::8]
    pairs = [(replace(each, clusters=None), each.clusters) for each in documents]
    scorer = Scorer()
    for found, gold in LOAD(model).annotate(pairs, batch_size=4):
        scorer.add(gold, found.clusters)
    assert len(documents) == 4
    assert scorer.scores()["coref_f1"] == pytest.approx(MODELS[model][1], abs=0.015)


@pytest.mark.parametrize("name", MODELS)
def test_its_config_builds_the_model_that_is_stored(name, unread_paths):
    config = Params.from_file(find_config(f"open/{MODELS[name][0]}.jsonnet"))
    built = config["model"].as_dict(quiet=True)
    built["encoder"].pop("adapters", None)
    assert json.loads((FOLDER / name / "config.json").read_bytes())["model"] == built


def test_together_they_take_at_most_50_megabytes():
    assert bundled_names() == sorted(MODELS)
    assert sum(path.stat().st_size for path in FOLDER.rglob("*.*")) <= 50_000_000


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("chains.py", "still visits Marta Olsen every winter."),
        (
            "many_texts.py",
            "Lena lost Lena's keys.\nIvo bought a kayak. Ivo loves the kayak.\nThanks\n",
        ),
        ("with_langchain.py", "'start_index': 96, 'end_index': 176, 'entities': ['Marta Olsen'"),
        ("with_spacy.py", "coref_clusters_2 ['a kayak', 'it']\n"),
    ],
)
def test_the_examples_run(script, line, en_base_first_use, capsys, monkeypatch):
    monkeypatch.setattr(wlcoref_allen, "load", LOAD)
    runpy.run_path(str(ROOT / "examples" / script), run_name="__main__")
    assert line in capsys.readouterr().out
