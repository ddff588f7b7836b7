"""Factors and words' structures as SVG, and grammars as tables for a notebook."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from html import escape
from typing import Any, NamedTuple

from bufia_asp.drawing.layout import layout, plain_edges
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.shapes import PRECEDENCE, SLOT, SUCCESSOR, Edge, Shape, links
from bufia_asp.notation.printing import bundle_text, factor_text

LETTER = 8.5
_ROW = 46
_GAP = 24
_SHOWN = 100
_SIGNS = {"mora": "μ", "syllable": "σ"}
_ARROWS = {SUCCESSOR: "→", PRECEDENCE: "…"}
_ORDERS = {SUCCESSOR: "next on the same tier", PRECEDENCE: "anywhere later"}
_TONES = {
    **{"T": "an extra-high tone", "H": "a high tone", "M": "a mid tone", "L": "a low tone"},
    **{"B": "an extra-low tone", "D": "a downstep", "U": "an upstep"},
}
_DASHES = ("none", "4 3", "1 3", "9 3", "9 3 1 3")
_MARKED_NODE = 'fill="#fbd5d0" stroke="#b3261e"'
_MARKED_EDGE = 'color="#b3261e" fill="#b3261e" stroke-width="2.5"'
_LEFT_OUT = ("width", "size", "exceptions")


class Drawing(str):
    """An SVG document, which a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


class Figure(NamedTuple):
    """Elements of SVG, and the room that they take."""

    elements: str
    width: float
    height: float

    def at(self, x: float, y: float) -> str:
        return f'<g transform="translate({x:g} {y:g})">{self.elements}</g>'

    def svg(self, title: str) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{self.width:g}" '
            f'height="{self.height:g}" viewBox="0 0 {self.width:g} {self.height:g}" '
            'font-family="monospace" font-size="14" text-anchor="middle" fill="currentColor">'
            f"<title>{_text(title)}</title>{self.elements}</svg>"
        )


def caption(text: str) -> Figure:
    width = LETTER * len(text) + 8
    return Figure(f'<text x="{width / 2:g}" y="17">{_text(text)}</text>', width, 24)


def line(x1: float, y1: float, x2: float, y2: float, more: str = "") -> str:
    return f'<path d="M{x1:g} {y1:g}L{x2:g} {y2:g}" stroke="currentColor" {more}/>'


def page(figure: Figure, title: str) -> Drawing:
    """A figure in black on white, whatever the colours of the page around it."""
    paper = '<rect width="100%" height="100%" fill="#fff"/>'
    ink = f'<g fill="#111" color="#111">{figure.elements}</g>'
    return Drawing(figure._replace(elements=paper + ink).svg(title) + "\n")


def stacked(figures: Sequence[Figure], margin: float) -> Figure:
    """The figures, one below the other."""
    parts = []
    top = margin
    for figure in figures:
        parts.append(figure.at(margin, top))
        top += figure.height + margin
    return Figure("".join(parts), max(figure.width for figure in figures) + 2 * margin, top)


def figure_of(factor: Factor) -> Figure:
    if links(factor.shape) is not None:
        return caption(factor_text(factor))
    return graph(factor.shape, node_names(factor.shape, map(bundle_text, factor.bundles)))


def node_names(shape: Shape, slots: Iterable[str]) -> list[str]:
    """Each node's label, or the text that is given for its slot."""
    texts = iter(slots)
    return [next(texts) if label == SLOT else label for label in shape.labels]


