"""A picture once it has been decoded: by the browser in the page, and by Pillow elsewhere."""

from typing import NamedTuple

MAX_PIXELS = 64_000_000  # a larger picture is refused
MAX_SIDE = 2048  # px; a longer one is shrunk to this while it is decoded


class Pixels(NamedTuple):
    width: int
    height: int
    rgba: bytes  # red, green, blue and opacity of each pixel, in rows from the top left
