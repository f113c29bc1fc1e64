import pytest

from tests.random_trees import WORKED_EXAMPLE, drawn, parsed
from wlcoref_allen.documents import NamedEntity
from wlcoref_allen.documents.mention_rules import MENTION_RULES

IT, CLAUSE = "(NP (PRP It))", "(SBAR (IN that) (S (VP (VBZ rains))))"


def extract(language, *trees, entities=()):
    document = parsed(*trees, named_entities=tuple(NamedEntity(*each) for each in entities))
    mentions = sorted(MENTION_RULES[language](document))
    return [" ".join(document.words[start : end + 1]) for start, end in mentions]


@pytest.mark.parametrize(
    ("tree", "mentions"),
    [
        ("(NP (PRP$ her) (NNS keys))", ["her", "her keys"]),
        ("(NP (NP (NNP Ada) (NNP Kern) (POS 's)) (NN car))", ["Ada Kern 's", "Ada Kern 's car"]),
        ("(NP (NNP Mia) (CC and) (NNP Theo))", ["Mia", "Mia and Theo", "Theo"]),
        (
            "(NP (NP (DT a) (NN cup)) (PP (IN from) (NP (NNP Rome))))",
            ["a cup from Rome", "Rome"],
        ),
        (
            "(NP (NP (NNP Ada)) (, ,) (NP (DT a) (NN nurse)) (, ,))",
            ["Ada", "Ada , a nurse", "a nurse"],
        ),
        ("(S (NP (EX there)) (NP (UH um)) (NP (NNS cups) (FW etc.)) (NP (JJ French)))", []),
        ("(S (NP (DT every) (NN cup)) (NP (NN nothing)))", []),
        ("(NP (NP (CD two)) (PP (IN of) (NP (DT the) (NNS cups))))", ["two of the cups"]),
        ("(S (NP (CD 5) (NN %)) (VP (VBZ is) (NP ($ $) (CD 3))))", []),
        (
            "(S (NP (NN water)) (NP (JJ cold) (NN tea)) (NP (NN today)) (NP (JJ last) (NN year)))",
            ["today", "last year"],
        ),
    ],
)
def test_english_mentions(tree, mentions):
    assert extract("english", tree) == mentions


@pytest.mark.parametrize(
    ("predicate", "refers"),
    [
        (f"(VBZ is) (ADJP (JJ clear)) {CLAUSE}", False),
        (f"(VBZ is) (ADJP (JJ clear) {CLAUSE})", False),
        (f"(VBZ has) (VP (VBN been) (VP (VBN said) {CLAUSE}))", False),
        (f"(MD may) (VP (VB become) (NP (NNS news)) {CLAUSE})", False),
        (f"(VBZ seems) {CLAUSE}", False),
        (f"(VBD turned) (PRT (RP out)) {CLAUSE}", False),
        ("(VBZ is) (ADJP (JJ clear))", True),
        ("(VBZ seems) (ADJP (JJ clear))", True),
        (f"(VBZ says) {CLAUSE}", True),
        (f"(VBZ is) (VP (VBG saying) {CLAUSE})", True),
    ],
)
def test_it_is_no_mention_where_it_stands_for_a_later_clause(predicate, refers):
    assert ("It" in extract("english", f"(S {IT} (VP {predicate}))")) == refers


def test_marked_entities_replace_runs_of_names_and_hide_the_nodes_inside_them():
    tree = "(S (NP (NP (NNP Bank)) (PP (IN of) (NP (NNP Oslo)))) (ADVP (NNP May)) (ADJP (JJ Thai)))"
    entities = [(0, 2, "ORG"), (3, 3, "DATE"), (4, 4, "NORP")]
    assert extract("english", tree, entities=entities) == ["Bank of Oslo"]


def test_a_rule_does_not_look_into_the_next_sentence():
    assert extract("english", "(NP (NNP Ada))", "(S (POS 's) (NNP Oslo))") == ["Ada", "Oslo"]


@pytest.mark.parametrize(
    ("tree", "entities", "mentions"),
    [
        (WORKED_EXAMPLE, [], ["NGO", "一 个 很 好 的 切入点", "切入点"]),
        ("(IP (NP (PN 谁)) (NP (DT 什么) (NN 书)) (NP (CD 三)) (NP (PU 。)) (PN 她))", [], ["她"]),
        ("(NP (DNP (NP (PN 我)) (DEG 的)))", [], ["我"]),
        ("(IP (NP (CD 五) (NN 元)) (ADVP (NR 杭州)))", [(0, 1, "MONEY"), (2, 2, "GPE")], ["杭州"]),
    ],
)
def test_chinese_mentions(tree, entities, mentions):
    assert extract("chinese", tree, entities=entities) == mentions


@pytest.mark.parametrize("language", MENTION_RULES)
@pytest.mark.parametrize("seed", range(5))
def test_any_trees_give_mentions_that_are_nodes(language, seed):
    document = drawn(seed)
    mentions = MENTION_RULES[language](document)
    assert mentions
    assert mentions <= set(zip(document.nodes.starts, document.nodes.ends, strict=True))
