"""Laws, tendencies and their tiers, on languages whose grammars are known."""

import random
import re
from itertools import product

import pytest

from bufia_asp import check, compare, learn, parse, read_words, verify
from bufia_asp.learners.auto.stating import borne_out

PARUPA = "data/parupa.txt"
TRUE = "grammars/parupa.grammar"
SYLLABLES = [consonant + " " + vowel for consonant in "ptkmnsl" for vowel in "aiu"]


def lexicon(size, keep=lambda word, chance: True, syllables=SYLLABLES, lengths=(2, 4)):
    chance, words = random.Random(0), set()
    while len(words) < size:
        word = " ".join(chance.choices(syllables, k=chance.randint(*lengths)))
        if keep(word.split(), chance):
            words.add(word)
    return sorted(words)


def laws(grammar):
    return [
        label
        for label, (_, c) in zip(grammar.compiled.labels, grammar.compiled.entries, strict=True)
        if not c.soft
    ]


def tendencies(grammar):
    return [
        label
        for label, (_, c) in zip(grammar.compiled.labels, grammar.compiled.entries, strict=True)
        if c.soft
    ]


def test_parupa_gets_its_very_language_in_a_few_laws():
    grammar = learn(PARUPA, ipa=True, auto=True)
    renamed = parse(str(grammar).replace("ɡ", "g"))
    assert compare(renamed, TRUE)
    assert len(grammar) <= 9
    assert not tendencies(grammar)
    assert {"illicit onset", "NoHiatus: *V V", "illicit coda"} <= set(laws(grammar))
    assert [law for law in laws(grammar) if "[αback][-αback]" in law]
    assert grammar.proof["minimal"]


def test_noise_is_listed_as_exceptions():
    clean, noise = list(read_words(PARUPA).spellings), ["t r i a k", "a i k t", "o b d i u"]
    grammar = learn(clean + noise, "data/parupa.csv", auto=True)
    assert compare(grammar, TRUE)
    assert {word for _, c in grammar.compiled.entries for word in c.exceptions} == set(noise)
    assert grammar.claims == ("counts", "minimal")
    assert verify(parse(str(grammar)), clean + noise)


def test_free_syllables_give_no_law_but_those_of_the_syllable():
    grammar = learn(lexicon(1500), ipa=True, auto=True)
    assert sorted(grammar.compiled.labels) == [
        "*# V",
        "NoHiatus: *V V",
        "illicit coda",
        "illicit onset",
    ]
    assert list(grammar.to_frame().constraint)[:3] == ["nucleus V", "onset C", "*coda: C"]


def test_an_accidental_gap_is_no_law():
    words = [*lexicon(1000), "f a t i", "k i f a", "p u f i"]
    assert learn(words, ipa=True, auto=True).accepts("f u f u")


def test_harmony_across_neutral_vowels_is_a_tendency_that_grades_the_score():
    def mostly_harmonic(word, chance):
        return not ({*word} & {*"yø"} and {*word} & {*"uo"}) or chance.random() < 0.15

    syllables = [" ".join(pair) for pair in product("ptkmns", "yøuoie")]
    grammar = learn(lexicon(2500, mostly_harmonic, syllables, (3, 5)), ipa=True, auto=True)
    [(tier, harmony)] = [entry for entry in grammar.compiled.entries if entry[1].soft]
    assert set(grammar.table.spell(grammar.compiled.mask(tier))) == set("#yøuo")
    assert harmony.observed < harmony.expected / 2
    results = check(grammar, ["p y t i k ø", "p y t i k o"])
    assert results.accepted.all()
    assert results.score[0] > results.score[1]


def test_no_tendency_is_stated_that_its_own_counts_contradict():
    learned = learn(["a a t", "t a a", "a a t t t"], ipa=True).compiled
    details = "\n  with expected=3.5 soft=true\n"
    grammar = parse(f"*a a{details}*t t{details}").compiled.over(learned.table)
    [(_, kept)] = borne_out(grammar, learned.training).entries
    assert kept.observed == 2


def test_the_ocp_spares_a_repeated_segment():
    def mostly_one_labial(word, chance):
        pairs = zip(word[::2], word[2::2], strict=False)
        return all(a == b or not {a, b} <= {*"pbfm"} for a, b in pairs) or chance.random() < 0.2

    syllables = [" ".join(pair) for pair in product("pbfmtdsnk", "aiu")]
    grammar = learn(lexicon(2000, mostly_one_labial, syllables), ipa=True, auto=True)
    assert tendencies(parse(str(grammar))) == ["*[+labial]_i[+labial]_j on consonants"]


def test_a_strict_tier_of_rare_segments_is_found():
    syllables = [*SYLLABLES, "ʃ a", "ʃ i", "ʃ u"]
    words = lexicon(2500, lambda word, _: not {"s", "ʃ"} <= set(word), syllables, (3, 5))
    grammar = learn(words, ipa=True, auto=True)
    assert list(check(grammar, ["s a t i k u ʃ a", "ʃ a t i k u ʃ a"]).accepted) == [False, True]
    assert len(laws(grammar)) == 5


