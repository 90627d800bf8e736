import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from pyengine.host import build
from pyengine.host.cli import main
from pyengine.host.contents import site_files
from tests.levels import FLOOR, document, wall


@contextmanager
def running(*command, **options):
    """Start a server, and give a function that fetches from it."""
    command = [*command, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            line = next(line for line in server.stdout if "http://" in line)
            address = urlsplit(line.split()[2])
            assert address.hostname == "127.0.0.1"

            def fetch(path):
                connection = HTTPConnection(address.hostname, address.port)
                connection.request("GET", path)
                response = connection.getresponse()
                return response.status, response.read()

            yield fetch
        finally:
            server.terminate()


def error_line(capsys, *arguments):
    assert main([str(argument) for argument in arguments]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    return line


def test_serve_py_needs_no_tools_once_built_and_serves_the_site_and_nothing_else():
    build.built_site()
    bare = [sys.executable, "-S", build.PROJECT / "serve.py", "--no-browser"]
    with running(*bare, env=os.environ | {"PATH": ""}) as fetch:
        assert b'id="container"' in fetch("/?game=maze")[1]
        assert b"Mozilla Public License" in fetch("/THIRD-PARTY-NOTICES.txt")[1]
        for path in ("/serve.py", "/../../serve.py", "/%2e%2e/%2e%2e/serve.py", "/levels/", "/%00"):
            assert fetch(path)[0] == 404


def test_serve_opens_the_browser(monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr("pyengine.host.server.Server.serve_forever", lambda _: time.sleep(0.2))
    assert main(["serve", "--port", "0"]) == 0
    assert opened[0].startswith("http://127.0.0.1:")


def test_serve_shows_an_exported_site_as_it_is(tmp_path):
    assert main(["export", "--game", "stack", "--format", "site", "-o", str(tmp_path)]) == 0
    (tmp_path / "marks.txt").write_text("private")
    with running(sys.executable, build.PROJECT / "serve.py", tmp_path, "--no-browser") as fetch:
        assert fetch("/") == (200, (tmp_path / "index.html").read_bytes())
        assert fetch("/marks.txt")[0] == 404


def test_a_file_for_another_command_is_told_where_to_go(tmp_path, capsys):
    (game := tmp_path / "game.py").write_text("from pyengine import Scene")
    assert "pyengine run" in error_line(capsys, "check", game)
    assert "double-click" in error_line(capsys, "serve", tmp_path / "game.html")
    assert main(["export", "--game", "stack", "--format", "html", "-o", str(tmp_path / "a")]) == 0
    assert "ends in .html" in capsys.readouterr().out


def test_a_busy_port_is_explained(capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"port {port} is already in use" in error_line(capsys, "serve", "--port", port)


def test_bad_arguments_get_one_line(capsys):
    assert "0 to 65535" in error_line(capsys, "serve", "--port", "99999")
    assert "gone.json: cannot be read" in error_line(capsys, "serve", "gone.json")


def test_the_version_is_that_of_the_latest_release_in_the_changelog(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    released = re.findall(
        r"^## ([\d.]+)", (build.PROJECT / "CHANGELOG.md").read_text("utf-8"), re.M
    )
    assert capsys.readouterr().out == f"pyengine {released[0]}\n"


def test_a_failed_download_is_explained_and_leaves_nothing_half_done(tmp_path, monkeypatch, capsys):
    for file in (build.WEB / "package-lock.json", *(build.PROJECT / n for n in build.NOTICES)):
        shutil.copy(file, tmp_path)
    npm = [sys.executable, "-c", "import sys; sys.exit('npm error code ENOTFOUND')"]
    monkeypatch.setattr(build, "node_and_npm", lambda: ([], npm))
    monkeypatch.setattr(build, "PROJECT", tmp_path)
    monkeypatch.setattr(build, "WEB", tmp_path)
    monkeypatch.setattr(build, "CACHE", tmp_path / "cache")
    line = error_line(capsys, "serve")
    assert "Downloading Pyodide" in line and "ENOTFOUND" in line and "Check the network" in line
    assert [file.name for file in (tmp_path / "cache").iterdir()] == ["failure.log"]


def test_an_export_of_a_folder_holds_its_levels_in_order_with_their_pictures_only(tmp_path):
    mine, out = tmp_path / "mine", tmp_path / "out"
    mine.mkdir()
    for name in ("level 10.json", "level 2.json"):
        (mine / name).write_text(json.dumps(document([FLOOR, wall(0, -99, paint="a.gif")])))
    for name in ("a.gif", "private.gif", "marks.csv"):
        (mine / name).write_bytes(b"GIF89a")
    assert main(["export", str(mine), "--format", "site", "-o", str(out)]) == 0
    assert set(site_files(out / "levels/own")) == {"level 2.json", "level 10.json", "a.gif"}
    campaign = json.loads((out / "levels/campaign.json").read_text())
    assert campaign["levels"] == ["levels/own/level%202.json", "levels/own/level%2010.json"]


def test_a_bad_level_exports_nothing(tmp_path, capsys):
    (tmp_path / "bad.json").write_text(json.dumps(document([[1]])))
    line = error_line(
        capsys, "export", tmp_path / "bad.json", "--format", "site", "-o", tmp_path / "out"
    )
    assert "bad.json: map row 1" in line and not (tmp_path / "out").exists()


def test_an_installed_wheel_serves_outside_the_checkout_without_node(tmp_path):
    python = [sys.executable, "-m"]
    subprocess.run(
        [*python, "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=build.PROJECT,
        check=True,
    )
    target = tmp_path / "installed"
    subprocess.run(
        [
            *python,
            "pip",
            "install",
            "--no-index",
            "--no-deps",  # serving needs none, not even Pillow
            "--target",
            target,
            *tmp_path.glob("*.whl"),
        ],
        check=True,
    )
    alone = os.environ | {"PATH": "", "PYTHONPATH": str(target)}
    with running(
        target / "bin/pyengine", "serve", "--no-browser", cwd=tmp_path, env=alone
    ) as fetch:
        for name, file in site_files(build.built_site()).items():
            assert fetch(f"/{name}") == (200, file.read_bytes())
