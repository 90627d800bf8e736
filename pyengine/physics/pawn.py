"""The player's body: it walks, steps up, jumps, falls and looks around.

Lengths are CSS pixels, angles degrees, and time is ticks of 10 ms. y points down.
"""

from heapq import nlargest
from itertools import combinations
from math import sqrt

from pyengine.geometry.rectangle import GROUND_NORMAL
from pyengine.geometry.rotation import sin_cos
from pyengine.geometry.vector import ZERO, Vector, add, advance, cross, dot, length, scale, unit
from pyengine.physics.slab import CLEARANCE, MARGIN, SKIN, Impact, Solids

WALK_SPEED = 3.0  # px a tick, on the ground and in the air
JUMP_SPEED = 5.0  # px a tick, upwards
GRAVITY = 0.1  # px a tick, gained every tick
MAX_TILT = 90.0  # degrees up or down
GRIP = 2.3  # px; the steepest ground drops this far in one stride, and the feet follow it
ABYSS = 1000.0  # px below the lowest foothold at which a fall ends back at the start

LEDGE = (
    CLEARANCE - MARGIN + 0.01
)  # px; how far one slab can stick out past another at a square corner
JUT = 29.0  # px; how far one can stick out where a wall bends outwards, or at a ramp's crest
SLIPPERY = sqrt(1 - GROUND_NORMAL * GROUND_NORMAL)  # share of a fall kept on the steepest ground
MAX_BUMPS = 6  # surfaces that one move may meet


class Pawn:
    def __init__(self, solids: Solids, position: Vector, rx: float = 0, ry: float = 0) -> None:
        self.position = position
        self.rx = limit_tilt(rx)  # positive looks down
        self.ry = ry  # positive turns left
        self.fall_speed = 0.0  # px a tick; negative on the way up
        self.on_ground = False
        self.stepped_up = 0.0  # px up (or down) at once in the last tick, for a camera to smooth
        self._on_slope = False  # whether the ground last stood on was a ramp
        self.fell_off = False  # whether the last tick ended a fall off the world
        self.set_solids(solids)
        self._start = (self.position, self.rx, self.ry)

    def set_solids(self, solids: Solids) -> None:
        self.solids = solids
        self._abyss = max(solids.lowest, self.position[1]) + ABYSS
        self._make_room()

    def move(self, forward: float, strafe: float, jump: bool) -> None:
        """One tick of movement."""
        self._walk(stride(forward, strafe, self.ry))
        if self.on_ground and jump:
            self.fall_speed = -JUMP_SPEED
            self._fall()
        elif not (self.on_ground and self._follow_ground()):
            self.fall_speed += GRAVITY
            self._fall()
        self.fell_off = self.position[1] > self._abyss
        if self.fell_off:
            self.position, self.rx, self.ry = self._start
            self.fall_speed = 0.0

    def look(self, turn: float, tilt: float) -> None:
        self.ry += turn
        if tilt:
            self.rx = limit_tilt(self.rx + tilt)

    def _go(self, move: Vector) -> Impact | None:
        """Go as far as the way is free, and say what stopped us."""
        hit = self.solids.trace(self.position, move)
        self.position = advance(self.position, move, hit.fraction if hit else 1)
        return hit

    def _walk(self, wish: Vector) -> None:
        self.stepped_up = 0.0
        move = wish
        touching: list[Vector] = []
        may_sidestep = True
        for _ in range(MAX_BUMPS):
            if move == ZERO or not (hit := self._go(move)):
                return
            wish, move = scale(wish, 1 - hit.fraction), scale(move, 1 - hit.fraction)
            if self._step_up(hit, move):
                move, touching = wish, []
            elif may_sidestep and self._sidestep(hit, move):
                may_sidestep = False
            elif self._edge_round(hit, wish):
                return
            else:
                touching.append(_unclimbable(hit.normal))
                move = slide(wish, touching)

    def _step_up(self, hit: Impact, move: Vector) -> bool:
        """Climb onto ground that lies below our centre, such as the next stair."""
        if hit.normal[1] < -GROUND_NORMAL:
            return False  # a ramp: sliding along it takes us up
        # On closed stairs we meet the riser first, and the tread is just behind it.
        toes = advance(self.position, hit.normal, -LEDGE)
        for slab in self.solids.near(self.position):
            ground = slab.rectangle
            if ground.is_ground and (slab is hit.slab or slab.way_out(toes)[0] > 0):
                up = -1 if ground.normal[1] > 0 else 1
                height = ground.to_own(self.position)[2] * up
                rise = (CLEARANCE - height) / abs(ground.normal[1])
                if height > 0 and rise > SKIN and self._dodge((0, -rise, 0), hit, move):
                    self.stepped_up += rise
                    self._stand_on(ground.normal)
                    return True
        return False

    def _sidestep(self, hit: Impact, move: Vector) -> bool:
        """Slip round the end of a wall that we only just clip, so that corners do not snag."""
        shift = self._way_round(hit)
        return 0 < length(shift) <= LEDGE and self._dodge(shift, hit, move)

    def _edge_round(self, hit: Impact, wish: Vector) -> bool:
        """Where the next wall juts out further, spend the stride on working our way round it."""
        shift, stride_left = self._way_round(hit), length(wish)
        if not (0 < length(shift) <= JUT and dot(wish, hit.normal) < -stride_left / 3):
            return False
        move = scale(shift, min(1.0, stride_left / length(shift)))
        if self.solids.trace(self.position, move):
            return False
        self.position = add(self.position, move)
        return True

    def _way_round(self, hit: Impact) -> Vector:
        """The level shift that would take us from the rim of a wall's slab round to its face."""
        wall, overlap = hit.slab.rectangle, hit.slab.overlap(self.position)
        if wall.is_ground or overlap <= SKIN:
            return ZERO
        away = scale((wall.normal[0], 0, wall.normal[2]), wall.side_of(self.position))
        return scale(away, overlap / dot(away, away))

    def _dodge(self, shift: Vector, hit: Impact, move: Vector) -> bool:
        """Shift over, if there is room and it takes us past what we hit."""
        there = add(self.position, shift)
        if self.solids.trace(self.position, shift):
            return False
        if (again := hit.slab.trace(there, move)) and again.normal == hit.normal:
            return False
        self.position = there
        return True

    def _follow_ground(self) -> bool:
        """Keep the feet down on the way down a ramp. False when the ground has ended."""
        reach = (0.0, GRIP + JUT, 0.0)
        hit = self.solids.trace(self.position, reach)
        if not hit or self._is_sliver(hit):
            return False
        drop, slope = reach[1] * hit.fraction, hit.normal[1] > -1 and hit.slab.rectangle.is_ground
        if drop > GRIP and not (slope or self._on_slope):
            return False  # a step down is a small fall; only a ramp's crest is smoothed over
        if hit.normal[1] >= -GROUND_NORMAL and not (
            slope and hit.slab.overlap(self.position) < JUT
        ):
            return False  # too steep, and not just the rim of the ramp at its crest
        self.position = advance(self.position, reach, hit.fraction)
        self.stepped_up -= max(0.0, drop - GRIP)
        self._stand_on(hit.normal)
        return True

    def _fall(self) -> None:
        """Move down, or up, slipping along steep surfaces until something holds us."""
        self.on_ground = False
        move = wish = (0.0, self.fall_speed, 0.0)
        touching: list[Vector] = []
        for _ in range(MAX_BUMPS):
            if not (hit := self._go(move)):
                return
            wish = scale(wish, 1 - hit.fraction)
            touching.append(hit.normal)
            move = slide(wish, touching)
            if length(move) < SLIPPERY * length(wish):
                break  # ground, a ceiling, or a gully between steep slopes
        if hit and self.fall_speed > 0 and not self._is_sliver(hit):
            self._stand_on(hit.normal)
        self.fall_speed = 0.0

    def _is_sliver(self, hit: Impact) -> bool:
        """The top edge of a wall is no place to jump from when we are only just on it."""
        wall = hit.slab.rectangle
        on_rim = not wall.is_ground and abs(dot(hit.normal, wall.normal)) < 0.5
        return on_rim and hit.slab.overlap(self.position) < JUT

    def _stand_on(self, normal: Vector) -> None:
        self.on_ground, self.fall_speed, self._on_slope = True, 0.0, abs(normal[1]) < 1

    def _make_room(self) -> None:
        """Come out of any wall or floor that the level starts us in."""
        for _ in range(MAX_BUMPS):
            ways_out = [slab.way_out(self.position) for slab in self.solids.near(self.position)]
            for depth, out in nlargest(3, ways_out):
                if depth > SKIN and not self._go(scale(out, depth)):
                    break


