"""The shapes of a list's syllables, and templates for a grammar that has none."""

from collections import Counter
from collections.abc import Sequence

from bufia_asp.factors.factor import Factor
from bufia_asp.factors.shapes import string
from bufia_asp.factors.syllables import CODA, ONSET, Syllables, Template
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.grammar.syllabifying import syllabified
from bufia_asp.learners.auto.nuclei import Roles, nuclei_in
from bufia_asp.notation.tiers import Tier
from bufia_asp.readers.syllable_breaks import marked_syllables

# A pattern that fewer than one word or syllable in 200 has does not define the canon.
_RARE = 1 / 200
# If no more words than this begin with a cluster, those are taken for loans.
_LOANS = 0.03
_LONGEST = 4


def with_usual_syllables(corpus: Corpus, roles: Roles) -> CompiledGrammar:
    """A grammar whose onsets are the clusters that begin words, but for those as rare as loans."""
    table = corpus.table

    def factor(classes: Sequence[int]) -> Factor:
        return Factor(string(len(classes)), tuple(map(table.listing, classes)))

    def with_onsets(clusters: Sequence[str]) -> CompiledGrammar:
        onsets = [Template(ONSET, factor([1 << ord(s) for s in each])) for each in clusters]
        onsets.append(Template(ONSET, factor([roles.consonants])))
        codas = [Template(CODA, factor([roles.consonants] * n)) for n in range(1, 1 + _LONGEST)]
        breaks = table.listing(roles.breaks) if roles.breaks else None
        tier = Tier("segments", table.listing(table.everything & ~roles.aside))
        syllables = Syllables(tuple(map(factor, nuclei)), (*onsets, *codas), breaks)
        return CompiledGrammar(table, (tier.with_syllables(syllables),))

    nuclei = nuclei_in(corpus.codes, marked_syllables(corpus), table, roles)
    words = syllabified(with_onsets([]), corpus)
    assert words is not None
    firsts = (word[0] for word in words.syllables() if word and word[0].nucleus)
    counts = Counter(first.onset for first in firsts if 1 < len(first.onset) <= _LONGEST)
    if counts.total() < _LOANS * len(corpus):
        return with_onsets([])
    return with_onsets([each for each, n in counts.items() if n >= _RARE / 10 * len(corpus)])


def canon(shapes: Counter[tuple[int, int]]) -> tuple[str, int]:
    """Such as `(C)V(C)`, and how many syllables fit it."""
    margins = []
    for side in (0, 1):
        counts: Counter[int] = Counter()
        for shape, count in shapes.items():
            counts[shape[side]] += count
        usual = [size for size, count in counts.items() if count >= _RARE * shapes.total()]
        margins.append(range(min(usual), max(usual) + 1))
    onset, coda = margins
    text = "(C)" * (len(onset) - 1) + "C" * onset.start + "V"
    text += "C" * coda.start + "(C)" * (len(coda) - 1)
    return text, sum(n for shape, n in shapes.items() if shape[0] in onset and shape[1] in coda)
