import pytest

from tests.results import result_of
from wlcoref_allen.formats import read_corpus
from wlcoref_allen.resolving.grammar import is_possessive
from wlcoref_allen.resolving.prose import Prose
from wlcoref_allen.text import join_words

REWRITTEN = {
    "{1 Ada} left. Ivo visits {1 her} every winter.": "Ada left. Ivo visits Ada every winter.",
    "{1 Ada} left. We ring {1 her} every other day.": "Ada left. We ring Ada every other day.",
    "{1 Ada} left. Ivo watched {1 her} every move.": "Ada left. Ivo watched Ada's every move.",
    "{1 The boy} is well.\n{1 ABDOMEN}: Soft. {1 He} ate.": (
        "The boy is well.\nABDOMEN: Soft. The boy ate."
    ),
    "{1 Ivo}: Hello.\nEve: {1 He} is late.": "Ivo: Hello.\nEve: Ivo is late.",
    "{1 Assessment}: Flu. I explained {1 it}.": "Assessment: Flu. I explained it.",
    "{1 Ada} lost {2 {1 her} pen}. Eve lent {2 hers}.": "Ada lost Ada's pen. Eve lent hers.",
    "Go, {1 Duchess<NNP>}. Then {1 she} left.": "Go, Duchess. Then the Duchess left.",
    # Possessives
    "{1 Ilse<NN>} lost {1 her} books.": "Ilse lost Ilse's books.",
    "{1 Students<NNS>} lost {1 their} books.": "Students lost the students' books.",
    "{1 Parents<NNS>} say {1 they} are tired.": "Parents say parents are tired.",
    "{1 Workers<NNS> earning under $50,000} can keep {1 their} pay.": (
        "Workers earning under $50,000 can keep the workers' pay."
    ),
    "{1 Ada} asked {1 her} mother.": "Ada asked Ada's mother.",
    "{1 My son} is late. I rang {1 him}.": "My son is late. I rang my son.",
    "{1 Lena} lost {1 her} keys, so I called {1 her}.": "Lena lost Lena's keys, so I called Lena.",
    "{1 The twins} sold {1 their} car.": "The twins sold the twins' car.",
    "{1 James} lost {1 his} hat.": "James lost James's hat.",
    "{1 The children} say it is {1 theirs}.": "The children say it is the children's.",
    "{1 Lena’s} cat bit {1 her} hand.": "Lena’s cat bit Lena’s hand.",
    "{1 Ada} left. I gave {1 her<PRP>} flowers.": "Ada left. I gave Ada flowers.",
    "{1 Ada} sold {1 her} home.": "Ada sold Ada's home.",
    "{1 Ada} let me drive {1 her<PRP>} home.": "Ada let me drive Ada home.",
    "{1 Ada} said it made {1 her<PRP>} laugh.": "Ada said it made Ada laugh.",
    '{1 Ada} sang {1 her} "Ode".': 'Ada sang Ada\'s "Ode".',
    "{1 Ada} told {1 her} mother.": "Ada told Ada's mother.",
    "{1 Ada} spent {1 her} £5 on {1 her} few friends.": "Ada spent Ada's £5 on Ada's few friends.",
    "{1 McDonald's} said {1 its} sales fell.": "McDonald's said McDonald's sales fell.",
    "{1 Heads<NNS> of state} met. {1 They} ate.": "Heads of state met. The heads of state ate.",
    # Nested mentions
    "{1 Raj} phoned {2 {1 his} sister}. {2 She} was out.": (
        "Raj phoned Raj's sister. Raj's sister was out."
    ),
    "{1 The vet} came. {2 {1 His} dog} ran, so I held {2 it}.": (
        "The vet came. The vet's dog ran, so I held the vet's dog."
    ),
    # The choice of a name
    "Before {1 she} spoke, {1 Ada Kern (born 1970)} smiled.": (
        "Before Ada Kern spoke, Ada Kern (born 1970) smiled."
    ),
    "{1 The nurse} came. {1 Lena} waved. {1 She} left.": "The nurse came. Lena waved. Lena left.",
    "{1 The man who rang} left. I saw {1 him}.": "The man who rang left. I saw the man.",
    "{1 Mia, Theo and Ada} sold {1 their} car.": "Mia, Theo and Ada sold Mia, Theo and Ada's car.",
    "{1 The Bank of Oslo} shut. {1 It} failed.": "The Bank of Oslo shut. The Bank of Oslo failed.",
    "Ivo has {1 a kayak}. Ivo loves {1 it}.": "Ivo has a kayak. Ivo loves the kayak.",
    'We saw {1 the "Comet"}. {1 It} sank.': 'We saw the "Comet". The "Comet" sank.',
    "{1 Every pot} leaks, so glaze {1 the pot} and fire {1 it}.": (
        "Every pot leaks, so glaze the pot and fire the pot."
    ),
    "{1 A vet} came. {1 Someone<NN>} so kind! I paid {1 her}.": (
        "A vet came. Someone so kind! I paid the vet."
    ),
    "{1 Ivo Kern, 42, and his wife} came. {1 The owners} say {1 they} won.": (
        "Ivo Kern, 42, and his wife came. The owners say the owners won."
    ),
    "{1 People<NNS> in the queue} left. I saw {1 them}.": (
        "People in the queue left. I saw the people."
    ),
    "{1 A few<JJ> coins} fell. I took {1 them}.": "A few coins fell. I took the few coins.",
    "{1 An all-night<JJ> party} began. I left {1 it}.": (
        "An all-night party began. I left the all-night party."
    ),
    "{1 Few-shot<JJ> learning<NN>} works. I like {1 it}.": (
        "Few-shot learning works. I like few-shot learning."
    ),
    "I read {1 King<NNP> of Storms<NNP>}. I hid {1 it}.": (
        "I read King of Storms. I hid King of Storms."
    ),
    "Run {1 the command `make`}. {1 It} builds.": (
        "Run the command `make`. The command `make` builds."
    ),
    "{1 @ada<NNP>} opened it. {1 She} left.": "@ada opened it. @ada left.",
    "ask {1 dad<NN>} if {1 he} minds": "ask dad if dad minds",
    "He was {1 Governor<NNP> of Ohio}. Then {1 he} quit.": (
        "He was Governor of Ohio. Then the Governor of Ohio quit."
    ),
    "Use {1 the old [`tar` tool}](a.md). {1 It} packs.": (
        "Use the old [`tar` tool](a.md). The old `tar` tool packs."
    ),
    "We fear {1 drought<NN>}. {1 The drought} began. {1 It} spread.": (
        "We fear drought. The drought began. The drought spread."
    ),
    "```\n{1 zed<NNP>} -a\n{1 zed<NNP>} -b\n```\n\n{1 Zed<NNP>} runs. I like {1 it}.": (
        "```\nzed -a\nzed -b\n```\n\nZed runs. I like Zed."
    ),
    # Capitals and spacing
    "{1 Ivo} left in 2019.{1 He} misses {2 it}.{2 Oslo} is far.": (
        "Ivo left in 2019.Ivo misses Oslo.Oslo is far."
    ),
    "I met {1 Jose\u0301}. {1 He} left {2 the cafe\u0301}. {2 It} shut.": (
        "I met Jose\u0301. Jose\u0301 left the cafe\u0301. The cafe\u0301 shut."
    ),
    "{1 Dogs} bark. I like {1 them}, all dogs.": "Dogs bark. I like dogs, all dogs.",
    "I read {1 The Times}. I like {1 it}.": "I read The Times. I like The Times.",
    "I use {1 eBay}. {1 It} works.": "I use eBay. eBay works.",
    "  {1 Ada\r\nKern}\tleft.  {1 She}\u00a0ran.\n": "  Ada\r\nKern\tleft.  Ada Kern\u00a0ran.\n",
    "{1 Will<NNP>} said {1 he} will come.": "Will said Will will come.",
    "{1 Acme Inc.} grew, so we bought {1 it}.": "Acme Inc. grew, so we bought Acme Inc.",
    "> {1 The old\n> man} left.\n\n{1 He} ran.": "> The old\n> man left.\n\nThe old man ran.",
    "`{1 parse_config()}` reads. {1 It} stops.": "`parse_config()` reads. `parse_config()` stops.",
    "{1 get_user<NN>}() reads. {1 It} stops.": "get_user() reads. get_user() stops.",
    "{1 npm<NN>} caches<VBZ>. {1 It} stops.": "npm caches. npm stops.",
    "{1 French<JJ> wine} is dear. I like {1 it}.": "French wine is dear. I like French wine.",
    "{1 Two men in hats} came. I saw {1 them}.": "Two men in hats came. I saw the two men.",
    "{1 Many people} came. I saw {1 them}.": "Many people came. I saw the people.",
    "{1 Dogs} bark. I own two of {1 them}.": "Dogs bark. I own two of the dogs.",
    "Did {1 Mara} {2 sell<VB>} the boat? {1 She} denies {2 it}.": (
        "Did Mara sell the boat? Mara denies it."
    ),
    "{1 Ana}: I left {2 {1 my} laptop}.\nBen: I found {2 it}.": (
        "Ana: I left my laptop.\nBen: I found Ana's laptop."
    ),
    '{1 Ada} said, "{2 {1 My} son} is late." {2 He} came.': (
        'Ada said, "My son is late." Ada\'s son came.'
    ),
    # Contractions and agreement
    "{1 Ada} said {1 she}'d no idea.": "Ada said Ada had no idea.",
    "{1 James} knows {1 they} are late for {1 their} bus.": (
        "James knows they are late for James's bus."
    ),
    "{1 Omar} is late. {1 He}'s stuck. {1 He} blames {1 himself}.": (
        "Omar is late. Omar is stuck. Omar blames himself."
    ),
    "{1 Omar} left. {1 He}'s gone home. {1 He}'s tired.": (
        "Omar left. Omar has gone home. Omar is tired."
    ),
    "{1 Tara} rang. {1 She}'s lost a key.": "Tara rang. Tara has lost a key.",
    "{1 The fee} rose. {1 It}'s set<VBN> by law.": "The fee rose. The fee is set by law.",
    "{1 Omar} says {1 he}'s ill, {1 he}'s been ill.": "Omar says Omar is ill, Omar has been ill.",
    "{1 Ada} said {1 she}'d left and {1 she}’d ring.": "Ada said Ada had left and Ada would ring.",
    "{1 The twins} say {1 they}'re late.": "The twins say the twins are late.",
    "{1 Sam} said {1 they} left, but {1 they} are here.": "Sam said Sam left, but they are here.",
}

