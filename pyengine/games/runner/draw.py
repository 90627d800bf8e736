"""What the mountain looks like at one moment.

The ball stays still, on top of a sphere that turns towards the camera. Zero is the ground under it.
"""

from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from math import cos, degrees, sin, sqrt
from typing import NamedTuple

from pyengine.games.game import TICKS_PER_SECOND, Counter, Frame, View
from pyengine.games.runner.meshes import CIRCUMFERENCE, GROUND, SEGMENTS, runner_meshes, tree_meshes
from pyengine.games.runner.regions import Colours, Trees, colours_at, trees_at
from pyengine.games.runner.rules import BALL_RADIUS, LOG_RADIUS, WORLD_RADIUS, RunnerRules
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.rotation import turned_axes
from pyengine.geometry.vector import Vector, advance, distance, dot, lerp, subtract, unit
from pyengine.scene.camera import Camera
from pyengine.scene.colour import Colour, css
from pyengine.scene.detail import HIGH, LOW, MEDIUM, detail_fade
from pyengine.scene.divs import Div, Divs
from pyengine.scene.ghosts import NameTag, flat_ghost, name_tags
from pyengine.scene.light import Lighting
from pyengine.scene.meshes.effects import Particles, shadow
from pyengine.scene.meshes.mesh import Mesh, MeshInstance
from pyengine.scene.meshes.painter import Painter
from pyengine.scene.meshes.projection import Projection
from pyengine.words import say

CENTRE: Vector = (0, WORLD_RADIUS, 0)
IN_SIGHT = (-2.8, 15.0)  # along the track from the ball; beyond that, the horizon hides all
LOD_DEPTHS = (8.2, 11.8)  # depths at which the fog is thick enough to hide a change of mesh
LOD_BIAS = 6.0  # how much nearer those are at the least detail
CLOSE = 5.5  # nearer than this, things need a full depth sort
GHOST_SIZE = 0.48
GHOST_IN_SIGHT = (-1.4, 8.0)  # along the track from the ball: not too near, nor over the horizon

BURST = Particles(20, speed=3.2, size=0.13, lifetime=1.5, gravity=4)
SPRAY = Particles(12, speed=0.9, size=0.04, lifetime=0.35, gravity=3)
WHITE = (255, 255, 255)


class Placed(NamedTuple):
    """Something on the mountain, and a simpler mesh for its shadow."""

    instance: MeshInstance
    caster: Mesh
    foot: Vector
    shadow_strength: float  # from 0, for no shadow, to 1


def show(game: RunnerRules, view: View) -> Frame:
    x, along, height = lerp(game.previous, (game.x, game.along, game.height), view.blend)
    seconds = (game.ticks - 1 + view.blend) / TICKS_PER_SECOND
    camera = Camera((0.45 * x, -1.7, 2.7), 15, 0)
    projection = Projection.perspective(camera, view.window, 60)
    detail = view.detail
    things = [
        *_forest_in_view(along, projection, detail),
        *_obstacles(game, along, projection, detail),
    ]
    if not game.hit_at or view.reduced_motion:
        things.append(_ball(x, along, height, detail))

    # Painter's algorithm. What is past the horizon goes first, so that the ground covers its foot.
    # Far things stand well apart, and their distance is enough to put them in order.
    things.sort(key=lambda thing: -distance(thing.foot, projection.eye))
    eye = subtract(projection.eye, CENTRE)
    beyond = sum(dot(subtract(thing.foot, CENTRE), eye) < WORLD_RADIUS**2 for thing in things)
    close = max(beyond, sum(distance(thing.foot, projection.eye) > CLOSE for thing in things))
    instances = [thing.instance for thing in things]
    colours = colours_at(along)
    lighting = colours.lighting
    painter = Painter(projection, lighting)
    painter.paint_in_order(instances[:beyond])
    painter.lighting = _light_on_ground(colours)
    painter.paint_in_order(_ground(along))
    painter.lighting = lighting
    for thing in things[beyond:]:
        _paint_shadow(painter, thing, colours.shadow)
    painter.paint_in_order(instances[beyond:close])
    painter.paint(instances[close:])

    if game.hit_at and not view.reduced_motion:
        age = seconds - game.hit_at / TICKS_PER_SECOND
        painter.paint_particles(BURST.burst((x, -height - BALL_RADIUS, 0), age), (176, 204, 240))
    elif not (height or view.reduced_motion or detail < MEDIUM):
        spray = SPRAY.stream((x, -0.03, 0.15), seconds, wind=(0, 0, 2.5))
        painter.paint_particles(spray, lerp(colours.ground, WHITE, 0.8))

    stage = painter.render(
        css(colours.fog), _backdrop(colours), _ghosts(game, along, projection, view)
    )
    notice = say(f"runner.hint.{view.device}") if game.ticks < 170 else None
    return Frame(stage, [Counter("score", game.score)], None, notice)


