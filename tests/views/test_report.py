"""What the report says, before any browser is involved."""

import json
import re
from itertools import product

import pytest

from bufia_asp import check, explain_constraint, learn, load, parse, report, tune
from bufia_asp.grammar.claims import read_training
from bufia_asp.views.report import pair_maps
from bufia_asp.views.report.page import contents
from tests.oracle import RandomGrammar, words_up_to

PARUPA = "data/parupa.txt", "data/parupa.csv"
TRUE = "grammars/parupa.grammar"


def gathered(grammar, words=None):
    grammar = grammar.compiled
    return contents(grammar, read_training(grammar, words) if words else None)


def cells(page, tier=""):
    data = page["data"]
    [found] = [each for each in data["maps"] if each["tier"] == tier]
    names = [data["symbols"][symbol] for symbol in found["symbols"]]
    return dict(zip([(a, b) for a in names for b in names], found["cells"], strict=True))


def text_of(html):
    body = re.sub(r"(?s)<(style|script).*?</\1>", "", html)
    return " ".join(re.sub(r"<[^>]*>", "", body).split())


def test_the_page_opens_with_words_and_ends_with_the_proof():
    page = report(TRUE, PARUPA[0])
    text = text_of(page)
    phrases = ["7 consonants and 5 vowels", "Every syllable has the shape CV", "(harmony)"]
    phrases += ["Sounds and syllables", "All the constraints", "What is proved"]
    places = [text.index(phrase) for phrase in phrases]
    assert places == sorted(places)
    assert text.index("consistent proved") > text.index("All the constraints")
    assert not re.search(r"src=|href=\"[^#]|url\(|@import", page)
    assert page == report(TRUE, PARUPA[0])


def test_each_kind_of_grammar_has_a_page():
    assert "contradict something" in report(TRUE, ["b a", "t a"])
    assert "The search" in report(learn(*PARUPA, k=2), PARUPA[0])
    assert "Nothing is proved" in report(TRUE)
    assert "<polyline" in report(tune(TRUE, ["b a"], ["t a"]))
    assert "<code>allow " in report(learn(*PARUPA, k=2, positive=True), PARUPA[0])
    assert "*a a" in report(parse("*a a"), ["a b"])
    assert "names no segments" in report(parse("*[][][]"))
    assert "0 laws" in report(parse("segments a b"), ["a b"])
    tones = report(learn("data/tones.txt", model="autosegmental", k=2), "data/tones.txt")
    assert ">μ<" in tones
    assert "judges no typed word" in tones


@pytest.mark.parametrize("seed", range(14))
def test_the_maps_and_examples_equal_enumeration(seed):
    reference = RandomGrammar.of(seed, 6)
    grammar = parse(str(reference))
    every = words_up_to("abc", 6)
    licit = [word for word in every if not reference.broken(word)]
    page = gathered(grammar, [" ".join(w) for w in every[seed::200]] if seed % 2 else None)
    for tier in [each["tier"] for each in page["data"]["maps"]]:
        projected = {f"#{''.join(s for s in word if s in (tier or 'abc'))}#" for word in licit}
        for (a, b), cell in cells(page, tier).items():
            assert (cell["status"] == "allowed") == any(a + b in word for word in projected)
            assert cell["status"] != "undecided"
    violated = {label for cell in check(grammar, every).violated for label in cell.split("; ")}
    for row, label in zip(page["rows"], grammar.compiled.labels, strict=True):
        assert row.idle == (label not in violated)
        assert row.idle or label in check(grammar, [row.example]).violated[0].split("; ")


def test_a_pair_that_another_tier_bans_is_no_accident():
    grammar = load("grammars/quechua.grammar")
    found = cells(gathered(grammar, ["q e p a @", "k i t a @", "q i p a @"]))
    names = [grammar.compiled.entries[number][1].name for number in found["q", "i"]["constraints"]]
    assert (found["q", "i"]["status"], found["q", "i"]["count"]) == ("banned", 1)
    assert names == ["LowerAfter"]
    accidents = [c["made"] for c in found.values() if "made" in c and not c["breaks"]]
    assert len(accidents) > 300
    assert check(grammar, accidents).accepted.all()


def test_a_pair_is_undecided_when_the_automaton_is_too_large(monkeypatch):
    grammar = parse("segments a b c\n*a b{# a b c}")
    assert cells(gathered(grammar))["a", "b"]["status"] == "banned"
    monkeypatch.setattr(pair_maps, "SMALL_AUTOMATON", 90)
    assert cells(gathered(grammar))["a", "b"]["status"] == "undecided"


def test_a_map_is_in_phonetic_order_and_says_what_it_leaves_out(monkeypatch):
    grammar = parse("segments a m s i p k\n*p p")
    assert [b for a, b in cells(gathered(grammar)) if a == "#"] == list("#pksmia")
    monkeypatch.setattr(pair_maps, "MAPPED_SEGMENTS", 2)
    assert "The 4 rarest segments are left out" in report(grammar, ["s i s"])


@pytest.mark.parametrize("name", ["nati", "one_stress", "ocp_place", "latin_dissimilation"])
def test_each_constraint_has_an_example_that_breaks_it_alone(name):
    grammar = load(f"grammars/{name}.grammar")
    rows = gathered(grammar)["rows"]
    broken = check(grammar, [row.example.split() for row in rows]).violated
    for row, label, violated in zip(rows, grammar.compiled.labels, broken, strict=True):
        assert label in violated.split("; ")
        assert row.others or violated == label


def test_a_constraint_has_one_expected_count_and_the_number_that_commands_take():
    grammar = learn(*PARUPA, auto=True)
    page = gathered(grammar, PARUPA[0])
    for row in page["rows"]:
        assert row.evidence.expected == row.constraint.expected
        assert explain_constraint(grammar, row.number).constraint.count(row.text) == 1
    for pattern in page["patterns"]:
        assert pattern.rows
        assert pattern.rows[1:] or pattern.evidence == pattern.rows[0].evidence


def test_a_list_that_is_cut_says_so():
    words = [["a", "a", *ending] for ending in product("bc", repeat=10)]
    text = text_of(report(parse("segments a b c\n*a a"), [*words, words[0]]))
    assert "1,024 words against it" in text
    assert "observed 1,025 times in 1,024 distinct words" in text
    assert "and 24 more" in text


def test_v_is_no_vowel_where_it_is_a_segment():
    text = text_of(report("grammars/quechua.grammar", ["q e p a @", "V i t a @"]))
    assert "the shape cons. vowel" in text
    assert "V a vowel" not in text


def test_drawn_constraints_have_a_key_a_sentence_and_an_honest_example():
    grammar = learn("data/tones.txt", model="autosegmental")
    page = gathered(grammar, "data/tones.txt")
    assert ("μ", "a mora") in page["key"]
    broken = check(grammar, [row.example for row in page["rows"]]).violated
    for row, violated in zip(page["rows"], broken, strict=True):
        assert row.gloss
        labels = [grammar.compiled.labels[n - 1] for n in sorted([row.number, *row.others])]
        assert violated == "; ".join(labels)


def test_the_command(bufia, tmp_path):
    assert bufia("report", TRUE, "-o", tmp_path / "page.html").status == 0
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "<h1>parupa</h1>" in page
    assert json.loads(re.search('id="data">(.*?)</script>', page)[1])["symbols"][:2] == ["#", "p"]
