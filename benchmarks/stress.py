"""Heinz's stress patterns: python -m benchmarks.stress FILE

FILE is `diss/stress-typology-heinz-21-06-2007.txt` in the repository
github.com/heinz-jeffrey/heinz-jeffrey.github.io.
"""

import re
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from bufia_asp import Acceptor, InseparableError, classify, identify, load_acceptor
from bufia_asp.factors.features import FeatureTable

# The file is a MySQL dump. A row of its table of automata begins: number, name, acceptor.
_ROW = re.compile(r"\(\d+,'([^']*)','([^']*![^']*![^']*)'")


def patterns(path: Path) -> Iterator[tuple[str, Acceptor]]:
    """An acceptor is written as its start, its arcs and its final states, with `!` between."""
    lines = path.read_text(encoding="latin-1").splitlines()
    table = next(line for line in lines if line.startswith("INSERT INTO `fsa`"))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "pattern.att"
        for name, text in _ROW.findall(table):
            starts, arcs, finals = (part.replace("\\n", " ").split() for part in text.split("!"))
            rows = [f"999 {start} <eps>" for start in ",".join(starts).split(",")]
            rows += [arc.replace(",", " ") for arc in arcs]
            file.write_text("\n".join([*rows, *",".join(finals).split(",")]))
            yield name, load_acceptor(file)


def table_of(acceptor: Acceptor) -> FeatureTable:
    """`W1_2` is a syllable of weight 1 with stress 2. Weights run from 0; stress 2 is the main."""
    segments = acceptor.table.segments
    weights = [int(segment[1]) for segment in segments]
    stresses = [int(segment[3]) for segment in segments]
    names = ["heavy", "superheavy", "weight3", "weight4"][: max(weights)]
    features = [(name, [w > level for w in weights]) for level, name in enumerate(names)]
    features += [("stress", [s > 0 for s in stresses]), ("primary", [s == 2 for s in stresses])]
    rows = [(name, "".join("+" if has else "-" for has in row)) for name, row in features]
    return FeatureTable.of(segments, rows)


def classes(path: Path) -> None:
    start = time.perf_counter()
    found = {name: classify(acceptor) for name, acceptor in patterns(path)}
    print(f"{len(found)} patterns in {time.perf_counter() - start:.1f} s")
    print("all proved:", sum(bool(each.proof) for each in found.values()))
    for name in ("SL", "SP", "TSL"):
        widths = Counter(each[name].k or 0 for each in found.values())
        print(name, {k or "none": count for k, count in sorted(widths.items())})


def grammars(path: Path, with_table: bool) -> None:
    outcomes: Counter[str] = Counter()
    for name, acceptor in patterns(path):
        start, text = time.perf_counter(), ""
        try:
            grammar = identify(None, table_of(acceptor) if with_table else None, informant=acceptor)
            assert grammar.proof is not None
            claims = ("within the informant", "the informant within it")
            outcome = "equal" if all(grammar.proof[claim] for claim in claims) else "not equal"
            text = "; ".join(grammar.constraints)
        except InseparableError as error:
            outcome = "beyond our constraints" if error.proof.status == "refuted" else "undecided"
        outcomes[outcome] += 1
        click.echo(f"{name}: {outcome} in {time.perf_counter() - start:.1f} s. {text}", err=True)
    print(dict(outcomes))


@click.command()
@click.argument("path", metavar="FILE", type=click.Path(True, path_type=Path))
@click.option("--identify", "identifying", is_flag=True, help="Find grammars, not classes.")
@click.option("--table", "with_table", is_flag=True, help="With features of weight and stress.")
def main(path: Path, identifying: bool, with_table: bool) -> None:
    """Classify or identify Heinz's (2007) 109 stress patterns."""
    if identifying:
        grammars(path, with_table)
    else:
        classes(path)


if __name__ == "__main__":
    main()
