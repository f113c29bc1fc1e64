import pytest

from wlcoref_allen.formats import read_corpus


@pytest.fixture
def save(tmp_path):
    """Write a text, byte for byte, to a path below the test's folder."""

    def save(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    return save


@pytest.fixture
def read(save):
    """Read a text as a corpus file with the given name."""
    return lambda name, text, **options: list(read_corpus(save(name, text), **options))


@pytest.fixture(scope="session")
def english(fixtures):
    return list(read_corpus(fixtures / "english.v4_gold_conll"))
