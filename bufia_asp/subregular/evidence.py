"""What a decision comes with: the width, and words that show why no less will do."""

from typing import NamedTuple

from bufia_asp.index.paths import Columns
from bufia_asp.subregular.minimal import MinimalAutomaton


class JudgedWord(NamedTuple):
    """A word. With a loop it is endlessly many: the prefix, the loop once or more, the suffix."""

    licit: bool
    prefix: Columns
    loop: Columns = ()
    suffix: Columns = ()

    @property
    def word(self) -> Columns:
        return self.prefix + self.loop + self.suffix


class ClassDecision(NamedTuple):
    k: int | None
    """The least width, if the language is in the class."""
    examples: list[JudgedWord]
    """An illicit word, and licit ones that have all its narrower factors between them."""
    automaton: MinimalAutomaton
    """The one that it was decided on. Under a tier, the other columns stay in their state."""
    tier: tuple[int, ...] | None = None
    """The columns on the tier, if the class has one."""
    salience: tuple[JudgedWord, ...] = ()
    """For each of those in turn, a word with it, and that word without it. Just one is licit."""
