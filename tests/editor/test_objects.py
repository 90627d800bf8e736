"""Stairs, boxes and named parts are single objects, and climbs keep the floor above them open."""

import json

import pytest

from pyengine.editor import checking
from pyengine.editor.draft import RefusedError
from pyengine.games.maze.routes.check import check
from tests.editor.helpers import Tab, drag, editing, editing_document, level_of, saved
from tests.levels import DATA, FLOOR, document, wall

RELEASED_STAIRS = json.loads((DATA / "stairs-0.1.0.json").read_bytes())  # two, from that editor
GATE = [[*wall(0, z, width=200), {"name": name}] for z, name in ((0, "Gate"), (-200, "gate"))]


def built(tool, a=(0, 200), b=(0, -200)):
    editor = editing()
    drag(editor, tool, a, b)
    return editor


def reopened(editor):
    return editing_document(saved(editor))


OBJECTS = {  # each lies over (0, 0), with so many rows
    "stairs": (lambda: built("stairs"), 10),
    "reopened stairs": (lambda: reopened(built("stairs")), 10),
    "released stairs": (lambda: editing_document(RELEASED_STAIRS), 10),
    "ramp": (lambda: built("ramp"), 1),
    "box": (lambda: reopened(built("box", (-100, 200), (100, -200))), 6),
    "part": (lambda: editing_document(document([FLOOR, *GATE], [-500, 50, 500, 0, 0])), 2),
}
each_object = pytest.mark.parametrize(("make", "rows"), OBJECTS.values(), ids=OBJECTS)


def extent(editor):
    corners = [at for piece in editor.selected.values() for at in piece.rectangle.corners()]
    return [round(end(axis)) for end in (min, max) for axis in zip(*corners, strict=True)]


def floors_at(editor, y):
    rectangles = (surface.rectangle for surface in level_of(editor).map if not surface.move)
    return [r for r in rectangles if abs(r.normal[1]) == 1 and r.centre[1] == y]


def area_at(editor, y):
    return round(sum(r.width * r.height for r in floors_at(editor, y)))


def is_floor(editor, x, y, z):
    return any(r.bounds(0.1).contains((x, y, z)) for r in floors_at(editor, y))


@each_object
def test_a_click_a_frame_and_the_eraser_take_all_of_it(make, rows):
    editor = make()
    before = len(saved(editor)["map"])
    for start, end in (((0, 0), None), ((-110, 250), (110, -250))):
        editor.cancel()
        drag(editor, "select", start, end)
        assert len(editor.selection) == rows
    for end in (None, (-300, 0)):
        drag(editor, "erase", (0, 0), end)
        assert len(saved(editor)["map"]) == before - rows
        editor.undo()


@each_object
def test_it_moves_turns_stretches_and_changes_storey_as_one(make, rows):
    editor = make()
    drag(editor, "select", (0, 0), (0, 100))
    assert extent(editor)[::3] == [-100, 100] and extent(editor)[2] == -100
    drag(editor, "select", (0, -100), (0, -300))  # the handle at its far end
    x0, y0, z0, x1, y1, z1 = extent(editor)
    assert (x0, x1, z0, y1) == (-100, 100, -300, 100)
    editor.turn(90)
    editor.move_by_storeys(1)
    turned = extent(editor)
    assert [turned[3] - turned[0], turned[5] - turned[2]] == [z1 - z0, 200]
    assert (turned[1], turned[4], len(editor.selection)) == (y0 - 200, -100, rows)


@each_object
def test_a_copy_is_an_object_of_its_own(make, rows):
    editor = make()
    drag(editor, "select", (0, 0))
    editor.duplicate()
    editor.nudge(-500, -100)
    editor = reopened(editor)
    for x in (0, -400):
        drag(editor, "select", (x, 0))
        assert len(editor.selection) == rows and extent(editor)[0] == x - 100


