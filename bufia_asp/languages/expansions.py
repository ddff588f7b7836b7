"""Having clingo check that the plain factors for a constraint on syllables say what the parse does.

Whatever is then proved of those factors holds of the constraint.
"""

from bufia_asp.base import progress
from bufia_asp.base.solver import program, solve
from bufia_asp.factors.syllables import WORD_EDGE_OF, sequences_of
from bufia_asp.grammar.language import Language
from bufia_asp.proof.grammar_facts import Facts
from bufia_asp.proof.syllable_facts import syllable_facts

_confirmed: set[str] = set()
"""The programs that have been found to have no answer set."""


def has_sound_expansions(grammar: Language, deadline: float) -> bool:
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


def _program(grammar: Language) -> str:
    tier, table = grammar.syllable_tier, grammar.table
    if tier is None or tier.syllables is None:
        return ""
    syllables, facts = tier.syllables, Facts(table, boundaries=True)
    constraints = dict(enumerate(each for each in tier.constraints if each.factor.position))
    given = [*syllable_facts(syllables, constraints, facts), *facts.tier(0, tier)]
    for name, constraint in constraints.items():
        for number, plain in enumerate(constraint.factor.instances(table)):
            nodes = [slot for slot in range(plain.width) if slot not in plain.fillers]
            given.append(f"plain({name},({name},{number}),{len(nodes)}).")
            for place, bundle in enumerate(plain.bundles, -nodes[0]):
                given.append(f"slot(({name},{number}),{place},{facts.bundle(bundle)}).")
    widest = max(f.width for each in constraints.values() for f in each.factor.alternatives)
    margins = sum(syllables.longest(margin, table) for margin in WORD_EDGE_OF)
    nucleus = max(map(len, sequences_of(syllables.nuclei, table)), default=1)
    given.append(f"reach({widest + margins + 2 * nucleus}).")
    return program(["proof/classes", "languages/expansion"], [*given, *facts.declarations()])
