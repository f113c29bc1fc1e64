"""Bracketed constituency trees, and the escapes that treebanks use in words."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from wlcoref_allen.errors import InputError

if TYPE_CHECKING:
    from nltk import Tree

    from wlcoref_allen.documents.document import Document

# OntoNotes gives this tag to every word of a sentence that it leaves unparsed.
UNKNOWN_TAG = "XX"

_FUNCTION_TAGS = re.compile(r"^([^-=]+)[-=].*")
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_ESCAPED_BRACKET = re.compile("|".join(_BRACKETS))
_ESCAPED_STOPS = {"/.": ".", "/?": "?"}
# Only ASCII white space separates: a word may hold a no-break or an ideographic space.
_TREE_TOKEN = re.compile(r"\(\s*([^\s()]*)|\)|[^\s()]+", re.ASCII)


def unescape(word: str) -> str:
    """Return the ordinary spelling of a treebank word: `(` for `-LRB-`, `.` for `/.`, and so on."""
    return _ESCAPED_STOPS.get(word) or _ESCAPED_BRACKET.sub(lambda match: _BRACKETS[match[0]], word)


def escape(word: str) -> str:
    """Spell a word so that it is one leaf of a bracketed tree."""
    return re.sub(r"\s", "_", word or "_").replace("(", "-LRB-").replace(")", "-RRB-")


def parse_tree(text: str) -> "Tree":
    """
    Read one bracketed tree, such as `(NP (DT the) (NN cat))`, with labels and words as written.

    `Tree.fromstring` would take the word `\\` and the bracket after it for an escape, and limits
    a tree's depth.
    """
    # Importing NLTK takes over a second, which users of `unescape` should not pay.
    from nltk import Tree

    forest = Tree("", [])
    open_nodes = [forest]
    for token in _TREE_TOKEN.finditer(text):
        if token[1] is not None:
            node = Tree(token[1], [])
            open_nodes[-1].append(node)
            open_nodes.append(node)
        elif len(open_nodes) == 1:
            raise _bad_tree(text, f"{token[0]!r} lies outside its brackets")
        elif token[0] != ")":
            open_nodes[-1].append(token[0])
        elif not open_nodes.pop():
            raise _bad_tree(text, "a pair of brackets holds no word")
    if len(open_nodes) > 1:
        raise _bad_tree(text, "a bracket is never closed")
    if len(forest) != 1:
        raise _bad_tree(text, f"expected one tree, found {len(forest)}")
    return forest[0]


def tagged_words(tree: "Tree", without: frozenset[str] = frozenset()) -> list[tuple[str, str]]:
    """Like `Tree.pos`, at any depth, and leaving out the subtrees labelled as in `without`."""
    words = []
    pending: list[tuple[Tree | str, str]] = [(tree, "")]
    while pending:
        node, tag = pending.pop()
        if isinstance(node, str):
            words.append((node, tag))
        elif node.label() not in without:
            pending.extend((child, node.label()) for child in reversed(node))
    return words


def tags_of(tree: "Tree") -> list[str]:
    return [tag for _, tag in tagged_words(tree)]


def tree_of(document: "Document", sentence: int) -> "Tree | None":
    """Return a sentence's tree, once it is known to have a leaf for each word."""
    text = document.trees[sentence] if document.trees else None
    if text is None:
        return None
    try:
        tree = parse_tree(text)
    except InputError as error:
        raise document.error(f"sentence {sentence + 1}: {error.message}") from None
    previous_end = document.sentence_ends[sentence - 1] if sentence else -1
    words, leaves = document.sentence_ends[sentence] - previous_end, len(tagged_words(tree))
    if leaves != words:
        raise document.error(f"sentence {sentence + 1} has {words} words and its tree has {leaves}")
    return tree


def children_first(tree: "Tree") -> Iterator["Tree | str"]:
    """Walk in post-order with no recursion, since a tree can be as deep as its sentence is long."""
    pending, visited = [tree], []
    while pending:
        visited.append(node := pending.pop())
        if not isinstance(node, str):
            pending.extend(node)
    return reversed(visited)


def base_label(label: str) -> str:
    """Drop function tags and indices: `NP` for `NP-SBJ=2`. `-LRB-` stays."""
    return _FUNCTION_TAGS.sub(r"\1", label)


def _bad_tree(text: str, cause: str) -> InputError:
    line = " ".join(text.split())
    excerpt = line if len(line) <= 60 else f"{line[:57]}..."
    return InputError(f"cannot read the tree {excerpt!r}: {cause}")
