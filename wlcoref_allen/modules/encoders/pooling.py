import torch
from allennlp.common import Registrable
from overrides import overrides


class SubwordPooler(torch.nn.Module, Registrable):
    """Makes one vector of each word's subword vectors. It is given `input_dim`, and keeps it."""

    default_implementation = "attention"

    def forward(self, subwords: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        """
        # Parameters

        subwords : `torch.Tensor`
            Shape: (num_subwords, input_dim)
        lengths : `torch.Tensor`
            How many subwords each word has, at least one. Shape: (num_words,)

        # Returns

        Shape: (num_words, input_dim)
        """
        raise NotImplementedError


@SubwordPooler.register("attention")
class AttentionPooler(SubwordPooler):
    """T_i = Σ_t softmax(w · X_t) X_t, over the subwords t of word i (Dobrovolskii 2021)."""

    def __init__(self, input_dim: int) -> None:
        super().__init__()
        self.attention = torch.nn.Linear(input_dim, 1)

    @overrides
    def forward(self, subwords: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        # Shape: (num_subwords,)
        owners = torch.repeat_interleave(lengths, output_size=len(subwords))
        logits = self.attention(subwords).squeeze(-1).to(subwords.dtype)
        # Shape: (num_words,)
        zeros = logits.new_zeros(len(lengths))
        peaks = zeros.scatter_reduce(0, owners, logits.detach(), "amax", include_self=False)
        # Shape: (num_subwords,)
        weights = (logits - peaks[owners]).exp()
        weights = weights / zeros.index_add(0, owners, weights).index_select(0, owners)
        words = subwords.new_zeros(len(lengths), subwords.size(-1))
        return words.index_add(0, owners, (weights.unsqueeze(-1) * subwords).to(words.dtype))


@SubwordPooler.register("first")
class FirstSubword(SubwordPooler):
    """Has no weights, which suits a model that reads the subwords themselves."""

    @overrides
    def forward(self, subwords: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        return subwords[lengths.cumsum(0) - lengths]
