"""The world of a game of your own. Lengths are metres, y points down, and ahead is -z."""

import runpy
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar, cast

from pyengine.api.checks import checks_keywords
from pyengine.api.input.actions import ActionKeys, declare
from pyengine.api.launch import LAUNCH, Launch
from pyengine.api.level import SceneLevel, read_level
from pyengine.api.lighting import SKY, checked_lighting, lighting_under
from pyengine.api.pawn.walker import Walker
from pyengine.api.scene_camera import SceneCamera
from pyengine.api.solids import SceneSolids
from pyengine.api.things.colours import Rgb, next_colour
from pyengine.api.things.group import Group
from pyengine.api.things.mesh_thing import BodyShape, MeshThing
from pyengine.api.things.nav_grid import Chasers
from pyengine.api.things.own_values import SCENE_MENDS, check_scene_value, check_setting
from pyengine.api.things.queries import Hit, RayCaster
from pyengine.api.things.thing import Label, Thing, check_thing
from pyengine.api.timers import Timer, Timers
from pyengine.api.vector import Place, Vector, three_numbers
from pyengine.errors import InputError, quote
from pyengine.games.controls import Controls
from pyengine.games.game import TICKS_PER_SECOND, View
from pyengine.games.sound import Note, Sound
from pyengine.geometry.grid import Bounds
from pyengine.geometry.rotation import along_axes, turned_axes
from pyengine.geometry.vector import ZERO, advance, unit
from pyengine.level.document import number
from pyengine.physics.rigid import World
from pyengine.scene.camera import Camera
from pyengine.scene.colour import ColourLike, rgb
from pyengine.scene.meshes.mesh import Mesh, MeshInstance
from pyengine.scene.meshes.primitives import block, patched_ball
from pyengine.scene.themes import Theme, theme_named

MAX_THINGS = 2500

AnyThing = TypeVar("AnyThing", bound=Thing)


