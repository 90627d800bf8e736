"""Tests that test_item_kinds.py runs after it has added three kinds to the table.

A star scores, a badge opens the finish, and a statue has a role that no other code knows.
"""

import json
from zlib import crc32

import pytest

from pyengine import Controls
from pyengine.bridge.editor.screen import Screen
from pyengine.errors import InputError
from pyengine.games import sound
from pyengine.games.game import Counter, View
from pyengine.games.maze.routes.check import check
from pyengine.lessons.pawn.first_person import FirstPersonView
from pyengine.lessons.pawn.mazes import read_mazes
from pyengine.lessons.pawn.pose import WalkPose
from pyengine.lessons.pawn.rules import GridPawn
from pyengine.level.generator import generate
from pyengine.level.importers.conversion import convert
from pyengine.level.item_kinds import BADGE, STAR, STATUE
from pyengine.level.site import LevelSummary
from tests.editor.helpers import FORMAT_ONE, Tab, drag, editing, level_of, saved
from tests.levels import FLOOR, LEVELS, document, hold, item, maze, parse

DRAWING = ["#######", "#SJDUG#", "#######"]
FINISH_AHEAD = [item(0, -400)]


def classes(div):
    return {div.classes}.union(*map(classes, div.children.values()))


def test_the_reader_reads_and_checks_their_rows():
    level = parse(document(stars=[item(1, 2)], Badges=[item(3, 4)]))
    assert [len(level.items[kind]) for kind in (STAR, BADGE, STATUE)] == [1, 1, 0]
    with pytest.raises(InputError, match="stars row 1"):
        parse(document(stars=[[1, 2]]))


def test_the_importers_find_them():
    [drawn] = convert("\n".join(DRAWING).encode(), "maze.txt").levels
    script = f"var map = [{FLOOR}]; var stars = [{item(0, 0)}]; var badgeArray = [{item(9, 9)}];"
    [typed] = convert(script.encode(), "script.js").levels
    for level in (drawn, typed):
        assert [len(level[field]) for field in ("stars", "badges", "coins", "keys")] == [1, 1, 0, 0]
    with pytest.raises(InputError, match="no way to a star"):
        convert(b"######\n#SG#J#\n######", "maze.txt")


def test_a_star_scores_with_its_own_sound_and_opens_nothing():
    game = maze(stars=[item(0, -150), item(900, 0)], finish=FINISH_AHEAD)
    sounds = [made for _ in range(400) for made in game.step(Controls(forward=1))]
    assert sounds == [sound.HOP, sound.WIN]
    assert (game.keys, game.result.score) == (0, 85)


@pytest.mark.parametrize(("x", "won"), [(0, True), (900, False)])
def test_the_finish_needs_the_badge(x, won):
    game = maze(badges=[item(x, -150)], stars=[item(0, -250)], finish=FINISH_AHEAD)
    hold(game, 400, forward=1)
    assert game.won == won


def test_an_unknown_role_is_no_key_and_no_coin():
    game = maze(statues=[item(0, -150), item(900, 0)], finish=FINISH_AHEAD)
    hold(game, 400, forward=1)
    assert (game.won, game.keys, game.coins, game.taken[STATUE]) == (True, 0, 0, 0)


def test_they_are_drawn_counted_and_put_on_the_minimap():
    game = maze(stars=[item(-60, -400)], badges=[item(0, -400)], statues=[item(60, -400)])
    game.step(Controls(actions=frozenset({"map"})))
    frame = game.show(View())
    assert frame.counters == [Counter("stars", 0, 1), Counter("badges", 0, 1)]
    for name in ("star", "badge", "statue"):
        assert {f"{name} item model", f"map-icon {name}"} <= classes(frame.stage)


def test_the_route_finder_fetches_them_and_names_one_that_it_cannot():
    things = {"stars": [item(300, 0)], "badges": [item(-300, 0)], "statues": [item(0, 300)]}
    room = [[0, 100, 0, 90, 0, 0, 1200, 1200, "grey"]]
    assert check(parse(document(room, finish=FINISH_AHEAD, **things)))[:2] == (True, [])
    found = check(parse(document(room, finish=FINISH_AHEAD, badges=[item(3000, 0)])))
    assert not found.finishable and found.problems[0].startswith("badges row 1")


def test_a_lesson_takes_them_by_their_roles():
    [level] = convert("\n".join(DRAWING).encode(), "maze.txt").levels
    for entry in ({"drawing": DRAWING}, level):
        [found] = read_mazes(entry)
        assert (found.board.coins, found.board.keys) == ({(1, 0)}, {(2, 0)})
    pawn = GridPawn(found.board.start, found.board.heading)
    stage = FirstPersonView(found).show(WalkPose(pawn, pawn, 0, 0, 0), View()).stage
    assert {"star item model", "badge item model"} <= classes(stage)


def test_the_editor_places_shows_and_saves_them():
    editor = editing()
    drag(editor, "stars", (0, 0))
    drag(editor, "statues", (100, 0))
    assert saved(editor)["stars"] == [item(0, 0, STAR.colour)]
    assert len(level_of(editor).items[STATUE]) == 1
    batch = Screen(editor.draft).act({"commands": [], "size": [400, 400], "chromium": True})
    assert {"stars", "statues"} <= {shape["kind"] for shape in batch["shapes"].values()}
    assert "star" in json.dumps(batch["stage"])


def test_levels_without_them_keep_their_bytes_and_their_ids():
    """The figures are those of the first release."""
    assert crc32(json.dumps(generate(4, 3, 7, True)).encode()) == 0x6F4A8376
    assert LevelSummary((LEVELS / "maze-1.json").read_bytes(), "maze-1").identity == "05cbb8d3"
    assert Tab().origin == FORMAT_ONE["erased"]["head"]["origin"]
