"""Velocity constraints: each measures a speed and pushes, at one place and in one direction.

            +-----------+
    push -->*           |      A push that misses the centre both moves a body and turns it.
            |     o     |      How much of each is worked out once a tick, and used many
            |           |      times. Textbooks call these numbers the Jacobian.
            +-----------+

Most of a busy tick is spent here, and calls are slow, so the vector arithmetic is written out.
The docstrings give the readable forms, and a test checks that the two agree.
"""

from pyengine.geometry.vector import Vector
from pyengine.physics.rigid.body import Body


def jacobian(body: Body, place: Vector, direction: Vector) -> tuple[Vector, Vector, float]:
    """What an impulse of 1 does: its torque, the spin that it adds, and the speed that it adds.

    torque = cross(place - position, direction)
    turn = body.spin_from(torque)
    inverse_mass = 1 / mass + dot(torque, turn)
    """
    (a, b, c), (d, e, f), (g, h, i) = body.axes
    centre, inertia = body.position, body.inertia
    dx, dy, dz = direction
    rx, ry, rz = place[0] - centre[0], place[1] - centre[1], place[2] - centre[2]
    tx, ty, tz = ry * dz - rz * dy, rz * dx - rx * dz, rx * dy - ry * dx
    x = (tx * a + ty * b + tz * c) / inertia[0]
    y = (tx * d + ty * e + tz * f) / inertia[1]
    z = (tx * g + ty * h + tz * i) / inertia[2]
    ux, uy, uz = a * x + d * y + g * z, b * x + e * y + h * z, c * x + f * y + i * z
    return (tx, ty, tz), (ux, uy, uz), 1 / body.mass + tx * ux + ty * uy + tz * uz


class Constraint:
    """Between a loose body and a fixed one, whose surface may have a speed of its own."""

    __slots__ = ("body", "direction", "inverse_mass", "surface_speed", "torque", "turn")

    def __init__(
        self, body: Body, place: Vector, direction: Vector, surface_speed: float = 0.0
    ) -> None:
        self.body, self.direction, self.surface_speed = body, direction, surface_speed
        self.torque, self.turn, self.inverse_mass = jacobian(body, place, direction)

    def speed(self) -> float:
        """dot(body.velocity_at(place), direction) - surface_speed"""
        vx, vy, vz, sx, sy, sz = self.body.motion
        dx, dy, dz = self.direction
        tx, ty, tz = self.torque
        return vx * dx + vy * dy + vz * dz + sx * tx + sy * ty + sz * tz - self.surface_speed

    def push(self, impulse: float) -> None:
        """velocity += direction * impulse / mass, and spin += turn * impulse"""
        body = self.body
        vx, vy, vz, sx, sy, sz = body.motion
        dx, dy, dz = self.direction
        ux, uy, uz = self.turn
        k, j = impulse / body.mass, impulse
        body.motion = (vx + dx * k, vy + dy * k, vz + dz * k, sx + ux * j, sy + uy * j, sz + uz * j)


class PairConstraint:
    """Between two loose bodies: what pushes b, pushes a back."""

    __slots__ = ("a", "b", "direction", "inverse_mass", "torque_a", "torque_b", "turn_a", "turn_b")

    def __init__(self, a: Body, on_a: Vector, b: Body, on_b: Vector, direction: Vector) -> None:
        self.a, self.b, self.direction = a, b, direction
        self.torque_a, self.turn_a, inverse_mass_a = jacobian(a, on_a, direction)
        self.torque_b, self.turn_b, inverse_mass_b = jacobian(b, on_b, direction)
        self.inverse_mass = inverse_mass_a + inverse_mass_b

    def speed(self) -> float:
        """dot(b.velocity_at(on_b) - a.velocity_at(on_a), direction)"""
        dx, dy, dz = self.direction
        vx, vy, vz, sx, sy, sz = self.a.motion
        tx, ty, tz = self.torque_a
        speed_of_a = vx * dx + vy * dy + vz * dz + sx * tx + sy * ty + sz * tz
        vx, vy, vz, sx, sy, sz = self.b.motion
        tx, ty, tz = self.torque_b
        return vx * dx + vy * dy + vz * dz + sx * tx + sy * ty + sz * tz - speed_of_a

    def push(self, impulse: float) -> None:
        """As `Constraint.push`: backwards for a, and forwards for b."""
        a, b = self.a, self.b
        dx, dy, dz = self.direction
        vx, vy, vz, sx, sy, sz = a.motion
        ux, uy, uz = self.turn_a
        k, j = impulse / a.mass, impulse
        a.motion = (vx - dx * k, vy - dy * k, vz - dz * k, sx - ux * j, sy - uy * j, sz - uz * j)
        vx, vy, vz, sx, sy, sz = b.motion
        ux, uy, uz = self.turn_b
        k = impulse / b.mass
        b.motion = (vx + dx * k, vy + dy * k, vz + dz * k, sx + ux * j, sy + uy * j, sz + uz * j)


class SlidingConstraint:
    """For friction: one loose body's part of two constraints, across and along a surface."""

    __slots__ = ("body", "inverse_masses", "pushes", "rows")

    def __init__(self, body: Body, place: Vector, across: Vector, along: Vector) -> None:
        torque, turn, inverse_mass = jacobian(body, place, across)
        other_torque, other_turn, other_inverse_mass = jacobian(body, place, along)
        self.body = body
        self.rows = across + along + torque + other_torque
        self.pushes = across + along + turn + other_turn
        self.inverse_masses = (inverse_mass, other_inverse_mass)

    def speeds(self) -> tuple[float, float]:
        """As `Constraint.speed`, in both directions."""
        vx, vy, vz, sx, sy, sz = self.body.motion
        dx, dy, dz, ex, ey, ez, tx, ty, tz, ux, uy, uz = self.rows
        return (
            vx * dx + vy * dy + vz * dz + sx * tx + sy * ty + sz * tz,
            vx * ex + vy * ey + vz * ez + sx * ux + sy * uy + sz * uz,
        )

    def push(self, across: float, along: float) -> None:
        """As `Constraint.push`, in both directions."""
        body = self.body
        vx, vy, vz, sx, sy, sz = body.motion
        dx, dy, dz, ex, ey, ez, tx, ty, tz, ux, uy, uz = self.pushes
        j, k = across / body.mass, along / body.mass
        body.motion = (
            vx + dx * j + ex * k,
            vy + dy * j + ey * k,
            vz + dz * j + ez * k,
            sx + tx * across + ux * along,
            sy + ty * across + uy * along,
            sz + tz * across + uz * along,
        )
