"""Finds the walls of a maze among everything else on a page.

┌────────────────────┐
│  Find the cheese   │     A frame goes round the maze, and stays clear of it.
│     ↓              │     A title, an arrow or a word lies outside the maze's convex hull.
│   ╷   ┌───────┐    │     A letter or a figure in a corridor is nearer to the walls
│   │ ★ ╵   ╷   │    │     than another wall would be.
│   └───────┘   ╵    │
└────────────────────┘
"""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from math import hypot
from operator import itemgetter
from typing import NamedTuple

from pyengine.errors import InputError
from pyengine.geometry.polygon import Point, Polygon, area, convex_hull, edges, simplified
from pyengine.level.pixels import Bitmap, PixelBox
from pyengine.level.tracing.cells import NO_MAZE
from pyengine.level.tracing.shapes import Shape, drawn, shapes_in

# In widths of a corridor:
LONG = 2  # a shorter shape is a piece of wall only if it is among longer ones
NEXT_WALL = 1.5  # the furthest that a wall is from the next
CROWDED = 0.45  # the nearest, unless they touch
TOUCHING = 0.1  # a narrower gap is a crack in a line
SPECK = 0.05  # across

NOISE = 8  # px; lines that are closer together count for less, as they may be the grain of a desk
MANY_SHAPES = 1000
MIN_DETAIL = 0.15  # of the main drawing's; a drawing with less is not worth tracing


class Drawing(NamedTuple):
    """The long lines of something that may be a maze."""

    lines: list[Shape]
    hull: Polygon
    corridor: int  # px
    solution: Shape | None

    @property
    def box(self) -> PixelBox:
        return PixelBox.around(self.hull)


class Page:
    def __init__(self, ink: Bitmap) -> None:
        self.ink = ink
        self._shapes = shapes_in(ink)

    def drawings(self) -> Iterator[Drawing]:
        """The most detailed first."""
        details = {shape: _detail(shape) for shape in self._shapes if shape.gaps}
        least = MIN_DETAIL * max(details.values(), default=0)
        taken: set[Shape | None] = set()
        for seed in sorted(details, key=lambda shape: -details[shape]):
            if details[seed] >= least and seed not in taken:
                drawing = self._grown_from(seed)
                taken.update(drawing.lines, [drawing.solution])
                yield drawing

    def walls_of(self, drawing: Drawing) -> Bitmap:
        """Its long lines, and the short ones among them: pieces of a broken line, and islands."""
        corridor, lines = drawing.corridor, set(drawing.lines)
        crack = max(2, TOUCHING * corridor)
        hull, box = simplified(drawing.hull, 24), drawing.box.grown(crack)
        short = (
            shape for shape in self._shapes if shape not in lines and shape is not drawing.solution
        )
        within = [shape for shape in short if box.holds(shape.box)]
        if len(within) > MANY_SHAPES:  # as on dotted paper; to look round each dot would be slow
            within = [shape for shape in within if shape.box.size > SPECK * corridor]
        loose = [shape for shape in within if _holds(hull, shape.hull, crack)]
        crowded = [shape for shape in loose if self._is_crowded(shape, CROWDED * corridor)]
        islands = {shape for shape in set(loose) - set(crowded) if not _is_figure(shape, corridor)}
        walls = drawn(set(self._shapes) - lines - islands, self.ink, 0)
        while pieces := [shape for shape in crowded if _is_piece(shape, walls, corridor, crack)]:
            walls = drawn(pieces, walls)
            crowded = _without(crowded, pieces)
        return walls

    def _grown_from(self, seed: Shape) -> Drawing:
        """Region growing: add each long shape that reaches into the drawing, or runs beside it."""
        corridor = seed.corridor
        lines, hull = [seed], seed.hull
        waiting = [s for s in self._shapes if s.box.size >= LONG * corridor and s is not seed]
        ink = Bitmap(self.ink.width, bytes(len(self.ink.data)))
        added = [seed]
        while added:
            ink, outline = drawn(added, ink), simplified(hull, 24)
            reach = PixelBox.around(hull).grown(NEXT_WALL * corridor + 2)
            near = (shape for shape in waiting if shape.box.within(reach).area)
            added = [shape for shape in near if _belongs(shape, ink, outline, corridor)]
            waiting = _without(waiting, added)
            lines += added
            hull = convex_hull(hull + [corner for shape in added for corner in shape.hull])
        # A solution runs between two halves of the maze, and touches neither.
        span = PixelBox.around(hull).size
        largest = sorted(lines, key=lambda shape: -shape.box.size)[:3] if len(lines) > 2 else []
        largest = [shape for shape in largest if 3 * shape.box.size > span]
        solution = next((shape for shape in largest if _runs_between(shape, lines, ink)), None)
        lines = [shape for shape in lines if shape is not solution]
        return Drawing(lines, hull, _corridor_of(lines), solution)

    def _is_crowded(self, shape: Shape, distance: float) -> bool:
        """Whether other ink comes this near."""
        for box in _windows(shape, distance):
            left, top, right, bottom = box
            mine = sum(
                max(0, min(right, r) - max(left, x)) * max(0, min(bottom, b) - max(top, y))
                for x, y, r, b in shape.runs
            )
            if self.ink.count(box) > mine:
                return True
        return False


