"""A fake of the player's page, so that the bridge can be tested under CPython."""

import gc
import json
from unittest.mock import patch
from urllib.parse import unquote

from pyengine.bridge.calls import call
from pyengine.bridge.frame import Heap
from pyengine.bridge.input import ScriptedInput
from pyengine.bridge.player.page import Session
from pyengine.bridge.sandbox.worker import GameWorker
from pyengine.errors import InputError, from_page
from pyengine.host.contents import LocalSite, finish_at_once, site_files
from tests.browser.harness import as_files
from tests.levels import LEVELS, document, item
from tests.translations import in_english


def answer_to(target, path, *values):
    """Calls a method as web/js/runtime/calls.js does. A problem is raised, in English."""
    reply = call(target, path, *map(json.dumps, values))
    reply = json.loads(reply if isinstance(reply, str) else finish_at_once(reply))
    if "problem" in reply:
        raise InputError(from_page(reply["problem"]))
    return reply["answer"]


class Storage(dict):
    def read(self, key):
        return self.get(key, "")

    def write(self, key, text):
        self[key] = text
        return True

    def remove(self, key):
        self.pop(key, None)

    def keys(self, prefix=""):
        return [key for key in self if key.startswith(prefix)]


class Gradebook:
    """`resume` is the text kept last, and `others` came from the LMS or another tab."""

    def __init__(self, assignment="game=maze", target=0, resume="", pass_mark=70):
        self.assignment, self.target, self.resume = assignment, target, resume
        self.pass_mark = pass_mark
        self.others, self.reports = [], []

    def resumes(self):
        return [text for text in (*self.others, self.resume) if text]

    def report(self, score, status):
        self.reports.append((score, status))

    def keep(self, text):
        assert text.isascii() and len(text) <= 4095
        self.resume = text
        return True


SHORT_CAMPAIGN = {
    "levels/campaign.json": {"format": 1, "levels": ["one", "two"]},
    "levels/one.json": document(title="One", coins=[item(0, -100)], finish=[item(0, -200)]),
    "levels/two.json": document(title="Two", coins=[item(900, 0)], finish=[item(0, -350)]),
}
LONG_CAMPAIGN = SHORT_CAMPAIGN | {
    "levels/campaign.json": {"format": 1, "levels": ["one", "two", "three"]},
    "levels/three.json": document(title="Three", finish=[item(0, -150)]),
}


def local_site(documents):
    """The built-in levels, and these files beside or in place of them."""
    built_in = {f"levels/{name}": file for name, file in site_files(LEVELS).items()}
    return LocalSite(built_in | {unquote(name): data for name, data in as_files(documents).items()})


MANIFEST = {"own/game.json": {"script": "own/mine.py", "files": {}, "wheels": []}}


def own_page(source, files=None, **more):
    """An author's game, whose first lines are written already."""
    script = f"from pyengine import *\nscene = Scene()\n{source}\n".encode()
    return FakePage(MANIFEST | {"own/mine.py": script} | (files or {}), game="own", **more)


class FakePage:
    def __init__(self, files=SHORT_CAMPAIGN, storage=None, gradebook=None, **query):
        self.storage = Storage() if storage is None else storage
        self.site = site = local_site(files)
        self.session = finish_at_once(
            Session.open({"game": "maze"} | query, site, self.storage, gradebook)
        )
        self.time = 0.0
        self.facts, self.events, self.printed = {}, [], ""
        self.worker = self.heap = self.job = None  # of an author's game
        self.is_slow = False  # whether its jobs wait until the test calls `answer`
        self.frame()

    def frame(self, ms=0.0, **report):
        self.time += ms
        still = {name: [0, 0] for name in ("mouse", "drag", "stick", "aim")}
        still |= {
            "held": [],
            "pressed": [],
            "commands": [],
            "device": "keys",
            "reduced_motion": False,
        }
        still |= {"time": self.time, "size": [1200, 800], "chromium": True}
        return self._apply(answer_to(self.session, "frame", still | report))

    def answer(self, outcome=None):
        """The sandbox does its job, or else gives this outcome."""
        job, self.job = self.job, None
        if outcome is None:
            with patch("pyengine.bridge.sandbox.worker.heap", self.heap):
                outcome, _drawing = self.worker.run(job).split("\n")
            gc.unfreeze()  # a real sandbox cannot freeze the objects of the page, or of pytest
        return self._apply(answer_to(self.session, "receive", outcome))

    def _apply(self, batch):
        self.facts |= batch
        self.events += batch.get("events", [])
        self.printed += batch.get("printed", "")
        if "error" in batch:
            raise InputError(in_english(batch["error"]["words"]))
        if not (sandbox := batch.get("sandbox")):
            return batch
        if "files" in sandbox:
            self.worker, self.heap = GameWorker(), Heap()  # each game gets a new Python
            finish_at_once(self.worker.load(sandbox["files"]))
        self.job = sandbox["job"]
        if self.is_slow:
            return batch
        batch |= self.answer()
        return batch | self.frame() if "files" in sandbox else batch  # which starts its clock

    def command(self, name, value=0):
        return self.frame(commands=[[name, value]])

    def win(self, **report):
        self.command("play")
        flow = self.session.flow
        if (
            flow.options.info.pointer == "swipe" and not flow.options.info.arcade
        ):  # holding a key gets nowhere
            flow.loop.source = ScriptedInput(flow.options.info.autopilot(self.game, 0))
        for _ in range(1000):
            self.frame(50, **(report or {"held": ["KeyW"]}))
            if self.facts["state"] != "playing":
                return
        raise AssertionError("the round did not end")

    def win_level(self, number):
        self.command("round", number)
        self.win()

    def start_over(self):
        for command in ("levels", "restart", "erase", "pause", "leave"):
            self.command(command)

    @property
    def won(self):
        """The numbers of the levels won in the campaign now being played."""
        return sorted(self.session.flow.results)

    @property
    def game(self):
        return (self.worker or self.session.flow).loop.game

    @property
    def buttons(self):
        return [label["key"].removeprefix("menu.") for _, label in self.facts["menu"]["buttons"]]

    @property
    def results(self):
        return [event for event in self.events if event["type"] == "result"]
