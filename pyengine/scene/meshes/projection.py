"""From the world to the screen."""

from math import radians, tan

from pyengine.geometry.vector import Vector, advance, scale, subtract
from pyengine.scene.camera import Camera, Window
from pyengine.scene.meshes.mesh import MeshInstance

FAR_AWAY = 1e7  # where an orthographic eye is, as good as


class Projection:
    def __init__(self, camera: Camera, window: Window, zoom: float, flat: bool = False) -> None:
        """`zoom` is px on the screen for one unit at a depth of one, or at any depth if `flat`."""
        self.camera, self.window, self.zoom, self.flat = camera, window, zoom, flat
        x, y, z = (camera.to_view(axis) for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1)))
        self.right, self.down = (x[0], y[0], z[0]), (x[1], y[1], z[1])
        self.ahead = (-x[2], -y[2], -z[2])
        self.eye = advance(camera.position, self.ahead, -FAR_AWAY) if flat else camera.position
        self.near = -FAR_AWAY if flat else 0.05  # nothing at a smaller depth is drawn

    @staticmethod
    def perspective(camera: Camera, window: Window, degrees: float) -> "Projection":
        """It takes in this angle across the window's shorter side."""
        return Projection(
            camera, window, min(window.width, window.height) / 2 / tan(radians(degrees / 2))
        )

    @staticmethod
    def orthographic(camera: Camera, window: Window, zoom: float) -> "Projection":
        """Things are the same size at any depth. The camera's position is what it looks at."""
        return Projection(camera, window, zoom, flat=True)

    def turn(self, direction: Vector) -> Vector:
        """A direction as right, down and depth."""
        x, y, z = direction
        (a, b, c), (d, e, f), (g, h, i) = self.right, self.down, self.ahead
        return (x * a + y * b + z * c, x * d + y * e + z * f, x * g + y * h + z * i)

    def to_view(self, point: Vector) -> Vector:
        """A point as right, down and depth."""
        return self.turn(subtract(point, self.camera.position))

    def project(self, seen: Vector) -> tuple[float, float]:
        """Px from the middle of the window."""
        zoom = self.zoom if self.flat else self.zoom / seen[2]
        return (seen[0] * zoom, seen[1] * zoom)

    def see_all(self, shape: MeshInstance) -> list[Vector]:
        """`see` for all of a shape's points. We see its middle and its axes, and add them up."""
        (ox, oy, oz), (ax, ay, az), (bx, by, bz), (cx, cy, cz) = self._frame(shape)
        return [
            (
                ox + x * ax + y * bx + z * cx,
                oy + x * ay + y * by + z * cy,
                oz + x * az + y * bz + z * cz,
            )
            for x, y, z in shape.mesh.points
        ]

    def project_all(self, shape: MeshInstance) -> list[tuple[float, float]]:
        """`see_all` and `project` in one go, for a shape that is wholly in front of the eye."""
        (ox, oy, oz), (ax, ay, az), (bx, by, bz), (cx, cy, cz) = self._frame(shape)
        if self.flat:
            oz, az, bz, cz = 1, 0, 0, 0
        zoom = self.zoom
        return [
            ((ox + x * ax + y * bx + z * cx) * size, (oy + x * ay + y * by + z * cy) * size)
            for x, y, z in shape.mesh.points
            for size in [zoom / (oz + x * az + y * bz + z * cz)]
        ]

    def _frame(self, shape: MeshInstance) -> list[Vector]:
        return [
            self.to_view(shape.position),
            *[scale(self.turn(a), shape.size) for a in shape.axes],
        ]

    def sides_passed(self, seen: Vector) -> int:
        """A bit for each side of the view that a point is beyond: near, left, right, up, down."""
        x, y, depth = seen
        spread = (1 if self.flat else depth) / self.zoom / 2
        wide, tall = self.window.width * spread, self.window.height * spread
        return (
            (depth < self.near)
            | (x < -wide) << 1
            | (x > wide) << 2
            | (y < -tall) << 3
            | (y > tall) << 4
        )

    def in_frustum(self, centre: Vector, radius: float) -> bool:
        """False for a ball that is wholly outside the window."""
        x, y, depth = self.to_view(centre)
        if depth + radius < self.near:
            return False
        spread = (1 if self.flat else depth + radius) / self.zoom / 2
        width, height = self.window.width * spread, self.window.height * spread
        return abs(x) - radius < width and abs(y) - radius < height
