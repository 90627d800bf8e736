"""Checks on the numbers that people give a body or a world."""

from math import isfinite

from pyengine.errors import InputError, quote
from pyengine.geometry.rotation import Axes
from pyengine.geometry.vector import Vector


def checked_vector(name: str, value: Vector) -> Vector:
    match value:
        case (x, y, z) if _is_number(x) and _is_number(y) and _is_number(z):
            return (float(x), float(y), float(z))
    raise InputError(
        "{name} is {value}, but must be three finite numbers: (x, y, z).",
        name=name,
        value=quote(value),
    )


def checked_axes(axes: Axes) -> Axes:
    x, y, z = axes
    return (checked_vector("axes", x), checked_vector("axes", y), checked_vector("axes", z))


def checked_amount(name: str, value: float, zero_means: str) -> float:
    if _is_number(value) and value >= 0:
        return float(value)
    raise InputError(
        "{name} is {value}, but must be a number from 0 ({zero_means}) up.",
        name=name,
        value=quote(value),
        zero_means=zero_means,
    )


def checked_radius(value: float) -> float:
    if _is_number(value) and value > 0:
        return float(value)
    raise InputError("radius is {value}, but must be a number above 0.", value=quote(value))


def checked_bounce(value: float) -> float:
    if _is_number(value) and 0 <= value <= 1:
        return float(value)
    raise InputError(
        "bounce is {value}, but must be a number from 0 (no bounce) to 1 (keeps all its speed).",
        value=quote(value),
    )


def _is_number(value: object) -> bool:
    return isinstance(value, (int, float)) and isfinite(value)
