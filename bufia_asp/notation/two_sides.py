"""Classes of pairs: `d:t`, `[+voice]:[-voice]`, `A:` for any surface, `:t` for any source."""

from collections.abc import Sequence

from lark import Token, Tree

from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.bundles import EDGE, Bundle
from bufia_asp.factors.features import BOUNDARY_BIT, FeatureTable
from bufia_asp.factors.pair_table import (
    DELETED,
    INSERTED,
    NOTHING,
    UNDERLYING,
    PairTable,
    sides_of,
)
from bufia_asp.notation.syntax import Node, Statement, plain
from bufia_asp.representations.model import Model

PAIR = "pair_of_classes"
"""The tree that `with_pairs` makes: what stands before the colon, the colon, and what follows."""


def read_pair_table(
    statements: Sequence[Statement], base: FeatureTable | None, model: Model
) -> PairTable:
    """From the `pairs` lines, which list the changes that are possible."""
    if not statements:
        raise BufiaError("the model of pairs needs a line that lists the changes: pairs d:t g:k")
    if not model.paired:
        raise statements[0][0].error(f"pairs do not go with the model {model.name}; delete either")
    if base is None:
        raise statements[0][0].error("pairs need a line that lists the segments, or --features")
    base = base.base if isinstance(base, PairTable) else base
    changes = []
    for line, tree in statements:
        for node in tree.children:
            pair = sides_of(plain(node), base.segments)
            if not pair or pair[0] == pair[1] or not {*pair} <= {NOTHING, *base.segments}:
                message = f"write two different segments of the table, as in d:t, d:{NOTHING}"
                raise line.error(message, node)
            changes.append(pair)
    return PairTable.over(base, changes)


def with_pairs(nodes: Sequence[Node], table: FeatureTable) -> list[Node]:
    """The nodes, where each colon has taken in the items that touch it."""
    if not isinstance(table, PairTable):
        return list(nodes)
    joined: list[Node] = []
    waiting = [piece for node in nodes for piece in _apart(node, table)]
    while waiting:
        node = waiting.pop(0)
        if isinstance(node, Token) and node.type == "COLON":
            before = [joined.pop()] if joined and _touch(joined[-1], node) else []
            after = [waiting.pop(0)] if waiting and _touch(node, waiting[0]) else []
            node = Tree(PAIR, [*before, node, *after])
        elif isinstance(node, Token) and node.type == "STAR":
            node = Tree("repeated", [joined.pop(), node])
        joined.append(node)
    return joined


def _apart(node: Node, table: PairTable) -> list[Node]:
    """The lexer takes a colon for part of a word. A star belongs to the whole pair."""
    if isinstance(node, Tree) and node.data == "repeated":
        item, star = node.children
        return [*_apart(item, table), star]
    if not isinstance(node, Token) or node.type != "WORD" or node in table.numbers:
        return [node]
    pieces: list[Node] = []
    start = node.start_pos or 0
    for text in node.partition(":"):
        if text:
            kind = "COLON" if text == ":" else "WORD"
            pieces.append(Token(kind, text, start, node.line, start + 1, end_pos=start + len(text)))
            start += len(text)
    return pieces


def _touch(first: Node, second: Node) -> bool:
    """Whether two items have no space between them."""
    if any(isinstance(node, Tree) and node.data != "set" for node in (first, second)):
        return False
    last = first.children[-1] if isinstance(first, Tree) else first
    following = second.children[0] if isinstance(second, Tree) else second
    assert isinstance(last, Token)
    assert isinstance(following, Token)
    is_item = not {last.type, following.type} & {"GAP", "STAR", "EDGE"}
    return is_item and last.end_pos == following.start_pos


def on_one_side(bundle: Bundle, side: int, table: PairTable) -> Bundle:
    """A bundle over the segments, as one over the pairs. Side 0 is the underlying one."""
    prefix, gap = ((UNDERLYING, INSERTED), ("", DELETED))[side]
    literals: tuple[str, ...]
    if bundle.segments == (NOTHING,):
        literals, segments = (f"+{gap}",), {NOTHING}
    else:
        literals = tuple(each[0] + prefix + each[1:] for each in bundle.literals)
        segments = set(table.base.spell(table.base.extension(bundle._replace(agreements=()))))
    agreements = tuple(each._replace(feature=prefix + each.feature) for each in bundle.agreements)
    is_listed = bundle.complement or (bundle.segments and NOTHING not in segments)
    if not is_listed and all(each in table.literals for each in literals):
        return Bundle(literals, agreements=agreements)
    # No pair has the boundary on a side, so that stands for an empty class.
    listed = table.spell(table.having(side, segments))
    return Bundle(segments=listed, agreements=agreements) if listed else EDGE


def intersection(first: Bundle, second: Bundle, table: PairTable) -> Bundle | None:
    """None if no pair is in both."""
    literals: list[str] = []
    mask = table.everything & ~BOUNDARY_BIT
    is_listed = False
    for bundle in (first, second):
        mask &= table.extension(bundle._replace(agreements=()))
        if bundle.segments or bundle.complement:
            is_listed = True
        else:
            literals += bundle.literals
    agreements = first.agreements + second.agreements
    if is_listed:
        return Bundle(segments=table.spell(mask), agreements=agreements) if mask else None
    return Bundle(table.bundle(literals).literals, agreements=agreements) if mask else None
