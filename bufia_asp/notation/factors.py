"""Factors from their parse trees: strings with their abbreviations, and graphs."""

import re
from collections.abc import Sequence

from lark import Token, Tree

from bufia_asp.base import limits
from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.bundles import EDGE, Bundle
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import BOUNDARY_BIT
from bufia_asp.factors.shapes import PRECEDENCE, SLOT, SUCCESSOR, Shape, chain, connected, links
from bufia_asp.factors.syllables import PARTS, SYLLABLE_EDGE, Position, Syllables
from bufia_asp.factors.variables import parts_of, reach
from bufia_asp.notation.printing import bundle_text, node_names
from bufia_asp.notation.syntax import Line, Node, plain
from bufia_asp.notation.terms import BEGINNING, END, Terms, require_few_variables
from bufia_asp.notation.two_sides import with_pairs

ANY_TIER = -1
_SUFFIX = re.compile(r"(_\d+|_[^\W\d_]|[₀-₉]+|[ₐ-ₜᵢⱼᵣᵤᵥ])")


def read_alternatives(line: Line, nodes: Sequence[Node], terms: Terms, tier: int) -> Factor:
    """Factors with bars between. The caller gives its position, if it has any, the syllables."""
    [alternatives] = nodes
    assert isinstance(alternatives, Tree)
    *earlier, last = alternatives.children
    assert isinstance(last, Tree)
    part = ""
    if len(last.children) > 2 and last.children[-2] == "in" and last.children[-1] in PARTS:
        part, last = str(last.children[-1]), Tree(last.data, last.children[:-2])
    first, *others = (read_factor(line, tree, terms, tier) for tree in (*earlier, last))
    factor = first._replace(others=tuple(others))
    if others and any(links(each.shape) is None for each in factor.alternatives):
        raise line.error("only strings have alternatives; give each graph a line", last)
    if not part and not any(SYLLABLE_EDGE in each.bundles for each in factor.alternatives):
        return factor
    if not factor.contiguous:
        raise line.error("a position goes with no stars or gaps; for an option, write (C)", last)
    for instance in factor.instances(terms.table):
        segments = [terms.table.extension(b) for b in instance.bundles if b != SYLLABLE_EDGE]
        if len(segments) != 1 and all(mask & BOUNDARY_BIT for mask in segments):
            raise line.error("a position is that of some segment; add one, such as C", last)
    return factor._replace(position=Position(Syllables((), ()), part))


def read_factor(line: Line, tree: Node, terms: Terms, tier: int = ANY_TIER) -> Factor:
    """Each class must have some symbol on the `tier`."""
    assert isinstance(tree, Tree)
    first = tree.children[0]
    if len(tree.children) == 1 and isinstance(first, Tree) and first.data == "parentheses":
        return _Graph(line, terms, tier).read(first)
    return read_string(line, tree.children, terms, tier)


def read_string(
    line: Line, nodes: Sequence[Node], terms: Terms, tier: int, relation: str = SUCCESSOR
) -> Factor:
    """`relation` holds where there is no `...`."""
    string = _String(line, terms, tier, relation)
    string.read(nodes)
    return string.factor(nodes[0])


def parse_factor(text: str, source: str, terms: Terms) -> Factor:
    """A factor typed by itself, with or without its star."""
    starred = re.match(r"\s*([*∗]|require\b)", text)
    line = Line(text if starred else f"*{text}", source)
    return read_alternatives(line, line.parse().children[-1:], terms, ANY_TIER)


