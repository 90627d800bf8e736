"""Turns markings into divs. They lie over the panels of any look, at any level of detail."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import cos, dist, exp, sin, tau
from typing import NamedTuple

from pyengine.geometry.grid import Bounds, SpatialGrid
from pyengine.geometry.polygon import clip
from pyengine.geometry.rectangle import Rectangle
from pyengine.geometry.vector import Vector, advance, cross, dot, lerp, scale, subtract, unit
from pyengine.scene import markings
from pyengine.scene.cached_divs import NOT_CACHED, CachedDivs
from pyengine.scene.colour import css, mix
from pyengine.scene.detail import reach_at
from pyengine.scene.divs import (
    LAYER_GAP,
    QUAD_SIZE,
    SMALL_BOX,
    Div,
    Divs,
    matrix3d,
    quad_div,
    quad_transforms,
    stretch_over,
)
from pyengine.scene.emblems import Emblem
from pyengine.scene.items import RenderState
from pyengine.scene.light import CLASSIC_LIGHT, Lighting
from pyengine.scene.markings import Sign
from pyengine.scene.models import INK, place_model
from pyengine.scene.paint import Surface
from pyengine.scene.walls.coplanar import MAX_NEIGHBOURS, CoplanarLayers, PanelSide
from pyengine.scene.walls.drawn_panel import BOX, CLOSE_Z_INDEX
from pyengine.scene.walls.panel import Area, Panel
from pyengine.scene.walls.panel_renderer import CACHE_SIZE, CLOSE

NEAR = 1100.0  # px; from further away the small shapes are left out
REACH = 4500.0  # px; and from further than this, all of them
BUDGET = 140  # divs; past it, panels count as far, and a large row such as a lake gets no more
MAX_DIVS = 1000  # past these, no row gets any
# At the lowest detail, NEAR, REACH and BUDGET are halved.

SIGN_DIVS = 10
FOG_STEPS = 5
PULSE_TICKS = 45  # for which a spring swings after it has thrown the pawn

SPIKE_COLOURS = (INK, "#ffffff", markings.WARNING)
SPIKE_RADIUS = 0.45  # of its height
[TRIANGLE] = quad_transforms([(QUAD_SIZE, QUAD_SIZE), (0, QUAD_SIZE), (QUAD_SIZE / 2, 0)], 0)


class MarkingView(NamedTuple):
    """All that a panel's markings depend on."""

    seen: PanelSide
    emblem: Emblem | None
    near: bool
    close: bool  # it may reach behind the eye; see walls/drawn_panel.py
    fog: float


class _Marked(NamedTuple):
    divs: Divs
    signs: list[tuple[Sign, Divs]]
    div_count: int


