"""Where the editor's JavaScript calls in. web/js/editor/types.js describes the messages."""

from collections.abc import Callable, Mapping
from typing import Any
from zlib import crc32

from pyengine.bridge.browser import BrowserSite
from pyengine.bridge.editor.screen import Screen
from pyengine.bridge.frame import GameLoop
from pyengine.bridge.input import Report
from pyengine.bridge.player.page import Session
from pyengine.editor import files, journal, loading, pictures
from pyengine.editor.draft import Draft, RefusedError
from pyengine.editor.runs import Proof, Win, has_runs, win_of, without_run
from pyengine.editor.theme_previews import preview
from pyengine.errors import InputError, for_page
from pyengine.level.document import inside
from pyengine.level.generator import random_seed
from pyengine.level.level import read_theme
from pyengine.level.site import Site
from pyengine.scene.themes import THEMES, theme_named, theme_titles
from pyengine.words import Text, say

MAX_FILE = 100_000_000  # bytes; an export is far larger than the levels in it


async def start(_request: object, host: Any) -> "EditorPage":
    return EditorPage(BrowserSite(host, MAX_FILE))


class EditorPage:
    screen: Screen

    def __init__(self, site: Site) -> None:
        self._site = site

    async def read(self, query: Mapping[str, str]) -> dict[str, Any]:
        """The drafts that a query names, ready to store. The open one stays open."""
        asked = {name: value for name, value in query.items() if value.strip()}
        opened = await loading.open_drafts({"seed": str(random_seed())} | asked, self._site)
        drafts = opened.drafts
        if not drafts:
            await self._site.load_pack("authoring")
            from pyengine.bridge.editor.lesson import drafts_of_lessons

            drafts = drafts_of_lessons(opened.lessons)
        return {
            "drafts": [_stored(draft) for draft in drafts],
            "notes": [for_page(note) for note in opened.notes],
            "source": opened.source,
        }

    def restore(self, texts: list[str]) -> None:
        self.screen = Screen(journal.restore(texts))
        self._proof = Proof(self.screen.draft)
        self._missing: list[str] | None = None

    def act(self, request: dict[str, Any]) -> dict[str, Any]:
        batch, draft = self.screen.act(request), self.screen.draft
        is_first, is_edited = self._missing is None, "entry" in batch
        if is_first or is_edited:
            self._proof.forget()
            batch["hasRuns"] = has_runs(draft)
        may_lack_a_picture = self._missing or None in draft.palette.files.values()
        if is_first or (is_edited and may_lack_a_picture):
            before, self._missing = self._missing, pictures.missing_pictures(draft)
            batch["state"] |= {} if self._missing == before else {"missing": self._missing}
        return batch

    def snapshot(self) -> str:
        """The open draft forgets the same edits as the stored one, so a reload changes nothing."""
        self.screen.draft.forget_oldest_edits()
        return journal.snapshot(self.screen.draft)

    def copy(self) -> dict[str, Any]:
        try:
            return {"text": self.screen.editor.copy()}
        except RefusedError as refusal:
            return {"refusal": refusal.words}

    def keep_win(self, win: list[Any]) -> str | None:
        """Gives an entry to store at once, since the author may not come back from the game."""
        self._proof.keep(Win(*win))
        actions, self.screen.draft.actions = self.screen.draft.actions, []
        return journal.entry(actions) if actions else None

    def compare_win(self, win: list[Any]) -> Text:
        return self._proof.compare(Win(*win))

    def accept_win(self, win: list[Any] | None) -> None:
        """The worker's answer about the level as it is now."""
        self._proof.accept(Win(*win) if win else None)

    def themes(self) -> list[dict[str, Any]]:
        """See ThemeChoice in themes.js."""
        chosen = theme_named(read_theme(self.screen.draft.field("theme")))
        return [
            {
                "name": name,
                "title": title,
                "isChosen": THEMES[name] is chosen,
                "preview": [(div.classes, div.style) for div in preview(THEMES[name])],
            }
            for name, title in theme_titles().items()
        ]

    def missing_named(self, name: str) -> list[str]:
        return pictures.missing_named(self.screen.draft, name)

    def add_picture(self, name: str, data: bytes, paths: list[str]) -> None:
        with inside(name):
            pictures.add_picture(self.screen.draft, data, paths)

    def picture_room(self) -> int:
        return self.screen.editor.picture_room()

    def file(self, pictures_inside: bool = False) -> dict[str, Any]:
        draft = self._proof.draft_to_save()
        data = files.with_pictures_inside(draft) if pictures_inside else draft.file()
        return _file(draft, data) | {"beside": [] if pictures_inside else list(draft.files)}

    def file_of(self, texts: list[str], game_files: list[str]) -> dict[str, Any]:
        """A stored draft, for the studio. The pictures that its game does not have go inside.

        That game has rules of its own, so a win in the maze proves nothing there.
        """
        draft = without_run(journal.restore(texts))
        return _file(draft, files.with_pictures_inside(draft, but_not=game_files))

    def level_files(self, take: Callable[[str, bytes], None], with_run: bool) -> None:
        """Calls `take` with each file. Its bytes are freed when `take` returns."""
        draft = self._proof.proven_draft() if with_run else without_run(self.screen.draft)
        for name, data in files.level_files(draft).items():
            take(name, data)

    async def lesson(self, request: dict[str, Any]) -> Any:
        """Calls a method of LessonMaker."""
        await self._site.load_pack("authoring")
        from pyengine.bridge.editor.lesson import LessonMaker

        screen, format_one = self.screen, request.get("format_one", False)
        maker = LessonMaker(screen.draft, screen.editor.grid, format_one)
        return getattr(maker, request["method"])(*request["values"])

    def format_one_id(self, title: str) -> str:
        return files.format_one_id(self.screen.draft, title)

    async def built_in(self) -> Mapping[str, Any]:
        try:
            return await loading.built_in_titles(self._site)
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
        if batch.get("state") == "over" and isinstance(loop := self._session.flow.loop, GameLoop):
            batch["win"] = win_of(loop.game, loop.recording)
        if batch.get("menu"):
            buttons = [("edit", say("editor.return")), ("restart", say("menu.again"))]
            batch["menu"] = batch["menu"] | {"buttons": buttons, "escape": "edit"}
        return batch


def _file(draft: Draft, data: bytes) -> dict[str, Any]:
    return {"name": files.file_name(draft.title), "text": data.decode()}


def _stored(draft: Draft) -> dict[str, Any]:
    text = journal.snapshot(draft)
    origin = f"{crc32(text.encode()):08x}-{len(text)}"
    return {"text": text, "origin": origin, "title": draft.title, "count": draft.counts["map"]}
