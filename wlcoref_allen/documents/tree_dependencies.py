"""Turns constituency trees into unlabelled dependencies by passing head words upward."""

from typing import TYPE_CHECKING

from wlcoref_allen.documents.document import Dependency, Document
from wlcoref_allen.documents.head_child import Child, attach_children
from wlcoref_allen.documents.trees import UNKNOWN_TAG, base_label, children_first, tree_of

if TYPE_CHECKING:
    from nltk import Tree


def tree_dependencies(document: Document, language: str) -> tuple[list[Dependency], list[str]]:
    """Return each word's dependency and tag. No word of an unparsed sentence has a governor."""
    governors: list[int | None] = [None] * len(document.words)
    tags = [""] * len(document.words)
    for number, sentence in enumerate(document.sentences):
        if (tree := tree_of(document, number)) is None:
            continue
        leaf_tags, links = _convert(tree, language)
        if any(tag != UNKNOWN_TAG for tag in leaf_tags):
            tags[sentence.start : sentence.stop] = leaf_tags
            for dependent, governor in links.items():
                governors[sentence[dependent]] = sentence[governor]
    return [Dependency(governor, "") for governor in governors], tags


def _convert(tree: "Tree", language: str) -> tuple[list[str], dict[int, int]]:
    """Return the words' tags, and the governor of each word but the root."""
    words: list[str] = []
    tags: list[str] = []
    links: dict[int, int] = {}
    # The label and head word of each finished node whose parent is yet to come.
    finished: list[tuple[str, int]] = []
    for node in children_first(tree):
        if isinstance(node, str):
            finished.append(("", len(words)))
            words.append(node)
            tags.append("")
            continue
        label = base_label(node.label())
        labels, heads = zip(*finished[-len(node) :], strict=True)
        del finished[-len(node) :]
        head = heads[0]
        if len(node) > 1:
            children = [Child(name, words[word]) for name, word in zip(labels, heads, strict=True)]
            for word, sibling in zip(
                heads, attach_children(label, children, language), strict=True
            ):
                if sibling is None:
                    head = word
                else:
                    links[word] = heads[sibling]
        elif isinstance(node[0], str):
            tags[head] = label
        finished.append((label, head))
    return tags, links
