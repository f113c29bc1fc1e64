"""Coreference resolution on AllenNLP. Importing this package loads nothing heavy."""

__version__ = "0.1.0"
