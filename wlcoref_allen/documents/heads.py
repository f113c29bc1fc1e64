"""Finds the head word of each mention from the best syntax that a document has."""

from wlcoref_allen.documents.dependency_heads import conjunction_head, dependency_head
from wlcoref_allen.documents.document import Document, Mention
from wlcoref_allen.errors import InputError

_SYNTAX = ("auto", "dependencies", "trees", "none")
_LANGUAGES = ("english", "chinese")


def find_heads(
    document: Document,
    *,
    conjunction_aware: bool = False,
    syntax: str = "auto",
    language: str = "english",
) -> dict[Mention, int]:
    """Return the offset of the head word of each of the document's mentions."""
    for name, value, choices in (("syntax", syntax, _SYNTAX), ("language", language, _LANGUAGES)):
        if value not in choices:
            raise InputError(f"unknown {name} {value!r}: choose from {', '.join(choices)}")
    if syntax in ("dependencies", "trees") and getattr(document, syntax) is None:
        raise document.error(f"it has no {syntax} to find heads in: set syntax to 'auto'")

    dependencies = document.dependencies
    if dependencies is None or syntax in ("trees", "none"):
        return {mention: mention[1] for mention in document.mentions}
    if conjunction_aware:
        tags = document.tags or ("",) * len(document.words)
        return {span: conjunction_head(span, dependencies, tags) for span in document.mentions}
    return {span: dependency_head(span, dependencies) for span in document.mentions}
