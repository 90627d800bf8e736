"""The text and buttons of each menu, as plain data for web/js/player/menu.js to lay out."""

from collections.abc import Sequence
from functools import reduce
from typing import TypedDict
from urllib.parse import urlencode

from pyengine.bridge.frame import counter_text
from pyengine.bridge.player.flow import Flow
from pyengine.bridge.player.records import RANGES
from pyengine.games.catalogue import Field, Link, Project
from pyengine.games.controls import Device
from pyengine.games.game import Counter, Result
from pyengine.level.generator import random_seed
from pyengine.words import Text, clock, say, tenths

# A command and a label. The page itself follows a command that is a ?query, or in main.js.
Button = tuple[str, Text]


class Menu(TypedDict, total=False):
    name: str
    title: Text
    figure: Text  # one large number, under the title
    lines: Sequence[Text]
    head: Sequence[Text]  # of the table
    rows: Sequence[Sequence[Text]]
    fields: Sequence[Field]
    buttons: Sequence[Button]  # Enter presses the first
    escape: str  # the command for the Esc key
    aside: bool  # it stands beside the game, and a tap there presses its first button
    confirm: bool  # it asks before something is erased, so a double click must not answer it


def menu(flow: Flow, device: Device) -> Menu | None:
    """The menu to show now. There is none during play."""
    if flow.submenu == "restart":
        return _confirm_restart(flow)
    if flow.submenu:
        submenus = {"settings": _settings, "levels": _levels, "form": _form}
        submenu = (
            submenus[flow.submenu](flow)
            if flow.submenu in submenus
            else _instructions(flow, device)
        )
        buttons = [*submenu.get("buttons", ()), *_buttons("back")]
        return submenu | {"name": flow.submenu, "buttons": buttons, "escape": "back"}
    over = _score if flow.options.info.arcade else _own_result if flow.round.about else _results
    screens = {"menu": _main, "paused": _paused, "over": over}
    return screens[flow.state](flow) if flow.state in screens else None


def title(flow: Flow) -> Text:
    return flow.round.title if flow.round.about else say(f"{flow.options.info.name}.title")


# The screens


def _main(flow: Flow) -> Menu:
    info = flow.options.info
    screen: Menu = {"name": "main", "title": title(flow), "aside": info.arcade}
    lines = [flow.round.about or say(f"{info.name}.tagline")]
    if flow.results:
        lines = [say("menu.next", title=flow.round.title)]
        screen |= _table(flow, list(flow.results)[-1:])
    elif len(flow.rounds) == 1 and info.opens:
        lines = [flow.round.title]
    best = _best(flow) if info.arcade or flow.round.about else ()
    screen["lines"] = [*lines, *_to_beat(flow), *best, *flow.round.notes]

    # A page that is embedded to show one level offers no other levels.
    can_choose = flow.options.offer_home or len(flow.rounds) > 1
    screen["buttons"] = [
        ("play", say("menu.continue" if flow.results else "menu.start")),
        *(_buttons("levels") if info.opens and can_choose else ()),
        *(
            [("form", info.form.link.label)]
            if info.form and can_choose and not _graded(flow)
            else ()
        ),
        *_links(flow),
        *(_buttons("instructions") if flow.may_run else ()),  # only the game knows its keys
        *_buttons("settings"),
        *_share_buttons(flow),
        *_home_button(flow),
    ]
    return screen


def _paused(flow: Flow) -> Menu:
    others = [
        *_links(flow),
        *_buttons("retry", "instructions", "settings"),
        *_share_buttons(flow),
        *_buttons("leave"),
        *(_home_button(flow) if flow.round.about else ()),  # an author's game may be in an arcade
    ]
    return {
        "name": "paused",
        "title": say("menu.paused"),
        "lines": [flow.round.title],
        "buttons": [("play", say("menu.resume")), *others],
    }


