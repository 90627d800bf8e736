"""Draws the trail. However long it grows, it takes two divs for each square of the window."""

from itertools import islice, product
from math import ceil, dist, floor

from pyengine.games.trail.rules import Rules
from pyengine.geometry.polygon import Line, Point
from pyengine.level.plan import Cell
from pyengine.scene.camera import Window
from pyengine.scene.divs import Div, Divs

SQUARE = 200  # px of the screen
HEM = 2  # px; a darker edge, so that the pale trail shows on white paper

Square = tuple[int, int]


class Ribbon:
    """For one zoom. Its lengths are px of the screen, from the picture's top left corner."""

    def __init__(self, zoom: float, width: float) -> None:
        self.zoom = zoom
        self._radius = width / 2
        self._steps = 0  # of the game's trail, that have been sorted into squares
        self._lines: dict[Square, list[Line]] = {}
        self._drawn: dict[Square, Divs] = {}

    def show(self, game: Rules, face: Point, corner: Point, window: Window) -> Divs:
        """`corner` is the point at the top left of the window."""
        self._catch_up(game)
        divs = self._draw("tip", [(self._at(game, game.cell), face)]) if game.ticks else {}
        columns, rows = (
            range(floor(start / SQUARE) - 1, ceil((start + length) / SQUARE) + 1)
            for start, length in zip(corner, (window.width, window.height), strict=True)
        )
        for square in self._lines.keys() & product(columns, rows):
            if square not in self._drawn:
                self._drawn[square] = self._draw(str(square), self._lines[square])
            divs |= self._drawn[square]
        return divs

    def _catch_up(self, game: Rules) -> None:
        for step in islice(reversed(game.trail), len(game.trail) - self._steps):
            start, end = (self._at(game, cell) for cell in step)
            square = floor(start[0] / SQUARE), floor(start[1] / SQUARE)
            self._lines.setdefault(square, []).append((start, end))
            self._drawn.pop(square, None)
        self._steps = len(game.trail)

    def _at(self, game: Rules, cell: Cell) -> Point:
        x, y = game.maze.cells.middle(cell)
        return x * self.zoom, y * self.zoom

    def _draw(self, name: str, lines: list[Line]) -> Divs:
        """Names set the order, so every hem lies under every ribbon."""
        return {
            f"hem {name}": _strokes("hem", lines, self._radius + HEM),
            f"ribbon {name}": _strokes("ribbon", lines, self._radius),
        }


def _strokes(classes: str, lines: list[Line], radius: float) -> Div:
    """One div, clipped to the shape of many thick lines."""
    xs, ys = zip(*(point for line in lines for point in line), strict=True)
    left, top = floor(min(xs) - radius), floor(min(ys) - radius)
    moved = (((a - left, b - top), (c - left, d - top)) for (a, b), (c, d) in lines)
    style = {
        "left": f"{left}px",
        "top": f"{top}px",
        "width": f"{ceil(max(xs) + radius) - left}px",
        "height": f"{ceil(max(ys) + radius) - top}px",
        "clip-path": f"path('{''.join(_sausage(line, radius) for line in moved)}')",
    }
    return Div(classes, style)


def _sausage(line: Line, radius: float) -> str:
    """Along one side, round the end, back along the other side, and round the start."""
    (x0, y0), (x1, y1) = line
    length = dist(*line)
    x, y = ((y1 - y0) * radius / length, (x0 - x1) * radius / length) if length else (radius, 0)
    turn = "A1 1 0 0 1"  # half a circle: a radius that is too small grows to fit
    return (
        f"M{x0 + x:.1f} {y0 + y:.1f}L{x1 + x:.1f} {y1 + y:.1f}{turn} {x1 - x:.1f} {y1 - y:.1f}"
        f"L{x0 - x:.1f} {y0 - y:.1f}{turn} {x0 + x:.1f} {y0 + y:.1f}"
    )
