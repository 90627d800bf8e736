"""Ghosts as divs: a see-through figure, and the name above it. ghosts.css gives the shape."""

from bisect import insort
from collections.abc import Iterable
from typing import NamedTuple

from pyengine.geometry.polygon import Point
from pyengine.scene.camera import Window
from pyengine.scene.colour import Colour, css, packed
from pyengine.scene.divs import Div, Divs, Texture

BOX = 128  # px; the side of a .ghost
OPACITY = 0.6
LABEL_FONT, LABEL_HEIGHT = 30, 40  # px, as .label in stage.css has them
TAG_SCALE = 0.5
TAG_HEIGHT = 21  # px on the screen, with a gap
LETTER_WIDTH = 9  # px on the screen, roughly
MAX_ROWS = 8
COLUMNS = (0, 110, -110, 220, -220)  # px to the right


class NameTag(NamedTuple):
    text: str
    colour: Colour
    place: Point  # the middle of its lower edge, in px from the middle of the window


def flat_ghost(middle: Point, size: float, colour: Colour, strength: float = 1) -> Div:
    """For the overlay. `middle` is in px from the middle of the window."""
    transform = f"translate({middle[0]:.1f}px,{middle[1]:.1f}px) scale({size / BOX:.3f})"
    return Div(
        "ghost",
        {"transform": transform, "color": css(colour), "opacity": f"{OPACITY * strength:.2f}"},
    )


def name_tags(tags: Iterable[NameTag], window: Window) -> Divs:
    """For the overlay. No tag covers an earlier one."""
    placed: list[tuple[float, float, float]] = []  # the x, y and half width of each, lowest first
    textures = []
    for text, colour, (x, y) in tags:
        if not text or abs(x) > window.width / 2 or abs(y) > window.height / 2:
            continue
        half = LETTER_WIDTH * len(text) / 2 + 6
        if not (free := _free_place((x, y), half, placed)):
            continue
        x, y = free
        insort(placed, (x, y, half), key=lambda other: -other[1])
        box = (LABEL_FONT * (len(text) + 1), LABEL_HEIGHT)  # only its words are painted
        width, height = (side * TAG_SCALE for side in box)
        matrix = (width, 0, 0, 0, height, 0, round(x - width / 2), round(y - height), 1)
        textures.append(Texture(0, "text", text, box, (packed(colour),), matrix, ()))
    return {"name-tags": Div("name-tags", {}, textures=tuple(textures))} if textures else {}


def _free_place(
    wanted: Point, half: float, placed: list[tuple[float, float, float]]
) -> Point | None:
    """Above the tags that are in the way. If that column is full, in one beside it."""
    for shift in COLUMNS:
        x, y = wanted[0] + shift, wanted[1]
        for other_x, other_y, other_half in placed:
            if abs(x - other_x) < half + other_half and abs(y - other_y) < TAG_HEIGHT - 0.01:
                y = other_y - TAG_HEIGHT
        if wanted[1] - y < MAX_ROWS * TAG_HEIGHT:
            return x, y
    return None
