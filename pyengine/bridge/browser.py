"""The browser as a Site. `host` is the object of that name in web/js/runtime.js."""

from collections.abc import Iterable, Mapping
from typing import Any

from pyengine.bridge import toolbox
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
        if problem := await self._host.equip(pack):
            raise InputError(problem)

    async def load_author_packs(self, manifest: Mapping[str, Any]) -> None:
        await toolbox.equip(self, manifest)
        await self._host.stopEndlessLoops()
