"""What each screen says and offers, as plain data for web/js/menu.js to lay out."""

from collections.abc import Sequence
from typing import TypedDict

from pyengine.bridge.flow import Flow
from pyengine.bridge.records import RANGES
from pyengine.bridge.report import Device
from pyengine.games.game import Counter
from pyengine.words import Text, clock, say, tenths


class Setting(TypedDict):
    name: str
    value: float
    range: tuple[float, float] | None  # None for a switch


class Menu(TypedDict, total=False):
    name: str
    title: Text
    lines: Sequence[Text]
    head: Sequence[Text]  # of the table
    rows: Sequence[Sequence[Text]]
    settings: Sequence[Setting]
    buttons: Sequence[tuple[str, Text]]  # the command and label of each; Enter presses the first
    escape: str  # the command for the Esc key
    figure: Text  # one large number, under the title
    aside: (
        bool  # it leaves room for the game, and a tap there or a game key presses its first button
    )


BACK: Menu = {"buttons": [("back", say("menu.back"))], "escape": "back"}


def menu(flow: Flow, device: Device) -> Menu | None:
    if flow.sheet == "instructions":
        return _instructions(flow, device) | BACK
    if flow.sheet == "settings":
        return _settings(flow) | BACK
    over = _score if flow.options.kind.arcade else _results
    screens = {"menu": _main, "paused": _paused, "over": over}
    return screens[flow.state](flow) if flow.state in screens else None


def title(flow: Flow) -> Text:
    return flow.round.title if flow.round.about else say(f"{flow.options.kind.name}.title")


def figure(counter: Counter) -> Text:
    if counter.total is None:
        return str(counter.value)
    return say("counter.share", value=counter.value, total=counter.total) if counter.total else "-"


def _buttons(*commands: str) -> list[tuple[str, Text]]:
    return [(command, say(f"menu.{command}")) for command in commands]


def _main(flow: Flow) -> Menu:
    game = flow.options.kind.name
    screen: Menu = {"name": "main", "title": title(flow)}
    if flow.results:
        first = [("play", say("menu.continue")), *_buttons("restart")]
        lines: list[Text] = [say("menu.next", title=flow.round.title)]
        screen |= _table(flow)
    else:
        first = [("play", say("menu.start"))]
        lines = [flow.round.about or say(f"{game}.tagline")]
    if flow.options.kind.arcade:
        screen["aside"] = True
        lines += _best_score(flow)
    screen["lines"] = [*lines, *flow.round.notes]
    screen["buttons"] = [*first, *_buttons("instructions", "settings"), *_way_home(flow)]
    return screen


def _way_home(flow: Flow) -> list[tuple[str, Text]]:
    return _buttons("home") if flow.options.offer_home else []


def _best_score(flow: Flow) -> list[Text]:
    best = flow.records.best(flow.round)
    return [say("menu.best", score=best.score)] if best else []


def _score(flow: Flow) -> Menu:
    return _results(flow) | {
        "name": "score",
        "figure": str(flow.results[-1].score),
        "lines": [say("menu.new-best")] if flow.new_best else _best_score(flow),
        "aside": True,
    }


def _paused(flow: Flow) -> Menu:
    others = _buttons("retry", "instructions", "settings", "leave")
    return {
        "name": "paused",
        "title": say("menu.paused"),
        "lines": [flow.round.title],
        "buttons": [("play", say("menu.resume")), *others],
    }


def _results(flow: Flow) -> Menu:
    screen: Menu = {
        "name": "results",
        "title": say("menu.won" if flow.results[-1].won else f"{flow.options.kind.name}.lost"),
        "lines": [say("menu.new-best")] if flow.new_best else [],
        "buttons": [("restart", say("menu.again")), *_buttons("leave"), *_way_home(flow)],
    }
    return screen if flow.options.kind.arcade else screen | _table(flow)


def _table(flow: Flow) -> Menu:
    """A row for each round played, and their sum."""
    results = flow.results
    rows: list[list[Text]] = []
    for round_, result in zip(flow.rounds, results, strict=False):
        best = flow.records.best(round_)
        times = (clock(result.seconds), clock(best.seconds) if best else "")
        rows.append([round_.title, *map(figure, result.counters), *times])
    if len(results) > 1:
        columns = zip(*(result.counters for result in results), strict=False)
        sums = [
            Counter("", sum(c.value for c in column), sum(c.total or 0 for c in column))
            for column in columns
        ]
        seconds = clock(sum(tenths(result.seconds) for result in results) / 10)  # as shown
        rows.append([say("table.total"), *map(figure, sums), seconds, ""])
    labels = [say(f"counter.{counter.name}") for counter in results[0].counters]
    return {
        "head": [say("table.level"), *labels, say("table.time"), say("table.best")],
        "rows": rows,
    }


def _instructions(flow: Flow, device: Device) -> Menu:
    kind = flow.options.kind
    return {
        "name": "instructions",
        "title": say("menu.instructions"),
        "lines": [flow.round.about or say(f"{kind.name}.goal")],
        "rows": [[say(f"help.{topic}"), say(f"help.{topic}.{device}")] for topic in kind.topics],
    }


def _settings(flow: Flow) -> Menu:
    values = vars(flow.records.settings)
    return {
        "name": "settings",
        "title": say("menu.settings"),
        "settings": [
            {"name": name, "value": value, "range": RANGES.get(name)}
            for name, value in values.items()
            if name == "volume" or flow.options.kind.pointer == "look"
        ],
    }
