"""The sky and the light that a scene starts with, and a check of those that an author gives."""

from pyengine.api.solids import PIXELS_PER_METRE
from pyengine.api.things.colours import next_colour
from pyengine.api.vector import three_numbers
from pyengine.errors import Message
from pyengine.geometry.vector import lerp
from pyengine.level.document import number
from pyengine.scene.colour import Colour, rgb
from pyengine.scene.light import Lighting
from pyengine.scene.themes import Theme

SKY = "#8cc4f6"
# The shade is bright, so that colours stay clear.
LIGHTING = Lighting((0.8, 0.8, 0.84), (0.64, 0.62, 0.64), (0.38, 0.36, 0.31), fog_density=0.015)


def lighting_under(sky: Colour, theme: Theme | None = None) -> Lighting:
    """The light until the author sets one. `theme` is that of the scene's level, if it has one.

    The fog is paler than the author's sky, and more so by day than by night.
    """
    lighting = LIGHTING
    if theme:
        start, end = (px / PIXELS_PER_METRE for px in theme.lighting.fog_range or ())
        lighting = theme.lighting._replace(fog_range=(start, end))
        if sky == rgb(SKY):  # the theme's own sky shows
            return lighting
    whiteness = (sky[0] + sky[1] + sky[2]) / (3 * 255)
    red, green, blue = map(round, lerp(sky, (255, 255, 255), whiteness))
    return lighting._replace(fog=(red, green, blue))


def checked_lighting(lighting: Lighting, before: Lighting) -> Lighting:
    lights = (three_numbers(light, Message("a light")) for light in lighting[:4])
    fog, density = (
        next_colour(lighting.fog, before.fog),
        number(lighting.fog_density, "fog_density"),
    )
    return Lighting._make((*lights, fog, density, *lighting[6:]))
