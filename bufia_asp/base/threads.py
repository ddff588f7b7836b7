"""Work in the background, for what releases the GIL: clingo, NumPy and child processes."""

import os
import queue
import threading
from collections.abc import Callable, Sequence
from functools import cache
from typing import Generic, TypeVar

T = TypeVar("T")

WORKERS = min(4, os.cpu_count() or 1)


class Pending(Generic[T]):
    """Work on a daemon thread. Grounding ignores Ctrl-C, but the thread that waits does not."""

    def __init__(self, work: Callable[[], T]) -> None:
        self._work = work
        self._done = threading.Event()
        self._error: BaseException | None = None
        _queue(os.getpid()).put(self._run)

    def _run(self) -> None:
        try:
            if not self._done.is_set():
                self._value = self._work()
        except BaseException as error:
            self._error = error
        del self._work
        self._done.set()

    def cancel(self) -> None:
        self._done.set()

    def result(self) -> T:
        self._done.wait()
        if self._error:
            raise self._error
        return self._value


@cache
def _queue(process: int) -> "queue.SimpleQueue[Callable[[], None]]":
    """The workers' queue. A forked process has no threads, so each process makes its own."""
    tasks: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()

    def serve() -> None:
        while True:
            tasks.get()()

    for _ in range(WORKERS):
        threading.Thread(target=serve, daemon=True).start()
    return tasks


def gather(jobs: Sequence[Pending[T]]) -> list[T]:
    try:
        return [job.result() for job in jobs]
    except BaseException:
        for job in jobs:
            job.cancel()
        raise
