"""One side of a panel in the default look: flat shading, fog, shadows and decals.

Each panel in view is one div, with quads of flat colour inside it. From the bottom up:

1. its paint, darkened by the way it faces and mixed with fog;
2. the shadows that fall on it, in the same paint but darker;
3. see-through decals: blocks, tiles, edges and creases.

A gradient or a picture cannot be darkened by mixing. It is drawn as a texture, with a plain backing
behind its seams, and the panel's div as a see-through tint in front. In Chromium the light is baked
into the texture, so that the tint is only fog.

Two things about Chromium explain the rest:

- It anti-aliases the edges of divs, so sky shows between two unless they overlap. (So does WebKit.
  Outside Chromium a panel and its quads are one bitmap, and those overlap much less.)
- It loses the order within a plane when a div reaches behind the eye. So the layers of a close
  panel are moved apart. That costs time, and the panel goes last to keep the cost small.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from math import dist, log, sqrt
from typing import NamedTuple

from pyengine.geometry import polygon
from pyengine.geometry.polygon import NO_AREA, Polygon, clip, merged, offset_outwards
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, dot, lerp, scale, subtract
from pyengine.scene.camera import Window
from pyengine.scene.colour import Colour, css, mix
from pyengine.scene.detail import HIGH, LOW, MEDIUM, LevelOfDetail, detail_fade
from pyengine.scene.divs import (
    LAYER_GAP,
    QUAD_SIZE,
    Div,
    Divs,
    quad_div,
    quad_transforms,
    stretch_over,
)
from pyengine.scene.paint import Paint
from pyengine.scene.themes import Theme, tint_over
from pyengine.scene.walls import decals
from pyengine.scene.walls.coplanar import MAX_DEPTH_GAP, PanelSide, smallest_depth_gap
from pyengine.scene.walls.flat_ground import flat_panel
from pyengine.scene.walls.panel import Area, Panel

SHADOW_REACH = 2000.0  # px
FADE = 0.4  # the last fraction of its reach, over which a decal fades away
ALPHA_STEP = 5  # out of 255; a decal fades in steps, so that it need not be sent again so often

REDRAW = 0.07  # of its distance that the eye may move before a panel's fog is worked out again

BOX = 2 * QUAD_SIZE  # px; the side of every panel's div, before it is stretched
BITMAP_SIDES = (25, 50, 100, 140, 200, 280)  # px; the smaller boxes, for a panel with a bitmap
SHARPNESS = 1.2  # px of such a bitmap for each px on the screen, at least
MOST_FORESHORTENED = 0.5
CLOSE_Z_INDEX = 200_000  # added to a close panel's z-index, to put it after all others
EDGE_OVERLAP = 1 / 900  # of its distance by which a rectangle overlaps the next: about a pixel
OVERLAP_STEP = 1.4
PANEL_OVERLAP = 0.12  # of its size by which a panel reaches under the next of the same rectangle
CLOSE_PANEL_OVERLAP = 0.004
BITMAP_OVERLAP = 0.008  # the same for a panel with a bitmap, on every side
BITMAP_EDGE_OVERLAP = 0.06  # px; Firefox may leave a hole if it cuts a div just at a corner
SHADOW_OVERLAP = 0.008  # of its size by which a panel's shadows reach over the next panel

DecalQuad = tuple[decals.Decal, str, str]  # a decal, and the name and transform of one of its quads


class CastShadows(NamedTuple):
    transforms: Sequence[str] = ()  # of their quads
    covers_panel: bool = False  # then the panel is dark itself, and needs no quads


class DrawnPanel:
    """The divs for one side of a panel. Their shapes are worked out once; their colours change."""

    def __init__(
        self,
        seen: PanelSide,
        close: bool,
        flat: bool,
        window: Window,
        theme: Theme,
        shadows: Callable[[Panel, int], decals.Shadows],
    ) -> None:
        panel, side, *_ = seen
        self.panel, self.side, self.window, self._shadows = panel, side, window, shadows
        self.surface, self.area = seen.surface, panel.area
        self.whole = Area.of(panel.surface.rectangle)
        self.theme, self.normal = theme, scale(panel.rectangle.normal, side)
        self.sunlit = theme.sunlight(self.normal) > 0
        self.is_floor = panel.rectangle.is_ground and self.normal[1] < 0
        self.plain = self.surface.paint.is_colour and self.surface.opaque
        self.is_baked = window.chromium and not self.surface.paint.is_colour
        self.lift = side * LAYER_GAP if close else 0
        self.z_index = seen.z_index + (CLOSE_Z_INDEX if close else 0)
        self.edge_overlap = self.panel_overlap = 0.0
        self.flat, self.has_bitmap = flat, not (flat or window.chromium)
        if not self.has_bitmap:
            self.edge_overlap = EDGE_OVERLAP
            self.panel_overlap = CLOSE_PANEL_OVERLAP if close else PANEL_OVERLAP
        elif self.plain:  # a bitmap covers the next panel's decals, so its own must reach as far
            self.whole = self.whole.grown(BITMAP_EDGE_OVERLAP)
            self.area = self.area.grown(BITMAP_OVERLAP * panel.size).within(self.whole)
        self.box = self._overlapping_area(0) if self.plain else self.area
        self.divs: Divs = {}
        self.quad_count = 0
        self._lod, self._fog = LevelOfDetail(), theme.lighting.fog
        self._eye = panel.rectangle.centre
        self._tolerance = -1.0  # px that the eye may move before the divs are out of date

    def update(self, eye: Vector, lod: LevelOfDetail, fog: Colour) -> float:
        """Make the divs again if they are out of date. Gives the px that the eye may now move."""
        tolerance = self._tolerance - dist(eye, self._eye)
        if tolerance < 0 or lod != self._lod or fog != self._fog:
            distance = dist(eye, self.panel.rectangle.centre)
            self._eye, self._lod, self._fog = eye, lod, fog
            self._tolerance = tolerance = (20 + REDRAW * distance) * (2 - lod.detail)
            self.divs = self._make_divs(distance)
        return tolerance

    def _make_divs(self, distance: float) -> Divs:
        name, (plane, paint, *_) = self.panel.name, self.surface
        overlapping = self._overlapping_area(self.edge_overlap * _in_steps(distance)).on(plane)
        shadow = self._shadow_strength(distance)
        if shadow and self._cast_shadows.covers_panel:
            colour, quads = self._colour(distance, shadow), self._quads(distance, 0)
        else:
            colour, quads = self._colour(distance), self._quads(distance, shadow)
        self.quad_count = len(quads)
        if self.plain:
            div = self._div(overlapping, colour, self.z_index, quads, distance)
            return {name: flat_panel(div) if self.flat else div}
        tint = self.box.on(plane).moved_out(self.side * LAYER_GAP)
        divs = {name: self._div(tint, colour, self.z_index + 1, quads, distance)}
        gap = smallest_depth_gap(distance + self.panel.size, self.window)
        if self.surface.casts_shadow and gap < MAX_DEPTH_GAP:
            # The page sets no backing for a picture that is see-through, and then this has none.
            shade, fraction = self.theme.tint(self.normal)
            own = f"var({paint.picture.name}-backing)" if paint.picture else paint.colour
            colour = mix(own, css(shade), fraction if self.is_baked else 0)
            backing = overlapping.moved_out(-self.side * gap)
            divs[f"{name}-backing"] = self._div(backing, colour, self.z_index, {}, distance)
        return divs

    def _div(
        self, where: Rectangle, colour: str, z_index: int, quads: Divs, distance: float
    ) -> Div:
        """A bitmap is as large as its box, so then the box is no larger than the screen needs."""
        width = height = BOX
        if self.has_bitmap:
            zoom = self.window.perspective / max(1.0, distance) if quads else 0
            sight = scale(subtract(where.centre, self._eye), 1 / max(1.0, distance))
            width = _box_for(where.width * zoom, dot(sight, where.across))
            height = _box_for(where.height * zoom, dot(sight, where.down))
            shrink = {"transform": f"scale({width / BOX},{height / BOX})"}
            quads = {"shrunk": Div("", shrink, quads)} if quads else {}
        style = stretch_over(where, width, height)
        style |= {"background-color": colour, "z-index": str(z_index)}
        return Div("square quad-parent", style, quads)

    def _colour(self, distance: float, shadow: float = 0) -> str:
        """The paint in this light and fog. Over a texture, what is not baked into it."""
        _, paint, opacity, *_ = self.surface
        colour = paint.colour if paint.is_colour else "transparent"
        floor = paint if self.is_floor else None
        light = (self.theme, self.normal, round(shadow, 3))
        tint = _tint(*light, floor, self._fog, self._lod.detail, self.is_baked)
        colour = mix(mix(colour, *tint), _css(self._fog), self.theme.lighting.fog_at(distance))
        return mix(colour, "transparent", 1 - opacity)

    def _shadow_strength(self, distance: float) -> float:
        reach = SHADOW_REACH / min(self._lod.lod_bias, 1.8)  # any shorter, and a room looks uneven
        if not (self.plain and self.sunlit and distance < reach):
            return 0
        return detail_fade(self._lod.detail, LOW) * _distance_fade(distance, reach)

    def _quads(self, distance: float, shadow: float) -> Divs:
        """Level of detail: each layer fades out with distance, and on a slow machine."""
        quads: Divs = {}  # drawn in order of name: cast, pattern, trim
        lod_bias, detail = self._lod
        if shadow and (transforms := self._cast_shadows.transforms):
            dark = self._colour(distance, shadow)
            quads |= {f"cast{n}": quad_div(each, dark) for n, each in enumerate(transforms)}
        biased = distance * lod_bias
        alpha = (1 - self.theme.lighting.fog_at(distance)) * self.surface.opacity
        if biased < decals.PATTERN_REACH and (fade := detail_fade(detail, HIGH)):
            quads |= _faded(self._pattern, biased, alpha * fade)
        if biased < decals.DECAL_REACH and (fade := detail_fade(detail, MEDIUM)):
            quads |= _faded(self._edge_lines, biased, alpha * fade)
        return quads

    @cached_property
    def _cast_shadows(self) -> CastShadows:
        overlap, growth = (0, 0) if self.has_bitmap else (SHADOW_OVERLAP * self.panel.size, 0.6)
        area = self.area.grown(overlap).within(self.whole)
        on_it = (s for s in self._shadows(self.panel, self.side).cast if clip(s, *self.area))
        shapes = merged([self._in_box(shape, area) for shape in on_it])
        all_of_it = polygon.area(self._in_box(polygon.box(*area), area))
        if any(all_of_it - polygon.area(shape) < NO_AREA for shape in shapes):
            return CastShadows(covers_panel=True)
        grown = (offset_outwards(shape, growth) for shape in shapes)
        return CastShadows([each for shape in grown for each in quad_transforms(shape, self.lift)])

    @cached_property
    def _pattern(self) -> list[DecalQuad]:
        return self._decal_quads("pattern", decals.pattern(self.surface, self.area, self.theme))

    @cached_property
    def _edge_lines(self) -> list[DecalQuad]:
        creases = self._shadows(self.panel, self.side).creases
        lines = decals.edge_lines(self.surface.rectangle, creases, self.theme.highlight)
        return self._decal_quads("trim", lines)

    def _decal_quads(self, name: str, layer: Iterable[decals.Decal]) -> list[DecalQuad]:
        quads = [
            (decal, transform)
            for decal in layer
            if (shape := self._in_box(decal.shape, self.area))
            for transform in quad_transforms(shape, 2 * self.lift)
        ]
        return [(decal, f"{name}{n}", transform) for n, (decal, transform) in enumerate(quads)]

    def _in_box(self, shape: Polygon, area: Area) -> Polygon:
        """The part of a shape that lies within an area, in px of the panel's div."""
        left, top, _, _ = self.box
        zoom_x, zoom_y = BOX / self.box.width, BOX / self.box.height
        return [((x - left) * zoom_x, (y - top) * zoom_y) for x, y in clip(shape, *area)]

    def _overlapping_area(self, edge: float) -> Area:
        """Its area, reaching under the next panels, and `edge` px past the rectangle's ends.

        A wall does not overlap at its foot: the floor continues beneath it anyway.
        """
        rectangle, area, whole = self.panel.rectangle, self.area, self.whole
        foot = 0 if rectangle.is_ground else round(rectangle.down[1])
        above, below = edge * (foot != -1), edge * (foot != 1)
        right = area.right + self.panel_overlap * area.width
        bottom = area.bottom + self.panel_overlap * area.height
        return Area(
            area.left - edge * (area.left == whole.left),
            area.top - above * (area.top == whole.top),
            right if right < whole.right else whole.right + edge,
            bottom if bottom < whole.bottom else whole.bottom + below,
        )


