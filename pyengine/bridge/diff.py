"""Compares two frames' divs, so that only what changed is sent to the page."""

from base64 import b64encode
from typing import TypedDict

from pyengine.scene.divs import Div, Style

NOTHING = Div("", {})


class Change(TypedDict, total=False):
    classes: str
    style: Style  # an empty value takes the property away
    faces: str  # in base64
    children: dict[str, "Change | None"]  # None removes the child, and a new name makes one


def difference(before: Div, after: Div) -> Change:
    """What the page must do to one div, and those inside it, to turn it into the other."""
    change: Change = {}
    if after.classes != before.classes:
        change["classes"] = after.classes
    if after.style != before.style:
        old = before.style
        new = {key: value for key, value in after.style.items() if old.get(key) != value}
        change["style"] = dict.fromkeys(old.keys() - after.style.keys(), "") | new
    if after.faces != before.faces:
        change["faces"] = b64encode(after.faces).decode()
    if after.children is not before.children:
        children: dict[str, Change | None] = dict.fromkeys(before.children.keys() - after.children)
        for name, child in after.children.items():
            was = before.children.get(name)
            if was is None:
                children[name] = difference(NOTHING, child)
            elif was is not child and (inner := difference(was, child)):
                children[name] = inner
        if children:
            change["children"] = children
    return change
