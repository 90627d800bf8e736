"""Games of one's own, and every example in the manual."""

import re

import pytest

import pyengine
from pyengine import Controls
from pyengine.api.files import built_in_levels, read_files
from pyengine.api.game import OwnGame
from pyengine.bridge.studio.page import NEW_GAME
from pyengine.games.game import View
from pyengine.host.build import PROJECT
from tests.api.help import call_each
from tests.api.test_reference import TABLE

STARTER = PROJECT / "examples/04_gems.py"
START = "from pyengine import *\nscene = Scene()\n"
FLOOR = (
    START
    + "scene.box((20, 1, 20), 'gray', at=(0, 0.5, 0))\npawn = scene.pawn()\nstep = pawn.move\n"
)


def run(source, ticks=0, seed=0, **controls):
    source = source if isinstance(source, bytes) else source.encode()
    game = OwnGame(source, "mine.py", seed, read_files(built_in_levels()))
    for _ in range(ticks):
        game.step(Controls(**controls))
    game.show(View())
    return game


def examples(page):
    return re.findall(
        r"```python\n(.*?)```", (PROJECT / page).read_text(encoding="utf-8"), re.DOTALL
    )


def faces(game):
    def count(div):
        return len(div.faces) // 32 + sum(map(count, div.children.values()))

    return count(game.show(View()).stage)


def test_the_starter_is_short_and_can_be_won():
    assert len(STARTER.read_text().splitlines()) <= 33
    game = run(STARTER.read_bytes())
    pawn, gems = game.names["pawn"], game.names["gems"]
    for _ in range(2000):
        if left := [gem for gem in gems if gem in game.scene]:
            x, y, z = left[0].position - pawn.position
            game.step(Controls(forward=-z, strafe=x, jump=y < -0.5))
    assert game.result[:2] == (True, 3)


def test_the_tutorial_is_the_studios_and_its_game_is_won_or_lost():
    code, *steps = examples("docs/tutorial.md")
    assert code == NEW_GAME.format(title="My game")
    for name, step in zip(TABLE["tutorial"], steps, strict=True):
        (longer,) = call_each("withExample", [[code, name]])
        added, written = (
            set(text.splitlines()) - set(code.splitlines()) for text in (longer, step)
        )
        assert all("import" in line or "..." in line for line in added ^ written)
        code = longer
        assert faces(run(code, 5)) > 0
    assert run(code, 1000).scene.message == "Caught!"
    game = run(code)
    for tick in range(500):
        game.step(Controls(forward=1, actions=frozenset(["shout"] if tick % 10 else [])))
    assert game.result[:2] == (True, 1)


@pytest.mark.parametrize("source", examples("docs/api.md"))
def test_the_references_examples_run(source):
    if "Scene(" in source:
        game = run(source)
        assert game.step(Controls(forward=1)) or faces(game) > 0
    else:
        exec(source, {})  # it makes its own assertion


def test_the_readmes_example_runs(monkeypatch, capsys):
    monkeypatch.chdir(PROJECT)
    exec(examples("README.md")[0], {})
    assert capsys.readouterr().out == "(-600.0, 50.0, -900.0) 0 False\n"


def test_the_reference_names_everything_that_is_exported():
    text = (PROJECT / "docs/api.md").read_text(encoding="utf-8")
    assert [name for name in pyengine.__all__ if not re.search(rf"[` ]{name}\b", text)] == []


def test_the_pawn_is_stopped_by_a_fixed_box_until_it_is_removed():
    game = run(FLOOR + "wall = scene.box((4, 2, 1), 'red', at=(0, -1, -3))", 200, forward=1)
    assert game.names["pawn"].position == pytest.approx((0, -0.5, -2))
    game.scene.remove(game.names["wall"])
    game.step(Controls(forward=1))
    assert game.names["pawn"].position == pytest.approx((0, -0.5, -2.03))


def test_the_pawn_pushes_a_loose_box_off_the_edge_and_it_is_removed():
    game = run(
        FLOOR + "crate = scene.box((0.6,) * 3, 'red', at=(0, -0.3, -8), mass=1)", 1100, forward=1
    )
    assert game.names["crate"].position[1] > 200 and len(game.scene.things) == 1


def test_a_crate_that_cannot_move_is_solid_and_can_be_stood_on():
    heavy = "scene.box((2, 1, 2), 'red', at=(0, -0.5, -3), mass=1e6)"
    game = run(FLOOR + heavy, 200, forward=1)
    assert game.names["pawn"].position == pytest.approx((0, -0.5, -1.5), abs=0.02)
    for ticks, controls in ((1, Controls(jump=True)), (60, Controls(forward=1)), (100, Controls())):
        for _ in range(ticks):
            game.step(controls)
    assert game.names["pawn"].position[1] == pytest.approx(-1.5, abs=0.02)


def test_colours_may_be_named_wherever_they_are_set():
    game = run(START + "scene.sky = 'red'\nscene.lighting = Lighting(fog='#00f')")
    assert re.search("#ff0000 .*,#0000ff ", game.show(View()).stage.style["background"])


def test_a_seed_fixes_the_authors_random_numbers():
    source = START + "import random\nnumber = random.random()"
    first, again, other = (run(source, seed=seed).names["number"] for seed in (1, 1, 2))
    assert first == again != other


def test_a_file_from_windows_is_the_same_game():
    saved = b"\xef\xbb\xbf" + (START + "scene.notice = 'é'\n").replace("\n", "\r\n").encode()
    assert run(saved).show(View()).notice == "é"
