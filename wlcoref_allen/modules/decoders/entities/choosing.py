"""Gives each mention, from left to right, to the entity that has the most of its probability."""

from collections.abc import Mapping, Sequence

from wlcoref_allen.modules.decoders.entities.candidates import Candidate, core
from wlcoref_allen.modules.decoders.entities.graph import Graph
from wlcoref_allen.modules.decoders.entities.identities import Identity
from wlcoref_allen.modules.decoders.entities.language import NO_PRONOUN, SHE
from wlcoref_allen.modules.decoders.entities.names import Name, Occurrence
from wlcoref_allen.modules.decoders.entities.settings import Settings
from wlcoref_allen.modules.decoders.entities.usage import (
    Usage,
    add_usage,
    usual_pronoun,
)
from wlcoref_allen.modules.decoders.entities.weighing import Entity, Scales
from wlcoref_allen.modules.decoders.entities.words import Words

# Where a form fits several people, what each has without a link, and what a stranger has of "none".
_NAMESAKE_SHARE = 0.02
_STRANGER_SHARE = 0.2
_TRUST_IN_A_GUESS = 0.7
# Only the user's names are certain.
_MOST_TRUST = 0.999
# The share of links that shows a new name to be of the same kind as an earlier "he" or "she".
_LIKENESS = 0.03
# A title that stands alone this often, as "the Major" may, is what somebody is called.
_HABITUAL = 10
# With this much on its links, the model takes the name of a thing for a mention.
_SUPPORT_FOR_A_THING = 0.1


