"""Packed scripts: nothing is lost, released texts keep their meaning, and bad ones are refused."""

import json
import zlib
from base64 import urlsafe_b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyengine import Controls
from pyengine.errors import InputError
from pyengine.games.packing import MAX_TICKS, MAX_UNPACKED, pack, unpack
from pyengine.games.replay import Replay, ReplayRecorder

numbers = st.integers(-400, 400).map(lambda n: n / 16) | st.floats(-1e9, 1e9)
controls = st.builds(
    Controls,
    forward=numbers,
    strafe=numbers,
    jump=st.booleans(),
    turn=numbers,
    tilt=numbers,
    actions=st.frozensets(st.sampled_from(["map", "hint", "огонь"])),
    pointer=st.tuples(numbers, numbers),
)
scripts = st.lists(st.tuples(st.integers(0, 140), controls), max_size=6)
WALK = [(3, Controls()), (200, Controls(forward=1, turn=-0.125)), (2, Controls(jump=True))]


def packed(*sections):
    """As docs/ghosts.md describes it, for sections under 128 bytes."""
    data = b"".join(bytes([len(each), *each]) for each in sections)
    return "1." + urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


@given(scripts, st.sampled_from([1, 20]))
def test_a_recording_comes_back_from_its_document_tick_for_tick(script, times):
    recorder, played = ReplayRecorder(), list(Replay(script * times).ticks())
    for each in played:
        recorder.add(each)
    document = json.dumps(recorder.replay()._replace(seed=7).document()).encode()
    again = Replay.read(document, "run.json")
    assert (list(again.ticks()), again.seed) == (played, 7)


def test_a_short_script_is_written_for_people_to_read():
    jump = {"jump": True, "edge_jump": True}
    script = [[3, {}], [200, {"forward": 1, "turn": -0.125}], [2, jump]]
    assert Replay(WALK).document() == {"format": 1, "script": script}
    assert Replay(WALK * 20).document()["script"].startswith("1.")


def test_version_1_is_as_the_docs_describe_it():
    lengths = [3, 200, 1, 2]  # 200 takes two bytes
    columns = [lengths, [0, 64, 62], [203, 1, 2], [0, 64], lengths, [0, 6, 8]]
    assert list(unpack(packed(b'[205,"forward","jump","turn"]', *columns))) == WALK


def test_a_text_that_is_cut_or_changed_anywhere_is_refused_or_means_the_same():
    text = pack(WALK)
    for at in range(2, len(text)):
        with pytest.raises(InputError, match="damaged"):
            list(unpack(text[:at]))
        try:
            assert list(unpack(text[:at] + "AB"[text[at] == "A"] + text[at + 1 :])) == WALK
        except InputError as error:
            assert "damaged" in str(error)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2.abc", "newer pyengine"),
        ("hello", "damaged"),
        (packed(b'[5,"turn"]', [3], [0]), "damaged"),  # the column ends early
        (packed(b'[5,"turn"]'), "damaged"),
        (packed(b'[5,"turn"]', [5], [1, *b"\xff" * 8]), "damaged"),  # not a number
        (packed(b'["five"]'), "damaged"),
        (packed(b"[%d]" % (MAX_TICKS + 1)), "longer than 60 minutes"),
        ("1." + urlsafe_b64encode(zlib.compress(bytes(2 * MAX_UNPACKED))).decode(), "too much"),
    ],
    ids=range(8),
)
def test_a_bad_text_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        list(unpack(text))
