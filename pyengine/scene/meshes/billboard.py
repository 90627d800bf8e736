"""Text in the world is a billboard: one flat face that is always turned to the eye.

It is sorted and hidden like any other mesh.
"""

from functools import lru_cache

from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import ZERO, Vector, scale
from pyengine.scene.colour import Colour
from pyengine.scene.meshes.mesh import Mesh, MeshInstance
from pyengine.scene.meshes.projection import Projection

# In metres. .label in stage.css has the same sizes, at 100 px to a metre.
LINE_HEIGHT = 0.4
FONT_SIZE = 0.3
PADDING = 0.12

NEAREST = 0.3  # of depth for each unit of size; any nearer, a few letters would fill the screen
SMALLEST = 3  # px of line height


def text_billboard(
    text: str, colour: Colour, position: Vector, size: float, projection: Projection
) -> MeshInstance | None:
    """None if there is nothing to read."""
    depth = projection.to_view(position)[2] / size
    if not (text.strip() and NEAREST < depth < projection.zoom * LINE_HEIGHT / SMALLEST):
        return None
    axes = (projection.right, projection.down, scale(projection.ahead, -1))
    return MeshInstance(_text_mesh(text, tuple(colour)), position, axes, size, lit=False)


def text_size(lines: list[str]) -> tuple[float, float]:
    """The width and height of a label that has room for them."""
    width = max(sum(map(_widest, line)) for line in lines) * FONT_SIZE + 2 * PADDING
    return width, len(lines) * LINE_HEIGHT


@lru_cache(4096)  # more than a scene can have
def _text_mesh(text: str, colour: Colour) -> Mesh:
    lines = text.expandtabs(4).splitlines()
    rectangle = Rectangle(ZERO, (1, 0, 0), (0, 1, 0), (0, 0, 1), *text_size(lines))
    mesh = Mesh(rectangle.corners(), [(range(4), colour)], in_order=True)
    return mesh.with_faces([mesh.faces[0]._replace(rectangle=rectangle, texture="\n".join(lines))])


def _widest(letter: str) -> float:
    """In font sizes. Only the browser knows the font, so this leaves room to spare."""
    if letter.isascii():
        return 1.0 if letter in "mwMW@%" else 0.75 if letter.isupper() else 0.68
    return 1.0 if letter < "\u0800" else 1.3  # Chinese letters and emoji come after this one
