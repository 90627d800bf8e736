"""A quicker contact, for two boxes in a crowded world. It differs from `Contact` in four ways.

1. Friction acts once, at the centre of the manifold, and not at each corner.
2. The corners are solved together, and the boxes are pushed once for them all (a block solver).
3. It is used again while the boxes have hardly moved (a persistent manifold).
4. It keeps no more than four corners (manifold reduction).
"""

from math import inf, sqrt
from operator import itemgetter

from pyengine.geometry.vector import (
    ZERO,
    Vector,
    add,
    advance,
    cross,
    distance,
    dot,
    scale,
    subtract,
)
from pyengine.physics.rigid.block import FrictionBlock, NormalBlock
from pyengine.physics.rigid.body import TICK, Motion
from pyengine.physics.rigid.contact import SLOP, Contact, ContactPoint, Corner, nearest_to, tangents
from pyengine.physics.rigid.snapshot import Snapshot

TOUCHING = 0.003  # units; friction acts between the corners that are this near to the deepest
LEAN = 0.002  # units that one corner may overlap more than another
CORNER_PASSES = 2  # over the corners, each time that the contact is solved
NEGLIGIBLE = 0.0003  # units a second; a smaller change of speed is not made


class PileCorner:
    """A corner of the manifold, x across and y along from its centre."""

    __slots__ = ("adds", "first_gap", "gap", "impulse", "inverse_mass", "place", "spare", "x", "y")

    def __init__(self, place: Vector, gap: float, x: float, y: float, block: NormalBlock) -> None:
        self.place, self.x, self.y = place, x, y
        self.gap = self.first_gap = gap
        self.spare = 0.0  # units a second at which the gap may close
        self.impulse = 0.0
        (a, b, c), (d, e, f), (g, h, i) = block.inverse_masses
        # What an impulse of 1 here adds to the block's three speeds, and to the speed here.
        part, rock_x, rock_y = self.adds = a + d * x + g * y, b + e * x + h * y, c + f * x + i * y
        self.inverse_mass = part + rock_x * x + rock_y * y


