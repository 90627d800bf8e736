"""People who play on a fake page, share their runs, and open each other's links."""

from math import cos, pi, sin
from random import Random
from urllib.parse import parse_qsl, urlsplit

from pyengine.bridge.input import ScriptedInput
from pyengine.bridge.share import Sharing
from pyengine.host.contents import finish_at_once
from pyengine.publish.offer import Offer, files_in, gather
from tests.bridge.fake_page import SHORT_CAMPAIGN, FakePage


def run_link(page, name=""):
    """What the Share dialog gives."""
    offer = page.facts["offers"][0]
    files = finish_at_once(gather(offer["files"], page.site))
    shared = Offer(offer["page"], "", offer["query"], files)
    return Sharing(shared, page.site, "https://school.example/games/").run_link(name, offer["run"])


def opened(link, files=SHORT_CAMPAIGN, **more):
    parts = urlsplit(link)
    query = dict(parse_qsl(f"{parts.query}&{parts.fragment}"))
    carried = files_in(query.pop("files")) if "files" in query else {}
    return FakePage(files | {f"dropped/{n}": data for n, data in carried.items()}, **query | more)


def win_after(page, wait):
    """Hop, wait this many frames of 50 ms, and then walk straight on."""
    page.command("restart" if page.facts["state"] == "over" else "play")
    page.frame(50, pressed=["Space"])
    for _ in range(wait):
        page.frame(50)
    page.win()
    return page


def play_script(page, ticks):
    """As if a person had pressed these controls, and then nothing until the end."""
    page.command("play")
    loop = page.session.flow.loop
    loop.source = ScriptedInput(iter(ticks))
    while not loop.game.result:
        loop.tick(1)
    page.frame()
    return page


class Hand:
    """A hand that never rests: one stroke after another, each with a bell-shaped speed, and tremor.

    `reach` is the size of a usual stroke, across and down. `place` is a function of time in ms.
    """

    def __init__(self, seed, reach):
        self._random, self._reach = Random(seed), reach
        self._start, self._length, self._from, self._to = 0, 0, (0, 0), (0, 0)

    def place(self, time):
        random = self._random
        while time >= self._start + self._length:
            self._start, self._length = self._start + self._length, random.uniform(150, 700)
            self._from, self._to = self._to, [random.gauss(0, size) for size in self._reach]
        part = (1 - cos(pi * (time - self._start) / self._length)) / 2
        return [
            a + (b - a) * part + size / 200 * (sin(time / 17) + random.gauss(0, 0.5))
            for a, b, size in zip(self._from, self._to, self._reach, strict=True)
        ]


def busy_reports(device, rate, seconds=120):
    """Uneven frames of someone who looks and steers all the time: each one's ms, and its input."""
    random, time, before, held = Random(rate), 0.0, (0, 0), {"KeyW"}
    look = Hand(1, {"mouse": (400, 80), "touch": (150, 40), "pad": (0.6, 0.25)}[device])
    thumb = Hand(2, (0.5, 0.3))
    while time < 1000 * seconds:
        ms = 1000 / rate * random.uniform(0.75, 1.25) * (3 if random.random() < 0.03 else 1)
        time += ms
        place = look.place(time // 8 * 8)  # a cheap mouse reports 125 times a second
        right, down = thumb.place(time)
        stick = [max(-1, min(1, n)) for n in (right, down - 0.6)]
        if random.random() < ms / 300:  # a key goes up or down, three times a second
            held ^= {random.choice(["KeyW", "KeyA", "KeyD", "Space"])}
        if device == "pad":
            report = {"aim": [max(-1, min(1, n)) for n in place], "stick": stick}
        else:
            moved = [round(a) - round(b) for a, b in zip(place, before, strict=True)]
            report = {"mouse": moved} if device == "mouse" else {"drag": moved, "stick": stick}
        before = place
        yield ms, report | {"held": list(held if device == "mouse" else held & {"Space"})}
