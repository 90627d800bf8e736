"""An attempt at a SCORM course: its passes, and the text in which the LMS keeps them.

The browser also remembers passes from other attempts and other activities. Those do not count here.
The text carries programs too, so that a pupil can carry on at another computer.
"""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Sequence

from pyengine.lessons.classroom.workbook import Workbook
from pyengine.lessons.lesson import Course, Lesson, checksum

FORMAT = 2
MAX_RESUME = 4095  # characters; web/js/runtime/scorm/gradebook.js takes no more


class Attempt:
    def __init__(self, book: Workbook, course: Course) -> None:
        self._book = book
        self._scored = course.scored
        self._extras = course.unscored
        self._lessons = {lesson.id: lesson for lesson in course.all_lessons}
        self._passes: set[str] = set()
        self._merged: set[str] = set()  # texts that hold nothing new
        self._is_ours = True  # unless a newer release wrote what the LMS holds
        self.open_lesson: str | None = None  # the id of the one that was open last

    def is_passed(self, lesson: Lesson) -> bool:
        return _pass_of(lesson) in self._passes

    def passed_other_rules(self, lesson: Lesson) -> bool:
        others = self._passes - {_pass_of(lesson)}
        return any(each.startswith(checksum(lesson.id)) for each in others)

    def mark_passed(self, lesson: Lesson) -> None:
        self._passes.add(_pass_of(lesson))

    def score(self) -> float:
        return 100 * sum(map(self.is_passed, self._scored)) / max(1, len(self._scored))

    def merge(self, texts: Iterable[str]) -> None:
        """Add what the LMS, the browser's copy or another tab has of this attempt."""
        # An LMS that answers late moves us to its pupil's own storage. The typing must come along.
        for id_, work in self._book.changed.items():
            self._merge_program(id_, work.time, work.code or "")
        for text in texts:
            if text not in self._merged:
                self._merged.add(text)
                self._merge_text(text)

    def text(self, open_lesson: str) -> str | None:
        """The passes, and as many programs as fit. Extras get only the room that is then left."""
        if not self._is_ours:
            return None
        extra_ids = tuple(checksum(lesson.id) for lesson in self._extras)
        passes = sorted(each for each in self._passes if not each.startswith(extra_ids))
        programs: dict[str, tuple[float, str]] = {}

        def packed() -> str:
            state = [open_lesson, passes, programs]
            data = json.dumps(state, ensure_ascii=False, separators=(",", ":"))
            return f"{FORMAT}:{b64encode(zlib.compress(data.encode(errors='replace'), 9)).decode()}"

        def add_programs(lessons: Sequence[Lesson]) -> None:
            """Unfinished ones first, then the newest."""
            works = [(lesson, self._book.work(lesson)) for lesson in lessons]
            works.sort(key=lambda pair: (self.is_passed(pair[0]), -pair[1].time))
            for lesson, work in works:
                if work.code is not None:
                    programs[lesson.id] = (int(work.time), work.code)
                    if len(packed()) > MAX_RESUME:
                        del programs[lesson.id]

        add_programs(self._scored)
        for extra_pass in sorted(self._passes.difference(passes)):
            passes.append(extra_pass)
            if len(packed()) > MAX_RESUME:
                passes.pop()
        add_programs(self._extras)
        self._merged.add(text := packed())
        return text

    def _merge_text(self, text: str) -> None:
        try:
            format_, data = text.split(":", 1)
            if int(format_) > FORMAT:
                self._is_ours = False
                return
            self.open_lesson, passes, programs = json.loads(zlib.decompress(b64decode(data)))
        except (ValueError, zlib.error):
            return  # another package left it, or the LMS has cut it short
        if format_ == "1":  # it lists ids, without the rules that were passed
            passes = [_pass_of(self._lessons[id_]) for id_ in passes if id_ in self._lessons]
        self._passes.update(passes)
        for id_, (time, code) in programs.items():
            self._merge_program(id_, time, code)

    def _merge_program(self, id_: str, time: float, code: str) -> None:
        if id_ in self._lessons:
            self._book.merge(self._lessons[id_], code, time)


def _pass_of(lesson: Lesson) -> str:
    """Short, so that the passes of the longest course fit."""
    return checksum(lesson.id) + lesson.checksums.rules