def test_each_rectangle_of_an_object_can_be_picked_and_changed():
    editor = built("stairs")
    drag(editor, "select", (0, 160))
    picked = []
    for _ in range(10):
        editor.next_rectangle()
        picked += editor.selection
    assert len(set(picked)) == 10
    editor.paint("teal")
    editor.set_value(6, "50")
    assert [row[6] for row in saved(editor)["map"] if row[8] == "teal"] == [50]
    editor.next_rectangle()
    assert editor.selection == set(picked)


def test_a_box_has_a_height_and_things_stand_on_it():
    editor = built("box", (0, 0), None)
    drag(editor, "select", (0, 0))
    editor.set_value(7, "150")
    assert extent(editor) == [-100, -50, -100, 100, 100, 100]
    drag(editor, "finish", (0, 0))
    assert saved(editor)["finish"][0][1] == -100 and check(level_of(editor)).finishable


@pytest.mark.parametrize("floor_first", [False, True])
@pytest.mark.parametrize(
    ("tool", "top"),
    [("stairs", (0, -200)), ("ramp", (400, 200)), ("stairs", (-300, -100)), ("ramp", (300, -200))],
)
def test_a_climb_opens_the_floor_above_and_one_undo_closes_it(tool, top, floor_first):
    editor = editing()
    steps = [(0, tool, (0, 200), top), (1, "floor", (-600, -600), (600, 600))]
    for editor.storey, *stroke in steps[::-1] if floor_first else steps:
        editor.draft.changed.clear()  # as the page does after each step
        before = editor.draft.file()
        drag(editor, *stroke)
    editor.undo()
    assert (editor.draft.file(), editor.storey) == (before, 0 if floor_first else 1)
    editor.redo()
    editor.storey = 1
    drag(editor, "finish", (-500, 500))
    assert check(level_of(editor)).finishable


@pytest.mark.parametrize("tool", ["stairs", "ramp", "lift"])
def test_the_checker_names_a_climb_that_a_file_has_covered_until_it_is_cut_open(tool):
    def said():
        return [line["key"] for line in checking.check_level(tab.journal)["lines"]]

    level = saved(built(tool, (0, 200), (0, -200)))
    level["map"].append([0, -100, 0, 90, 0, 0, 1200, 1200, "red"])
    level["finish"][0][1] = -150
    tab = Tab(level)
    assert "editor.fault.covered" in said()
    tab.do(["change_storey", 1])
    tab.drag("opening", (-100, -200), (100, 200))
    assert said() == ["editor.finishable"]


def test_the_opening_follows_the_climb_and_the_floor():
    editor = built("ramp")
    editor.storey = 1
    drag(editor, "floor", (-600, -600), (600, 600))
    drag(editor, "select", (400, 400))
    editor.nudge(100, 0)
    assert area_at(editor, -100) == 1200 * 1200 - 200 * 400 and not is_floor(editor, 0, -100, 0)
    editor.change_storey(-1)
    drag(editor, "select", (0, 0))
    for _ in range(3):
        editor.nudge(100, 0)
    assert area_at(editor, -100) == 1200 * 1200 - 200 * 400 and not is_floor(editor, 300, -100, 0)
    editor.delete()
    assert saved(editor)["map"][1:] == [[100, -100, 0, 90, 0, 0, 1200, 1200, "#EEEEEE"]]


@pytest.mark.parametrize(("left", "right"), [(-100, 100), (-500, 100), (-100, 500)])
def test_a_floor_that_lost_a_whole_side_grows_back(left, right):
    editor = editing()
    editor.storey = 1
    drag(editor, "floor", (left, -100), (right, 100 if right - left > 200 else -500))
    landing = saved(editor)["map"][-1]
    editor.storey = 0
    drag(editor, "stairs", (0, 200), (0, -200))
    assert landing not in saved(editor)["map"]
    editor = reopened(editor)
    drag(editor, "select", (0, 160))
    for x, z in [(0, -100), (100, 0), (-100, 0), (-100, 0), (100, 100)]:
        editor.nudge(x, z)
    editor.delete()
    assert saved(editor)["map"][1:] == [landing]


