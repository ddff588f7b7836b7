"""Switching laws off and adding them, in a grammar's text."""

from pathlib import Path

import pytest

from bufia_asp import parse
from bufia_asp.notation.editing import laws_in, switched, with_law

TEXT = """segments a b c
*a a  % Why.
  with observed=1
  % A remark.
  except "a a"
class X = {a b}
tier t = {a c}
*c c
score +1.0 a
"""


def test_a_law_goes_off_with_its_details_and_comes_back():
    off = switched(TEXT, 2, on=False)
    assert parse(off).constraints == ["*c c"]
    assert [(law.number, law.tier, law.on) for law in laws_in(off)] == [
        (2, "", False),
        (8, "t", True),
    ]
    assert switched(off, 2, on=True) == TEXT


@pytest.mark.parametrize("name", ["quechua", "english_syllables"])
def test_each_law_of_a_grammar_goes_off_alone(name):
    text = Path(f"grammars/{name}.grammar").read_text(encoding="utf-8")
    whole = parse(text).to_frame().constraint.tolist()
    for law in laws_in(text)[::3]:
        rest = parse(switched(text, law.number, on=False)).to_frame().constraint.tolist()
        assert len(rest) == len(whole) - 1
        assert set(rest) <= set(whole)


@pytest.mark.parametrize(
    ("tier", "labels"),
    [
        ("", ["*a a", "*X c", "*c c on t"]),
        ("t", ["*a a", "*c c on t", "*X c on t"]),
        ("new", ["*a a", "*c c on t", "*X c on new"]),
    ],
)
def test_a_law_is_added_at_the_end_of_its_tier(tier, labels):
    grammar = parse(with_law(TEXT, ["*X c"], tier, "tier new = {b c}")).compiled
    assert grammar.labels == labels
    assert grammar.entries[0][1].exceptions == ("a a",)
