"""Angles in degrees, and the axes that they turn things to."""

from math import pi

from pyengine.geometry.vector import Vector

Axes = tuple[Vector, Vector, Vector]

DIVISORS = [(n * (n + 1.0), n * (n - 1.0)) for n in range(16, 0, -2)]  # from one term to the next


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
