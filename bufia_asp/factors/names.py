"""The usual names and abbreviations of features, and the vowels and consonants of any table."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache, reduce
from operator import or_

from bufia_asp.base.text import VOWEL_LETTERS
from bufia_asp.factors.bundles import Bundle
from bufia_asp.factors.features import FeatureTable

_ABBREVIATIONS = {
    "syllabic": "syl syll syllab vowel",
    "consonantal": "cons con cns consonant",
    "vocalic": "voc",
    "sonorant": "son sonor",
    "obstruent": "obs obstr",
    "approximant": "approx appr app",
    "continuant": "cont cnt contin",
    "delayed_release": "delrel dr delayed",
    "nasal": "nas",
    "liquid": "liq",
    "lateral": "lat",
    "rhotic": "rho rhot",
    "strident": "strid str",
    "sibilant": "sib",
    "voice": "voi voic voiced vce vcd periodicglottalsource",
    "spread_glottis": "sg spread spreadgl asp aspirated",
    "constricted_glottis": "cg constr constricted constrgl",
    "labial": "lab",
    "coronal": "cor",
    "dorsal": "dor dors",
    "palatal": "pal",
    "pharyngeal": "phar",
    "glottal": "glot",
    "anterior": "ant",
    "distributed": "dist distr",
    "high": "hi",
    "low": "lo",
    "back": "bk",
    "front": "fr frt",
    "round": "rd rnd rounded",
    "tense": "tns",
    "atr": "advancedtongueroot",
    "long": "length",
    "stress": "stressed",
    "primary": "main mainstress primarystress",
    "secondary": "secondarystress",
    "heavy": "weight",
    "click": "velaric",
}
_STANDARD = {
    spelling: name
    for name, others in _ABBREVIATIONS.items()
    for spelling in (name.replace("_", ""), *others.split())
}
# A vowel letter with an arch below or above it, among any other combining marks.
_NONSYLLABIC_VOWEL = re.compile(
    f"[yᵻᵿᴇ{''.join(sorted(VOWEL_LETTERS))}][\u0300-\u035b]*[\u032f\u0311]"
)


@lru_cache(maxsize=4096)
def standard_name(feature: str) -> str:
    """`delayed_release` for `delrel`, `DelRel` or `del rel`. An unknown name stays as it is."""
    return _STANDARD.get(re.sub(r"[\s._-]", "", feature.lower()), feature)


def feature_called(name: str, features: Iterable[str]) -> str | None:
    """Tables abbreviate differently, so `syl` and `syllabic` both name whichever is there."""
    alike = {feature for feature in features if standard_name(feature) == standard_name(name)}
    if name in alike:
        return name
    return alike.pop() if len(alike) == 1 else None


def feature_spellings(features: Collection[str]) -> dict[str, str]:
    """For each usual name of one of these features, in lower case and unspaced, that feature."""
    called = {spelling: feature_called(spelling, features) for spelling in _STANDARD}
    return {spelling: feature for spelling, feature in called.items() if feature}


@lru_cache(maxsize=16)
def standard_literals(table: FeatureTable) -> dict[str, int]:
    """The class of each literal, under its feature's standard name."""
    classes: dict[str, int] = {}
    for literal, mask in table.literals.items():
        classes.setdefault(literal[0] + standard_name(literal[1:]), mask)
    return classes


def vowels_and_consonants(table: FeatureTable) -> tuple[int, int] | None:
    """The classes `V` and `C`, or None if no feature says which segments are vowels."""
    bundles = major_classes(table)
    return (table.extension(bundles["V"]), table.extension(bundles["C"])) if bundles else None


@lru_cache(maxsize=16)
def kinds_of_syllable(table: FeatureTable) -> dict[str, int]:
    """Classes by stress and weight, if the table's symbols are syllables. `V` is any of them."""
    classes = standard_literals(table)

    def having(*literals: str) -> int:
        return reduce(or_, (classes.get(literal, 0) for literal in literals))

    stressed, every = having("+stress", "+primary", "+secondary"), classes["-wb"]
    if not stressed or having("-syllabic", "+consonantal"):
        return {}
    main = having("+primary") or stressed & ~having("+secondary")
    heavy = having("+heavy", "+superheavy", "+long", "-light")
    return {
        "V": every,
        "Stressed": stressed,
        "Unstressed": every & ~stressed,
        "Main": main,
        "Other": every & ~main,
        "Secondary": stressed & ~main,
        "Heavy": heavy,
        "Light": every & ~heavy if heavy else 0,
        "Superheavy": having("+superheavy"),
    }


@lru_cache(maxsize=16)
def major_classes(table: FeatureTable) -> Mapping[str, Bundle]:
    """The one definition of `V` and `C`. It is empty if no feature tells them apart.

    A non-syllabic vowel is neither: in `a i̯` it is part of the nucleus, but no syllable's peak.
    """
    if not (literals := syllabicity(table)):
        return {}
    syllabic, nonsyllabic = literals
    consonants = table.literals[nonsyllabic] & ~nonsyllabic_vowels(table)
    # The fewest literals come first, since a minimal constraint has none that is redundant.
    choices = [[nonsyllabic]]
    if "semivowel" in table.features:
        choices += [["-semivowel"], [nonsyllabic, "-semivowel"]]
    exact = (each for each in map(table.bundle, choices) if table.extension(each) == consonants)
    return {"C": next(exact, table.listing(consonants)), "V": table.bundle([syllabic])}


@lru_cache(maxsize=16)
def syllabicity(table: FeatureTable) -> tuple[str, str] | None:
    """The table's own literals for the vowels and for the other segments, if it has both kinds."""
    own = {each[0] + standard_name(each[1:]): each for each in reversed(table.literals)}
    classes = standard_literals(table)
    for vowel, consonant in (
        ("+syllabic", "-syllabic"),
        ("+vocalic", "-vocalic"),
        ("-consonantal", "+consonantal"),
    ):
        vowels = classes.get(vowel, 0)
        consonants = classes.get(consonant, 0) & ~nonsyllabic_vowels(table)
        # In a list of onsets, what is not consonantal is the glides.
        initials = {segment[0].lower() for segment in table.spell(vowels)}
        if vowels and consonants and (vowel == "+syllabic" or initials & VOWEL_LETTERS):
            return own[vowel], own[consonant]
    return None


def nonsyllabic_vowels(table: FeatureTable) -> int:
    """The class of the segments that are written as `i̯` is. The glides `j` and `w` are not."""
    marked = tuple(
        segment
        for segment in table.segments
        if _NONSYLLABIC_VOWEL.match(unicodedata.normalize("NFD", segment))
    )
    return table.extension(Bundle(segments=marked)) if marked else 0
