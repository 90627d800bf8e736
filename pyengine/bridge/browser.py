"""The browser as a Site: fetches files and packs, and decodes pictures.

`host` is the object of that name in web/js/runtime/python.js.
"""

import json
from collections.abc import Iterable
from typing import Any

from pyengine.errors import InputError, at_place
from pyengine.level.document import MAX_BYTES
from pyengine.level.pixels import MAX_PIXELS, MAX_SIDE, Pixels
from pyengine.level.site import Site, file_checksum


class BrowserSite(Site):
    def __init__(self, host: Any, limit: int = MAX_BYTES) -> None:
        """A file of over `limit` bytes is cut off just after them."""
        super().__init__()
        self._host, self._limit = host, limit
        self._prefetched: dict[str, Any] = {}  # JavaScript's promises, by address

    def dropped(self) -> list[str]:
        return list(json.loads(self._host.dropped()))

    def saved_summary(self, data: bytes) -> list[Any] | None:
        values: list[Any] | None = json.loads(self._host.savedSummary(file_checksum(data)))
        return values

    def prefetch(self, addresses: Iterable[str]) -> None:
        self._prefetched |= {
            address: self._host.fetch(address, self._limit) for address in addresses
        }

    async def read(self, address: str) -> bytes | None:
        answer = await (
            self._prefetched.pop(address, None) or self._host.fetch(address, self._limit)
        )
        if answer.problem:
            raise InputError(at_place(address[:200], answer.problem))
        return bytes(answer.data.to_bytes()) if answer.found else None

    async def decode(self, data: bytes, name: str) -> Pixels:
        answer = await self._host.decode(data, MAX_PIXELS, MAX_SIDE)
        if answer.problem:
            raise InputError(at_place(name, answer.problem))
        return Pixels(answer.width, answer.height, answer.rgba.to_bytes(), answer.scale)

    async def load_pack(self, pack: str) -> None:
        if problem := await self._host.loadPack(pack):
            raise InputError("{problem}", problem=problem)  # in the page's language already

    def show_progress(self, fraction: float) -> None:
        self._host.showProgress(fraction)

    async def rest(self) -> None:
        await self._host.rest()
