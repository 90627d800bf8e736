"""A short repr() of any value, however large. It runs none of the program's own code."""

from collections import deque
from itertools import islice
from typing import Any

LONGEST = 100  # characters
ITEMS = 8  # of a collection
DEPTH = 2  # collections inside collections

BRACKETS = {
    list: ("[", "]"),
    tuple: ("(", ")"),
    set: ("{", "}"),
    frozenset: ("{", "}"),
    dict: ("{", "}"),
    deque: ("[", "]"),
}


def describe(value: Any, depth: int = DEPTH) -> str:
    kind = type(value)
    if kind is int and value.bit_length() > 3 * LONGEST:
        return "…"
    if value is None or kind in (bool, int, float, complex):
        return repr(value)
    if kind in (str, bytes):
        return _shorten(repr(value[:LONGEST]))
    for base in BRACKETS:
        if issubclass(kind, base):
            return _shorten(_describe_items(value, base, depth))
    return _shorten(f"<{kind.__name__}>")


def _describe_items(value: Any, base: Any, depth: int) -> str:
    """It uses the built-in class, since a subclass could take for ever over its items."""
    count, shown = base.__len__(value), ITEMS if depth else 0
    if base is dict:
        pairs = islice(dict.items(value), shown)
        items = [f"{describe(key, depth - 1)}: {describe(item, depth - 1)}" for key, item in pairs]
    else:
        items = [describe(item, depth - 1) for item in islice(base.__iter__(value), shown)]
    if base is set and not count:
        return "set()"
    inside = ", ".join([*items, "…"] if count > shown else items)
    opening, closing = BRACKETS[base]
    return f"{opening}{inside}{',' if base is tuple and count == 1 == len(items) else ''}{closing}"


def _shorten(text: str) -> str:
    return text if len(text) <= LONGEST else f"{text[: LONGEST - 1]}…"
