"""Outside Chromium, the lowest ground in view is painted before the 3D world, and not in it.

Those browsers make a bitmap of each panel in the 3D world, and then stretch it over the screen.
The ground fills half of the screen, so it costs most. But ground with nothing below it can hide
nothing, and need not be sorted. It goes in the backdrop, as quads of flat colour with no bitmap.

The backdrop is flat, so each of these quads needs the view transform itself. It is in `--view`.
"""

from collections.abc import Sequence

from pyengine.scene.camera import Camera, Window
from pyengine.scene.divs import Div, Divs
from pyengine.scene.visibility import Cullable
from pyengine.scene.walls.coplanar import OFFSET, PanelSide

GROUND = "ground"  # the name and the CSS class of the div in the backdrop
FLAT_PANEL = "flat-panel"  # the CSS class of each panel in it


def lowest_level(visible: Sequence[Cullable], camera: Camera, window: Window) -> int | None:
    """The y that nothing in view goes below. None if the ground must stay in the 3D world."""
    if window.chromium or not visible:
        return None
    lowest = round(max([thing.heights[1] for thing in visible]))
    return lowest if camera.position[1] < lowest - 1 else None


def hides_nothing(seen: PanelSide, lowest: int | None) -> bool:
    """Whether it is plain ground at the lowest level, and lies on no other row."""
    surface, (top, bottom) = seen.panel.surface, seen.panel.heights
    is_level = bottom - top < OFFSET and round(top) == lowest
    return is_level and surface.paint.is_colour and surface.opaque and not seen.offset


def flat_panel(paint: Div) -> Div:
    """From a panel's div in the 3D world. Its quads become its siblings.

    Firefox is much slower with one perspective inside another than with the two in one transform.
    """
    place = f"var(--view) {paint.style['transform']}"
    divs = {"base": Div("", paint.style | {"transform": place, "z-index": "auto"})}
    for name, quad in paint.children.items():
        transform = f"{place} {quad.style['transform']}"
        divs[name] = Div(quad.classes, quad.style | {"transform": transform})
    return Div(FLAT_PANEL, {}, divs)


def take_ground(world: Divs, camera: Camera, window: Window) -> Divs:
    """Take the flat panels out of the world's divs. Gives them as a div for the backdrop."""
    names = [name for name, div in world.items() if div.classes == FLAT_PANEL]
    view = f"perspective({window.perspective}px) {camera.view_transform(window)}"
    return {GROUND: Div(GROUND, {"--view": view}, {name: world.pop(name) for name in names})}
