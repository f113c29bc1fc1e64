"""Time one epoch of `allennlp train`, without validation, against the bare float32 encoder."""

import argparse
from tempfile import TemporaryDirectory
from typing import Any

from allennlp.commands.train import TrainModel
from allennlp.common.util import prepare_environment
from loading import FAST_RECIPE, load, read_config
from measuring import bare_pass, peak_gib, seconds

from wlcoref_allen.formats import read_corpus


def epoch_seconds(args: argparse.Namespace) -> float:
    config = read_config(args.config, args.encoder)
    settings: dict[str, Any] = config.params
    settings |= {"train_data_path": args.data, "validation_data_path": None}
    settings["trainer"] |= {"num_epochs": 1, "checkpointer": None, "callbacks": []}
    prepare_environment(config)
    with TemporaryDirectory() as folder:
        return seconds(TrainModel.from_params(config, serialization_dir=folder, local_rank=0).run)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="the corpus to train on")
    parser.add_argument("--config", default=FAST_RECIPE)
    parser.add_argument("--encoder", help="give the config this one")
    args = parser.parse_args()

    encode = bare_pass(load(args.config, args.encoder)[0].eval().encoder, read_corpus(args.data))
    encode()
    bare, epoch = seconds(encode), epoch_seconds(args)
    print("bare encoder  epoch  ratio  peak GiB")
    print(f"{bare:12.1f}  {epoch:5.1f}  {epoch / bare:5.2f}  {peak_gib():8.2f}")


if __name__ == "__main__":
    main()
