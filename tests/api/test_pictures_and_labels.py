"""Pictures on boxes, and labels, as an author uses them. browser/test_textures.py checks pixels."""

import io

import pytest
from PIL import Image

from pyengine.api.game import OwnGame
from pyengine.errors import InputError
from pyengine.games.game import View

START = "from pyengine import *\nscene = Scene()\nscene.look(at=(0, 0, 5))\n"
SVG = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="1" fill="red"/></svg>'


def saved(kind):
    file = io.BytesIO()
    Image.effect_mandelbrot((64, 64), (-2, -2, 2, 2), 50).convert("RGB").save(file, kind)
    return file.getvalue()


FILES = {f"crate.{kind}": saved(kind) for kind in ("png", "jpeg", "gif", "bmp", "webp")}
FILES["crate.svg"] = SVG


def show(source, files=FILES):
    game = OwnGame((START + source).encode(), "mine.py", files=files)
    frame = game.show(View())
    return frame, frame.stage.children["world"]


@pytest.mark.parametrize("name", FILES)
def test_each_kind_of_picture_is_shown_and_half_of_one_is_refused(name):
    source = f"scene.box((1, 1, 1), picture={name.upper()!r})"
    frame, world = show(source)
    assert [picture.data for picture in frame.pictures] == [FILES[name]]
    assert [texture.content for texture in world.textures] == [frame.pictures[0].name]
    with pytest.raises(InputError, match=f"line 4: {name}: the picture is damaged"):
        show(source, {name: FILES[name][: len(FILES[name]) // 2]})


def test_a_picture_outlasts_a_new_colour_and_can_be_taken_off():
    source = "box = scene.box((1, 1, 1))\nbox.picture = 'crate.png'\nbox.colour = 'blue'\n"
    _, world = show(source + "assert box.picture == 'crate.png'")
    assert [texture.colours[0] for texture in world.textures] == [0x0000FF]
    frame, world = show(source + "box.picture = None")
    assert world.faces and not world.textures and not frame.pictures


def test_a_box_that_is_not_solid_takes_a_picture_too():
    _, added = show("scene.add(box((1, 2, 3), 'red')).picture = 'crate.png'")
    _, solid = show("scene.box((1, 2, 3), 'red', picture='crate.png')")
    assert added.textures == solid.textures != ()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("scene.box((1, 1, 1), picture='crat.png')", "Did you mean 'crate.png'?"),
        ("scene.box((1, 1, 1), picture=3)", "picture is 3"),
        ("scene.box((1, 1, 1), picture='notes.png')", "notes.png: the picture is not a PNG"),
        ("scene.ball(1).picture = 'crate.png'", "only a box can have a picture"),
        ("scene.label('x' * 401)", "up to 400 characters"),
        ("scene.label('').text = 'x\\n' * 21", "up to 20 lines"),
    ],
)
def test_mistakes_are_explained_on_their_line(source, message):
    with pytest.raises(InputError, match="line 4") as raised:
        show(source, FILES | {"notes.png": b"notes"})
    assert message in str(raised.value)


def test_a_label_follows_its_text_colour_scale_and_visibility():
    source = "label = scene.label(3)\nlabel.text = 'a\\r\\nb'\nlabel.colour = 'red'\n"
    [label] = show(source)[1].textures
    assert (label.kind, label.content, label.colours) == ("text", "a\nb", (0xFF0000,))
    [large] = show(source + "label.scale = 3")[1].textures
    # Two lines of 0.4 m, 5 m away, where a metre at 1 m is 400 / tan(33.5 degrees) = 604.3 px.
    heights = [each.matrix[4] / each.matrix[8] for each in (label, large)]
    assert heights == pytest.approx([96.7, 290.1], abs=0.1)
    assert not show(source + "label.visible = False")[1].textures
    assert not show(source + "label.position = (0, 0, 6)")[1].textures


def test_a_label_is_painted_after_what_is_behind_it_and_before_what_is_in_front():
    def painted_before(z):
        _, world = show(f"scene.label('Hello')\nscene.box((0.5, 0.5, 0.5), at=(0.3, 0, {z}))")
        return world.textures[0].place / (len(world.faces) // 32)

    assert (painted_before(-1), painted_before(1)) == (1, 0)
