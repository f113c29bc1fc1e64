import pytest

from tests.modules.decoders.entities.hand_scores import chains, filler


def test_a_name_rejoins_after_any_absence():
    text = f"we met [Ann Roe] in [Oslo] . {filler(30_000)} then [Ann Roe] left [Oslo] ."
    assert chains(text) == ["Ann Roe|Ann Roe", "Oslo|Oslo"]


def test_forms_of_one_name_join_in_either_order():
    text = "so [Roe] came . [Ann de Roe]a said [she]a=.9 won . so [Miss Ann] and [ANN] sat ."
    assert chains(text) == ["Roe|Ann de Roe|she|Miss Ann|ANN"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Mr. Roe", "Mrs. Roe"),
        ("Mrs. Roe", "Miss Roe"),
        ("Dr. Roe", "Mrs. Roe"),
        ("Lord Roe", "Lady Roe"),
        ("Mr Roe", "Mrs Roe"),
        ("Mr. Tom Roe", "Mrs. Tom Roe"),
    ],
)
def test_titles_tell_people_apart_however_sure_the_model_is(first, second):
    text = f"[{first}]a came . [{second}]b,a=.99 sat . [{first}]b=.99 left . [{second}] too ."
    assert chains(text) == [f"{first}|{first}", f"{second}|{second}"]


@pytest.mark.parametrize(
    ("first", "second"),
    [("Doctor Roe", "Dr. Roe"), ("President Roe", "Mr. Roe"), ("Major Roe", "the Major")],
)
def test_titles_that_one_person_has(first, second):
    assert chains(f"[{first}] came . [{second}] sat .") == [f"{first}|{second}"]


@pytest.mark.parametrize("names", [("Ilka", "Pia"), ("Tomas", "Anders")])
def test_two_names_merge_neither_through_a_pronoun_nor_by_one_stray_link(names):
    text = "[{}]a came . [He]b,a=.9 sat . [{}]c,{} came . [He]c=.9 ate ."
    for link in ("b=.99", "a=.9"):
        assert chains(text.format(*names, link)) == [f"{name}|He" for name in names]


def test_different_names_join_on_a_strong_link_or_on_repeated_ones():
    start = "so [Clemens]a said [he]a=.9 wrote . "
    assert chains(start + "so [Twain]a=.99 did .") == ["Clemens|he|Twain"]
    assert chains(start + "so [Twain]a=.8 did . " * 3) == ["Clemens|he|Twain|Twain|Twain"]


def test_one_strong_link_does_not_merge_two_main_characters():
    text = "so [Ann]a said [she]a=.9 won . so [Eve] lost . " * 20 + "so [Eve]a=.999 left ."
    assert len(chains(text)) == 2


def test_a_nickname_needs_little_evidence_unless_the_two_are_named_together():
    start = "so [Margaret]a said [she]a=.9 won . "
    assert chains(start + "so [Margy]a=.4 did .") == ["Margaret|she|Margy"]
    assert chains(start + "so [Polly]a=.4 did .") == ["Margaret|she"]
    assert chains(start + "so [Margy]a=.4 hit [Margaret] .") == ["Margaret|she|Margaret"]


def test_a_nickname_that_is_often_said_needs_a_link_only_now_and_then():
    start = "so [Margaret]a said [she]a=.9 won . " + "so [Margaret] sat . so [Margy] ran . " * 20
    assert len(chains(start + "so [Margy]a=.9 did .")) == 1
    assert len(chains(start + "so [Margy]a=.4 did .")) == 2


def test_endearments_do_not_divide_someone_who_is_only_spoken_to():
    text = "a sweet and kind girl . [Sweet Peg] , go . [Kind Peg] , go . so [Miss Peg] , [Peg] ."
    text += " [Sweet] , go ."
    classes = {"Sweet": "NNP", "Kind": "NNP"}
    assert chains(text, classes=classes) == ["Sweet Peg|Kind Peg|Miss Peg|Peg"]


def test_the_model_decides_among_those_whom_a_form_fits():
    start = "[Leo Hale]a said [he]a=.9 won . [Leo Moss]b said [he]b=.9 lost . "
    assert chains(start + "so [Leo]a=.5,b=.1 sat .") == ["Leo Hale|he|Leo", "Leo Moss|he"]
    assert chains(start + "so [Leo]a=.1,b=.5 sat .") == ["Leo Hale|he", "Leo Moss|he|Leo"]


