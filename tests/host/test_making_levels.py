import json
import shutil
from pathlib import Path

import pytest

from pyengine import Level
from pyengine.errors import InputError
from pyengine.host import cli
from pyengine.level import generator
from tests.drawings import as_file, lined, square_maze
from tests.levels import DATA

ROW = '[0, 0, 0, 0, 0, 0, 400, 200, "red"]'
PICTURES = ["img/grass.png", "img/brick.jpg", "img/planks.png"]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def textures():
    shutil.copy(DATA / "typed-levels/textures.js", "room.js")
    Path("img").mkdir()
    for name in PICTURES:
        Path(name).write_bytes(b"GIF89a" + name.encode())


def run(line):
    options = cli._parser().parse_args(line.split())
    options.run(options)


def files():
    return {file.as_posix(): file.read_bytes() for file in Path().rglob("*") if file.is_file()}


def only_level():
    (data,) = files().values()
    level = json.loads(data)
    del level["written-by"]
    return level


def test_further_levels_get_numbers():
    Path("a.js").write_text(f"maps = [[{ROW}], [{ROW}, {ROW}], [{ROW}, {ROW}, {ROW}]]")
    run("convert a.js -o new/out.json --height-first")
    levels = [Level.load(f"new/{name}.json") for name in ("out", "out-2", "out-3")]
    assert [len(level.map) for level in levels] == [1, 2, 3]
    assert levels[0].map[0].rectangle.width == 200 and len(files()) == 4


@pytest.mark.parametrize("out", ["room.json", "far/away/room.json"])
def test_pictures_are_found_from_where_the_level_is_written(textures, out, capsys):
    run(f"convert room.js -o {out}")
    assert Level.load(out).picture_files == {name: Path(name).read_bytes() for name in PICTURES}
    assert "img/door.png" in capsys.readouterr().err


def test_another_picture_of_the_same_name_is_kept(textures):
    Path("out/img").mkdir(parents=True)
    Path("out/img/brick.jpg").write_bytes(b"GIF89a, but another")
    before = files()
    with pytest.raises(InputError, match=r"brick.jpg: this command did not write it"):
        run("convert room.js -o out/room.json")
    assert files() == before


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("convert a-2.js -o a-2.js", "this is the source"),
        ("convert a-2.js -o a.js", "a-2.js: this is the source"),
        ("convert a-2.js -o a.js --force", "a-2.js: this is the source"),
        ("convert a-2.js -o c.json --force", "c-2.json: this is not a file"),
        ("convert a-2.js -o c.json", "c-2.json: this is not a file"),
        ("convert a-2.js -o b.json", "b.json: this command did not write it"),
        ("generate -o a-2.js", "a-2.js: this command did not write it"),
        ("convert a-2.js -o .", "this is not a file"),
        ("convert a-2.js -o a-2.js/b.json", "cannot be written"),
        ("convert nothing.txt -o b.json", "nothing.txt: cannot be read"),
        ("convert b.json -o c.json", "b.json: line 1"),
        ("generate --size 101x5 -o b.json", "from 2 to 100"),
    ],
)
def test_a_refusal_changes_no_file(line, message):
    Path("a-2.js").write_text(f"maps = [[{ROW}], [{ROW}]]")
    Path("b.json").write_text("my work")
    Path("c-2.json").mkdir()
    before = files()
    with pytest.raises(InputError, match=message):
        run(line)
    assert files() == before


def test_generate_writes_the_maze_of_its_seed():
    run("generate -o maze.json")  # an earlier level is replaced
    run("generate --size 6X4 --seed 7 --loops -o maze.json")
    assert only_level() == generator.generate(6, 4, 7, loops=True)


def test_generate_tells_the_seed_that_it_chose(capsys):
    run("generate -o maze.json")
    seed = int(capsys.readouterr().out.split()[-1])
    assert only_level() == generator.generate(10, 10, seed)


def test_a_bad_size_is_explained():
    with pytest.raises(InputError, match="like 10x10"):
        run("generate --size 10by10 -o maze.json")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP", "WEBP"])
def test_a_picture_is_converted_whatever_it_is_called(kind):
    Path("scan").write_bytes(as_file(lined(square_maze(4)).convert("RGB"), kind))
    run("convert scan -o maze.json")
    assert Level.load("maze.json").finish
