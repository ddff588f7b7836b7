"""The settings that a file records are those that were obeyed."""

import random

import pytest

from bufia_asp import BufiaError, learn, read_words, resource
from bufia_asp.base import limits

WORDS = read_words(resource("data/parupa.txt")).typed[:1000]
TABLE = resource("data/parupa.csv")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"auto": True, "k": 6}, "--auto finds laws of 5 segments at most; lower -k"),
        ({"auto": True, "drop": "wb"}, "cannot drop wb"),
        ({"positive": True, "k": 3, "d": 2}, "give -d 3 or more"),
        ({"breaks": True}, "--breaks cannot be used here: it belongs to --ipa"),
    ],
)
def test_an_option_that_would_not_be_obeyed_is_refused(options, message):
    with pytest.raises(BufiaError, match=message):
        learn(WORDS, TABLE, **options)


def test_auto_searches_as_far_as_it_lets_one_ask():
    chance = random.Random(0)
    drawn = ("".join(chance.choices("ptkai", k=8)) for _ in range(4000))
    words = [word for word in drawn if "CCCCC" not in word.translate(str.maketrans("ptk", "CCC"))]
    for k in (4, 5):
        grammar = learn(words, ipa=True, auto=True, k=k)
        assert grammar.accepts("aptkptai") == (k == 4)


@pytest.mark.parametrize(
    "learner",
    [
        {},
        {"rank": "expected"},
        {"auto": True},
        {"auto": True, "model": "precedence", "drop": "low"},
        {"learner": "maxent"},
        {"learner": "maxent", "violable": True},
    ],
    ids=str,
)
def test_each_learner_keeps_within_the_limits(learner):
    options = {"k": 2, "n": 1, "m": 4, "drop": "back"} | learner
    grammar = learn(WORDS, TABLE, **options)
    factors = [constraint.factor for _, constraint in grammar.compiled.entries]
    bundles = [bundle for factor in factors for bundle in factor.bundles]
    features = [[x[1:] for x in b.literals] + [x.feature for x in b.agreements] for b in bundles]
    assert max(factor.width for factor in factors) <= 2
    assert max(map(len, features)) <= 1
    assert [options["drop"]] not in features
    assert max(len(tier.constraints) for tier in grammar.compiled.tiers) <= 4


def test_a_grammar_too_large_to_prove_is_refused(monkeypatch):
    words = ["a b", "b a", "c"]
    monkeypatch.setattr(limits, "CONSTRAINTS", 3)
    with pytest.raises(BufiaError, match=r"more than 3 constraints .* -m"):
        learn(words, k=2)
    assert len(learn(words, k=2, m=3)) == 3
