"""What the decoder makes of the words' classes, whether guessed or the model's."""

import pytest

from tests.modules.decoders.entities.hand_scores import chains, decode, filler


@pytest.mark.parametrize("misfit", ["[LUNGS]b : clear .", "[the tests]b ended .", "we [wait]b ."])
def test_he_passes_over_a_heading_a_plural_and_a_verb(misfit):
    assert chains(f"[the guest]a sat . {misfit} [he]a=.1,b=.85 left .") == ["the guest|he"]


def test_a_label_that_may_be_a_person_is_no_heading():
    text = "[the guest]a sat . [{}]b : fine . [he]a=.1,b=.85 left ."
    for label in ("Tom", "Witness"):
        assert chains(text.format(label)) == [f"{label}|he"]


def test_a_misfit_is_taken_if_the_model_offers_nothing_else():
    assert chains("[the boots]a came . [he]a=.9 sat .") == ["the boots|he"]


def test_other_pronouns_take_any_number_and_verbs():
    assert chains("[the team]a won . [they]a=.9 sang .") == ["the team|they"]
    assert chains("[a fee]a rose . we [paid]b . [it]a=.1,b=.8 hurt .") == ["paid|it"]


def test_the_model_s_classes_say_what_is_a_name():
    common = "[Rain] left . [Rain] returned ."
    assert chains(common, classes={"Rain": "NNP"}) == ["Rain|Rain"]
    heading = "see [Further Reading] . then see [Further Reading] ."
    assert chains(heading) == ["Further Reading|Further Reading"]
    assert chains(heading, classes={"Further": "JJ", "Reading": "NN"}) == []
    assert chains(common, classes={"Rain": "NN"}) == []


def test_a_common_word_that_opens_two_sentences_is_no_name():
    assert chains("[Prices] fell . [Prices] rose . [Water] boiled . [Water] froze .") == []


def test_an_added_name_takes_in_a_possessive_ending_but_no_verb():
    assert chains("so [Mr. Roe] sat . Mr. Roe 's hat fell .") == ["Mr. Roe|Mr. Roe 's"]
    assert chains("so [Mr. Roe] sat . Mr. Roe 's a fool .") == ["Mr. Roe|Mr. Roe"]


def test_a_roman_numeral_is_a_part_of_a_name():
    text = "we read [Title IV]a . we read [Title IX] . we like [Title IV]b,a=.9 ."
    classes = {"Title": "NNP", "IV": "CD", "IX": "CD"}
    assert chains(text, classes=classes) == ["Title IV|Title IV"]


def test_they_is_drawn_to_a_coordination_just_before_it():
    group, they = "[the cook *and the maid]a left .", "[they]b,a=.25 were tired ."
    assert chains(f"{group} {they}") == ["the cook and the maid|they"]
    assert chains(f"{group} {filler(40)} {they}") == []
    assert chains(f"[the cooks]a left . {they}") == []


def test_a_link_that_the_grammar_rules_out_casts_no_doubt_on_the_others():
    text = "[the boy]a fed [the dogs]b . [he]c,a=.5,b=.45 left ."
    result, found = decode(text, classes={"dogs": "NNS"})
    assert found == ["the boy|he"]
    assert result.probabilities[0][1] == pytest.approx(0.94, abs=0.01)


@pytest.mark.parametrize(("verb", "probability"), [("is", 0.95), ("met", 0.85)])
def test_a_link_to_the_name_after_is_counts_for_its_subject(verb, probability):
    result, found = decode(f"[the host]a {verb} [Eve Roe]b . [she]c,a=.85,b=.1 left .")
    assert found == ["the host|she"]
    assert result.probabilities[0][1] == pytest.approx(probability, abs=0.01)
