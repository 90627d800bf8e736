"""`pyengine serve --host` in front of a class."""

import socket
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from ipaddress import IPv4Address
from threading import Barrier, Thread
from urllib.parse import urlsplit

import pytest

from pyengine.host.build import built_site
from pyengine.host.contents import read, site_files
from pyengine.host.server import Server, own_addresses
from tests.browser.harness import serving

PUPILS = 40
CONNECTIONS = 6  # that a browser opens to one host


def get(url, path, method="GET", **headers):
    connection = HTTPConnection(urlsplit(url).netloc, timeout=60)
    connection.request(method, path, headers=headers)
    answer = connection.getresponse()
    body = answer.read()
    connection.close()
    return answer, body


def test_a_whole_class_loads_the_whole_site_at_once():
    site = site_files(built_site())
    names, expected = sorted(site), {name: read(file) for name, file in site.items()}
    together = Barrier(PUPILS * CONNECTIONS)

    def load(number):
        together.wait()
        batch = names[number % CONNECTIONS :: CONNECTIONS]
        return [get(url, f"/{name}")[1] == expected[name] for name in batch]

    with serving(site) as url, ThreadPoolExecutor(together.parties) as pool:
        whole = [each for batch in pool.map(load, range(together.parties)) for each in batch]
    assert whole == [True] * PUPILS * len(site)


def test_nothing_beside_the_site_can_be_read(tmp_path):
    (tmp_path / "site/levels").mkdir(parents=True)
    (tmp_path / "site/levels/one.json").write_text("a level")
    (secret := tmp_path / "marks.txt").write_text("private")
    paths = ["/../marks.txt", "/levels/../../marks.txt", "/%2e%2e%2fmarks.txt", "/..\\marks.txt"]
    with serving(site_files(tmp_path / "site")) as url:
        assert get(url, "/levels/one.json")[1] == b"a level"
        for path in [*paths, f"/{secret.as_posix()}", "/levels", "/levels/"]:
            assert get(url, path)[0].status == 404, path


@pytest.mark.parametrize(
    ("host", "private", "readers"),
    [("127.0.0.1", False, "*"), ("127.0.0.1", True, None), ("0.0.0.0", True, "*")],
)
def test_other_web_pages_cannot_read_an_authors_unpublished_files(host, private, readers):
    with Server(lambda: {"game.py": b""}, host, 0, private) as server:
        Thread(target=server.handle_request).start()
        assert get(server.url, "/game.py")[0].headers["Access-Control-Allow-Origin"] == readers


OWN_NAMES = (
    *("localhost", "localhost:8000", "LocalHost.:80", "game.localhost:8000", "a.b.localhost"),
    *("127.0.0.1", "127.0.0.1:8000", "127.8.9.10:1", "[::1]", "[::1]:8000", "[0:0:0:0:0:0:0:1]"),
)
OTHER_NAMES = (
    *("games.example", "games.example:8000", "localhost.example", "127.0.0.1.example"),
    *("notlocalhost", "games.example@localhost", "games.example/.localhost", "localhost:x"),
    *("192.0.2.7:8000", "0.0.0.0", "[::2]", "[::1", ""),
)


@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_loopback_answers_only_to_names_of_this_computer(method):
    with serving({"game.py": b"unpublished"}) as url:
        for name in OWN_NAMES:
            assert get(url, "/game.py", method, Host=name)[0].status == 200, name
        for name in OTHER_NAMES:
            answer, body = get(url, "/game.py", method, Host=name)
            assert answer.status == 403 and b"unpublished" not in body, name


@pytest.mark.parametrize("name", ["192.0.2.7:8000", "teachers-laptop.local:8000"])
def test_a_class_may_use_any_name(name):
    with Server(lambda: {"game.py": b"shared"}, "0.0.0.0", 0) as server:
        Thread(target=server.handle_request).start()
        assert get(server.url, "/game.py", Host=name)[1] == b"shared"


def test_the_addresses_found_are_this_computers():
    for address in own_addresses():
        assert not IPv4Address(address).is_loopback
        socket.create_server((address, 0)).close()  # which fails for any other's


@pytest.mark.parametrize(("host", "named"), [("0.0.0.0", True), ("127.0.0.1", False)])
def test_the_pupils_address_is_named_when_they_are_let_in(monkeypatch, host, named):
    monkeypatch.setattr("pyengine.host.server.own_addresses", lambda: ["192.0.2.7"])
    with Server(dict, host, 0) as server:
        assert server.url in server.start_message()
        assert (server.url.replace("127.0.0.1", "192.0.2.7") in server.start_message()) == named
