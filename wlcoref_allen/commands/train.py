import argparse
import shutil
from pathlib import Path

from allennlp.commands import train
from allennlp.commands.subcommand import Subcommand
from allennlp.common.checks import ConfigurationError
from overrides import overrides

from wlcoref_allen.errors import InputError


@Subcommand.register("train", exist_ok=True)
class Train(train.Train):
    """The stock command, except that a run which never started does not block the next one."""

    @overrides
    def add_subparser(self, parser: argparse._SubParsersAction) -> argparse.ArgumentParser:
        command = super().add_subparser(parser)
        command.set_defaults(func=_train)
        return command


def _train(args: argparse.Namespace) -> None:
    folder = Path(args.serialization_dir)
    in_use = folder.is_dir() and any(folder.iterdir())
    if in_use and not (args.recover or args.force):
        raise InputError(
            "the folder is not empty. Name another, pass --recover to go on with its run, "
            "or pass --force to delete it",
            str(folder),
        )
    try:
        train.train_model_from_args(args)
    except (InputError, ConfigurationError):
        if not in_use and not any(folder.glob("*.th")):
            shutil.rmtree(folder, ignore_errors=True)
        raise
    if not args.dry_run:
        print(f"The model is in {folder / 'model.tar.gz'}")
