"""Thresholding: sorts the pixels of a picture into ink, paper and coloured markers.

The paper is the most common colour. A pixel is ink when its contrast with the paper is above a
threshold, so any two colours will do. A marker is a small spot of a vivid colour that shows the
start or the finish. It is removed from the ink, so that it does not become a wall.
"""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, product
from math import dist, gcd
from typing import NamedTuple, Self

from pyengine.errors import InputError
from pyengine.level.pixels import Bitmap, PixelBox, Pixels, as_integer, lookup_table, union_of
from pyengine.level.tracing.lighting import evenly_lit

Rgb = tuple[int, ...]  # red, green and blue, from 0 to 255

SAMPLES = 6000  # pixels, from which the main colours are estimated
MIN_CONTRAST = 40  # out of 255; anything less is noise
THRESHOLD = 0.42  # the fraction of the ink's full contrast at which a soft edge counts as ink
MIN_OPACITY = 96  # out of 255; a pixel with less shows the background

PALETTE = list(product(range(0, 256, 51), repeat=3))  # 216 colours, so that one fits a byte
HUES = ("green", "blue", "yellow", "red")  # of two markers, the earlier here is the start
MIN_CHROMA = 100  # of a vivid colour: its strongest channel minus its weakest
MARKER_CONTRAST = 50  # the least between a marker and the paper, the ink or any blend of them
BLUR = 3  # px around a marker that it may have tinted

NOT = b"\1".ljust(256, b"\0")  # a lookup table that turns ink into paper, and paper into ink


class LineColours(NamedTuple):
    usual: Rgb
    strongest: Rgb
    vary: bool  # whether some lines are unlike the usual one


