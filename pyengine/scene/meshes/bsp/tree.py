"""A binary space partitioning (BSP) tree.

A plane divides space in two, and nothing on the far side can hide anything on the eye's side.
Each side is divided again, until no face in it can hide another. A mesh that crosses a plane is
cut, so the order is right even for meshes that pass through each other.

          _                      plane
        /   \\                   /     \\
    ---+-----+--- plane    the ball's   the floor, and the rest of
    ### \\ _ / ###             top       the ball, which is buried in it

Two things keep frames short. A node is divided only while there is time left. And `inserted` and
`without` make new nodes only along the way to the change, and share all the rest with the old tree.
"""

from collections.abc import Sequence
from math import dist, prod

from pyengine.geometry.grid import Bounds
from pyengine.geometry.plane import Plane
from pyengine.geometry.vector import Vector, lerp, subtract
from pyengine.scene.meshes.bsp import splitters
from pyengine.scene.meshes.bsp.batch import BatchMesh, FaceSplit, FaceTree
from pyengine.scene.meshes.bsp.blocks import as_one_block
from pyengine.scene.meshes.bsp.fragment import RESTING, Fragment, WorldMesh, bounds_of
from pyengine.scene.meshes.bsp.splitters import AXES, Division
from pyengine.scene.meshes.mesh import MeshInstance

BATCH_SIZE = 9.0  # metres from corner to corner. A batch has one fog, so it must not be larger.
BATCH_FACES = 800
MAX_DEPTH = 150  # a node this far down is not divided; Python allows only 1,000 nested calls
HEAP, HEAP_FILL = 200, 1.5  # solids, and how many times over they fill their bounds
LARGE = 4.0  # metres; a mesh this large is cut even when time has run out


class TimeSlice:
    """The work that is left for this frame. It is counted, so the same frames look the same.

    One unit takes about a microsecond under CPython on a slow computer.
    """

    def __init__(self, work: float) -> None:
        self.left = work


class BspNode:
    """It is in one of three states: not yet divided, divided into `children`, or a leaf."""

    def __init__(self, fragments: Sequence[Fragment], bounds: Bounds | None = None) -> None:
        self.fragments = fragments
        self.bounds = bounds or bounds_of(fragments)
        self.centre, self.radius = lerp(*self.bounds, 0.5), dist(*self.bounds) / 2
        self.children: tuple[Plane, BspNode, BspNode] | None = None  # the front one is first
        self.shown: Sequence[Fragment] | None = None  # a leaf's fragments to paint, in order
        self.is_heap = False  # it is never divided, since the cuts would give far too many pieces
        self.is_finished = False  # `build` has divided all of it
        self.is_batch = False  # it is finished, and small enough to paint as one mesh
        self.ball_radius = 0.0  # of the largest ball in it, once it is finished
        self._batches: dict[bool, MeshInstance] = {}

    @staticmethod
    def joining(plane: Plane, front: "BspNode | None", back: "BspNode | None") -> "BspNode | None":
        if not (front and back):
            return front or back
        node = BspNode((), Bounds.around((*front.bounds, *back.bounds)))
        node.children = (plane, front, back)
        return node

    def divide(self, time: TimeSlice, may_cut: bool = True) -> None:
        """Become a leaf, or get children, if there is time."""
        while not (self.children or self.shown or self.is_heap):
            fragments, is_small = self.fragments, 2 * self.radius <= BATCH_SIZE
            if len(fragments) == 1 and fragments[0].in_order:
                self.shown = fragments
            elif time.left <= 0:
                return
            elif not all(fragment.in_order for fragment in fragments):
                self.fragments = [face for each in fragments for face in _face_by_face(each)]
                time.left -= 15 * len(self.fragments)
            elif is_small and (block := as_one_block(fragments, self.bounds)):
                self.shown = [block]
                time.left -= 30 * len(fragments)
            elif division := splitters.at_a_gap(fragments, self.bounds, layers_first=is_small):
                self._adopt(division, time)
                time.left -= 20 + 3 * len(fragments)
            elif _is_heap(fragments, self.bounds):
                self.is_heap = True
            elif may_cut:
                self._divide_by_cutting(time)
            else:
                return

    def build(self, time: TimeSlice, depth: int = 0) -> bool:
        """Go on dividing while there is time. True once all of it is finished."""
        if self.is_finished or time.left <= 0:
            return self.is_finished
        if depth == MAX_DEPTH and not self.children:
            self.shown = self.shown or self.fragments
        self.divide(time)
        if self.shown:
            self._finish(self.shown)
        elif self.children:
            _, front, back = self.children
            if all([front.build(time, depth + 1), back.build(time, depth + 1)]):
                self._finish_with(front, back, time)
        return self.is_finished

    def batch(self, is_far: bool = False) -> MeshInstance:
        """All of a finished node, as one instance. From far away its balls have fewer faces."""
        if is_far not in self._batches:
            self._batches[is_far] = self._new_batch(is_far)
        return self._batches[is_far]

    def _new_batch(self, is_far: bool) -> MeshInstance:
        if self.shown and len(self.shown) == 1:
            return (self.shown[0].from_afar() if is_far else self.shown[0]).instance
        if not self._only_owner:
            return self.as_one_mesh(self.centre, is_far)
        # The painter takes the fog from these two, and all pieces of one mesh need the same.
        whole = self._only_owner.instance
        batch = self.as_one_mesh(whole.position)
        batch.mesh.radius = whole.mesh.radius * whole.size
        return batch

    def as_one_mesh(self, origin: Vector, is_far: bool = False) -> MeshInstance:
        mesh = BatchMesh(origin)

        def copy(node: BspNode) -> FaceTree:
            if not node.children:
                shown = [each.from_afar() if is_far else each for each in node.shown or ()]
                return [face for each in shown for face in mesh.add_fragment(each)]
            plane, front, back = node.children
            return FaceSplit(Plane(plane.normal, -plane.distance(origin)), copy(front), copy(back))

        return MeshInstance(mesh.finished(copy(self)), origin)

    def _divide_by_cutting(self, time: TimeSlice) -> None:
        fragments = self.fragments
        time.left -= sum([50 + 2 * len(fragment.faces) for fragment in fragments])
        found = splitters.with_fewest_cuts(fragments, self.bounds)
        if isinstance(found, Division):
            self._adopt(found, time)
            return
        if found:
            on_it = (f if f is found else splitters.on_surface_of(found, f) for f in fragments)
            fragments = [fragment for fragment in on_it if fragment]
        self.shown = sorted(fragments, key=lambda fragment: fragment.owner.number)

    def _adopt(self, division: Division, time: TimeSlice) -> None:
        front, back = _cut(division, time)
        if front and back:
            self.children, self.fragments = (division.plane, BspNode(front), BspNode(back)), ()
        else:  # the cut took away only hidden faces
            self.fragments = front or back

    def _finish(self, shown: Sequence[Fragment]) -> None:
        owners = {fragment.owner for fragment in shown}
        self._only_owner = shown[0].owner if len(owners) == 1 else None
        self._reach = Bounds.around([corner for owner in owners for corner in owner.bounds])
        self._face_count = sum([len(fragment.faces) for fragment in shown])
        self.ball_radius = max([fragment.ball_radius for fragment in shown])
        self._decide_batch()

    def _finish_with(self, front: "BspNode", back: "BspNode", time: TimeSlice) -> None:
        self._only_owner = front._only_owner if front._only_owner is back._only_owner else None
        self._reach = Bounds.around((*front._reach, *back._reach))
        self._face_count = front._face_count + back._face_count
        self.ball_radius = max(front.ball_radius, back.ball_radius)
        self._decide_batch()
        for child in (front, back):
            if child.is_batch and not self.is_batch and not child._batches:
                time.left -= 10 * len(child.batch().mesh.faces)  # made now, so that no frame waits

    def _decide_batch(self) -> None:
        is_small = bool(self._only_owner) or dist(*self._reach) <= BATCH_SIZE
        self.is_finished, self.is_batch = True, is_small and self._face_count <= BATCH_FACES


