"""Writes a command's files: all or none, and never over a person's work unless it is forced.

An atomic write: the files are prepared in a temporary *staging* folder, and then moved into place.

To know its own output later, a command puts a *stamp* into each level, HTML file and zip:

    pyengine generate, checksum 5d41402abc4b2a76

The checksum is that of the whole file, with zeros in its own place. After any edit it no longer
matches. The stamp is inside the file, so it still works after a move to another computer.
"""

import re
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from fnmatch import fnmatchcase
from hashlib import sha256
from io import BytesIO
from os.path import exists, isfile, islink, lexists
from pathlib import Path, PurePath
from secrets import token_hex
from typing import Any
from zipfile import ZipFile

from pyengine.errors import InputError
from pyengine.level.document import level_bytes

ZEROS = "0" * 16
STAMP = re.compile(rb"pyengine (?P<command>[\w ()]{1,40}), checksum (?P<checksum>[0-9a-f]{16})")
LEVEL_FIELD = "written-by"

INVENTORY = "exported.json"  # in a site: tells a later export which files it may replace or delete
STAGING_PREFIX = ".pyengine-"

# Files that a system or a file manager leaves in folders. They are nobody's work.
SYSTEM_FILES = (
    *(".ds_store", "._*", ".appledouble", ".localized", "__macosx", "icon\r"),  # macOS
    *(".fseventsd", ".spotlight-v100", ".temporaryitems", ".trashes"),  # macOS, on a USB stick
    *("thumbs.db", "ehthumbs*.db", "desktop.ini", "*:zone.identifier"),  # Windows
    *("$recycle.bin", "system volume information"),  # Windows, on a USB stick
    *(".directory", ".trash-*", ".nfs????*", ".fuse_hidden*", "@eadir"),  # Linux and file servers
    f"{STAGING_PREFIX}*",  # our own, if the power failed while we were writing
)


def save(
    files: dict[Path, bytes],
    *,
    force: bool,
    sources: Iterable[Path] = (),
    ours: Collection[Path] = (),
    delete: Collection[Path] = (),
) -> None:
    """Write files in or below the first one's folder, and delete others there.

    `sources` are what the command read; not even `force` changes them. `ours` are files with no
    stamp that the caller knows to be its own unedited output.
    """
    source_ids = {_file_id(source) for source in sources}
    for file in [*files, *delete]:
        with _explaining_failure(file):
            if exists(file) and not isfile(file):
                raise InputError(f"{file}: this is not a file. Name a file to write.")
            is_source = isfile(file) and _file_id(file) in source_ids
            if is_source and file.read_bytes() != files.get(file):
                raise InputError(
                    f"{file}: this is the source, which would be lost. Write somewhere else."
                )
    for file, content in files.items():
        if not force and file not in ours and lexists(file):
            with _explaining_failure(file):
                _refuse_to_lose_work(file, content)
    _write(files, delete)


def _refuse_to_lose_work(file: Path, new: bytes) -> None:
    if islink(file):
        cause = "this is a link, and it would be lost"
    elif (old := file.read_bytes()) in (b"", new, without_level_stamp(new)):
        return
    elif (command := written_by(old)) is None and STAMP.search(old):
        cause = "it was edited after pyengine wrote it, and the edits would be lost"
    elif command is None or command != written_by(new):
        cause = "this command did not write it, or it was edited since"
    else:
        return
    raise InputError(f"{file}: {cause}. Choose another name, or add --force to replace it.")


def _file_id(file: Path) -> tuple[int, ...]:
    """The same for every name of one file. Some network drives give all files one inode number."""
    status = file.stat()
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns


def is_system_file(path: PurePath) -> bool:
    """Whether a relative path is one of SYSTEM_FILES, or is inside one."""
    return any(
        fnmatchcase(part.lower(), pattern) for part in path.parts for pattern in SYSTEM_FILES
    )


# Writing all or nothing


