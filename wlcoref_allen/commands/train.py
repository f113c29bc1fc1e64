import argparse
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import mkdtemp

from allennlp.commands import train
from allennlp.commands.subcommand import Subcommand
from allennlp.common.util import SigTermReceived
from overrides import overrides

from wlcoref_allen.errors import InputError


@Subcommand.register("train", exist_ok=True)
class Train(train.Train):
    """The stock command, but it deletes only runs, and one that fails to start leaves no trace."""

    @overrides
    def add_subparser(self, parser: argparse._SubParsersAction) -> argparse.ArgumentParser:
        command = super().add_subparser(parser)
        command.set_defaults(func=_train)
        return command


def _train(args: argparse.Namespace) -> None:
    folder = Path(args.serialization_dir)
    if args.node_rank:
        # It may share a disk with the first node, whose folder is the run. This one has only logs.
        folder = Path(f"{folder.resolve()}.node-{args.node_rank}")
        args.serialization_dir = str(folder)
    if args.recover and not args.force and _has_nothing_to_recover(folder):
        args.recover = False
    else:
        _check_folder(folder, args)
    # The earlier run is set aside below. With both flags, AllenNLP's own error applies.
    args.force = args.force and args.recover
    with nullcontext() if args.recover else _undoing_a_failed_start(folder, args.node_rank):
        train.train_model_from_args(args)
    if not (args.dry_run or args.node_rank):
        print(f"The model is in {folder / 'model.tar.gz'}")


def _has_nothing_to_recover(folder: Path) -> bool:
    """A run may have been killed before it had a folder, or had written its first two files."""
    sizes = {path.name: path.stat().st_size for path in folder.glob("*")}
    is_ours = sizes.keys() <= {"config.json", "meta.json"} and not sizes.get("meta.json")
    if is_ours and sizes.get("config.json"):
        return b'"trainer"' in (folder / "config.json").read_bytes()
    return is_ours


def _check_folder(folder: Path, args: argparse.Namespace) -> None:
    if not folder.is_dir() or not any(folder.iterdir()):
        return
    if not all((folder / name).is_file() for name in ("config.json", "meta.json")):
        advice = "this folder holds files, and they are no training run. Name another"
    elif not (args.recover or args.force):
        advice = "there is a run here. Pass --recover to go on with it, or --force to replace it"
    elif args.recover and (folder / "metrics.json").exists() and not _has_checkpoint(folder):
        advice = "this run has finished, and has no checkpoint to go on from"
    else:
        return
    raise InputError(advice, str(folder))


@contextmanager
def _undoing_a_failed_start(folder: Path, node_rank: int) -> Iterator[None]:
    """Set an earlier run aside, and put it back if the new one fails with nothing to keep."""
    existed = folder.is_dir()
    earlier = list(folder.iterdir()) if existed else []
    aside = mkdtemp(prefix="replaced-", dir=folder.resolve().parent) if earlier else ""
    for path in earlier:
        shutil.move(path, aside)
    try:
        yield
    except Exception as error:
        # The other nodes never hold weights, and their logs tell why they failed.
        if not (isinstance(error, SigTermReceived) or node_rank or any(folder.glob("*.th"))):
            _empty(folder, remove=not existed)
            for path in earlier:
                shutil.move(Path(aside, path.name), path)
        raise
    finally:
        if aside:
            shutil.rmtree(aside)


def _empty(folder: Path, *, remove: bool) -> None:
    for path in folder.glob("*"):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    if remove and folder.is_dir():
        folder.rmdir()


def _has_checkpoint(folder: Path) -> bool:
    return any(folder.glob("model_state_*.th"))
