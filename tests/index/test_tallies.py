"""Capped counts, against plain sums."""

from itertools import product

import numpy as np
import pytest

from bufia_asp.index.arrays import unpack
from bufia_asp.index.tallies import CappedCounts


# With five symbols, the sums of 50 just fit in a byte, and those of 51 do not.
@pytest.mark.parametrize("tolerance", [1, 50, 51, 255, 13_107, 2**24, 2**31])
def test_sums_over_classes_do_not_overflow(tolerance):
    counts = np.random.default_rng(0).integers(0, tolerance + 3, (5, 5))
    counts[:, 0], counts[:, 1] = 2 * tolerance, 0
    member = np.array(list(product([False, True], repeat=5)))
    classes = CappedCounts(member, tolerance)
    tally = classes.of_windows(np.array(list(product(range(5), repeat=2))), counts.ravel())

    filled = classes.fill(tally.reshape(1, -1))
    assert filled.tolist() == np.minimum(member @ counts, tolerance + 1).tolist()
    assert classes.total(tally).tolist() == filled[-1].tolist()
    present = unpack(classes.present(filled), len(member))
    assert present.tolist() == (member @ counts @ member.T > tolerance).tolist()
