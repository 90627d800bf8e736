"""Lambert shading, ambient light and distance fog.

Three things decide how a flat surface looks:

- Sunlight, by Lambert's cosine law: the more squarely a surface faces the sun, the more it gets.
- Ambient light, which comes from all round: from the sky on one side, and the ground on the other.
- Fog, which mixes its own colour into far things.

`Lighting` describes all three, for walls and for meshes. Each game has its own values.
"""

from math import exp
from typing import NamedTuple

from pyengine.geometry.vector import Vector, advance, dot, lerp, scale
from pyengine.scene.colour import Colour

UP: Vector = (0, -1, 0)
SUN: Vector = (0.48, 0.8, 0.36)  # the way that sunlight travels in a level; y is down
SHADE = "#0d0b3c"  # walls are darkened with this: away from the sun, the blue sky lights them
VIEW_DISTANCE = 7000.0  # px; in daylight, fog hides all that is further


def sunlight(normal: Vector) -> float:
    """Lambert's cosine law: 1 facing the sun, falling to 0 edge-on to it and beyond."""
    return max(0.0, -dot(normal, SUN))


class Lighting(NamedTuple):
    """Light is given for red, green and blue, where 1 leaves a colour as it is."""

    sky: Vector = (0.72, 0.74, 0.8)  # ambient light on what faces the sky
    ground: Vector = (0.52, 0.5, 0.5)  # ambient light on what faces away from it
    sun: Vector = (0.42, 0.4, 0.34)  # on what faces the sun squarely
    to_sun: Vector = (-0.36, -0.8, 0.48)  # of length 1
    fog: Colour = (226, 240, 250)
    fog_density: float = 0.0  # per unit of distance
    fog_range: tuple[float, float] | None = None  # in place of a density: its start and its end
    to_sky: Vector = UP

    def light_on(self, normal: Vector) -> Vector:
        """Hemisphere ambient light plus Lambert sunlight, on a surface that faces this way."""
        ambient = lerp(self.ground, self.sky, 0.5 + 0.5 * dot(normal, self.to_sky))
        return advance(ambient, self.sun, max(0.0, dot(normal, self.to_sun)))

    def fog_at(self, distance: float) -> float:
        """Distance fog, from 0 for none to 1 for nothing but fog."""
        if self.fog_range:  # quadratic fog: it really reaches 1, so drawing can stop there
            start, end = self.fog_range
            clear = 1 - min(1.0, max(0.0, distance - start) / (end - start))
            return 1 - clear * clear
        thickness = self.fog_density * max(0.0, distance)  # exponential-squared fog
        return 1 - exp(-thickness * thickness)

    def fog_varies_over(self, radius: float) -> bool:
        """Whether a mesh is so large that each of its faces needs a fog of its own."""
        if self.fog_range:
            return radius > 0.03 * (self.fog_range[1] - self.fog_range[0])
        return radius * self.fog_density > 0.6

    def colour_of(self, colour: Colour, normal: Vector, distance: float) -> Colour:
        """How a mesh's face looks: its own colour times the light, and then the fog."""
        light = self.light_on(normal)
        red, green, blue = (min(255.0, a * b) for a, b in zip(colour, light, strict=True))
        return lerp((red, green, blue), self.fog, self.fog_at(distance))

    def darkness(self, normal: Vector) -> float:
        """The fraction of white light that a wall lacks.

        Only the browser knows the colours in a wall's picture, so we cannot multiply them by the
        light. We mix in this much of a dark colour instead. Green counts, as the eye sees it best.
        """
        return max(0.0, 1 - self.light_on(normal)[1])


# With the sun alone, all walls that face away from it look alike and their corners vanish. So the
# sky's light comes from above and from another side.
DAYLIGHT = Lighting(
    sky=(0.84, 0.84, 0.84),
    ground=(0.64, 0.64, 0.64),
    sun=(0.33, 0.33, 0.33),
    to_sun=scale(SUN, -1),
    to_sky=(0.55, -0.7, -0.45),
    fog_range=(250, VIEW_DISTANCE),  # px
)

# The tutorial's: the same ambient light from all sides, and no fog.
CLASSIC_LIGHT = Lighting(
    sky=(0.8, 0.8, 0.8), ground=(0.8, 0.8, 0.8), sun=(0.2, 0.2, 0.2), to_sun=scale(SUN, -1)
)
