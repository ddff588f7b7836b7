"""Mutation testing of the encodings that proofs and certificates rest on.

python -m benchmarks.mutants [ENCODING ...] [--survivors] [--tests FILE ...]

A mutant drops a rule, a literal or a bound, or shifts a comparison. It is caught if a test fails.
Those that cannot change an answer are listed in mutants.toml, each with the reason.
"""

import argparse
import os
import sys
import threading
import time
import tomllib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import clingo
import psutil
import pytest
from clingo import ast
from clingo.ast import AST, ASTType, ComparisonOperator

from bufia_asp.base import solver

ENCODINGS = [
    "proof/*",
    "languages/*",
    "identification/*",
    "violation",
    "sequences",
    "syllables",
    "positions",
    "tiers",
    "embeddings",
    "cover",
]
EQUIVALENT = Path(__file__).with_suffix(".toml")
OUTCOMES = ["unsafe", "caught", "equivalent", "unexplained"]

# Some mutants ground for ever. A test may take this much processor time beyond twice its usual.
SPARE_SECONDS = 1.0

STATEMENTS = {ASTType.Rule, ASTType.Minimize, ASTType.Heuristic, ASTType.ProjectAtom}
LISTS = {"body", "condition", "elements"}
BOUNDS = {"left_guard", "right_guard"}
SHIFTS = {
    ComparisonOperator.LessThan: [ComparisonOperator.LessEqual],
    ComparisonOperator.LessEqual: [ComparisonOperator.LessThan],
    ComparisonOperator.GreaterThan: [ComparisonOperator.GreaterEqual],
    ComparisonOperator.GreaterEqual: [ComparisonOperator.GreaterThan],
    ComparisonOperator.Equal: [ComparisonOperator.LessEqual, ComparisonOperator.GreaterEqual],
    ComparisonOperator.NotEqual: [ComparisonOperator.LessThan, ComparisonOperator.GreaterThan],
}


class Mutant(NamedTuple):
    encoding: str
    rule: str
    change: str
    changed_rule: str
    text: str
    """The whole encoding."""

    @property
    def name(self) -> str:
        return f"{self.encoding}: {self.change}: {self.rule}"


def changes(node: AST) -> Iterator[tuple[str, AST]]:
    """Each way to make one small change in a part of a rule, with a description."""
    if node.ast_type == ASTType.Guard:
        for operator in SHIFTS[ComparisonOperator(node.comparison)]:
            shifted = node.update(comparison=operator)
            yield f"shift {str(node).strip()} to {str(shifted).strip()}", shifted
    for key in node.child_keys:
        child = getattr(node, key)
        if isinstance(child, AST):
            if key in BOUNDS:
                yield f"drop the {key.replace('_', ' ')}", node.update(**{key: None})
            for change, changed in changes(child):
                yield change, node.update(**{key: changed})
        elif child is not None:
            for number, item in enumerate(child):
                before, after = list(child)[:number], list(child)[number + 1 :]
                if key in LISTS:
                    yield f"drop {item}", node.update(**{key: [*before, *after]})
                for change, changed in changes(item):
                    yield change, node.update(**{key: [*before, changed, *after]})


def mutants(encoding: str) -> Iterator[Mutant]:
    includes = [x for x in solver.encoding(encoding).splitlines() if x.startswith("#include")]
    statements: list[AST] = []
    ast.parse_string(solver.rules(encoding), statements.append)
    lines = list(map(str, statements))
    for number, statement in enumerate(statements):
        if statement.ast_type not in STATEMENTS:
            continue
        times: Counter[str] = Counter()
        for change, changed in [("drop the rule", ""), *changes(statement)]:
            times[change] += 1
            if times[change] > 1:
                change += f" ({times[change]})"
            text = "\n".join([*includes, *lines[:number], str(changed), *lines[number + 1 :]])
            yield Mutant(encoding, lines[number], change, str(changed), text)


def is_safe(rule: str) -> bool:
    control = clingo.Control(logger=lambda code, message: None)
    try:
        control.add(rule)
        control.ground([])
    except RuntimeError:
        return False
    return True


