"""What is timed. Quechua is fold 0 of Experiment 1."""

from typing import NamedTuple


class Job(NamedTuple):
    title: str
    command: str
    python: str = ""
    """The same job as a call of the package, which is named `b`."""
    cpp: str = ""
    haskell: str = ""
    status: int = 0
    slow: bool = False
    """Whether it runs only when it is named."""


def _published(title: str, name: str, k: int, n: int) -> Job:
    files = f"{name}.txt {name}.csv"
    return Job(
        f"{title}, k={k} n={n}",
        f"learn {files} -k {k} -n {n}",
        python=f"b.learn('{name}.txt', '{name}.csv', k={k}, n={n})",
        cpp=f"{files} --k={k} --n={n} --wb=true",
        haskell=f"-k {k} -n {n} {name}.txt {name}-wb.csv",
    )


def _questions(name: str, words: str) -> list[Job]:
    """What a user asks about one lexicon and its grammar."""
    grammar, hundred = f"{name}.grammar", f"{name}-hundred.grammar"
    jobs = [
        Job("`--auto`", f"learn {words} --ipa --auto", f"b.learn('{words}', ipa=True, auto=True)"),
        Job("`test`, 100 constraints", f"test {hundred} {words}"),
        Job("`describe`", f"describe {words} --ipa"),
        Job("`check`", f"check {grammar} {words}", f"b.check('{grammar}', '{words}')"),
        Job("`audit`", f"audit {grammar} {words}"),
        Job("`report`", f"report {grammar} {words}"),
        Job("`generate`, 100 pairs", f"generate {grammar} --count 100 --matched --lexicon {words}"),
        Job("`features`", f"features {words}"),
        Job("`split`", f"split {words} {name}-folds"),
    ]
    return [job._replace(title=f"{name.capitalize()}, {job.title}") for job in jobs]


_QUECHUA = "learn quechua.txt quechua.csv -n 2"
_HUNGARIAN = "learn hungarian.txt hungarian.tsv"
_SETS = "--licit licit.txt --illicit illicit.txt"
_SET_KEYWORDS = "licit='licit.txt', illicit='illicit.txt'"
_SPANISH = "spanish-20000.tsv"
_ACCEPTS = """
import time
grammar = b.load("quechua.grammar")
words = [line.strip("# \\n") for line in open("nonce-tenth.txt")]
start = time.perf_counter()
for word in words:
    grammar.accepts(word)
print(f"{(time.perf_counter() - start) / len(words) * 1e6:.1f} µs a call")
"""

