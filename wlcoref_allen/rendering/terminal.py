"""A text with its chains in colour."""

import re

from wlcoref_allen.rendering.marks import Result, mark_mentions

# The six hues that every terminal has, then their bright forms.
_COLOURS = (36, 33, 35, 32, 34, 31, 96, 93, 95, 92, 94, 91)
_RESET = "\x1b[0m"
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f](?<!\r(?=\n))")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def coloured_text(result: Result, colour: bool = True) -> str:
    """Each mention is in brackets with its chain's number, so that colour is not needed."""
    pieces, styles = [], [_RESET if colour else ""]
    for piece in mark_mentions(result):
        if isinstance(piece, str):
            pieces.append(printable(piece))
        elif piece.opens:
            styles.append(f"\x1b[{_COLOURS[piece.chain % len(_COLOURS)]}m" if colour else "")
            pieces.append(f"{styles[-1]}[")
        else:
            styles.pop()
            pieces.append(f"]{str(piece.chain + 1).translate(_SUBSCRIPTS)}{styles[-1]}")
    return "".join(pieces)


def printable(text: str) -> str:
    """Keep a text from sending commands to the terminal."""
    return _CONTROL.sub("\ufffd", text)
