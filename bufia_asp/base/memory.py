"""Keeping a result with the thing that it was computed from, for when it is asked for again."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Owner = TypeVar("Owner")
Arguments = TypeVarTuple("Arguments")


def remembered(owner: object, name: str, arguments: object, compute: Callable[[], T]) -> T:
    """Like a cached property of `owner`, but computed anew when the `arguments` change."""
    kept: tuple[object, T] | None = vars(owner).get(name)
    if kept is None or kept[0] != arguments:
        kept = vars(owner)[name] = arguments, compute()
    return kept[1]


def cached_method(method: Callable[[Owner, *Arguments], T]) -> Callable[[Owner, *Arguments], T]:
    """The results are freed with their owner. `cache` of a bound method would make a cycle."""

    @wraps(method)
    def cached(owner: Owner, /, *arguments: *Arguments) -> T:
        results: dict[object, T] = vars(owner).setdefault(f"_results_of_{method.__name__}", {})
        if arguments not in results:
            results[arguments] = method(owner, *arguments)
        return results[arguments]

    return cached
