"""Running clingo on encodings and facts, always in a child process.

A deadline is a value of `clock.now()`. It bounds grounding as well as solving.
"""

import posixpath
import re
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Literal, NamedTuple

from bufia_asp.base import clock, solver_pool
from bufia_asp.base.clock import NEVER as NEVER
from bufia_asp.base.errors import BufiaError
from bufia_asp.base.resources import resource
from bufia_asp.base.solver_pool import WORKERS as WORKERS
from bufia_asp.base.solver_pool import warm_up as warm_up

MEMORY = 4 * 2**30

_NUMBER = re.compile(r"\d+")
_INCLUDE = re.compile(r'^#include "(.+)\.lp"\.$', re.MULTILINE)
_REASONS = {
    "time": "clingo ran out of time",
    "memory": "clingo reached its limit of memory",
    "failed": "clingo stopped without an answer",
}


@cache
def encoding(name: str) -> str:
    return resource(f"encodings/{name}.lp").read_text(encoding="utf-8")


def with_included(names: Iterable[str]) -> list[str]:
    """These encodings and those that they include, each once."""
    found: list[str] = []
    for name in names:
        folder = posixpath.dirname(name)
        included = _INCLUDE.findall(encoding(name))
        found += with_included(posixpath.normpath(posixpath.join(folder, x)) for x in included)
        found.append(name)
    return list(dict.fromkeys(found))


def rules(name: str) -> str:
    """An encoding's own rules, without those that it includes."""
    return _INCLUDE.sub("", encoding(name))


def program(encodings: Iterable[str], facts: Iterable[str], show: Iterable[str] = ()) -> str:
    """One text that needs no files."""
    shown = [f"#show {signature}." for signature in show]
    return "\n".join([*map(rules, with_included(encodings)), *facts, "#show.", *shown])


def sequence(items: Sequence[object]) -> str:
    """The list term ((nil,first),second)."""
    return "(" * len(items) + "nil" + "".join([f",{item})" for item in items])


def quoted(text: str) -> str:
    """Text as an ASP string."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    # clingo would take a null character for the end of the program.
    return '"' + escaped.replace("\0", "\N{SYMBOL FOR NULL}") + '"'


def numbers(atom: str) -> list[int]:
    """The natural numbers in an atom, in order."""
    return list(map(int, _NUMBER.findall(atom)))


class UnfinishedError(BufiaError):
    """clingo did not reach an answer, so nothing follows."""


class SolveResult(NamedTuple):
    """All that a run gave. Unless it has `finished`, the lack of an answer set means nothing."""

    answer_sets: list[list[str]]
    messages: str
    end: Literal["finished", "time", "memory", "failed"]


class Outcome(NamedTuple):
    """The best answer set found, if any, and whether the search ran to its end."""

    atoms: list[str] | None
    finished: bool


class SolveCall:
    """A program at work in a child, while the caller does something else. Dropping it stops it."""

    _child: solver_pool.Child | None = None

    def __init__(
        self,
        text: str,
        deadline: float = NEVER,
        options: Sequence[str] = (),
        memory: int = MEMORY,
        best: bool = True,
    ) -> None:
        """With `best`, each answer of an optimization, or of brave reasoning, replaces the last."""
        self._result = SolveResult([], "", "time")
        self._start = clock.now()
        self._releasing = threading.Lock()
        seconds = deadline - self._start
        if seconds <= 0:
            return
        self._result = SolveResult([], "", "failed")
        self._child = solver_pool.borrow()
        request = {"text": text, "seconds": seconds, "options": list(options)}
        with suppress(OSError, EOFError):  # The child has died, as `result` will find.
            self._child.send(request | {"memory": memory, "best": best})

    def result(self) -> SolveResult:
        """Wait for the end. This alone never raises, whatever clingo says of the program."""
        if self._child is None:
            return self._result
        try:
            found, messages, end, seconds, retiring = self._child.receive()
            clock.waited_until(self._start + seconds)
            self._result = SolveResult(found, "\n".join(messages), end)
            if not retiring:
                with self._releasing:
                    child, self._child = self._child, None
                solver_pool.give_back(child)
        except EOFError:
            pass
        finally:
            self.cancel()
        return self._result

    def outcome(self) -> Outcome:
        found, _, end = self._without_messages()
        return Outcome(found[-1] if found else None, end == "finished")

    def answer_sets(self) -> list[list[str]]:
        found, _, end = self._without_messages()
        if end != "finished":
            raise UnfinishedError(_REASONS[end])
        return found

    def atoms(self) -> list[str]:
        """The shown atoms of a program that has exactly one answer set."""
        found = self.answer_sets()
        if not found:
            raise RuntimeError("clingo found the facts that it was given to be false")
        return found[0]

    def interrupt(self) -> None:
        """For another thread than the one that waits for the result, which will be unfinished."""
        with self._releasing:
            if child := self._child:
                child.kill()
                child.wait()

    def cancel(self) -> None:
        child, self._child = self._child, None
        if child is not None:
            solver_pool.stop(child)

    __del__ = cancel

    def _without_messages(self) -> SolveResult:
        result = self.result()
        if result.messages:  # A misspelt predicate is only a message, and would void a proof.
            raise RuntimeError(result.messages)
        return result


class Queue:
    """Starts programs side by side, but no more at once than there are cores."""

    def __init__(self) -> None:
        self._running: deque[SolveCall] = deque()

    def start(self, text: str, deadline: float = NEVER, options: Sequence[str] = ()) -> SolveCall:
        if len(self._running) == WORKERS:
            self._running.popleft().result()
        self._running.append(SolveCall(text, deadline, options))
        return self._running[-1]


def derive_each(texts: Iterable[str], deadline: float = NEVER) -> Iterator[list[str]]:
    """The shown atoms of programs that have one answer set each, side by side and in order.

    The first ones start at once. Each later text is made while the others run.
    """
    later = iter(texts)
    runs = deque(SolveCall(text, deadline) for text in islice(later, WORKERS))

    def answers() -> Iterator[list[str]]:
        for text in later:
            atoms = runs.popleft().atoms()
            runs.append(SolveCall(text, deadline))
            yield atoms
        while runs:
            yield runs.popleft().atoms()

    return answers()


def answer_sets(text: str, deadline: float = NEVER) -> list[list[str]]:
    return SolveCall(text, deadline, ["0"]).answer_sets()


def solve(text: str, deadline: float, options: Sequence[str] = ()) -> Outcome:
    """Search for one answer set, an optimal one if the program asks, until the deadline."""
    return SolveCall(text, deadline, options).outcome()