def _game_over(flow: Flow) -> Menu:
    """What the three screens of results share."""
    result = flow.results[flow.number]
    heading = say("menu.won" if result.won else f"{flow.options.info.name}.lost")
    return {
        "name": "results",
        "title": result.message or heading,
        "lines": [*_challenge_outcome(flow), *([say("menu.new-best")] if flow.new_best else [])],
        "buttons": [
            ("restart", say("menu.again")),
            *_links(flow),
            *_share_buttons(flow),
            *_buttons("leave"),
            *_home_button(flow),
        ],
    }


def _results(flow: Flow) -> Menu:
    return _game_over(flow) | _table(flow, sorted(flow.results))


def _own_result(flow: Flow) -> Menu:
    """An author's game may have a score or none, and its time matters only in a win."""
    result, screen = flow.results[flow.number], _game_over(flow)
    time = [say("menu.time", time=clock(result.seconds))] if result.won else []
    screen["lines"] = [*time, *screen["lines"], *([] if flow.new_best else _best(flow))]
    best = flow.records.best(flow.round)
    if result.score or (best and best.score):
        screen["figure"] = str(result.score)
    return screen


def _score(flow: Flow) -> Menu:
    return _game_over(flow) | {
        "name": "score",
        "figure": str(flow.results[flow.number].score),
        "lines": [
            *_challenge_outcome(flow),
            *([say("menu.new-best")] if flow.new_best else _best(flow)),
        ],
        "aside": True,
    }


# The submenus


def _instructions(flow: Flow, device: Device) -> Menu:
    input_map = flow.input_map
    own = [
        [line.what, reduce(lambda a, b: say("help.or", first=a, second=b), line.ways)]
        for line in input_map.instructions.get(device, ())
    ]
    topics = [[say(f"help.{topic}"), say(f"help.{topic}.{device}")] for topic in input_map.topics]
    return {
        "title": say("menu.instructions"),
        "lines": [flow.round.about or say(f"{flow.options.info.name}.goal")],
        "rows": own + topics,
    }


def _settings(flow: Flow) -> Menu:
    fields = [
        Field(name, value, (*RANGES[name], 0.1) if name in RANGES else None)
        for name, value in vars(flow.records.settings).items()
        if name == "volume" or flow.input_map.looks
    ]
    return {"title": say("menu.settings"), "fields": fields}


def _levels(flow: Flow) -> Menu:
    buttons = [(f"round {n}", _level_label(flow, n)) for n in range(len(flow.rounds))]
    if len(flow.rounds) == 1 and not flow.options.export:
        buttons.append(_link(Link(say("menu.built-in"), {"game": flow.options.info.name})))
    return {
        "title": say("menu.levels"),
        "lines": [] if _graded(flow) else [say(f"{flow.options.info.name}.drop")],
        "buttons": [
            *buttons,
            *(() if _graded(flow) else _buttons("file")),
            *(_buttons("restart") if flow.results else ()),
        ],
    }


def _level_label(flow: Flow, number: int) -> Text:
    """A graded activity shows the marks of this attempt, and not this browser's best times."""
    round_ = flow.rounds[number]
    if flow.grades:
        if (mark := flow.grades.marks().get(number)) is not None:
            return say("menu.level-mark", title=round_.title, mark=mark)
    elif best := flow.records.best(round_):
        return say("menu.level-won", title=round_.title, time=clock(best.seconds))
    return round_.title


def _confirm_restart(flow: Flow) -> Menu:
    return {
        "name": "restart",
        "title": say("menu.restart-question"),
        "lines": [
            say("menu.restart-erases", won=len(flow.results), total=len(flow.rounds)),
            say("menu.restart-keeps-marks" if flow.grades else "menu.restart-keeps-times"),
        ],
        "buttons": [("levels", say("menu.keep-progress")), *_buttons("erase")],
        "escape": "levels",
        "confirm": True,
    }


