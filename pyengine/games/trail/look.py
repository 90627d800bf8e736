"""What Trail looks like: the picture itself, and on it the trail, the flag and the face."""

from math import cos, sin, tau
from typing import NamedTuple

from pyengine.games.game import TICKS_PER_SECOND, Frame, View
from pyengine.games.trail.ribbon import Ribbon
from pyengine.games.trail.rules import ENDING_TICKS, Rules
from pyengine.geometry.polygon import Point
from pyengine.level.tracing import Tracing
from pyengine.level.tracing.cells import Axis, CellGrid
from pyengine.scene.camera import Window
from pyengine.scene.divs import Div, Divs, Style, stage
from pyengine.scene.picture import Picture
from pyengine.words import say

# Px of the screen across the face.
SMALLEST = 16  # if the whole maze would need less, the view follows the face
FOLLOWING = 25
LARGEST = 80

SIDES, HUD = 8, 60  # px that the maze keeps clear of the window's edges, and of its top
TRAIL = 0.55  # of the face
SPARKS = 14


class Board(NamedTuple):
    """A maze, and the picture that it was found in."""

    maze: Tracing
    picture: Picture
    size: tuple[int, int]  # px


class Look:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._ribbon = Ribbon(0, 0)

    def show(self, game: Rules, view: View) -> Frame:
        cells, window = game.maze.cells, view.window
        zoom = _zoom(cells, window)
        size = cells.body * zoom
        if zoom != self._ribbon.zoom:
            self._ribbon = Ribbon(zoom, TRAIL * size)

        x, y = (
            zoom * (a + (b - a) * view.blend)
            for a, b in zip(game.before, game.position, strict=True)
        )
        left = _scroll(cells.columns, zoom, x, SIDES, window.width - SIDES)
        top = _scroll(cells.rows, zoom, y, HUD, window.height - SIDES)
        trail = self._ribbon.show(game, (x, y), (left, top), window)
        board = Div("board", _moved((-left, -top)), {"board": self._paper(zoom), **trail})

        flag_x, flag_y = (n * zoom for n in cells.middle(game.maze.finish))
        pieces = {
            "goal": _goal((flag_x - left, flag_y - top), size, window),
            "smiley": _smiley(game, (x - left, y - top), size),
        }
        if game.won and not view.reduced_motion:
            age = (game.ticks_since_won + view.blend) / ENDING_TICKS
            pieces |= _sparks((x - left, y - top), size, age)
        red, green, blue = game.maze.paper
        table = {"background": f"rgb({10 + red // 6} {10 + green // 4} {16 + blue // 3})"}
        return Frame(
            stage(table, {"board": board}, Div("flat", {}), pieces),
            seconds=game.ticks / TICKS_PER_SECOND,
            notice=None if game.ticks else say("trail.hint"),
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
    return (FOLLOWING if face < SMALLEST else min(face, LARGEST)) / cells.body


def _scroll(axis: Axis, zoom: float, face: float, near: int, far: int) -> int:
    """Keep the face midway between two edges of the window, but stop where the maze does."""
    least, most = axis.edges[0] * zoom - near, axis.edges[-1] * zoom - far
    if most < least:  # it all fits
        return round((least + most) / 2)
    return round(max(least, min(most, face - (near + far) / 2)))


def _smiley(game: Rules, place: Point, size: float) -> Div:
    """It looks where it is going."""
    right, down = game.heading
    features = Div("features", {"translate": f"{11 * right}% {9 * down}%"})
    mood = "glad" if game.won else "" if game.ticks else "waiting"
    return Div(f"smiley {mood}", _piece(place, size), {"features": features})


def _goal(place: Point, size: float, window: Window) -> Div:
    """When the finish is out of sight, its flag waits at the nearest edge of the window."""
    edge = size / 2 + 2
    x = max(edge, min(window.width - edge, place[0]))
    y = max(HUD + edge, min(window.height - edge, place[1]))
    return Div("goal" if (x, y) == place else "goal far", _piece((x, y), size))


def _sparks(place: Point, size: float, age: float) -> Divs:
    left = max(0.0, 1 - age)
    sparks = {}
    for n in range(SPARKS):
        reach, angle = (size + 40) * (1 + n % 2 / 2) * (1 - left**3), n * tau / SPARKS
        style = _piece((place[0] + reach * cos(angle), place[1] + reach * sin(angle)), 14 * left)
        sparks[f"spark{n}"] = Div("spark", style | {"background": f"hsl({n * 67} 95% 62%)"})
    return sparks


def _piece(middle: Point, size: float) -> Style:
    """The style sheet measures a piece in em."""
    return _moved(middle) | {"font-size": f"{size:.1f}px"}


def _moved(to: Point) -> Style:
    return {"translate": f"{to[0]:.1f}px {to[1]:.1f}px"}
