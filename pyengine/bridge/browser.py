"""The browser as a Site. `host` is the object of that name in web/js/runtime/python.js."""

import importlib
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from pyengine.errors import InputError
from pyengine.level.document import MAX_BYTES
from pyengine.level.pixels import MAX_PIXELS, MAX_SIDE, Pixels
from pyengine.level.site import Site


class BrowserSite(Site):
    def __init__(self, host: Any) -> None:
        super().__init__()
        self._host = host
        self._coming: dict[str, Any] = {}  # JavaScript's promises

    def prefetch(self, addresses: Iterable[str]) -> None:
        self._coming |= {address: self._host.fetch(address, MAX_BYTES) for address in addresses}

    async def read(self, address: str) -> bytes | None:
        answer = await (self._coming.pop(address, None) or self._host.fetch(address, MAX_BYTES))
        if answer.problem:
            raise InputError(f"{address[:200]}: {answer.problem}")
        return bytes(answer.data.to_bytes()) if answer.found else None

    async def decode(self, data: bytes, name: str) -> Pixels:
        answer = await self._host.decode(data, MAX_PIXELS, MAX_SIDE)
        if answer.problem:
            raise InputError(f"{name}: {answer.problem}")
        return Pixels(answer.width, answer.height, answer.rgba.to_bytes())

    async def load_pack(self, pack: str) -> None:
        if problem := await self._host.loadPack(pack):
            raise InputError(problem)

    async def load_author_packs(self, manifest: Mapping[str, Any]) -> None:
        await equip(self, manifest)
        await self._host.stopEndlessLoops()


# What an author's own game may need beyond the engine: all the standard library, and wheels.
#
# The page starts on a small cut of the library, so the rest is fetched only for such a game.


FOLDER = Path("/toolbox")  # in Pyodide's own file system


async def equip(site: Site, manifest: Mapping[str, Any]) -> None:
    await site.load_pack("stdlib")
    if manifest["wheels"]:
        sys.path.append(await _download(manifest["installer"], site))
        wheels = [f"emfs:{await _download(address, site)}" for address in manifest["wheels"]]
        try:
            await importlib.import_module("micropip").install(wheels, deps=False)
        except ValueError as error:
            raise InputError(f"WHEELS: {error}") from error


async def _download(address: str, site: Site) -> str:
    FOLDER.mkdir(exist_ok=True)
    file = FOLDER / unquote(address.rpartition("/")[2])
    file.write_bytes(await site.fetch(address))
    return str(file)
