"""What every learner must do, the rankings, and the two baselines."""

from itertools import product

import numpy as np
import pytest

from bufia_asp import BufiaError, check, learn, parse, read_words, verify
from bufia_asp.learners import weights
from bufia_asp.learners.learner import learners
from tests.oracle import Definitions, words_up_to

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


@pytest.mark.parametrize("learner", learners())
class TestEveryLearner:
    """What a plug-in must do. A new file in learners/plugins is tested here without more ado."""

    def test_its_file_stands_alone_and_its_claims_are_true(self, learner):
        grammar = learn(*PARUPA, learner=learner, k=2)
        assert parse(str(grammar)) == grammar
        assert grammar.compiled.learner.name == learner
        verdicts = verify(parse(str(grammar)), PARUPA[0])
        assert sum(map(bool, verdicts)) == len(grammar.claims) > 0
        assert not grammar.accepts("p t a")

    def test_the_order_of_the_words_changes_nothing(self, learner):
        words = list(read_words(PARUPA[0]).spellings)
        one, other = (learn(own, PARUPA[1], learner=learner, k=2) for own in (words, words[::-1]))
        assert one.constraints == other.constraints

    @pytest.mark.parametrize("words", [["a"], ["a b", "b"], ["a"] * 500])
    def test_tiny_word_lists(self, learner, words):
        assert check(learn(words, learner=learner), words).accepted.all()

    @pytest.mark.parametrize("limits", [{"k": 1}, {"k": 4, "n": 1}, {"m": 3}, {"d": 4}, {"n": 0}])
    def test_it_keeps_within_the_limits_or_refuses_them(self, learner, limits):
        plugin = learners()[learner]
        if limits.keys() & plugin.refuses or ("m" in limits and "m" not in plugin.options()):
            with pytest.raises(BufiaError, match="cannot be used here"):
                learn(*PARUPA, learner=learner, **limits)
            return
        for tier in learn(*PARUPA, learner=learner, **limits).compiled.tiers:
            assert sum(not each.margin for each in tier.constraints) <= limits.get("m", 999)
            assert all(c.factor.width <= limits.get("k", 3) for c in tier.constraints)
            assert all(c.factor.size <= limits.get("d", 99) for c in tier.constraints)


@pytest.mark.parametrize(
    ("options", "claims"),
    [
        ({}, "consistent minimal complete"),
        ({"m": 2}, "consistent minimal"),
        ({"m": 1000}, "consistent minimal complete"),
        ({"min_new": 5}, "consistent minimal"),
        ({"select": "disjoint"}, "consistent"),
        ({"ignore": 60}, "counts minimal complete"),
    ],
)
def test_bufia_claims_only_what_its_options_keep(options, claims):
    assert learn(*PARUPA, k=2, **options).claims == tuple(claims.split())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"gain": 5}, "belongs to --learner maxent"),
        ({"moras": 2}, "belongs to --model autosegmental"),
        ({"auto": True, "positive": True}, "two learners"),
        ({"learner": "maxent", "model": "precedence"}, "learns on successor"),
        ({"select": "all", "min_new": 2}, "belongs to --select new"),
        ({"k": 2.5}, "whole number"),
        ({"auto": "false"}, "true or false"),
    ],
)
def test_an_option_with_no_meaning_is_refused(options, message):
    with pytest.raises(BufiaError, match=message):
        learn(*PARUPA, **options)


@pytest.mark.parametrize("k", [2, 3])
def test_maxents_loss_and_gradient_equal_enumeration(k, monkeypatch):
    models = []
    honest = weights.MaxEntTier.constraints
    monkeypatch.setattr(weights.MaxEntTier, "constraints", lambda m: models.append(m) or honest(m))
    words = ["a", "a b", "a b", "c a b", "a c a", "b a c a", "a b a b"] * 20
    grammar = learn(words, learner="maxent", violable=True, gain=3, k=k, m=8)
    [model] = models
    values = np.random.default_rng(0).random(len(model.chosen))
    alone = [grammar.compiled.with_constraints([[c._replace(weight=1.0)]]) for c in model.chosen]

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
