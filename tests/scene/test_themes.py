"""Themes, and the shipped levels that use them."""

import json
from itertools import combinations, product

import pytest

from pyengine import Level
from pyengine.level.site import LevelSummary
from pyengine.scene.camera import Camera, Window
from pyengine.scene.colour import css, rgb
from pyengine.scene.detail import BARE, FULL, LOW, MEDIUM
from pyengine.scene.items import RenderState
from pyengine.scene.paint import Paint
from pyengine.scene.renderer import DefaultLook, LevelRenderer
from pyengine.scene.themes import DAY, THEMES, theme_named, theme_titles
from pyengine.scene.walls.panel import Panel
from tests.colour_difference import delta_e, mixed
from tests.editor.helpers import editing_document, saved
from tests.levels import LEVELS
from tests.translations import phrases

# As release 0.1.0 works them out. Players' best times are stored under them.
RELEASED_IDENTITIES = {
    "maze-1": "05cbb8d3", "maze-2": "31ae937d", "maze-3": "63b554b9", "maze-4": "140caf8b",
    "maze-5": "395d4df1", "maze-6": "6b582439", "maze-7": "b1497236", "maze-8": "bcd0e1d1",
}  # fmt: skip
CAMPAIGN = json.loads((LEVELS / "campaign.json").read_text())["levels"]
SHIPPED = {name: Level.load(LEVELS / f"{name}.json") for name in CAMPAIGN}
FLOOR = next(s for s in SHIPPED["maze-8"].map if s.rectangle.width == s.rectangle.height == 280)

each_theme = pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)


def drawn(surface, theme, distance, detail=BARE):
    """The colours of a small surface from this far in front of it, and of the void."""
    eye = surface.rectangle.moved_out(distance).centre
    state, look = RenderState(Camera(eye, 0, 0), Window(), detail), DefaultLook([surface], theme)
    [div] = look.walls([Panel(surface, 0, 250)], state).values()
    below = look.backdrop(state).get("below")
    void = below.style["background"] if below else look.background
    return mixed(div.style["background-color"]), rgb(void)


@each_theme
def test_a_plain_floor_of_any_colour_can_be_told_from_the_void(theme):
    colours = {s.paint.colour for level in SHIPPED.values() for s in level.map}
    colours |= {css(colour) for colour in product(range(0, 256, 51), repeat=3)}
    colours |= {css(theme.sky.void), css(theme.sky.fog)}
    for colour, distance in product(colours, (200, 1500)):
        floor = FLOOR._replace(paint=Paint.parse(colour))
        assert delta_e(*drawn(floor, theme, distance)) > 10, (colour, distance)


@pytest.mark.parametrize("detail", [BARE, LOW, MEDIUM])
def test_that_holds_as_soon_as_the_pattern_has_gone(detail):
    floor = FLOOR._replace(paint=Paint.parse("#F4F0FF"))  # nearly the colour of the day's fog
    assert delta_e(*drawn(floor, DAY, 200, FULL)) < 10 < delta_e(*drawn(floor, DAY, 200, detail))


@each_theme
def test_walls_keep_their_colours_apart_from_every_side(theme):
    for wall in SHIPPED["maze-1"].map[:4]:  # they face four ways
        paints = (wall._replace(paint=Paint.parse(c)) for c in ("red", "green", "blue", "white"))
        seen = [drawn(painted, theme, 600)[0] for painted in paints]
        assert min(delta_e(a, b) for a, b in combinations(seen, 2)) > 30


@each_theme
def test_the_sky_meets_the_fog_at_the_horizon(theme):
    assert theme.sky.fog == theme.lighting.fog


@each_theme
def test_a_far_wall_fades_into_the_plain_sky_of_the_lowest_detail(theme):
    wall, state = SHIPPED["maze-1"].map[0], RenderState(Camera((0, 0, 0), 0, 0), Window(), BARE)
    sky = DefaultLook([], theme).backdrop(state)["sky"].style["background"]
    assert delta_e(drawn(wall, theme, 6990)[0], rgb(sky)) < 1


def test_no_theme_needs_many_more_divs_than_the_day():
    def count(div):
        return 1 + sum(map(count, div.children.values()))

    def divs(theme):
        level = SHIPPED["maze-2"]
        renderer = LevelRenderer(level.map, {}, DefaultLook(level.map, theme))
        cameras = (Camera(coin.rectangle.centre, 0, ry) for coin in level.coins for ry in (20, 200))
        return sum(count(renderer.render(RenderState(camera, Window()))) for camera in cameras)

    assert max(map(divs, THEMES.values())) < 1.05 * divs(DAY)


def test_every_theme_has_a_name_in_the_menus_and_an_unknown_one_is_the_day():
    assert {key for key in phrases("en") if key.startswith("theme.")} >= {
        f"theme.{name}" for name in theme_titles()
    }
    assert theme_named("") is theme_named("moon") is THEMES["day"]


def test_each_of_the_first_eight_levels_has_a_theme_of_its_own():
    assert len({theme_named(SHIPPED[name].theme) for name in RELEASED_IDENTITIES}) == 8


@pytest.mark.parametrize(("name", "identity"), RELEASED_IDENTITIES.items())
def test_themes_paint_and_scenery_leave_a_levels_identity_as_it_was(name, identity):
    assert LevelSummary((LEVELS / f"{name}.json").read_bytes(), name).identity == identity


@pytest.mark.parametrize("name", ["maze-1", "maze-2"])
def test_no_landmark_stands_where_the_pawn_could_walk_through_it(name):
    level = SHIPPED[name]
    outer_wall = max(s.rectangle.centre[0] for s in level.map)

    def lies_on(wall, point):
        x, y, z = wall.to_own(point)
        return abs(z) < 0.01 and abs(x) < wall.width / 2 + 0.01 and abs(y) < wall.height / 2 + 0.01

    assert level.scenery
    for piece in level.scenery:
        corners = piece.rectangle.corners()
        outside = all(max(abs(x), abs(z)) > outer_wall for x, _, z in corners)
        assert outside or any(all(lies_on(s.rectangle, c) for c in corners) for s in level.map)


def test_the_editor_saves_a_levels_theme_and_scenery():
    fields = json.loads((LEVELS / "maze-2.json").read_text())
    after = saved(editing_document(fields))
    assert (after["theme"], after["scenery"]) == ("snow", fields["scenery"])


def test_scenery_is_drawn_in_the_default_look_only():
    level = SHIPPED["maze-2"]
    tower = f"map{len(level.map)}"
    for classic in (False, True):
        world = level.renderer(classic).render(RenderState(level.start, Window())).children["world"]
        assert any(name.startswith(tower) for name in world.children) != classic
