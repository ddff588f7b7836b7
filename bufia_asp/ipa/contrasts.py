"""A small feature table for an inventory: the named classes, and what tells its symbols apart."""

from collections.abc import Iterable, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from bufia_asp.factors.names import standard_name
from bufia_asp.ipa.chart import TERMS_OF_LETTERS
from bufia_asp.ipa.composition import Values, traits_of, values_of
from bufia_asp.ipa.conventions import in_strict_ipa
from bufia_asp.ipa.symbols import Symbol

# The most natural first.
FEATURES = (
    "tone", "break", "syllabic", "consonantal", "sonorant", "continuant", "nasal", "liquid",
    "voice", "labial", "coronal", "dorsal", "palatal", "guttural", "glottal", "sibilant",
    "high", "low", "back", "front", "round", "long", "stress", "primary", "diphthong",
    "high_tone", "low_tone", "mid_tone", "contour", "falling", "rising",
    "semivowel", "delayed_release", "lateral", "anterior", "tense", "spread_glottis",
    "constricted_glottis",
    "prenasalized", "labialized", "palatalized", "velarized", "pharyngealized", "unreleased",
    "fortis", "click", "retroflex", "dental", "labiodental", "trill", "tap", "implosive", "rhotic",
    "schwa", "front_glide", "round_glide",
)  # fmt: skip
# Users write the textbook features whatever the language, so a table has each that holds of some
# symbol. One of the others is left out if two earlier literals make its class.
_TEXTBOOK = FEATURES[: FEATURES.index("constricted_glottis") + 1]
# These have a value wherever they have a meaning, so no minus is filled in.
_BINARY = frozenset({
    "syllabic", "consonantal", "sonorant", "continuant", "voice", "delayed_release", "anterior",
    "high", "low", "back", "front", "round", "tense", "primary", "front_glide", "round_glide",
})  # fmt: skip
# A stray `aʷ` or `ˈs` does not make these contrast among all vowels, or all consonants.
_OF_CONSONANTS = ("palatal", "labialized", "palatalized", "velarized", "unreleased", "fortis")
PROSODIC = ("stress", "high_tone", "low_tone", "mid_tone", "contour", "falling", "rising")
# These divide the class of another feature.
_WITHIN = {
    "labiodental": "labial", "dental": "coronal", "retroflex": "coronal",
    "trill": "liquid", "tap": "liquid",
}  # fmt: skip


Members = frozenset[int]
"""A class of symbols, by their places in the inventory."""


class Feature(NamedTuple):
    name: str
    plus: Members
    minus: Members

    def value(self, symbol: int) -> str:
        if symbol in self.plus:
            return "+"
        return "-" if symbol in self.minus else "0"


def features_of(symbols: Sequence[Symbol]) -> list[Feature]:
    """Features such that any two different symbols have opposite values for one of them."""
    described = [values_of(symbol) for symbol in in_strict_ipa(symbols)]
    named = [_specified(name, described) for name in FEATURES]
    named = [feature for feature in named if feature.plus]
    kept: list[Feature] = []
    for feature in named:
        if feature.name in _TEXTBOOK or not _redundant(feature, kept):
            kept.append(feature)
    kept = _distinguishing(symbols, kept, [feature for feature in named if feature not in kept])
    order = {name: place for place, name in enumerate(FEATURES)}
    return sorted(kept, key=lambda feature: order.get(feature.name, len(order)))


def _class_of(holds: Iterable[bool]) -> Members:
    return frozenset(i for i, value in enumerate(holds) if value)


def _specified(name: str, described: Sequence[Values]) -> Feature:
    """A feature with its minus values: where only vowels are long, `-long` is the short vowels."""
    plus = _class_of([values.get(name) == "+" for values in described])
    if name in _BINARY:
        return Feature(name, plus, _class_of([values.get(name) == "-" for values in described]))
    kinds = [_kind(name, values) for values in described]
    contrasting = {kinds[i] for i in plus}
    if name in _OF_CONSONANTS and "consonant" in contrasting:
        contrasting = {"consonant"}
    if name in PROSODIC and "tone" in contrasting:
        contrasting = {"tone"}
    elif name in PROSODIC and "nucleus" in contrasting:
        contrasting = {"nucleus"}
    return Feature(name, plus, _class_of([kind in contrasting for kind in kinds]) - plus)


