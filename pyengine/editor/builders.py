"""What the tools build. Each thing stands on ground at height `y`, and is dragged from a to b."""

from math import atan2, degrees, dist, hypot
from typing import Any

from pyengine.editor.piece import STANDING_HEIGHT, STOREY, Piece, rounded
from pyengine.editor.transforms import turned
from pyengine.geometry import polygon
from pyengine.geometry.polygon import Point
from pyengine.level.item_kinds import FINISH, ITEM_KINDS
from pyengine.level.level import item_lists
from pyengine.level.plan import CORRIDOR, FLOOR, FLOOR_Y, ITEM_SIZE, STANDING_Y

MIN_RUN = 300  # px along the ground; in less, a storey would be too steep to walk up
STEPS = 5  # to a storey; each is low enough to step onto
BOX_HEIGHT = 100  # px; low enough to jump onto
# px above the ground, by option: no floor can hide lava, and a platform passes over it
PAD_HEIGHTS = {"hazard": 2, "bounce": 4, "move": 6}
BOUNCE = 300  # px; well above the next storey
PATROL_SPEED = 150  # px a second


def wall(a: Point, b: Point, y: float, paint: str, height: float = STOREY) -> list[Piece]:
    if a == b:
        return []
    x, z = middle(a, b)
    ry = (heading(a, b) + 179) % 180 - 89  # it looks the same from both sides: keep ry small
    return [_piece(x, y - height / 2, z, 0, ry, 0, dist(a, b), height, paint=paint)]


def floor(a: Point, b: Point, y: float, paint: str) -> list[Piece]:
    (x, z), width, depth = middle(a, b), abs(b[0] - a[0]), abs(b[1] - a[1])
    return [_piece(x, y, z, 90, 0, 0, width, depth, paint=paint)] if width and depth else []


def box(a: Point, b: Point, y: float, paint: str) -> list[Piece]:
    """Its top, its four sides and its bottom."""
    corners = polygon.box(*a, *b)
    sides = [wall(*ends, y, paint, BOX_HEIGHT)[0] for ends in polygon.edges(corners)]
    return [*floor(a, b, y - BOX_HEIGHT, paint), *sides, *floor(a, b, y, paint)]


def ramp(a: Point, b: Point, y: float, paint: str) -> list[Piece]:
    """It climbs one storey."""
    (x, z), run = a, max(dist(a, b), MIN_RUN)
    rx, length = degrees(atan2(run, STOREY)), hypot(run, STOREY)
    slope = _piece(x, y - STOREY / 2, z - run / 2, rx, 0, 0, CORRIDOR, length, paint=paint)
    return _aimed([slope], a, b)


def stairs(a: Point, b: Point, y: float, paint: str) -> list[Piece]:
    (x, z), tread, rise = a, max(dist(a, b), MIN_RUN) / STEPS, STOREY / STEPS
    pieces = []
    for n in range(STEPS):
        front, top = z - n * tread, y - (n + 1) * rise
        pieces.append(_piece(x, top + rise / 2, front, 0, 0, 0, CORRIDOR, rise, paint=paint))
        pieces.append(_piece(x, top, front - tread / 2, 90, 0, 0, CORRIDOR, tread, paint=paint))
    return _aimed(pieces, a, b)


def lift(a: Point, b: Point, y: float, paint: str) -> list[Piece]:
    """It rises one storey, and waits long enough to walk on or off."""
    return _pad(a, b, y, paint, "move", {"by": [0, -STOREY, 0], "seconds": 2, "wait": 1.5})


def platform(a: Point, b: Point, y: float, paint: str) -> list[Piece]:
    """Its middle goes from a to b."""
    (x, z), half = a, CORRIDOR / 2
    return _pad((x - half, z - half), (x + half, z + half), y, paint, "move", patrol(a, b, wait=1))


def lava(a: Point, b: Point, y: float, paint: str) -> list[Piece]:
    return _pad(a, b, y, paint, "hazard", True)


def spring(a: Point, b: Point, y: float, paint: str) -> list[Piece]:
    return _pad(a, b, y, paint, "bounce", BOUNCE)


def patrol(a: Point, b: Point, wait: float) -> dict[str, Any]:
    """The "move" that goes from a to b at about half of the pawn's speed."""
    by = [rounded(b[0] - a[0]), 0, rounded(b[1] - a[1])]
    return {"by": by, "seconds": max(1, round(dist(a, b) / PATROL_SPEED)), "wait": wait}


def item(kind: str, at: Point, y: float, paint: str) -> Piece:
    centre = (at[0], y - STANDING_HEIGHT, at[1])
    return _piece(*centre, 0, 0, 0, ITEM_SIZE, ITEM_SIZE, paint=paint, kind=kind)


def heading(a: Point, b: Point) -> float:
    """The ry of someone at a who faces b."""
    return degrees(atan2(a[0] - b[0], a[1] - b[1]))


def _pad(a: Point, b: Point, y: float, paint: str, option: str, value: object) -> list[Piece]:
    return [each.with_option(option, value) for each in floor(a, b, y - PAD_HEIGHTS[option], paint)]


def _aimed(pieces: list[Piece], a: Point, b: Point) -> list[Piece]:
    """Pieces are built from a towards -z, and then turned to point at b."""
    return [turned(piece, a, heading(a, b)) for piece in pieces] if a != b else []


def middle(a: Point, b: Point) -> Point:
    return ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)


def _piece(*numbers: float, paint: str, kind: str = "map") -> Piece:
    return Piece(kind, (*map(rounded, numbers), paint))


def empty_level() -> dict[str, Any]:
    """It can be won as it is."""
    finish = list(item(FINISH.field, (500, -500), FLOOR_Y, FINISH.colour).row)
    return {
        "format": 1,
        "title": "",
        "start": [-500, STANDING_Y, 500, 0, 0],
        "map": [[0, FLOOR_Y, 0, 90, 0, 0, 1200, 1200, FLOOR]],
        **item_lists({kind: [finish] if kind is FINISH else [] for kind in ITEM_KINDS}),
    }
