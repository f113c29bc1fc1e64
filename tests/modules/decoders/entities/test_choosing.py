import pytest

from tests.modules.decoders.entities.hand_scores import chains, decode, filler, scored
from wlcoref_allen.modules.decoders.entities.resolution import resolve_entities


def test_links_add_up_over_an_entity():
    text = "[a cat]a ate . [the pet]b,a=.9 saw [a dog]c . [it]a=.3,b=.3,c=.35 ran ."
    assert chains(text) == ["a cat|the pet|it"]


def test_links_that_add_up_beat_no_antecedent_and_faint_ones_do_not():
    start = "[a cat]a ate . [the pet]b,a=.9 sat . "
    assert chains(start + "[the beast]a=.25,b=.25 ran .") == ["a cat|the pet|the beast"]
    assert chains(start + "[the beast]a=.1,b=.1 ran .") == ["a cat|the pet"]


def test_a_near_link_outweighs_a_far_one():
    text = f"[a van]a came . {filler(2000)} [a bus]b came . [it]a=.7,b=.25 left ."
    assert chains(text) == ["a bus|it"]


def test_a_description_does_not_follow_a_link_to_another_chapter():
    text = "[the cook]a came . {} [the cook]a=.7 left ."
    assert chains(text.format(filler(100))) == ["the cook|the cook"]
    assert chains(text.format(filler(20_000))) == []


def test_a_name_just_before_stands_in_for_a_link_that_the_model_never_scored():
    text = f"[Miss Ek]a came . {filler(4000)} [Mrs. Roe] shut [her]a=.95 eyes ."
    assert chains(text) == ["Mrs. Roe|her"]


@pytest.mark.parametrize(("first", "second"), [("he", "she"), ("she", "he")])
def test_pronouns_are_learned_from_the_text_and_not_from_the_name(first, second):
    text = (
        f"[John]a said [{first}]a=.95 won . [Mary]b said [{second}]b=.95 lost . "
        f"later [{first}]b=.6,a=.3 left ."
    )
    assert chains(text) == [f"John|{first}|{first}", f"Mary|{second}"]


@pytest.mark.parametrize(
    ("own", "other", "pronoun"), [("Ms.", "Mr.", "she"), ("Mr.", "Miss", "he")]
)
def test_no_link_outweighs_a_title(own, other, pronoun):
    text = f"[{own} Ek]a met [{other} Ek]b , and [{pronoun}]b=.999 smiled ."
    assert chains(text) == [f"{own} Ek|{pronoun}"]
    assert chains(f"[{other} Ek]b left . then [{pronoun}]b=.999 smiled .") == []


@pytest.mark.parametrize("title", ["Mx.", "Dr."])
@pytest.mark.parametrize("pronoun", ["he", "she"])
def test_a_title_that_anybody_may_have_takes_either_pronoun(title, pronoun):
    assert chains(f"[{title} Ek]a left . [{pronoun}]a=.9 ran .") == [f"{title} Ek|{pronoun}"]


def test_one_person_may_be_they_and_a_firm_both_it_and_they():
    assert chains("[Kim]a said [they]a=.8 won .") == ["Kim|they"]
    assert chains("[Acme]a said [it]b,a=.95 won . [they]b=.6 lied .") == ["Acme|it|they"]


def test_a_name_takes_over_the_description_that_led_up_to_it():
    text = "[Mr. Roe] left . [a man]a came . [he]b,a=.9 sat . it was [Mr. Roe]b=.8 ."
    assert chains(text) == ["Mr. Roe|a man|he|Mr. Roe"]
    assert chains(text.replace("b=.8", "b=.2")) == ["Mr. Roe|Mr. Roe", "a man|he"]


def test_i_never_joins_two_people():
    text = "“ [I]a won , ” said [Ann]b,a=.9 . “ [I]c,a=.9 lost , ” said [Eve]c=.9 ."
    assert chains(text) == ["I|Ann", "I|Eve"]


def test_a_possessive_that_stands_alone_finds_its_owner():
    assert chains("[Ann]a left . the hat is [hers]a=.03 .") == ["Ann|hers"]
    assert chains("[Mrs. Roe] left . the hat is hers .") == ["Mrs. Roe|hers"]
    assert chains("[my aunts]a left . the hat is [theirs]a=.03 .") == ["my aunts|theirs"]
    assert chains("[we] left . the hat is ours .") == ["we|ours"]
    assert chains("[Mr. Roe] left . the hat is hers .") == []


