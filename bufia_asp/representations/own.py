"""A word model that the user wrote in ASP."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

from bufia_asp.base import limits
from bufia_asp.base.declarations import OWN
from bufia_asp.base.errors import BufiaError, suggestion
from bufia_asp.factors.bundles import Bundle
from bufia_asp.factors.factor import Factor
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.shapes import SLOT, Shape, links
from bufia_asp.factors.words import Corpus, Words
from bufia_asp.ipa.letters import letters
from bufia_asp.readers.segmentation import encode
from bufia_asp.readers.transcription import Transcription
from bufia_asp.representations.building import StructureBuilder, no_structure, with_structures
from bufia_asp.representations.given import MARKS, GivenWord, WordReader
from bufia_asp.representations.guess import Guess, View
from bufia_asp.representations.interface import (
    BREAK,
    CHILD,
    COLUMN,
    STRESS,
    SYMBOL,
    TONE,
    UNDERLYING,
)
from bufia_asp.representations.model import Model, Space
from bufia_asp.representations.parts import space_of
from bufia_asp.representations.permuting import Samples, shuffled_samples
from bufia_asp.representations.rules import Rules
from bufia_asp.representations.transcribing import transcribed_pairs, with_cells_apart
from bufia_asp.settings import Settings

_LONGEST_SEGMENT = 3
"""In letters, as in ARPAbet's AA1."""


