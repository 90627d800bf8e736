"""The places where two boxes touch, or soon may.

Look along the normal. Each box turns one face to the other, and the patch is where the two faces
cover each other. Holding the corners of the patch apart holds all of it apart.

    +-------------+
    | a's face    |            A corner of b inside a's face, a corner of a inside b's face
    |      *------*----+       and two edges that cross are all just corners of the patch.
    |      | patch|    |       So face, edge and corner contacts need no code of their own.
    +------*------*    |
           |  b's face |
           +-----------+
"""

from pyengine.geometry.polygon import cut
from pyengine.geometry.vector import Vector, advance, dot, scale, subtract
from pyengine.physics.rigid.body import Body
from pyengine.physics.rigid.tuning import SKIN

ROUNDING = 1e-9  # units; a corner that sticks out by less is not worth cutting in two


def patch(a: Body, b: Body, normal: Vector) -> list[tuple[Vector, float]]:
    """The patch's corners on b, each with its gap from a along the normal."""
    (out, height), (across, width), (along, depth) = _face(a, normal)
    centre = advance(a.position, out, height)
    slant = dot(normal, out)

    def seen_from_a(point: Vector) -> Vector:
        """The spot on a's face that a point is heading for, and its gap."""
        offset = subtract(point, centre)
        gap = dot(offset, out) / slant
        spot = advance(offset, normal, -gap)
        return (dot(spot, across), dot(spot, along), gap)

    outline = [seen_from_a(corner) for corner in _corners(b, scale(normal, -1))]
    for axis, rim in ((0, width), (1, depth)):
        values = [corner[axis] for corner in outline]
        if max(values) > rim + ROUNDING:
            outline = cut(outline, axis, rim, keep=-1)
        if min(values) < -rim - ROUNDING:
            outline = cut(outline, axis, -rim, keep=1)
        if not outline:
            return []
    if _only_grazes(outline, 0, width) or _only_grazes(outline, 1, depth):
        return []

    # A thin stick can whirl so fast that holding its corners holds nothing. So hold its core too.
    x, y, gap = seen_from_a(b.position)
    if abs(x) < width and abs(y) < depth:
        outline.append((x, y, gap - min(b.half) / 2))
    return [
        (advance(advance(advance(centre, across, x), along, y), normal, gap), gap)
        for x, y, gap in outline
    ]


def _only_grazes(outline: list[Vector], axis: int, rim: float) -> bool:
    """Whether the patch is a mere line on the rim of the face, as at a joint between two boxes."""
    values = [corner[axis] for corner in outline]
    inner_rim = max(rim - SKIN, rim / 2)
    return min(values) > inner_rim or max(values) < -inner_rim


def _face(body: Body, direction: Vector) -> list[tuple[Vector, float]]:
    """The face that looks most nearly in a direction.

    It is given as three axes with the half size along each: the one out of it, then the two in it.
    """
    own = body.to_own(direction)
    shares = [abs(share) for share in own]
    n = shares.index(max(shares))
    axes, half = body.axes, body.half
    out = axes[n] if own[n] > 0 else scale(axes[n], -1)
    return [(out, half[n]), (axes[n - 1], half[n - 1]), (axes[n - 2], half[n - 2])]


def _corners(body: Body, direction: Vector) -> list[Vector]:
    """The corners of that face, in order round it."""
    (out, height), (across, width), (along, depth) = _face(body, direction)
    centre = advance(body.position, out, height)
    left, right = advance(centre, across, -width), advance(centre, across, width)
    return [
        advance(left, along, -depth),
        advance(right, along, -depth),
        advance(right, along, depth),
        advance(left, along, depth),
    ]
