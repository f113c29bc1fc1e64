"""The numerators and denominators that are summed over documents before any division."""

from dataclasses import dataclass
from typing import NamedTuple


class Score(NamedTuple):
    """Three fractions from 0 to 1."""

    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Tally:
    """Recall is `recalled / key_total`, and precision is `correct / response_total`."""

    recalled: float = 0
    key_total: int = 0
    correct: float = 0
    response_total: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.recalled + other.recalled,
            self.key_total + other.key_total,
            self.correct + other.correct,
            self.response_total + other.response_total,
        )

    def score(self) -> Score:
        """Divide, taking anything over zero as zero."""
        precision = _ratio(self.correct, self.response_total)
        recall = _ratio(self.recalled, self.key_total)
        return Score(precision, recall, _ratio(2 * precision * recall, precision + recall))


def mean_score(scores: list[Score]) -> Score:
    """Average the precisions, the recalls and the F1 values, each on their own."""
    if not scores:
        return Score(0.0, 0.0, 0.0)
    return Score(*(sum(values) / len(scores) for values in zip(*scores, strict=True)))


def _ratio(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator else 0.0
