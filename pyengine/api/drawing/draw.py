"""Draws an author's scene at one moment.

    things ─┬─ at rest ─► the scenery: cut and sorted once ─┬─► far to near ─► decals ─► painter
            ├─ moving ──► cut into it in each frame ────────┤
            └─ a crowd of balls ─► sorted into it, whole ───┘

It only reads the scene, so nothing here can change what happens in a game.
"""

from collections.abc import Iterable, Iterator
from math import dist, inf, radians, tan

from pyengine.api import FIELD_OF_VIEW
from pyengine.api.drawing.changes import ChangeTracker
from pyengine.api.drawing.crowd import BallCrowd
from pyengine.api.drawing.level import PainterAmongWalls
from pyengine.api.drawing.resting import RestingThings
from pyengine.api.drawing.rigid_parts import RigidGroup, RigidParts
from pyengine.api.scene import Scene
from pyengine.api.things.mesh_thing import MeshThing
from pyengine.games.game import Frame, View
from pyengine.geometry.vector import Vector
from pyengine.scene.colour import css
from pyengine.scene.meshes.billboard import text_billboard
from pyengine.scene.meshes.bsp.fragment import WorldMesh
from pyengine.scene.meshes.bsp.scenery import Scenery, Sight
from pyengine.scene.meshes.bsp.spheres import Spheres
from pyengine.scene.meshes.bsp.tree import TimeSlice
from pyengine.scene.meshes.floors import Floors
from pyengine.scene.meshes.mesh import MeshInstance
from pyengine.scene.meshes.painter import Painter
from pyengine.scene.meshes.projection import Projection
from pyengine.scene.meshes.shadows import MAX_DROP

ALL_FOG = 2.4  # at this distance x fog density, less than one level of colour in 255 is left
SKY_HEIGHT = 30  # degrees above the horizon where the sky has its own colour

# The work that one frame may do; see TimeSlice.
FIRST_FRAME_WORK = 1_000_000  # it is drawn while the game loads
RESTING_WORK, SPARE_WORK, MOVING_WORK = 6000, 1000, 2500

# Together these stay within the limits of web/js/sandbox/drawing-limits.js.
MAX_FACES, MAX_LETTERS = 24_000, 40_000
MANY_MESHES = 600  # in view. Above this, and up to twice as many, short edge lines are left out.

LAST = 10**9  # the number of the pawn and of labels, which count as added last

Part = MeshInstance | Spheres


