import bz2
import gzip
import lzma
import zipfile

import numpy
import pytest
import spacy
import torch

from wlcoref_allen import InputError
from wlcoref_allen.modules.encoders.word_vectors import WordVectors

GLOVE = "the 3 4\n. . . 0 -2\nZoë 0 0\n"
WORDS = [["the", "The"], [". . .", "Zoë"]]
EXPECTED = torch.tensor([[0.6, 0.8], [0, 0], [0, -1], [0, 0]])


@pytest.mark.parametrize(
    "text",
    [GLOVE, "3 2\n" + GLOVE.replace("\n", " \n"), "\ufeff" + GLOVE.replace("\n", "\r\n\r\n")],
    ids=["glove", "word2vec", "windows"],
)
@pytest.mark.parametrize(
    ("suffix", "pack"),
    [("txt", bytes), ("gz", gzip.compress), ("bz2", bz2.compress), ("xz", lzma.compress)],
)
def test_vectors_have_unit_length_and_unknown_words_are_zero(tmp_path, text, suffix, pack):
    path = tmp_path / f"vectors (1).{suffix}"
    path.write_bytes(pack(text.encode()))
    torch.testing.assert_close(WordVectors(str(path))(WORDS), EXPECTED)


def test_a_zip_with_one_file_is_read(tmp_path):
    with zipfile.ZipFile(tmp_path / "glove.zip", "w") as packed:
        packed.writestr("glove.txt", GLOVE)
    torch.testing.assert_close(WordVectors(str(tmp_path / "glove.zip"))(WORDS), EXPECTED)


def test_max_words_keeps_the_first(tmp_path):
    (tmp_path / "glove.txt").write_text(GLOVE)
    vectors = WordVectors(str(tmp_path / "glove.txt"), max_words=1)(WORDS)
    assert vectors.any(dim=1).tolist() == [True, False, False, False]


def test_a_spacy_model_gives_its_vectors(tmp_path):
    pipeline = spacy.blank("en")
    pipeline.to_disk(tmp_path / "bare")
    for word, vector in {"the": [3, 4], ". . .": [0, -2]}.items():
        pipeline.vocab.set_vector(word, numpy.array(vector, dtype="float32"))
    pipeline.to_disk(tmp_path / "md")
    torch.testing.assert_close(WordVectors(spacy_model=str(tmp_path / "md"))(WORDS), EXPECTED)
    with pytest.raises(InputError, match="no word vectors"):
        WordVectors(spacy_model=str(tmp_path / "bare"))
    with pytest.raises(InputError, match="spacy download xx_absent"):
        WordVectors(spacy_model="xx_absent")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no vectors"),
        (b"a 1 2\nb 1\n", r"bad\.txt:2: .* 2 finite numbers"),
        (b"a 1 2\nb 1 2 3\n", r"bad\.txt:2: .* 2 finite numbers"),
        (b"2 2\na 1 2\nb 1 x\n", r"bad\.txt:3: expected a word and then numbers"),
        (b"3 2\na 1 2\n", "stops after 1 of its 3"),
        (b"a 1 nan\n", r"bad\.txt:1"),
        (b"1 2\na \xff\xfe\x00", r"bad\.txt:2: .*UTF-8"),
    ],
)
def test_a_bad_file_is_named_with_its_line(tmp_path, content, message):
    (tmp_path / "bad.txt").write_bytes(content)
    with pytest.raises(InputError, match=message):
        WordVectors(str(tmp_path / "bad.txt"))
