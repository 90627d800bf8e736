"""Pictures and labels on faces, in Chromium and in another browser, against the ray caster."""

import io
from itertools import product

import pytest
from PIL import Image

from pyengine.geometry.polygon import cut
from pyengine.scene.camera import Camera, Window
from pyengine.scene.light import Lighting
from pyengine.scene.meshes.billboard import text_billboard
from pyengine.scene.meshes.mesh import MeshInstance
from pyengine.scene.meshes.painter import Painter
from pyengine.scene.meshes.pieces import CutMesh
from pyengine.scene.meshes.primitives import block, box
from pyengine.scene.meshes.projection import Projection
from pyengine.scene.paint import Picture
from tests.browser.harness import serving
from tests.browser.other_browsers import Chromium, other_browser
from tests.browser.stage import Stage, stage_files
from tests.raycast import first_hit, own_point, ray_through

LIGHT = Lighting((0.8, 1, 0.6), (0.8, 1, 0.6), (0, 0, 0), fog=(200, 200, 0), fog_density=0.1)
WHITE_LIGHT = LIGHT._replace(sky=(0.6, 0.6, 0.6), ground=(0.6, 0.6, 0.6))
SKY, BOX, PLAIN = (140, 196, 246), (255, 0, 255), (0, 200, 200)
QUARTERS = [[(255, 0, 0, 255), (0, 255, 0, 255)], [(0, 0, 255, 255), (0, 0, 0, 0)]]
# A 2 m cube's four sides, as rows of a level, which are upright when seen from outside.
SIDES = [
    [0, 0, 1, 0, 0, 0, 2, 2],
    [1, 0, 0, 0, 90, 0, 2, 2],
    [0, 0, -1, 0, 180, 0, 2, 2],
    [-1, 0, 0, 0, -90, 0, 2, 2],
]
# Two thin plain plates: one in front of the cube, and one behind it.
PLATES = [[0.5, 0.5, 1.5, 0, 0, 0, 0.4, 0.4], [0, 0, -3, 0, 0, 0, 5, 1]]
CAMERAS = [
    Camera((2.5, 0.2, 3), 0, 35),
    Camera((-2, -0.5, -2.4), 10, 220),
    Camera((1.15, 0.1, 0.3), 5, 30),  # the side beside it reaches behind the eye
    Camera((0.02, 0.01, 1.1), 0, 0),  # at touching distance
]


def pictured_cube():
    image, file = Image.new("RGBA", (2, 2)), io.BytesIO()
    image.putdata([*QUARTERS[0], *QUARTERS[1]])
    image.save(file, "png")
    return block((2, 2, 2), BOX).with_picture(Picture.read(file.getvalue()))


def painter_for(stage, camera, light=LIGHT):
    window = Window(*stage.browser.evaluate("[innerWidth, innerHeight]"))
    return Painter(Projection(camera, window, 400), light)


def expected_at(pixel, camera, size, light):
    rows = SIDES + PLATES
    ray = ray_through(pixel, camera.rx, camera.ry, size, 400)
    number, point = first_hit(rows, camera.position, ray)
    if number is None:
        return SKY
    colour, middle = PLAIN, rows[number][:3]
    if number < len(SIDES):
        x, y, _ = own_point(point, rows[number])
        *colour, alpha = QUARTERS[y > 0][x > 0]
        shade = 0.93 if number % 2 else 1  # a block's left and right are a little darker
        colour, middle = [part * shade for part in (colour if alpha else BOX)], (0, 0, 0)
    ahead = ray_through((0, 0), camera.rx, camera.ry, (0, 0), 1)
    depth = sum((m - e) * a for m, e, a in zip(middle, camera.position, ahead, strict=True))
    return light.colour_of(colour, (0, 0, 1), depth)


def check_pictures(stage):
    cube = pictured_cube()
    outlines = [(face, [cube.points[n] for n in face.corners]) for face in cube.faces]
    halves = [(f, cut(corners, 1, 0.3, side)) for f, corners in outlines for side in (1, -1)]
    plates = [MeshInstance(box((*row[6:], 0.001), PLAIN), tuple(row[:3])) for row in PLATES]
    in_pieces = CutMesh(cube, [piece for piece in halves if piece[1]])
    cases = [*product([cube], CAMERAS, [WHITE_LIGHT]), *product([in_pieces], CAMERAS[::2], [LIGHT])]
    for mesh, camera, light in cases:
        painter = painter_for(stage, camera, light)
        painter.paint([MeshInstance(mesh), *plates])
        stage.show(stage.batch(painter))
        shot = Image.open(io.BytesIO(stage.browser.screenshot())).convert("RGB")
        checked = set()
        for x, y in product(range(10, shot.width - 10, 47), range(10, shot.height - 10, 41)):
            around = {
                expected_at((x + n, y + m), camera, shot.size, light)
                for n in (-8, 8)
                for m in (-8, 8)
            }
            if len(around) == 1:
                checked |= around
                assert shot.getpixel((x, y)) == pytest.approx(around.pop(), abs=8), (camera, x, y)
        assert len(checked) >= 4


@pytest.fixture
def stage(new_player):
    player = new_player(files=stage_files())
    return Stage(Chromium(player.page), player.site)


def test_pictures_are_where_rays_meet_them(stage):
    check_pictures(stage)


def test_pictures_in_another_browser(tmp_path):
    with serving(stage_files()) as site, other_browser(tmp_path) as browser:
        check_pictures(Stage(browser, site))


def test_a_label_is_text_and_fits_its_face(stage):
    texts = ["<img src=x onerror=alert(1)>", "WWWW mmmm", "\n".join(["你好", "شمس", "Жизнь 🎉"])]
    painter = painter_for(stage, Camera((0, 0, 8), 0, 0))
    painter.paint_in_order(text_billboard(t, BOX, (0, 0, 0), 1, painter.projection) for t in texts)
    stage.show(stage.batch(painter))
    labels = stage.browser.evaluate("""[...document.querySelectorAll(".label span")].map((span) =>
      [span.textContent, span.offsetWidth <= span.parentNode.offsetWidth, span.offsetHeight])""")
    assert labels == [[text, True, 40 * len(text.splitlines())] for text in texts]


def test_bad_values_make_no_error_and_no_request(stage):
    address = "/no-such-picture.png"  # asking for it would be a console error
    bad = [None, 7, "x", {}, [], [[None]], 1e308, f"--x), url({address}", [address] * 9]
    good = [0, "picture", "--picture-00000000-1", [9, 9], [0] * 4, [1] * 9, [0, 0, 1, 0, 1, 1]]
    rows = [[*good[:n], value, *good[n + 1 :]] for n in range(len(good)) for value in bad]
    pictures = {"--picture-00000000-1": address, "background": "data:image/png;base64,"}
    for value in [*bad, "AAA=", "////" * 64, rows]:
        change = {"children": {"world": {"classes": "flat", "faces": value, "textures": value}}}
        stage.show({"change": change, "pictures": pictures})
    assert stage.browser.evaluate("document.querySelectorAll('.picture').length") == len(rows)
    assert "url(" not in stage.browser.evaluate("container.outerHTML")
