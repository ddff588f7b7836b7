"""What the commands say of a grammar with syllables."""

import pytest

from bufia_asp import BufiaError, check, explain_word, export, generate, load, parse, show
from bufia_asp.factors.words import spell
from bufia_asp.readers.syllable_breaks import marked_syllables
from bufia_asp.readers.transcription import Transcription
from bufia_asp.representations.corpora import read_corpus
from bufia_asp.wording.glosses import gloss
from bufia_asp.wording.syllable_glosses import syllable_lines

ENGLISH = "grammars/english_syllables.grammar"
TABLE = """segments p t b d s n l r a i aː
feature syllabic = +{a i aː} -{p t b d s n l r}
feature sonorant = +{n l r} -{p t b d s}
feature voice = +{b d} -{p t s}
feature long = +{aː} -{a i}
"""
CANON = TABLE + "onset C (C)\ncoda C (C)\n"


def test_explain_and_show_give_the_syllables_or_the_cluster():
    assert "syllables: æ t . l ə s" in str(explain_word(ENGLISH, "æ t l ə s"))
    assert "syllables: k ɪ «p k»" in str(show(ENGLISH, "k ɪ p k"))
    assert show(ENGLISH, "b n ɪ k").to_dict()["syllables"] == "«b n» ɪ k"


def test_a_word_with_an_unknown_symbol_has_no_syllables_and_a_phrase_has_those_of_its_words():
    grammar = parse("settings ipa=true\n" + CANON)
    table = check(grammar, ["pata", "paxa", "pata tapa"])
    assert list(table.syllables) == ["p a . t a", "", "p a . t a # t a . p a"]


def test_generated_words_have_a_parse_and_illicit_ones_lack_just_what_was_asked():
    licit = check(ENGLISH, generate(ENGLISH, 50))
    assert licit.accepted.all()
    assert not licit.syllables.str.contains("«").any()
    assert set(check(ENGLISH, generate(ENGLISH, 10, violate=["illicit onset"])).violated) == {
        "illicit onset"
    }


def test_the_table_of_a_grammar_has_every_line_of_its_syllables():
    written = [line.text for line in syllable_lines(load(ENGLISH).compiled)]
    assert list(load(ENGLISH).to_frame().constraint)[: len(written)] == written


@pytest.mark.parametrize(
    ("constraint", "sentence"),
    [
        ("*[+voice] in coda", "no coda has /b/ or /d/"),
        (
            "*[αlong][-αlong] in rhyme",
            "within one rhyme, adjacent vowels agree in length",
        ),
        ("*[+long] $", "no word has a syllable that ends in /aː/"),
        ("*$ V", "no word has a syllable that begins with a vowel"),
        ("*V $ V", "no word has a vowel before a vowel that begins a syllable"),
        ("*l r | r l", "no word has /l/ next to /r/"),
        ("*n {# V} | {# C} n", "/n/ stands only before a consonant and after a vowel"),
        ("*V b | {# C} d", "/d/ stands only after a vowel, and /b/ elsewhere"),
        ("*# (C) (C) i #", "no word consists of up to two consonants, then /i/ alone"),
    ],
)
def test_glosses(constraint, sentence):
    grammar = parse(CANON + constraint).compiled
    assert gloss(grammar, *grammar.entries[-1]) == sentence


@pytest.mark.parametrize(
    ("lines", "remedy"),
    [
        ("*[+voice] in coda", "with lines such as onset C, coda C"),
        ("final onset C", "write initial onset, or medial onset"),
        ("onset # C", "at an edge, write initial onset, final coda"),
        ("onset s C*", "for an option, write"),
        ("onset C C C C C C C", "has 6 items at most"),
    ],
)
def test_a_mistake_gets_its_line_and_a_remedy(lines, remedy):
    with pytest.raises(BufiaError, match=remedy) as caught:
        parse(TABLE + lines)
    assert caught.value.line == 6


@pytest.mark.parametrize("kind", ["ucla", "bufia"])
def test_a_format_without_syllables_refuses_them(kind):
    with pytest.raises(BufiaError, match="it has no syllables"):
        export(parse(CANON), kind)


def test_a_set_may_hold_the_boundary_and_a_complement():
    grammar = parse(TABLE + "*p {# {^i a}}")
    assert [grammar.accepts(word) for word in ("p a", "a p", "p t a")] == [True, False, False]
    assert parse(str(grammar)) == grammar


@pytest.mark.parametrize(
    ("typed", "syllables"),
    [
        ("/ˈpas.ta/", ["p ˈa s", "t a"]),
        ("ma.ˈɛs.tro", ["m a", "ˈɛ s", "t r o"]),
        ("[kafˈfɛ.t͡soː]", ["k a f", "f ˈɛ", "t͡s oː"]),
        ("p a s . t a", ["p a s", "t a"]),
    ],
)
def test_marked_breaks_as_people_type_them(typed, syllables):
    corpus = read_corpus([typed], transcription=Transcription(ipa=True))
    [marked] = marked_syllables(corpus)
    assert [spell(each, corpus.table) for each in marked] == syllables
