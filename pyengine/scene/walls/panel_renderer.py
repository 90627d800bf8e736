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

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from math import dist
from typing import NamedTuple

from pyengine.geometry.polygon import Polygon, clip, offset_outwards, without_covered
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, scale
from pyengine.scene.camera import Window
from pyengine.scene.colour import mix
from pyengine.scene.detail import FULL, HIGH, LOW, MEDIUM, kept
from pyengine.scene.divs import BOX, LAYER, Div, Divs, cut_out, patch, stretch_over
from pyengine.scene.light import HORIZON, REACH, SHADE, daylight_shade, haze, sunlight
from pyengine.scene.paint import Surface
from pyengine.scene.walls import decals
from pyengine.scene.walls.coplanar import WIDEST_GAP, CoplanarLayers, Facing, visible_gap
from pyengine.scene.walls.decals import Shadows, shadows_on
from pyengine.scene.walls.panel import LAST, Area, Panel
from pyengine.scene.walls.textures import Wallpaper

SIDE = 2 * BOX  # px of the box that every collage is made in, whatever its size in the world
OVERLAP = 1 / 900  # of its distance by which a rectangle overlaps its neighbours: about a pixel
FLAP = 0.12  # of its size by which a panel reaches under the next panel of the same rectangle
CLOSE_FLAP = 0.004
SPILL = 0.008  # of its size by which a panel's shadows run on over the next panel
STALE = 0.07  # of its distance that the eye may move before a panel's haze is worked out again
SHADOW = 0.33  # how much darker a shadow is, where the sun would have shone squarely
SHADOW_REACH = 2000.0  # px
FADE = 0.4  # the last part of its reach, over which a mark fades away

Cutting = tuple[decals.Mark, str, str]  # a mark, and the name and transform of a patch for it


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
        style = stretch_over(where, width, height) | {
            "background-color": colour,
            "z-index": str(order),
        }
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
        if remote < decals.PATTERN_REACH and (share := kept(detail, HIGH)):
            patches |= _faded(self._pattern, remote, clearness * share)
        if remote < decals.FURTHEST and (share := kept(detail, MEDIUM)):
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
        return self._cuttings("pattern", decals.pattern(self.surface, self.area))

    @cached_property
    def _trim(self) -> list[Cutting]:
        creases = self._shadows(self.panel, self.side).creases
        return self._cuttings("trim", decals.trim(self.surface.rectangle, creases))

    def _cuttings(self, name: str, marks: Iterable[decals.Mark]) -> list[Cutting]:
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


# Walls and floors in the default look: a collage for each panel in view.


BUDGET = 420  # panels and patches that can be drawn in a frame without a GPU
TIGHT_BUDGET = 260  # at less than full detail
MOST_THRIFT = 3.5
NOTICEABLE = 0.14  # the share by which thrift must change before collages hear of it
CLOSE = 1.5  # times its size; a panel in view that is any nearer may reach round behind the eye
KEPT = 1500  # collages, in case they come back into view


class _Hung(NamedTuple):
    """A collage that is right for any eye within `leeway` px of this one."""

    collage: Collage
    eye: Vector
    leeway: float
    ration: Ration


class Daylight:
    smallest_panel = 250.0  # px
    reach = REACH

    def __init__(self, surfaces: Sequence[Surface]) -> None:
        self._stacking = stacking = CoplanarLayers(surfaces)
        self._wallpaper = Wallpaper(stacking)
        self._shadows = lru_cache(KEPT)(
            lambda panel, side: shadows_on(panel.rectangle, side, stacking)
        )
        self._collage = lru_cache(KEPT)(Collage)
        self._hung: dict[Panel, _Hung] = {}  # in the last frame
        self._window = Window()
        self._thrift = 1.0
        self._ration = Ration()

    def divs(
        self, panels: Sequence[Panel], eye: Vector, window: Window, detail: float = FULL
    ) -> Divs:
        before = self._hung if window == self._window else {}
        self._hung, self._window = {}, window
        budget = TIGHT_BUDGET + (BUDGET - TIGHT_BUDGET) * kept(detail, FULL)
        ration = self._ration_for(len(panels) / budget, detail)
        divs, cost = self._wallpaper.divs(panels, eye, window), len(panels)
        for panel in panels:
            hung = before.get(panel)
            if not hung or hung.ration is not ration or dist(eye, hung.eye) > hung.leeway:
                hung = self._hang(panel, eye, ration)
            self._hung[panel] = hung
            divs |= hung.collage.divs
            cost += hung.collage.patch_count
        change = 1.04 if cost > budget else 0.98 if cost < 0.8 * budget else 1
        self._thrift = max(1.0, min(self._thrift * change, MOST_THRIFT))
        return divs

    def _ration_for(self, crowding: float, detail: float) -> Ration:
        """In an open view, decoration gives way. It does so gently, so that nothing pops."""
        ration = Ration(max(self._thrift, crowding * MOST_THRIFT), round(detail * 16) / 16)
        change = abs(ration.thrift / self._ration.thrift - 1)
        if change > NOTICEABLE or ration.detail != self._ration.detail:
            self._ration = ration
        return self._ration

    def _hang(self, panel: Panel, eye: Vector, ration: Ration) -> _Hung:
        window, rectangle = self._window, panel.rectangle
        past_close = dist(eye, rectangle.centre) - CLOSE * panel.size
        facing = self._stacking.facing(panel, eye, window)
        collage = self._collage(facing, window.chromium and past_close < 0, window, self._shadows)
        # It is another collage that shows from the other side, or from close by.
        leeway = min(collage.update(eye, ration), abs(rectangle.to_own(eye)[2]), abs(past_close))
        return _Hung(collage, eye, leeway, ration)
