"""Points and directions, as plain (x, y, z) tuples."""

from math import sqrt

Vector = tuple[float, float, float]

ZERO: Vector = (0.0, 0.0, 0.0)


def add(a: Vector, b: Vector) -> Vector:
    return (a[0] + b[0], a[1] + b[1], a[2] + b[2])


def subtract(a: Vector, b: Vector) -> Vector:
    return (a[0] - b[0], a[1] - b[1], a[2] - b[2])


def scale(a: Vector, factor: float) -> Vector:
    return (a[0] * factor, a[1] * factor, a[2] * factor)


def advance(start: Vector, direction: Vector, amount: float) -> Vector:
    """Where you arrive from `start` after `amount` times `direction`."""
    return (
        start[0] + direction[0] * amount,
        start[1] + direction[1] * amount,
        start[2] + direction[2] * amount,
    )


def lerp(a: Vector, b: Vector, fraction: float) -> Vector:
    """Linear interpolation: the point that is `fraction` of the way from a to b."""
    x, y, z = a
    return (x + (b[0] - x) * fraction, y + (b[1] - y) * fraction, z + (b[2] - z) * fraction)


def dot(a: Vector, b: Vector) -> float:
    """The dot product: how far `a` reaches along `b`, when `b` has length 1."""
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    """The cross product: a direction at right angles to both."""
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def length(a: Vector) -> float:
    return sqrt(dot(a, a))


def distance(a: Vector, b: Vector) -> float:
    x, y, z = a[0] - b[0], a[1] - b[1], a[2] - b[2]
    return sqrt(x * x + y * y + z * z)


def unit(a: Vector) -> Vector:
    """Normalise: the same direction with length 1. Zero stays zero."""
    size = length(a)
    return scale(a, 1 / size) if size else ZERO
