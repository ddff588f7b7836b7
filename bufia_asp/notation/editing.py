"""Changing a grammar's text a law at a time, and leaving the rest as its author wrote it."""

from collections.abc import Iterator
from typing import NamedTuple

from bufia_asp.base.errors import BufiaError
from bufia_asp.notation.statements import kind_of
from bufia_asp.notation.syntax import Line, lines_of, plain

OFF = "% off: "
"""A line that begins so is a comment, which can be made a statement again."""
_CONSTRAINTS = ("constraint", "published")
_LAWS = (*_CONSTRAINTS, "template", "allow")
_DETAILS = ("details", "exceptions")
_OF_THE_SCORE = ("score", "score_table", "row_of_cells")


class WrittenLine(NamedTuple):
    number: int
    text: str
    kind: str
    tier: str
    on: bool

    @property
    def is_constraint(self) -> bool:
        return self.kind in _CONSTRAINTS


def laws_in(text: str) -> list[WrittenLine]:
    """The constraints, templates and members of a sound grammar, switched on or off."""
    return [line for line in _statements(text) if line.kind in _LAWS]


def switched(text: str, number: int, on: bool) -> str:
    """The text with the law on this line, and the details below it, switched on or off."""
    lines = text.split("\n")
    for line in _statements(text):
        if line.number > number and line.kind in (*_LAWS, "tier"):
            break
        if line.number == number or (line.number > number and line.kind in _DETAILS):
            lines[line.number - 1] = line.text if on else OFF + line.text
    return "\n".join(lines)


def all_on(text: str) -> str:
    return "\n".join(line.removeprefix(OFF) for line in text.split("\n"))


def with_law(text: str, law: list[str], tier: str, definition: str) -> str:
    """The text with these lines at the end of a tier, which is defined first if it is new."""
    statements = [line for line in _statements(text) if line.kind not in _OF_THE_SCORE]
    above = [line for line in statements if line.tier == tier]
    if tier and not above:
        above, law = statements, ["", definition, *law]
    place = above[-1].number if above else 0
    lines = text.split("\n")
    return "\n".join([*lines[:place], *law, *(lines[place:] or [""])])


def _statements(text: str) -> Iterator[WrittenLine]:
    tier = ""
    for written in lines_of(text, "the grammar"):
        on = not written.text.startswith(OFF)
        line = Line(written.text.removeprefix(OFF), written.source, written.number)
        try:
            kind = kind_of(line)
        except BufiaError:
            continue  # It is a comment like any other, or else reading the grammar reports it.
        if kind == "tier" and on:
            tier = plain(line.parse().children[0])
        if kind != "blank":
            yield WrittenLine(line.number or 0, line.text, kind, tier, on)
