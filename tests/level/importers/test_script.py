import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyengine import Level
from pyengine.errors import InputError
from pyengine.level.document import level_bytes
from pyengine.level.importers import convert
from pyengine.scene.walls.coplanar import CoplanarLayers
from tests.levels import DATA, LEVELS, built_in

TYPED = {file.name: file.read_text("utf-8") for file in sorted((DATA / "typed-levels").iterdir())}
PICTURE = b"GIF89a"
GREY = "#b8b8b8"


def converted(text, name="mine.js", **options):
    return convert(text.encode(), name, **options)


def level(text, **options):
    [only] = converted(text, **options).levels
    return only


def with_rows(text):
    """Each @7 stands for a row at x = 7."""
    return re.sub(r"@(\d+)", r'[\1, 0, 0, 0, 0, 0, 50, 50, "red"]', text)


def test_comments():
    assert level(TYPED["comments.js"])["map"] == [
        [0, 100, 0, 90, 0, 0, 1600, 1600, "#777"],
        [0, 0, -800, 0, 0, 0, 1600, 200, "rgb(200, 120, 40)"],
        [800, 0, 0, 0, -90, 0, 1600, 200, "linear-gradient(90deg, teal, navy)"],
    ]


def test_textures():
    room = level(TYPED["textures.js"], find_picture=lambda _: PICTURE)
    assert [row[8:] for row in room["map"]] == [
        ["img/grass.png"],
        ["img/brick.jpg"],
        ["img/brick.jpg"],
        ["img/door.png"],
        ["#80C0FF", {"opacity": 0.4}],
        ["img/planks.png"],
    ]
    layers = CoplanarLayers(Level.parse(level_bytes(room), "room", lambda _: PICTURE).map)
    assert [layers._count_beneath(n, 4) for n in range(6)] == [0, 0, 0, 1, 0, 0]  # the door


def test_a_missing_picture_gives_a_plain_colour_and_one_note():
    [room], notes = converted(TYPED["textures.js"])
    assert [row[8] for row in room["map"]] == [GREY, GREY, GREY, GREY, "#80C0FF", "tan"]
    named = re.findall(r"'img/(.*?)'", "".join(notes))
    assert named == ["grass.png", "brick.jpg", "door.png", "planks.png"]


@pytest.mark.parametrize("path", ["../a.png", "/a.png", "https://example.org/a.png"])
def test_a_picture_from_elsewhere_is_never_asked_for(path):
    text = f'map = [[0, 0, 0, 0, 0, 0, 9, 9, "url({path})"]]'
    [room], notes = converted(text, find_picture=pytest.fail)
    assert room["map"][0][8] == GREY and path in notes[-1]


def test_variables():
    assert level(TYPED["variables.js"])["map"] == [
        [0, 100, 0, 90, 0, 0, 1800, 1800, "gray"],
        [0, 0, -900, 0, 0, 0, 1800, 200, "#B06040"],
        [800, 0, 0, 0, 90, 0, 900, 200, "#B06040"],
    ]


def test_whole_script():
    [whole], notes = converted(TYPED["whole-script.js"])
    assert [len(whole[kind]) for kind in ("map", "coins", "keys", "finish")] == [2, 1, 1, 1]
    assert (whole["start"], notes) == ([0, 0, 300, 0, 90], [])


def test_height_before_width():
    whole = level(TYPED["whole-script.js"], height_first=True)
    assert whole["map"][1][6:8] == [200, 400]


