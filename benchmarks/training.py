"""
Time one epoch of `allennlp train`, without validation, in a process of its own.

Several configs are compared with the first. One alone is compared with its bare float32 encoder.
"""

import argparse
from itertools import islice
from tempfile import TemporaryDirectory
from typing import Any

import torch
from allennlp.commands.train import TrainModel
from allennlp.common.plugins import import_plugins
from allennlp.common.util import prepare_environment
from loading import FAST_RECIPE, load, read_config
from measuring import bare_pass, in_own_process, peak_gib, seconds

from wlcoref_allen.formats import read_corpus


def time_epoch(name: str, args: argparse.Namespace) -> tuple[float, float]:
    import_plugins()
    config = read_config(name, args.encoder)
    settings: dict[str, Any] = config.params
    settings |= {"train_data_path": args.data, "validation_data_path": None}
    settings["trainer"] |= {"num_epochs": 1, "checkpointer": None, "callbacks": []}
    prepare_environment(config)
    with TemporaryDirectory() as folder:
        run = TrainModel.from_params(config, serialization_dir=folder, local_rank=0).run
        return seconds(run), peak_gib()


def time_bare_encoder(name: str, args: argparse.Namespace) -> tuple[float, float]:
    # Training takes a GPU if there is one.
    device = "cuda" if torch.cuda.is_available() else "cpu"
    encoder = load(name, args.encoder)[0].eval().encoder.to(device)
    bare_pass(encoder, islice(read_corpus(args.data), 1))()
    return seconds(bare_pass(encoder, read_corpus(args.data))), peak_gib()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="the corpus to train on")
    parser.add_argument("configs", nargs="*", default=[FAST_RECIPE])
    parser.add_argument("--encoder", help="give every config this one")
    args = parser.parse_args()

    rows = [(name, time_epoch, name) for name in args.configs]
    if len(rows) == 1:
        rows.insert(0, ("bare encoder", time_bare_encoder, *args.configs))
    width = max(len(label) for label, _, _ in rows)
    print(f"{'':{width}}  seconds  ratio  peak GiB")
    first = None
    for label, measure, name in rows:
        taken, memory = in_own_process(measure, name, args)
        first = first or taken
        print(f"{label:{width}}  {taken:7.1f}  {taken / first:5.2f}  {memory:8.2f}", flush=True)


if __name__ == "__main__":
    main()