JOBS = {
    "The published jobs": [
        _published("Quechua", "quechua", 3, 2),
        _published("Quechua", "quechua", 2, 2),
        _published("Parupa", "parupa", 3, 3),
    ],
    "Learning": [
        Job("Quechua, four tiers", f"{_QUECHUA} --tiers tiers.txt"),
        Job("Quechua, `--engine clingo`", f"{_QUECHUA} --engine clingo"),
        Job("Quechua, k=4 n=2", f"{_QUECHUA} -k 4"),
        Job("Quechua, k=5 n=2 `-d 9`", f"{_QUECHUA} -k 5 -d 9"),
        Job("Quechua, precedence", f"{_QUECHUA} --model precedence"),
        Job("Quechua, `--select all`", f"{_QUECHUA} --select all"),
        Job("Quechua, `--select disjoint`", f"{_QUECHUA} --select disjoint"),
        Job("Quechua, `--ignore 4`", f"{_QUECHUA} --ignore 4"),
        Job("Quechua, `--positive`", f"{_QUECHUA} --positive"),
        Job("Quechua, `--rank expected`", f"{_QUECHUA} --rank expected"),
        Job("Quechua, `--discover-tiers`", f"{_QUECHUA} --discover-tiers"),
        Job("Quechua, four tiers, MaxEnt", f"{_QUECHUA} --tiers tiers.txt --learner maxent"),
        Job("Polish onsets", "learn polish.txt polish.tsv"),
        Job("Hungarian, 71,136 words", _HUNGARIAN),
        Job("Hungarian, k=4 n=2", f"{_HUNGARIAN} -k 4 -n 2", slow=True),
        Job("cmudict", "learn cmudict.txt arpabet.csv --strip 012"),
        Job("WikiPron Dutch, `--ipa`", "learn wikipron-dutch.tsv --ipa"),
        Job("WikiPron Hungarian, `--ipa`", "learn wikipron-hungarian.tsv --ipa"),
        Job("WikiPron English, 180 symbols", "learn wikipron-english.tsv --ipa", slow=True),
        Job("100 IPA segments, 20,000 words", "learn ipa.txt --ipa"),
        Job("100,000 generated words", "learn million-tenth.txt parupa.csv"),
        Job("1,000,000 generated words", "learn million.txt parupa.csv"),
        Job("Precedence, k=4, 1,000 words of 29", "learn long.txt -k 4 --model precedence"),
        Job("Precedence, a word of 200", "learn longest.txt --model precedence"),
        Job("Refusing a search that cannot fit", f"{_HUNGARIAN} -k 6", status=2),
    ],
    "`--auto` and `identify`": [
        Job("Quechua, `--auto`", "learn quechua.txt quechua.csv --auto"),
        Job("WikiPron Dutch, `--auto`", "learn wikipron-dutch.tsv --ipa --auto"),
        Job("German, 20,000 words, `--auto`", "learn german-20000.tsv --ipa --auto"),
        Job("Hungarian, 71,136 words, `--auto`", f"{_HUNGARIAN} --auto"),
        Job("`sweep` of `--auto` over WikiPron", "sweep study.toml", slow=True),
        Job(
            "`identify`, 16 symbols, width 4",
            "identify from-target.txt --illicit not-from-target.txt",
            "b.identify('from-target.txt', illicit='not-from-target.txt')",
        ),
        Job("`identify`, 64 symbols, width 6", "identify --informant hard.att", slow=True),
    ],
    "Other word models": [
        Job("Quechua, successor as a user's model", f"{_QUECHUA} --model successor.lp"),
        Job("Hausa tones, 3/3/3", "learn hausa.txt --model autosegmental"),
        Job("Hausa tones, 4/4/4", "learn hausa.txt --model autosegmental -k 4"),
        Job("Thai tones, 2/2/2", "learn thai.tsv --model autosegmental -k 2", slow=True),
        Job("Syllables, 20,000 words, k=2", f"learn {_SPANISH} --ipa -k 2 --model syllable.lp"),
        Job(
            "`show`",
            "show syllable.grammar 'p a r u'",
            "b.show('syllable.grammar', 'p a r u')",
        ),
        Job(
            "`compare`, syllables, 8 segments",
            "compare syllable.grammar small-syllable.grammar",
        ),
        Job("`generate`, syllables, 100 words", "generate syllable.grammar --count 100"),
    ],
    "Checking": [
        Job("`--help`", "--help"),
        Job("`check`, 55,840 forms", "check quechua.grammar nonce-tenth.txt"),
        Job(
            "`check`, 558,398 forms",
            "check quechua.grammar nonce.txt",
            "b.check('quechua.grammar', 'nonce.txt')",
        ),
        Job("`check`, precedence, a word of 200", "check long.grammar longest.txt"),
        Job("`accepts` in a loop", "", _ACCEPTS),
        Job(
            "`verify`, four tiers",
            "verify quechua.grammar quechua.txt",
            "b.verify('quechua.grammar', 'quechua.txt')",
        ),
        Job("`verify`, precedence, a word of 200", "verify long.grammar longest.txt"),
        Job("`minimize`, four tiers", "minimize quechua.grammar"),
        Job(
            "`compare` with its minimized self",
            "compare quechua.grammar small.grammar",
            "b.compare('quechua.grammar', 'small.grammar')",
        ),
        Job("`compare`, two acceptors of 64 symbols", "compare hard.att other.att", status=1),
        Job(
            "`explain` a word",
            "explain quechua.grammar 'q i p a @'",
            python="b.explain_word('quechua.grammar', 'q i p a @')",
        ),
        Job("`explain` a constraint", "explain quechua.grammar 2 --words quechua.txt"),
    ],
    "A large grammar, of narrow Danish": [
        Job("Danish, `learn`", "learn wikipron-danish.tsv --ipa"),
        Job("Danish, `reword`", "reword danish.grammar"),
        Job("Danish, `explain` a constraint", "explain danish.grammar 12000"),
        Job("Danish, `generate` 10 words", "generate danish.grammar --count 10"),
        Job("Danish, `check` its words", "check danish.grammar wikipron-danish.tsv"),
    ],
    "Questions about 2,000 words": _questions("votic", "wikipron-votic.tsv"),
    "Questions about 20,000 words": _questions("spanish", _SPANISH),
    "Questions about 200,000 words": _questions("large", "large.tsv"),
    "Experiments and views": [
        Job(
            "`generate`, 1,000 words",
            "generate quechua.grammar --count 1000",
            "b.generate('quechua.grammar', count=1000)",
        ),
        Job(
            "`evaluate`, 278,994 forms",
            f"evaluate quechua.grammar {_SETS}",
            python=f"b.evaluate('quechua.grammar', {_SET_KEYWORDS})",
        ),
        Job(
            "`tune`, 278,994 forms",
            f"tune quechua.grammar {_SETS}",
            python=f"b.tune('quechua.grammar', {_SET_KEYWORDS})",
        ),
        Job(
            "`reword`, four tiers",
            "reword quechua.grammar",
            python="b.reword(b.load('quechua.grammar'))",
        ),
        Job("`draw` a constraint", "draw quechua.grammar 2"),
        Job("`export` as an automaton", "export quechua.grammar --format att"),
        Job("`replicate` 1", "replicate paper --experiment 1 --learners bufia,tsl", slow=True),
        Job("`replicate` 2", "replicate paper --experiment 2 --learners bufia,tsl"),
    ],
}
