"""classify against the definitions, by brute force, and against known languages."""

import random
from itertools import combinations, product

import pytest

from bufia_asp import BufiaError, classify, compare, learn, load, load_acceptor, parse, resource

LONGEST = 9


def acceptor(tmp_path, text):
    path = tmp_path / "language.att"
    path.write_text(text.replace(";", "\n"))
    return path


def random_acceptor(seed):
    """Three states or four over a, b and c. The c often stays in its state, as off a tier."""
    chance = random.Random(seed)
    states, is_neutral = range(chance.choice([2, 3, 3, 4])), chance.random() < 0.6
    moves = {(s, x): chance.choice([*states, None]) for s in states for x in "abc"}
    moves[0, "a"] = chance.choice(states)
    if is_neutral:
        moves |= {(s, "c"): s for s in states}
    return moves, [s for s in states if chance.random() < 0.75]


def substrings(word, k):
    word = f"#{word}#"
    return {word[i : i + width] for width in range(1, k + 1) for i in range(len(word))}


def subsequences(word, k):
    return {part for width in range(1, k + 1) for part in combinations(word, width)}


def least_width(verdicts, factors):
    """The least k at which the licit words' factors admit no short illicit word."""
    for k in range(1, 5):
        allowed = {each for word, licit in verdicts.items() if licit for each in factors(word, k)}
        short = (word for word, licit in verdicts.items() if not licit and len(word) <= LONGEST - 2)
        if not any(factors(word, k) <= allowed for word in short):
            return k
    return None


@pytest.mark.parametrize("seed", range(30))
def test_the_widths_are_those_of_the_definitions(seed, tmp_path):
    moves, finals = random_acceptor(seed)
    arcs = [f"{s} {t} {x}" for (s, x), t in moves.items() if t is not None]
    path = acceptor(tmp_path, ";".join([*arcs, *map(str, finals)]))
    segments = load_acceptor(path).table.segments
    states, verdicts = {"": 0}, {}
    for length in range(1, LONGEST):
        for word in map("".join, product(segments, repeat=length)):
            states[word] = moves.get((states[word[:-1]], word[-1]))
            verdicts[word] = states[word] in finals
    found = classify(path)
    assert found.proof

    def on_the_tier(word, k):
        return substrings("".join(x for x in word if x in found["TSL"].tier), k)

    for name, factors in (("SL", substrings), ("SP", subsequences), ("TSL", on_the_tier)):
        k = found[name].k
        if k and k <= 4:
            assert least_width(verdicts, factors) == k
            assert all(found[name].grammar.accepts([*w]) == verdicts[w] for w in [*verdicts][:400])
        elif name != "TSL":
            assert least_width(verdicts, factors) is None
    for witness in (witness for verdict in found.proof for witness in verdict.witnesses):
        word = witness.word.replace(" ", "")
        assert word not in verdicts or verdicts[word] == witness.text.startswith("licit")


@pytest.mark.parametrize(
    ("name", "widths", "tier"),
    [
        ("sibilant_harmony", [None, 2, 2], "s z t͡s ʃ ʒ t͡ʃ"),
        ("tone_plateauing", [None, 3, None], ""),
        ("one_stress", [None, None, 4], "a i á í"),
        ("nati", [None, None, None], ""),
    ],
)
def test_known_patterns(name, widths, tier):
    found = classify(resource(f"grammars/{name}.grammar"))
    assert found.proof
    assert [each.k for each in found] == widths
    assert " ".join(found["TSL"].tier) == tier


def test_a_failure_of_suffix_substitution_can_be_pumped():
    local = classify(parse("*s...ʃ"))["SL"]
    assert not local
    assert local.evidence == ("illicit: s (x)+ ʃ", "licit: s (x)+", "licit: (x)+ ʃ")


def test_a_grammar_without_a_table_gives_one_that_is_as_open():
    grammar = classify(parse("*a {^b c}* a"))["TSL"].grammar
    assert grammar.accepts("a z b z a")
    assert not grammar.accepts("a z a")


def test_the_least_width_may_be_below_the_one_written():
    assert classify(parse("segments a b\n*a a a\n*a a b\n*a a #"))["SL"].k == 2


@pytest.mark.parametrize("text", ["0 0 a;0 0 b;0", "0 0 a;0 1 b"])
def test_all_words_and_none_have_width_one(text, tmp_path):
    found = classify(acceptor(tmp_path, text))
    assert found.proof
    assert [each.k for each in found] == [1, 1, 1]


def test_without_time_nothing_is_claimed():
    found = classify(resource("grammars/quechua.grammar"), seconds=0)
    assert found.proof.status == "undecided"
    assert found.to_frame()["member"].isna().all()


def test_a_graph_model_is_refused():
    with pytest.raises(BufiaError, match="classify works on"):
        classify(learn(resource("data/tones.txt"), model="autosegmental"))


def test_the_command(bufia, tmp_path):
    path, saved = acceptor(tmp_path, "0 0 b;0 0 c;0 1 a;1 1 c;1 0 b;0;1"), tmp_path / "g.grammar"
    done = bufia("classify", path, "-o", saved)
    rows = [line.split("\t")[:5] for line in done.out.splitlines()]
    assert done.status == 0
    assert rows == [
        ["class", "k", "tier", "member", "status"],
        ["SL", "", "", "false", "proved"],
        ["SP", "", "", "false", "proved"],
        ["TSL", "2", "a b", "true", "proved"],
    ]
    assert load(saved).constraints == ["*a a"]
    assert compare(saved, path)
    done = bufia("classify", path, "--class", "SL", "-o", tmp_path / "none.grammar")
    assert (done.status, "is not written" in done.err) == (1, True)
    assert not (tmp_path / "none.grammar").exists()