def graph(
    shape: Shape,
    names: Sequence[str],
    marked_nodes: Collection[int] = (),
    marked_edges: Collection[Edge] = (),
) -> Figure:
    """A row for each tier, with its order as arrows and other relations as lines or arcs."""
    if not names:
        return caption("(no nodes)")
    signs = [_SIGNS.get(label, name) for label, name in zip(shape.labels, names, strict=True)]
    captions = [caption(sign) for sign in signs]
    rows, centres, width, _, _ = layout(shape, [each.width for each in captions], _GAP)
    boxes = {
        node: _Box(centres[node], _ROW * level + 12, captions[node].width, column)
        for level, row in enumerate(rows)
        for column, node in enumerate(row)
    }
    parts = []
    for node, box in boxes.items():
        if node in marked_nodes:
            place = f'x="{box.left:g}" y="{box.y - 11:g}" width="{box.width:g}" height="22"'
            parts.append(f'<rect {place} rx="5" {_MARKED_NODE}/>')
        parts.append(captions[node].at(box.left, box.y - 12))
    edges = sorted({*plain_edges(shape), *marked_edges})
    kinds = sorted({relation for relation, _, _ in edges} - _ARROWS.keys())
    ordered = {(source, target) for relation, source, target in edges if relation in _ARROWS}
    for edge in edges:
        relation, source, target = edge
        if relation == PRECEDENCE and (SUCCESSOR, source, target) in edges:
            continue
        start, end = boxes[source], boxes[target]
        style = _dashes(kinds.index(relation) if relation in kinds else 1)
        if relation in _ARROWS and start.adjoins(end):
            middle = (start.right + end.left) / 2
            drawn = (
                f'<text x="{middle:g}" y="{end.y + 5:g}" opacity=".55">{_ARROWS[relation]}</text>'
            )
        elif start.adjoins(end) and (source, target) not in ordered:
            drawn = line(start.right, start.y, end.left, end.y, style)
        else:
            drawn = _link(start, end, style)
        colour = _MARKED_EDGE if edge in marked_edges else ""
        parts.append(f"<g {colour}><title>{_text(relation)}</title>{drawn}</g>")
    figure = Figure("".join(parts), width, _ROW * len(rows) - 12)
    return stacked([figure, _legend(kinds)], 0) if len(kinds) > 1 else figure


def key_to(shapes: Collection[Shape]) -> list[tuple[str, str]]:
    """Each sign in the drawings of these shapes, with what it means."""
    labels = {label for shape in shapes for label in shape.labels}
    relations = {relation for shape in shapes for relation, _, _ in shape.edges}
    key = [(sign, f"a {label}") for label, sign in _SIGNS.items() if label in labels]
    if "mora" in labels:
        key += [(tone, meaning) for tone, meaning in _TONES.items() if tone in labels]
    key += [(_ARROWS[each], meaning) for each, meaning in _ORDERS.items() if each in relations]
    if others := sorted(relations - _ARROWS.keys()):
        key.append(("a line", f"the relation {' or '.join(others)}"))
    return key


def grammar_html(records: Sequence[Mapping[str, Any]], factors: Sequence[Factor]) -> str:
    """A table of a grammar's first records, with drawings if some of its factors are graphs."""
    columns = [name for name in (records[0] if records else ()) if name not in _LEFT_OUT]
    columns = [name for name in columns if any(record[name] for record in records)]
    drawn = any(links(factor.shape) is None for factor in factors)
    headings = [*columns, "drawing"] if drawn else columns
    rows = ["".join(f"<th>{name}</th>" for name in headings)]
    for i, record in enumerate(records[:_SHOWN]):
        cells = [escape("" if record[name] is None else str(record[name])) for name in columns]
        if drawn:
            cells.append(figure_of(factors[i]).svg(record["constraint"]))
        rows.append("".join(f'<td style="text-align:left">{cell}</td>' for cell in cells))
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    table = f'<table class="tex2jax_ignore mathjax_ignore">{body}</table>'
    if len(records) > _SHOWN:
        return f"{table}<p>and {len(records) - _SHOWN:,} more; see to_frame()</p>"
    return table


class _Box(NamedTuple):
    """Where a node is drawn: its middle, its width, and its place in its row."""

    x: float
    y: float
    width: float
    column: int

    @property
    def left(self) -> float:
        return self.x - self.width / 2

    @property
    def right(self) -> float:
        return self.x + self.width / 2

    def adjoins(self, other: "_Box") -> bool:
        return other.y == self.y and other.column == self.column + 1


def _link(start: _Box, end: _Box, style: str) -> str:
    """A line between two rows, or an arc below one."""
    if start.y != end.y:
        down = 10 if end.y > start.y else -10
        return line(start.x, start.y + down, end.x, end.y - down, style)
    below, middle = start.y + 10, (start.x + end.x) / 2
    arc = f"M{start.x:g} {below:g}Q{middle:g} {below + 20:g} {end.x:g} {below:g}"
    return f'<path d="{arc}" fill="none" stroke="currentColor" {style}/>'


def _dashes(kind: int) -> str:
    return f'stroke-dasharray="{_DASHES[kind % len(_DASHES)]}"'


def _legend(relations: Sequence[str]) -> Figure:
    parts = []
    left = 0.0
    for kind, relation in enumerate(relations):
        name = caption(relation)
        parts += [line(left, 12, left + _GAP, 12, _dashes(kind)), name.at(left + _GAP, 0)]
        left += _GAP + name.width + 8
    return Figure(f'<g opacity=".6">{"".join(parts)}</g>', left, 24)


def _text(text: str) -> str:
    """XML has no way to write a control character."""
    return escape("".join(c if c >= " " else "\ufffd" for c in text))
