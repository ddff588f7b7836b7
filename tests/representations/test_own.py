"""Models that users write: their mistakes, their isolation, and the structure they are given."""

import json
import re
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest

import bufia_asp
from bufia_asp import BufiaError, check, learn, parse, verify
from bufia_asp.base import limits
from bufia_asp.base.solver import SolveCall
from bufia_asp.cli.main import main
from bufia_asp.explanation.show import show
from bufia_asp.factors.shapes import PRECEDENCE, SUCCESSOR, chain
from bufia_asp.factors.words import Words
from bufia_asp.representations.given import WordReader
from bufia_asp.representations.guess import Guess
from bufia_asp.representations.registry import as_model

MODELS = Path(__file__).parents[2] / "encodings/models"
STRING = (MODELS / "successor.lp").read_text()
ROOT = Path(__file__).parents[2]
CORRESPONDENCE = Path(__file__).parent.parent / "format_2/correspondence.lp"
TABLE = {"p": {"syl": "-"}, "t": {"syl": "-"}, "a": {"syl": "+"}, "i": {"syl": "+"}}


def grammar_of(rules, *constraints, features=TABLE):
    model = [f"model |{line}" for line in (STRING + rules).splitlines()]
    return parse("\n".join([*model, *constraints]), features)


def verdicts(grammar, words):
    return list(check(grammar, words).accepted)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("p(ʃ).", "write this symbol inside quotes"),
        ('p("\\ʃ").', "write this symbol inside quotes"),
        ("p(X) :- q(X", "must end with a full stop"),
        ("p(X) :- symbol(_, _, _) q.", "syntax error"),
        ("p(X) :- symbol(_, _, _).", "the variable X is unsafe"),
        ("p(X) :- simbol(X, _, _).", "did you mean 'symbol/3'"),
        ('p(S) :- has(S, "+sylabic").', "the table has no literal"),
        ("p(W) :- symbol(W, _, a).", "write this symbol inside quotes"),
        ('symbol(1, 1, "a").', "is given to the model"),
        ("p(V) :- column(_, C, V).", "name the column in quotes"),
        ('#include "other.lp".', "may not use #include"),
        ("#script (python)\n#end.", "may not use #script"),
        ("{x}. #minimize{1: x}.", "may not optimize"),
        ("#external x.", "may not use #external"),
        ("#program later.", "may not use #program"),
        ("p(" + "(" * 50 + "1" + ")" * 51 + ".", "nested too deeply"),
    ],
)
def test_a_mistake_in_a_model_gets_its_line(rule, message, write):
    with pytest.raises(BufiaError, match=message) as caught:
        learn(["a b"], model=(path := write("m.lp", STRING + rule)))
    assert (caught.value.source, caught.value.line) == (str(path), STRING.count("\n") + 1)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("{ x }.", "in the word 'p a', the model has several answer sets"),
        ("label(W, 2, extra) :- symbol(W, 1, _).", "node 2 has two labels"),
        ("relation(W, r, 1, 99) :- symbol(W, 1, _).", "must relate two labelled nodes"),
        ("label(P, 9, x) :- symbol(_, P, _).", "first argument of label"),
    ],
)
def test_a_malformed_structure_names_its_word(rule, message):
    with pytest.raises(BufiaError, match=message):
        check(grammar_of(rule), ["p a"])


def test_a_model_inside_a_grammar_file_has_the_same_guards():
    with pytest.raises(BufiaError, match="may not use #include"):
        grammar_of('#include "other.lp".')


@pytest.mark.parametrize(("limit", "value"), [("MODEL_SECONDS", 0.3), ("MODEL_BYTES", 60 << 20)])
def test_a_runaway_model_is_stopped(limit, value, monkeypatch):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(BufiaError, match="stopped at its limit"):
        check(grammar_of("p(0). p(X + 1) :- p(X)."), ["p a"])


@pytest.mark.parametrize(
    "condition",
    ["symbol(_, 7, _)", "symbol(V, _, _), V != W", "W > 1", "#count { P : symbol(_, P, _) } > 6"],
)
def test_no_word_sees_another(condition):
    grammar = grammar_of(f"label(W, x, odd) :- symbol(W, 1, _), {condition}.", "*(odd)")
    assert verdicts(grammar, ["p a p a p a", "p a", "t i t"])[1:] == [True, True]


