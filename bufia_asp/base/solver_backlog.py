"""Programs that clingo works through in the background, on cores that the caller leaves free."""

import threading
from collections.abc import Iterable, Iterator
from itertools import count
from queue import SimpleQueue

from bufia_asp.base.solver import WORKERS, SolveCall

_SPARE = max(1, WORKERS - 1)
_spare_cores = threading.Semaphore(_SPARE)


class Backlog:
    """Iterate for the shown atoms of each program, in order. The caller's core then helps."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts: Iterator[tuple[int, str]] = enumerate(texts)
        self._taking = threading.Lock()
        self._done: SimpleQueue[tuple[int, list[str]] | Exception] = SimpleQueue()
        self._calls: list[SolveCall] = []
        self._threads = [threading.Thread(target=self._work, daemon=True) for _ in range(_SPARE)]
        for thread in self._threads:
            thread.start()

    def __iter__(self) -> Iterator[list[str]]:
        answers: dict[int, list[str]] = {}
        for number in count():
            while number not in answers:
                if self._done.empty() and not self._run_one() and self._is_past_the_end(number):
                    return
                done = self._done.get()
                if isinstance(done, Exception):
                    raise done
                answers.update([done])
            yield answers.pop(number)

    def close(self) -> None:
        """Leave nothing running. The answers that were still to come are lost."""
        self._start_no_more()
        for call in self._calls:
            call.interrupt()
        for thread in self._threads:
            thread.join()

    def _start_no_more(self) -> None:
        with self._taking:
            self._texts = iter(())

    def _is_past_the_end(self, number: int) -> bool:
        return number >= len(self._calls) and self._done.empty()

    def _work(self) -> None:
        going = True
        while going:
            with _spare_cores:
                going = self._run_one()

    def _run_one(self) -> bool:
        """Run the next program, if there is one. A failure is the last answer."""
        with self._taking:
            try:
                number, text = next(self._texts)
                call = SolveCall(text)
            except StopIteration:
                return False
            except Exception as error:
                self._done.put(error)
                return False
            self._calls.append(call)
        try:
            self._done.put((number, call.atoms()))
        except Exception as error:
            self._done.put(error)
            self._start_no_more()
        return True
