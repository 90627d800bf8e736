"""What the inspector shows of the selection. See Inspected in web/js/editor/types.js."""

from typing import Any

from pyengine.editor import ties
from pyengine.editor.behaviours import PATH_FIELDS, can_have
from pyengine.editor.draft import START, Change, Draft
from pyengine.editor.objects import group_kind, object_of, stairs_of
from pyengine.editor.piece import GROUP, HEIGHT, PAINT, Piece, bounds_around, rounded
from pyengine.editor.state import EditorState
from pyengine.geometry.vector import lerp
from pyengine.level.site import MECHANISMS

MAX_PAINT_SHOWN = 2000  # characters; a longer one is a picture, and is shortened
MAX_OPENERS = 50  # keys and switches to choose from, nearest first
TOOL_OF_OPTION = {"opens": "door", "hazard": "lava", "bounce": "spring"}


def inspect(state: EditorState, preview: Change) -> dict[str, Any] | None:
    """None if nothing is selected."""
    if not state.selection:
        return None
    draft, first = state.draft, min(state.selection)
    pieces = [preview.get(number) or piece for number, piece in state.selected.items()]
    is_object = bool(state.selected_object())
    having = {o: next((p for p in pieces if o in p.mechanisms), None) for o in MECHANISMS}
    found = {
        "kind": _kind(draft, first, pieces) if is_object else None,
        "values": _values(pieces) if is_object else [],
        "name": _name([piece for piece in pieces if piece.kind != "start"]),
        "rectangles": len(object_of(draft, first)) if is_object and first != START else 0,
        "behaviours": {
            option: bool(having[option])
            for option in MECHANISMS
            if any(can_have(piece, option) for piece in pieces)
        },
        "settings": _settings(having["move"], having["bounce"]),
    }
    return found | {"openers": _openers(draft, door) if (door := having["opens"]) else []}


def shortened(text: str) -> str:
    return text if len(text) <= MAX_PAINT_SHOWN else f"{text[:15]}…"


def _kind(draft: Draft, first: int, pieces: list[Piece]) -> str:
    """The tool that makes such a thing, or else "part" or "scenery"."""
    piece = pieces[0]
    if piece.kind != "map":
        return piece.kind
    if tools := [tool for option, tool in TOOL_OF_OPTION.items() if option in piece.mechanisms]:
        return tools[0]
    if len(pieces) == 1:
        if piece.move and piece.form == "floor":
            return "lift" if piece.move.by[1] else "platform"
        return piece.form
    if len(stairs_of(draft, first)) == len(pieces):
        return "stairs"
    group = piece.label(GROUP)
    is_group = len(draft.index.having(GROUP, group)) == len(pieces)
    return kind if is_group and (kind := group_kind(group)) in ("box", "wall", "floor") else "part"


def _values(pieces: list[Piece]) -> list[str | None]:
    """By column. Of several rectangles, their middle, their height and the first one's paint."""
    values = list(pieces[0].row[: PAINT + 1])
    if len(pieces) > 1:
        low, high = bounds_around(pieces)
        values[:PAINT] = [*map(rounded, lerp(low, high, 0.5)), *[None] * 5]
        values[HEIGHT] = rounded(high[1] - low[1]) or None
    return [None if value is None else shortened(str(value)) for value in values]


def _name(pieces: list[Piece]) -> str | None:
    """The name that they all have, or else "". None if there is nothing to have one."""
    if not pieces:
        return None
    is_shared = len({piece.label("name") for piece in pieces}) == 1 and pieces[0].label("name")
    return str(pieces[0].options["name"]) if is_shared else ""


def _settings(mover: Piece | None, spring: Piece | None) -> dict[str, str]:
    settings = {"bounce": spring.options["bounce"]} if spring else {}
    if mover:
        move = mover.options["move"]
        settings |= {field: sign * move["by"][axis] for field, (axis, sign) in PATH_FIELDS.items()}
        settings |= {"seconds": move["seconds"], "wait": move.get("wait", 0)}
    return {field: str(rounded(value)) for field, value in settings.items()}


def _openers(draft: Draft, door: Piece) -> list[dict[str, Any]]:
    """The nearest, and the door's own however far it is."""
    numbers = ties.openers(draft, door.rectangle.centre)
    own = draft.index.having("name", door.label("opens"))
    return [
        {
            "number": number,
            "kind": piece.kind,
            "name": piece.label("name"),
            "place": [round(px) for px in piece.outline[0]],
            "chosen": number in own,
        }
        for rank, number in enumerate(numbers)
        if rank < MAX_OPENERS or number in own
        for piece in [draft.pieces[number]]
    ]
