"""Writes a command's files: all or none, and never over a person's work unless it is forced."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from os.path import exists, isfile, islink, lexists
from pathlib import Path

from pyengine.errors import InputError
from pyengine.host.staging import staging_folder
from pyengine.host.stamps import STAMP, without_level_stamp, written_by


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


def _file_id(file: Path) -> tuple[int, ...]:
    """The same for every name of one file. Some network drives give all files one inode number."""
    status = file.stat()
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns


@contextmanager
def _explaining_failure(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{file}: cannot be written ({error.strerror}). Choose another.") from None
