"""The web server behind `pyengine serve`, with live reload for an author's own files.

It looks each address up in a dict of the site's files, so no address can reach any other file.
"""

import errno
import re
import socket
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import IPv4Address, ip_address
from pathlib import Path, PurePosixPath
from socketserver import TCPServer
from threading import Lock
from urllib.parse import unquote
from zlib import crc32

from pyengine.errors import InputError
from pyengine.host.arcade import class_at, class_files, with_arcade
from pyengine.host.contents import Files, read
from pyengine.host.own_work import is_lesson_file, level_files, with_own, with_own_lessons

# Our own table, because on Windows `mimetypes` reads the registry and can be wrong.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".woff2": "font/woff2",
}
HOST_HEADER = re.compile(r"(?:\[(?P<ipv6>[\da-f:.]+)\]|(?P<name>[\w.-]+?)\.?)(?::\d*)?")

RELOAD_SCRIPT = """<script>
  (async function watch() {
    const now = await fetch("version").then((answer) => answer.text(), () => null);
    if (now && now !== "%s") location.reload();
    else setTimeout(watch, 500);
  })();
</script>"""


class Server(ThreadingHTTPServer):
    request_queue_size = 256
    allow_reuse_address = sys.platform != "win32"  # there it would let two servers share a port

    def __init__(
        self, files: Callable[[], Files], host: str, port: int, private: bool = False
    ) -> None:
        """`private` files are an author's own, which only `host` can make public."""
        self.files = files
        self._host = host.lower().removesuffix(".")
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            super().__init__((host, port), Handler)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise InputError(
                    f"port {port} is already in use. "
                    f"Stop the other program, or choose another: --port {port % 65535 + 1}"
                ) from None
            raise InputError(
                f"cannot listen on {host} port {port} ({error.strerror}). Check --host and --port."
            ) from None
        self._address = ip_address(str(self.server_address[0]))
        # A frame with sandbox="allow-scripts" can fetch only what any web page may read.
        self.is_public = not (private and self._address.is_loopback)

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer would look up our name, which is slow offline

    def handle_error(self, request: object, client_address: object) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # that is only a closed tab
            print(f"A request failed: {sys.exception()}", file=sys.stderr)

    def accepts_host(self, header: str) -> bool:
        """On loopback, only names of this computer are answered.

        Any web site can point its own name at 127.0.0.1 (DNS rebinding). The browser would then
        let that site's scripts read our files. The Host header shows which name was used.
        """
        if not self._address.is_loopback:
            return True  # a class may know this computer by any name
        if not (host := HOST_HEADER.fullmatch(header.strip().lower())):
            return False
        name = host["ipv6"] or host["name"]
        try:
            return ip_address(name).is_loopback
        except ValueError:
            return name in ("localhost", self._host) or name.endswith(".localhost")

    @property
    def url(self) -> str:
        host = str(self._address)
        return self._url_at({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host))

    def start_message(self) -> str:
        """Where to play: on this computer, and on the others if they may connect."""
        here = f"Play at {self.url}  (Ctrl+C stops)"
        if not self._address.is_unspecified:
            return here
        if others := [self._url_at(host) for host in own_addresses()]:
            return f"{here}\nOthers on this network can open {' or '.join(others)}"
        return f"{here}\nOthers can use this computer's network address in its place."

    def _url_at(self, host: str) -> str:
        port = self.server_address[1]
        return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


class Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"

    def do_GET(self) -> None:
        if not self.server.accepts_host(self.headers.get("Host", "")):
            advice = f"Open {self.server.url}, or allow other names with --host 0.0.0.0"
            self.send_error(HTTPStatus.FORBIDDEN, "Unknown host name", advice)
            return
        path = unquote(self.path.partition("?")[0]).removeprefix("/") or "index.html"
        try:
            body = read(self.server.files()[path])
        except (KeyError, OSError):
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        self.send_response(HTTPStatus.OK)
        media_type = MEDIA_TYPES.get(PurePosixPath(path).suffix, "application/octet-stream")
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(len(body)))
        forever = path.startswith("assets/")  # their names change with their contents
        self.send_header("Cache-Control", "max-age=31536000, immutable" if forever else "no-cache")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def end_headers(self) -> None:
        if self.server.is_public:
            self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def do_HEAD(self) -> None:
        self.do_GET()

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal quiet."""


class Preview:
    """Live reload: the page polls `version`, which changes when one of the files is saved."""

    def __init__(self, site: Files, path: Path) -> None:
        self._site = site
        self._path = path
        self._with_own = with_own_lessons if is_lesson_file(path) else with_own
        self._watched = level_files
        if class_at(path):
            self._with_own, self._watched = with_arcade, class_files
        self._files = self._with_own(site, path)
        self._version = self._version_on_disk()
        self._lock = Lock()

    def files(self) -> Files:
        # An editor may be halfway through saving. Then we serve the files that we had.
        with self._lock, suppress(OSError):
            try:
                if (version := self._version_on_disk()) != self._version:
                    self._version = version
                    self._files = self._with_own(self._site, self._path, check=False)
                    self._version = self._version_on_disk()
            except InputError as error:
                print(f"pyengine: {error}", file=sys.stderr)
        page = read(self._files["index.html"]) + (RELOAD_SCRIPT % self._version).encode()
        return self._files | {"index.html": page, "version": self._version.encode()}

    def _version_on_disk(self) -> str:
        own = (file for name, file in self._files.items() if name not in self._site)
        watched = {*self._watched(self._path), *own}
        times = sorted(
            (f, f.stat().st_mtime_ns) for f in watched if isinstance(f, Path) and f.exists()
        )
        return str(crc32(repr(times).encode()))


def own_addresses() -> list[str]:
    """This computer's addresses on the network, found without contacting any other computer."""
    addresses = map(IPv4Address, _interface_addresses())
    return [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]


if sys.platform == "win32":

    def _interface_addresses() -> list[str]:
        """Windows answers for its own name by itself."""
        with suppress(OSError):
            return socket.gethostbyname_ex(socket.gethostname())[2]
        return []

else:
    import fcntl

    GET_ADDRESS = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR; macOS and BSD

    def _interface_addresses() -> list[str]:
        """Ask the system about each one. The answer is a `struct ifreq`: 16 bytes of name, then a
        `sockaddr_in`, whose address is 4 bytes in."""
        found = []
        with socket.socket(type=socket.SOCK_DGRAM) as handle:
            for _, name in socket.if_nameindex():
                with suppress(OSError):  # it has no address
                    answer = fcntl.ioctl(handle, GET_ADDRESS, struct.pack("40s", name.encode()))
                    found.append(socket.inet_ntoa(answer[20:24]))
        return found
