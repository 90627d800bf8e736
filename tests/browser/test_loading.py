"""Getting the game into the browser, and saying so when that fails."""

import json

import pytest

from pyengine.host.cli import main
from pyengine.host.contents import site_files
from pyengine.host.server import Preview
from tests.levels import FLOOR, document

WATCH_PROGRESS = """
  window.steps = [];
  new MutationObserver((changes) => {
    for (const { target, oldValue } of changes) if (target.id === "progress") steps.push(+oldValue);
  }).observe(document, { subtree: true, attributeFilter: ["value"], attributeOldValue: true });
"""


def test_an_export_plays_from_a_sub_path_with_real_progress(new_player, tmp_path):
    assert main(["export", "--format", "site", "-o", str(tmp_path / "school/my games")]) == 0
    player = new_player(files=site_files(tmp_path), script=WATCH_PROGRESS)
    player.visit("school/my%20games/index.html?game=maze")
    player.page.keyboard.press("Enter")
    assert player.state == "playing"
    steps = player.page.evaluate("steps")
    assert steps == sorted(steps) and len(set(steps)) > 4


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("level=bad.json", "bad.json: map row 2: '<img src=x>' is not a colour."),
        ("level=huge.json", "larger than 10 MB"),
        ("level=http://127.0.0.2:1/level.json", "on another host"),
    ],
)
def test_a_bad_level_is_explained_in_the_page(new_player, query, expected):
    bad = document([FLOOR, [*FLOOR[:8], "<img src=x>"]])
    player = new_player({"bad.json": bad, "huge.json": b" " * 30_000_000})
    player.visit(f"?game=maze&{query}")
    assert player.state == "error" and expected in player.page.inner_text("#message")


def test_saving_a_served_level_reloads_the_page(new_player, site, tmp_path):
    level = tmp_path / "my level.json"
    level.write_text(json.dumps(document()))
    player = new_player(files=Preview(site, level).files)
    player.visit("")
    assert player.state == "menu"
    level.write_text(json.dumps(document(start=[1])))
    player.wait_for("error")
    level.write_text(json.dumps(document(start=[70, 50, 0, 0, 0])))
    player.wait_for("menu")
    assert player.pose()["x"] == 70
