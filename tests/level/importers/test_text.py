import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyengine.errors import InputError
from pyengine.level.importers import convert
from tests.mazes import STEP, play, reachable, route, spot

BLOCKS = """\
#######
#S  # #
### # #
#   #G#
# ### #
#     #
#######
"""
THIN = """\
+--+--+--+
|S    |  |
+--+  +  +
|     | G|
+  +--+  +
|        |
+--+--+--+
"""
MICROMOUSE = """\
o---o---o---o
| S     |   |
o---o   o   o
|       | G |
o   o---o   o
|           |
o---o---o---o
"""


def converted(text):
    return convert(text.encode(), "maze.txt")


def level(text):
    [only] = converted(text).levels
    return only


def each_line(change):
    return lambda text: "".join(change(line) + "\n" for line in text.splitlines())


def turned(text):
    return "\n".join(map("".join, zip(*text.splitlines()[::-1], strict=True)))


def length(maze):
    return STEP * (len(route(maze, spot(maze["start"]), spot(maze["finish"][0]))) - 1)


@pytest.mark.parametrize(("text", "cell"), [(BLOCKS, 200), (THIN, 125), (MICROMOUSE, 125)])
def test_each_form_gives_a_maze_that_the_pawn_can_finish(text, cell):
    maze = level(text)
    assert (spot(maze["start"]), spot(maze["finish"][0])) == ((-2 * cell, -2 * cell), (2 * cell, 0))
    assert (
        length(maze) == 14 * cell - 3 * 50
    )  # walking close to the wall saves 50 at each of three bends
    assert play(maze).won and converted(text).notes == []


HABITS = {
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no last newline": str.rstrip,
    "lower case": lambda text: text.replace("#", "X").lower(),
    "upper case": str.upper,
    "full blocks": lambda text: text.replace("#", "█"),
    "wide forms": lambda text: text.replace("#", "\uff03").replace(" ", "\u3000"),
    "dots": lambda text: text.replace(" ", "."),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "terminal colours": lambda text: text.replace("G", "\x1b[1;32mG\x1b[0m"),
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n \n"),
    "a line of spaces": lambda text: text.replace("\n", "\n" + " " * text.index("\n") + "\n", 1),
    "trailing space": each_line(lambda line: line + " \t"),
    "tab indent": each_line(lambda line: "\t" + line),
    "titles": lambda text: f"Example maze, 7 x 7\n-------\n7 7\n{text}S = start, X or # = wall\n",
    "markdown": lambda text: f"### My maze ###\n\n```text\n{text}```\n",
    "comments": lambda text: "#\n# by Alex\n" + text.replace("\n", " // top\n# go on\n; a\n", 1),
}


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("text", [BLOCKS, THIN, MICROMOUSE], ids=["blocks", "thin", "micromouse"])
def test_habits_of_typing_change_nothing(text, habit):
    assert level(HABITS[habit](text)) == level(text)


@pytest.mark.parametrize("text", [BLOCKS, THIN])
def test_an_indent_changes_nothing(text):
    assert level(each_line(lambda line: "    " + line)(text)) == level(text)


def test_blocks_may_have_a_space_after_each():
    assert level(each_line(" ".join)(BLOCKS.replace(" ", "."))) == level(BLOCKS)


@pytest.mark.parametrize("margin", ["", ".."])
@pytest.mark.parametrize("turns", range(4))
def test_openings_on_any_side_are_the_ends_and_there_is_no_way_round(turns, margin):
    text = "# # ###\n# #   #\n# ### #\n#     #\n#######"
    text = each_line(lambda line: margin + line + margin)(text).strip("\n")
    for _ in range(turns):
        text = turned(text)
    maze = level(each_line(str.rstrip)(text))
    assert length(maze) > 2200 and play(maze).won  # the two openings are 400 apart


@pytest.mark.parametrize(
    "text",
    [
        "+  +--+\n|  |  |\n+  +  +\n|      \n+--+--+",
        "+--+--+\nS  |  G\n+  +  +\n|     |\n+--+--+",
        "  S\n+   +---+\n|       |\n+---+   +\n      G",
        "  #####\nS     #\n  ### #\n  #     G\n  #####",
        "+--+--+\n|S    |\n+--+  +\n|      \n+--+--+",
        "# ###\n    #\n#####",
        "#######\n#K S C#\n### ###\n  #G#\n  ###",
    ],
)
def test_ends_may_be_in_the_outer_wall_or_beyond_it(text):
    game = play(level(text))
    assert game.won and (game.keys, game.coins) == (text.count("K"), text.count("C"))


DOORS = "#####\n#S#  \n# # #\n#  G#\n# ###"


@pytest.mark.parametrize("ground", " .")
def test_a_wall_that_sticks_out_does_not_make_the_outside_a_corridor(ground):
    maze = level(DOORS.replace("# ###", "# #####").replace(" ", ground))
    assert max(x for x, _ in reachable(maze)) < 300  # the outer wall's far side


