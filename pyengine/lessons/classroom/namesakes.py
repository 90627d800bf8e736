"""One name in two folders may be one pupil or two.

week 1/Ann/hall.py and week 2/Ann/stairs.py     one pupil: Ann
7A/Ann/hall.py and 7A/late/Ann-hall.py          one pupil: Ann
7A/Ann/hall.py and 7B/Ann/hall.py               two pupils: Ann (7A) and Ann (7B)

When in doubt they are two, so that nobody gets another pupil's pass.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

Folder = tuple[str, ...]
Lessons = set[str | None]  # their ids; None for a file that could be for any lesson


class NamedFile(NamedTuple):
    pupil: str  # empty if nothing tells
    folder: Folder  # the one that holds the whole class
    lessons: Lessons


def tell_namesakes_apart(files: Sequence[NamedFile]) -> list[str]:
    """The pupil of each file, followed by the folder if another pupil has that name."""
    work: dict[str, dict[Folder, Lessons]] = defaultdict(lambda: defaultdict(set))
    for file in files:
        if file.pupil:
            work[name_key(file.pupil)][file.folder] |= file.lessons
    repeated = {name: folders for name, folders in work.items() if _are_apart(folders)}
    is_one_class = 2 * len(repeated) > len(work)
    shared_depths = {
        name: _shared_depth(folders)
        for name, folders in repeated.items()
        if not is_one_class or _have_a_lesson_in_common(folders.values())
    }

    def full_name(file: NamedFile) -> str:
        depth = shared_depths.get(name_key(file.pupil))
        folder = "" if depth is None else "/".join(file.folder[depth:])
        return f"{file.pupil} ({folder})" if folder else file.pupil

    return [full_name(file) for file in files]


def name_key(name: str) -> str:
    """A file's name loses the signs in a pupil's name, and may lose its capital letters."""
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in name.casefold())
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split()) or name


def _are_apart(folders: Collection[Folder]) -> bool:
    """False if each is inside the next, as a folder of late work is inside the class's."""
    deepest = max(folders, key=len)
    return any(folder != deepest[: len(folder)] for folder in folders)


def _have_a_lesson_in_common(folders: Collection[Lessons]) -> bool:
    counts = Counter(lesson for lessons in folders for lesson in lessons)
    return None in counts or any(count > 1 for count in counts.values())


def _shared_depth(folders: Collection[Folder]) -> int:
    """How many outer folders they are all in. These folders must differ."""
    depth = 0
    while len({folder[: depth + 1] for folder in folders}) == 1:
        depth += 1
    return depth
