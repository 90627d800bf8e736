"""A teacher's own lesson or course as files of the site, and lessons as something to export."""

from pathlib import Path
from urllib.parse import quote, unquote

from pyengine.errors import InputError
from pyengine.host.contents import OWN, Files, with_front_page
from pyengine.host.local import LocalSite, finish_at_once
from pyengine.lessons.classroom.files import lesson_file_rank
from pyengine.lessons.lesson import open_lessons
from pyengine.level.document import read_file
from pyengine.publish.offer import Offer, gather

PAGE = "lesson.html"


def is_lesson_file(path: Path) -> bool:
    return (
        path.suffix.lower() == ".json" and path.is_file() and lesson_file_rank(read_file(path)) > 0
    )


def own_lessons(site: Files, path: Path, check: bool = True) -> tuple[Files, str]:
    """The file and the lessons that it lists, and its address. Nothing else beside it is taken.

    Without `check` what is bad is included as it is, so that the page can say what is wrong.
    """
    read_file(path)  # which says so if it is not there
    beside: Files = {f"{OWN}/{file.name}": file for file in path.parent.iterdir() if file.is_file()}
    name = f"{OWN}/{path.name}"
    local = LocalSite(site | beside | {name: path})
    try:
        finish_at_once(open_lessons(quote(name), local))
    except InputError as error:
        if check:
            raise InputError(str(error).replace(f"{OWN}/", "")) from None
    used = {each: beside[each] for each in map(unquote, local.used) if each in beside}
    return used | {name: path}, quote(name)


def with_own_lessons(site: Files, path: Path, check: bool = True) -> Files:
    own, address = own_lessons(site, path, check)
    return with_front_page(PAGE, {"lesson": address}, site | own)


async def lesson_offer(name: str, language: str | None, files: Files) -> Offer:
    site = LocalSite(files)
    course = await open_lessons(name, site)
    query = {"lesson": name}
    query |= {"only": "1"} if len(course.lessons) == 1 else {}
    query |= {"lang": language} if language else {}
    return Offer(PAGE, course.title.pick(language or "en"), query, await gather(site.used, site))
