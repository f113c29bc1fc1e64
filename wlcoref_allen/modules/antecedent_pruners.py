"""The cheap first look, which keeps a few earlier mentions for each mention."""

import torch
from allennlp.common import Registrable
from overrides import overrides

from wlcoref_allen.modules.checks import check_positive
from wlcoref_allen.modules.values import Links, Mentions


class AntecedentPruner(torch.nn.Module, Registrable):
    """Fills each mention's slots and gives them a first score. It is given `input_dim`."""

    default_implementation = "bilinear"

    def forward(self, mentions: Mentions) -> Links:
        raise NotImplementedError


@AntecedentPruner.register("bilinear")
class BilinearPruner(AntecedentPruner):
    """
    Keeps the best earlier mentions j under s(i, j) = (W g_i + b) · g_j (Dobrovolskii 2021).

    # Parameters

    dropout : `float`
        On W g_i + b.
    chunk_size : `int`
        How many mentions are scored at once, so that no square matrix is ever held.
    """

    def __init__(
        self, input_dim: int, max_antecedents: int = 50, dropout: float = 0.0, chunk_size: int = 256
    ) -> None:
        super().__init__()
        check_positive(max_antecedents=max_antecedents, chunk_size=chunk_size)
        self.projection = torch.nn.Linear(input_dim, input_dim)
        self.dropout = torch.nn.Dropout(dropout)
        self._max_antecedents = max_antecedents
        self._chunk_size = chunk_size

    @overrides
    def forward(self, mentions: Mentions) -> Links:
        vectors = mentions.vectors
        num_slots = min(self._max_antecedents, len(vectors))
        positions = torch.arange(len(vectors), device=vectors.device)
        queries = self.dropout(self.projection(vectors))
        best = []
        seen = 0
        for chunk in queries.split(self._chunk_size):
            # Shape: (chunk_size, 1)
            rows = positions[seen : seen + len(chunk), None]
            seen += len(chunk)
            reach = max(seen, num_slots)
            # Shape: (chunk_size, reach)
            scores = (chunk @ vectors[:reach].T).masked_fill(positions[:reach] >= rows, -torch.inf)
            best.append(scores.topk(num_slots, dim=1))
        # Shape: (num_mentions, num_slots)
        scores, antecedents = map(torch.cat, zip(*best, strict=True))
        mask = antecedents < positions.unsqueeze(1)
        return Links(antecedents, scores.float().masked_fill(~mask, 0.0), mask)
