"""The commands take the zip that the studio downloads."""

import json

import pytest

from pyengine.host.cli import main
from pyengine.host.contents import read
from pyengine.host.server import Preview
from tests.host.test_commands import error_line
from tests.publish.test_project import zipped

GAME = b"""from pyengine import Scene
scene = Scene()
scene.score = len(scene.files["img/wall.png"])
def step(controls):
    scene.win()
"""


@pytest.fixture
def game(tmp_path):
    file = tmp_path / "Game.zip"
    file.write_bytes(zipped({"mine/game.py": GAME, "mine/img/wall.png": b"\x89PNG"}))
    return file


def test_run_plays_it_with_its_files(game, capsys):
    assert main(["run", str(game), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"ticks": 1, "won": True, "score": 4, "hud": {}}


def test_serve_carries_its_files_and_follows_a_new_download(game):
    preview = Preview({"index.html": b"<html>"}, game)
    manifest = json.loads(read(preview.files()["own/game.json"]))
    assert read(preview.files()[manifest["files"]["img/wall.png"]]) == b"\x89PNG"
    game.write_bytes(zipped({"game.py": GAME + b"#"}))
    assert read(preview.files()[manifest["script"]]) == GAME + b"#"


def test_export_carries_its_files_and_never_replaces_it(game, tmp_path, capsys):
    assert main(["export", str(game), "--format", "site", "-o", str(tmp_path / "site")]) == 0
    assert (tmp_path / "site/own/files/img/wall.png").read_bytes() == b"\x89PNG"
    refusal = error_line(capsys, "export", game, "--format", "scorm", "-o", game, "--force")
    assert "this is the source" in refusal


def test_an_error_names_the_zip(game, tmp_path, capsys):
    game.write_bytes(zipped({"game.py": b"if"}))
    line = error_line(capsys, "export", game, "--format", "site", "-o", tmp_path / "site")
    assert line.startswith(f"pyengine: {game / 'game.py'}, line 1")