class Tests:
    """Runs tests one at a time, again and again, with a mutant in place of an encoding."""

    def __init__(self) -> None:
        self.seconds: dict[pytest.Item, float] = {}
        self.loads: dict[pytest.Item, set[str]] = {}
        self._original = solver.encoding
        self._mutant: Mutant | None = None
        self._running: pytest.Item | None = None
        self._runs = 0
        self._failed = False

    def measure(self, tests: list[pytest.Item]) -> None:
        """Note which encodings each test loads, and how long it takes."""
        solver.encoding = self._encoding  # type: ignore[assignment]
        for test in tests:
            self.loads[test] = set()
            start = time.monotonic()
            if self.fails(test, None):
                pytest.exit(f"{test.nodeid} fails without any mutant")
            self.seconds[test] = time.monotonic() - start
        threading.Thread(target=self._stop_endless_solvers, daemon=True).start()

    def fails(self, test: pytest.Item, mutant: Mutant | None) -> bool:
        self._running, self._mutant, self._failed = test, mutant, False
        self._runs += 1
        test.ihook.pytest_runtest_protocol(item=test, nextitem=None)
        return self._failed

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._failed |= report.failed

    def pytest_report_teststatus(self) -> tuple[str, str, str]:
        """No letter is printed for each run."""
        return "", "", ""

    def _encoding(self, name: str) -> str:
        if self._mutant and self._mutant.encoding == name:
            return self._mutant.text
        if self._running:
            self.loads[self._running].add(name)
        return self._original(name)

    def _stop_endless_solvers(self) -> None:
        at_start: dict[tuple[int, int], float] = {}
        while self._running:
            time.sleep(SPARE_SECONDS / 4)
            run, allowed = self._runs, 2 * self.seconds[self._running] + SPARE_SECONDS
            with suppress(psutil.NoSuchProcess):
                for child in psutil.Process().children():
                    used = child.cpu_times().user
                    spent = used - at_start.setdefault((run, child.pid), used)
                    if self._mutant and spent > allowed:
                        print(f"  caught by running out of time: {self._mutant.name}")
                        child.kill()


class Experiment:
    """A plug-in that takes over once pytest has collected the tests."""

    def __init__(self, encodings: list[str], only_survivors: bool) -> None:
        self.mutants = {encoding: list(mutants(encoding)) for encoding in encodings}
        self.only_survivors = only_survivors
        self.reasons = tomllib.loads(EQUIVALENT.read_text(encoding="utf-8"))
        self.tests = Tests()
        self.totals: Counter[str] = Counter()
        self.caught_by: dict[str, str] = {}

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if session.testsfailed:
            pytest.exit("some tests could not be collected")
        self.caught_by = session.config.cache.get("mutants/caught_by", {})
        self.tests.measure(session.items)
        quickest = sorted(session.items, key=self.tests.seconds.__getitem__)
        for encoding, own in self.mutants.items():
            tests = [test for test in quickest if encoding in self.tests.loads[test]]
            outcomes = Counter(self.outcome(mutant, tests) for mutant in own)
            self.report_outdated_reasons(encoding)
            print(f"{encoding}: {summary(outcomes)}", flush=True)
            self.totals += outcomes
            session.config.cache.set("mutants/caught_by", self.caught_by)
        print(summary(self.totals))
        return True

    def outcome(self, mutant: Mutant, tests: list[pytest.Item]) -> str:
        if not is_safe(mutant.changed_rule):
            return "unsafe"
        reason = self.reasons.get(mutant.encoding, {}).get(mutant.rule, {}).get(mutant.change)
        if self.only_survivors and mutant.name in self.caught_by:
            return "caught"
        if self.only_survivors and reason:
            return "equivalent"
        last_time = self.caught_by.pop(mutant.name, None)
        for test in sorted(tests, key=lambda test: test.nodeid != last_time):
            if self.tests.fails(test, mutant):
                self.caught_by[mutant.name] = test.nodeid
                # The next mutant is much like this one.
                tests.remove(test)
                tests.insert(0, test)
                return "caught"
        if reason:
            return "equivalent"
        print(f"  survived: {mutant.name}")
        return "unexplained"

    def report_outdated_reasons(self, encoding: str) -> None:
        own = self.mutants[encoding]
        survivors = {(m.rule, m.change) for m in own if m.name not in self.caught_by}
        for rule, reasons in self.reasons.get(encoding, {}).items():
            for change in reasons:
                if (rule, change) not in survivors:
                    print(f"  listed as equivalent, but caught or gone: {change}: {rule}")


def summary(outcomes: Counter[str]) -> str:
    return ", ".join([f"{outcomes.total()} mutants", *(f"{outcomes[x]} {x}" for x in OUTCOMES)])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("encodings", nargs="*", default=ENCODINGS, help="such as proof/classes")
    parser.add_argument("--survivors", action="store_true", help="only the last run's unexplained")
    parser.add_argument(
        "--tests", nargs="+", default=["tests/encodings", "tests/syllables/test_parse.py"]
    )
    arguments = parser.parse_args()
    encodings = []
    for pattern in arguments.encodings:
        paths = sorted(Path("encodings").glob(f"{pattern}.lp"))
        if not paths:
            parser.error(f"there is no encodings/{pattern}.lp")
        encodings += [path.relative_to("encodings").with_suffix("").as_posix() for path in paths]
    os.nice(5)
    experiment = Experiment(encodings, arguments.survivors)
    options = ["-qq", "-s", "--tb=no", "--no-summary", "--assert=plain"]
    pytest.main([*options, *map(str, arguments.tests)], plugins=[experiment, experiment.tests])
    return 0 if experiment.totals and not experiment.totals["unexplained"] else 1


if __name__ == "__main__":
    sys.exit(main())
