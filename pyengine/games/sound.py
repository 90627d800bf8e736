"""Sounds are lists of notes. The page plays them with Web Audio, so there are no sound files."""

from typing import Literal, NamedTuple, get_args

Wave = Literal["sine", "triangle", "square", "sawtooth"]


class Note(NamedTuple):
    pitch: float  # Hz
    start: float = 0.0  # seconds after the sound begins
    length: float = 0.15  # seconds, fading out
    wave: Wave = "triangle"
    loudness: float = 0.3
    bend: float = 1.0  # the pitch at the end, as a multiple of the pitch at the start

    @property
    def is_playable(self) -> bool:
        """Web Audio throws on anything else."""
        in_time = 0 <= self.start <= 60 and 0 < self.length <= 60
        in_tune = 1 <= self.pitch <= 20_000 and 0.01 <= self.bend <= 100
        return in_time and in_tune and 0 < self.loudness <= 1 and self.wave in get_args(Wave)


Sound = tuple[Note, ...]


def tune(*pitches: float, beat: float, ring: float) -> Sound:
    """Notes `beat` seconds apart, each ringing for `ring` seconds."""
    return tuple(Note(pitch, count * beat, ring) for count, pitch in enumerate(pitches))


CLICK: Sound = (Note(660, length=0.06, loudness=0.2, bend=0.7),)
COIN = tune(1047, 1568, beat=0.07, ring=0.3)
KEY = tune(587, 740, 880, 1175, beat=0.07, ring=0.35)
MISTAKE: Sound = (Note(196, 0, 0.18, "square", 0.1), Note(147, 0.16, 0.35, "square", 0.1))
WIN = tune(523, 659, 784, 1047, 784, 1047, 1319, beat=0.11, ring=0.55)
SWITCH: Sound = (  # a click, and then a clunk
    Note(1800, 0, 0.03, "square", 0.07, 0.5),
    Note(900, 0.08, 0.04, "square", 0.09, 0.5),
    Note(330, 0.08, 0.16, bend=0.6),
)
DOOR: Sound = (  # a chain rattles, and the door lands. A laptop cannot play much lower than this.
    *(Note(300 - 18 * n, 0.16 + 0.05 * n, 0.05, "square", 0.06, 0.7) for n in range(7)),
    Note(165, 0.16, 0.4, "sawtooth", 0.07, 0.7),
    Note(180, 0.52, 0.3, loudness=0.35, bend=0.45),
)
CHECKPOINT: Sound = (*tune(523, 784, beat=0.1, ring=0.5), Note(1319, 0.2, 0.7, "sine", 0.2))
SPRING: Sound = (  # two notes that are nearly the same make it wobble
    Note(196, 0, 0.5, loudness=0.22, bend=3.5),
    Note(206, 0, 0.5, loudness=0.22, bend=3.5),
    Note(330, 0, 0.06, "square", 0.06, 0.5),
)
HURT: Sound = (
    Note(620, 0, 0.1, "square", 0.1, 0.6),
    Note(440, 0.08, 0.4, "sawtooth", 0.12, 0.3),
    Note(466, 0.08, 0.4, "sawtooth", 0.08, 0.3),
)
CHOP: Sound = (Note(330, 0, 0.12, bend=0.6), Note(1400, 0, 0.03, "square", 0.05, 0.4))
MISS: Sound = (Note(330, 0, 0.7, "sawtooth", 0.12, 0.25),)
HOP: Sound = (Note(330, 0, 0.1, "sine", 0.25, 1.5),)
JUMP: Sound = (Note(260, 0, 0.3, "sine", 0.3, 2.6),)
CRASH: Sound = (
    Note(150, 0, 0.35, "square", 0.16, 0.3),
    Note(900, 0.02, 0.5, "sawtooth", 0.05, 0.1),
)

MAJOR_SCALE = (523, 587, 659, 698, 784, 880, 988, 1047, 1175, 1319, 1397, 1568, 1760, 1976, 2093)


def chime(step: int) -> Sound:
    """A bell, one note higher up the scale for each step from 1, for two octaves."""
    pitch = MAJOR_SCALE[min(step, len(MAJOR_SCALE)) - 1]
    return (Note(pitch, 0, 0.7, "sine", 0.35), Note(2 * pitch, 0, 0.3, "sine", 0.1))


def thud(strength: float) -> Sound:
    """Something heavy lands. Strength runs from 0 to 1."""
    return (Note(130, 0, 0.16, "triangle", 0.08 + 0.3 * strength, 0.45),)
