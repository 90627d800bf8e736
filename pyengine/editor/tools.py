"""The tools that build: what a press, a drag and a release on the plan do with each."""

from pyengine.editor import builders, ties
from pyengine.editor.doorways import Cut, DrawDoor
from pyengine.editor.draft import START, Change, RefusedError
from pyengine.editor.gesture import Gesture
from pyengine.editor.objects import object_of, unused_label
from pyengine.editor.piece import GROUP, STANDING_HEIGHT, Piece
from pyengine.editor.selecting import Erase, begin_selecting
from pyengine.editor.stairwells import add_pieces
from pyengine.editor.state import EditorState
from pyengine.geometry.polygon import Point, Polygon
from pyengine.level.item_kinds import GUARD, KIND_OF_FIELD, ItemRole
from pyengine.level.plan import CORRIDOR

AIM_STEP = 15  # degrees; the start faces a multiple of this
USUAL_PATH = 300  # px to the right, for a platform that is put down with a click

LINES = {
    "wall": builders.wall,
    "floor": builders.floor,
    "ramp": builders.ramp,
    "stairs": builders.stairs,
}
AREAS = {  # each with the px across that a click gives it
    "box": (builders.box, CORRIDOR),
    "lift": (builders.lift, CORRIDOR),
    "lava": (builders.lava, CORRIDOR),
    "spring": (builders.spring, CORRIDOR / 2),
}


def begin_gesture(state: EditorState, point: Point, reach: float, adding: bool) -> Gesture:
    if state.tool == "select":
        return begin_selecting(state, point, reach, adding)
    return GESTURES.get(state.tool, Gesture)(state, point, reach)


class Draw(Gesture):
    """Adds rectangles. If there are several, they become a group."""

    def pieces(self, paint: str) -> list[Piece]:
        raise NotImplementedError

    def change(self) -> Change:
        draft, tool = self.state.draft, self.state.tool
        pieces = self.pieces(self.state.paints[tool])
        group = unused_label(draft, GROUP, f"{tool} 1") if len(pieces) > 1 else None
        return draft.numbered(piece.with_option(GROUP, group) for piece in pieces)

    def finish(self) -> None:
        if not (change := self.change()):
            raise RefusedError("no-drag")
        add_pieces(self.state.draft, change)


class DrawFromEndToEnd(Draw):
    """A wall, a floor, a ramp or stairs."""

    def pieces(self, paint: str) -> list[Piece]:
        state = self.state
        a = state.wall_end(self.origin, self.reach)
        b = state.wall_end(self.position, self.reach, a)
        ends = (a, b) if state.tool == "wall" else (a,)
        y = max(state.ground_y(end, slopes=False) for end in ends)
        if state.tool == "floor" and state.is_over_hazard(builders.middle(a, b)):
            y -= builders.PAD_HEIGHTS["hazard"]  # a stepping stone
        return LINES[state.tool](a, b, y, paint)


class DrawArea(Draw):
    """A box, a lift, lava or a spring."""

    def pieces(self, paint: str) -> list[Piece]:
        build, size = AREAS[self.state.tool]
        a, b = self.state.dragged_area(self.origin, self.position, size)
        return build(a, b, self.state.ground_y(builders.middle(a, b), slopes=False), paint)


class DrawPlatform(Draw):
    """The drag is its path."""

    def pieces(self, paint: str) -> list[Piece]:
        a, b = (self.state.snapped(at, fine=True) for at in (self.origin, self.position))
        b = (a[0] + USUAL_PATH, a[1]) if self.is_click or a == b else b
        return builders.platform(a, b, self.state.ground_y(a, slopes=False), paint)


class PlaceItem(Gesture):
    instant = True

    def place(self) -> Point:
        return self.state.snapped(self.position, fine=True)

    def change(self) -> Change:
        """A level's only finish is moved, and no item is put on top of one of its kind."""
        state, draft, kind, at = self.state, self.state.draft, self.state.tool, self.place()
        new = builders.item(kind, at, state.ground_y(at), state.paints[kind])
        if any(
            p.kind == kind and p.row[:3] == new.row[:3] for p in state.pieces_near(at, 0).values()
        ):
            return {}
        if KIND_OF_FIELD[kind].role is ItemRole.FINISH and draft.counts[kind] == 1:
            (number,) = draft.index.having("kind", kind)
            return {number: draft.pieces[number].with_numbers(new.row[:3])}
        return draft.numbered([new])


class PlaceOpener(PlaceItem):
    """A key or a switch. It opens the door that it is dragged to, or one that nothing opens."""

    def place(self) -> Point:
        return self.state.snapped(self.origin if self._door() else self.position, fine=True)

    def guides(self) -> list[Polygon]:
        return [[self.origin, self.position]] if self._door() else []

    def finish(self) -> None:
        draft, change, door = self.state.draft, self.change(), self._door()
        with draft.one_edit():
            draft.edit(change)
            if change and (doors := object_of(draft, door) if door else self._shut_door()):
                ties.tie(draft, doors, min(change))

    def _door(self) -> int | None:
        hits = [] if self.is_click else self.state.pick(self.position, 2 * self.reach)
        return next((n for n in hits if "opens" in self.state.draft.pieces[n].mechanisms), None)

    def _shut_door(self) -> set[int]:
        draft = self.state.draft
        doors = ties.shut_doors(draft)
        return (
            draft.index.having("opens", draft.pieces[doors[0]].label("opens")) if doors else set()
        )


class PlaceGuard(PlaceItem):
    """The drag is its patrol. After a click it stands still."""

    instant = False

    def place(self) -> Point:
        return self.state.snapped(self.origin, fine=True)

    def change(self) -> Change:
        a, b = self.place(), self.state.snapped(self.position, fine=True)
        move = None if self.is_click or a == b else builders.patrol(a, b, wait=0.5)
        return {n: new and new.with_option("move", move) for n, new in super().change().items()}


class PlaceStart(Gesture):
    """Puts the start where the drag began, facing where it ends."""

    def change(self) -> Change:
        start, at = self.state.draft.pieces[START], self.state.snapped(self.origin, fine=True)
        rx, ry = start.row[3:]
        if not self.is_click:
            ry = round(builders.heading(self.origin, self.position) / AIM_STEP) * AIM_STEP
        y = self.state.ground_y(at) - STANDING_HEIGHT
        return {START: start.with_numbers((at[0], y, at[1], rx, ry))}


GESTURES: dict[str, type[Gesture]] = {
    **dict.fromkeys(LINES, DrawFromEndToEnd),
    **dict.fromkeys(AREAS, DrawArea),
    **dict.fromkeys(KIND_OF_FIELD, PlaceItem),
    **dict.fromkeys(ties.OPENERS, PlaceOpener),
    GUARD.field: PlaceGuard,
    "platform": DrawPlatform,
    "door": DrawDoor,
    "opening": Cut,
    "start": PlaceStart,
    "erase": Erase,
}
