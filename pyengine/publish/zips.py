"""Reads the zips that people and LMSs make, whatever system made them."""

import io
import re
import unicodedata
import zipfile
import zlib
from importlib import import_module

from pyengine.languages import LANGUAGES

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


def open_zip(data: bytes) -> zipfile.ZipFile | None:
    """None if it is damaged."""
    try:
        return zipfile.ZipFile(io.BytesIO(data))
    except BROKEN_ZIP:
        return None


def list_files(archive: zipfile.ZipFile, language: str) -> list[tuple[str, zipfile.ZipInfo]]:
    """Each file's path and entry. Windows writes the paths in the code page of its language."""
    code_page = LANGUAGES[language].dos_code_page
    named = [(_path_of(entry, code_page), entry) for entry in archive.infolist()]
    return [(path, entry) for path, entry in named if not (path.endswith("/") or is_clutter(path))]


def read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, limit: int) -> bytes | None:
    """At most `limit` bytes of a file. None if it cannot be unpacked."""
    # zipfile bounds what it unpacks at a time only for these two methods.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return None
    try:
        with archive.open(entry) as file:
            return file.read(min(entry.file_size + 1, limit))
    except BROKEN_ZIP:
        return None


def is_clutter(path: str) -> bool:
    """Whether a system or an editor made this file, and not a person."""
    parts = [part for part in path.lower().split("/") if part not in (".", "..")]
    name = parts[-1] if parts else ""
    # A hidden file may still be someone's work. macOS adds a "._NAME" beside each file.
    is_hidden = name.startswith("._") or (name.startswith(".") and not WORK.search(name))
    return is_hidden or not SYSTEM_FILES.isdisjoint(parts)


def _path_of(entry: zipfile.ZipInfo, code_page: str) -> str:
    name = entry.filename
    if not entry.flag_bits & UTF8_NAME and name == entry.orig_filename:
        written = name.encode("cp437")
        try:
            name = written.decode()  # macOS and Linux write UTF-8 without the flag
        except UnicodeDecodeError:
            name = written.decode(code_page)
    return unicodedata.normalize("NFC", name.replace("\\", "/"))
