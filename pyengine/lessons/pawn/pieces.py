"""What stands on the tabletop: the pawn, and the maze's own coins, keys and flag."""

from functools import cache

from pyengine.geometry.rotation import turned_axes
from pyengine.geometry.vector import Vector, advance
from pyengine.scene import models
from pyengine.scene.colour import rgb
from pyengine.scene.meshes.mesh import Mesh, MeshInstance
from pyengine.scene.meshes.painter import Painter
from pyengine.scene.meshes.primitives import lathe
from pyengine.scene.models import INK, SIZE, STEEL, Model, circle, star

BLUE, HURT = "#3f7dff", "#ff4d5e"
ARROW = "#ff8a1f"

# The maze's own outlines, in colours that need no browser to mix them.
_KEY, _FLAG, _PADLOCK = (
    models.key("#f5433b", "#f5433b"),
    models.flag("white", ""),
    models.padlock("#14b8c8", ""),
)
_STAR = [(kite, "#fff3a8") for kite in star(11, 26, 5)]
MODELS = {
    "coin": Model([(circle(42, 12), "#d98600"), (circle(35, 10), "#ffc21a")], _STAR),
    "key": Model(_KEY.body),
    "flag": Model(
        [(_FLAG.body[0][0], INK), _FLAG.body[1]], [(box, INK) for box, _ in _FLAG.decals]
    ),
    "padlock": Model(
        [(part, INK if c == STEEL else c) for part, c in _PADLOCK.body], _PADLOCK.decals[1:]
    ),
    "pad": models.pad("#2fd6e4"),
    "blot": Model([(circle(50, 8), INK)]),
    "arrow": Model(
        [([(0, -66), (34, -20), (-34, -20)], INK), ([(0, -59), (26, -24), (-26, -24)], ARROW)]
    ),
}


def paint_pawn(painter: Painter, foot: Vector, colour: str) -> None:
    painter.paint_in_order([MeshInstance(_pawn(colour), foot, size=0.9)])


def paint_lying(
    painter: Painter, name: str, centre: Vector, size: float, ry: float = 0, opacity: float = 1
) -> None:
    """Flat on the floor, with its top towards `ry`."""
    across, _, back = turned_axes(0, ry, 0)
    _paint_model(painter, MODELS[name], centre, (across, back), size, opacity)


def paint_standing(painter: Painter, name: str, centre: Vector, size: float) -> None:
    """Facing the eye."""
    _paint_model(
        painter, MODELS[name], centre, (painter.projection.right, painter.projection.down), size, 1
    )


def _paint_model(
    painter: Painter,
    model: Model,
    centre: Vector,
    axes: tuple[Vector, Vector],
    size: float,
    opacity: float,
) -> None:
    (across, down), unit = axes, size / SIZE
    for outline, colour in (*model.body, *model.decals):
        corners = [advance(advance(centre, across, x * unit), down, y * unit) for x, y in outline]
        painter.paint_flat(corners, rgb(colour), opacity)


@cache
def _pawn(colour: str) -> Mesh:
    """As in chess: a foot, a body, a collar and a head. Each is (radius, y) from the top down."""
    outlines = (
        [(0, -0.1), (0.17, -0.1), (0.22, -0.05), (0.22, 0)],
        [(0.06, -0.46), (0.15, -0.1)],
        [(0, -0.47), (0.13, -0.45), (0.13, -0.42)],
        [(0, -0.76), (0.1, -0.72), (0.145, -0.62), (0.11, -0.52), (0.05, -0.48)],
    )
    return Mesh.layered(lathe(line, [colour] * (len(line) - 1), sides=10) for line in outlines)
