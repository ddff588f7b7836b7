"""The statements that declare syllables, and the constraints that follow from them."""

from collections.abc import Sequence

from bufia_asp.base import limits
from bufia_asp.factors.bundles import Bundle
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import BOUNDARY_BIT
from bufia_asp.factors.shapes import string
from bufia_asp.factors.syllables import MEDIAL, NUCLEUS, ONSET, WORD_EDGE_OF, Syllables, Template
from bufia_asp.notation.factors import read_alternatives
from bufia_asp.notation.syntax import Line, Node
from bufia_asp.notation.terms import Terms
from bufia_asp.notation.tiers import Tier


class SyllableReader:
    """Gathers the lines of one tier. They may come in any order."""

    def __init__(self, terms: Terms, tier: int) -> None:
        self.terms = terms
        self.tier = tier
        self.nuclei: list[Factor] = []
        self.templates: list[Template] = []
        self.breaks: Bundle | None = None
        self.first: tuple[Line, Node] | None = None
        """Where syllables were first declared or named."""

    def mention(self, line: Line, node: Node) -> None:
        self.first = self.first or (line, node)

    def read_nucleus(self, line: Line, nodes: Sequence[Node]) -> None:
        self.nuclei.append(self._template(line, nodes, NUCLEUS, limits.NUCLEUS))

    def read_template(self, line: Line, nodes: Sequence[Node]) -> Template:
        """The first node is such as `onset`, `final coda` or `*initial onset:`."""
        head = str(nodes[0])
        *where, margin = head.strip("*∗: ").split()
        if where and where[0] not in (MEDIAL, WORD_EDGE_OF[margin]):
            raise line.error(f"write {WORD_EDGE_OF[margin]} {margin}, or medial {margin}", nodes[0])
        factor = self._template(line, nodes[1:], margin, limits.MARGIN)
        self.templates.append(Template(margin, factor, "".join(where), head[0] in "*∗"))
        return self.templates[-1]

    def finish(self, tier: Tier) -> Syllables | None:
        if self.first is None:
            return None
        line, node = self.first
        if tier.contexts or tier.members:
            raise line.error("syllables go with no include or allow lines on their tier", node)
        if all(template.exception for template in self.templates):
            message = "say on this tier what a syllable may be, with lines such as onset C, coda C"
            raise line.error(message, node)
        nuclei = self.nuclei
        if not nuclei:
            if not (vowels := self.terms.vowels()):
                message = "the table does not tell the vowels; add a line such as nucleus {a i u}"
                raise line.error(message, node)
            nuclei = [Factor(string(1), (vowels,))]
        onsets_first = sorted(self.templates, key=lambda template: template.margin != ONSET)
        return Syllables(tuple(nuclei), tuple(onsets_first), self.breaks)

    def _template(self, line: Line, nodes: Sequence[Node], part: str, longest: int) -> Factor:
        self.mention(line, nodes[0])
        factor = read_alternatives(line, nodes, self.terms, self.tier)
        if factor.position or not factor.contiguous:
            message = "a template has no stars, gaps or positions; for an option, write (C)"
            raise line.error(message, nodes[0])
        for instance in factor.instances(self.terms.table):
            if any(self.terms.table.extension(b) & BOUNDARY_BIT for b in instance.bundles):
                message = "a template has no # or []; at an edge, write initial onset, final coda"
                raise line.error(message, nodes[0])
            if instance.width > longest:
                raise line.error(f"a template of a {part} has {longest} items at most", nodes[0])
        return factor
