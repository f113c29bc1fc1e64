"""Corpus files to documents and back. Nothing here imports torch."""

from wlcoref_allen.formats.corpus import read_corpus
from wlcoref_allen.formats.discovery import find_files
from wlcoref_allen.formats.files import atomic_output
from wlcoref_allen.formats.paths import format_of

__all__ = ["atomic_output", "find_files", "format_of", "read_corpus"]
