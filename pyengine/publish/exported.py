"""Reads an export back: the single HTML file, or the SCORM zip, that bundle.py wrote."""

import re
import zlib
from base64 import b64decode
from html import unescape
from urllib.parse import parse_qsl

from pyengine.errors import InputError
from pyengine.level.document import MAX_BYTES
from pyengine.level.pixels import Pixels
from pyengine.level.site import Site
from pyengine.publish.zips import open_zip, read_entry

MAX_PAGE = 100_000_000  # bytes of the page in a zip

_QUERY = re.compile(rb'<html\b[^>]*? data-query="([^"]*)"')
_FILE = re.compile(
    rb'<script type="text/plain" data-file="([^"]*)"( data-deflated)?>([^<]*)</script>'
)


class ExportedSite(Site):
    """The files inside an export. Packs and decoding are left to the `real` site."""

    def __init__(self, data: bytes, real: Site) -> None:
        super().__init__()
        page = _page_in_zip(data) if data.startswith(b"PK") else data
        query = _QUERY.search(page)
        if not query or b"</html>" not in page[query.end() :]:
            raise _damaged()
        self.query = dict(parse_qsl(_text(query[1])))  # what the page opens on
        # For each address, whether the file is compressed, and its base64.
        self.files = {_text(at): (bool(flag), text) for at, flag, text in _FILE.findall(page)}
        self._real = real

    async def read(self, address: str) -> bytes | None:
        if address.startswith("data:"):
            return await self._real.read(address)
        if address not in self.files:
            return None
        is_deflated, text = self.files[address]
        try:
            data = b64decode(text)
            return zlib.decompressobj().decompress(data, MAX_BYTES + 1) if is_deflated else data
        except (ValueError, zlib.error):
            raise _damaged() from None

    async def decode(self, data: bytes, name: str) -> Pixels:
        return await self._real.decode(data, name)

    async def load_pack(self, pack: str) -> None:
        await self._real.load_pack(pack)


def _page_in_zip(data: bytes) -> bytes:
    archive = open_zip(data)
    if archive and "index.html" in archive.namelist():
        return read_entry(archive, archive.getinfo("index.html"), MAX_PAGE) or b""
    return b""


def _text(attribute: bytes) -> str:
    return unescape(attribute.decode(errors="replace"))


def _damaged() -> InputError:
    return InputError("the file is cut short or damaged. Download it again.")
