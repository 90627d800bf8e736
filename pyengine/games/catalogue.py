"""Every game that the page can play. A new game adds one entry here."""

from pyengine.errors import InputError, did_you_mean, quote
from pyengine.games.kind import Kind
from pyengine.games.maze.campaign import MAZE
from pyengine.games.own.game import OWN
from pyengine.games.runner.game import RUNNER
from pyengine.games.stack.game import STACK
from pyengine.games.trail.campaign import TRAIL

KINDS = {kind.name: kind for kind in (MAZE, STACK, RUNNER, TRAIL, OWN)}


def find_kind(name: str) -> Kind:
    if kind := KINDS.get(name.strip().lower()):
        return kind
    raise InputError(
        f"game: there is no game {quote(name)}.{did_you_mean(name, KINDS)} "
        f"Choose from: {', '.join(KINDS)}."
    )
