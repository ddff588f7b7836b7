"""Whole-process time and peak memory of every command, beside the published programs if given.

Run from the project's root: python -m benchmarks.speed [--cpp PATH] [--haskell PATH] [NAME ...]
"""

import compileall
import os
import re
import shlex
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import click

import bufia_asp
from benchmarks.inputs import prepare
from benchmarks.jobs import JOBS, Job

_REPEATED_BELOW = 5


class Run(NamedTuple):
    seconds: float
    megabytes: float
    status: int
    output: str


def run(command: Sequence[str], folder: Path, limit: float, sampled: bool = True) -> Run:
    """Memory is the peak of the whole process tree, sampled from /proc, so it needs Linux."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as messages:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, stdout=output, stderr=messages, start_new_session=True
        )
        peak, over = [0.0], threading.Event()

        def watch() -> None:
            while not over.wait(0.02 if sampled else 1):
                peak[0] = max(peak[0], _resident(process.pid))
                if time.perf_counter() - start > limit:
                    os.killpg(process.pid, signal.SIGKILL)
                    return

        threading.Thread(target=watch, daemon=True).start()
        status = process.wait()
        seconds = time.perf_counter() - start
        over.set()
        output.seek(0)
        messages.seek(0)
        if status == 1:
            sys.stderr.buffer.write(messages.read())
        return Run(seconds, peak[0], status, output.read(10**7).decode(errors="replace"))


def measure(command: Sequence[str], folder: Path, limit: float, repeats: int) -> Run:
    runs = [run(command, folder, limit)]
    while len(runs) < repeats and runs[0].seconds < _REPEATED_BELOW:
        runs.append(run(command, folder, limit, sampled=False))  # Sampling costs a little time.
    seconds = statistics.median(one.seconds for one in runs)
    return runs[0]._replace(seconds=seconds)


def _resident(process: int) -> float:
    try:
        pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
        tasks = Path(f"/proc/{process}/task").iterdir()
        children = [child for task in tasks for child in (task / "children").read_text().split()]
    except OSError:
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20 + sum(map(_resident, map(int, children)))


def _constraints(text: str) -> list[list[set[str]]]:
    lines = (line for line in text.splitlines() if line.startswith(("*", "[")))
    return [[set(b.split(",")) for b in re.findall(r"\[(.*?)\]", line)] for line in lines]


def _beside(peer: Run, ours: Run) -> str:
    if peer.status:
        return f"unfinished at {peer.seconds:,.0f} s, {peer.megabytes:,.0f} MB"
    same = "" if _constraints(peer.output) == _constraints(ours.output) else ", other output"
    ratio = peer.seconds / ours.seconds
    return f"{peer.seconds:,.1f} s ({ratio:,.{int(ratio < 20)}f}×{same}), {peer.megabytes:,.0f} MB"


def _command(job: Job) -> list[str]:
    start = ["-c"] if job.python else ["-m", "bufia_asp"]
    return [sys.executable, *start, *([job.command] if job.python else shlex.split(job.command))]


@click.command()
@click.argument("names", nargs=-1)
@click.option("--corpora", default="../shared/corpora", type=click.Path(True, file_okay=False))
@click.option("--cpp", type=click.Path(True, resolve_path=True), help="The C++ executable.")
@click.option("--haskell", type=click.Path(True, resolve_path=True), help="The Haskell one.")
@click.option("--limit", default=1800, help="Seconds after which a program is stopped.")
@click.option("--repeats", default=9, help="Runs of each quick job; the median counts.")
@click.option("--keep", type=click.Path(file_okay=False), help="Keep the inputs in this folder.")
def main(
    names: tuple[str, ...],
    corpora: str,
    cpp: str | None,
    haskell: str | None,
    limit: int,
    repeats: int,
    keep: str | None,
) -> None:
    """Print a Markdown table of the jobs whose titles hold one of the NAMES, or of all."""
    peers = {name: path for name, path in (("C++", cpp), ("Haskell", haskell)) if path}
    print("| " + " | ".join(["Job", "Seconds", "Target", "MB", *peers]) + " |")
    print("|---" * (4 + len(peers)) + "|")
    # pip compiles a package as it installs it; a checkout needs the same.
    compileall.compile_dir(Path(bufia_asp.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as temporary:
        folder = prepare(Path(keep or temporary), Path(corpora).resolve())
        for job in (j for j in JOBS if not names or any(name in j.title for name in names)):
            ours = measure(_command(job), folder, limit, repeats)
            failed = f" (exit {ours.status})" * (ours.status != job.status)
            shown = ours.output.strip() if job.reports else f"{ours.seconds:.2f}"
            cells = [job.title, shown + failed, job.target, f"{ours.megabytes:,.0f}"]
            for name, path in peers.items():
                given = job.cpp if name == "C++" else job.haskell
                theirs = given and measure([path, *shlex.split(given)], folder, limit, repeats)
                cells.append(_beside(theirs, ours) if theirs else "")
            print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
