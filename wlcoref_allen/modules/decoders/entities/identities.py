"""Settles which forms of names stand for one entity, over the whole text at once."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from wlcoref_allen.modules.decoders.entities.evidence import Evidence, total
from wlcoref_allen.modules.decoders.entities.forms import (
    initials,
    is_nickname,
    is_short_for,
    titles_clash,
)
from wlcoref_allen.modules.decoders.entities.language import NO_PRONOUN
from wlcoref_allen.modules.decoders.entities.names import Name
from wlcoref_allen.modules.decoders.entities.usage import (
    Usage,
    add_usage,
    disagree,
    no_usage,
    takes_he_or_she,
    usual_pronoun,
)
from wlcoref_allen.modules.decoders.entities.words import Words

# A word that more names than this share, such as "University", tells none of them.
_MAX_NAMESAKES = 50
# The share of links that joins forms whose spelling allows it, but does not show it.
_SOME_SUPPORT = 0.3
# The rates are for each mention of the rarer name.
_MEETING_RATE = 0.03
_MEETING_RATE_OF_SISTERS = 0.15
_NICKNAME_RATE = 0.03
_CONVICTION_RATE = 0.7
# How often a given name occurs before a full one does: in all, and for each use of the surname.
_ESTABLISHED = 10
_ESTABLISHED_RATE = 2
# That of one link of 0.97, and of one of 0.87.
_CONVICTION_FOR_PEOPLE = 3.5
_CONVICTION_FOR_THINGS = 2.0


@dataclass(eq=False)
class Identity:
    """
    # Parameters

    forms, shared : `list[Name]`
        The forms that stand for this entity, and those that may stand for another instead.
    count : `int`
        How often the former occur.
    known : `int`, optional
        Its position in the user's list.
    """

    forms: list[Name] = field(default_factory=list)
    usage: Usage = field(default_factory=no_usage)
    count: int = 0
    known: int | None = None
    shared: list[Name] = field(default_factory=list)

    @property
    def is_person(self) -> bool:
        return takes_he_or_she(self.usage, self.count) or any(form.title for form in self.forms)


def find_identities(
    evidence: Evidence,
    words: Words,
    usage: Mapping[Name | str, Usage],
    known: Mapping[Name, Sequence[int]],
) -> dict[Name, list[Identity]]:
    """Return whom each form may stand for. Most have one identity."""
    forms = list(dict.fromkeys([*evidence.counts, *known]))
    register = _Register(forms, evidence, words, usage)
    for form in sorted(forms, key=register.rank):
        if form in known:
            register.add_known(form, known[form])
        else:
            register.add(form)
    register.join_linked()
    return {form: register.final_meanings(form) for form in forms}


class _Register:
    def __init__(
        self,
        forms: Sequence[Name],
        evidence: Evidence,
        words: Words,
        usage: Mapping[Name | str, Usage],
    ) -> None:
        self._evidence, self._words, self._usage = evidence, words, usage
        self._counts = evidence.counts
        self._order = {form: place for place, form in enumerate(forms)}
        self._given_names = {form.parts[0] for form in forms if len(form.parts) > 1}
        self._bearers = Counter(word for form in self._counts.elements() for word in form.parts)
        self._meanings: dict[Name, list[Identity]] = {}
        self._with_word: dict[str, list[Name]] = defaultdict(list)
        self._known: dict[int, Identity] = {}
        self._merged: dict[Identity, Identity] = {}

    def rank(self, form: Name) -> tuple[int, bool, bool, bool, int]:
        """The fuller forms come first, so that the others find all that they might stand for."""
        is_surname = self._is_surname(form)
        return -len(form.parts), is_surname, not form.title, not form.qualifier, -self._counts[form]

    def meanings(self, form: Name) -> list[Identity]:
        return list(dict.fromkeys(map(self._current, self._meanings[form])))

    def final_meanings(self, form: Name) -> list[Identity]:
        """An identity may have gained forms since, which show that it is somebody else."""
        meanings = self.meanings(form)
        return (meanings[1:] and self._not_apart(form, meanings)) or meanings

    def add(self, form: Name) -> None:
        fitting = self._fitting(form)
        if form.title and len(fitting) > 1 and not _with_title(form, fitting):
            # "Mrs. Roe" may be neither Ann Roe nor Eve Roe, and "Major Roe" hardly is.
            is_plain = form.title in self._words.language.plain_titles
            fitting = [*fitting, Identity([form], self._usage[form])] if is_plain else []
        self._enter(form, fitting or [Identity()])

    def add_known(self, form: Name, numbers: Sequence[int]) -> None:
        owners = [self._known.setdefault(each, Identity(known=each)) for each in numbers]
        fitting = self._fitting(form, is_known=True) if len(owners) == 1 else []
        if len(fitting) > 1 and not (self._counts[form] or owners[0].count):
            fitting = [max(fitting, key=lambda each: each.count)]
        if len(fitting) == 1 and fitting[0].known is None:
            full_names = [
                {word for each in side.forms if each.parts[1:] for word in each.parts[1:]}
                for side in (owners[0], fitting[0])
            ]
            if not all(full_names) or not full_names[0].isdisjoint(full_names[1]):
                self._merge(owners[0], fitting[0])
        self._enter(form, owners)

    def join_linked(self) -> None:
        pairs = [
            (share, form, other)
            for form, shares in self._evidence.shares.items()
            for other, share in shares.items()
            if form < other and share >= _SOME_SUPPORT
        ]
        for _, form, other in sorted(pairs, reverse=True):
            first, second = self._likeliest(form), self._likeliest(other)
            if first is not second and self._are_linked(first, second):
                self._merge(first, second)

    def _likeliest(self, form: Name) -> Identity:
        return max(self.meanings(form), key=lambda each: each.count)

    def _called(self, identity: Identity) -> list[Name]:
        return identity.forms + [
            each for each in identity.shared if self._likeliest(each) is identity
        ]

    def _enter(self, form: Name, identities: list[Identity]) -> None:
        self._meanings[form] = identities
        if len(identities) == 1 or identities[0].known is not None:
            for word in {*form.parts, form.title, initials(form)} - {""}:
                self._with_word[word].append(form)
        if len(identities) == 1:
            self._merge(identities[0], Identity([form], self._usage[form], self._counts[form]))
        else:
            for identity in identities:
                identity.shared.append(form)

    def _merge(self, kept: Identity, other: Identity) -> None:
        kept.forms += other.forms
        kept.shared += other.shared
        kept.usage = add_usage(kept.usage, other.usage)
        kept.count += other.count
        kept.known = other.known if kept.known is None else kept.known
        self._merged[other] = kept

    def _current(self, identity: Identity) -> Identity:
        while identity in self._merged:
            identity = self._merged[identity]
        return identity

    def _fitting(self, form: Name, is_known: bool = False) -> list[Identity]:
        """The identities of the fuller forms that this one may be short for."""
        fuller = self._with_word[form.parts[0] if form.parts else form.title]
        related = dict.fromkeys(
            identity
            for other in (fuller if len(fuller) <= _MAX_NAMESAKES else ())
            for identity in self.meanings(other)
            if self._stands_for(form, other, identity, is_known)
        )
        fitting = self._not_apart(form, list(related))
        if not form.title or len(fitting) < 2:
            return fitting
        pronoun = usual_pronoun(self._usage[form])
        alike = [each for each in fitting if pronoun in (NO_PRONOUN, usual_pronoun(each.usage))]
        return _with_title(form, fitting) or alike

    def _stands_for(self, form: Name, full: Name, identity: Identity, is_known: bool) -> bool:
        is_supported = total(self._evidence.shares, [form], identity.forms) >= _SOME_SUPPORT
        if form.parts == (initials(full),):
            return is_supported or len(form.parts[0]) > 2
        if not is_short_for(form, full):
            return False
        if form.parts == full.parts and not full.qualifier:
            return True
        is_person = form.title or takes_he_or_she(self._usage[form], self._counts[form])
        if not (is_person or identity.is_person) or self._is_thing(full):
            is_start = form.parts[:1] == full.parts[:1] and not is_person
            is_listed = (is_known and not self._counts[form]) or identity.known is not None
            return (is_supported and not is_person) or (is_start and is_listed)
        # "Ann Lee" may be the mother of Ann Lee Roe.
        if not form.parts or form.parts[-1] == full.parts[-1]:
            return True
        is_given_name = form.parts == full.parts[:1] and not self._is_surname(form)
        return is_given_name and (is_known or is_supported or not self._is_newcomer(full, form))

    def _is_newcomer(self, full: Name, given: Name) -> bool:
        """Where Lees are rare, a late "Ann Lee" is not the Ann whom the text has long known."""
        places = self._evidence.places
        if full not in places or given not in places:
            return False
        earlier = bisect_left(places[given], places[full][0])
        return earlier >= max(_ESTABLISHED, _ESTABLISHED_RATE * self._bearers[full.parts[-1]])

    def _is_thing(self, form: Name) -> bool:
        """As "Roe Lodge" is, though Roe is a person."""
        if form.title or takes_he_or_she(self._usage[form], self._counts[form]):
            return False
        is_common = len(form.parts) > 1 and self._words.is_also_common(form.parts[-1])
        return is_common or usual_pronoun(self._usage[form]) != NO_PRONOUN

    def _is_surname(self, form: Name) -> bool:
        if len(form.parts) != 1:
            return False
        is_familiar = not form.title or form.title in self._words.language.familiar_titles
        return not (is_familiar and form.parts[0] in self._given_names)

    def _not_apart(self, form: Name, identities: Sequence[Identity]) -> list[Identity]:
        """Sisters take turns at being "Miss Roe", which is thus said beside each one's name."""
        are_sisters = len(identities) > 1 and form.title in self._words.language.maiden_titles
        rate = _MEETING_RATE_OF_SISTERS if are_sisters else _MEETING_RATE
        return [each for each in identities if not self._is_apart(form, each, rate)]

    def _is_apart(self, form: Name, identity: Identity, meeting_rate: float) -> bool:
        if disagree(usual_pronoun(self._usage[form]), usual_pronoun(identity.usage)):
            return True
        if self._titles_clash([form], identity.forms + identity.shared):
            return True
        unlike = [each for each in identity.forms if set(each.parts).isdisjoint(form.parts)]
        has_title = bool(_with_title(form, [identity]))
        if self._is_surname(form) and not has_title and self._may_be_parent(form, unlike, identity):
            return True
        # "Mr. Roe told Tom to go" is about the father of Tom Roe.
        forgiven = has_title or not form.title
        meetings = total(self._evidence.meetings, [form], unlike) - forgiven
        return meetings > meeting_rate * min(self._counts[form], identity.count)

    def _may_be_parent(self, form: Name, given: Sequence[Name], identity: Identity) -> bool:
        """
        Ann Roe is seldom "Mrs. Roe" if the text calls her "Ann", or brings her in later. Nor is she
        "Mr. Roe" just because it has no pronoun for her.
        """
        language = self._words.language
        familiar = sum(self._counts[each] for each in given)
        is_linked = total(self._evidence.conviction, [form], identity.forms) > 0
        if form.title in language.married_titles:
            is_later = all(self._order[each] > self._order[form] for each in identity.forms)
            return familiar > 1 or ((familiar == 1 or is_later) and not is_linked)
        takes_pronoun = language.titles.get(form.title, NO_PRONOUN) != NO_PRONOUN
        is_unknown = usual_pronoun(identity.usage) == NO_PRONOUN
        return takes_pronoun and is_unknown and familiar > 0 and not is_linked

    def _titles_clash(self, forms: Sequence[Name], others: Sequence[Name]) -> bool:
        return any(
            titles_clash(
                form, other, self._is_surname(form) or self._is_surname(other), self._words.language
            )
            for form in forms
            for other in others
            if form.parts[-1:] == other.parts[-1:] or form.parts[:1] == other.parts[:1]
        )

    def _meet(self, first: Identity, second: Identity) -> bool:
        meetings = total(self._evidence.meetings, first.forms, second.forms)
        return meetings > _MEETING_RATE * min(first.count, second.count)

    def _are_linked(self, first: Identity, second: Identity) -> bool:
        """Different names join on strong or repeated links, or on fewer if one is a nickname."""
        if first.known is not None and second.known is not None:
            return False
        if disagree(usual_pronoun(first.usage), usual_pronoun(second.usage)):
            return False
        rarer, are_people = min(first.count, second.count), first.is_person or second.is_person
        least = _CONVICTION_FOR_PEOPLE if are_people else _CONVICTION_FOR_THINGS
        conviction = total(self._evidence.conviction, first.forms, second.forms)
        is_linked = conviction >= max(least, _CONVICTION_RATE * rarer) or (
            are_people
            and total(self._evidence.shares, self._called(first), self._called(second))
            >= _NICKNAME_RATE * rarer
            and is_nickname(first.forms, second.forms, self._words.language)
            and not self._meet(first, second)
        )
        return is_linked and not self._titles_clash(first.forms, second.forms)


def _with_title(form: Name, identities: Sequence[Identity]) -> list[Identity]:
    return [
        each
        for each in identities
        if form.title and any(form.title == other.title for other in each.forms)
    ]
