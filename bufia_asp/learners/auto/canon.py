"""The syllable canon of a list: its nuclei, its onsets, and then the codas that those leave."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from bufia_asp.factors.factor import Factor
from bufia_asp.factors.shapes import string
from bufia_asp.factors.syllables import CODA, INITIAL, MEDIAL, ONSET, Syllables, Template
from bufia_asp.index.placements import canon_of
from bufia_asp.index.syllabified import Span, Syllabified
from bufia_asp.learners.auto.clusters import (
    Clusters,
    MarginLine,
    costs_of,
    gains_of,
    possible_clusters,
)
from bufia_asp.learners.auto.known_kinds import AFTER_A_SONORANT, OF_MARGINS
from bufia_asp.learners.auto.nuclei import Roles, nuclei_in
from bufia_asp.learners.auto.template_search import (
    FOR_A_LINE,
    FOR_A_LISTED_SEGMENT,
    best_lines,
    worth_of,
)
from bufia_asp.learners.auto.vocabulary import Vocabulary
from bufia_asp.statistics.sample import WeightedSample
from bufia_asp.tiers.classes import TierClasses

_BESIDE = 3
"""Margins count once if they have the same so many segments beside them: they are of one stem."""
_NEGLIGIBLE, _LOANS = 0.015, 0.03
"""Codas, or clusters in onsets, are left out if fewer words than the first share have them. With
fewer than the second, such clusters are those of loans, and are no onsets inside the word."""
_FOR_A_KNOWN_KIND = 0.4
"""The share of a line's cost that a known kind pays, since few of them are tried."""
_IN_A_DRAFT = 2.0
"""A gap counts so many times in the draft from which one search starts, to keep that narrow."""
_INSIDE = 0.3
"""A gap among the codas inside a word counts so little, since other laws decide much there."""
_OF_ONE_CONSONANT = 4.0
"""A gap of one consonant counts so many times: that it is never a coda is no accident."""


