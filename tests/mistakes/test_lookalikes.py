import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyengine.mistakes.lookalikes import normalise_source
from tests.lessons.pupils import ANSWERS, PROJECT, WALK, hand_in, printed, shipped, summary


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("print(“hello”, ‘it’s’)", "print(\"hello\", 'it’s')"),
        ('print(«да», „ja“, "mixed”)', 'print("да", "ja", "mixed")'),
        ("“““two\nlines”””", '"""two\nlines"""'),
        ("range(٣،۱۲) + ١٫٥", "range(3,12) + 1.5"),
        ("fоr х in rаngе(3): fоrwаrd()", "for x in range(3): forward()"),
        ("шaг = шаг + 1", "шаг = шаг + 1"),
        ("if\u00a0x:\n\u00a0 \u00a0\u2003go()", "if x:\n    go()"),
        ("\ufeff\u200fgo\u200b(\u2066)\u202c", "go()"),
        ("if x:\r\n\ta\r  \tb\n    c", "if x:\n    a\n    b\n    c"),
        ("x = 2 × 3 – 1 ≥ （4）", "x = 2 * 3 - 1 >= (4)"),
        ("f“{х + ١:—^9} ٢ {{х}}”", 'f"{x + 1:—^9} ٢ {{х}}"'),
        ('f"{d[\'٣\']} {d["٤"]}"', 'f"{d[\'٣\']} {d["٤"]}"'),
    ],
)
def test_what_looks_right_is_right(typed, meant):
    assert normalise_source(typed) == meant


TRICKY = st.text("“”‘’«»'\"#\\{}f ٣،хоa\u00a0\u200f\t\n", max_size=12)


@given(TRICKY, TRICKY, st.sampled_from(["'", '"', "'''", '"""']))
def test_strings_and_comments_stay_as_typed(text, note, quote):
    inside = text.replace("\\", "\\\\").replace(quote[0], f"\\{quote[0]}")
    inside = inside if len(quote) == 3 else inside.replace("\n", "\\\n")
    code = f"x = {quote}{inside}{quote}  #{note.replace(chr(10), '')}\ny = 1"
    ast.parse(code)
    assert normalise_source(code) == code


@given(st.lists(TRICKY).map("".join))
def test_lines_stay_where_they_were(code):
    assert normalise_source(code).count("\n") == code.count("\n")


def test_clean_python_is_left_alone():
    for file in (PROJECT / "pyengine/level").rglob("*.py"):
        source = file.read_text(encoding="utf-8")
        assert normalise_source(source) == source, file


def test_a_program_from_a_tablet_passes():
    typed = ANSWERS["staircase"].replace("5", "٥").replace("o", "о").replace("    ", "\u00a0" * 4)
    assert hand_in("\ufeff" + typed.replace("\n", "\r\n"), shipped("staircase")).passed
    assert printed(hand_in(WALK + "х = ٢\nprint(f“{x} ٢ {х}”)")) == "2 ٢ 2\n"
    assert summary(hand_in("# ١\r\n\rfоwаrd()")) == ("name-meant", 3, "foward", "forward")
