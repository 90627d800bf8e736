"""An `Offer` is what is being published. The simplest ways to share one are a link and an iframe.

Files that are not on the site go in the link's fragment, which no server sees:

    #files=BASE64URL(ZLIB( {"format": 1, "files": [[name, size], ...]} newline bytes bytes ... ))

web/js/runtime/dropped.js reads it.
"""

import json
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Iterable, Mapping
from html import escape
from typing import NamedTuple
from urllib.parse import unquote, urlencode

from pyengine.level.site import DROPPED, Site

PASS_MARK = 70  # of 100

MAX_LINK = 8000  # characters; mail programs and LMSs may cut a longer one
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
    levels: int = 1


class Grading(NamedTuple):
    pass_mark: int = PASS_MARK
    target: int | None = None  # the score in an endless game that earns full marks


async def gather(addresses: Iterable[str], site: Site) -> dict[str, bytes]:
    return {address: await site.fetch(address) for address in dict.fromkeys(addresses)}


def link(offer: Offer, folder: str) -> str:
    """`folder` is the site's address, ending in a slash."""
    own = {
        unquote(address.rpartition("/")[2]): data
        for address, data in offer.files.items()
        if address.startswith(DROPPED)
    }
    return f"{folder}{offer.page}?{urlencode(offer.query)}{_fragment(own) if own else ''}"


def frame(offer: Offer, folder: str) -> str:
    height = 600 if offer.page == "lesson.html" else 500
    return FRAME.format(src=escape(link(offer, folder)), title=escape(offer.title), height=height)


def playground(offer: Offer) -> Offer:
    """The offer of an author's game, with its code to edit beside it."""
    query = {name: value for name, value in offer.query.items() if name in ("script", "lang")}
    return offer._replace(page="playground.html", query=query)


def _fragment(files: dict[str, bytes]) -> str:
    header = json.dumps({"format": 1, "files": [[name, len(data)] for name, data in files.items()]})
    packed = zlib.compress(b"".join([header.encode(), b"\n", *files.values()]), 9)
    return f"#files={urlsafe_b64encode(packed).decode().rstrip('=')}"
