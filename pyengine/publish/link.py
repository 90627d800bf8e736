"""A link to an offer, and the frame that embeds it.

Files that are not on the site travel in the fragment, which no server sees:

    #files=BASE64URL(ZLIB( {"format": 1, "files": [[name, size], ...]} newline bytes bytes ... ))

web/js/runtime/dropped.js reads it.
"""

import json
import zlib
from base64 import urlsafe_b64encode
from html import escape
from urllib.parse import unquote, urlencode

from pyengine.level.site import DROPPED
from pyengine.publish.offer import Offer

MAX_LINK = 8000  # characters; mail programs and LMSs may cut a longer one
FRAME = (
    '<iframe src="{src}" title="{title}" width="800" height="{height}" '
    'allow="autoplay; fullscreen; gamepad" loading="lazy" '
    'style="border: 0; max-width: 100%"></iframe>'
)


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


def _fragment(files: dict[str, bytes]) -> str:
    header = json.dumps({"format": 1, "files": [[name, len(data)] for name, data in files.items()]})
    packed = zlib.compress(b"".join([header.encode(), b"\n", *files.values()]), 9)
    return f"#files={urlsafe_b64encode(packed).decode().rstrip('=')}"
