"""Loads levels from a web site, where reading a file means waiting for it.

`Site` is the interface. The page implements it with the browser's fetch, and the command line with
files on disk.
"""

import json
import re
from abc import ABC, abstractmethod
from array import array
from collections.abc import Iterable, Sequence
from functools import cached_property
from time import perf_counter
from typing import Any
from urllib.parse import quote as escape
from urllib.parse import unquote, urljoin
from zlib import crc32

from pyengine.errors import InputError, did_you_mean, quote
from pyengine.level.document import inside, read_document
from pyengine.level.item_kinds import ITEM_KINDS, ItemRole
from pyengine.level.level import (
    LISTS,
    Level,
    axes_of,
    read_fields,
    read_par,
    read_start,
    read_theme,
    read_title,
)
from pyengine.level.palette import picture_address
from pyengine.level.pixels import Pixels
from pyengine.level.row_options import read_options

DROPPED = "dropped/"  # the address of files that the player has dropped on the page
CAMPAIGN = "levels/campaign.json"
FETCHED_TOGETHER = 100  # files; a browser refuses to start thousands at once
SLICE_SECONDS = 0.012  # of work, between the page's turns to draw and to answer
LARGE_FILE = 200_000  # bytes; some 4,000 rectangles
MECHANISMS = ("move", "opens", "hazard", "bounce")  # the options that change how a level plays


class Site(ABC):
    """Where files and packs of Python modules come from."""

    def __init__(self) -> None:
        self.used: list[str] = []  # the addresses fetched so far: what an export must carry

    @abstractmethod
    async def read(self, address: str) -> bytes | None:
        """The bytes at an address, or None if nothing is there."""

    @abstractmethod
    async def decode(self, data: bytes, name: str) -> Pixels:
        """A picture file's pixels. `name` is what error messages call it."""

    @abstractmethod
    async def load_pack(self, pack: str) -> None:
        """Make the modules of a pack importable. web/build/library.py lists the packs."""

    def dropped(self) -> list[str]:
        """The addresses of the files that were dropped on the page, or came in its link."""
        return []

    def saved_summary(self, data: bytes) -> list[Any] | None:
        """The `values` of a level's summary, if the site was built with these very bytes."""
        return None

    def prefetch(self, addresses: Iterable[str]) -> None:  # noqa: B027
        """These will be fetched soon, so a slow site may start on them all at once."""

    async def rest(self) -> None:  # noqa: B027
        """In the middle of long work: let the page draw, and answer its user."""

    def show_progress(self, fraction: float) -> None:  # noqa: B027
        """In the middle of a long wait: let the page show how much is done."""

    async def run_in_slices(self, steps: Iterable[object]) -> None:
        """Time slicing: go through the small steps of a long job, and rest now and then."""
        start = perf_counter()
        for _ in steps:
            if perf_counter() - start > SLICE_SECONDS:
                await self.rest()
                start = perf_counter()

    async def find(self, address: str) -> bytes | None:
        """Like `read`, and records the address in `used`."""
        data = await self.read(address)
        if data is not None and not address.startswith("data:"):
            self.used.append(address)
        return data

    async def fetch(self, address: str) -> bytes:
        """Like `find`, but a missing file is an error."""
        data = await self.find(address)
        if data is None:
            raise InputError(
                "{address}: there is no such file. Check the address.", address=address[:200]
            )
        return data


class LevelSummary:
    """What the menus need to know of a level. Its rectangles are read later, as that is slow."""

    def __init__(self, data: bytes, name: str, saved: list[Any] | None = None) -> None:
        """`saved` is the `values` of an earlier summary of the same bytes."""
        self._data, self._name = data, name
        self.is_large = len(data) > LARGE_FILE
        self.pictures: dict[str, bytes | None] = {}  # fill this in before asking for the level
        self.values = saved or self._summarise()
        self.title, start, self.par, self.coins, self.theme, self.identity, wanted = self.values
        self.start = read_start(start)
        self.wanted_pictures: Sequence[str] = wanted

    def _summarise(self) -> list[Any]:
        with inside(self._name):
            fields = self._fields
            title = read_title(fields.get("title", ""))
            read_start(fields["start"])
        par, theme = read_par(fields.get("par")), read_theme(fields.get("theme"))
        scoring = (kind for kind in ITEM_KINDS if kind.role is ItemRole.SCORE)
        coins = sum(len(fields.get(kind.field, ())) for kind in scoring)
        rows = [row for kind in LISTS for row in fields.get(kind, ())]
        try:
            identity = _layout_checksum(fields["start"], rows)
            paints = {row[8].strip() for row in (*rows, *fields.get("scenery", ()))}
            has_pictures = any(map(picture_address, paints))
        except (AttributeError, InputError, LookupError, OverflowError, TypeError, ValueError):
            self._read()  # raises an InputError that says what is wrong, and where
            raise
        wanted_pictures = self._read().missing_pictures if has_pictures else []
        return [title, fields["start"], par, coins, theme, identity, wanted_pictures]

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return read_fields(self._data)

    @cached_property
    def level(self) -> Level:
        return self._read()

    def _read(self) -> Level:
        with inside(self._name):
            return Level.of_fields(self._fields, self.pictures.get)