def test_a_floor_keeps_its_size_when_moved_over_stairs_and_its_new_size_when_resized():
    editor = built("stairs")
    editor.storey = 1
    drag(editor, "floor", (-100, -200), (100, -500))
    landing = saved(editor)["map"][-1]
    drag(editor, "select", (0, -350))
    for z in (100, 100, -200):
        editor.nudge(0, z)
    with pytest.raises(RefusedError):
        editor.nudge(0, 300)
    assert saved(editor)["map"][-1] == landing
    editor.nudge(0, 100)
    drag(editor, "select", (0, -200), (0, -300))
    assert saved(editor)["map"][-1] == [0, -100, -350, 90, 0, 0, 200, 100, "#EEEEEE"]


def test_a_floor_that_only_meets_the_stairs_is_left_alone_and_one_over_them_is_refused():
    editor = built("stairs")
    editor.storey = 1
    drag(editor, "floor", (-100, -200), (100, -500))
    landing = saved(editor)["map"][-1]
    with pytest.raises(RefusedError):
        drag(editor, "floor", (-100, 0), (100, 200))
    drag(editor, "erase", (0, -160))
    assert saved(editor)["map"][1:] == [landing] and len(landing) == 9


@pytest.mark.parametrize(
    "stroke", [((0, 5), None), ((-100, 0), (100, 10)), ((10, 150), (0, -150))], ids=str
)
def test_a_click_a_drag_along_or_a_stroke_across_cuts_a_doorway(stroke):
    options = {"opacity": 0.5, "mine": 1}
    barrier = [*wall(0, 0, width=1200, paint="teal"), options]
    editor = editing_document(saved(editing()) | {"map": [saved(editing())["map"][0], barrier]})
    drag(editor, "opening", *stroke)
    rows = saved(editor)["map"][1:]
    assert sorted((row[0], row[1], row[6], row[7]) for row in rows) == [
        (-350, 0, 500, 200),
        (0, -80, 200, 40),
        (350, 0, 500, 200),
    ]
    assert all(row[8] == "teal" and options.items() <= row[9].items() for row in rows)
    assert check(level_of(editor)).finishable and len(editor.draft.undos) == 1
    drag(editor, "select", (400, 0))
    assert len(editor.selection) == 3


def test_a_doorway_goes_through_both_faces_of_a_thick_wall():
    editor = editing_document(document([FLOOR, *(wall(0, z, width=600) for z in (-25, 25, 225))]))
    drag(editor, "opening", (0, 25))
    rows = saved(editor)["map"]
    assert sorted(row[2] for row in rows[1:-2]) == [-25] * 3 + [25] * 3 + [225]
    assert [row[:8] for row in rows[-2:]] == [[x, 20, 0, 0, 90, 0, 50, 160] for x in (-100, 100)]


def test_a_hole_keeps_a_rug_on_top_of_its_floor():
    ground, rug = [0, 100, 0, 90, 0, 0, 1000, 1000, "red"], [300, 100, 0, 90, 0, 0, 99, 99, "blue"]
    editor = editing_document(document([ground, rug]))
    drag(editor, "opening", (-300, -300), (0, -100))
    assert saved(editor)["map"][-1] == rug
    assert area_at(editor, 100) == 1000 * 1000 - 300 * 200 + 99 * 99
    assert not is_floor(editor, -150, 100, -200)
    with pytest.raises(RefusedError):
        drag(editor, "opening", (-200, -200), (-100, -100))
    drag(editor, "select", (-350, -550), (50, -250))  # round the strip north of the hole
    assert not editor.selection


def test_a_hole_goes_through_lava_but_not_through_a_platform():
    editor = editing()
    drag(editor, "lava", (-400, -400), (400, 400))
    drag(editor, "platform", (0, 0))
    drag(editor, "opening", (-200, -200), (200, 200))
    rows = level_of(editor).map
    assert sum(r.rectangle.width * r.rectangle.height for r in rows if r.hazard) == 800**2 - 400**2
    assert sum(bool(row.move) for row in rows) == 1
