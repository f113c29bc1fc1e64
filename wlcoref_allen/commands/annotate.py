import argparse
import json
import os
import sys
from contextlib import redirect_stdout
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from allennlp.commands.subcommand import Subcommand
from overrides import overrides

from wlcoref_allen.commands.arguments import add_loading_arguments, add_replace_argument, positive
from wlcoref_allen.errors import InputError
from wlcoref_allen.formats import atomic_output

_JOB_FILE, _DONE_FILE = ".job.json", "_SUCCESS"


@Subcommand.register("annotate")
class Annotate(Subcommand):
    @overrides
    def add_subparser(self, parser: argparse._SubParsersAction) -> argparse.ArgumentParser:
        summary = "Find the chains of a large collection, on many cores or machines."
        command = parser.add_parser(self.name, description=summary, help=summary)
        add_loading_arguments(command)
        command.add_argument(
            "inputs",
            metavar="INPUT",
            nargs="+",
            help="text, JSON lines or Parquet, or folders of them",
        )
        command.add_argument("--output", required=True, type=Path, help="a folder for the shards")
        add_replace_argument(command)
        command.add_argument("--address", help="of a Ray cluster; by default one is started here")
        command.add_argument("--workers", type=positive, help="by default, as many as fit")
        command.add_argument("--threads", type=positive, default=1, help="of each: %(default)s")
        command.add_argument("--gpu", action="store_true", help="give each worker a GPU")
        command.add_argument(
            "--shard-size", type=positive, default=128, help="most documents a file: %(default)s"
        )
        command.set_defaults(func=_annotate)
        return command


def _annotate(args: argparse.Namespace) -> None:
    from wlcoref_allen.api import load

    if not (find_spec("ray") and find_spec("pyarrow")):
        raise InputError("annotate needs an extra: pip install 'wlcoref-allen[ray]'")
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    os.environ.setdefault("RAY_BACKEND_LOG_LEVEL", "fatal")
    if args.address is None:
        # Despite its name, this keeps Ray's ports on the loopback interface on any system.
        os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    from wlcoref_allen.integrations.bulk_inputs import find_inputs
    from wlcoref_allen.integrations.ray_job import Job, run_job

    output, model = args.output.resolve(), _absolute(args.model)
    files = [path for path in find_inputs(args.inputs) if output not in path.parents]
    if not files:
        raise InputError(
            "this command also uses that folder. Name another output", str(args.output)
        )
    settings = {name: getattr(args, name) for name in ("runtime", "threshold", "replace")}
    settings["parser"] = args.parser and _absolute(args.parser)
    _check_output(output, {"model": model, **settings})
    # A mistake is found here, and a download or an export is made once.
    load(model, encoder=args.encoder, **settings)
    (output / _DONE_FILE).unlink(missing_ok=True)
    with atomic_output(output / _JOB_FILE) as stream:
        json.dump({"model": model, **settings}, stream)

    settings |= {"threads": args.threads, "device": "cuda" if args.gpu else "cpu"}
    settings["encoder"] = args.encoder and _absolute(args.encoder)
    job = Job(model, settings, args.include_package, files, output, args.shard_size, args.workers)
    with redirect_stdout(sys.stderr):
        run_job(job, args.address, show_progress=sys.stderr.isatty())
    (output / _DONE_FILE).touch()
    print(f"{args.output}: {_summary(output)}")


def _absolute(name: str) -> str:
    """Workers have other working folders. A bundled model's name is no path, and stays."""
    return str(Path(name).resolve()) if Path(name).exists() else name


def _check_output(folder: Path, job: dict[str, Any]) -> None:
    if (folder / _JOB_FILE).exists():
        if json.loads((folder / _JOB_FILE).read_bytes()) != job:
            raise InputError(
                "its results are of another model or settings. Name another", str(folder)
            )
    elif folder.exists() and {path.name for path in folder.iterdir()} - {f"{_JOB_FILE}.partial"}:
        raise InputError(
            "this folder holds files, and they are no job's. Name another", str(folder)
        )


def _summary(folder: Path) -> str:
    rows = errors = 0
    for path in folder.glob("*.jsonl"):
        with path.open("rb") as shard:
            for line in shard:
                rows += 1
                # In a text, these quotes would be escaped.
                errors += b', "error": ' in line
    return f"{rows - errors:,} results and {errors:,} error rows"
