"""What a game tells the page, and the checks on it. The game may have written all of it.

So a game can lie about its own title or result. It cannot give the page a value that it does not
expect, or one that is too large.
"""

from pyengine.api.input.actions import MAX_ACTIONS, InputNeeds
from pyengine.games.game import Counter, Result
from pyengine.games.sound import Note, Sound
from pyengine.untrusted import BadOutcomeError, expect, read_list, read_number, read_string

# worker.py cuts what a game gives to these sizes.
MAX_TEXT = 1000  # characters in the title, the notice, or any other text
MAX_LABELS = 30  # in the HUD
MAX_LABEL = 200  # characters in the name or the value of one
MAX_NOTES = 500  # in one frame
MAX_PRINTED = 10_000  # characters in one frame

MAX_NAMES = 1000  # in one list of keys or actions
MAX_SECONDS = 1e9
MAX_SCORE = 1e308  # JavaScript has no larger numbers


def read_labels(value: object) -> dict[str, str]:
    pairs = (read_list(pair, 2, least=2) for pair in read_list(value, MAX_LABELS))
    return {read_string(name, MAX_LABEL): read_string(text, MAX_LABEL) for name, text in pairs}


def read_sounds(value: object) -> list[Sound]:
    sounds, room = [], MAX_NOTES
    for notes in read_list(value, MAX_NOTES):
        sounds.append(tuple(map(_read_note, read_list(notes, room))))
        room -= len(notes)
    return sounds


def _read_note(value: object) -> Note:
    pitch, start, length, wave, loudness, bend = read_list(value, 6, least=6)
    for number in (pitch, start, length, loudness, bend):
        read_number(number, 0, 1e6)
    note = Note(pitch, start, length, wave, loudness, bend)
    if not note.is_playable:
        raise BadOutcomeError
    return note


def read_result(value: object) -> Result:
    won, score, seconds, message = read_list(value, 4, least=4)
    score = int(read_number(expect(score, int), -MAX_SCORE, MAX_SCORE))
    counters = [Counter("score", score)] if score else []
    seconds = read_number(seconds, 0, MAX_SECONDS)
    return Result(expect(won, bool), score, seconds, counters, read_string(message, MAX_TEXT))


def read_input_needs(value: object) -> InputNeeds:
    """A name that is no key or action raises an InputError, as it would for the author."""
    actions, _, _, reads, promised = read_list(value, 5, least=5)
    for action in read_list(actions, MAX_ACTIONS):
        name, keys = read_list(action, 2, least=2)
        for word in (name, *read_list(keys, MAX_NAMES)):
            read_string(word)
    for word in (*read_list(reads, MAX_NAMES), *read_list(promised, MAX_NAMES)):
        read_string(word)
    return InputNeeds.from_json(value)


def read_pair(value: object) -> tuple[int, int]:
    first, second = (read_number(each, -(2**32), 2**32) for each in read_list(value, 2, least=2))
    return int(first), int(second)
