"""Constraints that are typed beside a grammar."""

import pytest

import bufia_asp


def test_a_constraint_may_use_the_terms_of_a_grammar():
    text = "segments p t l a i\nclass Stop = {p t}\nnucleus {a i}\nonset {p t l}\ncoda {t l}\n"
    grammar = bufia_asp.parse(text + "*l l\ntier vowels = {a i}\n*i i")
    words = ["p a t l i", "t i t a", "p l a t"]

    def breaking(constraint, **options):
        frame = bufia_asp.test(constraint, words, grammar=grammar, exceptions=True, **options)
        return frame.word.tolist()

    assert breaking("*Stop in coda") == ["p a t l i", "p l a t"]
    assert breaking("*a i", tiers="vowels") == ["p a t l i"]
    assert breaking("*t t", tiers=["stops=Stop"]) == ["t i t a"]
    assert breaking("onset t l") == ["p l a t"]
    assert breaking("*t t", tiers="{p t}") == ["t i t a"]
    with pytest.raises(bufia_asp.BufiaError, match="has another tier 'vowels'"):
        breaking("*a a", tiers="vowels=a")
    with pytest.raises(bufia_asp.BufiaError, match="did you mean 'vowels'"):
        breaking("*a i", tiers="vowel")


def test_a_list_that_is_read_again_by_another_grammar_is_read_anew(write):
    words = bufia_asp.read_words(write("words.txt", "tsa\nsata\n"))
    for segments, observed in (("t s a", 2), ("ts t s a", 1), ("t s a", 2)):
        grammar = bufia_asp.parse(f"segments {segments}\n*s a")
        assert bufia_asp.test(grammar, words).observed.tolist() == [observed]