def test_only_these_may_is_one_law():
    syllables = SYLLABLES + [f"{syllable} ŋ k {vowel}" for syllable in SYLLABLES for vowel in "ai"]
    grammar = learn(lexicon(1500, syllables=syllables), ipa=True, auto=True)
    nonce = ["p a ŋ", "p a ŋ a", "p a ŋ t a", "p a ŋ s a"]
    assert not check(grammar, nonce).accepted.any()
    assert grammar.accepts("p a ŋ k a")


def test_the_laws_keep_the_words_however_many_exceptions_tempt_them():
    def rarely_coda(word, chance):
        return "r" not in word or chance.random() < 0.05

    words = lexicon(2000, rarely_coda, [*SYLLABLES, "t a r", "k i r"])
    grammar = learn(words, ipa=True, auto=True)
    assert check(grammar, words).accepted.mean() >= 0.99


def test_frequent_words_change_the_counts_and_not_the_laws():
    words = [*read_words(PARUPA).spellings, "t r i a k"]
    once, thrice = (learn(words * times, "data/parupa.csv", auto=True) for times in (1, 3))
    assert once.compiled.labels == thrice.compiled.labels
    for (_, one), (_, three) in zip(once.compiled.entries, thrice.compiled.entries, strict=True):
        assert three.observed == 3 * one.observed
        assert three.expected == pytest.approx(3 * one.expected, abs=0.2)


def test_brevity_trades_laws_for_coverage():
    counts = [len(learn(PARUPA, ipa=True, auto=True, brevity=each)) for each in (1, 60)]
    assert counts[0] > counts[1] > 0


def test_given_tiers_are_the_only_ones():
    grammar = learn(PARUPA, "data/parupa.csv", auto=True, tiers=["harmonic=[-low]"])
    assert [tier.name for tier in grammar.compiled.tiers] == ["harmonic"]
    assert not grammar.accepts("p i r a t u")


def test_without_a_table_the_syllable_is_still_found():
    grammar = learn(lexicon(600), auto=True)
    assert len(grammar) == 4
    assert list(check(grammar, ["p a t", "p t a", "a p a", "p a i", "p a"]).accepted) == [
        *[False] * 4,
        True,
    ]


def test_two_runs_write_the_same_file():
    words = lexicon(300)
    assert str(learn(words, ipa=True, auto=True)) == str(learn(words[::-1], ipa=True, auto=True))


@pytest.mark.parametrize(
    "limits", [{"keep": ["syllabic", "back"], "n": 1}, {"drop": ["voice", "low"]}, {"n": 1}]
)
def test_only_the_allowed_features_are_used(limits):
    grammar = parse(str(learn(PARUPA, "data/parupa.csv", auto=True, **limits)))
    bundles = [bundle for _, each in grammar.compiled.entries for bundle in each.factor.bundles]
    assert max(len(bundle.literals) for bundle in bundles) <= limits.get("n", 3)
    lines = [line for line in str(grammar).splitlines() if line.startswith(("*", "tier"))]
    written = set(re.findall(r"[-+α](\w+)", " ".join(lines)))
    assert written.isdisjoint(grammar.compiled.settings.drop)
    assert "minimal" in grammar.claims
    assert not grammar.accepts("p t a")


def _stems_with_laws(count):
    """Syllables CV(C). Obstruents agree in voicing and are voiceless at the end; no `ŋ` begins."""
    chance, stems = random.Random(0), set()
    while len(stems) < count:
        syllables = (
            chance.choice("ptksbdɡzmnlr") + chance.choice("aeiou") + chance.choice(["", "", coda])
            for coda in chance.choices("ptksbdɡzmŋl", k=3)
        )
        stem = "".join(syllables)
        if not re.search("[ptks][bdɡz]|[bdɡz]([ptks]|$)", stem):
            stems.add(stem)
    return sorted(stems)


@pytest.mark.parametrize("form", ["{stem}{affix}", "{affix}{stem}"])
@pytest.mark.parametrize("named", [False, True])
def test_eleven_further_forms_of_every_stem_leave_the_laws(form, named, write):
    stems = _stems_with_laws(1200)
    affixes = ["", "na", "mi", "lo", "ru", "nem", "lal", "mota", "rinu", "nesi", "luka", "mebo"]
    rows = [f"{form.format(stem=stem, affix=affix)},{stem}" for stem in stems for affix in affixes]
    path = write("forms.csv", "\n".join(["ipa,root", *rows]))
    few = learn(stems, ipa=True, auto=True)
    many = learn(
        read_words(path, column="ipa", lemma="root" if named else None), ipa=True, auto=True
    )
    assert not few.accepts("patad")
    assert compare(few, many)
    assert ("column 'root'" in str(many)) == named
    assert "witnesses among 14,400 distinct words" in str(many)