class Scene:
    @checks_keywords
    def __init__(self, title: str = "", about: str = "", sky: ColourLike = SKY) -> None:
        self.title, self.about = str(title), str(about)  # for the menu
        self._theme: Theme | None = None  # of its level
        self.sky = Rgb(rgb(sky))
        self.lighting = lighting_under(self.sky)
        self.hud: dict[str, object] = {}  # each label is shown with its value
        self.notice = ""
        self.score: float = 0
        self.ticks = 0
        self.walker: Walker | None = None
        self.current_level: SceneLevel | None = None
        self.solids = SceneSolids()
        self.rays = RayCaster()
        self.chasers = Chasers(self)
        self.controls = Controls()  # those of this tick
        self.action_keys: ActionKeys = {}
        self.uses_pointer = False
        self._camera = SceneCamera(self.solids)
        self._ending: tuple[bool | None, str] = (None, "")
        self._things: dict[Thing, None] = {}  # those with meshes, in order
        self._labels: dict[Thing, None] = {}
        self.to_redraw: dict[MeshThing, None] = {}  # they may look different since the last frame
        self._timers = Timers()
        self._moving: dict[Thing, None] = {}  # those that move by themselves, in order
        self._launch = LAUNCH.get()
        if self._launch and self._launch.scene:
            raise InputError(
                "a game has one Scene, and this is a second. "
                "To start a new level, remove the old things with scene.remove."
            )
        if self._launch:
            self._launch.scene = self
        self.sounds: list[Sound] = []  # played at the end of this tick

    def __setattr__(self, name: str, value: Any) -> None:
        """Catch a mistake here, on the author's own line, and not later while drawing."""
        if "sounds" in vars(self) and not name.startswith("_"):
            value = self._checked(name, value)
        super().__setattr__(name, value)

    def __contains__(self, thing: object) -> bool:
        return thing.in_scene if isinstance(thing, Thing) else isinstance(thing, Walker)

    @property
    def seconds(self) -> float:
        return self.ticks / TICKS_PER_SECOND

    @property
    def world(self) -> World:
        return self.solids.world

    @world.setter
    def world(self, world: World) -> None:
        self.solids.replace_world(world)

    # Things

    @checks_keywords
    def add(
        self, mesh: Mesh, at: Sequence[float] = ZERO, angles: Sequence[float] = ZERO
    ) -> MeshThing:
        """Something to look at, which nothing bumps into. You move it yourself."""
        return self.insert(MeshThing(self, mesh, at, angles))

    @checks_keywords
    def box(
        self,
        size: Sequence[float],
        colour: ColourLike = "white",
        at: Sequence[float] = ZERO,
        angles: Sequence[float] = ZERO,
        mass: float = 0,
        bounce: float = 0,
        picture: str | None = None,
    ) -> MeshThing:
        """A solid box. With no mass, you move it. With one it falls, tumbles and can be pushed."""
        size = three_numbers(size, "size")
        shape = BodyShape(size, mass=mass, bounce=bounce)
        thing = MeshThing(self, block(size, colour), at, angles, shape)
        thing.picture = picture
        return self.insert(thing)

    @checks_keywords
    def ball(
        self,
        radius: float,
        colour: ColourLike = "white",
        at: Sequence[float] = ZERO,
        mass: float = 0,
        bounce: float = 0,
    ) -> MeshThing:
        """A solid ball. With a mass it rolls and bounces."""
        mesh, across = patched_ball(radius, colour), 2 * radius
        shape = BodyShape((across, across, across), is_ball=True, mass=mass, bounce=bounce)
        return self.insert(MeshThing(self, mesh, at, ZERO, shape))

    @checks_keywords
    def label(
        self, text: object, at: Sequence[float] = ZERO, colour: ColourLike = "white"
    ) -> Label:
        """Text in the world."""
        label = Label(self, text, at)
        label.colour = colour
        return self.insert(label)

    @checks_keywords
    def group(self, *things: Thing, at: Sequence[float] | None = None) -> Group:
        """One thing made of these. It turns about `at`, or else about its middle."""
        return self.insert(Group.of(self, things, at))

    def remove(self, thing: Thing) -> None:
        """It does no harm if it has gone already, as when a bullet hits two things at once."""
        for each in list(check_thing(thing).with_parts()):
            if each.in_scene:
                each.leave_scene()
                (self._labels if isinstance(each, Label) else self._things).pop(each, None)

    @checks_keywords
    def level(self, name: str) -> SceneLevel:
        """A built-in level, or a level file. A second one replaces the first, and gets the pawn."""
        read = read_level(name, self.files)
        level, before, theme = SceneLevel(self, read), self.current_level, theme_named(read.theme)
        if before:
            self.remove(before)
        if self.lighting == lighting_under(self.sky, self._theme):
            self.lighting = lighting_under(self.sky, theme)
        self._theme = theme
        self.current_level = self.insert(level)
        if before and self.walker:
            self.walker.start_at(level.start)
        return level

    # The player and the camera

    @checks_keywords
    def pawn(self, at: Sequence[float] = (0, -0.5, 0), ry: float | None = None) -> Walker:
        """The player's body. From now on the camera looks through its eyes."""
        place, heading = three_numbers(at, "at"), number(0 if ry is None else ry, "ry")
        if self.walker:  # there is only one, so a second call starts it again
            self.walker.start_at(Place.of(place, ry=heading))
        else:
            self.walker = Walker(self, place, heading)
        if isinstance(at, Place) and ry is None:
            self.walker.start_at(at)
        return self.walker

    @checks_keywords
    def look(self, at: Sequence[float], rx: float = 0, ry: float = 0) -> None:
        """Put the camera somewhere, tilted rx down and turned ry to the left."""
        camera = Camera(three_numbers(at, "at"), number(rx, "rx"), number(ry, "ry"))
        self._camera.place(camera, self.walker)

    @checks_keywords
    def follow(self, target: Thing | Walker | None, behind: float = 3, above: float = 1.5) -> None:
        """Keep the camera this many metres behind and above the pawn or a thing. None ends that."""
        self._camera.follow(target, behind, above)

    @property
    def camera(self) -> Camera:
        """Where the camera is on this tick."""
        camera = self.camera_at(View())
        return camera._replace(position=Vector(*camera.position))

    # Rays

    @checks_keywords
    def ray(
        self, origin: Sequence[float], direction: Sequence[float], reach: float = 100
    ) -> Hit | None:
        """The first visible thing along a straight line, up to `reach` metres away."""
        ahead = unit(three_numbers(direction, "direction"))
        if ahead == ZERO:
            raise InputError("direction is (0, 0, 0), which points nowhere.")
        start, reach = three_numbers(origin, "origin"), number(reach, "reach")
        if level := self._level_in_play:
            level.mechanisms.catch_up(Bounds.around((start, advance(start, ahead, reach))))
        return self.rays.cast(start, ahead, reach)

    def actions(self, /, **keys: str | Sequence[str]) -> None:
        """Name the game's own buttons, each with a key or a click: fire="click", run="Shift"."""
        declare(self.action_keys, keys)

    @checks_keywords
    def pointed(self, reach: float = 100) -> Hit | None:
        """The thing under the crosshair, or under the pointer in a game with no pawn."""
        self.uses_pointer = True
        camera, (right, down) = self.camera, self.controls.pointer
        direction = along_axes(turned_axes(camera.rx, 0, 0), (right, down, -1))
        return self.ray(camera.position, along_axes(turned_axes(0, camera.ry, 0), direction), reach)

    # Time, sound and the end

    @checks_keywords
    def after(self, seconds: float, function: Callable[[], object]) -> Timer:
        return self._timers.add(self.ticks, seconds, function, repeat=False)

    @checks_keywords
    def every(self, seconds: float, function: Callable[[], object]) -> Timer:
        return self._timers.add(self.ticks, seconds, function, repeat=True)

    def play(self, sound: Note | Sequence[Note]) -> None:
        notes = tuple(sound) if type(sound) in (tuple, list) else (sound,)
        if not all(isinstance(note, Note) and note.is_playable for note in notes):
            raise InputError(
                "{value} is not a sound. Try sounds.COIN, or Note(440).", value=quote(sound)
            )
        self.sounds.append(cast(Sound, notes))

    def win(self, message: object = "") -> None:
        self._ending = (True, str(message))

    def lose(self, message: object = "") -> None:
        self._ending = (False, str(message))

    def run(self) -> None:
        """Under `python game.py`, serve the game. Where it is being played already, do nothing."""
        if not self._launch:
            sys.argv = ["pyengine", "serve", *sys.argv]
            runpy.run_module("pyengine", run_name="__main__")

    # The rest is for the engine.

    def tick(self, controls: Controls, step: Callable[[Controls], object] | None) -> None:
        """One tick: the author's timers and `step`, and then all that moves by itself."""
        self.ticks += 1
        self.controls = controls
        self._camera.begin_tick()
        if self.walker:
            self.walker.begin_tick()
        self._timers.run_due(self.ticks)
        if step:
            step(controls)
        starts = {it: it.pose.position for it in self._moving if not it.advance_freely()}
        for thing in list(starts):
            if not thing.advance():
                del self._moving[thing], starts[thing]
        if level := self._level_in_play:
            level.mechanisms.move_parts()
        self.solids.step()
        for thing, start in starts.items():
            thing.after_physics(start)
        if self.walker:
            self.walker.end_tick()
            if level:
                level.mechanisms.act_on(self.walker)
        self._camera.end_tick()

    def loose_things(self) -> list[MeshThing]:
        return [each for each in self._moving if isinstance(each, MeshThing) and each.is_loose]

    @property
    def _level_in_play(self) -> SceneLevel | None:
        level = self.current_level
        return level if level and level.in_scene else None

    @property
    def outcome(self) -> bool | None:
        """Whether it was won, once it has ended."""
        return self._ending[0]

    @property
    def message(self) -> str:
        """What heads the results."""
        return self._ending[1]

    @property
    def things(self) -> list[MeshThing]:
        """A new list, so that a loop over it may remove some."""
        return cast(list[MeshThing], list(self._things))

    @property
    def labels(self) -> list[Label]:
        return cast(list[Label], list(self._labels))

    @property
    def has_own_sky(self) -> bool:
        return self.sky != rgb(SKY)

    def camera_at(self, view: View) -> Camera:
        return self._camera.at(view, self.walker)

    def pawn_shapes(self, view: View) -> list[MeshInstance]:
        return self._camera.pawn_shapes(view, self.walker)

    @cached_property
    def launch(self) -> Launch:
        return self._launch or Launch.of_main_script()

    @cached_property
    def files(self) -> Mapping[str, bytes]:
        """The game's levels and pictures, by name."""
        return self.launch.files

    def insert(self, thing: AnyThing) -> AnyThing:
        if len(self._things) + len(self._labels) >= MAX_THINGS:
            raise InputError(
                "a scene holds up to {most} things. Remove those not needed.", most=MAX_THINGS
            )
        if isinstance(thing, MeshThing | Label):
            (self._labels if isinstance(thing, Label) else self._things)[thing] = None
        thing.enter_scene()
        return thing

    def keep_moving(self, thing: Thing) -> None:
        """For a thing that has been given a velocity, or has a mass."""
        self._moving[thing] = None

    def _checked(self, name: str, value: Any) -> Any:
        check_setting(self, name, SCENE_MENDS, self)
        check_scene_value(name, value)
        if name == "lighting":
            return checked_lighting(value, self.lighting)
        if name == "sky":
            value = Rgb(next_colour(value, self.sky))
            before, after = (lighting_under(sky, self._theme).fog for sky in (self.sky, value))
            if self.lighting.fog == before:  # the author has not chosen a fog
                self.lighting = self.lighting._replace(fog=after)
        return value