class CanonFinder:
    def __init__(
        self,
        sample: WeightedSample,
        marked: Sequence[Sequence[str]],
        roles: Roles,
        consonants: TierClasses,
        vocabulary: Vocabulary,
    ) -> None:
        """`marked` has the words whose syllables the list gives."""
        self.codes, self.marked = sample.all_words.codes, marked
        self.null, self.table = sample.null, sample.null.table
        self.roles, self.classes, self.vocabulary = roles, consonants, vocabulary
        self.banned = sample.neighbours.bans > 0
        self.stems = len({code[: 2 + _BESIDE] for code in self.codes})
        self._consonants = set(map(chr, consonants.symbols))

    def syllables(self) -> Syllables:
        roles = self.roles
        nuclei = nuclei_in(self.codes, self.marked, self.table, roles)
        first, *others = (self._factor(*each) for each in nuclei)
        lone = Template(ONSET, self._factor(roles.consonants))
        breaks = self.vocabulary.bundle(roles.breaks) if roles.breaks else None
        bare = Syllables((first._replace(others=tuple(others)),), (lone,), breaks)
        onsets = _with_options([lone, *self._onsets(bare)])
        codas = _with_options(list(self._codas(bare._replace(templates=tuple(onsets)))))
        return bare._replace(templates=(*onsets, *codas))

    def _onsets(self, syllables: Syllables) -> Iterator[Template]:
        words = self._parsed(syllables)
        seen = self._counted(words, words.initial_onsets(), after=_BESIDE)
        share = sum(count for onset, count in seen.items() if len(onset) > 1) / self.stems
        lines = self._lines(seen, ONSET) if share >= _NEGLIGIBLE else []
        where = INITIAL if share < _LOANS else ""
        yield from self._templates(ONSET, lines, where)
        inside = [] if where else lines
        if self.marked:
            further = best_lines(self._marked_pairs(), given=inside, known=self._known(ONSET))
            yield from self._templates(ONSET, further, MEDIAL)
        elif pair := self.vocabulary.factor(AFTER_A_SONORANT):
            cut = MarginLine(pair, exception=True, cost=0)
            for each in self._possible(seen, strictness=0):
                if each.gains[each.allowed(inside) & ~each.allowed([*inside, cut])].any():
                    yield Template(ONSET, pair, MEDIAL, exception=True)
                    return

    def _marked_pairs(self) -> list[Clusters]:
        """Two consonants inside a word gain where the list has them as an onset, and else lose."""
        together, apart = Counter[str](), Counter[str]()
        for word in self.marked:
            for before, syllable in pairwise(word):
                if self._consonants.issuperset(syllable[:2]):
                    together[syllable[:2]] += 1
                elif self._consonants.issuperset(pair := before[-1] + syllable[0]):
                    apart[pair] += 1
        pairs = sorted(pair for pair in together + apart if len(pair) == 2)
        if not pairs:
            return []
        gains, losses = (
            gains_of(np.array([counts[pair] for pair in pairs], np.float64), len(self.marked))
            for counts in (together, apart)
        )
        windows = self.classes.local[[[*map(ord, pair)] for pair in pairs]].T
        return [Clusters(self.classes, windows, gains - losses)]

    def _codas(self, syllables: Syllables) -> Iterator[Template]:
        words = self._parsed(syllables)
        codas = words.codas()
        final = self._counted(words, [s for s in codas if words.is_edge[s.end]], before=_BESIDE)
        medial = self._counted(words, [s for s in codas if not words.is_edge[s.end]], _BESIDE)
        templates = []
        having = set(words.owners[[span.start for span in codas]].tolist())
        if len(having) >= _NEGLIGIBLE * len(self.codes):
            if lone := self._lone_codas(final + medial):
                templates.append(Template(CODA, self._factor(lone)))
            lines = self._lines(final, CODA)
            templates += self._templates(CODA, lines)
            templates += self._templates(CODA, self._lines(medial, CODA, _INSIDE, lines), MEDIAL)
        yield from templates or [
            Template(CODA, self._factor(self.roles.consonants), exception=True)
        ]

    def _lone_codas(self, seen: Counter[str]) -> int:
        """The consonants that may be a coda by themselves: a class, all but a class, or a list."""
        classes = self.classes
        counts = np.array([seen[chr(symbol)] for symbol in classes.symbols], dtype=np.float64)
        is_consonant = classes.symbols > 0
        frequencies = self.null.frequencies[classes.symbols] * is_consonant
        expected = counts.sum() * frequencies / frequencies.sum()
        gains = gains_of(counts, self.stems) - _OF_ONE_CONSONANT * costs_of(expected, self.stems)

        members, sizes = classes.member[~classes.has_boundary], classes.sizes[~classes.has_boundary]
        listed, excepted = gains > FOR_A_LISTED_SEGMENT, gains < -FOR_A_LISTED_SEGMENT
        choices = np.vstack([members, is_consonant & ~members, listed, is_consonant & ~excepted])
        of_lists = 1 + FOR_A_LISTED_SEGMENT * np.array([listed.sum(), excepted.sum()])
        costs = np.concatenate([sizes, sizes + 1, of_lists])
        worths = (choices @ gains - costs).astype(np.float32)
        return classes.mask_of(choices[worths.argmax()]) if counts.any() else 0

    def _lines(
        self,
        seen: Counter[str],
        margin: str,
        strictness: float = 1,
        given: Sequence[MarginLine] = (),
    ) -> list[MarginLine]:
        known = [] if given else self._known(margin)
        draft = best_lines(self._possible(seen, _IN_A_DRAFT * strictness), given, known)
        clusters = self._possible(seen, strictness)
        found = (best_lines(clusters, given, known, start) for start in (draft, ()))
        return max(found, key=lambda lines: worth_of([*given, *lines], clusters))

    def _possible(self, seen: Counter[str], strictness: float) -> list[Clusters]:
        return list(possible_clusters(seen, self.stems, self.classes, self.banned, strictness))

    def _known(self, margin: str) -> list[MarginLine]:
        return [
            MarginLine(factor, exception=text.startswith("*"), cost=_FOR_A_KNOWN_KIND * FOR_A_LINE)
            for text in OF_MARGINS[margin]
            if (factor := self.vocabulary.factor(text.lstrip("*")))
        ]

    def _parsed(self, syllables: Syllables) -> Syllabified:
        tier = self.table.everything & ~self.roles.aside
        return Syllabified(self.codes, canon_of(syllables, self.table), tier, self.null.alphabet)

    def _counted(
        self, words: Syllabified, margins: Sequence[Span], before: int = 0, after: int = 0
    ) -> Counter[str]:
        """The stems of each margin that is made of consonants."""
        text = words.text
        stems = {(text[a:b], text[max(0, a - before) : b + after]) for a, b in margins}
        counts = Counter(margin for margin, _ in stems)
        return Counter({m: counts[m] for m in sorted(counts) if self._consonants.issuperset(m)})

    def _factor(self, *classes: int) -> Factor:
        """A template matches only consonants, so their classes need tell them from no others."""
        consonants = self.classes.tier_mask
        bundles = (
            self.vocabulary.bundle(each, None if each & ~consonants else consonants)
            for each in classes
        )
        return Factor(string(len(classes)), tuple(bundles))

    def _templates(
        self, margin: str, lines: Sequence[MarginLine], where: str = ""
    ) -> list[Template]:
        """In words: the templates from the shortest, and then their exceptions."""
        templates = []
        for factor, exception, _ in sorted(lines, key=lambda x: (x.exception, x.factor.width)):
            if not any(bundle.variable or bundle.index for bundle in factor.bundles):
                classes = (self.table.extension(each) for each in factor.bundles)
                factor = self._factor(*(each & self.roles.consonants for each in classes))
            templates.append(Template(margin, factor, where, exception))
        return templates


def _with_options(templates: Sequence[Template]) -> list[Template]:
    """A template that is another with one more item becomes an option of that one."""
    written: list[Template] = []
    for template in templates:
        *start, last = template.factor.bundles
        for place, other in enumerate(written):
            bundles, options = other.factor.bundles, other.factor.optional
            is_alike = other._replace(factor=template.factor) == template and not other.exception
            # Two options are independent, so they must be the same.
            is_repeated = (not options and len(bundles) > 1) or last == bundles[-1]
            if is_alike and list(bundles) == start and is_repeated:
                options += (range(len(start), len(start) + 1),)
                written[place] = other._replace(factor=template.factor._replace(optional=options))
                break
        else:
            written.append(template)
    return written
