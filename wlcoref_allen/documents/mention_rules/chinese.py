from wlcoref_allen.documents.document import Document, Mention
from wlcoref_allen.documents.mention_rules.syntax import NUMERIC, Syntax
from wlcoref_allen.documents.word_lists import CHINESE_INTERROGATIVES


def chinese_mentions(document: Document) -> set[Mention]:
    """Return the noun phrases, pronouns and named entities that can refer."""
    syntax = Syntax(document, "chinese", name_tags={"NR"})
    proposed = {Mention(start, end) for start, end, _ in syntax.entities}
    proposed.update(
        syntax.span(node) for node, label in enumerate(syntax.nodes.labels) if label in ("NP", "PN")
    )
    return {mention for mention in proposed if not _cannot_refer(mention, syntax)}


def _cannot_refer(mention: Mention, syntax: Syntax) -> bool:
    start, end = mention
    head = syntax.head(mention)
    return (
        syntax.entity_labels[head] in NUMERIC
        or syntax.tags[head] == "PU"
        or set(syntax.tags[start : end + 1]) <= {"CD", "OD"}
        or not CHINESE_INTERROGATIVES.isdisjoint((syntax.words[start], syntax.words[head]))
        or syntax.words[end] == "的"
    )
