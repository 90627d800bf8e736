"""The Select and Erase tools. Both take whole objects."""

from itertools import islice
from math import ceil, dist
from typing import NamedTuple

from pyengine.editor.cutting import sheet_of
from pyengine.editor.draft import START, Change
from pyengine.editor.gesture import MAX_PREVIEWED, Gesture
from pyengine.editor.objects import is_plain_floor, object_of, objects, whole
from pyengine.editor.piece import Piece, bounds_around
from pyengine.editor.stairwells import remove_pieces
from pyengine.editor.state import EditorState
from pyengine.editor.transforms import Handle, Operation, handles, moved, pulling, with_path
from pyengine.geometry import polygon
from pyengine.geometry.polygon import Point, Polygon
from pyengine.geometry.vector import Vector, add, lerp

RISE_SCALE = 0.5  # px on the plan for each px that a path rises
RISE_STEP = 50  # px
RISE_GAP = 60  # px between an object and the handle for its rise


class PathHandles(NamedTuple):
    """Where an object's path can be pulled.

              ^  rise: up the plan is up in the air
    +---+   +-|-+
    |   |-->| o |  end
    +---+   +---+
    """

    end: Point | None  # None if it goes only up or down, or the handle would cover the object
    foot: Point  # where the other handle is when the path is level
    rise: Point


def path_handles(pieces: list[Piece]) -> PathHandles | None:
    """Of one object. None if it does not move."""
    by = next((piece.move.by for piece in pieces if piece.move), None)
    if not by:
        return None
    low, high = (add(corner, by) for corner in bounds_around(pieces))
    x, z = high[0] + RISE_GAP, low[2] - RISE_GAP
    end = lerp(low, high, 0.5)[::2] if by[0] or by[2] else None
    return PathHandles(end, (x, z), (x, z + by[1] * RISE_SCALE))


def begin_selecting(state: EditorState, point: Point, reach: float, adding: bool) -> Gesture:
    """With `adding`, the selection grows where it would be replaced."""
    if not adding and (pulled := _handle_gesture(state, point, reach)):
        return pulled
    hits = state.pick(point, reach)
    on_selection = not state.selection.isdisjoint(hits)
    # There is floor nearly everywhere, so a drag moves it only once it has been selected.
    if adding or not hits or (not on_selection and is_plain_floor(state.draft, hits[0])):
        return FrameSelect(state, point, reach, hits, adding)
    if not on_selection:
        state.selection = object_of(state.draft, hits[0])
    return MoveSelection(state, point, reach, hits if on_selection else hits[:1])


def _handle_gesture(state: EditorState, point: Point, reach: float) -> Gesture | None:
    """That of the nearest handle. The middle of the object counts too, so that it can be moved."""
    pieces = list(state.selected_object().values())
    if not pieces:
        return None
    choices: list[tuple[Point, Gesture | None]] = [(lerp(*bounds_around(pieces), 0.5)[::2], None)]
    if path := path_handles(pieces):
        choices.append((path.rise, PullRise(state, point, reach)))
        choices += [(path.end, PullPathEnd(state, point, reach))] if path.end else []
    choices += [(h.point[::2], PullHandle(state, point, reach, h)) for h in handles(pieces)]
    place, gesture = min(choices, key=lambda choice: dist(choice[0], point))
    return gesture if dist(place, point) < reach else None


class FrameSelect(Gesture):
    """A drag selects each object that has a piece wholly inside, and a click what is under it."""

    def __init__(
        self, state: EditorState, origin: Point, reach: float, hits: list[int], adding: bool
    ) -> None:
        super().__init__(state, origin, reach)
        self._hits, self._adding = hits, adding
        self.instant = adding and bool(hits) and not is_plain_floor(state.draft, hits[0])

    def guides(self) -> list[Polygon]:
        return [polygon.box(*self.origin, *self.position)]

    def finish(self) -> None:
        state = self.state
        kept = state.selection if self._adding else set()
        if self.is_click:
            clicked = whole(state.draft, self._hits[:1])
            state.selection = kept - clicked if clicked <= kept else kept | clicked
            return
        (left, right), (top, bottom) = map(sorted, zip(self.origin, self.position, strict=True))
        near = state.pieces_near(self.origin, dist(self.origin, self.position))
        inside = {
            number
            for number, piece in near.items()
            if all(left - 1 < x < right + 1 and top - 1 < z < bottom + 1 for x, z in piece.outline)
        }
        # A strip beside a hole must not bring all of its floor along.
        draft = state.draft
        meant = (n for n in inside if not is_plain_floor(draft, n) or sheet_of(draft, n) <= inside)
        state.selection = kept | whole(draft, meant)


