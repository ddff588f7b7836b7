"""Having clingo check that the machines for a constraint on syllables say what the parse does.

Whatever is then proved of the machines holds of the constraint.
"""

from bufia_asp.base import progress
from bufia_asp.base.solver import program, solve
from bufia_asp.factors.syllables import WORD_EDGE_OF, sequences_of
from bufia_asp.grammar.language import Language
from bufia_asp.index.position_machines import END, machine_of
from bufia_asp.languages.side_facts import named_arcs, state_name
from bufia_asp.proof.grammar_facts import Facts
from bufia_asp.proof.syllable_facts import syllable_facts

_confirmed: set[str] = set()
"""The programs that have been found to have no answer set."""


def has_sound_machines(grammar: Language, deadline: float) -> bool:
    """False if the time runs out."""
    text = _program(grammar)
    if not text or text in _confirmed:
        return True
    progress.report("clingo is checking the syllables")
    disagreement, finished = solve(text, deadline)
    if disagreement is not None:
        raise RuntimeError("clingo parses some word otherwise than the automata do")
    if finished:
        _confirmed.add(text)
    return finished


def on_syllables(side: Language) -> list[int]:
    """The numbers of its hard constraints that name a position."""
    return [n for n, (_, each) in enumerate(side.entries) if each.factor.position and not each.soft]


def has_the_same_parse(first: Language, second: Language) -> bool:
    """Whether the first has, word for word, all that the second says of syllables."""

    def said(side: Language) -> set[object]:
        entries = (side.entries[number] for number in on_syllables(side))
        return {(side.table, tier.bundle, tier.contexts, each.factor) for tier, each in entries}

    return said(second) <= said(first)


def _program(grammar: Language) -> str:
    tier, table = grammar.syllable_tier, grammar.table
    if tier is None or tier.syllables is None:
        return ""
    syllables, facts = tier.syllables, Facts(table, boundaries=True)
    entries = enumerate(grammar.entries)
    constraints = {number: each for number, (_, each) in entries if each.factor.position}
    given = [*syllable_facts(syllables, constraints, facts), *facts.tier(0, tier)]
    bans = [ban for ban in grammar.bans if ban.placement]
    for machine, ban in enumerate(bans):
        given.append(f"ends({ban.constraint},{len(ban.classes)},{state_name(machine, END)}).")
        given += [
            "arc({},{},{},{}).".format(*a) for a in named_arcs(machine, machine_of(ban), facts)
        ]
    widest = max(len(ban.classes) for ban in bans)
    margins = sum(syllables.longest(margin, table) for margin in WORD_EDGE_OF)
    nucleus = max(map(len, sequences_of(syllables.nuclei, table)), default=1)
    given.append(f"reach({widest + margins + 2 * nucleus}).")
    return program(["proof/classes", "languages/machine"], [*given, *facts.declarations()])
