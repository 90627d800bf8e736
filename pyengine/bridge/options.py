"""What the page's address asks for."""

from collections.abc import Mapping
from typing import NamedTuple

from pyengine.errors import InputError, quote
from pyengine.games.catalogue import find_kind
from pyengine.games.kind import Kind
from pyengine.games.replay import Replay
from pyengine.level.site import Fetch, fetch_file

MAX_SPEED = 100


class Options(NamedTuple):
    kind: Kind
    seed: int = 0
    replay: Replay | None = None
    speed: float = 1.0  # how many times faster than life a replay runs

    @staticmethod
    async def read(query: Mapping[str, str], fetch: Fetch) -> "Options":
        kind = find_kind(query.get("game", "maze"))
        if "replay" not in query:
            return Options(kind)
        address = query["replay"]
        label = "replay" if address.startswith("data:") else address
        replay = Replay.parse(await fetch_file(address, fetch), label)
        return Options(kind, replay.seed or 0, replay, _speed(query.get("speed", "1")))

    @property
    def demo(self) -> bool:
        """Nobody is playing, so nothing counts as a record."""
        return self.replay is not None


def _speed(text: str) -> float:
    try:
        if 0 < float(text) <= MAX_SPEED:
            return float(text)
    except ValueError:
        pass
    raise InputError(f"speed: this is {quote(text)}. Write a number above 0, up to {MAX_SPEED}.")
