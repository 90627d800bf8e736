"""What Trail looks like: the picture itself, and on it the trail, the flag and the face."""

from itertools import islice, product
from math import ceil, cos, dist, floor, sin, tau
from typing import NamedTuple

from pyengine.games.game import TICKS_PER_SECOND, Frame, View
from pyengine.games.trail.rules import ENDING_TICKS, TrailRules
from pyengine.geometry.polygon import Line, Point
from pyengine.level.cell_set import Cell
from pyengine.level.tracing import Tracing
from pyengine.level.tracing.cells import Axis, CellGrid
from pyengine.scene.camera import Window
from pyengine.scene.divs import Div, Divs, Style, stage
from pyengine.scene.ghosts import NameTag, flat_ghost, name_tags
from pyengine.scene.paint import Picture

# Px of the screen across the face.
MIN_FACE = 16  # if the whole maze would need less, the view follows the face
FOLLOWED_FACE = 25
MAX_FACE = 80

SIDES, HUD = 8, 60  # px between the maze and the window's edges, and its top
TRAIL_WIDTH = 0.55  # of the face
SPARKS = 14
TILE = 200  # px of the screen
EDGE = 2  # px; a darker edge, so that the pale trail shows on white paper

Tile = tuple[int, int]


class TrailBoard(NamedTuple):
    """A maze, and the picture that it was found in."""

    maze: Tracing
    picture: Picture
    size: tuple[int, int]  # px


class TrailDrawing:
    def __init__(self, board: TrailBoard) -> None:
        self._board = board
        self._line = TrailLine(0, 0)

    def show(self, game: TrailRules, view: View) -> Frame:
        cells, window = game.maze.cells, view.window
        zoom = _zoom(cells, window)
        size = cells.body * zoom
        if zoom != self._line.zoom:
            self._line = TrailLine(zoom, TRAIL_WIDTH * size)

        x, y = (
            zoom * (a + (b - a) * view.blend)
            for a, b in zip(game.before, game.position, strict=True)
        )
        left = _scroll(cells.columns, zoom, x, SIDES, window.width - SIDES)
        top = _scroll(cells.rows, zoom, y, HUD, window.height - SIDES)
        trail = self._line.show(game, (x, y), (left, top), window)
        board = Div("board", _moved((-left, -top)), {"board": self._paper(zoom), **trail})

        flag_x, flag_y = (n * zoom for n in cells.middle(game.maze.finish))
        sprites = {
            "goal": _goal((flag_x - left, flag_y - top), size, window),
            "smiley": _smiley(game, (x - left, y - top), size),
        }
        sprites |= _ghosts(game, view, zoom, (left, top), size)
        if game.won and not view.reduced_motion:
            age = (game.ticks_since_won + view.blend) / ENDING_TICKS
            sprites |= _sparks((x - left, y - top), size, age)
        red, green, blue = game.maze.paper
        background = {"background": f"rgb({10 + red // 6} {10 + green // 4} {16 + blue // 3})"}
        return Frame(
            stage(background, {"board": board}, Div("flat", {}), sprites),
            seconds=game.ticks / TICKS_PER_SECOND,
            pictures=[self._board.picture],
        )

    def _paper(self, zoom: float) -> Div:
        """The part of the picture that has the maze in it."""
        maze, picture, (width, height) = self._board
        xs, ys = maze.cells.columns.edges, maze.cells.rows.edges
        left, top = round(xs[0] * zoom), round(ys[0] * zoom)
        style = {
            "left": f"{left}px",
            "top": f"{top}px",
            "width": f"{(xs[-1] - xs[0]) * zoom:.0f}px",
            "height": f"{(ys[-1] - ys[0]) * zoom:.0f}px",
            "background-color": f"rgb{maze.paper}",
            "background-image": f"var({picture.name})",
            "background-position": f"{-left}px {-top}px",
            "background-size": f"{width * zoom:.1f}px {height * zoom:.1f}px",
        }
        return Div("paper blocky" if zoom > 3 and maze.cells.straight else "paper", style)


def _zoom(cells: CellGrid, window: Window) -> float:
    """Px of the screen to a px of the picture."""
    width, height = (axis.edges[-1] - axis.edges[0] for axis in (cells.columns, cells.rows))
    whole = min((window.width - 2 * SIDES) / width, (window.height - HUD - SIDES) / height)
    face = whole * cells.body
    return (FOLLOWED_FACE if face < MIN_FACE else min(face, MAX_FACE)) / cells.body


def _scroll(axis: Axis, zoom: float, face: float, near: int, far: int) -> int:
    """Keep the face midway between two edges of the window, but stop where the maze does."""
    least, most = axis.edges[0] * zoom - near, axis.edges[-1] * zoom - far
    if most < least:  # it all fits
        return round((least + most) / 2)
    return round(max(least, min(most, face - (near + far) / 2)))


def _smiley(game: TrailRules, place: Point, size: float) -> Div:
    """It looks where it is going."""
    right, down = game.heading
    features = Div("features", {"translate": f"{11 * right}% {9 * down}%"})
    state = "won" if game.won else "" if game.ticks else "waiting"
    return Div(f"smiley {state}", _sprite(place, size), {"features": features})


