"""Angles in degrees, and the axes that they turn things to."""

from functools import lru_cache
from math import pi, sqrt

from pyengine.geometry.vector import Vector

Axes = tuple[Vector, Vector, Vector]

DIVISORS = [(n * (n + 1.0), n * (n - 1.0)) for n in range(16, 0, -2)]  # from one term to the next


@lru_cache(4)  # the same angle is often asked for again at once
def sin_cos(degrees: float) -> tuple[float, float]:
    """Taylor series: the sine and cosine of an angle, with the same bits on every machine.

    `math.sin` differs in its last bit between CPython and Pyodide, and a replay would drift.
    Arithmetic does not differ, so we add up the series ourselves. It is accurate near
    zero, so whole quarter turns are taken out first. That also makes right angles exact.
    """
    quarters, rest = divmod(degrees % 360 + 45, 90)
    x = (rest - 45) * (pi / 180)
    sin = cos = 1.0
    if x:
        for in_sin, in_cos in DIVISORS:
            sin = 1.0 - sin * x * x / in_sin
            cos = 1.0 - cos * x * x / in_cos
    sin *= x
    return ((sin, cos), (cos, -sin), (-sin, -cos), (-cos, sin))[int(quarters) % 4]


def angle_of(y: float, x: float) -> float:
    """Arctangent: `math.atan2(y, x)` in degrees, with the same bits on every machine.

    The series is accurate for small angles. So we halve the angle, and double the answer.
    """
    if x < 0:
        return angle_of(-y, -x) + (180 if y >= 0 else -180)
    if not (x and y):
        return 90.0 if y > 0 else -90.0 if y < 0 else 0.0
    for _ in range(4):
        x += sqrt(x * x + y * y)  # the diagonal of a rhombus halves its corner
    slope, series = y / x, 0.0
    for odd in range(15, 0, -2):
        series = 1 / odd - slope * slope * series
    return 16 * slope * series * (180 / pi)


def bearing(direction: Vector) -> float:
    """The ry of someone who faces that way."""
    return angle_of(-direction[0], -direction[2])


def shortest_turn(degrees: float) -> float:
    """The same turn, from -180 to 180 degrees. Turning by 350 is turning by -10."""
    return degrees if -180 <= degrees <= 180 else (degrees + 180) % 360 - 180


def turned_axes(rx: float, ry: float, rz: float) -> Axes:
    """Euler angles to a rotation matrix.

    Where the x, y and z axes point after CSS's `rotateX(rx) rotateY(ry) rotateZ(rz)`.
    """
    sx, cx = sin_cos(rx)
    sy, cy = sin_cos(ry)
    sz, cz = sin_cos(rz)
    return (
        (cy * cz, cx * sz + sx * sy * cz, sx * sz - cx * sy * cz),
        (-cy * sz, cx * cz - sx * sy * sz, sx * cz + cx * sy * sz),
        (sy, -sx * cy, cx * cy),
    )


def angles_of(axes: Axes) -> Vector:
    """A rotation matrix to Euler angles: the reverse of `turned_axes`."""
    (xx, _, _), (yx, yy, yz), (zx, zy, zz) = axes
    cos_y = sqrt(xx * xx + yx * yx)
    if cos_y < 1e-7:  # gimbal lock: rx and rz now turn about the same line, so rx does it all
        return (angle_of(yz, yy), 90.0 if zx > 0 else -90.0, 0.0)
    # Two sets of angles give the same axes. Take the one in which ry does most of the turning.
    sign = 1 if xx + zz >= 0 else -1
    return (
        angle_of(-zy * sign, zz * sign),
        angle_of(zx, cos_y * sign),
        angle_of(-yx * sign, xx * sign),
    )


def along_axes(axes: Axes, own: Vector) -> Vector:
    """Matrix times vector: go so far along each of the axes."""
    (ax, ay, az), (bx, by, bz), (cx, cy, cz) = axes
    x, y, z = own
    return (ax * x + bx * y + cx * z, ay * x + by * y + cy * z, az * x + bz * y + cz * z)
