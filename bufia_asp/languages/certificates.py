"""Having clingo check, by induction, that one language lies within another.

The automata supply a hint: a graph whose paths are words, with a node for each combination of
matches under way. encodings/languages/certificate.lp judges it against the constraints as written.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from bufia_asp.base import clock, limits, progress
from bufia_asp.base.solver import Queue, SolveCall, program
from bufia_asp.factors.shapes import PRECEDENCE, chain, links
from bufia_asp.grammar.language import Language
from bufia_asp.index.automata import FAR, Automaton
from bufia_asp.index.bans import Ban
from bufia_asp.index.scanner import VIOLATED, Scanner
from bufia_asp.index.subsets import SubsetConstruction, TooLarge
from bufia_asp.languages.alphabets import Groups, conditions_of
from bufia_asp.languages.implication import by_tier
from bufia_asp.languages.premises import premises_for
from bufia_asp.languages.side_facts import ENCODINGS, SideFacts

_DEAD = -1
_WORK_OF_A_MOVE = 50
_DEARER_TOGETHER = 10
"""Past this share of the limit, a graph for each constraint is cheaper than one for them all."""


def certified(
    first: Language, second: Language, conclusions: Sequence[int], deadline: float
) -> bool:
    """Whether the first side's words satisfy these constraints of the second, or its acceptor.

    True is clingo's word, and False that of the automata. Past the limits it raises `TooLarge`.
    """
    # A graph for several tiers is their product, so each gets its own.
    waiting = by_tier(second, conclusions) or [[]]  # An acceptor has no tiers, and needs one.
    queue = Queue()
    runs: list[SolveCall] = []
    while waiting:
        progress.report(f"clingo is checking certificates: {len(runs):,} so far")
        some = waiting.pop()
        together = len(some) > 1
        try:
            premises = premises_for(
                first, conditions_of(second, some), deadline, fewest=not together
            )
            if premises is None:
                return False
            most = limits.CERTIFIED_STEPS // (_DEARER_TOGETHER if together else 1)
            text = _program((first, second), (premises, some), most, deadline)
            runs.append(queue.start(text, deadline))
        except TooLarge:
            if not together:
                raise
            waiting += [[number] for number in some]
    outcomes = [run.outcome() for run in runs]
    if any(finished and atoms != ["certified"] for atoms, finished in outcomes):
        raise RuntimeError("clingo refused a certificate of the automata")
    if not all(finished for _, finished in outcomes):
        raise TooLarge
    return True


def _program(
    sides: Sequence[Language], constraints: Sequence[list[int]], most: int, deadline: float
) -> str:
    table = sides[0].table
    facts = SideFacts(table.segments)
    premises: list[Ban] = []
    others: list[Ban] = []
    for number, side in enumerate(sides):
        facts.add(number, side, constraints[number])
        for constraint in constraints[number]:
            fatal = number == 0 and not side.entries[constraint][1].required
            (premises if fatal else others).extend(_followed(side, constraint, fatal=fatal))
    groups = Groups([conditions_of(side, ()) for side in sides], len(table.symbols), facts.classes)
    like = [f"like({symbol},{group[0]})." for group in groups.members[1:] for symbol in group]
    graph = _Certificate(premises, others, [side.automaton for side in sides], groups)
    given = [*facts.lines, *like, *graph.facts(most, deadline)]
    return program([*ENCODINGS, "languages/certificate"], given, ["certified/0"])


def _followed(grammar: Language, number: int, fatal: bool) -> Iterator[Ban]:
    """Bans whose scanner follows every match that clingo follows, even one that cannot end."""
    table = grammar.table
    tier, constraint = grammar.entries[number]
    if constraint.factor.position:
        yield from (ban for ban in grammar.bans if ban.constraint == number)
        return
    mask = grammar.mask(tier)
    contexts = tuple(
        (table.extension(own) & mask, table.extension(before), table.extension(after))
        for own, before, after in tier.contexts
    )
    on_tier = Ban(0, mask, chain(), (0,), contexts=contexts, always=grammar.always(tier))
    for factor in constraint.factor.instances(table):
        classes = tuple(table.extension(bundle) & mask for bundle in factor.bundles)
        gaps = tuple(table.extension(bundle) & mask for bundle in factor.gaps)
        if fatal:
            yield on_tier._replace(shape=factor.shape, classes=classes, gaps=gaps)
        else:
            # A last slot that nothing fills makes the scanner remember the match, and go on.
            longer = chain(*links(factor.shape) or (), PRECEDENCE)
            gaps = (*gaps, mask) if gaps else ()
            yield on_tier._replace(shape=longer, classes=(*classes, 0), gaps=gaps)


class _Node(NamedTuple):
    matched: int
    """The state of the scanner."""
    first: int
    second: int
    """The state of each side's acceptor, if that is what the side is."""
    behind: int
    ahead: int | None
    """The symbols on either side, as far as the contexts of tiers care."""
    is_empty: bool = False
    """The empty word has nodes of its own, to which no move leads back."""