@pytest.mark.parametrize(
    "meddling",
    [
        "window(0, (nil, 1), 9). occurs(0, 9). #show window/3. out(1, 2). #show out/2.",
        ":- fill(_, _). :- form(_). fill(0, 0) :- 1 = 2. form(0) :- 1 = 2. guessed(1, 1).",
        "structured(0). violable(0..99). given_symbol(0, 1, 9, 9). runs(0, 5). sought(1).",
        "#const label = x. #const symbol = y. #const nil = 0. #const _and = 1.",
    ],
)
def test_a_model_cannot_touch_the_search_or_the_proof(meddling, write):
    honest = learn(["p a"], TABLE, model=MODELS / "successor.lp", k=2)
    meddler = learn(["p a"], TABLE, model=write("m.lp", STRING + meddling), k=2)
    assert meddler.constraints == honest.constraints
    fewer = meddler.compiled.with_constraints([meddler.compiled.tiers[0].constraints[1:]]).claiming(
        ["complete"]
    )
    assert verify(fewer, ["p a"])["complete"].status == "refuted"


def test_a_constant_holds_within_the_model():
    grammar = grammar_of("#const n = 5. label(W, x, long) :- symbol(W, n, _).", "*(long)")
    assert verdicts(grammar, ["p a", "p a t"]) == [True, False]


def test_a_shape_that_only_rare_words_have_is_banned(write):
    rare = "label(W, x, tip) :- " + ", ".join(
        f'symbol(W, {i}, "{s}")' for i, s in enumerate("titipi", 2)
    )
    words = ["".join(word) for word in product("pt", "ai", "pt", "ai")]
    grammar = learn(words, TABLE, model=write("m.lp", f"{STRING}{rare}."), k=2)
    assert verdicts(grammar, ["titipi", "titipa"]) == [False, True]
    assert "up to 12 segments" in str(grammar.proof["complete"])


@pytest.mark.parametrize(
    "condition", ["S = T", "S != T", "S < T", 'S = "t", T = "p"', 'T != S, has(S, "+syl")']
)
def test_guessing_finds_the_shapes_of_all_short_words(condition, monkeypatch):
    monkeypatch.setattr(limits, "SHAPE_LENGTH", 4)
    rule = f"relation(W, r, P, Q) :- symbol(W, P, S), symbol(W, Q, T), 1 < P < Q, {condition}."
    grammar = grammar_of(rule)
    every = Words([" ".join(word) for n in range(1, 5) for word in product(TABLE, repeat=n)])
    space = grammar.compiled.model.space(grammar.compiled.read(every), grammar.compiled.settings)
    assert space.guessed == set(space.shapes)


def test_a_hard_search_for_shapes_guesses_shorter_words_and_says_so(monkeypatch):
    monkeypatch.setattr("bufia_asp.representations.parts._CONFLICTS", 500)
    grammar = learn(["(S a b)"], model=MODELS / "tree.lp", k=3)
    assert re.search("up to [369] nodes", str(grammar.proof["complete"]))


@pytest.mark.parametrize("select", ["new", "all"])
def test_just_the_constraints_that_some_word_violates_are_listed(select):
    words = ["pa", "pat", "tapi", "patti"]
    grammar = learn(words, TABLE, model=MODELS / "syllable.lp", k=3, select=select)
    every = [" ".join(word) for n in range(1, 7) for word in product("pa", repeat=n)]
    violated = {
        label for row in check(grammar, every).violated for label in row.split("; ") if label
    }
    assert violated == set(grammar.compiled.labels)
    assert grammar.proof["complete"].status == "proved"


@pytest.mark.parametrize(
    ("rule", "reason"),
    [
        ('no_structure(W, "it has no vowel") :- symbol(W, 1, _), not v(W).', "it has no vowel"),
        (":- symbol(W, 1, _), not v(W).", "it breaks the constraint on line 10"),
        ("x(W) :- symbol(W, 1, _), not v(W), not x(W).", "the model has no answer set"),
        ("1 { n(W, P) : symbol(W, P, _) } 1 :- symbol(W, 1, _). :- n(W, P), not v(W, P).", "the"),
    ],
)
def test_a_model_may_say_that_a_word_has_no_structure(rule, reason, write):
    vowels = ' v(W) :- v(W, _). v(W, P) :- symbol(W, P, S), has(S, "+syl").'
    path = write("m.lp", STRING + rule + vowels)
    grammar = learn(["pa", "at", "a"], TABLE, model=path, k=2)
    rows = check(grammar, ["pa", "pt", "at"])
    assert list(rows.accepted) == [True, False, True]
    assert f"no structure: {reason}" in rows.violated[1]
    with pytest.raises(BufiaError, match=f":2: this word has no structure: {reason}"):
        learn(["pa", "pt"], TABLE, model=path, k=2)


