"""Shedding decoration, on make-believe machines."""

import gc
import weakref
from itertools import groupby, pairwise
from math import ceil

import pytest

from pyengine.bridge.frame import Heap
from pyengine.bridge.player.adaptive_quality import DETAILS, Pace
from pyengine.errors import InputError
from pyengine.scene.detail import BARE, FULL, MEDIUM
from tests.bridge.fake_page import FakePage


def run(cost, seconds, hertz=60, pace=None):
    """The time and detail of each frame, where one takes `cost(detail, second)` ms."""
    pace, time, frames = pace or Pace(), 0.0, []
    while time < 1000 * seconds:
        pace.follow(time, moving=True)
        frames.append((time / 1000, pace.detail))
        time += ceil(cost(pace.detail, time / 1000) * hertz / 1000) * 1000 / hertz
    return frames


def steps(frames):
    return [detail for detail, _ in groupby(d for _, d in frames if d in DETAILS.values())]


@pytest.mark.parametrize("hertz", [50, 60, 75, 144])
def test_a_machine_that_keeps_up_keeps_everything_despite_a_stall_now_and_then(hertz):
    assert steps(run(lambda _, t: 900 if t % 4 < 0.02 else 12, 60, hertz)) == [FULL]


def test_a_slow_machine_glides_down_to_the_most_that_it_can_afford():
    frames = run(lambda detail, _: 6 + 20 * detail, 4)
    assert all(detail == MEDIUM for time, detail in frames if time > 2)
    assert max(a - b for (_, a), (_, b) in pairwise(frames)) < 0.05


def test_it_tries_for_more_ever_more_rarely():
    frames = run(lambda detail, _: 6 + 20 * detail, 600)
    tries = [t for (t, a), (_, b) in pairwise(frames) if a == MEDIUM < b]
    assert len(tries) <= 5
    assert all(later > 2.5 * earlier for earlier, later in pairwise(tries))
    assert len(frames) > 0.99 * 600 * 60


def test_all_comes_back_when_the_machine_is_free_again():
    frames = run(lambda _, t: 80 if t < 5 else 10, 25)
    assert min(detail for _, detail in frames) == BARE
    assert frames[-1][1] == FULL


def test_a_display_of_30_frames_a_second_is_no_reason_to_go_without():
    assert all(detail == FULL for time, detail in run(lambda *_: 10, 60, hertz=30) if time > 6)


def test_time_in_a_menu_is_not_lateness():
    pace = Pace()
    for second in range(50):
        pace.follow(1000 * second, moving=False)
    assert pace.detail == FULL


@pytest.mark.parametrize(
    "query",
    [{"level": "maze-4"}, {"game": "stack", "seed": "1"}, {"game": "runner", "seed": "2"}],
    ids=str,
)
def test_less_detail_draws_less_and_plays_the_same(query):
    pages = [FakePage({}, autoplay="1", detail=name, **query) for name in (*DETAILS, "auto")]
    for page in pages:
        for _ in range(30):
            page.frame(100)
    assert len({(page.game.ticks, *page.game.state()) for page in pages}) == 1
    assert pages[0].game.ticks == 300

    def size(div):
        return 1 + len(div.faces) // 32 + sum(map(size, div.children.values()))

    *sizes, shed = (size(page.session._stage) for page in pages)
    assert sizes == sorted(sizes, reverse=True)
    assert shed < 0.6 * sizes[0] > sizes[-1]


def test_a_misspelt_detail_is_named():
    with pytest.raises(InputError, match=r"detail: this is 'ful'\. Did you mean 'full'"):
        FakePage(detail="ful")


def test_a_game_that_was_frozen_is_freed_when_the_next_begins():
    class Play:
        def __init__(self):
            self.cycle = self

    heap, first = Heap(), Play()
    heap.freeze_if_new(first)
    alive = weakref.ref(first)
    del first
    heap.freeze_if_new(Play())
    gc.unfreeze()
    assert alive() is None
