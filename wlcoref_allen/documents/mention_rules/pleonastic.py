"""The "it" that stands in for a later clause, and refers to nothing."""

from wlcoref_allen.documents.mention_rules.syntax import Syntax
from wlcoref_allen.documents.word_lists import AUXILIARIES, BECOMING, COPULAS, SEEMING, TURNING

_CLAUSES = frozenset({"S", "SBAR"})
_PREDICATES = frozenset({"ADJP", "JJ", "VP", "VBN", "NP"})


def is_pleonastic(word: int, syntax: Syntax) -> bool:
    """True for the subjects of "it is clear that ...", "it seems that ..." and their like."""
    if syntax.words[word] != "it":
        return False
    nodes = syntax.nodes
    subject = nodes.parents[syntax.leaves[word]]
    if nodes.labels[subject] != "NP" or nodes.num_children[subject] > 1:
        return False
    later = syntax.children[nodes.parents[subject]][nodes.left_siblings[subject] + 1 :]
    # Each turn goes down one verb phrase, past an auxiliary.
    while (phrase := _first(later, "VP", syntax)) is not None:
        verb, *later = syntax.children[phrase] or [phrase]
        spelling = syntax.words[nodes.starts[verb]]
        if _awaits_clause(spelling, later, syntax):
            return True
        if spelling not in AUXILIARIES and nodes.labels[verb] not in ("MD", "TO"):
            break
    return False


def _awaits_clause(verb: str, complements: list[int], syntax: Syntax) -> bool:
    labels = syntax.nodes.labels
    turns_out = verb in TURNING and any(
        syntax.words[syntax.nodes.starts[node]] == "out" for node in complements
    )
    if verb in SEEMING or turns_out:
        return any(labels[node] in _CLAUSES for node in complements)
    if verb not in COPULAS and verb not in BECOMING:
        return False
    for place, node in enumerate(complements):
        if labels[node] in _PREDICATES:
            inside = syntax.children[node]
            is_progressive = labels[node] == "VP" and _first(inside, "VBN", syntax) is None
            # Parsers hang the clause beside the predicate or inside it.
            after = (*inside, *complements[place + 1 :])
            return not is_progressive and any(labels[each] in _CLAUSES for each in after)
    return False


def _first(nodes: list[int], label: str, syntax: Syntax) -> int | None:
    return next((node for node in nodes if syntax.nodes.labels[node] == label), None)
