"""Any sequence of edits: it can be undone, redone, stored, and read by the game."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyengine import Level
from pyengine.bridge.editor.screen import Screen
from pyengine.editor import draft as draft_module
from pyengine.editor import journal, ties
from pyengine.editor.tools import GESTURES
from pyengine.errors import InputError
from pyengine.level.site import MECHANISMS
from tests.editor.helpers import FORMAT_ONE, Tab, editing

TOOLS = ["select", *GESTURES]
places = st.tuples(*[st.integers(-14, 14).map(lambda n: n * 50)] * 2)
drags = st.builds(
    lambda tool, a, b, adding: [["choose_tool", tool], ["press", *a, 30, adding], ["move", *b]],
    st.sampled_from(TOOLS),
    places,
    places,
    st.booleans(),
)
PLAIN = ["select_all", "delete", "duplicate", "undo", "redo", "cancel"]
COPIED = json.dumps({"format": 1, "storey": 1, "map": [[0, -200, 0, 0, 0, 0, 300, 200, "red"]]})
commands = st.one_of(
    st.sampled_from(PLAIN).map(lambda name: [name]),
    st.tuples(st.sampled_from(["change_storey", "move_by_storeys"]), st.sampled_from([-1, 1])),
    st.tuples(st.just("turn"), st.sampled_from([15, 90, -45])),
    st.tuples(st.just("resize"), st.sampled_from([0.8, 1.25, 1e-9, 1e9])),
    st.tuples(st.just("nudge"), st.integers(-200, 200), st.integers(-200, 200)),
    st.tuples(st.just("paint"), st.sampled_from(["teal", "linear-gradient(red, blue)", "tael"])),
    st.tuples(st.just("paste"), st.sampled_from([COPIED, "junk"])),
    st.tuples(st.just("choose_theme"), st.sampled_from(["day", "night"])),
    st.tuples(st.just("rename"), st.text(max_size=5)),
    st.tuples(st.just("set_value"), st.integers(0, 7), st.sampled_from(["0", "37.5", "-90", "x"])),
    st.tuples(st.just("switch_behaviour"), st.sampled_from(MECHANISMS), st.booleans()),
    st.tuples(
        st.just("set_behaviour"),
        st.sampled_from(["up", "dx", "seconds", "bounce"]),
        st.sampled_from(["0", "200", "-400"]),
    ),
    st.tuples(st.just("set_name"), st.sampled_from(["", "red", "gate"])),
    st.sampled_from([["next_rectangle"], ["choose_opener", 0]]),
    places.map(lambda place: ["tap", *place, 40]),
)
steps = st.one_of(
    drags,
    drags.map(lambda drag: [*drag, ["release"]]),
    places.map(lambda place: [["choose_tool", "select"], ["press", *place, 60], ["release"]]),
    commands.map(lambda command: [command]),
)


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(["", "maze-1"]), st.lists(steps, min_size=8, max_size=30))
def test_any_edits_undone_give_back_the_start(level, steps):
    draft = editing(level).draft
    start, stored, screen = draft.file(), [journal.snapshot(draft)], Screen(draft)
    plan = {}
    for commands in steps:
        batch = screen.act({"commands": commands, "size": [400, 400], "chromium": True})
        stored += [batch["entry"]] if "entry" in batch else []
        plan |= batch["shapes"]
    end = draft.file()

    if ties.shut_doors(draft):
        with pytest.raises(InputError, match="this door cannot open"):
            Level.parse(end, "edited.json")
    else:
        Level.parse(end, "edited.json")
    assert journal.restore(stored).file() == end
    reopened = Screen(journal.restore(stored))
    drawn = reopened.act({"commands": [], "size": [400, 400], "chromium": True})["shapes"]
    assert {number: shape for number, shape in plan.items() if shape} == drawn
    packed = json.dumps(json.loads(end), ensure_ascii=False, separators=(",", ":")).encode()
    assert len(packed) <= draft.size < len(packed) + 200

    edits = len(draft.undos)
    for _ in range(edits):
        draft.undo()
    assert draft.file() == start
    for _ in range(edits):
        draft.redo()
    assert draft.file() == end


def wall(x):
    return [["choose_tool", "wall"], ["press", x, -200, 20], ["move", x, 200], ["release"]]


def erase(x):
    return [["choose_tool", "erase"], ["press", x, 0, 20], ["release"]]


# Few places and titles, so that one edit is often the exact opposite of another.
xs = st.sampled_from([-200, 0, 200])
actions = st.one_of(
    xs.map(wall),
    xs.map(erase),
    st.sampled_from(["", "A"]).map(lambda title: [["rename", title]]),
    st.sampled_from([50, -50]).map(lambda x: [["select_all"], ["nudge", x, 0]]),
    st.lists(st.sampled_from([["undo"], ["redo"]]), min_size=1, max_size=3),
    st.sampled_from([[["undo"]], "reload", "snapshot"]),
)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(actions, min_size=10, max_size=40))
def test_a_reload_makes_no_difference_to_undo_and_redo(actions):
    reloaded, unreloaded = Tab(), Tab()
    for action in [*actions, "reload", *[[["redo"]]] * 10, *[[["undo"]]] * 40]:
        if action == "reload":
            reloaded.reload()
        elif action == "snapshot":
            reloaded.journal = [reloaded.page.snapshot()]
        else:
            reloaded.do(*action)
            unreloaded.do(*action)
        assert reloaded.level == unreloaded.level
        assert [reloaded.state[n] for n in ("undo", "redo")] == [
            unreloaded.state[n] for n in ("undo", "redo")
        ]


def test_undo_after_a_reload_brings_back_the_erased_wall():
    tab = Tab()
    for commands in (wall(-200), wall(0), wall(200), erase(200)):
        tab.do(*commands)
    tab.reload()
    tab.do(["undo"])
    assert [row[0] for row in tab.level["map"][1:]] == [-200, 0, 200]


def test_a_snapshot_forgets_the_oldest_edits_with_and_without_a_reload(monkeypatch):
    monkeypatch.setattr(draft_module, "MAX_HISTORY", 12)  # two titles such as ["A"]
    for reloads in (False, True):
        tab = Tab()
        tab.do(*(["rename", title] for title in "ABCDE"))
        tab.journal = [tab.page.snapshot()]
        if reloads:
            tab.reload()
        tab.do(*[["undo"]] * 5)
        assert tab.level["title"] == "C"


@pytest.mark.parametrize("stored", FORMAT_ONE.values(), ids=FORMAT_ONE)
def test_a_draft_of_format_one_opens_whole(stored):
    assert json.loads(journal.restore(stored["journal"]).file()) == stored["level"]
    assert Tab().origin == stored["head"]["origin"]  # by which a frame finds its draft


def test_undo_in_a_draft_of_format_one_brings_back_the_erased_wall():
    tab = Tab.of_format_one(FORMAT_ONE["erased"])
    tab.do(["undo"])
    tab.reload()
    assert [row[0] for row in tab.level["map"][1:]] == [-200, 0, 200]
