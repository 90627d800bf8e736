"""A rigid body: where a box is, how it is turned, and how hard it is to move.

Lengths are in any unit you like, and time is in seconds.
"""

from math import isfinite, pi, sqrt

from pyengine.errors import InputError, Message, quote
from pyengine.geometry.grid import Bounds
from pyengine.geometry.rotation import Axes, sin_cos, turned_axes
from pyengine.geometry.vector import (
    ZERO,
    Vector,
    add,
    advance,
    cross,
    distance,
    dot,
    length,
    scale,
    subtract,
    unit,
)

TICK = 0.01  # seconds
LEAST_INERTIA = 0.005  # fraction of a box's largest inertia that it has about every axis
STILL_DISTANCE = 0.005  # units; a box counts as still while none of its corners moves further

# What an amount of 0 means, for error messages.
_NO_MASS, _NO_FRICTION = Message("a box that never moves"), Message("ice")


class Body:
    """A solid box. One with no mass is fixed: it never moves, and counts as asleep."""

    def __init__(
        self,
        size: Vector,
        position: Vector,
        mass: float = 0,
        *,
        angles: Vector = ZERO,
        velocity: Vector = ZERO,
        spin: Vector = ZERO,
        friction: float = 0.3,
    ) -> None:
        self.size = checked_vector("size", size)  # from side to side, along its own axes
        self.position = checked_vector("position", position)  # of its centre
        self.axes = turned_axes(*checked_vector("angles", angles))  # where its x, y and z point
        self.velocity = checked_vector("velocity", velocity)  # units a second
        self.spin = checked_vector("spin", spin)  # angular velocity, in radians a second
        self.mass = _checked_amount("mass", mass, zero_means=_NO_MASS)
        self.friction = _checked_amount("friction", friction, zero_means=_NO_FRICTION)
        if min(self.size) <= 0:
            raise InputError(
                "size is {value}, but every side must be longer than 0.", value=quote(size)
            )
        if not mass and (self.velocity != ZERO or self.spin != ZERO):
            raise InputError("A box with no mass is fixed. Give it a mass to let it move or spin.")

        self.half = scale(self.size, 0.5)
        self.radius = length(self.half)  # from the centre to a corner
        self.inertia = _inertia(self.size, self.mass)
        self.bounds = self._bounds()
        self.asleep = not mass
        self.still_ticks = 0  # how long it has hardly moved
        self._still_at = (self.position, self.axes)

    def wake(self) -> None:
        """Call this after giving a sleeping box a velocity or a spin of your own."""
        self.asleep = not self.mass
        self._reset_sleep_timer()

    def sleep(self) -> None:
        self.asleep = True
        self.velocity = self.spin = ZERO

    def to_own(self, direction: Vector) -> Vector:
        """A direction of the world, measured along the box's own axes."""
        x, y, z = self.axes
        return (dot(direction, x), dot(direction, y), dot(direction, z))

    def to_world(self, own: Vector) -> Vector:
        x, y, z = self.axes
        return advance(advance(scale(x, own[0]), y, own[1]), z, own[2])

    def extent(self, direction: Vector) -> float:
        """How far the box sticks out from its centre in a direction."""
        (x, y, z), half = self.axes, self.half
        return (
            abs(dot(direction, x)) * half[0]
            + abs(dot(direction, y)) * half[1]
            + abs(dot(direction, z)) * half[2]
        )

    def velocity_at(self, point: Vector) -> Vector:
        return add(self.velocity, cross(self.spin, subtract(point, self.position)))

    def top_speed(self) -> float:
        """No corner of the box is faster than this."""
        return length(self.velocity) + length(self.spin) * self.radius

    def momentum_of(self, spin: Vector) -> Vector:
        """The angular momentum that the box has at a spin."""
        (x, y, z), inertia = self.to_own(spin), self.inertia
        return self.to_world((x * inertia[0], y * inertia[1], z * inertia[2]))

    def spin_from(self, momentum: Vector) -> Vector:
        """The spin that an angular momentum gives the box."""
        (x, y, z), inertia = self.to_own(momentum), self.inertia
        return self.to_world((x / inertia[0], y / inertia[1], z / inertia[2]))

    def kinetic_energy(self) -> float:
        (x, y, z), velocity = self.to_own(self.spin), self.velocity
        return (self.mass * dot(velocity, velocity) + dot(self.inertia, (x * x, y * y, z * z))) / 2

    def move(self, correction: Vector) -> None:
        """Semi-implicit Euler integration, for one tick. The correction adds no speed."""
        self.position = add(advance(self.position, self.velocity, TICK), correction)
        if self.spin != ZERO:
            self._turn()
        self.bounds = self._bounds()
        if self._drift() < STILL_DISTANCE:
            self.still_ticks += 1
        else:
            self._reset_sleep_timer()

    def _turn(self) -> None:
        """A flying box keeps its angular momentum, not its spin. That is why it wobbles."""
        momentum = self.momentum_of(self.spin)
        self.axes = _turned(self.axes, momentum, self.inertia)
        spin = self.spin_from(momentum)
        # Turning in steps is a little off. The error must never give the box more energy.
        before, after = dot(self.spin, momentum), dot(spin, momentum)
        self.spin = scale(spin, sqrt(before / after)) if after > before > 0 else spin

    def _reset_sleep_timer(self) -> None:
        self.still_ticks = 0
        self._still_at = (self.position, self.axes)

    def _drift(self) -> float:
        """No corner is further than this from where it was when the sleep timer began."""
        position, axes = self._still_at
        x, y, z = map(distance, axes, self.axes)
        return distance(position, self.position) + dot(self.half, (x, y, z))

    def _bounds(self) -> Bounds:
        (x, y, z), half = self.axes, self.half
        corner = (
            dot(half, (abs(x[0]), abs(y[0]), abs(z[0]))),
            dot(half, (abs(x[1]), abs(y[1]), abs(z[1]))),
            dot(half, (abs(x[2]), abs(y[2]), abs(z[2]))),
        )
        return Bounds(subtract(self.position, corner), add(self.position, corner))


