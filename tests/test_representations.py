import unicodedata
from itertools import product
from pathlib import Path

import pytest
from oracle import Definitions, words_up_to

from bufia_asp import BufiaError, check, draw, learn, parse, tune, verify
from bufia_asp.base import limits
from bufia_asp.representations.tones import tokens

MODELS = Path("encodings/models")
SUCCESSOR = (Path(__file__).parent.parent / MODELS / "successor.lp").read_text()
DEVOICING = "data/devoicing.txt", "data/devoicing.csv"


@pytest.mark.parametrize(
    ("word", "codas", "units"),
    [
        ("gáa.ɓàa", True, "σ μ H μ H σ μ L μ L"),
        ("mâi", True, "σ μ H μ L"),
        ("mù.tûm", True, "σ μ L σ μ H μ L"),
        ("mù.tûm", False, "σ μ L σ μ H L"),
        ("bā.ń", True, "σ μ M σ μ H"),
        ("ma35", True, "σ μ 3 5"),
    ],
)
def test_reading_tones(word, codas, units):
    expected = units.replace("σ", "syllable").replace("μ", "mora").split()
    for form in ("NFC", "NFD"):
        assert tokens(unicodedata.normalize(form, word), codas, None) == expected


def test_a_toneless_syllable_is_an_error_unless_its_tone_is_named():
    with pytest.raises(BufiaError, match=r":2: 'ba' has no tone"):
        learn(["bá", "ba.tá"], model="autosegmental", k=1)
    assert learn(["ba.tá"], model="autosegmental", k=2, unmarked="L").accepts("bà.tá")


@pytest.mark.parametrize("engine", ["index", "clingo"])
def test_tone_grammars(engine):
    syllables = ["bá", "bà", "báa", "bàa", "bâa"]
    words = [".".join(word) for word in product(syllables, repeat=3)]
    grammar = learn(words, model="autosegmental", k=2, engine=engine)
    assert [grammar.accepts(w) for w in ("bǎa", "bâ", "bǎ", "dâa")] == [
        False,
        False,
        False,
        True,
    ]
    assert len(grammar) == 3
    assert parse(str(grammar)) == grammar
    assert verify(grammar, words)
    fewer = grammar.with_constraints([grammar.tiers[0].constraints[1:]])
    assert verify(fewer, words)["complete"].witnesses[0].factor == grammar.constraints[0]
    assert draw(grammar).count(">μ<") == 4


def test_like_tones_merge_and_other_tones_work():
    grammar = learn(
        ["bā.bá", "bá.bà", "bà.bā"], model="autosegmental", tones=2, moras=1, syllables=1
    )
    assert "*(H, M | 1 successor 2)" in grammar.constraints
    assert list(check(grammar, ["bá.bá.bà", "bá.bá.bā"]).accepted) == [True, False]


@pytest.mark.parametrize("seed", range(12))
def test_a_string_model_from_a_file_has_the_built_in_language(seed):
    rules = Definitions.random(seed, tier=None, select="new", min_new=1, k=2 + seed % 2)
    options = rules.options | {"model": MODELS / f"{rules.model}.lp"}
    grammar, factors = learn(rules.case.words, rules.case.table, **options), rules.learn()
    words = words_up_to(rules.case.table, 4)
    assert list(check(grammar, words).accepted) == [rules.accepts(factors, w) for w in words]
    assert verify(parse(str(grammar)), rules.case.words)


@pytest.mark.parametrize(
    ("model", "files", "k", "licit", "illicit"),
    [
        ("syllable", DEVOICING, 2, "b a k u t", "b a k u d"),
        (
            "successor_precedence",
            ("data/parupa.txt", "data/parupa.csv"),
            2,
            "p i r a t i",
            "p i r a t u",
        ),
        ("stress_grid", ("data/stress.txt",), 4, "1 0 2 0 2 0 2 0 2 0", "1 2 0"),
    ],
)
def test_the_shipped_models(model, files, k, licit, illicit):
    path = MODELS / f"{model}.lp"
    grammar = parse(str(learn(*files, model=path, k=k)))
    assert len(path.read_text().splitlines()) < 40
    assert list(check(grammar, [licit, illicit]).accepted) == [True, False]
    assert verify(grammar, files[0])
    assert "<svg" in draw(grammar, 1, files[0])


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("p(ʃ).", "write this symbol inside quotes"),
        ("p(X) :- q(X", "must end with a full stop"),
        ("p(X) :- symbol(_, _, _) q.", "syntax error"),
        ("p(X) :- symbol(_, _, _).", "unsafe"),
        ("p(X) :- simbol(X, _, _).", "does not occur in any rule head"),
        ('p(S) :- has(S, "+sylabic").', "the table has no literal"),
        ("p(W) :- symbol(W, _, a).", "write this symbol inside quotes"),
        ('#include "other.lp".', "may not use #include"),
        ("#script (python)\n#end.", "may not use #script"),
    ],
)
def test_a_mistake_in_a_model_gets_its_line(rule, message, write):
    with pytest.raises(BufiaError, match=message) as caught:
        learn(["a b"], model=(path := write("m.lp", SUCCESSOR + rule)))
    assert (caught.value.source, caught.value.line) == (str(path), SUCCESSOR.count("\n") + 1)


def test_a_model_inside_a_grammar_file_has_the_same_guards():
    text = str(learn(["a b"], model=MODELS / "successor.lp", k=1))
    with pytest.raises(BufiaError, match="may not use #include"):
        parse(text.replace("model |", 'model |#include "other.lp". ', 1))


@pytest.mark.parametrize(("limit", "value"), [("MODEL_SECONDS", 1), ("MODEL_BYTES", 150 << 20)])
def test_a_runaway_model_is_stopped(limit, value, write, monkeypatch):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(BufiaError, match="stopped at its limit"):
        learn(["a b"], model=write("m.lp", SUCCESSOR + "p(0). p(X + 1) :- p(X)."))


def test_a_model_cannot_touch_the_proof(write):
    meddling = write("m.lp", SUCCESSOR + "window(0, (nil, 1), 9). occurs(0, 9). #show window/3.")
    honest = learn(["a b"], model=MODELS / "successor.lp", k=2)
    assert learn(["a b"], model=meddling, k=2).constraints == honest.constraints


def test_a_word_that_cannot_be_judged_keeps_its_row():
    grammar = parse(str(learn(["má.nà", "mà.ná"], model="autosegmental", k=2)))
    rows = check(grammar, ["mā", "ma", "má.ꜜná", "má.nà"])
    assert list(rows.accepted) == [False, False, False, True]
    assert rows.violated[0] == "unreadable: unknown tone M; the grammar has H L"


def test_tuning_on_labelled_words_names_an_unreadable_one(write):
    grammar = learn(["má.nà", "mà.ná"], model="autosegmental", k=2)
    with pytest.raises(BufiaError, match=":3: 'ma' has no tone"):
        tune(grammar, labelled=write("w", "má\tlicit\nmǎ\tillicit\nma\tlicit\n"))
