"""The browser as a Site: fetches files and packs, and decodes pictures.

`host` is the object of that name in web/js/runtime/python.js.
"""

import importlib
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from pyengine.errors import InputError, at_place
from pyengine.level.document import MAX_BYTES
from pyengine.level.pixels import MAX_PIXELS, MAX_SIDE, Pixels
from pyengine.level.site import Site

WHEELS_FOLDER = Path("/wheels")  # in Pyodide's own file system


class BrowserSite(Site):
    def __init__(self, host: Any) -> None:
        super().__init__()
        self._host = host
        self._prefetched: dict[str, Any] = {}  # JavaScript's promises, by address

    def prefetch(self, addresses: Iterable[str]) -> None:
        self._prefetched |= {address: self._host.fetch(address, MAX_BYTES) for address in addresses}

    async def read(self, address: str) -> bytes | None:
        answer = await (self._prefetched.pop(address, None) or self._host.fetch(address, MAX_BYTES))
        if answer.problem:
            raise InputError(at_place(address[:200], answer.problem))
        return bytes(answer.data.to_bytes()) if answer.found else None

    async def decode(self, data: bytes, name: str) -> Pixels:
        answer = await self._host.decode(data, MAX_PIXELS, MAX_SIDE)
        if answer.problem:
            raise InputError(at_place(name, answer.problem))
        return Pixels(answer.width, answer.height, answer.rgba.to_bytes())

    async def load_pack(self, pack: str) -> None:
        if problem := await self._host.loadPack(pack):
            raise InputError("{problem}", problem=problem)  # in the page's language already

    async def load_author_packs(self, manifest: Mapping[str, Any]) -> None:
        """The page starts on a part of the standard library. An author's game gets all of it."""
        await self.load_pack("stdlib")
        if manifest["wheels"]:
            await self._install_wheels(manifest["wheels"], manifest["installer"])
        await self._host.stopEndlessLoops()

    async def _install_wheels(self, addresses: Iterable[str], installer: str) -> None:
        sys.path.append(await self._download(installer))
        wheels = [f"emfs:{await self._download(address)}" for address in addresses]
        try:
            await importlib.import_module("micropip").install(wheels, deps=False)
        except ValueError as error:
            raise InputError(at_place("WHEELS", str(error))) from error

    async def _download(self, address: str) -> str:
        """Gives the path of the new file."""
        WHEELS_FOLDER.mkdir(exist_ok=True)
        file = WHEELS_FOLDER / unquote(address.rpartition("/")[2])
        file.write_bytes(await self.fetch(address))
        return str(file)
