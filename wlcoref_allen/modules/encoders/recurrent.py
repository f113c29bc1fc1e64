from collections.abc import Iterator, Sequence

import torch
from allennlp.common import Lazy
from allennlp.common.checks import ConfigurationError
from allennlp.modules import Seq2SeqEncoder
from overrides import overrides

from wlcoref_allen.documents import Document
from wlcoref_allen.documents.trees import unescape
from wlcoref_allen.modules.encoders.encoder import Encoder
from wlcoref_allen.modules.encoders.word_embedders import WordEmbedder
from wlcoref_allen.modules.values import EncodedText

# Sentences are read in groups of at most this many words, padding included.
_WORDS_PER_CALL = 8192


@Encoder.register("recurrent")
class RecurrentEncoder(Encoder):
    """
    Joins several embeddings of each word, and reads each sentence on its own (Lee et al. 2017).

    # Parameters

    inputs, attended : `Sequence[str]`, optional
        The embedders that `context` reads, and those that attention over a span averages. By
        default `inputs` is all of them, and `attended` is `inputs`.
    context : `Seq2SeqEncoder`
        It is given `input_size`.
    input_dropout, dropout : `float`
        On the embeddings, and on the result.
    """

    def __init__(
        self,
        embedders: dict[str, WordEmbedder],
        context: Lazy[Seq2SeqEncoder],
        inputs: Sequence[str] = (),
        attended: Sequence[str] = (),
        input_dropout: float = 0.0,
        dropout: float = 0.0,
    ) -> None:
        super().__init__()
        self.embedders = torch.nn.ModuleDict(embedders)
        self._widths = {name: embedder.get_output_dim() for name, embedder in embedders.items()}
        self._inputs = list(inputs or sorted(embedders))
        self._attended = list(attended or self._inputs)
        if not embedders or {*self._inputs, *self._attended} != embedders.keys():
            raise ConfigurationError("inputs and attended must name the embedders, and no others")
        self.context = context.construct(input_size=self._width(self._inputs))
        self.input_dropout = torch.nn.Dropout(input_dropout)
        self.dropout = torch.nn.Dropout(dropout)

    @overrides
    def get_output_dim(self) -> int:
        return self.context.get_output_dim()

    @overrides
    def get_attended_dim(self) -> int:
        return self._width(self._attended)

    @overrides
    def forward(self, documents: list[Document]) -> list[EncodedText]:
        return [self._encode(document) for document in documents]

    def _encode(self, document: Document) -> EncodedText:
        device = next(self.parameters()).device
        states = [torch.zeros(0, self.get_output_dim(), device=device)]
        attended = [torch.zeros(0, self.get_attended_dim(), device=device)]
        for sentences in _groups(document):
            embedded = {
                name: self.input_dropout(embedder(sentences).to(device))
                for name, embedder in self.embedders.items()
            }
            inputs = torch.cat([embedded[name] for name in self._inputs], dim=1)
            lengths = torch.tensor([[len(sentence)] for sentence in sentences], device=device)
            # Shape: (num_sentences, sentence_length)
            mask = torch.arange(int(lengths.max()), device=device) < lengths
            padded = inputs.new_zeros(*mask.shape, inputs.size(1)).index_put((mask,), inputs)
            states.append(self.context(padded, mask)[mask])
            attended.append(torch.cat([embedded[name] for name in self._attended], dim=1))
        words = self.dropout(torch.cat(states))
        return EncodedText(document, words, torch.cat(attended), windows=document.sentences)

    def _width(self, names: Sequence[str]) -> int:
        return sum(self._widths[name] for name in names)


def _groups(document: Document) -> Iterator[list[list[str]]]:
    group: list[list[str]] = []
    longest = 0
    for sentence in document.sentences:
        longest = max(longest, len(sentence))
        if group and longest * (len(group) + 1) > _WORDS_PER_CALL:
            yield group
            group, longest = [], len(sentence)
        group.append([unescape(document.words[word]) for word in sentence])
    if group:
        yield group
