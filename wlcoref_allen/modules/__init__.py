"""The kinds of part that models are assembled from, and the values that they exchange."""

import wlcoref_allen.modules.cluster_merging
import wlcoref_allen.modules.encoders.coupled_lstm
import wlcoref_allen.modules.encoders.recurrent
import wlcoref_allen.modules.encoders.transformer
import wlcoref_allen.modules.encoders.word_vectors
import wlcoref_allen.modules.entity_memory
import wlcoref_allen.modules.spans.span_vectors
import wlcoref_allen.modules.spans.start_to_end
import wlcoref_allen.modules.trees
import wlcoref_allen.modules.word_gate  # noqa: F401
from wlcoref_allen.modules.antecedent_pruners import AntecedentPruner
from wlcoref_allen.modules.encoders.encoder import Encoder
from wlcoref_allen.modules.encoders.pooling import SubwordPooler
from wlcoref_allen.modules.encoders.word_embedders import WordEmbedder
from wlcoref_allen.modules.linkers import Linker
from wlcoref_allen.modules.losses import LinkLoss
from wlcoref_allen.modules.pair_features import PairFeature
from wlcoref_allen.modules.pair_scorers import PairScorer
from wlcoref_allen.modules.proposers import MentionProposer
from wlcoref_allen.modules.span_resolvers import SpanResolver
from wlcoref_allen.modules.spans.candidates import SpanCandidates
from wlcoref_allen.modules.spans.features import SpanFeature
from wlcoref_allen.modules.spans.pruners import SpanPruner
from wlcoref_allen.modules.values import EncodedText, Links, Mentions, Spans, Subwords, Targets

__all__ = [
    "AntecedentPruner",
    "EncodedText",
    "Encoder",
    "LinkLoss",
    "Linker",
    "Links",
    "MentionProposer",
    "Mentions",
    "PairFeature",
    "PairScorer",
    "SpanCandidates",
    "SpanFeature",
    "SpanPruner",
    "SpanResolver",
    "Spans",
    "SubwordPooler",
    "Subwords",
    "Targets",
    "WordEmbedder",
]
