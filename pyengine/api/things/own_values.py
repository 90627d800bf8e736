"""Tells an author's own value, like `ghost.lives = 3`, from a mistake, like `ghost.postion = ...`.

Python takes both without a word. The difference is that a game reads its own values somewhere.
So a name that could be a mistake is refused only when the game's source never reads it.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from pyengine.errors import InputError, Message, closest, did_you_mean, quote
from pyengine.physics.rigid import World
from pyengine.scene.light import Lighting

if TYPE_CHECKING:
    from pyengine.api.scene import Scene

# Names that people try to set, and what to write instead.
THING_MENDS = {
    **dict.fromkeys(["x", "y", "z", "pos", "at"], "thing.position = (0, -1, 0)"),
    **dict.fromkeys(["rx", "ry", "rz", "rotation", "rotation_y"], "thing.angles = (0, 90, 0)"),
    **dict.fromkeys(["size", "radius"], "thing.scale = 2"),
    **dict.fromkeys(["hidden", "enabled"], "thing.visible = False"),
    **dict.fromkeys(["mass", "bounce"], "scene.box(..., mass=1, bounce=0.5)"),
    **dict.fromkeys(["texture", "image"], 'thing.picture = "crate.png"'),
    **dict.fromkeys(["parent", "group"], "scene.group(body, head)"),
}
PAWN_MENDS = {
    **dict.fromkeys(["x", "y", "z", "pos", "at"], "pawn.position = (0, -1, 0)"),
    **dict.fromkeys(["angle", "angles", "rotation", "rotation_y", "turn"], "pawn.ry = 90"),
    **dict.fromkeys(["jump", "jump_speed"], "pawn.jump_height = 2"),
}
SCENE_MENDS = {
    "actions": 'scene.actions(fire="click")',
    "camera": "scene.look(at=(0, -4, 6), rx=30)",
    "gravity": "scene.world.gravity = (0, 5, 0)",
    "background": 'scene.sky = "pink"',
    **dict.fromkeys(["fog", "light"], 'scene.lighting = Lighting(fog="gray")'),
    "message": 'scene.notice = "Hello"',
}
# A game may read these from a Vector, the controls or the world, so reading them proves nothing.
_NOT_OWN = {"x", "y", "z", "rx", "ry", "rz", "jump", "turn", "angles", "gravity"}
_NOT_OWN |= {"visible", "solid", "scale", "mesh", "picture"}
# Only some kinds of thing have these, or none does, although people expect them.
_EXPECTED = {"text", "height", "size", "radius", "mass", "alpha", "opacity"}

MAX_SCORE = 1e308  # the page has no larger numbers
_ATTRIBUTE_TYPES: dict[str, tuple[Any, str]] = {
    "hud": (dict, Message("a dictionary, like {'Lives': 3}")),
    "score": (int | float, Message("a number")),
    "ticks": (int | float, Message("a number")),
    "lighting": (Lighting, Message("a Lighting")),
    "world": (World, Message("a World")),
}


def check_setting(owner: object, name: str, mends: Mapping[str, str], scene: "Scene") -> None:
    """For a thing, the pawn or the scene. Any name may be the author's, unless it is like ours."""
    kind: type = type(owner)
    if _is_ours(kind, name, mends) or name in vars(owner):
        return
    ours = frozenset(vars(scene)) if owner is scene else frozenset()
    meant = _like(kind, name, ours)
    is_doubtful = meant or name in mends or name in _NOT_OWN or name in _EXPECTED
    if is_doubtful and (name in _NOT_OWN or name not in scene.launch.attributes_read):
        raise _does_nothing(name, mends, meant)


def check_scene_value(name: str, value: Any) -> None:
    if name in _ATTRIBUTE_TYPES:
        kind, wanted = _ATTRIBUTE_TYPES[name]
        if not isinstance(value, kind) or (name == "score" and not abs(value) < MAX_SCORE):
            raise InputError(
                "scene.{name} is {value}. Make it {wanted}.",
                name=name,
                value=quote(value),
                wanted=wanted,
            )


def _is_ours(kind: type, name: str, mends: Mapping[str, str]) -> bool:
    """Whether the class has this name. It is an error if it has, but the name cannot be set."""
    member = getattr(kind, name, None)
    is_read_only = isinstance(member, property) and member.fset is None
    if not (is_read_only or callable(member)):
        return member is not None
    if name in mends:
        raise _does_nothing(name, mends)
    if is_read_only:
        raise InputError(
            "{name} can be read, but not set. For a value of your own, choose another name.",
            name=name,
        )
    raise InputError(
        "{name} is a function, so it cannot be set. Call it, with brackets: {name}(...)", name=name
    )


@lru_cache(256)
def _like(kind: type, name: str, more: frozenset[str]) -> str | None:
    """The name of ours that this one may be a mistake for: one of the class's, or of `more`."""
    return closest(name, [each for each in (*dir(kind), *more) if each[0] != "_"], 0.8)


def _does_nothing(name: str, mends: Mapping[str, str], meant: str | None = None) -> InputError:
    if name in mends:
        return InputError(
            "setting {name} does nothing here. Write: {mend}", name=name, mend=mends[name]
        )
    hint = did_you_mean(name, [meant] if meant else [])
    return InputError("setting {name} does nothing here.{hint}", name=name, hint=hint)
