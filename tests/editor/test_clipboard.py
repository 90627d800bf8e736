"""Copying pieces from one level to another."""

import json

import pytest

from pyengine.editor import journal
from pyengine.editor.draft import RefusedError
from tests.editor.helpers import editing, editing_document, saved
from tests.levels import FLOOR, document, item, wall

ONE, TWO = b"GIF89a-one", b"GIF89a-two"


def with_brick(picture):
    level = document([FLOOR, wall(0, -300, paint="img/Old brick.gif")])
    return editing("own.json", {"own.json": level, "img/Old brick.gif": picture})


def copy_all(editor):
    editor.select_all()
    return editor.copy()


def pictures(draft):
    paints = (draft.palette.paint(row[8]) for row in draft.document()["map"])
    return [paint.picture.data for paint in paints if paint.picture]


def test_rows_arrive_in_another_level_as_they_were_typed():
    rows = [[10.0, 0, 20, 0, 450, 0, 400, 200, " Teal", {"Opacity": 0.5, "Mine": [1]}]]
    text = copy_all(editing_document(document(rows, coins=[item(0, 100)])))
    other = editing()
    other.paste(text)
    assert repr(saved(other)["map"][1:]) == repr(rows)
    assert saved(other)["coins"] == [item(0, 100)]
    assert len(other.selection) == 2


@pytest.mark.parametrize("own", [[], [ONE], [TWO]])
def test_pictures_go_along_and_never_replace_one_of_the_same_name(own):
    other = with_brick(*own) if own else editing()
    draft, first = other.draft, journal.snapshot(other.draft)
    files = dict(draft.files)
    other.paste(copy_all(with_brick(ONE)))
    assert pictures(draft) == [*own, ONE]
    assert len(draft.files) == len({*own, ONE})
    assert pictures(journal.restore([first, journal.entry(draft.actions)])) == [*own, ONE]
    other.undo()
    assert (pictures(draft), draft.files) == (own, files)
    other.redo()
    assert pictures(draft) == [*own, ONE]


def test_what_would_land_out_of_view_goes_to_the_middle_of_the_plan():
    text = copy_all(editing_document(document([wall(9000, -7000)])))
    other = editing()
    other.paste(text, -400, -400, 600, 600)
    assert saved(other)["map"][1] == wall(100, 100)


def test_the_text_of_a_whole_level_can_be_pasted():
    other = editing()
    other.paste("\ufeff// mine\r\n" + json.dumps(document([wall(0, 0)])).replace("map", "MAP"))
    assert saved(other)["map"][1:] == [wall(0, 0)]


@pytest.mark.parametrize(
    "junk",
    [
        *("", "hello", "[1]", "\ud800", "[" * 9999),
        *({}, {"map": 5}, {"map": [[1, 2]]}, {"format": 2, "map": [FLOOR]}),
        {"map": [FLOOR], "storey": "top"},
        {"map": [FLOOR], "pictures": [1]},
        {"map": [wall(0, 0, paint="a.gif")], "pictures": {"a.gif": "bm90IG9uZQ=="}},
        {"map": [wall(0, 0, paint="../a.gif")]},
    ],
    ids=lambda junk: ascii(junk)[:30],
)
def test_anything_else_is_refused_and_changes_nothing(junk):
    editor = editing()
    with pytest.raises(RefusedError) as refusal:
        editor.paste(junk if isinstance(junk, str) else json.dumps({"format": 1} | junk))
    assert refusal.value.words["key"] == "editor.refused.paste"
    assert not editor.draft.undos
