"""One side of one panel, pasted up from flat colours. From the bottom:

1. its paint, shaded by the way it faces and faded by haze;
2. the shadows that fall on it, in the same paint but darker;
3. see-through marks: blocks, tiles, edges and creases.

A gradient or a picture cannot be shaded by mixing. It hangs as wallpaper, with a plain backing
behind its seams and the collage as a see-through veil in front.

Two habits of Chromium's shape the rest:

- It smooths the edges of divs, so sky shows through a joint unless they overlap. (Other browsers
  leave no such gap, and Firefox puts walls that overlap in the wrong order.)
- It loses track of the order within a plane when a div reaches behind the eye. So the layers of a
  close panel are lifted apart. That costs time, and the panel goes last to keep the cost small.
"""

from collections.abc import Callable, Iterable
from functools import cached_property
from math import dist
from typing import NamedTuple

from pyengine.geometry.polygon import Polygon, clip, offset_outwards, without_covered
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, scale
from pyengine.scene import masonry
from pyengine.scene.camera import Window
from pyengine.scene.colour import mix
from pyengine.scene.detail import FULL, HIGH, LOW, MEDIUM, kept
from pyengine.scene.divs import Div, Divs, lay_on
from pyengine.scene.haze import HORIZON, haze
from pyengine.scene.light import SHADE, daylight_shade, sunlight
from pyengine.scene.panel import LAST, Area, Panel
from pyengine.scene.patch import BOX, LAYER, cut_out, patch
from pyengine.scene.shadows import Shadows
from pyengine.scene.stacking import WIDEST_GAP, Facing, visible_gap

SIDE = 2 * BOX  # px of the box that every collage is made in, whatever its size in the world
OVERLAP = 1 / 900  # of its distance by which a rectangle overlaps its neighbours: about a pixel
FLAP = 0.12  # of its size by which a panel reaches under the next panel of the same rectangle
CLOSE_FLAP = 0.004
SPILL = 0.008  # of its size by which a panel's shadows run on over the next panel
STALE = 0.07  # of its distance that the eye may move before a panel's haze is worked out again
SHADOW = 0.33  # how much darker a shadow is, where the sun would have shone squarely
SHADOW_REACH = 2000.0  # px
FADE = 0.4  # the last part of its reach, over which a mark fades away

Cutting = tuple[masonry.Mark, str, str]  # a mark, and the name and transform of a patch for it


class Ration(NamedTuple):
    """How much decoration a frame can afford."""

    thrift: float = 1.0  # with 2, marks reach only half as far, and shadows little further
    detail: float = FULL


