"""compare, minimize, generate and explain under word models, against running the model."""

import json
from functools import cache
from itertools import product

import pytest

from bufia_asp import (
    BufiaError,
    check,
    compare,
    explain_constraint,
    explain_word,
    generate,
    minimize,
    parse,
    resource,
)

HEAD = "segments p t a\nfeature syllabic = - - +\n"
WORDS = [" ".join(word) for length in range(1, 5) for word in product("pta", repeat=length)]


def under(model, *lines, head=HEAD):
    rules = resource(f"encodings/models/{model}.lp").read_text(encoding="utf-8").splitlines()
    carried = [f"model |{rule}" for rule in rules]
    return parse("\n".join(["settings model=own", head, *carried, *lines]))


@cache
def no_coda():
    return under("syllable", "*(coda)", "*(onset, x: [], y: [] | onset holds x, onset holds y)")


def accepted(grammar):
    return {w for w, good in zip(WORDS, check(grammar, WORDS).accepted, strict=True) if good}


def test_a_syllable_grammar_equals_a_segmental_one_up_to_a_length():
    result = compare(no_coda(), parse(HEAD + "*C C\n*V C #"), length=6)
    assert (result.relation, result.length) == ("equal", 6)
    assert str(result).startswith("equal up to length 6")
    assert {verdict.scope for verdict in result} == {"words of up to 6 segments"}


def test_but_that_is_no_answer_about_all_words(bufia, write):
    files = write("a", str(no_coda())), write("b", HEAD + "*C C\n*V C #")
    result = bufia("compare", *files, "--json")
    said = json.loads(result.out)
    assert (result.status, said["searched"]) == (3, 8)
    assert said["relation"] == said["status"] == "undecided"


def test_under_one_model_constraints_may_follow_from_each_other_at_every_length():
    stops = [f"*(coda, x: {segment} | coda holds x)" for segment in ("p", "t", "{p t}")]
    result = compare(under("syllable", *stops[:2]), under("syllable", stops[2]))
    assert (result.relation, result.length) == ("equal", None)
    assert compare(under("syllable", stops[0]), under("syllable", stops[2])).only_first == "a t"


def test_or_a_shortest_word_tells_them_apart():
    segmental = parse(HEAD + "*C C\n*C #")
    result = compare(no_coda(), segmental, most=5, length=4)
    only = accepted(no_coda()) - accepted(segmental)
    assert result.relation == "looser"
    assert {witness.word for witness in result.verdicts[0].witnesses} == only == {"p", "t"}


def test_a_segment_that_one_model_lacks_tells_them_apart():
    wider = under("syllable", "*(coda)", head="segments a k p t\nfeature syllabic = + - - -")
    assert compare(wider, under("syllable", "*(coda)"), length=2).only_first == "k"


def test_string_constraints_are_decided_for_every_length_under_a_model():
    mixed = under("successor_precedence", "*p...a t", "*p p...a t")
    result = compare(mixed, parse(HEAD + "*p...a t"))
    assert (result.relation, result.length) == ("equal", None)
    assert minimize(mixed).constraints == ["*p...a t"]


def test_minimize_drops_only_what_follows_at_every_length():
    grammar = under("syllable", "*(coda, x: p | coda holds x)", "*(coda)", "*a a")
    smaller = minimize(grammar)
    assert smaller.constraints == ["*(coda)", "*a a"]
    assert smaller.proof
    assert smaller.proof["same"].scope == "words of every length"


def test_minimize_keeps_what_only_long_words_need():
    rules = [
        "label(W,P,S) :- symbol(W,P,S).",
        "relation(W,successor,P,P+1) :- symbol(W,P,_), symbol(W,P+1,_).",
        "relation(W,distant,P,P+12) :- symbol(W,P,_), symbol(W,P+12,_).",
    ]
    lines = [HEAD, *(f"model |{rule}" for rule in rules), "*(x: p, y: p | x distant y)", "*t t"]
    smaller = minimize(parse("\n".join(lines)))
    assert not smaller.accepts("p" * 13)
    assert [verdict.status for verdict in smaller.proof] == ["undecided", "proved"]


def test_generate_finds_exactly_the_words_that_the_model_allows():
    def made(**options):
        return sorted(generate(no_coda(), 999, length=range(1, 5), **options).word)

    licit = accepted(no_coda())
    assert made() == sorted(licit)
    assert made(illicit=True) == sorted(set(WORDS) - licit)
    rows = check(no_coda(), WORDS)
    assert made(violate=1) == sorted(rows.word[rows.violated == "*(coda)"])


def test_templates_pairs_and_a_lexicon_under_a_model():
    made = generate(no_coda(), 3, template="CVC[]", pairs=True, lexicon=["pata", "tapa", "apa"])
    assert set(made.word) == {"p a p a", "t a t a"}
    assert not set(made.pair) & accepted(no_coda())
    assert "*(coda)" in generate(no_coda(), template="CVC").attrs["shortfall"]


def test_minimal_pairs_need_strings():
    grammar = under("tree", "*(x: {d}, y: {t} | x sister y)", head="segments t d")
    with pytest.raises(BufiaError, match="strings of segments"):
        generate(grammar, pairs=True)


def test_tones():
    falling, rising = (
        f"*({a}, {b}, mora | {a} link mora, {b} link mora, {a} successor {b})"
        for a, b in ("HL", "LH")
    )
    level = parse(f"settings model=autosegmental\n{falling}\n{rising}")
    assert compare(level, parse(f"settings model=autosegmental\n{rising}")).only_second == "tâ"
    words = generate(level, 99, length=1).word
    assert set(words) == {"tá", "tà", "táá", "táà", "tàá", "tàà"}


def test_wide_constraints_are_obeyed_whether_few_words_obey_them_or_many():
    for lines in (["*p a t a"], ["*[][][]C", "*C[][][]", "*[]C[][]", "*[][]C[]"]):
        grammar = under("syllable", "*(coda)", *lines)
        expected = sorted(word for word in accepted(grammar) if len(word.split()) == 4)
        assert sorted(generate(grammar, 99, length=4).word) == expected
        assert set(generate(grammar, 1, length=4).word) <= set(expected)


def test_explain_shows_the_structure_with_the_match_marked(bufia, write, tmp_path):
    told = explain_word(no_coda(), "pat")
    assert [witness.constraint for witness in told.violations] == ["*(coda)"]
    assert "«coda" in str(told)
    drawing = tmp_path / "word.svg"
    assert bufia("explain", write("g", str(no_coda())), "pat", "-o", drawing).status == 0
    assert "<svg" in drawing.read_text(encoding="utf-8")
    alone = explain_constraint(no_coda(), 1).alone_rules_out
    assert set(check(no_coda(), alone).violated) == {"*(coda)"}
