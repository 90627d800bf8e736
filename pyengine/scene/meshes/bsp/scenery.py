"""The scenery is all that is at rest. It is cut and sorted once, and kept in a BSP tree.

In each frame the meshes that move are put into a copy of that tree, and then we walk through it.
"""

from collections.abc import Iterable, Sequence
from math import dist
from typing import NamedTuple

from pyengine.geometry.grid import Bounds, SpatialGrid
from pyengine.geometry.vector import ZERO, Vector
from pyengine.scene.meshes.balls import has_simpler, simpler
from pyengine.scene.meshes.bsp.blocks import (
    BOTTOM,
    BlockGrid,
    are_same_size,
    covered_side,
    is_block,
)
from pyengine.scene.meshes.bsp.fragment import Fragment, WorldMesh
from pyengine.scene.meshes.bsp.spheres import (
    Sphere,
    Spheres,
    among,
    by_distance,
    near_and_far,
    needs_cutting,
)
from pyengine.scene.meshes.bsp.tree import BspNode, TimeSlice, inserted, without
from pyengine.scene.meshes.bsp.uncut import MAX_PAIRED, far_to_near_uncut, sorted_uncut
from pyengine.scene.meshes.mesh import Mesh, MeshInstance
from pyengine.scene.meshes.projection import Projection

SMALLEST_CELL = 2  # metres
CHANGES_TO_REBUILD = 48
AT_ONCE = 48  # blocks that are uncovered together
SWEEP_WORK = 100  # for each moving mesh; see TimeSlice


class Sight(NamedTuple):
    """What is worth drawing."""

    projection: Projection
    furthest: float  # metres; beyond this there is only fog
    smallest: float  # px of radius
    smallest_ball: float  # px of radius; a smaller ball is drawn with fewer faces

    def is_far(self, centre: Vector, radius: float) -> bool:
        """For a ball."""
        eye, zoom = self.projection.eye, self.projection.zoom
        return 0 < radius * zoom < self.smallest_ball * dist(centre, eye)

    def simplified(self, instance: MeshInstance) -> MeshInstance:
        mesh = instance.mesh
        is_simple = self.is_far(instance.position, mesh.radius * instance.size) and has_simpler(
            mesh
        )
        return instance._replace(mesh=simpler(mesh)) if is_simple else instance

    def includes(self, centre: Vector, radius: float) -> bool:
        """Frustum culling, and detail culling. It runs often, so it is written out in full."""
        projection = self.projection
        (x, y, z), (ex, ey, ez), (a, b, c) = centre, projection.eye, projection.ahead
        x, y, z = x - ex, y - ey, z - ez
        depth, zoom = x * a + y * b + z * c, projection.zoom
        if not -radius < depth < self.furthest + radius or radius * zoom < self.smallest * depth:
            return False
        (a, b, c), (d, e, f), (width, height, *_) = (
            projection.right,
            projection.down,
            projection.window,
        )
        spread = (depth + radius) / zoom / 2
        return (
            abs(x * a + y * b + z * c) - radius < width * spread
            and abs(x * d + y * e + z * f) - radius < height * spread
        )


