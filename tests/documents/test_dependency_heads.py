import pytest

from wlcoref_allen.documents import Dependency, Mention
from wlcoref_allen.documents.dependency_heads import conjunction_head, dependency_head


def heads(sentence, start=0, end=None):
    """Return the plain and the conjunction-aware head, from items `word/tag/governor/relation`."""
    words, tags, governors, relations = zip(
        *(item.split("/") for item in sentence.split()), strict=True
    )
    links = [
        Dependency(int(governor) if governor else None, relation)
        for governor, relation in zip(governors, relations, strict=True)
    ]
    mention = Mention(start, len(words) - 1 if end is None else end)
    return words[dependency_head(mention, links)], words[conjunction_head(mention, links, tags)]


def test_the_head_is_the_one_word_governed_from_outside():
    sentence = "saw/VBD//root the/DT/2/det dog/NN/0/obj there/RB/2/advmod"
    assert heads(sentence, 1) == ("dog", "dog")
    assert heads(sentence) == ("saw", "saw")


def test_a_span_with_several_such_words_takes_its_last_word():
    assert heads("big/JJ/3/amod very/RB/2/advmod red/JJ/3/amod cars/NNS//root", 0, 1)[0] == "very"


def test_a_cycle_takes_the_last_word():
    assert heads("a/DT/1/dep b/NN/0/dep") == ("b", "b")


@pytest.mark.parametrize(
    "sentence",
    [
        pytest.param("Tom/NNP//root and/CC/0/cc Mary/NNP/0/conj", id="Stanford"),
        pytest.param("Tom/NNP//root and/CC/2/cc Mary/NNP/0/conj", id="UD"),
        pytest.param("Tom/PROPN//root and/CCONJ/2/cc Mary/PROPN/0/conj:and", id="UD tags"),
        pytest.param("Tom/NE//root and/KON/2/cc Mary/NE/0/conj", id="other tags"),
        pytest.param("Tom///root and//0/cc Mary//0/conj", id="no tags"),
    ],
)
def test_a_coordination_is_headed_by_its_conjunction_in_either_scheme(sentence):
    assert heads(sentence) == ("Tom", "and")


@pytest.mark.parametrize("governor", [2, 4])
def test_a_deeper_conjunction_is_not_a_head(governor):
    sentence = f"parents/NNS//root of/IN/2/case Tom/NNP/0/nmod and/CC/{governor}/cc Mary/NNP/2/conj"
    assert heads(sentence) == ("parents", "parents")
    assert heads(sentence, 2) == ("Tom", "and")


def test_the_leftmost_conjunction_wins():
    assert heads("A/NN//root and/CC/2/cc B/NN/0/conj or/CC/4/cc C/NN/0/conj")[1] == "and"


def test_a_stanford_conjunction_inside_the_second_conjunct_stays_deep():
    assert heads("A/NN//root ,/,/0/punct B/NN/0/conj or/CC/2/cc C/NN/2/conj")[1] == "A"
