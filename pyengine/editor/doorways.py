"""The Cut and Door tools. Both find the stretch of wall that a click or a drag means."""

from math import dist

from pyengine.editor import builders, cutting, ties
from pyengine.editor.draft import START, Change, RefusedError
from pyengine.editor.gesture import Gesture
from pyengine.editor.objects import is_floor, stairs_of
from pyengine.editor.piece import PAINT, STOREY, Piece
from pyengine.editor.state import EditorState, distance_to
from pyengine.editor.transforms import MIN_SIZE, handles
from pyengine.geometry import polygon
from pyengine.geometry.polygon import Line, Point, Polygon
from pyengine.level.item_kinds import KEY
from pyengine.level.plan import CORRIDOR, THIN_WALL

DOORWAY_HEIGHT = 160  # px
NARROWEST = 100  # px; the pawn fits through nothing narrower
KEY_DISTANCE = 200  # px from a new door to the key that comes with it


class Cut(Gesture):
    """On a wall, along it or across it, it makes a doorway. Anywhere else, a hole in the floor."""

    def guides(self) -> list[Polygon]:
        return [list(span) for span in self._doorways()] or [self._hole()]

    def finish(self) -> None:
        with self.state.draft.one_edit():
            cuts = [_cut_walls(self.state, span, DOORWAY_HEIGHT) for span in self._doorways()]
            if not any(cuts or [self._cut_floors()]):
                raise RefusedError("nothing-to-cut")

    def _cut_floors(self) -> bool:
        """A platform or a spring that is there stays whole."""
        draft, corners = self.state.draft, self._hole()
        near = self.state.pieces_near(corners[0], dist(corners[0], corners[2]))
        fixed = (n for n, piece in near.items() if not piece.mechanisms.keys() & {"move", "bounce"})
        floors = [number for number in fixed if is_floor(draft, number)]
        change = cutting.cut(draft, floors, [[(x, 0, z) for x, z in corners]]).change
        draft.edit(change)
        return bool(change)

    def _doorways(self) -> list[Line]:
        if span := _span_along_wall(self):
            return [span]
        (x0, z0), (x1, z1) = a, b = self.origin, self.position
        if min(abs(x1 - x0), abs(z1 - z0)) > self.state.grid * 0.7:  # a frame, and not a stroke
            return []
        walls = _walls_near(self.state, a, dist(a, b)).values()
        crossings = ((wall, _crossing(_ends(wall), (a, b))) for wall in walls)
        return [_usual_span(self.state, wall, point) for wall, point in crossings if point]

    def _hole(self) -> Polygon:
        a, b = self.state.dragged_area(self.origin, self.position, CORRIDOR)
        return polygon.box(*a, *b)


class DrawDoor(Gesture):
    """It takes the place of any wall that is there. The nearest free key or switch opens it."""

    def change(self) -> Change:
        span = self._span()
        y = _ground_beside(self.state, span)
        return self.state.draft.numbered(builders.wall(*span, y, KEY.colour))

    def finish(self) -> None:
        state, draft = self.state, self.state.draft
        if not (doors := self.change()):
            raise RefusedError("no-drag")
        with draft.one_edit():
            _cut_walls(state, self._span(), STOREY)
            draft.edit(door := draft.numbered(filter(None, doors.values())))
            make_door(state, set(door), repaint=True)

    def _span(self) -> Line:
        a = self.state.wall_end(self.origin, self.reach)
        return _span_along_wall(self) or (a, self.state.wall_end(self.position, self.reach, a))


def make_door(state: EditorState, numbers: set[int], repaint: bool = False) -> None:
    """Tie these pieces to the nearest free key or switch. If there is none, add a key."""
    draft = state.draft
    opener = ties.free_opener(draft, draft.pieces[min(numbers)].rectangle.centre)
    ties.tie(draft, numbers, opener or add_key(state, numbers), repaint)


def add_key(state: EditorState, door: set[int]) -> int:
    """It lies near the door, on the same side as the start if there is ground there."""
    draft = state.draft
    piece = draft.pieces[min(door)]
    (x, _, z), (nx, _, nz) = piece.rectangle.centre, piece.rectangle.normal
    dx, dz = (nx, nz) if piece.form == "wall" else (0, 1)
    start_x, start_z = draft.pieces[START].outline[0]
    side = 1 if dx * (start_x - x) + dz * (start_z - z) >= 0 else -1
    places = [
        state.snapped((x + dx * side * px, z + dz * side * px), fine=True)
        for px in (KEY_DISTANCE, KEY_DISTANCE / 2, -KEY_DISTANCE, -KEY_DISTANCE / 2)
    ]
    at = next((at for at in places if state.is_free_ground(at)), places[0])
    change = draft.numbered([builders.item(KEY.field, at, state.ground_y(at), KEY.colour)])
    draft.edit(change)
    return min(change)


