"""The statements whose order matters: definitions, tiers and constraints."""

import re
from collections.abc import Sequence
from typing import Any

from lark import Token

from bufia_asp.base import limits
from bufia_asp.base.declarations import described
from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.bundles import ANY, Bundle, Dimension
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import BOUNDARY_BIT
from bufia_asp.factors.shapes import SUCCESSOR, links, string
from bufia_asp.factors.syllables import Syllables
from bufia_asp.notation.factors import ANY_TIER, read_alternatives, read_factor, read_string
from bufia_asp.notation.header import read_number, read_pairs
from bufia_asp.notation.score_lines import RuleReader
from bufia_asp.notation.syllable_lines import SyllableReader
from bufia_asp.notation.syntax import Line, Node, parted, plain, unquoted
from bufia_asp.notation.terms import BEGINNING, END, Terms
from bufia_asp.notation.tiers import Constraint, Context, Tier, margin_constraint
from bufia_asp.representations.model import Model
from bufia_asp.settings import Settings

_DETAILS = {
    "weight": described(0.0),
    "observed": described(0),
    "expected": described(0.0),
    "tolerance": described(0),
    "soft": described(False),
    "minimal": described(True),
}


# A bundle, a set of these, the boundary, or a name with no index that is no word of the notation.
_NAME = r"""(?!in\b)[^\s\[\]{}()"“%*∗=,|#^…:.$_⋊⋉'‘₀-ₜᵢⱼᵣᵤᵥ]+(?![^\s\[{#])"""
_ITEM = re.compile(rf"""\[[^\[\]"]*\]|\{{[^{{}}%⋊⋉]*\}}|#|"[^"\\]*"|{_NAME}""")
_ROW_OF_BUNDLES = re.compile(rf"\*(?:(?:{_ITEM.pattern}) ?){{1,{limits.WIDTH}}}")


def is_row_of_bundles(line: Line) -> bool:
    """Whether it is a constraint of plain items, each of which can be read by itself."""
    return _ROW_OF_BUNDLES.fullmatch(line.text) is not None


