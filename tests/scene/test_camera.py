import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyengine.scene.camera import Camera, Window
from tests.raycast import ray_through


def test_perspective_is_600_at_the_tutorials_size_and_scales_with_the_window():
    assert [Window(*size).perspective for size in ((1200, 800), (600, 400), (800, 1200))] == [
        600,
        300,
        600,
    ]


@given(st.floats(-90, 90), st.floats(-360, 360))
def test_the_camera_sees_a_ray_at_the_pixel_it_went_through(rx, ry):
    seen = Camera((0, 0, 0), rx, ry).to_view(ray_through((700, 100), rx, ry))
    assert seen == pytest.approx((100, -300, -600))