class ColourImage:
    """A picture, or a part of one, as three channels with no transparency."""

    def __init__(self, channels: Sequence[bytes], box: PixelBox) -> None:
        self.channels = channels  # all the reds, all the greens, all the blues
        self.box = box  # where it lies in the picture
        self.width = box.right - box.left
        self._sample = _sample(channels, self.width)
        self._measured: dict[Rgb, list[int]] = {}

    @classmethod
    def of(cls, pixels: Pixels) -> Self:
        return cls(_opaque_channels(pixels), PixelBox(0, 0, pixels.width, pixels.height))

    def cropped(self, box: PixelBox) -> "ColourImage":
        if box == self.box:
            return self
        part = box.moved(-self.box.left, -self.box.top)
        return ColourImage([Bitmap(self.width, c).cropped(part).data for c in self.channels], box)

    def evenly_lit(self, widest_line: float) -> "ColourImage":
        lit = [evenly_lit(Bitmap(self.width, c), widest_line).data for c in self.channels]
        return ColourImage(lit, self.box)

    def is_drawn_on(self, paper: Rgb) -> bool:
        """Whether much of it is exactly this colour, which does not happen in a photograph."""
        return sum(map(self._contrasts(paper).count, (0, 1))) > len(self._sample) / 4

    def main_colours(self) -> list[Rgb]:
        """The two main colours. One is the paper, most likely the first."""
        first = _dominant_colour(self._sample)
        threshold = THRESHOLD * self._full_contrast(first)
        measured = zip(self._sample, self._contrasts(first), strict=True)
        others = [colour for colour, its_contrast in measured if its_contrast > threshold]
        second = _dominant_colour(others)
        if len(others) < 0.4 * len(self._sample):
            return [first, second]
        # Walls and corridors cover as much as each other. The picture's edge is then the outer wall
        # if it has openings, and a margin if it has none. The corners of an askew maze may make
        # gaps in a margin, but those are tiny beside the margin's depth at the picture's corner.
        edge = [contrast(colour, first) <= threshold for colour in self._border_pixels()]
        gaps = min(edge.count(True), edge.count(False))
        diagonal = zip(*(c[:: self.width + 1][: 8 * gaps] for c in self.channels), strict=True)
        is_margin = len({contrast(colour, first) <= threshold for colour in diagonal}) < 2
        first_is_paper = is_margin == (sum(edge) >= len(edge) / 2)
        return [first, second] if first_is_paper else [second, first]

    def has_plain_paper(self, paper: Rgb) -> bool:
        """Whether what is not ink is mostly of one colour. In a photograph of a cat it is not."""
        half, contrasts = THRESHOLD * self._full_contrast(paper) / 2, sorted(self._contrasts(paper))
        plain = bisect(contrasts, half)
        return plain > max(0.65 * bisect(contrasts, 2 * half), len(contrasts) / 10)

    def ink_on(self, paper: Rgb, fraction: float = THRESHOLD) -> Bitmap:
        """The binary image. Ink is whatever is far enough from the paper in red, green or blue."""
        threshold = fraction * self._full_contrast(paper)
        far = (
            channel.translate(bytes(abs(value - level) > threshold for value in range(256)))
            for channel, level in zip(self.channels, paper, strict=True)
        )
        return Bitmap(self.width, union_of(far, len(self.channels[0])))

    def ink_like(self, ink: Rgb, paper: Rgb, threshold: float = THRESHOLD) -> Bitmap:
        """Only ink of about one colour. Each channel must go from the paper's value towards it."""
        full = contrast(ink, paper)
        unlike = []
        for channel, goal, level in zip(self.channels, ink, paper, strict=True):
            if abs(goal - level) > full / 2:
                table = ((value - level) / (goal - level) < threshold for value in range(256))
            else:
                table = (abs(value - goal) > 0.6 * full for value in range(256))
            unlike.append(channel.translate(bytes(table)))
        return Bitmap(self.width, union_of(unlike, len(unlike[0]))).translated(NOT)

    def line_colours(self, ink: Bitmap, paper: Rgb) -> LineColours:
        """From the middle of each line, so that a thick one counts no more than a thin one."""
        width, data = ink
        rows = (range(at, at + width) for at in range(0, len(data), width * (ink.height // 50 | 1)))
        columns = (range(x, len(data), width) for x in range(0, width, width // 50 | 1))
        middles = [
            line[(run.start() + run.end() - 1) // 2]
            for line in (*rows, *columns)
            for run in re.finditer(b"\1\1*", data[line.start : line.stop : line.step])
        ]
        red, green, blue = self.channels
        colours = [(red[at], green[at], blue[at]) for at in middles or [data.index(1)]]
        usual = _dominant_colour(colours)
        others = sum(contrast(colour, usual) > MARKER_CONTRAST for colour in colours)
        colours.sort(key=lambda colour: dist(colour, paper))
        return LineColours(usual, colours[len(colours) * 9 // 10], others > len(colours) / 100)

    def _full_contrast(self, paper: Rgb) -> int:
        """The ink's contrast with the paper, which we take to be the 80th percentile."""
        strong = sorted(c for c in self._contrasts(paper) if c > MIN_CONTRAST)
        if not strong:
            raise InputError("the picture is blank, or too faint. Draw walls that stand out.")
        return strong[len(strong) * 4 // 5]

    def _contrasts(self, paper: Rgb) -> list[int]:
        """Of each pixel in the sample."""
        if paper not in self._measured:
            of_colour = {colour: contrast(colour, paper) for colour in set(self._sample)}
            self._measured[paper] = [of_colour[colour] for colour in self._sample]
        return self._measured[paper]

    def _border_pixels(self) -> Iterable[Rgb]:
        width = self.width
        sides = (c[:width] + c[-width:] + c[::width] + c[width - 1 :: width] for c in self.channels)
        return zip(*sides, strict=True)


def contrast(a: Rgb, b: Rgb) -> int:
    """Chebyshev distance: the largest difference in any one channel."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]), abs(a[2] - b[2]))


def _opaque_channels(pixels: Pixels) -> list[bytes]:
    """Put the picture on a white background, or on black if all that it shows is pale."""
    *channels, opacity = (pixels.rgba[n::4] for n in range(4))
    solid = opacity.translate(lookup_table(lambda value: 255 * (value >= MIN_OPACITY)))
    if 0 not in solid:
        return channels
    shown = [min(rgb) for *rgb, seen in _sample([*channels, solid], pixels.width) if seen]
    pale = sum(darkest > 170 for darkest in shown) > 0.9 * len(shown)
    mask = as_integer(solid)
    background = 0 if pale else as_integer(solid.translate(lookup_table(lambda value: 255 - value)))
    return [(as_integer(c) & mask | background).to_bytes(len(c)) for c in channels]


def _sample(channels: Sequence[bytes], width: int) -> list[Rgb]:
    """Every nth pixel. If n had a factor in common with the width, it would miss many columns."""
    stride = next(n for n in count(len(channels[0]) // SAMPLES + 1) if gcd(n, width) == 1)
    return list(zip(*(channel[::stride] for channel in channels), strict=True))


def _dominant_colour(colours: Sequence[Rgb]) -> Rgb:
    """Colour histogram, with 8 bins for each channel: the median of the fullest bin."""
    bins = [(red // 32, green // 32, blue // 32) for red, green, blue in colours]
    [(largest, size)] = Counter(bins).most_common(1)
    members = (c for c, its_bin in zip(colours, bins, strict=True) if its_bin == largest)
    return sorted(members)[size // 2]


class Marker(NamedTuple):
    hue: str
    colour: Rgb
    box: PixelBox
    area: int  # px that it covers


class Markers:
    """Finds the markers in a picture, in the order of HUES."""

    def __init__(
        self, image: ColourImage, paper: Rgb, ink: Rgb, maze: PixelBox | None = None
    ) -> None:
        """If a hue is in the frame or the title too, it is looked for only in the `maze`."""
        # Brown walls are of a red hue, but a red spot among them is still a marker.
        self._background = _blends(paper, ink, steps=8)
        red, green, blue = (
            as_integer(channel.translate(bytes(round(v / 51) * place for v in range(256))))
            for channel, place in zip(image.channels, (36, 6, 1), strict=True)
        )
        # Colour quantisation: each pixel becomes the index of the nearest colour in PALETTE.
        self._codes = Bitmap(image.width, (red + green + blue).to_bytes(len(image.channels[0])))
        self._found = [marker for hue in HUES for marker in self._of_hue(hue, maze)]
        self.found = [m._replace(box=m.box.moved(*image.box[:2])) for m in self._found]

    def erased_from(self, bitmap: Bitmap, paper: Rgb, ink: Rgb) -> Bitmap:
        """A marker is no wall, and nor is its soft edge. A wall that it touches must stay."""
        for _, colour, spot, _ in self._found:
            box = spot.grown(BLUR).within(bitmap.box)
            width, codes = self._codes.cropped(box)
            walls = codes.translate(_unlike(_blends(colour, paper), ink))
            bitmap = bitmap.erased(box, keep=Bitmap(width, walls))
        return bitmap

    def _stands_out(self, colour: Rgb) -> bool:
        return all(contrast(colour, other) > MARKER_CONTRAST for other in self._background)

    def _of_hue(self, hue: str, maze: PixelBox | None) -> list[Marker]:
        wanted = bytes(
            its_hue == hue and code in self._codes.data and self._stands_out(PALETTE[code])
            for code, its_hue in enumerate(_PALETTE_HUES)
        ).ljust(256, b"\0")
        if 1 not in wanted:
            return []
        spots = self._codes.translated(wanted)
        markers = self._spots(spots, hue, wanted)
        if maze and not markers and spots.count(maze):
            inside = spots.erased(maze).translated(NOT)
            return self._spots(spots.masked(inside), hue, wanted)
        return markers

    def _spots(self, spots: Bitmap, hue: str, wanted: bytes) -> list[Marker]:
        """One or two small spots. Any more of a hue is paper, ink or decoration."""
        total = spots.data.count(1)
        markers: list[Marker] = []
        while spots.data.count(1) > total / 8:
            box = spots.main_box()
            if len(markers) == 2 or box.size > spots.box.size / 4:
                return []
            shades = Counter(self._codes.cropped(box).data).most_common()
            markers.append(
                Marker(hue, next(PALETTE[c] for c, _ in shades if wanted[c]), box, spots.count(box))
            )
            spots = spots.erased(box)
        return sorted(markers, key=lambda marker: (marker.box.top, marker.box.left))


def _hue(colour: Rgb) -> str | None:
    red, green, blue = colour
    if max(colour) - min(colour) < MIN_CHROMA:
        return None
    if blue == max(colour) > red:
        return "blue"
    if green > red:
        return "green"
    return "yellow" if green - blue > red - green else "red"


_PALETTE_HUES = [_hue(colour) for colour in PALETTE]


def _blends(a: Rgb, b: Rgb, steps: int = 4) -> list[Rgb]:
    """Linear interpolation: the colours from a to b, in even steps."""

    def blend(step: int) -> Iterator[int]:
        return (x + (y - x) * step // steps for x, y in zip(a, b, strict=True))

    return [tuple(blend(step)) for step in range(steps + 1)]


def _unlike(tints: Sequence[Rgb], ink: Rgb) -> bytes:
    """A table that gives 1 for the codes that look like none of the tints, or more like ink."""
    return bytes(
        min(contrast(colour, tint) for tint in tints) > min(MIN_CHROMA, contrast(colour, ink))
        for colour in PALETTE
    ).ljust(256)
