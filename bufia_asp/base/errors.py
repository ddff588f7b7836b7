"""The one exception that the package raises on purpose."""

from collections.abc import Iterable
from typing import NamedTuple, Self


class Choice(NamedTuple):
    """An answer to a question about a file: what it means, and the option that gives it."""

    label: str
    option: str
    value: str | bool = True


class BufiaError(Exception):
    """Bad input or a refused job. `str()` gives the place, the cause and a remedy."""

    choices: tuple[Choice, ...] = ()

    def __init__(
        self,
        message: str,
        source: str | None = None,
        line: int | None = None,
        column: int | None = None,
        text: str | None = None,
    ) -> None:
        super().__init__(message, source, line, column, text)
        self.message = message
        self.source = source
        self.line = line
        self.column = column
        self.text = text

    def offering(self, *choices: Choice) -> Self:
        """The same error, with remedies that a page can offer as buttons."""
        self.choices += choices
        return self

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.source, self.line, self.column) if part)
        lines = [f"{place}: {self.message}" if place else self.message]
        if self.text is not None and self.column:
            start = max(0, self.column - 80)
            shown = self.text[start : start + 160].replace("\t", " ")
            lines += [f"  {shown}", "  " + " " * (self.column - 1 - start) + "^"]
        return "\n".join(lines)


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest known one, or a short list."""
    from difflib import get_close_matches

    names = list(known)
    close = [name for name in names if name.casefold() == wrong.casefold()]
    close += get_close_matches(wrong[:100], names, n=1)
    if close:
        return f"did you mean '{close[0]}'?"
    return f"choose from {', '.join(names[:40])}" if names else "none is defined"
