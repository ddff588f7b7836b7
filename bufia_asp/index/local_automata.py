"""The automaton of thousands of bans on neighbours. Its state is the last few symbols of the tier.

The scanner's state has a bit for each slot of each ban, which is slow where there are so many.
"""

from collections.abc import Sequence

import numpy as np

from bufia_asp.base import limits
from bufia_asp.factors.shapes import string
from bufia_asp.index.arrays import Bits, Bools, Ints, membership, pack, unpack
from bufia_asp.index.bans import Ban
from bufia_asp.index.subsets import TooLarge

_MANY = 500


def are_many_and_local(bans: Sequence[Ban], symbols: int) -> bool:
    if len(bans) < _MANY:
        return False
    kinds = {(b.shape, b.tier, bool(b.required or b.contexts or b.placement)) for b in bans}
    if len({tier for _, tier, _ in kinds}) > 1:
        return False
    is_plain = all(shape == string(shape.width) and not special for shape, _, special in kinds)
    width = max(shape.width for shape, _, _ in kinds)
    return is_plain and width > 1 and (symbols + 1) ** width <= limits.FORMS


def local_moves(bans: Sequence[Ban], symbols: int) -> tuple[Ints, Bools]:
    """The moves and the final states. The last state is the sink."""
    base, width = symbols + 1, max(ban.shape.width for ban in bans)
    banned = _banned_windows(bans, base, width).reshape(base ** (width - 1), -1)
    # A history is a number with a digit for each symbol. The highest digit stands before the word.
    sink = base ** (width - 1)
    [on_tier] = membership([bans[0].tier], symbols)

    def after(histories: Ints) -> Ints:
        onward = (histories[:, None] * base) % sink + np.arange(symbols)
        onward[unpack(banned[histories], symbols)] = sink
        onward[:, ~on_tier] = histories[:, None]
        return np.asarray(onward)

    layer = after(np.array([sink - 1]))[:, 0]
    numbers = np.full(sink + 1, -1)
    numbers[sink] = sink
    rows, count = [], 0
    while len(layer := layer[numbers[layer] < 0]):
        numbers[layer], count = np.arange(count, count + len(layer)), count + len(layer)
        if count * symbols > limits.AUTOMATON_CELLS:
            raise TooLarge
        rows.append(after(layer))
        is_reached = np.zeros(sink + 1, dtype=bool)
        is_reached[rows[-1][:, 1:]] = True
        layer = np.flatnonzero(is_reached)
    numbers[sink] = count
    targets = np.concatenate([*rows, np.full((1, symbols), sink)])
    return numbers[targets[:, 1:]], targets[:, 0] != sink


def _banned_windows(bans: Sequence[Ban], base: int, width: int) -> Bits:
    """An axis for each slot, the last as bits. A narrower ban takes anything on its left."""
    numbers = {(1 << base) - 1: 0}
    rows = [
        [0] * (width - len(ban.classes))
        + [numbers.setdefault(c, len(numbers)) for c in ban.classes]
        for ban in bans
    ]
    member = membership(list(numbers), base)
    return _union_of_boxes(np.array(rows), member, pack(member))


def _union_of_boxes(rows: Ints, member: Bools, packed: Bits) -> Bits:
    if rows.shape[1] == 2:
        boxes = packed[rows[:, 1], :, None] * member[rows[:, 0], None, :]
        return np.asarray(np.bitwise_or.reduce(boxes, axis=0).T)
    rows = rows[np.argsort(rows[:, 0])]
    firsts, starts = np.unique(rows[:, 0], return_index=True)
    cells = np.zeros((member.shape[1],) * (rows.shape[1] - 1) + packed.shape[1:], dtype=np.uint64)
    for first, rests in zip(firsts, np.split(rows[:, 1:], starts[1:]), strict=True):
        cells[member[first]] |= _union_of_boxes(rests, member, packed)
    return cells
