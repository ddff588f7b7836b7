"""One suite that every word model passes, and what each shipped model finds."""

import pickle
from functools import cache
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import pytest

from bufia_asp import check, draw, learn, parse, verify
from bufia_asp.base.solver import SolveCall
from bufia_asp.explanation.show import show
from bufia_asp.factors.shapes import SLOT
from bufia_asp.factors.words import Words
from bufia_asp.representations.guess import Guess
from bufia_asp.representations.registry import MODELS
from tests.oracle import Definitions, words_up_to

ROOT = Path(__file__).parents[2]
SHIPPED = ROOT / "encodings/models"


class Sample(NamedTuple):
    words: str
    table: str | None
    k: int
    licit: list[str]
    illicit: list[str]


PARUPA = Sample("parupa.txt", "parupa.csv", 2, ["p i r a t i"], ["p i t t i"])
SAMPLES = {
    "successor": PARUPA,
    "precedence": PARUPA._replace(illicit=["p i r a t u"]),
    "pairs": Sample(
        "models/pairs.txt",
        "models/pairs.csv",
        3,
        ["b o d e:o b:p", "t i p u:i t"],
        ["b o d", "b o d:t o", "t i p u", "t i:u p u", "b o d:∅", "b o d ∅:o"],
    ),
    "autosegmental": Sample("tones.txt", None, 2, ["tá.tàa"], ["tǎ"]),
    "successor_precedence.lp": PARUPA._replace(illicit=["p i r a t u", "p i t t i"]),
    "syllable.lp": Sample("devoicing.txt", "devoicing.csv", 2, ["b a k u t"], ["b a k u d"]),
    "stress_grid.lp": Sample("stress.txt", None, 4, ["1 0 2 0 2 0 2 0 2 0"], ["1 2 0"]),
    "geometry.lp": Sample(
        "models/place.txt", "models/place.csv", 2, ["kampa", "katpa"], ["kanpa", "kamka"]
    ),
    "feet.lp": Sample(
        "models/feet.txt",
        "models/place.csv",
        2,
        ["ˈpa.ta.ˌpa.ta.ˌpa.ta.ˌpa.ta.pa"],
        ["pa.ˈta", "ˈpa.ta.ˌka", "ˈpa.ta.ka.ta", "ˈpat.a", "pa"],
    ),
    "tree.lp": Sample(
        "models/trees.txt",
        None,
        2,
        ["(S (NP d a a a n) (VP v))"],
        ["(S (VP v) (NP n))", "(S (NP d) (VP v))", "(NP n)", "(S NP (VP v))"],
    ),
}


def data(name):
    return name and ROOT / "data" / name


@cache
def learned(name):
    sample = SAMPLES[name]
    model = SHIPPED / name if name.endswith(".lp") else name
    return learn(data(sample.words), data(sample.table), model=model, k=sample.k)


every_model = pytest.mark.parametrize("name", SAMPLES)


def test_the_suite_has_every_model():
    files = {path.name for path in SHIPPED.glob("*.lp") if path.stem not in MODELS}
    assert set(SAMPLES) == {*MODELS, *files}
    assert all(len(path.read_text("utf-8").splitlines()) < 50 for path in SHIPPED.glob("*.lp"))


@every_model
def test_a_saved_grammar_is_proved_and_judges_new_words(name):
    sample, grammar = SAMPLES[name], parse(str(learned(name)))
    assert grammar == learned(name) == pickle.loads(pickle.dumps(grammar))
    assert [verdict.status for verdict in learned(name).proof][:3] == ["proved"] * 3
    verdicts = list(check(grammar, sample.licit + sample.illicit).accepted)
    assert verdicts == [True] * len(sample.licit) + [False] * len(sample.illicit)


@every_model
def test_a_missing_constraint_is_found(name):
    grammar = learned(name)
    fewer = grammar.compiled.with_constraints([[]]).claiming(["complete"])
    words = data(SAMPLES[name].words).read_text("utf-8").splitlines()[:5]
    assert verify(fewer, words)["complete"].status == "refuted"


@every_model
def test_a_word_is_shown_with_its_matches(name):
    sample, grammar = SAMPLES[name], learned(name)
    shown = show(grammar, sample.illicit[0])
    assert shown.accepted is False
    assert {match.constraint for match in shown.matches} <= set(grammar.compiled.labels)
    marked = {node for match in shown.matches for node in match.nodes}
    assert str(shown).count("«") == len(marked) > 0
    assert shown.svg.count("#fbd5d0") == len(marked)
    for drawing in (shown.svg, draw(grammar), draw(grammar, 1)):
        ElementTree.fromstring(drawing)


@every_model
def test_a_guessed_word_has_the_structure_that_it_has_when_read(name):
    grammar = learned(name)
    guess = Guess([grammar.compiled], 4)
    shown = "#show. #show word_part/1. #show built_term/3. #show model_relation/5."
    text = f"{guess.program()} :- not structured(0). :- guessed_length(1..2). {shown}"
    options = ["5", "--sign-def=rnd", "--enum-mode=record", "--restart-on-model"]
    answers = SolveCall(text, options=options).answer_sets()
    corpus = grammar.compiled.read(Words([guess.spelling(atoms) for atoms in answers]))
    assert len(answers) == 5
    assert not corpus.unknown
    for word, atoms in enumerate(answers if grammar.compiled.model.rules else []):
        skeleton, _ = grammar.compiled.model.structure(corpus, word, grammar.compiled.settings)
        nodes = [atom for atom in atoms if atom.startswith("built_term")]
        assert len(nodes) == skeleton.width
        assert sum(atom.endswith(',"")') for atom in nodes) == skeleton.labels.count(SLOT)
        assert sum(atom.startswith("model_relation") for atom in atoms) == len(skeleton.edges)


@pytest.mark.parametrize(
    ("name", "constraint"),
    [
        ("syllable.lp", "*(coda, x: [+voice] | coda holds x)"),
        ("geometry.lp", "*(x: [+nasal], place | x meets place)"),
        ("feet.lp", "*(foot, unstressed | foot left unstressed)"),
        ("tree.lp", "*(x1: {VP}, x2: [-wb] | x1 sister x2)"),
    ],
)
def test_what_the_shipped_models_find(name, constraint):
    assert constraint in learned(name).constraints


@pytest.mark.parametrize("seed", range(6))
def test_a_string_model_from_a_file_has_the_built_in_language(seed):
    rules = Definitions.random(seed, tier=None, select="new", min_new=1, k=2 + seed % 2)
    options = rules.options | {"model": SHIPPED / f"{rules.model}.lp"}
    grammar, factors = learn(rules.case.words, rules.case.table, **options), rules.learn()
    words = words_up_to(rules.case.table, 4)
    assert list(check(grammar, words).accepted) == [rules.accepts(factors, w) for w in words]
