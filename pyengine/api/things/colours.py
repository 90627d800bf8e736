"""The colours that an author gets from the API, and gives to it."""

from contextlib import suppress
from typing import Any

from pyengine.errors import InputError
from pyengine.scene.colour import Colour, ColourLike, rgb

NEARLY_BLACK = 16  # of 255


class Rgb(tuple[float, float, float]):
    """Red, green and blue. It also equals its CSS name, so `thing.colour == "red"` works."""

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str):
            with suppress(InputError):  # other text is simply not equal
                other = rgb(other)
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return super().__hash__()


def next_colour(colour: ColourLike, before: Colour) -> Colour:
    """Like `rgb`. But a fade to or from black may pass through numbers between 0 and 1."""
    parts: Any = colour
    is_numbers = isinstance(parts, tuple | list) and all(isinstance(n, int | float) for n in parts)
    if is_numbers and max(before) < NEARLY_BLACK and all(0 <= n <= 1 for n in parts):
        parts = [round(n) for n in parts]
    return rgb(parts)