def inserted(
    node: BspNode | None, fragments: Sequence[Fragment], time: TimeSlice, to_keep: bool = True
) -> BspNode | None:
    """The tree with these in it too. One that is not `to_keep` may forget what is buried."""
    if not (node and fragments):
        return BspNode(fragments) if fragments else node
    if plane := _plane_between(bounds_of(fragments), node.bounds):
        return BspNode.joining(plane, BspNode(fragments), node)
    if not node.children:
        return BspNode([*(node.fragments if to_keep else node.shown or node.fragments), *fragments])
    plane, front, back = node.children
    division = splitters.divide_by(plane, fragments)
    in_front, behind = _cut(division, time, may_skip=not to_keep)
    return BspNode.joining(
        plane, inserted(front, in_front, time, to_keep), inserted(back, behind, time, to_keep)
    )


def without(node: BspNode | None, meshes: Sequence[WorldMesh]) -> BspNode | None:
    """The tree with no fragment of these."""
    reach = node and node.bounds.grown(RESTING)
    meshes = [mesh for mesh in meshes if reach and mesh.bounds.touches(reach)]
    if not (node and meshes):
        return node
    if node.children:
        plane, front, back = node.children
        new_front, new_back = without(front, meshes), without(back, meshes)
        is_same = new_front is front and new_back is back
        return node if is_same else BspNode.joining(plane, new_front, new_back)
    gone = set(meshes)
    left = [fragment for fragment in node.fragments if fragment.owner not in gone]
    return node if len(left) == len(node.fragments) else BspNode(left) if left else None


def _cut(
    division: Division, time: TimeSlice, may_skip: bool = False
) -> tuple[list[Fragment], list[Fragment]]:
    """All that is in front of the plane, and all that is behind it."""
    plane, front, back, both = division
    for fragment in both:
        if may_skip and time.left <= 0 and fragment.size < LARGE:
            (front if plane.distance(lerp(*fragment.bounds, 0.5)) > 0 else back).append(fragment)
            continue
        time.left -= 120 + 3 * len(fragment.faces)
        for side, piece in zip((front, back), fragment.split(plane), strict=True):
            side += [piece] if piece else []
    return front, back


def _is_heap(fragments: Sequence[Fragment], bounds: Bounds) -> bool:
    if len(fragments) <= HEAP:
        return False
    volumes = [_volume(it.bounds) for it in fragments if it.owner.is_convex]
    return len(volumes) > HEAP and sum(volumes) > HEAP_FILL * _volume(bounds)


def _volume(bounds: Bounds) -> float:
    return prod(subtract(bounds.high, bounds.low))


def _plane_between(new: Bounds, old: Bounds) -> Plane | None:
    """A side of the old bounds that has all of the new ones in front of it."""
    for axis in (1, 0, 2):
        if new.high[axis] <= old.low[axis] + RESTING and new.low[axis] < old.low[axis] - RESTING:
            return Plane(AXES[axis], -old.low[axis])
        if new.low[axis] >= old.high[axis] - RESTING and new.high[axis] > old.high[axis] + RESTING:
            return Plane(AXES[axis], -old.high[axis]).flipped()
    return None


def _face_by_face(fragment: Fragment) -> list[Fragment]:
    """The faces of an author's own mesh may hide each other, so each is sorted by itself."""
    if fragment.in_order:
        return [fragment]
    return [fragment.with_faces([face]) for face in fragment.faces]
