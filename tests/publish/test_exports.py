"""The files that `pyengine export` writes, read back with the standard library's own parsers."""

import base64
import json
import zipfile
import zlib
from html.parser import HTMLParser
from urllib.parse import parse_qsl
from urllib.request import urlopen
from xml.etree import ElementTree

import pytest

from pyengine.host.cli import main
from tests.levels import FLOOR, LEVELS, document
from tests.translations import phrases

AWKWARD_TITLE = "</title><script>alert(1)</script> & \"'{files} \x07 Лабиринт"
PACKAGING = "{http://www.imsproject.org/xsd/imscp_rootv1p1p2}"
ADL = "{http://www.adlnet.org/xsd/adlcp_rootv1p2}"


class Page(HTMLParser):
    def __init__(self, data):
        super().__init__()
        self.tags, self.texts = [], {}
        self.feed(data.decode())
        self.flags = self.tags[0][1]
        self.query = dict(parse_qsl(self.flags["data-query"]))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        if self.tags:
            tag, attrs = self.tags[-1]
            self.texts.setdefault(attrs.get("data-file", tag), data)

    def file(self, address):
        [attrs] = [attrs for _, attrs in self.tags if attrs.get("data-file") == address]
        data = base64.b64decode(self.texts[address])
        return zlib.decompress(data) if "data-deflated" in attrs else data


def export(tmp_path, form, *arguments):
    out = tmp_path / f"out.{form}"
    assert main(["export", *map(str, arguments), "--format", form, "-o", str(out)]) == 0
    return out


@pytest.mark.parametrize("game", ["maze", "stack", "runner", "trail"])
def test_a_single_file_is_small_and_names_nothing_outside_itself(tmp_path, game):
    data = export(tmp_path, "html", "--game", game, "--seed", 7).read_bytes()
    page = Page(data)
    assert len(data) <= 8_000_000
    assert page.query == {"game": game, "seed": "7"}
    links = [
        attrs[name]
        for tag, attrs in page.tags
        for name in ("src", "href")
        if name in attrs and tag != "a"
    ]
    assert links and all(link.startswith("data:") for link in links)
    sheet = next(urlopen(link).read() for link in links if "text/css" in link[:20])
    assert b"url(data:font/woff2" in sheet and b'url("./' not in sheet
    assert "https://mozilla.org/MPL/2.0/" in page.texts["template"]


@pytest.fixture
def own_level(tmp_path):
    (tmp_path / "img").mkdir()
    (tmp_path / "img/стена 1.png").write_bytes((LEVELS / "trail-3.png").read_bytes())
    (tmp_path / "private.txt").write_text("marks")
    level = tmp_path / "my level.json"
    level.write_text(json.dumps(document([[*FLOOR[:8], "img/стена 1.png"]], title=AWKWARD_TITLE)))
    return level


def test_a_level_travels_with_its_pictures_and_its_title_stays_text(tmp_path, own_level):
    page = Page(export(tmp_path, "html", own_level).read_bytes())
    assert page.texts["title"] == AWKWARD_TITLE
    assert page.file("levels/own/my%20level.json") == own_level.read_bytes()
    picture = page.file("levels/own/img/%D1%81%D1%82%D0%B5%D0%BD%D0%B0%201.png")
    assert picture == (LEVELS / "trail-3.png").read_bytes()
    assert not [name for name in page.texts if "private" in name or "maze-1" in name]


def test_a_scorm_manifest_lists_every_file_and_carries_the_pass_mark(tmp_path, own_level):
    archive = zipfile.ZipFile(export(tmp_path, "scorm", own_level, "--pass-mark", 85))
    manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    (resource,) = manifest.iter(f"{PACKAGING}resource")
    listed = [file.get("href") for file in resource]
    assert sorted([*listed, "imsmanifest.xml"]) == sorted(archive.namelist())
    assert (resource.get(f"{ADL}scormtype"), resource.get("href")) == ("sco", "index.html")
    assert all(name.isascii() and not archive.read(name).startswith(b"PK") for name in listed)
    assert manifest.findtext(f".//{PACKAGING}title") == AWKWARD_TITLE.replace("\x07", " ")
    assert manifest.find(f".//{ADL}masteryscore") is None, "Moodle would fail a half-played try"
    assert Page(archive.read("index.html")).flags["data-pass"] == "85"