def test_a_guess_admits_that_a_model_may_hide_words():
    assert (
        Guess([grammar_of(":- symbol(_, 4, _).").compiled], 3).scope == "words of up to 3 segments"
    )
    hiding = grammar_of("x :- symbol(_, 4, _), not x.")
    assert "for which the model has an answer set" in Guess([hiding.compiled], 3).scope


@pytest.mark.parametrize(
    "rule",
    [
        'label(W, x(P), v) :- symbol(W, P, S), has(S, "+syl").',
        'label(W, x(P), S) :- symbol(W, P + 1, S), S != "a".',
        'label(W, x(P), "t") :- symbol(W, P, "p").',
        "label(W, x(P), same) :- symbol(W, P, S), symbol(W, P + 1, S).",
        "label(W, x(P), up) :- symbol(W, P, S), symbol(W, P + 1, T), S < T.",
        "label(W, x(S), kind) :- symbol(W, _, S).",
        "label(W, x(N), n(N)) :- symbol(W, 1, _), N = #count { S : symbol(W, _, S) }.",
        'label(W, x(P), S) :- symbol(W, P, _), has(S, "+syl"), not symbol(W, P, S), P = 9.',
        'k(S) :- has(S, "+syl"). label(W, x(P), v) :- symbol(W, P, S), k(S).',
        "label(W, x(P), same) :- label(W, P, S), label(W, P + 1, S), symbol(W, P, _).",
        'label(W, x(P), L) :- symbol(W, P, S), has(S, L), L = "+syl".',
    ],
)
def test_placeholders_change_no_structure(rule):
    words = Words(["".join(word) for word in product("ptai", repeat=3)])
    # The second model compares symbols, and so gets the words as they are.
    quick, slow = grammar_of(rule), grammar_of(rule + " z :- symbol(_, 1, S), symbol(_, 2, S).")
    first, second = quick.compiled.read(words), slow.compiled.read(words)
    assert first.codes == second.codes
    assert [first.skeletons[k] for k in first.kinds] == [second.skeletons[k] for k in second.kinds]


def test_a_bare_segment_in_a_graph_is_that_segment():
    assert verdicts(grammar_of("", "*(p, a | 1 successor 2)"), ["p a", "t a"]) == [False, True]


@pytest.mark.parametrize(
    ("constraint", "message"),
    [
        ("*({p}, {a} | 1 succesor 2)", "no relation 'succesor'.*did you mean 'successor'"),
        ("*p ... a", "no relation 'precedence'"),
        ("*(codda)", "no label 'codda'.*did you mean 'coda'"),
    ],
)
def test_a_constraint_that_names_what_the_model_lacks_is_refused(constraint, message):
    with pytest.raises(BufiaError, match=message):
        grammar_of("label(W, x, coda) :- symbol(W, 4, _).", constraint)


@pytest.mark.parametrize(
    ("model", "more", "relations", "expected"),
    [
        ("successor_precedence", "", [SUCCESSOR, PRECEDENCE], True),
        ("successor_precedence", "", [], True),
        ("syllable", "", [SUCCESSOR], True),
        ("syllable", "", [PRECEDENCE], False),
        ("successor", ":- symbol(_, 30, _).", [SUCCESSOR], False),
        ("successor", "relation(W, successor, 30, 1) :- symbol(W, 30, _).", [SUCCESSOR], False),
        (
            "successor",
            "relation(W, R, 9, 1) :- symbol(W, 9, _), R = successor.",
            [SUCCESSOR],
            False,
        ),
        ("successor", 'label(W, x, "a") :- symbol(W, 30, _).', [], False),
    ],
)
def test_which_shapes_are_those_of_strings(model, more, relations, expected, write):
    path = write("m.lp", (MODELS / f"{model}.lp").read_text() + more)
    assert as_model(path, {}).as_strings([chain(*relations)]) is expected


ALL_MARKS = frozenset(["break", "stress", "tone"])


