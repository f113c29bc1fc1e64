"""What a recurrent encoder reads for each word."""

import shutil
import threading

import torch
from allennlp.common import Registrable
from allennlp.common.file_utils import cached_path
from allennlp.modules.elmo import Elmo, batch_to_ids
from allennlp.modules.seq2vec_encoders import CnnEncoder
from overrides import overrides
from torch.nn.utils.rnn import pack_padded_sequence

from wlcoref_allen import assets
from wlcoref_allen.errors import InputError
from wlcoref_allen.modules.checks import check_positive
from wlcoref_allen.modules.encoders.sequences import pad

# Characters share a row only if their code points differ by a multiple of this prime.
_NUM_CHARACTERS = 8191
# Bounds the padding that one very long word would force on all the others.
_MAX_CHARACTERS = 50
# AllenNLP's ELMo carries its LSTM states from one call to the next.
_ELMO_LOCK = threading.Lock()


class WordEmbedder(torch.nn.Module, Registrable):
    def get_output_dim(self) -> int:
        raise NotImplementedError

    def forward(self, sentences: list[list[str]]) -> torch.Tensor:
        """Embed the words of one or more sentences. Shape: (num_words, output_dim)"""
        raise NotImplementedError


@WordEmbedder.register("character_cnn")
class CharacterCnn(WordEmbedder):
    """Convolutions over a word's characters, with ReLU and max-pooling."""

    def __init__(
        self,
        embedding_dim: int = 8,
        num_filters: int = 50,
        filter_widths: list[int] | None = None,
    ) -> None:
        super().__init__()
        widths = tuple(filter_widths or (3, 4, 5))
        self._shortest = max(widths)
        self.embedding = torch.nn.Embedding(1 + _NUM_CHARACTERS, embedding_dim, padding_idx=0)
        self.convolutions = CnnEncoder(embedding_dim, num_filters, widths)

    @overrides
    def get_output_dim(self) -> int:
        return self.convolutions.get_output_dim()

    @overrides
    def forward(self, sentences: list[list[str]]) -> torch.Tensor:
        words = [word[:_MAX_CHARACTERS] for sentence in sentences for word in sentence]
        rows = [[1 + ord(character) % _NUM_CHARACTERS for character in word] for word in words]
        # A short word is padded to the widest filter, whatever the words beside it are.
        lengths = [max(len(row), self._shortest) for row in rows]
        width, device = max(lengths), self.embedding.weight.device
        ids = torch.tensor([row + [0] * (width - len(row)) for row in rows], device=device)
        mask = torch.arange(width, device=device) < ids.new_tensor(lengths).unsqueeze(1)
        return self.convolutions(self.embedding(ids), mask)


@WordEmbedder.register("character_lstm")
class CharacterLstm(WordEmbedder):
    """
    The two final states of a BiLSTM over a word's characters (Kong and Fu 2019).

    # Parameters

    characters : `WordEmbedder`
        Embeds each character as if it were a word.
    hidden_size : `int`
        Of each direction.
    """

    def __init__(self, characters: WordEmbedder, hidden_size: int = 100) -> None:
        super().__init__()
        check_positive(hidden_size=hidden_size)
        self.characters = characters
        self.lstm = torch.nn.LSTM(characters.get_output_dim(), hidden_size, bidirectional=True)

    @overrides
    def get_output_dim(self) -> int:
        return 2 * self.lstm.hidden_size

    @overrides
    def forward(self, sentences: list[list[str]]) -> torch.Tensor:
        words = [list(word[:_MAX_CHARACTERS] or " ") for sentence in sentences for word in sentence]
        lengths = [*map(len, words)]
        padded, _ = pad(self.characters(words).to(self.lstm.weight_ih_l0.device), lengths)
        packed = pack_padded_sequence(padded, lengths, batch_first=True, enforce_sorted=False)
        # Shape: (2, num_words, hidden_size)
        _, (final, _) = self.lstm(packed)
        return torch.cat(final.unbind(), dim=1)


@WordEmbedder.register("elmo")
class ElmoEmbedder(WordEmbedder):
    """A learned mix of the frozen layers of ELMo (Peters et al. 2018), sentence by sentence."""

    def __init__(self, options_file: str, weight_file: str) -> None:
        super().__init__()
        files = [_carried(name) for name in (options_file, weight_file)]
        try:
            self.elmo = Elmo(*files, num_output_representations=1, dropout=0.0)
        except (OSError, ValueError, KeyError, RuntimeError) as error:
            raise InputError(
                f"'{options_file}' and '{weight_file}' are not the JSON options and the HDF5 "
                f"weights of one ELMo ({error})"
            ) from error

    @overrides
    def get_output_dim(self) -> int:
        return self.elmo.get_output_dim()

    @overrides
    def forward(self, sentences: list[list[str]]) -> torch.Tensor:
        ids = batch_to_ids(sentences).to(next(self.parameters()).device)
        with _ELMO_LOCK:
            self.elmo._elmo_lstm._elmo_lstm.reset_states()
            output = self.elmo(ids)
        return output["elmo_representations"][0][output["mask"]]


def _carried(name: str) -> str:
    """Return the path of a file that the archive keeps a copy of."""
    if stored := assets.stored(name):
        return str(stored / "file")
    path = cached_path(name)
    if destination := assets.destination(name):
        shutil.copyfile(path, destination / "file")
    return path
