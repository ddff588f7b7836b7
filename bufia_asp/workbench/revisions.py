"""What the user is working on, and what came before it."""

import time
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count

from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.words import Corpus, Words
from bufia_asp.grammar.claims import read_training
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.grammar.loading import parse
from bufia_asp.readers.entries import read_words
from bufia_asp.readers.inputs import require_words
from bufia_asp.readers.numbers import with_counts
from bufia_asp.workbench.materials import READING, Materials

_MOST_UNDONE = 200
_PAUSE_SECONDS = 1.5
"""What is typed with no longer pause than this is undone as a whole."""


@dataclass(frozen=True)
class Revision:
    materials: Materials = field(default_factory=Materials)
    text: str = ""
    """The grammar as it now stands."""
    original: str | None = None
    """The same as it was learned or opened. It is None until that has been done."""
    original_file: str = ""
    """What the commands call the original."""
    learned_by: str = ""
    """The command that learns the original, unless that is the user's own file."""

    @property
    def is_edited(self) -> bool:
        return self.text != (self.original or "")

    @property
    def grammar_file(self) -> str:
        """The name under which it is downloaded, and by which the commands know it."""
        return f"{self.materials.stem}-edited.grammar" if self.is_edited else self.original_file

    @property
    def grammar(self) -> CompiledGrammar:
        if self.original is None:
            raise BufiaError("there is no grammar yet; learn or open one under Words")
        return parsed(self.text)

    @property
    def words(self) -> Words:
        return _words_of(self.materials)

    @property
    def counted_words(self) -> Words:
        """With the frequencies that `test` would take from an obvious column."""
        return _counted_words_of(self.materials)

    @property
    def corpus(self) -> Corpus:
        return read_training(self.grammar, self.counted_words)

    @property
    def words_arguments(self) -> list[str]:
        """The word list and its options, as they are typed in a command."""
        words = self.materials.words
        return [words.name, *self.materials.arguments(READING)] if words else []


@lru_cache(maxsize=4)
def parsed(text: str) -> CompiledGrammar:
    return parse(text).compiled


@lru_cache(maxsize=1)
def _words_of(materials: Materials) -> Words:
    if (path := materials.path_of("words")) is None:
        raise BufiaError("this needs a word list; give one under Words")
    return require_words(read_words(path, **materials.keywords(READING)))


@lru_cache(maxsize=1)
def _counted_words_of(materials: Materials) -> Words:
    return with_counts(_words_of(materials))


class History:
    """Revisions to undo and redo. Each has a number that no other has had."""

    def __init__(self, first: Revision) -> None:
        self._numbers = count()
        self.done = [(next(self._numbers), first)]
        self.undone: list[tuple[int, Revision]] = []
        self._last_typed = -_PAUSE_SECONDS

    def add(self, revision: Revision) -> None:
        if revision != self.done[-1][1]:
            self.done = [*self.done[-_MOST_UNDONE:], (next(self._numbers), revision)]
            self.undone = []
        self._last_typed = -_PAUSE_SECONDS

    def amend(self, revision: Revision) -> None:
        self.done[-1] = next(self._numbers), revision

    def add_typed(self, revision: Revision) -> None:
        if time.monotonic() - self._last_typed < _PAUSE_SECONDS:
            self.amend(revision)
        else:
            self.add(revision)
        self._last_typed = time.monotonic()

    def undo(self) -> None:
        if self.done[1:]:
            self.undone.append(self.done.pop())
        self._last_typed = -_PAUSE_SECONDS

    def redo(self) -> None:
        if self.undone:
            self.done.append(self.undone.pop())
