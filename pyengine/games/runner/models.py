"""The mountain and what stands on it."""

from functools import cache
from itertools import product
from math import atan2, tau
from random import Random
from typing import NamedTuple

from pyengine.games.runner.rules import BALL_RADIUS, LOG_LENGTH, LOG_RADIUS, WORLD_RADIUS
from pyengine.scene.detail import BARE, FULL, HIGH
from pyengine.scene.meshes.mesh import Mesh
from pyengine.scene.meshes.primitives import ball, lathe, rough_sphere

SEGMENTS = 40
ROUND_THE_WORLD = tau * WORLD_RADIUS
SNOW = (206, 219, 238)
SLUSH = (170, 186, 208)  # with few faces, a white ball would be lost against the snow
NEEDLES = (0x33, 0xFF, 0x33)
DUSTING = (235, 255, 250)
FROSTED = (105, 255, 105)  # the two together, from sky_sprite_style
BARK = (0x88, 0x66, 0x33)
WOOD = (226, 190, 130)


class Tree(NamedTuple):
    """One of those beside the track."""

    along: float
    x: float
    size: float
    down_to: float  # the least detail at which it is drawn in full


class Models(NamedTuple):
    ball: Mesh
    log: Mesh
    trees: tuple[Mesh, ...]  # ever simpler, for ever further off, with the same outline
    crown: Mesh  # just enough of a tree, and of the ball, to throw their shadows
    rough_ball: Mesh
    slopes: list[Mesh]  # the ground, a segment at a time
    forest: list[Tree]


@cache
def models() -> Models:
    """Made when first asked for, so that the other games need not wait for them."""
    half = LOG_LENGTH / 2
    log = [(0, -half), (LOG_RADIUS, -half), (LOG_RADIUS, half), (0, half)]
    return Models(
        ball(BALL_RADIUS, (0xE5, 0xF2, 0xF2)),
        lathe(log, [WOOD, BARK, WOOD], 6),
        (_tree(8, 5, snowy=True), _tree(6, 3, snowy=False), _tree(4, 0, snowy=False)),
        lathe([(0, -1.4), (0.46, -0.4), (0, 0)], [NEEDLES] * 2, 4),
        ball(BALL_RADIUS, SLUSH, detail=0),
        _slopes(),
        _forest(),
    )


def _tree(sides: int, trunk_sides: int, snowy: bool) -> Mesh:
    """Each tier flares out from inside the one above, which pinches it. The foot is at zero."""
    parts = [lathe([(0.09, -0.5), (0.11, 0.03)], [BARK], trunk_sides)] if trunk_sides else []
    for tip, radius, hem in ((-1.0, 0.5, -0.4), (-1.22, 0.38, -0.72), (-1.4, 0.25, -1.03)):
        parts.append(lathe([(0, tip), (radius, hem)], [NEEDLES if snowy else FROSTED], sides))
        if snowy:
            snow_line = (0.62 * radius, tip + 0.62 * (hem - tip))
            parts.append(lathe([(0, tip), snow_line], [DUSTING], sides))
    return Mesh.layered(parts)


def _slopes() -> list[Mesh]:
    sphere = rough_sphere(WORLD_RADIUS, SEGMENTS, 0.07, SNOW, seed=1)
    segments: list[list[int]] = [[] for _ in range(SEGMENTS)]
    for number, (x, y, z) in enumerate(sphere.middles):
        if abs(x) < 9:  # the rest is always over the horizon
            segments[int(atan2(-z, -y) / tau % 1 * SEGMENTS)].append(number)
    return [sphere.part(numbers) for numbers in segments]


def _forest() -> list[Tree]:
    """36 trees line each side of the track, and thinner rows of taller ones stand behind them."""
    dice = Random(2)
    rows = ((36, 2.1, 1.0, BARE), (40, 3.6, 1.35, HIGH), (38, 5.6, 1.75, FULL))
    trees: list[Tree] = []
    for side, (count, out, size, down_to) in product((-1, 1), rows):
        for n in range(count):
            along = (n + dice.uniform(0, 0.55)) / count * ROUND_THE_WORLD
            x = side * out * dice.uniform(1, 1.12)
            trees.append(Tree(along, x, size * dice.uniform(0.85, 1.15), down_to))
    # Twice round, so that any stretch of it is one slice of the list.
    return sorted(trees + [tree._replace(along=tree.along + ROUND_THE_WORLD) for tree in trees])
