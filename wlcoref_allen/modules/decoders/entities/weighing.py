"""The entities so far, and how much of the next mention's probability each has."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from wlcoref_allen.modules.decoders.entities.candidates import Candidate
from wlcoref_allen.modules.decoders.entities.graph import Graph
from wlcoref_allen.modules.decoders.entities.identities import Identity
from wlcoref_allen.modules.decoders.entities.language import NO_PRONOUN, SHE, THEY
from wlcoref_allen.modules.decoders.entities.names import Name, Occurrence
from wlcoref_allen.modules.decoders.entities.settings import Settings
from wlcoref_allen.modules.decoders.entities.usage import (
    Usage,
    agreement,
    no_usage,
    takes_he_or_she,
    usage_key,
    usual_pronoun,
)
from wlcoref_allen.modules.decoders.entities.words import Words

_RECENT_WORDS = 50
# What a noun's usual pronoun counts for, where a pronoun counts 1.
_NOUN_EVIDENCE = 0.3
_FAINT_LINK = 0.01


@dataclass(eq=False, slots=True)
class Entity:
    """`members` are positions among the candidates. `namings` are those that name it."""

    members: list[int] = field(default_factory=list)
    usage: Usage = field(default_factory=no_usage)
    identity: Identity | None = None
    namings: list[tuple[int, Occurrence]] = field(default_factory=list)
    # The classes of pronoun that its "Mr." or "Ms." stands for.
    titled: frozenset[int] = frozenset()

    @property
    def is_named_person(self) -> bool:
        return self.identity is not None and takes_he_or_she(self.usage, len(self.namings))

    def may_take(self, pronoun: int) -> bool:
        return not self.titled or pronoun in self.titled


class Scales:
    """
    Each candidate is weighed and then added, in order.

    # Attributes

    entity_of : `list[Entity]`
        That of each candidate so far.
    """

    def __init__(
        self, graph: Graph, words: Words, usage: Mapping[Name | str, Usage], settings: Settings
    ) -> None:
        self._graph, self._words, self._settings = graph, words, settings
        usual = {key: usual_pronoun(each) for key, each in usage.items()}
        # The class that each candidate is, or else usually takes.
        self._pronouns = [
            usual.get(usage_key(each, words), NO_PRONOUN)
            if each.pronoun == NO_PRONOUN
            else each.pronoun
            for each in graph.candidates
        ]
        self._pronoun_weights = [self._weight_for_pronouns(each) for each in graph.candidates]
        self._lone_possessives = set(words.lone_possessives())
        # The last name or pronoun of each class.
        self._latest: dict[int, int] = {}
        self.entity_of: list[Entity] = []

    def add(self, number: int, entity: Entity) -> None:
        candidate, pronoun = self._graph.candidates[number], self._pronouns[number]
        if NO_PRONOUN < candidate.pronoun <= THEY:
            entity.usage[pronoun] += 1
        elif NO_PRONOUN < pronoun <= SHE and not entity.members:
            entity.usage[pronoun] += _NOUN_EVIDENCE
        if candidate.occurrence or candidate.pronoun != NO_PRONOUN:
            self._latest[pronoun] = number
        entity.members.append(number)
        self.entity_of.append(entity)

    def _weight_for_pronouns(self, antecedent: Candidate) -> float:
        if antecedent.occurrence:
            return self._settings.name_weight
        return self._settings.participant_weight if antecedent.pronoun > THEY else 1.0

    def weigh(self, number: int) -> dict[Entity, float]:
        """Add up the links over each entity, and discount those that take other pronouns."""
        candidates, settings = self._graph.candidates, self._settings
        candidate, pronoun = candidates[number], self._pronouns[number]
        is_third_person = NO_PRONOUN < candidate.pronoun <= THEY
        is_description = candidate.pronoun == NO_PRONOUN and not candidate.occurrence
        is_person = candidate.occurrence is not None and NO_PRONOUN < pronoun <= SHE
        weights: dict[Entity, float] = {}
        for antecedent, share in self._graph.links[number]:
            entity = self.entity_of[antecedent]
            if is_third_person:
                share *= self._pronoun_weights[antecedent]
            elif (is_description and entity.is_named_person) or (is_person and not entity.identity):
                # Else one wrong "her aunt" would hand every later one to the same name.
                distance = candidate.head.end - candidates[antecedent].head.end
                share /= 1 + (distance / settings.person_horizon) ** 2
                share *= settings.description_weight if is_description else 1.0
            weights[entity] = weights.get(entity, 0.0) + share
        if is_description and weights and candidates[number - 1].span.start >= candidate.span.start:
            # "Her mother" is not "her".
            weights.pop(self.entity_of[-1], None)
        is_lone = self.is_lone_possessive(candidate)
        is_he_or_she = NO_PRONOUN < candidate.pronoun <= SHE
        if is_lone or is_he_or_she:
            self._favour_latest(number, weights)
        if is_lone:
            weights = {each: weights[each] for each in weights if self._may_own(number, each)}
        if is_he_or_she:
            # A model may be sure that "she" is Mr. Roe, where it means his wife.
            weights = {each: weights[each] for each in weights if each.may_take(pronoun)}
        if NO_PRONOUN < pronoun <= THEY:
            doubt = settings.pronoun_doubt if is_third_person else settings.noun_doubt
            for entity in weights:
                weights[entity] *= agreement(pronoun, entity.usage, doubt)
        return weights

    def _favour_latest(self, number: int, weights: dict[Entity, float]) -> None:
        """In a long text, far mentions often crowd the nearest out of the model's slots."""
        graph = self._graph
        candidate = graph.candidates[number]
        latest = self._latest.get(candidate.pronoun)
        if latest is None or candidate.head.end - graph.candidates[latest].head.end > _RECENT_WORDS:
            return
        linked, entity = max(1 - graph.unlinked[number], _FAINT_LINK), self.entity_of[latest]
        share = self._settings.recent_share * linked / graph.nearness[number]
        weights[entity] = weights.get(entity, 0.0) + share

    def _may_own(self, number: int, entity: Entity) -> bool:
        """In "Ann lost her hat. Eve lent her hers", neither "her hat" nor "her" is the owner."""
        candidates, pronoun = self._graph.candidates, self._pronouns[number]
        last = entity.members[-1]
        if candidates[last].span.end == candidates[number].span.start - 1:
            return False
        start, end = candidates[last].span
        is_owned = start < end and self._words.pronouns[start] == pronoun
        return not is_owned or (pronoun <= THEY and entity.usage[pronoun] >= 1)

    def is_lone_possessive(self, candidate: Candidate) -> bool:
        return candidate.pronoun != NO_PRONOUN and candidate.span.end in self._lone_possessives
