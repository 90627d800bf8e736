"""A kinematic character controller: the player's body walks, steps up, jumps, falls and looks.

Kinematic means that rules move it, not forces. In the comments, "we" are the pawn.
Lengths are CSS pixels, angles degrees, and time is ticks of 10 ms. y points down, so the normal
that points out of a floor is (0, -1, 0).
"""

from heapq import nlargest
from itertools import combinations
from math import ceil, sqrt

from pyengine.geometry.rectangle import GROUND_NORMAL
from pyengine.geometry.rotation import sin_cos
from pyengine.geometry.vector import ZERO, Vector, add, advance, cross, dot, length, scale, unit
from pyengine.physics.slab import CLEARANCE, MARGIN, SKIN, Impact, Solids

WALK_SPEED = 3.0  # px a tick, on the ground and in the air
JUMP_SPEED = 5.0  # px a tick, upwards
GRAVITY = 0.1  # px a tick, gained every tick
MAX_TILT = 90.0  # degrees up or down
GROUND_SNAP = 2.3  # px; the steepest ground drops this far in one tick's walk, and we follow it
RESPAWN_DEPTH = 1000.0  # px below the lowest ground at which a fall ends back at the start
EDGE_TICKS = 25  # after resting this long on the top edge of a wall, we may jump from it
EYE_LAG = 0.86  # the fraction of a step up that the eye has still to climb after one more tick

# How far one slab can stick out past the next, in px.
CORNER_OVERHANG = CLEARANCE - MARGIN + 0.01  # at a square corner
BEND_OVERHANG = 29.0  # where a wall bends outwards, or at the top of a ramp

# The fraction of a fall that is left after a slide along the steepest ground. With less, we land.
LEAST_SLIDE = sqrt(1 - GROUND_NORMAL * GROUND_NORMAL)
MAX_BUMPS = 6  # surfaces that one move may meet


