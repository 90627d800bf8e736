"""The teacher's side of arcade.html in Python: adding games, changing cards, and publishing."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from itertools import count
from typing import Any

from pyengine.bridge.arcade.stored import Arcades, StoredArcade, StoredCard
from pyengine.bridge.browser import BrowserSite
from pyengine.bridge.storage import VersionedStore
from pyengine.bridge.studio.file_store import FileStore, key_of, size_of
from pyengine.errors import InputError
from pyengine.lessons.classroom.class_games import (
    NO_PROGRAM,
    ClassFiles,
    HandedInGame,
    files_to_read,
)
from pyengine.level.site import Site
from pyengine.publish.arcade import (
    SCRIPT,
    ArcadeGame,
    PupilName,
    arcade_offer,
    check_size,
    has_last_name,
    one_line,
    published_names,
)
from pyengine.publish.bundle import bundle, one_page_site, single_file, zipped


class ArcadePage:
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
        self._arcades = Arcades(self._store)
        self._new_ids = (f"{request['visit']}-{number}" for number in count(1))
        self._id = next(self._new_ids)

    # Which arcade is open

    def open(self, id_: str | None = None) -> None:
        """That arcade or, if there is none such, the latest."""
        ids = list(self._arcades.all())
        self._id = id_ if id_ and id_ in ids else ids[0] if ids else next(self._new_ids)

    def open_new(self) -> None:
        """It is stored at its first change."""
        self._id = next(self._new_ids)

    def arcades(self) -> list[dict[str, Any]]:
        return [
            {"id": id_, "title": each.title, "time": each.time, "count": len(_shown(each))}
            for id_, each in self._arcades.all().items()
        ]

    def view(self) -> dict[str, Any]:
        is_saved = self._store.is_saved and not self._files.refused
        return {"id": self._id, "isSaved": is_saved, **asdict(self._arcade())}

    async def delete(self) -> None:
        """With its files, at once: they are the pupils', and the computer may be shared."""
        cards = self._arcade().cards
        own = {key for card in cards for key in (card.picture, *card.files.values())}
        self._arcades.remove(self._id)
        self.open()
        if (used := self._arcades.files_in_use()) is not None:
            await self._files.delete(own - used - {""})
            await self._files.delete_all_but(used, self._clock())

    def _arcade(self) -> StoredArcade:
        return self._arcades.read(self._id) or StoredArcade(self._clock())

    @contextmanager
    def _changing(self) -> Iterator[StoredArcade]:
        """It is read again for each change, so that another tab's changes are kept."""
        arcade = self._arcade()
        yield arcade
        arcade.time = self._clock()
        self._arcades.write(self._id, arcade)

    # Adding games

    def files_to_read(self, sizes: list[tuple[str, int]]) -> list[str]:
        return files_to_read(sizes)

    async def add(self, paths: list[str], *contents: bytes) -> dict[str, int]:
        """A pupil's new version of a game takes the place of the old, which is taken out."""
        found = ClassFiles(list(zip(paths, contents, strict=True)), self._language).games()
        if all(each.game.problem == NO_PROGRAM for each in found):
            raise InputError("there is no Python program (.py) here. Choose a game's .py or .zip.")
        cards = _new_cards(found)
        _with_cards(self._arcade(), cards)  # too many are refused before any is stored
        for data in {data for each in found for data in each.game.files.values()}:
            await self._files.add(data)
        with self._changing() as arcade:
            return _with_cards(arcade, cards)

    # Changing it

    def rename(self, title: str) -> None:
        with self._changing() as arcade:
            arcade.title = one_line(title)

    def name_pupil(self, id_: str, name: str) -> None:
        with self._changing() as arcade:
            for card in _with_id(arcade, id_):
                card.pupil, card.is_joined = one_line(name), False

    def take_out(self, id_: str, is_out: bool) -> None:
        with self._changing() as arcade:
            for card in _with_id(arcade, id_):
                card.is_out = is_out
            _check_size(arcade)

    async def keep_picture(self, id_: str, picture: str, title: str, problem: str) -> None:
        """What came of running a game's set-up."""
        key = await self._files.add(picture.encode(errors="replace")) if picture else ""
        if not _with_id(self._arcade(), id_):
            return  # another arcade has been opened meanwhile
        with self._changing() as arcade:
            for card in _with_id(arcade, id_):
                card.picture, card.problem, card.is_tried = key, problem, True
                card.title = one_line(title) or card.title

    # Publishing it

    def choose_names(self, style: str) -> list[str]:
        """Gives the names as they will be published."""
        with self._changing() as arcade:
            arcade.style = style
        return published_names([_pupil(card) for card in _shown(arcade)], style)

    async def with_last_names(self) -> list[str]:
        """The pupils who have written their last name in their code."""
        found = []
        for card in _shown(self._arcade()):
            source = await self._files.read(card.files[SCRIPT]) if card.files else None
            if source and has_last_name(_pupil(card), source):
                found.append(card.pupil)
        return found

    async def export(
        self, format_: str, language: str | None, receive: Callable[[bytes], object]
    ) -> None:
        """Calls `receive` with one "html" file, or with the zip of a "site"."""
        arcade = self._arcade()
        games = [await self._game(card) for card in _shown(arcade)]
        offer = await arcade_offer(arcade.title, games, arcade.style, language, self._site)
        bundled = await bundle(offer, self._site)
        if format_ == "html":
            receive(single_file(bundled))
        else:
            receive(zipped(await one_page_site(bundled, self._site)))

    async def _game(self, card: StoredCard) -> ArcadeGame:
        files = {}
        for name, key in card.files.items():
            if (data := await self._files.read(key)) is None:
                raise InputError(
                    "{file}: the browser has lost this game. Add it again.", file=card.file
                )
            files[name] = data
        picture = await self._files.read(card.picture) if card.picture else None
        return ArcadeGame(card.title, _pupil(card), files, card.problem, picture or b"")


