"""Moving parts, doors and markings are drawn where they are, and cost nothing while hidden."""

import random
import re

import pytest

from pyengine.bridge.diff import difference
from pyengine.geometry.motion import Motion
from pyengine.scene.camera import Camera, Window
from pyengine.scene.detail import BARE, FULL
from pyengine.scene.items import MAX_MODELS, RenderState
from tests.levels import FLOOR, document, item, parse, platform, wall
from tests.raycast import first_hit, own_point, ray_through
from tests.scene.stages import world_divs

AHEAD = RenderState(Camera((0, 50, 0), 0, 0), Window())
RED_KEY = [*item(300, 300, "red"), {"name": "red"}]
DOOR = [*wall(0, -400), {"opens": "red"}]


def moving(row, by, seconds=2, wait=0.5, **options):
    return [*row, {"move": {"by": by, "seconds": seconds, "wait": wait}, **options}]


def renderer_of(rows, classic=False, **fields):
    return parse(document(rows, **{"keys": [RED_KEY]} | fields)).renderer(classic)


def world(renderer, state=AHEAD):
    return world_divs(renderer.render(state))


def row_at(row, tick):
    """Where the format says that it is."""
    move = row[9].get("move") if len(row) > 9 else None
    if not move:
        return row
    seconds, wait = move["seconds"], move["wait"]
    time = tick / 100 % (2 * seconds + 2 * wait)
    fraction = min(time / seconds, 1, max(0, (2 * seconds + wait - time) / seconds))
    return [*(row[axis] + fraction * move["by"][axis] for axis in range(3)), *row[3:]]


def in_world(div, x=0.0, y=0.0):
    """Where CSS puts a point of a div."""
    point = [x, y, 0, 1]
    for numbers in reversed(re.findall(r"matrix3d\((.*?)\)", div.style["transform"])):
        matrix = [float(number) for number in numbers.split(",")]
        point = [sum(matrix[4 * k + n] * point[k] for k in range(4)) for n in range(4)]
    return [value / point[3] for value in point[:3]]


def covers(div, row, point, slack):
    """Whether a div lies in the plane of a row, and over this point of it."""
    size = [float(div.style[side].removesuffix("px")) for side in ("width", "height")]
    ends = [own_point(in_world(div, *corner), row) for corner in ((0, 0), size)]
    return all(abs(z) < slack for _, _, z in ends) and all(
        min(a, b) - slack < value < max(a, b) + slack
        for a, b, value in zip(*ends, own_point(point, row), strict=True)
    )


@pytest.mark.parametrize("classic", [False, True])
def test_whatever_a_ray_meets_is_drawn_at_that_place(classic):
    rng = random.Random(17)

    def place():
        return rng.randrange(-700, 700), rng.randrange(-700, 700)

    def way():
        return [rng.randrange(-500, 500), rng.randrange(-250, 0), rng.randrange(-500, 500)]

    rows = [FLOOR, *(wall(*place(), rng.choice([0, 90, 30]), 400) for _ in range(8))]
    rows += [moving(wall(*place(), rng.choice([0, 90, 50]), 300), way()) for _ in range(6)]
    rows += [moving(platform(x, 90, z), way(), 1.3, 0) for x, z in (place() for _ in range(6))]
    rows += [[*wall(*place(), ry), {"opens": "red"}] for ry in (0, 90, 0)]
    renderer, movers_met = renderer_of(rows, classic), 0
    for _ in range(30):
        (x, z), tick = place(), rng.uniform(100, 2000)
        camera = Camera((x + 0.5, rng.choice([50, -200]), z + 0.5), 15, rng.uniform(0, 360))
        opened = rng.choice([{}, {"red": 1}])
        divs = world(renderer, RenderState(camera, Window(), ticks=tick, opened=opened))
        now = [row_at(row, tick) for row in rows[: -3 if opened else None]]
        drawn = {int(match[1]) for name in divs if (match := re.match(r"map(\d+)", name))}
        assert max(drawn) < len(now)
        for _ in range(50):
            ray = ray_through((rng.uniform(0, 1200), rng.uniform(0, 800)), *camera[1:])
            number, point = first_hit(now, camera.position, ray)
            if number:
                panels = [d for name, d in divs.items() if re.fullmatch(f"map{number}[ab]*", name)]
                assert any(covers(div, now[number], point, slack=5) for div in panels)
                movers_met += 9 <= number < 21
    assert movers_met > 100


