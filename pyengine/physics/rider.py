"""The pawn among solids that move. They carry it and push it, but never through anything.

Being carried or pushed is an ordinary move, which is traced and stops at what is in the way. When
the pawn is squeezed and cannot go on, the solid that squeezes it passes into it instead:

     pusher    wall              pusher wall
     [####] o  |       --->        [###o]|

As in pawn.py, "we" are the pawn, lengths are px, and time is ticks.
"""

from collections.abc import Mapping
from heapq import nsmallest

from pyengine.geometry.rotation import bearing, shortest_turn
from pyengine.geometry.vector import ZERO, Vector, add, distance, dot, length, scale, subtract
from pyengine.physics.holes import steer_into_hole
from pyengine.physics.moving_solids import MovingSolids
from pyengine.physics.pawn import MAX_BUMPS, Pawn, slide
from pyengine.physics.shapes import OVERLAPPING, Placement, Solid
from pyengine.physics.slab import SKIN, Slab

TELEPORT = 200.0  # px; a solid that goes further in one tick is put there, and takes nobody along
FASTEST_THROW = 15.0  # px a tick; ground that is faster was moved just once, and does not throw us
GROUND_FRICTION = 0.9  # the fraction of a drift that is left after a tick on the ground
MAX_PUSHERS = 16  # solids in one tick
UNDERFOOT = (0.0, 0.5, 0.0)  # the move that finds what we stand on


