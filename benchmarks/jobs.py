"""What is timed. Quechua is fold 0 of Experiment 1."""

from typing import NamedTuple


class Job(NamedTuple):
    title: str
    command: str
    target: str = ""
    cpp: str = ""
    haskell: str = ""
    status: int = 0
    python: bool = False
    reports: bool = False
    """Whether it prints its own figure, in place of the whole process's time."""


def _published(title: str, target: str, name: str, k: int, n: int) -> Job:
    files = f"{name}.txt {name}.csv"
    cpp, haskell = f"{files} --k={k} --n={n} --wb=true", f"-k {k} -n {n} {name}.txt {name}-wb.csv"
    return Job(f"{title}, k={k} n={n}", f"learn {files} -k {k} -n {n}", target, cpp, haskell)


_QUECHUA = "learn quechua.txt quechua.csv -n 2"
_SETS = "--licit licit_dev.txt --illicit illicit_dev.txt"
_ACCEPTS = """
import time, bufia_asp
grammar = bufia_asp.load("quechua.grammar")
words = [line.strip("# \\n") for line in open("nonce-tenth.txt")]
start = time.perf_counter()
for word in words:
    grammar.accepts(word)
print(f"{(time.perf_counter() - start) / len(words) * 1e6:.1f} µs a call")
"""

JOBS = [
    _published("Quechua", "0.7", "quechua", 3, 2),
    _published("Quechua", "0.35", "quechua", 2, 2),
    _published("Parupa", "0.5", "parupa", 3, 3),
    Job("`--help`", "--help", "0.15"),
    Job("Quechua, `--engine clingo`", f"{_QUECHUA} --engine clingo", "5"),
    Job("Quechua, four tiers", f"{_QUECHUA} --tiers tiers.txt", "1.5"),
    Job("Quechua, k=4 n=2", f"{_QUECHUA} -k 4", "10"),
    Job("Quechua, k=5 n=2 `-d 9`", f"{_QUECHUA} -k 5 -d 9", "60"),
    Job("Parupa, k=6 n=2 `-d 10`", "learn parupa.txt parupa.csv -k 6 -n 2 -d 10", "60"),
    Job("Quechua, precedence", f"{_QUECHUA} --model precedence", "3"),
    Job("Quechua, `--select all`", f"{_QUECHUA} --select all", "3"),
    Job("Quechua, `--select disjoint`", f"{_QUECHUA} --select disjoint"),
    Job("Quechua, `--ignore 4`", f"{_QUECHUA} --ignore 4"),
    Job("Quechua, `--positive`", f"{_QUECHUA} --positive"),
    Job("Quechua, successor as a user's model", f"{_QUECHUA} --model successor.lp", "2 × built-in"),
    Job("Quechua, four tiers, `--rank expected`", f"{_QUECHUA} --tiers tiers.txt --rank expected"),
    Job("Quechua, four tiers, MaxEnt", f"{_QUECHUA} --tiers tiers.txt --learner maxent", "30"),
    Job("Quechua, `--auto`", "learn quechua.txt quechua.csv --auto", "10"),
    Job("Turkish, `--auto`", "learn turkish.txt turkish.tsv --auto", "60"),
    Job("Hungarian, `--auto`", "learn hungarian.txt hungarian.tsv --auto"),
    Job("Hausa tones, 2/2/2", "learn hausa.txt --model autosegmental -k 2"),
    Job("Hausa tones, 3/3/3", "learn hausa.txt --model autosegmental", "3"),
    Job("Mende tones, 3/3/3", "learn mende.txt --model autosegmental"),
    Job("Malarky", "learn malarky.txt malarky.csv"),
    Job("English onsets", "learn english.txt english.tsv"),
    Job("Polish onsets", "learn polish.txt polish.tsv", "3"),
    Job("Shona", "learn shona.txt shona.tsv"),
    Job("Turkish", "learn turkish.txt turkish.tsv"),
    Job("Hungarian, a tenth", "learn hungarian-tenth.txt hungarian.tsv"),
    Job("Hungarian, 71,136 words", "learn hungarian.txt hungarian.tsv", "15"),
    Job("cmudict", "learn cmudict.txt arpabet.csv --strip 012", "15"),
    Job("100 IPA segments, 20,000 words", "learn ipa.txt --ipa", "60"),
    Job("100 IPA segments, `--auto`", "learn ipa.txt --ipa --auto"),
    Job("100,000 generated words", "learn million-tenth.txt parupa.csv"),
    Job("1,000,000 generated words", "learn million.txt parupa.csv"),
    Job(
        "Refusing a search that cannot fit", "learn hungarian.txt hungarian.tsv -k 6", "2", status=2
    ),
    Job("`check`, 55,840 forms", "check quechua.grammar nonce-tenth.txt"),
    Job("`check`, 558,398 forms", "check quechua.grammar nonce.txt", "3"),
    Job("`verify`, four tiers", "verify quechua.grammar quechua.txt", "2"),
    Job("`minimize`, four tiers", "minimize quechua.grammar"),
    Job("`compare` with its minimized self", "compare quechua.grammar small.grammar", "10"),
    Job("`generate`, 1,000 words", "generate quechua.grammar --count 1000", "2"),
    Job("`explain` a word", "explain quechua.grammar 'q i p a @'"),
    Job("`explain` a constraint", "explain quechua.grammar 2 --words quechua.txt"),
    Job("`evaluate`, 278,994 forms", f"evaluate quechua.grammar {_SETS}"),
    Job("`tune`, 278,994 forms", f"tune quechua.grammar {_SETS}"),
    Job("`report`, four tiers", "report quechua.grammar quechua.txt"),
    Job("`export` as an automaton", "export quechua.grammar --format att"),
    Job(
        "`replicate` 1, BUFIA and (T)SL",
        "replicate paper --experiment 1 --learners bufia,tsl",
        "60 for both",
    ),
    Job(
        "`replicate` 2, BUFIA and (T)SL",
        "replicate paper --experiment 2 --learners bufia,tsl",
        "60 for both",
    ),
    Job(
        "Python: `learn`, Quechua k=3 n=2",
        "import bufia_asp as b; b.learn('quechua.txt', 'quechua.csv', n=2)",
        python=True,
    ),
    Job(
        "Python: `check`, 558,398 forms",
        "import bufia_asp as b; b.check('quechua.grammar', 'nonce.txt')",
        python=True,
    ),
    Job("Python: `accepts` in a loop", _ACCEPTS, "20 µs", python=True, reports=True),
]