@lru_cache(1)
def _backdrop(colours: Colours) -> Divs:
    """From the back: the sky, and then rows of hills that fade into the fog. See runner.css."""
    layers = {
        "sky": colours.sky,
        "stars": colours.stars,
        "sun": colours.sun,
        "peaks": colours.peaks,
        "tops": colours.peak_tops,
        "far-hills": lerp(colours.peaks, colours.fog, 0.45),
        "near-hills": lerp(colours.peaks, colours.fog, 0.75),
    }
    return {
        f"layer{n}": Div(f"runner-{name}", {"color": css(colour)})
        for n, (name, colour) in enumerate(layers.items())
        if name != "stars" or colour != colours.sky
    }


@lru_cache(1)
def _light_on_ground(colours: Colours) -> Lighting:
    """Colouring the light is far quicker than colouring each of the ground's faces again."""
    red, green, blue = (wanted / grey for wanted, grey in zip(colours.ground, GROUND, strict=True))
    sky, ground, sun = ((r * red, g * green, b * blue) for r, g, b in colours[:3])
    return colours.lighting._replace(sky=sky, ground=ground, sun=sun)


def _ghosts(game: RunnerRules, along: float, projection: Projection, view: View) -> Divs:
    """For the overlay. One that has crashed stays where it is, and so is soon left behind."""
    figures: dict[tuple[int, int, int], tuple[str, Div]] = {}
    tags = []
    for number, ghost in enumerate(view.ghosts):
        if not (other := ghost.game):
            continue
        now = (other.x, other.along, other.height)
        x, place, height = lerp(other.previous, now, 1 if ghost.has_ended else view.blend)
        if not GHOST_IN_SIGHT[0] < place - along < GHOST_IN_SIGHT[1]:
            continue
        in_view = projection.to_view(advance(*_on_mountain(x, place - along), BALL_RADIUS + height))
        (right, down), size = projection.project(in_view), GHOST_SIZE * projection.zoom / in_view[2]
        if other is not game:
            strength = min(1.0, 0.4 + abs(x - game.x))  # fainter where it covers the ball
            figure = flat_ghost((right, down), size, ghost.colour, strength)
            spot = (round(2 * x), round(2 * height), round(place))
            figures.setdefault(spot, (f"ghost{number}", figure))  # a pile of them would be solid
        tags.append(NameTag(ghost.name, ghost.colour, (right, down - size / 2)))
    return dict(figures.values()) | name_tags(tags, view.window)


def _on_mountain(x: float, ahead: float) -> tuple[Vector, Vector]:
    """The point of the ground that is this far across and ahead, and the direction up from it."""
    across, turn = x / WORLD_RADIUS, ahead / WORLD_RADIUS
    ring = sqrt(1 - across * across)
    up = (across, -ring * cos(turn), -ring * sin(turn))
    return advance(CENTRE, up, WORLD_RADIUS), up


