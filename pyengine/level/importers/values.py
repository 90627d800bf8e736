"""What the names in a script can stand for."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from pyengine.errors import InputError, did_you_mean

MAX_WORK = 5_000_000  # values and characters; a few lines that double a list could ask for billions

Key = int | str


@dataclass(frozen=True)
class Unknown:
    """What we could not work out. That is no fault, unless a level needs it."""

    line: int
    complaint: str
    name: str = ""  # if it may be a slip of the finger...
    names: Iterable[str] = ()  # ...for one of these

    def __str__(self) -> str:
        return f"line {self.line}: {self.complaint}{did_you_mean(self.name, self.names)}"


@dataclass(eq=False, repr=False)
class Bundle:
    """An array or an object. To JavaScript both are values under keys."""

    line: int
    members: dict[Key, Value] = field(default_factory=dict)
    length: int = 0
    poured: bool = False  # into another, by ... or concat

    def put(self, key: Key, value: Value) -> None:
        self.members[key] = value
        if isinstance(key, int):
            self.length = max(self.length, key + 1)

    def push(self, values: Iterable[Value]) -> Bundle:
        for value in values:
            self.put(self.length, value)
        return self

    def items(self) -> list[Value]:
        """The values that have a number, in order."""
        return [self.members[n] for n in sorted(n for n in self.members if isinstance(n, int))]

    def __repr__(self) -> str:
        return "a list"


Value = float | str | Bundle | Unknown


class Budget:
    """Keeps the work that one script can cause within MAX_WORK."""

    def __init__(self) -> None:
        self._left = MAX_WORK

    def spend(self, work: int, line: int) -> None:
        self._left -= work
        if self._left < 0:
            raise InputError(f"line {line}: the script's lists and texts grow too large. Split it.")
