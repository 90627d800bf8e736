"""Contact constraints: the two rules that hold at each point where two boxes touch.

1. Non-penetration. They may close the gap in this tick, but no more. A contact never pulls.
2. Coulomb friction. They do not slide, unless stopping them takes more than friction times the
   impulse of the first rule.

The first rule acts before the boxes meet (a speculative contact), so no speed is fast enough to
pass through.
"""

from math import sqrt

from pyengine.geometry.vector import ZERO, Vector, add, advance, cross, dot, scale, subtract, unit
from pyengine.physics.rigid.body import TICK, Body
from pyengine.physics.rigid.collide import contact_manifold, separating_axes

SLOP = 0.0005  # units of overlap that are left alone, so that boxes at rest do not shake


class Contact:
    """Two boxes that touch. The normal points from a to b. If one of them is fixed, it is a."""

    def __init__(self, a: Body, b: Body, normal: Vector, corners: list[tuple[Vector, float]]):
        self.a, self.b, self.normal = a, b, normal
        self.across = unit(cross(normal, (1, 0, 0) if abs(normal[0]) < 0.6 else (0, 1, 0)))
        self.along = cross(normal, self.across)
        self.points = [ContactPoint(self, place, gap) for place, gap in corners]

    @staticmethod
    def between(a: Body, b: Body, reach: float) -> "Contact | None":
        """The narrow phase: None unless the boxes are within `reach` units of each other."""
        for normal in separating_axes(a, b, reach):
            manifold = contact_manifold(a, b, normal)
            if corners := [(place, gap) for place, gap in manifold if gap < reach]:
                return Contact(a, b, normal, corners)
        return None

    def is_pushing(self) -> bool:
        return any(point.normal_impulse for point in self.points)

    def copy_impulses_from(self, earlier: "Contact") -> None:
        """For warm starting: give each of the last tick's impulses to the nearest new point."""
        for old in earlier.points:
            if old.meets():
                offsets = [subtract(point.place, old.place) for point in self.points]
                squares = [dot(offset, offset) for offset in offsets]
                nearest = self.points[squares.index(min(squares))]
                nearest.cached_impulse = add(nearest.cached_impulse, earlier.impulse_at(old))
                nearest.is_new = False

    def impulse_at(self, point: "ContactPoint") -> Vector:
        """The whole impulse that b has had at one of the points."""
        push = scale(self.normal, point.normal_impulse)
        push = advance(push, self.across, point.impulse_across)
        return advance(push, self.along, point.impulse_along)

    def impact(self) -> float:
        """The speed of the hardest hit, among the points that had not met before."""
        hits = (point for point in self.points if point.is_new and point.meets())
        return max((point.closing_speed for point in hits), default=0.0)


class ContactPoint:
    """One corner of a manifold. It keeps its accumulated impulses, so it can take some back."""

    def __init__(self, contact: Contact, place: Vector, gap: float) -> None:
        a, b = contact.a, contact.b
        self.place = place
        self.gap = gap  # negative when the boxes overlap
        self.allowed_speed = max(gap, 0.0) / TICK
        self.friction = sqrt(a.friction * b.friction)
        self.apart = constraint_between(a, b, place, contact.normal)
        self.across = constraint_between(a, b, place, contact.across)
        self.along = constraint_between(a, b, place, contact.along)
        # One figure for both directions, or friction would not be opposite to the sliding.
        self.tangent_inverse_mass = max(self.across.inverse_mass, self.along.inverse_mass)
        self.closing_speed = -self.apart.speed()
        self.is_new = True
        self.cached_impulse = ZERO  # from the last tick
        self.normal_impulse = self.impulse_across = self.impulse_along = 0.0

    def meets(self) -> bool:
        """Whether the gap closes in this tick, or is pressed shut."""
        return self.normal_impulse > 0 or self.gap - self.closing_speed * TICK < SLOP

    def warm_start(self, contact: Contact) -> None:
        if (normal_impulse := dot(self.cached_impulse, contact.normal)) > 0:
            self._set_normal_impulse(normal_impulse)
            self._set_friction_impulse(
                dot(self.cached_impulse, contact.across), dot(self.cached_impulse, contact.along)
            )

    def reset(self) -> None:
        self._set_normal_impulse(0.0)
        self._set_friction_impulse(0.0, 0.0)

    def solve_normal(self) -> float:
        """Apply the first rule. Gives how much that changed the speed."""
        too_fast = -self.apart.speed() - self.allowed_speed
        return self._set_normal_impulse(self.normal_impulse + too_fast / self.apart.inverse_mass)

    def solve_friction(self) -> float:
        """Apply the second rule. Gives how much that changed the speed."""
        if not (self.normal_impulse or self.impulse_across or self.impulse_along):
            return 0.0
        return self._set_friction_impulse(
            self.impulse_across - self.across.speed() / self.tangent_inverse_mass,
            self.impulse_along - self.along.speed() / self.tangent_inverse_mass,
        )

    def _set_normal_impulse(self, normal_impulse: float) -> float:
        if normal_impulse < 0:
            normal_impulse = 0.0
        if change := normal_impulse - self.normal_impulse:
            self.apart.push(change)
            self.normal_impulse = normal_impulse
        return abs(change) * self.apart.inverse_mass

    def _set_friction_impulse(self, across: float, along: float) -> float:
        wanted, most = sqrt(across * across + along * along), self.friction * self.normal_impulse
        if wanted > most:
            across, along = across * most / wanted, along * most / wanted
        more_across, more_along = across - self.impulse_across, along - self.impulse_along
        self.across.push(more_across)
        self.along.push(more_along)
        self.impulse_across, self.impulse_along = across, along
        return (abs(more_across) + abs(more_along)) * self.tangent_inverse_mass


