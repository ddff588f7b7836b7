"""A process in words: "obstruents are voiceless at the end of a word"."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bufia_asp.factors.features import BOUNDARY_BIT, WB, members
from bufia_asp.factors.names import standard_name
from bufia_asp.factors.pair_table import NOTHING, UNDERLYING
from bufia_asp.learners.processes.contexts import Environment
from bufia_asp.learners.processes.finding_processes import Process, gained_literals, outcomes_of
from bufia_asp.learners.processes.occurrences import (
    FAR_LEFT,
    FAR_RIGHT,
    LEFT,
    RIGHT,
    SLOTS,
    PairedWords,
)
from bufia_asp.learners.processes.pair_classes import PairClasses
from bufia_asp.wording.meanings import words_for
from bufia_asp.wording.nouns import Noun, noun
from bufia_asp.wording.sentences import quality_of
from bufia_asp.wording.terminology import ADJECTIVES, PROPERTIES


class Assimilation(NamedTuple):
    """The targets take their value for a feature from a neighbour."""

    feature: str
    slot: int
    side: int
    """Whether the neighbour's underlying value counts (0), or its surface value (1)."""
    unvalued: int
    """The neighbours that have neither value."""


class _Direction(NamedTuple):
    near: int
    far: int
    relation: str
    edge: str
    beyond: str
    which: str
    outermost: str


_DIRECTIONS = (
    _Direction(LEFT, FAR_LEFT, "after", "beginning", "preceded", "last", "first"),
    _Direction(RIGHT, FAR_RIGHT, "before", "end", "followed", "next", "last"),
)
_UNDERLYINGLY = " (underlyingly)"
_ADJECTIVE_OF = {
    definition.strip(): word
    for word, definitions in reversed(ADJECTIVES.items())
    for definition in definitions.split("|")
}