@given(
    st.sampled_from(["300", "+300", "300.", "3e2", "side", "(side - 100) * 3 / 2", "- -side"]),
    st.sampled_from(["", " ", "\r\n", "\u00a0", "/* ], 'a */", " // don't [\n"]),
    st.sampled_from(['"{}"', "'{}'", "`{}`", "\u201c{}\u201d", '"" + "{}"']),
    st.sampled_from(["{}", "url({})", "url({}", " URL( {} ) repeat;"]),
    st.sampled_from(["PIC, 0.5", "'tan', 1 / 2, PIC", "'', PIC, .5", "PIC, {opacity: 0.5}"]),
    st.sampled_from(["", ","]),
    st.sampled_from(
        [
            "var map = [ROW];",
            "let room = [ROW]",
            "mapArray [0] = [ROW]",
            "const walls = []; walls.push(ROW)",
            "export default {map: [ROW]}",
            "window.onload = function () { var map = [ROW]; };",
            "var a = 'It\u2019s', b = /[(']/, map = [ROW]",
        ]
    ),
)
def test_habits_work_in_any_combination(width, gap, quotes, url, paint, comma, statement):
    paint = paint.replace("PIC", quotes.format(url.format("img/a (1).png")))
    row = f"[{gap}1,2,3,4,5,6,{gap}{width}{gap},200,{paint}{comma}{gap}]{comma}{gap}"
    text = "\ufeffconst side = 300\n" + statement.replace("ROW", row)
    rows = level(text, find_picture=lambda _: PICTURE)["map"]
    assert rows == [[1, 2, 3, 4, 5, 6, 300, 200, "img/a (1).png", {"opacity": 0.5}]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("@1, @2,", "1 2 |"),
        ("[@1, @2];", "1 2 |"),
        ("```js\nmap = [@1]\n```", "1 |"),
        ("<p>1) It's</p><script>map = [@1]</script>", "1 |"),
        ("maps = []; maps[1] = [@2]; maps[0] = [@1]; thingsArray[1] = [@3]", "1 | ; 2 | 3"),
        ("maps = [[@1], [@2]]; coins = [[@3], [@4]]", "1 | 3; 2 | 4"),
        ("levels = [{map: [@1], coins: [@3]}, {'map': [@2]}]", "1 | 3; 2 |"),
        ("map = [@1]; map2 = [@2]; coins2 = [@4]; coins = [@3]", "1 | 3; 2 | 4"),
        ("map = [@1]; things = [@3]; map = [@2]; things = [@4]", "1 | 3; 2 | 4"),
        ("cave_map = [@1]; sea_map = [@2]; seaCoins = [@4]", "1 | ; 2 | 4"),
        ("map1 = [@1]; map2 = [@2]; coins = [@3]; coins2 = [@4]", "1 | 3; 2 | 4"),
        ("map1 = [@1]; map2 = [@2]; maps = [map1, map2]; things = [[@3], [@4]]", "1 | 3; 2 | 4"),
        ("a = [@1]; maps[0] = a; maps[1] = maps[0]; map = maps[0]", "1 | ; 1 |"),
        ("walls = [@1]; floors = [@2]; coin1 = @3; coin2 = @4", "1 2 | 3 4"),
        ("base = [@1]; floor = @2; map = [...base, floor]; map = map.concat([@3])", "1 2 3 |"),
        ("map = [@1]; map[map.length] = @2; keys = [37, 38, 39, 40, 65]; key = null", "1 2 |"),
        ("map = [@1]; things = [@2]; function take(i) { things[0][0] = 9; map = f() }", "1 | 2"),
        ("var x = 1; x += 2; function f() { var x = 7 } map = [@1]; map[0][0] = x", "3 |"),
    ],
)
def test_lists_find_their_levels_by_name(text, expected):
    """Levels are separated by ; and each gives the x of its rectangles | and of its coins."""
    found = [
        [[str(row[0]) for row in level[kind]] for kind in ("map", "coins")]
        for level in converted(with_rows(text), "pasted.txt").levels
    ]
    assert found == [[part.split() for part in each.split("|")] for each in expected.split(";")]


