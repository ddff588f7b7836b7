"""Syllables and the known kinds of law, learned from languages whose grammars are known."""

import random
from dataclasses import replace
from itertools import product

import pytest

from bufia_asp import check, describe, learn, load, parse, verify
from bufia_asp.learners.learn import read_job, unproved
from bufia_asp.learners.request import request_of

VOWELS, STOPS = "aiueo", "ptkbdɡ"
ONSETS = [*"ptkbdɡsmnlr", *map(" ".join, product(STOPS, "lr")), "s p", "s t", "s k"]
ONSETS = [onset for onset in ONSETS if onset not in ("t l", "d l")]


def words_of(syllable, size=3000, lengths=(1, 3), joint=" "):
    chance, words = random.Random(0), set()
    while len(words) < size:
        words.add(joint.join(syllable(chance) for _ in range(chance.randint(*lengths))))
    return sorted(words)


def with_clusters(chance):
    nucleus = chance.choice([*VOWELS, "a i", "a u"])
    onset = chance.choice(chance.choice([ONSETS, *["ptkbdɡsmnlr"] * 3]))
    return f"{onset} {nucleus} {chance.choice(['', '', 'n', 'l', 's'])}".strip()


def open_syllable(chance):
    return f"{chance.choice('ptkmnsl')} {chance.choice(VOWELS)}"


def lines(grammar):
    return list(grammar.to_frame().constraint)


@pytest.fixture(scope="module")
def clusters():
    return learn(words_of(with_clusters), ipa=True, auto=True)


def test_just_the_languages_onsets_and_codas_are_allowed(clusters):
    consonants = "ptkbdɡsmnlr"
    pairs = list(map(" ".join, product(consonants, repeat=2)))
    assert {pair for pair in pairs if clusters.accepts(f"{pair} a")} == {*ONSETS} & {*pairs}
    assert {each for each in consonants if clusters.accepts(f"p a {each}")} == set("nls")
    assert not any(clusters.accepts(f"p a {pair}") for pair in pairs)


def test_diphthongs_that_are_written_as_two_vowels_are_one_nucleus(clusters):
    table = check(clusters, ["p a i t a u", "p i a", "b n a", "p a p k"])
    assert list(table.syllables) == ["p a i . t a u", "p i . a", "«b n» a", "p a «p k»"]
    assert list(table.accepted) == [True, False, False, False]


def test_the_saved_file_is_the_same_grammar_and_its_claims_are_true(clusters, tmp_path):
    clusters.save(tmp_path / "saved.grammar")
    assert load(tmp_path / "saved.grammar") == clusters
    assert verify(parse(str(clusters)), words_of(with_clusters))


def test_a_few_slips_and_loans_open_no_template():
    slips = ["b n a", "t l o p", "r t a", "a k t", "m ɡ u"]
    grammar = learn(words_of(with_clusters) + slips, ipa=True, auto=True)
    assert not check(grammar, slips).accepted.any()


def test_three_hundred_words_get_their_canon():
    grammar = learn(words_of(with_clusters, size=300), ipa=True, auto=True)
    assert grammar.accepts("p r a n")
    assert not any(map(grammar.accepts, ["r p a", "p a p", "p a n s"]))


@pytest.mark.parametrize("names", [None, ("syl", "son", "liq"), ("vowel", "f1", "f2")])
def test_a_table_with_other_names_or_none_gives_syllables(names, tmp_path):
    segments = [*VOWELS, *"ptkbdɡsmnlr"]
    table = None
    if names:
        classes = (VOWELS, VOWELS + "mnlr", "lr")
        rows = [
            [name, *("+" if s in own else "-" for s in segments)]
            for name, own in zip(names, classes, strict=True)
        ]
        rows += [
            [f"is{i}", *("+" if s == own else "-" for s in segments)]
            for i, own in enumerate(segments)
        ]
        table = tmp_path / "table.csv"
        table.write_text("\n".join(map(",".join, [["", *segments], *rows])), encoding="utf-8")
    grammar = learn(words_of(with_clusters), table, auto=True)
    table = check(grammar, ["p r a n d i", "p a p", "r p a"])
    assert list(table.syllables[:2]) == ["p r a n . d i", "p a «p»"]
    assert list(table.accepted) == [True, False, False]


def test_marked_breaks_decide_where_a_cluster_is_cut_and_what_is_a_diphthong():
    """Here s and a stop begin a word, but are parted inside it; and i a is two syllables."""
    marked = [
        word.replace(".st", "s.t").replace(".sp", "s.p").replace(".sk", "s.k")
        for word in words_of(
            lambda c: c.choice(ONSETS).replace(" ", "") + c.choice([*VOWELS, "oi", "i.a"]),
            joint=".",
        )
    ]
    with_marks, without = (
        check(learn(own, ipa=True, auto=True), ["pasta", "poi", "pia", "sta"]).syllables
        for own in (marked, [word.replace(".", "") for word in marked])
    )
    assert list(with_marks) == ["p a s . t a", "p o i", "p i . a", "s t a"]
    assert list(without) == ["p a . s t a", "p o i", "p i a", "s t a"]


