"""All the bodies, and what happens to them in one tick."""

from math import inf

from pyengine.errors import InputError
from pyengine.geometry.grid import Bounds
from pyengine.geometry.rotation import Axes
from pyengine.geometry.vector import ZERO, Vector, advance, length, scale
from pyengine.physics.rigid.balls import (
    ball_contact,
    fixed_contacts,
    nearest_surface,
    resist_rolling,
)
from pyengine.physics.rigid.body import AT_REST, TICK, Body, Motion
from pyengine.physics.rigid.bounce import rebounds
from pyengine.physics.rigid.broad_phase import CONTACT_MARGIN, BroadPhase, SweptVolume
from pyengine.physics.rigid.checks import checked_axes, checked_vector
from pyengine.physics.rigid.collide import box_contact, separating_axes
from pyengine.physics.rigid.contact import SLOP, Contact
from pyengine.physics.rigid.crowd import (
    CROWD,
    Crowd,
    is_crowd,
    is_deep,
    moves_far,
    overlaps_for_each,
)
from pyengine.physics.rigid.double_steps import DoubleSteps, scale_motion
from pyengine.physics.rigid.kinematic import Pose, has_jumped, motion_since
from pyengine.physics.rigid.solver import Island, find_islands, position_corrections, solve

# Rounds of finding and solving contacts in a tick, since a hit can send a body at another.
MAX_ROUNDS = 3
MAX_ROUNDS_FOR_BALLS = 8  # while a ball is fast enough to get into a wall in one tick


