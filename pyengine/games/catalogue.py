"""Every game that the page can play. A new game adds one entry here."""

from collections.abc import Mapping

from pyengine.errors import InputError, did_you_mean, quote
from pyengine.games.kind import Kind
from pyengine.games.maze.campaign import MAZE
from pyengine.games.own.game import OWN
from pyengine.games.runner.game import RUNNER
from pyengine.games.stack.game import STACK
from pyengine.games.trail.campaign import TRAIL
from pyengine.level.site import DROPPED

KINDS = {kind.name: kind for kind in (MAZE, STACK, RUNNER, TRAIL, OWN)}


def _find_kind(name: str) -> Kind:
    if kind := KINDS.get(name.strip().lower()):
        return kind
    raise InputError(
        f"game: there is no game {quote(name)}.{did_you_mean(name, KINDS)} "
        f"Choose from: {', '.join(KINDS)}."
    )


def kind_for(query: Mapping[str, str]) -> Kind:
    """The game that a query names. A dropped file that it cannot open goes to one that can."""
    kind, level = _find_kind(query.get("game") or "maze"), query.get("level", "").lower()
    if not level.startswith(DROPPED):
        return kind
    return next(each for each in (kind, *KINDS.values()) if level.endswith(tuple(each.opens)))
