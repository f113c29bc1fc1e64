"""Turns constituency trees into unlabelled dependencies by passing head words upward."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from wlcoref_allen.documents.document import Dependency, Document
from wlcoref_allen.documents.head_child import Child, attach_children
from wlcoref_allen.documents.trees import parse_tree
from wlcoref_allen.errors import InputError

if TYPE_CHECKING:
    from nltk import Tree

_FUNCTION_TAGS = re.compile(r"^([^-=]+)[-=].*")
# OntoNotes gives this tag to every word of a sentence that it leaves unparsed.
_UNPARSED = "XX"


def tree_dependencies(document: Document, language: str) -> tuple[list[Dependency], list[str]]:
    """Return each word's dependency and tag. No word of an unparsed sentence has a governor."""
    governors: list[int | None] = [None] * len(document.words)
    tags = [""] * len(document.words)
    for number, (sentence, text) in enumerate(
        zip(document.sentences, document.trees or (), strict=False), 1
    ):
        if text is None:
            continue
        try:
            words, leaf_tags, links = _convert(parse_tree(text), language)
        except InputError as error:
            raise document.error(f"sentence {number}: {error.message}") from None
        if len(words) != len(sentence):
            raise document.error(
                f"sentence {number} has {len(sentence)} words, but its tree has {len(words)}"
            )
        if any(tag != _UNPARSED for tag in leaf_tags):
            tags[sentence.start : sentence.stop] = leaf_tags
            for dependent, governor in links.items():
                governors[sentence[dependent]] = sentence[governor]
    return [Dependency(governor, "") for governor in governors], tags


def _convert(tree: "Tree", language: str) -> tuple[list[str], list[str], dict[int, int]]:
    """Return the words, their tags, and the governor of each word but the root."""
    words: list[str] = []
    tags: list[str] = []
    links: dict[int, int] = {}
    # The label and head word of each finished node whose parent is yet to come.
    finished: list[tuple[str, int]] = []
    for node in _children_first(tree):
        if isinstance(node, str):
            finished.append(("", len(words)))
            words.append(node)
            tags.append("")
            continue
        label = _FUNCTION_TAGS.sub(r"\1", node.label())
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
    return words, tags, links


def _children_first(tree: "Tree") -> Iterator["Tree | str"]:
    """Walk in post-order with no recursion, since a tree can be as deep as its sentence is long."""
    pending, visited = [tree], []
    while pending:
        visited.append(node := pending.pop())
        if not isinstance(node, str):
            pending.extend(node)
    return reversed(visited)
