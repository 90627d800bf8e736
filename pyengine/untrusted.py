"""Checks for JSON from the sandbox. A stranger's program may have written all of it."""

from typing import Any, TypeVar

MAX_STRING = 300  # characters, unless the caller allows more

T = TypeVar("T")


class BadOutcomeError(Exception):
    """The outcome is not one that our own code in the sandbox would send."""


def expect(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise BadOutcomeError
    return value


def read_list(value: object, most: int, least: int = 0) -> list[Any]:
    if not (isinstance(value, list) and least <= len(value) <= most):
        raise BadOutcomeError
    return value


def read_string(value: object, most: int = MAX_STRING) -> str:
    """Half of a surrogate pair could not be saved or sent on, so it becomes a question mark."""
    if not isinstance(value, str) or len(value) > most:
        raise BadOutcomeError
    return value.encode(errors="replace").decode()


def read_number(value: object, least: float, most: float) -> float:
    """NaN is in no range, so it is refused too."""
    if not (isinstance(value, int | float) and least <= value <= most):
        raise BadOutcomeError
    return value