class Constraint:
    """A velocity constraint on one box: it measures and pushes at one place, in one direction.

                +-----------+
        push -->*           |      A push that misses the centre both moves the box and turns it.
                |     o     |      How much of each is worked out once a tick, and used many
                |           |      times. Textbooks call these numbers the Jacobian.
                +-----------+

    Most of a busy tick is spent here, and calls are slow, so the vector arithmetic is written out.
    The docstrings give the readable forms, and a test checks that the two agree.
    """

    __slots__ = ("body", "direction", "inverse_mass", "torque", "turn")

    def __init__(self, body: Body, place: Vector, direction: Vector) -> None:
        """torque = cross(place - position, direction), and turn = body.spin_from(torque)"""
        centre, (x, y, z), inertia = body.position, body.axes, body.inertia
        dx, dy, dz = direction
        rx, ry, rz = place[0] - centre[0], place[1] - centre[1], place[2] - centre[2]
        tx, ty, tz = ry * dz - rz * dy, rz * dx - rx * dz, rx * dy - ry * dx
        i = (tx * x[0] + ty * x[1] + tz * x[2]) / inertia[0]
        j = (tx * y[0] + ty * y[1] + tz * y[2]) / inertia[1]
        k = (tx * z[0] + ty * z[1] + tz * z[2]) / inertia[2]
        ux = x[0] * i + y[0] * j + z[0] * k
        uy = x[1] * i + y[1] * j + z[1] * k
        uz = x[2] * i + y[2] * j + z[2] * k
        self.body = body
        self.direction = direction
        self.torque = (tx, ty, tz)
        self.turn = (ux, uy, uz)
        # The speed that an impulse of 1 gives this place: 1 / the effective mass.
        self.inverse_mass = 1 / body.mass + tx * ux + ty * uy + tz * uz

    def speed(self) -> float:
        """dot(body.velocity_at(place), direction)"""
        vx, vy, vz = self.body.velocity
        sx, sy, sz = self.body.spin
        dx, dy, dz = self.direction
        tx, ty, tz = self.torque
        return vx * dx + vy * dy + vz * dz + sx * tx + sy * ty + sz * tz

    def push(self, impulse: float) -> None:
        """velocity += direction * impulse / mass, and spin += turn * impulse"""
        body = self.body
        vx, vy, vz = body.velocity
        sx, sy, sz = body.spin
        dx, dy, dz = self.direction
        ux, uy, uz = self.turn
        gain = impulse / body.mass
        body.velocity = (vx + dx * gain, vy + dy * gain, vz + dz * gain)
        body.spin = (sx + ux * impulse, sy + uy * impulse, sz + uz * impulse)


class PairConstraint:
    """The same between two boxes that both move: what pushes one, pushes the other back."""

    __slots__ = ("a", "b", "inverse_mass")

    def __init__(self, a: Body, b: Body, place: Vector, direction: Vector) -> None:
        self.a, self.b = Constraint(a, place, direction), Constraint(b, place, direction)
        self.inverse_mass = self.a.inverse_mass + self.b.inverse_mass

    def speed(self) -> float:
        return self.b.speed() - self.a.speed()

    def push(self, impulse: float) -> None:
        self.a.push(-impulse)
        self.b.push(impulse)


def constraint_between(
    a: Body, b: Body, place: Vector, direction: Vector
) -> Constraint | PairConstraint:
    """How a pushes b. Only a may be fixed."""
    return PairConstraint(a, b, place, direction) if a.mass else Constraint(b, place, direction)