@pytest.mark.parametrize(
    ("reads", "typed", "spelling"),
    [
        (ALL_MARKS, "ˈpa˥˩.ta-ˌti", "ˈ p a 51 . t a + ˌ t i"),
        (ALL_MARKS, "p á . t î + .", "p a ^H . t i ^HL"),
        (ALL_MARKS, "pa35.ta²¹", "p a 35 . t a 21"),
        ({"break"}, "p a + t a", "p a + t a"),
        ({"child"}, "[p (t a i) (a)]", "(p (t a i) a)"),
        ({"underlying"}, "p a:i t:∅ ∅:a", "p a:i t:∅ ∅:a"),
        ({"underlying", "break"}, "p a + t:p", "p a + t:p"),
        ({"column"}, 'pata pos="a noun"', 'p a t a pos="a noun"'),
    ],
)
def test_given_structure_is_read_and_spelled(reads, typed, spelling):
    def read(text):
        return WordReader(Words([text]), set(TABLE), frozenset(reads), ["pos"]).read(0)

    assert read(typed).spelling() == spelling
    assert read(spelling) == read(typed)


@pytest.mark.parametrize(
    ("model", "word", "message"),
    [
        ("tree", "(S (NP n)", "never closed"),
        ("tree", "(S n))", "no opening one"),
        ("tree", "(S n) (S n)", "one root"),
        ("tree", "((S n))", "needs a label"),
        ("correspondence", "p a: t", "is no pair"),
        ("correspondence", "p ∅:∅", "both sides"),
        ("correspondence", "pat:p", "spaces between the pairs"),
        ("tree", "(S " * 201 + ")" * 201, "200 segments at most"),
        ("feet", "pa.taˈ", "no segment to belong to"),
        ("feet", "ˈpaˌi", "two stresses"),
    ],
)
def test_malformed_given_structure_is_explained(model, word, message):
    with pytest.raises(BufiaError, match=message):
        path = CORRESPONDENCE if model == "correspondence" else MODELS / f"{model}.lp"
        show(path, word, features=None if model == "tree" else TABLE)


def test_one_line_does_not_change_how_another_is_split():
    grammar = learn(["ˈpa.ta", "ˈ t a . p a"], model=MODELS / "feet.lp", k=1)
    assert grammar.table.segments == ("a", "p", "t")


def test_stress_that_a_symbol_bears_reaches_the_model_and_the_guess():
    words = ["ˈpa.ta", "ˈka.ta.ˌpi.ti", "ˈti.ka.pa"]
    grammar = learn(words, ipa=True, model=MODELS / "feet.lp", k=2)
    assert verdicts(grammar, ["ˈka.ta", "ta.ˈka"]) == [True, False]
    guess = Guess([grammar.compiled], 1)
    answers = SolveCall(guess.program() + "#show given_stress/4. #show word_part/1.", options=["0"])
    for atoms in answers.answer_sets():
        assert ("given_stress(0,1,2,primary)" in atoms) == (guess.spelling(atoms) in ("ˈa", "ˈi"))


def test_a_column_reaches_the_model(write):
    model = write(
        "m.lp",
        STRING + 'label(W, class, C) :- column(W, "pos", C).\n'
        'relation(W, ends, class, P) :- symbol(W, P + 1, "#"), P > 1, column(W, "pos", _).',
    )
    rows = ["pat\tnoun", "tap\tnoun", "pita\tverb", "ti\tverb"]
    words = write("w.tsv", "word\tpos\n" + "\n".join(rows) + "\n")
    grammar = learn(words, TABLE, model=model, k=2)
    assert "*(verb, x: [-syl] | verb ends x)" in grammar.constraints
    assert verdicts(grammar, ["pat pos=verb", "pat pos=noun"]) == [False, True]
    with pytest.raises(BufiaError, match="the column 'pos'"):
        learn(["pat"], TABLE, model=model)


def test_pairs_may_stand_in_two_columns(write):
    model = CORRESPONDENCE
    columns = learn(write("w.tsv", "word\tsurface\npat\tpap\nti\tti\n"), TABLE, model=model, k=2)
    assert columns.constraints == learn(["p a t:p", "t i"], TABLE, model=model, k=2).constraints


