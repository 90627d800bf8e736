"""Each pupil's projects in the browser's storage. A project is one record.

The records lie among the pupil's lesson work, so both pages agree on who has worked here.
"""

import json
import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from pyengine.bridge.storage import VersionedStore
from pyengine.lessons.classroom.pupils import KEEP_REMOVED, Pupils, work_prefix
from pyengine.lessons.classroom.versions import EarlierVersion, VersionedCode

FORMAT = 1
FOLDER = "@studio/"  # no lesson's id has an @
LAST_OPENED = "@last-project"
MAX_NAME = 60  # characters
MAX_HISTORY = 1_000_000  # characters in a project's earlier versions together


class OldFile(NamedTuple):
    """One that was removed or replaced, and can be brought back."""

    time: float
    name: str
    key: str


@dataclass(frozen=True)
class StoredProject(VersionedCode):
    name: str = ""
    example: str = ""  # the one that it began as
    files: dict[str, str] = field(default_factory=dict)  # keys in the FileStore, by name
    old_files: list[OldFile] = field(default_factory=list)  # newest first
    # For each level that has gone to the level editor, by name: the mark that its drafts carry,
    # and the time of the draft that last came back.
    drafts: dict[str, tuple[str, float]] = field(default_factory=dict)
    deleted: float = 0  # the time of that, if it is


class Projects:
    def __init__(self, store: VersionedStore, pupils: Pupils, clock: Callable[[], float]) -> None:
        self._store = store
        self._pupils = pupils
        self._clock = clock

    def key(self, id_: str) -> str:
        return work_prefix(self._pupils.current) + FOLDER + id_

    def read(self, key: str) -> StoredProject | None:
        return _from_record(self._store.read(key, FORMAT))

    def write(self, key: str, project: StoredProject) -> None:
        versions = _pack(tuple(project.earlier))
        self._store.write(key, {"format": FORMAT} | vars(project) | {"earlier": versions})

    def of_pupil(self, pupil: int | None = None) -> dict[str, StoredProject]:
        """By id, the last changed first. Deleted ones are among them."""
        prefix = work_prefix(self._pupils.current if pupil is None else pupil) + FOLDER
        found = [(key.removeprefix(prefix), self.read(key)) for key in self._store.keys(prefix)]
        readable = [(id_, project) for id_, project in found if project]
        return dict(sorted(readable, key=lambda pair: -pair[1].time))

    def in_use(self, pupil: int | None = None) -> dict[str, StoredProject]:
        return {id_: each for id_, each in self.of_pupil(pupil).items() if not each.deleted}

    def free_name(self, wanted: str, own: str = "") -> str:
        """The name itself or, if a project has it, the name with a number. `own` counts as free."""
        taken = {
            project.name.casefold() for project in self.in_use().values() if project.name != own
        }
        name, number = " ".join(wanted.split())[:MAX_NAME], 1
        stem = re.sub(r" \d+$", "", name)[: MAX_NAME - 4]
        while name.casefold() in taken:
            number += 1
            name = f"{stem} {number}"
        return name

    def last_opened(self) -> str | None:
        """The project that was last opened or changed."""
        times = {id_: project.time for id_, project in self.in_use().items()}
        match self._store.read(self._last_opened_key(), FORMAT):
            case {"id": str(id_), "time": int() | float() as time} if id_ in times:
                times[id_] = max(times[id_], time)
        return max(times, key=times.__getitem__, default=None)

    def mark_opened(self, id_: str) -> None:
        self._store.write(
            self._last_opened_key(), {"format": FORMAT, "id": id_, "time": self._clock()}
        )

    def erase_long_deleted(self) -> None:
        """A deleted project is kept for as long as a removed pupil is."""
        for key in self._all_keys():
            deleted = self._store.read(key, FORMAT).get("deleted")
            if isinstance(deleted, int | float) and 0 < deleted <= self._clock() - KEEP_REMOVED:
                self._store.remove(key)

    def files_in_use(self) -> set[str] | None:
        """The keys that any pupil's project has. None if a newer release's projects are here."""
        used: set[str] = set()
        for key in self._all_keys():
            record = self._store.read(key, FORMAT)
            if not (project := _from_record(record | {"earlier": _pack(())})):
                return None
            used |= {*project.files.values(), *(old.key for old in project.old_files)}
        return used

    def _all_keys(self) -> list[str]:
        pupils = range(len(self._pupils.names))
        return [key for pupil in pupils for key in self._store.keys(work_prefix(pupil) + FOLDER)]

    def _last_opened_key(self) -> str:
        return work_prefix(self._pupils.current) + LAST_OPENED


def _from_record(record: dict[str, Any]) -> StoredProject | None:
    """None if the record is missing or damaged."""
    match record:
        case {
            "code": str(code),
            "time": int() | float() as time,
            "writer": str(writer),
            "earlier": str(earlier),
            "name": str(name),
            "example": str(example),
            "files": dict(files),
            "old_files": list(old_files),
            "drafts": dict(drafts),
            "deleted": int() | float() as deleted,
        }:
            versions, old = list(_unpack(earlier)), [OldFile(*each) for each in old_files]
            links = {level: (mark, when) for level, (mark, when) in drafts.items()}
            return StoredProject(
                code, time, writer, versions, name, example, files, old, links, deleted
            )
    return None


# A browser has only a few MB for the records of all its pupils. Versions are much alike, so they
# are compressed together. They seldom change, so most edits find them in these caches.


@lru_cache(maxsize=2)
def _pack(versions: tuple[EarlierVersion, ...]) -> str:
    kept, room = [], MAX_HISTORY
    for version in versions:
        room -= len(version.code)
        if room >= 0:
            kept.append([version.time, version.code])
    return b64encode(zlib.compress(json.dumps(kept).encode())).decode()


@lru_cache(maxsize=2)
def _unpack(packed: str) -> tuple[EarlierVersion, ...]:
    try:
        return tuple(EarlierVersion(*v) for v in json.loads(zlib.decompress(b64decode(packed))))
    except (ValueError, TypeError, zlib.error):
        return ()  # the code itself must still open
