"""An `Offer` is what is being published. The simplest ways to share one are a link and an iframe.

Files that are not on the site go in the link's fragment, which no server sees:

    #files=BASE64URL(ZLIB( {"format": 1, "files": [[name, size], ...]} newline bytes bytes ... ))

web/js/runtime/dropped.js reads it. A run goes in the fragment too; see docs/ghosts.md.
"""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable, Mapping
from html import escape
from io import BytesIO
from typing import NamedTuple
from urllib.parse import unquote, urlencode

from pyengine.games.packing import damaged
from pyengine.level.site import DROPPED, Site
from pyengine.publish.level_runs import without_runs

PASS_MARK = 70  # of 100

MAX_LINK = 8000  # characters; mail programs and LMSs may cut a longer one
MAX_LINK_BYTES = 40_000_000  # that its files may unpack to
FRAME = (
    '<iframe src="{src}" title="{title}" width="800" height="{height}" '
    'allow="autoplay; fullscreen; gamepad" loading="lazy" '
    'style="border: 0; max-width: 100%"></iframe>'
)


class Offer(NamedTuple):
    page: str  # such as index.html
    title: str
    query: Mapping[str, str]  # what the page opens on
    files: Mapping[str, bytes]  # all that it will fetch for that, by address
    levels: int = 1  # or lessons, that count for a score


class Grading(NamedTuple):
    pass_mark: int = PASS_MARK
    target: int | None = None  # the score in an endless game that earns full marks


async def gather(addresses: Iterable[str], site: Site) -> dict[str, bytes]:
    return {address: await site.fetch(address) for address in dict.fromkeys(addresses)}


def link(offer: Offer, folder: str, run: Mapping[str, str] | None = None) -> str:
    """`folder` is the site's address, ending in a slash. `run` is more for the fragment.

    A level leaves its author's run behind if only that makes the link too long. A link to the
    editor is for this browser alone, so it may be longer.
    """
    whole = _address(offer, folder, run)
    if len(whole) <= MAX_LINK or offer.page == "editor.html":
        return whole
    shorter = _address(offer._replace(files=without_runs(offer.files)), folder, run)
    return shorter if len(shorter) <= MAX_LINK else whole


def _address(offer: Offer, folder: str, run: Mapping[str, str] | None) -> str:
    own = {
        unquote(address.rpartition("/")[2]): data
        for address, data in offer.files.items()
        if address.startswith(DROPPED)
    }
    fragment = urlencode({**({"files": _packed(own)} if own else {}), **(run or {})})
    return f"{folder}{offer.page}?{urlencode(offer.query)}{'#' if fragment else ''}{fragment}"


def frame(offer: Offer, folder: str) -> str:
    height = 600 if offer.page == "lesson.html" else 500
    return FRAME.format(src=escape(link(offer, folder)), title=escape(offer.title), height=height)


def playground(offer: Offer) -> Offer:
    """The offer of an author's game, with its code to edit beside it."""
    query = {name: value for name, value in offer.query.items() if name in ("script", "lang")}
    return offer._replace(page="playground.html", query=query)


def files_in(packed: str) -> dict[str, bytes]:
    """The files that a link carries, by name. This is for a link other than the page's own."""
    try:
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(urlsafe_b64decode(packed + "=="), MAX_LINK_BYTES)
        rest = BytesIO(data)
        header = json.loads(rest.readline().decode())
        if unpacker.eof and header["format"] == 1:
            return {str(name): rest.read(size) for name, size in header["files"]}
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError, zlib.error):
        pass
    raise damaged()


def _packed(files: dict[str, bytes]) -> str:
    header = json.dumps({"format": 1, "files": [[name, len(data)] for name, data in files.items()]})
    packed = zlib.compress(b"".join([header.encode(), b"\n", *files.values()]), 9)
    return urlsafe_b64encode(packed).decode().rstrip("=")
