"""Traces a picture with what a person has said about it, in an address or on the command line:

    crop=LEFT,TOP,RIGHT,BOTTOM    start=X,Y    finish=X,Y

These count the file's own pixels from its top left corner, though the tracer may get it smaller.
"""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from pyengine.errors import InputError, at_place, quote
from pyengine.level.pixels import PixelBox, Pixels

if TYPE_CHECKING:  # the tracer is large, so only a page that traces a picture imports it
    from pyengine.level.tracing import Guide, Tracing

OPTIONS = {"crop": "LEFT,TOP,RIGHT,BOTTOM", "start": "X,Y", "finish": "X,Y"}


class GuideNeededError(InputError):
    """The tracer cannot tell what the maze is. A page then asks for the crop and the ends."""


def guide_options(query: Mapping[str, str]) -> dict[str, str]:
    """What must travel with a picture's address, for it to give the same maze."""
    return {name: query[name] for name in OPTIONS if query.get(name)}


def trace_picture(pixels: Pixels, query: Mapping[str, str], name: str) -> "Tracing":
    """`name` is what error messages call the picture."""
    from pyengine.level.tracing import TracingError, trace

    try:
        return trace(pixels, read_guide(query, pixels))
    except TracingError as error:
        raise GuideNeededError(at_place(name, error.message)) from None


def read_guide(query: Mapping[str, str], pixels: Pixels) -> "Guide":
    from pyengine.level.tracing import Guide

    crop, start, finish = (_read_numbers(name, query.get(name, ""), pixels) for name in OPTIONS)
    return Guide(
        PixelBox(*map(round, crop)) if crop else None,
        (start[0], start[1]) if start else None,
        (finish[0], finish[1]) if finish else None,
    )


def file_size(pixels: Pixels) -> tuple[int, int]:
    return round(pixels.width / pixels.scale), round(pixels.height / pixels.scale)


def _read_numbers(name: str, text: str, pixels: Pixels) -> list[float]:
    if not text:
        return []
    pieces = text.replace(",", " ").split()
    numbers = [float(piece) for piece in pieces if re.fullmatch(r"\d{1,9}(\.\d*)?", piece)]
    width, height = file_size(pixels)
    is_complete = len(numbers) == len(pieces) == len(OPTIONS[name].split(","))
    is_inside = is_complete and numbers[0] <= width and numbers[1] <= height
    if not is_inside or any(far <= near for near, far in zip(numbers, numbers[2:], strict=False)):
        raise InputError(
            "{name}: this is {value}. Write {form} in pixels from the top left corner of the "
            "picture, which is {width} by {height}.",
            name=name,
            value=quote(text),
            form=OPTIONS[name],
            width=width,
            height=height,
        )
    return [number * pixels.scale for number in numbers]
