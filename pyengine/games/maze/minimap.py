"""A map of what the player has seen, with north up and the player in the middle."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil, dist, floor
from typing import NamedTuple

from pyengine.games.maze.items import Figure
from pyengine.geometry.polygon import Line, Point
from pyengine.geometry.vector import Vector, advance, dot
from pyengine.scene.camera import Camera
from pyengine.scene.divs import Div, Divs
from pyengine.scene.visibility import Thing
from pyengine.scene.walls.panel import Panel

SCALE = 0.1  # px of map to a px of the world
SHEET = 1100  # px of the world; the map is kept in square sheets, and the nine nearest are shown
SIGHT = 1600.0  # px; anything further is too small to count as seen
PIECE = 50  # px; walls are discovered a piece at a time
GLANCE_TICKS = 12  # between one look around and the next
STOREY = 100  # px; the map shows what stands within this of the player's height

Sheet = tuple[int, int]


class Piece(NamedTuple):
    line: Line
    top: float
    bottom: float


class Minimap:
    def __init__(self) -> None:
        self.pieces: dict[Sheet, set[Piece]] = {}
        self.figures: dict[Sheet, set[Figure]] = {}
        self._unseen: dict[Panel, list[Piece]] = {}
        self._drawn: dict[Sheet, Div] = {}
        self._storey = 0
        self._next_glance = 0

    def explore(self, in_view: Sequence[Thing], eye: Vector, tick: int) -> None:
        """Add what is in plain sight. `in_view` errs on the generous side, so we check again."""
        if tick < self._next_glance:
            return
        self._next_glance = tick + GLANCE_TICKS
        here, height = (eye[0], eye[2]), eye[1]
        screens = [t.wall for t in in_view if t.wall and t.heights[0] < height < t.heights[1]]

        def shows(point: Point) -> bool:
            return dist(here, point) < SIGHT and not any(_blocks(s, here, point) for s in screens)

        for thing in in_view:
            if isinstance(thing, Figure):
                x, _, z = thing.item.position
                if shows((x, z)):
                    self.figures.setdefault(_sheet((x, z)), set()).add(thing)
            elif isinstance(thing, Panel) and thing.size < SIGHT and not thing.rectangle.is_ground:
                if thing not in self._unseen:
                    self._unseen[thing] = list(_pieces(thing))
                for piece in [p for p in self._unseen[thing] if shows(_middle(p.line))]:
                    self._unseen[thing].remove(piece)
                    self.pieces.setdefault(sheet := _sheet(_middle(piece.line)), set()).add(piece)
                    self._drawn.pop(sheet, None)

    def show(self, camera: Camera) -> Divs:
        x, y, z = camera.position
        if (storey := round(y / STOREY) * STOREY) != self._storey:
            self._storey, self._drawn = storey, {}
        chart: Divs = {}
        column, row = _sheet((x, z))
        for sheet in product(range(column - 1, column + 2), range(row - 1, row + 2)):
            if sheet in self.pieces:
                if sheet not in self._drawn:
                    self._drawn[sheet] = self._draw(sheet)
                chart[str(sheet)] = self._drawn[sheet]
            for figure in self.figures.get(sheet, ()):
                item = figure.item
                if item.taken_at is None:
                    chart[figure.name] = Div(f"pin {item.kind}", _at(*item.position[::2]))
        you = Div("you", {"transform": f"rotate({-camera.ry:.0f}deg)"})
        return {
            "minimap": Div("minimap", {}, {"chart": Div("chart", _at(-x, -z), chart), "you": you})
        }

    def _draw(self, sheet: Sheet) -> Div:
        left, top, size = sheet[0] * SHEET - PIECE, sheet[1] * SHEET - PIECE, SHEET + 2 * PIECE
        path = "".join(
            f"M{x0 - left:.0f} {z0 - top:.0f}L{x1 - left:.0f} {z1 - top:.0f}"
            for ((x0, z0), (x1, z1)), above, below in self.pieces[sheet]
            if above - STOREY < self._storey < below + STOREY
        )
        drawing = (
            f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {size} {size}'>"
            f"<path d='{path}' stroke='white' stroke-width='20' stroke-linecap='round'/></svg>"
        )
        box = {"width": f"{size * SCALE:g}px", "height": f"{size * SCALE:g}px"}
        image = {"background-image": f'url("data:image/svg+xml,{drawing}")'}
        return Div("sheet", _at(left, top) | box | image)


def _pieces(wall: Panel) -> Iterator[Piece]:
    """A wall as seen from above, cut at the same places whichever of its panels is asked."""
    centre, across, down, _, width, height = wall.rectangle
    along, size = (across, width) if abs(across[1]) <= abs(down[1]) else (down, height)
    middle = dot(centre, along)
    start, end = middle - size / 2, middle + size / 2
    for n in range(floor(start / PIECE), ceil(end / PIECE)):
        x0, _, z0 = advance(centre, along, max(start, n * PIECE) - middle)
        x1, _, z1 = advance(centre, along, min(end, (n + 1) * PIECE) - middle)
        yield Piece(((x0, z0), (x1, z1)), wall.bounds.low[1], wall.bounds.high[1])


def _blocks(wall: Line, eye: Point, point: Point) -> bool:
    """Whether a wall crosses the line from the eye to a point, short of the point itself."""
    (x0, z0), (x1, z1) = wall
    ray_x, ray_z, wall_x, wall_z = point[0] - eye[0], point[1] - eye[1], x1 - x0, z1 - z0
    crossing = ray_x * wall_z - ray_z * wall_x
    if not crossing:
        return False
    along_ray = ((x0 - eye[0]) * wall_z - (z0 - eye[1]) * wall_x) / crossing
    along_wall = ((x0 - eye[0]) * ray_z - (z0 - eye[1]) * ray_x) / crossing
    return 0 < along_ray < 0.999 and -0.001 <= along_wall <= 1.001


def _middle(line: Line) -> Point:
    return ((line[0][0] + line[1][0]) / 2, (line[0][1] + line[1][1]) / 2)


def _sheet(point: Point) -> Sheet:
    return (floor(point[0] / SHEET), floor(point[1] / SHEET))


def _at(x: float, z: float) -> dict[str, str]:
    return {"transform": f"translate({x * SCALE:.1f}px,{z * SCALE:.1f}px)"}
