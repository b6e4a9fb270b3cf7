"""A cache for functions of immutable state, which is too large to hash."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def by_identity(function: Callable[[*Arguments], T], kept: int = 64) -> Callable[[*Arguments], T]:
    """Keeps results for the very same objects, and starts afresh at `kept`. One prompt asks for a roll many times."""
    results: dict[tuple[int, ...], tuple[T, object]] = {}

    @wraps(function)
    def cached(*arguments: *Arguments) -> T:
        key = tuple(map(id, arguments))
        if (found := results.get(key)) is None:
            if len(results) >= kept:
                results.clear()
            # The arguments are kept, so that no other object can take their ids.
            found = results[key] = function(*arguments), arguments
        return found[0]

    return cached
