"""The project that is open, and all that a pupil can do to it.

Its record is read again before every change, since another tab may have the same project open.
"""

import posixpath
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pyengine.bridge.studio.file_store import FileStore, key_of, size_of
from pyengine.bridge.studio.projects import OldFile, Projects, StoredProject
from pyengine.errors import InputError
from pyengine.lessons.classroom.versions import EditTracker
from pyengine.level.document import inside
from pyengine.level.site import LevelSummary
from pyengine.publish.project import ProjectSource, check_room, is_level, is_picture, script_name
from pyengine.scene.paint import Picture

RUN_VERSION_GAP = 60  # seconds; Run keeps a version no more often than this
MAX_OLD_FILES = 20


class OpenProject:
    def __init__(
        self,
        id_: str,
        first: StoredProject,
        projects: Projects,
        files: FileStore,
        edits: EditTracker,
        clock: Callable[[], float],
    ) -> None:
        """With nothing stored under this id, it is `first` until a change stores it."""
        self.id = id_
        self._key = projects.key(id_)
        self._last_known = first
        self._projects, self._files, self._edits, self._clock = projects, files, edits, clock
        self.changed = False  # since it was opened or downloaded

    @property
    def is_stored(self) -> bool:
        return self._projects.read(self._key) is not None

    def state(self) -> StoredProject:
        self._last_known = self._projects.read(self._key) or self._last_known
        return self._last_known

    def view(self) -> dict[str, Any]:
        """web/js/studio/project.js describes it."""
        state = self.state()
        return {
            "id": self.id if self.is_stored else None,
            "name": state.name,
            "example": state.example,
            "script": script_name(state.name),
            "code": state.code,
            "files": [_describe(name, key) for name, key in sorted(state.files.items())],
            "oldFiles": [_describe(name, key) | {"time": t} for t, name, key in state.old_files],
            "drafts": state.drafts,
        }

    def rename(self, name: str) -> None:
        state = self.state()
        if name.strip():
            self.save(replace(state, name=self._projects.free_name(name, state.name)))

    def save(self, state: StoredProject) -> None:
        """A change brings back a project that another tab has deleted."""
        self._last_known = replace(state, time=self._clock(), deleted=0)
        self._projects.write(self._key, self._last_known)
        self.changed = True

    # The code

    def type(self, code: str) -> None:
        self._set_code(self._edits.before_typing(self._key, self.state(), code), code)

    def put(self, code: str) -> None:
        self._set_code(self._edits.before_replacing(self._key, self.state(), code), code)

    def keep_version(self, code: str) -> None:
        """This code has started without an error, so the pupil may want it back."""
        state, now = self.state(), self._clock()
        is_due = not state.earlier or now - state.earlier[0].time >= RUN_VERSION_GAP
        if is_due and self.is_stored:
            self._projects.write(self._key, state.with_earlier(now, code))

    def versions(self) -> list[tuple[float, str]]:
        state = self.state()
        return [(each.time, each.code) for each in state.earlier if each.code != state.code]

    def _set_code(self, state: StoredProject, code: str) -> None:
        self.save(replace(state, code=code, writer=self._edits.visit))

    # Levels and pictures

    async def add_file(self, path: str, data: bytes, keep_both: bool = False) -> str:
        """Gives its name here. It replaces a file of that name, unless `keep_both`."""
        name = posixpath.basename(path)
        name = self._free_file_name(name) if keep_both else self._spelling_here(name)
        with inside(name):
            self._check_room(name, key_of(data))
        _check_file(name, data)
        self._set_file(name, await self._files.add(data))
        return name

    def remove_file(self, name: str) -> None:
        self._set_file(name, None)

    def restore_file(self, name: str, key: str) -> None:
        with inside(name):
            self._check_room(name, key)
        self._set_file(name, key)

    def link_draft(self, name: str, mark: str) -> None:
        """This level is going to the level editor, where its drafts will carry this mark."""
        state = self.state()
        self.save(replace(state, drafts=state.drafts | {name: (mark, 0)}))

    async def take_draft(self, name: str, mark: str, time: float, data: bytes) -> bool:
        """A level comes back from the level editor. True if it has changed."""
        with inside(name):
            self._check_room(name, key_of(data))
        key = await self._files.add(data)
        before = self.state()
        if name not in before.drafts or before.drafts[name][0] != mark:
            return False  # another tab has removed or replaced it meanwhile
        self._set_file(name, key)
        state = self.state()
        self.save(replace(state, drafts=state.drafts | {name: (mark, time)}))
        return before.files[name] != key

    def _set_file(self, name: str, key: str | None) -> None:
        """The file that had this name joins the old ones. Its drafts no longer count."""
        state = self.state()
        old = [each for each in state.old_files if (each.name, each.key) != (name, key)]
        if state.files.get(name, key) != key:
            old.insert(0, OldFile(self._clock(), name, state.files[name]))
        files = {each: k for each, k in (state.files | {name: key}).items() if k}
        drafts = {each: link for each, link in state.drafts.items() if each != name}
        self.save(replace(state, files=files, old_files=old[:MAX_OLD_FILES], drafts=drafts))

    def _check_room(self, name: str, key: str) -> None:
        check_room({each: size_of(k) for each, k in (self.state().files | {name: key}).items()})

    def _spelling_here(self, name: str) -> str:
        """Another folder or letter case does not make another file."""
        same = (n for n in self.state().files if posixpath.basename(n).lower() == name.lower())
        return next(same, name)

    def _free_file_name(self, name: str) -> str:
        (stem, ending), number = posixpath.splitext(name), 1
        while self._spelling_here(name) in self.state().files:
            number += 1
            name = f"{stem}-{number}{ending}"
        return name

    # As a file

    async def whole(self) -> ProjectSource:
        """With its files' bytes. Any that the browser has lost are named in `left_out`."""
        state = self.state()
        found = {name: await self._files.read(key) for name, key in state.files.items()}
        files = {name: data for name, data in found.items() if data is not None}
        lost = tuple(name for name in found if name not in files)
        return ProjectSource(script_name(state.name), state.code or "", files, lost)


def _describe(name: str, key: str) -> dict[str, Any]:
    return {"name": name, "key": key, "size": size_of(key), "isLevel": is_level(name)}


def _check_file(name: str, data: bytes) -> None:
    if is_level(name):
        LevelSummary(data, name).level  # noqa: B018
        return
    with inside(name):
        if not is_picture(name):
            raise InputError("this is not a game (.py or .zip), a level (.json) or a picture.")
        Picture.read(data)