def _kind(feature: str, values: Values) -> str:
    """The symbols of one kind are those among which a feature may contrast."""
    if feature in ("tone", "break"):
        return "symbol"
    if feature in _WITHIN:
        return values.get(_WITHIN[feature], "")
    if "syllabic" not in values:
        return "tone" if "tone" in values else "other"
    if feature in PROSODIC:
        return "nucleus" if values["syllabic"] == "+" else "margin"
    is_vowel = values["syllabic"] == "+" and values.get("consonantal") == "-"
    return "vowel" if is_vowel else "consonant"


def _redundant(feature: Feature, kept: Sequence[Feature]) -> bool:
    """Whether it contrasts nothing, or two literals of the kept features name its classes."""
    literals = {members for other in kept for members in (other.plus, other.minus)}

    def is_named(members: Members) -> bool:
        wider = [literal for literal in literals if literal >= members]
        return any(one & other == members for one, other in combinations_with_replacement(wider, 2))

    if not feature.minus:
        return True
    return is_named(feature.plus) and (feature.name not in _BINARY or is_named(feature.minus))


class _Confusions:
    """For each symbol, the others that no feature sets apart from it yet."""

    def __init__(self, symbols: Sequence[Symbol]) -> None:
        self.alike = [_class_of([other != symbol for other in symbols]) for symbol in symbols]

    def separate(self, feature: Feature) -> None:
        for i in feature.plus:
            self.alike[i] -= feature.minus
        for i in feature.minus:
            self.alike[i] -= feature.plus

    def outside(self, plus: Members) -> Members:
        """The symbols that are not in this class, and are confused with one that is."""
        return frozenset(other for i in plus for other in self.alike[i]) - plus


def _distinguishing(
    symbols: Sequence[Symbol], kept: Sequence[Feature], spare: Sequence[Feature]
) -> list[Feature]:
    """The kept features, and what it takes to tell apart the symbols that they confuse.

    A trait such as `lowered` is minus only where that matters, which adds the fewest classes.
    """
    confusions = _Confusions(symbols)
    for feature in kept:
        confusions.separate(feature)
    features: dict[str, Feature] = {}
    for feature in (*kept, *spare):
        confused = confusions.outside(feature.plus)
        if feature.name in _BINARY:
            confused &= feature.minus
        if confused or feature in kept:
            features[feature.name] = feature._replace(minus=feature.minus | confused)
            confusions.separate(features[feature.name])
    for name, plus in _traits(symbols).items():
        if confused := confusions.outside(plus):
            while name in features:
                name += "_mark"
            features[name] = Feature(name, plus, confused)
            confusions.separate(features[name])
    return list(features.values())


def _traits(symbols: Sequence[Symbol]) -> dict[str, Members]:
    """The class of each trait. Those that only say how a symbol is written come last."""
    classes: dict[str, set[int]] = {}
    for i, symbol in enumerate(symbols):
        for trait in traits_of(symbol):
            classes.setdefault(trait, set()).add(i)

    def rank(trait: str) -> tuple[bool, bool, bool, int, str]:
        numeric = trait.startswith("before_") or "mark_" in trait
        spelling = trait.startswith("letter")
        return (numeric, spelling, trait in TERMS_OF_LETTERS, len(classes[trait]), trait)

    return {trait: frozenset(classes[trait]) for trait in sorted(classes, key=rank)}


def is_denial(literal: str) -> bool:
    """Whether it only says what a segment is not. Of a feature with an unknown name, none does."""
    feature = standard_name(literal[1:])
    names_a_class = feature in _BINARY or feature in ("long", "stress")
    return literal[0] == "-" and feature in FEATURES and not names_a_class
