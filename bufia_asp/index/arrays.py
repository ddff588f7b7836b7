"""The kinds of array that the index works with, and small steps on them."""

from collections.abc import Sequence
from functools import reduce

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Floats = NDArray[np.float64]
Bits = NDArray[np.uint64]


def membership(masks: Sequence[int], symbols: int) -> Bools:
    """Classes as the rows of a matrix with a column for each symbol of the table."""
    length = (symbols + 7) // 8
    data = np.frombuffer(b"".join(mask.to_bytes(length, "little") for mask in masks), np.uint8)
    rows = data.reshape(len(masks), length)
    bits = np.unpackbits(rows, axis=1, count=symbols, bitorder="little")
    return bits.astype(bool)


def masks_of(rows: Bools) -> list[int]:
    """The reverse: each row as one integer, whose lowest bit is the first column."""
    packed = np.packbits(rows, axis=1, bitorder="little")
    return [int.from_bytes(row.tobytes(), "little") for row in packed]


def mask_of(row: Bools) -> int:
    return masks_of(row[np.newaxis])[0]


def pack(bools: Bools) -> Bits:
    """The last axis as bits, 64 to a number. An array with no axes gets one."""
    *others, length = bools.shape or (1,)
    packed = np.zeros((*others, (length + 63) // 64 * 8), dtype=np.uint8)
    rows = np.ascontiguousarray(bools)
    packed[..., : (length + 7) // 8] = np.packbits(rows, axis=-1, bitorder="little")
    return packed.view("<u8")


def unpack(bits: Bits, length: int) -> Bools:
    """The reverse, for a last axis of this length."""
    as_bytes = np.ascontiguousarray(bits).view(np.uint8)
    return np.unpackbits(as_bytes, axis=-1, count=length, bitorder="little").view(bool)


def any_bits(rows: Bits) -> Bools:
    """Whether each row has a set bit."""
    if rows.shape[1] > 8:
        return np.asarray(rows.any(axis=1))
    # NumPy is slow at reducing short rows.
    return np.asarray(reduce(np.bitwise_or, rows.T) != 0)


def lowest_bits(rows: Bits) -> Ints:
    """The place of the first set bit in each row, or -1."""
    column = (rows != 0).argmax(axis=1)
    bits = rows[np.arange(len(rows)), column]
    zeros_below = np.bitwise_count(~bits & (bits - np.uint64(1)))
    return np.where(bits != 0, 64 * column + zeros_below, -1)


def set_bits(rows: Bits) -> tuple[Ints, Ints]:
    """The row and the place of every set bit, in order."""
    flat = rows.ravel()
    numbers = np.flatnonzero(flat != 0)
    places = np.flatnonzero(unpack(flat[numbers], 64 * len(numbers)))
    row, column = np.divmod(numbers, rows.shape[1])
    return row[places >> 6], 64 * column[places >> 6] + (places & 63)


def distinct(numbers: Ints, bound: int) -> tuple[Ints, Ints]:
    """The distinct numbers below a bound, and where each given one stands among them."""
    if bound > 8 * len(numbers):
        return np.unique(numbers, return_inverse=True)
    seen = np.zeros(bound, dtype=bool)
    seen[numbers] = True
    return np.flatnonzero(seen), (np.cumsum(seen) - 1).take(numbers)


def first_of_each_pair(lefts: Ints, rights: Ints) -> Ints:
    """Where each distinct pair of numbers first stands, in the order of the pairs."""
    return np.unique(lefts * (rights.max(initial=0) + 1) + rights, return_index=True)[1]


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """The numbers of several ranges, one range after another."""
    earlier = np.cumsum(lengths) - lengths
    return np.asarray(np.repeat(starts - earlier, lengths) + np.arange(lengths.sum()))


def digits(numbers: Ints, slots: int, base: int) -> Ints:
    """Rows of symbols, from the numbers that they spell in this base."""
    rows = np.zeros((len(numbers), slots), dtype=np.int64)
    for slot in reversed(range(slots)):
        rows[:, slot] = numbers % base
        numbers = numbers // base
    return rows


def added(places: Ints, values: Floats | None, length: int) -> Floats:
    """The values added up by place; with none, the places are counted."""
    return np.bincount(places, values, length).astype(np.float64, copy=False)


def in_32_bits(numbers: Ints) -> Ints:
    """In half the room, for long arrays of places or counts that are held many at a time."""
    return np.asarray(numbers, dtype="int32")


def distinct_classes(member: Bools) -> list[int]:
    """The number of the first of each group of equal rows, but for the empty ones."""
    firsts: dict[int, int] = {}
    for number, mask in enumerate(masks_of(member)):
        if mask:
            firsts.setdefault(mask, number)
    return list(firsts.values())
