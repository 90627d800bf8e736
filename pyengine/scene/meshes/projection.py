"""Perspective and orthographic projection: from the world to the screen.

A point goes first into view space, as right, down and depth from the camera. Perspective then
divides by the depth, so that far things are small. An orthographic projection does not.
"""

from math import radians, tan

from pyengine.geometry.vector import Vector, advance, lerp
from pyengine.scene.camera import Camera, Window
from pyengine.scene.meshes.mesh import MeshInstance

FAR_AWAY = 1e7  # an orthographic eye is infinitely far away; this is far enough


class Projection:
    def __init__(
        self, camera: Camera, window: Window, zoom: float, is_orthographic: bool = False
    ) -> None:
        """`zoom` is px on the screen for one unit at depth 1, or at any depth if orthographic."""
        self.camera, self.window, self.zoom, self.is_orthographic = (
            camera,
            window,
            zoom,
            is_orthographic,
        )
        x, y, z = (camera.to_view(axis) for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1)))
        self.right, self.down = (x[0], y[0], z[0]), (x[1], y[1], z[1])
        self.ahead = (-x[2], -y[2], -z[2])
        self.eye = (
            advance(camera.position, self.ahead, -FAR_AWAY) if is_orthographic else camera.position
        )
        self.near = -FAR_AWAY if is_orthographic else 0.05  # the near plane's depth

    @staticmethod
    def perspective(camera: Camera, window: Window, degrees: float) -> "Projection":
        """Its field of view is this angle, across the window's shorter side."""
        return Projection(
            camera, window, min(window.width, window.height) / 2 / tan(radians(degrees / 2))
        )

    @staticmethod
    def orthographic(camera: Camera, window: Window, zoom: float) -> "Projection":
        """Things are the same size at any depth. The camera's position is what it looks at."""
        return Projection(camera, window, zoom, is_orthographic=True)

    def rotate(self, direction: Vector) -> Vector:
        """A direction as right, down and depth."""
        x, y, z = direction
        (a, b, c), (d, e, f), (g, h, i) = self.right, self.down, self.ahead
        return (x * a + y * b + z * c, x * d + y * e + z * f, x * g + y * h + z * i)

    def to_view(self, point: Vector) -> Vector:
        """A point as right, down and depth."""
        (x, y, z), (ex, ey, ez) = point, self.camera.position
        return self.rotate((x - ex, y - ey, z - ez))

    def project(self, in_view: Vector) -> tuple[float, float]:
        """Px from the middle of the window."""
        zoom = self.zoom if self.is_orthographic else self.zoom / in_view[2]
        return (in_view[0] * zoom, in_view[1] * zoom)

    def project_line(self, a: Vector, b: Vector) -> tuple[float, float, float, float] | None:
        """In perspective: the ends of the part of a line that is in the window, if any is."""
        (ax, ay, az), (bx, by, bz), zoom = a, b, self.zoom
        wide, tall = self.window.width / 2 / zoom, self.window.height / 2 / zoom
        if not (
            abs(ax) < az * wide
            and abs(ay) < az * tall
            and abs(bx) < bz * wide
            and abs(by) < bz * tall
        ):
            # Liang-Barsky clipping. Each pair is how far the ends are inside a side of the view.
            start, end = 0.0, 1.0
            for in_a, in_b in (
                (az - self.near, bz - self.near),
                (az * wide - ax, bz * wide - bx),
                (az * wide + ax, bz * wide + bx),
                (az * tall - ay, bz * tall - by),
                (az * tall + ay, bz * tall + by),
            ):
                if in_a < 0 and in_b < 0:
                    return None
                if in_a < 0:
                    start = max(start, in_a / (in_a - in_b))
                elif in_b < 0:
                    end = min(end, in_a / (in_a - in_b))
            if start >= end:
                return None
            (ax, ay, az), (bx, by, bz) = lerp(a, b, start), lerp(a, b, end)
        return (ax * zoom / az, ay * zoom / az, bx * zoom / bz, by * zoom / bz)

    def all_to_view(self, instance: MeshInstance) -> list[Vector]:
        """`to_view` for all of its points. Only its position and axes need transforming."""
        (ox, oy, oz), (ax, ay, az), (bx, by, bz), (cx, cy, cz) = self.origin_and_axes(instance)
        return [
            (
                ox + x * ax + y * bx + z * cx,
                oy + x * ay + y * by + z * cy,
                oz + x * az + y * bz + z * cz,
            )
            for x, y, z in instance.mesh.points
        ]

    def project_all(self, instance: MeshInstance) -> list[tuple[float, float]]:
        """`all_to_view` and `project` at once, for an instance wholly in front of the eye."""
        (ox, oy, oz), (ax, ay, az), (bx, by, bz), (cx, cy, cz) = self.origin_and_axes(instance)
        if self.is_orthographic:
            oz, az, bz, cz = 1, 0, 0, 0
        zoom = self.zoom
        return [
            ((ox + x * ax + y * bx + z * cx) * size, (oy + x * ay + y * by + z * cy) * size)
            for x, y, z in instance.mesh.points
            for size in [zoom / (oz + x * az + y * bz + z * cz)]
        ]

    def origin_and_axes(self, instance: MeshInstance) -> list[Vector]:
        """Its position and its three axes, in view space."""
        _, position, axes, size, _, _ = instance
        (a, b, c), (d, e, f), (g, h, i) = self.right, self.down, self.ahead
        found = [self.to_view(position)]
        for x, y, z in axes:
            x, y, z = x * size, y * size, z * size
            found.append((x * a + y * b + z * c, x * d + y * e + z * f, x * g + y * h + z * i))
        return found

    def outcode(self, in_view: Vector) -> int:
        """Cohen-Sutherland outcode: a bit for each side of the view that a point is beyond."""
        x, y, depth = in_view
        spread = (1 if self.is_orthographic else depth) / self.zoom / 2
        wide, tall = self.window.width * spread, self.window.height * spread
        return (
            (depth < self.near)
            | (x < -wide) << 1
            | (x > wide) << 2
            | (y < -tall) << 3
            | (y > tall) << 4
        )

    def in_frustum(self, centre: Vector, radius: float) -> bool:
        """Frustum culling: False for a bounding sphere that is wholly outside the window."""
        x, y, depth = self.to_view(centre)
        if depth + radius < self.near:
            return False
        spread = (1 if self.is_orthographic else depth + radius) / self.zoom / 2
        width, height = self.window.width * spread, self.window.height * spread
        return abs(x) - radius < width and abs(y) - radius < height