def test_the_pawn_gives_the_start_unless_a_start_does():
    text = with_rows("map = [@1]; var pawn = new player(-9, 0, 9, 0, 45);")
    assert level(text)["start"] == [-9, 0, 9, 0, 45]
    assert level(text + "start = [1, 2, 3]")["start"] == [1, 2, 3, 0, 0]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("for (let i = 0; i < 3; i++) map.push(@2)", "line 2: 'map' is not read in full"),
        ("if (hard) { map[i] = @2 }", "line 2: 'map' is not read in full"),
        ("things = scatter(5)", "line 2: 'things' is not read in full: 'scatter' is a function"),
        ("things[3] = [@2]", "line 2: things[3] is left out"),
        ("map[0].push(7)", "line 1: 7.0 in column 10 is neither"),
    ],
)
def test_what_is_left_out_is_noted(text, note):
    [only], notes = converted(with_rows(f"map = [@1]; start = [0, 0, 0]\n{text}"))
    assert len(only["map"]) == 1 and len(notes) == 1 and note in notes[0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("side - 100", "sied", "line 6: the name 'sied' has no value. Set it above, or write"),
        ("side - 100", "sid", "Did you mean 'side'?"),
        ("side - 100", "alert(1)", "line 6: 'alert' is a function, which is not run"),
        ("side - 100", "side % 7", "line 6: '%' cannot be worked out"),
        ("side - 100", "side / 0", "line 6: this divides by 0"),
        ("side - 100", "1e999", "line 6: x is inf"),
        ("side - 100,", "", "line 6: this row has 8 values"),
        ("side - 100", "'8'", "line 6: x is '8'"),
        ("side = 900", "side = big ? 9 : 8", "line 1: the name 'big'"),
        ("side = 900", "side = 9 ** 2", "line 1: '*' cannot be worked out"),
        ("tall = 200", "tall = 0", "line 5: height is 0"),
        ("var brick", "if (a) { side = 5 } var brick", "line 2: 'side' changes as the script runs"),
        ('"gray"],', '"gray"]', "line 5: a comma is missing"),
        ('"gray"]', '"gray]', "line 4: a quote is never closed"),
        ('"gray"', '"grey "+"ish"', "line 4: 'grey ish' is not a colour"),
        ("];", "", "line 3: this [ is never closed"),
        ("];", "]]", "line 7: this ] closes nothing"),
        ("var map", "/* var map", "there is no list of rectangles"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, message):
    with pytest.raises(InputError, match=rf"^mine\.js: .*{re.escape(message)}"):
        converted(TYPED["variables.js"].replace(old, new))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a = " + "(" * 51, "nested over 50 deep"),
        (" " * 2_000_000 + "a", "longer than 2,000,000"),
        ("a = 'ab';" + "a = a + a;" * 99, "grow too large"),
        ("a = [1];" + "a = [...a, ...a];" * 99, "grow too large"),
        ("a = [" + "1," * 999 + "]; b = [" + "a," * 999 + "]; c = [" + "b," * 999 + "]", "large"),
        (with_rows("map = [@1];" * 101), "more than 100 levels"),
        (with_rows("coins = [@1];" * 1001), "more than 1,000 lists"),
        ("map = [[" + "-" * 20_001 + "1" + "+1" * 20_000 + "]]", "cannot be worked out"),
        ("a = " + "[" * 50 + "]" * 50 + "; a.push(a)", "no list of rectangles"),
        ('"\\' * 100_000 + "\n" + "/*" * 100_000, "no list of rectangles"),
    ],
    ids=lambda value: value[:20],
)
def test_size_and_nesting_have_limits(text, message):
    with pytest.raises(InputError, match=message):
        converted(text)


def test_a_level_passes_through_as_it_is():
    text = "// mine\n" + (LEVELS / "maze-1.json").read_text().replace("#EEEEEE", "a.png")
    [same], [note] = converted(text, "maze.txt")
    assert json.dumps(same) == json.dumps(built_in("maze-1")).replace("#EEEEEE", "a.png")
    assert "'a.png' is missing" in note
    with pytest.raises(InputError, match=r"^a\.json: line 1, column 1: this is not JSON"):
        converted("My level\n" + text, "a.json")


PIECES = [
    *"[](){},;.=+-*/'\"`\\\n<",
    "...",
    "++",
    "1",
    "map",
    "new ",
    ".push",
    ".concat",
    "function",
]
typos = st.tuples(st.integers(0, 490), st.integers(0, 9), st.sampled_from(PIECES))


def check_any(data, name):
    try:
        levels, _ = convert(data, name)
    except InputError as error:
        assert re.fullmatch(rf"{name}: .+", str(error))
    else:
        assert levels and all(Level.parse(level_bytes(each), name).map for each in levels)


@settings(max_examples=500)
@given(st.sampled_from(list(TYPED.values())), st.lists(typos, max_size=3))
def test_any_typos_give_levels_or_a_clear_error(text, typos):
    for place, lost, typed in typos:
        text = text[:place] + typed + text[place + lost :]
    check_any(text.encode(), "mine.js")


@settings(max_examples=300)
@given(
    st.binary()
    | st.text().map(str.encode)
    | st.lists(st.sampled_from(PIECES)).map(" ".join).map(str.encode),
    st.sampled_from(["a.js", "a.txt", "a.json"]),
)
def test_any_bytes_give_levels_or_a_clear_error(data, name):
    check_any(data, name)


@pytest.mark.parametrize("size", ["W, H", "5, 200", "2 * 100, H"])
def test_rows_whose_sizes_are_names_or_sums_are_not_taken_for_a_grid(size):
    rows = "".join(f"  [{137 * n}, 0, 0, 0, 90, 0, {size}, '#F0C0FF'],\n" for n in range(6))
    [level] = converted(f"var W = 5, H = 200;\nvar map = [\n{rows}];").levels
    assert [(row[0], row[7]) for row in level["map"]] == [(137 * n, 200) for n in range(6)]
