"""From world coordinates into a rectangle's own space: a change of basis."""

from collections.abc import Sequence
from random import Random

from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import turned_axes
from pyengine.geometry.vector import ZERO, Vector, add, advance, scale, subtract
from pyengine.lessons.engine.answers import Inputs, parts
from pyengine.lessons.engine.exercise import Call, Exercise, Overview, SceneSetup, floor, painted
from pyengine.lessons.engine.markers import arrow, facing
from pyengine.lessons.engine.scripts import WALL, Function, flight
from pyengine.level.item_kinds import COIN
from pyengine.scene import models
from pyengine.scene.camera import Camera
from pyengine.scene.divs import Divs

UNTURNED = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
SIDEWAYS = ((0, 0, -1), (0, 1, 0), (1, 0, 0))
LYING = ((1, 0, 0), (0, 0, 1), (0, -1, 0))
ARROW_COLOURS = ("#f0323c", "#12a150", "#2563ff")  # across, down, normal
LONGEST_ARROW = 1500  # px
TARGET = models.coin(COIN.colour, COIN.colour).divs(1)


def engine(point: Vector, centre: Vector, across: Vector, down: Vector, normal: Vector) -> Vector:
    return Rectangle(centre, across, down, normal, 1, 1).to_own(point)


def random_inputs(random: Random) -> Inputs:
    point, centre = (tuple(random.randint(-1000, 1000) for _ in "xyz") for _ in range(2))
    return point, centre, *turned_axes(*(random.uniform(-180, 180) for _ in "xyz"))


def turned_back(point: Vector, centre: Vector, *axes: Vector) -> Vector:
    x, y, z = map(scale, axes, subtract(point, centre))
    return add(add(x, y), z)


def markers(calls: Sequence[Call], camera: Camera) -> Divs:
    """Three arrows, end to end from the centre, show the answer. They should meet the coin."""
    point, lengths = (
        (calls[-1].inputs[0], parts(calls[-1].answer)) if calls else (flight(0), [70] * 3)
    )
    divs = {"target": facing(TARGET, point, 44, camera)}
    start = advance(WALL.centre, WALL.normal, 6)
    for number, (axis, length, colour) in enumerate(
        zip(WALL[1:4], lengths, ARROW_COLOURS, strict=True)
    ):
        end = advance(start, axis, max(-LONGEST_ARROW, min(length, LONGEST_ARROW)))
        divs |= arrow(f"arrow{number}", start, end, colour, camera)
        start = end if calls else start
    return divs


MISTAKES: dict[str, Function] = {
    "unchanged": lambda point, *_: point,
    "no-centre": lambda point, _, *axes: engine(point, ZERO, *axes),
    "backwards": lambda point, centre, *axes: engine(centre, point, *axes),
    "centre-added": lambda point, centre, *axes: engine(point, scale(centre, -1), *axes),
    "unturned": lambda point, centre, *_: subtract(point, centre),
    "turned-back": turned_back,
}

EXERCISE = Exercise(
    "to_own",
    ("point", "centre", "across", "down", "normal"),
    "triple",
    engine,
    [
        *(
            ((10, 20, 30), centre, *axes)
            for axes in (UNTURNED, SIDEWAYS, WALL[1:4], LYING)
            for centre in (ZERO, (100, 0, 0), (100, 50, -200))
        ),
        (WALL.centre, *WALL[:4]),
    ],
    random_inputs,
    MISTAKES,
    SceneSetup(
        [floor(1000), painted(WALL, "#f0c0ff")._replace(opacity=0.8)],
        Overview(Camera((60, -40, 130), 30, 80), 900, 620),
        watched=(0, 75),
        markers=markers,
    ),
)
