"""Cluster metrics, as the CoNLL reference scorer has them. Nothing here imports torch."""

from wlcoref_allen.scoring.corpora import score_corpora
from wlcoref_allen.scoring.scorer import ALL, CONLL, Scorer

__all__ = ["ALL", "CONLL", "Scorer", "score_corpora"]
