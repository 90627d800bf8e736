"""The Share dialog in Python: what web/js/ui/share.js calls. pyengine/publish/ does the work."""

from collections.abc import Callable, Mapping
from typing import Any

from pyengine.bridge.browser import BrowserSite
from pyengine.games.run import MAX_NAME, clean_name
from pyengine.level.site import Site
from pyengine.publish.bundle import MAX_LEVELS, Bundle, bundle, scorm_zip, single_file
from pyengine.publish.offer import (
    MAX_LINK,
    PASS_MARK,
    Grading,
    Offer,
    frame,
    gather,
    link,
    playground,
)

ReceiveFile = Callable[[bytes], object]  # a JavaScript function, which copies the bytes


class Sharing:
    """One offer as a link, an iframe, one HTML file or a SCORM zip."""

    def __init__(self, offer: Offer, site: Site, folder: str) -> None:
        """`folder` is the address of the site."""
        self._offer, self._site, self._folder = offer, site, folder
        self._bundle: Bundle

    def constants(self) -> dict[str, int]:
        return {
            "maxLink": MAX_LINK,
            "maxLevels": MAX_LEVELS,
            "passMark": PASS_MARK,
            "maxName": MAX_NAME,
        }

    def link(self, extra_query: Mapping[str, str]) -> str:
        query = {**self._offer.query, **extra_query}
        return link(self._offer._replace(query=query), self._folder)

    def run_link(self, name: str, run: Mapping[str, str]) -> str:
        """The name comes first, so that a link which is cut short still tells whose it was."""
        signed = {"name": clean_name(name)} if clean_name(name) else {}
        return link(self._offer, self._folder, signed | dict(run))

    def iframe(self) -> str:
        return frame(self._offer, self._folder)

    def playground(self) -> str:
        return frame(playground(self._offer), self._folder)

    async def prepare(self) -> None:
        """Fetch what the HTML file and the zip are made of."""
        self._bundle = await bundle(self._offer, self._site)

    def single_file(self, receive: ReceiveFile) -> None:
        receive(single_file(self._bundle))

    def scorm(self, receive: ReceiveFile, pass_mark: int, target: int) -> None:
        receive(scorm_zip(self._bundle, Grading(pass_mark, target or None)))


async def start(request: Mapping[str, Any], host: Any) -> Sharing:
    site = BrowserSite(host)
    files = await gather(request["files"], site)
    levels = request.get("levels", 1)
    offer = Offer(request["page"], request["title"], request["query"], files, levels)
    return Sharing(offer, site, request["folder"])
