"""No command loses a person's work, leaves its output half written, or makes it unreadable."""

import errno
import os
import shutil
import stat
import sys
import zipfile
from pathlib import Path

import pytest

from pyengine.editor.draft import Draft
from pyengine.host import build, wheels
from pyengine.host.cli import main
from pyengine.level.document import read_as_typed
from tests.levels import DATA, LEVELS

ROW = '[0, 0, 0, 0, 0, 0, 400, 200, "red"]'
SITE = "export --format site -o out"
COMMANDS = [  # and one file that each writes
    ("generate -o week.json", "week.json"),
    ("convert s.js -o week.json", "week.json"),
    ("convert s.js -o week.json", "week-2.json"),
    ("convert s.js -o out/week.json", "out/brick.gif"),
    ("new game", "game.py"),
    ("export --game stack --format html -o stack.html", "stack.html"),
    ("export --game stack --format scorm -o stack.zip", "stack.zip"),
    (SITE, "out/levels/maze-1.json"),
    (SITE, "out/index.html"),
]


@pytest.fixture(autouse=True)
def in_a_folder_with_a_script(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("s.js").write_text(f"maps = [[{ROW}], [{ROW.replace('red', 'brick.gif')}]]")
    Path("brick.gif").write_bytes(b"GIF89a")


@pytest.fixture
def refused(capsys):
    """Run a command that must change nothing, and give its one line."""

    def refusal(line):
        before = everything()
        capsys.readouterr()
        assert main(line.split()) == 2
        assert everything() == before
        (message,) = capsys.readouterr().err.splitlines()
        return message

    return refusal


def run(line):
    assert main(line.split()) == 0


def everything():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def put(name, data):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(data)


@pytest.mark.parametrize(("line", "name"), COMMANDS)
def test_a_hand_made_file_is_replaced_only_by_force(refused, line, name):
    put(name, work := (LEVELS / "maze-2.json").read_bytes())
    message = refused(line)
    assert Path(name).name in message and "--force" in message
    run(f"{line} --force")
    assert Path(name).read_bytes() != work


@pytest.mark.parametrize(("line", "name"), COMMANDS)
def test_a_command_replaces_its_own_output_until_somebody_edits_it(refused, line, name):
    run(line)
    run(line)
    if name.endswith(".zip"):
        with zipfile.ZipFile(name, "a") as archive:
            archive.writestr("worksheet.txt", "mine")
    else:
        put(name, Path(name).read_bytes() + b"\n// my note")
    assert Path(name).name in refused(line)
    run(f"{line} --force")
    run(line)


def test_a_level_saved_by_the_editor_is_a_persons_work(refused):
    run("generate --seed 1 -o week.json")
    draft = Draft.of(read_as_typed(Path("week.json").read_bytes()), {})
    draft.edit({max(draft.pieces): None})
    put("week.json", draft.file())
    assert "edited after pyengine wrote it" in refused("generate --seed 1 -o week.json")


def test_converting_again_follows_the_script_and_its_pictures():
    run("convert s.js -o out/week.json")
    put("s.js", Path("s.js").read_bytes().replace(b"400", b"555"))
    run("convert s.js -o out/week.json")
    put("brick.gif", b"GIF89a, repainted")
    run("convert s.js -o out/week.json")
    assert b"555" in Path("out/week-2.json").read_bytes()
    assert Path("out/brick.gif").read_bytes() == b"GIF89a, repainted"


def test_a_picture_that_was_there_before_stays_a_persons_work(refused):
    put("out/brick.gif", b"GIF89a")
    run("convert s.js -o out/week.json")
    put("brick.gif", b"GIF89a, repainted")
    assert "brick.gif" in refused("convert s.js -o out/week.json")


@pytest.mark.parametrize("earlier", ["generate -o week-2.json", "convert s.js -o week-2.json"])
def test_a_further_level_never_replaces_what_another_command_wrote(refused, earlier):
    run(earlier)
    assert "week-2.json: this command did not write it" in refused("convert s.js -o week.json")


@pytest.mark.parametrize(("line", "name"), [COMMANDS[0], COMMANDS[-2]])
def test_line_endings_changed_by_git_are_no_edit(line, name):
    run(line)
    put(name, Path(name).read_bytes().replace(b"\n", b"\r\n"))
    run(line)


def test_what_version_0_1_wrote_is_recognised(refused):
    shutil.copytree(DATA / "commands-1", ".", dirs_exist_ok=True)
    run("export --format site -o site")
    assert "--force" in refused("generate --size 2x2 --seed 8 -o maze.json")
    run("generate --size 2x2 --seed 7 -o maze.json")


@pytest.mark.parametrize("name", ["CNAME", ".git/HEAD", "levels/mine.json"])
def test_a_file_put_into_a_site_is_never_deleted(refused, name):
    run(SITE)
    put(f"out/{name}", b"mine")
    assert f"it holds {name}, which no export wrote" in refused(SITE)
    run(f"{SITE} --force")
    assert Path("out", name).read_bytes() == b"mine"


def test_links_are_a_persons_work(refused):
    run(SITE)
    Path("out/levels").rename("levels")
    Path("out/levels").symlink_to("../levels")
    assert "it holds levels" in refused(SITE)
    Path("week.json").symlink_to("nowhere.json")
    assert "week.json: this is a link" in refused("generate -o week.json")


def test_a_site_keeps_nothing_of_the_export_before():
    run("new game")
    run(f"{SITE} game.py")
    run(SITE)
    again = everything()
    shutil.rmtree("out")
    run(SITE)
    assert everything() == again


@pytest.mark.parametrize(
    "line",
    [
        "export game.py --format html -o game.py",
        "export week-2.json --format scorm -o brick.gif",
        "export exported.json --format site -o .",
        "convert s.js -o brick.gif",
    ],
)
def test_not_even_force_replaces_a_source(refused, line):
    run("new game")
    run("convert s.js -o week.json")
    shutil.copy("week.json", "exported.json")
    assert "this is the source" in refused(f"{line} --force")


def test_what_file_managers_leave_neither_blocks_an_export_nor_is_published():
    system_files = [
        ".DS_Store",
        "Thumbs.db",
        "Desktop.ini",
        "._index.html",
        "__MACOSX/a",
        ".directory",
    ]
    run("generate -o mine/week.json")
    for name in system_files:
        put(f"mine/{name}", b"system")
        put(f"out/{name}", b"system")
    run(f"{SITE} mine")
    for name in system_files:
        put(f"out/levels/{name}", b"system")
    run(f"{SITE} mine")
    assert os.listdir("out/levels/own") == ["week.json"]
    assert not any(name in Path("out/exported.json").read_text() for name in system_files)


@pytest.mark.parametrize("second_time", [False, True])
@pytest.mark.parametrize("failing", [1, 2, 3])
@pytest.mark.parametrize("line", ["convert s.js -o out/week.json", SITE])
def test_a_failure_halfway_undoes_everything(refused, monkeypatch, line, failing, second_time):
    if second_time:
        run(f"{line} --lang ru" if line == SITE else f"{line} --height-first")
    replace, calls = Path.replace, []

    def locked(file, target):
        calls.append(target)
        if len(calls) == failing:
            raise PermissionError(errno.EACCES, "Another program has it open")
        return replace(file, target)

    build.built_site()
    monkeypatch.setattr(Path, "replace", locked)
    assert "Another program has it open" in refused(line)


@pytest.fixture
def usual_permissions(monkeypatch):
    """Windows makes a folder private, with all that is ever made in it, if its mode is 0o700."""
    mkdir, modes = os.mkdir, []

    def recording(path, mode=0o777, **options):
        modes.append(mode)
        mkdir(path, mode, **options)

    build.built_site()
    monkeypatch.setattr(os, "mkdir", recording)
    umask = os.umask(0o022)
    yield
    os.umask(umask)
    assert set(modes) == {0o777}
    for path in Path().rglob("*"):
        assert path.stat().st_mode & stat.S_IROTH or path.name in ("s.js", "brick.gif"), path
        assert not path.name.startswith(".pyengine-")


@pytest.mark.parametrize(("line", "name"), COMMANDS)
def test_output_has_the_usual_permissions(usual_permissions, line, name):
    run(line)
    assert Path(name).is_file()


def test_builds_and_downloads_have_the_usual_permissions(usual_permissions, monkeypatch, tmp_path):
    private = tmp_path / "pip" / "node"  # pip moves what it installs from a private folder

    def pip(command, *_, **__):
        if "--target" in command:
            put(private, b"program")
            os.link(private, Path(command[command.index("--target") + 1], "node"))
        else:
            put(Path(command[command.index("--dest") + 1], "a.whl"), b"wheel")
        return build.subprocess.CompletedProcess([sys.executable], 0)

    monkeypatch.setattr("subprocess.run", pip)
    monkeypatch.setattr("shutil.which", lambda _: None)
    monkeypatch.setattr(build, "CACHE", tmp_path / "cache")
    build.node_and_npm()
    assert not private.samefile("cache/node/node")
    assert build._cached("site", "1", lambda folder: put(folder / "a", b"")).is_dir()
    assert [wheel.name for wheel in wheels.download_wheels(Path("game.py"), ["a"])] == ["a.whl"]
