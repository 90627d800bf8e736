"""The world of a game of your own. Lengths are metres, y points down, and ahead is -z."""

from collections.abc import Sequence
from typing import Any, cast

from pyengine.api.thing import Thing, three_numbers
from pyengine.api.walker import Walker
from pyengine.errors import InputError, Message, did_you_mean, quote
from pyengine.games.game import TICKS_PER_SECOND
from pyengine.games.sound import Note, Sound
from pyengine.geometry.vector import ZERO
from pyengine.level.document import number
from pyengine.physics.rigid import Body, World
from pyengine.scene.camera import Camera
from pyengine.scene.colour import ColourLike, rgb
from pyengine.scene.light import Lighting
from pyengine.scene.meshes.mesh import Mesh
from pyengine.scene.meshes.primitives import box

MAX_THINGS = 1000
BEVEL = 0.025  # metres, on loose boxes, so that a pile does not look like one block
_ATTRIBUTE_TYPES: dict[str, tuple[Any, str]] = {
    "hud": (dict, Message("a dictionary, like {'Lives': 3}")),
    "score": (int | float, Message("a number")),
    "lighting": (Lighting, Message("a Lighting")),
    "world": (World, Message("a World")),
}


class Scene:
    def __init__(self, title: str = "", about: str = "", sky: ColourLike = "#8cc4f6") -> None:
        self.title, self.about = str(title), str(about)  # for the menu
        self.sky = rgb(sky)
        self.lighting = Lighting(fog_density=0.015)
        self.things: list[Thing] = []
        self.world = World()
        self.walker: Walker | None = None
        self.camera = Camera((0, -6, 9), 30, 0)  # used while there is no pawn
        self.hud: dict[str, object] = {}  # each label is shown with its value
        self.notice = ""
        self.score = 0
        self.ticks = 0
        self.outcome: bool | None = None  # whether it was won, once it has ended
        self.sounds: list[Sound] = []  # played at the end of this tick

    def __setattr__(self, name: str, value: Any) -> None:
        """Catch a mistake here, on the author's own line, and not later while drawing."""
        if "sounds" in vars(self) and name not in vars(self):
            raise InputError(
                "a scene has no {value}.{hint}",
                value=quote(name),
                hint=did_you_mean(name, vars(self)),
            )
        if name in _ATTRIBUTE_TYPES and not isinstance(value, _ATTRIBUTE_TYPES[name][0]):
            raise InputError(
                "scene.{name} is {value}. Make it {wanted}.",
                name=name,
                value=quote(value),
                wanted=_ATTRIBUTE_TYPES[name][1],
            )
        if name == "lighting":
            lights = (three_numbers(light, Message("a light")) for light in value[:4])
            value = Lighting._make((*lights, rgb(value.fog), float(value.fog_density), *value[6:]))
        super().__setattr__(name, rgb(value) if name == "sky" else value)

    @property
    def seconds(self) -> float:
        return self.ticks / TICKS_PER_SECOND

    def add(self, mesh: Mesh, at: Sequence[float] = ZERO, angles: Sequence[float] = ZERO) -> Thing:
        """Something to look at, which nothing bumps into. You move it yourself."""
        return self._add_thing(
            Thing(mesh, three_numbers(at, "at"), three_numbers(angles, "angles"))
        )

    def box(
        self,
        size: Sequence[float],
        colour: ColourLike,
        at: Sequence[float] = ZERO,
        angles: Sequence[float] = ZERO,
        mass: float = 0,
    ) -> Thing:
        """A solid box. With no mass it is static; with one it falls, tumbles and can be pushed."""
        size, place = three_numbers(size, "size"), three_numbers(at, "at")
        body = Body(size, place, mass, angles=three_numbers(angles, "angles"))
        thing = self._add_thing(Thing(box(size, colour, BEVEL if mass else 0), place, ZERO, body))
        self.world.add(body)
        return thing

    def remove(self, thing: Thing) -> None:
        if thing not in self.things:
            raise InputError(
                "that is not in the scene. Give what scene.add gave you, and only once."
            )
        self.things.remove(thing)
        if thing.body:
            self.world.remove(thing.body)

    def pawn(self, at: Sequence[float] = (0, -0.5, 0), ry: float = 0) -> Walker:
        """The player's body. From now on the camera looks through its eyes."""
        self.walker = Walker(self.things, three_numbers(at, "at"), number(ry, "ry"))
        return self.walker

    def look(self, at: Sequence[float], rx: float = 0, ry: float = 0) -> None:
        """Put the camera somewhere, tilted rx down and turned ry to the left."""
        self.camera = Camera(three_numbers(at, "at"), number(rx, "rx"), number(ry, "ry"))

    def play(self, sound: Note | Sequence[Note]) -> None:
        notes = tuple(sound) if type(sound) in (tuple, list) else (sound,)
        if not all(isinstance(note, Note) and note.is_playable for note in notes):
            raise InputError(
                "{value} is not a sound. Try sounds.COIN, or Note(440).", value=quote(sound)
            )
        self.sounds.append(cast(Sound, notes))

    def win(self) -> None:
        self.outcome = True

    def lose(self) -> None:
        self.outcome = False

    def movers(self) -> list[Thing | Walker]:
        return [*self.things, self.walker] if self.walker else [*self.things]

    def _add_thing(self, thing: Thing) -> Thing:
        if len(self.things) >= MAX_THINGS:
            raise InputError(
                "a scene holds up to {most} things. Remove those not needed.", most=MAX_THINGS
            )
        self.things.append(thing)
        return thing
