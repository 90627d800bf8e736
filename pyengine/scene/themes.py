"""Themes: the sky, the light, the fog and the ground that a level's `theme` chooses.

To add one, put it in THEMES, and give it a name under `theme.` in web/lang/*/phrases.json.
"""

from dataclasses import dataclass
from math import dist

from pyengine.geometry.vector import Vector, dot, lerp, unit
from pyengine.scene.colour import Colour, rgb
from pyengine.scene.light import DAYLIGHT, SHADE, VIEW_DISTANCE, Lighting
from pyengine.scene.sky import Sky, SkySprite, sky_direction, sky_sprites
from pyengine.scene.walls import ground_patterns
from pyengine.scene.walls.ground_patterns import GroundPattern
from pyengine.words import Text, say

WHITE: Colour = (255, 255, 255)
LEAST_CONTRAST = 75  # between a plain floor and the void: the distance from one RGB to the other

Tint = tuple[Colour, float]  # a colour, and the fraction of it to mix into a paint


@dataclass(frozen=True, eq=False)
class Theme:
    sky: Sky
    lighting: Lighting  # its fog is also the colour of the void, where there is no floor
    ground: GroundPattern
    shade: Colour  # walls are darkened with this
    glow: Tint = (WHITE, 0)  # on a wall that faces the sun squarely
    highlight: str = "#ffffff"  # of edges and pale blocks

    def sunlight(self, normal: Vector) -> float:
        return max(0.0, dot(normal, self.lighting.to_sun))

    def tint(self, normal: Vector, shadow: float = 0) -> Tint:
        """The light on a wall. `shadow` is the fraction of its sunlight that is blocked."""
        sunlight = self.sunlight(normal)
        darkness = self.lighting.darkness(normal) + self.lighting.sun[1] * sunlight * shadow
        glow = (self.glow[0], self.glow[1] * sunlight * (1 - shadow))
        return tint_over(glow, (self.shade, darkness))

    def contrast(self, floor: Colour, void: Colour) -> Tint:
        """The least tint that lets a floor be told from the void by its colour alone."""
        away = self.shade if sum(void) > 3 * 128 else WHITE
        fractions = (step / 50 for step in range(50))
        enough = (f for f in fractions if dist(lerp(floor, away, f), void) >= LEAST_CONTRAST)
        return away, next(enough, 1)


def tint_over(top: Tint, bottom: Tint) -> Tint:
    """Alpha compositing: the one tint that does the work of two."""
    if not top[1]:
        return bottom
    fraction = 1 - (1 - top[1]) * (1 - bottom[1])
    return lerp(bottom[0], top[0], top[1] / fraction), fraction


# Where sprites go: each one's bearing and height above the horizon in degrees, and its size.
CLOUDS = (
    (8, 27, 1.0), (47, 15, 0.6), (88, 31, 1.15), (128, 18, 0.7), (166, 29, 0.95),
    (205, 14, 0.55), (243, 26, 1.1), (281, 17, 0.75), (318, 34, 0.9), (345, 13, 0.5),
)  # fmt: skip
HIGH_UP = ((20, 30, 1.0), (112, 27, 0.85), (197, 31, 1.0), (290, 28, 0.9))
STARS = (
    (5, 14, 1.0), (32, 33, 1.1), (66, 18, 0.9), (98, 38, 1.0), (128, 15, 1.1), (168, 31, 1.0),
    (192, 12, 0.9), (213, 27, 1.1), (250, 42, 1.0), (275, 16, 1.0), (318, 29, 1.1), (350, 52, 1.0),
)  # fmt: skip
HORIZON = ((14, 7, 1.6), (84, 6, 1.3), (152, 7, 1.6), (212, 6.5, 1.45), (292, 7, 1.6))
ROOF = (
    (0, 27, 1.3), (52, 33, 1.2), (104, 25, 1.1), (156, 31, 1.3), (204, 27, 1.2), (256, 34, 1.2),
    (308, 28, 1.1),
)  # fmt: skip

DAY = Theme(
    Sky(
        ("#e2f0fa", "#b5dcfa", "#7cbcf5", "#4f9be9"),
        [*sky_sprites("cloud", CLOUDS), SkySprite("sun", DAYLIGHT.to_sun)],
    ),
    DAYLIGHT,
    ground_patterns.CHEQUER,
    shade=rgb(SHADE),
)


def _light(sky: Vector, ground: Vector, sun: Vector, to_sun: Vector, fog: str) -> Lighting:
    return DAYLIGHT._replace(sky=sky, ground=ground, sun=sun, to_sun=unit(to_sun), fog=rgb(fog))


