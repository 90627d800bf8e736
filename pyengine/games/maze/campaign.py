"""The maze as the menus know it: its levels and its keys."""

from array import array
from collections.abc import Mapping
from zlib import crc32

from pyengine.errors import InputError, did_you_mean, quote
from pyengine.games.kind import Action, Kind, Round
from pyengine.games.maze.game import Maze
from pyengine.games.maze.routes.pilot import autopilot
from pyengine.level.site import Fetch, fetch_campaign, fetch_level
from pyengine.words import say

LOOKS = ("default", "classic")
TURN_SPEED = 1.4  # degrees a tick, on the keys
TILT_SPEED = 0.8


async def rounds(query: Mapping[str, str], fetch: Fetch) -> list[Round]:
    look = query.get("look", "default").strip().lower()
    if look not in LOOKS:
        raise InputError(
            f"look: there is no look {quote(look)}.{did_you_mean(look, LOOKS)} "
            "Write look=classic, or leave it out."
        )
    names = [query["level"]] if "level" in query else await fetch_campaign(fetch)
    return [await _round(name, look == "classic", fetch) for name in names]


async def _round(name: str, classic: bool, fetch: Fetch) -> Round:
    level = await fetch_level(name, fetch)
    # Records belong to a layout: they outlast new paint or a new address, but not a moved wall.
    lists = (level.map, level.coins, level.keys, level.finish)
    layout = [*level.start.position]
    for surface in (surface for surfaces in lists for surface in surfaces):
        centre, _, _, normal, width, height = surface.rectangle
        layout += (*centre, *normal, width, height)
    identity = crc32(array("d", [round(n * 1000) for n in layout]))
    return Round(
        name,
        level.title or say("maze.untitled"),
        lambda _seed: Maze(level, classic),
        f"{identity:08x}",
        [say("maze.missing-picture", name=path) for path in level.missing_pictures],
    )


MAZE = Kind(
    "maze",
    rounds,
    actions=(
        Action("forward", 1, ("KeyW", "ArrowUp", "Pad12")),
        Action("forward", -1, ("KeyS", "ArrowDown", "Pad13")),
        Action("strafe", -1, ("KeyA",)),
        Action("strafe", 1, ("KeyD",)),
        Action("turn", TURN_SPEED, ("ArrowLeft", "Pad14")),
        Action("turn", -TURN_SPEED, ("ArrowRight", "Pad15")),
        Action("tilt", -TILT_SPEED, ("PageUp",)),
        Action("tilt", TILT_SPEED, ("PageDown",)),
        Action("jump", 1, ("Space", "Pad0"), button=True),
        Action("map", 1, ("KeyM", "Pad3", "Pad8"), button=True, once=True),
        Action("hint", 1, ("KeyH", "Pad2"), button=True, once=True),
    ),
    topics=("walk", "look", "jump", "map", "hint", "pause"),
    pointer="look",
    autopilot=autopilot,
)
