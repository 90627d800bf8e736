import re

import pytest

from pyengine.scene.divs import QUAD_SIZE, quad_transforms
from pyengine.scene.models import circle


def corners_of(transform):
    m = [float(n) for n in re.search(r"\((.*)\)", transform)[1].split(",")]
    for x, y in ((0, 0), (QUAD_SIZE, 0), (QUAD_SIZE, QUAD_SIZE), (0, QUAD_SIZE)):
        w = m[3] * x + m[7] * y + m[15]
        yield from ((m[row] * x + m[4 + row] * y + m[12 + row]) / w for row in range(3))


@pytest.mark.parametrize(
    "quad", [[(0, 0), (90, 10), (70, 50), (-5, 80)], [(5, 5), (5, 9), (300, 9), (300, 5)]]
)
def test_a_quads_matrix_takes_its_corners_to_the_shapes(quad):
    (transform,) = quad_transforms(quad, 0.5)
    assert list(corners_of(transform)) == pytest.approx(
        [n for p in quad for n in (*p, 0.5)], abs=0.01
    )


@pytest.mark.parametrize("corners", [3, 5, 8])
def test_quads_reach_every_corner_of_a_polygon(corners):
    shape = circle(100, corners)
    numbers = [n for transform in quad_transforms(shape, 0) for n in corners_of(transform)]
    reached = list(zip(numbers[::3], numbers[1::3], strict=True))
    assert all(any(point == pytest.approx(corner, abs=2) for point in reached) for corner in shape)