class ChangeSelection(Gesture):
    """A drag that does the same to each selected piece."""

    def __init__(self, state: EditorState, origin: Point, reach: float) -> None:
        super().__init__(state, origin, reach)
        self.pieces = state.selected

    def operation(self) -> Operation:
        raise NotImplementedError

    def change(self) -> Change:
        operation, shown = self.operation(), 0 if self.is_click else MAX_PREVIEWED
        return {number: operation(piece) for number, piece in islice(self.pieces.items(), shown)}

    def finish(self) -> None:
        if not self.is_click:
            self.state.change_selected(self.operation())

    def offset(self, fine: bool) -> Vector:
        """How far it has been dragged, in squares or in half squares."""
        (x0, z0), (x1, z1) = self.origin, self.position
        x, z = self.state.snapped((x1 - x0, z1 - z0), fine)
        return (x, 0, z)


class MoveSelection(ChangeSelection):
    """A click picks the next of the objects under it."""

    instant = True

    def __init__(self, state: EditorState, origin: Point, reach: float, hits: list[int]) -> None:
        super().__init__(state, origin, reach)
        self._hits = hits
        self._fine = all(piece.form == "item" for piece in self.pieces.values())

    def operation(self) -> Operation:
        offset = self.offset(self._fine)
        return lambda piece: moved(piece, offset)

    def finish(self) -> None:
        if self.is_click:
            state = self.state
            under = list(objects(state.draft, self._hits))
            now = next(n for n, each in enumerate(under) if each & state.selection)
            state.selection = under[(now + (under[now] == state.selection)) % len(under)]
        super().finish()


class PullHandle(ChangeSelection):
    """Moves one side of the selected object."""

    def __init__(self, state: EditorState, origin: Point, reach: float, handle: Handle) -> None:
        super().__init__(state, origin, reach)
        self._handle = handle

    def operation(self) -> Operation:
        to = self.state.wall_end(self.position, self.reach, self._handle.point[::2])
        return pulling(list(self.pieces.values()), self._handle, to)


class PullPathEnd(ChangeSelection):
    def operation(self) -> Operation:
        return _adding_to_path(self.offset(fine=True))


class PullRise(ChangeSelection):
    def operation(self) -> Operation:
        steps = round((self.position[1] - self.origin[1]) / RISE_SCALE / RISE_STEP)
        return _adding_to_path((0, steps * RISE_STEP, 0))


def _adding_to_path(offset: Vector) -> Operation:
    """A path that would go nowhere is left as it was."""
    return lambda piece: with_path(piece, lambda by: new if any(new := add(by, offset)) else by)


class Erase(Gesture):
    """A click erases any object. A drag erases all that it crosses, but leaves plain floors."""

    instant = True

    def __init__(self, state: EditorState, origin: Point, reach: float) -> None:
        super().__init__(state, origin, reach)
        hits = state.pick(origin, reach)[:1]
        self._clicked = whole(state.draft, hits)
        self._crossed: set[int] = set()
        self._dragged = False
        self._cross(hits)

    def move(self, to: Point) -> None:
        (x, z), steps = self.position, ceil(dist(self.position, to) / self.reach) + 1
        for fraction in (step / steps for step in range(steps + 1)):
            point = (x + (to[0] - x) * fraction, z + (to[1] - z) * fraction)
            self._cross(self.state.pick(point, self.reach / 2))
        self.position = to
        self._dragged |= not self.is_click

    def change(self) -> Change:
        return dict.fromkeys((self._crossed if self._dragged else self._clicked) - {START})

    def finish(self) -> None:
        remove_pieces(self.state.draft, set(self.change()))

    def _cross(self, hits: list[int]) -> None:
        draft = self.state.draft
        new = (n for n in hits if n not in self._crossed and not is_plain_floor(draft, n))
        self._crossed |= whole(draft, new)
