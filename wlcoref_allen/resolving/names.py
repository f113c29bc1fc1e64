"""The phrase that stands for a chain, chosen by the evidence of all its mentions."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from wlcoref_allen.documents import Cluster, Mention
from wlcoref_allen.formats.known_entities import name_key
from wlcoref_allen.resolving import english
from wlcoref_allen.resolving.appositions import name_beside
from wlcoref_allen.resolving.articles import picks_out
from wlcoref_allen.resolving.phrases import Kind, Phrase, as_name, is_plural, read_phrase
from wlcoref_allen.resolving.places import Places
from wlcoref_allen.resolving.prose import Prose, one_line
from wlcoref_allen.resolving.trust import spread_trust
from wlcoref_allen.speakers.headings import is_common_noun, is_heading
from wlcoref_allen.text.english import TITLES
from wlcoref_allen.text.word_classes import ADJECTIVES, NOUNS

# A form that is this many times rarer than a chain's commonest is taken for a stray.
_STRAY_RATIO = 10
# A proper name wins over a description that is trusted up to this many times as much.
_WORTH = {Kind.NAME: 2.0, Kind.NEAR_NAME: 1.5, Kind.DESCRIPTION: 1.0}
# A proper name stands for a pronoun unless a nearer description is this much likelier.
_PREFERENCE = 1.3
_NARROWING = ADJECTIVES | NOUNS


class StandIn(NamedTuple):
    """A phrase, and the probability that a mention refers to what it does."""

    phrase: Phrase
    trust: float


class Name(NamedTuple):
    """
    # Attributes

    label : `str`
        The words of `phrase`, or of the first mention where the chain has no usable phrase.
    forms : `tuple[str, ...]`
        The chain's proper names: the label if it is one, and then by their count.
    usage : `Counter[str]`
        How often the chain has each pronoun, under its subject form.
    bearers : `frozenset[Mention]`
        The mentions that tell a reader as much as the name does.
    stand_ins : `dict[Mention, StandIn]`
        What could take the place of each mention. It is empty where there is no `phrase`.
    """

    label: str
    phrase: Phrase | None
    forms: tuple[str, ...]
    usage: Counter[str]
    bearers: frozenset[Mention]
    stand_ins: dict[Mention, StandIn]


class _Form(NamedTuple):
    """The phrases of a chain that are spelled alike, with the first of them."""

    label: str
    phrase: Phrase
    size: int


def choose_name(
    prose: Prose,
    places: Places,
    cluster: Cluster,
    probabilities: Sequence[float],
    known: Sequence[str] = (),
) -> Name:
    """
    Prefer the first `known` name that the chain has. Otherwise weigh its usual proper name against
    its first description, by how surely the other mentions refer to each.
    """
    usage = Counter(
        english.SUBJECT_FORM[prose.lower[start]]
        for start, end in cluster
        if start == end and is_pronoun(prose, start)
    )
    phrases = _phrases(prose, places, cluster, usage, bool(known))
    forms = _forms(prose, [*phrases.values()])
    if not forms:
        label = one_line(prose.slice(*cluster[0]))
        return Name(label, None, (), usage, frozenset(), {})
    by_count = sorted(forms, key=lambda form: -form.size)
    commonest = {name_key(form.label): form for form in reversed(by_count)}
    # The user's "Daily Echo" is the text's "the Daily Echo".
    keys = (name_key(article + name) for name in known for article in ("", "the "))
    given = [commonest[key] for key in keys if key in commonest]
    given = [form._replace(phrase=form.phrase._replace(kind=Kind.NAME)) for form in given]

    def weigh(form: _Form) -> tuple[float, _Form, dict[Mention, float]]:
        sure = {
            mention
            for mention, own in phrases.items()
            if _is_alike(prose, own, form.phrase) and not _narrows(prose, own, form.phrase)
        }
        trust = spread_trust(cluster, probabilities, sure)
        return _WORTH[form.phrase.kind] * sum(trust.values()), form, trust

    candidates = given[:1] or _candidates(prose, forms, usage)
    _, best, trust = max(map(weigh, candidates), key=lambda each: each[0])
    bearers = frozenset(
        mention
        for mention, own in phrases.items()
        if own.kind == Kind.NAME or _is_alike(prose, own, best.phrase)
    )
    names = (commonest[name_key(form.label)] for form in _proper_names(by_count))
    named = {form.label: form for form in (*given, *names)}
    others = sorted(named, key=lambda label: -named[label].size)
    own = [best.label] if best.phrase.kind == Kind.NAME else []
    others = [label for label in others if name_key(label) != name_key(best.label)]
    stand_ins = {mention: StandIn(best.phrase, trust[mention]) for mention in cluster}
    if not given:
        usable = {
            mention: own
            for mention, own in phrases.items()
            if picks_out(prose, own) and _agrees(prose, own, usage)
        }
        stand_ins |= _nearer(cluster, probabilities, usable, stand_ins) if usable else {}
    return Name(best.label, best.phrase, (*own, *others), usage, bearers, stand_ins)


def _proper_names(forms: Sequence[_Form]) -> list[_Form]:
    """Leave out "dear Eve", "Madam", and a stray that is like no other name of a long chain."""
    names = [form for form in forms if form.phrase.kind == Kind.NAME]
    names = [
        form
        for form in names
        if all(word in english.WITHIN_NAMES for word in form.label.split() if word.islower())
    ] or names
    parts = [{*form.label.lower().replace(".", " ").split()} - TITLES for form in names]
    uses = Counter(part for own in parts for part in own)
    is_long = any(form.size > _STRAY_RATIO for form in names)
    return [
        form
        for form, own in zip(names, parts, strict=True)
        if own and not (is_long and form.size == 1 and all(uses[part] == 1 for part in own))
    ]


def _nearer(
    cluster: Cluster,
    probabilities: Sequence[float],
    phrases: dict[Mention, Phrase],
    named: dict[Mention, StandIn],
) -> dict[Mention, StandIn]:
    """Where the way to the name is in doubt, a pronoun takes the last phrase before it."""
    trust = spread_trust(cluster, probabilities, phrases.keys())
    nearer, last = {}, None
    for mention in cluster:
        name = named[mention]
        if mention in phrases:
            last = phrases[mention]
        elif last:
            is_proper = name.phrase.kind == Kind.NAME and last.kind != Kind.NAME
            if name.trust * (_PREFERENCE if is_proper else 1) < trust[mention]:
                nearer[mention] = StandIn(last, trust[mention])
    return nearer


def is_pronoun(prose: Prose, word: int) -> bool:
    return prose.lower[word] in english.SUBJECT_FORM and prose.words[word] not in ("US", "IT")


def _phrases(
    prose: Prose, places: Places, cluster: Cluster, usage: Counter[str], is_known: bool
) -> dict[Mention, Phrase]:
    """For each mention that could name the chain, the phrase that it offers."""
    is_person = 2 * sum(usage[each] for each in english.OF_ONE_PERSON) > usage.total()
    speaks = is_known or usage["i"] + usage["you"] > 0
    phrases = {}
    for mention in cluster:
        if mention.start == mention.end and is_pronoun(prose, mention.start):
            continue
        if (code := _code(prose, places, mention)) is not None:
            phrases[mention] = code
            continue
        phrase = read_phrase(prose, mention, is_person)
        if phrase is None or not (speaks or _is_prose(prose, places, phrase)):
            continue
        if speaks and places.is_label(phrase.span):
            phrase = phrase._replace(kind=Kind.NAME)
        is_named = phrase.kind == Kind.NAME
        beside = None if is_named else name_beside(prose, mention, phrase, is_person)
        phrases[mention] = beside or phrase
    return phrases


def _code(prose: Prose, places: Places, mention: Mention) -> Phrase | None:
    """A mention that is nothing but code keeps all of it, with its marks."""
    words = [word for word in range(mention.start, mention.end + 1) if prose.is_word(word)]
    around = places.verbatim_around(words[0]) if words else None
    if around is None or around != places.verbatim_around(words[-1]):
        return None
    start, end = words[0], words[-1]
    if not _is_inline(prose, around, "`"):
        return None
    while start and prose.offsets[start][0] > around[0]:
        start -= 1
    while end + 1 < len(prose.words) and prose.offsets[end][1] < around[1]:
        end += 1
    return Phrase(Mention(start, end), words[-1], Kind.NAME)


def _is_inline(prose: Prose, verbatim: tuple[int, int], marks: str) -> bool:
    """Whether this slice opens with one of the marks, and stays on its line."""
    return prose.text[verbatim[0]] in marks and "\n" not in prose.text[slice(*verbatim)]


def _is_prose(prose: Prose, places: Places, phrase: Phrase) -> bool:
    """A heading, a block of code, an address or a label names no one, unless it is a speaker's."""
    if places.is_heading(phrase.head):
        return False
    if around := places.verbatim_around(phrase.head):
        # A handle and code within a line are parts of their sentence.
        return _is_inline(prose, around, "@`")
    if not places.is_label(phrase.span):
        return True
    label = prose.slice(*phrase.span)
    speakers = prose.document.speakers
    is_speaker = speakers is not None and speakers[phrase.head] == label
    return is_speaker or not (is_heading(label) or is_common_noun(label))


