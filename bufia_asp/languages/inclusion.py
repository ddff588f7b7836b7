"""Whether one language lies within another, by automata, and the words that show not."""

from collections.abc import Iterator, Sequence

import numpy as np

from bufia_asp.factors.words import code_of
from bufia_asp.index.arrays import Ints
from bufia_asp.index.automata import FAR, Automaton, product
from bufia_asp.languages.conditions import Builder, Conditions, Part, is_gapped, unnumbered

_GAPPED_TOGETHER = 3


def difference(first: Conditions, second: Conditions, builder: Builder, most: int = 1) -> list[str]:
    """Codes of words in the first language and not in the second, of which a shortest is first.

    There are up to `most` for each part of the second language. This may raise `TooLarge`.
    """
    ours = first.parts(_GAPPED_TOGETHER)
    # A ban that both languages have needs no automaton.
    shared = {unnumbered(ban) for ban in first.bans if not ban.required}
    unshared = second._replace(bans=[ban for ban in second.bans if unnumbered(ban) not in shared])
    words: set[str] = set()
    for theirs in unshared.parts(_GAPPED_TOGETHER):
        words.update(_breaking(ours, theirs, builder, most))
    return sorted(words, key=lambda word: (len(word), word))


def _breaking(ours: Sequence[Part], theirs: Part, builder: Builder, most: int) -> list[str]:
    """Words that satisfy our parts and break theirs.

    The product of all our parts may be vast, so a part joins only when a word breaks it.
    """
    rejected = ~builder.of([theirs])
    used = {part for part in ours if _same_tier(part, theirs)}
    while True:
        in_order = [part for part in ours if part in used]
        both, states = product(builder.of(in_order), rejected, builder.deadline, builder.cells)
        words = list(_shortest_words(both, states, most))
        unused = [part for part in ours if part not in used] if words else []
        broken = [part for part in unused if not all(map(builder.of([part]).accepts, words))]
        if not broken:
            return words
        used.update(broken)


def _same_tier(ours: Part, theirs: Part) -> bool:
    """Whether ours are the bans on neighbours of the same tier, which often settle it alone."""
    if isinstance(ours, Automaton) or isinstance(theirs, Automaton):
        return False
    first = ours[0]
    return (
        not (first.required or first.placement or is_gapped(first)) and first.tier == theirs[0].tier
    )


def _shortest_words(both: Automaton, states: Ints, most: int) -> Iterator[str]:
    """A shortest word through each move of the other automaton, shortest first."""
    if both.distance[both.moves[0]].min(initial=FAR) == FAR:
        return
    segments = both.moves.shape[1]
    # States are in breadth-first order, so the first move into one is on a shortest path.
    arrivals = np.zeros(len(both), dtype=np.int64)
    arrivals[both.moves.ravel()[::-1]] = np.arange(both.moves.size)[::-1]
    depth = _depths(arrivals // segments)
    lengths = (depth[:, None] + both.distance[both.moves]).ravel()
    moves = np.flatnonzero(lengths < FAR)
    moves = moves[np.argsort(lengths[moves], kind="stable")]
    their_moves = states[moves // segments] * segments + moves % segments
    _, firsts = np.unique(their_moves, return_index=True)
    for move in moves[np.sort(firsts)[:most]].tolist():
        state, symbol = divmod(move, segments)
        word, later = [symbol], both.moves[state, symbol]
        while state:
            state, symbol = divmod(int(arrivals[state]), segments)
            word.insert(0, symbol)
        while both.distance[later]:
            word.append(int(both.distance[both.moves[later]].argmin()))
            later = both.moves[later, word[-1]]
        yield code_of([symbol + 1 for symbol in word])


def _depths(parents: Ints) -> Ints:
    """How far each state is from the start, which is first. The last is the sink, and is left."""
    depth = np.zeros(len(parents), dtype=np.int64)
    while True:
        deeper = depth[parents[1:-1]] + 1
        if (deeper == depth[1:-1]).all():
            return depth
        depth[1:-1] = deeper
