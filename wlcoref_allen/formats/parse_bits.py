"""The parse column of CoNLL-2012, where each word holds the brackets around its own `*`."""

import re
from typing import TYPE_CHECKING

from wlcoref_allen.documents.trees import UNKNOWN_TAG, escape
from wlcoref_allen.errors import InputError
from wlcoref_allen.formats.fields import cell

if TYPE_CHECKING:
    from nltk import Tree

_BIT = re.compile(r"(?P<openings>(?:\([^()*\s]*)*)\*(?P<closings>\)*)")


def tree_of_bits(rows: list[tuple[str, str, str]]) -> str | None:
    """
    Join a sentence's rows of parse bit, tag and word into a bracketed tree.

    A sentence has no parse if it has no brackets, or only OntoNotes' flat tree over `XX` tags.
    """
    openings = sum(bit.count("(") for bit, _, _ in rows)
    if all(bit in ("", "*") for bit, _, _ in rows):
        return None
    pieces = []
    depth = 0
    for position, (text, tag, word) in enumerate(rows, start=1):
        bit = _BIT.fullmatch(text)
        if bit is None:
            raise InputError(f"word {position} has {text or '-'!r} for a parse bit such as (NP*")
        depth += text.count("(") - text.count(")")
        if depth < 0 or (depth == 0) != (position == len(rows)):
            raise InputError("the parse bits of this sentence do not balance into one tree")
        leaf = f"({escape(tag or UNKNOWN_TAG)} {escape(word)})"
        pieces.append(f"{bit['openings']}{leaf}{bit['closings']}")
    if openings == 1 and all(tag == UNKNOWN_TAG for _, tag, _ in rows):
        return None
    return "".join(pieces).replace("(", " (").lstrip()


def bits_of_tree(tree: "Tree") -> list[str]:
    """Return each word's parse bit."""
    bits: list[str] = []
    openings = ""
    # `None` stands for the end of a phrase. A tree that is only a tagged word still needs a root.
    pending: list[Tree | str | None] = [tree]
    while pending:
        node = pending.pop()
        if node is None:
            bits[-1] += ")"
        elif isinstance(node, str) or (len(node) == 1 and isinstance(node[0], str)):
            bits.append(f"{openings}*")
            openings = ""
        else:
            openings += "(" + cell(node.label(), "TOP").replace("*", "_")
            pending += [None, *reversed(node)]
    return ["(TOP*)"] if bits == ["*"] else bits