@dataclass(frozen=True)
class OwnModel(Model):
    name = OWN

    written: Rules

    @property
    def rules(self) -> Rules:
        return self.written

    @property
    def text(self) -> str:
        return self.rules.text

    @property
    def reads(self) -> frozenset[str]:
        return self.rules.reads - {SYMBOL}

    @property
    def unit(self) -> str:
        if CHILD in self.reads:
            return "nodes"
        return "pairs" if UNDERLYING in self.reads else "segments"

    @property
    def refuses(self) -> Mapping[str, str]:
        if CHILD in self.reads:
            return {**super().refuses, "ipa": "a tree's categories are not in the IPA"}
        return super().refuses

    @property
    def plain_forms(self) -> bool:
        return self.reads <= {BREAK, STRESS}

    def transcribed(
        self, words: Words, transcription: Transcription, known: Collection[str] = ()
    ) -> Words:
        if not transcription.changed():
            return words
        if UNDERLYING in self.reads:
            return transcribed_pairs(self._reader(words, known), transcription, known)
        return transcription.apply(with_cells_apart(words, self.rules.columns), known)

    def bare(self, words: Words) -> Words:
        if UNDERLYING not in self.reads:
            return words
        _, given = self._given(words, FeatureTable.of(()), True)
        spellings = [" ".join(word.segments) for word in given.values()]
        return words.subset(list(given)).respelled(spellings)

    def read(self, words: Words, table: FeatureTable, grow: bool, settings: Settings) -> Corpus:
        corpus, given = self._given(words, table, grow)
        return self._built(corpus, given, settings)

    def sequences(self, corpus: Corpus) -> Sequence[Sequence[str]]:
        _, given = self._given(corpus.words, corpus.table, False)
        return [word.symbols for word in given.values()]

    def shuffled(self, corpus: Corpus, samples: Samples, close: bool, settings: Settings) -> Corpus:
        _, given = self._given(corpus.words, corpus.table, False)
        words = shuffled_samples([*given.values()], samples, corpus.table, close)
        blank = Corpus.of_codes([""] * len(words), corpus.table)
        return self._built(blank, dict(enumerate(words)), settings)

    def _built(self, corpus: Corpus, given: Mapping[int, GivenWord], settings: Settings) -> Corpus:
        builder = StructureBuilder(self.rules, corpus.table, settings.boundaries)
        built = dict(zip(given, builder.structures([*given.values()]), strict=True))
        unread = no_structure("")
        return with_structures(corpus, [built.get(word, unread) for word in range(len(corpus))])

    def space(self, corpus: Corpus, settings: Settings) -> Space:
        if settings.k > limits.GRAPH_WIDTH:
            raise BufiaError(f"with your own model, k may be {limits.GRAPH_WIDTH} at most")
        view = View(self, corpus.table, settings)
        return space_of(Guess([view], limits.SHAPE_LENGTH, values=self._values(corpus)), corpus)

    def checked(self, factor: Factor, table: FeatureTable) -> Factor:
        """A name that is a segment, and none of the model's labels, means that segment."""
        names = self.rules.names | self.rules.strings.difference(table.symbols)
        bundles = iter(super().checked(factor, table).bundles)
        nodes: list[tuple[str, Bundle | None]] = []
        for label in factor.shape.labels:
            if label == SLOT:
                nodes.append((SLOT, next(bundles)))
            elif label in table.segments and label not in self.rules.names:
                nodes.append((SLOT, Bundle(segments=(label,))))
            else:
                self._require_name("label", label, names, table)
                nodes.append((label, None))
        for relation, _, _ in factor.shape.edges:
            self._require_name("relation", relation, names, table)
        shape = Shape(tuple(label for label, _ in nodes), factor.shape.edges)
        kept = tuple(bundle for _, bundle in nodes if bundle is not None)
        return factor._replace(shape=shape, bundles=kept)

    def segments_in(self, factor: Factor) -> list[str]:
        """A name that is long, or much like one of the model's, is taken for a misspelt label."""
        if self.reads & {COLUMN, TONE}:
            return []  # Any value may be a label.
        names = self.rules.names
        return [
            label
            for label in factor.shape.labels
            if label not in (SLOT, *names) and not label.isdecimal()
            if len(letters(label)) <= _LONGEST_SEGMENT
            and not get_close_matches(label, names, cutoff=0.7)
        ]

    def as_strings(self, shapes: Iterable[Shape]) -> bool:
        from bufia_asp.representations.inspection import string_relations

        if self.reads:
            return False
        relations, only_segments = string_relations(self.rules)
        for shape in shapes:
            joins = links(shape)
            if joins is None or not relations.issuperset(joins) or not (joins or only_segments):
                return False
        return bool(relations)

    def _require_name(
        self, kind: str, name: str, names: frozenset[str], table: FeatureTable
    ) -> None:
        """A name comes from the model's text, unless the model computes it or passes it on."""
        passed_on = {*table.literals, *(value for _, value in MARKS.values())}
        if name in names or name in passed_on or not name.isidentifier():
            return
        if kind == "label" and self.reads & {COLUMN, TONE}:
            return
        if kind == "relation" and name in table.segments:
            return
        hint = suggestion(name, sorted(self.rules.names))
        raise BufiaError(f"the model makes no {kind} '{name}', so no word has this; {hint}")

    def _given(
        self, words: Words, table: FeatureTable, grow: bool
    ) -> tuple[Corpus, dict[int, GivenWord]]:
        """The words' segments over the table, and by number the words that could be read."""
        if not self.reads:
            corpus = encode(words, table, grow=grow)
            return corpus, {
                word: GivenWord.of_code(code, corpus.table)
                for word, code in enumerate(corpus.codes)
                if word not in corpus.unknown
            }
        reader = self._reader(words, table.segments)
        given: dict[int, GivenWord] = {}
        faults: dict[int, str] = {}
        for word in range(len(words)):
            try:
                given[word] = reader.read(word)
            except BufiaError as error:
                faults[word] = error.message
        if grow:
            seen = {segment for word in given.values() for segment in word.segments}
            new = sorted(seen.difference(table.symbols))
            table = FeatureTable.of([*table.segments, *new], (), words.source) if new else table
        unknown: dict[int, tuple[str, ...]] = dict.fromkeys(faults, ())
        for word, read in list(given.items()):
            if strange := tuple(s for s in read.segments if not table.numbers.get(s)):
                unknown[word] = strange
                del given[word]
        corpus = Corpus(words, table, [""] * len(words))
        return replace(corpus, unknown=unknown, faults=faults), given

    def _reader(self, words: Words, segments: Collection[str]) -> WordReader:
        return WordReader(words, frozenset(segments), self.reads, self.rules.columns)

    def _values(self, corpus: Corpus) -> dict[str, set[str]]:
        """The tones that the words have, and their values in each column."""
        values: dict[str, set[str]] = {}
        if not self.reads & {COLUMN, TONE}:
            return values
        _, given = self._given(corpus.words, corpus.table, False)
        for word in given.values():
            tones = [(TONE, mark.value) for mark in word.marks if mark.predicate == TONE]
            for name, value in [*word.columns, *tones]:
                values.setdefault(name, set()).add(value)
        for name, found in values.items():
            if len(found) > limits.SEGMENTS:
                raise BufiaError(
                    f"the model reads '{name}', which has {len(found):,} different values; "
                    f"the limit is {limits.SEGMENTS:,}"
                )
        return values
