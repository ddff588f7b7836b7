"""Digits and punctuation that a list does not use as it uses its segments are asked about.

A segment turns up inside words, next to other segments. A count, a label or a star stands only at
their edges; a separator stands everywhere; and a remark, a variant or a bracket interrupts a word.
"""

import re
import unicodedata
from collections.abc import Collection, Sequence

from bufia_asp.base.errors import Choice
from bufia_asp.base.text import plural
from bufia_asp.factors.words import Words
from bufia_asp.readers.appearance import looks_spaced, sample, syllable_count
from bufia_asp.readers.transcription import Transcription
from bufia_asp.readers.unknown import without

# Boundaries, what any transcription may use beside its letters, and the schwa of ASCII ones.
_USUAL = "#.:'’‿◌@"
# Stars and the hyphens of affixes are spaced along with everything else.
_NEVER_LIKE_SEGMENTS = "*-"
# The IPA gives these a meaning wherever they stand.
_IN_THE_IPA = "()[]⁽⁾⁻‖↗↘↓↑⁀∅"
# Breaks between words and between morphemes, where the IPA or the format has them.
_BREAKS = "_-+="
_FEWEST_LETTERS = 4
# What holds of this share of the words is the list's habit.
_NEARLY_ALL = 0.9
_INTERRUPTION = re.compile(r"\(\w+\)|\[\w+\]|<\w+>|(?<=\w\w)[/,;_](?=\w\w)|(?<=\w)[-+=](?=\w)")
_ABBREVIATION = re.compile(r"(?m)^[^.\n]+\w\w,? +(\w+\.)+$")
# Between spaces, what follows a letter belongs to its segment, as in k> or AH0.
_PART_OF_A_SEGMENT = re.compile(r"(?<=[^\W\d])[^\w\s]+|(?<=[A-Z])\d")


def without_strays(words: Words, known: Collection[str], transcription: Transcription) -> Words:
    """The words, or an error that names the stray mark. --skip-unknown skips its words."""
    text = "\n".join(words.spellings)
    characters = set(text)
    if len(words) < 2 or _is_formal(words, characters):  # One word shows no habits.
        return words
    characters -= {
        *"".join([*known, *words.cleaning.merge, *words.cleaning.skip_with]),
        *words.cleaning.as_segments,
    }
    if "." in characters:
        _require_no_abbreviation(words, text)
    characters -= {*_USUAL, *(_IN_THE_IPA if transcription.ipa else "")}
    marks = set(filter(_is_mark, characters))
    if not transcription.tone_marks:
        marks = {mark for mark in marks if not mark.isdigit()}
    strays = _strays(words, marks, transcription.ipa or words.has_breaks) if marks else {}
    if not strays:
        return words
    if words.cleaning.skip_unknown:
        kinds = " ".join(sorted(set(strays.values())))
        return without(words, strays, f"with a stray mark: {kinds}", {})[0]
    word = min(strays)
    count = sum(kind == strays[word] for kind in strays.values())
    raise words.error(word, _question(words, word, strays[word], count)).offering(
        Choice(f"Leave out {strays[word]}", "strip", strays[word]),
        Choice(f"Leave out {plural(count, 'such word')}", "skip_unknown"),
        _as_it_stands(strays[word]),
    )


def _as_it_stands(marks: str) -> Choice:
    return Choice(f"Read {marks} as it stands", "as_segments", marks)