class SceneDrawing:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._scenery, self._floors, self._rigid_parts = Scenery(), Floors(), RigidParts()
        self._changes = ChangeTracker(scene)
        self._things = RestingThings(self._scenery, self._floors, self._changes.numbers)
        self._crowd = BallCrowd()
        self._is_first_frame = True

    def show(self, view: View) -> Frame:
        scene, camera = self._scene, self._scene.camera_at(view)
        painter = Painter(
            Projection.perspective(camera, view.window, FIELD_OF_VIEW), scene.lighting
        )
        if (level := scene.current_level) and level.in_scene:
            painter = level.drawing.painter(painter.projection, view)
        sight = self._sight(painter.projection, view.detail)

        groups = self._update(view.blend, sight.projection.eye)
        moving = self._moving_meshes(view, sight)
        spheres, to_cut = self._crowd.in_sight(sight, view.detail, self._scenery)
        meshes = [*self._joined(moving, groups, view, sight), *self._labels(view, sight)]
        meshes += [WorldMesh(ball, LAST) for ball in to_cut]
        in_sight = (mesh for mesh in meshes if sight.includes(mesh.centre, mesh.size / 2))
        fragments = [it for mesh in in_sight if (it := mesh.seen_from(sight.projection.eye))]
        time = TimeSlice(MOVING_WORK * (0.5 + 0.5 * view.detail))
        in_order = self._scenery.far_to_near(fragments, spheres, sight, time)
        # The first of the pawn's shapes is its body, which is enough for its shadow.
        casters = [mesh for key, mesh in moving.items() if not isinstance(key, int) or key == 0]
        casters += [WorldMesh(ball, LAST) for ball in self._crowd.casters]
        # Half of a mesh's faces point away. This guess saves painting far too many.
        halves = [len(it.mesh.faces) // 2 if isinstance(it, MeshInstance) else 0 for it in in_order]
        left_out = _smallest(in_order, halves, sum(halves) - 3 * MAX_FACES // 2, sight)
        in_order = [it for number, it in enumerate(in_order) if number not in left_out]
        painter.detail = min(view.detail, max(0.0, 2 - len(in_order) / MANY_MESHES))
        instances = [each for each in in_order if isinstance(each, MeshInstance)]
        with_decals = iter(
            self._floors.with_decals(instances, casters, sight, scene.lighting, view.detail)
        )
        parts = [next(with_decals) if isinstance(it, MeshInstance) else it for it in in_order]
        self._paint(parts, painter, sight)

        stage = painter.render(self._sky(painter.projection), {}, {})
        labels = {str(label): str(value) for label, value in scene.hud.items()}
        notice = str(scene.notice or "") or None
        return Frame(stage, (), scene.seconds, notice, labels, painter.pictures)

    def _paint(self, parts: list[Part], painter: Painter, sight: Sight) -> None:
        """If that gives more faces than the page takes, the smallest meshes go again."""
        spans = []
        for part in parts:
            before = painter.face_count
            if isinstance(part, MeshInstance):
                painter.paint_in_order([part])
            else:
                walls = painter.occlusion() if isinstance(painter, PainterAmongWalls) else None
                self._crowd.paint(part, painter, sight, walls)
            spans.append(range(before, painter.face_count))
        if left_out := _smallest(parts, map(len, spans), painter.face_count - MAX_FACES, sight):
            painter.take_away([spans[number] for number in sorted(left_out)])

    def _update(self, blend: float, eye: Vector) -> list[RigidGroup]:
        """Do this frame's share of the cutting that is kept. Gives the groups that are moving."""
        things, is_first = self._things, self._is_first_frame
        time = TimeSlice(FIRST_FRAME_WORK if is_first else RESTING_WORK)
        things.update(self._crowd.take_from(self._changes.take(blend)), eye, time)
        groups = self._rigid_parts.find(things.moving)
        for group in groups:
            group.model.build(time)
        if is_first:  # any group may be about to move
            self._rigid_parts.find(list(things.shapes))
        spare = TimeSlice(min(time.left, FIRST_FRAME_WORK / 10 if is_first else SPARE_WORK))
        self._scenery.rebuild(spare)
        self._rigid_parts.build_unused(spare)
        self._is_first_frame = False
        return groups

    def _moving_meshes(self, view: View, sight: Sight) -> dict[object, WorldMesh]:
        """By thing. It leaves out those that cannot show, and whose shadows cannot either."""
        things, numbers = self._things, self._changes.numbers
        shapes: list[tuple[object, MeshInstance, int]]
        shapes = [(thing, things.shapes[thing], numbers[thing]) for thing in things.moving]
        shapes += [(n, shape, LAST) for n, shape in enumerate(self._scene.pawn_shapes(view))]
        meshes = {}
        for key, shape, number in shapes:
            (x, y, z), radius = shape.position, shape.mesh.radius * shape.size
            if sight.includes((x, y + MAX_DROP / 2, z), 3 * radius + MAX_DROP / 2):
                mesh = meshes[key] = WorldMesh(sight.simplified(shape), number)
                mesh.is_loose = isinstance(key, MeshThing) and key.is_loose and len(mesh.sides) == 6
        return meshes

    def _joined(
        self, moving: dict[object, WorldMesh], groups: list[RigidGroup], view: View, sight: Sight
    ) -> Iterator[WorldMesh]:
        """The parts of a group become one mesh, once that is built."""
        eye, single = sight.projection.eye, dict(moving)
        for group, parts, model in groups:
            if model.mesh and (found := [single.pop(part) for part in parts if part in single]):
                whole = MeshInstance(model.mesh, group.drawn_at(view.blend), *group.pose[1:])
                yield WorldMesh(whole, found[0].number, is_convex=False)
        yield from (mesh for mesh in single.values() if not mesh.contains(eye))

    def _labels(self, view: View, sight: Sight) -> Iterator[WorldMesh]:
        """The nearest come first, for as long as the page has room for their letters."""
        eye, room = sight.projection.eye, MAX_LETTERS
        places = {it: it.drawn_at(view.blend) for it in self._scene.labels if it.visible}
        for label in sorted(places, key=lambda label: dist(places[label], eye)):
            place, size = places[label], label.pose.size
            billboard = text_billboard(label.text, label.colour, place, size, sight.projection)
            if billboard and sight.includes(place, billboard.mesh.radius * size):
                room -= len(label.text)
                if room < 0:
                    return
                yield WorldMesh(billboard, LAST)

    def _sight(self, projection: Projection, detail: float) -> Sight:
        """A slow machine leaves out more small things, and draws more balls with fewer faces."""
        lighting = self._scene.lighting
        furthest = ALL_FOG / lighting.fog_density if lighting.fog_density > 0 else inf
        if lighting.fog_range:
            furthest = lighting.fog_range[1]
        return Sight(projection, furthest, smallest=1.5 - detail, smallest_ball=120 - 90 * detail)

    def _sky(self, projection: Projection) -> str:
        """A gradient from the sky's colour down to the fog's, which it reaches at the horizon."""
        height, tilt = projection.window.height, max(-85, min(projection.camera.rx, 85))
        top, horizon = (
            round(height / 2 - projection.zoom * tan(radians(min(tilt + above, 89))))
            for above in (SKY_HEIGHT, 0)
        )
        sky, fog = css(self._scene.sky), css(self._scene.lighting.fog)
        return f"linear-gradient({sky} {top}px,{fog} {horizon}px)"


def _smallest(parts: list[Part], counts: Iterable[int], too_many: int, sight: Sight) -> set[int]:
    """The numbers of the smallest meshes on the screen, until their counts reach `too_many`."""
    found: set[int] = set()
    if too_many > 0:
        by_size = sorted(
            (it.mesh.radius * it.size / (dist(it.position, sight.projection.eye) + 1e-9), n, count)
            for n, (it, count) in enumerate(zip(parts, counts, strict=True))
            if isinstance(it, MeshInstance) and count
        )
        for _, number, count in by_size[:-1]:
            if too_many > 0:
                too_many -= count
                found.add(number)
    return found
