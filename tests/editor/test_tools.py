from math import cos, dist, radians, sin

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyengine.editor.draft import RefusedError
from pyengine.editor.piece import Piece
from pyengine.editor.transforms import turned
from pyengine.errors import InputError
from pyengine.games.maze.routes.check import check
from tests.crowded_levels import LIFT
from tests.editor.helpers import REACH, drag, editing, editing_document, level_of, saved
from tests.levels import FLOOR, document, item, parse, platform, wall


def with_a_wall():
    editor = editing()
    drag(editor, "wall", (-190, 12), (215, -30))
    return editor


def refusal(act, *values):
    with pytest.raises(RefusedError) as error:
        act(*values)
    return error.value.words["key"].removeprefix("editor.refused.")


def test_the_empty_level_can_be_won():
    assert check(level_of(editing()))[:2] == (True, [])


def test_walls_snap_and_are_written_as_a_person_would():
    editor = with_a_wall()
    drag(editor, "wall", (200, 300), (200, 0))
    drag(editor, "wall", (200, -300), (200, 0))
    assert editor.draft.file().decode().splitlines()[6:9] == [
        '    [0, 0, 0, 0, 0, 0, 400, 200, "#F0C0FF"],',
        '    [200, 0, 150, 0, 90, 0, 300, 200, "#F0C0FF"],',
        '    [200, 0, -150, 0, 90, 0, 300, 200, "#F0C0FF"]',
    ]


def test_a_wall_joins_and_matches_one_that_is_off_the_grid_and_stays_straight():
    editor = editing_document(document([FLOOR, wall(25, 25, width=200, paint="teal")]))
    drag(editor, "wall", (120, 30), (110, 390))
    assert saved(editor)["map"][2] == [125, 0, 212.5, 0, 90, 0, 375, 200, "teal"]


@pytest.mark.parametrize("end", [(300, 400), (-300, 100), (-100, -500), (400, -100)])
def test_a_slanting_wall_runs_from_end_to_end(end):
    editor = editing()
    drag(editor, "wall", (0, 0), end)
    corners = level_of(editor).map[1].rectangle.corners()
    assert {(round(x), round(z)) for x, _, z in corners} == {(0, 0), end}


@pytest.mark.parametrize("tool", ["ramp", "stairs"])
@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1)])
def test_the_pawn_can_climb_what_is_built(tool, way):
    """Even from the shortest drag. A storey is too high to jump."""
    editor = editing()
    x, z = way
    drag(editor, tool, (0, 0), (200 * x, 200 * z))
    editor.change_storey(1)
    middle = 400 if x and z else 500
    drag(
        editor, "floor", (middle * x - 200, middle * z - 200), (middle * x + 200, middle * z + 200)
    )
    drag(editor, "finish", (middle * x, middle * z))
    assert [row[1] for row in saved(editor)["finish"]] == [-150]
    assert check(level_of(editor)).finishable


def test_items_and_the_start_stand_on_the_ground_that_is_there():
    editor = editing_document(document([FLOOR, platform(400, 20, 0)]))
    drag(editor, "coins", (410, 40))
    drag(editor, "coins", (390, 60))  # the same place again
    drag(editor, "keys", (0, -150))
    drag(editor, "start", (400, 0), (100, 8))
    level = saved(editor)
    assert [row[:3] for row in level["coins"] + level["keys"]] == [[400, -30, 50], [0, 50, -150]]
    assert level["start"] == [400, -30, 0, 0, 90]


@pytest.mark.parametrize("tool", ["ramp", "stairs"])
@pytest.mark.parametrize("z", range(-50, -400, -50))
def test_a_coin_anywhere_on_a_ramp_or_stairs_stays_in_sight_and_is_not_doubled(tool, z):
    editor = editing()
    drag(editor, tool, (0, 0), (0, -450 if tool == "stairs" else -400))
    for _ in range(2):
        drag(editor, "coins", (0, z))
    drag(editor, "select", (0, z))
    assert [piece.kind for piece in editor.selected.values()] == ["coins"]
    assert len(saved(editor)["coins"]) == 1


