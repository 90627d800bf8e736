"""What the tools build. Each part stands on ground at height `y`, and is dragged from a to b."""

from math import atan2, degrees, dist, hypot
from typing import Any

from pyengine.editor.piece import STANDING, STOREY, Piece, tidy
from pyengine.editor.shaping import turned
from pyengine.geometry.polygon import Point
from pyengine.level.plan import CORRIDOR, FINISH, FLOOR, FLOOR_Y, ITEM_SIZE, STANDING_Y

SHORTEST_CLIMB = 300  # px along the ground; in less, a storey would be too steep to walk up
STEPS = 5  # to a storey; each is low enough to step onto


def empty_level() -> dict[str, Any]:
    """It can be won as it is."""
    return {
        "format": 1,
        "title": "",
        "start": [-500, STANDING_Y, 500, 0, 0],
        "map": [[0, FLOOR_Y, 0, 90, 0, 0, 1200, 1200, FLOOR]],
        "coins": [],
        "keys": [],
        "finish": [list(item("finish", (500, -500), FLOOR_Y, FINISH).row)],
    }


def wall(a: Point, b: Point, y: float, paint: str) -> list[Piece]:
    if a == b:
        return []
    x, z = _middle(a, b)
    ry = (heading(a, b) + 179) % 180 - 89  # it looks the same from both sides: keep ry small
    return [_piece(x, y - STOREY / 2, z, 0, ry, 0, dist(a, b), STOREY, paint=paint)]


def floor(a: Point, b: Point, y: float, paint: str) -> list[Piece]:
    (x, z), width, depth = _middle(a, b), abs(b[0] - a[0]), abs(b[1] - a[1])
    return [_piece(x, y, z, 90, 0, 0, width, depth, paint=paint)] if width and depth else []


def ramp(a: Point, b: Point, y: float, paint: str) -> list[Piece]:
    """It climbs one storey."""
    (x, z), run = a, max(dist(a, b), SHORTEST_CLIMB)
    rx, length = degrees(atan2(run, STOREY)), hypot(run, STOREY)
    slope = _piece(x, y - STOREY / 2, z - run / 2, rx, 0, 0, CORRIDOR, length, paint=paint)
    return _aimed([slope], a, b)


def stairs(a: Point, b: Point, y: float, paint: str) -> list[Piece]:
    (x, z), tread, rise = a, max(dist(a, b), SHORTEST_CLIMB) / STEPS, STOREY / STEPS
    pieces = []
    for n in range(STEPS):
        front, top = z - n * tread, y - (n + 1) * rise
        pieces.append(_piece(x, top + rise / 2, front, 0, 0, 0, CORRIDOR, rise, paint=paint))
        pieces.append(_piece(x, top, front - tread / 2, 90, 0, 0, CORRIDOR, tread, paint=paint))
    return _aimed(pieces, a, b)


def item(kind: str, at: Point, y: float, paint: str) -> Piece:
    return _piece(at[0], y - STANDING, at[1], 0, 0, 0, ITEM_SIZE, ITEM_SIZE, paint=paint, kind=kind)


def heading(a: Point, b: Point) -> float:
    """The ry of someone at a who faces b."""
    return degrees(atan2(a[0] - b[0], a[1] - b[1]))


def _aimed(pieces: list[Piece], a: Point, b: Point) -> list[Piece]:
    """Parts are built from a towards -z, and then swung round to b."""
    return [turned(piece, a, heading(a, b)) for piece in pieces] if a != b else []


def _middle(a: Point, b: Point) -> Point:
    return ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)


def _piece(*numbers: float, paint: str, kind: str = "map") -> Piece:
    return Piece(kind, (*map(tidy, numbers), paint))
