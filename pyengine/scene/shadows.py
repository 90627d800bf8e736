"""Where other rectangles keep light off a panel.

There are two kinds of shadow. A rectangle between the panel and the sun throws a sharp one. And
a rectangle that stands on the panel hides part of the sky, which darkens the crease between them.
"""

from math import dist
from typing import NamedTuple

from pyengine.geometry.grid import Bounds
from pyengine.geometry.polygon import Line, Polygon, cut
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import advance, dot, scale
from pyengine.scene.light import SUN
from pyengine.scene.stacking import CROWD, Stacking

LONGEST = 700.0  # px along the sun's rays; anything further casts no shadow
CREASE = 14.0  # px that the darkness spreads from a crease
TOUCHING = 0.5  # px; anything nearer to a plane than this lies in it
MAX_CASTERS = 60  # a panel with more neighbours than this is too crowded to get shadows


class Shadows(NamedTuple):
    """Measured as the panel's Area is. They may stick out of it."""

    cast: list[Polygon]
    creases: list[Line]


def shadows_on(panel: Rectangle, side: int, level: Stacking) -> Shadows:
    """The shadows on one side of a panel: 1 is the side that its normal points to."""
    sun_x, sun_y = dot(SUN, panel.across), dot(SUN, panel.down)
    facing = -dot(SUN, panel.normal) * side
    lit = facing > 0.05
    low, high = panel.bounds(margin=CREASE)
    region = Bounds(advance(low, SUN, -LONGEST) if lit else low, high)
    near = (level.surfaces[number] for number in level.grid.touching(region, CROWD))
    casters = [surface.rectangle for surface in near if surface.casts_shadow]

    shadows = Shadows([], [])
    depth = dot(panel.centre, panel.normal)
    plane = panel._replace(centre=scale(panel.normal, depth))
    for caster in casters if len(casters) <= MAX_CASTERS else ():
        out = (dot(caster.centre, panel.normal) - depth) * side
        if out + caster.reach(panel.normal) < 2 * TOUCHING:
            continue  # behind the panel, or in its plane
        corners = [(x, y, z * side) for x, y, z in map(plane.to_own, caster.corners())]
        if min([z for _, _, z in corners]) < TOUCHING:
            standing = cut(corners, 2, TOUCHING, keep=1)
            foot = [(x, y) for x, y, z in standing if z < TOUCHING * 1.01]
            if len(foot) == 2 and dist(*foot) > 1:
                shadows.creases.append((foot[0], foot[1]))
        if lit:
            # Slide each corner along the sun's ray until it lands on the plane.
            low_enough = cut(cut(corners, 2, 0, keep=1), 2, LONGEST * facing, keep=-1)
            shadows.cast.append(
                [(x + sun_x * z / facing, y + sun_y * z / facing) for x, y, z in low_enough]
            )
    return shadows