def stride(forward: float, strafe: float, ry: float) -> Vector:
    """One tick's walk for someone who faces ry. A diagonal is no faster than straight ahead."""
    if not (forward or strafe):
        return ZERO
    speed = WALK_SPEED / max(1.0, sqrt(forward * forward + strafe * strafe))
    sin, cos = sin_cos(ry)
    return ((strafe * cos - forward * sin) * speed, 0.0, (-forward * cos - strafe * sin) * speed)


def limit_tilt(rx: float) -> float:
    return max(-MAX_TILT, min(MAX_TILT, rx))


def _unclimbable(normal: Vector) -> Vector:
    """To someone walking, a slope that is too steep is a plumb wall."""
    x, y, z = normal
    return unit((x, 0.0, z)) if -GROUND_NORMAL <= y < 0 else normal


# What is left of a move that pushes against surfaces.


def slide(move: Vector, normals: list[Vector]) -> Vector:
    """The nearest thing to `move` that goes into none of the surfaces with these normals."""

    def is_free(way: Vector) -> bool:
        return all(dot(way, normal) > -1e-9 for normal in normals)

    # Along one surface: take away the part of the move that points into it.
    for normal in normals:
        into = dot(move, normal)
        if into < 0 and is_free(way := advance(move, normal, -into)):
            return way

    # Along the crease where two of them meet.
    creases = (unit(cross(a, b)) for a, b in combinations(normals, 2))
    ways = (scale(crease, dot(move, crease)) for crease in creases)
    return max(filter(is_free, ways), key=lambda way: dot(way, way), default=ZERO)
