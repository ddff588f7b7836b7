"""How much the grammars depend on each numeric constant: python -m benchmarks.sensitivity

Each constant is halved and then doubled, and the lists whose learning reads it are learned again.
The table gives both results: the statements that change, all the lines of the files that change
(with counts, weights and the score), and the points by which the share of held-out words
that are accepted moves, on the list where it moves most.

The folder of corpora holds `wikipron/*.tsv`, from `data/scrape/tsv` of github.com/CUNY-CL/wikipron,
and `alternations/`, from `data` of github.com/cbelth/Learning-Based-Tiers.
"""

import ast
import random
import re
import signal
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple
from unittest.mock import patch

import click

import bufia_asp
from benchmarks.accuracy import print_table
from benchmarks.alternations import belth_rows
from bufia_asp import Grammar, check, resource
from bufia_asp.learners.learn import read_job, unproved
from bufia_asp.learners.plugins.auto import Auto
from bufia_asp.learners.request import request_of

FACTORS = (0.5, 2)
_PACKAGES = ("learners", "tiers", "statistics")
_PAIRS = ("turkish/childes.txt", "latin/latin.txt")
_ON_PARUPA: dict[str, dict[str, Any]] = {
    "tiers": {"discover_tiers": True},
    "precedence": {"auto": True, "model": "precedence"},
    "MaxEnt": {"learner": "maxent", "gain": 20},
    "violable MaxEnt": {"learner": "maxent", "gain": 20, "violable": True},
}
_HELD_OUT = 10
"""One word in so many is held out."""
_PATIENCE = 30
"""The seconds of processor time after which a variant is given up."""


class Constant(NamedTuple):
    name: str
    value: Any
    """A number, or a tuple or a dictionary of numbers."""
    modules: Sequence[ModuleType]
    """The one that defines it, and those that import it. An option of `--auto` has none."""

    def __str__(self) -> str:
        owner = self.modules[0].__name__.removeprefix("bufia_asp.") if self.modules else "Auto"
        return f"{owner}.{self.name}"


def auto_options() -> dict[str, float]:
    """The numbers that a grammar of `--auto` records."""
    return {name: each.default for name, each in Auto.options().items() if each.kind is float}


def constants() -> list[Constant]:
    root = Path(bufia_asp.__file__).parent
    paths = sorted(path for package in _PACKAGES for path in root.glob(f"{package}/**/[!_]*.py"))
    names = (".".join(path.relative_to(root.parent).with_suffix("").parts) for path in paths)
    modules = [import_module(name) for name in names]
    found = [Constant(name, value, ()) for name, value in auto_options().items()]
    for path, module in zip(paths, modules, strict=True):
        for name in _assigned(path):
            value = getattr(module, name)
            if _is_numeric(value) and scaled(value, 2) != value:
                others = [] if name.startswith("_") else [m for m in modules if m is not module]
                importing = [other for other in others if vars(other).get(name) is value]
                found.append(Constant(name, value, [module, *importing]))
    return found


def _assigned(path: Path) -> Iterator[str]:
    """The names that a module sets from a literal, but for those that it numbers with `range`."""
    for statement in ast.parse(path.read_text(encoding="utf-8")).body:
        if isinstance(statement, ast.Assign | ast.AnnAssign):
            nodes = list(ast.walk(statement))
            names = [node for node in nodes if isinstance(node, ast.Name)]
            has_literal = any(isinstance(node, ast.Constant) for node in nodes)
            if has_literal and all(name.id != "range" for name in names):
                stored = (name.id for name in names if isinstance(name.ctx, ast.Store))
                yield from filter(str.isupper, stored)


def _is_numeric(value: object) -> bool:
    if isinstance(value, dict):
        value = tuple(value.values())
    if isinstance(value, tuple):
        return bool(value) and all(map(_is_numeric, value))
    return type(value) in (int, float)


def scaled(value: Any, factor: float) -> Any:
    """A whole number is rounded down."""
    if isinstance(value, dict):
        return {key: scaled(each, factor) for key, each in value.items()}
    if isinstance(value, tuple):
        return tuple(scaled(each, factor) for each in value)
    return type(value)(factor * value)


def learned(
    words: Any,
    table: Path | None = None,
    *,
    changes: Mapping[str, Any] = {},
    scoring: bool = False,
    model: str = "successor",
    **options: Any,
) -> Grammar:
    """Without the proof. `changes` are to fields of the learner that `learn` does not offer."""
    request = request_of(options, model, tiers=False, features=table is not None)
    request = request._replace(learner=replace(request.learner, **changes))
    job = replace(read_job(request, words, table, None), scoring=scoring)
    return Grammar(unproved(request, job))


def split(path: Path, *, ipa: bool = True) -> tuple[list[str], list[str]]:
    """Nine tenths of the distinct words, and the rest, each in segments."""
    request = request_of({"auto": True, "ipa": ipa}, "successor", tiers=False, features=False)
    corpus = read_job(request, path, None, None).corpus
    return _divided([corpus.spell(word) for word in range(len(corpus))])


