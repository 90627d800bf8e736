"""What a class hands in: loose files, or the zip that an LMS makes of them."""

import unicodedata
import zipfile
from collections.abc import Callable
from typing import NamedTuple

from pyengine.lessons.classroom.files import MAX_FILE_BYTES, CourseWork, UnreadableError, read_work
from pyengine.publish.project import is_zip
from pyengine.publish.zips import is_clutter, list_files, open_zip, read_entry
from pyengine.words import Text, say

MAX_FILES = 2000  # in one zip, with the zips inside it
MAX_ZIP_BYTES = 200_000_000  # likewise, packed or unpacked
MAX_INNER_ZIP_BYTES = 20_000_000
# The most files and bytes in the LMS's zip, and in a pupil's own zip inside it.
ZIP_LIMITS = ((MAX_FILES, MAX_ZIP_BYTES), (200, MAX_INNER_ZIP_BYTES))


class HandIn(NamedTuple):
    file: str  # with its folders, which is where an LMS puts the pupil's name
    work: str | CourseWork | None = None
    problem: Text = ""  # why there is no work
    zip: str = ""  # the one that the teacher chose, if the file was in one
    data: bytes = b""  # until it has been read as work

    def program_for(self, lesson_id: str) -> str | None:
        if not isinstance(self.work, CourseWork):
            return self.work
        program = self.work.programs.get(lesson_id)
        return None if program is None else program.passing or program.code


def read_hand_ins(name: str, data: bytes, language: str) -> list[HandIn]:
    """Every file gets an entry, even one that cannot be read, so that no pupil goes missing."""
    found = unpack(name, data, language, lambda _: MAX_FILE_BYTES + 1)
    return [each if each.problem else _with_work(each) for each in found]


def unpack(name: str, data: bytes, language: str, most_bytes: Callable[[str], int]) -> list[HandIn]:
    """A file, or those in a zip. `most_bytes` says how much of each to unpack, by its path."""
    name = unicodedata.normalize("NFC", name)
    if is_clutter(name):
        return []
    if not is_zip(name):
        return [HandIn(name, data=data)]
    found = _Unpacker(language, most_bytes).unpack(name, data, depth=0)
    return [each if each.file == name else each._replace(zip=name) for each in found]


class _Unpacker:
    def __init__(self, language: str, most_bytes: Callable[[str], int]) -> None:
        self._language, self._most_bytes = language, most_bytes
        self._files = self._bytes = 0

    def unpack(self, name: str, data: bytes, depth: int) -> list[HandIn]:
        if depth == len(ZIP_LIMITS):
            return [HandIn(name, problem=say("file.deep-zip"))]
        max_files, max_bytes = ZIP_LIMITS[depth]
        too_much = say("file.too-much", files=max_files, megabytes=max_bytes // 10**6)
        if len(data) > max_bytes:
            return [HandIn(name, problem=too_much)]
        archive = open_zip(data)
        if archive is None:
            return [HandIn(name, problem=say("file.broken-zip"))]

        folder = f"{name}/" if depth else ""
        wanted = [(folder + path, entry) for path, entry in list_files(archive, self._language)]
        if not wanted:
            return [HandIn(name, problem=say("file.empty-zip"))]
        files = self._files + len(wanted)
        size = self._bytes + sum(min(e.file_size, self._read_limit(path)) for path, e in wanted)
        if files > MAX_FILES or size > MAX_ZIP_BYTES or len(wanted) > max_files:
            return [HandIn(name, problem=too_much)]
        self._files, self._bytes = files, size
        return [found for path, e in wanted for found in self._open(archive, e, path, depth)]

    def _open(
        self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, path: str, depth: int
    ) -> list[HandIn]:
        data = read_entry(archive, entry, self._read_limit(path))
        if data is None:
            return [HandIn(path, problem=say("file.broken-zip"))]
        return self.unpack(path, data, depth + 1) if is_zip(path) else [HandIn(path, data=data)]

    def _read_limit(self, path: str) -> int:
        """One byte more than a zip may have shows that it is too large."""
        return MAX_INNER_ZIP_BYTES + 1 if is_zip(path) else self._most_bytes(path)


def _with_work(file: HandIn) -> HandIn:
    try:
        return file._replace(work=read_work(file.file, file.data), data=b"")
    except UnreadableError as error:
        return file._replace(problem=error.why, data=b"")
