"""Tells ink from paper, whatever their colours."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, product
from math import gcd
from typing import NamedTuple

from pyengine.errors import InputError
from pyengine.level.pixels import Box, Pixels, Sheet, any_of, as_number, table

Colour = tuple[int, ...]  # red, green and blue, from 0 to 255

SAMPLES = 6000  # pixels that stand for the whole picture
FAINTEST = 40  # a smaller contrast is the grain of the paper
INKY = 0.42  # of the ink's full contrast; a soft edge counts as ink from here on
CLEAR = 96  # a pixel with less opacity shows the backdrop


class Colours:
    def __init__(self, pixels: Pixels) -> None:
        self.width = pixels.width
        self.channels = _opaque_channels(pixels)  # all the reds, all the greens, all the blues
        self._sample = _sample(self.channels, pixels.width)

    def likely_papers(self) -> list[Colour]:
        """The two main colours. One is the paper, most likely the first."""
        first = _commonest(self._sample)
        limit = self._limit(first)
        others = [colour for colour in self._sample if contrast(colour, first) > limit]
        second = _commonest(others)
        if len(others) < 0.4 * len(self._sample):
            return [first, second]
        # Walls and corridors cover as much as each other. The picture's edge is then a margin if
        # it is all one colour, and the outer wall if it has openings.
        edge = [contrast(colour, first) <= limit for colour in self._edge()]
        first_is_paper = all(edge) or 0 < sum(edge) < len(edge) / 2
        return [first, second] if first_is_paper else [second, first]

    def ink_on(self, paper: Colour) -> Sheet:
        """Ink is whatever is far enough from the paper in red, in green or in blue."""
        limit = self._limit(paper)
        far = (
            channel.translate(bytes(abs(value - level) > limit for value in range(256)))
            for channel, level in zip(self.channels, paper, strict=True)
        )
        return Sheet(self.width, any_of(far, len(self.channels[0])))

    def _limit(self, paper: Colour) -> float:
        strong = sorted(c for colour in self._sample if (c := contrast(colour, paper)) > FAINTEST)
        if not strong:
            raise InputError("the picture is blank, or too faint. Draw walls that stand out.")
        return INKY * strong[len(strong) * 4 // 5]

    def _edge(self) -> Iterable[Colour]:
        width = self.width
        sides = (c[:width] + c[-width:] + c[::width] + c[width - 1 :: width] for c in self.channels)
        return zip(*sides, strict=True)


def contrast(a: Colour, b: Colour) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]), abs(a[2] - b[2]))


def _opaque_channels(pixels: Pixels) -> list[bytes]:
    """Lay the picture on white, or on black if all that it shows is pale."""
    *channels, opacity = (pixels.rgba[n::4] for n in range(4))
    solid = opacity.translate(table(lambda value: 255 * (value >= CLEAR)))
    if 0 not in solid:
        return channels
    shown = [min(rgb) for *rgb, seen in _sample([*channels, solid], pixels.width) if seen]
    pale = sum(darkest > 170 for darkest in shown) > 0.9 * len(shown)
    stencil = as_number(solid)
    backdrop = 0 if pale else as_number(solid.translate(table(lambda value: 255 - value)))
    return [(as_number(c) & stencil | backdrop).to_bytes(len(c)) for c in channels]


def _sample(channels: Sequence[bytes], width: int) -> list[Colour]:
    """The stride shares no factor with the width, or it would keep to a few columns."""
    stride = next(n for n in count(len(channels[0]) // SAMPLES + 1) if gcd(n, width) == 1)
    return list(zip(*(channel[::stride] for channel in channels), strict=True))


def _commonest(colours: Sequence[Colour]) -> Colour:
    """The middle one of the largest family of like colours."""
    families = [(red // 32, green // 32, blue // 32) for red, green, blue in colours]
    [(largest, size)] = Counter(families).most_common(1)
    members = (c for c, family in zip(colours, families, strict=True) if family == largest)
    return sorted(members)[size // 2]


# Finds the spots of colour that mark a start or a finish, and takes them out of the ink.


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
