"""What a class hands in: loose files, or the zip that an LMS makes of them."""

import io
import re
import unicodedata
import zipfile
import zlib
from importlib import import_module
from typing import NamedTuple

from pyengine.languages import LANGUAGES
from pyengine.lessons.classroom.files import MAX_FILE_BYTES, CourseWork, UnreadableError, read_work
from pyengine.words import Text, say

MAX_FILES = 2000  # in one zip, with the zips inside it
MAX_ZIP_BYTES = 200_000_000  # likewise, packed or unpacked
MAX_INNER_ZIP_BYTES = 20_000_000
# The most files and bytes in the LMS's zip, and in a pupil's own zip inside it.
ZIP_LIMITS = ((MAX_FILES, MAX_ZIP_BYTES), (200, MAX_INNER_ZIP_BYTES))

# What systems and editors leave among a pupil's files.
SYSTEM_FILES = {
    *("__macosx", ".trashes", "thumbs.db", "desktop.ini"),
    *("__pycache__", ".venv", ".mypy_cache", ".pytest_cache", ".ruff_cache", ".ipynb_checkpoints"),
    *(".git", ".idea", ".vs", ".vscode", ".history"),
}
WORK = re.compile(r"\.(pyw?|json|zip)(\.txt)?$")
UTF8_NAME = 0x800  # a flag in a zip's entry
BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)

# The browser gets only the modules that are imported, so the code pages cannot wait for first use.
for each in LANGUAGES.values():
    import_module(f"encodings.{each.dos_code_page}")
    import_module(f"encodings.{each.windows_code_page}")


class HandIn(NamedTuple):
    file: str  # with its folders, which is where an LMS puts the pupil's name
    work: str | CourseWork | None = None
    problem: Text = ""  # why there is no work
    zip: str = ""  # the one that the teacher chose, if the file was in one

    def program_for(self, lesson_id: str) -> str | None:
        if not isinstance(self.work, CourseWork):
            return self.work
        program = self.work.programs.get(lesson_id)
        return None if program is None else program.passing or program.code


def read_hand_ins(name: str, data: bytes, language: str) -> list[HandIn]:
    """Every file gets an entry, even one that cannot be read, so that no pupil goes missing."""
    name = unicodedata.normalize("NFC", name)
    if _is_system_file(name):
        return []
    if not _is_zip(name):
        return [_hand_in(name, data)]
    found = _Unpacker(LANGUAGES[language].dos_code_page).unpack(name, data, depth=0)
    return [each if each.file == name else each._replace(zip=name) for each in found]


class _Unpacker:
    def __init__(self, code_page: str) -> None:
        self._code_page = code_page
        self._files = self._bytes = 0

    def unpack(self, name: str, data: bytes, depth: int) -> list[HandIn]:
        if depth == len(ZIP_LIMITS):
            return [HandIn(name, problem=say("file.deep-zip"))]
        max_files, max_bytes = ZIP_LIMITS[depth]
        too_much = say("file.too-much", files=max_files, megabytes=max_bytes // 10**6)
        if len(data) > max_bytes:
            return [HandIn(name, problem=too_much)]
        try:
            archive = zipfile.ZipFile(io.BytesIO(data))
        except BROKEN_ZIP:
            return [HandIn(name, problem=say("file.broken-zip"))]

        folder = f"{name}/" if depth else ""
        named = [(folder + self._name(entry), entry) for entry in archive.infolist()]
        wanted = [
            (path, e) for path, e in named if not (path.endswith("/") or _is_system_file(path))
        ]
        if not wanted:
            return [HandIn(name, problem=say("file.empty-zip"))]
        files = self._files + len(wanted)
        size = self._bytes + sum(min(e.file_size, _read_limit(path)) for path, e in wanted)
        if files > MAX_FILES or size > MAX_ZIP_BYTES or len(wanted) > max_files:
            return [HandIn(name, problem=too_much)]
        self._files, self._bytes = files, size
        return [found for path, e in wanted for found in self._open(archive, e, path, depth)]

    def _open(
        self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, path: str, depth: int
    ) -> list[HandIn]:
        # zipfile bounds what it unpacks at a time only for these two methods.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            return [HandIn(path, problem=say("file.broken-zip"))]
        try:
            with archive.open(entry) as file:
                data = file.read(min(entry.file_size + 1, _read_limit(path)))
        except BROKEN_ZIP:
            return [HandIn(path, problem=say("file.broken-zip"))]
        return self.unpack(path, data, depth + 1) if _is_zip(path) else [_hand_in(path, data)]

    def _name(self, entry: zipfile.ZipInfo) -> str:
        name = entry.filename
        if not entry.flag_bits & UTF8_NAME and name == entry.orig_filename:
            written = name.encode("cp437")
            try:
                name = written.decode()  # macOS and Linux write UTF-8 without the flag
            except UnicodeDecodeError:
                name = written.decode(self._code_page)
        return unicodedata.normalize("NFC", name.replace("\\", "/"))


def _hand_in(name: str, data: bytes) -> HandIn:
    try:
        return HandIn(name, read_work(name, data))
    except UnreadableError as error:
        return HandIn(name, problem=error.why)


def _read_limit(path: str) -> int:
    """How many bytes of a file to unpack: one more than it may have."""
    return 1 + (MAX_INNER_ZIP_BYTES if _is_zip(path) else MAX_FILE_BYTES)


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_system_file(path: str) -> bool:
    parts = [part for part in path.lower().split("/") if part not in (".", "..")]
    name = parts[-1] if parts else ""
    # A hidden file may still be someone's work. macOS adds a "._NAME" beside each file.
    is_hidden = name.startswith("._") or (name.startswith(".") and not WORK.search(name))
    return is_hidden or not SYSTEM_FILES.isdisjoint(parts)