class PileContact(Contact):
    def __init__(self, snapshot: Snapshot, normal: Vector, corners: list[Corner]) -> None:
        a, b, self._snapshot = snapshot.a, snapshot.b, snapshot
        self.a, self.b, self.normal, self.is_driven = a, b, normal, False
        centre, self._radius = _centre_and_radius(corners)
        across, along = self._tangents = tangents(normal)
        block = self._normal = NormalBlock(a, b, centre, normal, across, along)
        self._centre, self._moved = centre, ZERO  # all places have moved this far with the boxes
        self._friction: FrictionBlock | None = None  # many never push, so it is made when needed
        (cx, cy, cz), (px, py, pz), (qx, qy, qz) = centre, across, along
        self._corners = []
        for place, gap in corners if len(corners) <= 4 else _four_of(corners, normal):
            x, y, z = place[0] - cx, place[1] - cy, place[2] - cz
            x, y = x * px + y * py + z * pz, x * qx + y * qy + z * qz
            self._corners.append(PileCorner(place, gap, x, y, block))
        self._load = 0.0  # the corners' impulses together
        self._sliding = ZERO  # the impulses of friction: across, along and twisting
        self._begin_tick(ZERO)

    def renew(self, reach: float) -> bool:
        """Make it ready for another tick, unless the boxes have moved too far for that."""
        if not (movements := self._snapshot.movements(reach)):
            return False
        self._moved = movements[1][:3]
        self._begin_tick(self._normal.speeds(*movements))  # given distances, it gives distances
        return True

    def _begin_tick(self, change: Vector) -> None:
        a, b = self.a, self.b
        self._coefficient = sqrt(a.friction * b.friction)
        self._solved_at: tuple[Motion, Motion] | None = None
        self._hardest = 0.0
        parted, rocked_x, rocked_y = change
        part, rock_x, rock_y = self._normal.speeds(a.motion, b.motion)
        for corner in self._corners:
            x, y = corner.x, corner.y
            gap = corner.gap = corner.first_gap + parted + rocked_x * x + rocked_y * y
            corner.spare = gap / TICK if gap > 0 else 0.0
            closing = -(part + rock_x * x + rock_y * y)
            if closing > self._hardest and gap - closing * TICK < SLOP:
                self._hardest = closing
        self._is_new = not self._load

    @property
    def points(self) -> list[ContactPoint]:  # type: ignore[override]
        """Made only when a bounce passes through the pile."""
        points = self.in_full().points
        for point, corner in zip(points, self._corners, strict=True):
            point.normal_impulse = corner.impulse
        return points

    def in_full(self) -> Contact:
        corners = [(add(corner.place, self._moved), corner.gap) for corner in self._corners]
        return Contact(self.a, self.b, self.normal, corners)

    def is_pushing(self) -> bool:
        return self._load > 0

    def impact(self) -> float:
        return self._hardest if self._is_new else 0.0

    def overlap(self) -> float:
        return -min([corner.gap for corner in self._corners])

    def depth(self) -> float:
        """At the pushing corner that overlaps least. If a box were shifted further out, it would
        stand on one edge, and rock for ever.
        """
        part, rock_x, rock_y = self._normal.speeds(self.a.motion, self.b.motion)
        deepest, least = -inf, inf
        for corner in self._corners:
            depth = -corner.gap - (part + rock_x * corner.x + rock_y * corner.y) * TICK
            if depth > deepest:
                deepest = depth
            if depth < least and corner.impulse:
                least = depth
        return max(min(least, deepest), deepest - LEAN)

    def copy_impulses_from(self, earlier: Contact) -> None:
        self._is_new = not earlier.is_pushing()
        if self._is_new or not isinstance(earlier, PileContact):
            return
        for old in earlier._corners:
            if old.impulse:
                nearest_to(add(old.place, earlier._moved), self._corners).impulse += old.impulse
        (across, along), (x, y, twist) = earlier._tangents, earlier._sliding
        push = advance(scale(across, x), along, y)
        self._sliding = dot(push, self._tangents[0]), dot(push, self._tangents[1]), twist
        self._load = earlier._load

    def warm_start(self) -> float:
        if self._load:
            self._give_impulses(1)
        return 0.0

    def reset(self) -> None:
        self._give_impulses(-1)
        self._load, self._sliding = 0.0, ZERO
        for corner in self._corners:
            corner.impulse = 0.0

    def _give_impulses(self, sign: int) -> None:
        x = y = 0.0
        for corner in self._corners:
            x, y = x + corner.impulse * corner.x, y + corner.impulse * corner.y
        self._normal.push(sign * self._load, sign * x, sign * y)
        if self._sliding is not ZERO:
            self._friction_block().push(*scale(self._sliding, sign))

    def _friction_block(self) -> FrictionBlock:
        if self._friction is None:
            centre = add(self._centre, self._moved)
            self._friction = FrictionBlock(self.a, self.b, centre, self.normal, *self._tangents)
        return self._friction

    def solve(self) -> float:
        a, b, solved_at = self.a, self.b, self._solved_at
        if solved_at and solved_at[0] is a.motion and solved_at[1] is b.motion:
            return 0.0  # nothing has pushed either box since the last time
        change = self._solve_friction() if self._load or self._sliding is not ZERO else 0.0
        change += self._solve_corners()
        self._solved_at = None if change else (a.motion, b.motion)
        return change

    def _solve_corners(self) -> float:
        """As `ContactPoint.solve_normal`, on the block's three speeds in place of the bodies'."""
        part, rock_x, rock_y = self._normal.speeds(self.a.motion, self.b.motion)
        push = moment_x = moment_y = change = load = 0.0
        for _ in range(CORNER_PASSES):
            load = 0.0
            for corner in self._corners:
                x, y, before = corner.x, corner.y, corner.impulse
                speed = part + rock_x * x + rock_y * y + corner.spare
                if speed > 0.0 and not before:
                    continue
                more = -speed / corner.inverse_mass
                if more < -before:
                    more = -before
                if (size := abs(more) * corner.inverse_mass) > NEGLIGIBLE:
                    a, b, c = corner.adds
                    part, rock_x, rock_y = part + a * more, rock_x + b * more, rock_y + c * more
                    push, moment_x, moment_y = push + more, moment_x + x * more, moment_y + y * more
                    corner.impulse = before + more
                    change += size
                load += corner.impulse
            if not change:
                return 0.0
        self._load = load
        self._normal.push(push, moment_x, moment_y)
        return change

    def _solve_friction(self) -> float:
        block = self._friction or self._friction_block()
        old_across, old_along, old_twist = self._sliding
        across, along, twist = block.speeds(self.a.motion, self.b.motion)
        most = self._coefficient * self._load
        across, along = (
            old_across - across / block.inverse_mass,
            old_along - along / block.inverse_mass,
        )
        if (wanted := sqrt(across * across + along * along)) > most:
            across, along = across * most / wanted, along * most / wanted
        # Only half, since the push against sliding may take away some of the twist too.
        twist, most = old_twist - twist / block.inverse_inertia / 2, most * self._radius
        twist = most if twist > most else -most if twist < -most else twist
        more_across, more_along, more_twist = (
            across - old_across,
            along - old_along,
            twist - old_twist,
        )
        change = (abs(more_across) + abs(more_along)) * block.inverse_mass
        change += abs(more_twist) * block.inverse_inertia
        if change <= NEGLIGIBLE and self._load:
            return 0.0
        block.push(more_across, more_along, more_twist)
        self._sliding = (across, along, twist) if self._load else ZERO
        return change


def _four_of(corners: list[Corner], normal: Vector) -> list[Corner]:
    """The deepest, the furthest from that, and the furthest on each side of the line between."""
    first = min(corners, key=itemgetter(1))
    second = max(corners, key=lambda corner: distance(corner[0], first[0]))
    sideways = cross(normal, subtract(second[0], first[0]))
    right, *_, left = sorted(corners, key=lambda corner: dot(corner[0], sideways))
    return list(dict.fromkeys((first, second, right, left)))


def _centre_and_radius(corners: list[Corner]) -> tuple[Vector, float]:
    """Of the corners that touch, or will touch first. The radius is their mean distance from it."""
    limit = max(0.0, min([gap for _, gap in corners])) + TOUCHING
    places = [place for place, gap in corners if gap < limit]
    cx = cy = cz = radius = 0.0
    for x, y, z in places:
        cx, cy, cz = cx + x, cy + y, cz + z
    count = len(places)
    cx, cy, cz = cx / count, cy / count, cz / count
    for x, y, z in places:
        radius += sqrt((x - cx) * (x - cx) + (y - cy) * (y - cy) + (z - cz) * (z - cz))
    return (cx, cy, cz), radius / count
