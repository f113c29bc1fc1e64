from allennlp.common import Registrable
from allennlp.common.checks import ConfigurationError
from overrides import overrides

from wlcoref_allen.documents import Document, Mention
from wlcoref_allen.documents.heads import SYNTAX, find_heads


class HeadFinder(Registrable):
    """Chooses the word that stands for each gold mention. It is given the reader's `language`."""

    default_implementation = "syntactic"

    def __call__(self, document: Document) -> dict[Mention, int]:
        raise NotImplementedError


@HeadFinder.register("syntactic")
class SyntacticHeads(HeadFinder):
    """
    The one word whose governor lies outside the mention, or else its last (Dobrovolskii 2021).

    # Parameters

    syntax : `str`
        Where governors come from: `dependencies`, `trees`, `none`, or `auto` for the first of
        these that a document has.
    """

    _conjunction_aware = False

    def __init__(self, language: str = "english", syntax: str = "auto") -> None:
        if syntax not in SYNTAX:
            raise ConfigurationError(f"syntax is '{syntax}', but must be one of {SYNTAX}")
        self._language = language
        self._syntax = syntax

    @overrides
    def __call__(self, document: Document) -> dict[Mention, int]:
        return find_heads(
            document,
            conjunction_aware=self._conjunction_aware,
            syntax=self._syntax,
            language=self._language,
        )


@HeadFinder.register("conjunction_aware")
class ConjunctionAwareHeads(SyntacticHeads):
    """The same, but a coordination is headed by its conjunction (D'Oosterlinck et al. 2023)."""

    _conjunction_aware = True
