"""The row option "name", in the editor."""

from pyengine.editor.files import self_contained
from pyengine.level.site import LevelSummary
from tests.editor.helpers import Tab, editing, editing_document, level_of, saved
from tests.levels import FLOOR, LEVELS, document, item, wall


def test_a_name_goes_on_the_selection_and_survives_a_reload():
    tab = Tab(document([[*wall(0, -200), {"Opacity": 0.5}], wall(0, -400)], keys=[item(0, 200)]))
    assert tab.state["inspected"] is None
    tab.do(["select_all"], ["set_name", " Red door "])
    tab.reload()
    options = [row[9:] for row in tab.level["map"] + tab.level["keys"]]
    named = {"name": "Red door"}
    assert options == [[{"Opacity": 0.5} | named], [named], [named]]
    assert len(tab.level["start"]) == 5

    tab.do(["select_all"])
    assert tab.state["inspected"]["name"] == "Red door"
    tab.do(["set_name", ""])
    assert [row[9:] for row in tab.level["map"]] == [[{"Opacity": 0.5}], []]
    tab.do(["undo"])
    assert tab.state["inspected"]["name"] == "Red door"


def test_every_edit_keeps_a_name_and_a_copy_gets_its_own():
    editor = editing_document(document([[*wall(0, -200), {"NAME": "Red  Door"}]]))
    editor.select_all()
    editor.nudge(100, 0)
    editor.turn(30)
    editor.resize(2)
    editor.paint("teal")
    editor.duplicate()
    editor.set_value(6, "150")
    text = editor.copy()
    editor.delete()
    editor.paste(text)
    copy = {"name": "red door 2"}
    assert [row[9] for row in saved(editor)["map"]] == [{"NAME": "Red  Door"}, copy]
    assert [row[9] for row in self_contained(editor.draft)["map"]] == [{"name": "Red  Door"}, copy]
    assert [surface.name for surface in level_of(editor).map] == ["red door", "red door 2"]


def test_a_name_does_not_change_a_levels_identity():
    editor = editing_document(document([FLOOR, wall(0, -200)]))
    before = LevelSummary(editor.draft.file(), "level").identity
    editor.select_all()
    editor.set_name("door")
    assert LevelSummary(editor.draft.file(), "level").identity == before


def test_the_ghost_house_is_as_the_editor_writes_it():
    assert editing("ghost-house").draft.file() == (LEVELS / "ghost-house.json").read_bytes()