class Rider(Pawn):
    solids: MovingSolids

    def __init__(
        self, solids: MovingSolids, position: Vector, rx: float = 0, ry: float = 0
    ) -> None:
        super().__init__(solids, position, rx, ry)
        self.drift = ZERO  # px a tick sideways, on top of walking: from a throw or a knock
        self.turned = 0.0  # degrees that the ground has turned us in the last tick
        self.pushed_by = ZERO  # px that solids tried to push us in the last tick
        self.drops_into_holes = False  # whether holes.py steers us into one that we only just fit
        self._ground_velocity = ZERO  # px a tick
        self._was_put = False  # somewhere new, which may be in a wall

    def move(self, forward: float, strafe: float, jump: bool) -> None:
        self._leave_overlaps()
        was_on_ground = self.on_ground
        super().move(forward, strafe, jump and self.jump_speed > 0)
        if self.fell_off:
            return
        if was_on_ground and not self.on_ground:
            # We keep the speed of the ground that we leave. A jump on a moving raft lands on it.
            x, y, z = self._ground_velocity
            self.drift = add(self.drift, (x, 0.0, z))
            if self.fall_speed < 0 and y < 0:
                self.fall_speed += y
        elif self.drift != ZERO:
            self._slow_drift(has_landed=self.on_ground and not was_on_ground)

    def respawn(self) -> None:
        super().respawn()
        self.put(self.position)

    def put(self, position: Vector) -> None:
        """Go straight to a place, and be at rest there."""
        self.position, self.fall_speed = position, 0.0
        self.drift = self._ground_velocity = ZERO
        self._was_put = True

    def throw(self, velocity: Vector) -> None:
        x, self.fall_speed, z = velocity
        self.drift = (x, 0.0, z)
        self.on_ground = self.on_ground and self.fall_speed >= 0

    def move_solids(self, poses: Mapping[Solid, Placement]) -> None:
        """Once a tick: put these solids in their new places, all at once, and go along."""
        self._ground_velocity, self.pushed_by, self.turned = ZERO, ZERO, 0.0
        if not poses:
            return
        start, ground = self.position, self._ground(poses)
        # Where each solid would take us, if we were fixed to it.
        ends = {solid: pose.to_world(solid.pose.to_own(start)) for solid, pose in poses.items()}
        ends = {solid: end for solid, end in ends.items() if distance(start, end) <= TELEPORT}
        if ground in ends:
            self.turned = _turn_between(ground.pose, poses[ground])
            self.ry += self.turned
        for solid, pose in poses.items():
            if solid in self.solids.loose:
                solid.place(pose)
            else:
                self.solids.place(solid, pose)
        if ground in ends:
            self._be_carried(ends[ground], ends)
        for solid in self._nearest([solid for solid in ends if solid not in self.solids.loose]):
            self._be_pushed(solid, ends[solid])
        self._leave_overlaps()

    def get_clear(self) -> None:
        """Come out of whatever has been put where we are."""
        with self.solids.without(self.solids.loose):
            self._escape_from_inside()
            self._depenetrate()

    def _walk(self, wanted: Vector) -> None:
        if self.drift != ZERO:
            wanted = add(wanted, self.drift)
        if self.drops_into_holes and self.fall_speed >= 0:
            wanted = steer_into_hole(self.solids, self.position, wanted)
        super()._walk(wanted)

    def _slow_drift(self, has_landed: bool) -> None:
        """Landing ends a drift, the ground slows it, and a wall takes what points into it."""
        if has_landed or length(self.drift) < 0.05:
            self.drift = ZERO
        elif self.on_ground:
            self.drift = scale(self.drift, GROUND_FRICTION)
        elif (hit := self.solids.trace(self.position, self.drift)) and hit.fraction < SKIN:
            x, _, z = slide(self.drift, [hit.normal])
            self.drift = (x, 0.0, z)

    def _ground(self, moving: Mapping[Solid, Placement]) -> Solid | None:
        """The moving solid that we stand on. With a foot on two, it is the one under our centre."""
        if not self.on_ground:
            return None
        here = self.position
        near = [*self.solids.within_reach(here, here), *self.solids.loose]
        choices: list[tuple[Slab, Solid | None]] = [
            (slab, solid) for solid in near if solid in moving for slab in solid.slabs(here)
        ]
        if not choices:
            return None
        with self.solids.without([solid for solid in near if solid in moving]):
            choices += [(slab, None) for slab in self.solids.near(here)]
        underfoot = [choice for choice in choices if choice[0].trace(here, UNDERFOOT)]
        return min(underfoot, key=lambda c: _overhang(c[0], here))[1] if underfoot else None

    def _be_carried(self, end: Vector, ends: Mapping[Solid, Vector]) -> None:
        """What moves along with the ground, such as the walls of a lift, is not in the way."""
        move = subtract(end, self.position)
        with self.solids.without([solid for solid in ends if distance(ends[solid], end) < SKIN]):
            self._slide(move)
        self._ground_velocity = move if length(move) <= FASTEST_THROW else ZERO

    def _nearest(self, solids: list[Solid]) -> list[Solid]:
        """Each push is traced among all the solids, so only the nearest few may push."""
        if len(solids) <= MAX_PUSHERS:
            return solids
        nearest = set(nsmallest(MAX_PUSHERS, solids, key=lambda solid: solid.gap(self.position)))
        return [solid for solid in solids if solid in nearest]

    def _be_pushed(self, solid: Solid, before: Vector) -> None:
        """Relative motion: as the solid sees it, it stood still, and we came here from `before`."""
        move = subtract(self.position, before)
        if solid.gap(before) > length(move) + SKIN:
            return
        hits = [hit for slab in solid.slabs(before) if (hit := slab.trace(before, move))]
        if hits:
            hit = min(hits, key=lambda hit: hit.entry)
            push = scale(hit.normal, -dot(move, hit.normal) * (1 - hit.fraction))
            self.pushed_by = add(self.pushed_by, push)
            with self.solids.without([solid]):
                self._slide(push, keep_up=True)

    def _slide(self, wanted: Vector, keep_up: bool = False) -> None:
        """Collide and slide. To `keep_up` is to slide further, until as far on as was wanted."""
        move = wanted
        touching: list[Vector] = []
        for _ in range(MAX_BUMPS):
            if move == ZERO or not (hit := self._move_until_hit(move)):
                return
            wanted = scale(wanted, 1 - hit.fraction)
            touching.append(hit.normal)
            move = slide(wanted, touching)
            if keep_up and dot(move, wanted) > dot(wanted, wanted) / 10:
                move = scale(move, dot(wanted, wanted) / dot(move, wanted))

    def _leave_overlaps(self) -> None:
        if self.solids.overlaps(self.position) or self._was_put:
            self._was_put = False
            self.get_clear()

    def _escape_from_inside(self) -> None:
        """With our centre inside solids, take the shortest free way out. Down counts as far."""
        here = self.position
        around = [solid for solid in self.solids.within_reach(here, here) if solid.holds(here)]
        ways = [way for solid in around for way in solid.ways_out(here)]
        with self.solids.without(around):
            for way in sorted(ways, key=lambda way: length(way) + max(2 * way[1], way[1] / 10)):
                there = add(here, way)
                is_out = all(solid.gap(there) >= OVERLAPPING for solid in around)
                if is_out and not self.solids.trace(here, way):
                    self.position = there
                    return


def _overhang(slab: Slab, point: Vector) -> float:
    """How far a point is from being straight above a slab's rectangle."""
    ground = slab.rectangle
    x, y, z = ground.to_own(point)
    beyond = max(abs(x) - ground.width / 2, abs(y) - ground.height / 2, 0.0)
    return beyond if ground.is_ground else beyond + abs(z)


def _turn_between(before: Placement, after: Placement) -> float:
    """Degrees to the left, about the vertical. A see-saw or a rolling log does not turn us."""
    if before.axes == after.axes:
        return 0.0
    flattest = min(range(3), key=lambda n: abs(before.axes[n][1]) + abs(after.axes[n][1]))
    return shortest_turn(bearing(after.axes[flattest]) - bearing(before.axes[flattest]))
