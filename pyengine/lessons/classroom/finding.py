"""What a lesson page's address asks for.

lesson=any-maze              one of the site's lessons, with the rest of its course around it
lesson=pawn                  a course; also a teacher's lesson or course, by its address
lesson=my.json&at=second     that lesson of that course
…&only=1                     and no other lesson
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pyengine.errors import InputError, did_you_mean, quote
from pyengine.lessons.lesson import Course, Lesson, open_lessons
from pyengine.level.site import Site


class Found(NamedTuple):
    name: str  # what `lesson=` says to open the whole course
    course: Course
    lesson: Lesson | None  # None if the address leaves it open


async def find_lesson(query: Mapping[str, str], site: Site, own: Sequence[Course] = ()) -> Found:
    """`own` are the site's courses, if they are at hand."""
    name, at = query.get("lesson", "").strip(), query.get("at", "").strip().lower()
    for course in own:
        if name.lower() in ("", course.id):
            name = course.id
            break
        if any(lesson.id == name.lower() for lesson in course.lessons):
            name, at = course.id, name.lower()
            break
    else:
        course = await open_lessons(name, site)

    lessons = {lesson.id: lesson for lesson in course.lessons}
    if not at:
        return Found(name, course, None)
    if at not in lessons:
        hint = did_you_mean(at, lessons)
        raise InputError(f"at: this course has no lesson {quote(at)}.{hint} Check the name.")
    lesson = lessons[at]
    if query.get("only") == "1":
        course = Course(lesson.id, lesson.title, [lesson])
    return Found(name, course, lesson)
