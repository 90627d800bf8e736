"""Where two boxes touch.

1. The separating axis test finds the direction in which they are apart: the normal.
2. Clipping one box's face to the other's gives the points that touch: the contact manifold.
"""

from collections.abc import Iterator
from math import inf, sqrt

from pyengine.geometry.polygon import cut
from pyengine.geometry.vector import Vector, advance, dot, length, scale, subtract
from pyengine.physics.rigid.body import TICK, Body
from pyengine.physics.rigid.contact import Contact, Corner

SKIN = 0.002  # units; an overlap this thin only counts as touching, so that boxes slide over joints
PARALLEL = 0.0005  # radians between two edges that count as parallel
ROUNDING = 1e-9  # units; a corner that sticks out by less is not clipped


def box_contact(a: Body, b: Body, reach: float) -> Contact | None:
    """The narrow phase: None unless the boxes are within `reach` units of each other."""
    found = find_manifold(a, b, reach)
    return found and Contact(a, b, *found)


def is_far(a: Body, b: Body, reach: float) -> bool:
    """A quick test that often works: whether the line between the centres is a separating axis."""
    between = subtract(b.position, a.position)
    size = length(between)
    return size * (size - reach) > a.extent(between) + b.extent(between)


def find_manifold(a: Body, b: Body, reach: float) -> tuple[Vector, list[Corner]] | None:
    """The normal, and the corners that are within reach."""
    face = _wide_face_under(a, b, reach)
    if face and (corners := contact_manifold(a, b, face, reach)):
        return face, corners
    for normal in separating_axes(a, b, reach):
        if corners := contact_manifold(a, b, normal, reach):
            return normal, corners
    return None


def _wide_face_under(a: Body, b: Body, reach: float) -> Vector | None:
    """A short cut for a box on a floor: far from the rim of a face, no other normal can be best."""
    room = b.radius + 3 * reach
    if a.radius < room:
        return None
    own, half = a.to_own(subtract(b.position, a.position)), a.half
    outside = [n for n in range(3) if abs(own[n]) + room > half[n]]
    if len(outside) != 1:
        return None
    n = outside[0]
    normal = a.axes[n] if own[n] >= 0 else scale(a.axes[n], -1)
    return normal if -SKIN < abs(own[n]) - a.extent(normal) - b.extent(normal) <= reach else None


def separating_axes(a: Body, b: Body, reach: float) -> list[Vector]:
    r"""The separating axis test: the best normal, then any as good. Empty if out of reach.

    If two boxes do not overlap, there is a plane between them. It is parallel to a face of one of
    them, or to an edge of each. That leaves 3 + 3 + 3 x 3 directions to try for its normal.

        +-------+ :   /\
        |       | :  /  \
        |   a   | : <  b >         ---> the normal points from a to b
        |       | :  \  /
        +-------+ :   \/
                |---| gap

    Often several planes fit. The best has the largest gap at the end of the tick. So a box that
    slides down a tower meets the side of the next layer, and not its hidden top.
    """
    ox, oy, oz = subtract(b.position, a.position)
    travel = scale(subtract(b.velocity, a.velocity), TICK)
    apart: list[tuple[float, Vector]] = []
    overlapping: list[tuple[float, Vector]] = []
    # A box sticks out by at least its thinnest half, which rules out most directions quickly.
    least_a, least_b = 0.99 * min(a.half), 0.99 * min(b.half)
    gap_to_beat = -inf
    for direction, bias in _candidate_axes(a, b):
        x, y, z = direction
        between_centres = ox * x + oy * y + oz * z
        gap = abs(between_centres)
        if gap - least_a - least_b < gap_to_beat:
            continue
        gap -= a.extent(direction)
        if gap - least_b < gap_to_beat:
            continue
        gap -= b.extent(direction)
        if gap > reach:
            return []
        normal = direction if between_centres >= 0 else (-x, -y, -z)
        if gap > -SKIN:
            apart.append((gap + dot(travel, normal) - bias, normal))
            gap_to_beat = -SKIN
        else:
            overlapping.append((gap - bias, normal))
            gap_to_beat = max(gap_to_beat, gap - bias - SKIN)

    # When no plane fits, the shallowest overlap is the shortest way out.
    ranked = sorted(apart or overlapping, key=lambda choice: -choice[0])
    return [normal for room, normal in ranked if room > ranked[0][0] - SKIN]