class _Items:
    """The bundles of one factor, as they are read."""

    def __init__(self, line: Line, terms: Terms, tier: int) -> None:
        self.line = line
        self.terms = terms
        self.tier = tier
        self.bundles: list[Bundle] = []
        self.nodes: list[Node] = []

    def add_item(self, node: Node) -> None:
        if not (isinstance(node, Token) and node.type == "WORD" and self._has_suffix(node)):
            for bundle in self.terms.bundles(self.line, node):
                self.add(node, bundle)
            return
        # Splitting leaves text and suffixes in turn. A suffix may belong to the item before.
        for place, piece in enumerate(_SUFFIX.split(node)):
            if place % 2:
                self._add_suffix(node, piece)
            elif piece:
                for name in self.terms.names_in(self.line, node, piece):
                    self.add(node, self.terms.named(self.line, node, name))

    def add(self, node: Node, bundle: Bundle) -> None:
        if not self.terms.open and not reach(bundle, self.terms.table) & self.tier:
            where = "without boundaries" if bundle.literals == EDGE.literals else "on this tier"
            message = f"{bundle_text(bundle)} matches no segment {where}; move or change it"
            raise self.line.error(message, node)
        self.bundles.append(bundle)
        self.nodes.append(node)

    def checked(self, factor: Factor, node: Node) -> Factor:
        if factor.width > limits.WIDTH:
            raise self.line.error(f"a factor may have {limits.WIDTH} nodes at most", node)
        require_few_variables(self.line, node, factor.bundles)
        try:
            _require_sound_variables(factor.bundles)
            if not factor.instances(self.terms.table) and not self.terms.open:
                raise BufiaError("no segments fit all its indices and variables; loosen them")
        except BufiaError as error:
            raise self.line.error(error.message, node) from None
        return factor

    def _has_suffix(self, node: Token) -> bool:
        """What reads as known segments and classes is just those."""
        if not _SUFFIX.search(node) or self.terms.reading(self.line, node, str(node)):
            return False
        return not _SUFFIX.match(node) or (bool(self.bundles) and self.line.attached(node))

    def _add_suffix(self, node: Token, suffix: str) -> None:
        last = self.bundles[-1]
        if suffix in ("₀", "_0"):
            self.repeat(node, suffix)
        elif "₀" <= suffix[0] <= "₉":
            message = "write _1 for an index; for one or more, write the item twice, as in C C₀"
            raise self.line.error(message, node)
        elif last.index or last.repeat or last.literals == EDGE.literals:
            raise self.line.error("a segment takes one index, before any star", node)
        else:
            self.bundles[-1] = last._replace(index=suffix)

    def repeat(self, node: Token, mark: str) -> None:
        if self.bundles[-1].repeat:
            raise self.line.error("this item is repeated already; delete this", node)
        self.bundles[-1] = self.bundles[-1]._replace(repeat=mark)


class _String(_Items):
    def __init__(self, line: Line, terms: Terms, tier: int, relation: str) -> None:
        super().__init__(line, terms, tier)
        self.relation = relation
        self.after_gaps: set[int] = set()
        self.optional: list[range] = []

    def read(self, nodes: Sequence[Node]) -> None:
        for node in with_pairs(nodes, self.terms.table):
            if isinstance(node, Token) and node.type == "GAP":
                self.after_gaps.add(len(self.bundles))
            elif isinstance(node, Tree) and node.data == "repeated":
                self._read_repeated(*node.children)
            elif isinstance(node, Tree) and node.data == "parentheses":
                self._read_option(node)
            elif self._is_syllable_edge(node):
                self.bundles.append(SYLLABLE_EDGE)
                self.nodes.append(node)
            else:
                self.add_item(node)

    def factor(self, node: Node) -> Factor:
        slots = range(len(self.bundles))
        loose = {slot for run in self.optional for slot in run}
        if all(slot in loose or self.bundles[slot].repeat for slot in slots):
            raise self.line.error("every item here may be absent; add one that may not", node)
        for slot, bundle in enumerate(self.bundles):
            # Only its place tells one boundary from the other.
            edges = set(re.findall(f"[{BEGINNING}{END}]", bundle.name.replace('"', "x")))
            edges -= {*self.terms.table.segments}
            if (BEGINNING in edges and slot > 0) or (END in edges and slot < slots[-1]):
                message = f"{BEGINNING} can only stand first, and {END} only last"
                raise self.line.error(message, self.nodes[slot])
        relations = [PRECEDENCE if slot in self.after_gaps else self.relation for slot in slots[1:]]
        factor = Factor(chain(*relations), tuple(self.bundles), optional=tuple(self.optional))
        return self.checked(factor, node)

    def _is_syllable_edge(self, node: Node) -> bool:
        """What the table lists is a segment, and with no table anything is."""
        terms = self.terms
        if node not in ("$", "."):
            return False
        return not (terms.open or node in terms.table.numbers or node in terms.classes)

    def _read_repeated(self, item: Node, star: Node) -> None:
        assert isinstance(star, Token)
        if not self.line.attached(star):
            message = (
                "put each constraint on its own line; a star that repeats has no space before it"
            )
            raise self.line.error(message, star)
        self.add_item(item)
        self.repeat(star, "*")

    def _read_option(self, tree: Tree[Token]) -> None:
        inner, *others = tree.children
        if others or not isinstance(inner, Tree):
            raise self.line.error("an option has no commas; for a choice, write {a b}", others[0])
        start = len(self.bundles)
        self.read(inner.children)
        self.optional.append(range(start, len(self.bundles)))


