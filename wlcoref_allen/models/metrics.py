from collections.abc import Iterable, Sequence

import torch
from allennlp.training.metrics import Metric
from overrides import overrides

from wlcoref_allen.documents import Cluster, Mention
from wlcoref_allen.scoring import CONLL, Scorer


class ClusterScores(Metric):
    """The named cluster metrics, over the documents since the last reset. Empty before one."""

    def __init__(self, names: Sequence[str] = (*CONLL, "lea", "mention")) -> None:
        self._names = names
        self._scorer: Scorer | None = None

    @overrides(check_signature=False)
    def __call__(self, predicted: Sequence[Cluster], gold: Sequence[Cluster]) -> None:
        self._scorer = self._scorer or Scorer(self._names)
        self._scorer.add(gold, predicted)

    @overrides
    def get_metric(self, reset: bool = False) -> dict[str, float]:
        scores = self._scorer.scores() if self._scorer else {}
        if reset:
            self.reset()
        return scores

    @overrides
    def reset(self) -> None:
        self._scorer = None


class SpanRecall(Metric):
    """The share of gold mentions among the given spans, over the documents since the last reset."""

    def __init__(self) -> None:
        self.reset()

    @overrides(check_signature=False)
    def __call__(self, spans: torch.Tensor, gold: Iterable[Mention]) -> None:
        wanted = set(gold)
        self._wanted += len(wanted)
        self._found += len(wanted.intersection(map(tuple, spans.tolist())))

    @overrides
    def get_metric(self, reset: bool = False) -> float:
        recall = self._found / max(self._wanted, 1)
        if reset:
            self.reset()
        return recall

    @overrides
    def reset(self) -> None:
        self._wanted = 0
        self._found = 0
