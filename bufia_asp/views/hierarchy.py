"""The hierarchy around a constraint: what is licit below it, and what it prunes above."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from bufia_asp.drawing.svg import Drawing, Figure, caption, figure_of, line, page, stacked
from bufia_asp.factors.bundles import ANY, Bundle
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.shapes import chain, links, restrictions, slot_map
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.claims import read_training
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.grammar.loading import GrammarLike, as_grammar, find_constraint
from bufia_asp.grammar.subfactors import subfactors
from bufia_asp.index.violations import first_violations
from bufia_asp.notation.tiers import Constraint, Tier
from bufia_asp.readers.inputs import WordsLike

_ABOVE, _BELOW, _LAYERS = 4, 8, 4
_GAP, _MARGIN, _LEGEND = 44, 12, 120
_SHEET = 900
_STYLES = {
    "pruned": 'fill="#eee" stroke="#777" stroke-dasharray="4"',
    "banned": 'fill="#fbd5d0" stroke="#b3261e" stroke-width="2"',
    "licit": 'fill="#dcefdc" stroke="#2e7d32"',
    "absent too": 'fill="#fff0c2" stroke="#8a6d00" stroke-dasharray="4"',
}
_STYLES |= {"soft": _STYLES["absent too"], "soft too": _STYLES["pruned"]}
_STYLES["required"] = _STYLES["licit"]


def draw(
    grammar: GrammarLike, constraint: str | int | None = None, words: "WordsLike | None" = None
) -> Drawing:
    """One constraint in its hierarchy, or with none named all the constraints side by side.

    With the training words, a factor below that they lack is marked as absent too.
    """
    grammar = as_grammar(grammar).negative
    if constraint is None:
        return page(_sheet([c for _, c in grammar.entries]), "The constraints")
    corpus = None if words is None else read_training(grammar, words)
    grammar = grammar.over(corpus.table) if corpus else grammar
    number = find_constraint(grammar, constraint)
    tier, own = grammar.entries[number]
    if own.required:
        return page(_sheet([own]), grammar.labels[number])
    above = list(islice(_superfactors(grammar, tier, own.factor, corpus), _ABOVE))
    below, edges = _layers_below(grammar, own.factor)
    edges.update((upper, own.factor) for upper in above)

    kinds = dict.fromkeys(above, "soft too" if own.soft else "pruned")
    kinds[own.factor] = _kind(own)
    for lower in (factor for layer in below for factor in layer):
        bans = grammar.bans_of(tier, [lower])
        is_seen = not corpus or (first_violations(corpus, bans) >= 0).any()
        kinds[lower] = "licit" if is_seen else "absent too"
    layers = [layer for layer in (above, [own.factor], *below) if layer]
    figure = _diagram(layers, edges, kinds, checked=bool(corpus))
    return page(figure, f"The hierarchy around {grammar.labels[number]}")


def _layers_below(
    grammar: CompiledGrammar, factor: Factor
) -> tuple[list[list[Factor]], set[tuple[Factor, Factor]]]:
    """Ever more general factors, and the pairs of a factor and one that is a step below it."""
    layers: list[list[Factor]] = []
    edges: set[tuple[Factor, Factor]] = set()
    layer = [factor]
    while layer and len(layers) < _LAYERS:
        steps = [(f, lower) for f in layer for lower in subfactors(f, grammar.model)]
        layer = list(dict.fromkeys(lower for _, lower in steps))[:_BELOW]
        layers.append(layer)
        edges.update(steps)
    return layers, edges


def _superfactors(
    grammar: CompiledGrammar, tier: Tier, factor: Factor, corpus: Corpus | None
) -> Iterator[Factor]:
    """One step more specific: by a node, and then by a literal."""
    if not (factor.gaps or factor.elastic):
        yield from _with_a_node(grammar, factor, corpus)
    table, mask = grammar.table, grammar.mask(tier)
    used = set()
    for literal, members in table.literals.items():
        for i, bundle in enumerate(factor.bundles):
            if bundle != Bundle(bundle.literals, agreements=bundle.agreements):
                continue
            whole = table.extension(Bundle(bundle.literals)) & mask
            part = whole & members
            if part not in (0, whole) and (i, part) not in used:
                used.add((i, part))
                literals = table.bundle([*bundle.literals, literal]).literals
                bundles = [*factor.bundles]
                bundles[i] = bundle._replace(literals=literals)
                yield factor._replace(bundles=tuple(bundles))


def _with_a_node(
    grammar: CompiledGrammar, factor: Factor, corpus: Corpus | None
) -> Iterator[Factor]:
    relations = links(factor.shape)
    if relations is not None:
        last = relations[-1] if relations else grammar.model.relation
        yield Factor(chain(*relations, last), (*factor.bundles, ANY))
        return
    if corpus is None:
        return
    for larger in grammar.model.space(corpus, grammar.settings).of_width(factor.width + 1):
        for part, nodes in restrictions(larger):
            if part == factor.shape:
                own = dict(zip(slot_map(part, larger, nodes), factor.bundles, strict=True))
                yield Factor(larger, tuple(own.get(i, ANY) for i in range(len(larger.slots))))


def _diagram(
    layers: Sequence[Sequence[Factor]],
    edges: set[tuple[Factor, Factor]],
    kinds: dict[Factor, str],
    checked: bool,
) -> Figure:
    boxes = {factor: _boxed(factor, kind) for factor, kind in kinds.items()}
    widths = [sum(boxes[factor].width + _MARGIN for factor in layer) for layer in layers]
    legend = _LEGEND + 50 if checked else _LEGEND
    corners: dict[Factor, tuple[float, float]] = {}
    parts, y = [], float(_MARGIN)
    for layer, width in zip(layers, widths, strict=True):
        names = " / ".join(dict.fromkeys(kinds[factor] for factor in layer))
        parts.append(caption(names if checked else names.replace("licit", "more general")).at(4, y))
        x = legend + (max(widths) - width) / 2
        for factor in layer:
            corners[factor] = x, y
            parts.append(boxes[factor].at(x, y))
            x += boxes[factor].width + _MARGIN
        y += max(boxes[factor].height for factor in layer) + _GAP
    for upper, lower in product(corners, repeat=2):
        if (upper, lower) in edges:
            (x1, y1), (x2, y2) = corners[upper], corners[lower]
            start = x1 + boxes[upper].width / 2, y1 + boxes[upper].height
            end = x2 + boxes[lower].width / 2, y2
            parts.insert(0, line(*start, *end, 'opacity=".5"'))
    return Figure("".join(parts), legend + max(widths), y - _GAP + _MARGIN)


def _sheet(constraints: Sequence[Constraint]) -> Figure:
    parts = []
    x = y = bottom = right = float(_MARGIN)
    for figure in (_boxed(c.factor, _kind(c)) for c in constraints):
        if x + figure.width > _SHEET:
            x, y = _MARGIN, bottom
        parts.append(figure.at(x, y))
        x += figure.width + _MARGIN
        right, bottom = max(right, x), max(bottom, y + figure.height + _MARGIN)
    return Figure("".join(parts), right, bottom)


def _kind(constraint: Constraint) -> str:
    if constraint.required:
        return "required"
    return "soft" if constraint.soft else "banned"


def _boxed(factor: Factor, kind: str) -> Figure:
    inner = figure_of(factor)
    if kind == "required":
        inner = stacked([caption("require"), inner], 0)
    width, height = inner.width + 8, inner.height + 6
    frame = f'<rect width="{width:g}" height="{height:g}" rx="5" {_STYLES[kind]}/>'
    return Figure(frame + inner.at(4, 3), width, height)