def _ghosts(game: TrailRules, view: View, zoom: float, corner: Point, size: float) -> Divs:
    """Their names sort before "smiley", so they are drawn under it."""
    middle = (corner[0] + view.window.width / 2, corner[1] + view.window.height / 2)
    figures, tags = {}, []
    for number, ghost in enumerate(view.ghosts):
        if not (other := ghost.game):
            continue
        blend = 1 if ghost.has_ended else view.blend
        x, y = (
            zoom * (a + (b - a) * blend) - origin
            for a, b, origin in zip(other.before, other.position, middle, strict=True)
        )
        if other is not game:
            figures[f"ghost{number}"] = flat_ghost((x, y), 1.15 * size, ghost.colour)
        tags.append(NameTag(ghost.name, ghost.colour, (x, y - 0.6 * size)))
    return figures | name_tags(tags, view.window)


def _goal(place: Point, size: float, window: Window) -> Div:
    """When the finish is out of sight, its flag is drawn at the nearest edge of the window."""
    edge = size / 2 + 2
    x = max(edge, min(window.width - edge, place[0]))
    y = max(HUD + edge, min(window.height - edge, place[1]))
    return Div("goal" if (x, y) == place else "goal far", _sprite((x, y), size))


def _sparks(place: Point, size: float, age: float) -> Divs:
    left = max(0.0, 1 - age)
    sparks = {}
    for n in range(SPARKS):
        reach, angle = (size + 40) * (1 + n % 2 / 2) * (1 - left**3), n * tau / SPARKS
        style = _sprite((place[0] + reach * cos(angle), place[1] + reach * sin(angle)), 14 * left)
        sparks[f"spark{n}"] = Div("spark", style | {"background": f"hsl({n * 67} 95% 62%)"})
    return sparks


def _sprite(middle: Point, size: float) -> Style:
    """The style sheet measures a sprite in em."""
    return _moved(middle) | {"font-size": f"{size:.1f}px"}


def _moved(to: Point) -> Style:
    return {"translate": f"{to[0]:.1f}px {to[1]:.1f}px"}


class TrailLine:
    """The trail, at one zoom. However long it grows, it takes two divs for each tile in view.

    Its lengths are px of the screen, from the picture's top left corner.
    """

    def __init__(self, zoom: float, width: float) -> None:
        self.zoom = zoom
        self._radius = width / 2
        self._steps = 0  # of the game's trail, that have been sorted into tiles
        self._lines: dict[Tile, list[Line]] = {}
        self._drawn: dict[Tile, Divs] = {}

    def show(self, game: TrailRules, face: Point, corner: Point, window: Window) -> Divs:
        """`corner` is the point at the top left of the window."""
        self._add_new_steps(game)
        divs = self._draw("tip", [(self._at(game, game.cell), face)]) if game.ticks else {}
        columns, rows = (
            range(floor(start / TILE) - 1, ceil((start + length) / TILE) + 1)
            for start, length in zip(corner, (window.width, window.height), strict=True)
        )
        for tile in self._lines.keys() & product(columns, rows):
            if tile not in self._drawn:
                self._drawn[tile] = self._draw(str(tile), self._lines[tile])
            divs |= self._drawn[tile]
        return divs

    def _add_new_steps(self, game: TrailRules) -> None:
        for step in islice(reversed(game.trail), len(game.trail) - self._steps):
            start, end = (self._at(game, cell) for cell in step)
            tile = floor(start[0] / TILE), floor(start[1] / TILE)
            self._lines.setdefault(tile, []).append((start, end))
            self._drawn.pop(tile, None)
        self._steps = len(game.trail)

    def _at(self, game: TrailRules, cell: Cell) -> Point:
        x, y = game.maze.cells.middle(cell)
        return x * self.zoom, y * self.zoom

    def _draw(self, name: str, lines: list[Line]) -> Divs:
        """Names set the order, so every edge lies under every line."""
        return {
            f"trail-edge {name}": _strokes("trail-edge", lines, self._radius + EDGE),
            f"trail-line {name}": _strokes("trail-line", lines, self._radius),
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
        "clip-path": f"path('{''.join(_capsule(line, radius) for line in moved)}')",
    }
    return Div(classes, style)


def _capsule(line: Line, radius: float) -> str:
    """A capsule's SVG path: along one side, round the end, and back along the other side."""
    (x0, y0), (x1, y1) = line
    length = dist(*line)
    x, y = ((y1 - y0) * radius / length, (x0 - x1) * radius / length) if length else (radius, 0)
    turn = "A1 1 0 0 1"  # half a circle: a radius that is too small grows to fit
    return (
        f"M{x0 + x:.1f} {y0 + y:.1f}L{x1 + x:.1f} {y1 + y:.1f}{turn} {x1 - x:.1f} {y1 - y:.1f}"
        f"L{x0 - x:.1f} {y0 - y:.1f}{turn} {x0 + x:.1f} {y0 + y:.1f}"
    )
