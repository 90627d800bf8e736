"""Parts that move together are cut and sorted once, in their group's own space, into one mesh.

An author's own mesh is treated in the same way, since its faces may hide each other.
"""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from pyengine.api.things.mesh_thing import MeshThing
from pyengine.api.things.thing import Thing
from pyengine.geometry.vector import dot
from pyengine.scene.meshes.bsp.fragment import WorldMesh
from pyengine.scene.meshes.bsp.scenery import Scenery
from pyengine.scene.meshes.bsp.tree import TimeSlice
from pyengine.scene.meshes.mesh import Mesh, MeshInstance

STILL_FRAMES = 12  # a thing that has not moved for this long is at rest
SPARE_MODELS = 64  # that are kept although nothing uses them


class RigidModel:
    def __init__(self, parts: tuple[MeshInstance, ...]) -> None:
        self.mesh: Mesh | None = None  # until it is built
        self._parts = parts
        self._scenery: Scenery | None = None

    def build(self, time: TimeSlice) -> None:
        if self.mesh or time.left <= 0:
            return
        if not self._scenery:
            self._scenery = Scenery()
            self._scenery.add([WorldMesh(it, n) for n, it in enumerate(self._parts)], time)
        self._scenery.build(time)
        self.mesh = self._scenery.as_one_mesh()


class RigidGroup(NamedTuple):
    group: Thing
    parts: list[MeshThing]  # those that keep their place in it
    model: RigidModel


class _PlaceInGroup(NamedTuple):
    part: MeshInstance  # in the group's own space
    numbers: tuple[float, ...]  # its position, axes and size
    rigid_from: int  # the frame


class RigidParts:
    def __init__(self) -> None:
        self._places: dict[tuple[Thing, MeshThing], _PlaceInGroup] = {}  # by group and part
        self._models: dict[tuple[MeshInstance, ...], RigidModel] = {}  # the last used is last
        self._frame = 0

    def find(self, things: list[MeshThing]) -> list[RigidGroup]:
        """The groups that these are parts of. Call it once a frame."""
        self._frame += 1
        if self._frame % 100 == 0:
            self._places = {key: it for key, it in self._places.items() if key[1].in_scene}
        groups: dict[Thing, dict[MeshThing, MeshInstance]] = {}
        for thing in things:
            for group in _groups_of(thing):
                place = self._place_in(group, thing)
                if place.rigid_from <= self._frame:
                    groups.setdefault(group, {})[thing] = place.part
                    break

        found = []
        for group, parts in groups.items():
            key = tuple(parts.values())
            if len(key) > 1 or not key[0].mesh.in_order:
                model = self._models.pop(key) if key in self._models else RigidModel(key)
                self._models[key] = model
                found.append(RigidGroup(group, list(parts), model))
        while len(self._models) > len(found) + SPARE_MODELS:
            del self._models[next(iter(self._models))]
        return found

    def build_unused(self, time: TimeSlice) -> None:
        """So that they are ready when their groups start to move."""
        for model in reversed(self._models.values()):
            model.build(time)

    def _place_in(self, group: Thing, thing: MeshThing) -> _PlaceInGroup:
        outer, pose = group.pose, thing.pose
        turned = [dot(axis, onto) for axis in pose.axes for onto in outer.axes]
        numbers = (*outer.to_own(pose.position), *turned, pose.size / outer.size)
        old = self._places.get((group, thing))
        if not (old and old.part.mesh is thing.mesh and dist(old.numbers, numbers) < 1e-6):
            x, y, z, a, b, c, d, e, f, g, h, i, size = (round(number, 9) for number in numbers)
            part = MeshInstance(thing.mesh, (x, y, z), ((a, b, c), (d, e, f), (g, h, i)), size)
            self._places[group, thing] = _PlaceInGroup(
                part, numbers, self._frame + STILL_FRAMES if old else 0
            )
        return self._places[group, thing]


def _groups_of(thing: MeshThing) -> Iterator[Thing]:
    """From the outermost inwards. An author's own mesh is also a group of one."""
    groups: list[Thing] = [] if thing.mesh.in_order else [thing]
    group = thing.group
    while group:
        groups.append(group)
        group = group.group
    return reversed(groups)
