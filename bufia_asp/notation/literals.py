"""What stands between square brackets, checked against a feature table."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lark import Token

from bufia_asp.base.errors import BufiaError, Choice, suggestion
from bufia_asp.factors.bundles import Agreement, Bundle, Comparison, Dimension
from bufia_asp.factors.features import BOUNDARY_BIT, WB, FeatureTable
from bufia_asp.factors.names import feature_called
from bufia_asp.ipa.dimensions import standard_dimension
from bufia_asp.notation.syntax import Line, unquoted

_LITERAL = re.compile(
    r"(?P<sign>[-+−–—‐‑≠≤≥]|[<>]=?(?=\s*[α-ω<])(?!\w+>))?\s*"
    r"(?:(?P<greek>[α-ω])(?=.)|<(?P<latin>\w+)>)?\s*(?P<name>.*)"
)
_SIGNS = {"<=": "≤", ">=": "≥"} | dict.fromkeys("−–—‐‑", "-")
_ZEROS = "0∅"


class NeedsTable(BufiaError):
    """A grammar names features, and has no table."""

    choices = (Choice("Take the features from the IPA", "ipa"),)


class _Literal(NamedTuple):
    token: Token
    sign: str
    """`+`, `-`, `0`, a comparison such as `≤`, or nothing."""
    variable: str
    name: str


class BundleReader:
    def __init__(self, table: FeatureTable | None, dimensions: dict[str, Dimension]) -> None:
        self.table = table
        self.dimensions = dimensions
        """A standard one is added when it is first used, so a saved grammar declares it."""
        features = table.features if table else ()
        self._features = {"".join(name.split()): name for name in features}
        self._features |= {WB: WB, "word_boundary": WB}

    def feature(self, line: Line, token: Token, name: str) -> str:
        """A feature's name as the table has it."""
        if feature := self._features.get("".join(name.split())):
            return feature
        if feature := feature_called(name, self._features.values()):
            return feature
        if self.table is None:
            remedy = "give one with --features (for IPA words, bufia features writes one)"
            message = f"'{name}' needs a feature table; {remedy}"
            raise NeedsTable(*line.error(message, token).args)
        known = [*self.table.features, *self.dimensions]
        known += [segment for segment in self.table.segments if segment == name.lower()]
        raise line.error(f"no feature '{name[:40]}'; {suggestion(name, known)}", token)

    def bundle(self, line: Line, node: Token) -> Bundle:
        tokens = [t for t in line.parse("literals", node).children if isinstance(t, Token)]
        complement = "^" in tokens
        written = list(self._literals(tokens[complement:]))
        if len(tokens) == len(written) == 1 and self._names_a_segment(written[0]):
            # The published MaxEnt grammars write the segment k as [+k].
            return Bundle(segments=(written[0].name,), complement=written[0].sign == "-")

        literals, agreements, comparisons, unspecified = [], [], [], []
        for token, sign, variable, name in written:
            if dimension := self._dimension(name):
                self.dimensions[dimension.name] = dimension
                literal = _Literal(token, sign, variable, name)
                comparisons.append(self._comparison(line, literal, dimension))
                continue
            feature = self.feature(line, token, name)
            if sign == "0":
                unspecified.append(feature)
            elif sign not in ("", "+", "-"):
                raise line.error(f"{sign} compares places on a scale, and {name} is none", token)
            elif variable:
                agreements.append(Agreement(variable, feature, sign == "-"))
            else:
                literals.append((sign or "+") + feature)

        table = self.table or FeatureTable.of(())
        privative = any(not literal.sign and not literal.variable for literal in written)
        return Bundle(
            table.bundle(literals).literals,
            _lacking(unspecified, table, line, node),
            tuple(agreements),
            complement,
            name=str(node) if privative or unspecified or comparisons else "",
            comparisons=tuple(comparisons),
        )

    def _names_a_segment(self, literal: _Literal) -> bool:
        if self.table is None or literal.variable or self._known(literal.name):
            return False
        return literal.name in self.table.segments and literal.sign in ("", "+", "-")

    def _known(self, name: str) -> bool:
        return "".join(name.split()) in self._features or name in self.dimensions

    def _dimension(self, name: str) -> Dimension | None:
        """The grammar's own groups, scales and features come before the standard ones."""
        if name in self.dimensions or self.table is None or self._known(name):
            return self.dimensions.get(name)
        standard = standard_dimension(name, self.table)
        if standard is None or any(own.lower() == name.lower() for own in self._features):
            return None
        alike = (own for own in self.dimensions.values() if own.name.lower() == name.lower())
        return next(alike, standard)

    def _comparison(self, line: Line, literal: _Literal, dimension: Dimension) -> Comparison:
        token, sign, variable, name = literal
        if not variable:
            raise line.error(f"{name} has many values, and takes a variable: [α{name}]", token)
        relation = {"": "=", "+": "=", "-": "≠"}.get(sign, sign)
        if relation not in "=≠" and not dimension.levels:
            raise line.error(f"{sign} compares places on a scale, and {name} is a group", token)
        return Comparison(variable, dimension, relation)

    def _literals(self, tokens: list[Token]) -> Iterator[_Literal]:
        while tokens:
            token, *tokens = tokens
            parts = _LITERAL.fullmatch(token)
            assert parts
            sign = _SIGNS.get(parts["sign"], parts["sign"] or "")
            variable, name = parts["greek"] or parts["latin"] or "", parts["name"]
            if name[0] == '"':
                yield _Literal(token, sign, variable, unquoted(name))
                continue
            # A hyphen inside a feature's name was taken for the sign of the next literal.
            for extra in range(min(3, len(tokens)), 0, -1):
                longer = name + "".join(tokens[:extra])
                if not self._known(name) and self._known(longer):
                    name, tokens = longer, tokens[extra:]
                    break
            # Unless a feature has spaces in its name, they part literals that have no sign.
            first, *others = [name] if self._known(name) else name.split()
            yield self._with_zero(_Literal(token, sign, variable, first))
            yield from (self._with_zero(_Literal(token, "", "", other)) for other in others)

    def _with_zero(self, literal: _Literal) -> _Literal:
        _, sign, variable, name = literal
        if name[0] in _ZEROS and name[1:] and not (sign or variable or self._known(name)):
            return literal._replace(sign="0", name=name[1:])
        return literal


def _lacking(features: list[str], table: FeatureTable, line: Line, node: Token) -> tuple[str, ...]:
    """The segments that have 0 for all these features, if any are named."""
    if not features:
        return ()
    mask = table.everything & ~BOUNDARY_BIT
    for feature in features:
        mask &= ~table.literals[f"+{feature}"] & ~table.literals[f"-{feature}"]
    if not mask:
        raise line.error(f"{node} matches no segment; drop a feature", node)
    return table.spell(mask)
