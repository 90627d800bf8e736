"""Only what changed is sent to the page."""

from pyengine.bridge.diff import EMPTY_DIV, FrameDiff, difference
from pyengine.scene.divs import Div


def test_a_difference_holds_exactly_what_changed():
    same = Div("a", {"color": "red"})
    before = Div("", {"top": "1px", "left": "2px"}, {"same": same, "old": same, "edited": same})
    after = Div(
        "", {"top": "3px"}, {"same": same, "new": EMPTY_DIV, "edited": Div("b", same.style)}
    )
    assert difference(before, after) == {
        "style": {"top": "3px", "left": ""},
        "children": {"old": None, "new": {}, "edited": {"classes": "b"}},
    }


def test_a_value_is_sent_at_first_even_if_it_is_none_and_then_only_when_it_changes():
    diff = FrameDiff()
    assert diff.values({"menu": None, "score": 0}) == {"menu": None, "score": 0}
    assert diff.values({"menu": None, "score": 1}) == {"score": 1}
    assert diff.values({"menu": None, "score": 1}) == {}


def test_a_stage_that_the_page_has_cleared_is_sent_whole_again():
    diff, stage = FrameDiff(), Div("a", {"top": "1px"})
    whole = {"classes": "a", "style": {"top": "1px"}}
    assert [diff.stage(stage), diff.stage(stage)] == [whole, {}]
    diff.forget_stage()
    assert diff.stage(stage) == whole