class Body:
    """Each statement has a method, named after its rule in grammars/notation.lark."""

    _tier: Tier
    _constraints: list[Constraint]
    _syllables: SyllableReader

    def __init__(self, terms: Terms, settings: Settings, model: Model, strict: bool) -> None:
        self.terms = terms
        self.settings = settings
        self.model = model
        self.strict = strict
        self.score = RuleReader(terms)
        self._done: list[Tier] = []
        self._begin(Tier())

    def finish(self) -> tuple[Tier, ...]:
        self._end()
        return tuple(tier for tier in self._done if tier != Tier()) or (Tier(),)

    def read_named_class(self, line: Line, nodes: Sequence[Node]) -> None:
        if (name := str(nodes[0])) in self.terms.classes or name in self.terms.table.numbers:
            raise line.error(f"'{name}' is a segment or a class already; rename it", nodes[0])
        self.terms.classes[name] = self._class(line, nodes[1:])

    def read_group(self, line: Line, nodes: Sequence[Token]) -> None:
        features = [self.terms.brackets.feature(line, node, plain(node)) for node in nodes[1:]]
        self._define(line, nodes[0], Dimension(str(nodes[0]), features=tuple(features)))

    def read_scale(self, line: Line, nodes: Sequence[Node]) -> None:
        parts = parted(nodes[1:], "<")
        if len(parts) < 2 or not all(parts):
            message = "write the levels from the lowest, as in {p t} < {m n} < [+syl]"
            raise line.error(message, nodes[0])
        levels, placed = [], 0
        for part in parts:
            levels.append(self._class(line, part))
            mask = self.terms.table.extension(levels[-1])
            if twice := self.terms.table.spell(mask & placed):
                raise line.error(f"'{twice[0]}' is on two levels; keep it on one", part[0])
            placed |= mask
        self._define(line, nodes[0], Dimension(str(nodes[0]), levels=tuple(levels)))

    def read_include(self, line: Line, nodes: Sequence[Node]) -> None:
        if not self._tier.name or self._constraints or self._members:
            raise line.error("this line belongs just below a tier line")
        members, *environment = parted(nodes, "/")
        sides = parted(environment[0], "_") if len(environment) == 1 else []
        if not members or len(sides) != 2 or max(map(len, sides)) > 1:
            message = "write include CLASS / BEFORE _ AFTER, with spaces, and one item on a side"
            raise line.error(message, nodes[0])
        if sides[0] == [END] or sides[1] == [BEGINNING]:
            raise line.error(f"{BEGINNING} can only stand before, and {END} only after", nodes[0])
        before, after = (self.terms.union(line, side) if side else ANY for side in sides)
        context = Context(self._class(line, members), before, after)
        self._begin(self._tier._replace(contexts=(*self._tier.contexts, context)))

    def read_tier(self, line: Line, nodes: Sequence[Node]) -> None:
        self._end()
        if (name := plain(nodes[0])) in (tier.name for tier in self._done):
            raise line.error("give each tier a name of its own", nodes[0])
        if "tiers" in self.model.refuses:
            raise line.error("tiers belong to the successor and precedence models; delete this")
        if "/" in nodes[1:] and "/" not in self.terms.table.numbers and "_" in nodes[1:]:
            raise line.error("put members with a context on the next line: include n / _ V")
        self._begin(Tier(name, self._class(line, nodes[1:])))

    def read_note(self, line: Line, nodes: Sequence[Node]) -> None:
        self._tier = self._tier._replace(note=plain(nodes[0]))

    def read_tuning(self, line: Line, nodes: Sequence[Node]) -> None:
        self._tier = self._tier._replace(tuning=tuple(read_number(line, node) for node in nodes))

    def read_allow(self, line: Line, nodes: Sequence[Node]) -> None:
        member = read_factor(line, nodes[0], self.terms, self._mask | BOUNDARY_BIT)
        member = self._checked(line, nodes[0], member)
        if not self.model.strings or member.shape != (self._members or [member])[0].shape:
            raise line.error(
                "the members of a tier are strings, all of one width and kind", nodes[0]
            )
        if member.elastic or self._tier.contexts:
            raise line.error("allow goes with no stars, options or include lines", nodes[0])
        self._members.append(member)

    def read_nucleus(self, line: Line, nodes: Sequence[Node]) -> None:
        self._syllables.read_nucleus(line, nodes)

    def read_template(self, line: Line, nodes: Sequence[Node]) -> None:
        """The details below any template are those of its margin's one constraint."""
        margin = self._syllables.read_template(line, nodes).margin
        own = [each for each in self._constraints if each.margin == margin]
        self._constraints = [each for each in self._constraints if each.margin != margin]
        self._constraints += own or [margin_constraint(margin, Syllables((), ()))]

    def read_breaks(self, line: Line, nodes: Sequence[Node]) -> None:
        if self._syllables.breaks:
            raise line.error("list all the symbols that mark a break on one line", nodes[0])
        self._syllables.mention(line, nodes[0])
        self._syllables.breaks = self._class(line, nodes)

    def read_constraint(self, line: Line, nodes: Sequence[Node]) -> None:
        name = str(nodes[0])[:-1].strip() if len(nodes) > 2 else ""
        factor = read_alternatives(line, nodes[-1:], self.terms, self._mask)
        factor = self._checked(line, nodes[-1], factor)
        if factor.position and nodes[-2] == "require":
            raise line.error("require names no position; ban the others instead", nodes[-1])
        if factor.position:
            self._syllables.mention(line, nodes[-1])
        name = unquoted(name) if name.startswith('"') else name
        self._constraints.append(Constraint(factor, name, required=nodes[-2] == "require"))

    def read_row_of_bundles(self, line: Line) -> None:
        """A constraint such as `*[+a][-b]`. Each distinct item is read once on a tier."""
        items = [self._known.get(text) or self._item(text) for text in _ITEM.findall(line.text)]
        bundles = tuple(filter(None, items))
        if len(bundles) < len(items):
            self.read_constraint(line, line.parse().children)
        else:
            self._constraints.append(Constraint(Factor(string(len(bundles)), bundles)))

    def _item(self, text: str) -> Bundle | None:
        """None if it takes the whole line to say what the item means, or what is wrong with it."""
        if not self.model.strings or self.terms.open or text in self._known:
            return None
        line = Line(f"*{text}", "")
        try:
            if text[0] == "[":  # The parser need not be asked what this is.
                factor = read_string(line, [Token("BUNDLE", text, 1)], self.terms, self._mask)
            else:
                factor = read_alternatives(line, line.parse().children[-1:], self.terms, self._mask)
        except BufiaError:
            return None
        bundle, *others = factor.bundles
        self._known[text] = None if others or bundle.variable else bundle
        return self._known[text]

    def read_published(self, line: Line, nodes: Sequence[Node]) -> None:
        """The other programs write no star, and no dots under precedence."""
        relation = self.model.relation
        self._constraints.append(
            Constraint(read_string(line, nodes, self.terms, self._mask, relation))
        )

    def read_details(self, line: Line, nodes: list[Node]) -> None:
        self._amend(line, read_pairs(line, nodes, _DETAILS))

    def read_exceptions(self, line: Line, nodes: Sequence[Node]) -> None:
        earlier = self._constraints[-1].exceptions if self._constraints else ()
        self._amend(line, {"exceptions": (*earlier, *map(plain, nodes))})

    def read_score(self, line: Line, nodes: Sequence[Node]) -> None:
        self._require_strings(line)
        self.score.read(line, nodes)

    def read_row_of_cells(self, line: Line, _: Sequence[Node]) -> None:
        self._require_strings(line)
        self.score.read_row_of_cells(line)

    def require_gaps(self, line: Line) -> None:
        if SUCCESSOR in (links(self._constraints[-1].factor.shape) or ()):
            raise line.error("--model cannot change what a starred constraint says; write its ...")

    def _require_strings(self, line: Line) -> None:
        if not self.model.strings:
            raise line.error("a score belongs to the successor and precedence models; delete this")

    def _class(self, line: Line, nodes: Sequence[Node]) -> Bundle:
        bundle = self.terms.union(line, nodes)
        edges = {BEGINNING, END} - {*self.terms.table.segments}
        if edges & set(bundle.name):
            raise line.error(f"{BEGINNING} and {END} belong in a constraint; write #", nodes[0])
        return bundle

    def _define(self, line: Line, node: Node, dimension: Dimension) -> None:
        if dimension.name in (*self.terms.table.features, *self.terms.dimensions):
            remedy = "rename it, or declare it once, above its first use"
            raise line.error(f"'{dimension.name}' is a feature or a group already; {remedy}", node)
        self.terms.dimensions[dimension.name] = dimension

    def _amend(self, line: Line, values: dict[str, Any]) -> None:
        if not self._constraints:
            raise line.error("this line belongs below a constraint")
        self._constraints[-1] = self._constraints[-1]._replace(**values)

    def _checked(self, line: Line, tree: Node, factor: Factor) -> Factor:
        for segment in self.model.segments_in(factor) if self.terms.open else ():
            self.terms.segment(line, tree, segment)
        try:
            first, *others = (self.model.checked(f, self.terms.table) for f in factor.alternatives)
            return first._replace(others=tuple(others))
        except BufiaError as error:
            raise line.error(error.message, tree) from None

    def _begin(self, tier: Tier) -> None:
        self._tier = tier
        self._mask = ANY_TIER
        if self.strict:
            self._mask = tier.mask(self.terms.table, self.settings.boundaries)
        self._constraints = []
        self._members: list[Factor] = []
        self._known: dict[str, Bundle | None] = {}
        self._syllables = SyllableReader(self.terms, self._mask)

    def _end(self) -> None:
        tier = self._tier._replace(constraints=(*self._constraints,), members=(*self._members,))
        if self._syllables.first:
            self._require_room_for_syllables(*self._syllables.first)
        syllables = self._syllables.finish(tier)
        self._done.append(tier.with_syllables(syllables) if syllables else tier)

    def _require_room_for_syllables(self, line: Line, node: Node) -> None:
        if not self.model.strings or not self.settings.boundaries:
            message = "syllables need the successor or the precedence model, with boundaries"
            raise line.error(message, node)
        if any(tier.syllables for tier in self._done):
            raise line.error("an earlier tier has the syllables; move this line there", node)
