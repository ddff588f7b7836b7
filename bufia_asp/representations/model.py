"""What the search needs from a word model."""

from typing import NamedTuple, Protocol

from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.shapes import Shape
from bufia_asp.factors.words import Corpus, Words


class FormShape(NamedTuple):
    """Forms are all the ways to fill these shapes. A whole word has its boundaries in place."""

    shape: Shape
    boundaries: tuple[bool, ...] | None = None


class Space(NamedTuple):
    """The shapes of factors, and of forms. Without the latter, every factor is its own form."""

    shapes: list[Shape]
    forms: list[FormShape]


class Model(Protocol):
    def read(self, words: Words, table: FeatureTable, grow: bool) -> Corpus:
        """The words as structures; with `grow`, symbols that the table lacks join it."""

    def space(self, corpus: Corpus) -> Space: ...

    def admits(self, shape: Shape) -> bool:
        """Whether a connected part of a factor counts as a factor."""
