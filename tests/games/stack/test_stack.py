from array import array
from itertools import islice

import pytest

from pyengine import Controls
from pyengine.games import sound
from pyengine.games.game import View
from pyengine.games.stack import Stack, autopilot
from pyengine.scene.camera import Window
from tests import golden


def wait(game, ticks, **controls):
    return [heard for _ in range(ticks) for heard in game.step(Controls(**controls))]


def drop(game, error=0.0):
    """Drop the layer this far past the tower. Gives the sound."""
    while game.offset < error - 0.04:
        game.step(Controls())
    return game.step(Controls(jump=True))[0]


def faces(game, window=Window()):  # noqa: B008
    numbers = array("f", game.show(View(window)).stage.children["world"].faces)
    return [numbers[n : n + 8] for n in range(0, len(numbers), 8)]


def test_the_long_replay_ends_in_the_golden_hash():
    _, files, *expected = golden.GOLDEN["stack"]
    game = Stack()
    assert list(golden.play(game, files["replay"])) == expected
    assert game.score == 60


def test_a_layer_slides_from_minus_ten_at_eight_a_second_and_past_ten_it_is_a_miss():
    game = Stack()
    assert game.offset == -10
    wait(game, 100)
    assert game.offset == pytest.approx(-2)
    assert (wait(game, 151), game.missed) == ([], False)
    assert wait(game, 1) == [sound.MISS]
    wait(game, 100)
    assert game.result[:2] == (False, 0)


@pytest.mark.parametrize("error", [-2.4, -0.8, 0.16, 1.6])
def test_the_overlap_stays_and_the_rest_falls_along_x_and_then_z(error):
    game = Stack()
    assert drop(game, error) == sound.CHOP
    _, position, size = game.tower[-1]
    assert (*position, *size) == pytest.approx((error / 2, -1, 0, 3 - abs(error), 1, 3))
    (offcut,) = game.offcuts
    assert offcut.size == pytest.approx((abs(error), 1, 3))
    assert offcut.position[0] == pytest.approx((3 + abs(error)) / 2 * error / abs(error), abs=0.01)
    assert offcut.mass == pytest.approx(5 * abs(error) * 3 / 9)

    drop(game, 0.8)
    assert game.tower[-1].size == pytest.approx((3 - abs(error), 1, 2.2))
    assert game.score == 2


def test_with_no_overlap_the_whole_layer_falls_and_the_game_ends():
    game = Stack()
    drop(game)
    assert drop(game, 3.1) == sound.MISS
    assert [body.size for body in game.offcuts] == [(3, 1, 3)]
    for _ in range(50):
        wait(game, 1), wait(game, 1, jump=True)
    assert game.result.score == game.score == 1


def test_a_perfect_drop_loses_nothing_and_a_streak_raises_the_pitch():
    game = Stack()
    pitches = [drop(game, error)[0].pitch for error in (0.08, -0.08, 0, 0)]
    assert (game.tower[-1].size, game.offcuts) == ((3, 1, 3), {})
    assert pitches == sorted(set(pitches))
    wait(game, 25)
    assert any(0 < abs(face[7]) < 1 for face in faces(game)), "no ring"
    drop(game, 0.5)
    assert drop(game)[0].pitch == pitches[0]


def test_holding_the_key_drops_one_layer():
    game = Stack()
    wait(game, 125)
    wait(game, 200, jump=True)
    assert (game.score, game.missed) == (1, False)


def test_an_offcut_tumbles_and_one_can_come_to_rest_on_a_ledge():
    game = Stack()
    drop(game, 1.6)
    (first,) = game.offcuts
    wait(game, 60)
    assert abs(first.axes[1][1]) < 0.9
    drop(game)
    drop(game, -0.4)
    *_, last = game.offcuts
    wait(game, 500)
    assert last.asleep and -2 < last.position[1] < 0


def test_bodies_and_faces_stay_bounded_however_tall_the_tower():
    game, counts = Stack(), []
    for layer in range(1, 201):
        drop(game, 0.16 if layer % 25 == 0 else 0)
        assert len(game.world.bodies) <= 30
        if layer in (10, 190):
            counts.append(len(faces(game)))
    assert counts[1] <= counts[0]


@pytest.mark.parametrize("window", [Window(1200, 800), Window(360, 740)])
@pytest.mark.parametrize("layers", [3, 400])
def test_zooming_out_shows_the_whole_tower(window, layers):
    game = Stack()
    for _ in range(layers):
        drop(game)
    wait(game, 600)
    drawn = faces(game, window)
    assert min(face[1] for face in drawn) > -window.height / 2, "the top is cut off"
    stone = [face for face in drawn if int(face[6]) & 255 > 40]  # no layer this low is at all blue
    assert max(face[1] for face in stone) > 0 and len(drawn) < 900


def test_light_is_the_tutorials():
    """hsl(30, 100%, 50%) under 0.6 of ambient light, and 0.6 more from (10, 20, 0)."""
    top, along_x, along_z = 0.6 + 0.6 * 2 / 5**0.5, 0.6 + 0.6 / 5**0.5, 0.6
    greens = {int(face[6]) >> 8 & 255 for face in faces(Stack())}
    for light in (top, along_x, along_z):
        assert min(abs(green - 127.5 * light) for green in greens) <= 1


@pytest.mark.parametrize("seed", range(5))
def test_the_autopilot_is_off_by_up_to_a_half_and_follows_its_seed(seed):
    def tower():
        game = Stack()
        for controls in islice(autopilot(game, seed), 1000):
            game.step(controls)
        return game.tower[-8:]

    layers = tower()
    cuts = [sum(a.size) - sum(b.size) for a, b in zip(layers, layers[1:], strict=False)]  # noqa: RUF007
    assert 0 < max(cuts) <= 0.5 and layers == tower()
