"""What is solid in a scene, both for its rigid bodies and for its pawn."""

from pyengine.geometry.rotation import Axes
from pyengine.geometry.vector import Vector
from pyengine.physics.rigid import Body, World


class SceneSolids:
    def __init__(self) -> None:
        self.world = World()

    def add(self, body: Body) -> None:
        self.world.add(body)

    def remove(self, body: Body) -> None:
        self.world.remove(body)

    def move(self, body: Body, position: Vector, axes: Axes) -> None:
        self.world.move(body, position, axes)

    def replace_world(self, world: World) -> None:
        """The bodies go with us to the new one."""
        if world is not self.world:
            for body in self.world.bodies:
                world.add(body)
            self.world = world
