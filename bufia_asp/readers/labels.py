"""Word lists with a column that says which words are licit."""

from bufia_asp.base.errors import BufiaError, Choice
from bufia_asp.factors.words import Words
from bufia_asp.readers.numbers import cells_in

_STATUS = {
    **dict.fromkeys(["licit", "legal", "grammatical", "attested", "true", "yes", "1"], True),
    **dict.fromkeys(["illicit", "illegal", "ungrammatical", "false", "no", "0"], False),
}


# Such a column may as well say whether a word is a loan, or a noun.
_VAGUE = {"yes", "no", "1", "0"}
_LABEL_HEADERS = ("label", "status", "judgement", "judgment", "licit", "legal", "grammatical")


def status_of(label: str) -> bool | None:
    """Whether a label means licit or illicit, if it means either."""
    return _STATUS.get(label.casefold())


def label_columns(words: Words, vague_too: bool) -> list[str]:
    """The columns that hold nothing but labels, and call some word illicit."""
    found = []
    for name, cells in words.columns.items():
        labels = {cell.casefold() for cell in set(cells) if cell}
        if labels <= _VAGUE and not vague_too:
            continue
        if set(map(status_of, labels)) in ({False}, {True, False}):
            found.append(name)
    return found


def require_attested(words: Words) -> Words:
    """A learner takes every word for licit, so none may be labelled otherwise."""
    for name in label_columns(words, vague_too=False):
        if name.isdecimal() or name.casefold() in _LABEL_HEADERS:
            cells = words.columns[name]
            word = next(word for word, cell in enumerate(cells) if status_of(cell) is False)
            raise words.error(
                word,
                f"this word is labelled {cells[word]}; leave such words out with "
                f"--where '{name}!={cells[word]}', or use identify, which learns from both kinds",
            ).offering(Choice("Leave such words out", "where", f"{name}!={cells[word]}"))
    return words


def label_groups(words: Words, label: str | int | None) -> dict[str, list[int]]:
    """The words that have each label. Its column need not be named if it is the only one."""
    if label is None and len(words.columns) != 1:
        raise BufiaError("say which column holds the labels: --label NAME", words.source)
    groups: dict[str, list[int]] = {}
    cells = cells_in(words, next(iter(words.columns)) if label is None else label)
    for word, cell in enumerate(cells):
        if not cell:
            raise words.error(word, "this word has no label; add one")
        groups.setdefault(cell, []).append(word)
    return groups