def test_pairs_and_cells_in_the_ipa(write):
    pairs = write("w.tsv", "word\tunderlying\nbɔnt\tbɔnd\nlaːk\tlaːg\nbɔndə\tbɔndə\n")
    grammar = learn(pairs, ipa=True, model=CORRESPONDENCE, k=2)
    assert {"d", "aː"} <= set(grammar.table.segments)
    assert verdicts(grammar, ["l aː g:k", "b ɔ n d:t", "b ɔ n d"]) == [True, True, False]
    model = write("m.lp", STRING + 'label(W, class, C) :- column(W, "pos", C).')
    grammar = learn(["tʃa pos=noun"], ipa=True, model=model, k=2)
    assert verdicts(grammar, ["tʃa pos=noun", "at pos=noun"]) == [True, False]


def test_show_prints_the_structure():
    assert str(show(MODELS / "syllable.lp", "pat", features=TABLE)).splitlines() == [
        "pat",
        "",
        "    onset₆  nucleus₇  coda₈",
        "      │        │        │",
        "  #₁  p₂       a₃      t₄  #₅",
        "",
        "  holds: onset₆ → p₂, nucleus₇ → a₃, coda₈ → t₄",
        "  successor: #₁ → p₂ → a₃ → t₄ → #₅",
    ]


@pytest.mark.parametrize(("settings", "first"), [("", 2), ("settings boundaries=false\n", 1)])
def test_show_marks_a_match_on_a_tier(settings, first):
    grammar = parse(f"{settings}*t t\ntier v = a i\n*a i", TABLE)
    shown = show(grammar, "t t a p i", 2).to_dict()
    assert shown["matches"] == [{"constraint": "*a i on v", "nodes": [first + 2, first + 4]}]
    assert [shown["nodes"][n - 1] for n in shown["tiers"]["v"] if shown["nodes"][n - 1] != "#"] == [
        "a",
        "i",
    ]


def test_the_show_command(tmp_path, capsys):
    assert main(["show", "autosegmental", "mâi", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["nodes"] == ["H", "L", "mora", "mora", "syllable"]
    assert main(["show", "successor", "a<&b", "-o", str(tmp_path / "w.svg")]) == 0
    assert ">&lt;<" in (tmp_path / "w.svg").read_text("utf-8")


def test_a_program_whose_modules_outlive_it_ends_in_silence():
    program = (
        "import sys, bufia_asp\n"
        "bufia_asp.learn('data/toy.txt', 'data/toy.csv', model='encodings/models/successor.lp')\n"
        "sys.kept = list(sys.modules.values())"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


MORAS = """
vowel(W, P) :- symbol(W, P, S), has(S, "+syl").
label(W, P, S) :- symbol(W, P, S).
label(W, s(P), syllable; W, m(P), mora) :- vowel(W, P).
relation(W, successor, P, P + 1) :- symbol(W, P, _), symbol(W, P + 1, _).
relation(W, holds, s(P), m(P); W, holds, m(P), P) :- vowel(W, P).
relation(W, holds, s(P), P - 1) :- vowel(W, P), P > 2.
"""


def test_an_onset_hangs_from_its_syllable_past_the_moras(write):
    lines = show(write("m.lp", MORAS), "pata", features=TABLE).diagram()
    rows = [re.findall("[a-z#]+", line) for line in lines[:5]]
    assert rows == [["syllable"] * 2, [], ["mora"] * 2, [], list("#pata#")]
    assert lines[2].count("│") == 2


def test_the_constraints_that_need_the_model_come_first_or_alone():
    data = [ROOT / "data" / name for name in ("devoicing.txt", "devoicing.csv")]
    plain, first, only = (
        learn(*data, model=MODELS / "syllable.lp", k=2, structural=structural)
        for structural in (None, "first", "only")
    )
    assert only.constraints == ["*(coda, x: [+voice] | coda holds x)"] == first.constraints[:1]
    assert sorted(first.constraints) == sorted(plain.constraints) != first.constraints
    assert ("complete" in first.claims, "complete" in only.claims) == (True, False)
    with pytest.raises(BufiaError, match="--structural needs"):
        learn(*data, structural="only")


def test_without_a_table_a_bare_name_in_a_graph_is_a_segment():
    trees, model = ROOT / "data/models/trees.txt", MODELS / "tree.lp"
    bare, braced = (
        bufia_asp.test(f"*(x: {np}, y: {vp} | x sister y)", trees, model=model).observed[0]
        for np, vp in (("NP", "VP"), ('{"NP"}', '{"VP"}'))
    )
    assert bare == braced > 0
    with pytest.raises(BufiaError, match="no label 'leef'"):
        bufia_asp.test("*(x: n, leef | x is leef)", trees, model=model)