@pytest.mark.parametrize(("x", "y", "storey"), [(0, -500, 0), (400, -500, 1), (400, 50, 0)])
def test_a_level_opens_on_the_storey_where_the_player_lands(x, y, storey):
    level = document([FLOOR, platform(400, -100, 0)], [x, y, 0, 0, 0])
    assert editing_document(level).storey == storey


def test_an_undo_on_another_storey_leaves_nothing_selected_out_of_sight():
    editor = with_a_wall()
    editor.change_storey(1)
    drag(editor, "wall", (0, 0), (0, 300))
    editor.undo()
    editor.draft.changed.clear()  # as the page does after each step
    editor.change_storey(-1)
    drag(editor, "select", (100, 0))
    editor.redo()
    editor.delete()
    assert (editor.storey, len(saved(editor)["map"])) == (1, 3)


def test_selecting_by_click_by_box_and_by_storey():
    upstairs = [0, -200, 0, 0, 0, 0, 600, 200, "red"]
    door = wall(0, 0, width=100)
    editor = editing_document(document([FLOOR, wall(0, 0), door, upstairs], [0, 50, 900, 0, 0]))

    def selected():
        return [list(piece.row) for piece in editor.selected.values()]

    drag(editor, "select", (0, 5))
    assert selected() == [door]
    drag(editor, "select", (0, 5))
    assert selected() == [wall(0, 0)]
    drag(editor, "select", (0, 400))
    assert selected() == [FLOOR]
    editor.cancel()
    drag(editor, "select", (-400, -100), (400, 100))
    assert selected() == [wall(0, 0), door]
    drag(editor, "select", (0, 0), adding=True)
    assert selected() == [wall(0, 0)]
    editor.change_storey(1)
    editor.select_all()
    assert selected() == [upstairs]
    assert not editor.draft.undos


def test_moving_stretching_turning_and_duplicating():
    editor = with_a_wall()

    def numbers():
        return saved(editor)["map"][-1][:8]

    drag(editor, "select", (50, 0), (160, 190))
    assert numbers() == [100, 0, 200, 0, 0, 0, 400, 200]
    drag(editor, "select", (300, 200), (-100, -90))
    assert numbers() == [-100, 0, 50, 0, 90, 0, 300, 200]
    editor.turn(90)
    ends = {corner[::2] for corner in level_of(editor).map[1].rectangle.corners()}
    assert all(x % 100 == z % 100 == 0 for x, z in ends) and len({z for _, z in ends}) == 1
    x, y, z, *rest = numbers()
    editor.duplicate()
    assert numbers() == [x + 100, y, z + 100, *rest]
    editor.resize(2)
    assert numbers()[6:] == [600, 200]
    text = editor.copy()
    editor.change_storey(1)
    editor.paste(text)
    assert numbers()[:3] == [x + 100, -200, z + 100]


def test_a_floor_keeps_its_direction_and_a_ramp_its_rise():
    editor = editing()
    drag(editor, "select", (0, 0))
    drag(editor, "select", (600, 0), (790, 300))
    assert saved(editor)["map"][0][:8] == [100, 100, 0, 90, 0, 0, 1400, 1200]
    drag(editor, "ramp", (0, 0), (400, 0))
    drag(editor, "select", (200, 0))
    drag(editor, "select", (400, 0), (700, 0))
    low, high = level_of(editor).map[1].rectangle.bounds()
    assert (*low, *high) == pytest.approx((0, -100, -100, 700, 100, 100), abs=0.01)


def test_the_eraser_leaves_the_floor_and_the_start():
    editor = with_a_wall()
    drag(editor, "erase", (-500, 500), (500, -500))
    assert (len(saved(editor)["map"]), saved(editor)["finish"]) == (1, [])
    drag(editor, "select", (-500, 500))
    assert refusal(editor.delete) == "start"


