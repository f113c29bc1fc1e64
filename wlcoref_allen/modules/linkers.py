"""The third stage: scoring each mention's possible antecedents."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from allennlp.common import Lazy, Registrable
from overrides import overrides

from wlcoref_allen.modules.antecedent_pruners import AntecedentPruner
from wlcoref_allen.modules.pair_features import PairFeature
from wlcoref_allen.modules.pair_scorers import PairScorer
from wlcoref_allen.modules.values import EncodedText, Links, Mentions


class Linker(torch.nn.Module, Registrable):
    """Scores earlier mentions as antecedents. It is given `input_dim`, a mention's width."""

    def forward(self, text: EncodedText, mentions: Mentions) -> Links:
        raise NotImplementedError


@Linker.register("coarse_to_fine")
class CoarseToFineLinker(Linker):
    """
    s(i, j) = coarse(i, j) + fine(i, j), over the pairs that the coarse score keeps
    (Lee et al. 2018). The pruner learns through its share of the sum.

    # Parameters

    feature_dropout : `float`
        On the joined features.
    """

    def __init__(
        self,
        input_dim: int,
        pruner: Lazy[AntecedentPruner] = Lazy(AntecedentPruner),
        pair_scorer: Lazy[PairScorer] = Lazy(PairScorer),
        features: Sequence[PairFeature] = (),
        feature_dropout: float = 0.0,
    ) -> None:
        super().__init__()
        self.pruner = pruner.construct(input_dim=input_dim)
        self.features = torch.nn.ModuleList(features)
        self.feature_dropout = torch.nn.Dropout(feature_dropout)
        feature_dim = sum(feature.get_output_dim() for feature in features)
        self.pair_scorer = pair_scorer.construct(input_dim=input_dim, feature_dim=feature_dim)

    @overrides
    def forward(self, text: EncodedText, mentions: Mentions) -> Links:
        coarse = self.pruner(mentions)
        nothing = mentions.vectors.new_zeros(*coarse.antecedents.shape, 0)
        embedded = [feature(text, mentions, coarse.antecedents) for feature in self.features]
        # Shape: (num_mentions, num_slots, feature_dim)
        features = self.feature_dropout(torch.cat([nothing, *embedded], dim=-1))
        fine = self.pair_scorer(mentions.vectors, coarse.antecedents, features)
        return replace(coarse, scores=coarse.scores + fine)