def file_checksum(data: bytes) -> str:
    return f"{len(data)}-{crc32(data):08x}"


def _layout_checksum(start: list[float], rows: list[list[Any]]) -> str:
    """CRC-32 of the layout. Best times are kept under it: paint does not count, but walls do."""
    layout = start[:3]
    for row in rows:
        layout += (*row[:3], *axes_of(*row[3:6])[2], *row[6:8])
    checksum = crc32(array("d", [round(1000.0 * number) for number in layout]))
    return f"{crc32(_mechanisms_text(rows).encode(), checksum):08x}"


def _mechanisms_text(rows: list[list[Any]]) -> str:
    """What moves, opens, hurts and throws. It is empty for a level with none of those."""
    options = {n: read_options(row[9]) for n, row in enumerate(rows) if len(row) > 9}
    if not any(each.get(option) for each in options.values() for option in MECHANISMS):
        return ""
    counted = ("name", *MECHANISMS)  # a name says what belongs together
    return json.dumps(
        [(n, name, each[name]) for n, each in options.items() for name in counted if each.get(name)]
    )


async def fetch_level(name: str, site: Site) -> Level:
    """A level by its name in the site's levels/ folder, or by its address."""
    return (await fetch_summary(name, site)).level


async def fetch_summary(name: str, site: Site) -> LevelSummary:
    address = level_address(name)
    data = await site.find(address) if is_plain_name(name) else await site.fetch(address)
    if data is None:
        hint = did_you_mean(name, await fetch_campaign(site))
        raise InputError(
            "level: there is no level {value}.{hint} Check the name.", value=quote(name), hint=hint
        )
    label = "level" if address.startswith("data:") else unquote(address).removeprefix(DROPPED)
    summary = LevelSummary(data, label, site.saved_summary(data))
    summary.pictures = await fetch_beside(address, summary.wanted_pictures, site)
    return summary


async def fetch_campaign(site: Site) -> list[str]:
    """The site's levels, in the order they are played."""
    data = await site.fetch(CAMPAIGN)
    with inside(CAMPAIGN):
        names = read_document(data, ("levels",), required=("levels",))["levels"]
        if not (names and isinstance(names, list) and all(isinstance(n, str) for n in names)):
            raise InputError('"levels" must be a list of names, like ["maze-1", "maze-2"].')
    return names


async def fetch_beside(address: str, paths: Iterable[str], site: Site) -> dict[str, bytes | None]:
    """The files at these paths, relative to an address. A missing one is None."""
    wanted = [(path, urljoin(address, escape(path))) for path in paths]
    files: dict[str, bytes | None] = {}
    for first in range(0, len(wanted), FETCHED_TOGETHER):
        some = wanted[first : first + FETCHED_TOGETHER]
        if first:
            site.show_progress(first / len(wanted))
        site.prefetch(where for _, where in some)
        files |= {path: await site.find(where) for path, where in some}
    return files


def level_address(name: str) -> str:
    return f"levels/{name}.json" if is_plain_name(name) else name


def is_level(address: str) -> bool:
    """True for a level, and False for a file that must be imported first."""
    return is_plain_name(address) or bool(re.match(r"(?i)data:|[^?]*\.json(\?|$)", address))


def is_plain_name(text: str) -> bool:
    """True for a name such as "maze-1", and False for an address."""
    return re.fullmatch(r"[\w-]+", text) is not None