def _forms(prose: Prose, phrases: Sequence[Phrase]) -> list[_Form]:
    alike = defaultdict(list)
    for phrase in phrases:
        alike[as_name(prose.slice(*phrase.span))].append(phrase)
    forms = []
    for label, own in alike.items():
        kinds = Counter(phrase.kind for phrase in own)
        kind = max(kinds, key=lambda each: (kinds[each], each))
        # Inside a sentence, a phrase shows whether its capital is its own.
        best = min(own, key=lambda each: (each.kind != kind, prose.opens(each.span.start)))
        forms.append(_Form(label, best, len(own)))
    return forms


def _candidates(prose: Prose, forms: Sequence[_Form], usage: Counter[str]) -> list[_Form]:
    """The best form of each kind, among those that are no strays."""
    most = max(form.size for form in forms)
    usual = [form for form in forms if form.size * _STRAY_RATIO >= most]
    definite = {
        prose.lower[form.phrase.head]
        for form in usual
        if prose.lower[form.phrase.span.start] == "the" and form.phrase.kind == Kind.DESCRIPTION
    }
    for is_fit in (
        lambda phrase: picks_out(prose, phrase),
        lambda phrase: _agrees(prose, phrase, usage),
        # Beside "the war", a bare "war" would read as any war.
        lambda phrase: phrase.span.start < phrase.head or prose.lower[phrase.head] not in definite,
        # "U.S." in "the U.S. team" lacks its article.
        lambda phrase: prose.class_after(phrase.span.end) not in NOUNS,
    ):
        usual = [form for form in usual if is_fit(form.phrase)] or usual
    by_kind = ([form for form in usual if form.phrase.kind == kind] for kind in reversed(Kind))
    return [
        own[0] if own[0].phrase.kind == Kind.DESCRIPTION else _fullest(own)
        for own in by_kind
        if own
    ]


