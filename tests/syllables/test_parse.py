"""The index, the automata and clingo parse words as the manual says."""

import gc
import math
from dataclasses import replace
from itertools import product

import pytest

from bufia_asp import check, compare, export, minimize, parse, verify
from bufia_asp.factors.words import Words
from bufia_asp.index.parse import Parse
from bufia_asp.index.position_machines import machine_of
from bufia_asp.index.violations import all_violations
from bufia_asp.languages import machine_check
from tests.syllables.oracle import CONSONANTS, VOWELS, Syllabary, random_words


def as_list(words):
    return Words([" ".join(word) for word in words], spaced=True)


@pytest.mark.parametrize("seed", range(60))
def test_the_index_counts_violations_as_defined(seed):
    case, words = Syllabary.random(seed), random_words(seed, 400)
    grammar = parse(str(case)).compiled
    found = all_violations(grammar.read(as_list(words)), grammar.bans)
    counts = [[0] * len(grammar.entries) for _ in words]
    for word, constraint, count in zip(*found, strict=True):
        counts[word][constraint] = count
    assert counts == [case.violations(word) for word in words]
    assert [grammar.accepts(list(word)) for word in words] == [not any(own) for own in counts]
    assert parse(str(grammar)).compiled == grammar


@pytest.mark.parametrize("seed", range(25))
def test_clingo_counts_violations_as_defined(seed):
    case, words = Syllabary.random(seed), random_words(seed, 300)
    grammar = parse(str(case)).compiled
    by_word = {word: case.violations(word) for word in words}
    recorded = [
        constraint._replace(
            observed=sum(counts[number] for counts in by_word.values()),
            exceptions=tuple(" ".join(word) for word in words if by_word[word][number]),
        )
        for number, (_, constraint) in enumerate(grammar.entries)
    ]
    counted = replace(grammar.with_entries(recorded), claims=("counts",))
    assert verify(parse(str(counted)), as_list(words))["exceptions"].status == "proved"
    recorded[0] = recorded[0]._replace(observed=recorded[0].observed + 1)
    miscounted = counted.with_entries(recorded)
    assert verify(miscounted, as_list(words))["exceptions"].status == "refuted"


@pytest.mark.parametrize("seed", range(12))
def test_compare_agrees_with_brute_force(seed):
    first = Syllabary.random(seed)
    second = replace(first, templates=first.templates[:-1])
    comparison = compare(parse(str(first)), parse(str(second)))
    short = ["".join(w) for n in range(1, 5) for w in product(VOWELS + CONSONANTS, repeat=n)]
    for verdict, (ours, theirs) in zip(comparison, [(first, second), (second, first)], strict=True):
        if verdict.status == "proved":
            assert "every length" in verdict.scope
            assert all(any(ours.violations(w)) or not any(theirs.violations(w)) for w in short)
        else:
            word = verdict.witnesses[0].word.replace(" ", "")
            assert not any(ours.violations(word))
            assert any(theirs.violations(word))


HEAD = "segments p t s l a i\nfeature syllabic = - - - - + +\n"


def test_a_canon_is_proved_equal_to_constraints_on_strings():
    canon = parse(HEAD + "onset C\ncoda C")
    strings = parse(HEAD + "*#C C\n*C C C\n*C C#\n*#C#")
    assert compare(canon, strings).relation == "equal"
    assert compare(canon, parse(HEAD + "*#C C\n*C C#\n*#C#")).only_second == "a p p p a"


def test_minimize_drops_what_the_templates_say_already():
    smaller = minimize(parse(HEAD + "onset C\ncoda {s l}\n*p#\n*C C C\n*s in coda"))
    assert smaller.constraints == ["illicit onset", "illicit coda", "*s in coda"]
    assert smaller.proof.status == "proved"


def test_minimize_keeps_the_templates_even_if_other_constraints_say_as_much():
    smaller = minimize(parse(HEAD + "onset C\n*C C\n*C#\n*C C C"))
    assert smaller.constraints == ["illicit onset", "illicit coda"]
    assert smaller.proof.status == "proved"


@pytest.mark.parametrize("seed", range(6))
def test_the_exported_automaton_accepts_just_the_licit_words(seed, tmp_path):
    case, words = Syllabary.random(seed), random_words(seed, 300)
    (tmp_path / "a.att").write_text(export(parse(str(case)), "att"), encoding="utf-8")
    accepted = check(tmp_path / "a.att", as_list(words)).accepted
    assert list(accepted) == [not any(case.violations(word)) for word in words]


@pytest.mark.parametrize(
    "damaged",
    [
        lambda arcs: arcs[:-1],
        lambda arcs: (*arcs, arcs[-1]._replace(symbols=arcs[-1].symbols ^ 0b1111111)),
        lambda arcs: (*arcs, arcs[0]._replace(target=arcs[-1].source, place=-50)),
        lambda arcs: (*arcs, arcs[0]._replace(target=arcs[-1].source, place=50)),
    ],
    ids=["misses", "invents", "skips ahead", "goes back"],
)
def test_clingo_refuses_a_machine_that_is_not_the_parse(damaged, monkeypatch):
    grammar = parse(HEAD + "onset C\nonset {p t} l\ncoda s\n").compiled
    monkeypatch.setattr(machine_check, "machine_of", lambda ban: damaged(machine_of(ban)))
    with pytest.raises(RuntimeError, match="otherwise than the automata"):
        machine_check.has_sound_machines(grammar, math.inf)


def test_a_dropped_law_is_compared_without_trusting_the_machines(monkeypatch):
    monkeypatch.setattr("bufia_asp.languages.decision.has_sound_machines", lambda *_: False)
    text = HEAD + "onset C\nonset {p t} l\ncoda s\n"
    assert compare(parse(text), parse(text + "*s in coda\n*p l")).relation == "looser"
    narrower = compare(parse(text.replace("{p t} l", "p l")), parse(text))
    assert [verdict.status for verdict in narrower] == ["unchecked", "refuted"]


@pytest.mark.parametrize(
    ("lines", "word", "count"),
    [
        ("*a in nucleus", "p a t a p", 2),
        ("nucleus V | a i | i u a | u a\n*u $ a", "p a i u a", 0),
        ("nucleus V | a i u | a i\n*i $ u", "p a i u", 0),
        ("nucleus V | a h\nbreak h\n*h in nucleus", "p a h p a", 0),
    ],
)
def test_clingo_and_the_index_count_alike_where_nuclei_meet(lines, word, count):
    head = "segments p t h a i u\nfeature syllabic = - - - + + +\nclaims counts\nonset C\ncoda C\n"
    grammar = parse(f"{head}{lines}\n  with observed={count}\n")
    assert verify(grammar, [word])["exceptions" if count else "consistent"].status == "proved"
    assert grammar.accepts(word) == (count == 0)


def test_the_parse_of_a_list_is_freed_without_the_garbage_collector():
    grammar = parse(str(Syllabary.random(0))).compiled
    corpus = grammar.read(as_list(random_words(0, 50)))

    def parses():
        return sum(type(each) is Parse for each in gc.get_objects())

    gc.disable()
    try:
        before = parses()
        assert len(all_violations(corpus, grammar.bans).words) > 0
        assert parses() == before
    finally:
        gc.enable()