UNCHANGED = [
    '"{1 I} am late," said {1 Lena}. {1 The nurse} waved.',
    "{1 She} lost {1 her} keys, and {1 that} was that.",
    "Nothing to  resolve.\r\n",
    "{1 The twins<NNS>} lied. I blame the pair of {1 them}.",
    "{1 The twins<NNS>} lied. I blame the lot of {1 them}.",
    "{1 The tent} tore, so we took {1 theirs}.",
    "",
    "{1 Lena} typed `git add {1 her} file`.",
    "{1 Lena} wrote:\n```\n\nprint( {1 she} )\n```\n",
    "{1 Lena} is at https://localhost/a?b=c,{1 her}",
    "{1 Everyone} lost {1 their} keys.",
    "We help shops, {1 and other firms<NNS>}. We pay {1 them}.",
    "{1 Fagan} et al. doubt it. In {1 their} view it fails.",
    "{1 People<NNS>} like {1 their} pets.",
    "Sales {1 grew}. {1 It} pleased us.",
    "{1 The user} sets {1 his} or {1 her} name.",
    "{1 Lena} ({1 she}/{1 her}) spoke.",
    "{1 Ada} said {1 she}'d come.",
    "{1 Ada} left, and Ivo helped {1 her} pack.",
    "{1 Ada} left. Ivo met {1 her} last night.",
    "{1 Ada} left. I sent {1 her} flowers.",
    'Ada said, "{1 My son} is late." {1 He} came.',
    "{1 Acme} grew. {1 IT} costs fell.",
    "{1 Not every boy} brought {1 his} book.",
    "{1 Many people} think {1 they} are clever.",
    "{1 A man from Oslo and a woman} came. We met {1 them}.",
    "{1 Ada} wrote:\n\n    print( {1 she} )\n",
    "{1 A thing of {1 its} kind} broke.",
    "{1 Restart<VB>} the router. {1 This} takes a while, but {1 it}'s worth the wait.",
    "Nora Vik wrote {1 Salt}: {1 Its} History and Uses in 1990.",
    "Ames shot {1 The Sea} and {1 Her} Secrets.",
    "{1 The Queen} came. {1 Her} Majesty waved.",
    "“{1 He} lied to the board,” said Ruiz of {1 Carl Meyer}.",
    "Ruiz blamed {1 Meyer}: '{1 He} lied.'",
    "{1 Meyer} left.\n\n> Did {1 he} lie?",
    "{1 The soup} is hot, isn't {1 it}?",
    "{1 Ada} lives on {1 her} own.",
    "{1 The dogs} ran. I saw {1 them} all.",
    "{1 The van} stalled. {1 its} a shame.",
    "{1 The dogs} ran. {1 It} rained.",
    "{1 The thing} broke. I fixed {1 it}.",
    "{1 Ada} left. {1 She}'s finished.",
    "{1 The memo} says {1 she} left. I read {1 it}.",
    "I asked {1 those<NNS> who stayed} if {1 they} minded.",
    "We need {1 such<PDT> a bridge}. I crossed {1 it}.",
    "Neither {1 UK nor French<JJ> courts} said that {1 they} knew.",
    "{1 Pens<NNS>, ink<NN>, and so on} came. We sold {1 them}.",
    "{1 Heads<NNS> of the firm<NN>} cut {1 their} pay.",
    "{1 Tens<NNS> of thousands<NNS> of people} lost {1 their} homes.",
    "{1 People<NNS> who smoke} harm {1 their} lungs.",
    "{1 A few<JJ> students} think {1 they} are clever.",
    "{1 Many<PDT> a man} tried. {1 He} failed.",
]


