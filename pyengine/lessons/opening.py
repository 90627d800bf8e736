"""Opens a lesson or a course, by its id or by its address."""

from collections import Counter
from typing import Any
from urllib.parse import quote as escape
from urllib.parse import unquote, urljoin

from pyengine.errors import InputError, did_you_mean, quote
from pyengine.lessons.lesson import Course, Lesson, parse_lesson, read_id, read_lesson, require
from pyengine.lessons.wording import read_wording
from pyengine.level.document import inside, read_document
from pyengine.level.site import DROPPED, Site, is_plain_name

FOLDER = "levels/lessons/"
COURSES = f"{FOLDER}courses.json"
MAX_LESSONS = 100  # in a course


async def open_lessons(name: str, site: Site) -> Course:
    """A lesson by itself comes as a course of one."""
    name = name.strip()
    if is_plain_name(name):
        address = f"{FOLDER}{name.lower()}.json"
        data = await site.find(address)
        if data is None:
            courses = await open_courses(site)
            ids = [lesson.id for course in courses for lesson in course.lessons]
            hint = did_you_mean(name, [*ids, *(course.id for course in courses)])
            raise InputError(f"lesson: there is no lesson {quote(name)}.{hint} Check the name.")
    else:
        address, data = name, await site.fetch(name)

    with inside(
        "lesson" if address.startswith("data:") else unquote(address).removeprefix(DROPPED)
    ):
        fields = read_document(data, ("lessons",), required=())
        if "lessons" in fields:
            return await _read_course(fields, address, site)
        lesson = read_lesson(fields, _on_site(address))
        return Course(lesson.id, lesson.title, [lesson])


async def open_courses(site: Site) -> list[Course]:
    """The site's own."""
    data = await site.fetch(COURSES)
    with inside(COURSES):
        names = _listed(read_document(data, ("courses",), required=("courses",)), "courses")
        addresses = [f"{FOLDER}{read_id(name)}.json" for name in names]
    return [await open_lessons(address, site) for address in addresses]


async def _read_course(fields: dict[str, Any], address: str, site: Site) -> Course:
    require(fields, "id", "title")
    lessons = []
    for count, entry in enumerate(_listed(fields, "lessons"), start=1):
        with inside(f"lesson {count}"):
            lessons.append(await _read_entry(entry, address, site))
    [(commonest, times)] = Counter(lesson.id for lesson in lessons).most_common(1)
    if times > 1:
        raise InputError(f"two lessons have the id {quote(commonest)}. Give each its own.")
    return Course(read_id(fields["id"]), read_wording(fields["title"], '"title"'), lessons)


async def _read_entry(entry: object, course: str, site: Site) -> Lesson:
    """A whole lesson, the id of one of the site's, or the name of a file beside the course."""
    if isinstance(entry, dict):
        return read_lesson(entry, _on_site(course))
    if isinstance(entry, str) and entry.lower().endswith(".json"):
        address = urljoin(course, escape(entry, safe=""))
        return parse_lesson(await site.fetch(address), entry, _on_site(address))
    address = f"{FOLDER}{read_id(entry)}.json"
    return parse_lesson(await site.fetch(address), address, address)


def _on_site(address: str) -> str:
    return "" if address.startswith((DROPPED, "data:")) else address


def _listed(fields: dict[str, Any], name: str) -> list[object]:
    entries = fields[name]
    if not (isinstance(entries, list) and 1 <= len(entries) <= MAX_LESSONS):
        raise InputError(f'"{name}" is {quote(entries)}. Write a list of 1 to {MAX_LESSONS}.')
    return entries
