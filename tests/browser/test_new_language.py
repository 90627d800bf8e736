"""A made-up language, added to a copy of the project as docs/languages.md says."""

import gzip
import json
import re
import shutil
import subprocess
import sys

import pytest

from pyengine.host.build import PROJECT
from pyengine.host.contents import read as read_file
from pyengine.host.contents import site_files
from tests.translations import read

# ISO 639 keeps "qaa" for private use. No shipped language has this alphabet or these code pages.
LINE = '    "qaa": Language("שפה", "hebrew", "cp862", "cp1255", ";"),\n'
MARK = "שפה "  # our translation of any text is this, and then the English


def marked(english):
    if isinstance(english, dict):
        return {key: marked(each) for key, each in english.items()}
    return MARK + english


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    copy = tmp_path_factory.mktemp("project")
    for folder in ("pyengine", "web", "levels"):
        ignore = shutil.ignore_patterns("node_modules", "__pycache__")
        shutil.copytree(PROJECT / folder, copy / folder, ignore=ignore)
    for name in ("LICENSE", "THIRD-PARTY-NOTICES.txt"):
        shutil.copy(PROJECT / name, copy)
    (copy / "web/node_modules").symlink_to(PROJECT / "web/node_modules")

    table = copy / "pyengine/languages.py"
    table.write_bytes(table.read_bytes().removesuffix(b"}\n") + f"{LINE}}}\n".encode())
    files = {
        "phrases": marked(read("en", "phrases")),
        "messages": {english: marked(english) for english in read("nb", "messages")},
        "help": marked(read("en", "help")),
        "lessons/pawn": {"first-steps": {"title": marked("First steps")}},
    }
    (copy / "web/lang/qaa/lessons").mkdir(parents=True)
    for name, content in files.items():
        (copy / f"web/lang/qaa/{name}.json").write_text(json.dumps(content))
    return copy


def export(project, *options):
    command = [sys.executable, "-m", "pyengine", "export", *options]
    subprocess.run(command, cwd=project, check=True)


@pytest.fixture(scope="module")
def files(project, site):  # `site` has installed the npm packages
    export(project, "--format", "site", "-o", "site")
    return site_files(project / "site")


def test_the_pages_speak_it(new_player, files):
    player = new_player(files=files)
    page = player.page
    player.visit("")
    page.click("#languages :text('שפה')")
    page.wait_for_selector("[lang=qaa][dir=rtl] #home p")
    assert page.inner_text("#home p") == marked(read("en", "phrases")["player"]["home.tagline"])
    page.evaluate("document.fonts.ready.then(() => {})")
    assert "rubik-hebrew" in page.evaluate("JSON.stringify(performance.getEntries())")

    player.visit("editor.html?lang=qaa&level=LICENSE.txt")
    assert MARK in page.inner_text("#message")
    player.visit("lesson.html?lang=qaa&lesson=first-steps")
    assert page.inner_text("#title") == marked("First steps")


def test_the_studio_gets_its_help(files):
    [part] = [name for name in files if re.fullmatch(r"assets/help-qaa-\w+\.bin", name)]
    words = json.loads(gzip.decompress(read_file(files[part])))["words"]
    assert words == marked(read("en", "help"))


def test_the_lessons_get_its_code_pages(files):
    [pack] = [name for name in files if re.fullmatch(r"assets/lessons-\w+\.bin", name)]
    unzipped = gzip.decompress(read_file(files[pack]))
    assert b"encodings/cp862.py" in unzipped
    assert b"encodings/cp1255.py" in unzipped


def test_a_single_file_has_its_messages_and_those_of_the_others(new_player, project, files):
    export(project, "--game", "stack", "--lang", "qaa", "--format", "html", "-o", "one.html")
    player = new_player()
    player.site = (project / "one.html").as_uri()
    player.visit("?detail=x")
    assert player.page.inner_text("#message").startswith(marked("detail: this is"))
    player.visit("?detail=x&lang=nb")
    assert player.page.inner_text("#message").startswith("detail: dette er 'x'.")
