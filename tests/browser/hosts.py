"""Stand-ins for other people's servers and pages, as strict as real ones."""

import json
from collections import defaultdict
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path, PurePosixPath
from threading import Thread
from urllib.parse import unquote, urlsplit
from zipfile import ZipFile

from pyengine.host.cli import main
from pyengine.host.contents import read

# Moodle knows neither .wasm nor .mjs. Any ending that is not here is application/octet-stream.
MOODLE_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "application/x-javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
GOOGLE_SITES = (
    "allow-scripts allow-popups allow-forms allow-same-origin allow-popups-to-escape-sandbox "
    "allow-downloads"
)
LATE_API = """let api; Object.defineProperty(window, "API", {
  get: () => (window.arrived ? api : undefined), set(given) { api = given; } });"""
NO_ANSWER = object()
LMS_FILES = {
    "scorm-again.js": Path(__file__).parents[2] / "web/node_modules/scorm-again/dist/scorm12.js",
    "lms.js": Path(__file__).with_name("lms.js"),
}


@contextmanager
def like_moodle(files, take=None):
    """Serves with Moodle's types and no CORS headers. `take` is given each POST.

    It says whether it accepts that, or gives NO_ANSWER to cut the connection.
    """

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            path = unquote(urlsplit(self.path).path[1:])
            kind = MOODLE_TYPES.get(PurePosixPath(path).suffix, "application/octet-stream")
            self.answer(*((200, kind, read(files[path])) if path in files else (404, kind, b"")))

        def do_HEAD(self):
            self.answer(200, "text/html", b"")

        def do_POST(self):
            taken = take(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            if taken is not NO_ANSWER:
                self.answer(200, "text/plain", b"true" if taken else b"Please log in.")

        def answer(self, status, kind, body):
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("X-Content-Type-Options", "nosniff")
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def page_of(*markup):
    return "".join(["<!doctype html><link rel=icon href=data:,>", *markup]).encode()


def frame(address, sandbox=None, width=420, height=400):
    restricted = f'sandbox="{sandbox}"' if sandbox else ""
    return f'<iframe src="{address}" width={width} height={height} {restricted}></iframe>'


def exported(folder, *arguments):
    """The files of a SCORM package."""
    assert main(["export", *arguments, "--format", "scorm", "-o", str(folder / "out.zip")]) == 0
    with ZipFile(folder / "out.zip") as package:
        return {name: package.read(name) for name in package.namelist()}


class Lms:
    """The server's side of Moodle: each pupil's attempts, and a page that launches the package."""

    def __init__(self, package):
        self.files = dict(LMS_FILES)
        self.upload(package)
        self.attempts = defaultdict(lambda: [{}])  # by activity and pupil
        self.commits = []  # those that it has stored
        self.reachable = True
        self._login, self._logged_in = 0, None

    def upload(self, package, activity="package"):
        self.files |= {f"{activity}/{name}": data for name, data in package.items()}

    def serving(self, files):
        return like_moodle(files, self._take)

    def log_out(self):
        """A page from before stays refused, even after the next login."""
        self._logged_in = None

    def launch(self, player, pupil="pupil-1", activity="package", address=None, keeps=True, **size):
        """Moodle opens a finished attempt for no credit, but stores its commits. Others may not."""
        player.page.goto("about:blank")
        if self._logged_in != pupil:
            self._login, self._logged_in = self._login + 1, pupil
        record = self.record(pupil, activity)
        is_finished = record.get("cmi.core.lesson_status") in ("passed", "failed", "completed")
        given = {
            "cmi.core.student_id": pupil,
            "cmi.core.student_name": pupil.title().replace("-", ", "),
            "cmi.core.credit": "credit" if keeps and not is_finished else "no-credit",
        }
        attempt = len(self.attempts[activity, pupil]) - 1
        session = [self._login, activity, pupil, attempt if keeps else None]
        launch = json.dumps({"record": record | given, "login": self._login, "session": session})
        self.files["player.html"] = page_of(
            "<script src=scorm-again.js></script>",
            f"<script type=application/json id=launch>{launch}</script>",
            "<script src=lms.js></script>",
            frame(address or f"{activity}/index.html", **size),
        )
        player.page.goto(player.site + "player.html")
        player.frame = player.page.frames[1]

    def record(self, pupil="pupil-1", activity="package"):
        return self.attempts[activity, pupil][-1]

    def start_new_attempt(self, pupil="pupil-1", activity="package"):
        self.attempts[activity, pupil].append({})

    def grade(self, pupil="pupil-1", activity="package"):
        record = self.record(pupil, activity)
        return record.get("cmi.core.lesson_status"), record.get("cmi.core.score.raw")

    def _take(self, commit):
        login, activity, pupil, attempt = commit["session"]
        if not self.reachable:
            return NO_ANSWER
        if (login, pupil) != (self._login, self._logged_in):
            return False
        if attempt is not None:
            self.attempts[activity, pupil][attempt] |= commit["changes"]
            self.commits.append(commit["changes"])
        return True
