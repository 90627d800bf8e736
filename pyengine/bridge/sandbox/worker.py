"""The sandbox's end of an author's game. web/js/sandbox/python.worker.js calls `load`, then `run`.

The game can read and change all of this, so the page relies on none of it.
"""

import gc
import importlib
import io
import json
import sys
from base64 import b64decode
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from pyengine.api.game import OwnGame
from pyengine.bridge.diff import FrameDiff
from pyengine.bridge.frame import HIGH_GC_THRESHOLD, GameLoop, ReplayLoop, heap
from pyengine.bridge.input import HumanInput
from pyengine.bridge.player.records import Settings
from pyengine.bridge.sandbox.outcome import MAX_LABEL, MAX_LABELS, MAX_NOTES, MAX_PRINTED, MAX_TEXT
from pyengine.errors import InputError, at_place, for_page
from pyengine.games.game import Frame
from pyengine.games.replay import Replay
from pyengine.games.sound import Sound
from pyengine.words import say

ELLIPSIS = "\n…\n"

_to_json = json.JSONEncoder(separators=(",", ":")).encode


class GameWorker:
    """Plays one game."""

    def __init__(self, restart_watchdog: Callable[[], object] = lambda: None) -> None:
        self._restart_watchdog = restart_watchdog
        self._start: Mapping[str, Any] = {}
        self.loop: GameLoop | None = None
        self._settings = Settings()
        self._diff = FrameDiff()
        self._printed = PrintBuffer()
        self._wheel_error: InputError | None = None
        self._replay: Replay | None = None

    async def load(self, text: str) -> None:
        """Take the game's files. None of the author's code runs yet."""
        gc.set_threshold(HIGH_GC_THRESHOLD)  # in play too: the usual one costs a large scene 10%
        self._start = json.loads(text)
        if self._start["replay"]:  # a long one takes more time than the watchdog would allow
            name, data = self._start["replay"]
            self._replay = Replay.read(b64decode(data), name)
        try:
            await install_wheels(_decoded(self._start["wheels"]))
        except ValueError as error:
            self._wheel_error = InputError(at_place("WHEELS", str(error)))

    def run(self, text: str) -> str:
        """Gives two lines of JSON: the outcome for the page, and the drawing for the frame."""
        outcome: dict[str, Any]
        drawing: dict[str, Any] = {}
        try:
            with redirect_stdout(self._printed), redirect_stderr(self._printed):
                outcome, drawing = self._frame(json.loads(text))
        except InputError as error:
            outcome = {"error": for_page(error.message)}
        except KeyboardInterrupt:  # the watchdog ran out between two of the author's lines
            stopped = say("mistake.game-endless")
            outcome = {"error": say("mistake.in-file", file="step()", mistake=stopped, below="")}
        return f"{_to_json(outcome | {'printed': self._printed.take()})}\n{_to_json(drawing)}"

    def _frame(self, job: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
        loop = self.loop = self.loop or self._set_up()
        sounds = self._play(loop, job["play"]) if "play" in job else []
        self._restart_watchdog()  # the time for drawing is not the author's
        frame = loop.show(job["report"], job["cover"], job["detail"])
        heap.freeze_if_new(loop)
        outcome = self._diff.values(_values(loop, frame)) | {"sounds": _first_notes(sounds)}
        pictures = self._diff.pictures(frame.pictures)
        return outcome, {"stage": self._diff.stage(frame.stage), "pictures": pictures}

    def _set_up(self) -> GameLoop:
        if self._wheel_error:
            raise self._wheel_error
        start = self._start
        source, files = b64decode(start["source"]), _decoded(start["files"])
        game = OwnGame(source, start["name"], start["seed"], files)
        if self._replay:
            return ReplayLoop(game, self._replay.for_actions(game.input_map.names))
        person = HumanInput(lambda: game.input_map, self._settings, rounded=False)
        return GameLoop(game, person, recorded=False)

    def _play(self, loop: GameLoop, play: Mapping[str, Any]) -> list[Sound]:
        """Reports that have waited give their keys and movements, and the latest gives the time."""
        self._settings.sensitivity, self._settings.invert = play["sensitivity"], play["invert"]
        if play["clock_was_stopped"]:
            loop.stop_clock()
        *earlier, latest = play["reports"]
        for report in earlier:
            loop.source.update(report, 0)
        return loop.advance(latest, play["speed"])


def _values(loop: GameLoop, frame: Frame) -> dict[str, Any]:
    """What the page keeps until it changes. remote.py reads it."""
    game = loop.game
    assert isinstance(game, OwnGame)
    result, labels = game.result, list(frame.labels.items())[:MAX_LABELS]
    title, about = game.heading()
    return {
        "title": title[:MAX_TEXT],
        "about": about[:MAX_TEXT],
        "result": result and (result.won, result.score, result.seconds, result.message[:MAX_TEXT]),
        "input": game.input_needs,
        "crosshair": loop.crosshair,
        "seconds": frame.seconds,
        "notice": str(frame.notice or "")[:MAX_TEXT],
        "labels": [(name[:MAX_LABEL], value[:MAX_LABEL]) for name, value in labels],
        "replay_end": loop.replay_end,
    }


def _first_notes(sounds: Sequence[Sound]) -> list[Sound]:
    """Each sound once, and no more notes than the page accepts."""
    kept, room = [], MAX_NOTES
    for sound in dict.fromkeys(sounds):
        if notes := sound[:room]:
            kept.append(notes)
            room -= len(notes)
    return kept


def _decoded(files: Mapping[str, str]) -> dict[str, bytes]:
    return {name: b64decode(text) for name, text in files.items()}


async def install_wheels(wheels: Mapping[str, bytes]) -> None:
    """`pyengine serve` and `export` put micropip, the installer, among a game's wheels.

    A project from a link has no installer. Python then imports from its wheels as they are.
    """
    if not wheels:
        return
    folder = Path(mkdtemp())  # in Pyodide's own file system
    for name, data in wheels.items():
        (folder / name).write_bytes(data)
    installer = next(folder.glob("micropip-*"), None)
    if not installer:
        sys.path += [str(folder / name) for name in wheels]
        return
    sys.path.append(str(installer))
    others = [f"emfs:{folder / name}" for name in wheels if name != installer.name]
    await importlib.import_module("micropip").install(others, deps=False)


class PrintBuffer(io.TextIOBase):
    """The game's sys.stdout. Of a flood of prints it keeps the start and the end."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._text = ""

    def write(self, text: str) -> int:
        self._text += text
        if len(self._text) > 2 * MAX_PRINTED:
            self._shorten()
        return len(text)

    def reconfigure(self, **_options: object) -> None:
        """Programs written on Windows call this before they print their own alphabet."""

    def take(self) -> str:
        if len(self._text) > MAX_PRINTED:
            self._shorten()
        text, self._text = self._text, ""
        return text

    def _shorten(self) -> None:
        half = (MAX_PRINTED - len(ELLIPSIS)) // 2
        self._text = self._text[:half] + ELLIPSIS + self._text[-half:]
