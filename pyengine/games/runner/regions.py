"""The regions that a run passes through, each at its own time of day. They change no rule.

       snow  ░▒▓  meadow  ░▒▓  desert  ░▒▓ ...      and then from the first again
    ───────────────────────────────────────► distance

Over the last part of a region, its colours and its light blend into those of the next.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from pyengine.geometry.vector import Vector, lerp, scale, unit
from pyengine.scene.colour import Colour, rgb
from pyengine.scene.light import Lighting

LENGTH = 190.0  # units; about 28 points
BLEND = 70.0  # units at the end of each
BLEND_STEPS = 64  # each step paints the backdrop again
FOG_DENSITY = 0.14


class Trees(NamedTuple):
    shape: Literal["fir", "round", "rock"]
    colour: Colour
    top: Colour
    wood: Colour  # of trunks and logs


class Colours(NamedTuple):
    """All that blends. The first three are lights, as in Lighting."""

    from_sky: Vector
    from_ground: Vector
    from_sun: Vector
    ground: Colour
    fog: Colour
    sky: Colour
    peaks: Colour
    peak_tops: Colour
    shadow: Colour
    sun: Colour  # or moon
    stars: Colour

    @property
    def lighting(self) -> Lighting:
        to_sun = unit((12, -6, -7))
        return Lighting(
            self.from_sky, self.from_ground, self.from_sun, to_sun, self.fog, FOG_DENSITY
        )


class Region(NamedTuple):
    trees: Trees
    colours: Colours


SNOWY_MORNING = Region(
    Trees("fir", rgb("#33ff33"), rgb("#ebfffa"), wood=rgb("#886633")),
    Colours(
        (0.9, 0.88, 0.88), (0.5, 0.56, 0.72), scale(rgb("#cdc1c5"), 0.9 / 255),
        ground=rgb("#cedbee"), fog=rgb("#f0fff0"), shadow=rgb("#4660a0"),
        sky=rgb("#d9e9fa"), peaks=rgb("#a9c5e6"), peak_tops=rgb("#fffafa"),
        sun=rgb("#fffef4"), stars=rgb("#d9e9fa"),
    ),
)  # fmt: skip
MEADOW_AT_NOON = Region(
    Trees("round", rgb("#12703c"), rgb("#2c9a44"), wood=rgb("#70421c")),
    Colours(
        (0.92, 0.92, 0.88), (0.58, 0.62, 0.62), (0.6, 0.58, 0.44),
        ground=rgb("#b4d868"), fog=rgb("#e4f6d4"), shadow=rgb("#1c5a48"),
        sky=rgb("#7cc4f4"), peaks=rgb("#6aa8a8"), peak_tops=rgb("#b4dcc0"),
        sun=rgb("#fff8c8"), stars=rgb("#7cc4f4"),
    ),
)  # fmt: skip
DESERT_AFTERNOON = Region(
    Trees("rock", rgb("#b8482c"), rgb("#e08850"), wood=rgb("#60381c")),
    Colours(
        (0.94, 0.88, 0.8), (0.64, 0.54, 0.52), (0.66, 0.56, 0.36),
        ground=rgb("#e8c47c"), fog=rgb("#fde8bc"), shadow=rgb("#8c4430"),
        sky=rgb("#84d0dc"), peaks=rgb("#d08860"), peak_tops=rgb("#f4bc84"),
        sun=rgb("#fff4c0"), stars=rgb("#84d0dc"),
    ),
)  # fmt: skip
AUTUMN_SUNSET = Region(
    Trees("round", rgb("#b01c38"), rgb("#e8482c"), wood=rgb("#4c2420")),
    Colours(
        (0.88, 0.76, 0.78), (0.56, 0.46, 0.62), (0.9, 0.56, 0.24),
        ground=rgb("#d8b868"), fog=rgb("#fcb888"), shadow=rgb("#5c2060"),
        sky=rgb("#e07890"), peaks=rgb("#84508c"), peak_tops=rgb("#f89c7c"),
        sun=rgb("#ffe8a0"), stars=rgb("#e07890"),
    ),
)  # fmt: skip
MOONLIT_SNOW = Region(
    Trees("fir", rgb("#084840"), rgb("#d8fff8"), wood=rgb("#3c2418")),
    Colours(
        (0.64, 0.7, 0.88), (0.46, 0.5, 0.7), (0.4, 0.46, 0.52),
        ground=rgb("#b4c0e0"), fog=rgb("#5468b0"), shadow=rgb("#141c58"),
        sky=rgb("#10164a"), peaks=rgb("#242e70"), peak_tops=rgb("#8498d8"),
        sun=rgb("#f4f4e4"), stars=rgb("#e4ecff"),
    ),
)  # fmt: skip
BLOSSOM_AT_DAWN = Region(
    Trees("round", rgb("#d03884"), rgb("#ff8cc0"), wood=rgb("#583030")),
    Colours(
        (0.86, 0.84, 0.9), (0.56, 0.54, 0.7), (0.7, 0.56, 0.48),
        ground=rgb("#b4dcc0"), fog=rgb("#fce0dc"), shadow=rgb("#504890"),
        sky=rgb("#b0a8e8"), peaks=rgb("#8c84c8"), peak_tops=rgb("#ffd4d8"),
        sun=rgb("#fff0d0"), stars=rgb("#b0a8e8"),
    ),
)  # fmt: skip
REGIONS = (
    SNOWY_MORNING,
    MEADOW_AT_NOON,
    DESERT_AFTERNOON,
    AUTUMN_SUNSET,
    MOONLIT_SNOW,
    BLOSSOM_AT_DAWN,
)


def colours_at(along: float) -> Colours:
    number, fraction = _region_at(along)
    return _blended(number % len(REGIONS), round(fraction * BLEND_STEPS))


def trees_at(along: float, seed: float) -> Trees:
    """The kind of the tree or log that stands here. Where two regions blend, both kinds grow."""
    number, fraction = _region_at(along)
    return REGIONS[(number + (fraction > seed * 1000 % 1)) % len(REGIONS)].trees


def _region_at(along: float) -> tuple[int, float]:
    """Its number, and the fraction of the next one that is mixed in."""
    number, within = divmod(max(0.0, along), LENGTH)
    return int(number), max(0.0, 1 - (LENGTH - within) / BLEND)


@lru_cache(1)
def _blended(number: int, step: int) -> Colours:
    pairs = zip(REGIONS[number].colours, REGIONS[(number + 1) % len(REGIONS)].colours, strict=True)
    return Colours(*(lerp(first, second, step / BLEND_STEPS) for first, second in pairs))
