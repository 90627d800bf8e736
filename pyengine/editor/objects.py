"""An object is the rows that a click selects together. They are:

- the rectangles of one name, which the game too treats as one part
- the rectangles of one group, such as {"editor_group": "box 2"}. The tools give this option to
  stairs, to a box, and to what is left of a wall or a floor that was cut
- stairs with no group, which are known by their shape
"""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import count
from math import dist
from typing import Any

from pyengine.editor.draft import Draft
from pyengine.editor.piece import GROUP, Piece

MIN_STAIRS = 4  # rows: two risers and two treads


def object_of(draft: Draft, number: int) -> set[int]:
    """The numbers of all the pieces in the same object."""
    piece = draft.pieces[number]
    if not piece.is_rectangle:
        return {number}
    named = draft.index.having("name", piece.label("name"))
    part = {n for n in named if draft.pieces[n].kind == piece.kind}
    return (
        {number}
        | part
        | (draft.index.having(GROUP, piece.label(GROUP)) or stairs_of(draft, number))
    )


def objects(draft: Draft, numbers: Iterable[int]) -> Iterator[set[int]]:
    """Each object that has any of these pieces, once."""
    seen: set[int] = set()
    for number in numbers:
        if number not in seen:
            found = object_of(draft, number)
            seen |= found
            yield found


def whole(draft: Draft, numbers: Iterable[int]) -> set[int]:
    """These pieces, and the rest of their objects."""
    return set().union(*objects(draft, numbers))


def shared_options(draft: Draft, name: str) -> dict[str, Any]:
    """The "move" and "opens" that all the map's rows of a name get, if any of them has one."""
    part, shared = draft.index.having("name", name), {}
    for option in ("move", "opens"):
        rows = (draft.pieces[n] for n in sorted(part & draft.index.having("mechanism", option)))
        if first := next((row for row in rows if row.kind == "map"), None):
            shared[option] = first.options[option]
    return shared


def stairs_of(draft: Draft, number: int) -> set[int]:
    """The stairs that a piece belongs to, if any.

    Those with no group are rows in a run: riser, tread, riser... each joined to the one before.
    """
    if group := draft.pieces[number].label(GROUP):
        return draft.index.having(GROUP, group) if group_kind(group) == "stairs" else set()
    first = last = number
    while _are_joined(draft.pieces.get(first - 1), draft.pieces[first]):
        first -= 1
    while _are_joined(draft.pieces[last], draft.pieces.get(last + 1)):
        last += 1
    return set(range(first, last + 1)) if last - first + 1 >= MIN_STAIRS else set()


def group_kind(group: str) -> str:
    """Its label without the number: box, for "box 2"."""
    return group.partition(" ")[0]


def is_floor(draft: Draft, number: int) -> bool:
    """The top of a box or of a step is not one."""
    piece = draft.pieces[number]
    is_box = group_kind(piece.label(GROUP)) == "box"
    return piece.form == "floor" and not is_box and not stairs_of(draft, number)


def is_plain_floor(draft: Draft, number: int) -> bool:
    """One that does nothing."""
    return not draft.pieces[number].mechanisms and is_floor(draft, number)


def unused_label(draft: Draft, option: str, label: str, taken: Container[str] = ()) -> str:
    """The label itself, or else it with the lowest number that is free: "gate 2", "gate 3"..."""
    stem = re.sub(r" \d+$", "", label)
    tries = (f"{stem} {n}" if n > 1 else label for n in count(1))
    return next(new for new in tries if new not in taken and not draft.index.having(option, new))


def _are_joined(lower: Piece | None, upper: Piece | None) -> bool:
    """A riser and the tread on top of it, or a tread and the riser that stands on it."""
    if not (lower and upper and lower.kind == upper.kind == "map"):
        return False
    riser, tread = (lower, upper) if upper.form == "floor" else (upper, lower)
    if (
        not (riser.is_low_wall and tread.form == "floor")
        or lower.label(GROUP)
        or upper.label(GROUP)
    ):
        return False
    corners = upper.rectangle.corners()
    shared = [a for a in lower.rectangle.corners() if any(dist(a, b) < 0.5 for b in corners)]
    return len(shared) == 2 and abs(lower.bounds.low[1] - upper.bounds.high[1]) < 0.5
