import json

import pytest

from pyengine.errors import InputError
from pyengine.lessons.classroom.class_games import ClassFiles, files_to_read
from tests.lessons.classroom.school import zipped
from tests.levels import FLOOR, document
from tests.translations import in_english


def game(title, *lines):
    return "\n".join(
        ["from pyengine import Scene", f'scene = Scene("{title}")', *lines, ""]
    ).encode()


GIF = b"GIF89a\1\0\1\0"
PONG, MAZE = game("Pong"), game("Maze", 'scene.level("hall")')
HALL = json.dumps(document([[*FLOOR[:8], "wall.gif"]])).encode()
MAZE_FILES = {"game.py": MAZE, "hall.json": HALL, "wall.gif": GIF}
MAZE_ZIP = zipped({"maze.py": MAZE, "hall.json": HALL, "wall.gif": GIF})


def games(files):
    return [each.game for each in ClassFiles(list(files.items())).games()]


def moodle(separator):
    one, two = (f"Pupil {n}_assignsubmission_file{separator}" for n in ("One_17", "Two_18"))
    own = {two + name: data for name, data in MAZE_FILES.items()}
    return {one + "game.py": PONG, one + "report.pdf": "", one + "wall.gif": b"other", **own}


CLASSES = {
    "Moodle 4": moodle("/"),
    "Moodle 3": moodle("_/"),
    "Moodle with no folders": moodle("_"),
    "Moodle with a zip": {
        "Pupil One_17_assignsubmission_file/pong.py": PONG,
        "Pupil One_17_assignsubmission_onlinetext/onlinetext.html": "",
        "Pupil Two_18_assignsubmission_file/maze.zip": MAZE_ZIP,
    },
    "Canvas": {
        "onepupil_17_4031_Pupil-One-pong-1.py": PONG,
        "twopupil_LATE_18_4032_Pupil-Two-maze.zip": MAZE_ZIP,
    },
    "Canvas with files that were handed in again": {
        "onepupil_17_4031_Pupil-One-pong.py": PONG,
        "onepupil_17_4035_wall.gif": b"other",
        "twopupil_18_4032_Pupil-Two-maze-2.py": MAZE,
        "twopupil_18_4033_hall-1.json": HALL,
        "twopupil_18_4034_wall-1.gif": GIF,
    },
    "Google, named by the studio": {
        "Games/Pupil-One-my-first-try(1).py": PONG,
        "Games/Pupil-Two-maze.zip": MAZE_ZIP,
        "Games/Instructions.docx": "",
    },
    "Google, named by itself": {
        "Games/Pupil One - Starter.py": PONG,
        "Games/maze - Pupil Two.py": MAZE,
        "Games/hall.json": HALL,
        "Games/wall.gif": GIF,
        "Games/class-photo.png": b"private",
    },
    "folders": {
        "7A/Pupil One/main.py": PONG,
        "7A/Pupil One/helper.py": "x = 1",
        **{f"7A/Pupil Two/{name}": data for name, data in MAZE_FILES.items()},
        "7A/Pupil Two/screens/private.png": b"private",
        "__MACOSX/7A/Pupil One/._main.py": b"\0",
    },
}


@pytest.mark.parametrize("as_zip", [True, False])
@pytest.mark.parametrize("layout", CLASSES)
def test_each_pupil_gets_their_game_with_its_own_files(layout, as_zip):
    files = {n: d.encode() if isinstance(d, str) else d for n, d in CLASSES[layout].items()}
    files = {"class.zip": zipped(files)} if as_zip else files
    assert ClassFiles(list(files.items())).is_class
    assert [(g.pupil.text, g.title, g.files, g.problem) for g in games(files)] == [
        ("Pupil One", "Pong", {"game.py": PONG}, ""),
        ("Pupil Two", "Maze", MAZE_FILES, ""),
    ]


@pytest.mark.parametrize(
    ("file", "pupil"),
    [
        ("Pupil-One-pong.py", "Pupil One"),
        ("Pupil-One-pong (2).PY", "Pupil One"),
        ("pupil_one_pong.py.txt", "pupil one"),
        ("Ученик-Один-игра.py", "Ученик Один"),
        ("تلميذ-واحد-pong.py", "تلميذ واحد"),
        ("pupil-7.py", "pupil 7"),
        ("Pong.py", ""),
        ("my_game(3).py", ""),
        ("06_pong.py", ""),
    ],
)
def test_a_loose_file_is_named_by_what_is_not_its_title(file, pupil):
    assert [each.pupil.text for each in games({file: PONG})] == [pupil]


def test_canvas_names_are_marked_as_joined():
    (found,) = games({"onepupil_17_4031_pong.py": PONG})
    assert found.pupil == ("onepupil", True)


def test_what_cannot_be_played_is_listed_with_its_cause():
    handed_in = {
        "a.py": PONG.replace(b"\n", b"\r\n"),
        "b.py": b"print(1)",
        "c.py": PONG.decode().encode("utf-16"),
        "d.zip": MAZE_ZIP[:-30],
        "e.pdf": b"",
        "f.zip": zipped({"essay.docx": ""}),
    }
    files = {f"Pupil {n[0]}_1_assignsubmission_file/{n}": data for n, data in handed_in.items()}
    found = games({"class.zip": zipped(files)})
    assert [each.files for each in found[:2]] == [{"game.py": PONG}, {"game.py": b"print(1)"}]
    causes = ["not UTF-8", "zip is damaged", "No Python program", "No Python program"]
    for each, cause in zip(found[2:], causes, strict=True):
        assert cause in in_english(each.problem) and not each.files


def test_files_with_one_name_are_all_kept():
    found = ClassFiles([("game.py", PONG), ("game.py", MAZE)]).games()
    assert [each.game.title for each in found] == ["Pong", "Maze"]


@pytest.mark.parametrize(
    "files",
    [
        {"maze.zip": MAZE_ZIP},
        {"game.py": PONG, "helper.py": b"x = 1"},
        {"a.py": b"forward()", "b.py": b"forward()"},
        {"damaged.zip": b"PK"},
    ],
)
def test_one_game_is_no_class(files):
    assert not ClassFiles(list(files.items())).is_class


def test_the_limits():
    assert len(games({f"{n}.py": PONG for n in range(200)})) == 200
    with pytest.raises(InputError, match="200 games"):
        games({f"{n}.py": PONG for n in range(201)})
    with pytest.raises(InputError, match="2,000 files"):
        games({"class.zip": zipped({f"{n}.png": "" for n in range(2001)})})
    assert files_to_read([("a.py", 1), ("film.mp4", 10**10), (".venv/b.py", 10**10)]) == ["a.py"]
    with pytest.raises(InputError, match="200 MB"):
        files_to_read([("class.zip", 200_000_001)])
