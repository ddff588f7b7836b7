"""Stress patterns, from an informant and a table of weight and stress."""

import pandas as pd
import pytest

from bufia_asp import InseparableError, identify, load_acceptor

SYLLABLES = pd.DataFrame(
    {"heavy": list("--++"), "stress": list("-+-+")}, index=pd.Index(["L", "Ĺ", "H", "H́"])
)


def acceptor(tmp_path, text):
    path = tmp_path / "stress.att"
    path.write_text(text.replace(";", "\n"), encoding="utf-8")
    return load_acceptor(path)


def test_leftmost_heavy_or_else_first(tmp_path):
    informant = acceptor(tmp_path, "0 1 L;1 1 L;0 2 H́;1 2 H́;2 2 L;2 2 H;0 3 Ĺ;3 3 L;2;3")
    grammar = identify(features=SYLLABLES, informant=informant)
    assert grammar.proof
    assert grammar.constraints == [
        "Obligatoriness: require [+stress]",
        "LeftmostHeavy: *[+heavy]...[+stress]",
        "HeavyAfter: *[-heavy,+stress]...[+heavy]",
        "DefaultLeft: *σ[-heavy,+stress]",
    ]
    assert "no heavy syllable precedes the main stress" in str(grammar)


def test_a_last_syllable_that_depends_on_a_distant_one(tmp_path):
    """No word with an a ends in b. No one relation says that, on any tier."""
    informant = acceptor(tmp_path, "0 0 b;0 0 c;0 1 a;1 1 a;1 1 c;1 2 b;2 2 b;2 1 a;2 1 c;0;1")
    grammar = identify(informant=informant)
    assert grammar.proof
    assert grammar.constraints == ["*a...b #"]


def test_counting_is_proved_to_be_beyond_any_constraints(tmp_path):
    informant = acceptor(tmp_path, "0 1 L;1 0 L;0 2 Ĺ;2")
    with pytest.raises(InseparableError) as caught:
        identify(informant=informant)
    verdict = caught.value.proof["separable"]
    assert verdict.status == "refuted"
    assert "any width" in verdict.scope
    words = [each.text for each in verdict.witnesses]
    assert words == ["illicit: L (L L)+ Ĺ", "licit: L (L L)+ L Ĺ"]
