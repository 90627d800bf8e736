"""Which control would help the player just now. It only watches the game."""

from collections.abc import Container

from pyengine.games.game import TICKS_PER_SECOND
from pyengine.games.maze.rules import MazeRules
from pyengine.geometry.vector import Vector, add, advance
from pyengine.physics.pawn import Pawn, stride
from pyengine.physics.slab import CLEARANCE

# From when to when a tip shows, in seconds.
LOOK_TIME = (1.5, 12)  # since the first move
MAP_TIME = (30, 38)  # since anything was picked up
HINT_TIME = (50, 58)

# In px:
NEAR = 130  # in front of the pawn; what is further is not in the way yet
JUMP_HEIGHT = 120
DEEP = 150  # a drop that one cannot jump back up
LANDINGS = (230, 330, 430)  # in front of the pawn; where to look for the far side of a gap


def needed_topic(maze: MazeRules, known: Container[str]) -> str | None:
    """The line of the instructions to show, of those that the player does not know yet."""
    if "jump" not in known and needs_jump(maze.pawn):
        return "jump"
    lost_ticks = maze.ticks - ((maze.latest and maze.latest.taken_at) or 0)
    for topic, ticks, (start, end) in (
        ("look", maze.ticks, LOOK_TIME),
        ("map", lost_ticks, MAP_TIME),
        ("hint", lost_ticks, HINT_TIME),
    ):
        if topic not in known and start <= ticks / TICKS_PER_SECOND < end:
            return topic
    return None


def needs_jump(pawn: Pawn) -> bool:
    """Whether something low, or a gap, is just in front."""
    if not pawn.on_ground:
        return False
    here, ahead = pawn.position, stride(1, 0, pawn.ry, 1)
    hit = pawn.solids.trace(here, stride(1, 0, pawn.ry, NEAR))
    if not hit:
        drops = (_drop(pawn, advance(here, ahead, far)) for far in (NEAR, *LANDINGS))
        return next(drops) is None and any(drop is not None for drop in drops)
    if hit.slab.rectangle.is_ground and hit.normal[1] < -0.5:
        return False  # a ramp
    beyond = NEAR * hit.fraction + CLEARANCE
    if pawn.solids.trace(add(here, (0, -JUMP_HEIGHT, 0)), stride(1, 0, pawn.ry, beyond)):
        return False  # too high
    drop = _drop(pawn, advance(here, ahead, beyond))
    is_stair = drop is not None and -CLEARANCE < drop < 0
    return not is_stair


def _drop(pawn: Pawn, place: Vector) -> float | None:
    """How far below a place the pawn would stand, if a jump can reach any ground there."""
    hit = pawn.solids.trace(add(place, (0, -JUMP_HEIGHT, 0)), (0, JUMP_HEIGHT + DEEP, 0))
    if not (hit and hit.slab.rectangle.is_ground):
        return None
    return hit.fraction * (JUMP_HEIGHT + DEEP) - JUMP_HEIGHT
