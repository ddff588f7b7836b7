"""--model pairs, on invented languages whose rules are applied here by regular expressions."""

import random
import re
import shutil
import subprocess
from itertools import product

import pandas as pd
import pytest

from bufia_asp import BufiaError, check, export, generate, learn, load, parse, resource, verify

CONSONANTS, VOWELS = "ptkbdɡszʃʒmnlr", "aeiou"
VOICELESS = dict(zip("bdɡzʒ", "ptksʃ", strict=True))
VOICED = {voiceless: voiced for voiced, voiceless in VOICELESS.items()}


def words(count, seed):
    chance = random.Random(seed)
    shapes = [(CONSONANTS, VOWELS)] * 2 + [(CONSONANTS, VOWELS, CONSONANTS), (VOWELS,)]
    found = {}
    while len(found) < count:
        slots = [slot for _ in range(chance.randint(1, 4)) for slot in chance.choice(shapes)]
        found["".join(map(chance.choice, slots + [CONSONANTS] * (chance.random() < 0.3)))] = None
    return list(found)


def devoiced(word):
    return word[:-1] + VOICELESS.get(word[-1], word[-1])


def harmonised(word):
    sibilants = re.findall("[szʃʒ]", word)
    last = "szsz" if sibilants and sibilants[-1] in "sz" else "ʃʒʃʒ"
    return word.translate(str.maketrans("szʃʒ", last))


RULES = {
    "obstruents are voiceless at the end of a word": devoiced,
    "stops are voiced between vowels": lambda word: re.sub(
        f"(?<=[{VOWELS}])[ptk](?=[{VOWELS}])", lambda found: VOICED[found[0]], word
    ),
    "vowels are deleted before a vowel": lambda word: re.sub(f"[{VOWELS}](?=[{VOWELS}])", "", word),
    "/ə/ is inserted after a consonant and before a consonant": lambda word: re.sub(
        f"(?<=[{CONSONANTS}])(?=[{CONSONANTS}]$)", "ə", word
    ),
    "fricatives take the anteriority of the next fricative": harmonised,
}


def learned(rule, training):
    return learn([(word, rule(word)) for word in training], model="pairs", auto=True, ipa=True)


def surfaces(grammar, forms):
    return [form.replace(" ", "") for form in generate(grammar, underlying_list=forms).surface]


@pytest.mark.parametrize("sentence", RULES)
def test_a_process_is_found_worded_and_applied(sentence, tmp_path):
    rule, forms = RULES[sentence], words(900, seed=0)
    learned(rule, forms[:600]).save(tmp_path / "g.grammar")
    grammar = load(tmp_path / "g.grammar")
    assert sentence in str(grammar)
    assert len(grammar) == 2
    assert grammar.claims == ("consistent", "function")
    assert surfaces(grammar, forms[600:]) == [rule(form) for form in forms[600:]]
    assert verify(grammar, [(form, rule(form)) for form in forms])


def test_a_segment_that_never_stood_there_follows_its_class():
    training = [word for word in words(600, seed=1) if not word.endswith("z")]
    assert surfaces(learned(devoiced, training), ["baz", "baza"]) == ["bas", "baza"]


def test_an_archiphoneme_from_a_table_with_question_marks(write):
    table = "SEG\tcons\tback\thi\nA\t-\t?\t-\ne\t-\t-\t-\na\t-\t+\t-\ni\t-\t-\t+\nu\t-\t+\t+\n"
    table += "l\t+\t?\t+\nr\t+\t?\t-\n"
    stems = map("".join, product("lr", "eaiu", ["l", "rl", "lr", ""], ["", "li", "ru", "re"]))
    rows = [f"{s}lAr\t{s}l{'a' if re.search('[au][lr]*$', s) else 'e'}r\t1\n" for s in stems]
    pairs = write("pairs.txt", "UF\tSF\t\tFreq\n" + "".join(rows))
    grammar = learn(pairs, write("ipa.txt", table), model="pairs", auto=True)
    assert "Agree_back: *[αback] A:[-αback]" in grammar.constraints
    assert "/A/ takes the backness of the last vowel" in str(grammar)
    assert surfaces(grammar, ["ilrlulAlA", "urelAr"]) == ["ilrlulala", "ureler"]


def test_the_plain_search_speaks_of_either_side_and_is_proved():
    grammar = learn([(w, devoiced(w)) for w in words(200, seed=2)], model="pairs", ipa=True, n=2)
    assert grammar.claims == ("consistent", "minimal", "complete")
    assert any(":" in constraint for constraint in grammar.constraints)
    assert str(parse(str(grammar))) == str(grammar)


