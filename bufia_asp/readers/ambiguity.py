"""With no table to go by, several letters together may be one segment or several. Then we ask."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from bufia_asp.base.errors import BufiaError, Choice
from bufia_asp.factors.words import Words
from bufia_asp.ipa.letters import letter_count, letters
from bufia_asp.readers.appearance import looks_spaced, sample

# A raised nasal may belong to the letter after it, and several tone letters may be one tone.
_NEEDS_THE_IPA = re.compile("[ᵐᶬⁿᶯᶮᵑᶰ][^\\W\\dʰ-˿]|[˥-˩]{2}")
_BY_LETTERS = Choice("Each letter is a segment", "split", "letters")


def require_one_reading(words: Words, symbols: Collection[str]) -> None:
    """`symbols` are those that the words have on the likeliest reading."""
    if "." in "".join(words.spellings):
        _require_single_letters_between_dots(words)
    if not "".join(symbols).isascii() and not any(" " in text for text in words.spellings):
        _require_letters_that_part_plainly(words)
    if long := {symbol for symbol in symbols if len(letters(symbol)) > 1}:
        bare = [spelling.strip("# ") for spelling in words.spellings]
        _require_spaces_throughout(words, bare, long)
        require_one_word_on_a_line(words)
        _require_no_word_among_segments(words, bare, long)


def require_one_word_on_a_line(words: Words) -> None:
    """Where most lines have several words that do not recur, some may be spellings or glosses."""
    if words.spaced or words.joined:
        return
    lines = sample(words.spellings)
    wordlike = [[piece for piece in line.split() if letter_count(piece) > 2] for line in lines]
    crowded = [line for line, own in zip(lines, wordlike, strict=True) if len(own) > 1]
    pieces = [piece for own in wordlike for piece in own]
    recur = len(set(pieces)) < 0.8 * len(pieces)
    if len(crowded) >= max(2, len(lines) / 2) and not recur:
        word = next(w for w, text in enumerate(words.spellings) if text.startswith(crowded[0]))
        raise words.error(
            word,
            f"'{crowded[0][:40]}' looks like several words, as most lines do; put a tab before a "
            "gloss, or add --split letters for phrases, or --split spaces if each is one segment",
        ).offering(_BY_LETTERS, Choice("Spaces part the segments", "split", "spaces"))


def _one_or_several(words: Words, word: int, doubt: str, split: str) -> BufiaError:
    remedy = f"--split {split} if it is one segment, or --split letters if each letter is one"
    choice = Choice(f"{split.capitalize()} part the segments", "split", split)
    return words.error(word, f"{doubt} {remedy}").offering(choice, _BY_LETTERS)


def _require_single_letters_between_dots(words: Words) -> None:
    """Full stops may part segments or syllables."""
    for word, spelling in enumerate(words.spellings):
        if "." not in spelling.strip("."):
            continue
        for piece in re.split("[. ]", spelling):
            if letter_count(piece) > 1:
                doubt = f"'{piece[:40]}' stands beside a full stop; add"
                raise _one_or_several(words, word, doubt, "dots")


def _require_letters_that_part_plainly(words: Words) -> None:
    for word, spelling in enumerate(words.spellings):
        if found := _NEEDS_THE_IPA.search(spelling):
            message = f"'{found[0]}' may be one segment or not; add --ipa, or --split letters"
            raise words.error(word, message).offering(Choice("It is the IPA", "ipa"), _BY_LETTERS)


def _require_spaces_throughout(words: Words, bare: Sequence[str], long: set[str]) -> None:
    """Among spaced words, one without spaces may be a single segment, or may have been missed."""
    alone = long.intersection(bare)
    spaced = [spelling for spelling in bare if " " in spelling]
    if alone and looks_spaced(spaced):
        segments = set(" ".join(spaced).split())
        # Beside `SH` and `TH`, and with no `H`, a lone `CH` is a segment too.
        endings = {segment[-1] for segment in segments} - segments
        alone = {s for s in alone - segments if letter_count(s) > 2 or s[-1] not in endings}
    if alone and spaced:
        word = next(word for word, spelling in enumerate(bare) if spelling in alone)
        other = words.line(bare.index(spaced[0]))
        doubt = f"'{bare[word][:40]}' has no spaces, but line {other} has; add"
        raise _one_or_several(words, word, doubt, "spaces")


def _require_no_word_among_segments(words: Words, bare: Sequence[str], long: set[str]) -> None:
    """Segments recur. The words of a title, a phrase or a gloss mostly do not."""
    wordlike = {symbol for symbol in long if letter_count(symbol) > 3}
    if not wordlike:
        return
    counts = Counter(" ".join(bare).split())
    wordlike = {symbol for symbol in wordlike if counts[symbol] == 1}
    many = len(bare) > 2 and 3 * len(wordlike) > len(counts)
    if wordlike and (many or looks_spaced(bare)):
        word = next(word for word, text in enumerate(bare) if wordlike & set(text.split()))
        symbol = min(wordlike & set(bare[word].split()))
        doubt = f"'{symbol[:40]}' looks like a word; delete it, or add"
        raise _one_or_several(words, word, doubt, "spaces")
