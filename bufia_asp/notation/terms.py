"""The items of the notation, each of which names a class: segments, bundles, sets and names."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from lark import Token, Tree

from bufia_asp.base import limits
from bufia_asp.base.errors import BufiaError, suggestion
from bufia_asp.factors.bundles import ANY, EDGE, Bundle, Dimension
from bufia_asp.factors.features import BOUNDARY, FeatureTable
from bufia_asp.factors.names import major_classes
from bufia_asp.factors.pair_table import NOTHING, PairTable
from bufia_asp.factors.variables import parts_of, reach
from bufia_asp.ipa.letters import letters, look_alike
from bufia_asp.notation.literals import BundleReader
from bufia_asp.notation.printing import bundle_text, quote
from bufia_asp.notation.syntax import Line, Node, parted, plain
from bufia_asp.notation.two_sides import PAIR, intersection, on_one_side, with_pairs
from bufia_asp.readers.segmentation import Segmenter

BEGINNING, END = "⋊", "⋉"
_HASH = EDGE._replace(name=BOUNDARY)
_NEVER_PLAIN = re.compile(r"(?!)")


class Terms:
    """With no table, each symbol that is met becomes a segment."""

    def __init__(
        self,
        table: FeatureTable | None,
        classes: Mapping[str, Bundle] | None = None,
        dimensions: Mapping[str, Dimension] | None = None,
    ) -> None:
        self.open = table is None
        self.table = table or FeatureTable.of(())
        self.classes = dict(classes or {})
        self.dimensions = dict(dimensions or {})
        self.brackets = BundleReader(table, self.dimensions)
        self._known: dict[str, Bundle] = {}

    @cached_property
    def _major_classes(self) -> Mapping[str, Bundle]:
        """`C` and `V` need no class line, if some feature tells them apart."""
        return major_classes(self.table)

    def vowels(self) -> Bundle | None:
        """The class `V`, if it has a line or the table tells it."""
        if "V" not in self.classes and "V" in self._major_classes:
            if "V" in self.table.numbers:
                return self._major_classes["V"]
            self.classes["V"] = self._major_classes["V"]
        return self.classes["V"]._replace(name="V") if "V" in self.classes else None

    def union(self, line: Line, nodes: Sequence[Node]) -> Bundle:
        """One class, written as a bundle or as a list with or without braces."""
        bundle = self._joined(line, nodes)
        if bundle.variable:
            raise line.error("a variable has no meaning outside a constraint", nodes[0])
        return bundle

    def bundles(self, line: Line, node: Node, listed: bool = False) -> list[Bundle]:
        """An item's bundles: several, where symbols were typed with no spaces between."""
        if isinstance(node, Tree):
            return [self._pair(line, node) if node.data == PAIR else self._set(line, node)]
        if node.type == "EDGE":
            return [_HASH]
        if node.type == "BUNDLE":
            if node not in self._known:
                self._known[str(node)] = self._nonempty(
                    line, node, self.brackets.bundle(line, node)
                )
            return [self._known[node]]
        if node.type == "QUOTED":
            return [self.segment(line, node, plain(node))]
        names = [str(node)] if listed else self.names_in(line, node, str(node))
        return [self.named(line, node, name) for name in names]

    def named(self, line: Line, node: Token, name: str) -> Bundle:
        """A class, a segment or an edge of the word."""
        if name not in self.classes and name not in self.table.numbers:
            if name in (BEGINNING, END):
                return EDGE._replace(name=name)
            if name in self._major_classes:
                self.classes[name] = self._major_classes[name]
        if name in self.classes:
            return self.classes[name]._replace(name=name)
        return self.segment(line, node, name)

    def names_in(self, line: Line, node: Token, text: str) -> list[str]:
        """The segments and classes in text that has no spaces."""
        if names := self.reading(line, node, text):
            return names
        if self.open and len(units := letters(text)) > 1:
            if {*self.classes, BEGINNING, END}.isdisjoint(units):
                message = f'write "{text}" in quotes for one segment, or {" ".join(units)}'
                raise line.error(message, node)
            return units
        return [text]

    def reading(self, line: Line, node: Token, text: str) -> list[str] | None:
        """The same, if they are all known already."""
        if text in self.classes or text in self.table.numbers:
            return [text]
        if self.open or len(text) > 100:
            return None
        own = {*self.table.segments, *self.classes}
        for known in (own, own | {*self._major_classes, BEGINNING, END}):
            try:
                names = Segmenter(known).read(text)
            except BufiaError as error:
                raise line.error(error.message, node) from None
            if known.issuperset(names):
                return names
        return None

    def segment(self, line: Line, node: Node | int, name: str) -> Bundle:
        if name not in self.table.numbers:
            if not self.open or len(name.split()) != 1:
                known = [*self.table.segments, *self.classes]
                twin = look_alike(name, known)
                hint = f"did you mean '{twin}'?" if twin else suggestion(name, known)
                raise line.error(f"no segment or class '{name[:40]}'; {hint}", node)
            self.table = FeatureTable.of([*self.table.segments, name], (), line.source)
        return self._listing((name,))

    def _listing(self, segments: tuple[str, ...]) -> Bundle:
        if segments == (BOUNDARY,):
            return EDGE
        if len(segments) == 1:
            # Where no table says that `ts` is one segment, it must print with its quotes.
            long = self.open and len(letters(segments[0])) > 1
            if long or segments[0] in self.classes:
                return Bundle(segments=segments, name=quote(segments[0], _NEVER_PLAIN))
        return Bundle(segments=segments)

    def _joined(self, line: Line, nodes: Sequence[Node]) -> Bundle:
        items = with_pairs(nodes, self.table)
        bundles = [b for node in items for b in self.bundles(line, node, listed=True)]
        if len(bundles) == 1:
            return bundles[0]
        # A set prints as it was written, if it has more in it than segments.
        listed = all(b == _HASH or (len(b.segments) == 1 and not b.name) for b in bundles)
        name = "{" + " ".join(map(bundle_text, bundles)) + "}"
        if any(bundle.variable for bundle in bundles):
            return Bundle(union=tuple(bundles), name=name)
        if self.open and not all(_is_finite(bundle) for bundle in bundles):
            raise line.error("without a segments line, a list holds only segments", nodes[0])
        spelled = (s for bundle in bundles for s in self.table.spell(self.table.extension(bundle)))
        listing = self._listing(tuple(dict.fromkeys(spelled)))
        if listed and not any(bundle.complement for bundle in bundles):
            return listing
        return listing._replace(name=name)

    def _pair(self, line: Line, tree: Tree[Token]) -> Bundle:
        table = self.table
        assert isinstance(table, PairTable)
        sides, texts = [], []
        for side, nodes in enumerate(parted(tree.children, ":")):
            # Brackets speak of the surface as it is, and may say there whether it has changed.
            is_plain = side == 1 and any(getattr(node, "type", "") == "BUNDLE" for node in nodes)
            written = Bundle(segments=(NOTHING,), name=NOTHING) if nodes else ANY
            if nodes and nodes != [NOTHING]:
                written = (self if is_plain else self._of_segments(table))._joined(line, nodes)
            if written.comparisons or written.union or (written.complement and written.variable):
                raise line.error("a side of a pair takes features, with signs or variables", tree)
            sides.append(written if is_plain else on_one_side(written, side, table))
            texts.append(bundle_text(written) if nodes else "")
        bundle = intersection(sides[0], sides[1], table)
        if bundle is None:
            raise line.error("no pair is like this; add one to the pairs line", tree)
        if bundle_text(bundle) != ":".join(texts):
            bundle = bundle._replace(name=":".join(texts))
        return self._nonempty(line, tree, bundle)

    def _of_segments(self, table: PairTable) -> "Terms":
        """What reads one side of a pair. There, a class stands for its faithful members."""
        classes = {
            name: table.base.listing(faithful)
            for name, bundle in self.classes.items()
            if (faithful := table.extension(bundle) & table.base.everything)
        }
        return Terms(table.base, classes)

    def _set(self, line: Line, tree: Tree[Token]) -> Bundle:
        inside = tree.children[1:-1]
        items = [node for node in inside if node != "^"]
        if not items:
            raise line.error("an empty set matches no segment; [] matches any", tree)
        bundle = self._joined(line, items)
        if len(items) == len(inside):
            return bundle
        written = bundle_text(bundle)
        name = "{^" + (written[1:] if written.startswith("{") and len(items) > 1 else written + "}")
        if not bundle.name and bundle.segments and not bundle.complement:
            name = ""
        flipped = bundle._replace(complement=not bundle.complement, name=name)
        return self._nonempty(line, tree, flipped)

    def _nonempty(self, line: Line, node: Node, bundle: Bundle) -> Bundle:
        require_few_variables(line, node, [bundle])
        if not self.open and not reach(bundle, self.table):
            raise line.error(f"{bundle_text(bundle)} matches no segment; drop a feature", node)
        return bundle


def require_few_variables(line: Line, node: Node, bundles: Sequence[Bundle]) -> None:
    parts = parts_of(bundles)
    variables = {each.variable for part in parts for each in part.agreements}
    variables |= {each.variable for part in parts for each in part.comparisons}
    if len(variables) > limits.VARIABLES:
        raise line.error(f"a factor may have {limits.VARIABLES} variables at most", node)


def _is_finite(bundle: Bundle) -> bool:
    """Whether its class stays the same when more segments turn up."""
    return bundle.literals == EDGE.literals or bool(bundle.segments and not bundle.complement)
