"""Event sourcing: a draft is stored as a JSON snapshot, and one small entry for each action.

An entry says what the author did, and not only what changed. Erasing the last wall and undoing it
leave the same level, but the next Undo must do something else after each.

    snapshot   {"fields": of the level's file, "files": {path: base64}, "pieces": CHANGE},
               and any "undos" and "redos" (lists of CHANGE), "runs" and "lesson"
    entry      {"actions": [...]}, each ["edit", CHANGE], ["undo"], ["redo"],
               ["set_field", name, value] or ["add_run", replay]
    CHANGE     [[number, kind, row], [number], ...]. A lone number deletes that piece. A negative
               one sets a "field" or a "file".

That is format 2. In format 1 an entry is {"pieces": CHANGE}, which is read as an edit.
web/js/runtime/draft-store.js stores them, and draft.js decides when a new snapshot is due.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from typing import Any

from pyengine.editor.draft import Change, Draft, HistoryAction
from pyengine.editor.piece import Piece


def snapshot(draft: Draft) -> str:
    """Empty parts are left out: the drafts of a level are found by a hash of its first snapshot."""
    files = {path: b64encode(data).decode() for path, data in draft.files.items()}
    level = {"fields": draft.fields, "files": files, "pieces": _listed(draft.pieces)}
    more = {
        "undos": [_listed(change) for change in draft.undos],
        "redos": [_listed(change) for change in draft.redos],
        "lesson": draft.lesson,
        "runs": draft.runs,
    }
    return json.dumps(level | {name: part for name, part in more.items() if part})


def entry(actions: Sequence[HistoryAction]) -> str:
    listed = [
        [name, _listed(*values)] if name == "edit" else [name, *values] for name, *values in actions
    ]
    return json.dumps({"actions": listed})


def restore(texts: Sequence[str]) -> Draft:
    """Every action is done again, so Undo and Redo go on where they were."""
    first, *entries = map(json.loads, texts)
    files = {path: b64decode(data) for path, data in first["files"].items()}
    pieces = {number: piece for number, piece in _change(first["pieces"]).items() if piece}
    draft = Draft(first["fields"], pieces, files)
    draft.set_history(*([*map(_change, first.get(name, ()))] for name in ("undos", "redos")))
    draft.lesson, draft.runs = first.get("lesson", {}), first.get("runs", [])
    for action in (action for record in entries for action in _actions(record)):
        match action:
            case ["edit", listed]:
                draft.replay(_change(listed))
            case ["undo"]:
                draft.undo()
            case ["redo"]:
                draft.redo()
            case ["set_field", name, value]:
                draft.set_field(name, value)
            case ["add_run", run]:
                draft.add_run(run)
            case _:
                raise ValueError(f"the journal has an unknown action: {action[0]}")
    return draft


def _actions(record: dict[str, Any]) -> list[list[Any]]:
    """Format 1 stored only what changed. As an edit, Undo takes just that change back."""
    return list(record["actions"]) if "actions" in record else [["edit", record["pieces"]]]


def _listed(change: Mapping[int, Piece | None]) -> list[list[Any]]:
    return [[n, piece.kind, piece.row] if piece else [n] for n, piece in change.items()]


def _change(listed: list[list[Any]]) -> Change:
    return {n: Piece(rest[0], tuple(rest[1])) if rest else None for n, *rest in listed}
