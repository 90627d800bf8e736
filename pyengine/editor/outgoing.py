"""A draft on its way out: to the player, to a link, or to the checker."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from pyengine.editor.draft import Draft
from pyengine.editor.piece import PAINT
from pyengine.errors import InputError
from pyengine.games.maze.routes.check import check
from pyengine.level import Level
from pyengine.level.document import MAX_BYTES, read_document
from pyengine.scene.paint import Picture
from pyengine.words import say


def file_name(title: str) -> str:
    """Without its ending."""
    return "-".join(re.findall(r"\w+", title.lower()))[:60] or "level"


def travelling(draft: Draft) -> dict[str, bytes]:
    """The level's file, and then the pictures that lay beside it, all in one flat folder."""
    pictures = {}

    def name(picture: Picture) -> str:
        path = f"{picture.name.strip('-')}.{picture.kind.removesuffix('+xml')}"
        pictures[path] = picture.data
        return path

    return {f"{file_name(draft.title)}.json": draft.file(_renaming(draft, name))} | pictures


def self_contained(draft: Draft) -> dict[str, Any]:
    """The level's document as the engine reads it, with every picture inside."""
    return read_document(with_pictures_inside(draft), (), ())


def with_pictures_inside(draft: Draft) -> bytes:
    """The level's file. Each row holds its own copy, so it is weighed before it is written."""
    repaint = cache(_renaming(draft, Picture.url))
    paints = [piece.row[PAINT] for piece in draft.pieces.values() if len(piece.row) > PAINT]
    if draft.size + sum(len(repaint(paint)) - len(paint) for paint in paints) > MAX_BYTES:
        raise InputError("with its pictures inside, the level is over 10 MB. Use smaller ones.")
    return draft.file(repaint)


def verdict(file: str) -> dict[str, object]:
    """What the checker finds. A worker runs this, so that the page stays lively."""
    level = Level.parse(file.encode(), "level")
    found = check(level)
    marks = [fault.item.position for fault in found.faults if fault.item]
    marks += [level.start.position for fault in found.faults if fault.message.startswith("start")]
    names = [fault.name for fault in found.faults]
    lines = [say(f"editor.fault.{name}", count=names.count(name)) for name in dict.fromkeys(names)]
    seconds = max(1, round(found.ticks / 100))
    head = say("editor.finishable", seconds=seconds) if found.finishable else say("editor.no-route")
    return {"good": not names, "lines": [head, *lines], "marks": marks, "track": found.track}


def _renaming(draft: Draft, name: Callable[[Picture], str]) -> Callable[[str], str]:
    """Changes only paint that names a picture beside the level."""

    def repaint(paint: str) -> str:
        picture = draft.palette.paint(paint).picture
        return name(picture) if picture and "data:" not in paint[:20].lower() else paint

    return repaint
