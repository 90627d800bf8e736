"""How the minimap shows items, doors, hazards, springs and moving parts. maze.css colours them."""

from functools import lru_cache
from math import atan2, hypot, log2

from pyengine.scene.divs import Div, Style
from pyengine.scene.emblems import Emblem
from pyengine.scene.items import DrawnItem, RenderState
from pyengine.scene.paint import Surface

SCALE = 0.1  # px of map to a px of the world
THINNEST = 4  # px of map; from above, a wall is only a line


def item_symbol(item: DrawnItem, state: RenderState) -> Div:
    x, _, z = item.surface.centre_at(state.ticks)
    emblem = state.emblems.get(item.surface.name) if item.style.opens_doors else None
    classes = f"map-icon {item.style.name}" + " taken" * state.is_taken(item)
    children = {"icon": Div(classes, {})}
    if emblem and not state.is_taken(item):
        children["badge"] = _badge(emblem, "map-badge beside")
    return Div("map-item", at(x, z), children)


def row_symbol(row: Surface, state: RenderState) -> Div:
    """Its outline from above, where it is now."""
    x, y, z = row.centre_at(state.ticks)
    # Under the walls, with the higher on top. A small row lies on a large one at the same height.
    size = row.rectangle.width + row.rectangle.height
    order = 0 if row.opens else min(-1, -(10**8) - 100 * round(y) - round(4 * log2(1 + size)))
    style = at(x, z) | {"z-index": str(order)}
    return Div(f"map-row {_kind_of(row)}", style, _row_parts(row, state.emblems.get(row.opens)))


def at(x: float, z: float) -> Style:
    return {"transform": f"translate({x * SCALE:.1f}px,{z * SCALE:.1f}px)"}


@lru_cache(256)
def _row_parts(row: Surface, emblem: Emblem | None) -> dict[str, Div]:
    kind, rectangle = _kind_of(row), row.rectangle
    x, _, z = max(rectangle.across, rectangle.down, key=lambda axis: hypot(axis[0], axis[2]))
    x, z = x / hypot(x, z), z / hypot(x, z)
    length, width = (
        max(THINNEST, 2 * SCALE * rectangle.reach(way)) for way in ((x, 0, z), (-z, 0, x))
    )
    style = {
        "width": f"{length:.1f}px",
        "height": f"{width:.1f}px",
        "transform": f"translate(-50%,-50%) rotate({atan2(z, x):.3f}rad)",
    }
    if emblem:
        style["background"] = emblem.paint.colour
    parts = {"area": Div(f"map-area {kind}", style)}
    if emblem:
        parts["badge"] = _badge(emblem, "map-badge")
    elif kind == "spring" or (kind == "moving" and width > THINNEST):
        parts["icon"] = Div(f"map-icon {kind}", _pointing(row) if kind == "moving" else {})
    return parts


def _kind_of(row: Surface) -> str:
    kinds = {"door": row.opens, "hazard": row.hazard, "spring": row.bounce, "moving": row.move}
    return next((kind for kind, option in kinds.items() if option), "safe")


def _pointing(row: Surface) -> Style:
    """Along the way that it moves. For a lift it stays as it is drawn: up and down."""
    x, _, z = row.move.by if row.move else (0, 0, 0)
    return {"rotate": f"{atan2(-x, z):.2f}rad"} if x or z else {}


@lru_cache(64)
def _badge(emblem: Emblem, classes: str) -> Div:
    path = "".join(
        "M" + "L".join(f"{x:.0f} {y:.0f}" for x, y in shape) + "z"
        for shape, _ in emblem.symbol_shapes()
    )
    drawing = (
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='-56 -56 112 112'>"
        f"<path d='{path}'/></svg>"
    )
    image = f'url("data:image/svg+xml,{drawing}")'
    return Div(classes, {"background-image": image, "border-color": emblem.paint.colour})
