"""Decoded pictures, and operations that work on all of their pixels at once.

A Python loop over a million pixels takes seconds. `bytes.translate`, slices and arithmetic on one
very large integer run in C, and take milliseconds.
"""

import re
from collections.abc import Callable, Iterable
from math import ceil, floor
from typing import NamedTuple

MAX_PIXELS = 64_000_000  # a larger picture is refused
MAX_SIDE = 2048  # px; a longer one is shrunk to this while it is decoded


class Pixels(NamedTuple):
    """A picture file after decoding: by the browser in the page, and by Pillow elsewhere."""

    width: int
    height: int
    rgba: bytes  # red, green, blue and opacity of each pixel, in rows from the top left
    scale: float = 1.0  # of the size that it has in its file

    @property
    def box(self) -> "PixelBox":
        return PixelBox(0, 0, self.width, self.height)


class PixelBox(NamedTuple):
    """A rectangle of pixels."""

    left: int
    top: int
    right: int  # just past the last column
    bottom: int

    @staticmethod
    def around(points: Iterable[tuple[float, float]]) -> "PixelBox":
        xs, ys = zip(*points, strict=True)
        return PixelBox(floor(min(xs)), floor(min(ys)), ceil(max(xs)), ceil(max(ys)))

    @property
    def area(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)

    @property
    def size(self) -> int:
        return max(self.right - self.left, self.bottom - self.top)

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, margin: float) -> "PixelBox":
        by = round(margin)
        return PixelBox(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def moved(self, x: int, y: int) -> "PixelBox":
        return PixelBox(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def within(self, other: "PixelBox") -> "PixelBox":
        """The part that is inside the other. It may have no area."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return PixelBox(left, top, max(left, right), max(top, bottom))

    def holds(self, other: "PixelBox") -> bool:
        return other.within(self) == other


class Bitmap(NamedTuple):
    """One byte for each pixel. In a binary image, 1 is ink and 0 is paper."""

    width: int
    data: bytes  # in rows from the top left

    @property
    def height(self) -> int:
        return len(self.data) // self.width

    @property
    def box(self) -> PixelBox:
        return PixelBox(0, 0, self.width, self.height)

    def count(self, box: PixelBox) -> int:
        """The pixels of ink in a box."""
        left, top, right, bottom = box.within(self.box)
        starts = range(top * self.width, bottom * self.width, self.width)
        return sum([self.data.count(1, at + left, at + right) for at in starts])

    def is_near(self, point: tuple[float, float], distance: float) -> bool:
        """Whether there is ink in the square that reaches this far from a point."""
        (x, y), by, (width, data) = point, round(distance), self
        left, right = max(0, floor(x) - by), max(0, min(width, ceil(x) + by))
        starts = range(max(0, floor(y) - by) * width, min(len(data), (ceil(y) + by) * width), width)
        return any(1 in data[at + left : at + right] for at in starts)

    def translated(self, table: bytes) -> "Bitmap":
        return Bitmap(self.width, self.data.translate(table))

    def masked(self, mask: "Bitmap") -> "Bitmap":
        """Bitwise AND: only the ink that is in both."""
        both = as_integer(self.data) & as_integer(mask.data)
        return Bitmap(self.width, both.to_bytes(len(self.data)))

    def rows(self) -> list[bytes]:
        return [self.data[at : at + self.width] for at in range(0, len(self.data), self.width)]

    def transposed(self) -> "Bitmap":
        """Columns become rows, so code that is written for rows works on columns too."""
        return Bitmap(self.height, b"".join(self.data[x :: self.width] for x in range(self.width)))

    def cropped(self, box: PixelBox) -> "Bitmap":
        rows = self.rows()[box.top : box.bottom]
        return Bitmap(box.right - box.left, b"".join(row[box.left : box.right] for row in rows))

    def padded(self, side: bytes = b"\0") -> "Bitmap":
        """With a border all round. `side` is what a row gets at each end."""
        lines = [side[:1] * self.width] * len(side)
        rows = (side + row + side for row in (*lines, *self.rows(), *lines))
        return Bitmap(self.width + 2 * len(side), b"".join(rows))

    def erased(self, box: PixelBox, keep: "Bitmap | None" = None) -> "Bitmap":
        """Without the ink in a box, except where `keep`, which is as large as the box, has some."""
        rows, width = self.rows(), box.right - box.left
        for y, kept in enumerate(keep.rows() if keep else [b""] * (box.bottom - box.top), box.top):
            part = as_integer(rows[y][box.left : box.right]) & as_integer(kept)
            rows[y] = rows[y][: box.left] + part.to_bytes(width) + rows[y][box.right :]
        return Bitmap(self.width, b"".join(rows))

    def ink_box(self) -> PixelBox:
        """The bounding box of all the ink. There must be some."""
        columns = union_of(self.rows(), self.width)
        top, last = self.data.index(1) // self.width, self.data.rindex(1) // self.width
        return PixelBox(columns.index(1), top, columns.rindex(1) + 1, last + 1)

    def main_box(self) -> PixelBox:
        """The bounding box of the largest drawing, without captions or specks."""
        top, bottom = _longest_band(self)
        left, right = _longest_band(self.cropped(PixelBox(0, top, self.width, bottom)).transposed())
        first, last = _longest_band(self.cropped(PixelBox(left, top, right, bottom)))
        return PixelBox(left, top + first, right, top + last)


def as_integer(data: bytes) -> int:
    """Two of these add, `&` or `|` byte by byte, so long as no sum passes 255."""
    return int.from_bytes(data)


def lookup_table(rule: Callable[[int], int]) -> bytes:
    """A lookup table for `bytes.translate`, which then applies the rule to every byte."""
    return bytes(map(rule, range(256)))


def union_of(rows: Iterable[bytes], length: int) -> bytes:
    """Bitwise OR: ink wherever one of the rows has some."""
    union = 0
    for row in rows:
        union |= as_integer(row)
    return union.to_bytes(length)


def _longest_band(bitmap: Bitmap) -> tuple[int, int]:
    """The start and the end of the longest run of rows that all have ink."""
    inked = bytes(1 in row for row in bitmap.rows())
    return max(re.finditer(b"\1+", inked), key=lambda band: len(band[0])).span()