class ProcessSpeaker:
    def __init__(self, classes: PairClasses, words: PairedWords) -> None:
        self.classes = classes
        self.words = words
        self.table, self.base = classes.table, classes.table.base

    def of(self, process: Process) -> tuple[str, str]:
        """A name for it, and its sentence with how well the words bear that out."""
        name, change = self._change(process)
        places = "; and ".join(self._context(each, process) for each in process.environments)
        inside, is_changed = outcomes_of(process, self.words)
        counts = f"{(is_changed & inside).sum():,} of {inside.sum():,} cases"
        if elsewhere := (is_changed & ~inside).sum():
            counts += f", and {elsewhere:,} elsewhere"
        return name, f"{change} {places} ({counts})".replace(" ,", ",").replace(",,", ",")

    def of_unfaithful(self, faithful: int) -> str:
        said = []
        for segment in self.table.spell(faithful):
            own = self.table.having(0, [segment])
            outcomes = map(_spoken, sorted(self.classes.side(own & self.classes.usual, 1)))
            said.append(f"/{segment}/ becomes {' or '.join(outcomes)}")
            cases, usual = (self.words.count(mask) for mask in (own, own & self.classes.usual))
            if usual < cases:
                said[-1] += f" ({usual:,} of {cases:,} cases)"
        return "; ".join(said)

    def assimilation(self, process: Process) -> Assimilation | None:
        literals, within = self.table.literals, process.tier.mask & self.classes.usual
        environment, *others = process.environments
        slots = [slot for slot in SLOTS if within & ~environment[slot]]
        if others or slots not in ([LEFT], [RIGHT]) or NOTHING in process.segments:
            return None
        targets, trigger = self.table.having(0, process.segments) & within, environment[slots[0]]
        named = (
            each for each in self._distinguishing(process) if standard_name(each[1:]) in PROPERTIES
        )
        for literal in named:
            feature, opposite = literal[1:], "-" if literal[0] == "+" else "+"
            for side, prefix in ((1, ""), (0, UNDERLYING)):
                same, other = (
                    literals[sign + prefix + feature] & within for sign in (literal[0], opposite)
                )
                is_valued = not targets & ~literals[literal] & ~literals[opposite + feature]
                if is_valued and same and other and trigger & (same | other) == same:
                    return Assimilation(feature, slots[0], side, within & ~same & ~other)
        return None

    def _distinguishing(self, process: Process) -> list[str]:
        """The literals that its results have, and that the other outcomes of its segments lack."""
        targets = self.table.having(0, process.segments) & self.classes.usual
        literals = (each for each in self.base.literals if each[1:] != WB)
        return [
            each
            for each in literals
            if targets & self.table.literals[each] == targets & process.results
        ]

    def of_assimilation(self, processes: Sequence[Process], found: Assimilation) -> tuple[str, str]:
        """The same for processes that differ only in their segments, and in their defaults."""
        process = processes[0]
        segments = {segment for each in processes for segment in each.segments}
        subject, is_plural = self._subject(self.classes.segments(segments))
        is_right = np.concatenate([np.equal(*outcomes_of(each, self.words)) for each in processes])
        which = "last" if found.slot == LEFT else "next"
        source = self._on_the_tier(process, which)
        if process.tier.mask == self.table.everything:
            source = f"the {'preceding' if found.slot == LEFT else 'following'} segment"
        below, above = (self.table.literals[f"+{each}{found.feature}"] for each in (UNDERLYING, ""))
        if not found.side and (below ^ above) & process.tier.mask & self.classes.usual:
            source += _UNDERLYINGLY
        verb = "take" if is_plural else "takes"
        counts = f"{is_right.sum():,} of {len(is_right):,} cases"
        sentence = f"{subject} {verb} the {quality_of(found.feature)} of {source} ({counts})"
        return f"Agree_{standard_name(found.feature)}", sentence

    def _change(self, process: Process) -> tuple[str, str]:
        results = process.results & self.classes.usual
        pairs = [self.table.pairs[symbol - 1] for symbol in members(results)]
        if NOTHING in process.segments:
            return "Insertion", f"/{pairs[0][1]}/ is inserted"
        targets = self.classes.segments(set(process.segments))
        subject, is_plural = self._subject(targets)
        if all(surface == NOTHING for _, surface in pairs):
            return "Deletion", f"{subject} {'are' if is_plural else 'is'} deleted"
        # One word says it, if that is all that most of the results gain.
        gains = [gained_literals(1 << symbol, self.table) for symbol in members(results)]
        for literal in self._distinguishing(process):
            adjective = _ADJECTIVE_OF.get(literal[0] + standard_name(literal[1:]))
            if adjective and 2 * gains.count({literal}) >= len(gains):
                subject, is_plural = self._subject(self._widest(targets, literal))
                verb = "are" if is_plural else "is"
                return adjective.capitalize().replace("-", ""), f"{subject} {verb} {adjective}"
        if len(process.segments) == 1:
            return "Change", f"{subject} becomes {' or '.join(_spoken(s) for _, s in pairs)}"
        if len(pairs) == len(process.segments):
            below, above = (" ".join(side) for side in zip(*sorted(pairs), strict=True))
            return "Change", f"/{below}/ become /{above}/, in that order,"
        return "Change", ", ".join(f"/{u}/ becomes {_spoken(s)}" for u, s in sorted(pairs))

    def _widest(self, targets: int, literal: str) -> int:
        """The simplest class that adds to them only segments which have that value anyway."""
        changing = self.classes.segments(
            self.classes.side(~self.table.literals[literal] & self.classes.usual, 0)
        )
        possible = targets | (self.base.literals[literal] & ~changing)
        heads = (word.possibly for word in words_for(self.base)[0])
        classes = [
            targets,
            *(each for each in heads if not targets & ~each and not each & ~possible),
        ]
        return min(classes, key=lambda mask: noun(self.base, mask).cost)

    def _subject(self, segments: int) -> tuple[str, bool]:
        """With whether it is plural. An archiphoneme goes by its symbol."""
        names = self.base.spell(segments)
        if len(names) == 1 or segments & ~self.classes.usual:
            *others, last = (f"/{name}/" for name in names)
            return " and ".join(filter(None, [", ".join(others), last])), bool(others)
        return noun(self.base, segments).several, True

    def _context(self, environment: Environment, process: Process) -> str:
        within = process.tier.mask & self.classes.usual
        if NOTHING in process.segments:
            within &= ~self.table.having(0, [NOTHING])
        left, far_left, right, far_right = (mask & within for mask in environment)
        is_adjacent = far_left == far_right == within and process.tier.mask == self.table.everything
        if is_adjacent and left == right and not left & BOUNDARY_BIT:
            return f"between {self._noun(left, within).several}"
        conditions = [
            condition
            for side in _DIRECTIONS
            if (condition := self._condition(side, environment, within, process))
        ]
        places = " and ".join(text for is_denied, text in conditions if not is_denied)
        others = " or ".join(text for is_denied, text in conditions if is_denied)
        return f"{places}, except {others}" if others else places

    def _condition(
        self, side: _Direction, environment: Environment, within: int, process: Process
    ) -> tuple[bool, str] | None:
        """Whether it says where the process fails to apply, and what it says of one side."""
        near, far = environment[side.near] & within, environment[side.far] & within
        if near == far == within:
            return None
        is_denied = far == within and self._is_complement(near, within)
        near = within & ~near if is_denied else near
        if process.tier.mask != self.table.everything and near == BOUNDARY_BIT:
            text = f"where it is {self._on_the_tier(process, side.outermost)}"
        elif process.tier.mask != self.table.everything:
            neighbour = self._on_the_tier(process, side.which)
            text = f"where {neighbour} is {self._one(near, within, 'missing')}"
        elif near == BOUNDARY_BIT:
            text = f"at the {side.edge} of a word"
            if within & self.table.having(1, [NOTHING]):  # Deletion may bring others to the edge.
                text += _UNDERLYINGLY
        else:
            text = f"{side.relation} {self._one(near & ~BOUNDARY_BIT, within)}"
        if far != within:
            is_not = self._is_complement(far, within)
            beyond = self._one(
                within & ~far if is_not else far, within, f"the {side.edge} of the word"
            )
            text += f" that is {'not ' if is_not else ''}{side.beyond} by {beyond}"
        is_word = process.tier.mask == self.table.everything
        if is_word and near != BOUNDARY_BIT and near & far & BOUNDARY_BIT:
            text = f"either at the {side.edge} of a word or {text}"
        return is_denied, text

    def _is_complement(self, mask: int, within: int) -> bool:
        """Whether it is easier to say what is outside a class."""

        def cost(own: int) -> float:
            segments = own & ~BOUNDARY_BIT
            return (own & BOUNDARY_BIT) + (self._noun(segments, within).cost if segments else 0)

        return cost(within & ~mask) < cost(mask)

    def _one(self, mask: int, within: int, boundary: str = "") -> str:
        segments = mask & ~BOUNDARY_BIT
        names = [self._noun(segments, within).one] if segments else []
        return " or ".join([*names, boundary] if mask & BOUNDARY_BIT else names)

    def _noun(self, mask: int, within: int) -> Noun:
        """By the surface segments, if those tell the class, or else by the underlying ones."""
        for side, remark in ((1, ""), (0, _UNDERLYINGLY)):
            own = self.classes.side(mask, side)
            if NOTHING not in own and self.table.having(side, own) & within == mask:
                among = self.classes.segments(self.classes.side(within, side))
                found = noun(self.base, self.classes.segments(own), among)
                return found._replace(one=found.one + remark)
        return noun(self.table, mask, within)

    def _on_the_tier(self, process: Process, which: str) -> str:
        usual = self.classes.usual
        whole = self._noun(process.tier.mask & usual & ~BOUNDARY_BIT, usual)
        return f"the {which} {whole.bare}" if whole.bare else f"the {which} of the {whole.several}"


def _spoken(segment: str) -> str:
    return "nothing" if segment == NOTHING else f"/{segment}/"
