"""Several sides as facts for one program: the tables' rows, and the bundles as written."""

from collections.abc import Iterable, Iterator, Sequence

from bufia_asp.base.solver import quoted
from bufia_asp.factors.bundles import Bundle
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import WB, FeatureTable
from bufia_asp.factors.shapes import SLOT, Shape
from bufia_asp.grammar.language import Language
from bufia_asp.index.automata import Automaton
from bufia_asp.index.bans import Ban
from bufia_asp.index.position_machines import END, START, Arc, machine_of
from bufia_asp.languages.alphabets import FOREIGN
from bufia_asp.notation.tiers import Context, Tier
from bufia_asp.proof.grammar_facts import Facts, shape_facts, term_for
from bufia_asp.representations.guess import View
from bufia_asp.settings import Settings

ENCODINGS = ("proof/classes", "violation", "languages/sides")


class SideFacts:
    """Sides over the same segments. What two of them write alike gets one number.

    Their tables are joined into one, in which a feature's name begins with its table's number.
    """

    def __init__(self, segments: Sequence[str]) -> None:
        self.views: dict[View, int] = {}
        """The word models in use, each with a table. The first side's comes first."""
        self.shapes: dict[Shape, int] = {}
        self._facts = Facts(FeatureTable.of(segments), boundaries=False)
        self._said: list[str] = []
        self._tables: dict[FeatureTable, int] = {}
        self._tiers: dict[tuple[Tier, bool], int] = {}
        self._machines: dict[tuple[int, tuple[Arc, ...]], int] = {}

    def add(self, number: int, side: Language, constraints: Iterable[int] | None = None) -> None:
        """A side, with its hard constraints or with just these."""
        view = view_of(side)
        self.views.setdefault(view, len(self.views))
        if side.automaton is not None:
            self._said += acceptor_facts(number, side.automaton)
            return
        self._said.append(f"sees({number},{self.views[view]}).")
        table = self._table(side.table)
        for constraint in side.hard if constraints is None else constraints:
            tier, written = side.entries[constraint]
            name = f"({number},{constraint})"
            if written.required:
                self._said.append(f"required({name}).")
            if written.factor.position:
                on = self._tier(_tier_in(table, tier), boundaries=True)
                own = (ban for ban in side.bans if ban.constraint == constraint)
                self._said += [f"pattern({name},{on},{self._machine(on, ban)})." for ban in own]
                continue
            for factor in written.factor.instances(side.table):
                steps = self._facts.steps(_factor_in(table, factor))
                # A model may leave out a foreign segment, so that is looked for in the string too.
                if side.model.strings or tier.name == FOREIGN:
                    on = self._tier(_tier_in(table, tier), side.settings.boundaries)
                    self._said.append(f"pattern({name},{on},{steps}).")
                if not side.model.strings:
                    shape = self.shapes.setdefault(factor.shape, len(self.shapes))
                    self._said.append(f"graph_pattern({name},{self.views[view]},{shape},{steps}).")

    @property
    def classes(self) -> list[int]:
        """The class of every bundle so far, as Python has it."""
        return [self._facts.table.extension(bundle) for bundle in self._facts.bundles]

    @property
    def lines(self) -> list[str]:
        names = {SLOT}
        for shape in self.shapes:
            names.update(shape.labels, (relation for relation, _, _ in shape.edges))
        called = [f"called({quoted(name)},{term_for(name)})." for name in sorted(names)]
        graphs = [fact for shape, n in self.shapes.items() for fact in shape_facts(n, shape)]
        return [*self._said, *called, *self._facts.declarations(), *graphs]

    def _table(self, table: FeatureTable) -> int:
        if table not in self._tables:
            self._tables[table] = number = len(self._tables)
            own = {
                _feature_in(number, f): row
                for f, row in zip(table.features, table.rows, strict=True)
            }
            joined = self._facts.table
            rows = dict(zip(joined.features, joined.rows, strict=True)) | own
            self._facts.table = FeatureTable(joined.segments, tuple(rows), tuple(rows.values()))
        return self._tables[table]

    def _machine(self, tier: int, ban: Ban) -> str:
        """The name of its end."""
        key = tier, machine_of(ban)
        if key not in self._machines:
            self._machines[key] = len(self._machines)
            for source, own, target, _ in named_arcs(self._machines[key], key[1], self._facts):
                self._said.append(f"joins({tier},({source},none,{own}),{target}).")
        return state_name(self._machines[key], END)

    def _tier(self, tier: Tier, boundaries: bool) -> int:
        if (tier, boundaries) not in self._tiers:
            self._tiers[tier, boundaries] = number = len(self._tiers)
            self._said += self._facts.tier(number, tier)
            if boundaries:
                self._said.append(f"bounded({number}).")
        return self._tiers[tier, boundaries]


def view_of(grammar: Language) -> View:
    """All that decides which structure a word has."""
    return View(grammar.model, grammar.table, Settings(boundaries=grammar.settings.boundaries))


def state_name(machine: int, state: int) -> str:
    return "nil" if state == START else f"state({machine},{state})"


def named_arcs(
    machine: int, arcs: Iterable[Arc], facts: Facts
) -> Iterator[tuple[str, int, str, int]]:
    for source, symbols, target, place in arcs:
        own = facts.bundle(facts.table.listing(symbols))
        yield state_name(machine, source), own, state_name(machine, target), place


def word_facts(name: int | str, code: str) -> str:
    return " ".join(f"at({name},{place},{ord(symbol)})." for place, symbol in enumerate(code))


def _feature_in(table: int, feature: str) -> str:
    return feature if feature == WB else f"{table}:{feature}"


def _bundle_in(table: int, bundle: Bundle) -> Bundle:
    literals = tuple(literal[0] + _feature_in(table, literal[1:]) for literal in bundle.literals)
    return bundle._replace(literals=literals, name="")


def _factor_in(table: int, factor: Factor) -> Factor:
    bundles = tuple(_bundle_in(table, bundle) for bundle in factor.bundles)
    return Factor(factor.shape, bundles, tuple(_bundle_in(table, gap) for gap in factor.gaps))


def _tier_in(table: int, tier: Tier) -> Tier:
    """Just what says which symbols are on it."""
    contexts = (Context(*(_bundle_in(table, bundle) for bundle in each)) for each in tier.contexts)
    return Tier(bundle=_bundle_in(table, tier.bundle), contexts=tuple(contexts))


def acceptor_facts(number: int, acceptor: Automaton) -> Iterator[str]:
    yield f"acceptor({number})."
    for state, row in enumerate(acceptor.moves.tolist()):
        yield " ".join(f"transition({number},{state},{s},{to})." for s, to in enumerate(row, 1))
        if acceptor.final[state]:
            yield f"final({number},{state})."
