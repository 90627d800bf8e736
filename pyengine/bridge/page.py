"""Where the page's JavaScript calls in. Only text crosses over, so nothing needs freeing."""

import json
from collections.abc import Callable
from typing import Any

from pyengine.bridge.browser import BrowserSite
from pyengine.bridge.heap import heap
from pyengine.bridge.session import Session
from pyengine.errors import InputError
from pyengine.games.catalogue import game_for_query
from pyengine.mistakes.author import ENDLESS


def warm_up() -> None:
    """Import the default game, so that it is in the snapshot from which later visits start."""
    game_for_query({})


async def start(query: str, host: Any) -> Callable[[str], str] | str:
    """Give the function to call each frame, or the message that says why there is none."""
    try:
        session = await Session.open(json.loads(query), BrowserSite(host), host, host.gradebook)
    except InputError as error:
        return str(error)

    def frame(report: str) -> str:
        try:
            batch = session.frame(json.loads(report))
            heap.freeze_if_new(session.flow.play)
            return json.dumps(batch, separators=(",", ":"))
        except InputError as error:
            return json.dumps({"problem": str(error)})
        except KeyboardInterrupt:  # an author's step() was slow, though it did return
            return json.dumps({"problem": f"step(): {ENDLESS}"})

    return frame
