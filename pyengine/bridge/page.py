"""Where the page's JavaScript calls in. Only text crosses over, so nothing needs freeing."""

import json
from collections.abc import Callable
from typing import Any

from pyengine.bridge.session import Session
from pyengine.bridge.toolbox import equip
from pyengine.errors import InputError
from pyengine.games.catalogue import kind_for
from pyengine.games.own.game import OWN
from pyengine.games.own.mistakes import ENDLESS
from pyengine.level.document import MAX_BYTES
from pyengine.level.pixels import MAX_PIXELS, MAX_SIDE, Pixels
from pyengine.level.site import Site


async def start(query: str, host: Any) -> Callable[[str], str] | str:
    """Give the function to call each frame, or the message that says why there is none.

    `host` is the object in web/js/host.js, with `stopEndlessLoops` added.
    """

    async def fetch(address: str) -> bytes | None:
        answer = await host.fetch(address, MAX_BYTES)
        if answer.problem:
            raise InputError(f"{address[:200]}: {answer.problem}")
        return bytes(answer.data.to_bytes()) if answer.found else None

    async def decode(data: bytes, name: str) -> Pixels:
        answer = await host.decode(data, MAX_PIXELS, MAX_SIDE)
        if answer.problem:
            raise InputError(f"{name}: {answer.problem}")
        return Pixels(answer.width, answer.height, answer.rgba.to_bytes())

    try:
        asked = json.loads(query)
        if kind_for(asked) is OWN:
            await equip(fetch)
            host.stopEndlessLoops()
        session = await Session.open(asked, Site(fetch, decode), host)
    except InputError as error:
        return str(error)

    def frame(report: str) -> str:
        try:
            return json.dumps(session.frame(json.loads(report)), separators=(",", ":"))
        except InputError as error:
            return json.dumps({"problem": str(error)})
        except KeyboardInterrupt:  # an author's step() was slow, though it did return
            return json.dumps({"problem": f"step(): {ENDLESS}"})

    return frame