def test_a_title_and_surname_may_be_none_of_those_who_bear_it():
    start = "[Ann Roe]a said [she]a=.9 won . [Eve Roe]b said [she]b=.9 lost . "
    assert chains(start + "[Miss Roe]b=.6 sat .") == ["Ann Roe|she", "Eve Roe|she|Miss Roe"]
    assert chains(start + "[Mrs. Roe] sat .") == ["Ann Roe|she", "Eve Roe|she"]


def test_a_bare_surname_goes_by_its_pronouns():
    text = "[Miss Roe]a came . [Mr. Roe] came . so [Roe]b,a=.5 said [he]b=.9 won ."
    assert chains(text) == ["Mr. Roe|Roe|he"]


def test_a_father_is_not_his_son():
    start = "[Tom Roe]a said [he]a=.9 won . "
    assert chains(start + "[Mr. Roe] sat .") == ["Tom Roe|he|Mr. Roe"]
    assert chains(start + "[Mr. Roe] told [Tom] so .") == ["Tom Roe|he|Tom"]


def test_one_who_has_no_pronoun_is_not_taken_for_her_father():
    start = "[Ann Roe]a came . so [Ann]a=.9 sat . "
    assert chains(start + "[Mrs. Roe] ate . [Mr. Roe] read .") == ["Ann Roe|Ann"]
    assert chains(start + "[Miss Roe]a=.8 read .") == ["Ann Roe|Ann|Miss Roe"]


def test_a_wife_s_full_name_does_not_take_in_her_husband():
    text = "so [Ann]a said [she]a=.9 won . it was signed [Ann Roe] . [Mr. Roe] sat ."
    assert chains(text) == ["Ann|she|Ann Roe"]


def test_a_rank_goes_with_a_surname():
    assert chains("[Grant Roe]a said [he]a=.9 won . [Colonel Grant] sat .") == ["Grant Roe|he"]


@pytest.mark.parametrize(
    "text",
    [
        "[Mr. Roe] left the lodge . we saw [Roe Lodge] .",
        "we left [New York] . we saw [York] .",
        "we left [Bank of Ghana] . we saw [Bank of Peru] .",
        "we saw [Apollo 11] . we saw [Apollo 13] .",
        "we came on [Monday] . we left on [Monday] .",
        "we came in [May] . we left in [May] .",
        "we saw the [Dutch] fleet . we saw a [Dutch] ship .",
        "we saw [two Danes] . we saw [all Danes] .",
        "so [Sir] , no . so [Sir] , yes .",
    ],
)
def test_what_is_spelled_alike_and_is_not_one_thing(text):
    assert not any("|" in chain and "we" not in chain for chain in chains(text))


def test_a_short_form_of_a_thing_joins_with_the_model_s_support():
    assert chains("we left [Acme Steel]a . so [Acme]a=.35 shut .") == ["Acme Steel|Acme"]


def test_initials_stand_for_a_name():
    text = "so [the Royal Mint Society] met . so [the RMS] shut ."
    assert chains(text) == ["the Royal Mint Society|the RMS"]


def test_a_name_that_was_cut_short_is_mended_and_one_that_was_dropped_is_added():
    text = "[Mr. Roe] came . Mr. [Roe] sat . then Mr. Roe 's dog ate . Mr . Roe left ."
    assert chains(text) == ["Mr. Roe|Mr. Roe|Mr. Roe 's|Mr . Roe"]


def test_two_names_that_meet_stay_two():
    text = "we saw [Oslo] and [Ann] . in [Oslo] [Ann] fell ."
    assert [each for each in chains(text) if "we" not in each] == ["Oslo|Oslo", "Ann|Ann"]


def test_the_capital_of_a_first_word_is_no_part_of_a_name():
    assert chains("so [Ann] was poor . Poor [Ann] wept .") == ["Ann|Ann"]


def test_words_that_only_open_sentences_or_headings_are_no_names():
    assert chains("[Keep] it wet . [Keep] it warm . [Seeds] sprouted . [Seeds] rotted .") == []
    assert chains("[Kofi] cooked . [Kofi] washed up .") == ["Kofi|Kofi"]
    assert chains("Silly [Ann] came . Silly [Ann] sat .") == ["Ann|Ann"]


