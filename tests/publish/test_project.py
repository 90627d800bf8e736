import io
import json
import zipfile

import pytest

from pyengine.errors import InputError
from pyengine.publish.project import ProjectSource, is_game, read_project
from tests.bridge.lesson.fake_page import opened as lesson_page
from tests.levels import document

CODE = "from pyengine import Scene\n\nscene = Scene('Дом')\n"
GAME = CODE.encode()
FILES = {"hall.json": json.dumps(document()).encode(), "img/wall.png": b"\x89PNG"}


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


@pytest.mark.parametrize("files", [{}, FILES])
def test_what_is_written_is_read_back(files):
    project = ProjectSource("дом.py", CODE, files)
    ending, data = project.as_file()
    assert (ending, read_project("дом" + ending, data)) == (".zip" if files else ".py", project)


@pytest.mark.parametrize("name", ["a.py", "a.PY", "a.py.txt"])
def test_a_file_from_notepad_is_the_same_game(name):
    saved = b"\xef\xbb\xbf" + GAME.replace(b"\n", b"\r\n")
    assert read_project(name, saved) == ProjectSource("a.py", CODE, {})


@pytest.mark.parametrize("folder", ["My game/", "a/b/", "./", "My game\\"])
def test_a_folder_that_was_zipped_is_the_same_game(folder):
    inside = {"a.py": GAME, **FILES, ".DS_Store": b"", "notes.txt": b"", "test.py": b"print(1)"}
    clutter = {"__MACOSX/My game/._a.py": b"\0\5"}
    data = zipped({folder + name: data for name, data in inside.items()} | clutter)
    assert read_project("A.ZIP", data) == ProjectSource(
        "a.py", CODE, FILES, ("notes.txt", "test.py")
    )


def test_no_path_leads_out_of_the_games_folder():
    outside = {"../a.png": b"", "/b.png": b"", "c/../../d.png": b"", "C:/e.png": b""}
    assert read_project("a.zip", zipped({"a.py": GAME} | outside)).files == {}


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.zip", zipped({"a.py": GAME})[:-9], "the zip is damaged"),
        ("a.zip", zipped(FILES), "there is no Python program"),
        ("a.zip", zipped({"a.py": GAME, "b.py": GAME}), "there is more than one program here: a"),
        ("a.zip", zipped({"a.py": GAME, "b.png": bytes(20_000_001)}), "a game may have 100"),
        ("a.zip", zipped({"a.py": GAME} | {f"{n}.png": b"" for n in range(101)}), "a game may"),
        ("a.py", CODE.encode("utf-16"), "the file is not UTF-8"),
        ("a.py", CODE.encode("cp1251"), "the file is not UTF-8"),
        ("a.py", b"#" * 500_001, "the program has over 500,000"),
        ("a.docx", GAME, "there is no Python program"),
    ],
    ids=range(9),
)
def test_what_cannot_be_opened_says_why(name, data, cause):
    with pytest.raises(InputError, match=f"^{name}: {cause}"):
        read_project(name, data)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("from pyengine import ball, Scene\nif", True),
        ("from pyengine import (\n    ball,\n    Scene,\n)", True),
        ("from pyengine import *", True),
        ("import pyengine\ns = pyengine.Scene()", True),
        ("import pyengine as pe", True),
        ("forward()  # from pyengine import Scene", False),
        ("from pyengine import Level  # not Scene\nScene = 1", False),
    ],
)
def test_a_game_is_told_by_its_importing_scene(code, expected):
    assert is_game(code) == expected


def test_the_lesson_page_passes_on_games_but_keeps_programs_and_a_classs_zip():
    page = lesson_page(lesson="halls.json")
    files = {
        "game.py": GAME,
        "game.zip": zipped({"a.py": GAME, **FILES}),
        "hall.py": b"forward()",
        "class.zip": zipped({"one/hall.py": b"forward()", "two/hall.py": GAME}),
        "hall.json": FILES["hall.json"],
    }
    assert [n for n, data in files.items() if page.holds_games(n, data)] == ["game.py", "game.zip"]
