"""The largest text and document that a model takes."""

from wlcoref_allen.documents.document import Document
from wlcoref_allen.errors import InputError

MAX_CHARACTERS = 5_000_000
# The lightest model holds about 8 kB for each word of a document.
MAX_WORDS = 250_000


def check_length(text: str, where: str = "") -> None:
    """Call this before the text is split, so that the refusal is quick."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"{len(text):,} characters are over the limit of {MAX_CHARACTERS:,} a text. Split it",
            where,
        )


def check_size(document: Document) -> None:
    """Refuse a document that is too long for a model."""
    if len(document.words) > MAX_WORDS:
        raise document.error(
            f"{len(document.words):,} words are over the limit of {MAX_WORDS:,} a document. "
            "Split it"
        )
