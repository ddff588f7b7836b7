"""Reading syllabified words with tone marks into syllables, moras and tones."""

import re
import unicodedata

from bufia_asp.base.errors import BufiaError

SYLLABLE = "syllable"
MORA = "mora"

_MARKS = {
    "\u0301": "H", "\u0300": "L", "\u0304": "M", "\u030b": "T", "\u030f": "B",
    "\u0302": "HL", "\u030c": "LH", "\u1dc4": "MH", "\u1dc5": "LM", "\u1dc6": "ML",
    "\u1dc7": "HM", "\u1dc8": "LHL", "\u1dc9": "HLH",
}  # fmt: skip
_LEVELS = str.maketrans("˩˨˧˦˥⁰¹²³⁴⁵⁶⁷⁸⁹", "123450123456789")
_VOWELS = frozenset("aeiouɑɐɒæɛɜɞəǝɘɵɤɨɪɩʉʊʋɯʏøœɶɔʌıɿʅᵻɚɝ") - {"ʋ"}
# These letters bear a tone when they are marked; on any other, as in š, a mark is spelling.
_SONORANTS = frozenset("ymnŋɲɱlr")
_LENGTH = "ː:"


def tokens(word: str, moraic_codas: bool, unmarked: str | None) -> list[str]:
    """`mâi` is `syllable mora H mora L`: each unit, followed by what belongs to it."""
    text = unicodedata.normalize("NFD", word.strip("# ")).lower().translate(_LEVELS)
    if marks := set(text) & set("!ꜜꜛꜝ↓↑"):
        raise BufiaError(f"steps such as {min(marks)} cannot be read; write a tone of their own")
    result = []
    for syllable in re.findall(r"[^.\s\d-]+\d*|\d+", text):
        result.append(SYLLABLE)
        for melody in _moras(syllable, moraic_codas, unmarked):
            result += [MORA, *melody]
    if not result:
        raise BufiaError("this word has no syllables; delete the line")
    return result


def _moras(syllable: str, moraic_codas: bool, unmarked: str | None) -> list[str]:
    """The tones of each mora."""
    shown = unicodedata.normalize("NFC", syllable)
    letters = syllable.rstrip("0123456789")
    moras: list[str] = []
    coda = False
    for letter, marks in re.findall(r"(.)([\u0300-\u036f\u1dc0-\u1dff]*)", letters):
        tones = "".join(_MARKS.get(mark, "") for mark in marks)
        syllabic = "\u0329" in marks or (tones and letter in _SONORANTS)
        if (letter in _VOWELS and "\u032f" not in marks) or syllabic:
            if coda:
                raise BufiaError(f"'{shown}' has two nuclei; put a full stop between syllables")
            moras.append(tones)
        elif moras and not coda and letter in _LENGTH:
            moras.append("")
        elif moras and unicodedata.category(letter) in ("Ll", "Lo"):
            coda = True
    if not moras:
        raise BufiaError(f"'{shown}' has no vowel; a syllabic consonant needs a tone mark")
    moras += [""] * (coda and moraic_codas)
    if not any(moras):
        moras[0] = syllable[len(letters) :] or unmarked or ""
    elif letters != syllable:
        raise BufiaError(f"'{shown}' has both tone marks and tone numbers; keep one kind")
    if not any(moras):
        raise BufiaError(f"'{shown}' has no tone; mark it, or learn with --unmarked TONE")
    # A contour spreads rightward over unmarked moras, one tone to each.
    for i in range(len(moras) - 1):
        if moras[i] and not moras[i + 1]:
            moras[i], moras[i + 1] = moras[i][0], moras[i][1:] or moras[i]
    first = next(melody for melody in moras if melody)
    return [melody or first[0] for melody in moras]