class Scenery:
    def __init__(self) -> None:
        self._grid: SpatialGrid[WorldMesh] = SpatialGrid(smallest_cell=SMALLEST_CELL)
        self._fragments: dict[WorldMesh, Fragment | None] = {}  # None if all its faces are hidden
        self._blocks = BlockGrid()
        self._uncovered: list[WorldMesh] = []  # blocks that may show more, since another has gone
        self._updated: dict[WorldMesh, None] = {}
        self._tree: BspNode | None = None
        self._next_tree: BspNode | None = None  # it takes the place of the tree once it is built
        self._changes = 0  # since the tree was built

    def add(self, meshes: Sequence[WorldMesh], time: TimeSlice) -> None:
        blocks = list(filter(is_block, meshes))
        for block in blocks:
            self._blocks.add(block)
        covered = self._blocks.covered_by(blocks) if self._fragments else []
        for mesh in meshes:
            self._grid.insert(mesh.bounds, mesh)
        self._update([*meshes, *covered], time)

    def remove(self, meshes: Sequence[WorldMesh]) -> None:
        for mesh in meshes:
            self._grid.remove(mesh)
            del self._fragments[mesh]
            if mesh in self._blocks:
                self._uncovered += self._blocks.remove(mesh)
        self._tree, self._next_tree = without(self._tree, meshes), without(self._next_tree, meshes)

    def build(self, time: TimeSlice) -> None:
        """Do as much as there is time for of the work that changes have left."""
        self._uncovered = [mesh for mesh in dict.fromkeys(self._uncovered) if mesh in self._blocks]
        while self._uncovered and time.left > 0:
            self._update(self._uncovered[:AT_ONCE], time)
            del self._uncovered[:AT_ONCE]
        if self._tree:
            self._tree.build(time)

    def rebuild(self, time: TimeSlice) -> None:
        """Many changes make a tree uneven, and cut more than a new one would. So make a new one."""
        if self._changes > CHANGES_TO_REBUILD and not self._next_tree and time.left > 0:
            self._next_tree = inserted(None, list(filter(None, self._fragments.values())), time)
            self._changes = 0
        if self._next_tree and self._next_tree.build(time):
            self._tree, self._next_tree = self._next_tree, None

    def take_updated(self) -> list[WorldMesh]:
        """Those that have been added since the last call, or whose neighbours have changed."""
        updated, self._updated = self._updated, {}
        return [mesh for mesh in updated if mesh in self._fragments]

    def as_one_mesh(self) -> Mesh | None:
        """All of it, once it has been built."""
        return self._tree.as_one_mesh(ZERO).mesh if self._tree and self._tree.is_finished else None

    def around(self, point: Vector) -> list[WorldMesh]:
        """The meshes that a point is inside."""
        return [mesh for mesh in self._grid.touching(Bounds(point, point)) if mesh.contains(point)]

    def casts_shadow(self, mesh: WorldMesh) -> bool:
        """Of equal blocks that lie together, only those at the foot of a wall get a shadow.

        Otherwise a world of blocks would need hundreds.
        """
        fragment = self._fragments[mesh]
        if not fragment or mesh not in self._blocks or len(fragment.faces) == 6:
            return bool(fragment)
        beside = {it: covered_side(mesh.bounds, it.bounds) for it in self._blocks.beside(mesh)}
        equals = {side for other, side in beside.items() if are_same_size(mesh, other)} - {None}
        is_in_wall = any(face.normal[1] == 0 for face in fragment.faces)
        return not equals or (is_in_wall and BOTTOM in set(beside.values()) - equals)

    def would_cut(self, sphere: Sphere) -> bool:
        return needs_cutting(sphere, self._tree)

    def far_to_near(
        self, moving: Sequence[Fragment], spheres: Spheres, sight: Sight, time: TimeSlice
    ) -> list[MeshInstance | Spheres]:
        """All that may show. We go from near to far, so the nearest cuts get the time first."""
        eye = sight.projection.eye
        found: list[MeshInstance | Spheres] = []
        tree = inserted(self._tree, moving, time, to_keep=False)
        sweeps = TimeSlice(SWEEP_WORK * (len(moving) + 20))  # a gap costs far less than a cut
        waiting = [(tree, spheres)]
        while waiting:
            node, spheres = waiting.pop()
            if not (node and sight.includes(node.centre, node.radius)):
                found += [spheres] if spheres else []
                continue
            if node.is_batch and not spheres:
                found.append(node.batch(sight.is_far(node.centre, node.ball_radius)))
                continue
            is_pile = _is_pile(node.fragments)
            if not is_pile:
                node.divide(sweeps, may_cut=False)
            if not (node.children or node.shown):
                # Boxes that lean on each other have no gap along x, y or z, but need no cuts.
                if is_pile or node.is_heap or time.left <= 0:
                    uncut = far_to_near_uncut(node.fragments, spheres, sight.projection)
                    found += reversed(list(uncut))
                    continue
                if _are_mostly_boxes(node.fragments):
                    in_order, is_right = sorted_uncut(node.fragments, sight.projection)
                    if is_right:
                        found += reversed(list(by_distance(in_order, spheres, eye)))
                        continue
                node.divide(time)
            if node.children:
                plane, near, far = node.children
                if plane.distance(eye) <= 0:
                    plane, near, far = plane.flipped(), far, near
                before, behind = near_and_far(spheres, plane, far, eye) if spheres else ([], [])
                waiting += ((far, behind), (near, before))
            elif node.shown:
                found += reversed(list(among(node.shown, spheres, eye)))
            else:
                waiting.append((node, spheres))  # time ran out
        return found[::-1]

    def _update(self, meshes: Iterable[WorldMesh], time: TimeSlice) -> None:
        """Put these in the tree, or put them in again if other faces of theirs are hidden now."""
        old, new = [], []
        for mesh in meshes:
            self._updated[mesh] = None
            before = self._fragments.get(mesh)
            after = self._fragments[mesh] = self._without_hidden_faces(mesh)
            if not (before and after and before.faces == after.faces):
                old += [mesh] if before else []
                new += [after] if after else []
            time.left -= 150
        self._changes += sum([1 + int(fragment.size) for fragment in new]) if self._tree else 0
        self._tree = inserted(without(self._tree, old), new, time)
        if self._next_tree:
            self._next_tree = inserted(without(self._next_tree, old), new, time)

    def _without_hidden_faces(self, mesh: WorldMesh) -> Fragment | None:
        if mesh not in self._blocks:
            return mesh.whole()
        hidden = self._blocks.hidden_sides(mesh)
        faces = [face for side, face in enumerate(mesh.instance.mesh.faces) if side not in hidden]
        return Fragment(mesh, faces, mesh.points, mesh.points) if faces else None


def _is_pile(fragments: Sequence[Fragment]) -> bool:
    """Loose boxes do not pass through each other, so they need no cuts."""
    return 1 < len(fragments) <= MAX_PAIRED and all(each.owner.is_loose for each in fragments)


def _are_mostly_boxes(fragments: Sequence[Fragment]) -> bool:
    boxes = [each.owner.is_convex and len(each.owner.sides) == 6 for each in fragments]
    is_cut = any(each.is_cut or not each.in_order for each in fragments)
    return not is_cut and boxes.count(True) > max(2, len(boxes) / 2)
