"""Grammars from the notation, statement by statement."""

from collections import defaultdict
from collections.abc import Iterable

from lark import Token, Tree

from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.shapes import PRECEDENCE
from bufia_asp.notation.body import Body, is_row_of_bundles
from bufia_asp.notation.document import Document
from bufia_asp.notation.feature_lines import read_table
from bufia_asp.notation.header import (
    read_claims,
    read_learner,
    read_model,
    read_settings,
)
from bufia_asp.notation.printing import FORMAT
from bufia_asp.notation.score_lines import is_row_of_cells
from bufia_asp.notation.score_tables import rules_of_tables
from bufia_asp.notation.syntax import Line, Statement, lines_of
from bufia_asp.notation.terms import Terms
from bufia_asp.notation.two_sides import read_pair_table
from bufia_asp.readers.transcription import Transcription
from bufia_asp.representations.model import Model
from bufia_asp.representations.two_level import Pairs
from bufia_asp.settings import Settings


def parse_text(text: str, source: str = "the grammar") -> Document:
    return parse_lines(lines_of(text, source))


def parse_lines(
    lines: Iterable[Line],
    table: FeatureTable | None = None,
    *,
    model: Model | None = None,
    boundaries: bool | None = None,
    strict: bool = True,
) -> Document:
    """`table`, `model` and `boundaries` take the place of what the lines say themselves."""
    # A learned file may have 100,000 rows of the same few bundles. The body has those parsed once.
    statements = [(line, None if is_row_of_bundles(line) else _parsed(line)) for line in lines]
    by_kind: defaultdict[str, list[Statement]] = defaultdict(list)
    for line, tree in statements:
        if tree is not None:
            by_kind[tree.data].append((line, tree))

    given = read_settings(by_kind["settings"])
    if boundaries is not None:
        given["boundaries"] = boundaries
    if by_kind["pairs"]:
        given.setdefault("model", Pairs.name)
    settings = Settings.pick(given)
    word_model = read_model(by_kind["model"], by_kind["settings"], given, model)
    own_table = read_table(by_kind["segments"], by_kind["feature"])
    table = table or own_table
    if word_model.paired or by_kind["pairs"]:
        table = read_pair_table(by_kind["pairs"], table, word_model)

    body = Body(Terms(table), settings, word_model, strict)
    for line, tree in statements:
        if tree is None:
            body.read_row_of_bundles(line)
        elif act := getattr(body, f"read_{tree.data}", None):
            act(line, tree.children)
        if model and model.relation == PRECEDENCE and (tree is None or tree.data == "constraint"):
            body.require_gaps(line)
    tiers = body.finish()
    score = (*rules_of_tables(by_kind["score_table"], body.terms), *body.score.rules)
    return Document(
        body.terms.table,
        tiers,
        settings,
        word_model,
        Transcription.pick(given),
        claims=read_claims(by_kind["claims"], given, tiers),
        limited="k" in given,
        open=body.terms.open,
        classes=body.terms.classes,
        dimensions=body.terms.dimensions,
        learner=read_learner(by_kind["learner"], given),
        score=score,
    )


def kind_of(line: Line) -> str:
    """The name of a line's rule in grammars/notation.lark."""
    return "constraint" if is_row_of_bundles(line) else str(_parsed(line).data)


def _parsed(line: Line) -> Tree[Token]:
    # A score of format 2 has thousands of long lines, also when it has been saved again.
    if line.text.startswith("score |"):
        return Tree("score_table", [Token("SCORE_LINE", line.text)])
    if is_row_of_cells(line):
        return Tree("row_of_cells", [])
    tree = line.parse()
    if tree.data == "format" and str(tree.children[0]) not in map(str, range(1, FORMAT + 1)):
        message = f"this release reads formats 1 to {FORMAT}; upgrade bufia_asp to open this file"
        raise line.error(message, tree)
    return tree
