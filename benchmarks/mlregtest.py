"""`identify` and `classify` on MLRegTest: python -m benchmarks.mlregtest"""

import re
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click
import psutil

from benchmarks.mlregtest_samples import Sampler
from bufia_asp import classify, compare, evaluate, identify
from bufia_asp.experiments.paper import PaperFold
from bufia_asp.grammar.att import load_acceptor
from bufia_asp.grammar.grammar import Grammar
from bufia_asp.readers.entries import read_words

_TRAINING_LENGTHS = range(20, 30)
_OF_EACH_LENGTH_AND_KIND = 50
_TEST_LENGTHS = range(31, 51)
_PAIRS_OF_EACH_LENGTH = 25


class Timed(NamedTuple):
    grammar: Grammar
    seconds: float
    """Processor time, with that of clingo's processes."""
    megabytes: float


class Outcome(NamedTuple):
    name: str
    accuracy: float
    equal: bool
    taught: bool
    """Whether it is proved equal once counterexamples are fed back."""
    seconds: float
    taught_seconds: float
    megabytes: float


def timed(work: Callable[[], Grammar]) -> Timed:
    def spent() -> float:
        children = psutil.Process().children()
        ended = sum(psutil.Process().cpu_times()[2:4])
        return time.process_time() + ended + sum(sum(c.cpu_times()[:2]) for c in children)

    start = spent()
    grammar = work()
    seconds = spent() - start
    family = [psutil.Process(), *psutil.Process().children()]
    return Timed(grammar, seconds, sum(member.memory_info().rss for member in family) / 2**20)


def trial(path: Path, seed: int) -> Outcome:
    target = load_acceptor(path)
    sampler = Sampler(target.automaton.moves, target.automaton.final, max(_TEST_LENGTHS), seed)

    def spelled(string: Sequence[int]) -> list[str]:
        return [target.table.segments[column] for column in string]

    licit, illicit = (
        [
            spelled(string)
            for length in _TRAINING_LENGTHS
            for string in sampler.strings(length, _OF_EACH_LENGTH_AND_KIND, kind)
        ]
        for kind in (True, False)
    )
    first = timed(lambda: identify(licit, illicit=illicit))
    pairs = [sampler.pair(length) for length in _TEST_LENGTHS for _ in range(_PAIRS_OF_EACH_LENGTH)]
    right = sum(first.grammar.accepts(spelled(good)) for good, _ in pairs)
    right += sum(not first.grammar.accepts(spelled(bad)) for _, bad in pairs)
    equal = bool(compare(first.grammar, target))
    # A grammar that is equal already would draw no counterexample.
    second = first if equal else timed(lambda: identify(licit, illicit=illicit, informant=target))
    taught = equal or bool(compare(second.grammar, target))
    megabytes = max(first.megabytes, second.megabytes)
    accuracy = right / (2 * len(pairs))
    return Outcome(path.stem, accuracy, equal, taught, first.seconds, second.seconds, megabytes)


def table(outcomes: Sequence[Outcome]) -> Iterator[str]:
    groups: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        _, _, kind, width, *_ = outcome.name.split(".")
        groups.setdefault(f"{kind} | {width}", []).append(outcome)
    yield (
        "| Class | Width | Languages | Accuracy | Equal | Equal with informant "
        "| Median s | Worst s | Worst s with informant |"
    )
    yield "|---" * 9 + "|"
    for title, group in [*sorted(groups.items()), ("All |", outcomes)]:
        cells = [
            title,
            str(len(group)),
            f"{statistics.mean(one.accuracy for one in group):.3f}",
            f"{statistics.mean(one.equal for one in group):.0%}",
            f"{statistics.mean(one.taught for one in group):.0%}",
            f"{statistics.median(one.seconds for one in group):.1f}",
            f"{max(one.seconds for one in group):.1f}",
            f"{max(one.taught_seconds for one in group):.1f}",
        ]
        yield f"| {' | '.join(cells)} |"
    yield f"\nMost memory after a language: {max(one.megabytes for one in outcomes):.0f} MB"


def quechua(root: Path) -> str:
    """Experiment 2: the training words and the dev half are given, and no tiers."""
    scores = []
    for number in range(5):
        fold = PaperFold(root, 2, number)
        attested, illicit = fold.sets("dev")
        licit = [*read_words(fold.train).spellings, *read_words(attested).spellings]
        found = timed(partial(identify, licit, root / "features.csv", illicit=illicit))
        score = evaluate(found.grammar, *fold.sets("test"))
        scores.append((score.precision, score.recall, score.f1, len(found.grammar), found.seconds))
    means = [statistics.mean(column) for column in zip(*scores, strict=True)]
    return "precision {:.3f}, recall {:.3f}, F1 {:.3f}; {:.0f} constraints in {:.0f} s".format(
        *means
    )


def classes(paths: Sequence[Path]) -> str:
    start, within = time.perf_counter(), 0
    for path in paths:
        _, tier, kind, width, *_ = path.stem.split(".")
        found = classify(path)
        own = found[kind]
        is_proved = bool(found.proof) and own.k is not None
        within += is_proved and (own.k or 0) <= int(width) and len(own.tier) <= int(tier)
    seconds = time.perf_counter() - start
    return f"{within} of {len(paths)} are proved to be within their names, in {seconds:.0f} s"


@click.command()
@click.argument("pattern", default="")
@click.option("--corpora", required=True, type=click.Path(True, path_type=Path))
@click.option("--seed", default=0, help="The seed of the samples.")
@click.option("--quechua", "only_quechua", is_flag=True, help="Quechua, in place of MLRegTest.")
@click.option("--classes", "only_classes", is_flag=True, help="Classify, in place of identifying.")
def main(pattern: str, corpora: Path, seed: int, only_quechua: bool, only_classes: bool) -> None:
    """Identify the languages whose names match the regular expression PATTERN, or all."""
    if only_quechua:
        print(quechua(corpora / "quechua"))
        return
    paths = [p for p in sorted((corpora / "mlregtest").glob("*.att")) if re.search(pattern, p.stem)]
    if only_classes:
        print(classes(paths))
        return
    outcomes = []
    for path in paths:
        outcomes.append(trial(path, seed))
        click.echo(outcomes[-1], err=True)
    print("\n".join(table(outcomes)))


if __name__ == "__main__":
    main()
