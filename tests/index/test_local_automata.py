"""The automaton of many bans on neighbours is the one that the scanner gives."""

import random
from math import inf

import pytest

from bufia_asp.factors.shapes import string
from bufia_asp.index.automata import FAR, Automaton, automaton_of, product
from bufia_asp.index.bans import Ban
from bufia_asp.index.local_automata import local_moves

SYMBOLS, CELLS = 7, 10**7


@pytest.mark.parametrize("seed", range(20))
def test_it_has_the_language_of_the_scanner(seed):
    chance = random.Random(seed)
    tier = chance.choice([0b1111111, 0b0110111, 0b1111110])

    def ban(width):
        masks = (chance.getrandbits(SYMBOLS) & chance.getrandbits(SYMBOLS) for _ in range(width))
        return Ban(0, tier, string(width), tuple(mask & tier or 2 for mask in masks))

    bans = [ban(width) for width in (2, 3, 3, 4, 4, 4)[: chance.randint(1, 6)]]
    quick = Automaton(*local_moves(bans, SYMBOLS))
    scanned = automaton_of(bans, SYMBOLS, inf, CELLS)
    for first, second in ((quick, scanned), (scanned, quick)):
        assert product(first, ~second, inf, CELLS)[0].distance[0] == FAR