def _span_along_wall(gesture: Gesture) -> Line | None:
    """None unless it began on a wall, and has kept to that wall's line."""
    state, origin, position = gesture.state, gesture.origin, gesture.position
    walls = _walls_near(state, origin, gesture.reach).values()
    for wall in sorted(walls, key=lambda wall: distance_to(wall, origin)):
        line = _ends(wall)
        is_along = dist(position, _on_line(line, position)) <= max(gesture.reach, state.grid / 2)
        if distance_to(wall, origin) <= gesture.reach and is_along:
            a, b = (_on_line(line, state.wall_end(at, gesture.reach)) for at in (origin, position))
            is_long = not gesture.is_click and dist(a, b) >= NARROWEST - 1
            return (a, b) if is_long else _usual_span(state, wall, origin)
    return None


def _usual_span(state: EditorState, wall: Piece, point: Point) -> Line:
    """As wide as a corridor, round a point, but not past the wall's ends."""
    a, b = line = _ends(wall)
    length = dist(a, b)
    half = min(CORRIDOR, length) / 2
    middle = max(half, min(_fraction(line, state.snapped(point)) * length, length - half))
    return (_between(line, (middle - half) / length), _between(line, (middle + half) / length))


def _cut_walls(state: EditorState, span: Line, height: float) -> bool:
    """A thick wall has two faces, a little apart. Both are cut, and joined at the cut's sides."""
    draft = state.draft
    walls = _walls_near(state, builders.middle(*span), dist(*span) / 2 + THIN_WALL)
    gaps = {n: max(dist(at, _on_line(_ends(wall), at)) for at in span) for n, wall in walls.items()}
    if min(gaps.values(), default=1) >= 1:
        return False
    y = _ground_beside(state, span)
    hole = [(x, top, z) for x, z in span for top in (y, y - height)]
    faces = [number for number in gaps if gaps[number] <= THIN_WALL + 1]
    change = cutting.cut(draft, faces, [hole]).change
    draft.edit(change)
    was_cut = sorted((n for n in faces if n in change), key=gaps.__getitem__)
    if was_cut and gaps[was_cut[-1]] - gaps[was_cut[0]] >= MIN_SIZE:
        far = walls[was_cut[-1]]
        height, paint = max(MIN_SIZE, min(height, y - far.bounds.low[1])), far.row[PAINT]
        ends = [
            (at, _on_line(_ends(far), at)) for at in span if distance_to(far, at) <= THIN_WALL + 1
        ]
        draft.edit(draft.numbered(builders.wall(*each, y, paint, height)[0] for each in ends))
    return bool(change)


def _ground_beside(state: EditorState, span: Line) -> float:
    """The lower of its two sides, so that the side of a box is cut at its foot."""
    x, z = builders.middle(*span)
    return max(state.ground_y(at, slopes=False) for at in polygon.box(x - 9, z - 9, x + 9, z + 9))


def _walls_near(state: EditorState, point: Point, reach: float) -> dict[int, Piece]:
    return {
        number: piece
        for number, piece in state.pieces_near(point, reach).items()
        if piece.form == "wall" and handles([piece]) and not stairs_of(state.draft, number)
    }


# Lines on the plan


def _ends(wall: Piece) -> Line:
    a, b, *_ = (handle.point[::2] for handle in handles([wall]))
    return (a, b)


def _fraction(line: Line, point: Point) -> float:
    """How far along the line the point is: 0 beside its start, and 1 beside its end."""
    (x0, z0), (x1, z1) = line
    return ((point[0] - x0) * (x1 - x0) + (point[1] - z0) * (z1 - z0)) / dist(*line) ** 2


def _between(line: Line, fraction: float) -> Point:
    (x0, z0), (x1, z1) = line
    return (x0 + (x1 - x0) * fraction, z0 + (z1 - z0) * fraction)


def _on_line(line: Line, point: Point) -> Point:
    return _between(line, _fraction(line, point))


def _crossing(wall: Line, stroke: Line) -> Point | None:
    before, after = (polygon.area([*wall, end]) for end in stroke)  # the sign says which side
    if before * after >= 0:
        return None
    point = _between(stroke, before / (before - after))
    return point if 0 <= _fraction(wall, point) <= 1 else None
