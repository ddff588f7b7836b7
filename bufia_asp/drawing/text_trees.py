"""A structure in text: its rows of nodes, with the lines between them."""

from collections.abc import Sequence
from itertools import pairwise

from bufia_asp.drawing.layout import layout
from bufia_asp.factors.shapes import Shape

_JUNCTIONS = {(True, True): "├┼┤│", (True, False): "└┴┘│", (False, True): "┌┬┐│"}
"""By whether a line goes up and down from it: at a branch's left end, within it, right, alone."""

_Line = tuple[int, int]
"""The column at which it leaves a row, and that at which it reaches the next."""


def tree_lines(shape: Shape, texts: Sequence[str]) -> list[str]:
    placed = layout(shape, list(map(len, texts)), 2)
    descents = [[(int(a), int(b)) for a, b in own] for own in placed.descents]
    branches = list(map(_branches, descents))
    # Lines that would cross or merge are left to the list of relations.
    is_drawn = all(branches)
    lines = []
    for number, row in enumerate(placed.rows):
        line = ""
        for node in row:
            start = round(placed.centres[node] - len(texts[node]) / 2)
            line = (line and f"{line} ").ljust(start) + texts[node]
        if is_drawn and 0 < number < len(descents):
            for column in {b for _, b in descents[number - 1]} & {a for a, _ in descents[number]}:
                if not line[column : column + 1].strip():
                    line = line[:column].ljust(column) + "│" + line[column + 1 :]
        lines.append(line)
        if is_drawn and number < len(branches):
            lines.append(branches[number])
    return lines


def _branches(lines: Sequence[_Line]) -> str:
    """Lines that share an end are one branch. Nothing, if that would join what is not linked."""
    groups: list[set[_Line]] = []
    for upper, lower in lines:
        sharing = [own for own in groups if any(a == upper or b == lower for a, b in own)]
        groups = [own for own in groups if own not in sharing] + [{(upper, lower)}.union(*sharing)]
    ends = [({a for a, _ in own}, {b for _, b in own}) for own in groups]
    spans = sorted((min(above | below), max(above | below)) for above, below in ends)
    if any(first[1] >= second[0] for first, second in pairwise(spans)):
        return ""
    if any(
        len(own) < len(above) * len(below) for own, (above, below) in zip(groups, ends, strict=True)
    ):
        return ""
    characters = [" "] * (1 + max((right for _, right in spans), default=-1))
    for above, below in ends:
        if len(above) == len(below) == 1 and abs(min(above) - min(below)) == 1:
            below = above  # A label is wide enough for a line that is one column off.
        left, right = min(above | below), max(above | below)
        for column in range(left, right + 1):
            place = 3 if left == right else (column > left) + (column == right)
            characters[column] = _JUNCTIONS.get((column in above, column in below), "────")[place]
    return "".join(characters)
