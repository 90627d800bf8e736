"""Choosing what to play: levels, random mazes and dropped files."""

import json
from urllib.parse import parse_qsl

import pytest

from pyengine.errors import InputError
from pyengine.games.game import View
from pyengine.level.generator import generate
from tests.bridge.fake_page import FakePage
from tests.drawings import as_file, lined, square_maze
from tests.levels import DATA, parse

PICTURE = as_file(lined(square_maze(4)))


def links(page):
    commands = (command for command, _ in page.facts["menu"]["buttons"])
    return [dict(parse_qsl(command[1:])) for command in commands if command.startswith("?")]


def test_levels_may_be_won_in_any_order_and_the_results_come_after_the_last():
    page = FakePage()
    page.command("levels")
    assert [tile["command"] for tile in page.facts["menu"]["tiles"]] == ["round 0", "round 1"]
    page.command("round", 1)
    page.win()
    page = FakePage(storage=page.storage)
    assert page.facts["menu"]["lines"][0]["values"] == {"title": "One"}
    page.win()
    assert [row[0] for row in page.facts["menu"]["rows"][:2]] == ["One", "Two"]
    assert page.facts["state"] == "over"


def test_a_random_mazes_link_gives_the_maze_that_the_command_line_gives():
    page = FakePage({}, level="random", size="5x3", seed="77", loops="1")
    assert page.game.level == parse(generate(5, 3, 77, loops=True))


def test_a_lesson_that_frames_one_level_offers_no_other():
    assert FakePage(level="one").buttons == ["start", "instructions", "settings", "share", "edit"]
    assert "levels" in FakePage(level="one", home="1").buttons


def test_a_picture_dropped_on_trail_is_played_flat_and_one_button_walks_it_in_3d():
    files = {"dropped/my%20maze.PNG": PICTURE}
    page = FakePage(files, game="trail", level="dropped/my%20maze.PNG")
    assert page.session.flow.options.info.name == "trail"
    (link,) = links(page)
    walked = FakePage(files, **link)
    assert (walked.facts["state"], walked.game.level.title) == ("playing", "my maze")


@pytest.mark.parametrize("game", ["trail", "stack", ""])
def test_a_text_maze_dropped_anywhere_opens_in_3d(game):
    page = FakePage({"dropped/a.txt": b"#####\n#S G#\n#####"}, game=game, level="dropped/a.txt")
    page.win()
    assert page.results[0]["game"] == "maze"


def test_a_dropped_script_finds_its_pictures_names_the_missing_and_can_be_read_height_first():
    files = {
        "dropped/room.js": (DATA / "typed-levels/textures.js").read_bytes(),
        "dropped/img/grass.png": PICTURE,
    }
    page = FakePage(files, level="dropped/room.js")
    assert page.game.level.map[0].paint.picture.data == PICTURE
    assert any("brick.jpg" in str(line) for line in page.facts["menu"]["lines"])
    (swap,) = links(page)
    sizes = [each.game.level.map[1].rectangle[4:] for each in (page, FakePage(files, **swap))]
    assert sizes == [(1200, 200), (200, 1200)]


def test_a_dropped_file_that_is_no_maze_is_refused_by_name():
    with pytest.raises(InputError, match=r"^shopping list\.txt: "):
        FakePage(
            {"dropped/shopping%20list.txt": b"milk\neggs"}, level="dropped/shopping%20list.txt"
        )


def test_an_unknown_theme_is_drawn_by_day_and_named_in_the_menu():
    def page(theme):
        level = {"format": 1, "start": [0, 0, 0, 0, 0], "map": [], "theme": theme}
        return FakePage({"dropped/a.json": json.dumps(level).encode()}, level="dropped/a.json")

    assert "moon" in str(page("Moon").facts["menu"]["lines"])
    assert "theme" not in str(page(" NIGHT ").facts["menu"]["lines"])
    assert page("Moon").game.show(View()).stage.style["background"] == "#e2f0fa"


def test_a_built_in_picture_keeps_its_title_in_3d_and_leads_back_to_flat():
    flat = FakePage(game="trail", level="trail-1")
    (link,) = flat.session.flow.round.links
    in_3d = FakePage(**link.query)
    assert in_3d.facts["title"] == flat.facts["title"] == {"key": "trail.trail-1", "values": {}}
    (back,) = in_3d.session.flow.round.links
    assert back.query == {"game": "trail", "level": "trail-1", "play": "1"}
