"""Keeps things that are costly to make for as long as frames go on asking for them."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

SPARE = 1500  # things kept although the latest frame did not ask for them

Key = TypeVar("Key", bound=Hashable)
Thing = TypeVar("Thing")


class Recent(Generic[Key, Thing]):
    def __init__(self, make: Callable[[Key], Thing]) -> None:
        self._make = make
        self._kept: dict[Key, Thing] = {}

    def for_frame(self, keys: Sequence[Key]) -> list[Thing]:
        kept = self._kept
        things = [
            kept[key] if key in kept else kept.setdefault(key, self._make(key)) for key in keys
        ]
        if len(kept) > len(keys) + SPARE:
            self._kept = dict(zip(keys, things, strict=True))
        return things
