"""Stairs, ramps and lifts need an opening in the floor above. These edits keep it there.

Each has up to three steps, which Undo takes back as one: fill the openings that belong to the
pieces, change the pieces, and cut the openings that are needed now.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pyengine.editor import cutting
from pyengine.editor.draft import Change, Draft, RefusedError
from pyengine.editor.objects import is_plain_floor, objects, stairs_of
from pyengine.editor.piece import GROUP, LOW_WALL, TRIMMED, Piece
from pyengine.editor.transforms import Operation
from pyengine.geometry.grid import Bounds
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, add, lerp

LIFT_GAP = 50  # px round a lift, so that the floor misses a pawn that stands at the lift's edge
MAX_SHAFTS = 50  # for the floors of one lift; with more, they get one opening together
NEARLY = 10  # px; a climb reaches a floor that is no further above its top


class Shaft(NamedTuple):
    """The space that a climb passes through."""

    numbers: set[int]  # of the stairs, the ramp or the lift
    corners: list[Vector]


def add_pieces(draft: Draft, change: Change) -> set[int]:
    """Gives the numbers that the new pieces have in the end."""
    with draft.one_edit():
        draft.edit(change)
        return _open(draft, set(change), set())


def remove_pieces(draft: Draft, numbers: set[int]) -> None:
    with draft.one_edit():
        numbers, floors = _close(draft, numbers)
        draft.edit(dict.fromkeys(numbers))
        _open(draft, set(), floors - numbers)


def change_pieces(draft: Draft, numbers: set[int], operation: Operation) -> set[int]:
    """Gives the numbers that the pieces have in the end."""
    changed = {number: operation(draft.pieces[number]) for number in numbers}
    if all(piece == draft.pieces[number] for number, piece in changed.items()):
        return numbers
    with draft.one_edit():
        # A floor that the author resizes has the edges that they chose, and grows back no further.
        for number, piece in changed.items():
            if TRIMMED in piece.options and piece.row[6:8] != draft.pieces[number].row[6:8]:
                draft.edit({number: draft.pieces[number].with_option(TRIMMED, None)})
                changed[number] = piece.with_option(TRIMMED, None)
        numbers, floors = _close(draft, numbers)
        draft.edit({n: changed.get(n) or operation(draft.pieces[n]) for n in numbers})
        return _open(draft, numbers, floors)


def covered_climbs(draft: Draft) -> list[Vector]:
    """The middle of each that has a floor over it, as it may in a level that was made elsewhere."""
    covered = []
    for shaft in _shafts_near(draft, draft.index.having("kind", "map")):
        middle = lerp(*Bounds.around(shaft.corners), 0.5)
        floors = (draft.pieces[number].rectangle for number in _floors_in(draft, shaft))
        if any(_is_over(floor, middle) for floor in floors):
            covered.append(middle)
    return covered


def _is_over(floor: Rectangle, point: Vector) -> bool:
    x, y, _ = floor.to_own(point)
    is_above = floor.centre[1] < point[1]
    return is_above and abs(x) <= floor.width / 2 and abs(y) <= floor.height / 2


def _close(draft: Draft, numbers: set[int]) -> tuple[set[int], set[int]]:
    """Gives what has become of these pieces, and the floors that were filled in."""
    filled: set[int] = set()
    for shaft in _shafts_near(draft, numbers):
        floors = [
            number
            for number in _floors_in(draft, shaft)
            if draft.pieces[number].options.keys() & {GROUP, TRIMMED}  # no other has been cut
            and (shaft.numbers & numbers or cutting.sheet_of(draft, number) <= numbers)
        ]
        recut = cutting.fill(draft, floors, [shaft.corners])
        draft.edit(recut.change)
        numbers, filled = recut.follow(numbers), recut.follow(filled | set(floors))
    return numbers, filled


def _open(draft: Draft, numbers: set[int], filled: set[int]) -> set[int]:
    """Floors and climbs that the edit has not touched are left as the author made them."""
    for shaft in _shafts_near(draft, numbers | filled):
        floors = _floors_in(draft, shaft)
        if not shaft.numbers & numbers:
            floors = [number for number in floors if number in numbers or number in filled]
        recut = cutting.cut(draft, floors, [shaft.corners], may_refill=True)
        if numbers and not recut.follow(numbers):
            raise RefusedError("over-a-climb")  # nothing would be left of them
        draft.edit(recut.change)
        numbers, filled = recut.follow(numbers), recut.follow(filled)
    return numbers


def _floors_in(draft: Draft, shaft: Shaft) -> list[int]:
    bounds = Bounds.around(shaft.corners)
    return [
        number
        for number in draft.within(bounds.grown(NEARLY))
        if bounds.low[1] - NEARLY < draft.pieces[number].bounds.low[1] < bounds.high[1] - LOW_WALL
        and draft.pieces[number].kind == "map"
        and number not in shaft.numbers
        and is_plain_floor(draft, number)
    ]


def _shafts_near(draft: Draft, numbers: set[int]) -> list[Shaft]:
    """Those of these pieces, and those that may pass through the floors among them."""
    floors = [piece for number in numbers if (piece := draft.pieces[number]).form == "floor"]
    near = numbers.union(*(draft.index.over_or_under(floor.bounds) for floor in floors))
    near |= draft.index.having("mechanism", "move") if floors else set()
    grounds = (n for n in sorted(near) if draft.pieces[n].form in ("floor", "ramp"))
    return [shaft for each in objects(draft, grounds) for shaft in _shafts_of(draft, each)]


def _shafts_of(draft: Draft, numbers: set[int]) -> Iterator[Shaft]:
    """Of one object."""
    pieces = {number: draft.pieces[number] for number in sorted(numbers)}
    shared = next((piece.move for piece in pieces.values() if piece.move), None)
    steps: set[int] = set()
    lifts: list[list[Vector]] = []
    for number, piece in pieces.items():
        if piece.kind != "map" or not piece.rectangle.is_ground or number in steps:
            continue
        if (move := piece.move or shared) and move.by[1]:
            _, _, _, _, width, height = piece.rectangle
            room = piece.rectangle._replace(
                width=width + 2 * LIFT_GAP, height=height + 2 * LIFT_GAP
            )
            lifts.append(room.corners() + [add(at, move.by) for at in room.corners()])
        elif piece.form == "ramp":
            yield Shaft({number}, piece.rectangle.corners())
        elif stairs := stairs_of(draft, number):
            steps |= stairs
            yield Shaft(stairs, _corners(draft.pieces[n] for n in stairs))
    if len(lifts) > MAX_SHAFTS:
        lifts = [[corner for corners in lifts for corner in corners]]
    yield from (Shaft(numbers, corners) for corners in lifts)


def _corners(pieces: Iterable[Piece]) -> list[Vector]:
    return [corner for piece in pieces for corner in piece.rectangle.corners()]
