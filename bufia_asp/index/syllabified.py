"""The syllables of many words at once."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from bufia_asp.factors.syllables import CODA, ONSET
from bufia_asp.index.arrays import Bools, Ints, mask_of, membership
from bufia_asp.index.bans import Ban
from bufia_asp.index.groups import Concatenation
from bufia_asp.index.parse import Parse
from bufia_asp.index.placements import Canon

_SYLLABLE = re.compile(b"(?=[CV])(C?c*)(V?v*)(c*)")
"""Over a letter for each segment, which is a capital where a syllable begins."""


class Syllable(NamedTuple):
    """The codes of its parts. A cluster with no vowel at all is the onset of no nucleus."""

    onset: str
    nucleus: str
    coda: str


class Span(NamedTuple):
    start: int
    end: int


class Syllabified:
    """Words as one text on the tier of their syllables, with a boundary between two words."""

    def __init__(self, codes: Sequence[str], canon: Canon, tier: int, alphabet: int) -> None:
        off_the_tier = {symbol: None for symbol in range(alphabet) if not tier >> symbol & 1}
        # A word with an unknown symbol has no code, and is taken as empty.
        self.text = "\0".join(["", *[code[1:-1] for code in codes], ""])
        if off_the_tier:
            self.text = self.text.translate(off_the_tier)
        self.run = run = Concatenation.of([self.text]).symbols

        @cache
        def places_of(mask: int) -> int:
            return mask_of(membership([mask], alphabet)[0].take(run))

        def has(place: int, mask: int) -> int:
            """A bit for each place of the text."""
            return places_of(mask) >> place if place >= 0 else places_of(mask) << -place

        self._parse = Parse(canon, has)

    @cached_property
    def is_nucleus(self) -> Bools:
        return self._at_each_place(self._parse.nucleus(0))

    @cached_property
    def is_edge(self) -> Bools:
        return self._at_each_place(self._parse.edge(0))

    @cached_property
    def begins_a_syllable(self) -> Bools:
        return self._at_each_place(self._parse.syllable_edge_before(0)) & ~self.is_edge

    @cached_property
    def owners(self) -> Ints:
        """The number of the word at each place. A boundary goes with the word that it begins."""
        return np.asarray(np.cumsum(self.run == 0) - 1)

    def starts(self, bans: Sequence[Ban]) -> Ints:
        """The places at which any of these bans, which have positions, begins to be violated."""
        found = 0
        for ban in bans:
            assert ban.placement is not None
            found |= self._parse.holds(ban.placement, ban.classes)
        return np.flatnonzero(self._at_each_place(found))

    def initial_onsets(self) -> list[Span]:
        """All that stands between an edge and the next nucleus."""
        starts, ends = self._clusters()
        return _spans(starts, ends, self.is_edge[starts - 1] & self.is_nucleus[ends])

    def codas(self) -> list[Span]:
        """Those that follow a nucleus."""
        starts, ends = _runs(self._at_each_place(self._parse.coda(0)))
        return _spans(starts, ends, self.is_nucleus[starts - 1])

    def illicit(self) -> list[Span]:
        """The clusters that cannot be parsed."""
        places = self._parse.illicit(ONSET, 0) | self._parse.illicit(CODA, 0)
        starts, ends = self._clusters()
        return _spans(starts, ends, self._at_each_place(places)[starts])

    def syllables(self) -> list[list[Syllable]]:
        """Those of each word."""
        letters = np.where(self.is_nucleus, ord("v"), ord("c"))
        letters[self.begins_a_syllable] -= ord("c") - ord("C")
        letters[self.is_edge] = ord("#")
        owners = self.owners.tolist()
        words: list[list[Syllable]] = [[] for _ in range(owners[-1])]
        for found in _SYLLABLE.finditer(letters.astype(np.uint8).tobytes()):
            parts = (self.text[start:end] for start, end in map(found.span, (1, 2, 3)))
            words[owners[found.start()]].append(Syllable(*parts))
        return words

    def spelled(self, symbols: Sequence[str]) -> list[str]:
        """Each word with a full stop between its syllables, and its illicit clusters in « »."""
        texts = np.array(["\n", *symbols[1:]], dtype=object)[self.run]
        has_a_stop = self.begins_a_syllable & ~np.roll(self.is_edge, 1)
        for start, end in self.illicit():
            texts[start] = "«" + texts[start]
            texts[end - 1] += "»"
            has_a_stop[start:end] = False
        texts[has_a_stop] = ". " + texts[has_a_stop]
        return [word.strip() for word in " ".join(texts.tolist()).split("\n")[1:-1]]

    def _clusters(self) -> tuple[Ints, Ints]:
        """All that stands between two nuclei, or between a nucleus and an edge."""
        return _runs(~self.is_nucleus & ~self.is_edge)

    def _at_each_place(self, bits: int) -> Bools:
        return np.asarray(membership([bits & ((1 << len(self.run)) - 1)], len(self.run))[0])


def _runs(chosen: Bools) -> tuple[Ints, Ints]:
    """Starts and ends. The text begins and ends with a boundary, which is never chosen."""
    changes = np.flatnonzero(chosen[1:] != chosen[:-1]) + 1
    return changes[::2], changes[1::2]


def _spans(starts: Ints, ends: Ints, chosen: Bools) -> list[Span]:
    return list(map(Span, starts[chosen].tolist(), ends[chosen].tolist()))


def in_positions(
    codes: Sequence[str], bans: Sequence[Ban], alphabet: int
) -> Iterator[tuple[Ints, int]]:
    """In pieces: the word of each violation of bans with positions, and the constraint."""
    alike: dict[tuple[Canon, int], dict[tuple[int, int], list[Ban]]] = {}
    for ban in bans:
        if ban.placement:
            # Instances of one width that begin in one place are on the same nodes.
            own = alike.setdefault((ban.placement.canon, ban.tier), {})
            own.setdefault((ban.constraint, len(ban.classes)), []).append(ban)
    for (canon, tier), instances in alike.items():
        words = Syllabified(codes, canon, tier, alphabet)
        for (constraint, _), same in instances.items():
            yield words.owners[words.starts(same)], constraint
