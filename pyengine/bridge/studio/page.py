"""The studio in Python: which project is open, the list of projects, and files in and out."""

import json
import posixpath
import re
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import count
from typing import Any
from urllib.parse import quote as escape

from pyengine.api.examples import find_example
from pyengine.bridge.browser import BrowserSite
from pyengine.bridge.storage import VersionedStore
from pyengine.bridge.studio.file_store import FileStore, key_of
from pyengine.bridge.studio.open_project import OpenProject
from pyengine.bridge.studio.projects import Projects, StoredProject
from pyengine.lessons.classroom import class_games
from pyengine.lessons.classroom.pupils import Pupils
from pyengine.lessons.classroom.versions import EditTracker
from pyengine.level.document import inside
from pyengine.level.site import Site
from pyengine.publish.project import (
    MAX_BYTES,
    MAX_FILES,
    ProjectSource,
    check_zip_size,
    files_to_read,
    find_project,
    hyphenated,
    is_script,
    is_zip,
    read_project,
)
from pyengine.words import Phrase, say

EXAMPLES = "examples/"  # host/examples.py puts them on the site
NEW_GAME = """\
from pyengine import Scene, ball

scene = Scene("{title}")

# Lengths are metres. x is right, y is DOWN, and z is towards you.
scene.box((20, 1, 20), "mediumseagreen", at=(0, 0.5, 0))
prize = scene.add(ball(0.5, "gold"), at=(0, -0.7, -2))
pawn = scene.pawn(at=(0, -0.5, 3))


def step(controls):
    # This runs 100 times a second.
    pawn.move(controls)
    if pawn.touches(prize):
        scene.win()
"""


