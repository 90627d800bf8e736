import re
from array import array
from dataclasses import replace
from math import dist, hypot

import pytest

from pyengine.games import sound
from pyengine.games.game import Counter, View
from pyengine.geometry.motion import Motion
from pyengine.geometry.vector import advance
from pyengine.lessons.pawn import top_view
from pyengine.lessons.pawn.board import LessonMaze
from pyengine.level.item_kinds import GUARD
from pyengine.scene.camera import Window
from pyengine.scene.colour import packed, rgb
from tests.lessons.pupils import ANSWERS, WALK, hand_in, lesson_of, shipped


def faces(frame):
    numbers = array("f", frame.stage.children["world"].faces)
    return [numbers[n : n + 8] for n in range(0, len(numbers), 8)]


def things_seen(playback, position):
    return set(playback.show(position, View(), False).stage.children["world"].children)


@pytest.mark.parametrize("window", [Window(), Window(300, 900), Window(900, 200), Window(340, 240)])
@pytest.mark.parametrize("size", ["2x2", "12x2", "2x12", "9x9"])
def test_from_above_the_whole_maze_is_in_the_window(size, window):
    playback = hand_in(ANSWERS["any-maze"], lesson_of({"size": size, "coins": True})).playback
    for position in (0, 7.5, len(playback.steps)):
        for face in faces(playback.show(position, View(window), True)):
            assert max(map(abs, face[0:6:2])) < window.width / 2
            assert max(map(abs, face[1:6:2])) < window.height / 2


@pytest.mark.parametrize("name", ANSWERS)
def test_every_maze_can_be_seen_from_inside(name):
    for maze in shipped(name).goal.mazes:
        assert things_seen(replace(shipped(name).goal, mazes=[maze]).preview(""), 0)


def test_a_level_with_moving_parts_is_seen_as_it_starts():
    maze = shipped("round-the-corner").goal.mazes[0]
    level, slide = maze.grid_level.level, Motion((0, -300, 0), 50)
    ahead = advance(level.start.position, level.start.ahead(), 150)
    guard = level.finish[0]._replace(rectangle=level.finish[0].rectangle._replace(centre=ahead))
    moving = replace(
        level,
        map=tuple(row._replace(move=slide) for row in level.map),
        items={**level.items, GUARD: (guard._replace(move=slide),)},
    )

    def seen(level):
        shown = LessonMaze(maze.board, maze.grid_level._replace(level=level))
        lesson = shipped("round-the-corner")
        playback = hand_in(
            "forward()", lesson._replace(get_goal=lambda: replace(lesson.goal, mazes=[shown]))
        ).playback
        return playback.show(0.5, View(), False).stage.children["world"].children

    still, moved = seen(level), seen(moving)
    assert "guard0" in moved and all(moved[name] == still[name] for name in still if "map" in name)


def test_the_eye_moves_smoothly_and_never_jumps():
    playback = hand_in(
        ANSWERS["round-the-corner"] + "forward()", shipped("round-the-corner")
    ).playback
    eyes = []
    for tenth in range(10 * len(playback.steps) + 1):
        transform = (
            playback.show(tenth / 10, View(), False).stage.children["world"].style["transform"]
        )
        eyes.append([float(n) for n in re.findall(r"(-?[\d.]+)px", transform)[1:]])
    assert max(map(dist, eyes, eyes[1:])) < 40
    assert dist(eyes[0], eyes[-1]) == pytest.approx(250 * hypot(3, 2))


def test_a_coin_is_taken_and_comes_back_on_rewinding():
    lesson = lesson_of({"drawing": ["#####", "#SCG#", "#####"]})
    playback = hand_in("forward()\npick_up()\nforward()", lesson).playback
    assert [list(step.sounds) for step in playback.steps] == [[], [sound.COIN], []]
    for position, taken in ((1, 0), (2, 1), (0, 0)):
        assert playback.show(position, View(), True).counters == [Counter("coins", taken, 1)]
        assert ("coin0" in things_seen(playback, position)) == (not taken)


def test_the_wall_that_was_hit_turns_red():
    playback = hand_in(WALK + "forward()").playback
    for position, is_hit in ((3, False), (4, True)):
        colours = {face[6] for face in faces(playback.show(position, View(), True))}
        assert (packed(rgb(top_view.RED)) in colours) == is_hit
        overlay = playback.show(position, View(), False).stage.children["overlay"]
        assert ("flash" in overlay.children) == is_hit
