"""Where the editor's JavaScript calls in. web/js/editor/types.js describes what crosses over."""

import json
from collections.abc import Callable
from typing import Any
from zlib import crc32

from pyengine.bridge.browser import BrowserSite
from pyengine.bridge.editor.screen import Screen
from pyengine.bridge.player.page import Session
from pyengine.editor import journal, lesson_ids, outgoing
from pyengine.editor.draft import Draft
from pyengine.editor.sources import built_in_titles, open_drafts
from pyengine.errors import InputError
from pyengine.level.generator import random_seed
from pyengine.level.site import Site
from pyengine.words import say


async def start(_request: str, host: Any) -> "EditorPage":
    return EditorPage(BrowserSite(host), host)


class EditorPage:
    """Only text crosses over. An answer with a `problem` says why nothing was done."""

    screen: Screen

    def __init__(self, site: Site, storage: Any) -> None:
        self._site, self._storage = site, storage

    async def read(self, query: str) -> str:
        """The drafts that a query names, ready to store. The open one stays open."""
        asked = {name: value for name, value in json.loads(query).items() if value.strip()}
        try:
            drafts, notes, lesson = await open_drafts(
                {"seed": str(random_seed())} | asked, self._site
            )
            if lesson:
                await self._site.load_pack("authoring")
                from pyengine.bridge.editor.lesson import draft_of_lesson

                drafts = [draft_of_lesson(lesson)]
        except InputError as error:
            return json.dumps({"problem": str(error)})
        return json.dumps({"drafts": [_stored(draft) for draft in drafts], "notes": notes})

    def restore(self, texts: str) -> None:
        self.screen = Screen(journal.restore(json.loads(texts)))

    def act(self, request: str) -> str:
        return json.dumps(self.screen.act(json.loads(request)), separators=(",", ":"))

    def snapshot(self) -> str:
        """The open draft forgets the same edits as the stored one, so a reload changes nothing."""
        self.screen.draft.forget_oldest_edits()
        return journal.snapshot(self.screen.draft)

    def picture_room(self) -> int:
        return self.screen.editor.picture_room()

    def file(self, pictures_inside: bool = False) -> str:
        draft = self.screen.draft
        try:
            data = outgoing.with_pictures_inside(draft) if pictures_inside else draft.file()
        except InputError as error:
            return json.dumps({"problem": str(error)})
        name, beside = outgoing.file_name(draft.title), [] if pictures_inside else list(draft.files)
        return json.dumps({"name": name, "text": data.decode(), "beside": beside})

    def travelling(self, take: Callable[[str, bytes], None]) -> None:
        """The bytes are lent to `take`, so that JavaScript has nothing to free."""
        for name, data in outgoing.travelling(self.screen.draft).items():
            take(name, data)

    async def lesson(self, request: str) -> str:
        """Calls a method of LessonMaker."""
        asked = json.loads(request)
        try:
            await self._site.load_pack("authoring")
            from pyengine.bridge.editor.lesson import LessonMaker

            maker = LessonMaker(self.screen.draft, self.screen.editor.grid, asked.get("format_one"))
            return json.dumps({"result": getattr(maker, asked["method"])(*asked["values"])})
        except InputError as error:
            return json.dumps({"problem": str(error)})

    def upgrade(self, lesson_title: str) -> str:
        return json.dumps(lesson_ids.upgrade(self.screen.draft, lesson_title))

    async def built_in(self) -> str:
        try:
            return json.dumps(await built_in_titles(self._site))
        except InputError:
            return "{}"  # a site made of an author's own game has none

    async def trial(self, query: str) -> Callable[[str], str]:
        """The game itself, playing a level. Its only menu is the one after a win."""
        session = await Session.open(json.loads(query), self._site, self._storage)
        session.flow.events.clear()  # this page has said "ready" already
        buttons = [("edit", say("editor.return")), ("restart", say("menu.again"))]

        def frame(report: str) -> str:
            batch = session.frame(json.loads(report))
            if batch.get("menu"):
                batch["menu"] = batch["menu"] | {"buttons": buttons, "escape": "edit"}
            return json.dumps(batch, separators=(",", ":"))

        return frame


def _stored(draft: Draft) -> dict[str, Any]:
    text = journal.snapshot(draft)
    origin = f"{crc32(text.encode()):08x}-{len(text)}"
    return {"text": text, "origin": origin, "title": draft.title, "count": draft.counts["map"]}