def baked_light(seen: PanelSide, theme: Theme, window: Window) -> str:
    """The see-through colour to paint into a texture. Only Chromium is faster for it."""
    if not window.chromium:
        return ""
    colour, fraction = theme.tint(scale(seen.panel.rectangle.normal, seen.side))
    return mix("transparent", css(colour), fraction)


_css = lru_cache(16)(css)


@lru_cache(1024)
def _tint(
    theme: Theme,
    normal: Vector,
    shadow: float,
    floor: Paint | None,
    fog: Colour,
    detail: float,
    is_baked: bool = False,
) -> tuple[str, float]:
    """The CSS colour to mix into a panel's paint, and how much. `floor` is a floor's paint.

    The light is left out if it `is_baked` into a texture.
    As its pattern fades, a floor that has nearly the colour of the void is tinted away from it.
    """
    tint = (fog, 0.0) if is_baked else theme.tint(normal, shadow)
    if floor and (plainness := 1 - detail_fade(detail, HIGH)):
        colour, fraction = theme.contrast(lerp(floor.rgba[0], *theme.tint(normal)), fog)
        tint = tint_over((colour, fraction * plainness), tint)
    return css(tint[0]), tint[1]


def _box_for(px: float, along_sight: float) -> int:
    """A side of a box, for one that would be this long on the screen if we faced it.

    It is foreshortened when it runs along the line of sight: `along_sight` is that angle's cosine.
    """
    px *= SHARPNESS * sqrt(max(1 - along_sight * along_sight, MOST_FORESHORTENED**2))
    return next((side for side in BITMAP_SIDES if side > px), BOX)


def _faded(decal_quads: list[DecalQuad], distance: float, opacity: float) -> Divs:
    quads: Divs = {}
    for (_, colour, full_alpha, reach), name, transform in decal_quads:
        if distance < reach:
            alpha = full_alpha * _distance_fade(distance, reach) * opacity
            if steps := round(alpha * 255 / ALPHA_STEP):
                quads[name] = quad_div(transform, f"{colour}{steps * ALPHA_STEP:02x}")
    return quads


def _in_steps(distance: float) -> float:
    """Within a fifth of it. A div's transform then stays the same for longer."""
    return OVERLAP_STEP ** round(log(distance + 1, OVERLAP_STEP))


def _distance_fade(distance: float, reach: float) -> float:
    """1 close up, falling to 0 at its reach."""
    return min(1.0, (1 - distance / reach) / FADE)
