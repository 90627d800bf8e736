"""The path through the courses that the page lists: what is passed, and what comes next."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pyengine.lessons.lesson import Course, Lesson

Query = Mapping[str, str]
IsPassed = Callable[[Lesson], bool]


def to_do(course: Course, is_passed: IsPassed) -> Lesson | None:
    """The first lesson that is not passed. Extras are never waited for."""
    return next((lesson for lesson in course.lessons if not is_passed(lesson)), None)


def course_under_way(courses: Sequence[Course], is_passed: IsPassed) -> Course:
    """The last one that was begun or, if that is finished, the next one that is not."""
    begun = [n for n, course in enumerate(courses) if any(map(is_passed, course.lessons))]
    ahead = [*courses[max(begun, default=0) :], *courses]
    return next((course for course in ahead if to_do(course, is_passed)), courses[0])


class CoursePath:
    """Each lesson is described by its id, its title, its pass and the query that opens it."""

    def __init__(
        self,
        courses: Sequence[Course],
        course: Course,
        lesson: Lesson,
        language: str,
        is_passed: IsPassed,
        query: Callable[[str], Query],
    ) -> None:
        """`course` and `lesson` are the open ones."""
        self._courses, self._course, self._lesson = courses, course, lesson
        self._language, self._is_passed, self._query = language, is_passed, query
        # The open lesson, or the one that it is an extra of.
        self._main = next(
            main for main in course.lessons if lesson in (main, *course.extras.get(main.id, ()))
        )

    def outline(self) -> dict[str, Any]:
        """What the bar shows. It is asked for often, so it leaves out extras and other courses."""
        lessons = [self._describe(lesson) for lesson in self._course.lessons]
        is_extra = self._lesson not in self._course.scored
        return {
            "course": self._heading(self._course) | {"lessons": lessons},
            "lesson": self._describe(self._lesson) | {"isExtra": is_extra},
            "place": self._course.lessons.index(self._main),
            "alone": len(self._course.all_lessons) == 1,
        }

    def courses(self) -> list[dict[str, Any]]:
        """All of them, each lesson with its extras."""

        def with_extras(course: Course, lesson: Lesson) -> dict[str, Any]:
            extras = [self._describe(extra) for extra in course.extras.get(lesson.id, ())]
            return self._describe(lesson) | {"extras": extras}

        return [
            self._heading(course) | {"lessons": [with_extras(course, x) for x in course.lessons]}
            for course in self._courses
        ]

    def after_pass(self) -> dict[str, Any]:
        """The next lesson, its course if that is another, and the extras that are left here."""
        course, lesson = self._next()
        extras = self._course.extras.get(self._main.id, ())
        return {
            "next": lesson and self._describe(lesson),
            "course": None if course is self._course else self._heading(course),
            "extras": [self._describe(extra) for extra in extras if not self._is_passed(extra)],
            "finished": len(self._course.lessons) > 1 and not to_do(self._course, self._is_passed),
        }

    def earlier_lessons(self) -> list[Lesson]:
        """Those that a pupil has met on the way to the open one."""
        lessons = [lesson for course in self._courses for lesson in course.lessons]
        return lessons[: lessons.index(self._main) + 1]

    def _next(self) -> tuple[Course, Lesson | None]:
        """At a course's end, a lesson that was skipped comes before the next course."""
        course, is_passed = self._course, self._is_passed
        if not is_passed(self._main):
            return course, self._main
        if later := course.lessons[course.lessons.index(self._main) + 1 :]:
            return course, later[0]
        for each in self._courses[self._courses.index(course) :]:
            if lesson := to_do(each, is_passed):
                return each, lesson
        return course, None

    def _heading(self, course: Course) -> dict[str, Any]:
        return {"id": course.id, "title": course.title.pick(self._language)}

    def _describe(self, lesson: Lesson) -> dict[str, Any]:
        return {
            "id": lesson.id,
            "title": lesson.title.pick(self._language),
            "passed": self._is_passed(lesson),
            "query": self._query(lesson.id),
        }
