import random
from dataclasses import replace

import pytest

from wlcoref_allen.documents import Document
from wlcoref_allen.documents.word_classes import WORD_CLASSES
from wlcoref_allen.text import split_sentences
from wlcoref_allen.text.word_classes import classes_of


def document(words):
    return Document(words=tuple(words), sentence_ends=split_sentences(words))


@pytest.mark.parametrize(
    "marked",
    [
        "Ivo/NNP bought/VBD a/DT kayak/NN and/CC two/CD paddles/NNS in/IN Oslo/NNP ./.",
        "Unplug/NNP is a firm . We like Unplug/NNP .",
        "Open/VB the door/NN . Workers/NNS wait/VBP here .",
        "SKIN/NN :/: Dry . The skin is warm .",
        "Did Ivo paint/VB the fence/NN ? He paints/VBZ fences/NNS .",
        "Ivo 's/POS boat sank . Ivo 's/VBZ a fool . It ’s/VBZ late . Let 's/PRP go .",
        "The twins '/POS car is red . He said '/`` boats '/'' twice .",
        "I saw her/PRP . I saw her/PRP$ dog . It is his/PRP , not mine/PRP . The mine/NN shut .",
        "Will/MD you come ? I asked Will/NNP about the US/NNP , and he told us/PRP .",
        "The children/NNS met Mrs./NNP Roe/NNP and the Smiths/NNPS at the bus/NN .",
    ],
)
def test_classes_are_guessed_from_spelling_and_neighbours(marked):
    words, _, wanted = zip(*(each.partition("/") for each in marked.split()), strict=True)
    found = classes_of(document(words))
    assert tuple(name and guess for name, guess in zip(wanted, found, strict=True)) == wanted


def test_the_models_classes_count_and_gold_tags_do_not():
    text = document(["Ivo", "left"])
    assert classes_of(replace(text, word_classes=("FW", "JJ"))) == ("FW", "JJ")
    assert classes_of(replace(text, tags=("FW", "JJ"))) == ("NNP", "VBD")


@pytest.mark.parametrize(
    ("marked", "wanted"),
    [
        ("Ilse/NN left/VBD", "NNP"),
        ("Water/NN boils/VBZ", "NN"),
        ("Sorghum/NN flour/NN", "NN"),
        ("Sorghum/NN grows/VBZ ./. Eat/VB sorghum/NN", "NN"),
    ],
)
def test_a_rare_noun_that_is_only_seen_alone_and_with_a_capital_is_a_name(marked, wanted):
    words, classes = zip(*(each.split("/") for each in marked.split()), strict=True)
    assert classes_of(replace(document(words), word_classes=classes)) == (wanted, *classes[1:])


def test_outside_english_only_capitals_count():
    text = document(["De", "man", "zag", "de", "trein", "van", "Her", "."])
    text = replace(text, word_classes=("NN",) * 8)
    assert classes_of(text, english=False) == ("FW",) * 6 + ("NNP", "FW")


def test_any_words_get_one_known_class_each():
    rng = random.Random(0)
    marks = "' \" 's her that to there mine will May A. I . , - 7 % 他 Ivo runs ran ‘ _"
    pool = ["", *marks.split()]
    for size in [0, *(rng.randrange(1, 9) for _ in range(500))]:
        found = classes_of(document(rng.choices(pool, k=size)))
        assert len(found) == size
        assert set(found) <= set(WORD_CLASSES)