class World:
    # No other name can be set, so a misspelt one is an error.
    __slots__ = (
        "_broad_phase",
        "_contacts",
        "_crowd",
        "_double_steps",
        "_gravity",
        "_hits",
        "_loose",
        "_moved_from",
        "_moving",
        "_tick_poses",
        "allows_crowds",
        "impact",
    )

    def __init__(self, gravity: Vector = (0, 10, 0)) -> None:
        self._gravity = checked_vector("gravity", gravity)
        self.impact = 0.0  # units a second; the hardest new hit of the last tick
        self.allows_crowds = True  # if not, even the largest pile gets the exact solver
        self._broad_phase = BroadPhase()
        self._loose: dict[Body, None] = {}  # a set that keeps its order
        self._contacts: dict[Body, dict[Body, Contact]] = {}  # each body's latest, by the other
        self._hits: dict[tuple[Body, Body], Contact] = {}  # each pair's first push in the last tick
        self._moved_from: dict[Body, Pose] = {}  # the solids that were moved since the last step
        self._tick_poses: dict[Body, Pose] = {}  # the same for one tick; a double step has two
        self._moving: dict[Body, Pose] = {}  # the solids that move in this tick, and where to
        self._crowd: Crowd | None = None
        self._double_steps = DoubleSteps()

    @property
    def gravity(self) -> Vector:
        """Units a second, gained every second."""
        return self._gravity

    @gravity.setter
    def gravity(self, value: Vector) -> None:
        earlier, self._gravity = self._gravity, checked_vector("gravity", value)
        if self._gravity != earlier:
            for body in self._loose:
                body.wake()

    @property
    def bodies(self) -> list[Body]:
        """In the order that they were added."""
        return list(self._contacts)

    @property
    def loose_count(self) -> int:
        return len(self._loose)

    def add(self, body: Body) -> Body:
        if body in self._contacts:
            raise InputError("This body is in the world already. Make a new Body for a second one.")
        self._contacts[body] = {}
        self._broad_phase.add(body)
        if body.mass:
            self._loose[body] = None
        self._wake_around(body)
        return body

    def remove(self, body: Body) -> None:
        self._check_has(body)
        self._wake_in(body, body.bounds.grown(CONTACT_MARGIN))
        self._forget_contacts(body)
        self._broad_phase.remove(body)
        del self._contacts[body]
        self._loose.pop(body, None)
        if len(self._loose) <= CROWD:
            self._crowd = None
        self._moved_from.pop(body, None)
        self._tick_poses.pop(body, None)
        if self._moving.pop(body, None):
            body.motion = AT_REST

    def move(self, body: Body, position: Vector, axes: Axes) -> None:
        """Put a body somewhere else. Its `position` and `axes` change at once.

        For the loose bodies, a fixed one goes there during the next `step`, and carries and pushes
        them on its way. After a long jump it is simply there, as a loose body always is.
        """
        self._check_has(body)
        pose = checked_vector("position", position), checked_axes(axes)
        if pose == (body.position, body.axes):
            return
        self._wake_around(body)
        if body.mass:
            self._forget_contacts(body)
        else:
            self._moved_from.setdefault(body, (body.position, body.axes))
            self._tick_poses.setdefault(body, (body.position, body.axes))
        body.set_pose(*pose)
        self._wake_around(body)

    def arrive(self, solid: Body) -> None:
        """After `move`: the fixed body is simply there, and pushes nothing on its way."""
        self._tick_poses.pop(solid, None)
        if self._moved_from.pop(solid, None):
            self._forget_contacts(solid)

    def in_contact(self, a: Body, b: Body) -> bool:
        """Whether two bodies touch, or hit each other in the last tick."""
        if a is b or a not in self._contacts or b not in self._contacts:
            return False
        if (a, b) in self._hits or (b, a) in self._hits:
            return True
        if not a.bounds.grown(SLOP).touches(b.bounds):
            return False
        if a.is_ball or b.is_ball:
            ball, other = (a, b) if a.is_ball else (b, a)
            return nearest_surface(other, ball.position)[1] - ball.radius < SLOP
        return bool(separating_axes(a, b, SLOP))

    def near(self, region: Bounds) -> list[Body]:
        """The bodies whose bounds touch a region, in the order that they were added."""
        return [body for body in self._broad_phase.near(region) if region.touches(body.bounds)]

    def step(self) -> None:
        """One tick of 0.01 seconds."""
        self.impact = 0.0
        self._hits = {}
        while self._tick_poses:
            solid, pose = self._tick_poses.popitem()
            if has_jumped(pose, solid):
                self.arrive(solid)
        double = self._double_steps
        double.finish_moves()
        if double.is_due:
            gravity, self._gravity = self._gravity, scale(self._gravity, 4)
            with double.at_double_speed(self._loose):
                self._advance()
            self._gravity, self.impact = gravity, self.impact / 2
            for solid in self._moving:
                scale_motion(solid, 0.5)
        elif not (self._crowd and double.leaves_out_tick(self._loose)):
            self._advance()

    def _advance(self) -> None:
        solids = self._start_moving_solids() if self._moving or self._moved_from else {}
        if awake := {body: self._apply_gravity(body) for body in self._loose if not body.asleep}:
            islands = self._find_and_solve_contacts(awake, solids)
            self._integrate(awake, islands)
        for solid, pose in self._moving.items():
            solid.set_pose(*pose)
            self._broad_phase.cover(solid, solid.bounds)

    def _start_moving_solids(self) -> dict[Body, SweptVolume]:
        """Take each back to where it was, and give it the speed that gets it to where it is."""
        for solid in self._moving:
            solid.motion = AT_REST
        self._moving, volumes = {}, {}
        for solid, start in self._moved_from.items():
            solid.motion = motion_since(start, solid)
            if solid.motion == AT_REST:
                self._forget_contacts(solid)
            else:
                self._moving[solid] = (solid.position, solid.axes)
                solid.set_pose(*start)
                volumes[solid] = SweptVolume.any_direction(solid)
                self._wake_in(solid, volumes[solid].region)
        self._moved_from = {}
        return volumes

    def _apply_gravity(self, body: Body) -> Motion:
        body.motion = advance(body.velocity, self._gravity, TICK) + body.spin
        return body.motion

    def _find_and_solve_contacts(
        self, awake: dict[Body, Motion], solids: dict[Body, SweptVolume]
    ) -> list[Island]:
        """`awake` has the motion of each body before any contact has pushed it."""
        for rounds in range(1, MAX_ROUNDS_FOR_BALLS + 1):
            volumes = solids | {body: self._swept_volume(body) for body in awake}
            if not (contacts := self._find_contacts(awake, volumes)):
                return []
            islands = find_islands(contacts)
            if self.allows_crowds and not self._crowd and is_crowd(islands):
                self._crowd = Crowd()
            if self._crowd:
                self._crowd.solve(islands, awake, self._gravity)
            else:
                for island in islands:
                    solve(island)
            self._record_hits([contact for island in islands for contact in island.contacts])
            pushed = (body for island in islands for body in island.bodies)
            leaving = [body for body in pushed if volumes[body].may_be_left_by(body)]
            if self._crowd:
                leaving = [body for body in leaving if moves_far(body)]
            if rounds >= MAX_ROUNDS:
                leaving = [b for b in leaving if b.is_ball and b.top_speed() * TICK > b.radius / 2]
            if not leaving:
                break
        return islands

    def _swept_volume(self, body: Body) -> SweptVolume:
        may_turn = self._contacts[body] or self._crowd  # in a crowd, a second round costs too much
        volume = SweptVolume.any_direction(body) if may_turn else SweptVolume.ahead(body)
        self._broad_phase.cover(body, volume.region)
        return volume

    def _find_contacts(
        self, awake: dict[Body, Motion], volumes: dict[Body, SweptVolume]
    ) -> list[Contact]:
        """The narrow phase. A sleeping body that is touched joins `awake`."""
        found: list[Contact] = []
        waiting, done = list(awake), set[Body]()
        for body in waiting:
            done.add(body)
            for contact in self._contacts_of(body, volumes, done):
                found.append(contact)
                other = contact.a if contact.b is body else contact.b
                if (earlier := self._contacts[body].get(other)) and earlier is not contact:
                    contact.copy_impulses_from(earlier)
                if other.asleep and other.mass:
                    other.wake()
                    awake[other] = self._apply_gravity(other)
                    volumes[other] = SweptVolume.any_direction(other)
                    self._broad_phase.cover(other, volumes[other].region)
                    waiting.append(other)

        for body in awake:
            self._forget_contacts(body)
        for contact in found:
            self._contacts[contact.a][contact.b] = self._contacts[contact.b][contact.a] = contact
        return found

    def _contacts_of(
        self, body: Body, volumes: dict[Body, SweptVolume], done: set[Body]
    ) -> list[Contact]:
        found, solids = [], []
        region, reach, _ = volumes[body]
        numbers = self._broad_phase.numbers
        overlaps_left = overlaps_for_each(len(self._loose)) if self.allows_crowds else inf
        for other in self._broad_phase.neighbours(body, but_not=done):
            if other.mass and not overlaps_left:
                continue
            theirs = volumes.get(other)
            if not region.touches(theirs.region if theirs else other.bounds):
                continue
            if body.is_ball and not other.mass:
                solids.append(other)
                continue
            # A fixed body first, or else the older, so that a pair is the same from tick to tick.
            is_first = not other.mass or numbers[other] < numbers[body]
            a, b = (other, body) if is_first else (body, other)
            if contact := self._narrow_phase(a, b, reach + (theirs.reach if theirs else 0)):
                found.append(contact)
                overlaps_left -= bool(other.mass and is_deep(contact))
        return found + fixed_contacts(body, solids) if solids else found

    def _narrow_phase(self, a: Body, b: Body, reach: float) -> Contact | None:
        if a.is_ball or b.is_ball:
            return ball_contact(a, b, reach)
        if self._crowd:
            return self._crowd.contact(a, b, reach, self._contacts[a].get(b))
        return box_contact(a, b, reach)

    def _record_hits(self, contacts: list[Contact]) -> None:
        settling = 2 * length(self._gravity) * TICK  # a body that only shifts its weight is silent
        for contact in contacts:
            if contact.is_pushing():
                self._hits.setdefault((contact.a, contact.b), contact)
            if (speed := contact.impact()) > settling:
                self.impact = max(self.impact, speed)

    def _integrate(self, awake: dict[Body, Motion], islands: list[Island]) -> None:
        shifts: dict[Body, Vector] = {}
        contacts = {}
        for island in islands:
            shifts |= position_corrections(island.contacts)
            for contact in island.contacts:
                contacts[contact.a, contact.b] = contact
                if contact.a.is_ball or contact.b.is_ball:
                    resist_rolling(contact, self._gravity)
        contacts |= self._hits  # a later round no longer knows how a hit began
        bounces = rebounds(list(contacts.values()), awake, self._gravity) if contacts else []
        for body in awake:
            body.integrate(shifts.get(body, ZERO), bool(self._crowd and self._contacts[body]))
            self._broad_phase.cover(body, body.bounds)
        for rebound in bounces:
            rebound.apply()
        for island in islands:
            island.sleep_if_still()

    def _check_has(self, body: Body) -> None:
        if body not in self._contacts:
            raise InputError("This body is not in the world. Has it been removed already?")

    def _forget_contacts(self, body: Body) -> None:
        contacts = self._contacts[body]
        for other in contacts:
            del self._contacts[other][body]
        contacts.clear()

    def _wake_around(self, body: Body) -> None:
        body.wake()
        self._wake_in(body, body.bounds.grown(CONTACT_MARGIN))

    def _wake_in(self, body: Body, region: Bounds) -> None:
        """Wake the others in a region around a body."""
        self._broad_phase.cover(body, region)
        for other in self._broad_phase.unsorted_neighbours(body):
            if other.mass and region.touches(other.bounds):
                other.wake()