def _candidate_axes(a: Body, b: Body) -> Iterator[tuple[Vector, float]]:
    """Each comes with a bias, so that near ties go to a's faces and do not flicker."""
    for axis in a.axes:
        yield axis, 0.0
    for axis in b.axes:
        yield axis, SKIN
    across = []
    for ax, ay, az in a.axes:
        for bx, by, bz in b.axes:
            x, y, z = ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx  # the cross product
            if (size := sqrt(x * x + y * y + z * z)) < PARALLEL:
                return  # the boxes share an axis, so their edges would only repeat their faces
            shrink = 1 / size
            across.append((x * shrink, y * shrink, z * shrink))
    for direction in across:
        yield direction, SKIN


def contact_manifold(a: Body, b: Body, normal: Vector, reach: float) -> list[Corner]:
    """The contact manifold, by clipping: its corners on b that are within reach of a.

    Look along the normal. Each box turns one face to the other, and the manifold is where the two
    faces cover each other. Holding its corners apart holds all of it apart.

        +-------------+
        | a's face    |            A corner of b inside a's face, a corner of a inside b's face
        |      *------*----+       and two edges that cross are all just corners of the
        |      |      |    |       manifold. So face, edge and corner contacts need no code
        +------*------*    |       of their own.
               |  b's face |
               +-----------+
    """
    (out, height), (across, width), (along, depth) = _face(a, normal)
    (cx, cy, cz), slant = advance(a.position, out, height), dot(normal, out)
    (nx, ny, nz), (ux, uy, uz), (vx, vy, vz) = normal, across, along

    def project_onto_a(point: Vector) -> Vector:
        """The spot on a's face that a point is heading for, and its gap."""
        x, y, z = point[0] - cx, point[1] - cy, point[2] - cz
        gap = (x * out[0] + y * out[1] + z * out[2]) / slant
        x, y, z = x - nx * gap, y - ny * gap, z - nz * gap
        return (x * ux + y * uy + z * uz, x * vx + y * vy + z * vz, gap)

    def back_in_world(u: float, v: float, gap: float) -> Vector:
        return (
            cx + ux * u + vx * v + nx * gap,
            cy + uy * u + vy * v + ny * gap,
            cz + uz * u + vz * v + nz * gap,
        )

    outline = list(map(project_onto_a, _corners(b, (-nx, -ny, -nz))))
    if not (outline := _clipped(outline, width, depth)):
        return []

    # A thin box can spin so fast that holding its corners is not enough. So hold its middle too.
    x, y, gap = project_onto_a(b.position)
    if abs(x) < width and abs(y) < depth:
        outline.append((x, y, gap - min(b.half) / 2))
    return [(back_in_world(x, y, gap), gap) for x, y, gap in outline if gap < reach]


def _clipped(outline: list[Vector], width: float, depth: float) -> list[Vector]:
    """The part that is on a face. Empty if that is only a line on its rim, as where boxes join."""
    values = list(zip(*outline))  # noqa: B905 (the keyword would take as long as the zip)
    for axis, rim in ((0, width), (1, depth)):
        whole = outline
        if max(values[axis]) > rim + ROUNDING:
            outline = cut(outline, axis, rim, keep=-1)
        if min(values[axis]) < -rim - ROUNDING:
            outline = cut(outline, axis, -rim, keep=1)
        if not outline:
            return []
        if outline is not whole:
            values = list(zip(*outline))  # noqa: B905
    for axis, rim in ((0, width), (1, depth)):
        inner_rim = max(rim - SKIN, rim / 2)
        if min(values[axis]) > inner_rim or max(values[axis]) < -inner_rim:
            return []
    return outline


def _face(body: Body, direction: Vector) -> list[tuple[Vector, float]]:
    """The face that looks most nearly in a direction.

    It is given as three axes with the half size along each: the one out of it, then the two in it.
    """
    own = body.to_own(direction)
    x, y, z = abs(own[0]), abs(own[1]), abs(own[2])
    n = 0 if x >= y and x >= z else 1 if y >= z else 2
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
