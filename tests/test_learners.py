"""The rankings, tier discovery, --auto, and the two baselines."""

import random
import re
from itertools import product

import numpy as np
import pytest
from oracle import Definitions, words_up_to

from bufia_asp import check, compare, generate, learn, parse, read_words, verify
from bufia_asp.index import engine
from bufia_asp.learners import weights

PARUPA = "data/parupa.txt", "data/parupa.csv"
TRUE = "grammars/parupa.grammar"


@pytest.mark.parametrize("rank", ["coverage", "expected"])
@pytest.mark.parametrize("seed", range(15))
def test_a_ranking_reorders_and_keeps_the_language(seed, rank):
    rules = Definitions.random(seed, select="new", min_new=1, layers="size")
    grammar = learn(rules.case.words, rules.case.table, rank=rank, **rules.options)
    words, factors = words_up_to(rules.case.table, 4), rules.learn()
    assert list(check(grammar, words).accepted) == [rules.accepts(factors, w) for w in words]
    assert verify(grammar, rules.case.words)


def test_expected_puts_the_most_surprising_gap_first_and_coverage_ignores_counts():
    words = ["a b a", "b a b", "a c a", "b c b", "c a", "c b"]
    common = [*words, *["c a c", "c b c"] * 50]
    assert learn(common, k=2, rank="expected").constraints[0] == "*c c"
    assert (
        learn([*words, *["a"] * 50, *["b a"] * 50], k=2, rank="expected").constraints[0] != "*c c"
    )
    assert learn(common, rank="coverage") == learn(sorted(set(common)), rank="coverage")


@pytest.mark.parametrize("seed", range(25))
def test_the_shortcuts_for_large_tables_change_nothing(seed, monkeypatch):
    monkeypatch.setattr(engine, "_SHARED", 0)
    monkeypatch.setattr(engine, "_MANY", 0)
    rules = Definitions.random(seed)
    grammar = learn(rules.case.words, rules.case.table, **rules.options)
    assert grammar.constraints == list(map(rules.text, rules.learn()))


def test_discovery_finds_harmony_and_invents_no_tier():
    word, tier = learn(*PARUPA, discover_tiers=True).tiers
    assert (word.name, tier.bundle.literals) == ("", ("-low",))
    assert "[-back][+back] 0 (" in tier.note
    local = parse(str(learn(*PARUPA, k=2)))
    free = generate(local, 1500, lengths=[6, 8, 10]).word
    assert len(learn(free, PARUPA[1], discover_tiers=True).tiers) == 1


@pytest.mark.parametrize("seed", range(5))
def test_auto_recovers_parupa_from_noise(seed):
    chance = random.Random(seed)
    noise = [" ".join(chance.choices("ptkbdgrieuoa", k=chance.randint(3, 9))) for _ in range(6)]
    words = [*read_words(PARUPA[0]).spellings, *noise]
    grammar = learn(words, PARUPA[1], auto=True)
    assert compare(grammar, TRUE)
    rows = grammar.to_frame()
    listed = {word for words in rows.exceptions[~rows.soft] for word in words}
    assert listed == {word for word in noise if not grammar.accepts(word)}
    verdicts = verify(parse(str(grammar)), words)
    assert (verdicts["consistent"].status, verdicts["exceptions"].status) == (
        "not claimed",
        "proved",
    )
    assert learn(words[::-1], PARUPA[1], auto=True).constraints == grammar.constraints


def test_a_tendency_becomes_a_soft_constraint_and_grades_the_score():
    chance, words = random.Random(0), []
    for _ in range(2000):
        vowels = [chance.choice("ieuo")]
        for _ in range(2):
            agrees = (vowels[-1] in "ie") == (chance.random() < 0.85)
            vowels.append(chance.choice("ie" if agrees else "uo"))
        words.append(" ".join(" ".join([*chance.choices("ptr", k=2), vowel]) for vowel in vowels))
    grammar = learn(words, PARUPA[1], auto=True)
    row = grammar.to_frame().query("tier != '' and constraint == '*[-back][+back]'").iloc[0]
    assert row.soft
    assert row.observed < row.expected / 2
    rows = check(grammar, ["p t i p t i p t i", "p t i p t i p t u", "p t u p t i p t u"])
    assert rows.accepted.all()
    assert rows.score[0] > rows.score[1] > rows.score[2]


