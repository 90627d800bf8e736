"""Patterns for floors. Every other tile gets one mark, so no pattern costs more than another.

+---+---+---+
| a |   | c |      a, b and c are marks of one pattern. They are
+---+---+---+      see-through, so the floor's own colour shows.
|   | b |   |
+---+---+---+
"""

from collections.abc import Sequence
from typing import NamedTuple

from pyengine.geometry.polygon import Polygon, box

TILE_SIZE = 100  # px


class Mark(NamedTuple):
    shape: Polygon  # four corners within a tile, in px from its top left
    colour: str  # six hex digits
    alpha: float


GroundPattern = Sequence[Mark]


def mark_on_tile(pattern: GroundPattern, column: int, row: int) -> Mark:
    """A spatial hash chooses it, so the marks look random but never change."""
    shape, colour, alpha = pattern[(column * 73856093 ^ row * 19349663) % 1009 % len(pattern)]
    return Mark([(column * TILE_SIZE + x, row * TILE_SIZE + y) for x, y in shape], colour, alpha)


CHEQUER = (Mark(box(0, 0, TILE_SIZE, TILE_SIZE), "#1e2288", 0.095),)  # shows on pale and on dark

RIPPLES = (
    Mark([(0, 30), (42, 20), (100, 34), (55, 36)], "#8a4310", 0.17),
    Mark([(0, 76), (60, 60), (100, 66), (48, 78)], "#8a4310", 0.13),
    Mark([(4, 50), (50, 38), (96, 54), (52, 56)], "#ffffff", 0.36),
    Mark([(0, 12), (36, 2), (90, 8), (46, 18)], "#8a4310", 0.15),
    Mark([(10, 92), (56, 80), (100, 90), (50, 98)], "#ffffff", 0.3),
)

BOARDS = (
    Mark(box(0, 2, 100, 32), "#2a0f45", 0.13),
    Mark(box(0, 35, 100, 65), "#ffe2b0", 0.22),
    Mark(box(0, 68, 100, 98), "#2a0f45", 0.09),
    Mark(box(0, 2, 100, 32), "#ffe2b0", 0.16),
    Mark(box(0, 35, 100, 65), "#2a0f45", 0.11),
)

FLAGSTONES = (
    Mark(box(4, 4, 96, 96), "#3c1258", 0.1),
    Mark(box(4, 4, 96, 96), "#ffe0b8", 0.22),
    Mark(box(4, 4, 64, 64), "#3c1258", 0.14),
    Mark(box(36, 4, 96, 96), "#3c1258", 0.07),
)

DIAMONDS = (
    Mark([(50, 4), (96, 50), (50, 96), (4, 50)], "#0a1050", 0.2),
    Mark([(50, 4), (96, 50), (50, 96), (4, 50)], "#0a1050", 0.13),
    Mark([(50, 26), (74, 50), (50, 74), (26, 50)], "#e6f0ff", 0.4),
)

DRIFTS = (
    Mark([(0, 44), (46, 10), (100, 30), (58, 58)], "#ffffff", 0.7),
    Mark([(4, 80), (34, 52), (98, 60), (62, 92)], "#5c8fd6", 0.16),
    Mark([(2, 70), (40, 34), (96, 52), (60, 98)], "#ffffff", 0.55),
    Mark([(8, 22), (52, 4), (92, 18), (44, 36)], "#5c8fd6", 0.2),
    Mark([(30, 56), (52, 40), (78, 50), (56, 68)], "#5c8fd6", 0.24),
)

STONES = (
    Mark([(6, 20), (70, 4), (94, 66), (24, 90)], "#03141c", 0.2),
    Mark([(30, 8), (96, 30), (74, 94), (4, 64)], "#c8fff0", 0.13),
    Mark([(10, 52), (44, 40), (58, 80), (20, 94)], "#03141c", 0.28),
    Mark([(48, 10), (88, 6), (94, 44), (58, 52)], "#03141c", 0.24),
    Mark([(62, 60), (76, 56), (80, 72), (66, 76)], "#7dffd8", 0.6),
)

CRACKS = (
    Mark([(0, 10), (52, 40), (100, 92), (46, 48)], "#1c0608", 0.5),
    Mark([(4, 24), (66, 6), (96, 62), (30, 94)], "#1c0608", 0.16),
    Mark([(2, 90), (40, 46), (98, 14), (46, 53)], "#1c0608", 0.45),
    Mark([(24, 4), (92, 26), (78, 90), (6, 70)], "#1c0608", 0.11),
    Mark([(44, 0), (58, 52), (40, 100), (51, 50)], "#ff8a2a", 0.75),
)
