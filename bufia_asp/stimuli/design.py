"""What a user may ask of `generate`, and the kinds of words that follow from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bufia_asp.base import limits
from bufia_asp.base.errors import BufiaError
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.grammar.loading import LanguageLike, find_constraint
from bufia_asp.languages.alphabets import FOREIGN
from bufia_asp.nonce.maker import Demand, WordMaker
from bufia_asp.readers.inputs import WordsLike
from bufia_asp.statistics.similarity import require_order

LICIT = "licit"
ILLICIT = "illicit"


@dataclass(frozen=True)
class Design:
    """`bufia generate --help` explains each field, as the option of the same name."""

    count: int = 10
    lengths: Sequence[int] = (4, 5, 6)
    templates: Sequence[str] = ()
    illicit: bool = False
    violate: Sequence[str | int] = ()
    balanced: bool = False
    pairs: bool = False
    avoid: "WordsLike | None" = None
    seed: int = 0
    lexicon: "WordsLike | None" = None
    matched: bool = False
    ngram: int = 2
    licit_in: Sequence[LanguageLike] = ()
    illicit_in: Sequence[LanguageLike] = ()
    seconds: float = 60

    def __post_init__(self) -> None:
        if not 0 <= self.count <= limits.GENERATED or self.seed < 0:
            raise BufiaError(f"ask for 0 to {limits.GENERATED:,} words, with a seed of 0 or more")
        require_order(self.ngram)
        if self.balanced and self.violate:
            raise BufiaError("--balanced takes every constraint in turn; leave out --violate")
        if self.matched and self.lexicon is None:
            raise BufiaError("--matched measures words against real ones; add --lexicon WORDS")
        if self.matched and self.pairs:
            raise BufiaError("a word's partner is --matched, or a minimal pair; leave out --pairs")

    @property
    def columns(self) -> list[str]:
        """The fields of a `Nonce` that the result has."""
        columns = ["set", "condition", "word"] if self.matched else ["word"]
        if not self.matched and (self.balanced or len(self.violate) > 1):
            columns.append("constraint")
        if self.pairs:
            columns.append("pair")
        if self.lexicon is not None:
            columns += ["length", "neighbours", "log_probability"]
        return columns


class Kind(NamedTuple):
    """A kind of word, and the kind that has the other verdict. Demands on side 0 come first."""

    condition: str
    """`licit`, `illicit`, or the one constraint that such a word violates."""
    demands: tuple[Demand, ...]
    opposite: tuple[Demand, ...]


def kinds_of(request: Design, maker: WordMaker) -> list[Kind]:
    """In order. Matched sets have a licit word before the illicit ones."""
    others = [
        Demand(side, tuple(maker.sides[side].hard), satisfied=side <= len(request.licit_in))
        for side in range(1, len(maker.sides))
    ]
    hard = tuple(maker.sides[0].hard)
    licit = (Demand(0, hard, True), *others)
    # Satisfying no constraints is not nothing: under a model, the word must have a structure.
    illicit = (Demand(0, (), True), Demand(0, hard, False), *others)
    if not request.balanced and not request.violate:
        kinds = [Kind(LICIT, licit, illicit), Kind(ILLICIT, illicit, licit)]
        if request.matched:
            return kinds
        return kinds[1:] if request.illicit else kinds[:1]

    grammar = maker.sides[0]
    if not isinstance(grammar, CompiledGrammar):
        raise BufiaError("an acceptor has no constraints to choose from; use --illicit")
    named = [find_constraint(grammar, wanted) for wanted in request.violate]
    own = [number for number in hard if grammar.entries[number][0].name != FOREIGN]
    chosen = list(dict.fromkeys(named)) or own
    kinds = []
    if request.matched:
        flawless = tuple(sorted({*hard, *chosen}))
        kinds.append(Kind(LICIT, (Demand(0, flawless, True), *others), illicit))
    for number in chosen:
        kept = tuple(other for other in hard if other != number)
        breaking = (Demand(0, kept, True), Demand(0, (number,), False), *others)
        mended = (Demand(0, (*kept, number), True), *others)
        kinds.append(Kind(grammar.labels[number], breaking, mended))
    return kinds
