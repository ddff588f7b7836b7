"""A factor that is no string, in words: its rows of nodes, and then how those are related."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bufia_asp.factors.factor import Factor
from bufia_asp.factors.shapes import PRECEDENCE, SLOT, SUCCESSOR, Edge, Shape
from bufia_asp.notation.printing import bundle_text
from bufia_asp.representations.stretches import LINK

_NUMBERS = ("two", "three", "four", "five", "six")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_VERBS = {LINK: "linked to", SUCCESSOR: "just before", PRECEDENCE: "somewhere before"}


def in_words(factor: Factor) -> str:
    """Such as "H L and a mora, where H and L are linked to the mora"; or nothing."""
    shape, bundles = factor.shape, iter(factor.bundles)
    kinds = [bundle_text(next(bundles)) if label == SLOT else label for label in shape.labels]
    if max(Counter(kinds).values()) > len(_ORDINALS):
        return ""
    # A label in lower case is a noun. Any other node is called as the notation writes it.
    nouns = {label for label in shape.labels if label.isalpha() and label.islower()}
    rows = list(_rows(shape))
    names = _names([node for row in rows for node in row], kinds, nouns)
    within_rows = {(SUCCESSOR, row[i], row[i + 1]) for row in rows for i in range(len(row) - 1)}
    text = _joined([_row_text([kinds[node] for node in row], nouns) for row in rows])
    clauses = _clauses([edge for edge in shape.edges if edge not in within_rows], names)
    return f"{text}, where {_joined(clauses, last=', and ')}" if clauses else text


def _rows(shape: Shape) -> Iterator[list[int]]:
    """Runs of nodes, each of which is the successor of the one before."""
    following = {source: target for kind, source, target in shape.edges if kind == SUCCESSOR}
    left = sorted(range(shape.width), key=lambda node: node in following.values())
    while left:
        row = [left.pop(0)]
        while following.get(row[-1]) in left:
            row.append(following[row[-1]])
            left.remove(row[-1])
        yield row


def _row_text(kinds: Sequence[str], nouns: set[str]) -> str:
    first = kinds[0]
    if first in nouns and len(kinds) > 1 and set(kinds) == {first}:
        plural = "feet" if first == "foot" else f"{first}s"
        return f"{_NUMBERS[len(kinds) - 2]} {plural} in a row"
    if nouns.isdisjoint(kinds):
        return " ".join(kinds)
    return " then ".join(_indefinite(kind) if kind in nouns else kind for kind in kinds)


def _indefinite(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _names(nodes: Sequence[int], kinds: Sequence[str], nouns: set[str]) -> dict[int, str]:
    names = {}
    for node in nodes:
        kind = kinds[node]
        alike = [other for other in nodes if kinds[other] == kind]
        if len(alike) > 1:
            names[node] = f"the {_ORDINALS[alike.index(node)]} {kind}"
        else:
            names[node] = f"the {kind}" if kind in nouns else kind
    return names


def _clauses(edges: Sequence[Edge], names: dict[int, str]) -> list[str]:
    sources: dict[tuple[str, int], list[str]] = {}
    for relation, source, target in edges:
        sources.setdefault((relation, target), []).append(names[source])
    clauses = []
    for (relation, target), own in sources.items():
        predicate = _VERBS.get(relation, f"in the relation “{relation}” to")
        clauses.append(f"{_joined(own)} {'are' if own[1:] else 'is'} {predicate} {names[target]}")
    return clauses


def _joined(parts: Sequence[str], last: str = " and ") -> str:
    return ", ".join(parts[:-1]) + last + parts[-1] if len(parts) > 1 else parts[0]
