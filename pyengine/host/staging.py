"""Staging: files are prepared in a temporary folder, and moved into place when all are ready."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex

from pyengine.errors import InputError

STAGING_PREFIX = ".pyengine-"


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