def _inertia(size: Vector, mass: float) -> Vector:
    """The moments of inertia: how hard a solid box is to turn about each of its own axes.

    The lightest touch would spin a very thin box about its length, many times in one tick.
    So it gets the inertia of a thicker one.
    """
    xx, yy, zz = (side * side * mass / 12 for side in size)
    least = max(yy + zz, xx + zz, xx + yy) * LEAST_INERTIA
    return (max(yy + zz, least), max(xx + zz, least), max(xx + yy, least))


def _turned(axes: Axes, momentum: Vector, inertia: Vector) -> Axes:
    """Strang splitting: the axes a tick later. The box turns about one axis at a time.

    Going there and back through them cancels most of the error of taking one at a time.
    """
    turned = list(axes)
    least, middle, most = sorted(range(3), key=lambda n: inertia[n])
    for n, fraction in ((least, 0.5), (middle, 0.5), (most, 1.0), (middle, 0.5), (least, 0.5)):
        pivot, u, v = turned[n], turned[n - 2], turned[n - 1]
        sin, cos = sin_cos(dot(momentum, pivot) / inertia[n] * fraction * TICK * (180 / pi))
        turned[n - 2] = advance(scale(u, cos), v, sin)
        turned[n - 1] = advance(scale(v, cos), u, -sin)

    # Put them back at right angles, or rounding would slowly skew the box.
    x, z = unit(turned[0]), unit(cross(turned[0], turned[1]))
    return (x, cross(z, x), z)


def checked_vector(name: str, value: Vector) -> Vector:
    match value:
        case (x, y, z) if _is_number(x) and _is_number(y) and _is_number(z):
            return (float(x), float(y), float(z))
    raise InputError(
        "{name} is {value}, but must be three finite numbers: (x, y, z).",
        name=name,
        value=quote(value),
    )


def _checked_amount(name: str, value: float, zero_means: str) -> float:
    if _is_number(value) and value >= 0:
        return float(value)
    raise InputError(
        "{name} is {value}, but must be a number from 0 ({zero_means}) up.",
        name=name,
        value=quote(value),
        zero_means=zero_means,
    )


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and isfinite(value)
