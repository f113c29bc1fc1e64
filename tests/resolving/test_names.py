import pytest

from tests.results import result_of


@pytest.mark.parametrize(
    ("mention", "name"),
    [
        ("A tall<JJ>, thin<JJ> man", "the tall, thin man"),
        ("The woman sitting by the door", "the woman"),
        ("The Oslo shipping<VBG> firm<NN>", "the Oslo shipping firm"),
        ("The state-owned bank", "the state-owned bank"),
        ("The Center for Disease Control", "the Center for Disease Control"),
        ("The top 10%", "the top 10%"),
        ("Another man", "the other man"),
        ("Omar, singer and songwriter", "Omar"),
        ("Oslo, Norway", "Oslo"),
        ("The letter written in May", "the letter"),
        ("The reason the boat sank", "the reason"),
        ("The vote last week", "the vote"),
        ("The **new** parser", "the new parser"),
        ("The [style guide](docs/style.md)", "the style guide"),
        ("Apollo 11", "Apollo 11"),
    ],
)
def test_a_name_loses_its_asides_and_never_its_head(mention, name):
    assert result_of(f"{{1 {mention}}} came. I saw {{1 it}}.")["replacements"][0][2] == name


@pytest.mark.parametrize(
    "mention", ["The Portland, Oregon company", "The Tax Office (TO) report", "A cat or a dog"]
)
def test_a_phrase_that_cannot_be_cut_names_nothing(mention):
    assert result_of(f"{{1 {mention}}} came. I saw {{1 it}}.")["replacements"] == []


@pytest.mark.parametrize(
    ("before", "name"),
    [
        ("{1 Norvale's lawyer, Jim Baird}, called.", "Jim Baird"),
        ("{1 Norvale's lawyer}, Jim Baird, called.", "Jim Baird"),
        ("{1 The head of sales at Acme, Jim Baird}, called.", "Jim Baird"),
        ("{1 Our new engineer} is Dan van Wyk.", "Dan van Wyk"),
        ("Jim Baird is {1 their lawyer}.", "Jim Baird"),
        ("Jim Baird, {1 their lawyer}, called.", "Jim Baird"),
        ("{1 A man called Baird} rang.", "Baird"),
        ("{1 The poet Keats} died.", "Keats"),
        ("{1 Chief Executive Bo Lind} spoke.", "Bo Lind"),
        ("{1 Bo Lind of Acme} spoke.", "Bo Lind"),
        ("{1 President Lind} spoke.", "President Lind"),
        ("{1 Sir John Holt} spoke.", "Sir John Holt"),
        ("{1 The Duke of York} spoke.", "The Duke of York"),
        ("{1 The mayor of Portland}, Oregon, spoke.", "The mayor of Portland"),
        ("{1 The lawyer}, Jim Baird, and a clerk came.", "The lawyer"),
        ("{1 The lawyer} is Baird's son.", "The lawyer"),
        ("The son of {1 the lawyer} is Jim Baird.", "The lawyer"),
    ],
)
def test_a_name_beside_a_description_counts(before, name):
    assert result_of(f"{before} {{1 He}} left.")["resolved"].endswith(f". {name} left.")


@pytest.mark.parametrize(
    "heading",
    ["{1 ABDOMEN}: Soft.", "- **{1 Chest}**: Clear.", "## {1 Cardiology}\n\n", "{1 Review}\n\n"],
)
def test_a_heading_or_a_label_names_no_one(heading):
    result = result_of(f"{{1 The patient}} is well.\n\n{heading} {{1 He}} will return.")
    assert result["resolved"].endswith(" The patient will return.")
    assert result["entities"][0]["names"] == []


def test_a_weakly_linked_name_does_not_rename_a_chain():
    marked = "{1 The man} came. {1 He} sat. {1 He} ate. {1 He} slept. I took {1 Tylenol}."
    assert result_of(marked, probabilities=((1, 1, 1, 1, 0.2),))["names"] == ["The man"]


@pytest.mark.parametrize(
    ("links", "resolved"),
    [
        ((1, 0.95, 0.95, 0.95), "Ada came. The vet left. Ada ran. Ada fell."),
        ((1, 0.3, 0.95, 0.95), "Ada came. The vet left. The vet ran. The vet fell."),
        ((1, 0.95, 0.95, 0.2), "Ada came. The vet left. Ada ran. She fell."),
        ((1, 0.95, 0.2, 0.99), "Ada came. The vet left. She ran. She fell."),
    ],
)
def test_a_pronoun_is_as_sure_of_a_name_as_of_every_link_on_the_way(links, resolved):
    marked = "{1 Ada} came. {1 The vet} left. {1 She} ran. {1 She} fell."
    assert result_of(marked, probabilities=(links,))["resolved"] == resolved


def test_an_indefinite_phrase_does_not_repeat_the_name():
    marked = "{1 Danes<NNPS>} vote. {1 Some Danes<NNPS>} worry. I asked {1 them}."
    result = result_of(marked, probabilities=((1, 0.5, 0.9),))
    assert result["resolved"].endswith("I asked these Danes.")


@pytest.mark.parametrize(
    ("phrase", "name"),
    [
        ("The other<JJ> ferry", "the other ferry"),
        ("The night<NN> ferry", "the night ferry"),
        ("That ferry", "the ferry"),
    ],
)
def test_a_pronoun_after_a_narrower_description_takes_that_one(phrase, name):
    marked = f"{{1 A ferry}} left. {{1 The ferry}} sank. {{1 {phrase}}} came. I took {{1 it}}."
    result = result_of(marked, probabilities=((1, 0.95, 0.6, 0.9),))
    assert result["resolved"].endswith(f"I took {name}.")


def test_a_pronoun_before_its_name_goes_by_the_name_s_link():
    result = result_of("{1 She} left. {1 Ada} came.", probabilities=((1, 0.2),))
    assert result["replacements"] == []


def test_every_chain_has_a_name():
    marked = "{1 She} met {2 the head of Acme}, {2 Ada Kern (born 1970)}, on {1 her} way."
    assert result_of(marked)["names"] == ["She", "Ada Kern"]


def test_a_chain_s_names_leave_out_endearments_bare_titles_and_a_lone_stray():
    usual = "{1 Eve} sat. " * 11 + "{1 Eve Roe} rose. "
    others = "Go, {1 dear<NNP>}. Go, {1 Madam<NNP>}. {1 Eve herself<NNP>} saw {1 Oslo}."
    assert result_of(usual + others)["entities"][0]["names"] == ["Eve", "Eve Roe"]
    assert result_of("{1 Eve} sat. We saw {1 Dot}.")["entities"][0]["names"] == ["Eve", "Dot"]
