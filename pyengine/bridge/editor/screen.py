"""One step of editing: commands come in from the page, and only what changed goes back."""

from itertools import islice
from typing import Any

from pyengine.bridge.diff import FrameDiff
from pyengine.editor import journal, lesson_ids
from pyengine.editor.draft import START, TITLE, Change, Draft, RefusedError
from pyengine.editor.editor import Editor
from pyengine.editor.piece import PAINT, START_COLOUR, Piece, bounds_around, floor_of, handles
from pyengine.editor.tools import MAX_PREVIEWED, BoxSelect
from pyengine.editor.view import EditorView
from pyengine.geometry.vector import scale

LOW_WALL = 50  # px; a lower wall, such as the riser of a step, is drawn as a thin line
DRAG_COMMANDS = (
    "move",
    "release",
    "tap",
    "cancel",
)  # any other command drops a drag that is under way
MAX_PAINT_SHOWN = 2000  # characters; a longer one is a picture, and is shortened


class Screen:
    """What the page shows of one draft. `act` runs commands, and gives a Batch (see types.js)."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.editor = Editor(draft)
        self._view = EditorView(self.editor)
        self._diff = FrameDiff()
        self._selection: set[int] = set()
        self._unshown: Change = dict(draft.pieces)
        draft.changed, draft.actions = {}, []

    def act(self, request: dict[str, Any]) -> dict[str, Any]:
        editor, draft = self.editor, self.draft
        batch: dict[str, Any] = {}
        for name, *values in request["commands"]:
            try:
                batch |= self._run_command(name, values)
            except RefusedError as refusal:
                batch["refusal"] = refusal.words

        actions, draft.actions = draft.actions, []
        if actions:
            batch["entry"] = journal.entry(actions)
        changed, draft.changed = draft.changed, {}
        if changed:
            self._view.follow(changed)
        if editor.selection != self._selection:
            self._selection = set(editor.selection)
            batch["selection"] = list(editor.selection)
            self._view.follow(editor.selected)
        changed, self._unshown = self._unshown | changed, {}
        batch["shapes"] = self._shapes(changed)

        pending = editor.gesture.change() if editor.gesture else {}
        preview = dict(islice(pending.items(), MAX_PREVIEWED))
        batch["pictures"] = self._new_pictures(changed | preview)
        stage = self._view.show(tuple(request["size"]), request["chromium"], preview)
        batch["stage"] = self._diff.stage(stage)
        batch["state"] = self._diff.values(self._state(preview))
        return batch

    def _run_command(self, name: str, values: list[Any]) -> dict[str, Any]:
        match name:
            case "look_at" | "orbit":
                getattr(self._view, name)(*values)
            case "redraw":  # the game has drawn over the view
                self._diff.forget_stage()
            case "fit":
                pieces = self.draft.pieces
                low, high = bounds_around(pieces[number] for number in pieces if number != TITLE)
                return {"fit": [*low[::2], *high[::2], *pieces[START].outline[0]]}
            case _:
                if name not in DRAG_COMMANDS:
                    self.editor.gesture = None
                getattr(self.editor, name)(*values)
        return {}

    def _state(self, preview: Change) -> dict[str, Any]:
        """See State in types.js. Only the values that changed are sent."""
        editor, draft, gesture = self.editor, self.draft, self.editor.gesture
        only = None
        if len(editor.selection) == 1:
            ((number, only),) = editor.selected.items()
            only = preview.get(number) or only
        painted = only.row[PAINT] if only and only.kind != "start" else None
        return {
            "title": draft.title,
            "count": draft.counts["map"],
            "tool": editor.tool,
            "storey": editor.storey,
            "floor": floor_of(editor.storey),
            "grid": editor.grid,
            "lesson": bool(draft.field("cell_size") or draft.field(lesson_ids.FIELD)),
            "undo": bool(draft.undos),
            "redo": bool(draft.redos),
            "paint": _shortened(painted or editor.paints.get(editor.tool, "")),
            "inspected": only and _inspected(only),
            "name": self._selected_name(),
            "handles": [handle.point[::2] for handle in handles(only)] if only else [],
            "dragging": bool(gesture),
            "box": [gesture.origin, gesture.position] if isinstance(gesture, BoxSelect) else None,
            "preview": self._shapes(preview),
        }

    def _selected_name(self) -> str | None:
        """The name that all of the selection has, or else "". None if nothing can have one."""
        pieces, numbers = self.draft.pieces, self.editor.selection - {START}
        name = pieces[min(numbers)].options.get("name", "") if numbers else None
        return name and (
            name if all(pieces[n].options.get("name") == name for n in numbers) else ""
        )

    def _shapes(self, change: Change) -> dict[int, Any]:
        return {
            n: piece and _plan_shape(self.draft, piece) for n, piece in change.items() if n != TITLE
        }

    def _new_pictures(self, change: Change) -> dict[str, str]:
        paints = {p.row[PAINT] for p in change.values() if p and len(p.row) > PAINT}
        pictures = filter(None, (self.draft.palette.paint(paint).picture for paint in paints))
        return self._diff.pictures(pictures)


def _inspected(piece: Piece) -> dict[str, Any]:
    values = [_shortened(str(value)) for value in piece.row[: PAINT + 1]]
    return {"kind": piece.kind if piece.form == "item" else piece.form, "values": values}


def _shortened(text: str) -> str:
    return text if len(text) <= MAX_PAINT_SHOWN else f"{text[:15]}…"


def _plan_shape(draft: Draft, piece: Piece) -> dict[str, Any]:
    """A piece as the plan draws it. See Shape in web/js/editor/types.js."""
    normal = piece.rectangle.normal
    drawn: dict[str, Any] = {
        "kind": piece.kind if piece.form == "item" else piece.form,
        "storeys": [piece.storeys[0], piece.storeys[-1]],
        "top": piece.bounds.low[1],
        "points": [(round(x, 1), round(z, 1)) for x, z in piece.outline],
    }
    if piece.kind == "start":
        return drawn | {"colour": START_COLOUR, "towards": scale(normal, -1)[::2]}
    if piece.form == "wall" and piece.bounds.high[1] - piece.bounds.low[1] < LOW_WALL:
        drawn["kind"] = "low-wall"
    if piece.form == "ramp":
        drawn["towards"] = scale(normal, normal[1])[::2]  # uphill
    paint = draft.palette.paint(piece.row[PAINT])
    return drawn | {"colour": paint.picture.name if paint.picture else paint.colour}