@pytest.mark.parametrize(("more", "target"), [((), "20"), (("--target", 12), "12")])
def test_an_endless_game_has_a_target(tmp_path, more, target):
    archive = zipfile.ZipFile(export(tmp_path, "scorm", "--game", "stack", *more))
    assert Page(archive.read("index.html")).flags["data-target"] == target


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--game stak --format html", "Did you mean 'stack'?"),
        ("--level maze-99 --format html", "there is no level 'maze-99'"),
        ("--game stack --level maze-1 --format html", "stack has no levels"),
        ("--pass-mark 101 --format scorm", "from 1 to 100"),
        ("--pass-mark 50 --format html", "Use --format scorm"),
        ("--target 5 --format scorm", "only Stack and Runner"),
        ("nowhere.png --format html", "cannot be read"),
    ],
)
def test_bad_arguments_get_one_line_and_write_nothing(tmp_path, capsys, arguments, expected):
    assert main(["export", *arguments.split(), "-o", str(tmp_path / "out")]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert expected in line and not list(tmp_path.iterdir())


def test_a_missing_picture_is_named(tmp_path, own_level, capsys):
    export(tmp_path, "html", own_level)
    assert capsys.readouterr().err == ""
    (tmp_path / "img/стена 1.png").unlink()
    export(tmp_path, "html", own_level)
    assert "the picture img/стена 1.png is missing" in capsys.readouterr().err


def test_more_levels_than_scorm_can_keep_are_refused(tmp_path, capsys):
    for number in range(100):
        (tmp_path / f"{number}.json").write_text(json.dumps(document()))
    out = export(tmp_path, "scorm", tmp_path)
    before = out.read_bytes()
    (tmp_path / "100.json").write_text(json.dumps(document()))
    assert main(["export", str(tmp_path), "--format", "scorm", "-o", str(out)]) == 2
    assert "100 levels, and this has 101" in capsys.readouterr().err
    assert out.read_bytes() == before


def test_an_export_never_replaces_its_source(own_level):
    before = own_level.read_bytes()
    assert main(["export", str(own_level), "--format", "html", "-o", str(own_level)]) == 2
    assert own_level.read_bytes() == before


@pytest.mark.parametrize("form", ["html", "scorm"])
def test_an_export_replaces_an_earlier_one_and_nothing_else(tmp_path, form):
    (tmp_path / f"out.{form}").touch()
    first = export(tmp_path, form, "--game", "stack").read_bytes()
    assert export(tmp_path, form, "--game", "runner").read_bytes() != first

    (tmp_path / "week.html").write_text("<!doctype html><html lang=en>My lesson")
    for name, inside in [("course.zip", "index.html"), ("marks.xlsx", "sheet.xml")]:
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr(inside, "")
    for file in (tmp_path / name for name in ("week.html", "course.zip", "marks.xlsx")):
        before = file.read_bytes()
        assert main(["export", "--game", "stack", "--format", form, "-o", str(file)]) == 2
        assert file.read_bytes() == before


def test_a_site_in_one_language_keeps_the_way_to_its_home_page(tmp_path):
    site = export(tmp_path, "site", "--lang", "ru")
    assert Page((site / "index.html").read_bytes()).query == {"lang": "ru"}


@pytest.mark.parametrize(
    ("arguments", "title"),
    [
        ("--level maze-3", "The Sun Pyramid"),
        ("--game trail --level trail-1 --lang nb", phrases("nb")["trail.trail-1"]),
        ("--game stack --lang ru", phrases("ru")["stack.title"]),
        ("--level random --size 5x5 --seed 3", "5x5, seed 3"),
        ("--title Week-2", "Week-2"),
        ("{project}/examples/04_gems.py", "Gem hunt"),
        ("{folder}", "Cellar, Roof"),
    ],
)
def test_an_export_has_the_title_of_its_game_or_level(tmp_path, arguments, title):
    (folder := tmp_path / "levels").mkdir()
    for number, name in enumerate(("Cellar", "Roof")):
        (folder / f"{number}.json").write_text(json.dumps(document(title=name)))
    words = [word.format(project=LEVELS.parent, folder=folder) for word in arguments.split()]
    archive = zipfile.ZipFile(export(tmp_path, "scorm", *words))
    manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    (shown,) = {each.text for each in manifest.iter(f"{PACKAGING}title")}
    assert shown.endswith(title) and shown == Page(archive.read("index.html")).texts["title"]