class _Certificate:
    """The subset construction, pruned to an antichain (De Wulf, Doyen, Henzinger & Raskin 2006).

    A node in which more premises are under way lets fewer words go on, so another can stand for it.
    """

    def __init__(
        self,
        premises: Sequence[Ban],
        others: Sequence[Ban],
        automata: Sequence[Automaton | None],
        groups: Groups,
    ) -> None:
        bans = [*premises, *others]
        plain = [ban for ban in others if not ban.placement]
        noted = [ban for ban in others if ban.placement]
        self.scanner = Scanner([*premises, *plain], sum(map(len, groups.members)), noted)
        slots = sum(len(ban.classes) for ban in premises if not ban.placement)
        self.premise_slots = (1 << slots) - 1 | self.scanner.of_machines
        self.automata = automata
        self.symbols = [group[0] for group in groups.members[1:]]
        self.aheads: list[int | None] = [None]
        if any(ban.contexts for ban in bans):
            self.aheads = [0, *self.symbols]
        self._but_for_premises: dict[_Node, list[_Node]] = {}

    def facts(self, most: int, deadline: float) -> Iterator[str]:
        subsets = SubsetConstruction([], self._after, self._laxer)
        for ahead in self.aheads:
            matched = self.scanner.read_between(0, 0, 0, ahead or 0)
            if matched != VIOLATED:
                start = subsets.number(_Node(matched, 0, 0, 0, ahead, is_empty=True))
                yield f"move({_word('start', 0, ahead)},{start})."
        work = 0
        for number, node in enumerate(subsets.states):
            symbols = [symbol for symbol in self.symbols if node.ahead in (None, symbol)]
            work += len(symbols) * len(self.aheads) * (_WORK_OF_A_MOVE + self.scanner.bits)
            if work > most or clock.is_past(deadline):
                raise TooLarge
            for symbol, ahead in product(symbols, self.aheads):
                following = self._after(node, (symbol, ahead))
                if following.matched != VIOLATED and following.first != _DEAD:
                    target = subsets.number(following)
                    kind = "move" if subsets.states[target] == following else "shortcut"
                    yield f"{kind}({_word(number, symbol, ahead)},{target})."

    def _after(self, node: _Node, move: tuple[int, int | None]) -> _Node:
        symbol, ahead = move
        return _Node(
            self.scanner.read_between(node.matched, node.behind, symbol, ahead or 0),
            _follow(self.automata[0], node.first, symbol),
            _follow(self.automata[1], node.second, symbol),
            self.scanner.alike_on_the_left[symbol],
            ahead,
        )

    def _laxer(self, node: _Node) -> _Node:
        """An earlier node that has only some of this one's premises under way, or else this one."""
        rest = node._replace(matched=node.matched & ~self.premise_slots)
        alike = self._but_for_premises.setdefault(rest, [])
        for other in alike:
            if not other.matched & ~node.matched:
                return other
        alike.append(node)
        return node


def _follow(automaton: Automaton | None, state: int, symbol: int) -> int:
    if automaton is None or state == _DEAD:
        return state
    following = automaton.moves.item(state, symbol - 1)
    return int(following) if automaton.distance[following] < FAR else _DEAD


def _word(node: int | str, symbol: int, ahead: int | None) -> str:
    return f"({node},{symbol},{'any' if ahead is None else ahead})"