class Pawn:
    def __init__(self, solids: Solids, position: Vector, rx: float = 0, ry: float = 0) -> None:
        self.solids = solids
        self.position = position
        self.rx = limit_tilt(rx)  # positive looks down
        self.ry = ry  # positive turns left
        self.walk_speed, self.jump_speed = WALK_SPEED, JUMP_SPEED
        self.fall_speed = 0.0  # px a tick; negative on the way up
        self.on_ground = False
        self.stepped_up = 0.0  # px of stair climbed in the last tick; negative on the way down
        self._on_slope = False  # whether the ground last stood on was a ramp
        self.may_jump_from_edges = True
        self._ticks_on_edge = 0
        self.fell_off = False  # whether the last tick ended a fall off the world
        self.remember_start()

    def remember_start(self) -> None:
        """A fall off the world will end where it is now."""
        self._respawn_y = self.position[1] + RESPAWN_DEPTH  # the start may be below all the ground
        self._depenetrate()
        self._start = (self.position, self.rx, self.ry)

    def set_checkpoint(self, position: Vector) -> None:
        """From now on it will be put back there, facing the way that it does now."""
        here, self.position = self.position, position
        self.remember_start()
        self.position = here

    def respawn(self) -> None:
        """Go back to the last checkpoint, or the start."""
        self.position, self.rx, self.ry = self._start
        self.fall_speed, self.on_ground = 0.0, False

    def throw_up(self, height: float) -> None:
        """As a spring does. The next tick adds gravity before it moves us."""
        self.fall_speed, self.on_ground = -jump_speed_for(height) - GRAVITY, False

    def move(self, forward: float, strafe: float, jump: bool) -> None:
        """One tick: walk, and then jump, stay on the ground or fall. `strafe` is sideways."""
        self._walk(stride(forward, strafe, self.ry, self.walk_speed))
        if jump and (self.on_ground or self._leave_edge()):
            self.fall_speed = -self.jump_speed
            self._fall()
        elif not (self.on_ground and self._follow_ground()):
            self.fall_speed += GRAVITY
            self._fall()
        y = self.position[1]
        self.fell_off = y > self._respawn_y and y > self.solids.lowest + RESPAWN_DEPTH
        if self.fell_off:
            self.respawn()

    def look(self, turn: float, tilt: float) -> None:
        self.ry += turn
        if tilt:
            self.rx = limit_tilt(self.rx + tilt)

    def _walk(self, wanted: Vector) -> None:
        """Collide and slide: move until something is hit, then go on along it with the rest."""
        self.stepped_up = 0.0
        move = wanted  # `wanted` keeps the player's direction, and `move` turns along walls
        touching: list[Vector] = []  # the normals of what we have hit
        may_sidestep = True
        for _ in range(MAX_BUMPS):
            if move == ZERO or not (hit := self._move_until_hit(move)):
                return
            wanted, move = scale(wanted, 1 - hit.fraction), scale(move, 1 - hit.fraction)
            if self._step_up(hit, move):
                move, touching = wanted, []
            elif may_sidestep and self._sidestep(hit, move):
                may_sidestep = False
            elif self._walk_round(hit, wanted):
                return
            else:
                touching.append(_vertical_if_steep(hit.normal))
                move = slide(wanted, touching)

    def _fall(self) -> None:
        """Move down, or up, sliding along steep surfaces until something holds us."""
        self.on_ground = False
        rested, self._ticks_on_edge = self._ticks_on_edge, 0
        move = wanted = (0.0, self.fall_speed, 0.0)
        touching: list[Vector] = []
        for _ in range(MAX_BUMPS):
            if not (hit := self._move_until_hit(move)):
                return
            wanted = scale(wanted, 1 - hit.fraction)
            touching.append(hit.normal)
            move = slide(wanted, touching)
            if length(move) < LEAST_SLIDE * length(wanted):
                break  # ground, a ceiling, or a V between two steep slopes
        if hit and self.fall_speed > 0:
            if self._is_edge_of_wall_top(hit):
                self._ticks_on_edge = rested + 1
            else:
                self._stand_on(hit.normal)
        self.fall_speed = 0.0

    def _move_until_hit(self, move: Vector) -> Impact | None:
        """Go as far as the way is free, and say what stopped us."""
        hit = self.solids.trace(self.position, move)
        self.position = advance(self.position, move, hit.fraction if hit else 1)
        return hit

    def _stand_on(self, normal: Vector) -> None:
        self.on_ground, self.fall_speed, self._on_slope = True, 0.0, abs(normal[1]) < 1

    # Special cases: stairs, corners, ramps, and a start inside a wall.

    def _step_up(self, hit: Impact, move: Vector) -> bool:
        """Climb onto ground that lies below our centre, such as the next stair."""
        if hit.normal[1] < -GROUND_NORMAL:
            return False  # a ramp: sliding along it takes us up
        # We may hit the upright front of a stair first. Its flat top is just behind that.
        ahead = advance(self.position, hit.normal, -CORNER_OVERHANG)
        for slab in self.solids.near(self.position):
            ground = slab.rectangle
            if ground.is_ground and (slab is hit.slab or slab.way_out(ahead)[0] > 0):
                up = -1 if ground.normal[1] > 0 else 1
                height = ground.to_own(self.position)[2] * up
                rise = (CLEARANCE - height) / abs(ground.normal[1])
                if height > 0 and rise > SKIN and self._try_shift((0, -rise, 0), hit, move):
                    self.stepped_up += rise
                    self._stand_on(ground.normal)
                    return True
        return False

    def _sidestep(self, hit: Impact, move: Vector) -> bool:
        """Step round the end of a wall that we only just touch, so that corners do not stop us."""
        shift = self._shift_to_face(hit)
        return 0 < length(shift) <= CORNER_OVERHANG and self._try_shift(shift, hit, move)

    def _walk_round(self, hit: Impact, wanted: Vector) -> bool:
        """Where the next wall sticks out further, use the rest of this tick's walk to go round."""
        shift, stride_left = self._shift_to_face(hit), length(wanted)
        # Only if more than a third of the walk points into what we hit.
        if not (0 < length(shift) <= BEND_OVERHANG and dot(wanted, hit.normal) < -stride_left / 3):
            return False
        move = scale(shift, min(1.0, stride_left / length(shift)))
        if self.solids.trace(self.position, move):
            return False
        self.position = add(self.position, move)
        return True

    def _shift_to_face(self, hit: Impact) -> Vector:
        """The horizontal shift that takes us from the rim of a wall's slab round to its face."""
        wall, overlap = hit.slab.rectangle, hit.slab.overlap(self.position)
        if wall.is_ground or overlap <= SKIN:
            return ZERO
        away = scale((wall.normal[0], 0, wall.normal[2]), wall.side_of(self.position))
        return scale(away, overlap / dot(away, away))

    def _try_shift(self, shift: Vector, hit: Impact, move: Vector) -> bool:
        """Shift over, if there is room and it takes us past what we hit."""
        there = add(self.position, shift)
        if self.solids.trace(self.position, shift):
            return False
        if (again := hit.slab.trace(there, move)) and again.normal == hit.normal:
            return False
        self.position = there
        return True

    def _follow_ground(self) -> bool:
        """Ground snapping: stay on the ground down a ramp. False when the ground has ended."""
        probe = (0.0, GROUND_SNAP + BEND_OVERHANG, 0.0)
        hit = self.solids.trace(self.position, probe)
        if not hit or self._is_edge_of_wall_top(hit):
            return False
        drop, slope = probe[1] * hit.fraction, hit.normal[1] > -1 and hit.slab.rectangle.is_ground
        if drop > GROUND_SNAP and not (slope or self._on_slope):
            return False  # a step down is a small fall; only the top of a ramp is smoothed over
        if hit.normal[1] >= -GROUND_NORMAL and not (
            slope and hit.slab.overlap(self.position) < BEND_OVERHANG
        ):
            return False  # too steep, and not just the rim of the ramp at its top
        self.position = advance(self.position, probe, hit.fraction)
        self.stepped_up -= max(0.0, drop - GROUND_SNAP)
        self._stand_on(hit.normal)
        return True

    def _is_edge_of_wall_top(self, hit: Impact) -> bool:
        """Whether we are only just on the top edge of a wall. That does not count as ground."""
        wall = hit.slab.rectangle
        on_rim = not wall.is_ground and abs(dot(hit.normal, wall.normal)) < 0.5
        return on_rim and hit.slab.overlap(self.position) < BEND_OVERHANG

    def _leave_edge(self) -> bool:
        """Whether we can jump from the top edge of a wall, once we have come to rest there.

        If another wall goes on upwards, we drop off instead, or any cliff could be climbed.
        """
        is_resting = self._ticks_on_edge >= EDGE_TICKS and self.may_jump_from_edges
        if not (is_resting and (edge := self.solids.trace(self.position, (0.0, 1.0, 0.0)))):
            return False
        outwards = self._shift_to_face(edge)
        above = self.solids.trace(self.position, scale(unit(outwards), -BEND_OVERHANG))
        if not above or above.slab.rectangle.is_ground:
            return True
        return self._move_until_hit(outwards) is not None  # with no room to drop, we do jump

    def _depenetrate(self) -> None:
        """Depenetration: come out of any wall or floor that the level starts us in."""
        for _ in range(MAX_BUMPS):
            before = self.position
            ways_out = [slab.way_out(before) for slab in self.solids.near(before)]
            for depth, out in nlargest(3, ways_out):
                if depth > SKIN and not self._move_until_hit(scale(out, depth)):
                    break
            if self.position == before:
                return


