"""The text and buttons of each menu, as plain data for web/js/player/menu.js to lay out."""

from functools import reduce

from pyengine.bridge.player.flow import Flow
from pyengine.bridge.player.level_menu import confirm_restart, level_menu
from pyengine.bridge.player.menu_parts import (
    Button,
    Menu,
    can_choose,
    command_buttons,
    home_button,
    is_graded,
    link_button,
    link_buttons,
    medal_row,
    share_buttons,
)
from pyengine.bridge.player.race_buttons import file_button, race_buttons
from pyengine.bridge.player.result_menus import (
    best_lines,
    result_menu,
    results_table,
    to_beat_lines,
)
from pyengine.bridge.player.settings_menu import settings_menu
from pyengine.games.catalogue import Link
from pyengine.games.controls import Device
from pyengine.level.generator import random_seed
from pyengine.words import Text, say


def menu(flow: Flow, device: Device) -> Menu | None:
    """The menu to show now. There is none during play."""
    if flow.submenu == "restart":
        return confirm_restart(flow)
    if flow.submenu:
        submenus = {"settings": settings_menu, "levels": level_menu, "form": _form}
        submenu = (
            submenus[flow.submenu](flow)
            if flow.submenu in submenus
            else _instructions(flow, device)
        )
        buttons = list(submenu.get("buttons", ()))
        buttons += [] if "back" in dict(buttons) else command_buttons("back")
        return submenu | {"name": flow.submenu, "buttons": buttons, "escape": "back"}
    screens = {"menu": _main, "paused": _paused, "won": result_menu, "over": result_menu}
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
        screen |= results_table(flow, list(flow.results)[-1:])
    elif len(flow.rounds) == 1 and info.opens:
        lines = [flow.round.title]
    is_alone = len(flow.rounds) == 1 and not flow.grades
    if is_alone and info.win_points:
        screen["medals"] = medal_row(flow.round, flow.medals.earned(flow.round))
    best = best_lines(flow) if info.arcade or flow.round.about or is_alone else ()
    screen["lines"] = [*lines, *to_beat_lines(flow), *best, *flow.round.notes]

    screen["buttons"] = [
        ("play", _play_label(flow)),
        *race_buttons(flow),
        *file_button(flow),
        *(_other_levels(flow) if can_choose(flow) else ()),
        *link_buttons(flow),
        *(command_buttons("instructions") if flow.may_run else ()),  # only the game knows its keys
        *command_buttons("settings"),
        *share_buttons(flow),
        *home_button(flow),
    ]
    return screen


def _play_label(flow: Flow) -> Text:
    if flow.options.watches_run:
        return say("menu.watch-run")
    if flow.options.run and not flow.options.demo:
        return say("menu.race-run")
    return say("menu.continue" if flow.results else "menu.start")


def _other_levels(flow: Flow) -> list[Button]:
    info = flow.options.info
    buttons = command_buttons("levels") if info.opens else []
    if not is_graded(flow):
        opened = {"game", *flow.round.query}  # no link leads to the kind of level that is open
        buttons += [link_button(link) for link in info.links if link.query.keys() - opened]
        buttons += [("form", info.form.link.label)] if info.form else []
    return buttons


def _paused(flow: Flow) -> Menu:
    others = [
        *link_buttons(flow),
        *command_buttons("retry", "instructions", "settings"),
        *share_buttons(flow),
        *command_buttons("leave"),
        *(home_button(flow) if flow.round.about else ()),  # an author's game may be in an arcade
    ]
    return {
        "name": "paused",
        "title": say("menu.paused"),
        "lines": [flow.round.title],
        "buttons": [("play", say("menu.resume")), *others],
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


def _form(flow: Flow) -> Menu:
    assert flow.options.info.form
    link, fields = flow.options.info.form
    last = flow.records.form_values()
    values = [random_seed() if f.value is None else last.get(f.name, f.value) for f in fields]
    return {
        "title": link.label,
        "fields": [f._replace(value=value) for f, value in zip(fields, values, strict=True)],
        "buttons": [link_button(Link(say("menu.start"), {**link.query, "play": "1"}))],
    }