class Chooser:
    """
    # Attributes

    trust : `dict[int, float]`
        For members that none of their own links placed: how likely each is to be right.
    """

    def __init__(
        self,
        graph: Graph,
        words: Words,
        usage: Mapping[Name | str, Usage],
        meanings: Mapping[Name, Sequence[Identity]],
        settings: Settings,
    ) -> None:
        self._graph, self._words, self._meanings, self._settings = graph, words, meanings, settings
        self._scales = Scales(graph, words, usage, settings)
        self._entity_of = self._scales.entity_of
        self._named: dict[Identity, Entity] = {}
        # The name that opened a sentence, until another name or a "he" or "she" comes.
        self._subject: int | None = None
        self.trust: dict[int, float] = {}

    def choose(self) -> list[Entity]:
        for number, candidate in enumerate(self._graph.candidates):
            weights = self._scales.weigh(number)
            if candidate.occurrence:
                entity = self._choose_for_name(number, candidate.occurrence, weights)
            else:
                entity = self._choose_by_weight(number, candidate, weights)
                if NO_PRONOUN < candidate.pronoun <= SHE:
                    entity = self._keep_to_subject(number, entity, weights)
            if candidate.occurrence or NO_PRONOUN < candidate.pronoun <= SHE:
                self._subject = number if self._is_opening_name(candidate) else None
            self._scales.add(number, entity)
        return list(dict.fromkeys(self._entity_of))

    def _choose_by_weight(
        self, number: int, candidate: Candidate, weights: Mapping[Entity, float]
    ) -> Entity:
        if not weights:
            return Entity()
        best, settings = max(weights, key=weights.__getitem__), self._settings
        if self._scales.is_lone_possessive(candidate):
            # "Hers" always has an owner, though a model that has hardly seen one finds none.
            self.trust[number] = _TRUST_IN_A_GUESS
            return best
        if candidate.pronoun == NO_PRONOUN:
            # What was taken from its far links is no reason to choose a faint near one.
            none = settings.none_for_others * (1 - sum(weights.values()))
        elif candidate.pronoun <= SHE:
            none = settings.none_for_he_and_she * self._graph.unlinked[number]
        else:
            none = settings.none_for_pronouns * self._graph.unlinked[number]
        if weights[best] > none:
            return best
        if NO_PRONOUN < candidate.pronoun <= SHE and self._is_named_just_before(best, candidate):
            self.trust[number] = _TRUST_IN_A_GUESS
            return best
        return Entity()

    def _is_named_just_before(self, entity: Entity, pronoun: Candidate) -> bool:
        """Whether someone who takes this pronoun is named earlier in its sentence."""
        if not entity.namings or usual_pronoun(entity.usage) != pronoun.pronoun:
            return False
        between = range(entity.namings[-1][1].span.end, pronoun.span.start)
        return self._words.sentence_ends.isdisjoint(between)

    def _is_opening_name(self, candidate: Candidate) -> bool:
        is_name = candidate.occurrence is not None and candidate.occurrence.span == candidate.span
        return is_name and not self._words.before(candidate.span.start)

    def _keep_to_subject(
        self, number: int, chosen: Entity, weights: Mapping[Entity, float]
    ) -> Entity:
        """
        In "Eve left. She was late", the model often passes over Eve for an earlier "she". A name
        with no pronouns yet may take "she" if the model links it to one who does, or "she" to it.
        """
        subject, graph, words = self._subject, self._graph, self._words
        candidate = graph.candidates[number]
        if (
            subject is None
            or words.before(candidate.span.start)
            or chosen in self._entity_of[subject:]
        ):
            return chosen
        between = range(graph.candidates[subject].span.end, candidate.span.start - 1)
        entity = self._entity_of[subject]
        usual = usual_pronoun(entity.usage)
        likeness = weights.get(entity, 0.0) / self._settings.name_weight + sum(
            share
            for antecedent, share in graph.links[subject]
            if usual_pronoun(self._entity_of[antecedent].usage) == candidate.pronoun
        )
        fits = usual == candidate.pronoun or (usual == NO_PRONOUN and likeness >= _LIKENESS)
        if not fits or not words.sentence_ends.isdisjoint(between):
            return chosen
        self.trust[number] = _TRUST_IN_A_GUESS
        return entity

    def _choose_for_name(
        self, number: int, occurrence: Occurrence, weights: Mapping[Entity, float]
    ) -> Entity:
        unlinked = self._graph.unlinked[number]

        def likelihood(identity: Identity) -> float:
            entity = self._entity_for(identity)
            is_stranger = not (identity.count or entity.members) and identity.known is None
            share = _STRANGER_SHARE * unlinked if is_stranger else weights.get(entity, 0.0)
            return (share + _NAMESAKE_SHARE) * (1 + max(identity.count, len(entity.namings)))

        identity = max(self._meanings[occurrence.name], key=likelihood)
        entity = self._entity_for(identity)
        if not self._is_naming(number, occurrence, identity, sum(weights.values())):
            return Entity()
        unnamed = [each for each in weights if each.identity is None]
        if unnamed:
            best = max(unnamed, key=weights.__getitem__)
            least = self._settings.least_share_to_absorb if entity.members else 0.0
            none = self._settings.none_for_others * unlinked
            if weights[best] > max(least, none, weights.get(entity, 0.0)):
                self._absorb(entity, best, weights[best])
        entity.namings.append((number, occurrence))
        return entity

    def _is_naming(
        self, number: int, occurrence: Occurrence, identity: Identity, linked: float
    ) -> bool:
        """The name of a thing may be an adjective, a kind or a part of a longer phrase instead."""
        candidate, words = self._graph.candidates[number], self._words
        if identity.known is not None or linked >= _SUPPORT_FOR_A_THING:
            return True
        if identity.is_person and (occurrence.name.parts or identity.count >= _HABITUAL):
            return True
        if candidate.rows and not self._entity_for(identity).members:
            return True
        start, end = core(candidate.span, words)
        ends_with_name = end == occurrence.span.end or bool(occurrence.name.qualifier)
        parts = occurrence.name.parts
        return (
            occurrence.is_sure
            and start == occurrence.span.start
            and ends_with_name
            and not (parts and all(map(words.is_mostly_common, parts)))
            and not words.modifies_next(candidate.span if candidate.rows else occurrence.span)
        )

    def _entity_for(self, identity: Identity) -> Entity:
        if identity not in self._named:
            language = self._words.language
            titles = language.plain_titles.intersection(form.title for form in identity.forms)
            titled = frozenset(map(language.titles.__getitem__, titles)) - {NO_PRONOUN}
            self._named[identity] = Entity(
                usage=list(identity.usage), identity=identity, titled=titled
            )
        return self._named[identity]

    def _absorb(self, entity: Entity, unnamed: Entity, share: float) -> None:
        self.trust[min(unnamed.members)] = min(share, _MOST_TRUST)
        entity.members += unnamed.members
        entity.usage = add_usage(entity.usage, unnamed.usage)
        for member in unnamed.members:
            self._entity_of[member] = entity
