"""What a grammar says of syllables, line by line, in plain words."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import BOUNDARY_BIT
from bufia_asp.factors.names import nonsyllabic_vowels
from bufia_asp.factors.syllables import Template, sequences_of
from bufia_asp.notation.document import Document
from bufia_asp.notation.printing import break_text, nucleus_text, template_text
from bufia_asp.notation.tiers import Constraint
from bufia_asp.wording.abbreviations import in_turn
from bufia_asp.wording.nouns import noun
from bufia_asp.wording.sentences import Speaker

_SPELLED = 12


class SyllableLine(NamedTuple):
    text: str
    gloss: str


def syllable_lines(document: Document) -> Iterator[SyllableLine]:
    tier = document.syllable_tier
    if tier is None or tier.syllables is None:
        return
    table, syllables = document.table, tier.syllables
    segments = margins = document.mask(tier) & ~BOUNDARY_BIT
    for classes in sequences_of(syllables.nuclei, table):
        # A non-syllabic vowel that can join a nucleus is no consonant to a reader.
        for own in classes:
            margins &= ~own if len(classes) == 1 else ~(own & nonsyllabic_vowels(table))
    for nucleus in syllables.nuclei:
        gloss = _nuclei(document, nucleus, segments)
        yield SyllableLine(nucleus_text(nucleus), gloss)
    if syllables.breaks:
        breaks = table.extension(syllables.breaks)
        margins &= ~breaks
        gloss = f"{noun(table, breaks).one} parts two syllables"
        yield SyllableLine(break_text(syllables.breaks), gloss)
    for template in syllables.templates:
        gloss = _template(template, _sequences(document, template.factor, margins))
        yield SyllableLine(template_text(template), gloss)


def _nuclei(document: Document, nucleus: Factor, segments: int) -> str:
    """A few diphthongs are easier to read than the classes that they are made of."""
    phrases, spelled = [], []
    for each in nucleus.alternatives:
        sequences = sequences_of([each], document.table)
        own = ["".join(x) for one in sequences for x in product(*map(document.table.spell, one))]
        if each.width > 1 and len(own) <= _SPELLED:
            spelled += own
        else:
            phrases.append(_sequences(document, each, segments))
    if spelled:
        phrases.append(f"{'one of ' if spelled[1:] else ''}/{' '.join(spelled)}/")
    return "; or ".join(phrases) if all(phrases) else ""


def _template(template: Template, sequence: str) -> str:
    if not sequence:
        return ""
    places = {"initial": "at the start of", "medial": "inside", "final": "at the end of"}
    where = f"{places[template.where]} a word, " if template.where else ""
    return f"{where}never {sequence}" if template.exception else where + sequence


def _sequences(document: Document, factor: Factor, segments: int) -> str:
    """Its items are named as classes of these segments, which are all that it can match."""
    speakers = (
        Speaker(document.table, segments, Constraint(each), anywhere_later=False, contexts=False)
        for each in factor.alternatives
    )
    phrases = [in_turn(speaker) for speaker in speakers]
    return "; or ".join(phrases) if all(phrases) and not document.open else ""
