"""Level of detail for a crowd of balls. Only the largest on the screen keep their faces.

    largest  |  mesh  |  mesh that fades, over an impostor  |  with patches  |  plain  |  smallest

Each look fades into the next over a range of sizes. The ranges move slowly, to keep to a budget.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from math import dist, sqrt
from operator import attrgetter

from pyengine.api.drawing.changes import Changes
from pyengine.api.things.mesh_thing import MeshThing
from pyengine.scene.meshes.bsp.scenery import Scenery, Sight
from pyengine.scene.meshes.bsp.spheres import SOLID, Sphere, Spheres
from pyengine.scene.meshes.impostors import ImpostorPainter
from pyengine.scene.meshes.mesh import MeshInstance
from pyengine.scene.meshes.occlusion import Occlusion
from pyengine.scene.meshes.painter import Painter
from pyengine.scene.meshes.primitives import BallMesh

CROWD, NO_CROWD = 48, 32  # balls: a crowd begins above the first number, and ends below the second
GIANT = 4  # a ball this many times as large as the usual one is scenery, such as a hill
MESHES, PATCHED = 14, 40  # the budgets, in balls. The lowest detail has half.
FADE = 1.25  # a look is whole at this many times the size where it begins
STEP = 1.03  # how many times larger or smaller that size may become in one frame
SMALLEST, SMALLEST_IF_SLOW = 4.0, 20.0  # px of radius; a smaller ball is a plain impostor


class FadeRange:
    """The sizes over which a look fades in."""

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self.start = 0.0  # px of radius

    def update(self, sizes: Sequence[float], detail: float) -> None:
        """`sizes` has the largest first. Twice the budget is never passed, even for a moment."""
        budget = _at_detail(self._budget, detail)
        smallest = SMALLEST * detail + SMALLEST_IF_SLOW * (1 - detail)
        wanted, least = (max([smallest, *sizes[n : n + 1]]) for n in (budget, 2 * budget))
        start = self.start or wanted
        self.start = max(least, start / STEP, min(wanted, start * STEP))

    def strength(self, size: float) -> float:
        return max(0.0, min(1.0, (size / self.start - 1) / (FADE - 1)))


class BallCrowd:
    def __init__(self) -> None:
        self._balls: dict[MeshThing, MeshInstance] = {}  # all that are visible
        self._members: dict[MeshThing, MeshInstance] = {}
        self._largest_radius = 0.0  # of a member, in metres; 0 while there is no crowd
        self._counted = 0  # balls, when that was chosen
        self._meshes, self._patches = FadeRange(MESHES), FadeRange(PATCHED)
        self.casters: list[MeshInstance] = []  # those that have a shadow in this frame

    def take_from(self, changes: Changes) -> Changes:
        """Keep the balls, if there are many. Gives the changes to all other things."""
        balls, members = self._balls, self._members
        for thing, shape in changes.items():
            if shape and isinstance(shape.mesh, BallMesh):
                balls[thing] = shape
            else:
                balls.pop(thing, None)
        if self._choose_members():
            changes = changes | balls

        others: Changes = {}
        for thing, shape in changes.items():
            if shape and thing in balls and shape.mesh.radius * shape.size < self._largest_radius:
                if thing not in members:
                    others[thing] = None
                members[thing] = shape
            else:
                members.pop(thing, None)
                others[thing] = shape
        return others

    def _choose_members(self) -> bool:
        """True if it has chosen again. It does when the number of balls has changed a lot."""
        count = len(self._balls)
        if count < (NO_CROWD if self._counted else CROWD):
            had_crowd, self._counted, self._largest_radius = self._counted > 0, 0, 0
            return had_crowd
        if self._counted / 2 < count < self._counted * 2:
            return False
        usual = sorted([ball.mesh.radius * ball.size for ball in self._balls.values()])[count // 2]
        self._counted, self._largest_radius = count, GIANT * usual
        return True

    def in_sight(
        self, sight: Sight, detail: float, scenery: Scenery
    ) -> tuple[Spheres, list[MeshInstance]]:
        """Those to paint whole, and the near ones that go into something and must be cut."""
        spheres = _culled(self._members.values(), sight)
        zoom = sight.projection.zoom
        by_size = sorted(spheres, key=lambda it: it.distance / it.radius)[: 2 * PATCHED + 1]
        sizes = [zoom * it.radius / it.distance for it in by_size]
        self._meshes.update(sizes, detail)
        self._patches.update(sizes, detail)
        self.casters = [it.instance for it in by_size[: _at_detail(MESHES, detail)]]

        pairs = zip(by_size, sizes, strict=True)
        near = [it for it, size in pairs if self._meshes.strength(size) == 1]
        cut = {id(it): it.instance for it in near if scenery.would_cut(it) or _overlaps(it, near)}
        whole = [it for it in spheres if id(it) not in cut] if cut else spheres
        whole.sort(key=attrgetter("distance"), reverse=True)
        return whole, [sight.simplified(ball) for ball in cut.values()]

    def paint(
        self, spheres: Spheres, painter: Painter, sight: Sight, walls: Occlusion | None
    ) -> None:
        """`walls` are those of the scene's level."""
        impostors = ImpostorPainter(painter.projection, painter.lighting, painter.numbers)
        plain = min(self._meshes.start, self._patches.start) / sight.projection.zoom

        def is_plain(it: Sphere) -> bool:
            return it.radius <= plain * it.distance and not (walls and _is_behind(walls, it))

        for are_plain, run in groupby(spheres, is_plain):
            if are_plain:
                impostors.paint(run)
                continue
            for sphere in run:
                if not (walls and _is_behind(walls, sphere)):
                    self._paint_in_detail(sphere, painter, impostors, sight)
                elif not walls.hides(sphere.instance):  # only a mesh can be cut
                    painter.paint_in_order([sight.simplified(sphere.instance)])

    def _paint_in_detail(
        self, sphere: Sphere, painter: Painter, impostors: ImpostorPainter, sight: Sight
    ) -> None:
        distance, _, radius, (_, _, depth), ball, ground = sphere
        size = sight.projection.zoom * radius / distance
        opacity = 0 if ground else self._meshes.strength(size)  # a whole mesh would not be sunk
        if depth < 1.5 * radius:
            opacity = 1  # an impostor cannot be clipped
        if opacity < 1:
            impostors.paint([sphere])
            if isinstance(ball.mesh, BallMesh) and ball.mesh.has_patches:
                impostors.paint_patches(sphere, self._patches.strength(size))
        if opacity > 0:
            painter.paint_in_order([sight.simplified(ball)._replace(opacity=opacity)])


