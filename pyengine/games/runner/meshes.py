"""Runner's meshes: the mountain and what stands on it."""

from functools import cache
from itertools import product
from math import atan2, tau
from random import Random
from typing import NamedTuple

from pyengine.games.runner.regions import Trees
from pyengine.games.runner.rules import BALL_RADIUS, LOG_LENGTH, LOG_RADIUS, WORLD_RADIUS
from pyengine.geometry.vector import lerp
from pyengine.scene.detail import BARE, FULL, HIGH
from pyengine.scene.meshes.mesh import Mesh
from pyengine.scene.meshes.primitives import ball, dented_ball, lathe, rough_sphere

SEGMENTS = 40
CIRCUMFERENCE = tau * WORLD_RADIUS
GROUND = (200, 200, 200)  # grey: it gets its colour from the light that it is painted in
GREY_SNOW = (170, 186, 208)  # with few faces, a white ball would not show against the snow
CUT_WOOD = (226, 190, 130)


class ForestTree(NamedTuple):
    """One of those beside the track."""

    along: float
    x: float
    size: float
    down_to: float  # the least detail at which it is drawn in full


class TreeMeshes(NamedTuple):
    trees: tuple[Mesh, ...]  # levels of detail: simpler and simpler, with the same outline
    caster: Mesh  # just enough of a tree to cast its shadow
    log: Mesh


class RunnerMeshes(NamedTuple):
    ball: Mesh
    simple_ball: Mesh  # casts the ball's shadow, and is the ball at the least detail
    slopes: list[Mesh]  # the ground, a segment at a time
    forest: list[ForestTree]


@cache
def runner_meshes() -> RunnerMeshes:
    """Made when first asked for, so that the other games need not wait for them."""
    return RunnerMeshes(
        dented_ball(BALL_RADIUS, (0xE5, 0xF2, 0xF2)),
        ball(BALL_RADIUS, GREY_SNOW, detail=0),
        _slopes(),
        _forest(),
    )


@cache
def tree_meshes(trees: Trees) -> TreeMeshes:
    """Every shape is as tall and as wide as a fir, with no more faces. The foot is at zero."""
    half = LOG_LENGTH / 2
    profile = [(0, -half), (LOG_RADIUS, -half), (LOG_RADIUS, half), (0, half)]
    log = lathe(profile, [CUT_WOOD, trees.wood, CUT_WOOD], 6)
    match trees.shape:
        case "fir":
            meshes = (_fir(trees, 8, 5, capped=True), _fir(trees, 6, 3), _fir(trees, 4, 0))
            caster = [(0, -1.4), (0.46, -0.4), (0, 0)]
        case "round":
            meshes = (_round_tree(trees, 12, 5), _round_tree(trees, 4, 3), _round_tree(trees, 3, 0))
            caster = [(0, -1.4), (0.48, -0.9), (0, 0)]
        case "rock":
            meshes = (_rock(trees, 8, striped=True), _rock(trees, 8), _rock(trees, 4))
            caster = [(0, -1.4), (0.44, 0)]
    return TreeMeshes(meshes, lathe(caster, [trees.colour] * (len(caster) - 1), 4), log)


def _fir(trees: Trees, sides: int, trunk_sides: int, capped: bool = False) -> Mesh:
    """Three cones on a trunk, each drawn over the one below."""
    parts = _trunk(trees, trunk_sides)
    # From far away, the cap's colour mixes with the tree's.
    colour = trees.colour if capped else lerp(trees.colour, trees.top, 0.3)
    for tip, radius, base in ((-1.0, 0.5, -0.4), (-1.22, 0.38, -0.72), (-1.4, 0.25, -1.03)):
        parts.append(lathe([(0, tip), (radius, base)], [colour], sides))
        if capped:
            snow_line = (0.62 * radius, tip + 0.62 * (base - tip))
            parts.append(lathe([(0, tip), snow_line], [trees.top], sides))
    return Mesh.layered(parts)


def _round_tree(trees: Trees, sides: int, trunk_sides: int) -> Mesh:
    profile = [(0, -1.4), (0.38, -1.18), (0.5, -0.68), (0, -0.36)]
    crown = lathe(profile, [trees.top, trees.colour, trees.colour], sides)
    return Mesh.layered([*_trunk(trees, trunk_sides), crown])


def _rock(trees: Trees, sides: int, striped: bool = False) -> Mesh:
    stripe = [(0.3, -0.78), (0.33, -0.62)] if striped else []
    profile = [(0, -1.4), (0.2, -1.24), *stripe, (0.46, 0.04)]
    return lathe(profile, [trees.top, trees.colour] * (2 if striped else 1), sides)


def _trunk(trees: Trees, sides: int) -> list[Mesh]:
    return [lathe([(0.09, -0.5), (0.11, 0.03)], [trees.wood], sides)] if sides else []


def _slopes() -> list[Mesh]:
    sphere = rough_sphere(WORLD_RADIUS, SEGMENTS, 0.07, GROUND, seed=1)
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
