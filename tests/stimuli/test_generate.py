"""generate, against the enumeration of words and against plain counting."""

import random
from collections import Counter
from itertools import pairwise
from math import log10
from pathlib import Path

import pytest

from bufia_asp import BufiaError, check, generate, load, parse, read_words, resource
from bufia_asp.index.subsets import TooLarge
from bufia_asp.languages import conditions
from bufia_asp.nonce.model_examples import model_examples
from tests.oracle import RandomGrammar, words_up_to

PARUPA = "grammars/parupa.grammar"
WORDS = "data/parupa.txt"
LEXICON = [tuple(word.split()) for word in dict.fromkeys(resource(WORDS).read_text().splitlines())]


def too_large(*_):
    raise TooLarge


def neighbours(word):
    def is_near(other):
        short, long = sorted((word, other), key=len)
        if len(short) == len(long):
            return sum(a != b for a, b in zip(short, long, strict=True)) == 1
        return any(long[:i] + long[i + 1 :] == short for i in range(len(long)))

    return sum(map(is_near, LEXICON))


def bigram_log_probability(word):
    """Witten and Bell's interpolation, down to 13 equally likely symbols."""
    pairs = Counter(pair for real in LEXICON for pair in pairwise(("#", *real, "#")))
    singles = Counter(symbol for real in LEXICON for symbol in (*real, "#"))
    total = 0
    for before, symbol in pairwise(("#", *word, "#")):
        single = (singles[symbol] + len(singles) / 13) / (singles.total() + len(singles))
        after = [count for (first, _), count in pairs.items() if first == before]
        total += log10((pairs[before, symbol] + len(after) * single) / (sum(after) + len(after)))
    return total


@pytest.mark.parametrize("automata", [True, False])
@pytest.mark.parametrize("seed", range(6))
def test_generate_finds_exactly_the_words_asked_for(seed, automata, monkeypatch):
    if not automata:
        monkeypatch.setattr(conditions.Builder, "both", too_large)
    reference = RandomGrammar.of(seed)
    grammar, words = parse(str(reference)), words_up_to("abc", 4)
    first = min(reference.constraints, key=lambda constraint: constraint[0])

    def made(**options):
        return sorted(
            tuple(w.split()) for w in generate(grammar, 999, length=range(1, 5), **options).word
        )

    assert made() == sorted(w for w in words if not reference.broken(w))
    assert made(illicit=True) == sorted(filter(reference.broken, words))
    assert made(violate=1) == sorted(w for w in words if reference.broken(w) == [first])


def test_generated_pairs_differ_in_one_segment_and_avoid_real_words():
    real = set(read_words("data/parupa.txt").spellings)
    made = generate(PARUPA, 40, template=["CVCVCV"], violate="Harmony", pairs=True, avoid=real)
    assert len(set(made.word)) == 40
    assert check(PARUPA, made.pair).accepted.all()
    assert set(check(PARUPA, made.word).violated) == {"Harmony: *[αback][-αback] on harmonic"}
    assert not real & set(made.pair)
    for word, other in zip(made.word, made.pair, strict=True):
        assert sum(a != b for a, b in zip(word, other, strict=True)) == 1


def test_a_balanced_set_has_as_many_words_for_each_constraint():
    made = generate(PARUPA, 5, length=[5, 6], balanced=True)
    assert list(made.constraint.value_counts()) == [5] * len(load(PARUPA))
    assert list(check(PARUPA, made.word).violated) == list(made.constraint)


def test_long_words_are_drawn_by_their_seed():
    words = [list(generate(PARUPA, 20, length=[40], seed=seed).word) for seed in (1, 1, 2)]
    assert words[0] == words[1] != words[2]
    assert check(PARUPA, words[0]).accepted.all()


def test_the_parupa_sample_is_what_its_command_generates(bufia):
    templates = [x for size in range(2, 6) for x in ("--template", "CV" * size)]
    result = bufia("generate", PARUPA, "--count", 600, *templates, "--seed", 1)
    assert result.out == Path("data/parupa.txt").read_text()


def test_seeds_keep_their_words():
    made = generate(PARUPA, 3, illicit=True, pairs=True, seed=7)
    assert list(made.word + " / " + made.pair) == [
        "d o p u / b o p u",
        "b r r u r a / b o r u r a",
        "p e g o / p u g o",
    ]


def test_words_like_a_lexicon_are_new_licit_and_measured():
    made = generate(PARUPA, 12, length=[4, 6], lexicon=WORDS)
    assert check(PARUPA, made.word).accepted.all()
    assert len(set(made.word)) == 12
    for row in made.itertuples():
        word = tuple(row.word.split())
        assert word not in LEXICON
        assert (row.length, row.neighbours) == (len(word), neighbours(word))
        assert row.log_probability == pytest.approx(bigram_log_probability(word), abs=1e-3)


