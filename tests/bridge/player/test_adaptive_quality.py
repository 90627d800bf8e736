"""Lowering and raising the level of detail, on simulated machines."""

from itertools import groupby, pairwise
from math import ceil

import pytest

from pyengine.bridge.player.adaptive_quality import DETAILS, AdaptiveQuality
from pyengine.errors import InputError
from pyengine.scene.detail import BARE, FULL, MEDIUM
from tests.bridge.fake_page import FakePage


def run(cost, seconds, hertz=60, quality=None):
    """The time and detail of each frame, where one takes `cost(detail, second)` ms."""
    quality, time, frames = quality or AdaptiveQuality(), 0.0, []
    while time < 1000 * seconds:
        quality.update(time, moving=True)
        frames.append((time / 1000, quality.detail))
        time += ceil(cost(quality.detail, time / 1000) * hertz / 1000) * 1000 / hertz
    return frames


def steps(frames):
    return [detail for detail, _ in groupby(d for _, d in frames if d in DETAILS.values())]


@pytest.mark.parametrize("hertz", [50, 60, 75, 144])
def test_a_machine_that_keeps_up_keeps_everything_despite_a_stall_now_and_then(hertz):
    assert steps(run(lambda _, t: 900 if t % 4 < 0.02 else 12, 60, hertz)) == [FULL]


def test_a_slow_machine_fades_to_the_highest_detail_that_it_can_draw():
    frames = run(lambda detail, _: 6 + 20 * detail, 4)
    assert all(detail == MEDIUM for time, detail in frames if time > 2)
    assert max(a - b for (_, a), (_, b) in pairwise(frames)) < 0.05


def test_a_very_slow_machine_reaches_the_lowest_detail_within_a_second():
    frames = run(lambda detail, _: 15 + 120 * detail, 3)
    assert min(time for time, detail in frames if detail == BARE) < 1


def test_it_tries_a_higher_detail_less_and_less_often():
    frames = run(lambda detail, _: 6 + 20 * detail, 600)
    tries = [t for (t, a), (_, b) in pairwise(frames) if a == MEDIUM < b]
    assert len(tries) <= 5
    assert all(later > 2.5 * earlier for earlier, later in pairwise(tries))
    assert len(frames) > 0.99 * 600 * 60


def test_full_detail_comes_back_when_the_machine_is_free_again():
    frames = run(lambda _, t: 80 if t < 5 else 10, 25)
    assert min(detail for _, detail in frames) == BARE
    assert frames[-1][1] == FULL


def test_a_display_of_30_frames_a_second_keeps_full_detail():
    assert all(detail == FULL for time, detail in run(lambda *_: 10, 60, hertz=30) if time > 6)


def test_a_slow_machine_with_uneven_frames_is_not_taken_for_a_display_of_30():
    frames = run(lambda detail, time: 10 * detail + (20 if time % 0.5 < 0.4 else 40), 20)
    assert all(detail == BARE for time, detail in frames if time > 4)


def test_time_in_a_menu_does_not_count_as_late():
    quality = AdaptiveQuality()
    for second in range(50):
        quality.update(1000 * second, moving=False)
    assert quality.detail == FULL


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

    *sizes, adapted = (size(page.session._diff._stage) for page in pages)
    assert sizes == sorted(sizes, reverse=True)
    assert adapted < 0.6 * sizes[0] > sizes[-1]


def test_a_misspelt_detail_is_named():
    with pytest.raises(InputError, match=r"detail: this is 'ful'\. Did you mean 'full'"):
        FakePage(detail="ful")
