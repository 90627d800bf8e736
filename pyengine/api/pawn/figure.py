"""The pawn's body: a small round animal, a metre tall. It is only drawn, and nothing meets it.

In its own space its middle is at zero, its feet are at y = 0.5, and it faces -z.
"""

from functools import lru_cache
from math import cos, pi, sin, tau
from typing import NamedTuple

from pyengine.games.game import View
from pyengine.geometry.rotation import along_axes, bearing, shortest_turn, turned_axes
from pyengine.geometry.vector import ZERO, Vector, add, length, lerp
from pyengine.scene.colour import Colour
from pyengine.scene.meshes.mesh import Mesh, MeshInstance
from pyengine.scene.meshes.primitives import box, cone, lathe

SIDES = 8
FACE_RADIUS = 0.36  # metres; the body is widest at its face
PROFILE = [
    (0, -0.3),
    (0.25, -0.3),
    (FACE_RADIUS, -0.17),
    (FACE_RADIUS, 0.17),
    (0.25, 0.36),
    (0, 0.36),
]
WHITE, DARK = (255, 255, 255), (40, 34, 64)

TURN_RATE = 0.15  # the fraction of its turn that it makes in one tick
SETTLE_RATE = 0.2  # the same, for starting and ending a walk or a jump
STRIDE = 9.0  # degrees of the walk cycle in one tick, at the usual speed


class _Posture(NamedTuple):
    ry: float
    phase: float = 0.0  # degrees; 360 is a step with each foot
    walking: float = 0.0  # from 0 to 1
    flying: float = 0.0  # from 0 to 1


class PawnFigure:
    def __init__(self, ry: float) -> None:
        self.colour: Colour = (150, 150, 255)
        self._before = self._now = _Posture(ry)

    def step(self, walk: Vector, turned: float, on_ground: bool) -> None:
        """One tick. `walk` is in metres a second, and the ground has `turned` it by degrees."""
        ry, phase, walking, flying = self._before = self._now
        if walk != ZERO:
            ry += shortest_turn(bearing(walk) - ry) * TURN_RATE
        self._now = _Posture(
            ry + turned,
            phase + STRIDE * min(length(walk) / 3, 1.5),
            walking + ((on_ground and walk != ZERO) - walking) * SETTLE_RATE,
            flying + ((not on_ground) - flying) * SETTLE_RATE,
        )

    def shapes(self, middle: Vector, view: View) -> list[MeshInstance]:
        pairs = zip(self._before, self._now, strict=True)
        ry, phase, walking, flying = (old + (new - old) * view.blend for old, new in pairs)
        swing, lift = sin(phase / 360 * tau) * walking, cos(phase / 360 * tau) * walking
        bob = 0.0 if view.reduced_motion else -0.035 * abs(lift)
        body, ear, tail, foot = _meshes(self.colour)
        parts = [(body, (0.0, bob, 0.0)), (tail, (0.04 * swing, bob + 0.12, FACE_RADIUS + 0.07))]
        for side in (-1, 1):
            raised = 0.035 * max(0.0, side * lift) * (bob < 0)
            ahead = side * (0.16 * swing + 0.14 * flying)
            parts += [
                (ear, (0.14 * side, bob - 0.4, 0.0)),
                (foot, (0.14 * side, 0.43 - raised, -0.04 - ahead)),
            ]
        axes = turned_axes(0, ry, 0)
        return [MeshInstance(mesh, add(middle, along_axes(axes, at)), axes) for mesh, at in parts]


@lru_cache(4)
def _meshes(colour: Colour) -> tuple[Mesh, Mesh, Mesh, Mesh]:
    """The body with its eyes, an ear, the tail and a foot."""
    trunk = lathe(PROFILE, [colour] * (len(PROFILE) - 1), SIDES)
    eyes = [
        _disc(side, *disc) for side in (-1, 1) for disc in ((0.5, 0.09, WHITE), (0.42, 0.05, DARK))
    ]
    tail = lathe([(0, -0.08), (0.07, -0.04), (0.07, 0.04), (0, 0.08)], [WHITE] * 3, 5)
    return (
        Mesh.layered([trunk, *eyes]),
        cone(0.11, 0.2, colour, 4),
        tail,
        box((0.17, 0.14, 0.28), DARK),
    )


def _disc(side: int, along: float, radius: float, colour: Colour) -> Mesh:
    """Part of an eye, flat on the left or right of the two front faces, and `along` that face."""
    nose = (0.0, -0.055, -FACE_RADIUS - 0.003)
    cheek = (side * FACE_RADIUS * sin(tau / SIDES), nose[1], nose[2] * cos(tau / SIDES))
    width = 2 * FACE_RADIUS * sin(pi / SIDES)
    points = [
        add(
            lerp(nose, cheek, along + side * radius * cos(turn) / width),
            (0, -1.2 * radius * sin(turn), 0),
        )
        for turn in (n / 6 * tau for n in range(6))
    ]
    return Mesh(points, [(range(6), colour)])
