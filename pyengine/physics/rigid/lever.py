"""A push on a box, at one place and in one direction.

            +-----------+
    push -->*           |      A push that misses the centre both moves the box and turns it.
            |     o     |      How much of each is worked out once a tick, and used many times.
            |           |
            +-----------+

Most of a busy tick is spent in this file, and calls are slow, so the vector arithmetic is written
out. The docstrings give the readable forms, and a test holds the two together.
"""

from pyengine.geometry.vector import Vector
from pyengine.physics.rigid.body import Body


class Lever:
    __slots__ = ("body", "direction", "give", "torque", "turn")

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
        self.give = 1 / body.mass + tx * ux + ty * uy + tz * uz  # speed gained from a push of 1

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


class LeverPair:
    """The same between two boxes that both move: what pushes one, pushes the other back."""

    __slots__ = ("a", "b", "give")

    def __init__(self, a: Body, b: Body, place: Vector, direction: Vector) -> None:
        self.a, self.b = Lever(a, place, direction), Lever(b, place, direction)
        self.give = self.a.give + self.b.give

    def speed(self) -> float:
        return self.b.speed() - self.a.speed()

    def push(self, impulse: float) -> None:
        self.a.push(-impulse)
        self.b.push(impulse)


def lever_between(a: Body, b: Body, place: Vector, direction: Vector) -> Lever | LeverPair:
    """How a pushes b. Only a may be fixed."""
    return LeverPair(a, b, place, direction) if a.mass else Lever(b, place, direction)