DESERT = Theme(
    Sky(
        ("#fbe6bd", "#d5e6d2", "#6cc3dc", "#2b8fd2"),
        [SkySprite("sun", DAYLIGHT.to_sun, 1.2), *sky_sprites("sky-picture mesas", HORIZON)],
    ),
    _light((0.88, 0.82, 0.76), (0.72, 0.62, 0.54), (0.36, 0.36, 0.3), DAYLIGHT.to_sun, "#fbe6bd"),
    ground_patterns.RIPPLES,
    shade=rgb("#4a1420"),
    glow=(rgb("#ffd166"), 0.12),
    highlight="#fff8e0",
)

DUSK = Theme(
    Sky(
        ("#fdb98a", "#f08a8c", "#9563ad", "#3f3a86"),
        [
            SkySprite("sun setting", sky_direction(140, 11), 1.2),
            *sky_sprites("sky-picture dusk-clouds", CLOUDS),
        ],
    ),
    _light((0.8, 0.7, 0.8), (0.62, 0.54, 0.66), (0.55, 0.34, 0.1), (-0.5, -0.62, 0.6), "#fdb98a"),
    ground_patterns.BOARDS,
    shade=rgb("#3c1258"),
    glow=(rgb("#ff9440"), 0.34),
    highlight="#ffe0b8",
)

NIGHT = Theme(
    Sky(
        ("#27346e", "#18225a", "#0e1440", "#070a26"),
        [
            *sky_sprites("sky-picture stars", STARS),
            SkySprite("sun moon", sky_direction(148, 24), 0.8),
        ],
    ),
    _light((0.58, 0.64, 0.82), (0.44, 0.48, 0.66), (0.2, 0.22, 0.24), (-0.4, -0.8, 0.6), "#27346e"),
    ground_patterns.DIAMONDS,
    shade=rgb("#080d48"),
    glow=(rgb("#9cc0ff"), 0.16),
    highlight="#cfe0ff",
)

SNOW = Theme(
    Sky(
        ("#eef3fa", "#d3dff2", "#a9bde2", "#8098cf"),
        [*sky_sprites("cloud", HIGH_UP), *sky_sprites("sky-picture snowy-peaks", HORIZON)],
    ),
    _light((0.84, 0.88, 0.96), (0.6, 0.66, 0.8), (0.22, 0.22, 0.18), DAYLIGHT.to_sun, "#eef3fa")
    ._replace(fog_range=(150, 0.8 * VIEW_DISTANCE)),
    ground_patterns.DRIFTS,
    shade=rgb("#1c449c"),
    glow=(rgb("#f4faff"), 0.25),
)  # fmt: skip

CAVE = Theme(
    Sky(
        ("#16484f", "#12343f", "#151f2e", "#13121d"),
        [
            *sky_sprites("sky-picture stalagmites", HORIZON),
            *sky_sprites("sky-picture stalactites", ROOF),
        ],
    ),
    _light((0.6, 0.7, 0.74), (0.4, 0.48, 0.54), (0.2, 0.2, 0.14), (-0.3, -0.93, -0.22), "#16484f")
    ._replace(fog_range=(150, 0.85 * VIEW_DISTANCE)),
    ground_patterns.STONES,
    shade=rgb("#04121f"),
    glow=(rgb("#70e8d0"), 0.1),
    highlight="#b8ffec",
)  # fmt: skip

VOLCANO = Theme(
    Sky(
        ("#b8482a", "#7c2a2a", "#421c2a", "#211320"),
        [
            *sky_sprites("sky-picture smoke", HIGH_UP),
            *sky_sprites("sky-picture volcanoes", HORIZON),
        ],
    ),
    _light((0.82, 0.7, 0.68), (0.7, 0.52, 0.46), (0.36, 0.24, 0.12), DAYLIGHT.to_sun, "#b8482a"),
    ground_patterns.CRACKS,
    shade=rgb("#2a0814"),
    glow=(rgb("#ff8a3c"), 0.2),
    highlight="#ffd0a0",
)

THEMES = {
    "day": DAY,
    "dusk": DUSK,
    "night": NIGHT,
    "snow": SNOW,
    "desert": DESERT,
    "cave": CAVE,
    "volcano": VOLCANO,
}


def theme_named(name: str) -> Theme:
    """No name, or one that is not in THEMES, gives the day."""
    return THEMES.get(name, DAY)


def theme_titles() -> dict[str, Text]:
    """By name, for a menu in the page's language."""
    return {name: say(f"theme.{name}") for name in THEMES}
