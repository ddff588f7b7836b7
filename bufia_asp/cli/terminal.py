"""Results go to standard output or a file; progress and summaries go to standard error."""

import io
import os
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Protocol, TextIO

from bufia_asp.base import progress
from bufia_asp.base.errors import BufiaError

if TYPE_CHECKING:
    import pandas as pd

    from bufia_asp.proof.verdicts import Verdicts

_STATUS = {"proved": 0, "refuted": 1, "unchecked": 3, "undecided": 3, "not claimed": 3}
_WIDTH = 79
_QUIET_SECONDS = 2.0
_shown = False
_lock = threading.Lock()
_done = threading.Event()


class Result(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


def say(text: object) -> None:
    """Tell the user. If nobody can be told, the work and its verdict are none the worse."""
    if text != "":
        with _lock:
            _tell(f"{_erasure()}{text}\n")


def put(content: str | Iterable[str], output: str | None) -> None:
    from bufia_asp.base.saving import write_file

    if output and output != "-":
        write_file(output, content)
        return
    if sys.stdout is None:
        raise BufiaError("it is closed; name a file with -o", "standard output")
    try:
        for piece in [content] if isinstance(content, str) else content:
            with _lock:
                _tell(_erasure())
                sys.stdout.write(piece)
                sys.stdout.flush()
    except BrokenPipeError:  # The reader, such as head, has seen enough.
        _discard(sys.stdout)
    except OSError as error:
        _discard(sys.stdout)
        raise BufiaError(f"cannot write it: {error.strerror}", "standard output") from None


def put_table(frame: "pd.DataFrame", format: str | None, output: str | None) -> None:
    """Without a format, the output's name decides."""
    from bufia_asp.views.frames import format_for, frame_text

    put(frame_text(frame, format_for(format, output)), output)


def put_result(result: Result, as_json: bool, output: str | None, **more: str) -> None:
    import json

    data = result.to_dict() | more if as_json else None
    put(f"{json.dumps(data, indent=2, ensure_ascii=False) if as_json else result}\n", output)


def status_of(verdicts: "Verdicts") -> int:
    return _STATUS[verdicts.status]


@contextmanager
def session() -> Iterator[None]:
    """Streams that take phonetic letters in any locale, and progress while the work lasts."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    _done.clear()
    ticker = threading.Thread(target=_show_progress, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        stop_progress()
        ticker.join()
        _tell(_erasure())


def stop_progress() -> None:
    _done.set()


def _show_progress() -> None:
    """On a terminal one line is rewritten; a log gets a new line now and then."""
    global _shown
    start, pause = time.monotonic(), _QUIET_SECONDS
    on_terminal = sys.stderr is not None and sys.stderr.isatty()
    while not _done.wait(pause):
        line = f"[{time.monotonic() - start:.0f} s] {progress.latest() or 'working'}"
        with _lock:
            if on_terminal:
                _tell(_erasure() + line[:_WIDTH])
                _shown = True
            else:
                _tell(line + "\n")
        pause = 0.25 if on_terminal else 10


def _erasure() -> str:
    """What wipes the line of progress, if there is one. Old Windows consoles lack escape codes."""
    global _shown
    shown, _shown = _shown, False
    return "\r" + " " * _WIDTH + "\r" if shown else ""


def _tell(text: str) -> None:
    if sys.stderr is not None:
        try:
            sys.stderr.write(text)
            sys.stderr.flush()
        except OSError:
            _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Otherwise Python would try once more to write what is left, and fail as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
