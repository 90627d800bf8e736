"""Background music: a small composer, whose notes the page plays like those of a sound.

A piece has three voices over one chord a bar: a bass, an arpeggio (the chord's notes one by one)
and a melody. All of it is in C major or A minor, as the sounds are. The melody uses the pentatonic
scale, in which any two notes go well together. It rests for a third of the time.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from pyengine.games.sound import Note, Sound, Wave

# Notes are MIDI numbers: 60 is middle C, each step is a semitone, and 12 steps are an octave.
Chord = tuple[int, int, int]  # its root comes first
CHORDS: dict[str, Chord] = {
    "C": (60, 64, 67),
    "Am": (57, 60, 64),
    "F": (53, 57, 60),
    "Dm": (62, 65, 69),
    "Gsus": (55, 60, 62),
}
PENTATONIC = (67, 69, 72, 74, 76, 79, 81, 84)

# Chord progressions of eight bars. A piece takes turns between the two of its mood.
BRIGHT = ("C Am F Gsus C F Gsus C", "F C Dm Am F C Gsus Gsus")
DARK = ("Am F C Gsus Am F Dm Am", "Dm Am F C Dm F Gsus Gsus")

BEATS = 4  # in a bar
SECTIONS = 9  # of eight bars, in a piece
# The beats on which the melody's notes start, in one bar.
RHYTHMS = ((0, 1, 2), (0, 1.5, 2), (0, 2, 3), (0, 1, 1.5, 2), (0, 2), (0, 1.5, 3), (1, 2, 3))
# Which note of the chord the arpeggio plays on which beat.
ARPEGGIOS = (
    {0.5: 0, 1: 1, 2: 2, 3: 1},
    {1: 1, 1.5: 2, 2.5: 0, 3: 1},
    {0.5: 2, 1.5: 1, 2: 0, 3: 2},
    {1: 0, 2: 1, 2.5: 2},
)


class Score(NamedTuple):
    """What a piece is composed from."""

    seed: int
    tempo: int  # beats a minute
    mood: tuple[str, str] = BRIGHT


class Composition(NamedTuple):
    seed: int
    bar_seconds: float
    bars: Sequence[Sound]  # after the last comes the first again


THEME_SCORES = {
    "day": Score(1, 80),
    "spring": Score(2, 86),
    "dusk": Score(3, 70),
    "night": Score(4, 64, DARK),
    "snow": Score(5, 66),
    "desert": Score(6, 76, DARK),
    "cave": Score(7, 60, DARK),
    "volcano": Score(8, 84, DARK),
}


def theme_score(theme: str) -> Score:
    return THEME_SCORES.get(theme, THEME_SCORES["day"])


@cache
def compose(score: Score) -> Composition:
    """The same score always gives the same piece. No game's random numbers are used."""
    random, beat = Random(score.seed), 60 / score.tempo
    bars = []
    for section in range(SECTIONS):
        chords = [CHORDS[name] for name in score.mood[section % 2].split()]
        arpeggio = random.choice(ARPEGGIOS)
        melody = _melody(chords, random) if section % 3 != 2 else ({} for _ in chords)
        for chord, tune in zip(chords, melody, strict=True):
            bass = _note(chord[0] - 12, 0, beat, "triangle", 0.2)
            middle = [_note(chord[n], at, beat, "triangle", 0.1) for at, n in arpeggio.items()]
            top = [_note(pitch, at, beat, "sine", 0.18) for at, pitch in tune.items()]
            bars.append((bass, *middle, *top))
    return Composition(score.seed, BEATS * beat, bars)


def _melody(chords: Sequence[Chord], random: Random) -> Iterator[dict[float, int]]:
    """Each bar's notes, by their beats. Three bars of small steps, then one long note, twice."""
    first, second = random.sample(RHYTHMS, 2)
    pitch = random.choice(PENTATONIC)
    for chord, rhythm in zip(chords, (first, second, first, (0,)) * 2, strict=True):
        tune: dict[float, int] = {}
        for at in rhythm:
            fitting = [each for each in PENTATONIC if each != pitch and _fits(each, chord, at)]
            nearest = sorted(fitting, key=lambda each: abs(each - pitch))[:2]
            pitch = tune[at] = random.choice(nearest)
        yield tune


def _fits(pitch: int, chord: Chord, at: float) -> bool:
    """On a strong beat, only the chord's own notes. Elsewhere, any that is no semitone from one."""
    intervals = {(pitch - each) % 12 for each in chord}
    return 0 in intervals if at in (0, 2) else not intervals & {1, 11}


def _note(pitch: int, at: float, beat: float, wave: Wave, loudness: float) -> Note:
    """It has faded out one beat into the next bar, so that two chords do not mix."""
    hertz, length = 440 * 2 ** ((pitch - 69) / 12), (BEATS + 1 - at) * beat
    return Note(round(hertz, 2), round(at * beat, 3), round(length, 3), wave, loudness)


# One chord, as loud as the music, for trying a volume.
SAMPLE: Sound = tuple(_note(pitch, 0, 0.2, "triangle", 0.15) for pitch in CHORDS["C"])