def _form(flow: Flow) -> Menu:
    assert flow.options.info.form
    link, fields = flow.options.info.form
    return {
        "title": link.label,
        "fields": [f if f.value is not None else f._replace(value=random_seed()) for f in fields],
        "buttons": [_link(Link(say("menu.start"), {**link.query, "play": "1"}))],
    }


# Their lines and tables


def _table(flow: Flow, numbers: list[int]) -> Menu:
    """A row for each of these rounds, and their sum."""
    results = [flow.results[number] for number in numbers]
    rows: list[list[Text]] = []
    for round_, result in zip((flow.rounds[n] for n in numbers), results, strict=True):
        best = flow.records.best(round_)
        if result.won and (not best or flow.records.beats(result, best)):
            best = result  # it was won on another computer
        times = (clock(result.seconds), clock(best.seconds) if best else "")
        rows.append([round_.title, *map(counter_text, result.counters), *times])
    if len(results) > 1:
        columns = zip(*(result.counters for result in results), strict=False)
        sums = [
            Counter("", sum(c.value for c in column), sum(c.total or 0 for c in column))
            for column in columns
        ]
        seconds = clock(sum(tenths(result.seconds) for result in results) / 10)  # as shown
        rows.append([say("table.total"), *map(counter_text, sums), seconds, ""])
    labels = [say(f"counter.{counter.name}") for counter in results[0].counters]
    return {
        "head": [say("table.level"), *labels, say("table.time"), say("table.best")],
        "rows": rows,
    }


def _best(flow: Flow) -> list[Text]:
    match flow.records.best(flow.round):
        case Result(True, 0, seconds):
            return [say("menu.best-time", time=clock(seconds))]
        case Result(True, score, seconds):
            return [say("menu.best-win", score=score, time=clock(seconds))]
        case Result(False, score) if score or flow.options.info.arcade:
            return [say("menu.best", score=score)]
    return []


def _to_beat(flow: Flow) -> list[Text]:
    if not (challenge := flow.options.challenge):
        return []
    score, seconds, lost = challenge
    if seconds is None:
        # Many games cannot be won, so a win is mentioned only where there is no score to speak of.
        return [say("menu.win-or-beat" if lost and score <= 0 else "menu.to-beat", score=score)]
    if not score:
        return [say("menu.only-time-to-beat", time=clock(seconds))]
    return [say("menu.time-to-beat", score=score, time=clock(seconds))]


def _challenge_outcome(flow: Flow) -> list[Text]:
    if not (challenge := flow.options.challenge):
        return []
    result = flow.results[flow.number]
    if challenge.is_beaten_by(result):
        return [say("menu.beaten")]
    needs_win = challenge.seconds is not None and not result.won
    return [say("menu.must-win" if needs_win else "menu.not-beaten"), *_to_beat(flow)]


# Their buttons


def _buttons(*commands: str) -> list[Button]:
    return [(command, say(f"menu.{command}")) for command in commands]


def _link(link: Link) -> Button:
    return (f"?{urlencode(link.query)}", link.label)


def _links(flow: Flow) -> list[Button]:
    return [] if _graded(flow) else [_link(link) for link in flow.round.links]


def _share_buttons(flow: Flow) -> list[Button]:
    is_authors = isinstance(flow.round.new_game, Project)
    if flow.options.export:  # it has no studio beside it, and code could give a test's answers away
        return _buttons("code") if is_authors and not _graded(flow) else []
    if is_authors:
        return _buttons("share", "code", "remix")
    return _buttons("share", "edit") if flow.options.info.editable else _buttons("share")


def _home_button(flow: Flow) -> list[Button]:
    """A frame or an export has no home page, so its button leads back to what it opened on."""
    if flow.options.offer_home:
        return _buttons("home")
    return [("return", say("menu.back"))] if flow.options.offer_back else []


def _graded(flow: Flow) -> bool:
    """This is a SCORM export, so only the teacher's choice of levels may be played."""
    return flow.options.export == "scorm"
