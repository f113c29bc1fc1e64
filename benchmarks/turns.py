"""Time long calls in short turns, so that a machine's drift meets them all alike."""

import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

Prepare = Callable[[], Callable[[], object]]


@dataclass
class PausedCall:
    pid: int
    connection: Connection
    seconds: float = 0.0
    done: bool = False
    result: Any = None

    def take_turn(self, seconds: float = 1.0) -> None:
        if self.done:
            return
        started = time.perf_counter()
        os.kill(self.pid, signal.SIGCONT)
        self.done = self.connection.poll(seconds)
        os.kill(self.pid, signal.SIGSTOP)
        self.seconds += time.perf_counter() - started
        if self.done:
            self.result = self.connection.recv()


@contextmanager
def paused(prepare: Prepare) -> Iterator[PausedCall]:
    """Run `prepare` in a new process. The call that it returns advances only in its turns."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=_serve, args=(prepare, theirs))
    process.start()
    try:
        theirs.close()
        pid = ours.recv()
        os.kill(pid, signal.SIGSTOP)
        ours.send("start")
        yield PausedCall(pid, ours)
    finally:
        process.kill()
        process.join()


def _serve(prepare: Prepare, connection: Connection) -> None:
    call = prepare()
    connection.send(os.getpid())
    connection.recv()
    connection.send(call())
