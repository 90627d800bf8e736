"""The Settings menu, and the music that it controls."""

from pyengine.bridge.player.flow import Flow
from pyengine.bridge.player.menu_parts import Menu, command_buttons
from pyengine.bridge.player.records import RANGES
from pyengine.games.catalogue import Field
from pyengine.games.music import Composition, compose
from pyengine.words import say

MUSIC_SETTINGS = {"top": "music", "frame": "frame_music"}  # by Options.page


def settings_menu(flow: Flow) -> Menu:
    """It has only the settings that make a difference to this game."""
    names = ["volume"]
    names += [name] if (name := _music_setting(flow)) else []
    names += ["sensitivity", "invert"] if flow.input_map.looks else []
    names += ["ghosts"] if flow.round.new_racer else []
    values = vars(flow.records.settings)
    fields = [Field(n, values[n], (*RANGES[n], 0.1) if n in RANGES else None) for n in names]
    if flow.options.page:
        fields.append(Field("language", None))  # the page knows the languages
    return {
        "title": say("menu.settings"),
        "fields": fields,
        "buttons": command_buttons("back", "licences"),
    }


def music(flow: Flow) -> tuple[Composition, float] | None:
    """The piece to play now, and its volume. There is music only while a person plays."""
    name = _music_setting(flow)
    if not (name and flow.round.music and flow.state == "playing"):
        return None
    volume = getattr(flow.records.settings, name)
    return (compose(flow.round.music), volume) if volume else None


def _music_setting(flow: Flow) -> str | None:
    has_music = flow.round.music and not flow.options.demo
    return MUSIC_SETTINGS.get(flow.options.page) if has_music else None
