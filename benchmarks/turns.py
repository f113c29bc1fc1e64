"""Time long calls in short turns, so that a machine's drift meets them all alike."""

import multiprocessing
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

Prepare = Callable[[], Callable[[], object]]


@dataclass
class PausedCall:
    process: BaseProcess
    connection: Connection
    seconds: float = 0.0
    done: bool = False
    result: Any = None

    def take_turn(self, seconds: float = 1.0) -> None:
        if not self.done:
            started = time.perf_counter()
            self.connection.send(seconds)
            self.wait()
            self.seconds += time.perf_counter() - started

    def wait(self) -> None:
        try:
            self.done, self.result = self.connection.recv()
        except EOFError:
            self.process.join()
            sys.exit(f"the timed process ended with status {self.process.exitcode}")


@contextmanager
def paused(prepare: Prepare) -> Iterator[PausedCall]:
    """Run `prepare` in a new process. The call that it returns advances only in its turns."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=_serve, args=(prepare, theirs))
    process.start()
    try:
        theirs.close()
        call = PausedCall(process, ours)
        call.wait()
        yield call
    finally:
        process.kill()
        process.join()


def _serve(prepare: Prepare, connection: Connection) -> None:
    """The alarm's handler runs between two of torch's operations, so no thread works on."""

    def pause(*_: object) -> None:
        connection.send((False, None))
        signal.setitimer(signal.ITIMER_REAL, connection.recv())

    call = prepare()
    signal.signal(signal.SIGALRM, pause)
    pause()
    try:
        result = call()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
    connection.send((True, result))
