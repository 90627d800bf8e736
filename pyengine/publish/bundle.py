"""Gathers from a site everything that one of its pages needs, and makes the page an export."""

import json
import re
from base64 import b64encode
from collections.abc import Mapping
from html import escape
from typing import NamedTuple
from urllib.parse import urlencode

from pyengine.errors import InputError
from pyengine.level.site import Site
from pyengine.publish.offer import Offer, gather

NOTICES = ("LICENSE.txt", "THIRD-PARTY-NOTICES.txt")
RUNTIME = ("wasm", "glue", "library")
PARTS = {"index.html": ("importers",), "lesson.html": ("lessons", "pupil", "sandbox", "stdlib")}

LINKED = re.compile(r'(?<=[ ]src=")assets/[^"]+|(?<=[ ]href=")assets/[^"]+')  # in a page
STYLED = re.compile(r'url\("\./([^"]+)"\)')  # in a style sheet
CONTENTS = re.compile(r'id="contents">(.*?)</script>')


class Bundle(NamedTuple):
    offer: Offer
    page: str
    assets: dict[str, bytes]  # scripts, styles, fonts and pictures, by address
    parts: dict[str, bytes]  # the runtime
    notices: dict[str, bytes]

    def exported_page(self, flags: Mapping[str, object], carried: Mapping[str, bytes]) -> str:
        """The page, opening on the offer, with files inside it for js/runtime/files.js to find."""
        flags = {"query": urlencode(self.offer.query), **flags}
        added = "".join(f' data-{name}="{escape(str(value))}"' for name, value in flags.items())
        holders = "".join(
            f'<script type="text/plain" data-file="{escape(address)}">'
            f"{b64encode(data).decode()}</script>\n"
            for address, data in carried.items()
        )
        top, _, rest = re.sub(r' data-query="[^"]*"', "", self.page).partition("<title>")
        body = rest.partition("</title>")[2].partition("</body>")[0]
        return (
            f"{top.replace('<html', f'<html{added}', 1)}<title>{escape(self.offer.title)}</title>"
            f"{body}{holders}</body>\n</html>\n"
        )


async def bundle(offer: Offer, site: Site) -> Bundle:
    page = (await site.fetch(offer.page)).decode()
    if not (contents := CONTENTS.search(page)):
        raise _damaged(offer.page)
    assets = await gather(LINKED.findall(page), site)
    for sheet in [data.decode() for address, data in assets.items() if address.endswith(".css")]:
        assets |= await gather((f"assets/{name}" for name in STYLED.findall(sheet)), site)

    known = json.loads(contents[1])["parts"]
    names = [
        *RUNTIME,
        *PARTS[offer.page],
        *(["stdlib"] if offer.query.get("game") == "own" else []),
    ]
    sizes = {known[name]["url"]: known[name]["size"] for name in names}
    parts = await gather(sizes, site)
    for address, data in parts.items():
        if len(data) != sizes[address]:
            raise _damaged(address)
    return Bundle(offer, page, assets, parts, await gather(NOTICES, site))


def _damaged(address: str) -> InputError:
    return InputError(f"{address}: it did not arrive whole. Check whether a web filter blocks it.")
