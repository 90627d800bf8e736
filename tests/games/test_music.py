"""The composed music, checked against the rules of harmony."""

import random
from itertools import combinations
from math import log2

import pytest

from pyengine.games.music import THEME_SCORES, Score, compose
from pyengine.scene.themes import THEMES

WHITE_KEYS = {0, 2, 4, 5, 7, 9, 11}  # in semitones above C
each_score = pytest.mark.parametrize(
    "score", [*THEME_SCORES.values(), *(Score(seed, 108) for seed in range(20, 24))]
)


def semitone(note):
    return round(12 * log2(note.pitch / 261.63)) % 12


def test_every_theme_has_a_piece_of_its_own():
    assert THEME_SCORES.keys() == THEMES.keys()
    assert len({compose(score).seed for score in THEME_SCORES.values()}) == len(THEMES)


@each_score
def test_a_bar_is_in_key_with_no_harsh_interval_and_cannot_clip(score):
    for bar in compose(score).bars:
        assert all(note.is_playable and 80 < note.pitch < 1100 for note in bar)
        assert {semitone(note) for note in bar} <= WHITE_KEYS
        assert not {(semitone(a) - semitone(b)) % 12 for a, b in combinations(bar, 2)} & {1, 6, 11}
        for start in {note.start for note in bar}:
            assert sum(note.loudness for note in bar if note.start == start) <= 0.5


@each_score
def test_a_piece_is_minutes_long_and_seldom_repeats_a_bar(score):
    _, bar_seconds, bars = compose(score)
    assert len(bars) * bar_seconds >= 150
    assert len(set(bars)) > len(bars) / 2


def test_composing_leaves_other_random_numbers_alone():
    before = random.getstate()
    compose(Score(99, 80))
    assert random.getstate() == before