angle = st.integers(-12, 12).map(lambda n: 15 * n) | st.floats(-360, 360)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(angle, angle, angle, angle)
def test_turning_moves_every_corner_as_the_formula_says(rx, ry, rz, turn):
    piece = Piece("map", (70, 10, -30, rx, ry, rz, 300, 200, "red"))
    s, c = sin(radians(turn)), cos(radians(turn))
    wanted = [(x * c + z * s, y, z * c - x * s) for x, y, z in piece.rectangle.corners()]
    assert max(map(dist, wanted, turned(piece, (0, 0), turn).rectangle.corners())) < 0.02


@pytest.mark.parametrize(
    ("text", "number"),
    [("12", 12), (" -12.5 ", -12.5), ("12,5", 12.5), ("\u22123", -3), ("1 200", 1200),
     ("\u0661\u0662\u066b\u0665", 12.5), (".5", 0.5), ("7.", 7.0), ("1e3", 1000.0)],
)  # fmt: skip
def test_the_inspector_reads_numbers_as_people_type_them(text, number):
    editor = with_a_wall()
    drag(editor, "select", (0, 0))
    editor.set_value(0, text)
    assert repr(saved(editor)["map"][1][0]) == repr(number)


@pytest.mark.parametrize(
    ("column", "text", "reason"),
    [(0, "", "number"), (0, "1,000", "number"), (0, "nan", "number"), (0, "1.2.3", "number"),
     (0, "2000000000", "out-of-range"), (6, "0", "out-of-range"), (8, "tael", "paint"),
     (8, "url(http://example.org/a.png)", "paint")],
)  # fmt: skip
def test_the_inspector_refuses_what_the_game_would(column, text, reason):
    editor = with_a_wall()
    drag(editor, "select", (0, 0))
    before = editor.draft.file()
    assert refusal(editor.set_value, column, text) == reason
    assert editor.draft.file() == before


def test_the_keyboard_takes_two_taps_for_a_wall_and_one_for_a_coin():
    editor = editing()
    editor.tap(-200, 0, REACH)
    editor.tap(200, 0, REACH)
    editor.choose_tool("coins")
    editor.tap(0, 100, REACH)
    assert saved(editor)["map"] == saved(with_a_wall())["map"]
    assert saved(editor)["coins"] == [item(0, 100, "#FFFF00")]


def test_no_edit_takes_a_level_past_its_limits(monkeypatch):
    editor = editing("random", seed="1", size="12")
    editor.select_all()

    def picture(size):
        return "data:image/gif,GIF8".ljust(size, "a")

    assert refusal(editor.paint, picture(60_000)) == "too-large"
    editor.paint(picture(editor.picture_room()))
    assert all(surface.paint.picture for surface in level_of(editor).map)
    editor.undo()
    monkeypatch.setattr("pyengine.editor.draft.MAX_RECTANGLES", 300)
    assert refusal(editor.duplicate) == "too-many"


def test_the_editor_and_the_game_count_moving_rectangles_alike(monkeypatch):
    for module in ("editor.draft", "level.level"):
        monkeypatch.setattr(f"pyengine.{module}.MAX_MOVING", 3)
    options = [LIFT | {"name": "Raft"}, {"name": "raft"}, LIFT, {"name": "hut"}, {"name": "hut"}]
    rows = [[*platform(300 * n, 90, 0), each] for n, each in enumerate(options)]
    editor = editing_document(document(rows, guards=[[*item(0, 900), LIFT]]))
    assert sum(bool(row.move) for row in level_of(editor).map) == 3
    draft, lift, hut = editor.draft, 4, 5

    def edit(changes):
        draft.edit({n: draft.pieces[n].with_option(*option) for n, option in changes.items()})

    assert refusal(edit, {hut: ("name", "raft")}) == "too-many-moving"
    assert refusal(edit, {lift: ("move", None), hut: ("move", LIFT["move"])}) == "too-many-moving"
    edit({lift: ("move", None), hut: ("name", "raft")})
    assert sum(bool(row.move) for row in level_of(editor).map) == 3
    for read in (parse, editing_document):
        with pytest.raises(InputError, match="4 moving rectangles, and the limit is 3"):
            read(document([*rows, rows[1]]))
