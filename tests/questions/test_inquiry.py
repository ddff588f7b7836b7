"""`test` and `show` on lists and options as users really give them."""

import random

import pytest

import bufia_asp
from bufia_asp import BufiaError, check, learn, show, verify, weigh
from tests.questions.test_questions import PARUPA, TRUE, lexicon, obeys_lyman

SYLLABLE = "encodings/models/syllable.lp"


def test_a_repeated_word_adds_to_the_counts_and_not_to_the_evidence():
    types = lexicon(0, 200)
    tokens = types + [word for word in types if "ta" in word] * 30
    once, often = (bufia_asp.test("*t a", words, PARUPA[1]) for words in (types, tokens))
    assert often.observed[0] == 31 * once.observed[0] and often.p[0] == once.p[0]
    assert often.low[0] < often.ratio[0] < often.high[0]
    assert often[["ratio", "low", "high"]].equals(once[["ratio", "low", "high"]])
    assert bufia_asp.test("*t a", types, PARUPA[1], versus=tokens).differs[0] > 0.99


def test_the_counts_of_a_list_with_repeats_are_those_of_the_learned_file():
    words = [*lexicon(1, 400, obeys_lyman), "bada"]
    words += words[::3]
    grammar = learn(words, PARUPA[1], auto=True)
    recorded, table = grammar.to_frame().dropna(subset="expected"), bufia_asp.test(grammar, words)
    assert recorded.observed.any()
    assert list(table.observed) == list(recorded.observed)
    assert list(table.expected) == list(recorded.expected)


def test_most_intervals_hold_1_where_frequencies_follow_zipf():
    pairs = [f"*{consonant} {vowel}" for consonant in "ptkbdg" for vowel in "aiueo"]
    holding = []
    for seed in range(5):
        words = lexicon(seed, 400)
        random.Random(seed).shuffle(words)
        counts = {word: 400 // rank for rank, word in enumerate(words, 1)}
        table = bufia_asp.test(pairs, counts, PARUPA[1])
        holding += list((table.low < 1) & (table.high > 1))
    assert sum(holding) > 0.85 * len(holding)


def test_a_column_of_counts_is_as_repeated_lines(write):
    counted = bufia_asp.test("*t a", write("a.csv", "word,count\ntaki,3\nkati,1\ntata,2\n"))
    repeated = bufia_asp.test("*t a", ["taki", "taki", "taki", "kati", "tata", "tata"])
    assert counted.drop(columns="exceptions").equals(repeated.drop(columns="exceptions"))


def test_what_chance_cannot_violate_has_no_p():
    assert bufia_asp.test("*g", ["p a", "t a"], PARUPA[1]).p.isna().all()


def test_a_class_needs_features(bufia, write):
    said = bufia("check", write("g", "*C C\n*p a\n"), write("w", "p t a\n")).err
    assert "no word has C, which" in said
    with pytest.raises(BufiaError, match="no word has the symbol 'C'"):
        bufia_asp.test("*C C", ["p t a", "s t a"])
    assert bufia_asp.test("*C C", ["C C V", "C V"]).observed[0] == 1


def test_a_weighted_grammar_accepts_the_words_that_it_was_fitted_to():
    weighted = weigh(["*p a", "*C C"], *PARUPA)
    assert list(weighted.to_frame().soft) == [True, False]
    assert check(weighted, PARUPA[0]).accepted.all()
    assert verify(weighted, PARUPA[0])


def test_a_grammar_keeps_its_own_table(tmp_path):
    assert not bufia_asp.test(TRUE, PARUPA[0], ipa=True).observed.any()
    words = ["pa.ta", "ki.mu", "ta.ki"]
    learn(words, ipa=True, breaks=True, k=2).save(tmp_path / "g")
    assert not bufia_asp.test(tmp_path / "g", words, ipa=True).observed.any()


def test_a_constraint_without_its_star():
    with pytest.raises(BufiaError, match=r"a constraint begins with \*"):
        bufia_asp.test("p a", PARUPA[0])


def test_one_word_in_the_ipa_has_the_features_that_a_model_asks_for():
    assert {"k", "s", "t"} <= set(show(SYLLABLE, "kst", ipa=True).names)
    assert {"a", "i"} <= set(show(SYLLABLE, "ai", ipa=True).names)
