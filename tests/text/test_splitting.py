import random

import pytest

from wlcoref_allen.errors import InputError
from wlcoref_allen.text import check_splitter, split_sentences, split_text

PIECES = [
    *("Ivo", "it", "don't", "U.S.", "e\u0301", "“", "”", ".", "?!", "(", "👩‍👩‍👧", "中文", "\x00"),
    *(" ", "  ", "\t", "\u00a0", "\r\n", "\n\n", "\u2028", "\u200b", "\ud83d", "(" * 300),
]


@pytest.mark.parametrize("seed", range(50))
def test_the_words_are_slices_that_hold_all_but_the_white_space(seed):
    text = "".join(random.Random(seed).choices(PIECES, k=40))
    document = split_text(text)
    assert document.words == tuple(text[start:end] for start, end in document.offsets)
    assert "".join(document.words) == "".join(text.split())
    assert all(document.words)


@pytest.mark.parametrize("gap", ["  ", "\t", "\u00a0", "\r\n", "\n"])
def test_any_gap_splits_like_a_space(gap):
    text = "Ivo bought a kayak. He loves it."
    document, plain = split_text(text.replace(" ", gap)), split_text(text)
    assert (document.words, document.sentence_ends) == (plain.words, (4, 8))


@pytest.mark.parametrize("gap", ["\n\n", "\r\n \r\n"])
def test_a_blank_line_ends_a_sentence(gap):
    assert split_text(f"A title{gap}It starts here").sentence_ends == (1, 4)


def test_a_leading_byte_order_mark_is_no_part_of_a_word():
    assert split_text("\ufeffIvo left").offsets == ((1, 4), (5, 9))


def test_spacy_s_limit_of_a_million_characters_does_not_apply():
    assert len(split_text(("x" * 99 + " ") * 11_000).words) == 11_000


def test_a_markdown_link_s_target_is_one_word():
    words = ("See", "[", "the", "guide", "]", "(", "docs/it/a.md", ")", ".")
    assert split_text("See [the guide](docs/it/a.md).").words == words


def test_spacy_s_code_for_english_is_refused_since_it_would_lose_resolved_text():
    with pytest.raises(InputError, match="as english"):
        check_splitter("en")


def test_a_word_list_is_split_at_its_punctuation():
    assert split_sentences(["Go", "", ".", "Now"]) == (2, 3)


@pytest.mark.parametrize("pair", ['""', "“”", "()"])
def test_an_opening_mark_starts_its_sentence_and_a_closing_one_ends_it(pair):
    assert split_text(f"Go. {pair[0]}Stay.{pair[1]} Now.").sentence_ends == (1, 5, 7)


@pytest.mark.parametrize(
    "sentences",
    [
        ["# Trip\n", "Ivo bought a\nkayak in\nOslo"],
        ["Trip\n", "====\n", "Ivo left"],
        ["Pack:\n", "- a kayak that\n  floats\n", "* two oars"],
        ["Steps\n", "1. Row\n", "2. Rest\n", "3) Eat"],
        ["Ivo was born on May\n12. ", "He rows"],
        ["|Ivo|kayak|\n", "|--|--|\n", "Ada | canoe\n", "Done"],
        ["From: Ivo\n", "Subject: Oars\n> ", "They broke in\n> Oslo\n>\n> ", "Sorry"],
        ["Early life\n", "Ivo rowed" + " and rowed" * 20 + "\n", "Career"],
        ["The cost of the plan that Ivo drew up in the spring of that year\n- unchecked - rose"],
        ["P(a | b) is\nsmall"],
        ["Sources.\n\n", "[1] Oars.\n", "[2] Boats"],
        ["Ivo won.[1][2] ", "He rested. [3] ", "Kern et al. agree"],
    ],
)
@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r"])
def test_layout_ends_sentences_and_wrapping_does_not(sentences, line_break):
    sentences = [sentence.replace("\n", line_break) for sentence in sentences]
    document = split_text("".join(sentences))
    found = ["".join(document.words[each.start : each.stop]) for each in document.sentences]
    assert found == ["".join(each.replace(">", "").split()) for each in sentences]


@pytest.mark.parametrize(
    "words",
    ["non-stop", "well - known", "e-mail", "he 's — she ’ll", "it -- they 're", "ca n't", "“ go ”"],
)
def test_words_are_split_as_in_the_treebanks(words):
    assert split_text(words.replace(" ", "")).words == tuple(words.split())
