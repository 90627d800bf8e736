"""`export` and `serve` take a folder or a zip of a class's games."""

import json
import subprocess
import zlib
from pathlib import Path

import pytest

from pyengine.host.build import PROJECT, built_site
from pyengine.host.cli import main
from pyengine.host.contents import read, site_files
from pyengine.host.server import Preview
from tests.host.test_commands import error_line
from tests.lessons.classroom.school import zipped
from tests.lessons.classroom.test_class_games import CLASSES, HALL, MAZE_FILES, PONG, game
from tests.translations import in_english


def written(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def export(path, out, *flags):
    format_ = "html" if out.suffix else "site"
    assert main(["export", str(path), "--format", format_, "-o", str(out), *flags]) == 0
    return out


def cards_of(site):
    cards = json.loads((site / "arcade/games.json").read_bytes())["games"]
    for card in cards:
        card["files"] = {
            n: zlib.decompress((site / a).read_bytes()) for n, a in card["files"].items()
        }
    return cards


def test_an_lms_zip_becomes_a_site_with_no_last_names(tmp_path):
    files = {name.replace("Two", "Surname"): d for name, d in CLASSES["Moodle with a zip"].items()}
    (tmp_path / "class.zip").write_bytes(zipped(files))
    site = export(tmp_path / "class.zip", tmp_path / "site", "--title", "<7A>")
    assert [(card["pupil"], card["files"]) for card in cards_of(site)] == [
        ("Pupil O.", {"game.py": PONG}),
        ("Pupil S.", MAZE_FILES),
    ]
    assert b"<title>&lt;7A&gt;</title>" in (site / "index.html").read_bytes()
    assert [n for n, file in site_files(site).items() if b"Surname" in file.read_bytes()] == []
    export(tmp_path / "class.zip", site, "--names", "full")
    assert cards_of(site)[1]["pupil"] == "Pupil Surname"


def test_thirty_games_add_under_a_megabyte_to_one(tmp_path):
    examples = sorted((PROJECT / "examples").glob("[0-9]*.py"))
    files = {f"Pupil {n}/game.py": (examples * 30)[n].read_bytes() + b"#" * n for n in range(30)}
    arcade = export(written(tmp_path / "class", files), tmp_path / "class.html")
    one = export(examples[0], tmp_path / "one.html")
    assert arcade.stat().st_size - one.stat().st_size < 10**6


def test_no_code_is_run_and_an_export_inside_the_folder_is_not_read_back(tmp_path):
    mark = tmp_path / "ran"
    code = f"open({str(mark)!r}, 'w')"
    folder = written(tmp_path / "class", {"a.py": game("A", code), "b.py": game("B", "if")})
    for _ in range(2):
        assert [c["title"] for c in cards_of(export(folder, folder / "site"))] == ["A", "B"]
    assert not mark.exists()


@pytest.mark.parametrize(
    "beside", [{}, {"make.py": b"x = 1"}, {"a.py": PONG, "b.py": PONG}, {"old/a.py": PONG}]
)
def test_a_folder_of_levels_stays_one(tmp_path, beside):
    site = export(written(tmp_path / "levels", {"hall.json": HALL} | beside), tmp_path / "site")
    assert (site / "levels/own/hall.json").exists() and not (site / "arcade").exists()


def test_scorm_and_flags_that_do_not_fit_are_refused(tmp_path, capsys):
    folder, out = written(tmp_path / "class", {"a.py": PONG}), ["-o", tmp_path / "out"]
    assert "no one score" in error_line(capsys, "export", folder, "--format", "scorm", *out)
    line = error_line(capsys, "export", "--format", "html", "--names", "full", *out)
    assert "folder or a zip of games" in line and not (tmp_path / "out").exists()


def test_pip_gets_only_the_names_of_packages(tmp_path, monkeypatch):
    asked = []

    def pip(command, **_):
        asked.append(command[command.index("micropip==0.11.1") + 1 :])
        Path(command[command.index("--dest") + 1], "micropip-1.whl").write_bytes(b"installer")
        return subprocess.CompletedProcess(command, 0)

    built_site()
    monkeypatch.setattr("subprocess.run", pip)
    refused = ["./mine", "mine.tar.gz", "mine.zip", "mine @ file:mine", "missing.whl"]
    wheels = [["humanize>=4", "own.whl"], *([name] for name in refused)]
    files = {f"{n}.py": game("", f"WHEELS = {names}") for n, names in enumerate(wheels)}
    folder = written(tmp_path / "class", files | {"own.whl": b"own"})
    good, *bad = cards_of(export(folder, tmp_path / "site"))
    assert asked == [["humanize>=4"]]
    assert set(good["files"]) == {"game.py", "own.whl", "micropip-1.whl"}
    assert all("may name only packages" in in_english(card["problem"]) for card in bad)


def test_serve_shows_a_late_game(tmp_path):
    preview = Preview(site_files(built_site()), written(tmp_path, {"a.py": PONG}))
    before = preview.files()
    assert b'data-query="games=' in before["index.html"]
    after = written(tmp_path, {"Pupil/b.py": game("Late")}) and preview.files()
    assert after["version"] != before["version"] and b"Late" in read(after["arcade/games.json"])
