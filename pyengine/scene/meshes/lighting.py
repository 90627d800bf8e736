"""The colour of a face: its own, times the light that falls on it, faded by fog."""

from colorsys import hls_to_rgb
from math import exp
from typing import NamedTuple

from pyengine.geometry.vector import Vector, between, dot
from pyengine.scene.meshes.mesh import Colour

UP: Vector = (0, -1, 0)


class Lighting(NamedTuple):
    """Light is given for red, green and blue, where 1 leaves a colour as it is."""

    sky: Vector = (0.66, 0.68, 0.74)  # on what faces up
    ground: Vector = (0.42, 0.4, 0.4)  # on what faces down; in between, a blend of the two
    sun: Vector = (0.45, 0.43, 0.38)  # on what faces it squarely
    to_sun: Vector = (-0.48, -0.8, -0.36)  # of length 1
    fog: Colour = (226, 240, 250)
    fog_density: float = 0.0

    def lit(self, colour: Colour, normal: Vector, up: Vector, to_sun: Vector) -> Colour:
        """`up` and `to_sun` are given in the same space as the normal."""
        around = between(self.ground, self.sky, 0.5 + 0.5 * dot(normal, up))
        direct = max(0.0, dot(normal, to_sun))
        return (
            min(255.0, colour[0] * (around[0] + self.sun[0] * direct)),
            min(255.0, colour[1] * (around[1] + self.sun[1] * direct)),
            min(255.0, colour[2] * (around[2] + self.sun[2] * direct)),
        )

    def fogginess(self, depth: float) -> float:
        """From 0 to 1, by the exponential-squared rule: clear close by, then closing in fast."""
        thickness = self.fog_density * depth
        return 1 - exp(-thickness * thickness)

    def fogged(self, colour: Colour, fogginess: float) -> int:
        """As one number, 0xRRGGBB."""
        red, green, blue = between(colour, self.fog, fogginess)
        return round(red) << 16 | round(green) << 8 | round(blue)


def hsl(hue: float, saturation: float, lightness: float) -> Colour:
    """As in CSS: the hue in degrees, the others from 0 to 1."""
    red, green, blue = hls_to_rgb(hue / 360 % 1, lightness, saturation)
    return (255 * red, 255 * green, 255 * blue)


def css(colour: Colour) -> str:
    return "#" + "".join(f"{round(value):02x}" for value in colour)
