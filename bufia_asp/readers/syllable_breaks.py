"""The syllable breaks that a list marks with full stops, which reading leaves out of its words."""

import re
from itertools import accumulate, pairwise

from bufia_asp.factors.words import Corpus, length_of
from bufia_asp.ipa import splitting
from bufia_asp.ipa.letters import STRESSES

_MARKED = 0.3
"""In a list that marks its breaks, at least this share of the words have a full stop."""
_BREAK = re.compile(f"[.{STRESSES}]")


def marked_syllables(corpus: Corpus) -> list[list[str]]:
    """Each distinct word that has marks, as the codes of its syllables. A stress mark is one."""
    typed = corpus.words.typed
    if "." in corpus.table.numbers or sum("." in word for word in typed) < _MARKED * len(typed):
        return []
    found = []
    for word in corpus.firsts().values():
        pieces = _BREAK.split(splitting.cleaned(typed[word]))
        ends = [*accumulate(filter(None, map(_length, pieces)), initial=1)]
        code = corpus.codes[word]
        # A phrase, or a word with a remark, was read otherwise than it is cut here.
        if "." in typed[word] and ends[-1] == 1 + length_of(code):
            found.append([code[start:end] for start, end in pairwise(ends)])
    return found


def _length(syllable: str) -> int:
    is_spaced = " " in syllable or not syllable
    return len(syllable.split() if is_spaced else splitting.split_joined(syllable))
