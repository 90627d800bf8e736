"""A row's options: its tenth value, such as {"opacity": 0.5, "name": "window"}.

To add an option, give it a reader in READERS and a field of the same name in `Surface`.
"""

from collections.abc import Callable
from typing import Any

from pyengine.errors import InputError, quote
from pyengine.level.document import number, refuse_misspellings

SIDES = {"front": 1, "back": -1, "both": 0}  # the side from which a rectangle is seen


def read_options(options: object) -> dict[str, Any]:
    """The checked value of each option that is given. Any others are the author's own."""
    if not isinstance(options, dict):
        raise InputError(
            'the tenth value is {value}. Write it like {"opacity": 0.5}.', value=quote(options)
        )
    # Not "name": words such as "game" are near it, and stored levels may have them as their own.
    refuse_misspellings(options, ("opacity", "side"))
    return {option: read(options[option]) for option, read in READERS.items() if option in options}


def _read_opacity(value: object) -> float:
    opacity = number(value, "opacity")
    if not 0 <= opacity <= 1:
        raise InputError("opacity is {opacity}. Keep it between 0 and 1.", opacity=f"{opacity:g}")
    return opacity


def _read_side(value: object) -> int:
    side = str(value)
    if side.lower() not in SIDES:
        raise InputError('side is {value}. Write "front", "back" or "both".', value=quote(side))
    return SIDES[side.lower()]


def read_name(value: object) -> str:
    """Letter case and extra spaces do not count: "Red  door" is "red door". 7 is "7"."""
    return "" if value is None else " ".join(str(value).lower().split())


READERS: dict[str, Callable[[object], object]] = {
    "opacity": _read_opacity,
    "side": _read_side,
    "name": read_name,
}
