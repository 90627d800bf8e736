"""Trail as the menus know it: its pictures and its keys."""

import re
from collections.abc import Mapping
from typing import Any
from zlib import crc32

from pyengine.errors import InputError, did_you_mean, quote
from pyengine.games.kind import Action, Kind, Round
from pyengine.games.trail.game import Trail, autopilot
from pyengine.games.trail.look import Board
from pyengine.level.building import level_from_plan
from pyengine.level.document import MAX_BYTES, inside
from pyengine.level.importers.picture import plan_from_picture
from pyengine.level.pixels import Pixels
from pyengine.level.site import Site, fetch_file
from pyengine.level.tracing import trace
from pyengine.scene.picture import Picture
from pyengine.words import say

PICTURES = ("trail-1", "trail-2", "trail-3")  # in levels/


async def rounds(query: Mapping[str, str], site: Site) -> list[Round]:
    names = [query["level"]] if "level" in query else PICTURES
    return [await _round(name, site) for name in names]


async def level_in_3d(name: str, title: str, site: Site) -> dict[str, Any]:
    """The maze of the round with this name, as a level to walk through."""
    _, pixels = await _fetch_picture(name, site)
    with inside(_label(name)):
        return level_from_plan(plan_from_picture(pixels), title)


async def _round(name: str, site: Site) -> Round:
    picture, pixels = await _fetch_picture(name, site)
    with inside(_label(name)):
        board = Board(trace(pixels), picture, (pixels.width, pixels.height))
    title = say(f"trail.{name}" if name in PICTURES else "trail.untitled")
    return Round(name, title, lambda _seed: Trail(board), f"{crc32(picture.data):08x}")


async def _fetch_picture(name: str, site: Site) -> tuple[Picture, Pixels]:
    if name not in PICTURES and re.fullmatch(r"[\w-]+", name):
        raise InputError(
            f"level: there is no picture {quote(name)}.{did_you_mean(name, PICTURES)} "
            f"Give the address of one, or choose from: {', '.join(PICTURES)}."
        )
    data = await fetch_file(f"levels/{name}.png" if name in PICTURES else name, site)
    if len(data) > MAX_BYTES:
        raise InputError(f"{_label(name)}: the file is too large. Save a smaller copy.")
    pixels = await site.decode(data, _label(name))
    return Picture.read(data), pixels


def _label(name: str) -> str:
    return "picture" if name.startswith(("data:", "blob:")) else name[:200]


TRAIL = Kind(
    "trail",
    rounds,
    actions=(
        Action("forward", 1, ("ArrowUp", "KeyW", "SwipeUp", "StickUp", "Pad12"), once=True),
        Action("forward", -1, ("ArrowDown", "KeyS", "SwipeDown", "StickDown", "Pad13"), once=True),
        Action("strafe", -1, ("ArrowLeft", "KeyA", "SwipeLeft", "StickLeft", "Pad14"), once=True),
        Action("strafe", 1, ("ArrowRight", "KeyD", "SwipeRight", "StickRight", "Pad15"), once=True),
    ),
    topics=("steer", "pause"),
    pointer="swipe",
    autopilot=autopilot,
)
