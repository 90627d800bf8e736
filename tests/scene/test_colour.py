"""The colour parser, against Pillow's and against figures recorded from Chromium."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageColor

from pyengine import ball
from pyengine.errors import InputError
from pyengine.scene.colour import parse_colour
from pyengine.scene.paint import Paint

# The pixel that a canvas holds after it is filled with each.
CHROMIUM = {
    "rgb(50% 20% 0%)": (128, 51, 0),
    "rgb(300 -5 12.4)": (255, 0, 12),
    "hsl(0.3turn 60 40)": (65, 163, 41),
    "hsl(2rad 60% 40%)": (52, 163, 41),
    "hsl(-100grad 120% 30%)": (77, 0, 153),
    "hwb(200 20% 30%)": (51, 136, 179),
    "hwb(90 80% 60%)": (146, 146, 146),
    "lab(50 40 -30)": (165, 91, 171),
    "lab(5% 10% -5%)": (31, 9, 26),
    "lch(70 45 140)": (116, 187, 116),
    "lch(60% 30% 1rad)": (197, 127, 78),
    "oklab(0.6 0.1 -0.1)": (159, 99, 186),
    "oklab(70% -20% 25%)": (134, 174, 82),
    "oklch(0.7 0.12 250)": (97, 163, 230),
    "oklch(50% 30% 30deg)": (156, 68, 56),
    "oklch(0.7 0.4 145)": (0, 210, 0),
}
PILLOW = ["#f80", "#F808", "#12aB9c", "#12ab9c80", "rgb(200,120,40)", "hsl(200, 60%, 40%)"]


def test_names_hex_codes_and_older_functions_are_read_as_pillow_reads_them():
    for text in (*PILLOW, *ImageColor.colormap):
        colour, alpha = parse_colour(text)
        assert (*colour, 255 * alpha) == pytest.approx(ImageColor.getcolor(text, "RGBA"), abs=0.5)


@pytest.mark.parametrize("text", CHROMIUM)
def test_newer_functions_are_read_as_chromium_reads_them(text):
    assert parse_colour(text) == (pytest.approx(CHROMIUM[text], abs=0.6), 1)


@pytest.mark.parametrize("text", [*CHROMIUM, "rgb(200,120,40)", " Teal ", "RGBA(1, 2, 3, 100%)"])
def test_a_mesh_takes_every_opaque_colour_that_a_level_takes(text):
    assert Paint.parse(text).opaque
    assert {face.colour for face in ball(1, text, 0).faces} == {parse_colour(text)[0]}


@pytest.mark.parametrize("text", ["transparent", "#f008", "rgba(1,2,3,.5)", "hsl(0 0% 0% / 99%)"])
def test_a_see_through_colour_suits_a_level_but_not_a_mesh(text):
    assert not Paint.parse(text).opaque
    with pytest.raises(InputError, match="is see-through"):
        ball(1, text)


@pytest.mark.parametrize("text", ["", "#", "#12345", "#1234567", "bad", "rgb(1,2)", "rgb(1 2,3)"])
def test_a_level_and_a_mesh_refuse_the_same_text(text):
    for read in (Paint.parse, lambda colour: ball(1, colour)):
        with pytest.raises(InputError, match="is not a colour"):
            read(text)


@given(
    st.sampled_from(["rgb", "hsl", "hwb", "lab", "lch", "oklab", "oklch"]),
    st.lists(
        st.sampled_from(["0", "-.5", "50", "9" * 400, "-" + "9" * 400]), min_size=4, max_size=4
    ),
)
def test_any_numbers_give_a_colour_within_range(function, numbers):
    colour, alpha = parse_colour("{}({} {} {} / {})".format(function, *numbers))
    assert all(0 <= value <= 255 for value in colour) and 0 <= alpha <= 1