def _new_cards(found: Sequence[HandedInGame]) -> list[StoredCard]:
    cards: dict[str, StoredCard] = {}
    for file, (title, (name, is_joined), files, problem, _) in found:
        keys = {path: key_of(data) for path, data in sorted(files.items())}
        id_ = key_of(repr([name or file.rpartition("/")[2], keys]).encode())[:12]
        while id_ in cards:  # two pupils with no name have handed in the same
            id_ += "+"
        cards[id_] = StoredCard(id_, file, name, name, is_joined, title, keys, problem)
    return list(cards.values())


def _with_cards(arcade: StoredArcade, cards: Sequence[StoredCard]) -> dict[str, int]:
    """Add those that it lacks. Gives how many are new, and how many others they replace."""
    known = {card.id for card in arcade.cards}
    new = [card for card in cards if card.id not in known]
    still_handed_in = {card.id for card in cards}
    replaced = 0
    for old in arcade.cards:
        newer = [card for card in new if _replaces(card, old)]
        if newer and old.id not in still_handed_in and not old.is_out:
            old.is_out, replaced = True, replaced + 1
            newer[0].pupil, newer[0].is_joined = old.pupil, old.is_joined
    arcade.cards += new
    _check_size(arcade)
    return {"added": len(new), "replaced": replaced}


def _replaces(new: StoredCard, old: StoredCard) -> bool:
    return bool(new.sender) and new.sender == old.sender and old.title in (new.title, "")


def _check_size(arcade: StoredArcade) -> None:
    cards = _shown(arcade)
    check_size(len(cards), sum(size_of(key) for card in cards for key in card.files.values()))


def _shown(arcade: StoredArcade) -> list[StoredCard]:
    """The cards that are published."""
    return [card for card in arcade.cards if not card.is_out and card.problem != NO_PROGRAM]


def _with_id(arcade: StoredArcade, id_: str) -> list[StoredCard]:
    return [card for card in arcade.cards if card.id == id_]


def _pupil(card: StoredCard) -> PupilName:
    return PupilName(card.pupil, card.is_joined)


async def start(request: Mapping[str, str], host: Any) -> ArcadePage:
    return ArcadePage(BrowserSite(host), host, request)
