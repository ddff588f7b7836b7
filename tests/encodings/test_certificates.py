"""The encoding that judges certificates, against every hint of a few nodes."""

import re

import pytest

from tests.encodings.test_basics import answers, words_up_to
from tests.encodings.test_languages import (
    ANYTHING,
    EVEN_A,
    NO_A,
    SIDES,
    Acceptor,
    accepts,
    side_facts,
)


def certifiable(first, second, nodes, given="", joined=False):
    """Whether any hint at all with so many nodes is certified. clingo tries them all."""
    hint = f"""{{ like(1..3, -1..3) }}. to(start; 1..{nodes}).
    step_ahead(any; -1..3).
    {{ move((Node, Symbol, Ahead), Next) : to(Next);
       shortcut((Node, Symbol, Ahead), Next) : to(Next) }} 1 :-
        to(Node), Symbol = -1..3, step_ahead(Ahead).
    :- not certified."""
    facts = [hint, given, *side_facts(first, second)]
    if joined:
        # Each pattern ends in a state, as those of a constraint on syllables do.
        state = r"pattern(\1,\2,end\1). joins(\2,\3,end\1)."
        facts = [re.sub(r"pattern\((\(\d+, \d+\)),(\w+),(.*)\)\.", state, each) for each in facts]
        assert any("joins" in each for each in facts)
    return bool(answers(f"{SIDES} languages/certificate", facts, "certified/0", options=["1"]))


@pytest.mark.parametrize(
    ("first", "second", "nodes"),
    [
        ([], [], 1),
        (["a"], ["a a"], 1),
        ([], ["# #"], 2),
        (["a b"], ["a b c"], 2),
        (["a", "b c"], ["a"], 1),
        (["a", "b c b"], ["a a"], 1),
        (["a", "b ... c"], ["a b"], 1),
        (["a ... b"], ["a c b"], 4),
        (["a a @ a"], ["a b a"], 4),
        (["require a"], ["require ab"], 3),
        (["a"], ["a | a b"], 1),
        (NO_A, ["a"], 1),
        (["a"], NO_A, 1),
        (["a"], EVEN_A, 1),
        (EVEN_A, ANYTHING, 2),
        (Acceptor("0b0 0c0 0a1 1a1 1b1 1c1", "0"), ["a"], 1),
        (Acceptor("0a1 1a2", "2"), ["b"], 3),
        (["b #"], ["b @ last_b"], 7),
        (["b @ last_b"], ["b #"], 5),
        (["b @ first_b"], ["# b"], 6),
        (["# b"], ["b @ first_b"], 6),
    ],
)
def test_an_inclusion_has_a_certificate(first, second, nodes):
    assert all(accepts(second, word) for word in words_up_to(4) if accepts(first, word))
    assert certifiable(first, second, nodes)


def test_segments_are_alike_if_no_class_in_use_tells_them_apart():
    assert certifiable(["a"], ["a a"], 1, 'like(2,3). unused("b"; "c").')
    assert not certifiable(["a"], ["a b"], 4, "like(2,3).")


@pytest.mark.parametrize(
    ("first", "second", "word"),
    [
        ([], ["c"], "c"),
        ([], ["b #"], "b"),
        ([], ["a b"], "ab"),
        (["a b"], ["a ... b"], "acb"),
        (["a b"], ["a (c) b"], "acb"),
        (["a"], ["ab"], "b"),
        (["a a"], ["a a @ a"], "aba"),
        (["ab ab @ a"], ["ab ab"], "bb"),
        (["ab @ ab"], ["# # @ ab"], "c"),
        (["require a"], ["a"], "a"),
        (["require a"], ["b"], "ab"),
        ([], ["require a"], "b"),
        (["require a b"], ["a b"], "ab"),
        (["require b a", "c"], ["a"], "ba"),
        (["require # a b", "c"], ["b"], "ab"),
        ([], ["a b c"], "abc"),
        (["a b a"], ["a b c"], "abc"),
        (ANYTHING, ["a"], "a"),
        (Acceptor("0a1 1a2", "2"), ["a a"], "aa"),
        ([], NO_A, "a"),
        ([], EVEN_A, "a"),
        (NO_A, Acceptor("0b0", "0"), "c"),
        (Acceptor("0c0", "0"), Acceptor("", "0"), "c"),
        ([], ["b @ last_b"], "b"),
        ([], ["b @ first_b"], "b"),
        ([], ["b @ just_b_before_c"], "bc"),
        ([], Acceptor("0a0 0b0", "0"), "c"),
        (["b @ last_b"], ["b"], "ba"),
        (["b @ first_b"], ["b"], "ab"),
    ],
)
def test_no_hint_certifies_a_false_inclusion(first, second, word):
    assert accepts(first, f"#{word}#") and not accepts(second, f"#{word}#")
    assert not certifiable(first, second, 4)


def test_a_node_may_forget_the_first_grammars_machines_but_not_the_seconds():
    assert certifiable(["a", "b c"], ["a"], 1, joined=True)
    assert not certifiable([], ["a b"], 1, joined=True)
