"""One step of editing: commands come in from the page, and only what changed goes back."""

from itertools import islice
from typing import Any

from pyengine.bridge.diff import FrameDiff
from pyengine.editor import journal, lesson_ids
from pyengine.editor.draft import START, TITLE, Change, Draft, RefusedError
from pyengine.editor.editor import Editor
from pyengine.editor.gestures import PREVIEWED, Frame
from pyengine.editor.piece import PAINT, Piece, bounds_around, floor_of
from pyengine.editor.plan import shape
from pyengine.editor.shaping import handles
from pyengine.editor.view import View

STEADY = ("move", "release", "tap", "cancel")  # any other command drops a drag that is under way
LONGEST_PAINT = 2000  # characters; a longer one is a picture, and is not spelled out


class Screen:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.editor = Editor(draft)
        self._view = View(self.editor)
        self._diff = FrameDiff()
        self._selection: set[int] = set()
        self._unshown: Change = dict(draft.pieces)
        draft.news, draft.actions = {}, []

    def act(self, request: dict[str, Any]) -> dict[str, Any]:
        editor, draft = self.editor, self.draft
        batch: dict[str, Any] = {}
        for name, *values in request["commands"]:
            try:
                batch |= self._carry_out(name, values)
            except RefusedError as refusal:
                batch["refusal"] = refusal.words

        actions, draft.actions = draft.actions, []
        if actions:
            batch["entry"] = journal.entry(actions)
        news, draft.news = draft.news, {}
        if news:
            self._view.follow(news)
        if editor.selection != self._selection:
            self._selection = set(editor.selection)
            batch["selection"] = list(editor.selection)
            self._view.follow(editor.selected)
        changed, self._unshown = self._unshown | news, {}
        batch["shapes"] = self._shapes(changed)

        preview = dict(islice(editor.gesture.change().items(), PREVIEWED)) if editor.gesture else {}
        batch["pictures"] = self._new_pictures(changed | preview)
        stage = self._view.show(tuple(request["size"]), request["chromium"], preview)
        batch["stage"] = self._diff.stage(stage)
        batch["facts"] = self._diff.values(self._facts(preview))
        return batch

    def _carry_out(self, name: str, values: list[Any]) -> dict[str, Any]:
        match name:
            case "look_at" | "orbit":
                getattr(self._view, name)(*values)
            case "redraw":  # the game has had the stage
                self._diff.forget_stage()
            case "fit":
                pieces = self.draft.pieces
                low, high = bounds_around(pieces[number] for number in pieces if number != TITLE)
                return {"fit": [*low[::2], *high[::2], *pieces[START].outline[0]]}
            case _:
                if name not in STEADY:
                    self.editor.gesture = None
                getattr(self.editor, name)(*values)
        return {}

    def _facts(self, preview: Change) -> dict[str, Any]:
        """Things that stay so until they change."""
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
            "paint": _spelled(painted or editor.paints.get(editor.tool, "")),
            "inspected": only and _inspected(only),
            "handles": [handle.point[::2] for handle in handles(only)] if only else [],
            "dragging": bool(gesture),
            "frame": [gesture.origin, gesture.here] if isinstance(gesture, Frame) else None,
            "preview": self._shapes(preview),
            "missing": [path for path, data in draft.palette.files.items() if data is None],
        }

    def _shapes(self, change: Change) -> dict[int, Any]:
        return {n: piece and shape(self.draft, piece) for n, piece in change.items() if n != TITLE}

    def _new_pictures(self, change: Change) -> dict[str, str]:
        paints = {p.row[PAINT] for p in change.values() if p and len(p.row) > PAINT}
        pictures = filter(None, (self.draft.palette.paint(paint).picture for paint in paints))
        return self._diff.pictures(pictures)


def _inspected(piece: Piece) -> dict[str, Any]:
    values = [_spelled(str(value)) for value in piece.row[: PAINT + 1]]
    return {"kind": piece.kind if piece.form == "item" else piece.form, "values": values}


def _spelled(text: str) -> str:
    return text if len(text) <= LONGEST_PAINT else f"{text[:15]}…"
