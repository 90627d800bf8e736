"""Where the editor's JavaScript calls in. web/js/editor/types.js describes the messages."""

from collections.abc import Callable, Mapping
from typing import Any
from zlib import crc32

from pyengine.bridge.browser import BrowserSite
from pyengine.bridge.editor.screen import Screen
from pyengine.bridge.input import Report
from pyengine.bridge.player.page import Session
from pyengine.editor import files, journal, lesson_ids
from pyengine.editor.draft import Draft, RefusedError
from pyengine.errors import InputError, for_page
from pyengine.level.generator import random_seed
from pyengine.level.site import Site
from pyengine.words import say


async def start(_request: object, host: Any) -> "EditorPage":
    return EditorPage(BrowserSite(host))


class EditorPage:
    screen: Screen

    def __init__(self, site: Site) -> None:
        self._site = site

    async def read(self, query: Mapping[str, str]) -> dict[str, Any]:
        """The drafts that a query names, ready to store. The open one stays open."""
        asked = {name: value for name, value in query.items() if value.strip()}
        drafts, notes, lesson = await files.open_drafts(
            {"seed": str(random_seed())} | asked, self._site
        )
        if lesson:
            await self._site.load_pack("authoring")
            from pyengine.bridge.editor.lesson import draft_of_lesson

            drafts = [draft_of_lesson(lesson)]
        return {
            "drafts": [_stored(draft) for draft in drafts],
            "notes": [for_page(note) for note in notes],
        }

    def restore(self, texts: list[str]) -> None:
        self.screen = Screen(journal.restore(texts))

    def act(self, request: dict[str, Any]) -> dict[str, Any]:
        return self.screen.act(request)

    def snapshot(self) -> str:
        """The open draft forgets the same edits as the stored one, so a reload changes nothing."""
        self.screen.draft.forget_oldest_edits()
        return journal.snapshot(self.screen.draft)

    def copy(self) -> dict[str, Any]:
        try:
            return {"text": self.screen.editor.copy()}
        except RefusedError as refusal:
            return {"refusal": refusal.words}

    def picture_room(self) -> int:
        return self.screen.editor.picture_room()

    def file(self, pictures_inside: bool = False) -> dict[str, Any]:
        return _file(self.screen.draft, pictures_inside)

    def file_of(self, texts: list[str], pictures_inside: bool) -> dict[str, Any]:
        """The same for a stored draft, which the studio takes into a game."""
        return _file(journal.restore(texts), pictures_inside)

    def level_files(self, take: Callable[[str, bytes], None]) -> None:
        """Calls `take` with each file. Its bytes are freed when `take` returns."""
        for name, data in files.level_files(self.screen.draft).items():
            take(name, data)

    async def lesson(self, request: dict[str, Any]) -> Any:
        """Calls a method of LessonMaker."""
        await self._site.load_pack("authoring")
        from pyengine.bridge.editor.lesson import LessonMaker

        maker = LessonMaker(self.screen.draft, self.screen.editor.grid, request.get("format_one"))
        return getattr(maker, request["method"])(*request["values"])

    def upgrade(self, lesson_title: str) -> Any:
        return lesson_ids.upgrade(self.screen.draft, lesson_title)

    async def built_in(self) -> Mapping[str, Any]:
        try:
            return await files.built_in_titles(self._site)
        except InputError:
            return {}  # a site made of an author's own game has none


async def start_playtest(query: Mapping[str, str], host: Any) -> "Playtest":
    return Playtest(await Session.open(query, BrowserSite(host), host))


class Playtest:
    """The game itself, playing a level. Its only menu is the one after a win."""

    def __init__(self, session: Session) -> None:
        self._session = session
        session.flow.events.clear()  # this page has said "ready" already

    def frame(self, report: Report) -> dict[str, Any]:
        batch = self._session.frame(report)
        if batch.get("menu"):
            buttons = [("edit", say("editor.return")), ("restart", say("menu.again"))]
            batch["menu"] = batch["menu"] | {"buttons": buttons, "escape": "edit"}
        return batch


def _file(draft: Draft, pictures_inside: bool) -> dict[str, Any]:
    data = files.with_pictures_inside(draft) if pictures_inside else draft.file()
    name, beside = files.file_name(draft.title), [] if pictures_inside else list(draft.files)
    return {"name": name, "text": data.decode(), "beside": beside}


def _stored(draft: Draft) -> dict[str, Any]:
    text = journal.snapshot(draft)
    origin = f"{crc32(text.encode()):08x}-{len(text)}"
    return {"text": text, "origin": origin, "title": draft.title, "count": draft.counts["map"]}