def _strays(words: Words, marks: set[str], has_breaks: bool) -> dict[int, str]:
    """For each word with a stray mark, that mark. All digits count as one kind."""
    is_spaced = words.spaced or looks_spaced(words.spellings)
    forms = words.spellings
    if is_spaced:
        forms = _PART_OF_A_SEGMENT.sub("", "\n".join(forms)).split("\n")
    digits = "".join(sorted(filter(str.isdigit, marks)))
    edges = "".join(marks) + "#. "
    strays: dict[int, str] = {}
    for kind in [digits, *sorted(marks.difference(digits))]:
        having = [word for word, form in enumerate(forms) if _has(form, kind)]
        if not having:
            continue
        if kind == digits:
            if _are_tones(words, having):
                continue
        elif kind == '"' and 2 * len(having) > len(words):
            continue  # SAMPA's mark of stress, which may always come first.
        elif not is_spaced:
            _require_no_separator(words, kind, having)
        elif kind not in _NEVER_LIKE_SEGMENTS and sum(kind in forms[w].split() for w in having) > 1:
            continue  # It recurs between spaces, as the segments do.
        outside = [word for word in having if not _has(forms[word].strip(edges), kind)]
        # Compounds have hyphens too, so an affix is told by its own.
        marks_affixes = kind in _NEVER_LIKE_SEGMENTS and not is_spaced
        if marks_affixes:
            outside = [word for word in having if kind in (forms[word][0], forms[word][-1])]
        if marks_affixes or len(outside) >= _NEARLY_ALL * len(having):
            strays |= dict.fromkeys(outside, kind)
        if 2 * len(having) < len(words) and not (has_breaks and kind in _BREAKS):
            strays |= {word: kind for word in having if _interrupts(kind, forms[word])}
    return strays


def _has(form: str, kind: str) -> bool:
    return any(mark in form for mark in kind)


def _is_formal(words: Words, characters: set[str]) -> bool:
    """In a formal language, which has few letters or none, anything may be a symbol."""
    with_letters = [any(map(str.isalpha, word)) for word in sample(words.spellings)]
    letters = sum(map(str.isalpha, characters))
    return letters < _FEWEST_LETTERS or 2 * sum(with_letters) < len(with_letters)


def _require_no_abbreviation(words: Words, text: str) -> None:
    if found := _ABBREVIATION.search(text):
        raise words.error(
            text.count("\n", 0, found.start()),
            f"'{found[0][:40]}' ends in an abbreviation; put a tab before it, or add "
            "--as-segments . if that is a word",
        ).offering(_as_it_stands("."))


def _is_mark(character: str) -> bool:
    """A digit, punctuation or a sign. Tone letters and the like are modifier symbols."""
    category = unicodedata.category(character)
    return category[0] in "NPS" and (category != "Sk" or character.isascii())


def _are_tones(words: Words, having: Sequence[int]) -> bool:
    """A tone too stands only at the edge, if nearly every word is one syllable and has one."""
    short = [word for word in having if syllable_count(words.spellings[word]) <= 1]
    return len(short) >= _NEARLY_ALL * len(words)


def _interrupts(kind: str, form: str) -> bool:
    return any(kind in (found[0], found[-1]) for found in _INTERRUPTION.findall(form))


def _require_no_separator(words: Words, mark: str, having: Sequence[int]) -> None:
    parted = [form.replace(mark, " ") for form in sample(words.spellings)]
    if 2 * len(having) > len(words) and looks_spaced(parted):
        raise words.error(
            having[0],
            f"'{mark}' stands between the segments of '{words.spellings[having[0]][:40]}'; add "
            f"--split '{mark}' if it parts them, or --as-segments '{mark}' if it is one",
        ).offering(Choice(f"{mark} parts the segments", "split", mark), _as_it_stands(mark))


def _question(words: Words, word: int, kind: str, count: int) -> str:
    form = words.spellings[word]
    if kind.isdigit():
        cause = "has a number at its edge alone, like a count or a label"
    elif kind == "*":
        cause = "is starred, like a form that is illicit or reconstructed"
    else:
        cause = f"has '{kind}' where the list has no segment like it"
    remedies = [
        f"--strip '{kind}' to leave that out",
        f"--skip-unknown to leave out {plural(count, 'such word')}",
        f"--as-segments '{kind}' to read it as it stands",
    ]
    if re.search(r" \d[\d.]*$", form) and not words.columns:
        remedies.insert(0, "--counts 2 if it is a count")
    message = f"'{form[:40]}' {cause}; add {', or '.join(remedies)}"
    if not words.taken:
        message += ". Those are options of read_words; or give each word as a list of segments"
    return message
