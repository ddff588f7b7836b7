"""Sums over boxes. A factor marks out a box in an array that has an axis for each slot."""

import numpy as np

from bufia_asp.factors.lattice import Floats, Ints

_CELLS = 1 << 22


def sums(member: Floats, cells: Floats, rows: Ints) -> Floats:
    """For each row of classes, the sum over its box. Axes past the row's end stay, flattened."""
    symbols = member.shape[1]
    rest = cells.size // symbols ** rows.shape[1]
    step = max(1, _CELLS // (symbols * rest))
    if len(rows) > step:
        parts = [sums(member, cells, rows[i : i + step]) for i in range(0, len(rows), step)]
        return np.concatenate(parts)
    # Rows that begin alike share their work.
    partial, at = cells.reshape(1, -1), np.zeros(len(rows), dtype=np.int64)
    for column in rows.T if len(rows) else ():
        if partial.shape[1] == symbols:
            return np.asarray(np.einsum("rs,rs->r", member[column], partial[at])[:, None])
        keys, at = np.unique(at * len(member) + column, return_inverse=True)
        parents, classes = np.divmod(keys, len(member))
        cuts = np.searchsorted(parents, np.arange(len(partial) + 1)).tolist()
        chosen, blocks = member[classes], partial.reshape(len(partial), symbols, -1)
        partial = np.empty((len(keys), blocks.shape[2]))
        for block, start, stop in zip(blocks, cuts, cuts[1:], strict=False):
            np.matmul(chosen[start:stop], block, out=partial[start:stop])
    return partial[at].reshape(len(rows), rest)


def box(member: Floats, row: Ints) -> tuple[Ints, ...]:
    return np.ix_(*(member[number].nonzero()[0] for number in row))


class Boxes:
    """A fixed list of boxes, for sums that are needed again and again."""

    def __init__(self, member: Floats, rows: Ints) -> None:
        self.shape = (member.shape[1],) * rows.shape[1]
        self._first = member[rows[:, 0]]
        self._rest = np.ones((len(rows), 1))
        for column in rows.T[1:]:
            wider = self._rest[:, :, None] * member[column][:, None, :]
            self._rest = wider.reshape(len(rows), self._rest.shape[1] * member.shape[1])

    def sums(self, cells: Floats) -> Floats:
        across = self._first @ cells.reshape(self.shape[0], -1)
        return np.asarray(np.einsum("bs,bs->b", across, self._rest))

    def spread(self, values: Floats) -> Floats:
        """For each cell, the values of the boxes that hold it, added up."""
        return np.asarray(((self._first.T * values) @ self._rest).reshape(self.shape))
