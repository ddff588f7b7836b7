"""The characters of a transcription that are no letters, and what people type in their place."""

import re
import unicodedata

from bufia_asp.ipa.chart import OBSTRUENTS
from bufia_asp.ipa.letters import TIE_BARS

PRIMARY = "ˈ"
SECONDARY = "ˌ"
APOSTROPHES = "'’ʼ"
VOICELESS = "\N{COMBINING RING BELOW}"
STEPS = "ꜜꜛ↓↑"

SYLLABLE_BREAK = "."
MORPHEME_BREAK = "+"
WORD_BREAK = "_"
BREAKS = {
    ".": SYLLABLE_BREAK,
    **dict.fromkeys("+-=–‐‑", MORPHEME_BREAK),
    **dict.fromkeys(" _", WORD_BREAK),
}

# Pitch runs from 1, the lowest, to 5.
ACCENTS = {
    "\u030b": "5", "\u0301": "4", "\u0304": "3", "\u0300": "2", "\u030f": "1",
    "\u0302": "42", "\u030c": "24", "\u1dc4": "34", "\u1dc5": "23", "\u1dc6": "32",
    "\u1dc7": "43", "\u1dc8": "242", "\u1dc9": "424",
}  # fmt: skip
TONE_OF_PITCH = str.maketrans("12345", "BLMHT")
LEVELS = "˩˨˧˦˥꜖꜕꜔꜓꜒⁰¹²³⁴⁵⁶⁷⁸⁹0123456789"
DIGITS = str.maketrans(LEVELS, "12345" * 2 + "0123456789" * 2)

# Patterns. A diacritic is a combining mark or a modifier letter, but for stress and tone letters.
COMBINING = "[\u0300-\u035b\u035d-\u0360\u0362-\u036f\u1ab0-\u1aff\u1dc0-\u1dff]"
# The ʻokina and the half rings ʽ ʾ ʿ are left out: they are consonants of other alphabets.
_MODIFIERS = (
    "\u02b0-\u02ba\u02bc\u02c0-\u02c7\u02c9-\u02cb\u02cd-\u02e4\u02ea-\u02ff"
    "\u1d2c-\u1d6a\u1d9b-\u1dbf"
)
DIACRITIC = f"(?:{COMBINING}|[{_MODIFIERS}\U00010780-\U000107baⁿⁱ𝆑{STEPS}:'’])"
TONE = f"[{LEVELS}][{LEVELS}ˀ]*"
_SANDHI = re.compile(f"(?<![{LEVELS}])(?<![{LEVELS}] )[{LEVELS}][{LEVELS} ]*+(?:⁻|-(?=[{LEVELS}]))")

_VARIANTS = {
    # Keyboards lack these.
    "g": "ɡ", ":": "ː", "'": "ʼ", "’": "ʼ", "ǝ": "ə", "↓": "ꜜ", "↑": "ꜛ", "ε": "ɛ", "γ": "ɣ",
    # Ligatures, and older and Americanist letters.
    "ʧ": "tʃ", "ʤ": "dʒ", "ʦ": "ts", "ʣ": "dz", "ʨ": "tɕ", "ʥ": "dʑ", "ɚ": "ə˞", "ɝ": "ɜ˞",
    "ɩ": "ɪ", "ɷ": "ʊ", "ᴜ": "ʊ", "ı": "ɯ", "ł": "ɬ", "ƛ": "tɬ", "ˁ": "ˤ", "∅": "◌",
    "s\u030c": "ʃ", "z\u030c": "ʒ", "c\u030c": "tʃ", "j\u030c": "dʒ", "n\u0303": "ɲ",
    # One diacritic above the letter, below it or beside it.
    "\u030a": "\u0325", "\u030d": "\u0329", "\u0311": "\u032f", "\u0346": "\u032a",
    "˔": "\u031d", "˕": "\u031e", "˖": "\u031f", "˗": "\u0320",
    # Unicode takes this letter apart, but the chart does not.
    "c\u0327": "ç",
}  # fmt: skip
_VARIANT = re.compile("|".join(_VARIANTS))


def decomposed(text: str) -> str:
    return unicodedata.normalize("NFD", text)


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def standard(text: str) -> str:
    """The text decomposed, with the chart's own character for each typing variant."""
    return _VARIANT.sub(lambda found: _VARIANTS[found[0]], decomposed(text))


def variants_of(symbol: str) -> set[str]:
    """Other ways in which people type a symbol. Not every reader takes each of them."""
    pairs = [*_VARIANTS.items(), *((tie, "") for tie in TIE_BARS), tuple(TIE_BARS)]
    found = {decomposed(symbol)}
    for typed, meant in pairs * 2:
        found |= {text.replace(typed, meant) for text in found}
        if meant:
            found |= {text.replace(meant, typed) for text in found}
    return set(map(composed, found)) - {symbol, ""}


def surface_tones(text: str) -> str:
    """Where sandhi is written as `²¹⁴⁻²¹`, only the tone that is spoken."""
    return _SANDHI.sub("", text)


def bears_tone(letter: str) -> bool:
    """On an obstruent an accent is spelling, as in `ś` and `č`."""
    return standard(letter)[0] not in OBSTRUENTS


def without_stress(text: str) -> str:
    return text.replace(PRIMARY, "").replace(SECONDARY, "")


def without_tones(text: str) -> str:
    """The text less its tone letters, digits, steps and tone accents. Other marks stay."""

    def unaccented(found: re.Match[str]) -> str:
        letter, marks = found.groups()
        if not bears_tone(letter):
            return found[0]
        return letter + "".join(mark for mark in marks if mark not in ACCENTS)

    text = re.sub(f"{TONE}|[{STEPS}]", "", surface_tones(decomposed(text)))
    return composed(re.sub(f"(.)({COMBINING}+)", unaccented, text))
