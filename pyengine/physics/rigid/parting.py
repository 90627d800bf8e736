r"""The direction in which two boxes are apart.

If two boxes do not overlap, a sheet of paper fits between them. It lies on a face of one of them,
or along an edge of each. That leaves 3 + 3 + 3 x 3 directions to try.

    +-------+ :   /\
    |       | :  /  \
    |   a   | : <  b >         ---> the normal points from a to b
    |       | :  \  /
    +-------+ :   \/
            |---| gap

Often several sheets fit. The best is the one that will be least in the way at the end of the tick.
So a box that slides down a tower meets the side of the next layer, and not its hidden top.
"""

from collections.abc import Iterator

from pyengine.geometry.vector import Vector, cross, dot, length, scale, subtract
from pyengine.physics.rigid.body import Body
from pyengine.physics.rigid.tuning import SKIN, TICK

PARALLEL = 0.0005  # radians between two edges that count as parallel


def partings(a: Body, b: Body, reach: float) -> list[Vector]:
    """The best normal, then any that are as good. None if the boxes are out of reach."""
    offset = subtract(b.position, a.position)
    travel = scale(subtract(b.velocity, a.velocity), TICK)
    apart: list[tuple[float, Vector]] = []
    overlapping: list[tuple[float, Vector]] = []
    for direction, handicap in _directions(a, b):
        normal = direction if dot(offset, direction) >= 0 else scale(direction, -1)
        gap = dot(offset, normal) - a.extent(normal) - b.extent(normal)
        if gap > reach:
            return []
        if gap > -SKIN:
            apart.append((gap + dot(travel, normal) - handicap, normal))
        else:
            overlapping.append((gap - handicap, normal))

    # When no sheet fits, the shallowest overlap is the shortest way out.
    ranked = sorted(apart or overlapping, key=lambda choice: -choice[0])
    return [normal for room, normal in ranked if room > ranked[0][0] - SKIN]


def _directions(a: Body, b: Body) -> Iterator[tuple[Vector, float]]:
    """Each comes with a handicap, so that near ties go to a's faces and do not flicker."""
    for axis in a.axes:
        yield axis, 0.0
    for axis in b.axes:
        yield axis, SKIN
    across = []
    for edge in a.axes:
        for other_edge in b.axes:
            direction = cross(edge, other_edge)
            if (size := length(direction)) < PARALLEL:
                return  # the boxes share an axis, so their edges would only repeat their faces
            across.append(scale(direction, 1 / size))
    for direction in across:
        yield direction, SKIN
