"""The colour of a face: its own, times the light that falls on it, faded by fog."""

from collections.abc import Sequence
from colorsys import hls_to_rgb
from math import exp
from typing import NamedTuple

from pyengine.geometry.vector import Vector, advance, dot, lerp, subtract
from pyengine.scene.meshes.mesh import Colour, Face, Shape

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

    def shade(self, shape: Shape, faces: Sequence[Face], depths: Sequence[float]) -> list[int]:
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


def packed(colour: Colour) -> int:
    """As one number, 0xRRGGBB."""
    return round(colour[0]) << 16 | round(colour[1]) << 8 | round(colour[2])


def hsl(hue: float, saturation: float, lightness: float) -> Colour:
    """As in CSS: the hue in degrees, the others from 0 to 1."""
    red, green, blue = hls_to_rgb(hue / 360 % 1, lightness, saturation)
    return (255 * red, 255 * green, 255 * blue)


def css(colour: Colour) -> str:
    return f"#{packed(colour):06x}"
