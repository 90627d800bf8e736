"""The tools: what a press, a drag and a release on the plan do with each, and what they build.

Nothing is edited until the release. Until then, `change` says what would be.
"""

from collections.abc import Callable
from itertools import islice
from math import atan2, ceil, degrees, dist, hypot
from typing import Any

from pyengine.editor.draft import START, Change, RefusedError
from pyengine.editor.piece import (
    STANDING_HEIGHT,
    STOREY,
    Handle,
    Piece,
    handles,
    moved,
    rounded,
    stretched,
    turned,
)
from pyengine.editor.state import EditorState
from pyengine.geometry.polygon import Point
from pyengine.level.item_kinds import FINISH, ITEM_KINDS, KIND_OF_FIELD, ItemRole
from pyengine.level.level import item_lists
from pyengine.level.plan import CORRIDOR, FLOOR, FLOOR_Y, ITEM_SIZE, STANDING_Y

MAX_PREVIEWED = 200  # pieces of a large selection that are seen to move during the drag
AIM_STEP = 15  # degrees; the start faces a multiple of this
MIN_RUN = 300  # px along the ground; in less, a storey would be too steep to walk up
STEPS = 5  # to a storey; each is low enough to step onto


class Gesture:
    """One use of a tool, from the press to the release. This base class does nothing."""

    instant = False  # on the keyboard it takes one Enter, not one for each end

    def __init__(self, state: EditorState, origin: Point, reach: float) -> None:
        """A pointer touches what is within `reach` px of it."""
        self.state, self.origin, self.reach = state, origin, reach
        self.position = origin

    @property
    def is_click(self) -> bool:
        return dist(self.origin, self.position) < self.reach / 2

    def move(self, to: Point) -> None:
        self.position = to

    def change(self) -> Change:
        return {}

    def finish(self) -> None:
        self.state.draft.edit(self.change())


def begin_gesture(state: EditorState, point: Point, reach: float, adding: bool) -> Gesture:
    """With `adding`, the selection grows where it would be replaced."""
    if state.tool in BUILDERS:
        return DrawRectangles(state, point, reach)
    if state.tool in KIND_OF_FIELD:
        return PlaceItem(state, point, reach)
    if state.tool != "select":
        return {"start": PlaceStart, "erase": Erase}.get(state.tool, Gesture)(state, point, reach)

    if len(state.selection) == 1 and not adding:
        (piece,) = state.selected.values()
        x, _, z = piece.rectangle.centre
        for handle in handles(piece):
            if dist(handle.point[::2], point) < min(reach, dist((x, z), point)):
                return DragHandle(state, point, reach, handle)
    hits = state.pick(point, reach)
    on_selection = not state.selection.isdisjoint(hits)
    # There is floor nearly everywhere, so a drag moves it only once it has been selected.
    if adding or not hits or (not on_selection and state.draft.pieces[hits[0]].form == "floor"):
        return BoxSelect(state, point, reach, hits, adding)
    if not on_selection:
        state.selection = {hits[0]}
    return MoveSelection(state, point, reach, hits if on_selection else hits[:1])


class DrawRectangles(Gesture):
    """Draws a wall, a floor, a ramp or stairs."""

    def change(self) -> Change:
        state = self.state
        a = state.wall_end(self.origin, self.reach)
        b = state.wall_end(self.position, self.reach, a)
        ends = (a, b) if state.tool == "wall" else (a,)
        y = max(state.ground_y(end, slopes=False) for end in ends)
        return state.draft.numbered(BUILDERS[state.tool](a, b, y, state.paints[state.tool]))

    def finish(self) -> None:
        if not self.change():
            raise RefusedError("no-drag")
        super().finish()


class PlaceItem(Gesture):
    instant = True

    def change(self) -> Change:
        """A level's only finish is moved, and no item is put on top of one of its kind."""
        state, draft, kind = self.state, self.state.draft, self.state.tool
        at = state.snapped(self.position, fine=True)
        new = item(kind, at, state.ground_y(at), state.paints[kind])
        if any(
            p.kind == kind and p.row[:3] == new.row[:3] for p in state.pieces_near(at, 0).values()
        ):
            return {}
        if KIND_OF_FIELD[kind].role is ItemRole.FINISH and draft.counts[kind] == 1:
            number, finish = next((n, p) for n, p in draft.pieces.items() if p.kind == kind)
            return {number: finish.with_numbers(new.row[:3])}
        return draft.numbered([new])


class PlaceStart(Gesture):
    """Puts the start where the drag began, facing where it ends."""

    def change(self) -> Change:
        start, at = self.state.draft.pieces[START], self.state.snapped(self.origin, fine=True)
        rx, ry = start.row[3:]
        if not self.is_click:
            ry = round(heading(self.origin, self.position) / AIM_STEP) * AIM_STEP
        y = self.state.ground_y(at) - STANDING_HEIGHT
        return {START: start.with_numbers((at[0], y, at[1], rx, ry))}