def main_walls(ink: Bitmap) -> Bitmap:
    """The walls of the drawing that is most like a maze."""
    page = Page(ink)
    for drawing in page.drawings():
        return page.walls_of(drawing)
    raise InputError(NO_MAZE)


def _detail(shape: Shape) -> float:
    """How many lines its rows cross. A frame has none in the middle, so those count most."""
    left, top, right, bottom = shape.box
    across, down = (right - left) // 3, (bottom - top) // 3
    in_middle = sum(
        max(0, min(b, bottom - down) - max(y, top + down))
        for x, y, r, b in shape.runs
        if left + across < x < right - across or left + across < r < right - across
    )
    return (in_middle + len(shape.gaps) / 200) * min(shape.corridor, NOISE)


def _belongs(shape: Shape, ink: Bitmap, hull: Polygon, corridor: int) -> bool:
    """Whether a long shape is part of the drawing that has this ink and hull."""
    inside = _fraction(shape.points, lambda point: _holds(hull, [point], 0))
    if inside > (0 if shape.has_hole else 0.1):
        return True

    beside = [p for p in shape.hull + shape.points if ink.is_near(p, NEXT_WALL * corridor + 2)]
    if not beside or 0.6 * corridor < shape.corridor < 2.5 * corridor:  # more of the same maze
        return bool(beside)
    is_plain_line = not shape.has_hole and not _is_figure(shape, corridor)  # no frame, no writing
    return is_plain_line and PixelBox.around(beside).size > NEXT_WALL * corridor


def _corridor_of(lines: list[Shape]) -> int:
    """A half of a maze has wider gaps than the whole, as the other half stands in them."""
    return Shape(sorted((run for s in lines for run in s.runs), key=itemgetter(1, 0))).corridor


def _runs_between(shape: Shape, lines: list[Shape], ink: Bitmap) -> bool:
    """Whether all of it lies down the middle of the corridors that the other lines leave."""
    others = _without(lines, [shape])
    if len(shape.runs) > sum(len(other.runs) for other in others):
        return False
    walls, corridor = drawn([shape], ink, 0), _corridor_of(others)
    return _fraction(shape.points, lambda point: walls.is_near(point, 0.6 * corridor)) > 0.95


def _is_figure(shape: Shape, corridor: int) -> bool:
    """Whether its own lines are too close together to be walls, or close a tiny ring."""
    narrow = bisect(shape.gaps, (1.4 if shape.has_hole else 0.75) * CROWDED * corridor)
    return narrow > max(len(shape.gaps) / 2, shape.box.size / 3)


def _is_piece(shape: Shape, walls: Bitmap, corridor: int, crack: float) -> bool:
    """Whether a shape that is near to other ink is a wall all the same."""
    length = hypot(shape.box.right - shape.box.left, shape.box.bottom - shape.box.top)
    is_stroke = length > CROWDED * corridor and area(shape.hull) < length * length / 4
    if (is_stroke or shape.box.size > corridor) and not _is_figure(shape, corridor):
        crack = NEXT_WALL * corridor
    return any(walls.count(box) for box in _windows(shape, crack))


def _windows(shape: Shape, distance: float) -> Iterator[PixelBox]:
    """Squares around its corners."""
    return (PixelBox.around([corner]).grown(distance) for corner in simplified(shape.hull, 8))


def _holds(hull: Polygon, points: Sequence[Point], margin: float) -> bool:
    """Whether no point is further than the margin outside a convex polygon."""
    return all(
        (bx - ax) * (y - ay) - (by - ay) * (x - ax) >= -margin * max(abs(bx - ax), abs(by - ay))
        for (ax, ay), (bx, by) in edges(hull)
        for x, y in points
    )


def _without(shapes: list[Shape], others: list[Shape]) -> list[Shape]:
    unwanted = set(others)
    return [shape for shape in shapes if shape not in unwanted]


def _fraction(points: Sequence[Point], test: Callable[[Point], bool]) -> float:
    return sum(map(test, points)) / len(points)