class MarkingRenderer:
    def __init__(
        self,
        surfaces: Sequence[Surface] = (),
        layers: CoplanarLayers | None = None,
        lighting: Lighting = CLASSIC_LIGHT,
        zoom: float = 1.0,
    ) -> None:
        """Spikes keep clear of `surfaces`. With a `zoom`, markings show from further away."""
        self._surfaces, self._layers, self._lighting, self._zoom = surfaces, layers, lighting, zoom
        self._fog = css(lighting.fog)
        self._marked = lru_cache(CACHE_SIZE)(self._mark)
        self._last_frame: dict[Panel, tuple[CachedDivs, int]] = {}  # with a count of divs

    def divs(self, panels: Sequence[Panel], state: RenderState) -> Divs:
        """For the panels in view, which come nearest first."""
        eye, fraction = state.camera.position, reach_at(state.detail)
        count = 0
        divs: Divs = {}
        before, self._last_frame = self._last_frame, {}
        for panel in [each for each in panels if each.is_marked]:
            has_room = count < BUDGET * fraction
            if count > MAX_DIVS or not (has_room or _is_needed(panel)):
                continue
            key = (has_room, state.window, state.detail, state.emblems)
            ticks = state.ticks if panel.surface.bounce else 0
            cached, div_count = before.get(panel, (NOT_CACHED, 0))
            if not cached.is_valid(key, eye, ticks):
                new, div_count = self._draw(panel, state, has_room)
                distance = panel.rectangle.distance_to(eye)
                cached = CachedDivs.at_distance(new, key, eye, ticks, distance, state.detail)
            self._last_frame[panel] = (cached, div_count)
            divs |= cached.divs
            count += div_count
        return divs

    def _draw(self, panel: Panel, state: RenderState, has_room: bool) -> tuple[Divs, int]:
        """Its divs, and how many there are with those inside them."""
        eye, zoom = state.camera.position, reach_at(state.detail) * self._zoom
        distance = dist(eye, panel.rectangle.centre)
        if distance - panel.size > REACH * zoom:
            return {}, 0
        if self._layers:
            seen = self._layers.side_seen(panel, eye, state.window)
        else:
            seen = PanelSide(panel, panel.rectangle.side_of(eye), 0)
        emblem = state.emblems.get(panel.surface.opens)
        close = state.window.chromium and distance < CLOSE * panel.size
        near = has_room and distance - panel.size / 2 < NEAR * zoom
        fog = int(self._lighting.fog_at(distance) * FOG_STEPS) / FOG_STEPS
        marked = self._marked(MarkingView(seen, emblem, near, close, fog))
        divs = dict(marked.divs)
        for number, (sign, parts) in enumerate(marked.signs):
            where = _facing(sign, eye, _stretch(panel.surface, state) if sign.is_spring else 1)
            divs[f"{panel.name}-sign{number}"] = place_model(parts, where, "sign item model")
        return divs, marked.div_count

    def _mark(self, view: MarkingView) -> _Marked:
        panel, surface = view.seen.panel, view.seen.surface
        face = markings.face_of(surface.rectangle, view.seen.side)
        xs, ys, _ = zip(*map(face.to_own, panel.rectangle.corners()), strict=True)
        area = Area(min(xs), min(ys), max(xs), max(ys))
        divs: Divs = {}
        if quads := self._quads(view, face, area):
            middle = face.to_world((area.left + area.right) / 2, (area.top + area.bottom) / 2)
            where = face._replace(centre=middle, width=area.width, height=area.height)
            style = stretch_over(where.moved_out(2 * LAYER_GAP), BOX, BOX)
            style["z-index"] = str(view.seen.z_index + 1 + CLOSE_Z_INDEX * view.close)
            divs[f"{panel.name}-marking"] = Div("marking square quad-parent", style, quads)
        if surface.hazard and (spikes := self._spikes(view, face, area)):
            divs[f"{panel.name}-spikes"] = Div("item model", {"transform": "scale(1)"}, spikes)
        signs = [
            (sign, (sign.model if view.near else sign.model.simplified()).divs(1))
            for sign in markings.signs(surface, face, area, view.near)
        ]
        count = sum(len(div.children) for div in divs.values()) + SIGN_DIVS * len(signs)
        return _Marked(divs, signs, count)

    def _quads(self, view: MarkingView, face: Rectangle, area: Area) -> Divs:
        layers = markings.flat_layers(view.seen.surface, face, area, view.emblem, view.near)
        zoom_x, zoom_y = BOX / area.width, BOX / area.height
        quads: Divs = {}
        for height, layer in enumerate(layers):
            lift = (height + 1) * LAYER_GAP if view.close else 0
            for shape, colour in layer:
                in_box = [
                    ((x - area.left) * zoom_x, (y - area.top) * zoom_y)
                    for x, y in clip(shape, *area)
                ]
                for transform in quad_transforms(in_box, lift):
                    quads[f"{len(quads):04}"] = quad_div(
                        transform, mix(colour, self._fog, view.fog)
                    )
        return quads

    def _spikes(self, view: MarkingView, face: Rectangle, area: Area) -> Divs:
        """Each is a pyramid with three sides. The browser skips those that face away."""
        spots, height = markings.spike_spots(face, area, view.near)
        radius = SPIKE_RADIUS * height
        divs: Divs = {}
        for x, y in spots:
            tip = advance(face.to_world(x, y), face.normal, height)
            turn = 0.37 * x + 0.61 * y  # each shows other sides to the eye than its neighbours do
            angles = (turn + n / 3 * tau for n in range(3))
            base = [face.to_world(x + radius * cos(a), y + radius * sin(a)) for a in angles]
            if not self._is_covered(Bounds.around([tip, *base]), view.seen):
                for n, colour in enumerate(SPIKE_COLOURS):
                    colour = mix(colour, self._fog, view.fog)
                    divs[str(len(divs))] = _triangle(base[n], base[n - 1], tip, colour)
        return divs

    def _is_covered(self, spike: Bounds, seen: PanelSide) -> bool:
        """A spike must not stick out of a bridge or a stepping stone, which is safe."""
        hazard = seen.panel.surface.rectangle
        for number in self._safe.touching(spike.grown(LAYER_GAP), MAX_NEIGHBOURS):
            other = self._surfaces[number]
            out = hazard.to_own(other.rectangle.centre)[2] * seen.side
            out += other.rectangle.reach(hazard.normal)
            lies_on_it = out > -LAYER_GAP and number > seen.panel.number
            if out > LAYER_GAP or lies_on_it or other.move:
                return True
        return False

    @cached_property
    def _safe(self) -> SpatialGrid[int]:
        """The rows that are not hazards, wherever they go."""
        rows = enumerate(self._surfaces)
        return SpatialGrid((s.travel(), n) for n, s in rows if not s.hazard)


def _is_needed(panel: Panel) -> bool:
    """Whether it gets its markings even when the frame has used its budget."""
    return bool(panel.surface.opens) or not markings.is_large(panel.surface.rectangle)


def _triangle(left: Vector, right: Vector, tip: Vector, colour: str) -> Div:
    across, down = subtract(right, left), subtract(lerp(left, right, 0.5), tip)
    axes = (scale(across, 1 / QUAD_SIZE), scale(down, 1 / QUAD_SIZE), unit(cross(across, down)))
    transform = f"{matrix3d(*axes, subtract(left, down))} {TRIANGLE} scale({QUAD_SIZE / SMALL_BOX})"
    box = {"width": f"{SMALL_BOX}px", "height": f"{SMALL_BOX}px"}
    return Div("spike square rim", box | {"transform": transform, "background-color": colour})


def _facing(sign: Sign, eye: Vector, stretch: float) -> Rectangle:
    """An axial billboard: it turns round its axis only."""
    to_eye = subtract(eye, sign.foot)
    sideways = advance(to_eye, sign.axis, -dot(to_eye, sign.axis))
    normal = unit(sideways) if any(sideways) else (sign.axis[1], sign.axis[2], sign.axis[0])
    down, height = scale(sign.axis, -1), sign.size * stretch
    centre = advance(sign.foot, sign.axis, height / 2)
    return Rectangle(centre, cross(down, normal), down, normal, sign.size, height)


def _stretch(spring: Surface, state: RenderState) -> float:
    """A damped oscillation: the coil shoots up, and swings back to its own height."""
    if not state.bounced or state.bounced[0] != spring or state.reduced_motion:
        return 1
    time = (state.ticks - state.bounced[1]) / PULSE_TICKS
    return 1 + 1.6 * sin(1.5 * tau * time) * exp(-2.5 * time) if 0 < time < 1 else 1