def test_words_are_drawn_by_their_probability_and_without_marginal_segments():
    chance = random.Random(0)
    real = [
        "".join(chance.choices("ptk", [8, 3, 1])[0] + chance.choice("aiu") for _ in range(7))
        for _ in range(600)
    ]
    grammar = parse("segments p t k z a i u")
    made = generate(grammar, 300, length=14, lexicon=[*real, "za"])
    counts = Counter("".join(made.word))
    consonants = counts["p"] + counts["t"] + counts["k"]
    assert [counts[c] / consonants for c in "ptk"] == pytest.approx(
        [8 / 12, 3 / 12, 1 / 12], abs=0.04
    )
    assert counts["z"] == 0
    assert generate(grammar, 1, template="z {a i}", lexicon=[*real, "za"]).word[0] == "z i"


def test_matched_sets_agree_in_their_measures():
    made = generate(PARUPA, 8, length=[6, 8], lexicon=WORDS, matched=True, violate="Harmony")
    assert list(made.set) == [number for number in range(1, 9) for _ in "ab"]
    assert made.word.is_unique
    violated = [text or "licit" for text in check(PARUPA, made.word).violated]
    assert violated == list(made.condition)
    for _, rows in made.groupby("set"):
        first, second = (tuple(word.split()) for word in rows.word)
        assert (len(first), neighbours(first)) == (len(second), neighbours(second))
        assert abs(bigram_log_probability(first) - bigram_log_probability(second)) <= 0.1


def test_a_matched_set_has_a_word_for_each_constraint():
    grammar = parse("segments p t k b d g r i e u o a\nP: *p...p\nR: *r...r")
    made = generate(grammar, 3, length=6, lexicon=WORDS, matched=True, balanced=True)
    assert list(made.condition) == ["licit", "P: *p...p", "R: *r...r"] * 3
    assert (made.groupby("set").log_probability.agg(lambda p: p.max() - p.min()) <= 0.101).all()


@pytest.mark.parametrize("seed", range(6))
def test_words_licit_in_some_grammars_and_illicit_in_others(seed):
    ours, kept, first, second = (RandomGrammar.of(4 * seed + i, 2) for i in range(4))
    made = generate(
        parse(str(ours)),
        999,
        length=range(1, 6),
        licit_in=parse(str(kept)),
        illicit_in=[parse(str(first)), parse(str(second))],
    )
    words = [w for w in words_up_to("abc", 5) if first.broken(w) and second.broken(w)]
    expected = [" ".join(w) for w in words if not ours.broken(w) and not kept.broken(w)]
    assert sorted(made.word) == sorted(expected)


def test_another_grammar_may_have_other_segments():
    ours, theirs = parse("segments a b"), parse("segments c a")
    assert list(generate(ours, length=2, licit_in=theirs).word) == ["a a"]
    assert sorted(generate(ours, length=2, illicit_in=theirs).word) == ["a b", "b a", "b b"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"length": 3}, "(--length 1 has one); in the way:\n  Short: *[-wb][-wb][-wb]"),
        ({"violate": "Case"}, "in the way:\n  Pair: *a a"),
        ({"violate": "Never"}, "even with no other constraint in the way"),
        (
            {"length": 1, "avoid": ["a"]},
            "no more of these lengths; 1 real word had to be left out",
        ),
        ({"length": 1, "pairs": True}, "2 had no minimal pair"),
        ({"length": 1, "illicit_in": parse("*b b")}, "illicit in grammar 1 of illicit_in"),
        ({"length": 1, "illicit": True, "matched": True, "lexicon": ["ab"]}, "of illicit words"),
    ],
)
def test_it_says_what_stood_in_the_way(options, said):
    lines = ["Pair: *a a", "Case: *a a #", "Short: *[-wb][-wb][-wb]", "Never: *a # a"]
    made = generate(parse("\n".join(["segments a b", *lines])), **options)
    assert said in made.attrs["shortfall"]


def test_the_command_writes_measures_and_says_why_words_ran_out(bufia):
    result = bufia("generate", PARUPA, "--lexicon", WORDS, "--matched", "--length", 6, "--count", 2)
    rows = [line.split("\t") for line in result.out.splitlines()]
    assert rows[0] == ["set", "condition", "word", "length", "neighbours", "log_probability"]
    assert [row[1] for row in rows[1:]] == ["licit", "illicit"] * 2
    result = bufia("generate", PARUPA, "--length", 3)
    assert (result.status, result.out) == (0, "")
    assert "NoCoda" in result.err


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        ({"matched": True}, "add --lexicon"),
        ({"matched": True, "lexicon": WORDS, "pairs": True}, "leave out --pairs"),
        ({"lexicon": ["pax"]}, "unknown symbols"),
        ({"underlying": "p a"}, "a grammar of pairs"),
        ({"ngram": 0}, "from 1 to 4"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(options, remedy):
    with pytest.raises(BufiaError, match=remedy):
        generate(PARUPA, **options)


def test_each_constraint_has_an_example_unless_no_word_violates_it():
    grammar = parse(Path(PARUPA).read_text() + "\n*[][+wb][]\nrequire i").compiled
    found = {number: each.word for number, each in model_examples(grammar, None, 10).items()}
    *words, impossible, lacking = map(found.get, range(len(grammar)))
    for label, violated in zip(grammar.labels, check(grammar, words).violated, strict=False):
        assert label in violated
    assert impossible is None
    assert "i" not in lacking
