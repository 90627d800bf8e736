import json
import re
from base64 import b64decode
from zipfile import ZipFile

import pytest

from pyengine.host.build import built_site
from pyengine.host.cli import main
from pyengine.host.contents import read, site_files
from pyengine.host.server import Preview
from tests.lessons.classroom.school import COURSE, HALL, LONG_HALL


@pytest.fixture
def course(tmp_path):
    """A course that lists two files beside it, and a third that must stay private."""
    listing = COURSE | {"lessons": ["зал 1.json", "long.json"]}
    documents = {"halls": listing, "зал 1": HALL, "long": LONG_HALL, "answers": {"secret": 1}}
    for name, document in documents.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(document))
    return tmp_path / "halls.json"


def embedded_files(page):
    return dict(re.findall(r'data-file="(levels/[^"]+)">([^<]*)<', page))


def test_a_course_exports_with_its_lessons_and_nothing_else(course, tmp_path):
    assert main(["export", str(course), "--format", "scorm", "-o", str(tmp_path / "a.zip")]) == 0
    with ZipFile(tmp_path / "a.zip") as package:
        assert b"<title>Two halls</title>" in package.read("imsmanifest.xml")
        files = embedded_files(package.read("index.html").decode())
    ids = [json.loads(b64decode(data)).get("id") for data in files.values()]
    assert ids == ["halls", "hall", "long-hall"]


def test_a_site_opens_on_its_lesson(tmp_path):
    assert main(["export", "--lesson", "Any-Maze", "--format", "site", "-o", f"{tmp_path}/a"]) == 0
    page = (tmp_path / "a/index.html").read_text()
    assert 'data-query="lesson=any-maze&amp;only=1"' in page and 'id="hand-ins"' in page


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("--lesson any-mase", "Did you mean 'any-maze'?"),
        ("--lesson pawn --game stack", "--game: a lesson has none"),
        ("--lesson missing.json", "missing.json: cannot be read"),
        ("halls.json --lesson pawn", "PATH already says"),
        ("halls.json", "pyengine: halls.json: lesson 2: long.json: there is no such file"),
    ],
)
def test_a_bad_request_is_one_line_and_writes_nothing(course, monkeypatch, capsys, arguments, told):
    monkeypatch.chdir(course.parent)
    course.with_name("long.json").unlink()
    assert main(["export", *arguments.split(), "--format", "html", "-o", "a.html"]) == 2
    assert told in capsys.readouterr().err
    assert not course.with_name("a.html").exists()


def test_serving_a_course_follows_its_files_even_when_they_are_bad(course):
    preview = Preview(site_files(built_site()), course)
    before = preview.files()
    assert b'data-query="lesson=levels%2Fown%2Fhalls.json"' in before["index.html"]
    assert "levels/own/answers.json" not in before
    course.with_name("long.json").write_text("{")
    after = preview.files()
    assert after["version"] != before["version"]
    assert read(after["levels/own/long.json"]) == b"{"


def test_a_prediction_alone_makes_no_scorm_package(tmp_path, capsys):
    out = tmp_path / "a.zip"
    assert main(["export", "--lesson", "search-predict", "--format", "scorm", "-o", str(out)]) == 2
    assert "earns no score" in capsys.readouterr().err and not out.exists()
