"""
Print the time and peak memory of prediction for a list of systems, as Dobrovolskii (2021) does.

A system is a config, whose task layers stay untrained, or an archive. Each runs in a process of
its own, one document at a time, and is compared with the first.
"""

import argparse
import json
import multiprocessing
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
import transformers
from allennlp.common import Params
from allennlp.common.plugins import import_plugins
from allennlp.data import DatasetReader, Vocabulary
from allennlp.models import Model
from allennlp.models.archival import load_archive

from wlcoref_allen.configs import find_config
from wlcoref_allen.formats import read_corpus
from wlcoref_allen.predictors import CoreferencePredictor

PAPER_SYSTEMS = [
    f"conll2012/{name}.jsonnet"
    for name in (
        "replica",
        "replica_no_hoi",
        "word_level_roberta",
        "joshi_spanbert_large",
        "xu_choi_merging",
        "xu_choi_no_hoi",
        "kirstain",
    )
]


def read_config(name: str, encoder: str | None) -> Params:
    variables = {"TRAIN_DATA": "", "DEV_DATA": ""}
    if encoder is None:
        return Params.from_file(name, ext_vars=variables)
    sizes = transformers.AutoConfig.from_pretrained(encoder)
    base = json.dumps(str(find_config(name).absolute()))
    with TemporaryDirectory() as folder:
        path = Path(folder, "variant.jsonnet")
        changes = f"encoder:: {json.dumps(encoder)}, encoder_dim:: {sizes.hidden_size}"
        path.write_text(f"(import {base}) {{ {changes} }}")
        config = Params.from_file(path, ext_vars=variables)
    section = config.params["model"].get("encoder", {})
    if section.get("window_size", 0) > sizes.max_position_embeddings:
        section["window_size"] = 512
    return config


def load(system: str, encoder: str | None) -> tuple[Model, DatasetReader]:
    import_plugins()
    if not system.endswith((".jsonnet", ".json")):
        archive = load_archive(system)
        return archive.model, archive.validation_dataset_reader
    config = read_config(system, encoder)
    torch.manual_seed(0)
    model = Model.from_params(config["model"], vocab=Vocabulary())
    return model, DatasetReader.from_params(config["dataset_reader"])


def measure(system: str, args: argparse.Namespace) -> tuple[float, float]:
    """Return seconds, and peak GiB: of the GPU's tensors, or of the whole process on a CPU."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    model, reader = load(system, args.encoder)
    predictor = CoreferencePredictor(model.to(args.device), reader)
    pairs = [(document, None) for document in islice(read_corpus(args.data), 0, None, args.every)]
    list(predictor.annotate([min(pairs, key=lambda pair: len(pair[0].words))], batch_size=1))
    started = time.perf_counter()
    list(predictor.annotate(pairs, batch_size=1))
    seconds = time.perf_counter() - started
    if torch.device(args.device).type == "cuda":
        return seconds, torch.cuda.max_memory_allocated(args.device) / 2**30
    unit = 1 if sys.platform == "darwin" else 1024
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 2**30


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="the corpus to predict on")
    parser.add_argument("systems", nargs="*", default=PAPER_SYSTEMS, help="default: the paper's")
    parser.add_argument("--encoder", help="give every config this one")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--every", type=int, default=1, help="take only every so many documents")
    args = parser.parse_args()

    width = max(map(len, args.systems))
    print(f"{'':{width}}  seconds  ratio  peak GiB  ratio")
    first = None
    for system in args.systems:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            seconds, memory = process.submit(measure, system, args).result()
        first = first or (seconds, memory)
        figures = (
            f"{seconds:7.1f}  {seconds / first[0]:5.2f}  {memory:8.2f}  {memory / first[1]:5.2f}"
        )
        print(f"{system:{width}}  {figures}", flush=True)


if __name__ == "__main__":
    main()