class Erase(Gesture):
    """A click erases anything. A drag erases all that it crosses, but leaves the floor."""

    instant = True

    def __init__(self, state: EditorState, origin: Point, reach: float) -> None:
        super().__init__(state, origin, reach)
        self._clicked = state.pick(origin, reach)[:1]
        self._crossed: set[int] = set()
        self._dragged = False

    def move(self, to: Point) -> None:
        (x, z), steps = self.position, ceil(dist(self.position, to) / self.reach) + 1
        for fraction in (step / steps for step in range(steps + 1)):
            point = (x + (to[0] - x) * fraction, z + (to[1] - z) * fraction)
            self._crossed.update(self.state.pick(point, self.reach / 2))
        self.position = to
        self._dragged |= not self.is_click

    def change(self) -> Change:
        pieces = self.state.draft.pieces
        crossed = (n for n in (*self._clicked, *self._crossed) if pieces[n].form != "floor")
        return dict.fromkeys(set(crossed if self._dragged else self._clicked) - {START})


class BoxSelect(Gesture):
    """A drag selects what lies wholly inside its box, and a click what is under it."""

    def __init__(
        self, state: EditorState, origin: Point, reach: float, hits: list[int], adding: bool
    ) -> None:
        super().__init__(state, origin, reach)
        self._hits, self._adding = hits, adding
        self.instant = adding and bool(hits) and state.draft.pieces[hits[0]].form != "floor"

    def finish(self) -> None:
        kept = self.state.selection if self._adding else set()
        if self.is_click:
            self.state.selection = kept ^ set(self._hits[:1])
            return
        (left, right), (top, bottom) = map(sorted, zip(self.origin, self.position, strict=True))
        self.state.selection = kept | {
            number
            for number, piece in self.state.pieces_near(
                self.origin, dist(self.origin, self.position)
            ).items()
            if all(left - 1 < x < right + 1 and top - 1 < z < bottom + 1 for x, z in piece.outline)
        }


class MoveSelection(Gesture):
    """Moves the selection by whole squares. A click picks the next of the pieces under it."""

    instant = True

    def __init__(self, state: EditorState, origin: Point, reach: float, hits: list[int]) -> None:
        super().__init__(state, origin, reach)
        self._hits, self._pieces = hits, state.selected
        self._fine = all(piece.form == "item" for piece in self._pieces.values())

    def change(self, most: int | None = MAX_PREVIEWED) -> Change:
        (x0, z0), (x1, z1) = self.origin, self.origin if self.is_click else self.position
        x, z = self.state.snapped((x1 - x0, z1 - z0), self._fine)
        return {n: moved(piece, (x, 0, z)) for n, piece in islice(self._pieces.items(), most)}

    def finish(self) -> None:
        if self.is_click:
            now = next(n for n, number in enumerate(self._hits) if number in self._pieces)
            following = now + 1 if len(self._pieces) == 1 else now
            self.state.selection = {self._hits[following % len(self._hits)]}
        else:
            self.state.draft.edit(self.change(most=None))


class DragHandle(Gesture):
    """Moves one edge of the selected rectangle."""

    def __init__(self, state: EditorState, origin: Point, reach: float, handle: Handle) -> None:
        super().__init__(state, origin, reach)
        self._handle = handle

    def change(self) -> Change:
        to = self.state.wall_end(self.position, self.reach, self._handle.point[::2])
        pieces = {} if self.is_click else self.state.selected
        return {number: stretched(piece, self._handle, to) for number, piece in pieces.items()}


# What the tools build. Each stands on ground at height `y`, and is dragged from a to b.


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


Builder = Callable[[Point, Point, float, str], list[Piece]]

BUILDERS: dict[str, Builder] = {
    "wall": wall,
    "floor": floor,
    "ramp": ramp,
    "stairs": stairs,
}


def item(kind: str, at: Point, y: float, paint: str) -> Piece:
    centre = (at[0], y - STANDING_HEIGHT, at[1])
    return _piece(*centre, 0, 0, 0, ITEM_SIZE, ITEM_SIZE, paint=paint, kind=kind)


def heading(a: Point, b: Point) -> float:
    """The ry of someone at a who faces b."""
    return degrees(atan2(a[0] - b[0], a[1] - b[1]))


def _aimed(pieces: list[Piece], a: Point, b: Point) -> list[Piece]:
    """Pieces are built from a towards -z, and then turned to point at b."""
    return [turned(piece, a, heading(a, b)) for piece in pieces] if a != b else []


def _middle(a: Point, b: Point) -> Point:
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