def test_agreement_in_voice_and_in_place_is_one_law_each():
    def word(chance):
        first, second = (
            chance.choice(["ptk", "bdɡ"]),
            chance.choice(["mp", "nt", "ŋk", "mb", "nd", "ŋɡ"]),
        )
        cluster = chance.choice([chance.sample(first, 2), second, chance.choice("ptkbdɡmnl")])
        first, last = open_syllable(chance), open_syllable(chance)
        return " ".join([first, *cluster, chance.choice(VOWELS), last])

    grammar = learn(words_of(word, lengths=(1, 1)), ipa=True, auto=True)
    for wrong, name in (("p d|b t|k b", "Agree_voice"), ("n p|m t|ŋ d|n ɡ", "Agree_Place")):
        table = check(grammar, [f"p a {pair} a" for pair in wrong.split("|")])
        assert all(name in violated for violated in table.violated)


def test_complementary_distribution_is_one_statement():
    def syllable(chance):
        return f"{chance.choice('ptkbdɡmnsl')} {chance.choice(VOWELS)}"

    lenited = str.maketrans("bdɡ", "βðɣ")
    words = [word[0] + word[1:].translate(lenited) for word in words_of(syllable, lengths=(2, 3))]
    [law] = [row for row in describe(words).itertuples() if row.item.startswith("Allophony")]
    assert law.note == "a voiced fricative stands only after a vowel, and a voiced stop elsewhere"


@pytest.mark.parametrize(
    ("place", "name"), [(0, "InitialStress"), (-1, "FinalStress"), (-2, "PenultStress")]
)
def test_the_place_of_stress(place, name):
    words = []
    for word in words_of(open_syllable, lengths=(2, 4), joint="|"):
        syllables = word.replace(" ", "").split("|")
        syllables[place] = "ˈ" + syllables[place]
        words.append("".join(syllables))
    frame = learn(words, ipa=True, auto=True).to_frame()
    assert set(frame[frame.tier == "nuclei"].name) - {"Culminativity"} == {name}


def test_the_least_word():
    def syllable(chance):
        return (
            f"{chance.choice('ptkmnslrwj')} {chance.choice([*VOWELS, *VOWELS, 'aː', 'iː', 'uː'])}"
        )

    def closed(chance):
        return syllable(chance) + chance.choice(["", " n", " l", " s", " m"])

    light = {f"{c} {v}" for c, v in product("ptkmnslrwj", VOWELS)}
    words = [word for word in words_of(closed, size=1200, lengths=(1, 2)) if word not in light]
    grammar = learn(words, ipa=True, auto=True)
    assert check(grammar, ["p a"]).violated[0].startswith("MinimalWord")
    assert all(map(grammar.accepts, ["p aː", "p a n", "p a t a"]))


def test_describe_has_the_grammars_syllables_and_says_which_kinds_hold():
    words = words_of(with_clusters)
    found = describe(words)

    def items(section):
        return found[found.section == section].set_index("item")

    assert set(items("onsets").index) == set(ONSETS)
    assert set(items("codas").index) == set("nls")
    one_nucleus = [
        w for w in words if sum(map(w.replace("a i", "a").replace("a u", "a").count, VOWELS)) == 1
    ]
    assert items("syllables in a word")["count"]["1"] == len(one_nucleus)
    verdicts = items("kinds of law").note
    assert verdicts["every word begins with an onset"] == "holds"
    assert verdicts["every word ends in an open syllable"] == "fails"


@pytest.mark.parametrize("words", [["i̯ a a"], ["p a", "a p"], ["a", "a i"], ["p", "p t"]])
def test_a_list_with_hardly_any_consonant_or_vowel(words):
    assert check(learn(words, ipa=True, auto=True), words).accepted.all()


def test_english(shared):
    lexicon = shared / "corpora/wikipron/eng_latn_us_broad_filtered.tsv"
    request = request_of({"ipa": True, "auto": True}, "successor", tiers=False, features=False)
    grammar = unproved(request, replace(read_job(request, lexicon, None, None), scoring=False))
    assert not any(map(grammar.accepts, ["bnɪk", "tlɪk", "nsɪk", "kɪpk", "lzæŋ"]))
    assert all(map(grammar.accepts, ["blɪk", "stɹɛŋθs", "θwæk"]))