@pytest.mark.parametrize(
    "text",
    [
        "underlying\tsurface\nbad\tbat\nbada\tbada\nab\tap\n",
        "surface,underlying,gloss\nbat,bad,x\nbada,bada,y\nap,ab,z\n",
        "bad\tbat\nbada\tbada\nab\tap\n",
        "broad\tnarrow\n/bad/\t[bat]\n/bada/\t[bada]\n/ab/\t[ap]\n",
        "Word\tUF\tSF\nBad\tb a d\tb a t\nBada\tb a d a\tb a d a\nAb\ta b\ta p\n",
        "b a d:t\nb a d a\na b:p\n",
    ],
)
def test_the_ways_to_write_pairs(text, write):
    expected = learn([("bad", "bat"), ("bada", "bada"), ("ab", "ap")], model="pairs", k=2)
    assert "pairs b:p d:t" in str(expected)
    assert str(learn(write("pairs.txt", text), model="pairs", k=2)) == str(expected)


def test_a_frame_of_pairs():
    frame = pd.DataFrame({"underlying": ["bad", "ab"], "surface": ["bat", "ap"]})
    assert "pairs b:p d:t" in str(learn(frame, model="pairs", k=1))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("bad\nbada\n", "no surface form differs"),
        ("underlying\tsurface\nbad\tbat\n\tap\n", "3: column 'underlying' is empty"),
        ("underlying\tsurface\nbad\tbat\nab\t\n", "3: a form is missing"),
        ("bad:t\nbada\n", "1: put spaces between the pairs"),
        ("underlying\tsurface\nbad\tbat, bot\n", "2: this cell has several forms"),
    ],
)
def test_bad_pairs_are_explained(text, message, write):
    with pytest.raises(BufiaError, match=message):
        learn(write("pairs.txt", text), model="pairs")


HEAD = """segments t d a ə
feature syllabic = - - + +
feature voice = - + 0 0
pairs d:t a:∅ ∅:ə
"""
NO_GAPS = "*∅:\n*:∅\n"


@pytest.mark.parametrize(
    ("item", "members"),
    [
        ("d", "d"),
        ("d:", "d d:t"),
        (":t", "t d:t"),
        ("[-voice]", "t d:t"),
        ("[+voice]:[-voice]", "d:t"),
        ("V:", "a ə a:∅"),
        ("[0voice]:", "a ə a:∅"),
        ("{t d}:{^d}", "t d:t"),
        ("{^:∅ ∅:}", "t d a ə d:t"),
        ("[-syllabic]:[+changed]", "d:t"),
    ],
)
def test_a_class_speaks_of_either_side(item, members):
    grammar = parse(str(parse(f"{HEAD}*{item}")))
    assert [
        each for each in grammar.table.segments if not grammar.accepts([each])
    ] == members.split()


def outputs_by_brute_force(grammar, form):
    choices = [["", "∅:ə"]]
    for segment in form:
        own = [each for each in grammar.table.segments if each.split(":")[0] == segment]
        choices += [own, ["", "∅:ə"]]
    return [each for each in map(" ".join, product(*choices)) if grammar.accepts(each)]


@pytest.mark.parametrize(
    ("lines", "witness"),
    [
        (NO_GAPS + "*d #\n*d:t [-wb]", None),
        ("*d:t\n*:∅\n*C C\n*{# V} ∅:\n*∅: {# V}", None),
        (NO_GAPS + "*d #", "d t: d t or d:t t"),
        (NO_GAPS + "*d #\n*d:t", "d: no surface form"),
        ("*d:t\n*:∅\n*[-wb] ∅:", "t: t or ∅:ə t"),
    ],
)
def test_the_verdict_on_one_form_for_each(lines, witness):
    grammar = parse(HEAD + lines)
    verdict = verify(grammar, ["t a"])["function"]
    assert verdict.status == ("refuted" if witness else "proved")
    assert [each.text for each in verdict.witnesses] == ([witness] if witness else [])
    forms = (form for length in (1, 2, 3) for form in product("tda", repeat=length))
    counts = {len(outputs_by_brute_force(grammar, form)) for form in forms}
    assert (counts == {1}) == (witness is None)


@pytest.mark.parametrize(
    "lines",
    [NO_GAPS + "*d #", NO_GAPS + "*d #\n*d:t", "*d:t\n*:∅\n*[-wb] ∅:", "*d:t\n*:∅\n*∅: [-wb]"],
)
def test_clingo_does_not_take_the_automata_at_their_word(lines, monkeypatch):
    monkeypatch.setattr("bufia_asp.languages.function.Outputs.counterexample", lambda _: None)
    with pytest.raises(RuntimeError, match="disagree"):
        verify(parse(HEAD + lines), ["t a"])


