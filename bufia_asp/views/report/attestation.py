"""The distinct words of the list, and which of them contain what."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.words import Corpus, distance_from_typical_length
from bufia_asp.index.bans import Ban
from bufia_asp.index.violations import all_violations
from bufia_asp.readers.columns import spellings_and_glosses
from bufia_asp.statistics.marginal import marginal
from bufia_asp.statistics.string_null import StringNull
from bufia_asp.statistics.witnesses import Witnesses


class Attestation(NamedTuple):
    """What the list says of a constraint, or of a pair of neighbours."""

    words: int
    """How many distinct words violate it."""
    first: list[str]
    """The first few of those."""
    observed: int
    """How many violations there are, where a word counts as often as the list has it."""
    expected: float | None = None


class AttestedWords:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        firsts = corpus.firsts()
        keys = sorted(firsts, key=lambda key: distance_from_typical_length(key[1]))
        self.words = corpus.subset([firsts[key] for key in keys])
        self.frequencies = Counter(ord(s) for code in self.words.codes for s in set(code))
        """For each symbol, how many of the words have it."""
        self._tokens = [corpus.types[key] for key in keys]

    def evidence(self, bans: Sequence[Ban], count: int, examples: int) -> list[Attestation]:
        """For each of the `count` constraints whose instances these are."""
        found = all_violations(self.words, bans)
        observed = found.totals(count, self._tokens)
        evidence = []
        for number, violators in enumerate(found.violators(count)):
            first = [self.words.spell(word) for word in violators[:examples].tolist()]
            evidence.append(Attestation(len(violators), first, round(observed[number])))
        return evidence

    def against_chance(self, bans: Sequence[Ban], count: int, examples: int) -> list[Attestation]:
        """The same with the expected counts, which only strings have."""
        evidence = self.evidence(bans, count, examples)
        if self.corpus.skeletons or not bans:
            return evidence
        expected = self._chance.expected(bans, count).round(1).tolist()
        return [own._replace(expected=x) for own, x in zip(evidence, expected, strict=True)]

    def citations(self, words: Iterable[str]) -> dict[str, str]:
        """For each of these words, as they are displayed, its spellings and glosses."""
        columns = self.corpus.words.columns
        cells = [columns[name] for name in spellings_and_glosses(columns)]
        shown = {self._keys[word]: word for word in words}
        cited: dict[str, dict[str, None]] = {}
        for entry in range(len(self.corpus)):
            if word := shown.get(self.corpus.key(entry)):
                own = ", ".join(column[entry] for column in cells if column[entry])
                cited.setdefault(word, {})[own] = None
        return {word: "; ".join(filter(None, own)) for word, own in cited.items() if any(own)}

    @cached_property
    def _keys(self) -> dict[str, tuple[int, str]]:
        return {self.words.spell(word): self.words.key(word) for word in range(len(self.words))}

    @cached_property
    def _chance(self) -> StringNull:
        return StringNull(self.corpus, witnesses=Witnesses.of(self.corpus))


def commonest_segments(table: FeatureTable, lexicon: AttestedWords | None) -> list[int]:
    """The numbers of a table's segments, by frequency or else in the table's order."""
    counts = lexicon.frequencies if lexicon else Counter()
    return sorted(range(1, len(table.symbols)), key=lambda symbol: -counts[symbol])


def marginal_segments(table: FeatureTable, lexicon: AttestedWords | None) -> set[int]:
    if lexicon is None:
        return set()
    counts = {segment: lexicon.frequencies[table.numbers[segment]] for segment in table.segments}
    attested = {segment: count for segment, count in counts.items() if count}
    return {table.numbers[segment] for segment in marginal(attested)}
