"""A pupil's programs and passes, in the browser's storage.

Each lesson has a record of its own, which is read again before every change.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from pyengine.lessons.classroom.files import SavedProgram
from pyengine.lessons.classroom.identity import Slots
from pyengine.lessons.classroom.pupils import Pupils, RecordStore, work_prefix
from pyengine.lessons.classroom.versions import EarlierVersion, EditTracker, VersionedCode
from pyengine.lessons.lesson import Checksums, Lesson

FORMAT = 2


@dataclass(frozen=True)
class Work(VersionedCode):
    """What a pupil has done in one lesson."""

    # The last code that passed, by the checksum of the rules that it passed. None if not known.
    passes: dict[str, str | None] = field(default_factory=dict)
    seen: str = ""  # `task_version` of the lesson when the code was begun, or last passed
    hints: int = 0  # how many are showing

    def with_pass(self, rules: str, code: str | None, now: float) -> "Work":
        before = self.passes.get(rules)
        work = self.with_earlier(now, before, passed=True) if code and code != before else self
        return replace(work, passes=work.passes | {rules: code or before})


def task_version(checksums: Checksums) -> str:
    return checksums.rules + checksums.starter


class Workbook:
    def __init__(
        self,
        store: RecordStore,
        pupils: Pupils,
        slots: Slots,
        clock: Callable[[], float],
        visit: str,
    ) -> None:
        """`visit` tells this tab from any other."""
        self._store = store
        self._pupils = pupils
        self._slots = slots
        self._clock = clock
        self._edits = EditTracker(visit)
        self.changed: dict[str, Work] = {}  # in this visit, by lesson id

    def work(self, lesson: Lesson, pupil: int | None = None) -> Work:
        prefix = work_prefix(self._pupils.current if pupil is None else pupil)
        slot = self._slots.of(lesson)
        work = _read_format_2(self._store.read(f"{prefix}{lesson.id}/{slot.number}", FORMAT))
        # Format 1 stays where it is, since an older export on this host may still be using it.
        old = _read_format_1(self._store.read(prefix + lesson.id, 1), slot.first)
        if old is None:
            return work or Work()
        if slot.number:  # it has no slot, and may be this lesson's too
            kept = Work(earlier=old.earlier).with_earlier(old.time, old.code)
            if lesson.checksums.rules in old.passes:
                return work or replace(kept, passes=old.passes)
            return work or kept.with_earlier(old.time, old.passes.get(slot.first.rules))
        if work and old.code is not None and old.time > work.time:
            return work.merged(old.code, old.time)
        return work or old

    def is_passed(self, lesson: Lesson, pupil: int | None = None) -> bool:
        return lesson.checksums.rules in self.work(lesson, pupil).passes

    def type(self, lesson: Lesson, code: str) -> None:
        work = self._edits.before_typing(self._key(lesson), self.work(lesson), code)
        self._set_code(lesson, work, code)

    def put(self, lesson: Lesson, code: str) -> None:
        """Other code altogether: a file's, the starter, or an earlier version."""
        work = self._edits.before_replacing(self._key(lesson), self.work(lesson), code)
        self._set_code(lesson, work, code)

    def merge(self, lesson: Lesson, code: str, time: float) -> None:
        """Code from another computer, or another tab."""
        work = self.work(lesson)
        if (merged := work.merged(code, time)) != work:
            self._save(lesson, merged)

    def mark_passed(self, lesson: Lesson, code: str) -> None:
        work = self.work(lesson).with_pass(lesson.checksums.rules, code, self._clock())
        self._save(lesson, replace(work, seen=task_version(lesson.checksums)))

    def start_again(self, lesson: Lesson, starter: str) -> None:
        self.put(lesson, starter)
        self._save(lesson, replace(self.work(lesson), seen=task_version(lesson.checksums)))

    def show_hints(self, lesson: Lesson, count: int) -> None:
        self._save(lesson, replace(self.work(lesson), hints=count))

    def pack(self, lesson: Lesson) -> SavedProgram | None:
        """The lesson's entry in a course file, if the pupil has a program for it."""
        work, (title, _, _, rules) = self.work(lesson), lesson.checksums
        passing = work.passes.get(rules)
        if (code := passing if work.code is None else work.code) is None:
            return None
        changed_since = None if passing == code else passing
        return SavedProgram(code, rules in work.passes, changed_since, title, rules, work.time)

    def unpack(self, lesson: Lesson, program: SavedProgram, only_if_newer: bool) -> None:
        if only_if_newer:
            self.merge(lesson, program.code, program.time)
        else:
            self.put(lesson, program.code)
        if program.passed:
            rules = program.rules or self._slots.of(lesson).first.rules
            passing = program.passing or program.code
            work = self.work(lesson).with_pass(rules, passing, self._clock())
            is_outdated = rules != lesson.checksums.rules
            self._save(lesson, replace(work, seen=rules) if is_outdated else work)

    def _set_code(self, lesson: Lesson, work: Work, code: str) -> None:
        seen = work.seen or task_version(lesson.checksums)
        work = replace(work, code=code, time=self._clock(), writer=self._edits.visit, seen=seen)
        self.changed[lesson.id] = work
        self._save(lesson, work)

    def _save(self, lesson: Lesson, work: Work) -> None:
        self._store.write(self._key(lesson), {"format": FORMAT} | vars(work))

    def _key(self, lesson: Lesson) -> str:
        return f"{work_prefix(self._pupils.current)}{lesson.id}/{self._slots.of(lesson).number}"


def _read_format_2(record: dict[str, Any]) -> Work | None:
    """Format 2. None if the record is missing or damaged."""
    match record:
        case {
            "code": str() | None as code,
            "time": int() | float() as time,
            "writer": str(writer),
            "passes": dict(passes),
            "seen": str(seen),
            "hints": int(hints),
            "earlier": list(earlier),
        }:
            versions = [
                EarlierVersion(*v) for v in earlier if isinstance(v, list) and len(v) in (2, 3)
            ]
            return Work(code, time, writer, versions, passes, seen, hints)
    return None


def _read_format_1(record: dict[str, Any], checksums: Checksums) -> Work | None:
    """Format 1 does not say which version of the lesson it is for. We take it to be this one."""
    passes = {checksums.rules: record.get("passing")} if record.get("passed") else {}
    return _read_format_2(record | {"passes": passes, "seen": task_version(checksums)})