def _at_detail(budget: int, detail: float) -> int:
    return round(budget * (0.5 + 0.5 * detail))


def _culled(balls: Iterable[MeshInstance], sight: Sight) -> Spheres:
    """`Sight.includes` for many balls, written out in full. One that the eye is in is left out."""
    projection, furthest = sight.projection, sight.furthest
    (ex, ey, ez), zoom, (width, height, *_) = projection.eye, projection.zoom, projection.window
    (a, b, c), (d, e, f), (g, h, i) = projection.right, projection.down, projection.ahead
    wide, tall, tiny = width / 2 / zoom, height / 2 / zoom, sight.smallest / zoom
    found = []
    for ball in balls:
        x, y, z = centre = ball[1]
        x, y, z = x - ex, y - ey, z - ez
        if 0 < (depth := x * g + y * h + z * i) < furthest:
            radius, right = ball[0].radius * ball[3], x * a + y * b + z * c
            if abs(right) - radius < wide * (depth + radius) and radius > tiny * depth:
                down, distance = x * d + y * e + z * f, sqrt(x * x + y * y + z * z)
                if abs(down) - radius < tall * (depth + radius) and distance > radius:
                    values = (distance, centre, radius, (right, down, depth), ball, None)
                    found.append(tuple.__new__(Sphere, values))  # twice as fast as Sphere(...)
    return found


def _is_behind(walls: Occlusion, sphere: Sphere) -> bool:
    """Wholly or in part."""
    return any(walls.in_front_of(sphere.centre, SOLID * sphere.radius))


def _overlaps(sphere: Sphere, others: Spheres) -> bool:
    return any(
        it is not sphere and dist(it.centre, sphere.centre) < SOLID * (it.radius + sphere.radius)
        for it in others
    )
