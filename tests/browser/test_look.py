"""Screenshots, checked pixel by pixel against rays cast through the level."""

import random
from itertools import product

import pytest
from PIL import ImageColor

from tests.browser.harness import MANUAL_CLOCK
from tests.levels import FLOOR, built_in, document, picture_of, replay, wall
from tests.raycast import first_hit, ray_through, rotate

pytestmark = pytest.mark.one_visit

SIZE = (900, 600)
PERSPECTIVE = 450
SUN = (0.48, 0.8, 0.36)


def pixels_along_a_walk(new_player, level, look, stops=8):
    """Walk, jump and slide along walls. At each stop give pixels, and the rows they show."""
    rng = random.Random(5)
    script = [
        [40, {"forward": 1, "strafe": rng.choice([-1, 0, 1]), "turn": rng.uniform(-2, 2),
              "tilt": tilt * 0.9, "jump": rng.random() < 0.2}]
        for tilt in [0, 1, -1, 0, 0, -1, 1, 0] * 60
    ]  # fmt: skip
    player = new_player({"l.json": level, "r.json": replay(*script)}, script=MANUAL_CLOCK)
    player.visit(f"?game=maze&level=l.json&replay=r.json&speed=4&look={look}&detail=full")
    for _ in range(stops):
        player.pass_time(400)  # so that the stops are the same on any machine
        player.frames()
        yield list(plain_pixels(player.picture(), player.pose(), level["map"]))


def plain_pixels(picture, pose, rows):
    """A lattice of pixels, less those so near an edge that they could show either side."""
    eye = (pose["x"], pose["y"], pose["z"])
    for x, y in product(range(10, SIZE[0], 73), range(10, SIZE[1], 64)):
        rays = (
            ray_through((x + dx, y + dy), pose["rx"], pose["ry"], SIZE, PERSPECTIVE)
            for dx, dy in ((-5, -5), (5, -5), (5, 5), (-5, 5))
        )
        numbers = {first_hit(rows, eye, ray)[0] for ray in rays}
        if len(numbers) == 1:
            number = numbers.pop()
            yield picture.getpixel((x, y)), None if number is None else rows[number]


def tutorial_colour(row):
    if row is None:
        return ImageColor.getrgb("#C0FFFF")
    normal = rotate(rotate(rotate((0, 0, 1), "z", row[5]), "y", row[4]), "x", row[3])
    light = max(0, -sum(n * s for n, s in zip(normal, SUN, strict=True)))
    return tuple(value * (1 - 0.2 * (1 - light)) for value in ImageColor.getrgb(row[8]))


def test_the_classic_look_is_the_tutorials_formula(new_player):
    level = built_in("maze-2", coins=[], keys=[], finish=[])
    for pixels in pixels_along_a_walk(new_player, level, "classic"):
        assert len(pixels) > 80
        for colour, row in pixels:
            assert colour == pytest.approx(tutorial_colour(row), abs=2)


@pytest.mark.parametrize(
    ("walls", "floor"),
    [
        ("#c02020", "#20a020"),
        ("linear-gradient(#c02020, #901010)", "radial-gradient(#20a020, #108010)"),
        (picture_of("#c02020", "#901010"), picture_of("#20a020", "#108010")),
        (picture_of("#c02020f0", "#901010f0"), "#20a020"),
    ],
    ids=["colours", "gradients", "pictures", "see-through"],
)
def test_the_default_look_has_no_holes_and_keeps_the_levels_colours(new_player, walls, floor):
    level = built_in("maze-2", coins=[], keys=[], finish=[], theme="day", scenery=[])
    level["map"] = [[*row[:8], floor if row[3] else walls] for row in level["map"]]
    for pixels in pixels_along_a_walk(new_player, level, "default"):
        assert len(pixels) > 80
        for (red, green, blue), row in pixels:
            assert (red > max(green, blue) + 20) == (row is not None and not row[3])
            assert (green > max(red, blue) + 20) == (row is not None and bool(row[3]))


@pytest.mark.parametrize(
    ("look", "depth"), [("default", 400), ("default", 1800), ("classic", 1800)]
)
def test_paint_lies_where_the_author_put_it(new_player, look, depth):
    rows = [
        FLOOR,
        wall(-200, -depth, width=400, paint=picture_of("red", "blue")),
        wall(100, -depth, width=200, paint="linear-gradient(90deg, lime 100px, blue 100px)"),
        wall(150, -depth, width=40, paint="red"),  # a plain door in a textured wall
        wall(300, -depth, width=200, paint="red"),
        wall(
            300, -depth, width=60, paint="linear-gradient(lime, green)"
        ),  # and the other way round
    ]
    player = new_player({"l.json": document(rows), "r.json": replay()})
    player.visit(f"?game=maze&level=l.json&replay=r.json&look={look}&detail=full")
    player.wait_until("document.getElementById('container').style.cssText.includes('-colour')")
    player.frames()
    picture = player.picture()
    places = (-350, -250, -150, -50, 50, 115, 150, 235, 300)
    colours = [picture.getpixel((450 + x * PERSPECTIVE // depth, 295)) for x in places]
    assert "".join("rgb"[colour.index(max(colour))] for colour in colours) == "rbrbgbrrg"
    assert player.page.locator("#container > #world > .square").count() >= len(rows)


def test_the_game_and_its_menus_fit_any_window(new_player):
    player = new_player()
    player.visit("?game=maze")
    page = player.page
    for width, height in [(320, 320), (321, 641), (1900, 500)]:
        page.set_viewport_size({"width": width, "height": height})
        player.frames()
        box = page.locator("#container").bounding_box()
        assert box == {"x": 0, "y": 0, "width": width + width % 2, "height": height + height % 2}
        for button in page.locator("#menu button").all():
            at = button.bounding_box()
            assert (
                at["x"] >= 0 and at["x"] + at["width"] <= width and at["y"] + at["height"] <= height
            )
            assert at["height"] >= 44