class _Graph(_Items):
    def read(self, tree: Tree[Token]) -> Factor:
        parts = [part for part in tree.children if isinstance(part, Tree)]
        edges = [part.children for part in parts if part.data == "edge"]
        cited = {plain(end) for first, _, second in edges for end in (first, second)}
        names, labels = [], []
        for part in parts[: len(parts) - len(edges)]:
            name, items = self._named(part.children, cited)
            labels.append(self._label(items))
            names.append(name or labels[-1])

        def number(end: Node) -> int:
            """A node is cited by its number from 1, by its name, or by a label that is its own."""
            if plain(end) in map(str, range(1, len(names) + 1)):
                return int(plain(end)) - 1
            if names.count(plain(end)) != 1:
                message = f"no single node is called '{plain(end)}'; name one, as in (x: H, ...)"
                raise self.line.error(message, end)
            return names.index(plain(end))

        lines = {
            (plain(relation), number(first), number(second)) for first, relation, second in edges
        }
        if any(first == second for _, first, second in lines):
            raise self.line.error("an edge joins two different nodes", tree)
        shape = Shape(tuple(labels), tuple(sorted(lines)))
        if not connected(shape):
            raise self.line.error("a factor is connected; add an edge such as x link y", tree)
        factor = Factor(shape, tuple(self.bundles))
        usable = len(set(names)) == len(names) and all(name.isidentifier() for name in names)
        if usable and names != node_names(factor):
            factor = factor._replace(names=tuple(names))
        return self.checked(factor, tree)

    def _named(self, items: list[Node], cited: set[str]) -> tuple[str, list[Node]]:
        """A node's name, and the rest. A colon may also be part of a label."""
        first, *rest = items
        if not isinstance(first, Token) or first.type != "WORD":
            return "", items
        name, colon, label = first.partition(":")
        if rest[:1] == [":"]:
            return str(first), rest[1:]
        if colon and not label and rest:
            return name, rest
        if label and name in cited:
            return name, [first.update(value=label), *rest]
        return "", items

    def _label(self, items: Sequence[Node]) -> str:
        """Among nodes a bare word is a label. Anything else is the bundle of a slot."""
        first = items[0] if items else None
        if len(items) == 1 and isinstance(first, Token) and first.type in ("WORD", "QUOTED"):
            is_class = _SUFFIX.split(first)[0] in self.terms.classes or first in self.terms.classes
            if not is_class and plain(first):
                return plain(first)
        before = len(self.bundles)
        for item in items:
            if isinstance(item, Tree) and item.data != "set":
                raise self.line.error("a graph has no options and no stars", item)
            if not (isinstance(item, Token) and item.type == "GAP"):
                self.add_item(item)
        if len(self.bundles) != before + 1 or self.bundles[-1].repeat:
            raise self.line.error("put commas between the nodes of a graph", first or 1)
        return SLOT


def _require_sound_variables(bundles: Sequence[Bundle]) -> None:
    ranges: dict[str, set[str]] = {}
    set_by_some_item = set()
    for part in parts_of(bundles):
        for agreement in part.agreements:
            ranges.setdefault(agreement.variable, set()).add("a sign")
            set_by_some_item.add(agreement.variable)
        for variable, dimension, relation in part.comparisons:
            ranges.setdefault(variable, set()).add(dimension.name)
            if relation == "=":
                set_by_some_item.add(variable)
    for variable, kinds in ranges.items():
        if len(kinds) > 1:
            both = " and ".join(sorted(kinds))
            raise BufiaError(f"{variable} stands for {both}; use another variable for one")
        if variable not in set_by_some_item:
            raise BufiaError(f"nothing gives {variable} its value; add [{variable}{min(kinds)}]")