def test_the_score_decides_where_the_hard_constraints_do_not():
    grammar = parse(f"{HEAD}{NO_GAPS}*d #\n  with soft=true weight=2\n*:t t\n*a a")
    frame = generate(grammar, underlying_list=["dad", "dta", "aad", "q"])
    assert list(frame.surface) == ["d a t", "d t a", "a a t", ""]
    assert [note.split()[:2] for note in frame.note[2:]] == [
        ["every", "form"],
        ["unknown", "symbol"],
    ]


def test_a_tie_goes_to_the_fewest_changes():
    """Each d needs an a before it, unless all are devoiced, which needs one a."""
    lines = "pairs d:t t:d ∅:a\n*{# {^∅:a}} d\n*{# d} d:t\n*d:t ∅:a\n*d ... d:t\n*t:d"
    assert surfaces(parse(f"segments t d a\n{lines}"), ["ddd"]) == ["adadad"]


def test_a_sentence_says_which_side_of_a_neighbour_counts():
    def raised(word, is_iterative):
        for _ in range(len(word) if is_iterative else 1):
            word = re.sub("(?<=i[pt])e", "i", word)
        return word

    forms = ["".join(each) for each in product("pt", "iea", "pt", "iea", "pt", "ie", "t", "ie")]
    for is_iterative in (True, False):
        grammar = learned(lambda word: raised(word, is_iterative), forms)  # noqa: B023
        assert ("(underlyingly)" in str(grammar)) != is_iterative


def test_a_constraint_may_look_past_what_is_deleted():
    grammar = parse(HEAD + "*C :∅* C")
    assert [grammar.accepts(each) for each in ("t a:∅ t", "t a t")] == [False, True]


def test_a_pair_that_the_grammar_lacks_is_rejected():
    frame = check(parse(HEAD + "*d #"), [("dad", "dat"), ("dat", "dad"), ("daa", "da")])
    assert list(frame.accepted) == [True, False, True]
    assert frame.violated[1] == "unknown symbol 't:d'"


@pytest.mark.skipif(not shutil.which("fstcompile"), reason="needs OpenFst")
@pytest.mark.parametrize(
    "lines",
    ["*d:t\n*:∅\n*C C\n*{# V} ∅:\n*∅: {# V}", "*∅:\n*d #\n*a: :a\n  with soft=true\n*:∅ #\n*t t"],
)
def test_openfst_gives_the_same_forms(lines, tmp_path):
    grammar = parse(HEAD + lines)
    (tmp_path / "g.att").write_text(export(grammar, "att"), encoding="utf-8")
    (tmp_path / "s").write_text(export(grammar, "att-symbols"), encoding="utf-8")
    tables = "--isymbols=s --osymbols=s"

    def shell(command, text=""):
        options = {"cwd": tmp_path, "capture_output": True, "encoding": "utf-8", "check": True}
        return subprocess.run(command, shell=True, input=text, **options).stdout

    shell(f"fstcompile {tables} g.att | fstarcsort > g.fst")
    forms = ["dad", "tdta", "taad", "att", "ad"]
    for form, expected in zip(forms, surfaces(grammar, forms), strict=True):
        arcs = "".join(f"{i} {i + 1} {x} {x}\n" for i, x in enumerate(form)) + f"{len(form)}\n"
        steps = f"fstcompose - g.fst | fstshortestpath | fsttopsort | fstprint {tables}"
        rows = map(str.split, shell(f"fstcompile {tables} | {steps}", arcs).splitlines())
        assert "".join(row[3] for row in rows if row[3:] and row[3] != "<eps>") == expected


def test_the_commands(bufia, write, tmp_path):
    path = tmp_path / "pairs.grammar"
    data = [resource(f"data/models/pairs.{ending}") for ending in ("txt", "csv")]
    assert "function: proved" in bufia("learn", *data, "--model", "pairs", "--auto", "-o", path).err
    assert bufia("generate", path, "--underlying", "boded").out == "b o d o t\n"
    listed = bufia("generate", path, "--underlying-list", write("forms.txt", "boded\ntipu\n"))
    assert listed.out == "underlying\tsurface\nb o d e d\tb o d o t\nt i p u\tt i p i\n"
    refused = bufia("generate", resource("grammars/toy.grammar"), "--underlying", "i i")
    assert (refused.status, "--model pairs" in refused.err) == (2, True)