def test_a_moving_item_is_drawn_where_it_is_even_when_it_began_out_of_sight():
    rows = {
        "guards": moving(item(0, 900), [0, 0, -1400]),
        "coins": moving(item(9, 900), [0, 0, -1400]),
    }
    divs = world(
        renderer_of([FLOOR], **{field: [row] for field, row in rows.items()}),
        AHEAD._replace(ticks=170.5, reduced_motion=True),
    )
    assert in_world(divs["guard0"]) == pytest.approx(row_at(rows["guards"], 170.5)[:3])
    assert in_world(divs["coin0"]) == pytest.approx(row_at(rows["coins"], 170.5)[:3])


@pytest.mark.parametrize("field", ["guards", "checkpoints", "switches"])
@pytest.mark.parametrize("size", [50, 70, 100])
def test_a_wall_hides_what_stands_on_the_floor_behind_it(field, size):
    items, name = {field: [item(0, -900, size=size)]}, field.removesuffix("s").removesuffix("e")
    assert f"{name}0" in world(renderer_of([FLOOR], **items))
    assert f"{name}0" not in world(renderer_of([FLOOR, wall(0, -400)], **items))


def test_from_one_frame_to_the_next_a_moving_part_changes_only_its_transforms():
    renderer = renderer_of([FLOOR, moving(platform(0, 90, -500), [0, -100, 0])])
    stages = [renderer.render(AHEAD._replace(ticks=tick)) for tick in (10, 11.7)]
    changes = difference(*stages)["children"]["world"]["children"]
    assert changes and all(name.startswith("part1") for name in changes)
    assert all(list(change) == ["style"] for change in changes.values())
    assert all(list(change["style"]) == ["transform"] for change in changes.values())


def test_nobody_asks_where_a_hidden_or_far_part_is(monkeypatch):
    lifts = [moving(platform(x, 90, z), [0, -100, 0]) for x in (-200, 200) for z in (-900, 900)]
    far = moving(platform(0, -3000, -9000), [0, -100, 0])
    renderer = renderer_of([FLOOR, wall(0, -300, width=2000), *lifts, far])
    asked = []
    monkeypatch.setattr(Motion, "offset", lambda _, tick: asked.append(tick) or (0, 0, 0))
    world(renderer)
    assert not asked
    world(renderer, AHEAD._replace(camera=Camera((0, 50, 0), 0, 180)))
    assert len(asked) == 2


@pytest.mark.parametrize("part", [DOOR, moving(wall(0, -400), [0, 0, -300])])
def test_a_part_leaves_no_shadow_or_crease_on_the_floor(part):
    def on_floor(rows):
        above = AHEAD._replace(camera=Camera((0, -300, -100), 60, 0))
        panels = [d for n, d in world(renderer_of(rows), above).items() if n.startswith("map0")]
        return {quad[:4] for panel in panels for quad in panel.children} & {"cast", "trim"}

    assert on_floor([FLOOR, part[:9]]) == {"cast", "trim"} and not on_floor([FLOOR, part])


def test_a_door_hides_what_is_behind_it_until_it_sinks():
    renderer = renderer_of([FLOOR, DOOR], coins=[item(0, -1200)])

    def top_and_coin(ticks, **more):
        divs = world(renderer, AHEAD._replace(ticks=ticks, opened={"red": 100}, **more))
        tops = [in_world(d)[1] for name, d in divs.items() if re.fullmatch("map1[ab]*", name)]
        return min(tops, default=None), "coin0" in divs

    assert top_and_coin(100) == (pytest.approx(-100, abs=2), False)
    assert -90 < top_and_coin(120)[0] < top_and_coin(135)[0] < 100
    assert top_and_coin(140) == top_and_coin(100, reduced_motion=True) == (None, True)


