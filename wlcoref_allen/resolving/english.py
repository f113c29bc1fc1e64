"""The English words that names and replacements depend on, in lower case."""

from wlcoref_allen.documents.word_lists import ARTICLES, word_set
from wlcoref_allen.text.english import NAME_PARTICLES, PRONOUN_FORMS

SUBJECT_FORM = {form: subject for subject, forms in PRONOUN_FORMS.items() for form in forms}
OF_ONE_PERSON = word_set("he she i you")
# What these refer to depends on who speaks.
OF_SPEAKERS = word_set("i me my mine we us our ours you your yours")
# In brackets after "I" or "you", these would only be noise in a search.
CHAT_ROLES = word_set("user human assistant ai bot chatbot system")
POSSESSIVES = word_set("my mine our ours your yours his hers its their theirs")

WITHIN_NAMES = ARTICLES | NAME_PARTICLES | word_set("of and for on in 's")
# After "his", "her" or "their", these make a title.
HONOURS = word_set(
    """
    majesty majesties highness highnesses excellency holiness eminence grace honour honor
    lordship ladyship worship royal imperial
    """
)
# Unlike "General" or "Prince", these open the name of nothing but a person.
PERSONAL_TITLES = word_set(
    """
    mr mrs ms mx miss dr prof professor sir madame aunt uncle lady captain colonel sergeant
    lieutenant senator inspector
    """
)
# Alone, these take an article, as "Mother" and the name "Prince" do not.
RANKS = word_set(
    """
    doctor professor captain colonel general lieutenant sergeant admiral inspector constable
    detective president senator governor mayor minister chancellor princess duchess countess
    baroness emperor empress squire
    """
)
# These take no article, even where a chat writes them in lower case.
FAMILIAR = word_set(
    "mr mrs ms dr aunt auntie uncle mum mom dad mummy mommy daddy gran granny grandma grandpa"
)
# A full name is clear without these.
OFFICES = word_set(
    """
    president senator sen. governor gov. mayor minister secretary chancellor chief officer judge
    justice professor prof. general gen. executive director chairman chairwoman chair spokesman
    spokeswoman ceo leader manager coach attorney ambassador commissioner representative rep.
    congressman congresswoman premier speaker
    """
)

DEFINITE = {"a": "the", "an": "the", "another": "the other"}
# Adjectives with these endings may come from a name.
OF_NATIONS = ("an", "ish", "ese", "ch", "i", "ek", "iss", "ic")
# With "of", these measure what follows and have no definite form: "a lot of people".
PARTITIVES = word_set(
    "bit bunch couple lot lots number plenty half majority percent kind sort rest dozens hundreds "
    "thousands millions"
)
# A model may take these for nouns where they stand alone: "those who stayed".
POINTERS = word_set("this that these those")
# After a noun, these are no part of its phrase: "the vote last week".
WHEN = word_set("last next today tomorrow tonight yesterday")
# As names, these say no more than a pronoun does.
VAGUE = word_set("thing things stuff one ones other others way ways latter former none")

# After "he'd", these could follow "would" or "had".
UNCHANGING = word_set("become come cost cut hit hurt let put quit read run set shut spread")
# After "he's", these participles take "has" though no object follows.
INTRANSITIVE = word_set(
    """
    agreed appeared arrived become been begun changed come decided died disappeared escaped failed
    fallen gone got gotten grown had happened left lived managed moved promised quit refused
    resigned returned risen said spoken started stayed stopped tried won worked
    """
)
# And these take "is".
STATES = word_set(
    """
    allowed annoyed ashamed based bored born bound called committed concerned confused convinced
    delighted determined disappointed dressed employed engaged excited exhausted expected
    frightened injured interested involved known married pleased prepared qualified regarded
    required satisfied scared scheduled stuck supposed surprised tired upset worried
    """
)
# These take "her" as an object before a noun or a verb: "sent her flowers", "helped her pack".
TWO_OBJECTS = word_set(
    """
    bring brings brought buy buys bought give gives gave given giving hand hands handed lend lends
    lent offer offers offered owe owes owed pay pays paid send sends sent show shows showed teach
    teaches taught wish wishes wished help helps helped let lets make makes made
    """
)