def test_a_number_is_part_of_a_name_only_if_the_model_says_so():
    assert chains("so [Ann] came . they gave [Ann] 5 pens .") == ["Ann|Ann"]
    assert chains("see Figure 3 . see Figure 4 .") == []


def test_a_mother_is_not_her_daughter():
    start = "[Ann Roe]a said [she]a=.9 won . "
    assert chains(start + "[Mrs. Roe] sat .") == ["Ann Roe|she|Mrs. Roe"]
    assert chains(start + "[Ann] ran . [Ann] fell . [Mrs. Roe] sat .") == ["Ann Roe|she|Ann|Ann"]
    assert chains(start + "[Ann] ran . [Mrs. Roe] sat .") == ["Ann Roe|she|Ann"]
    assert chains(start + "[Ann] ran . [Mrs. Roe]a=.8 sat .") == ["Ann Roe|she|Ann|Mrs. Roe"]
    assert chains("[Lady Roe] sat . " + start) == ["Ann Roe|she"]


def test_an_added_name_has_its_ending_only_if_the_model_s_names_do():
    assert chains("[Mr. *Roe 's] cat saw Mr. Roe 's dog .") == ["Mr. Roe 's|Mr. Roe 's"]
    assert chains("[Mr. Roe] 's cat saw Mr. Roe 's dog .") == ["Mr. Roe|Mr. Roe"]


def test_an_epithet_does_not_divide_a_name():
    text = (
        "it is long . so [Ned Roe]a said [he]a=.9 won . so [Long Ned]b said [he]b=.9 lost . "
        "so [Ned]c,b=.6 said [he]c=.9 sat . so [Ned]a=.6 left ."
    )
    assert chains(text) == ["Ned Roe|he|Long Ned|he|Ned|he|Ned"]


def test_two_habitual_epithets_are_two_people():
    pair = "so [Old Ned]a said [he]a=.9 won . so [Young Ned]b said [he]b=.9 lost . "
    found = chains(f"old and young . {pair * 3} so [Ned]c,a=.6 said [he]c=.9 sat .")
    assert [set(each.split("|")) for each in found] == [
        {"Old Ned", "Ned", "he"},
        {"Young Ned", "he"},
    ]


def test_a_given_name_that_is_a_common_word_is_no_epithet():
    text = (
        "a mark . so [Tom Roe]a said [he]a=.9 won . so [Mark Roe]b said [he]b=.9 lost . "
        "so [Roe]c,a=.6 said [he]c=.9 sat ."
    )
    assert chains(text) == ["Tom Roe|he|Roe|he", "Mark Roe|he"]


def test_a_late_stranger_does_not_take_a_familiar_given_name():
    start = "so [Ann]a said [she]a=.9 won . " * 12
    assert "Ann Lee" not in chains(start + "so [Ann Lee] came .")[0]
    assert "Ann Lee" in chains(start + "so [Ann Lee]a=.5 came .")[0]
    assert "Ann Lee" in chains(start + "so [Mr. Lee] sat . " * 12 + "so [Ann Lee] came .")[0]


def test_a_title_that_sisters_share_is_not_left_to_the_one_who_is_never_there():
    text = (
        "so [Eve Roe]b said [she]b=.9 lost . so [Ann Roe]a said [she]a=.9 won . "
        + "so [Ann]a sat . so [Miss Roe]a=.3 left . " * 10
        + "so [Miss Roe]a=.3 , as [Ann] was called , came ."
    )
    assert chains(text)[0] == "Eve Roe|she"


def test_a_repeated_name_is_found_where_the_model_saw_only_a_coordination():
    assert "Eve|Eve" in chains("so [Eve] came . we sat with [Ann and *Eve] .")


@pytest.mark.parametrize(
    ("text", "group"),
    [
        ("[Ravi] , [[Sam] *and [Eve] ]a met . [they]a=.9 ate .", "Ravi , Sam and Eve"),
        (
            "we saw [Ida] , [Ravi] , [[Sam] *and [Eve] ]a . [they]a=.9 ate .",
            "Ida , Ravi , Sam and Eve",
        ),
        ("in [Oslo] , [[Sam] *and [Eve] ]a met . [they]a=.9 ate .", "Sam and Eve"),
    ],
)
def test_a_list_of_names_keeps_its_first_members(text, group):
    assert chains(text) == [f"{group}|they"]
