"""Keeps track of which things are at rest, and so belong in the scenery."""

from collections.abc import Mapping
from itertools import islice

from pyengine.api.drawing.changes import Changes
from pyengine.api.drawing.rigid_parts import STILL_FRAMES
from pyengine.api.things.mesh_thing import MeshThing
from pyengine.geometry.vector import Vector
from pyengine.scene.meshes.bsp.fragment import WorldMesh
from pyengine.scene.meshes.bsp.scenery import Scenery
from pyengine.scene.meshes.bsp.tree import TimeSlice
from pyengine.scene.meshes.floors import Floors
from pyengine.scene.meshes.mesh import MeshInstance

WORK_PER_THING = 300  # to put one in the scenery; see TimeSlice
MOST_CUTTING = 150_000  # work in one frame, even the first
MANY_NEW = 40  # more things than this at once appear, or change colour, over several frames


class RestingThings:
    def __init__(self, scenery: Scenery, floors: Floors, numbers: Mapping[MeshThing, int]) -> None:
        self._scenery, self._floors = scenery, floors
        self._numbers = numbers
        self.shapes: dict[MeshThing, MeshInstance] = {}  # of the visible ones
        self._resting: dict[MeshThing, WorldMesh] = {}
        self._rest_at: dict[MeshThing, int] = {}  # the frame in which each of the others may rest
        self._queued: set[MeshThing] = set()  # new ones that are not drawn until they rest or move
        self._repainted: dict[MeshThing, None] = {}  # these keep their old colour for a few frames
        self._frame = 0

    @property
    def moving(self) -> list[MeshThing]:
        """The things to draw that are not in the scenery, in the order they were added."""
        return sorted(self._rest_at.keys() - self._queued, key=self._numbers.__getitem__)

    def update(self, changes: Changes, eye: Vector, time: TimeSlice) -> None:
        """Call it once a frame."""
        shapes = self.shapes
        gone = [thing for thing, shape in changes.items() if not shape and thing in shapes]
        shown = {
            it: shape for it, shape in changes.items() if shape and shapes.get(it) is not shape
        }
        changed, new = list(shown), [thing for thing in shown if thing not in shapes]
        shapes |= shown
        for thing in gone:
            del shapes[thing]

        repainted = dict.fromkeys(filter(self._is_repainted, changed))
        if len(repainted) > MANY_NEW:
            self._repainted |= repainted
            changed = [thing for thing in changed if thing not in repainted]

        # From inside a mesh we see through it, so it must hide nothing.
        if around := self._scenery.around(eye):
            changed += [thing for thing, mesh in self._resting.items() if mesh in around]
        self._disturb([*changed, *gone])
        self._rest_at |= dict.fromkeys(changed, self._frame + STILL_FRAMES)
        self._rest_at |= dict.fromkeys(new, self._frame + 1 if self._frame else 0)
        if len(new) > MANY_NEW:
            self._queued.update(new)
        self._settle(eye, time)
        self._frame += 1

    def _is_repainted(self, thing: MeshThing) -> bool:
        """It was at rest, and only its faces have changed."""
        if thing not in self._resting:
            return False
        old, new = self._resting[thing].instance, self.shapes[thing]
        return old[1:] == new[1:] and old.mesh.points is new.mesh.points

    def _disturb(self, things: list[MeshThing]) -> None:
        meshes = [self._resting.pop(thing) for thing in things if thing in self._resting]
        if meshes:
            self._scenery.remove(meshes)
        for mesh in meshes:
            self._floors.set_casts(mesh, False)
        for thing in things:
            self._rest_at.pop(thing, None)
            self._repainted.pop(thing, None)
        self._queued.difference_update(things)

    def _settle(self, eye: Vector, time: TimeSlice) -> None:
        most = int(time.left / WORK_PER_THING)
        ready = list(islice(self._repainted, most // 2))
        self._disturb(ready)
        ready += [thing for thing, frame in self._rest_at.items() if frame <= self._frame]
        meshes = []
        for thing in ready[:most]:
            self._queued.discard(thing)
            mesh = WorldMesh(self.shapes[thing], self._numbers[thing])
            if mesh.contains(eye):
                self._rest_at[thing] = self._frame + STILL_FRAMES
            else:
                self._rest_at.pop(thing, None)
                self._resting[thing] = mesh
                meshes.append(mesh)
        if meshes:
            self._scenery.add(meshes, time)
        time.left = min(time.left, MOST_CUTTING)
        self._scenery.build(time)
        for mesh in self._scenery.take_updated():
            self._floors.set_casts(mesh, self._scenery.casts_shadow(mesh))
