"""A picture once it has been decoded: by the browser in the page, and by Pillow elsewhere."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

MAX_PIXELS = 64_000_000  # a larger picture is refused
MAX_SIDE = 2048  # px; a longer one is shrunk to this while it is decoded


class Pixels(NamedTuple):
    width: int
    height: int
    rgba: bytes  # red, green, blue and opacity of each pixel, in rows from the top left


# A byte for each pixel, and ways to work on all of them at once.
#
# A Python loop over a million pixels takes seconds. `translate`, slices and arithmetic on one
# enormous integer run in C, and take milliseconds.


class Box(NamedTuple):
    left: int
    top: int
    right: int  # just past the last column
    bottom: int

    @property
    def size(self) -> int:
        return max(self.right - self.left, self.bottom - self.top)

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


class Sheet(NamedTuple):
    width: int
    dots: bytes  # in rows from the top left; mostly 1 for ink and 0 for paper

    @property
    def height(self) -> int:
        return len(self.dots) // self.width

    def rows(self) -> list[bytes]:
        return [self.dots[at : at + self.width] for at in range(0, len(self.dots), self.width)]

    def flipped(self) -> "Sheet":
        """Columns become rows, so whatever is written for rows serves both."""
        return Sheet(self.height, b"".join(self.dots[x :: self.width] for x in range(self.width)))

    def cut(self, box: Box) -> "Sheet":
        rows = self.rows()[box.top : box.bottom]
        return Sheet(box.right - box.left, b"".join(row[box.left : box.right] for row in rows))

    def bordered(self) -> "Sheet":
        """With one dot of paper all round."""
        rows = (bytes(self.width), *self.rows(), bytes(self.width))
        return Sheet(self.width + 2, b"".join(b"\0" + row + b"\0" for row in rows))

    def rubbed_out(self, box: Box, keep: "Sheet | None" = None) -> "Sheet":
        """Without the ink in a box, except where `keep`, which is as large as the box, has some."""
        rows, width = self.rows(), box.right - box.left
        for y, kept in enumerate(keep.rows() if keep else [b""] * (box.bottom - box.top), box.top):
            part = as_number(rows[y][box.left : box.right]) & as_number(kept)
            rows[y] = rows[y][: box.left] + part.to_bytes(width) + rows[y][box.right :]
        return Sheet(self.width, b"".join(rows))

    def main_box(self) -> Box:
        """Around the largest thing on a sheet that has ink, leaving out captions and specks."""
        top, bottom = _longest_band(self)
        left, right = _longest_band(self.cut(Box(0, top, self.width, bottom)).flipped())
        first, last = _longest_band(self.cut(Box(left, top, right, bottom)))
        return Box(left, top + first, right, top + last)


def as_number(dots: bytes) -> int:
    """Two of these add, `&` or `|` byte by byte, so long as no sum passes 255."""
    return int.from_bytes(dots)


def table(rule: Callable[[int], int]) -> bytes:
    """For `translate`, which then applies the rule to every byte."""
    return bytes(map(rule, range(256)))


def any_of(rows: Iterable[bytes], length: int) -> bytes:
    """Ink wherever one of the rows has some."""
    union = 0
    for row in rows:
        union |= as_number(row)
    return union.to_bytes(length)


def _longest_band(sheet: Sheet) -> tuple[int, int]:
    inked = bytes(1 in row for row in sheet.rows())
    return max(re.finditer(b"\1+", inked), key=lambda band: len(band[0])).span()
