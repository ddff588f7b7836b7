"""`test` and `audit`, on lexicons whose truth is known."""

import random
import re

import pandas as pd
import pytest

import bufia_asp
from bufia_asp import BufiaError, audit, check, learn, pair_table, parse, read_words, weigh
from tests.notation.test_abbreviations import CASES, HEAD, WORDS, rejects

PARUPA = "data/parupa.txt", "data/parupa.csv"
TRUE = "grammars/parupa.grammar"
VOICED = "*[+voice]...[+voice]"


def lexicon(seed, count=600, kept=lambda word: True):
    """Syllables drawn independently, but initial consonants have frequencies of their own."""
    chance, words = random.Random(seed), set()
    while len(words) < count:
        onsets = chance.choices("ptkbdgr", k=chance.randint(3, 5))
        onsets[0] = chance.choice("ppptkbbg")
        word = "".join(onset + chance.choice("aaiueo") for onset in onsets)
        if kept(word):
            words.add(word)
    return sorted(words)


def obeys_lyman(word):
    return not re.search("[bdg].*[bdg]", word)


def test_an_exceptionless_law_and_a_false_hypothesis():
    table = bufia_asp.test([VOICED, "*t a"], lexicon(0, kept=obeys_lyman), PARUPA[1])
    law, accident = table.itertuples()
    assert (law.observed, law.ratio, law.exceptions) == (0, 0, "")
    assert law.high < 0.1 and law.p < 1e-4
    assert accident.observed == sum(word.count("ta") for word in lexicon(0, kept=obeys_lyman))
    assert 0.7 < accident.low < accident.ratio < accident.high and accident.p > 0.01


def test_with_no_effect_one_test_in_twenty_is_significant():
    """Clusters never occur in these words, and that must not make anything else seem rare."""
    local = [f"*{c} {v}" for c, v in zip("ptkbdg", "aiueoa", strict=True)]
    distant = ["*a C i", "*u C u", "*t V d", "*r V r", "tier v = V", "*e o", "*[+high][+low]"]
    p = pd.concat(
        bufia_asp.test(local + distant, lexicon(seed, 400), PARUPA[1]).p for seed in range(30)
    )
    assert 0.025 < (p < 0.05).mean() < 0.075


@pytest.mark.parametrize("text", CASES)
def test_every_exception_is_listed_in_the_whole_notation(text):
    words = WORDS[::7]
    table = bufia_asp.test(parse(HEAD + text), words, exceptions=True)
    assert list(table.get("word", [])) == [word for word in words if rejects(text, word)]


def test_by_a_column_and_across_two_lists():
    native, loans = lexicon(1, kept=obeys_lyman), lexicon(2)
    frame = pd.DataFrame({"word": native + loans, "stratum": ["native"] * 600 + ["loan"] * 600})
    table = bufia_asp.test(["*t a", VOICED], frame, PARUPA[1], by="stratum")
    assert list(table.constraint) == [VOICED] * 2 + ["*t a"] * 2
    assert list(table.group) == ["native", "loan"] * 2
    assert table.differs[0] == 1e-5 and table.differs[2] > 0.01
    assert table.ratio[0] == 0 and 0.8 < table.ratio[1] < 1.2
    assert "(loan)" in table.exceptions[1]
    two = bufia_asp.test(["*t a", VOICED], native, PARUPA[1], versus=loans)
    assert two[["observed", "expected", "p"]].equals(table[["observed", "expected", "p"]])


def test_the_expected_count_is_that_of_the_learned_file():
    grammar = learn(*PARUPA, auto=True)
    recorded = grammar.to_frame().expected.dropna()
    assert list(bufia_asp.test(grammar, PARUPA[0]).expected) == list(recorded)


def test_a_table_of_pairs_on_a_tier():
    table = pair_table("[-back] [+back]", *PARUPA, tiers="v=[-low]")
    vowels = [re.sub("[^ieuo]", "", word) for word in read_words(PARUPA[0]).spellings]
    front = sum(len(word) - 1 for word in vowels if word[:1] in ("i", "e"))
    assert table.loc["observed"].to_numpy().tolist()[0] == [front, 0]
    assert table.loc[("O/E", "[+back]"), "[+back]"] > 1.5


def test_weights_follow_the_strength_of_a_constraint():
    chance = random.Random(0)
    words = lexicon(3, 2000, lambda w: ("ta" not in w or chance.random() < 0.3) and "ki" not in w)
    weighted = weigh(["*C C", "*V V", "*# V", "*C #", "*k i", "*t a", "*d o"], words, PARUPA[1])
    never, seldom, freely = weighted.to_frame().weight[4:]
    assert never > 2 * seldom > 1 > 3 * freely
    assert check(weighted, ["t a"]).score[0] == -seldom


def test_the_command(bufia, write, tmp_path):
    words = write("w.csv", "ipa,spelling,gloss\nbad,Bad,=bath\ntak,Tag,day\nʃif,Schiff,ship\n")
    header, row = bufia("test", "*[+voice,-sonorant]#", words, "--ipa").out.splitlines()
    cells = dict(zip(header.split("\t"), row.split("\t"), strict=True))
    assert (cells["observed"], cells["exceptions"]) == ("1", "bad (Bad, =bath)")
    listed = bufia("test", "*d #", words, "--exceptions", "--format", "csv").out
    assert listed.endswith("*d #,bad,b a d,2,Bad,'=bath\n")
    bufia("test", TRUE, PARUPA[0], "-o", tmp_path / "t.tex")
    assert r"\begin{longtable}" in (tmp_path / "t.tex").read_text()
    assert "cannot read it" in bufia("test", "no.grammar", words).err
    with pytest.raises(BufiaError, match="no column 'pos'"):
        bufia_asp.test("*d #", words, by="pos")


def test_audit_finds_typos_and_not_long_words():
    words = list(read_words(PARUPA[0]).spellings)
    long = "p a t a k a r a t a k a p a t a r a k a"
    table = audit(TRUE, [*words, long, "p i r a t t k e", "b o d o k i r u", "p a x a"])
    assert len(table) == len(words) + 4
    assert list(table.word[:1]) == ["p a x a"]
    found = table[1:3].set_index("word")
    assert found.marked["p i r a t t k e"].count("⟨") == 1
    assert re.fullmatch("b o d o k [ua] r u", found.repair["b o d o k i r u"])
    assert found.violated["b o d o k i r u"].startswith("Harmony")
    assert list(table.word).index(long) > 20


@pytest.mark.parametrize("words", [["p a"], ["x"], ["p a", "p a", "a"]])
def test_audit_of_a_tiny_list(words):
    assert sorted(audit(TRUE, words).word) == sorted(words)
