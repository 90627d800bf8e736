"""A door is tied to a key or a switch, its opener: the door's "opens" is the opener's "name".

The editor chooses the names, so that nobody has to type one. They are the names of colours, and
the opener and its doors are painted to match.
"""

from collections.abc import Container, Iterable
from math import dist

from pyengine.editor.draft import Change, Draft
from pyengine.editor.objects import unused_label
from pyengine.editor.piece import GROUP, PAINT, Piece
from pyengine.geometry.vector import Vector
from pyengine.level.item_kinds import KEY, KIND_OF_FIELD, SWITCH

OPENERS = (KEY.field, SWITCH.field)
COLOURS = {
    "red": KEY.colour,
    "blue": "#2F7BFF",
    "green": "#1FB85A",
    "purple": "#A64DFF",
    "orange": SWITCH.colour,
    "pink": "#FF5CC8",
}


def openers(draft: Draft, near: Vector) -> list[int]:
    """Every key and switch, nearest first."""
    numbers = (number for kind in OPENERS for number in draft.index.having("kind", kind))
    return sorted(numbers, key=lambda n: (dist(draft.pieces[n].rectangle.centre, near), n))


def free_opener(draft: Draft, near: Vector) -> int | None:
    """The nearest that opens no door."""
    free = (
        n
        for n in openers(draft, near)
        if not draft.index.having("opens", draft.pieces[n].label("name"))
    )
    return next(free, None)


def has_opener(draft: Draft, name: str) -> bool:
    return any(draft.pieces[number].kind in OPENERS for number in draft.index.having("name", name))


def shut_doors(draft: Draft) -> list[int]:
    """Those that nothing opens. The game refuses a level with one."""
    names = (name for name in draft.index.values("opens") if not has_opener(draft, name))
    return sorted(number for name in names for number in draft.index.having("opens", name))


def tie(draft: Draft, doors: Iterable[int], opener: int, repaint: bool = False) -> None:
    """A door gets the opener's paint if it had the colour of its last one, or with `repaint`."""
    piece = draft.pieces[opener]
    if not piece.label("name"):
        piece = _with_colour_name(draft, piece)
    change: Change = {opener: piece}
    for number in doors:
        door = draft.pieces[number]
        if repaint or door.row[PAINT] == COLOURS.get(door.label("opens")):
            door = door.with_value(PAINT, piece.row[PAINT])
        change[number] = door.with_option("opens", piece.options["name"])
    draft.edit(change)


def rename(draft: Draft, numbers: set[int], name: str | None) -> None:
    """The doors of a key or a switch follow it to its new name."""
    pieces = {number: draft.pieces[number] for number in numbers}
    before = {piece.label("name") for piece in pieces.values() if piece.kind in OPENERS}
    with draft.one_edit():
        draft.edit({number: piece.with_option("name", name) for number, piece in pieces.items()})
        for old in before:
            if name and not has_opener(draft, old):
                doors = draft.index.having("opens", old)
                draft.edit({n: draft.pieces[n].with_option("opens", name) for n in doors})


def as_copies(draft: Draft, pieces: list[Piece]) -> list[Piece]:
    """With new names and groups where the level has theirs, so that they do not join others.

    A door that is copied with its opener is tied to the copy.
    """
    names, groups = _new_labels(draft, "name", pieces), _new_labels(draft, GROUP, pieces)
    tied = {piece.label("name") for piece in pieces if piece.kind in OPENERS} & names.keys()
    for name in sorted(tied & COLOURS.keys()):
        taken = {*names.values(), *(piece.label("name") for piece in pieces)}
        names[name] = _unused_colour(draft, taken) or names[name]

    def copy(piece: Piece) -> Piece:
        for option, new in (("name", names), (GROUP, groups), ("opens", names)):
            old = piece.label(option)
            if old in new and (option != "opens" or old in tied):
                piece = piece.with_option(option, new[old])
                if old in tied and piece.row[PAINT] == COLOURS.get(old):
                    piece = piece.with_value(PAINT, COLOURS.get(new[old], piece.row[PAINT]))
        return piece

    return [copy(piece) for piece in pieces]


def _new_labels(draft: Draft, option: str, pieces: list[Piece]) -> dict[str, str]:
    taken = {piece.label(option) for piece in pieces}
    new = {}
    for label in sorted(taken):
        if draft.index.having(option, label):
            new[label] = unused_label(draft, option, label, taken)
            taken.add(new[label])
    return new


def _with_colour_name(draft: Draft, opener: Piece) -> Piece:
    """It is repainted only if it has the usual paint of its kind."""
    kind, paint = KIND_OF_FIELD[opener.kind], opener.row[PAINT]
    name = _unused_colour(draft, (), paint)
    if name and paint in (kind.colour, COLOURS[name]):
        return opener.with_option("name", name).with_value(PAINT, COLOURS[name])
    return opener.with_option("name", unused_label(draft, "name", f"{kind.name} 1"))


def _unused_colour(draft: Draft, taken: Container[str], paint: str = "") -> str | None:
    """The name of this paint, if that is free."""
    free = [
        name
        for name in COLOURS
        if not (
            name in taken or draft.index.having("name", name) or draft.index.having("opens", name)
        )
    ]
    return min(free, key=lambda name: COLOURS[name] != paint, default=None)
