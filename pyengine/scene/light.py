"""Sunlight. A surface is lit by how squarely it faces the sun."""

from pyengine.geometry.vector import Vector, dot

SUN: Vector = (0.48, 0.8, 0.36)  # the way the light travels; y is down
SHADE = "#0d0b3c"  # where the sun does not reach, things are lit by the blue sky


def sunlight(normal: Vector) -> float:
    """1 facing the sun, falling to 0 edge-on to it and beyond."""
    return max(0.0, -dot(normal, SUN))


def classic_shade(normal: Vector) -> float:
    """How much black the tutorial lays over a rectangle's paint."""
    return 0.2 * (1 - sunlight(normal))


def daylight_shade(normal: Vector) -> float:
    """How much shade the default look lays over the side that this normal points out of.

    With the sun alone, all walls that face away from it look alike and their corners vanish.
    So the sky adds a softer light from above and from another side.
    """
    sky = 0.5 + 0.5 * dot(normal, (0.55, -0.7, -0.45))
    return max(0.0, 0.36 - 0.33 * sunlight(normal) - 0.2 * sky)
