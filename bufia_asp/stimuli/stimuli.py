"""Drawing the words that a request asks for, kind by kind."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, TypeVar

import numpy as np

from bufia_asp.base import progress
from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.words import Corpus, characters_of, length_of
from bufia_asp.grammar.language import Language
from bufia_asp.grammar.loading import LanguageLike, load_pair
from bufia_asp.nonce.maker import Drawer, WordMaker
from bufia_asp.nonce.sampling import Template
from bufia_asp.readers.inputs import WordsLike, as_words, require_words
from bufia_asp.readers.unknown import require_known
from bufia_asp.representations.corpora import read_corpus
from bufia_asp.statistics.edits import substitutions
from bufia_asp.stimuli.design import Design, Kind, kinds_of
from bufia_asp.stimuli.matching import matched
from bufia_asp.stimuli.templates import templates_of
from bufia_asp.stimuli.wordlikeness import Wordlikeness

WordTuple = TypeVar("WordTuple", bound=tuple[str, ...])

_PAIRED_TOGETHER = 200
_FRUITLESS_BATCHES = 100


class Nonce(NamedTuple):
    word: str
    constraint: str = ""
    """The one constraint that it breaks, if one was chosen."""
    pair: str = ""
    """If pairs were asked for, a word one segment away that gets the other verdict."""
    set: int = 0
    """Matched words have the same number, from 1."""
    condition: str = ""
    length: int = 0
    neighbours: int = 0
    log_probability: float = 0


@dataclass
class Tally:
    """What became of the words of one kind."""

    drawn: int = 0
    real: int = 0
    found: int = 0
    exact: bool = True


class Stimuli:
    def __init__(self, grammar: Language, request: Design) -> None:
        self.grammar = grammar
        self.request = request
        others = [_beside(grammar, other) for other in (*request.licit_in, *request.illicit_in)]
        self.maker = WordMaker([grammar, *others], request.seconds)
        if not self.maker.plain and (request.pairs or request.lexicon is not None):
            raise BufiaError(
                "--pairs and --lexicon need words that are just strings of segments, "
                "and this model reads more than that"
            )
        self.kinds = kinds_of(request, self.maker)
        self.random = np.random.default_rng(request.seed)
        self.real = set() if request.avoid is None else self._real(request.avoid)
        self.lexicon = None
        self.asked = templates_of(grammar, self.maker.letters, request.lengths, request.templates)
        self.templates = self.asked
        """Those that were asked for, without the marginal segments."""
        if request.lexicon is not None:
            self.lexicon = Wordlikeness(
                require_known(self._strings(request.lexicon)), request.ngram
            )
            self.real.update(self.lexicon.codes)
            self.templates = [_without(self.lexicon.marginal, shape) for shape in self.asked]
        self.tallies = [Tally() for _ in self.kinds]
        self.words = self._sets() if request.matched else self._singles()
        if self.lexicon is not None:
            self.words = self._measured(self.words, self.lexicon)
        self.words = [self._spelled(nonce) for nonce in self.words]

    def _singles(self) -> list[Nonce]:
        words = []
        for number, kind in enumerate(self.kinds):
            progress.report(f"making words: {kind.condition}")
            for drawer in self.maker.drawers(kind.demands):
                tally = self.tallies[number] = Tally()
                streams = [self._rows(kind, drawer, shape, tally) for shape in self.templates]
                rows = list(islice(_in_turn(streams), self.request.count))
                tally.found, tally.exact = len(rows), drawer.exact
                if len(rows) == self.request.count or drawer.exact:
                    break
            words += [Nonce(word, kind.condition, pair) for word, pair in rows]
        return words

    def _sets(self) -> list[Nonce]:
        assert self.lexicon is not None
        progress.report("matching words")
        drawers = [next(self.maker.drawers(kind.demands)) for kind in self.kinds]
        streams = []
        for shape in self.templates:
            # An illicit word is improbable, so its match may be too rare to be drawn by its
            # probability. Words that are drawn evenly then make up the number.
            kinds = [
                [self._new(drawer, shape, tally, likely) for likely in (True, False)]
                for drawer, tally in zip(drawers, self.tallies, strict=True)
            ]
            streams.append(matched(kinds, self.lexicon, self._batch))
        sets = list(islice(_in_turn(streams, whole=True), self.request.count))
        for drawer, tally in zip(drawers, self.tallies, strict=True):
            tally.found, tally.exact = len(sets), drawer.exact
        return [
            Nonce(word, set=number, condition=kind.condition)
            for number, words in enumerate(sets, 1)
            for word, kind in zip(words, self.kinds, strict=True)
        ]

    @property
    def _batch(self) -> int:
        return self.maker.batch(self.request.count, len(self.templates))

    def _new(self, drawer: Drawer, template: Template, tally: Tally, likely: bool) -> Iterator[str]:
        """Words that are not real."""
        if likely and self.lexicon is not None:
            words = self.lexicon.likely(drawer, template, self._batch, self.random)
        else:
            words = drawer.words(template, self._batch, self.random)
        for word in words:
            tally.drawn += 1
            if self._key(word) in self.real:
                tally.real += 1
            else:
                yield word

    def _rows(
        self, kind: Kind, drawer: Drawer, template: Template, tally: Tally
    ) -> Iterator[tuple[str, str]]:
        """Words, each with its minimal pair if one is wanted."""
        words = self._new(drawer, template, tally, likely=True)
        if not self.request.pairs:
            yield from ((word, "") for word in words)
        together = min(_PAIRED_TOGETHER, self._batch)
        patience = _FRUITLESS_BATCHES
        while codes := list(islice(words, together)):
            pairs = list(self._paired(kind, codes, template))
            yield from pairs
            patience = _FRUITLESS_BATCHES if pairs else patience - 1
            if not patience:
                drawer.exact = False
                return

    def _paired(
        self, kind: Kind, codes: Sequence[str], template: Template
    ) -> Iterator[tuple[str, str]]:
        choices = [characters_of(mask) for mask in template]
        near = [other for code in codes for other in substitutions(code, choices)]
        wanted = self.maker.meets(kind.opposite, near) & [code not in self.real for code in near]
        merits = 1 + self.random.random(len(near))
        if self.lexicon is not None:
            merits = 10 ** self.lexicon.log_probabilities(near)
        merits[~wanted] = 0
        for row, of_one_word in enumerate(merits.reshape(len(codes), -1)):
            if of_one_word.any():
                yield codes[row], near[row * len(of_one_word) + int(of_one_word.argmax())]

    def _measured(self, words: Sequence[Nonce], lexicon: Wordlikeness) -> list[Nonce]:
        codes = [nonce.word for nonce in words]
        neighbours = lexicon.neighbours(codes).tolist()
        probabilities = lexicon.log_probabilities(codes).round(3).tolist()
        return [
            nonce._replace(length=length_of(nonce.word), neighbours=count, log_probability=value)
            for nonce, count, value in zip(words, neighbours, probabilities, strict=True)
        ]

    def _spelled(self, nonce: Nonce) -> Nonce:
        spell = self.maker.spell
        return nonce._replace(word=spell(nonce.word), pair=spell(nonce.pair))

    def _strings(self, words: WordsLike) -> Corpus:
        """Words as strings of the grammar's segments, whatever its model makes of them."""
        listed = require_words(as_words(words))
        return read_corpus(listed, self.maker.table, transcription=self.grammar.transcription)

    def _real(self, words: WordsLike) -> set[str]:
        listed = as_words(words)
        if self.maker.plain and len(listed):
            return set(self._strings(listed).codes)
        return set(map(self._key, listed.spellings))

    def _key(self, word: str) -> str:
        """What a word has in common with the same word in a list."""
        return word if self.maker.plain else "".join(word.split())


def _beside(grammar: Language, other: LanguageLike) -> Language:
    """Another grammar, which may borrow this one's table."""
    return load_pair(grammar, other)[1]


def _without(marginal: int, template: Template) -> Template:
    """A class that has only marginal segments was meant to."""
    return tuple((mask & ~marginal) or mask for mask in template)


def _in_turn(streams: list[Iterator[WordTuple]], whole: bool = False) -> Iterator[WordTuple]:
    """A row from each stream in turn. No first word comes twice; with `whole`, no word at all."""
    seen: set[str] = set()
    while streams:
        for stream in list(streams):
            for row in stream:
                words = row if whole else row[:1]
                if seen.isdisjoint(words):
                    seen.update(words)
                    yield row
                    break
            else:
                streams.remove(stream)
