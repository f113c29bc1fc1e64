"""These run on the pretend device, or on CUDA under `CUDA_VISIBLE_DEVICES=0 pytest tests/gpu`."""

import numpy
import pytest
import spacy
import torch
from allennlp.common import Params

import wlcoref_allen.components  # noqa: F401
from tests.pretend_device import pretending
from wlcoref_allen.training.fine_tuning import whole_config

WIDTHS = ("hidden_dim", "hidden_size", "first_dim")


@pytest.fixture
def pretend():
    if torch.cuda.is_available():
        pytest.skip("torch has one accelerator at a time, and here that is CUDA")
    with pretending() as device:
        yield device


@pytest.fixture
def device(request):
    if torch.cuda.is_available():
        return torch.device("cuda", 0)
    return request.getfixturevalue("pretend")


@pytest.fixture(scope="session")
def vectors(tmp_path_factory):
    pipeline, folder = spacy.blank("xx"), tmp_path_factory.mktemp("vectors")
    pipeline.vocab.set_vector("She", numpy.ones(4, dtype="float32"))
    pipeline.to_disk(folder)
    return str(folder)


@pytest.fixture
def tiny_config(archive, encoders, vectors, word_files, unread_paths, monkeypatch, tmp_path):
    """Read a config's reader and model, with tiny encoders, vectors and layers."""
    for name, value in word_files.items():
        monkeypatch.setenv(name, value)

    def shrunk(key, value):
        if isinstance(value, dict):
            return {name: shrunk(name, each) for name, each in value.items()}
        if isinstance(value, list):
            return [shrunk(key, each) for each in value]
        if key in ("model_name", "tokenizer_name"):
            kinds = [kind for kind in encoders if kind in value.lower()]
            return encoders[max(kinds, key=len, default="bert")]
        if key == "spacy_model":
            return vectors
        if key in ("num_layers", "frozen_layers") and value > 4:
            return int(key == "num_layers")
        return 8 if key.removesuffix("s") in WIDTHS else value

    def read(name):
        path = tmp_path / "config.jsonnet"
        path.write_text(f"(import '{name}') {{ encoder_dim:: 16 }}")
        config = Params.from_file(path).as_dict(quiet=True)
        if "parent" in config:
            config["parent"] = str(archive)
        config = whole_config(config, {})
        sections = {key: config[key] for key in ("dataset_reader", "model")}
        return shrunk("", sections)

    return read
