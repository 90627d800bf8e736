"""The values that the interpreter works out from a script, and the limit on their size."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from pyengine.errors import InputError, Message, did_you_mean

MAX_WORK = 5_000_000  # values and characters; a few lines that double a list could ask for billions

Key = int | str


@dataclass(frozen=True)
class Unknown:
    """A value that we could not work out, and why."""

    line: int
    problem: Message
    name: str = ""  # a name that may be a typing mistake
    names: Iterable[str] = ()  # the names that may have been meant

    def error(self) -> InputError:
        hint = did_you_mean(self.name, self.names)
        return InputError(
            "line {line}: {problem}{hint}", line=self.line, problem=self.problem, hint=hint
        )


@dataclass(eq=False, repr=False)
class JsObject:
    """An array or an object. In JavaScript, both hold values under keys."""

    line: int
    members: dict[Key, Value] = field(default_factory=dict)
    length: int = 0
    copied: bool = False  # into another array, by ... or concat

    def put(self, key: Key, value: Value) -> None:
        self.members[key] = value
        if isinstance(key, int):
            self.length = max(self.length, key + 1)

    def push(self, values: Iterable[Value]) -> JsObject:
        for value in values:
            self.put(self.length, value)
        return self

    def items(self) -> list[Value]:
        """The values that have an index, in order."""
        return [self.members[n] for n in sorted(n for n in self.members if isinstance(n, int))]

    def __repr__(self) -> str:
        return "a list"


Value = float | str | JsObject | Unknown


class WorkBudget:
    """Keeps the work that one script can cause within MAX_WORK."""

    def __init__(self) -> None:
        self._left = MAX_WORK

    def spend(self, work: int, line: int) -> None:
        self._left -= work
        if self._left < 0:
            raise InputError(
                "line {line}: the script's lists and texts grow too large. Split it.", line=line
            )
