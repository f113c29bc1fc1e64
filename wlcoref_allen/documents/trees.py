"""Bracketed constituency trees, and the escapes that treebanks use in words."""

import re
from typing import TYPE_CHECKING

from wlcoref_allen.errors import InputError

if TYPE_CHECKING:
    from nltk import Tree

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_ESCAPED_BRACKET = re.compile("|".join(_BRACKETS))
_ESCAPED_STOPS = {"/.": ".", "/?": "?"}
# Only ASCII white space separates: a word may hold a no-break or an ideographic space.
_TREE_TOKEN = re.compile(r"\(\s*([^\s()]*)|\)|[^\s()]+", re.ASCII)


def unescape(word: str) -> str:
    """Return the ordinary spelling of a treebank word: `(` for `-LRB-`, `.` for `/.`, and so on."""
    return _ESCAPED_STOPS.get(word) or _ESCAPED_BRACKET.sub(lambda match: _BRACKETS[match[0]], word)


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


def _bad_tree(text: str, cause: str) -> InputError:
    line = " ".join(text.split())
    excerpt = line if len(line) <= 60 else f"{line[:57]}..."
    return InputError(f"cannot read the tree {excerpt!r}: {cause}")
