"""Whole-process time and peak memory of every command, beside the published programs if given.

python -m benchmarks.speed --corpora FOLDER [--wikipron FOLDER] [NAME ...]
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
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import click

import bufia_asp
from benchmarks.inputs import Inputs, MissingError
from benchmarks.jobs import JOBS, Job
from bufia_asp import BufiaError

_MOST_RUNS = 7


class Run(NamedTuple):
    seconds: float
    megabytes: float
    status: int
    output: str
    messages: str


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
        texts = (file.read(10**7).decode(errors="replace") for file in (output, messages))
        return Run(seconds, peak[0], status, *texts)


def measure(command: Sequence[str], folder: Path, limit: float, budget: float) -> Run:
    """The median of as many runs as fit in the budget of seconds, and at least one."""
    runs = [run(command, folder, limit)]
    while len(runs) < _MOST_RUNS and runs[0].seconds * (len(runs) + 1) < budget:
        runs.append(run(command, folder, limit, sampled=False))  # Sampling costs a little time.
    return runs[0]._replace(seconds=statistics.median(one.seconds for one in runs))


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
    note = "" if _constraints(peer.output) == _constraints(ours.output) else ", other output"
    ratio = peer.seconds / ours.seconds
    return f"{peer.seconds:,.1f} s ({ratio:,.1f}×{note}), {peer.megabytes:,.0f} MB"


def _seconds(run: Run, status: int = 0) -> str:
    shown = f"{run.seconds:.2f}" if run.seconds < 10 else f"{run.seconds:,.0f}"
    if run.status != status:
        click.echo(run.messages, err=True)
        return f"{shown} (exit {run.status})"
    # A job that gives up on a proof has not done the job.
    return f"{shown} (undecided)" if ": undecided" in run.messages else shown


@dataclass
class Bench:
    inputs: Inputs
    peers: dict[str, str]
    limit: float
    budget: float
    earlier: Path | None

    def row(self, job: Job) -> list[str]:
        """Seconds by the command line and by Python, megabytes, and the peers."""
        texts = [job.command, job.python, job.haskell]
        try:
            self.inputs.provide(re.findall(r"[\w.-]+", " ".join(texts)))
        except (MissingError, BufiaError) as error:
            return [job.title, str(error).splitlines()[0], "", ""]
        by_command = by_python = ""
        runs = []
        if job.command:
            runs.append(self._measure(sys.executable, "-m", "bufia_asp", *shlex.split(job.command)))
            by_command = _seconds(runs[-1], job.status)
        if job.python:
            runs.append(self._measure(sys.executable, "-c", f"import bufia_asp as b\n{job.python}"))
            # A program that prints anything has taken its own time.
            by_python = runs[-1].output.strip() or _seconds(runs[-1])
        megabytes = max(one.megabytes for one in runs)
        cells = [job.title, by_command, by_python, f"{megabytes:,.0f}"]
        if self.earlier and job.command:
            cells.append(self._in_earlier(self.earlier, job, runs[0]))
        for name, path in self.peers.items():
            if arguments := job.cpp if name == "C++" else job.haskell:
                cells.append(_beside(self._measure(path, *shlex.split(arguments)), runs[0]))
        return cells

    def _in_earlier(self, checkout: Path, job: Job, ours: Run) -> str:
        command = [sys.executable, "-m", "bufia_asp", *shlex.split(job.command)]
        run = self._measure("env", f"PYTHONPATH={checkout}", *command)
        ratio = run.seconds / ours.seconds
        return f"{_seconds(run, job.status)} s ({ratio:.1f}×), {run.megabytes:,.0f} MB"

    def _measure(self, *command: str) -> Run:
        return measure(command, self.inputs.folder, self.limit, self.budget)


def _chosen(jobs: Sequence[Job], names: Sequence[str]) -> list[Job]:
    if names:
        return [job for job in jobs if any(name in job.title for name in names)]
    return [job for job in jobs if not job.slow]


_FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)


@click.command()
@click.argument("names", nargs=-1)
@click.option("--corpora", required=True, type=_FOLDER, help="As docs/results.md lays it out.")
@click.option("--wikipron", type=_FOLDER, help="WikiPron's data/scrape/tsv.")
@click.option("--cpp", type=click.Path(True, resolve_path=True), help="The C++ executable.")
@click.option("--haskell", type=click.Path(True, resolve_path=True), help="The Haskell one.")
@click.option(
    "--earlier",
    type=_FOLDER,
    help="A checkout of another release, to time beside. It must be able to read the grammars in"
    " the --keep folder, so let it write them.",
)
@click.option("--limit", default=1800, help="Seconds after which a program is stopped.")
@click.option("--budget", default=1.5, help="Seconds in which a quick job is repeated.")
@click.option("--keep", type=click.Path(file_okay=False), help="Keep the inputs in this folder.")
def main(
    names: tuple[str, ...],
    corpora: Path,
    wikipron: Path | None,
    cpp: str | None,
    haskell: str | None,
    earlier: Path | None,
    limit: int,
    budget: float,
    keep: str | None,
) -> None:
    """Print Markdown tables of the jobs with one of the NAMES in their titles, or of all."""
    peers = {name: path for name, path in (("C++", cpp), ("Haskell", haskell)) if path}
    # pip compiles a package as it installs it; a checkout needs the same.
    compileall.compile_dir(Path(bufia_asp.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(keep or temporary)
        folder.mkdir(parents=True, exist_ok=True)
        bench = Bench(Inputs(folder, corpora, wikipron), peers, limit, budget, earlier)
        for heading, jobs in JOBS.items():
            if not (chosen := _chosen(jobs, names)):
                continue
            columns = ["Job", "Seconds", "From Python", "MB"]
            if earlier:
                columns.append("Earlier")
            if any(job.cpp for job in chosen):
                columns += peers
            print(f"\n### {heading}\n\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
            for job in chosen:
                print(f"| {' | '.join(bench.row(job))} |", flush=True)


if __name__ == "__main__":
    main()