def _divided(words: Sequence[Any]) -> tuple[list[Any], list[Any]]:
    distinct = sorted(set(words))
    random.Random(0).shuffle(distinct)
    return distinct[len(distinct) // _HELD_OUT :], distinct[: len(distinct) // _HELD_OUT]


class Outcome(NamedTuple):
    statements: set[tuple[str, str]]
    """The constraints and the lines of syllables, each with its tier."""
    lines: set[str]
    accepted: float


@dataclass
class Trial:
    """A list, a way to learn it, and what that gives with the constants as they are."""

    name: str
    training: Sequence[Any]
    held_out: Sequence[Any]
    options: Mapping[str, Any]

    def __post_init__(self) -> None:
        with _globals_read() as self._read:
            self._grammar({})
        self.usual = self.outcome({})

    def reads(self, constant: Constant) -> bool:
        if not constant.modules:
            return bool(self.options.get("auto"))
        return any((module.__name__, constant.name) in self._read for module in constant.modules)

    def outcome(self, changes: Mapping[str, Any]) -> Outcome:
        grammar = self._grammar(changes)
        statements = {(each["tier"], each["constraint"]) for each in grammar.compiled.records()}
        lines = {line for line in str(grammar).splitlines() if not line.startswith("learner ")}
        return Outcome(statements, lines, float(check(grammar, self.held_out).accepted.mean()))

    def varied(self, constant: Constant, factor: float) -> Outcome:
        value = scaled(constant.value, factor)
        with _time_limit(), ExitStack() as stack:
            for module in constant.modules:
                stack.enter_context(patch.object(module, constant.name, value))
            return self.outcome({} if constant.modules else {constant.name: value})

    def _grammar(self, changes: Mapping[str, Any]) -> Grammar:
        return learned(self.training, changes=changes, scoring=True, **self.options)


@contextmanager
def _globals_read() -> Iterator[set[tuple[str, str]]]:
    """Gathers the names in each function that is called, with the function's module."""
    called: dict[CodeType, str] = {}
    read: set[tuple[str, str]] = set()
    sys.settrace(
        lambda frame, *_: called.update({frame.f_code: frame.f_globals.get("__name__", "")})
    )
    try:
        yield read
    finally:
        sys.settrace(None)
    read.update((module, name) for code, module in called.items() for name in code.co_names)


@contextmanager
def _time_limit() -> Iterator[None]:
    def give_up(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, _PATIENCE)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def trials(corpora: Path, pattern: str, words: int) -> Iterator[Trial]:
    """Those whose names match the pattern."""
    auto = {"auto": True}
    lists: dict[str, tuple[Path, dict[str, Any]]] = {
        path.stem: (path, auto | {"ipa": True}) for path in sorted(corpora.glob("wikipron/*.tsv"))
    }
    for path in (corpora / "alternations" / name for name in _PAIRS):
        options = auto | {"model": "pairs", "table": path.with_name("ipa.txt")}
        lists |= {f"pairs, {path.parent.name}": (path, options)} if path.exists() else {}
    parupa, table = resource("data/parupa.txt"), resource("data/parupa.csv")
    lists["parupa, no features"] = parupa, auto
    for name, options in _ON_PARUPA.items():
        lists[f"parupa, {name}"] = parupa, options | {"table": table}

    for name, (path, options) in lists.items():
        if re.search(pattern, name):
            training, held_out = (
                _divided([row[:2] for row in belth_rows(path)])
                if options.get("model") == "pairs"
                else split(path, ipa="ipa" in options)
            )
            yield Trial(name, training[:words], held_out[:words], options)


class Effect(NamedTuple):
    statements: int = 0
    lines: int = 0
    accepted: float = 0
    error: str = ""


def effect(constant: Constant, factor: float, reading: Sequence[Trial]) -> Effect:
    try:
        pairs = [(trial.usual, trial.varied(constant, factor)) for trial in reading]
    except Exception as error:  # Half or twice a constant may be outside its range.
        return Effect(error=type(error).__name__)
    return Effect(
        sum(_changed(before.statements, after.statements) for before, after in pairs),
        sum(_changed(before.lines, after.lines) for before, after in pairs),
        max((after.accepted - before.accepted for before, after in pairs), key=abs),
    )


def _changed(before: set[Any], after: set[Any]) -> int:
    """One that takes the place of another counts once."""
    return max(len(before - after), len(after - before))


def table(chosen: Sequence[Constant], tried: Sequence[Trial]) -> Iterator[list[str]]:
    """The most statements changed first. A constant that no list reads comes last."""
    rows = []
    for number, constant in enumerate(chosen, 1):
        click.echo(f"{number} of {len(chosen)}: {constant}", err=True)
        reading = [trial for trial in tried if trial.reads(constant)]
        effects = [effect(constant, factor, reading) for factor in FACTORS if reading]
        cells = [
            f"`{constant}`",
            str(constant.value),
            str(len(reading)),
            str(sum(len(trial.usual.statements) for trial in reading)),
            ", ".join(each.error or str(each.statements) for each in effects),
            ", ".join(each.error or str(each.lines) for each in effects),
            ", ".join(each.error or f"{100 * each.accepted:+.1f}" for each in effects),
        ]
        sizes = [(each.statements, abs(each.accepted), each.lines) for each in effects]
        rows.append((sorted(sizes, reverse=True), cells))
    yield ["Constant", "Value", "Lists", "Statements", "Changed (½, 2)", "Lines", "Accepted"]
    yield from (cells for _, cells in sorted(rows, key=lambda row: row[0], reverse=True))


@click.command(help=__doc__)
@click.option("--corpora", required=True, type=click.Path(True, path_type=Path))
@click.option("--constants", "pattern", default="", help="A regular expression, as canon|ODDS.")
@click.option("--lists", default="", help="The same for the lists, as tur_|pairs|parupa.")
@click.option("--words", default=2000, type=click.IntRange(1), help="The most to learn from.")
def main(corpora: Path, pattern: str, lists: str, words: int) -> None:
    chosen = [constant for constant in constants() if re.search(pattern, str(constant))]
    print_table(table(chosen, list(trials(corpora, lists, words))))


if __name__ == "__main__":
    main()
