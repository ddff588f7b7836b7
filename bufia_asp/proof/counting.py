"""How often factors occur: in the windows, word by word, or in syllables."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from bufia_asp.base.solver import UnfinishedError, derive_each
from bufia_asp.factors.shapes import Shape
from bufia_asp.notation.tiers import Constraint
from bufia_asp.proof.attestations import Windows
from bufia_asp.proof.case import Case
from bufia_asp.proof.kinds import batch_facts
from bufia_asp.proof.syllable_facts import syllable_facts
from bufia_asp.proof.vowel_stretches import stretches
from bufia_asp.proof.word_facts import LARGEST, Word, after_count, in_places

# scanning.lp counts no further.
_SATURATED = 1_000_000_000
# Most subfactors are found in the first few words, and need not be looked for in the others.
_FIRST_WORDS = 100
_ATOMS_OF_A_PARSED_SYMBOL = 15


class Totals:
    """The totals that clingo found, by the factors' names in ASP."""

    def __init__(self) -> None:
        self.totals: Counter[str] = Counter()
        self.doubtful: set[str] | None = None
        """The subfactors that no program has found settled."""

    def note_doubts(self, atoms: Sequence[str]) -> None:
        names = {arguments(atom, 1)[0] for atom in atoms if atom.startswith("doubtful(")}
        self.doubtful = names if self.doubtful is None else self.doubtful & names


def arguments(atom: str, count: int) -> list[str]:
    """The arguments of an atom. Only the first may hold commas."""
    return atom[atom.index("(") + 1 : -1].rsplit(",", count - 1)


def in_windows(
    case: Case, encodings: Sequence[str], facts: Sequence[str], windows: Mapping[Shape, Windows]
) -> Callable[[], Totals]:
    """Start counting the factors that these encodings and facts ask about. Call for the answer."""
    runs = []
    for place, counted in _in_places(case, windows):
        given = [*facts, *counted, "#defined doubtful/1."]
        text = case.program([*encodings, "counting"], given, ["occurs/2", "doubtful/1"])
        runs.append((place, case.start(text)))

    def answer() -> Totals:
        counts = Totals()
        for place, run in runs:
            counts.note_doubts(run.atoms())
            for atom in run.atoms():
                if atom.startswith("occurs("):
                    name, total = arguments(atom, 2)
                    counts.totals[name] += place * int(total)
        return counts

    return answer


def _in_places(case: Case, windows: Mapping[Shape, Windows]) -> Iterator[tuple[int, list[str]]]:
    """The windows as facts, with counts that clingo can add up, and the place value of those."""
    together = case.together(windows)
    counts = [count for own in windows.values() for count in own.values()]
    counts += [count for own in together.values() for count in own.values()]
    if sum(counts) <= LARGEST:
        yield 1, [*case.window_facts(windows), *case.together_facts(together)]
        return
    terms = len(counts) + sum(len(some) for own in together.values() for some in own)
    for place, digits in in_places(counts, terms):
        each = iter(digits)
        alone = {shape: {w: next(each) for w in own} for shape, own in windows.items()}
        shared = {shape: Counter({w: next(each) for w in own}) for shape, own in together.items()}
        yield place, [*case.window_facts(alone), *case.together_facts(shared)]


def in_words(
    case: Case,
    encodings: Sequence[str],
    facts: Sequence[str],
    patterns: int,
    settles: Callable[[str, int], bool] = lambda name, total: False,
) -> Totals:
    """Count by scanning for about so many patterns. A subfactor is dropped once it `settles`."""
    frequencies = case.attestations.frequencies
    counting = ["counting."] if case.attestations.counting else []
    counts = Totals()

    def text(batch: Sequence[Word]) -> str:
        settled = [f"settled({x})." for x, total in counts.totals.items() if settles(x, total)]
        given = [*facts, *counting, *settled, *batch_facts(case.kind, batch)]
        shown = ["found/4", "doubtful/1", "words/1"]
        return case.program(
            [*encodings, "words", case.kind.scanning], [*given, "#defined doubtful/1."], shown
        )

    listed = list(frequencies)
    for part in (listed[:_FIRST_WORDS], listed[_FIRST_WORDS:]):
        batches = list(case.kind.batches(part, lambda length: length * (4 + patterns)))
        answers = derive_each(map(text, batches), case.trial.deadline)
        for batch, atoms in zip(batches, answers, strict=True):
            counts.note_doubts(atoms)
            for atom in after_count(atoms, len(batch)):
                if atom.startswith("found("):
                    name, word, _, ways = arguments(atom, 4)
                    if int(ways) >= _SATURATED and not settles(name, _SATURATED):
                        raise UnfinishedError("a word holds more matches than clingo can count")
                    counts.totals[name] += int(ways) * frequencies[batch[int(word)]]
        if counts.doubtful and all(settles(x, counts.totals[x]) for x in counts.doubtful):
            break
    return counts


def in_syllables(case: Case, constraints: Mapping[int, Constraint]) -> Callable[[], Totals]:
    """Start counting these constraints on the tier's syllables. Call for the answer."""
    syllables, document = case.tier.syllables, case.document
    if syllables is None or not constraints:
        return Totals
    words, on_tier = case.attestations.frequencies, document.mask(case.tier)
    frequencies = stretches(words, syllables, [*constraints.values()], document.table, on_tier)
    asked = list(syllable_facts(syllables, constraints, case.facts))
    batches = list(case.kind.batches(frequencies, lambda n: n * _ATOMS_OF_A_PARSED_SYMBOL))
    given = ([*asked, *batch_facts(case.kind, batch)] for batch in batches)
    texts = (case.program(["words", "syllabified"], each, ["found/4", "texts/1"]) for each in given)
    answers = derive_each(texts, case.trial.deadline)

    def answer() -> Totals:
        counts = Totals()
        for batch, atoms in zip(batches, answers, strict=True):
            for atom in after_count(atoms, len(batch), "texts"):
                name, word, _, _ = arguments(atom, 4)
                counts.totals[name] += frequencies[batch[int(word)]]
        return counts

    return answer
