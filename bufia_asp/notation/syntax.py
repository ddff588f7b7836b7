"""Parsing one line of the notation, and saying where it goes wrong."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from bufia_asp.base.errors import BufiaError
from bufia_asp.base.resources import resource

Node = Tree[Token] | Token

_OPENERS = {"[": "]", "{": "}", "(": ")", '"': '"', "“": "”"}
_KEYWORDS = (
    "require, tier, class, group, scale, nucleus, onset, coda, allow, score, segments, feature or "
    "settings"
)


@cache
def _parser() -> Lark:
    text = resource("grammars/notation.lark").read_text(encoding="utf-8")
    return Lark(text, parser="lalr", start=["line", "items", "literals"])


@dataclass(frozen=True)
class Line:
    text: str
    source: str
    number: int | None = None

    def error(self, message: str, at: Node | int = 1) -> BufiaError:
        while isinstance(at, Tree):
            at = at.children[0] if at.children else 1
        column = at if isinstance(at, int) else at.column
        return BufiaError(message, self.source, self.number, column, self.text)

    def attached(self, token: Token) -> bool:
        """Whether no space stands before a token."""
        return not self.text[(token.start_pos or 0) - 1].isspace()

    def parse(self, start: str = "line", part: Token | None = None) -> Tree[Token]:
        """The line's tree, or that of one token of it."""
        text = self.text if part is None else " " * (part.start_pos or 0) + part
        try:
            return _parser().parse(text, start)
        except UnexpectedInput as error:
            ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
            column = len(text.rstrip()) + 1 if ended else error.column
            raise self.error(_complaint(text, column, start), column) from None


Statement = tuple[Line, Tree[Token]]


def lines_of(text: str, source: str) -> list[Line]:
    return [Line(line, source, i) for i, line in enumerate(text.split("\n"), 1) if line.strip()]


def parted(nodes: Sequence[Node], mark: str) -> list[list[Node]]:
    """The runs of nodes between the marks."""
    parts: list[list[Node]] = [[]]
    for node in nodes:
        if node == mark:
            parts.append([])
        else:
            parts[-1].append(node)
    return parts


def plain(token: Node) -> str:
    """A symbol's text, without its quotes."""
    assert isinstance(token, Token)
    return unquoted(token) if token.type == "QUOTED" else str(token)


def unquoted(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text[1:-1]) if text[0] == '"' else text[1:-1]


def _complaint(text: str, column: int, start: str) -> str:
    before, found = text[: column - 1], text[column - 1 : column]
    if start == "literals":
        return "a bundle lists features, as in [+back,-low], [lab] or [αback]"
    if found in _OPENERS and _OPENERS[found] not in text[column:].split("[")[0]:
        return f"this {found} is never closed; add {_OPENERS[found]}"
    if start == "line" and not before.strip():
        return f"a constraint begins with * or NAME: *, and another line with {_KEYWORDS}"
    for opener in "{(":
        if before.count(opener) > before.count(_OPENERS[opener]) and not found:
            return f"a {opener} is never closed; add {_OPENERS[opener]}"
    if (
        before.split()[:1] in (["tier"], ["class"], ["feature"], ["group"], ["scale"])
        and "=" not in before
    ):
        return f"write this as {before.split()[0]} NAME = ..., with quotes if the name has spaces"
    if not found:
        return "the line ends too soon; add a segment, a {set} or a [bundle]"
    return f'{found} cannot stand here; if it is a segment, write it in quotes: "{found}"'
