"""Frame coherence: most things look as they did in the last frame, so their divs are kept.

A far thing changes less on the screen than a near one, so its divs are kept for longer.
"""

from math import dist
from typing import Any, NamedTuple

from pyengine.geometry.vector import ZERO, Vector
from pyengine.scene.detail import reach_at
from pyengine.scene.divs import Divs

MAX_PARALLAX = 0.03  # of a thing's distance that the eye may move before it is drawn again
MAX_AGE = 7  # ticks after which even the furthest thing is drawn again
AGE_DISTANCE = 200  # px; for each of these in its distance, a thing may be one tick older


class CachedDivs(NamedTuple):
    """The divs of one thing, as it looked from `eye` at the time `ticks`."""

    divs: Divs
    key: Any  # all else that the divs depend on
    eye: Vector
    radius: float  # px that the eye may move
    ticks: float = 0
    lifetime: float = 0  # ticks

    @staticmethod
    def at_distance(
        divs: Divs, key: object, eye: Vector, ticks: float, distance: float, detail: float
    ) -> "CachedDivs":
        """At the lowest detail, they are kept twice as long."""
        lifetime = min(distance / AGE_DISTANCE, MAX_AGE) / reach_at(detail)
        return CachedDivs(divs, key, eye, cache_radius(distance, detail), ticks, lifetime)

    def is_valid(self, key: object, eye: Vector, ticks: float = 0) -> bool:
        _, own_key, own_eye, radius, made_at, lifetime = self
        return dist(eye, own_eye) <= radius and 0 <= ticks - made_at <= lifetime and key == own_key


NOT_CACHED = CachedDivs({}, None, ZERO, -1)


def cache_radius(distance: float, detail: float) -> float:
    """How far the eye may move, in px, before a thing at this distance is drawn again."""
    return MAX_PARALLAX * distance / reach_at(detail)
