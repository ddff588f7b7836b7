"""A process that does one job at a time, and can be killed without harm to the server."""

import gc
import os
import signal
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Future, wait
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import loky

from bufia_asp.base import progress
from bufia_asp.base.errors import BufiaError
from bufia_asp.experiments.workers import end_with

_WAIT_SECONDS = 0.25
_ABANDONED_SECONDS = 3
"""A job that nobody has asked after for so long gives way to another."""
_RESULTS_KEPT = 12


@dataclass
class _RunningJob:
    name: str
    key: Hashable
    future: "Future[Any]"
    asked: float = field(default_factory=time.monotonic)


class Worker:
    """The page asks for the same job again and again, until it gets the result."""

    def __init__(self, progress_file: Path) -> None:
        self._progress_file = progress_file
        self._lock = threading.Lock()
        self._results: dict[Hashable, Any] = {}
        self._job: _RunningJob | None = None
        self._start()

    def result(self, name: str, key: Hashable, work: Callable[[], Any]) -> Any:
        """What the work returns, or None if it takes more than a moment yet."""
        with self._lock:
            self._collect(key)
            if key in self._results:
                return self._results[key]
            if self._job and self._job.key == key:
                self._job.asked = time.monotonic()
            elif self._job and time.monotonic() - self._job.asked > _ABANDONED_SECONDS:
                self._restart()
            if self._job is None:
                self._progress_file.write_bytes(b"")
                self._job = _RunningJob(name, key, self._executor.submit(_afresh, work))
            future = self._job.future
        wait([future], _WAIT_SECONDS)
        with self._lock:
            self._collect(key)
            return self._results.get(key)

    def progress(self, name: str) -> str:
        job = self._job
        if job and job.name != name:
            return "waiting for other work"
        return self._progress_file.read_text(encoding="utf-8", errors="ignore")

    def cancel(self, name: str) -> None:
        with self._lock:
            if self._job and self._job.name == name:
                self._restart()

    def stop(self) -> None:
        self._executor.shutdown(kill_workers=True)

    def _collect(self, key: Hashable) -> None:
        job = self._job
        if job is None or not job.future.done():
            return
        if isinstance(job.future.exception(), BrokenExecutor):
            self._restart()
            if job.key == key:
                raise BufiaError("the work was stopped, perhaps for want of memory; try less")
            return
        self._job = None
        self._results[job.key] = job.future.result()
        if len(self._results) > _RESULTS_KEPT:
            del self._results[next(iter(self._results))]

    def _start(self) -> None:
        self._progress_file.touch()
        self._executor = loky.ProcessPoolExecutor(
            1,
            initializer=_prepare,
            initargs=(os.getpid(), self._progress_file),
            # loky would take the words that a worker keeps for a leak, and start it again.
            env={"OPENBLAS_NUM_THREADS": "1", "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"},
        )
        self._executor.submit(int)  # It starts now, while the user is still reading.

    def _restart(self) -> None:
        self.stop()
        self._job = None
        self._start()


def _afresh(work: Callable[[], Any]) -> Any:
    progress.report("")
    return work()


def _prepare(parent: int, progress_file: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which stops the rest.
    end_with(parent)
    gc.set_threshold(200_000, 50, 100)  # Or a long table is searched for garbage as it is made.

    def tell_progress() -> None:
        told = ""
        while True:
            if told != (told := progress.latest()):
                progress_file.write_text(told, encoding="utf-8")
            time.sleep(_WAIT_SECONDS)

    threading.Thread(target=tell_progress, daemon=True).start()
    import bufia_asp.workbench.jobs  # noqa: F401
