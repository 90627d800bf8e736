"""Opens a lesson or a course by its id or its address.

The build packs the site's own lessons into one bundle, with their checksums worked out. So a page
can list them all without fetching each one, and reads the mazes and cases of only those it opens.
"""

import json
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import quote as escape
from urllib.parse import unquote, urljoin

from pyengine.errors import InputError, Message, did_you_mean, quote
from pyengine.lessons.lesson import (
    FIELDS,
    FOLDER,
    MAX_LESSONS,
    Checksums,
    Course,
    Lesson,
    parse_lesson,
    read_id,
    read_items,
    read_lesson,
    read_translations,
    require,
)
from pyengine.level.document import inside, read_document
from pyengine.level.lesson_files import read_lesson_file
from pyengine.level.site import DROPPED, Site, is_plain_name

COURSES = f"{FOLDER}courses.json"
BUNDLE = f"{FOLDER}lessons.bundle.json"

Bundle = Mapping[str, Any]  # a lesson's fields and its checksums, by its address


class FoundLesson(NamedTuple):
    name: str  # what `lesson=` says to open the whole course
    course: Course
    lesson: Lesson | None  # None if the address leaves it open


async def find_lesson(
    query: Mapping[str, str], site: Site, own: Sequence[Course] = ()
) -> FoundLesson:
    """What a lesson page's address asks for. `own` are the site's courses, if they are loaded.

    lesson=any-maze              one of the site's lessons, with the rest of its course around it
    lesson=pawn                  a course; also a teacher's lesson or course, by its address
    lesson=my.json&at=second     that lesson of that course
    …&only=1                     and no other lesson
    """
    name, at = query.get("lesson", "").strip(), query.get("at", "").strip().lower()
    for course in own:
        if name.lower() in ("", course.id):
            name = course.id
            break
        if any(lesson.id == name.lower() for lesson in course.all_lessons):
            name, at = course.id, name.lower()
            break
    else:
        course = await open_lessons(name, site)

    lessons = {lesson.id: lesson for lesson in course.all_lessons}
    if not at:
        return FoundLesson(name, course, None)
    with inside("at"):
        lesson = lessons[_one_of(lessons, at)]
    if query.get("only") == "1":
        course = _alone(lesson)
    return FoundLesson(name, course, lesson)


async def open_lessons(name: str, site: Site, bundle: Bundle | None = None) -> Course:
    """A lesson by itself comes as a course of one."""
    name = name.strip()
    if is_plain_name(name):
        address = f"{FOLDER}{name.lower()}.json"
        data = await site.find(address)
        if data is None:
            if address in (bundle := await _fetch_bundle(site)):  # in the export of a course
                return _alone(_from_bundle(address, bundle))
            courses = await open_courses(site)
            ids = [lesson.id for course in courses for lesson in course.all_lessons]
            hint = did_you_mean(name, [*ids, *(course.id for course in courses)])
            raise InputError(
                "lesson: there is no lesson {value}.{hint} Check the name.",
                value=quote(name),
                hint=hint,
            )
    else:
        address, data = name, await site.fetch(name)

    with inside(
        Message("lesson") if address.startswith("data:") else unquote(address).removeprefix(DROPPED)
    ):
        fields = read_lesson_file(data, ("lessons",))
        if "lessons" in fields:
            if bundle is None:
                bundle = await _fetch_bundle(site) if address.startswith(FOLDER) else {}
            return await _read_course(fields, address, site, bundle)
        return _alone(read_lesson(fields, _on_site(address)))


def _alone(lesson: Lesson) -> Course:
    return Course(lesson.id, lesson.title, [lesson])


async def open_courses(site: Site) -> list[Course]:
    """The site's own."""
    site.prefetch([COURSES, BUNDLE])
    data = await site.fetch(COURSES)
    with inside(COURSES):
        fields = read_document(data, ("courses",), required=("courses",))
        names = read_items(fields["courses"], "courses", MAX_LESSONS)
        addresses = [f"{FOLDER}{read_id(name)}.json" for name in names]
    site.prefetch(addresses)
    bundle = await _fetch_bundle(site)
    return [await open_lessons(address, site, bundle) for address in addresses]