@pytest.mark.parametrize("options", [{"k": 1}, {"k": 2}, {"k": 4}, {"m": 3}, {"d": 4}, {"n": 0}])
@pytest.mark.parametrize("learner", ["auto", "maxent"])
def test_the_weighing_learners_respect_the_limits(learner, options):
    grammar = learn(*PARUPA, learner=learner, **options)
    for tier in grammar.tiers:
        assert len(tier.constraints) <= options.get("m", 999)
        assert all(c.factor.width <= options.get("k", 3) for c in tier.constraints)
        assert all(c.factor.size <= options.get("d", 99) for c in tier.constraints)
    assert verify(grammar, PARUPA[0])


@pytest.mark.parametrize("words", [["a"], ["a b", "b"], ["a"] * 500])
@pytest.mark.parametrize("learner", ["auto", "maxent", "tsl"])
def test_tiny_word_lists(learner, words):
    assert check(learn(words, learner=learner), words).accepted.all()


@pytest.mark.parametrize("k", [2, 3])
def test_maxents_loss_and_gradient_equal_enumeration(k, monkeypatch):
    models = []
    honest = weights.Weighted.constraints
    monkeypatch.setattr(weights.Weighted, "constraints", lambda m: models.append(m) or honest(m))
    words = ["a", "a b", "a b", "c a b", "a c a", "b a c a", "a b a b"] * 20
    grammar = learn(words, learner="maxent", violable=True, gain=3, k=k, m=8)
    [model] = models
    values = np.random.default_rng(0).random(len(model.chosen))
    alone = [grammar.with_constraints([[c._replace(weight=1.0)]]) for c in model.chosen]

    def counts(strings):
        return -np.array([check(one, strings).score for one in alone]).T

    observed = counts(words).sum(axis=0)
    loss, gradient = observed @ values, observed.copy()
    for length in range(1, 5):
        every = counts(list(product("abc", repeat=length)))
        odds, times = np.exp(-every @ values), sum(len(w.split()) == length for w in words)
        loss += times * np.log(odds.sum())
        gradient -= times * odds @ every / odds.sum()
    ours = model.objective()(values)
    assert len(alone) > 3
    assert ours[0] == pytest.approx(loss + values @ values / 2, abs=1e-3)
    assert ours[1] == pytest.approx(gradient + values, abs=1e-3)


def test_surface_true_maxent_stops_at_its_gain():
    few, many = (learn(*PARUPA, learner="maxent", gain=gain) for gain in (200, 20))
    assert few.proof["consistent"]
    assert 0 < len(few) < len(many)
    assert not any(map(many.accepts, ["p t a", "p a i", "b i", "t a"]))


@pytest.mark.parametrize("seed", range(10))
def test_tsl_accepts_just_the_attested_windows(seed):
    rules = Definitions.random(seed, boundaries=True, model="successor", k=2 + seed % 2)

    def windows(word):
        whole = rules.project(word)
        return set(rules.windows(whole, rules.k)) or {whole}

    seen = set().union(*map(windows, rules.case.words))
    options = {"k": rules.k, "tiers": rules.options["tiers"], "learner": "tsl"}
    grammar, words = (
        learn(rules.case.words, rules.case.table, **options),
        words_up_to(rules.case.table, 4),
    )
    assert list(check(grammar, words).accepted) == [windows(word) <= seen for word in words]


def test_token_counts_do_not_make_accidents_look_systematic():
    words = list(read_words(PARUPA[0]).spellings)
    once, often = (learn(words * times, PARUPA[1], auto=True) for times in (1, 40))
    assert often.constraints == once.constraints
    assert list(often.to_frame().expected) == pytest.approx(list(40 * once.to_frame().expected))


def test_a_strict_tier_of_rare_segments_is_found():
    chance, table = (
        random.Random(0),
        {s: {"liquid": "+" if s in "lr" else "-"} for s in "ptkmnsflra"},
    )
    table["l"]["lateral"], table["r"]["lateral"] = "+", "-"
    words = ["a".join(chance.choices("ptkmnsf" * 3 + "lr", k=5)) for _ in range(12000)]
    words = [w for w in words if not re.search("l[^r]*l|r[^l]*r", w)]
    grammar = learn(words, table, auto=True)
    assert [grammar.accepts(w) for w in ("lapatarak", "lapatalak")] == [True, False]