class Collage:
    def __init__(
        self, facing: Facing, close: bool, window: Window, shadows: Callable[[Panel, int], Shadows]
    ) -> None:
        panel, side, _ = facing
        self.panel, self.side, self.window, self._shadows = panel, side, window, shadows
        self.surface, self.area = facing.surface, panel.area
        self.whole = Area.of(panel.surface.rectangle)
        normal = scale(panel.rectangle.normal, side)
        self.shade, self.sunlight = daylight_shade(normal), sunlight(normal)
        self.plain = self.surface.paint.is_colour and self.surface.opaque
        self.lift = side * LAYER if close else 0
        self.order = panel.depth_order + (LAST if close else 0)
        self.overlap = OVERLAP if window.chromium else 0
        self.flap = (CLOSE_FLAP if close else FLAP) if window.chromium else 0
        self.box = self._extent(0) if self.plain else self.area
        self.divs: Divs = {}
        self.patch_count = 0
        self._ration = Ration()
        self._eye = panel.rectangle.centre
        self._leeway = -1.0  # px that the eye may move before the divs are out of date

    def update(self, eye: Vector, ration: Ration) -> float:
        """Paste it up afresh if need be. Gives the px that the eye may now move."""
        leeway = self._leeway - dist(eye, self._eye)
        if leeway < 0 or ration != self._ration:
            distance = dist(eye, self.panel.rectangle.centre)
            self._eye, self._ration = eye, ration
            self._leeway = leeway = 20 + STALE * distance
            self.divs = self._paste_up(distance)
        return leeway

    def _paste_up(self, distance: float) -> Divs:
        name, (plane, paint, *_) = self.panel.name, self.surface
        sealed = self._extent(self.overlap * distance).on(plane)
        colour, patches = self._lit(distance), self._patches(distance)
        self.patch_count = len(patches)
        if self.plain:
            return {name: self._card(sealed, colour, self.order, patches, distance)}
        veil = self.box.on(plane).moved_out(self.side * LAYER)
        divs = {name: self._card(veil, colour, self.order + 1, patches, distance)}
        gap = visible_gap(distance + self.panel.size, self.window)
        if self.surface.casts_shadow and gap < WIDEST_GAP:
            # Only the page, which decodes a picture, knows whether it really is see-through.
            colour = (
                f"var({paint.picture.name}-backing,transparent)" if paint.picture else paint.colour
            )
            backing = sealed.moved_out(-self.side * gap)
            divs[f"{name}-backing"] = self._card(backing, colour, self.order, {}, distance)
        return divs

    def _card(
        self, where: Rectangle, colour: str, order: int, patches: Divs, distance: float
    ) -> Div:
        """Outside Chromium it costs a bitmap as large as its box, so there the box is small."""
        width = height = SIDE
        if not self.window.chromium:
            zoom = self.window.perspective / max(1.0, distance) if patches else 0
            width, height = _box_for(where.width * zoom), _box_for(where.height * zoom)
            shrink = {"transform": f"scale({width / SIDE},{height / SIDE})"}
            patches = {"shrunk": Div("", shrink, patches)} if patches else {}
        style = lay_on(where, width, height) | {"background-color": colour, "z-index": str(order)}
        return Div("square collage", style, patches)

    def _lit(self, distance: float, shadow: float = 0) -> str:
        """The paint in this light and haze. Over wallpaper, the light and haze alone."""
        _, paint, opacity, _ = self.surface
        colour = paint.colour if paint.is_colour else "transparent"
        colour = mix(colour, SHADE, self.shade + shadow)
        return mix(mix(colour, HORIZON, haze(distance)), "transparent", 1 - opacity)

    def _patches(self, distance: float) -> Divs:
        patches: Divs = {}
        thrift, detail = self._ration
        reach = SHADOW_REACH / min(thrift, 1.8)  # any shorter, and a room looks patchy
        if self.plain and distance < reach and (share := self.sunlight * kept(detail, LOW)):
            dark = self._lit(distance, SHADOW * share * _presence(distance, reach))
            patches |= {f"cast{n}": patch(shape, dark) for n, shape in enumerate(self._cast)}
        remote, clearness = distance * thrift, (1 - haze(distance)) * self.surface.opacity
        if remote < masonry.PATTERN_REACH and (share := kept(detail, HIGH)):
            patches |= _faded(self._pattern, remote, clearness * share)
        if remote < masonry.FURTHEST and (share := kept(detail, MEDIUM)):
            patches |= _faded(self._trim, remote, clearness * share)
        return patches

    @cached_property
    def _cast(self) -> list[str]:
        spill, swelling = (SPILL * self.panel.size, 0.6) if self.window.chromium else (0, 0)
        area = self.area.grown(spill).within(self.whole)
        cast = (self._in_box(shape, area) for shape in self._shadows(self.panel, self.side).cast)
        shapes = without_covered([shape for shape in cast if shape])
        return [
            piece
            for shape in shapes
            for piece in cut_out(offset_outwards(shape, swelling), self.lift)
        ]

    @cached_property
    def _pattern(self) -> list[Cutting]:
        return self._cuttings("pattern", masonry.pattern(self.surface, self.area))

    @cached_property
    def _trim(self) -> list[Cutting]:
        creases = self._shadows(self.panel, self.side).creases
        return self._cuttings("trim", masonry.trim(self.surface.rectangle, creases))

    def _cuttings(self, name: str, marks: Iterable[masonry.Mark]) -> list[Cutting]:
        shapes = ((mark, self._in_box(mark.shape, self.area)) for mark in marks)
        pieces = [
            (m, piece) for m, shape in shapes if shape for piece in cut_out(shape, 2 * self.lift)
        ]
        return [(mark, f"{name}{n}", piece) for n, (mark, piece) in enumerate(pieces)]

    def _in_box(self, shape: Polygon, area: Area) -> Polygon:
        """The part of a shape that lies within an area, in px of the collage's box."""
        left, top, _, _ = self.box
        zoom_x, zoom_y = SIDE / self.box.width, SIDE / self.box.height
        return [((x - left) * zoom_x, (y - top) * zoom_y) for x, y in clip(shape, *area)]

    def _extent(self, overlap: float) -> Area:
        """The panel's area with its flaps, and an overlap wherever the rectangle itself ends.

        A wall does not overlap at its foot: the floor runs on beneath it anyway.
        """
        rectangle, area, whole = self.panel.rectangle, self.area, self.whole
        foot = 0 if rectangle.is_ground else round(rectangle.down[1])
        above, below = overlap * (foot != -1), overlap * (foot != 1)
        right, bottom = area.right + self.flap * area.width, area.bottom + self.flap * area.height
        return Area(
            area.left - overlap * (area.left == whole.left),
            area.top - above * (area.top == whole.top),
            right if right < whole.right else whole.right + overlap,
            bottom if bottom < whole.bottom else whole.bottom + below,
        )


def _box_for(px: float) -> int:
    """The side of a box that is sharp enough at this size on the screen."""
    return next((side for side in (SIDE // 16, SIDE // 4, SIDE // 2) if side > 1.5 * px), SIDE)


def _faded(cuttings: list[Cutting], remote: float, clearness: float) -> Divs:
    patches: Divs = {}
    for (_, colour, strength, reach), name, shape in cuttings:
        if remote < reach:
            alpha = strength * _presence(remote, reach) * clearness
            # In steps of 3 out of 255, so that it need not be sent again so often.
            patches[name] = patch(shape, f"{colour}{round(alpha * 85) * 3:02x}")
    return patches


def _presence(distance: float, reach: float) -> float:
    """1 close up, fading to 0 at its reach."""
    return min(1.0, (1 - distance / reach) / FADE)
