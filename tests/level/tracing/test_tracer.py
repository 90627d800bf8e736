"""Pictures of mazes in many styles, each checked against the maze that was drawn."""

from cmath import rect
from itertools import accumulate, pairwise, product
from math import radians
from random import Random

import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from pyengine.errors import InputError
from pyengine.host.contents import decode_picture
from pyengine.level.importers.conversion import plan_from_tracing
from pyengine.level.pixels import Pixels
from pyengine.level.plan import level_from_plan
from pyengine.level.tracing import trace
from pyengine.level.tracing.ink import ColourImage
from tests.drawings import as_file, as_pixels, dotted, lined, ringed, square_maze
from tests.large_files import thick_askew_picture

MAZE, CLOSED = square_maze(10), square_maze(10, openings=False)
PAWN = 150  # px: what a corridor must give


def plan_from_picture(pixels):
    return plan_from_tracing(trace(pixels))


def jpeg(image, quality=35):
    pixels = decode_picture(as_file(image.convert("RGB"), "JPEG", quality=quality), "maze.jpg")
    return Image.frombytes("RGBA", pixels[:2], pixels.rgba)


def enlarged(image, size, resample=Image.Resampling.NEAREST):
    return image.resize((size, size), resample)


def captioned(image):
    page = ImageOps.expand(image, 60, "white")
    ImageDraw.Draw(page).text((70, 10), "Help the rabbit home", "black", font_size=24)
    return page


def spotted(image, *spots, radius=7):
    for place, colour in spots:
        ImageDraw.Draw(image).circle(place, radius, colour)
    return image


