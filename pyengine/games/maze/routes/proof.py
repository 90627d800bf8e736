"""A level's `run`: a replay in which its author won. It proves what the search cannot plan."""

from collections.abc import Iterator
from itertools import islice

from pyengine.errors import InputError
from pyengine.games.controls import Controls
from pyengine.games.maze.routes.time_slicing import Job
from pyengine.games.maze.rules import MazeRules
from pyengine.games.packing import MAX_TICKS
from pyengine.games.replay import Replay
from pyengine.level import Level


def run_controls(level: Level) -> Iterator[Controls]:
    """The controls for each tick, up to MAX_TICKS. An unreadable run raises InputError."""
    return islice(Replay.of_document(level.run).ticks(), MAX_TICKS)


def authors_run(maze: MazeRules) -> Iterator[Controls] | None:
    """The same, or None if the game's level has no readable run."""
    try:
        return run_controls(maze.level)
    except InputError:
        return None


def play_run(level: Level) -> Job[MazeRules | None]:
    """The game as the run leaves it, or None if there is no readable run. A step is one tick."""
    maze = MazeRules(level)
    if not (script := authors_run(maze)):
        return None
    for controls in script:
        maze.step(controls)
        if maze.won:
            break
        yield
    return maze