class StudioPage:
    """The page also calls its parts: `project`, which is None in the gallery, and `pupils`."""

    def __init__(
        self,
        site: Site,
        host: Any,
        request: Mapping[str, str],
        clock: Callable[[], float] = time.time,
    ) -> None:
        """`host` is both a Storage and a FileStorage."""
        self._site, self._clock, self._language = site, clock, request["language"]
        self._store, self._files = VersionedStore(host), FileStore(host)
        self._edits = EditTracker(request["visit"])
        self._new_ids = (f"{request['visit']}-{number}" for number in count(1))
        self.pupils = Pupils(self._store, clock)
        self._projects = Projects(self._store, self.pupils, clock)
        self.project: OpenProject | None = None
        self._opened: dict[str, OpenProject] = {}  # in this visit, by key

    # Opening a project

    def open(self, id_: str | None = None) -> None:
        """That project or, if this pupil has none such, the last one. Failing that, the gallery."""
        projects = self._projects.in_use()
        id_ = id_ if id_ in projects else self._projects.last_opened()
        self.project = None
        if id_:
            self._open(id_, projects[id_])
            self._projects.mark_opened(id_)

    def close(self) -> None:
        self.project = None

    def view(self) -> dict[str, Any] | None:
        return self.project.view() if self.project else None

    def follow(self) -> bool:
        """Another tab has changed what is stored. True if the open project had to give way."""
        before = self.project
        if self.pupils.follow() and before:
            self.open()
        elif before and before.state().deleted:
            self.close()
        return self.project is not before

    def _open(self, id_: str, first: StoredProject) -> OpenProject:
        project = OpenProject(id_, first, self._projects, self._files, self._edits, self._clock)
        self.project = self._opened.setdefault(self._projects.key(id_), project)
        return self.project

    async def _begin(self, project: ProjectSource, name: str, example: str = "") -> OpenProject:
        """Open a new project. It is not in the list until it is saved."""
        files = {path: await self._files.add(data) for path, data in project.files.items()}
        name = self._projects.free_name(name)
        first = StoredProject(project.code, self._clock(), name=name, example=example, files=files)
        return self._open(next(self._new_ids), first)

    # Examples

    async def examples(self) -> list[dict[str, Any]]:
        examples: list[dict[str, Any]] = json.loads(await self._site.fetch(EXAMPLES + "index.json"))
        return examples

    async def find_example(self, asked: str) -> dict[str, Any]:
        examples = {each["script"].removesuffix(".py"): each for each in await self.examples()}
        return examples[find_example(asked, list(examples))]

    async def open_example(self, asked: str, title: str) -> dict[str, str] | None:
        """Gives the pupil's latest project that began as this example, if there is one."""
        example = await self.find_example(asked)
        paths = [example["script"], *example["files"]]
        self._site.prefetch(EXAMPLES + escape(path) for path in paths)
        files = {path: await self._site.fetch(EXAMPLES + escape(path)) for path in paths}
        await self._begin(find_project(files), title, example["name"])
        own = self._projects.in_use().items()
        return next(
            ({"id": i, "name": p.name} for i, p in own if p.example == example["name"]), None
        )

    async def open_new(self, name: str) -> None:
        await self._begin(ProjectSource("", NEW_GAME.format(title=name), {}), name)

    # The list of projects

    def projects(self) -> list[dict[str, Any]]:
        return [
            {"id": id_, "name": p.name, "example": p.example, "time": p.time, "deleted": p.deleted}
            for id_, p in self._projects.of_pupil().items()
        ]

    def copy(self, id_: str) -> None:
        if original := self._projects.read(self._projects.key(id_)):
            name = self._projects.free_name(original.name)
            copy = replace(original, name=name, time=self._clock(), earlier=[], drafts={})
            self._projects.write(self._projects.key(next(self._new_ids)), copy)

    def set_deleted(self, id_: str, deleted: bool) -> None:
        """A deleted project is kept, and can be brought back."""
        key = self._projects.key(id_)
        if (project := self._projects.read(key)) and bool(project.deleted) != deleted:
            name = project.name if deleted else self._projects.free_name(project.name)
            when = self._clock() if deleted else 0
            self._projects.write(key, replace(project, name=name, deleted=when))

    # Files in and out

    def holds_game(self, sizes: list[tuple[str, int]]) -> bool:
        """If not, these files can only be levels and pictures for the open project."""
        return any(is_script(path) or is_zip(path) for path, _ in sizes)

    def class_files(self, sizes: list[tuple[str, int]]) -> list[str]:
        """The files of a drop that an arcade could use. None, if it cannot be a class's."""
        programs = [path for path, _ in sizes if is_script(path) or is_zip(path)]
        if len(programs) < 2 and not any(map(is_zip, programs)):
            return []
        return class_games.files_to_read(sizes)

    def is_class(self, paths: list[str], *contents: bytes) -> bool:
        """Whether these are a class's games, which go to the arcade."""
        files = list(zip(paths, contents, strict=True))
        return class_games.ClassFiles(files, self._language).is_class

    def files_to_read(self, sizes: list[tuple[str, int]]) -> list[str]:
        """Those of a drop that `open_files` needs the bytes of. Too much is refused unread."""
        paths = [path for path, _ in sizes]
        with inside(", ".join(paths[:3])):
            if len(sizes) == 1 and is_zip(paths[0]):
                check_zip_size(sizes[0][1])
                return paths
            return files_to_read(dict(sizes))

    async def open_files(self, paths: list[str], *contents: bytes) -> tuple[str, ...]:
        """Open a zip, or a script and its files, and overwrite nothing. Gives those left out."""
        if len(paths) == 1:
            project = read_project(paths[0], contents[0], self._language)
        else:
            project = find_project(dict(zip(paths, contents, strict=True)))
        keys = {path: key_of(data) for path, data in project.files.items()}
        own = self._projects.in_use().items()
        if same := next((i for i, p in own if (p.code, p.files) == (project.code, keys)), None):
            for data in project.files.values():
                await self._files.add(data)  # in case the browser has lost it
            self.open(same)
        else:
            opened = await self._begin(project, self._name_in(project.script))
            opened.save(opened.state())
            opened.changed = False  # the pupil still has the file
        return project.left_out

    def _name_in(self, script: str) -> str:
        """Without the pupil's own name, which `download` adds, and a browser's " (1)"."""
        stem = re.sub(r" ?\(\d+\)$", "", posixpath.splitext(script)[0])
        stem = stem.removeprefix(f"{hyphenated(self.pupils.name)}-")
        name = re.sub(r"[_-]+", " ", stem).strip() or "game"
        return name[0].upper() + name[1:]

    async def download(self, take: Callable[[str, bytes], None]) -> tuple[str, ...]:
        """Calls `take` with the open project as a file. Gives any files that are lost."""
        assert self.project
        opened = self.project
        project = await opened.whole()
        ending, data = project.as_file()
        # The pupil's name tells their file from the others' in a class.
        parts = [hyphenated(self.pupils.name), project.script.removesuffix(".py")]
        take("-".join(filter(None, parts)) + ending, data)
        return project.left_out

    def mark_downloaded(self) -> None:
        if self.project:
            self.project.changed = False

    # Storage

    def saving(self) -> dict[str, bool]:
        """Whether the browser is refusing to store, and whether leaving would then lose work."""
        at_risk = any(project.changed for project in self._opened.values())
        has_refused_files = any(
            not self._files.refused.isdisjoint(project.state().files.values())
            for project in (self._opened.values() if self._files.refused else ())
        )
        refused = has_refused_files or not self._store.is_saved
        has_deleted = refused and any(p.deleted for p in self._projects.of_pupil().values())
        return {"refused": refused, "atRisk": refused and at_risk, "hasDeleted": has_deleted}

    def limits(self) -> dict[str, int]:
        return {"files": MAX_FILES, "megabytes": MAX_BYTES // 10**6}

    async def tidy(self) -> None:
        """Erase what has long been deleted, and the files that no project has."""
        self._projects.erase_long_deleted()
        if (used := self._projects.files_in_use()) is not None:
            await self._files.delete_all_but(used, self._clock())

    async def make_room(self) -> None:
        """When the storage is full: erase this pupil's deleted projects now, and try again."""
        for id_, project in self._projects.of_pupil().items():
            if project.deleted:
                self._store.remove(self._projects.key(id_))
        await self.tidy()
        await self._files.retry()
        self._store.retry()

    # Pupils

    def pupil_name(self) -> str:
        return self.pupils.name

    def pupil_list(self) -> dict[str, Any]:
        def games(pupil: int) -> Phrase:
            return say("studio.game-count", number=len(self._projects.in_use(pupil)))

        return self.pupils.listing(games)


async def start(request: Mapping[str, str], host: Any) -> StudioPage:
    return StudioPage(BrowserSite(host), host, request)
