"""Checks on what an author gives to the API. Each fails on the author's own line, with the mend."""

from collections.abc import Callable, Mapping
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from pyengine.errors import InputError, closest, did_you_mean, quote
from pyengine.scene.colour import Colour, ColourLike, rgb

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

# Names that people bring from other engines, and ours for the same job.
OTHER_NAMES = {
    "position": "at", "pos": "at", "rotation": "angles", "texture": "picture", "image": "picture",
    "weight": "mass", "scale": "size", "background": "sky",
}  # fmt: skip
# Names that people try to set on a thing, and what to write instead.
THING_MENDS = {
    **dict.fromkeys(["x", "y", "z", "pos", "at"], "thing.position = (0, -1, 0)"),
    **dict.fromkeys(["rx", "ry", "rz", "rotation", "rotation_y"], "thing.angles = (0, 90, 0)"),
    **dict.fromkeys(["size", "radius"], "thing.scale = 2"),
    **dict.fromkeys(["hidden", "enabled"], "thing.visible = False"),
    **dict.fromkeys(["mass", "bounce"], "scene.box(..., mass=1, bounce=0.5)"),
    **dict.fromkeys(["texture", "image"], 'thing.picture = "crate.png"'),
}
NEARLY_BLACK = 16  # of 255


def checks_keywords(function: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """A decorator: `color=` is the same as `colour=`, and an unknown keyword gets a suggestion."""
    code = function.__code__
    known = [*code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]]
    known = [name for name in known if name != "self"]

    @wraps(function)
    def checked(*values: Arguments.args, **keywords: Arguments.kwargs) -> Answer:
        if "color" in keywords and "colour" in known:
            keywords["colour"] = keywords.pop("color")
        for name in keywords:
            if name not in known:
                raise InputError(
                    "{function} takes nothing called {value}.{hint} Choose from: {choices}.",
                    function=function.__qualname__.removesuffix(".__init__").split(".")[-1],
                    value=quote(name),
                    hint=did_you_mean(OTHER_NAMES.get(name, name), known),
                    choices=", ".join(known),
                )
        return function(*values, **keywords)

    return checked


@lru_cache(256)
def check_attribute(kind: type, name: str) -> None:
    """An author may keep their own values on a thing, but not under a name like one of ours."""
    refuse_mistaken_name(kind, name, THING_MENDS)
    public = [each for each in dir(kind) if not each.startswith("_")]
    if meant := closest(name, public, 0.8):
        raise InputError(
            "setting {name} does nothing here.{hint}", name=name, hint=did_you_mean(name, [meant])
        )


def refuse_mistaken_name(kind: type, name: str, mends: Mapping[str, str]) -> None:
    """`mends` has the code to write in place of setting a name."""
    if name in mends:
        raise InputError(
            "setting {name} does nothing here. Write: {mend}", name=name, mend=mends[name]
        )
    if callable(getattr(kind, name, None)):
        raise InputError(
            "{name} is a function, so it cannot be set. Call it, with brackets: {name}(...)",
            name=name,
        )


def true_or_false(value: object, name: str) -> bool:
    """Text is refused, since Python counts "False" as true."""
    if isinstance(value, str):
        raise InputError(
            "{name} is {value}. Write True or False, with no quotes.", name=name, value=quote(value)
        )
    return bool(value)


def next_colour(colour: ColourLike, before: Colour) -> Colour:
    """Like `rgb`. But a fade to or from black may pass through numbers between 0 and 1."""
    parts: Any = colour
    is_numbers = isinstance(parts, tuple | list) and all(isinstance(n, int | float) for n in parts)
    if is_numbers and max(before) < NEARLY_BLACK and all(0 <= n <= 1 for n in parts):
        parts = [round(n) for n in parts]
    return rgb(parts)