async def _read_course(fields: dict[str, Any], address: str, site: Site, bundle: Bundle) -> Course:
    require(fields, "id", "title")
    listed = read_items(fields["lessons"], "lessons", MAX_LESSONS)
    lessons = await _read_entries(listed, address, site, bundle)
    extras = {}
    for id_, entries in _listed_extras(fields.get("extras", {}), lessons).items():
        with inside(f"extras: {id_}"):
            extras[id_] = await _read_entries(entries, address, site, bundle)
    title = read_translations(fields["title"], '"title"')
    course = Course(read_id(fields["id"]), title, lessons, extras)
    [(commonest, times)] = Counter(lesson.id for lesson in course.all_lessons).most_common(1)
    if times > 1:
        raise InputError(
            "two lessons have the id {value}. Give each its own.", value=quote(commonest)
        )
    return course


def _listed_extras(value: object, lessons: list[Lesson]) -> dict[str, list[object]]:
    if not (isinstance(value, dict) and all(isinstance(each, list) for each in value.values())):
        raise InputError(
            '"extras" is {value}. Write it like {"first-steps": ["more.json"]}.', value=quote(value)
        )
    if len(lessons) + sum(map(len, value.values())) > MAX_LESSONS:
        raise InputError(
            "there are more than {most} lessons and extras. Leave some out.", most=MAX_LESSONS
        )
    ids = [lesson.id for lesson in lessons]
    extras: dict[str, list[object]] = {}
    for name, entries in value.items():
        with inside("extras"):
            extras.setdefault(_one_of(ids, name), []).extend(entries)
    return extras


def _one_of(ids: Collection[str], name: str) -> str:
    id_ = name.strip().lower()
    if id_ not in ids:
        raise InputError(
            "this course has no lesson {value}.{hint} Check the name.",
            value=quote(id_),
            hint=did_you_mean(id_, ids),
        )
    return id_


async def _read_entries(
    entries: list[object], course: str, site: Site, bundle: Bundle
) -> list[Lesson]:
    lessons = []
    for count, entry in enumerate(entries, start=1):
        with inside(Message("lesson {count}", count=count)):
            lessons.append(await _read_entry(entry, course, site, bundle))
        if not bundle:  # then its mazes had to be made, and there may be many large ones
            site.show_progress(count / len(entries))
            await site.rest()
    return lessons


async def _read_entry(entry: object, course: str, site: Site, bundle: Bundle) -> Lesson:
    """A whole lesson, the id of one of the site's, or the name of a file beside the course."""
    if isinstance(entry, dict):
        return read_lesson(entry, _on_site(course))
    if isinstance(entry, str) and entry.lower().endswith(".json"):
        address = urljoin(course, escape(entry, safe=""))
        return parse_lesson(await site.fetch(address), entry, _on_site(address))
    address = f"{FOLDER}{read_id(entry)}.json"
    if address in bundle:
        return _from_bundle(address, bundle)
    return parse_lesson(await site.fetch(address), address, address)


def _on_site(address: str) -> str:
    return "" if address.startswith((DROPPED, "data:")) else address


async def _fetch_bundle(site: Site) -> Bundle:
    bundle: Bundle = json.loads(await site.find(BUNDLE) or "{}")
    return bundle


def _from_bundle(address: str, bundle: Bundle) -> Lesson:
    fields, checksums = bundle[address]
    return read_lesson(fields, address, Checksums(*checksums))


def make_bundle(files: Mapping[str, bytes]) -> bytes:
    """Of the lessons among these files of FOLDER. A faulty one is left for the page to explain."""
    bundle = {}
    for name, data in sorted(files.items()):
        with suppress(InputError):
            fields = read_lesson_file(data, FIELDS)
            bundle[FOLDER + name] = [fields, read_lesson(fields).checksums]
    return json.dumps(bundle, ensure_ascii=False, separators=(",", ":")).encode()
