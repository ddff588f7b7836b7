"""Keeping a result with the thing that it was computed from, for when it is asked for again."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def remembered(owner: object, name: str, arguments: object, compute: Callable[[], T]) -> T:
    """Like a cached property of `owner`, but computed anew when the `arguments` change."""
    kept: tuple[object, T] | None = vars(owner).get(name)
    if kept is None or kept[0] != arguments:
        kept = vars(owner)[name] = arguments, compute()
    return kept[1]