def _ground(along: float) -> Iterator[MeshInstance]:
    axes = turned_axes(-degrees(along / WORLD_RADIUS), 0, 0)
    first = int((along - 2.5) / CIRCUMFERENCE * SEGMENTS // 1)
    for segment in range(first + 3, first - 1, -1):
        yield MeshInstance(runner_meshes().slopes[segment % SEGMENTS], CENTRE, axes)


def _forest_in_view(along: float, projection: Projection, detail: float) -> Iterator[Placed]:
    forest = runner_meshes().forest
    nearest = (along + IN_SIGHT[0]) % CIRCUMFERENCE
    first, last = (bisect(forest, (nearest + more,)) for more in (0, IN_SIGHT[1] - IN_SIGHT[0]))
    for place, x, size, down_to in forest[first:last]:
        if fraction := detail_fade(detail, down_to):  # one that is left out shrinks away
            ahead = place - nearest + IN_SIGHT[0]
            kind = trees_at(along + ahead, x)
            yield _tree(kind, x, ahead, size * fraction, x, projection, detail)


def _obstacles(
    game: RunnerRules, along: float, projection: Projection, detail: float
) -> Iterator[Placed]:
    for kind, lane, place in game.obstacles:
        ahead = place - along
        if ahead > IN_SIGHT[1]:
            break
        trees = trees_at(place, place + lane)
        if kind == "tree":
            yield _tree(trees, lane, ahead, 1, place + lane, projection, detail)
        else:
            foot, up = _on_mountain(lane, ahead)
            axes = turned_axes(degrees(ahead / WORLD_RADIUS), 0, 90)
            log = MeshInstance(tree_meshes(trees).log, advance(foot, up, LOG_RADIUS), axes)
            yield Placed(log, log.mesh, foot, detail_fade(detail, MEDIUM))


def _tree(
    kind: Trees,
    x: float,
    ahead: float,
    size: float,
    seed: float,
    projection: Projection,
    detail: float,
) -> Placed:
    foot, _ = _on_mountain(x, ahead)
    depth = projection.to_view(foot)[2] + LOD_BIAS * (1 - min(1.0, detail / HIGH))
    meshes = tree_meshes(kind)
    mesh = meshes.trees[(depth > LOD_DEPTHS[0]) + (depth > LOD_DEPTHS[1])]
    # Turned about its trunk by an angle that looks random, and then tilted with the ground.
    x, z, lean = cos(seed * 1000), sin(seed * 1000), ahead / WORLD_RADIUS
    down, out = cos(lean), sin(lean)
    axes = ((x, z * out, -z * down), (0, down, out), (z, -x * out, x * down))
    tree = MeshInstance(mesh, foot, axes, size)
    return Placed(tree, meshes.caster, foot, detail_fade(detail, MEDIUM))


def _ball(x: float, along: float, height: float, detail: float) -> Placed:
    bounce = 0 if height else 0.035 * abs(sin(along * 0.9))
    # At its true rate of roll it would be a blur, so it turns more slowly.
    axes = turned_axes(along * 55, 0, x * 40)
    mesh = runner_meshes().ball if detail >= LOW else runner_meshes().simple_ball
    ball = MeshInstance(mesh, (x, -BALL_RADIUS - height - bounce, 0), axes)
    return Placed(ball, runner_meshes().simple_ball, (x, 0, 0), 1)


def _paint_shadow(painter: Painter, thing: Placed, colour: Colour) -> None:
    """Worked out on a flat ground, and then bent down onto the round one."""
    fog = painter.lighting.fog_at(distance(thing.foot, painter.projection.eye))
    strength = 0.56 * (0.62 - fog) * thing.shadow_strength
    if strength <= 0 or not painter.projection.in_frustum(thing.foot, 2 * thing.instance.size):
        return
    tilt = 90 - degrees(thing.foot[2] / WORLD_RADIUS)
    ground = Rectangle(thing.foot, *turned_axes(tilt, 0, 0), 1, 1)
    outline = shadow(thing.instance._replace(mesh=thing.caster), ground, painter.lighting.to_sun)
    outwards = (unit(subtract(ground.to_world(*corner), CENTRE)) for corner in outline)
    painter.paint_flat(
        [advance(CENTRE, direction, WORLD_RADIUS) for direction in outwards], colour, strength
    )
