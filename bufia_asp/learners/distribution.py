"""A log-linear distribution over the words of each length, and what it expects of windows.

A word has one window for each segment and one for its final boundary, ending there. Places before
its first boundary hold a blank, which is the last symbol of each axis.
"""

from collections.abc import Sequence

import numpy as np

from bufia_asp.index.arrays import Floats, Ints

_TINY = 1e-300
"""Keeps a sum from 0, whose logarithm is infinite. It is near the least that a float holds."""


class Distribution:
    """`words` are arrays of words of one length, with their boundaries; `counts` are theirs."""

    def __init__(
        self, words: Sequence[Ints], counts: Sequence[Ints], symbols: int, width: int
    ) -> None:
        self.shape = (symbols + 1,) * width
        self.lengths = np.zeros(max(rows.shape[1] for rows in words) - 1)
        observed = np.zeros((symbols + 1) ** width)
        for rows, times in zip(words, counts, strict=True):
            self.lengths[rows.shape[1] - 2] += times.sum()
            padded = np.pad(rows, ((0, 0), (width - 2, 0)), constant_values=symbols)
            windows = np.lib.stride_tricks.sliding_window_view(padded, width, axis=1)
            cells = np.ravel_multi_index(tuple(np.moveaxis(windows, 2, 0)), self.shape)
            np.add.at(observed, cells, times[:, None])
        self.observed = observed.reshape(self.shape)

    def expected(self, penalties: Floats) -> tuple[float, Floats]:
        """The words' summed log partition functions, and each window's expected count.

        The forward-backward algorithm, whose states are windows less one symbol.
        """
        size = self.shape[0]
        # A window is its first symbol, its middle and its last; the middle is the batch axis.
        factors = np.exp(-penalties).reshape(size, -1, size).transpose(1, 0, 2).copy()
        factors[:, :, -1] = 0
        state = np.zeros((len(factors), size))
        state[-1, 0] = 1
        forward, closing, scales = [], [], []
        for _ in self.lengths:
            forward.append(state.reshape(size, -1).T)
            state = (forward[-1][:, None, :] @ factors)[:, 0]
            closing.append(state[:, 0].sum() + _TINY)
            state[:, 0] = 0
            scales.append(state.sum() + _TINY)
            state /= scales[-1]
        logs = np.log(closing) + np.cumsum(np.log([1, *scales[:-1]]))
        backward: list[Floats] = []
        state = np.zeros_like(state)
        for words, close, scale in zip(
            self.lengths[::-1], closing[::-1], scales[::-1], strict=True
        ):
            state = state / scale
            state[:, 0] = words / close
            backward.insert(0, state)
            state = (factors @ state[:, :, None])[:, :, 0].T.reshape(-1, size)
        factors *= np.stack(forward, axis=2) @ np.stack(backward, axis=1)
        return float(self.lengths @ logs), factors.transpose(1, 0, 2).reshape(self.shape)