def shapes(divs, ending):
    """The outlines in the divs whose names end like this, with no colours."""

    def inside(div):
        return (div.style.get("transform"), *map(inside, div.children.values()))

    return {inside(div)[1:] for name, div in divs.items() if re.search(f"{ending}$", name)}


@pytest.mark.parametrize(("classic", "detail"), [(False, FULL), (False, BARE), (True, FULL)])
@pytest.mark.parametrize("distance", [300, 2000])
def test_each_kind_of_row_has_shapes_of_its_own_at_any_detail(classic, detail, distance):
    row = platform(0, 99, -distance)
    kinds = [{"hazard": True}, {"bounce": 200}, {"opens": "red"}, moving(row, [300, 0, 0])[9]]
    kinds += [moving(row, [0, -300, 0])[9], {}]
    found = [
        frozenset(shapes(divs, r"-(marking|spikes|sign\d+)"))
        for options in kinds
        for divs in [
            world(renderer_of([FLOOR, [*row, options]], classic), AHEAD._replace(detail=detail))
        ]
    ]
    assert len(set(found)) == len(kinds) and not found[-1]


@pytest.mark.parametrize("classic", [False, True])
def test_rows_of_any_size_and_angle_get_a_bounded_number_of_divs(classic):
    rng = random.Random(3)

    def count(div):
        return 1 + sum(map(count, div.children.values()))

    for _ in range(40):
        angles = [rng.choice([0, 90, 180, rng.uniform(0, 360)]) for _ in range(3)]
        size = [rng.choice([0.01, 3, 45, 300, 90_000]) for _ in range(2)]
        way = [rng.choice([0, -200]), -200, rng.choice([0, 1])]
        options = [
            ("hazard", True),
            ("bounce", 99),
            ("opens", "red"),
            ("move", {"by": way, "seconds": 1}),
        ]
        row = [0, 99, -200, *angles, *size, "tan", dict(rng.sample(options, rng.choice([1, 2])))]
        assert count(renderer_of([row], classic).render(AHEAD)) < 1500


def test_keys_of_one_colour_have_different_symbols_and_other_keys_have_none():
    names = [f"key {n}" for n in range(50)]
    keys = [
        [*item(10 * n, -900, "red"), {"name": name}] for n, name in enumerate([*names, "spare"])
    ]
    doors = [[*wall(0, 500), {"opens": name}] for name in names]
    divs = world(renderer_of([FLOOR, *doors], keys=keys))
    assert len(shapes(divs, "-badge")) == 50 and "key50-badge" not in divs


@pytest.mark.parametrize("classic", [False, True])
def test_a_guard_keeps_its_figure_behind_any_number_of_coins(classic):
    coins = [item(0, -100 - 10 * n) for n in range(2 * MAX_MODELS)]
    alone, behind = (
        world(renderer_of([FLOOR], classic, coins=each, guards=[item(0, -2500)]))
        for each in ([], coins)
    )
    assert behind["guard0"] == alone["guard0"] and "guard0-face" in behind


def test_a_guard_looks_the_way_that_it_goes():
    guards = [moving(item(-200, -500), [400, 0, 0]), moving(item(0, -900), [0, 0, 300])]
    renderer = renderer_of([FLOOR], guards=guards)
    out, back = (world(renderer, AHEAD._replace(ticks=tick)) for tick in (100, 350))
    assert in_world(out["guard0-face"])[0] > 5 and in_world(back["guard0-face"])[0] < -5
    assert "guard1-face" in out and "guard1-face" not in back


@pytest.mark.parametrize(
    "safe",
    [platform(0, 100, -400), platform(0, 90, -400), moving(platform(900, 90, -400), [-900, 0, 0])],
)
def test_no_spike_sticks_out_of_what_is_safe(safe):
    lava = [*platform(0, 100, -400, 600, 600), {"hazard": True}]

    def spikes_in_the_middle(rows):
        divs = world(renderer_of(rows))
        sides = [d for name in divs if "spikes" in name for d in divs[name].children.values()]
        return [x for x, _, z in map(in_world, sides) if abs(x) < 100 and abs(z + 400) < 100]

    assert spikes_in_the_middle([lava]) and not spikes_in_the_middle([lava, safe])