def _write(files: dict[Path, bytes], delete: Collection[Path]) -> None:
    """If a step fails, or Ctrl+C stops it, the steps before it are undone."""
    first = next(iter(files))
    with _explaining_failure(first), ExitStack() as undo:
        _make_folders(first.parent, undo)
        with staging_folder(first.parent) as staged, ExitStack() as undo_moves:
            for count, content in enumerate(files.values()):
                (staged / f"new-{count}").write_bytes(content)
            for count, file in enumerate([*delete, *files]):
                if lexists(file):
                    with _explaining_failure(file):
                        old = file.rename(staged / f"old-{count}")
                    undo_moves.callback(old.replace, file)
            for count, file in enumerate(files):
                with _explaining_failure(file):
                    _make_folders(file.parent, undo)
                    (staged / f"new-{count}").replace(file)
                undo_moves.callback(file.unlink)
            undo_moves.pop_all()
        undo.pop_all()
    for file in delete:
        with suppress(OSError):  # the first folder that is not empty ends this
            for folder in file.parents:
                folder.rmdir()


def _make_folders(folder: Path, undo: ExitStack) -> None:
    for each in [*reversed(folder.parents), folder]:
        if not each.is_dir():
            each.mkdir(exist_ok=True)
            undo.callback(each.rmdir)


def create_folder(folder: Path, fill: Callable[[Path], None]) -> None:
    """Make a new folder that appears only when `fill` has put everything in it."""
    try:
        folder.parent.mkdir(exist_ok=True)
        with staging_folder(folder.parent) as staged:
            fill(staged)
            if not folder.is_dir():  # unless another process made it meanwhile
                staged.rename(folder)
    except OSError as error:
        raise InputError(
            f"{folder}: cannot be made ({error.strerror}). Check the permissions and the disk."
        ) from None


@contextmanager
def staging_folder(parent: Path) -> Iterator[Path]:
    """A temporary folder whose files get the same permissions as any new file in `parent`.

    The `tempfile` module makes folders that only their owner can open. On Windows, files inherit
    that and keep it when they are moved out, so a web server or a colleague could not read them.
    """
    folder = parent / f"{STAGING_PREFIX}{token_hex(4)}"
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _explaining_failure(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{file}: cannot be written ({error.strerror}). Choose another.") from None


# Stamps


def stamp_level(document: dict[str, Any], command: str) -> bytes:
    return _with_checksum(level_bytes(document | {LEVEL_FIELD: _blank_stamp(command)}), command)


def stamp_html(page: bytes, command: str) -> bytes:
    comment = f"<!-- {_blank_stamp(command)} -->"
    return _with_checksum(page.replace(b"<title>", f"{comment}<title>".encode(), 1), command)


def stamp_zip(data: bytes, command: str) -> bytes:
    with ZipFile(stream := BytesIO(data), "a") as archive:
        archive.comment = _blank_stamp(command).encode()
    return _with_checksum(stream.getvalue(), command)


def without_level_stamp(data: bytes) -> bytes:
    return re.sub(f',\n  "{LEVEL_FIELD}": .*'.encode(), b"", data)


def written_by(data: bytes) -> str | None:
    """The command that wrote this file. None if no command did, or if it was edited since."""
    if not (stamp := STAMP.search(data)):
        return None
    command = stamp["command"].decode()
    blank = data.replace(stamp[0], _blank_stamp(command).encode())
    return command if has_checksum(blank, stamp["checksum"].decode()) else None


def checksum(data: bytes) -> str:
    return sha256(data).hexdigest()


def has_checksum(data: bytes, digits: str) -> bool:
    """Git on Windows changes line endings by itself, so that does not count as an edit."""
    return any(checksum(each).startswith(digits) for each in (data, data.replace(b"\r\n", b"\n")))


def _blank_stamp(command: str) -> str:
    return f"pyengine {command}, checksum {ZEROS}"


def _with_checksum(data: bytes, command: str) -> bytes:
    blank = _blank_stamp(command)
    return data.replace(blank.encode(), blank.replace(ZEROS, checksum(data)[: len(ZEROS)]).encode())