@pytest.mark.parametrize(("marked", "resolved"), REWRITTEN.items())
def test_resolved_text_reads_as_english(marked, resolved):
    assert result_of(marked)["resolved"] == resolved


@pytest.mark.parametrize("marked", UNCHANGED)
def test_what_cannot_be_replaced_safely_stays(marked):
    result = result_of(marked)
    assert (result["resolved"], result["replacements"]) == (result["text"], [])


@pytest.mark.parametrize(
    "marked", ["{1 The poet} {1 Keats} died.", "{1 Lena} works as {1 the nurse}."]
)
def test_a_description_beside_its_name_stays(marked):
    assert result_of(marked, phrases=True)["replacements"] == []


def test_definite_descriptions_are_replaced_on_request():
    marked = "{1 Lena}, {1 the nurse}, came. {1 The nurse's} bag fell. {1 I} am {1 the nurse}."
    resolved = "Lena, the nurse, came. Lena's bag fell. I am the nurse."
    assert result_of(marked, phrases=True)["resolved"] == resolved


def test_the_descriptions_of_a_news_story_are_replaced():
    marked = (
        "{1 Norvale Energy} shut a plant. {1 The Oslo-based company} blamed {1 the firm's} debts. "
        "{2 Its head, Ingrid Moe}, spoke. {2 The 54-year-old<NN>} led {1 the company}."
    )
    assert [new for _, _, new in result_of(marked, phrases=True)["replacements"]] == [
        "Norvale Energy",
        "Norvale Energy's",
        "Ingrid Moe",
        "Norvale Energy",
    ]


def test_the_two_kinds_of_her_agree_with_a_treebank(corpora):
    agreed = []
    for document in read_corpus(corpora / "ontogum" / "dev.txt"):
        prose = Prose(document, *join_words(document.words))
        agreed += [
            is_possessive(prose, word) in (tag == "PRP$", None)
            for word, tag in enumerate(document.tags)
            if prose.lower[word] == "her"
        ]
    assert sum(agreed) / len(agreed) > 0.95


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Ana: I left {1 my laptop}. {1 It} is red.\nBen: I found {1 it}.", {}),
        ("I left {1 my laptop}. {1 It} is red. I found {1 it}.", {"speakers": (*"AAAAAAAAABBBB",)}),
    ],
)
def test_my_and_your_never_move_to_another_speaker(text, fields):
    replacements = result_of(text, **fields)["replacements"]
    assert [new for _, _, new in replacements] == ["My laptop"]
