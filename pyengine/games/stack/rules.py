"""The rules of Stack. A layer is 1 high, and y points down, so layer n is centred on y = -n."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from pyengine.games import sound
from pyengine.games.controls import Controls
from pyengine.games.game import TICKS_PER_SECOND, Counter, Result
from pyengine.geometry.vector import Vector, advance, cross, dot, scale
from pyengine.physics.rigid import Body, World

BASE = 3.0  # the width and depth of the first layer
TRACK = 10.0  # a layer slides from -TRACK to TRACK
SPEED = 8 / TICKS_PER_SECOND  # units a tick
PERFECT = 0.1  # a drop this near is snapped into place: a window of two or three ticks
MIN_OVERLAP = 0.01  # an overlap smaller than this is a miss
DENSITY = 5 / 9  # an offcut's mass for each unit of its area

OFFCUT_SPEED = 0.5  # units a second, outwards
OFFCUT_SPIN = 1.1  # radians a second
SOLID_LAYERS = 20  # counted from the top; nothing deeper can be seen
MAX_OFFCUTS = 10
ENDING_TICKS = 70  # from a miss to the result

X: Vector = (1, 0, 0)
Z: Vector = (0, 0, 1)


class Layer(NamedTuple):
    number: int  # the base is 0, and the column under it counts on downwards
    position: Vector
    size: Vector

    @property
    def direction(self) -> Vector:
        """The way it slides in."""
        return X if self.number % 2 else Z

    @property
    def length(self) -> float:
        return dot(self.size, self.direction)

    def part(self, shift: float, length: float) -> "Layer":
        """The same layer, moved and resized along its direction."""
        size = advance(self.size, self.direction, length - self.length)
        return Layer(self.number, advance(self.position, self.direction, shift), size)


class StackRules:
    def __init__(self, offcuts: bool = True) -> None:
        """Falling `offcuts` are most of the work, and cannot change the score."""
        self._has_offcuts = offcuts
        self.world = World(gravity=(0, 10, 0))
        self.tower: list[Layer] = []
        self.offcuts: dict[Body, Layer] = {}  # each with the piece that it began as
        self._solid: deque[Body] = deque()
        for number in range(1 - SOLID_LAYERS, 1):
            self._place(Layer(number, (0, -number, 0), (BASE, 1, BASE)))
        self.streak = 0  # perfect drops in a row
        self.ticks = 0
        self.dropped_at = 0  # the tick of the latest drop, or of the miss
        self.missed = False
        self._held = False

    @property
    def score(self) -> int:
        return self.tower[-1].number

    @property
    def offset(self) -> float:
        """How far the sliding layer is past the top of the tower. Negative on its way in."""
        travelled = SPEED * (self.ticks - self.dropped_at)
        return travelled - TRACK - dot(self.tower[-1].position, self.next_layer.direction)

    @property
    def next_layer(self) -> Layer:
        """The sliding layer, as it would lie after a perfect drop."""
        number, (x, y, z), size = self.tower[-1]
        return Layer(number + 1, (x, y - 1, z), size)

    def step(self, controls: Controls) -> Sequence[sound.Sound]:
        sounds = []
        if not self.missed:
            overshot = SPEED * (self.ticks - self.dropped_at) > 2 * TRACK
            if overshot or (controls.jump and not self._held):
                sounds.append(self._drop(self.next_layer, self.offset))
        self._held = controls.jump
        self.ticks += 1

        self.world.step()
        if self.world.impact > 1.5:
            sounds.append(sound.thud(min(1.0, self.world.impact / 12)))
        self._remove_old_offcuts()
        return sounds

    @property
    def result(self) -> Result | None:
        if not self.missed or self.ticks - self.dropped_at < ENDING_TICKS:
            return None
        return self.result_so_far

    @property
    def decided(self) -> bool:
        return self.missed

    @property
    def result_so_far(self) -> Result:
        seconds = self.dropped_at / TICKS_PER_SECOND
        return Result(False, self.score, seconds, [Counter("score", self.score)])

    def state(self) -> Sequence[float]:
        top = self.tower[-1]
        offcuts = (n for body in self.offcuts for part in (body.position, *body.axes) for n in part)
        return (*top.position, *top.size, self.offset, *offcuts)

    def _drop(self, layer: Layer, offset: float) -> sound.Sound:
        """What overlaps the tower stays, and the rest falls.

        [ stays |offcut]
        [==  tower  ==]      <- offset ->
        """
        self.dropped_at = self.ticks
        overhang, outwards = abs(offset), 1 if offset > 0 else -1
        if overhang <= min(PERFECT, max(MIN_OVERLAP, layer.length / 2)):
            self._place(layer)
            self.streak += 1
            return sound.chime(self.streak)

        self.streak = 0
        overlap = layer.length - overhang
        if overlap < MIN_OVERLAP:
            self.missed = True
            self._add_offcut(layer.part(offset, layer.length), outwards)
            return sound.MISS
        self._place(layer.part(offset / 2, overlap))
        self._add_offcut(layer.part(outwards * (layer.length + overhang) / 2, overhang), outwards)
        return sound.CHOP

    def _place(self, layer: Layer) -> None:
        self.tower.append(layer)
        self._solid.append(self.world.add(Body(layer.size, layer.position)))
        if len(self._solid) > SOLID_LAYERS:
            self.world.remove(self._solid.popleft())

    def _add_offcut(self, piece: Layer, outwards: int) -> None:
        if not self._has_offcuts:
            return
        away = scale(piece.direction, outwards)
        body = Body(
            piece.size,
            piece.position,
            mass=DENSITY * piece.size[0] * piece.size[2],
            velocity=scale(away, OFFCUT_SPEED),
            spin=scale(cross(away, (0, 1, 0)), OFFCUT_SPIN),
        )
        self.offcuts[self.world.add(body)] = piece

    def _remove_old_offcuts(self) -> None:
        """Remove those that have fallen out of sight, and the oldest when there are too many."""
        for body in list(self.offcuts):
            if body.position[1] > SOLID_LAYERS - self.score or len(self.offcuts) > MAX_OFFCUTS:
                self.world.remove(body)
                del self.offcuts[body]
