"""Checks on what an author gives to the API. Each fails on the author's own line, with the mend."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from pyengine.errors import InputError, did_you_mean, quote

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

# Names that people bring from other engines, and ours for the same job.
OTHER_NAMES = {
    "position": "at", "pos": "at", "rotation": "angles", "texture": "picture", "image": "picture",
    "weight": "mass", "scale": "size", "background": "sky",
}  # fmt: skip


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


def true_or_false(value: object, name: str) -> bool:
    """Text is refused, since Python counts "False" as true."""
    if isinstance(value, str):
        raise InputError(
            "{name} is {value}. Write True or False, with no quotes.", name=name, value=quote(value)
        )
    return bool(value)