@pytest.mark.parametrize("margin", ".·_")
def test_a_wide_margin_round_a_marked_maze_is_left_out(margin):
    rows = ["", "", *DOORS.split("\n"), "", ""]
    maze = level("\n".join(row.center(15, margin) for row in rows))
    assert 300 < max(x for x, _ in reachable(maze)) < 500  # into the opening, and no further


def test_a_word_in_a_comment_does_not_choose_an_end():
    text = "# ###\n#   #\n### #"
    assert level(text + " // start") == level(text)


def test_stars_round_a_maze_of_blocks_do_not_close_its_openings():
    text = "*******\n*# ###*\n*#   #*\n*### #*\n*******"
    assert level(text) == level(text.replace("*", "."))


def test_a_thin_wall_without_a_post_has_no_gap():
    assert level(THIN.replace("+--+  +  +", "+--+     +")) == level(THIN)


def test_what_is_guessed_is_noted():
    [maze], notes = converted(BLOCKS.replace("S", " ").replace("G", " "))
    assert (spot(maze["start"]), spot(maze["finish"][0])) == ((-400, -400), (400, -400))
    assert "top left" in notes[0] and "line 2" in notes[1]
    [maze], [note] = converted(BLOCKS.replace("#S  # #", "#S  #G#"))
    assert maze == level(BLOCKS) and "2 goals" in note


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("Dear diary,\nnothing happened.", "no maze, script or level"),
        (BLOCKS.replace("#   #G#", "#\t#G#"), "line 4, column 2: a tab"),
        (BLOCKS.replace("#######", "###?###", 1), "line 1, column 4: '?'"),
        (BLOCKS.replace("#######", "####### <- top", 1), "line 1, column 9: '<'"),
        (BLOCKS.replace("#G#", "#G# the goal"), "line 4, column 9: 't'"),
        (BLOCKS.replace("### # #", "## # #"), "line 3: its last wall is in column 6"),
        (BLOCKS.replace("### # #", "#### # #"), "line 3: its last wall is in column 8"),
        (THIN.replace("|     | G|", "|      |G|"), "line 4: a post or a | is out of line"),
        (BLOCKS.replace("#     #", "#  #  #"), "line 4: there is no way to the finish"),
        (BLOCKS + "\n" + BLOCKS, "line 10: there is a second start"),
        (THIN + "\n" + THIN, "line 9: two lines of posts"),
        ("# ###\n#    \n### #", "more openings"),
        ("  SG\n##  ###\n#     #\n#######", "line 2: S and G share this opening"),
        ("###\n###", "all wall"),
        ("###\n#S#\n###", "line 2: this end is walled in"),
        (("#" * 1001 + "\n") * 3, "within 1,000"),
        (("#" * 600 + "\n") * 600, "within 250,000"),
        ("words " * 200_000, "longer than 1,000,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named_with_its_place(text, message):
    with pytest.raises(InputError, match=rf"^maze\.txt: .*{re.escape(message)}"):
        converted(text)


@pytest.mark.parametrize("gap", [" ", "  "])
@pytest.mark.parametrize("ground", " .")
def test_a_wrong_space_in_a_spaced_maze_is_named_with_its_line(gap, ground):
    lines = [gap.join(line.replace(" ", ground)) for line in BLOCKS.splitlines()]
    assert level("\n".join(lines)) == level(BLOCKS)
    for y, line in enumerate(lines):
        spaces = [x for x, character in enumerate(line) if character == " "]
        too_many = [f"{line[:x]} {line[x:]}" for x in [0, *spaces]]
        too_few = [line[:x] + line[x + 1 :] for x in spaces]
        for typed in too_many + too_few:
            with pytest.raises(InputError, match=f"line {y + 1}: it has a space too many or too"):
                level("\n".join([*lines[:y], typed, *lines[y + 1 :]]))


def test_long_corridors_between_single_walls_are_not_a_spaced_maze():
    comb = ["#########", "#S      #", *["# # # # #"] * 12, "# # # #G#", "#########"]
    assert level("\n".join(comb)) == level("\n".join(comb).replace(" ", "."))


typos = st.tuples(st.integers(0, 100), st.integers(0, 2), st.text("#+-|oSGKC \n\t.?ß", max_size=2))


@settings(max_examples=400)
@given(st.sampled_from([BLOCKS, THIN, MICROMOUSE]), st.lists(typos, max_size=4))
def test_any_typos_give_a_sealed_maze_with_room_to_finish_or_a_clear_error(text, typos):
    for place, lost, typed in typos:
        text = text[:place] + typed + text[place + lost :]
    try:
        maze = level(text)
    except InputError as error:
        assert re.fullmatch(r"maze\.txt: .+\. .+\.", str(error))
    else:
        items = maze["finish"] + maze["keys"] + maze["coins"]
        assert set(map(spot, items)) <= set(reachable(maze))
