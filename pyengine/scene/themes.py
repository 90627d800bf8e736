"""Themes: the sky, the light, the fog and the ground that a level's `theme` chooses.

To add one, put it in THEMES, and give it a name under `theme.` in web/lang/*/phrases.json.
"""

from dataclasses import dataclass
from math import dist

from pyengine.geometry.vector import Vector, dot, lerp, unit
from pyengine.scene.colour import Colour, rgb
from pyengine.scene.detail import BARE
from pyengine.scene.light import DAYLIGHT, SHADE, VIEW_DISTANCE, Lighting
from pyengine.scene.sky import Sky, SkySprite, sky_direction, sky_sprites
from pyengine.scene.walls import ground_patterns
from pyengine.scene.walls.ground_patterns import GroundPattern
from pyengine.words import Text, say

WHITE: Colour = (255, 255, 255)
LEAST_CONTRAST = 60  # between a plain floor and the void: the distance from one RGB to the other

Tint = tuple[Colour, float]  # a colour, and the fraction of it to mix into a paint


@dataclass(frozen=True, eq=False)
class Theme:
    sky: Sky
    lighting: Lighting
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

    def contrast(self, floor: Colour, fog: Colour) -> Tint:
        """The least tint that lets a floor be told from the void by its colour alone."""
        is_ours = fog in (self.sky.fog, self.sky.horizon(BARE))
        void = self.sky.void if is_ours else fog  # an author's sky has no other
        for tint in ((colour, n / 25) for n in range(25) for colour in (WHITE, self.shade)):
            seen = (lerp(lerp(floor, *tint), fog, fraction) for fraction in (0, 0.2, 0.4))
            if min(dist(colour, void) for colour in seen) >= LEAST_CONTRAST:
                break
        return tint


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
    (0, 24, 1.6), (45, 27, 1.5), (90, 22, 1.4), (135, 26, 1.6), (180, 23, 1.5), (225, 27, 1.6),
    (270, 22, 1.4), (315, 26, 1.5),
)  # fmt: skip
SUN = SkySprite("sun", DAYLIGHT.to_sun)

DAY = Theme(
    Sky(
        ("#e2f0fa", "#b5dcfa", "#7cbcf5", "#4f9be9"),
        "#7aa6dc",
        [*sky_sprites("cloud", CLOUDS), SUN],
    ),
    DAYLIGHT,
    ground_patterns.CHEQUER,
    shade=rgb(SHADE),
)

SPRING = Theme(
    Sky(
        ("#f0f8e6", "#aee4f4", "#62c0f2", "#2f96ea"),
        "#5f9fd0",
        [*sky_sprites("cloud", HIGH_UP), *sky_sprites("sky-picture hills", HORIZON), SUN],
    ),
    DAYLIGHT._replace(
        sky=(0.9, 0.88, 0.86), ground=(0.74, 0.68, 0.68), sun=(0.28, 0.26, 0.2),
        fog=rgb("#f0f8e6"), fog_range=(2000, VIEW_DISTANCE),
    ),
    ground_patterns.BOARDS,
    shade=rgb("#4a1450"),
)  # fmt: skip

DESERT = Theme(
    Sky(
        ("#fbe6bd", "#b4e0e4", "#6cc3dc", "#2b8fd2"),
        "#5fa8c4",
        [SUN, *sky_sprites("sky-picture mesas", HORIZON)],
    ),
    DAYLIGHT._replace(
        sky=(0.88, 0.82, 0.76), ground=(0.72, 0.6, 0.54), sun=(0.36, 0.32, 0.26),
        fog=rgb("#fbe6bd"), fog_range=(1000, VIEW_DISTANCE),
    ),
    ground_patterns.RIPPLES,
    shade=rgb("#5a1a20"),
    glow=(rgb("#ffd166"), 0.1),
    highlight="#fff8e0",
)  # fmt: skip

