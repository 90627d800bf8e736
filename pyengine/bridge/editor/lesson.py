"""Makes a lesson of a draft. It is here because editor/ and lessons/ do not import each other."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pyengine.editor import lesson_ids
from pyengine.editor.draft import START, Draft
from pyengine.editor.files import file_name, self_contained
from pyengine.editor.runs import without_run
from pyengine.errors import InputError
from pyengine.lessons.authoring import Form, form_of, lesson_document
from pyengine.lessons.lesson import read_id, read_lesson
from pyengine.lessons.pawn.board import MAX_SIDE
from pyengine.lessons.pawn.cells import (
    SMALLEST,
    USUAL_SIZES,
    Cells,
    GridFit,
    Storey,
    cells_for,
    default_cells,
    guess_cells,
    read_cells,
)
from pyengine.level.document import MAX_BYTES, level_bytes
from pyengine.level.item_kinds import ITEM_KINDS
from pyengine.level.level import LISTS, Level, read_start
from pyengine.words import say

MAX_MARKS = 500  # faults that are drawn on the plan


def drafts_of_lessons(lessons: Sequence[dict[str, Any]]) -> list[Draft]:
    drafts = [_draft_of(lesson, level) for lesson in lessons if (level := _only_level(lesson))]
    if not drafts:
        raise InputError(
            "the editor opens a lesson only if it holds one level. Change this one as text."
        )
    return drafts


def _only_level(lesson: dict[str, Any]) -> dict[str, Any] | None:
    level = lesson.get("level")
    if isinstance(level, list) and len(level) == 1:
        [level] = level
    return level if isinstance(level, dict) and "map" in level else None


def _draft_of(fields: dict[str, Any], level: dict[str, Any]) -> Draft:
    """The lesson's level is edited, and the rest is kept for the next lesson."""
    lesson = read_lesson(fields)
    draft = Draft.of({"format": 1, **level}, {})
    draft.lesson = {name: value for name, value in fields.items() if name != "level"}
    lesson_ids.remember(draft, {"id": lesson.id, "title": lesson.title.pick("en")})
    LessonMaker(draft, SMALLEST).cell_report()  # fixes the cells, if the file gives none
    return draft


@dataclass
class LessonMaker:
    draft: Draft
    grid: int  # px; the editor's
    format_one: Sequence[int] | None = None  # see lesson_ids.format_one_checksums

    def form_defaults(self) -> dict[str, str]:
        """What the level knows of its lesson, for a form that nothing has been typed into."""
        if self.draft.lesson:
            return form_of(self.draft.lesson)
        last = next(iter(lesson_ids.lessons_of(self.draft)), None)
        if last and last.get("level_title", self.draft.title) == self.draft.title:
            return {"title": last["title"]}
        return {}

    def earlier_lessons(self, title: str) -> dict[str, Any]:
        """The lessons that a new file could replace, and the one that this title points to."""
        draft = self.draft
        return {"lessons": lesson_ids.lessons_of(draft), "id": lesson_ids.likely_id(draft, title)}

    def choose_size(self, size: int) -> None:
        self._keep(cells_for(self._storey().walls, size))

    def cell_report(self) -> dict[str, Any]:
        """The cells as the plan draws them, and what does not fit. See CellReport in types.js."""
        storey = self._storey()
        cells = self._cells(storey)
        if lesson_ids.lessons_of(self.draft):
            self._keep(cells)
        fit = None if storey.faults else GridFit(storey, cells)
        faults = fit.faults if fit else storey.faults
        counts = Counter(fault.name for fault in faults)
        lines = [say(f"editor.lesson.fault.{n}", count=counts[n], most=MAX_SIDE) for n in counts]
        found = {
            "size": cells.size,
            "sizes": sorted({*USUAL_SIZES, cells.size}),
            "y": storey.eye,
            "faults": lines,
            "marks": [fault.points for fault in faults[:MAX_MARKS] if fault.points],
        }
        if not (fit and fit.ways):
            return found | {"middles": [], "occupied": [], "extent": ""}
        columns, rows = (len(set(numbers)) for numbers in zip(*fit.ways, strict=True))
        occupied = fit.ways.keys() & map(fit.grid_level.cell_of, fit.things)
        return found | {
            "occupied": [fit.grid_level.place(*cell)[::2] for cell in sorted(occupied)],
            "middles": [fit.grid_level.place(*cell)[::2] for cell in fit.ways],
            "extent": say("editor.lesson.extent", columns=columns, rows=rows),
        }

    def file(self, form: Form, usual_title: str = "") -> dict[str, str]:
        """The lesson's name, text and id. From now on the level keeps its cells and that id."""
        draft, title = self.draft, form["title"]
        lesson_id = form.get("id") or lesson_ids.likely_id(draft, title)
        if lesson_id == lesson_ids.NEW:
            lesson_id = lesson_ids.new_id(draft, title, self.format_one)
        cells = self._cells(self._storey())
        level = self_contained(without_run(draft)) | cells.as_fields()
        level.pop(lesson_ids.FIELD, None)
        is_opened = draft.lesson and read_id(draft.lesson["id"]) == lesson_id
        document = lesson_document(lesson_id, level, form, draft.lesson if is_opened else {})
        read_lesson(document)
        data = level_bytes(document)
        if len(data) > MAX_BYTES:
            raise InputError(
                "with its pictures, the lesson is larger than 10 MB. Use fewer of them."
            )

        self._keep(cells)
        # A lesson that is named after its level goes on being so: see form_defaults.
        named_after = {"level_title": draft.title} if title == usual_title else {}
        lesson_ids.remember(draft, {"id": lesson_id, "title": title} | named_after)
        return {"name": f"{file_name(title)}.lesson.json", "text": data.decode(), "id": lesson_id}

    def _storey(self) -> Storey:
        draft, pieces = self.draft, self.draft.pieces.values()
        rows = {kind: tuple(draft.surface(p) for p in pieces if p.kind == kind) for kind in LISTS}
        start = read_start(list(draft.pieces[START].row))
        items = {kind: rows[kind.field] for kind in ITEM_KINDS}
        return Storey(Level(draft.title, start, rows["map"], items, {}))

    def _cells(self, storey: Storey) -> Cells:
        """The author's. A lesson that was made without any keeps those that it was given."""
        with suppress(InputError):  # a size that cannot be read is as good as none
            if cells := read_cells({n: self.draft.field(n) for n in ("cell_size", "cell_corner")}):
                return cells
        is_lesson = lesson_ids.lessons_of(self.draft)
        if (is_lesson or self.format_one) and not storey.faults:
            with suppress(InputError):
                guess = guess_cells(storey)
                if not (guess.obstacles if is_lesson else guess.faults):
                    return guess.cells
        return default_cells(storey.walls, self.grid)

    def _keep(self, cells: Cells) -> None:
        for name, value in cells.as_fields().items():
            self.draft.set_field(name, value)