def _agrees(prose: Prose, phrase: Phrase, usage: Counter[str]) -> bool:
    singular = usage["he"] + usage["she"] + usage["it"]
    if singular == usage["they"]:
        return True
    # A firm may be "they", but the first of "Ivo, 42, and his wife" is not.
    is_either = phrase.kind == Kind.NAME and not phrase.lacks_a_member
    return is_either or is_plural(prose, phrase) == (usage["they"] > singular)


def _fullest(forms: Sequence[_Form]) -> _Form:
    """The commonest name, or the fuller one that introduced it: "Nadia Roux" for "Roux"."""
    commonest = max(forms, key=lambda form: form.size)
    words = {*commonest.label.lower().split()}
    for form in forms[: forms.index(commonest)]:
        own = {*form.label.lower().split()}
        if words < own and not form.phrase.is_group:
            return form
    return commonest


def _is_alike(prose: Prose, phrase: Phrase, name: Phrase) -> bool:
    """Whether a phrase repeats the name's head, or is a part of a proper name."""
    if phrase.is_group != name.is_group:
        return False
    # "Some Norwegians" are not those who were spoken of before.
    is_indefinite = prose.lower[phrase.span.start] in (*english.DEFINITE, "some")
    if is_indefinite and phrase.span.start > name.span.start:
        return prose.slice(*phrase.span).lower() == prose.slice(*name.span).lower()
    head = prose.lower[phrase.head]
    is_part = name.kind == Kind.NAME and phrase.kind == Kind.NAME
    words = prose.lower[name.span.start : name.span.end + 1] if is_part else ()
    return head == prose.lower[name.head] or head in words


def _narrows(prose: Prose, phrase: Phrase, name: Phrase) -> bool:
    """Whether a description may pick out another, as "the second guard" does beside "a guard"."""
    known = prose.lower[name.span.start : name.span.end + 1]
    return name.kind == Kind.DESCRIPTION and any(
        prose.classes[word] in _NARROWING and prose.lower[word] not in known
        for word in range(phrase.span.start, phrase.head)
    )