def test_a_possessive_that_stands_alone_is_neither_what_is_owned_nor_who_gets_it():
    text = "[Ann]a lost [[her]b,a=.9 hat]c . so [Eve]d lent [her]b=.9 [hers]c=.6,b=.2,d=.05 ."
    assert chains(text) == ["Ann|her|her", "Eve|hers"]


def test_a_coordination_is_not_the_name_in_it():
    text = "[[Mia] *and [Theo] ]a came . [they]a=.9 sat . [Mia] and [Theo] ate ."
    assert chains(text) == [
        "Mia|Mia",
        "Mia and Theo|they",
        "Theo|Theo",
    ]


def test_a_mention_in_no_chain_is_kept_only_if_the_model_says_so():
    text = "[a cat]a saw [a dog] . [it]a=.9 ran ."
    assert chains(text) == ["a cat|it"]
    assert chains(text, kept_alone=True) == ["a cat|it", "a dog"]


def test_two_heads_with_one_span_are_one_mention():
    document, mentions = scored("[the old]a [cat]b sat . [it]a=.3,b=.3 ran .")
    mentions.spans[:2] = (0, 2)
    result = resolve_entities(document, mentions)
    assert result.clusters == (((0, 2), (5, 5)),)
    assert result.probabilities == ((1.0, pytest.approx(0.6)),)


def test_spans_may_be_their_own_heads():
    text = "[Mr. [Roe] ]a met [Mrs. Roe]b,a=.9 . [the wife 's [dog] ] bit [Mr. Roe]b=.9 ."
    assert chains(text, whole_heads=True) == ["Mr. Roe|Mr. Roe"]


@pytest.mark.parametrize("text", ["", "thanks", "[Ann]", ". . ."])
@pytest.mark.parametrize("english", [True, False])
def test_a_text_with_nothing_to_link_has_no_chains(text, english):
    result, _ = decode(text, english=english)
    assert (result.clusters, result.probabilities, result.ids) == ((), (), None)


def test_other_languages_keep_names_apart_but_leave_nouns_to_the_model():
    text = (
        "gestern sah [Anna]a [den Hund]b . da kam [Petra]a=.7 . "
        "dann bellte [das Tier]b=.7 , und [Anna] ging ."
    )
    assert chains(text, english=False) == ["Anna|Anna", "den Hund|das Tier"]
    assert chains("[小明]a 说 [他]a=.9 来 。", english=False) == ["小明|他"]


def test_other_languages_gain_no_mentions():
    assert chains("im Haus und am Haus sind hers und Mr. Roe , Mr. Roe", english=False) == []


def test_a_description_is_not_its_own_possessor():
    assert chains("[Ann]a met [[her]a=.9 aunt]a=.9 .") == ["Ann|her"]


def test_a_description_reaches_a_named_person_only_from_near():
    text = "[Mrs. Roe]a came . {} [the aunt]a=.8 left ."
    assert chains(text.format(filler(40))) == ["Mrs. Roe|the aunt"]
    assert chains(text.format(filler(1000))) == []


def test_a_description_needs_more_to_join_a_named_person_than_an_unnamed_one():
    assert chains("[Mrs. Roe]a came . [the aunt]a=.5 left .") == []
    assert chains("[a lady]a came . [the aunt]a=.5 left .") == ["a lady|the aunt"]


def test_he_or_she_with_no_link_takes_one_who_agrees_and_is_named_in_its_sentence():
    assert chains("we saw [Mr. Roe] lower [his] paper .") == ["Mr. Roe|his"]
    assert chains("we saw [Mrs. Roe] lower [his] paper .") == []
    assert chains("we saw [Mr. Roe] . so [his] paper fell .") == []


def test_a_faint_near_link_does_not_win_because_the_far_ones_faded():
    text = f"[her father]a came . {filler(20_000)} [a judge]b saw [her father]a=.85,b=.1 ."
    assert chains(text) == []


def test_a_pronoun_that_opens_a_sentence_keeps_to_the_name_that_opened_the_last():
    text = "[Oda]a sang . [She]b,a=.9 sat . [{}]c,a={} paid{} . [She]b=.9 left ."
    assert chains(text.format("Tove", 0.3, "")) == ["Oda|She", "Tove|She"]
    assert chains(text.format("Miss Ek", 0.01, "")) == ["Oda|She", "Miss Ek|She"]
    for name, share in [("Tove", 0.01), ("Mr. Ek", 0.3)]:
        assert chains(text.format(name, share, "")) == ["Oda|She|She"]
    assert chains(text.format("Tove", 0.3, " . rain fell")) == ["Oda|She|She"]
    assert chains("[Miss Ek] paid [a nurse]a . [She]a=.9 left .") == ["a nurse|She"]
