"""Bulk annotation on Ray Data. Importing this needs the extra `ray`."""

import hashlib
import json
import logging
import warnings
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TextIO

import pyarrow
import ray
from more_itertools import chunked
from ray.data import ActorPoolStrategy, DataContext, Datasource, ReadTask, TaskPoolStrategy
from ray.data.block import BlockAccessor, BlockMetadata
from ray.data.checkpoint import CheckpointConfig
from ray.data.datasource import BlockBasedFileDatasink
from ray.exceptions import RayError

from wlcoref_allen.errors import InputError
from wlcoref_allen.formats import atomic_output
from wlcoref_allen.integrations.bulk_inputs import read_inputs
from wlcoref_allen.integrations.bulk_worker import Annotator

# Ray would otherwise start a dead worker again for ever.
_RETRIES = 3
# It reserves one to cut the shards and one to skip finished work, and hardly uses either.
_RAYS_OWN_CPUS = 2
_WORKERS_PER_FILE_TASK = 16


@dataclass(frozen=True)
class Job:
    """`settings` are those of `load`. Without a number of `workers`, they fill the cluster."""

    model: str
    settings: dict[str, Any]
    packages: Sequence[str]
    files: Sequence[Path]
    output: Path
    shard_size: int
    workers: int | None


def run_job(job: Job, address: str | None, show_progress: bool) -> None:
    """Annotate the documents that `job.output` does not hold yet."""
    # Only here, since the tasks that read and write import this module too.
    import torch

    threads = job.settings["threads"]
    # Ray's CPUs are only a count, so a local one is given more than there are cores.
    cpus = (job.workers or max(torch.get_num_threads() // threads, 1)) * threads + _RAYS_OWN_CPUS
    local = {"include_dashboard": False, "num_cpus": cpus} if address is None else {}
    try:
        ray.init(address or "local", logging_level=logging.ERROR, log_to_driver=False, **local)
    except (ConnectionError, ValueError) as error:
        raise InputError(f"cannot reach Ray: {error}", address or "") from error
    try:
        _configure(job, show_progress)
        # Its notice that the limits on retries are to move is for us, and not for the user.
        with warnings.catch_warnings(action="ignore"):
            _execute(job)
    except RayError as error:
        cause = str(error).strip().splitlines()[-1]
        raise InputError(f"the job stopped ({cause}). Run it again to go on") from error
    finally:
        ray.shutdown()


def _configure(job: Job, show_progress: bool) -> None:
    logging.getLogger("ray.data").setLevel(logging.ERROR)
    context = DataContext.get_current()
    context.enable_progress_bars = show_progress
    context.enable_operator_progress_bars = False
    context.checkpoint_config = CheckpointConfig(
        "key", str(job.output / ".finished"), delete_checkpoint_on_success=False
    )
    context.checkpoint_config.checkpoint_actor_pool_max_size = 1


def _execute(job: Job) -> None:
    resources, threads = ray.cluster_resources(), job.settings["threads"]
    free, gpus = resources.get("CPU", 0) - _RAYS_OWN_CPUS, int(job.settings["device"] == "cuda")
    room = max(int(free // threads), 1) if free >= 0 else 0
    room = min(room, int(resources.get("GPU", 0))) if gpus else room
    workers = job.workers or room
    if not 0 < workers <= room:
        raise InputError(f"the cluster has room for {room} such workers")
    # Reading and writing are so light that they reserve nothing.
    file_tasks = workers // _WORKERS_PER_FILE_TASK + 1
    documents = ray.data.read_datasource(
        _Inputs(job.files, job.shard_size),
        num_cpus=0,
        compute=TaskPoolStrategy(file_tasks),
        # With fewer files than its default, Ray would cut every block into small pieces.
        override_num_blocks=min(len(job.files), workers),
    )
    results = documents.repartition(target_num_rows_per_block=job.shard_size).map_batches(
        Annotator,
        fn_constructor_args=(job.model, job.settings, job.packages),
        compute=ActorPoolStrategy(size=workers),
        num_cpus=min(threads, free),
        num_gpus=gpus,
        max_restarts=_RETRIES,
        max_task_retries=_RETRIES,
    )
    results.write_datasink(
        _Shards(job.output), ray_remote_args={"num_cpus": 0}, concurrency=file_tasks
    )


class _Inputs(Datasource):
    def __init__(self, files: Sequence[Path], block_size: int) -> None:
        super().__init__()
        self._files, self._block_size = files, block_size

    def estimate_inmemory_data_size(self) -> None:
        return None

    def get_read_tasks(self, parallelism: int, *args: Any, **kwargs: Any) -> list[ReadTask]:
        unknown = BlockMetadata(num_rows=None, size_bytes=None, exec_stats=None, input_files=None)
        count = min(parallelism, len(self._files))
        shares = (self._files[first::count] for first in range(count))
        return [
            ReadTask(partial(_read_blocks, share, self._block_size), unknown) for share in shares
        ]


def _read_blocks(files: Sequence[Path], size: int) -> Iterator[pyarrow.Table]:
    tasks = (
        {
            "source": source,
            **({"error": found.message} if isinstance(found, InputError) else {"input": found}),
        }
        for path in files
        for source, found in read_inputs(path)
    )
    for chunk in chunked((json.dumps(task, default=str) for task in tasks), size):
        # By place and content, so that a document that has been mended is done again.
        keys = [hashlib.sha256(task.encode()).hexdigest()[:32] for task in chunk]
        yield pyarrow.table({"key": keys, "task": chunk})


class _Shards(BlockBasedFileDatasink):
    def __init__(self, folder: Path) -> None:
        super().__init__(str(folder), file_format="jsonl")

    def open_output_stream(self, path: str) -> AbstractContextManager[TextIO]:
        return atomic_output(path)

    def write_block_to_file(self, block: BlockAccessor, file: TextIO) -> None:
        file.writelines(block.to_arrow()["lines"].to_pylist())
