"""What the inspector does to make the selection move, open, hurt or throw."""

from pyengine.editor import builders, ties
from pyengine.editor.doorways import add_key, make_door
from pyengine.editor.draft import START
from pyengine.editor.objects import whole
from pyengine.editor.piece import Piece, rounded
from pyengine.editor.state import EditorState

USUAL = {
    "move": builders.patrol((0, 0), (300, 0), wait=1),
    "hazard": True,
    "bounce": builders.BOUNCE,
}
PATH_FIELDS = {"dx": (0, 1), "up": (1, -1), "dz": (2, 1)}  # each one's place in "by", and its sign


def can_have(piece: Piece, option: str) -> bool:
    """Scenery and the start do nothing, and an item can only move."""
    return piece.kind == "map" or (option == "move" and piece.kind not in ("scenery", "start"))


def switch(state: EditorState, option: str, on: bool) -> None:
    """A whole object moves or opens together. Of a box or stairs, only the top is a spring."""
    draft = state.draft
    if option in ("move", "opens"):
        state.selection = whole(draft, state.selection)
    able = {n: piece for n, piece in state.selected.items() if can_have(piece, option)}
    has_ground = any(piece.rectangle.is_ground for piece in able.values())
    if on and option == "opens" and able:
        with draft.one_edit():
            make_door(state, set(able))
        return

    def switched(piece: Piece) -> Piece:
        is_side = option == "bounce" and has_ground and not piece.rectangle.is_ground
        if not can_have(piece, option) or (on and (is_side or option in piece.mechanisms)):
            return piece
        return piece.with_option(option, USUAL[option] if on else None)

    state.change_selected(switched)


def set_number(state: EditorState, field: str, number: float) -> None:
    """The field is "bounce", "seconds", "wait", or one of PATH_FIELDS."""

    def changed(piece: Piece) -> Piece:
        if field == "bounce":
            return piece.with_option(field, number) if field in piece.mechanisms else piece
        if not piece.move:
            return piece
        if field not in PATH_FIELDS:
            return piece.with_move(field, number)
        (axis, sign), by = PATH_FIELDS[field], list(piece.options["move"]["by"])
        by[axis] = rounded(sign * number)
        return piece.with_move("by", by)

    if field != "bounce":
        state.selection = whole(state.draft, state.selection)
    state.change_selected(changed)


def choose_opener(state: EditorState, opener: int) -> None:
    """For the selected doors. 0 adds a new key."""
    draft = state.draft
    doors = {n for n in whole(draft, state.selection - {START}) if draft.pieces[n].kind == "map"}
    if doors:
        with draft.one_edit():
            ties.tie(draft, doors, opener or add_key(state, doors))
