"""The lesson that is open: its task, the pupil's program, and the verdict on that program."""

from typing import Any

from pyengine.api.project import written_title
from pyengine.bridge.lesson.playback import PlaybackPlayer
from pyengine.lessons.classroom.attempt import Attempt
from pyengine.lessons.classroom.versions import EarlierVersion
from pyengine.lessons.classroom.workbook import Workbook, task_version
from pyengine.lessons.judging import job, judge
from pyengine.lessons.lesson import Course, Lesson
from pyengine.lessons.predict.prediction import Prediction
from pyengine.mistakes.lookalikes import normalise_source
from pyengine.publish.project import hyphenated
from pyengine.words import say


class Workspace:
    def __init__(
        self,
        course: Course,
        lesson: Lesson,
        language: str,
        workbook: Workbook,
        attempt: Attempt | None,
        player: PlaybackPlayer,
        before: Lesson | None = None,
    ) -> None:
        """There is an `attempt` only in an LMS. `before` is the lesson that this one continues."""
        self.course = course
        self.lesson = lesson
        self._language = language
        self._workbook = workbook
        self._attempt = attempt
        self._player = player
        self._before = before
        self.rewind()

    def task(self) -> dict[str, Any]:
        lesson = self.lesson
        return {
            "id": lesson.id,
            "title": lesson.title.pick(self._language),
            "text": lesson.task.pick(self._language),
            "hints": [hint.pick(self._language) for hint in lesson.hints],
            "isNew": self._workbook.work(lesson).code is None,
            "shown": self._workbook.work(lesson).hints,
            "conditions": list(lesson.goal.conditions),
            "hasView": lesson.goal.has_view,
        }

    def kind(self) -> str:
        return self.lesson.goal.kind

    def show_hints(self, count: int) -> None:
        self._workbook.show_hints(self.lesson, count)

    def why_run_again(self) -> dict[str, Any] | None:
        """If the pupil's work is from another version of the lesson, or from another attempt.

        Or if it has come from the lesson before, and has not been changed yet.
        """
        lesson, attempt, work = self.lesson, self._attempt, self._workbook.work(self.lesson)
        if work.code is None and self._carried():
            message, button = say("check.carried-on"), say("check.clean-start")
            return {"message": message, "starter": True, "button": button}
        if (attempt or self._workbook).is_passed(lesson):
            return None
        if self._workbook.is_passed(lesson):
            return {"message": say("lesson.other-attempt"), "starter": False}
        if work.seen == task_version(lesson.checksums):
            return None
        if not (work.seen or work.passes or (attempt and attempt.passed_other_rules(lesson))):
            return None
        offer_starter = self.starter().strip() not in ("", self.code().strip())
        return {"message": say("lesson.changed"), "starter": offer_starter}

    # The program

    def code(self) -> str:
        code = self._workbook.work(self.lesson).code
        if code is not None:
            return code
        return carried.code if (carried := self._carried()) else self.starter()

    def _carried(self) -> EarlierVersion | None:
        """The pupil's program in the lesson that this one continues."""
        work = self._before and self._workbook.work(self._before)
        return EarlierVersion(work.time, work.code) if work and work.code else None

    def starter(self) -> str:
        return self.lesson.starter.pick(self._language)

    def type(self, code: str) -> None:
        self._workbook.type(self.lesson, code)

    def put(self, code: str) -> None:
        self._workbook.put(self.lesson, code)

    def start_again(self) -> None:
        """A prediction goes on to its next try, since the pupil has seen this one's answer."""
        starter = self.starter()
        if self.lesson.is_prediction:
            starter = Prediction.read(self.code()).unanswered().as_text()
        self._workbook.start_again(self.lesson, starter)

    def versions(self) -> list[tuple[float | None, str]]:
        """The earlier versions of the program. The one that passed comes first, and has no time."""
        work = self._workbook.work(self.lesson)
        passing = work.passes.get(self.lesson.checksums.rules)
        times: dict[str, float | None] = {} if passing is None else {passing: None}
        for_other_rules = [EarlierVersion(work.time, code) for code in work.passes.values() if code]
        for version in [*work.earlier, *for_other_rules, *filter(None, [self._carried()])]:
            times.setdefault(version.code, version.time)
        times.pop(self.code(), None)
        return [(time, code) for code, time in times.items()]

    # Running it

    def job(self, code: str) -> str:
        return job(self.lesson, code)

    def judge(self, code: str, outcome: str | None, own: bool) -> dict[str, Any]:
        """A teacher who is looking at a pupil's program earns nothing by it."""
        verdict = judge(self.lesson, code, outcome)
        self._player.load(verdict.playback)
        if verdict.passed and own:
            if self._before and self._workbook.work(self.lesson).code is None:
                self.type(code)  # it passed as it came, and the next lesson needs it too
            self._workbook.mark_passed(self.lesson, code)
            if self._attempt:
                self._attempt.mark_passed(self.lesson)
        seconds = sum(step.seconds for step in verdict.playback.steps)
        return verdict.summary() | {"seconds": round(seconds, 2)}

    def rewind(self, code: str = "") -> None:
        self._player.load(self.lesson.goal.preview(code))

    # A game

    def game_script(self, code: str) -> str:
        """What the pupil plays must be what is checked."""
        return normalise_source(code)

    def game_file_name(self, code: str, pupil: str) -> str:
        title = written_title(code.encode(errors="replace")) or "game"
        return f"{hyphenated(f'{pupil} {title}') or 'game'}.py"

    def is_continued(self) -> bool:
        return any(each.continues == self.lesson.id for each in self.course.all_lessons)
