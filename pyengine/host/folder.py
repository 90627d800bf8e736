"""Writes a site into a folder, with a list of its files and their checksums."""

import json
from collections.abc import Iterator
from os.path import isdir, lexists
from pathlib import Path

from pyengine.errors import InputError
from pyengine.host.contents import Files, read, source_files
from pyengine.host.saving import save
from pyengine.host.stamps import checksum, has_checksum
from pyengine.host.system_files import is_system_file

INVENTORY = "exported.json"  # tells a later export which files it may replace or delete


def write_folder(files: Files, out: Path, force: bool) -> None:
    """`force` replaces a person's files that have the name of one of ours. It deletes no others."""
    if lexists(out) and not isdir(out):
        raise InputError(f"{out}: this is a file, but a site is a folder. Name a new folder.")
    contents = {name: read(content) for name, content in sorted(files.items())}
    checksums = {name: checksum(content) for name, content in contents.items()}
    inventory = json.dumps({"format": 1, "files": checksums}, indent=1).encode()
    try:
        ours = _earlier_export(out, contents, force) if isdir(out) else set()
    except OSError as error:
        raise InputError(
            f"{error.filename}: cannot be read ({error.strerror}). Name a new folder."
        ) from None
    new = {out / name: content for name, content in ({INVENTORY: inventory} | contents).items()}
    # Every file in the folder has been checked by now, so `save` need not look for stamps.
    save(new, force=True, sources=source_files(files), delete=ours - new.keys())


def _earlier_export(out: Path, contents: dict[str, bytes], force: bool) -> set[Path]:
    """The files in the folder that an export wrote and nobody has edited."""
    inventory = _read_inventory(out / INVENTORY)
    ours = {out / INVENTORY} if inventory else set()
    for file in _files_in(out):
        name = file.relative_to(out).as_posix()
        if file in ours:
            continue
        digits = inventory.get(name)
        if digits and file.is_file() and has_checksum(file.read_bytes(), digits):
            ours.add(file)
        elif not force:
            cause = "was edited after the export" if digits else "no export wrote"
            effect = "replace it" if name in contents or name == INVENTORY else "export beside it"
            raise InputError(
                f"{out}: it holds {name}, which {cause}. "
                f"Name a new folder, or add --force to {effect}."
            )
    return ours


def _read_inventory(file: Path) -> dict[str, str]:
    try:
        listed = json.loads(file.read_bytes())["files"]
        return {name: digits for name, digits in listed.items() if len(digits) == 64}
    except (FileNotFoundError, AttributeError, KeyError, TypeError, ValueError):
        return {}


def _files_in(folder: Path) -> Iterator[Path]:
    """A link to a folder counts as one file, so nothing outside is ever deleted."""
    for entry in sorted(folder.iterdir()):
        if is_system_file(Path(entry.name)):
            continue
        if entry.is_dir() and not entry.is_symlink():
            yield from _files_in(entry)
        else:
            yield entry
