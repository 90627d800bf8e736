"""Sunlight. A surface is lit by how squarely it faces the sun."""

from collections.abc import Sequence
from math import exp
from typing import NamedTuple

from pyengine.geometry.vector import Vector, advance, dot, lerp, subtract
from pyengine.scene.colour import Colour, packed
from pyengine.scene.meshes.mesh import MeshFace, MeshInstance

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


# Distance haze: far things fade into the colour of the horizon.

HORIZON = "#e2f0fa"
CLEAR = 250.0  # px; nothing nearer is hazy
REACH = 7000.0  # px; nothing further can be seen


def haze(distance: float) -> float:
    """From 0 for clear air to 1 for nothing but haze."""
    clear = 1 - min(1.0, max(0.0, distance - CLEAR) / (REACH - CLEAR))
    return 1 - clear * clear


# The colour of a face: its own, times the light that falls on it, faded by fog.


UP: Vector = (0, -1, 0)


class Lighting(NamedTuple):
    """Light is given for red, green and blue, where 1 leaves a colour as it is."""

    sky: Vector = (0.72, 0.74, 0.8)  # on what faces up
    ground: Vector = (0.52, 0.5, 0.5)  # on what faces down; in between, a blend of the two
    sun: Vector = (0.42, 0.4, 0.34)  # on what faces it squarely
    to_sun: Vector = (-0.36, -0.8, 0.48)  # of length 1
    fog: Colour = (226, 240, 250)
    fog_density: float = 0.0

    def colour_of(self, colour: Colour, normal: Vector, depth: float) -> Colour:
        """How a face of this colour looks, when it faces this way in the world at this depth."""
        around = lerp(self.ground, self.sky, 0.5 + 0.5 * dot(normal, UP))
        light = advance(around, self.sun, max(0.0, dot(normal, self.to_sun)))
        red, green, blue = (
            min(255.0, own * share) for own, share in zip(colour, light, strict=True)
        )
        return lerp((red, green, blue), self.fog, self.fogginess(depth))

    def fogginess(self, depth: float) -> float:
        """From 0 to 1, by the exponential-squared rule: clear close by, then closing in fast."""
        thickness = self.fog_density * max(0.0, depth)
        return 1 - exp(-thickness * thickness)

    def shade(
        self, shape: MeshInstance, faces: Sequence[MeshFace], depths: Sequence[float]
    ) -> list[int]:
        """`colour_of` for many faces, packed. Written out in full, it is five times as fast."""
        if not shape.lit:
            return [packed(face.colour) for face in faces]
        (ux, uy, uz), (sx, sy, sz) = shape.to_own(UP), shape.to_own(self.to_sun)
        (r0, g0, b0), (r1, g1, b1) = (
            lerp(self.ground, self.sky, 0.5),
            subtract(self.sky, self.ground),
        )
        (r2, g2, b2), colours, last = self.sun, [], None
        for ((x, y, z), _, _, (r, g, b), _), depth in zip(faces, depths, strict=True):
            if depth != last:
                last, clear = depth, 1 - self.fogginess(depth)
                r3, g3, b3 = advance((0.5, 0.5, 0.5), self.fog, 1 - clear)
            up, sun = (x * ux + y * uy + z * uz) / 2, x * sx + y * sy + z * sz
            if sun < 0:
                sun = 0
            r *= r0 + r1 * up + r2 * sun
            g *= g0 + g1 * up + g2 * sun
            b *= b0 + b1 * up + b2 * sun
            colours.append(
                int((r if r < 255 else 255) * clear + r3) << 16
                | int((g if g < 255 else 255) * clear + g3) << 8
                | int((b if b < 255 else 255) * clear + b3)
            )
        return colours
