from collections.abc import Iterator
from itertools import chain

import torch
from allennlp.common import Lazy
from allennlp.common.checks import ConfigurationError
from overrides import overrides

from wlcoref_allen.documents import Document
from wlcoref_allen.modules.encoders.encoder import Encoder
from wlcoref_allen.modules.encoders.pooling import SubwordPooler
from wlcoref_allen.modules.encoders.pretrained import load_splitter, load_transformer
from wlcoref_allen.modules.encoders.subwords import cut_windows
from wlcoref_allen.modules.values import EncodedText

# Windows share a call only if none is padded by more than this share of the longest.
_MAX_PADDING = 0.1


@Encoder.register("transformer")
class TransformerEncoder(Encoder):
    """
    Reads a document in windows that do not overlap, and pools the last layer into word vectors.

    # Parameters

    model_name : `str`
        A name on the Hugging Face hub, or a local folder.
    tokenizer_name : `str`, optional
        The same for the tokenizer, where the model lacks a sound one.
    window_size : `int`
        The most subwords in a window, with its special tokens.
    dropout : `float`
        On the word vectors.
    attention_dropout : `float`, optional
        Replaces the transformer's own rate. Zero lets a CPU train with fused attention.
    pretrained : `bool`
        If false, training starts from random weights, and only the configuration is read.
    subwords_per_call : `int`
        Bounds how many windows the transformer reads at once.
    """

    def __init__(
        self,
        model_name: str,
        tokenizer_name: str | None = None,
        window_size: int = 512,
        pooler: Lazy[SubwordPooler] = Lazy(SubwordPooler),
        dropout: float = 0.0,
        attention_dropout: float | None = None,
        pretrained: bool = True,
        subwords_per_call: int = 2048,
    ) -> None:
        super().__init__()
        self.transformer = load_transformer(
            model_name, pretrained=pretrained, attention_dropout=attention_dropout
        )
        self.splitter = load_splitter(tokenizer_name or model_name)
        if self.splitter.largest_id() >= self.transformer.get_input_embeddings().num_embeddings:
            raise ConfigurationError(f"the tokenizer has more subwords than '{model_name}' knows")
        self.pooler = pooler.construct(input_dim=self.get_output_dim())
        self.dropout = torch.nn.Dropout(dropout)
        self._subwords_per_call = subwords_per_call
        special = self.splitter.special
        self._capacity = window_size - len(special.start) - len(special.end)
        positions = self._count_positions() or window_size
        if self._capacity < 1 or window_size > positions:
            raise ConfigurationError(
                f"window_size is {window_size}, but '{model_name}' needs one from "
                f"{window_size - self._capacity + 1} to {positions}"
            )

    @overrides
    def get_output_dim(self) -> int:
        return self.transformer.config.hidden_size

    @overrides
    def forward(self, documents: list[Document]) -> list[EncodedText]:
        subwords = [self.splitter.split(document.words, self._capacity) for document in documents]
        windows = [self._cut(*pair) for pair in zip(documents, subwords, strict=True)]
        encoded = iter(self._encode(list(chain.from_iterable(windows))))
        nothing = torch.zeros(0, self.get_output_dim(), device=self.transformer.device)
        texts = []
        for document, ids, own_windows in zip(documents, subwords, windows, strict=True):
            # Shape: (num_subwords, word_dim)
            vectors = torch.cat([nothing, *(next(encoded) for _ in own_windows)])
            lengths = torch.tensor([*map(len, ids)], dtype=torch.long, device=vectors.device)
            texts.append(EncodedText(document, self.dropout(self.pooler(vectors, lengths))))
        return texts

    def _cut(self, document: Document, subwords: list[list[int]]) -> list[list[int]]:
        special = self.splitter.special
        windows = cut_windows([*map(len, subwords)], document.sentences, self._capacity)
        return [
            [*special.start, *(id_ for word in window for id_ in subwords[word]), *special.end]
            for window in windows
        ]

    def _encode(self, windows: list[list[int]]) -> list[torch.Tensor]:
        """Return each window's vectors, less its special tokens."""
        special, device = self.splitter.special, self.transformer.device
        padding = getattr(self.transformer.config, "pad_token_id", None) or 0
        vectors = {}
        for group in self._group_by_length([*map(len, windows)]):
            rows = [torch.tensor(windows[index]) for index in group]
            # Shape: (num_windows, num_subwords)
            ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=padding)
            mask = torch.arange(ids.size(1)) < torch.tensor([[len(row)] for row in rows])
            output = self.transformer(input_ids=ids.to(device), attention_mask=mask.to(device))
            for index, states in zip(group, output.last_hidden_state, strict=True):
                vectors[index] = states[len(special.start) : len(windows[index]) - len(special.end)]
        return [vectors[index] for index in range(len(windows))]

    def _group_by_length(self, lengths: list[int]) -> Iterator[list[int]]:
        group: list[int] = []
        for index in sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True):
            width = lengths[group[0]] if group else 0
            full = width * (len(group) + 1) > self._subwords_per_call
            if group and (full or lengths[index] < width * (1 - _MAX_PADDING)):
                yield group
                group = []
            group.append(index)
        if group:
            yield group

    def _count_positions(self) -> int | None:
        positions = getattr(self.transformer.config, "max_position_embeddings", None)
        # RoBERTa and its kin number their positions from after the padding id.
        skipped = getattr(getattr(self.transformer, "embeddings", None), "padding_idx", -1) + 1
        return positions and positions - skipped
