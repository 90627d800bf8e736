import csv
import io
import tracemalloc
import unicodedata
import zipfile

import pytest

from pyengine.lessons.classroom.hand_ins import read_hand_ins
from pyengine.lessons.classroom.spreadsheet import as_csv
from tests.lessons.classroom.school import WALK, course_work, zipped


def read(name, data, language="en"):
    """Each file's program for the lesson "hall", or the key of why there is none."""
    return {
        each.file: each.problem["key"] if each.problem else each.program_for("hall")
        for each in read_hand_ins(name, data, language)
    }


@pytest.mark.parametrize("name", ["a.py", "A.PY", "a.py.txt"])
@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_program_reads_the_same_however_it_was_saved(name, mark, ending):
    code = f"{WALK}# шаг"
    assert read(name, mark + code.replace("\n", ending).encode()) == {name: code}


@pytest.mark.parametrize(
    ("name", "data", "why"),
    [
        ("a.py", "# шаг\n\n\nx = 1".encode("cp1251"), "not-text"),
        ("a.py", WALK.encode("utf-16"), "not-text"),
        ("a.py", WALK.encode("utf-16-le"), "not-text"),
        ("a.py", b"# coding: rot13\n", "not-text"),
        ("a.py", b"#" * 2_000_001, "too-large"),
        ("a.docx", b"PK", "not-python"),
        ("a.json", b"{", "not-course"),
        ("a.json", course_work("", hall="").replace(b": 1", b": 2"), "not-course"),
        ("a.json", b'{"format": 1, "pupil": "", "programs": [7]}', "damaged"),
        ("a.zip", zipped({"a.py": WALK})[:-30], "broken-zip"),
        ("a.zip", zipped({}), "empty-zip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_listed_with_the_cause(name, data, why):
    assert read(name, data) == {name: f"file.{why}"}


def test_an_lms_zip_keeps_each_pupil_apart_and_leaves_out_system_files():
    files = {
        "pupil-1_file/": "",
        "pupil-1_file/hall.py": "one",
        "pupil-2_file\\hall.py": "two",
        "pupil-3_file/halls.work.json": course_work("pupil-3", hall="three"),
        "pupil-4_file/mine.zip": zipped({"hall.py": "four", "more.zip": zipped({"a.py": ""})}),
        "pupil-5_file/essay.pdf": "%PDF",
        "__MACOSX/pupil-1_file/._hall.py": b"\0\5",
        "pupil-1_file/.DS_Store": b"\0",
        "./pupil-6.py": "six",
        ".pupil-7.py": "seven",
        ".pupil-8/hall.py": "eight",
        "pupil-1_file/._hall.py": b"\0\5",
        "pupil-1_file/.gitignore": "",
        "pupil-1_file/.git/HEAD": "",
        "pupil-1_file/.vscode/settings.json": "{}",
    }
    assert read("class.zip", zipped(files)) == {
        "pupil-1_file/hall.py": "one",
        "pupil-2_file/hall.py": "two",
        "pupil-3_file/halls.work.json": "three",
        "pupil-4_file/mine.zip/hall.py": "four",
        "pupil-4_file/mine.zip/more.zip": "file.deep-zip",
        "pupil-5_file/essay.pdf": "file.not-python",
        "./pupil-6.py": "six",
        ".pupil-7.py": "seven",
        ".pupil-8/hall.py": "eight",
    }


@pytest.mark.parametrize(
    ("name", "written", "language"),
    [
        ("ученик-й.py", unicodedata.normalize("NFD", "ученик-й.py").encode(), "en"),
        ("ученик.py", "ученик.py".encode("cp866"), "ru"),
        ("تلميذ.py", "تلميذ.py".encode("cp720"), "ar"),
        ("elev-øå.py", "elev-øå.py".encode("cp850"), "nb"),
    ],
)
def test_names_are_read_as_macos_and_windows_write_them(name, written, language):
    stand_in = "x" * len(written)
    unflagged = zipped({stand_in: WALK}).replace(stand_in.encode(), written)
    assert read("a.zip", unflagged, language) == {name: WALK}
    assert read("a.zip", zipped({name: WALK})) == {name: WALK}


def test_a_damaged_or_huge_entry_does_not_affect_the_others():
    data = zipped({"bad.py": "forward() # bad", "good.py": WALK}, zipfile.ZIP_STORED)
    damaged = data.replace(b"# bad", b"# BAD")
    assert read("a.zip", damaged) == {"bad.py": "file.broken-zip", "good.py": WALK}

    many = zipped({f"{n}.py": "" for n in range(201)})
    data = zipped({"bomb.py": bytes(60_000_000), "many.zip": many, "good.py": WALK})
    tracemalloc.start()
    found = read("a.zip", data)
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found == {"bomb.py": "file.too-large", "many.zip": "file.too-much", "good.py": WALK}
    assert most < 10_000_000


def test_a_zip_past_the_limits_is_refused_whole():
    assert len(read("a.zip", zipped({f"{n}.py": "" for n in range(2000)}))) == 2000
    for files in (
        {f"{n}.py": "" for n in range(2001)},
        {f"{n}.py": bytes(2_000_000) for n in range(101)},
    ):
        assert read("a.zip", zipped(files)) == {"a.zip": "file.too-much"}


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("ru", ";")])
def test_in_the_csv_names_stay_text(language, separator):
    plain = ['pupil "1", again.py', "ученик;2.py", "01.py", "two\nlines"]
    risky = ["=1+1.py", "+1", "-1", "@SUM(1)", "\t=1", " =1", "007", "1-2", "1e5", "TRUE"]
    text = as_csv([plain, risky, ["a;=1,=2"]], language)
    assert text.startswith("\ufeff")
    first, second, _ = csv.reader(io.StringIO(text[1:]), delimiter=separator)
    assert (first, second) == (plain, [f"'{name}" for name in risky])
    for guess in ",;":
        rows = csv.reader(io.StringIO(text), delimiter=guess)
        assert not any(cell.startswith("=") for row in rows for cell in row)
