"""Where the Share dialog, web/js/ui/share.js, calls in."""

import json
from collections.abc import Callable
from typing import Any

from pyengine.bridge.browser import BrowserSite
from pyengine.errors import InputError
from pyengine.level.site import Site
from pyengine.publish.bundle import Bundle, bundle
from pyengine.publish.link import MAX_LINK, frame, link
from pyengine.publish.offer import PASS_MARK, Grading, Offer, gather
from pyengine.publish.scorm import MAX_LEVELS, scorm_zip
from pyengine.publish.single import single_file


class Sharing:
    max_link, max_levels, pass_mark = MAX_LINK, MAX_LEVELS, PASS_MARK

    def __init__(self, offer: Offer, site: Site, folder: str) -> None:
        self._offer, self._site, self._folder = offer, site, folder
        self._bundle: Bundle

    def link(self, extras: str = "{}") -> str:
        query = {**self._offer.query, **json.loads(extras)}
        return link(self._offer._replace(query=query), self._folder)

    def frame(self) -> str:
        return frame(self._offer, self._folder)

    async def prepare(self) -> str:
        """Fetch what the two files are made of. Gives a message if that fails."""
        try:
            self._bundle = await bundle(self._offer, self._site)
        except InputError as error:
            return str(error)
        return ""

    def single_file(self, take: Callable[[bytes], Any]) -> Any:
        """The bytes are lent to `take`, so that JavaScript has nothing to free."""
        return take(single_file(self._bundle))

    def scorm(self, take: Callable[[bytes], Any], pass_mark: int, target: int) -> Any:
        return take(scorm_zip(self._bundle, Grading(pass_mark, target or None)))


async def start(request: str, host: Any) -> Sharing | str:
    asked, site = json.loads(request), BrowserSite(host)
    try:
        files = await gather(asked["files"], site)
    except InputError as error:
        return str(error)
    offer = Offer(asked["page"], asked["title"], asked["query"], files, asked.get("levels", 1))
    return Sharing(offer, site, asked["folder"])
