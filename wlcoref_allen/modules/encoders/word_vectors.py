"""Frozen word vectors, from a text file or a spaCy model."""

import json
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy
import spacy
import torch
from allennlp.common.checks import ConfigurationError
from allennlp.common.file_utils import cached_path, open_compressed
from overrides import overrides

from wlcoref_allen import assets
from wlcoref_allen.errors import InputError
from wlcoref_allen.modules.encoders.word_embedders import WordEmbedder

# Each word's row, and the rows.
_Table = tuple[dict[str, int], numpy.ndarray]

_WORD2VEC_HEADER = re.compile(r"\d+ \d+")
_ENDS_IN_A_NUMBER = re.compile(r" -?\d[-+.\de]*$")


@WordEmbedder.register("vectors")
class WordVectors(WordEmbedder):
    """
    Looks words up as they are spelled. Vectors have unit length, and an unknown word's is zero.

    The whole table goes into the archive, so words that training never saw keep their vectors.

    # Parameters

    path : `str`, optional
        A GloVe or word2vec text file, which may be compressed.
    spacy_model : `str`, optional
        An installed spaCy model or its folder, in place of `path`.
    max_words : `int`, optional
        Keep only the first words of the source, which are usually the commonest.
    """

    def __init__(
        self, path: str | None = None, spacy_model: str | None = None, max_words: int | None = None
    ) -> None:
        super().__init__()
        name = path or spacy_model
        if not name or (path and spacy_model):
            raise ConfigurationError("word vectors need either a path or a spacy_model")
        key = f"{name} {max_words}" if max_words else name
        if stored := assets.stored(key):
            self._rows, self._table = _load(stored)
        else:
            self._rows, table = (_read_text if path else _read_spacy)(name, max_words)
            norms = numpy.linalg.norm(table, axis=1, keepdims=True)
            table /= numpy.where(norms > 0, norms, 1)
            # The last row, -1, is for unknown words.
            self._table = numpy.pad(table, ((0, 1), (0, 0)))
        if destination := assets.destination(key):
            (destination / "words.json").write_text(json.dumps(self._rows))
            numpy.save(destination / "vectors.npy", self._table)

    @overrides
    def get_output_dim(self) -> int:
        return self._table.shape[1]

    @overrides
    def forward(self, sentences: list[list[str]]) -> torch.Tensor:
        rows = [self._rows.get(word, -1) for sentence in sentences for word in sentence]
        return torch.from_numpy(self._table[rows])


def _load(folder: Path) -> _Table:
    try:
        rows = json.loads((folder / "words.json").read_bytes())
        table = numpy.load(folder / "vectors.npy", allow_pickle=False)
    except (OSError, ValueError, EOFError) as error:
        raise InputError(f"its word vectors are damaged ({error})") from error
    if not numpy.isfinite(table).all():
        raise InputError("its word vectors hold NaN or infinite values")
    return rows, table


def _read_text(path: str, max_words: int | None) -> _Table:
    rows: dict[str, int] = {}
    vectors: list[numpy.ndarray] = []
    promised = 0
    for number, line in enumerate(_read_lines(path), start=1):
        where = f"{path}:{number}"
        try:
            text = line.decode("utf-8-sig").rstrip().replace("\t", " ")
        except UnicodeDecodeError:
            raise InputError("this is not UTF-8. Save the vectors as text", where) from None
        if number == 1 and _WORD2VEC_HEADER.fullmatch(text):
            promised = int(text.split()[0])
        elif text:
            word, vector = _parse(text, len(vectors[0]) if vectors else 0, where)
            rows.setdefault(word, len(vectors))
            vectors.append(vector)
        if len(vectors) == max_words:
            break
    if len(vectors) < min(promised, max_words or promised):
        raise InputError(f"the file stops after {len(vectors)} of its {promised} vectors", path)
    if not vectors:
        raise InputError("the file has no vectors", path)
    return rows, numpy.stack(vectors)


def _read_lines(path: str) -> Iterator[bytes]:
    try:
        if not path.endswith(".zip"):
            with open_compressed(path, "rb", encoding=None) as file:
                yield from file
            return
        with zipfile.ZipFile(cached_path(path)) as packed:
            if len(names := packed.namelist()) != 1:
                raise InputError(f"it holds {len(names)} files. Unpack the one you want", path)
            yield from packed.open(names[0])
    except (OSError, EOFError, lzma.LZMAError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"cannot read the vectors ({error})", path) from error


def _parse(line: str, width: int, where: str) -> tuple[str, numpy.ndarray]:
    # Counted from the right, because a few of GloVe's words have spaces in them.
    word, *numbers = line.rsplit(" ", width or -1)
    try:
        vector = numpy.array(numbers, dtype=numpy.float32)
    except ValueError as error:
        raise InputError(f"expected a word and then numbers ({error})", where) from error
    is_misshapen = len(numbers) < max(width, 1) or _ENDS_IN_A_NUMBER.search(word)
    if is_misshapen or not numpy.isfinite(vector).all():
        raise InputError(f"expected a word and then {width or 'some'} finite numbers", where)
    return word, vector


def _read_spacy(name: str, max_words: int | None) -> _Table:
    try:
        vocab = spacy.load(name).vocab
    except OSError as error:
        raise InputError(
            f"no spaCy model '{name}'. Run: python -m spacy download {name}"
        ) from error
    if not vocab.vectors.key2row:
        raise InputError(f"the spaCy model '{name}' has no word vectors. Use an md or lg model")
    pairs = islice(vocab.vectors.key2row.items(), max_words)
    rows = {vocab.strings[key]: int(row) for key, row in pairs}
    return rows, numpy.array(vocab.vectors.data[: max(rows.values()) + 1])
