"""Sounds are lists of notes. The page plays them with Web Audio, so there are no sound files."""

from typing import Literal, NamedTuple


class Note(NamedTuple):
    pitch: float  # Hz
    start: float = 0.0  # seconds after the sound begins
    length: float = 0.15  # seconds, dying away
    wave: Literal["sine", "triangle", "square", "sawtooth"] = "triangle"
    loudness: float = 0.3
    bend: float = 1.0  # the pitch at the end, as a multiple of the pitch at the start


Sound = tuple[Note, ...]


def tune(*pitches: float, beat: float, ring: float) -> Sound:
    """Notes `beat` seconds apart, each ringing for `ring` seconds."""
    return tuple(Note(pitch, count * beat, ring) for count, pitch in enumerate(pitches))


CLICK: Sound = (Note(660, length=0.06, loudness=0.2, bend=0.7),)
COIN = tune(1047, 1568, beat=0.07, ring=0.3)
KEY = tune(587, 740, 880, 1175, beat=0.07, ring=0.35)
MISTAKE: Sound = (Note(196, 0, 0.18, "square", 0.1), Note(147, 0.16, 0.35, "square", 0.1))
WIN = tune(523, 659, 784, 1047, 784, 1047, 1319, beat=0.11, ring=0.55)
