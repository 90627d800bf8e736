"""Tells an author's own value, like `ghost.lives = 3`, from a mistake, like `ghost.postion = ...`.

Python takes both without a word. The difference is that a game reads its own values somewhere.
So a name that could be a mistake is refused only when the game's source never reads it.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from pyengine.errors import InputError, closest, did_you_mean, quote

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
    "message": 'scene.notice = "Hello"',
}
# A game may read these from a Vector, the controls or the world, so reading them proves nothing.
_NOT_OWN = {"x", "y", "z", "rx", "ry", "rz", "jump", "turn", "angles", "gravity"}
_NOT_OWN |= {"visible", "solid", "scale", "mesh", "picture"}
_OF_SOME_THINGS = ("solid", "mesh", "picture", "text")


def check_on_thing(thing: object, name: str, scene: "Scene") -> None:
    """Any name may be an author's own, unless it is like one of ours."""
    kind: type = type(thing)
    if _is_ours(kind, name, THING_MENDS):
        return
    is_doubtful = name in THING_MENDS or name in _OF_SOME_THINGS or _like(kind, name)
    if is_doubtful and not _is_read(name, scene):
        raise _does_nothing(kind, name, THING_MENDS)


def check_on_pawn(pawn: object, name: str, scene: "Scene") -> None:
    """It can do less than people expect, so every name that is never read is doubtful."""
    kind: type = type(pawn)
    if not (_is_ours(kind, name, PAWN_MENDS) or _is_read(name, scene)):
        raise _does_nothing(kind, name, PAWN_MENDS)


def check_on_scene(scene: "Scene", name: str) -> None:
    kind: type = type(scene)
    if name in vars(scene) or _is_ours(kind, name, SCENE_MENDS) or _is_read(name, scene):
        return
    if name in SCENE_MENDS:
        raise _does_nothing(kind, name, SCENE_MENDS)
    public = [each for each in vars(scene) if not each.startswith("_")]
    raise InputError(
        "a scene has no {value}.{hint}", value=quote(name), hint=did_you_mean(name, public)
    )


def _is_ours(kind: type, name: str, mends: Mapping[str, str]) -> bool:
    """Whether the class has this name. It is an error if it has, but the name cannot be set."""
    member = getattr(kind, name, None)
    is_read_only = isinstance(member, property) and member.fset is None
    if not (is_read_only or callable(member)):
        return member is not None
    if name in mends:
        raise _does_nothing(kind, name, mends)
    if is_read_only:
        raise InputError(
            "{name} can be read, but not set. For a value of your own, choose another name.",
            name=name,
        )
    raise InputError(
        "{name} is a function, so it cannot be set. Call it, with brackets: {name}(...)", name=name
    )


def _is_read(name: str, scene: "Scene") -> bool:
    return name not in _NOT_OWN and name in scene.launch.attributes_read


@lru_cache(256)
def _like(kind: type, name: str) -> str | None:
    """The name of ours that this one may be a mistake for."""
    return closest(name, [each for each in dir(kind) if not each.startswith("_")], 0.8)


def _does_nothing(kind: type, name: str, mends: Mapping[str, str]) -> InputError:
    if name in mends:
        return InputError(
            "setting {name} does nothing here. Write: {mend}", name=name, mend=mends[name]
        )
    hint = did_you_mean(name, filter(None, [_like(kind, name)]))
    return InputError("setting {name} does nothing here.{hint}", name=name, hint=hint)
