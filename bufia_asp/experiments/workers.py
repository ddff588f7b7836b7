"""Running many jobs on the local cores, or on a Dask cluster."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, as_completed
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from bufia_asp.base import progress
from bufia_asp.base.errors import BufiaError

T = TypeVar("T")

_WATCH_SECONDS = 0.1


def outcomes(
    work: Callable[..., T],
    jobs: Sequence[tuple[Any, ...]],
    noun: str,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Iterator[tuple[int, T | BaseException]]:
    """As they finish: each job's number, and its result or what went wrong."""
    waiting = [list(range(len(jobs)))] if jobs else []
    task, done = progress.Task(len(jobs)), 0
    while waiting:
        numbers = waiting.pop()
        with _cluster(scheduler) if scheduler else _cores(workers, len(numbers)) as executor:
            task.report(f"{noun} {done:,} of {len(jobs):,} is done", done)
            futures = {executor.submit(work, *jobs[number]): number for number in numbers}
            for future in as_completed(futures):
                if future.cancelled():
                    raise BufiaError("the cluster has gone; start it, and run this again")
                error = future.exception()
                # One dead process fails every local job. Alone, only the guilty one fails again.
                if isinstance(error, BrokenExecutor) and len(numbers) > 1:
                    waiting.append([futures[future]])
                    continue
                done += 1
                task.report(f"{noun} {done:,} of {len(jobs):,} is done", done)
                yield futures[future], error or future.result()


@contextmanager
def _cores(workers: int | None, jobs: int) -> Iterator[Executor]:
    import loky

    count = min(workers or loky.cpu_count(), jobs)
    executor = loky.ProcessPoolExecutor(
        count, initializer=end_with, initargs=(os.getpid(),), env={"OPENBLAS_NUM_THREADS": "1"}
    )
    try:
        yield executor
    finally:
        executor.shutdown(kill_workers=True)


def end_with(parent: int) -> None:
    """A parent that is killed cannot stop its workers, so each watches for that itself.

    Its clingo processes and loky's trackers then end too, because their pipes close.
    """
    import psutil

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_WATCH_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise BufiaError("a cluster needs Dask; in the checkout: pip install '.[dask]'") from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BufiaError(f"no Dask scheduler answers here: {error}", address) from None
    with client:
        yield client.get_executor(pure=False)
