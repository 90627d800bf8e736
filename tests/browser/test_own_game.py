"""An author's first game: new, serve, a mistake, an endless loop, a wheel."""

import pytest

from pyengine.host.cli import main
from pyengine.host.contents import site_files
from pyengine.host.server import Preview
from tests.browser.axe import assert_accessible
from tests.browser.hosts import frame
from tests.lessons.classroom.school import zipped

WHEEL = "greeter-1.0-py3-none-any.whl"


def wheel(modules):
    about = {
        "METADATA": "Metadata-Version: 2.1\nName: greeter\nVersion: 1.0\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
    }
    return zipped(modules | {f"greeter-1.0.dist-info/{name}": about[name] for name in about})


def test_a_new_game_plays_reloads_on_save_and_explains_mistakes(new_player, site, tmp_path, capsys):
    script = tmp_path / "my game.py"
    assert main(["new", str(tmp_path / "my game")]) == 0
    starter = script.read_text()
    player = new_player(files=Preview(site, script).files)
    page = player.page
    player.visit("")
    assert page.inner_text("#heading") == "Gem hunt"
    assert_accessible(player)
    page.keyboard.press("Enter")
    with player.holding("KeyW"):
        page.wait_for_selector("text=Gems left: 2")
    assert_accessible(player)

    for mistake, expected in [
        ("gem.trun()", "Did you mean turn?"),
        ("while True: pass", "never ends"),
    ]:
        with page.expect_navigation():
            script.write_text(starter.replace("gem.turn(ry=1)", mistake))
        player.wait_for("menu")
        page.keyboard.press("Enter")
        player.wait_for("error")
        line = starter[: starter.index("gem.turn")].count("\n") + 1
        message = page.inner_text("#message")
        assert (
            f"my game.py, line {line}: " in message and expected in message and mistake in message
        )

    assert main(["new", str(script)]) == 2 and "while True" in script.read_text()


def test_a_mistake_is_explained_in_the_pages_language(new_player, site, tmp_path):
    (tmp_path / "game.py").write_text("x = 1\nif x\n    pass\n")
    player = new_player(files=Preview(site, tmp_path / "game.py").files)
    player.visit("?lang=nb")
    sentence, code, detail = player.page.inner_text("#message").split("\n")
    assert sentence.startswith("game.py, linje 2: ") and "kolon" in sentence
    assert (code, detail) == ("if x", "SyntaxError: expected ':'")
    assert_accessible(player)


@pytest.mark.sandbox_process
def test_a_single_file_export_can_explain_a_mistake_in_a_sandboxed_frame(new_player, tmp_path):
    (tmp_path / "game.py").write_text("steps = 1\nprint(stpes)\n")
    exported = tmp_path / "game.html"
    assert main(["export", str(tmp_path / "game.py"), "--format", "html", "-o", str(exported)]) == 0
    framed = frame("game.html?lang=nb", sandbox="allow-scripts").encode()
    player = new_player(
        files={"game.html": exported, "index.html": b"<link rel=icon href=data:,>" + framed}
    )
    player.page.goto(player.site)
    player.frame = player.page.frames[1]
    player.wait_for("error")
    assert "Mente du steps?" in player.frame.inner_text("#message")


def test_no_sky_shows_through_the_thin_faces_of_a_pole(new_player, site, tmp_path):
    (tmp_path / "pole.py").write_text(
        "from pyengine import *\nscene = Scene(sky='white')\nscene.look(at=(0, 0, 3))\n"
        "scene.lighting = Lighting(fog='white')\n"
        "scene.add(cylinder(0.2, 3, 'black', sides=24), angles=(0, 0, 2))\n"
    )
    player = new_player(files=Preview(site, tmp_path / "pole.py").files)
    player.visit("?play=1")
    assert player.picture().crop((432, 120, 468, 480)).convert("L").getextrema()[1] < 48


def test_an_export_carries_the_games_wheels_and_the_whole_standard_library(new_player, tmp_path):
    (tmp_path / WHEEL).write_bytes(wheel({"greeter.py": "WORD = '<i>Hello</i>'"}))
    (tmp_path / "game.py").write_text(
        f"WHEELS = [{WHEEL!r}]\n"
        "import fractions, greeter, json.tool, pyengine\n"
        "scene = pyengine.Scene(f'{greeter.WORD} {fractions.Fraction(2, 4)}')\n"
    )
    assert (
        main(["export", str(tmp_path / "game.py"), "--format", "site", "-o", str(tmp_path / "out")])
        == 0
    )
    player = new_player(files=site_files(tmp_path / "out"))
    player.visit("")
    assert player.page.inner_text("#heading") == "<i>Hello</i> 1/2"
