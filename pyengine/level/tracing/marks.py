"""Finds the spots of colour that mark a start or a finish, and takes them out of the ink."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from pyengine.level.tracing.ink import Colour, Colours, contrast
from pyengine.level.tracing.sheet import Box, Sheet, as_number, table

PALETTE = list(product(range(0, 256, 51), repeat=3))  # 216 colours, so that one fits a byte
HUES = ("green", "blue", "yellow", "red")  # of two marks, the earlier here is the start
VIVID = 100  # between a colour's strongest channel and its weakest
DISTINCT = 50  # the least contrast between a mark and the paper, the ink or any blend of them
BLUR = 3  # px around a mark that it may have tinted


class Mark(NamedTuple):
    hue: str
    colour: Colour
    box: Box


class Marks:
    def __init__(self, colours: Colours, paper: Colour, ink: Colour) -> None:
        # Brown walls are of a red hue, but a red spot among them is still a mark.
        self._background = _blends(paper, ink, steps=8)
        red, green, blue = (
            as_number(channel.translate(bytes(round(v / 51) * place for v in range(256))))
            for channel, place in zip(colours.channels, (36, 6, 1), strict=True)
        )
        # Each pixel's place in the PALETTE.
        self._codes = Sheet(colours.width, (red + green + blue).to_bytes(len(colours.channels[0])))
        self.found = [mark for hue in HUES for mark in self._of_hue(hue)]

    def taken_from(self, sheet: Sheet, paper: Colour, ink: Colour) -> Sheet:
        """A mark is no wall, and nor is its soft edge. A wall that it touches must stay."""
        for _, colour, (left, top, right, bottom) in self.found:
            right, bottom = min(sheet.width, right + BLUR), min(sheet.height, bottom + BLUR)
            box = Box(max(0, left - BLUR), max(0, top - BLUR), right, bottom)
            width, codes = self._codes.cut(box)
            walls = codes.translate(_unlike(_blends(colour, paper), ink))
            sheet = sheet.rubbed_out(box, keep=Sheet(width, walls))
        return sheet

    def _marks(self, colour: Colour, hue: str) -> bool:
        return _hue(colour) == hue and all(contrast(colour, c) > DISTINCT for c in self._background)

    def _of_hue(self, hue: str) -> list[Mark]:
        """One or two small spots. Any more of a hue is paper, ink or decoration."""
        width, codes = self._codes
        wanted = table(lambda code: code < len(PALETTE) and self._marks(PALETTE[code], hue))
        spots = Sheet(width, codes.translate(wanted))
        total = spots.dots.count(1)
        marks: list[Mark] = []
        while spots.dots.count(1) > total / 8:
            box = spots.main_box()
            if len(marks) == 2 or box.size > max(width, spots.height) / 4:
                return []
            shades = Counter(self._codes.cut(box).dots).most_common()
            marks.append(Mark(hue, next(PALETTE[c] for c, _ in shades if wanted[c]), box))
            spots = spots.rubbed_out(box)
        return sorted(marks, key=lambda mark: (mark.box.top, mark.box.left))


def _hue(colour: Colour) -> str | None:
    red, green, blue = colour
    if max(colour) - min(colour) < VIVID:
        return None
    if blue == max(colour) > red:
        return "blue"
    if green > red:
        return "green"
    return "yellow" if green - blue > red - green else "red"


def _blends(a: Colour, b: Colour, steps: int = 4) -> list[Colour]:
    def blend(step: int) -> Iterator[int]:
        return (x + (y - x) * step // steps for x, y in zip(a, b, strict=True))

    return [tuple(blend(step)) for step in range(steps + 1)]


def _unlike(tints: Sequence[Colour], ink: Colour) -> bytes:
    """A table that gives 1 for the codes that look like none of the tints, or more like ink."""
    return bytes(
        min(contrast(colour, tint) for tint in tints) > min(VIVID, contrast(colour, ink))
        for colour in PALETTE
    ).ljust(256)