def in_shadow(image):
    shade = Image.linear_gradient("L").resize(image.size).point(lambda v: v // 4)
    return Image.composite(Image.new("RGBA", image.size, "black"), image, shade)


def can_be_walked(plan):
    """Whether a square pawn gets from the start to the finish. It shares no code with tracing."""

    def cells_under(sizes):
        spans = list(pairwise(accumulate(sizes, initial=0)))
        return [
            [n for n, (low, high) in enumerate(spans) if low < m + PAWN / 2 and m - PAWN / 2 < high]
            for m in ((low + high) / 2 for low, high in spans)
        ]

    across, down = cells_under(plan.widths), cells_under(plan.depths)
    seen, waiting = set(), [plan.start]
    while waiting:
        x, y = cell = waiting.pop()
        if cell not in seen and not any(plan.walls[j][i] for j in down[y] for i in across[x]):
            seen.add(cell)
            waiting += [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return plan.finish in seen


def is_sealed(plan):
    return all(plan.walls[0] + plan.walls[-1]) and all(row[0] and row[-1] for row in plan.walls)


def walls_of(image):
    rows = trace(as_pixels(image)).cells.walls.rows()
    return {(x - 1, y - 1) for y, row in enumerate(rows) for x, wall in enumerate(row) if wall}


def ends_of(image):
    """Where the start and the finish lie in the picture."""
    maze = trace(as_pixels(image))
    return [*maze.cells.middle(maze.start), *maze.cells.middle(maze.finish)]


STYLES = {
    "a pixel a cell": lambda maze: dotted(maze),
    "a pixel a cell, with a margin": lambda maze: ImageOps.expand(dotted(maze), 1, "white"),
    "a pixel a cell, light on dark": lambda maze: dotted(maze, "white", "black"),
    "blocks of uneven size": lambda maze: enlarged(dotted(maze), 200),
    "soft blocks": lambda maze: enlarged(dotted(maze), 400, Image.Resampling.BICUBIC),
    "blocks in a JPEG": lambda maze: jpeg(enlarged(dotted(maze), 273)),
    "hairlines": lambda maze: lined(maze, pen=1),
    "thick lines": lambda maze: lined(maze, 40, 13),
    "walls thicker than corridors": lambda maze: lined(maze, 30, 19),
    "no margin": lambda maze: lined(maze, pen=1, margin=0),
    "blurred": lambda maze: lined(maze).filter(ImageFilter.GaussianBlur(1.5)),
    "shrunk": lambda maze: enlarged(lined(maze), 173, Image.Resampling.LANCZOS),
    "a poor JPEG": lambda maze: jpeg(lined(maze), 15),
    "red ink in a JPEG": lambda maze: jpeg(lined(maze, ink="#d02020", paper="#fff8e0")),
    "yellow ink": lambda maze: lined(maze, ink="yellow"),
    "pale grey ink": lambda maze: lined(maze, ink="#bbb"),
    "red on green": lambda maze: lined(maze, ink="red", paper="green"),
    "light on dark": lambda maze: lined(maze, ink="#8ff", paper="#102"),
    "black on nothing": lambda maze: lined(maze, paper=(0, 0, 0, 0)),
    "white on nothing": lambda maze: lined(maze, ink="white", paper=(255, 255, 255, 0)),
    "uneven cells": lambda maze: lined(maze, 36, uneven=7),
    "a caption": lambda maze: captioned(lined(maze)),
    "half in shadow": lambda maze: in_shadow(lined(maze)),
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("style", STYLES)
def test_every_style_gives_the_maze_that_was_drawn(style, seed):
    maze = square_maze(10, seed)
    image = STYLES[style](maze)
    assert walls_of(image) == maze
    plan = plan_from_picture(as_pixels(image))
    assert is_sealed(plan) and can_be_walked(plan)


@pytest.mark.parametrize("size", [4, 5])
@pytest.mark.parametrize("pen", [1, 4, 11])
def test_small_mazes_whose_lines_may_have_no_wall_along_them(size, pen):
    for seed in range(25):
        plan = plan_from_picture(as_pixels(lined(square_maze(size, seed), 40, pen, uneven=4)))
        assert is_sealed(plan) and can_be_walked(plan), seed


def test_thick_lines_need_no_more_rectangles_than_single_pixels():
    thin, thick = (
        len(level_from_plan(plan_from_picture(as_pixels(image)), "")["map"])
        for image in (dotted(MAZE), jpeg(lined(MAZE, 40, 9)))
    )
    assert thick == thin < 250


@pytest.mark.parametrize("turn", list(Image.Transpose))
def test_openings_are_found_on_any_side_and_the_higher_is_the_start(turn):
    x0, y0, x1, y1 = ends_of(dotted(MAZE).transpose(turn))
    assert y0 < y1 and {abs(x0 - x1), y1 - y0} == {18, 20}


@pytest.mark.parametrize("degrade", [lambda image: image, jpeg])
@pytest.mark.parametrize(("first", "second"), [("lime", "red"), ("#22b14c", "blue")])
def test_markers_are_the_ends_and_are_not_walls(first, second, degrade):
    image = degrade(spotted(lined(CLOSED), ((200, 224), first), ((56, 80), second)))
    assert walls_of(image) == CLOSED
    assert ends_of(image) == pytest.approx([200, 224, 56, 80], abs=2)


@pytest.mark.parametrize(("ink", "paper"), [("black", "white"), ("white", "black")])
@pytest.mark.parametrize("margin", [0, 2])
def test_a_marker_may_be_one_pixel(ink, paper, margin):
    image = dotted(CLOSED, ink, paper)
    image.putpixel((19, 19), (0, 255, 0))
    image.putpixel((5, 1), (255, 0, 0))
    image = ImageOps.expand(image, margin, paper)
    assert [n - margin for n in ends_of(image)] == [19.5, 19.5, 5.5, 1.5]


def test_one_marker_pairs_with_an_opening():
    def with_spot(colour):
        return ends_of(spotted(lined(CLOSED - {(1, 0)}), ((200, 224), colour)))

    assert with_spot("red") == pytest.approx([32, 20, 200, 224], abs=2)
    assert with_spot("green") == pytest.approx([200, 224, 32, 20], abs=2)


def test_markers_may_stand_outside_the_openings():
    image = spotted(lined(MAZE, margin=40), ((52, 22), "red"), ((268, 298), "green"))
    assert ends_of(image) == pytest.approx([268, 280, 52, 40], abs=2)


CROOKED = {
    "hand-drawn": lambda maze: lined(maze, 40, wobble=5),
    "scanned askew": lambda maze: lined(maze, 40, margin=40).rotate(4, fillcolor="white"),
    "a degree askew": lambda maze: lined(maze, 40, margin=40).rotate(1, fillcolor="white"),
}


@pytest.mark.parametrize("style", CROOKED)
def test_crooked_walls_can_be_walked_and_do_not_leak(style):
    plan = plan_from_picture(as_pixels(CROOKED[style](MAZE)))
    assert is_sealed(plan) and can_be_walked(plan)
    with pytest.raises(InputError, match="no way"):
        plan_from_picture(as_pixels(CROOKED[style](MAZE | {(x, 10) for x in range(21)})))


@pytest.mark.parametrize("seed", range(3))
def test_a_round_maze_leads_from_its_opening_to_its_middle(seed):
    image = ringed(5, seed)
    _, top, x, y = ends_of(image)
    assert top < 50 and (x, y) == pytest.approx([image.width / 2] * 2, abs=8)
    plan = plan_from_picture(as_pixels(image))
    assert is_sealed(plan) and can_be_walked(plan)


def noise(size, seed=0):
    return Image.frombytes("RGB", (size, size), Random(seed).randbytes(3 * size * size))


def writing(text, size):
    page = Image.new("RGB", (500, 400), "white")
    ImageDraw.Draw(page).text((10, 10), text, "black", font_size=size)
    return page


def dotted_paper(size):
    page = Image.new("RGB", (size, size), "white")
    draw = ImageDraw.Draw(page)
    draw.rectangle((0, 0, size - 1, size - 1), outline="black", width=3)
    for x, y in product(range(10, size - 10, 12), repeat=2):
        draw.rectangle((x, y, x + 3, y + 3), "black")
    return page


NO_MAZES = {
    "white": (lambda: Image.new("RGB", (50, 50), "white"), "blank"),
    "clear": (lambda: Image.new("RGBA", (50, 50)), "blank"),
    "one pixel": (lambda: Image.new("RGB", (1, 1)), "blank"),
    "gradient": (lambda: Image.radial_gradient("L"), "no maze"),
    "noise": (lambda: noise(100), "no maze"),
    "clouds": (lambda: enlarged(noise(12), 300, Image.Resampling.BICUBIC), "no maze"),
    "writing": (lambda: writing("The quick brown fox jumps over\n" * 9, 28), "no maze"),
    "dotted paper": (lambda: dotted_paper(450), "no maze"),
    "a letter": (lambda: writing("G", 300), "no maze"),
    "closed": (lambda: lined(CLOSED), "no start and finish"),
    "blocked": (lambda: lined(MAZE | {(x, 10) for x in range(21)}), "no way"),
    "blocked pixels": (lambda: dotted(MAZE | {(x, 10) for x in range(21)}), "no way"),
    "huge": (lambda: noise(500).convert("1"), "too large"),
}


@pytest.mark.parametrize("name", NO_MAZES)
def test_what_is_no_maze_is_refused(name):
    draw, message = NO_MAZES[name]
    with pytest.raises(InputError, match=message):
        plan_from_picture(as_pixels(draw()))


def random_pixels(random):
    if random.random() < 0.3:
        width, height = random.randrange(14), random.randrange(14)
        inks = [random.randbytes(4) for _ in range(random.randint(1, 4))]
        return Pixels(width, height, b"".join(random.choices(inks, k=width * height)))
    maze = square_maze(random.randint(1, 5), random.random())
    image = random.choice(
        [dotted(maze), lined(maze, random.randint(4, 20), random.randint(1, 6), 6)]
    )
    for _ in range(random.randrange(4)):
        ends = [random.randrange(image.width) for _ in range(4)]
        ImageDraw.Draw(image).line(ends, tuple(random.randbytes(3)), random.randint(1, 3))
    return as_pixels(image.rotate(random.choice([0, 0, 3, 45]), fillcolor="white"))


def test_any_pixels_give_a_playable_plan_or_a_one_line_error():
    plans = 0
    for seed in range(240):
        try:
            plan = plan_from_picture(random_pixels(Random(seed)))
        except InputError as error:
            assert "\n" not in str(error)
        else:
            assert is_sealed(plan) and can_be_walked(plan), seed
            plans += 1
    assert plans > 40


@pytest.mark.parametrize(("ink", "start"), [("saddlebrown", "green"), ("darkgreen", "lime")])
def test_markers_are_found_among_walls_of_their_own_hue(ink, start):
    image = lined(square_maze(8, openings=False), ink=ink)
    pen = ImageDraw.Draw(image)
    pen.ellipse((26, 26, 38, 38), start)
    pen.ellipse((194, 194, 206, 206), "red")
    plan = plan_from_picture(as_pixels(image))
    assert max(plan.start) < 4 and min(plan.finish) > 13


def test_a_lone_gold_spot_does_not_take_the_finish_from_an_opening():
    image = lined(square_maze(8))
    plain = plan_from_picture(as_pixels(image))
    ImageDraw.Draw(image).ellipse((98, 98, 110, 110), "gold")
    assert plan_from_picture(as_pixels(image)).finish == plain.finish


@pytest.mark.parametrize(("angle", "width"), [(7, 12), (27, 7), (45, 12)])
def test_an_askew_maze_may_have_35_corridors_with_walls_as_wide(angle, width):
    walls = square_maze(35)
    image = enlarged(dotted(walls), 71 * width).rotate(angle, expand=True, fillcolor="white")
    maze = trace(as_pixels(image))
    for x, y in product(range(1, 70), repeat=2):
        turned = complex(x - 35, y - 35) * rect(width, radians(-angle))
        place = turned + complex(*image.size) / 2
        assert (maze.cells.at((place.real, place.imag)) in maze.floor) == ((x, y) not in walls)


def test_a_margin_that_an_askew_maze_touches_is_told_from_an_outer_wall():
    four_doors = enlarged(dotted(square_maze(12) - {(0, 3), (24, 5)}), 25 * 6)
    for image in as_pixels(four_doors), thick_askew_picture(1):
        assert ColourImage.of(image).main_colours() == [(255, 255, 255), (0, 0, 0)]
