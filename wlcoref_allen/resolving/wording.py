"""The words that take a mention's place, or that follow it in brackets."""

from collections.abc import Sequence
from functools import cached_property

from wlcoref_allen.documents import Cluster, Mention
from wlcoref_allen.documents.word_lists import COPULAS
from wlcoref_allen.resolving import english, grammar, trust
from wlcoref_allen.resolving.articles import opening_words
from wlcoref_allen.resolving.names import Name, is_pronoun
from wlcoref_allen.resolving.phrases import Kind, Phrase, as_name, can_own, is_plural
from wlcoref_allen.resolving.places import Places
from wlcoref_allen.resolving.prose import Prose
from wlcoref_allen.resolving.replacements import Replacement, apply_replacements
from wlcoref_allen.text.english import THIRD_PERSON
from wlcoref_allen.text.run_ons import find_run_ons
from wlcoref_allen.text.word_classes import ADJECTIVES, NAMES, NOUNS

# "His sister's dog" needs a name inside a name. A longer row of possessives is not readable.
_MAX_NESTING = 2
_MAX_CHARACTERS = 200
_LONGEST_DESCRIPTION = 8
_IN_DESCRIPTIONS = NOUNS | ADJECTIVES | {"CD", "HYPH", "VBN", "VBG"}


class Wording:
    """Each method returns `None` where the mention is better left as it is."""

    def __init__(
        self, prose: Prose, places: Places, clusters: Sequence[Cluster], names: Sequence[Name]
    ) -> None:
        self._prose, self._places, self._names = prose, places, names
        self.chain_of = {
            Mention(*mention): chain for chain, each in enumerate(clusters) for mention in each
        }
        self._phrase_starts = {start for start, end in self.chain_of if start < end}
        self._chain_ending_at = {end: chain for (_, end), chain in self.chain_of.items()}

    def substitute(self, mention: Mention, phrases: bool) -> Replacement | None:
        """The name in place of a third-person pronoun or, with `phrases`, of a description."""
        if self._places.is_quoted(mention.start):
            return None
        if mention.start == mention.end:
            return self._for_pronoun(mention)
        return self._for_description(mention) if phrases else None

    def gloss(self, mention: Mention) -> Replacement | None:
        """Any personal pronoun, with the name in brackets after it."""
        prose, word = self._prose, mention.start
        is_known = prose.lower[word] in THIRD_PERSON | english.OF_SPEAKERS
        if not (is_known and self._is_free(mention)) or (name := self._name_for(mention)) is None:
            return None
        if name.lower().removeprefix("the ") in english.CHAT_ROLES:
            return None
        if prose.classes[word] == "PRP$" or prose.lower[word] in english.POSSESSIVES:
            name = self._possessive(name, mention)
        last = word + grammar.is_contracted(prose, word)
        if not prose.gap_before(last + 1) and prose.after(last)[:1].isalnum():
            return None
        start, end = prose.offsets[word][0], prose.offsets[last][1]
        return Replacement(start, end, f"{prose.slice(word, last)} [{name}]")

    def is_singular_they(self, mention: Mention) -> bool:
        phrase = self._phrase_of(mention)
        is_they = english.SUBJECT_FORM.get(self._prose.lower[mention.start]) == "they"
        return is_they and phrase is not None and not is_plural(self._prose, phrase)

    def has_stand_in_from(self, mention: Mention, start: int) -> bool:
        """Whether the phrase that would stand for it lies between this offset and it."""
        phrase = self._phrase_of(mention)
        if phrase is None or phrase.span.end >= mention.start:
            return False
        return start <= self._prose.offsets[phrase.span.start][0]

    def chains_named_by(self, mention: Mention) -> set[int]:
        """The chains that a mention's replacement names: "Raj's sister" names Raj too."""
        named, phrase = {self.chain_of[mention]}, self._phrase_of(mention)
        if phrase and self._prose.lower[phrase.span.start] in THIRD_PERSON:
            owner = Mention(phrase.span.start, phrase.span.start)
            if self._owner(owner, mention.start, depth=0):
                named.add(self.chain_of[owner])
        return named

    def _phrase_of(self, mention: Mention) -> Phrase | None:
        """The phrase that would stand for the mention, if that is to be trusted."""
        stand_in = self._names[self.chain_of[mention]].stand_ins.get(mention)
        if stand_in is None or stand_in.trust < trust.MIN_TRUST:
            return None
        is_their = self._prose.lower[mention.start] == "their"
        return None if is_their and not can_own(self._prose, stand_in.phrase) else stand_in.phrase

    def _for_pronoun(self, mention: Mention) -> Replacement | None:
        prose, word = self._prose, mention.start
        pronoun, chain = prose.lower[word], self.chain_of[mention]
        if pronoun not in THIRD_PERSON or not self._is_free(mention):
            return None
        if grammar.is_fixed(prose, word) or (new := self._name_for(mention)) is None:
            return None
        is_singular = pronoun == "they" and self.is_singular_they(mention)
        if is_singular and not grammar.fits_a_singular(prose, word):
            return None
        opens_phrase = word in self._phrase_starts and prose.after(word) not in ("and", "or", ",")
        is_owner = opens_phrase or self._chain_ending_at.get(word - 2) == chain
        is_possessive = grammar.is_possessive(prose, word, is_owner)
        if is_possessive is None:
            return None
        if is_possessive:
            new = self._possessive(new, mention)
        elif grammar.is_contracted(prose, word):
            if (verb := grammar.spell_out(prose, word)) is None:
                return None
            return self._fit(Mention(word, word + 1), f"{new} {verb}", mention)
        return self._fit(mention, new, mention)

    def _for_description(self, mention: Mention) -> Replacement | None:
        """A short definite description, such as "the firm", of what has a proper name."""
        prose, (start, end) = self._prose, mention
        name = self._names[self.chain_of[mention]]
        if name.phrase is None or name.phrase.kind != Kind.NAME or mention in name.bearers:
            return None
        is_possessive = prose.classes[end] == "POS"
        inner = prose.classes[start + 1 : end + 1 - is_possessive]
        is_short = 0 < len(inner) < _LONGEST_DESCRIPTION and _IN_DESCRIPTIONS.issuperset(inner)
        if not (is_short and prose.lower[start] in english.POINTERS | {"the"}):
            return None
        # "Lena is the nurse", "Lena, the nurse," and "the poet Keats" say more than a name.
        near = {*range(start - 2, end + 3)}.intersection(prose.sentence(start))
        is_beside = any(self._bearer_at.get(word) == self.chain_of[mention] for word in near)
        is_said_of = prose.before(start) in COPULAS | {"as", "become", "became"}
        is_modifier = not is_possessive and prose.class_after(end) in NOUNS
        if is_beside or is_said_of or is_modifier or self._places.verbatim_around(start):
            return None
        is_many = inner[-1] in ("NNS", "NNPS")
        if is_many != is_plural(prose, name.phrase) and not is_possessive:
            return None
        if self._places.is_heading(start) or (new := self._name_for(mention)) is None:
            return None
        return self._fit(mention, self._possessive(new, mention) if is_possessive else new, mention)

    def _is_free(self, mention: Mention) -> bool:
        """Whether it is a pronoun that agrees with its name, and is no part of a title or code."""
        prose, places, word = self._prose, self._places, mention.start
        if mention.end > word or not is_pronoun(prose, word) or not self._agrees(mention):
            return False
        if places.verbatim_around(word) or (prose.lower[word] != "i" and places.is_in_title(word)):
            return False
        # "She/her" and "he-man"
        start, end = prose.offsets[word]
        around = (
            "" if start in self._run_ons else prose.text[max(start - 2, 0) : start][::-1],
            "" if end + 1 in self._run_ons else prose.text[end : end + 2],
        )
        return not any(side[:1] in "/-@_." and side[1:].isalnum() for side in around)

    def _agrees(self, mention: Mention) -> bool:
        prose, usage = self._prose, self._names[self.chain_of[mention]].usage
        if (phrase := self._phrase_of(mention)) is None:
            return False
        pronoun = prose.lower[mention.start]
        subject = english.SUBJECT_FORM[pronoun]
        # In "Ada lost her pen, so Eve lent hers", the chain may be the pen's and not an owner's.
        if pronoun in ("hers", "theirs") and prose.classes[phrase.span.start] == "PRP$":
            return False
        if subject in ("they", "we"):
            is_one = usage["he"] + usage["she"] > usage["they"] or phrase.lacks_a_member
            # In "The tent tore, so we took theirs", the chain may be the tent's.
            return is_plural(prose, phrase) or not (is_one or pronoun == "theirs")
        is_many = phrase.is_group or prose.classes[phrase.head] == "NNS"
        if subject in ("i", "you"):
            return not (is_many and subject == "i")
        # With as many of "he" as of "it", nothing shows whether the name is a person's.
        is_split = usage["it"] == usage["he"] + usage["she"]
        is_usual = usage[subject] == max(usage["he"], usage["she"], usage["it"]) and not is_split
        return is_usual and not (is_many and (subject != "it" or phrase.kind != Kind.NAME))

    def _name_for(self, mention: Mention) -> str | None:
        """The name as it would stand at the mention, inside a sentence."""
        phrase = self._phrase_of(mention)
        return phrase and self._write(phrase, mention, mention.start, depth=0)

    def _write(self, phrase: Phrase, mention: Mention, place: int, depth: int) -> str | None:
        """Write the phrase for a mention, so that it reads rightly at the word `place`."""
        prose, (start, end) = self._prose, phrase.span
        if depth > _MAX_NESTING or (mention.start <= end and start <= mention.end):
            return None
        if (opening := opening_words(prose, phrase, mention.start)) is None:
            return None
        changes = []
        for word in range(start, end + 1):
            if phrase.kind == Kind.NAME or not is_pronoun(prose, word):
                continue
            is_spoken = prose.lower[word] in english.OF_SPEAKERS
            # Outside its quotation or turn, "my brother" would be someone else's.
            if is_spoken and self._places.has_one_speaker(word, place):
                continue
            if (owner := self._owner(Mention(word, word), place, depth)) is not None:
                changes.append(Replacement(*prose.offsets[word], owner))
            elif is_spoken:
                return None
        if not changes or changes[0].start > opening.start:
            changes.insert(0, opening)
        text = apply_replacements(prose.text, changes, opening.start, prose.offsets[end][1])
        if prose.text.startswith("()", prose.offsets[end][1]):
            text += "()"
        return as_name(text) if len(text) <= _MAX_CHARACTERS else None

    def _owner(self, pronoun: Mention, place: int, depth: int) -> str | None:
        """What takes the place of the "his" in the name "his sister"."""
        if pronoun not in self.chain_of or self._prose.classes[pronoun.start] != "PRP$":
            return None
        if (phrase := self._phrase_of(pronoun)) is None or not self._agrees(pronoun):
            return None
        owner = self._write(phrase, pronoun, place, depth + 1)
        return owner and self._possessive(owner, pronoun)

    def _possessive(self, name: str, mention: Mention) -> str:
        if name.endswith(("'s", "’s")):
            return name
        phrase = self._phrase_of(mention)
        is_many = phrase is not None and self._prose.classes[phrase.span.end] in ("NNS", "NNPS")
        return name + self._prose.apostrophe + ("" if is_many and name.endswith("s") else "s")

    def _fit(self, span: Mention, new: str, mention: Mention) -> Replacement:
        prose, phrase = self._prose, self._phrase_of(mention)
        first = new.split()[0].removesuffix(prose.apostrophe + "s")
        # "iPhone", "npm" and "read_file" keep their spelling.
        is_own = (
            phrase is not None
            and prose.words[phrase.span.start] == first
            and (
                prose.classes[phrase.span.start] in NAMES
                or (phrase.span.start == phrase.head and prose.opens(phrase.head))
            )
        )
        is_plain = first.islower() and first.replace("-", "").isalpha()
        if prose.has_capital(span.start) and is_plain and not is_own:
            new = new[0].upper() + new[1:]
        start, end = prose.offsets[span.start][0], prose.offsets[span.end][1]
        # One full stop ends both "Acme Inc." and its sentence.
        return Replacement(
            start, end, new.removesuffix(".") if prose.text[end : end + 1] == "." else new
        )

    @cached_property
    def _bearer_at(self) -> dict[int, int]:
        """For the first and last word of each mention that bears a name, its chain."""
        return {
            word: chain
            for chain, name in enumerate(self._names)
            for span in name.bearers
            for word in span
        }

    @cached_property
    def _run_ons(self) -> frozenset[int]:
        return frozenset(find_run_ons(self._prose.text))
