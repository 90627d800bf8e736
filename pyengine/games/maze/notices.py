"""The line of text that says what has just happened in the maze, or what is in the way."""

from collections.abc import Mapping, Sequence

from pyengine.games.maze.rules import MazeRules
from pyengine.geometry.vector import Vector
from pyengine.level.item_kinds import KEY, ItemRole
from pyengine.scene.emblems import Emblem
from pyengine.scene.visibility import Cullable
from pyengine.scene.walls.panel import Panel
from pyengine.words import Text, say

EVENT_TICKS = 250  # for which a notice of an event shows
UNLOCKED_TICKS = 300  # for which the last key's notice shows
AT_DOOR = 70  # px


def event_notice(maze: MazeRules, emblems: Mapping[str, Emblem]) -> Text | None:
    """The latest thing that a hazard, a checkpoint or a door has done, if it is recent."""
    events: list[tuple[int, Text]] = []
    if maze.checkpoint:
        events.append((maze.checkpoint_at, say("maze.checkpoint")))
    if maze.opened:
        name = next(reversed(maze.opened))
        if name in emblems:
            events.append((maze.opened[name], say("maze.opened", symbol=emblems[name].symbol)))
    if maze.respawned_at is not None:
        words = "maze.back-to-checkpoint" if maze.checkpoint else "maze.back-to-start"
        events.append((maze.respawned_at, say(words)))
    tick, notice = max(events, key=lambda event: event[0], default=(0, None))
    return notice if maze.ticks - tick < EVENT_TICKS else None


def finish_notice(maze: MazeRules) -> Text | None:
    if not maze.finish_open:
        missing = maze.keys_needed - maze.keys
        return say("maze.locked", count=missing) if maze.ticks < maze.notice_until else None
    latest = maze.latest
    if latest and latest.kind.role is ItemRole.KEY:
        after_door = EVENT_TICKS * (latest.surface.name in maze.opened)  # that notice comes first
        is_recent = maze.ticks - (latest.taken_at or 0) < after_door + UNLOCKED_TICKS
        return say("maze.unlocked") if is_recent else None
    return None


def door_notice(
    visible: Sequence[Cullable], eye: Vector, emblems: Mapping[str, Emblem]
) -> Text | None:
    """What opens the closed door that the player stands at. An open one has no panels."""
    for thing in visible if emblems else ():
        if (
            isinstance(thing, Panel)
            and (emblem := emblems.get(thing.surface.opens))
            and thing.rectangle.distance_to(eye) < AT_DOOR
        ):
            needs = "maze.needs-key" if emblem.model is KEY.style.model else "maze.needs-switch"
            return say(needs, symbol=emblem.symbol)
    return None
