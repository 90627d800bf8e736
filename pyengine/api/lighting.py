"""The sky and the light that a scene starts with, and a check of those that an author gives."""

from pyengine.api.things.colours import next_colour
from pyengine.api.vector import three_numbers
from pyengine.errors import Message
from pyengine.geometry.vector import lerp
from pyengine.level.document import number
from pyengine.scene.colour import Colour
from pyengine.scene.light import Lighting

SKY = "#8cc4f6"
# The shade is bright, so that colours stay clear.
LIGHTING = Lighting((0.8, 0.8, 0.84), (0.64, 0.62, 0.64), (0.38, 0.36, 0.31), fog_density=0.015)


def lighting_under(sky: Colour) -> Lighting:
    """Its fog is paler than the sky, and more so by day than by night."""
    whiteness = (sky[0] + sky[1] + sky[2]) / (3 * 255)
    red, green, blue = map(round, lerp(sky, (255, 255, 255), whiteness))
    return LIGHTING._replace(fog=(red, green, blue))


def checked_lighting(lighting: Lighting, before: Lighting) -> Lighting:
    lights = (three_numbers(light, Message("a light")) for light in lighting[:4])
    fog, density = (
        next_colour(lighting.fog, before.fog),
        number(lighting.fog_density, "fog_density"),
    )
    return Lighting._make((*lights, fog, density, *lighting[6:]))
