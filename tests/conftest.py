import os
import shutil
import tarfile
from functools import cache
from itertools import product
from pathlib import Path

import pytest

# Before transformers is imported: a test that reached for the hub would fail at once.
os.environ["HF_HUB_OFFLINE"] = "1"
# Training takes a GPU if it sees one, and most tests rely on a CPU's repeatable arithmetic.
os.environ.setdefault("CUDA_VISIBLE_DEVICES", "")

ROOT = Path(__file__).resolve().parents[1]
CORPORA = ROOT.parent / "shared" / "data"
SLOWEST = (
    "test_distributed",
    "test_network",
    "test_processes",
    "test_span_level",
    "test_bundled_models",
    "test_recovery",
)


def unavailable(reason):
    """Skip for want of something that CI provides, so that there its absence is a failure."""
    if os.environ.get("CI", "").lower() in ("true", "1"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def pytest_collection_modifyitems(items):
    """
    Start the long files first, so that no core waits for one at the end. The GPU's tests come last,
    since a process cannot get rid of the pretend device.
    """
    items.sort(key=lambda item: (item.path.parent.name == "gpu", item.path.stem not in SLOWEST))


@pytest.fixture(scope="session")
def fixtures():
    return ROOT / "tests" / "fixtures"


@pytest.fixture(scope="session")
def english(fixtures):
    return fixtures / "english.v4_gold_conll"


@pytest.fixture(scope="session")
def ontonotes(fixtures, tmp_path_factory):
    """The English and Chinese fixtures, laid out as CoNLL-2012 is, in both of its layers."""
    root = tmp_path_factory.mktemp("ontonotes")
    for language, layer in product(("english", "chinese"), ("gold", "auto")):
        folder = root / "data" / language / "annotations"
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(fixtures / f"{language}.v4_gold_conll", folder / f"all.v4_{layer}_conll")
    return root


@pytest.fixture(scope="session")
def corpora():
    """The folder of real corpora, which is no part of the repository."""
    if not CORPORA.is_dir():
        pytest.skip("the real corpora are not in ../shared/data")
    return CORPORA


@pytest.fixture(scope="session")
def skeleton(corpora, tmp_path_factory):
    """The CoNLL-2012 English development set, without its words."""
    from wlcoref_allen.formats import read_corpus

    folder = tmp_path_factory.mktemp("skeleton")
    with tarfile.open(corpora / "conll2012-skeleton" / "development.tar.gz") as archive:
        archive.extractall(folder, filter="data")
    return list(read_corpus(folder, language="english", layer="gold"))


@pytest.fixture(scope="session")
def encoders(tmp_path_factory):
    """Folders of tiny, random transformers: `bert`, `roberta`, `deberta` and `longformer`."""
    from tests.tiny_encoders import build_encoders

    return build_encoders(tmp_path_factory.mktemp("encoders"))


@pytest.fixture(scope="session")
def demo_run(tmp_path_factory):
    """The training folder of the demo model. Tests that change it work on a copy."""
    from tests.running import train

    return train("demo.jsonnet", tmp_path_factory.mktemp("demo") / "run")


@pytest.fixture(scope="session")
def archive(demo_run):
    return demo_run / "model.tar.gz"


@pytest.fixture(scope="session")
def predictor(archive):
    import wlcoref_allen

    return wlcoref_allen.load(archive)


@pytest.fixture(scope="session")
def first_use(tmp_path_factory):
    """The README's first command. Nothing else may use the network: it fetches an encoder once."""
    from tests.running import allennlp_process

    @cache
    def use(model):
        outcome = allennlp_process(
            *("resolve", model, "--to", "text"),
            cwd=tmp_path_factory.mktemp("elsewhere"),
            stdin="Lena lost her keys.\n",
            HF_HUB_OFFLINE="0",
        )
        if "cannot fetch the encoder" in outcome.err:
            unavailable(outcome.error)
        return outcome

    return use


@pytest.fixture(scope="session")
def en_base_first_use(first_use):
    return first_use("en-base")


@pytest.fixture
def unread_paths(monkeypatch):
    """Set the variables that the open configs ask for, where a test reads none of their files."""
    for name in ("TRAIN_DATA", "DEV_DATA", "CORPORA", "LABELLED", "PARENT"):
        monkeypatch.setenv(name, "unread")


@pytest.fixture(scope="session")
def word_files(tmp_path_factory):
    """Tiny stand-ins for vectors and ELMo, by the variable that holds each one's path."""
    from tests.tiny_encoders import build_word_files

    return build_word_files(tmp_path_factory.mktemp("word_files"))
