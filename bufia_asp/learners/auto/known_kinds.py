"""The kinds of law that phonologists know, as far as each can be written down beforehand.

One is tried only if the table has the features that it names.
"""

from typing import NamedTuple

from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.names import feature_called
from bufia_asp.factors.syllables import CODA, ONSET
from bufia_asp.learners.auto.vocabulary import Vocabulary
from bufia_asp.notation.tiers import Constraint


class KnownKind(NamedTuple):
    name: str
    text: str
    """`Main` stands for a vowel with the main stress, and `Other` for any other.

    `Stressed` and `Unstressed` are what they say. The kinds of `identify` name a few more.
    """
    statement: str


# The search, the templates and pair_kinds.py find these in the form that suits a language.
SEARCHED = (
    KnownKind(
        "AgreeVoice",
        "[-sonorant,αvoice][-sonorant,-αvoice]",
        "adjacent obstruents agree in voicing",
    ),
    KnownKind(
        "AgreePlace",
        "[+nasal,αPlace][-sonorant,-continuant,-αPlace]",
        "a nasal has the place of a stop after it",
    ),
    KnownKind("NoGeminate", "C_i C_i", "no consonant stands beside itself"),
    KnownKind(
        "OnsetSonority", "[αsonority][<αsonority] in onset", "sonority does not fall in an onset"
    ),
    KnownKind(
        "CodaSonority", "[αsonority][>αsonority] in coda", "sonority does not rise in a coda"
    ),
    KnownKind("FinalDevoicing", "[-sonorant,+voice]#", "no word ends in a voiced obstruent"),
    KnownKind("InitialOnset", "# V", "every word begins with an onset"),
    KnownKind("NoFinalCoda", "C #", "every word ends in an open syllable"),
)
OF_SYLLABLES = (
    KnownKind("NoHiatus", "V $ V", "no two nuclei are neighbours"),
    KnownKind("NoTriple", "C C C", "no three consonants are neighbours"),
    KnownKind("ToneAfterSyllable", "{C V} $ {C V} | {C V} #", "a mark ends every syllable"),
    KnownKind(
        "OnsetVoice",
        "[-sonorant,αvoice][-sonorant,-αvoice] in onset",
        "the obstruents of an onset agree in voicing",
    ),
    KnownKind(
        "CodaVoice",
        "[-sonorant,αvoice][-sonorant,-αvoice] in coda",
        "the obstruents of a coda agree in voicing",
    ),
    KnownKind("TwoMoras", "[+syllabic,+long] C in rhyme", "a long vowel has no coda"),
    KnownKind(
        "ThreeMoras",
        "[+syllabic,+long] C C in rhyme",
        "a long vowel has at most one consonant in its coda",
    ),
    KnownKind("OpenDiphthong", "V V C in rhyme", "a diphthong has no coda"),
    KnownKind("StressToWeight", "[+syllabic,+stress,-long] $", "a stressed syllable is heavy"),
    KnownKind("MinimalWord", "# (C) (C) [+syllabic,-long] #", "no word is one light syllable"),
)
OF_STRESS = (
    KnownKind("InitialStress", "# Other", "the main stress is on the first syllable"),
    KnownKind("SecondStress", "# V Other", "the main stress is on the second syllable"),
    KnownKind("FinalStress", "Other #", "the main stress is on the last syllable"),
    KnownKind("PenultStress", "Other V #", "the main stress is on the penult"),
    KnownKind("AntepenultStress", "Other V V #", "the main stress is on the antepenult"),
    KnownKind(
        "TwoSyllableWindow", "Main V V", "the main stress is on one of the last two syllables"
    ),
    KnownKind(
        "ThreeSyllableWindow", "Main V V V", "the main stress is on one of the last three syllables"
    ),
    KnownKind("NonFinality", "V Main #", "the last of several syllables has no main stress"),
    KnownKind("Culminativity", "Main ... Main", "no word has two main stresses"),
    KnownKind("NoClash", "Stressed Stressed", "no two stressed syllables are neighbours"),
    KnownKind(
        "NoExtendedLapse",
        "Unstressed Unstressed Unstressed",
        "no three unstressed syllables are neighbours",
    ),
)
"""These are on a tier with one vowel for each nucleus."""

AFTER_A_SONORANT = "[+sonorant][+consonantal]"
"""Even where a word may begin with r t or m n, its middle is cut between the two."""
_FALLING_SONORITY = "[αsonority][<αsonority]"
_S_AND_A_STOP = "[+continuant,+sibilant][-sonorant,-continuant]"
_GLIDE, _SUFFIX = "[-syllabic,-consonantal]", "[-sonorant,+coronal]"
OF_MARGINS = {
    ONSET: (
        "[αsonority][>αsonority]",
        "[-sonorant][+liquid]",
        "[-sonorant,-sibilant][+liquid]",
        "[-sonorant,-continuant][+liquid]",
        "[-sonorant,-continuant][+nasal]",
        "[-sonorant][+sonorant,+continuant]",
        f"[+consonantal]{_GLIDE}",
        f"[-sonorant][+liquid]{_GLIDE}",
        "[+continuant,+sibilant]C",
        _S_AND_A_STOP,
        "[+continuant,+sibilant][-sonorant,-continuant,-voice]",
        f"{_S_AND_A_STOP}[+sonorant,+continuant]",
        f"{_S_AND_A_STOP}[+liquid]{_GLIDE}",
        f"*{_FALLING_SONORITY}",
        "*[αsonority][≤αsonority]",
        "*[-sonorant,αvoice][-sonorant,-αvoice]",
        "*[αPlace][αPlace]",
        "*[+labial][+labial]",
        "*[+coronal,-sibilant][+lateral]",
        "*C_i C_i",
    ),
    CODA: (
        _FALLING_SONORITY,
        "[+sonorant][-sonorant]",
        "[+nasal,αPlace][-sonorant,αPlace]",
        f"C{_SUFFIX}",
        f"C C{_SUFFIX}",
        f"[+sonorant][-sonorant]{_SUFFIX}",
        f"C C{_SUFFIX}{_SUFFIX}",
        "*[αsonority][>αsonority]",
        "*[αsonority][≥αsonority]",
        "*[-sonorant,αvoice][-sonorant,-αvoice]",
        "*C_i C_i",
    ),
}
"""The kinds of template and, with a star, of exception."""


def as_constraint(kind: KnownKind, vocabulary: Vocabulary) -> Constraint | None:
    main = _main_stress(vocabulary.table)
    text = kind.text.replace("Main", f"[+{main}]").replace("Other", f"[^+{main}]")
    text = text.replace("Stressed", "[+stress]").replace("Unstressed", "[-stress]")
    factor = vocabulary.factor(text)
    return factor and Constraint(factor, kind.name, minimal=False)


def _main_stress(table: FeatureTable) -> str:
    return feature_called("primary", table.features) or "stress"