def stride(forward: float, strafe: float, ry: float, speed: float = WALK_SPEED) -> Vector:
    """One tick's walk for someone who faces ry. A diagonal is no faster than straight ahead."""
    if not (forward or strafe):
        return ZERO
    speed /= max(1.0, sqrt(forward * forward + strafe * strafe))
    sin, cos = sin_cos(ry)
    return ((strafe * cos - forward * sin) * speed, 0.0, (-forward * cos - strafe * sin) * speed)


def jump_speed_for(height: float) -> float:
    """A jump rises by v, v - GRAVITY, v - 2 GRAVITY and so on. This v makes that sum the height."""
    ticks = max(1, ceil((sqrt(1 + 8 * height / GRAVITY) - 1) / 2))
    return height / ticks + GRAVITY * (ticks - 1) / 2


def eye_lag(below: float) -> float:
    """Exponential smoothing: after a stair, the eye is this far below our centre a tick later."""
    return max(-40, min(below, 40)) * EYE_LAG


def limit_tilt(rx: float) -> float:
    return max(-MAX_TILT, min(MAX_TILT, rx))


def _vertical_if_steep(normal: Vector) -> Vector:
    """To someone walking, a slope that is too steep is a vertical wall."""
    x, y, z = normal
    return unit((x, 0.0, z)) if -GROUND_NORMAL <= y < 0 else normal


def slide(move: Vector, normals: list[Vector]) -> Vector:
    """Vector projection: the move most like `move` that goes into none of these surfaces."""

    def is_free(way: Vector) -> bool:
        return all(dot(way, normal) > -1e-9 for normal in normals)

    # Along one surface: take away the part of the move that points into it.
    for normal in normals:
        into = dot(move, normal)
        if into < 0 and is_free(way := advance(move, normal, -into)):
            return way

    # Along the line where two of them meet. `cross` gives the direction at right angles to both.
    lines = (unit(cross(a, b)) for a, b in combinations(normals, 2))
    ways = (scale(line, dot(move, line)) for line in lines)
    return max(filter(is_free, ways), key=lambda way: dot(way, way), default=ZERO)
