"""A folder in which stock clingo can repeat the proofs, from the words and without any hint."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bufia_asp.base.errors import BufiaError
from bufia_asp.base.saving import make_folder, write_file
from bufia_asp.base.solver import quoted, rules, with_included
from bufia_asp.base.text import FilePath
from bufia_asp.notation.printing import constraint_text
from bufia_asp.proof import completeness
from bufia_asp.proof.attestations import Attestations
from bufia_asp.proof.case import Case
from bufia_asp.proof.checker import Checker
from bufia_asp.proof.consistency import Consistency, is_claimed
from bufia_asp.proof.queries import WindowQuery
from bufia_asp.proof.syllable_facts import syllable_facts
from bufia_asp.proof.word_facts import LARGEST

_README = """\
Each command below searches for a counterexample to one guarantee on one tier.
UNSATISFIABLE means that the guarantee holds; an answer set is a counterexample.
With clingo's Python package, write `python -m clingo` for `clingo`.

"""


class _Program(NamedTuple):
    claim: str
    case: Case
    queries: Sequence[WindowQuery]
    encodings: Sequence[str]
    facts: Iterable[str]
    shown: Sequence[str] = ("fault/1",)


def emit(checker: Checker, path: FilePath) -> None:
    attestations = checker.trial.attestations
    files = {"facts/words.lp": _text(_word_facts(attestations))}
    commands = []
    for claim, case, queries, own, facts, shown in _programs(checker):
        number = next(i for i, tier in enumerate(checker.document.tiers, 1) if tier is case.tier)
        name = f"{claim}-{number}.lp"
        encodings = [
            *attestations.encodings(queries),
            *(f"proof/{x}" for x in ("reading", "shorthand", *own)),
        ]
        encodings = with_included(encodings)
        files |= {f"rules/{x}.lp": rules(x) for x in encodings}
        lines = [f'#include "rules/{x}.lp".' for x in encodings]
        lines.append('#include "facts/words.lp".')
        lines += [*facts, *attestations.query_facts(queries, case.facts)]
        for query, (_, shape, _) in enumerate(queries):
            padded = claim.startswith("members")
            lines.append(f"serves({query},{'padded' if padded else case.facts.shape(shape)}).")
        lines += [*case.facts.tier(0, case.tier), *case.facts.declarations()]
        files[name] = _text([*lines, *(f"#show {signature}." for signature in shown)])
        commands.append(f"clingo --heuristic=Domain {name}")
    files["README.txt"] = _README + _text(commands)
    for name, text in files.items():
        target = make_folder(path) / name
        make_folder(target.parent)
        write_file(target, text)


def _programs(checker: Checker) -> Iterator[_Program]:
    for counts in checker.consistency:
        encodings = ["faults", "counting", *counts.scanning_encodings]
        if counts.scanned:
            encodings.append(counts.case.kind.scanning)
        if counts.parsed:
            encodings.append("syllabified")
        yield _Program("consistent", counts.case, counts.queries(), encodings, _claims(counts))
    for general in checker.minimality:
        encodings = ["faults", "counting", "subfactors", *(["scanning"] if general.scanned else [])]
        facts = general.facts(list(general.tolerances))
        yield _Program("minimal", general.case, general.queries(), encodings, facts)
    for search in checker.completeness:
        if search.space.forms:
            given = (search.queries(), search.encodings, search.facts(), completeness.SHOWN)
            yield _Program("complete", search.case, *given)
    for members in checker.members:
        case, queries = members.case, members.queries()
        for claim in ("consistent", "minimal"):
            stated = [f"claim({claim}).", *members.facts()]
            if claim in checker.document.claims:
                yield _Program(f"members-{claim}", case, queries, ["member_faults"], stated)
        if "complete" in checker.document.claims:
            shown = ["fill/2", "describing/1"]
            yield _Program(
                "members-complete", case, queries, ["unattested"], members.facts(), shown
            )


def _claims(counts: Consistency) -> Iterator[str]:
    case = counts.case
    yield from counts.scanning_facts()
    yield from counts.window_facts()
    if case.tier.syllables and counts.parsed:
        yield from syllable_facts(case.tier.syllables, counts.parsed, case.facts)
    for number, constraint in enumerate(case.tier.constraints):
        if is_claimed(constraint):
            name = quoted(f"{number + 1}: {constraint_text(constraint)}")
            yield f"claimed({name},{number},{constraint.observed or 0})."


def _word_facts(attestations: Attestations) -> Iterator[str]:
    """A word to a line, for a human reader."""
    corpus, frequencies = attestations.corpus, attestations.frequencies
    if attestations.counting and sum(len(w[1]) * n for w, n in frequencies.items()) > LARGEST:
        raise BufiaError("these counts are too large for one clingo program; leave out --emit-asp")
    legend = (f"{number} {quoted(symbol)}" for number, symbol in enumerate(corpus.table.symbols))
    yield f"% Symbols: {', '.join(legend)}"
    for word, ((_, code), count) in enumerate(frequencies.items()):
        symbols = [f"at({word},{position},{ord(symbol)})." for position, symbol in enumerate(code)]
        yield " ".join([*symbols, f"frequency({word},{count if attestations.counting else 1})."])
    yield from attestations.kind.structure_facts(list(frequencies))


def _text(lines: Iterable[str]) -> str:
    return "\n".join(lines) + "\n"
