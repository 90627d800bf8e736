"""Runner's meshes: the mountain and what stands on it."""

from functools import cache
from itertools import product
from math import atan2, tau
from random import Random
from typing import NamedTuple

from pyengine.games.runner.rules import BALL_RADIUS, LOG_LENGTH, LOG_RADIUS, WORLD_RADIUS
from pyengine.scene.detail import BARE, FULL, HIGH
from pyengine.scene.meshes.mesh import Mesh
from pyengine.scene.meshes.primitives import ball, dented_ball, lathe, rough_sphere

SEGMENTS = 40
CIRCUMFERENCE = tau * WORLD_RADIUS
SNOW = (206, 219, 238)
GREY_SNOW = (170, 186, 208)  # with few faces, a white ball would not show against the snow
NEEDLES = (0x33, 0xFF, 0x33)
TREE_SNOW = (235, 255, 250)
SNOWY_NEEDLES = (105, 255, 105)  # the two together, from far away
BARK = (0x88, 0x66, 0x33)
WOOD = (226, 190, 130)


class ForestTree(NamedTuple):
    """One of those beside the track."""

    along: float
    x: float
    size: float
    down_to: float  # the least detail at which it is drawn in full


class RunnerMeshes(NamedTuple):
    ball: Mesh
    log: Mesh
    trees: tuple[Mesh, ...]  # levels of detail: simpler and simpler, with the same outline
    tree_caster: Mesh  # just enough of a tree to cast its shadow
    simple_ball: Mesh  # casts the ball's shadow, and is the ball at the least detail
    slopes: list[Mesh]  # the ground, a segment at a time
    forest: list[ForestTree]


@cache
def runner_meshes() -> RunnerMeshes:
    """Made when first asked for, so that the other games need not wait for them."""
    half = LOG_LENGTH / 2
    log = [(0, -half), (LOG_RADIUS, -half), (LOG_RADIUS, half), (0, half)]
    return RunnerMeshes(
        dented_ball(BALL_RADIUS, (0xE5, 0xF2, 0xF2)),
        lathe(log, [WOOD, BARK, WOOD], 6),
        (_tree(8, 5, snowy=True), _tree(6, 3, snowy=False), _tree(4, 0, snowy=False)),
        lathe([(0, -1.4), (0.46, -0.4), (0, 0)], [NEEDLES] * 2, 4),
        ball(BALL_RADIUS, GREY_SNOW, detail=0),
        _slopes(),
        _forest(),
    )


def _tree(sides: int, trunk_sides: int, snowy: bool) -> Mesh:
    """Three cones on a trunk, each drawn over the one below. The foot is at zero."""
    parts = [lathe([(0.09, -0.5), (0.11, 0.03)], [BARK], trunk_sides)] if trunk_sides else []
    for tip, radius, base in ((-1.0, 0.5, -0.4), (-1.22, 0.38, -0.72), (-1.4, 0.25, -1.03)):
        parts.append(
            lathe([(0, tip), (radius, base)], [NEEDLES if snowy else SNOWY_NEEDLES], sides)
        )
        if snowy:
            snow_line = (0.62 * radius, tip + 0.62 * (base - tip))
            parts.append(lathe([(0, tip), snow_line], [TREE_SNOW], sides))
    return Mesh.layered(parts)


def _slopes() -> list[Mesh]:
    sphere = rough_sphere(WORLD_RADIUS, SEGMENTS, 0.07, SNOW, seed=1)
    segments: list[list[int]] = [[] for _ in range(SEGMENTS)]
    for number, (x, y, z) in enumerate(sphere.centroids):
        if abs(x) < 9:  # the rest is always over the horizon
            segments[int(atan2(-z, -y) / tau % 1 * SEGMENTS)].append(number)
    return [sphere.part(numbers) for numbers in segments]


def _forest() -> list[ForestTree]:
    """36 trees line each side of the track, and thinner rows of taller ones stand behind them."""
    rng = Random(2)
    rows = ((36, 2.1, 1.0, BARE), (40, 3.6, 1.35, HIGH), (38, 5.6, 1.75, FULL))
    trees: list[ForestTree] = []
    for side, (count, out, size, down_to) in product((-1, 1), rows):
        for n in range(count):
            along = (n + rng.uniform(0, 0.55)) / count * CIRCUMFERENCE
            x = side * out * rng.uniform(1, 1.12)
            trees.append(ForestTree(along, x, size * rng.uniform(0.85, 1.15), down_to))
    # Twice round, so that any stretch of it is one slice of the list.
    return sorted(trees + [tree._replace(along=tree.along + CIRCUMFERENCE) for tree in trees])