DUSK = Theme(
    Sky(
        ("#fdb98a", "#f08a8c", "#9563ad", "#3f3a86"),
        "#6c4a8c",
        [
            SkySprite("sun setting", sky_direction(150, 11), 1.2),
            *sky_sprites("sky-picture dusk-clouds", CLOUDS),
        ],
    ),
    DAYLIGHT._replace(
        sky=(0.84, 0.74, 0.82), ground=(0.66, 0.58, 0.7), sun=(0.5, 0.3, 0.1),
        to_sun=unit((-0.4, -0.72, 0.62)), fog=rgb("#fdb98a"), fog_range=(1200, VIEW_DISTANCE),
    ),
    ground_patterns.FLAGSTONES,
    shade=rgb("#3c1258"),
    glow=(rgb("#ff9440"), 0.28),
    highlight="#ffe0b8",
)  # fmt: skip

NIGHT = Theme(
    Sky(
        ("#27346e", "#18225a", "#0e1440", "#070a26"),
        "#0a0e30",
        [
            *sky_sprites("sky-picture stars", STARS),
            SkySprite("sun moon", sky_direction(148, 24), 0.8),
        ],
    ),
    DAYLIGHT._replace(
        sky=(0.6, 0.68, 0.84), ground=(0.48, 0.54, 0.7), sun=(0.2, 0.22, 0.24),
        to_sun=unit((-0.36, -0.88, 0.5)), fog=rgb("#27346e"), fog_range=(1000, VIEW_DISTANCE),
    ),
    ground_patterns.DIAMONDS,
    shade=rgb("#081058"),
    glow=(rgb("#86b0ff"), 0.2),
    highlight="#cfe0ff",
)  # fmt: skip

SNOW = Theme(
    Sky(
        ("#eef3fa", "#c4d6f2", "#9ab6e6", "#7092d4"),
        "#7890c0",
        [*sky_sprites("cloud", HIGH_UP), *sky_sprites("sky-picture snowy-peaks", HORIZON)],
    ),
    DAYLIGHT._replace(
        sky=(0.8, 0.84, 0.94), ground=(0.52, 0.58, 0.74), sun=(0.26, 0.26, 0.2),
        fog=rgb("#eef3fa"), fog_range=(1500, VIEW_DISTANCE),
    ),
    ground_patterns.DRIFTS,
    shade=rgb("#1c54b4"),
    glow=(rgb("#f8fcff"), 0.25),
)  # fmt: skip

CAVE = Theme(
    Sky(
        ("#16484f", "#143944", "#1a2636", "#1c1a28"),
        "#08161e",
        [
            *sky_sprites("sky-picture stalagmites", HORIZON),
            *sky_sprites("sky-picture stalactites", ROOF),
        ],
    ),
    DAYLIGHT._replace(
        sky=(0.62, 0.7, 0.74), ground=(0.52, 0.6, 0.66), sun=(0.16, 0.17, 0.14),
        to_sun=unit((-0.4, -0.85, -0.34)), fog=rgb("#16484f"), fog_range=(1000, VIEW_DISTANCE),
    ),
    ground_patterns.STONES,
    shade=rgb("#04162a"),
    glow=(rgb("#50c8d0"), 0.14),
    highlight="#b8ffec",
)  # fmt: skip

VOLCANO = Theme(
    Sky(
        ("#b8482a", "#7c2a2a", "#421c2a", "#211320"),
        "#2c0e14",
        [
            *sky_sprites("sky-picture smoke", HIGH_UP),
            *sky_sprites("sky-picture volcanoes", HORIZON),
        ],
    ),
    DAYLIGHT._replace(
        sky=(0.82, 0.72, 0.7), ground=(0.7, 0.54, 0.48), sun=(0.36, 0.26, 0.12),
        fog=rgb("#b8482a"), fog_range=(1400, VIEW_DISTANCE),
    ),
    ground_patterns.CRACKS,
    shade=rgb("#22081c"),
    glow=(rgb("#ff8a3c"), 0.18),
    highlight="#ffd0a0",
)  # fmt: skip

THEMES = {
    "day": DAY,
    "spring": SPRING,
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
