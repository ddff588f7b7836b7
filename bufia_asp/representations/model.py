"""What the rest of the package needs from a word model."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from bufia_asp.base.declarations import Options
from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.shapes import SUCCESSOR, Shape
from bufia_asp.factors.words import Corpus, Words
from bufia_asp.readers.transcription import Transcription
from bufia_asp.representations.interface import BREAK
from bufia_asp.representations.permuting import Samples
from bufia_asp.settings import Settings

if TYPE_CHECKING:
    from bufia_asp.representations.rules import Rules


class FormShape(NamedTuple):
    """Forms are all the ways to fill these shapes. A whole word has its boundaries in place."""

    shape: Shape
    boundaries: tuple[bool, ...] | None = None


@dataclass(frozen=True)
class Space:
    """The shapes of factors, and of forms. Without the latter, every factor is its own form."""

    shapes: list[Shape]
    forms: list[FormShape]
    scope: str = ""
    """The words whose shapes these are, unless that is all words."""

    def of_width(self, width: int) -> Iterator[Shape]:
        """The shapes of one width, with any that were left out for containing an absent one."""
        return (shape for shape in self.shapes if shape.width == width)

    def violable(self, factors: Sequence[Factor]) -> list[Factor]:
        """The factors without those that merely restate the model, since no word has them."""
        return list(factors)

    def possible(self) -> str:
        """ASP that lets `form/1` and `fill/2` name only a form that some word contains."""
        return ""


@dataclass(frozen=True)
class Model(Options, ABC):
    """A representation. Its fields, made by `option`, are its own settings."""

    name: ClassVar[str]
    strings: ClassVar[bool] = False
    """Whether words are strings, on which there can be tiers and automata."""
    paired: ClassVar[bool] = False
    """Whether a word is an underlying form with its surface form, over a `PairTable`."""
    relation: ClassVar[str] = SUCCESSOR
    """What joins the bundles of a constraint that is written with no star and no dots."""

    @abstractmethod
    def read(self, words: Words, table: FeatureTable, grow: bool, settings: Settings) -> Corpus:
        """The words as structures; with `grow`, symbols that the table lacks join it."""

    @abstractmethod
    def space(self, corpus: Corpus, settings: Settings) -> Space: ...

    def checked(self, factor: Factor, table: FeatureTable) -> Factor:
        """A typed factor as it is meant. One that no word could contain is refused."""
        if factor.elastic:
            raise BufiaError("stars and options belong to the successor and precedence models")
        return factor

    def segments_in(self, factor: Factor) -> list[str]:
        """The bare names in a graph that can only be segments, where no table lists those."""
        return []

    def reading(self, transcription: Transcription) -> Transcription:
        """The transcription, as this model needs it: one that reads breaks must get them."""
        if transcription.ipa and BREAK in self.reads:
            return replace(transcription, breaks=True)
        return transcription

    @property
    def plain_forms(self) -> bool:
        """Whether a form is just a word's symbols, so that digits or brackets in it are strays."""
        return False

    def transcribed(
        self, words: Words, transcription: Transcription, known: Collection[str] = ()
    ) -> Words:
        """The words as `read` is to get them."""
        return transcription.apply(words, known)

    def bare(self, words: Words) -> Words:
        """Transcribed words as strings of their symbols alone, for making a table."""
        return words

    def structure(self, corpus: Corpus, word: int, settings: Settings) -> tuple[Shape, str]:
        """A word's skeleton, and the code of the symbols in its slots."""
        return corpus.skeletons[corpus.kinds[word]], corpus.codes[word]

    def sequences(self, corpus: Corpus) -> Sequence[Sequence[str]]:
        """Each word's symbols in order, in which to look for stems and affixes."""
        return [
            [corpus.table.symbols[ord(symbol)] for symbol in code[1:-1]] for code in corpus.codes
        ]

    @property
    def keeps_affixes(self) -> bool:
        """Whether its shuffle can leave some of those symbols in place."""
        return True

    @abstractmethod
    def shuffled(self, corpus: Corpus, samples: Samples, close: bool, settings: Settings) -> Corpus:
        """Each sample of the words in turn, with its symbols shuffled."""

    def shuffle_keeps(self, close: bool) -> str:
        if close:
            return "each word's pattern of consonants and vowels, and any structure given with it"
        return "the length of each word, and any structure given with it"

    def admits(self, shape: Shape) -> bool:
        """Whether a connected part of a factor counts as a factor."""
        return True

    def as_strings(self, shapes: Iterable[Shape]) -> bool:
        """Whether factors of these shapes ban just the words that they ban among strings."""
        return False

    def suited(self, settings: Settings) -> Settings:
        """The settings of `learn`, as this model needs them."""
        return settings

    def fitted(self, corpus: Corpus) -> Self:
        """The model with what it must remember of the training words."""
        return self

    def letters(self, table: FeatureTable) -> Mapping[str, Sequence[str]]:
        """What guessed words are spelled with, each with as many symbols for the rules."""
        return {segment: [segment] for segment in table.segments}

    @property
    def unit(self) -> str:
        """What those letters are called."""
        return "segments"

    @property
    def refuses(self) -> Mapping[str, str]:
        """The options of `learn` that have no meaning under this model, each with the reason."""
        return dict.fromkeys(["tiers", "discover_tiers"], "it is defined for strings alone")

    @property
    def rules(self) -> "Rules | None":
        """The ASP that builds a word's structure. Strings need none."""
        return None

    @property
    def reads(self) -> frozenset[str]:
        """The structure that it takes as given with a word, by the names in `interface`."""
        return frozenset()

    @property
    def text(self) -> str:
        """The rules that a grammar file must carry, for a model that is not built in."""
        return ""
