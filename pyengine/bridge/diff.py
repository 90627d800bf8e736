"""Diffing: compares each frame with the last, and sends only what changed.

The browser's own tree of divs is called the DOM, and it is slow to change. Our tree of `Div`s is a
virtual DOM: a copy in plain data, which is quick to make and to compare.

The games, the editor and the lessons all use it. web/js/ui/stage.js applies a DivChange.
"""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from typing import Any, TypedDict

from pyengine.scene.divs import Div, Style, Texture
from pyengine.scene.paint import Picture

EMPTY_DIV = Div("", {})


class DivChange(TypedDict, total=False):
    """A dict with only the keys that have changed."""

    classes: str
    style: Style  # an empty value takes the property away
    faces: str  # a mesh's triangles, as base64 text; the maze has none
    textures: Sequence[Texture]
    children: dict[str, "DivChange | None"]  # None removes the child, and a new name makes one


class FrameDiff:
    """Remembers what the page has. Each method gives only what is new, and remembers that too."""

    def __init__(self) -> None:
        self._stage = EMPTY_DIV
        self._values: dict[str, Any] = {}
        self._pictures: set[str] = set()

    def stage(self, stage: Div) -> DivChange:
        before, self._stage = self._stage, stage
        return difference(before, stage)

    def values(self, values: dict[str, Any]) -> dict[str, Any]:
        """For what the page keeps until it changes, such as the score or the menu."""
        before, self._values = self._values, values
        # `...` equals no value, so a new name is sent even when its value is None.
        return {name: value for name, value in values.items() if before.get(name, ...) != value}

    def pictures(self, pictures: Iterable[Picture]) -> dict[str, str]:
        """The URLs of those not sent yet, by name."""
        new = {each.name: each.url() for each in pictures if each.name not in self._pictures}
        self._pictures.update(new)
        return new

    def forget_values(self) -> None:
        self._values = {}

    def forget_stage(self) -> None:
        """Call it when the page has cleared its stage."""
        self._stage = EMPTY_DIV


def difference(before: Div, after: Div) -> DivChange:
    """What the page must do to one div, and those inside it, to turn it into the other.

    A renderer gives the very same object for a part that has not changed, so `is` skips that part.
    """
    change: DivChange = {}
    if after.classes != before.classes:
        change["classes"] = after.classes
    if after.style != before.style:
        old = before.style
        new = {key: value for key, value in after.style.items() if old.get(key) != value}
        change["style"] = dict.fromkeys(old.keys() - after.style.keys(), "") | new
    if after.faces != before.faces:
        change["faces"] = b64encode(after.faces).decode()
    if after.textures != before.textures:
        change["textures"] = after.textures
    if after.children is not before.children:
        removed = before.children.keys() - after.children
        children: dict[str, DivChange | None] = dict.fromkeys(removed)  # each with the value None
        for name, child in after.children.items():
            was = before.children.get(name)
            if was is None:
                children[name] = difference(EMPTY_DIV, child)
            elif was is not child and (inner := difference(was, child)):
                children[name] = inner
        if children:
            change["children"] = children
    return change
