"""Levels, random mazes and dropped files, without Python starting again."""

from tests.drawings import as_file, lined, square_maze

PICTURE_OF_MAZE_1 = "getComputedStyle(document.querySelector('.tiles .picture')).backgroundImage"


def drop(player, file):
    """The browser's own drag and drop, as if from the desktop."""
    tools = player.page.context.new_cdp_session(player.page)
    data = {"items": [], "files": [str(file)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        tools.send("Input.dispatchDragEvent", {"type": kind, "x": 30, "y": 300, "data": data})


def test_a_level_and_then_a_random_maze_whose_address_holds_it(new_player):
    player = new_player()
    page = player.page
    player.visit("?game=maze")
    page.click("text=Levels")
    assert ".webp" in page.evaluate(PICTURE_OF_MAZE_1)
    first_row = page.locator(":focus").bounding_box()
    page.keyboard.press("ArrowDown")
    below = page.locator(":focus").bounding_box()
    assert below["x"] == first_row["x"] and below["y"] > first_row["y"] + 50
    for key in ("ArrowUp", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    page.wait_for_selector(".chip.coins:has-text('0 / 5')")
    page.keyboard.press("KeyP")
    page.click("text=Main menu")
    page.click("text=Random maze")
    page.fill("[name=size]", "101")
    page.click("text=Start")
    assert player.state == "menu", "a size that is too large was let through"
    page.fill("[name=size]", "100")
    page.fill("[name=seed]", "2")
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("4")
    page.check("[name=loops]")
    page.click("text=Start")
    player.wait_for("playing")
    assert page.url.endswith("?game=maze&level=random&size=100&seed=42&loops=1")
    page.keyboard.press("KeyP")
    assert "100x100 with loops, seed 42" in page.inner_text("#menu")


def test_in_a_frame_todays_maze_is_that_of_the_local_date_and_adds_no_history(new_player):
    lesson = b"<link rel=icon href=data:,><iframe src='./?game=maze' width=600 height=500></iframe>"
    player = new_player({"week.html": lesson}, timezone_id="Pacific/Auckland")
    player.page.clock.set_fixed_time("2030-12-31T20:00Z")  # there, the next morning
    player.page.goto(player.site + "week.html")
    player.frame = frame = player.page.frames[1]
    player.wait_for("menu")
    assert frame.locator("[name=edit]").count() == 0
    length = player.page.evaluate("history.length")
    frame.click("text=Today's maze")
    frame.wait_for_selector("text=The maze of 2031-01-01")
    frame.click("[name=return]")
    frame.wait_for_selector("text=Today's maze")
    assert player.page.evaluate("history.length") == length


def test_a_bad_drop_is_explained_and_a_picture_is_played_flat_and_then_in_3d(new_player, tmp_path):
    (tmp_path / "list.txt").write_text("milk")
    (tmp_path / "my maze.png").write_bytes(as_file(lined(square_maze(5))))
    (tmp_path / "small.txt").write_text("#####\n#S G#\n#####")
    player = new_player()
    page = player.page
    player.visit("?game=trail")
    drop(player, tmp_path / "list.txt")
    page.wait_for_selector("#message:has-text('list.txt: ')")

    page.click("#retry:has-text('Back')")
    page.wait_for_selector("#heading:has-text('Trail')")

    drop(player, tmp_path / "my maze.png")
    page.wait_for_selector("button[name*='dropped']")
    (tmp_path / "my maze.png").write_text("no longer a picture")
    for key in ("Enter", "Escape"):
        drop(player, tmp_path / "my maze.png")
        player.wait_for("error")
        page.keyboard.press(key)
        page.wait_for_selector("#menu :text('Your picture')")
        assert player.state == "menu"
    page.reload()
    page.click("text=Walk it in 3D")
    player.wait_for("playing")
    page.keyboard.press("KeyP")
    page.click("text=Play it flat")
    page.wait_for_selector("[data-game=trail][data-state=playing]", state="attached")
    page.keyboard.press("KeyP")
    assert page.url == f"{player.site}?game=trail", "which another tab opens with no picture"
    page.click("text=Walk it in 3D")
    player.wait_for("playing")
    assert page.locator("#world > .square").count() > 3

    page.keyboard.press("KeyP")
    page.click("text=Main menu")
    page.click("text=Levels")
    with page.expect_file_chooser() as picker:
        page.click("text=Open a file")
    picker.value.set_files(tmp_path / "small.txt")
    page.click("text=Start")
    with player.holding("KeyW"):
        assert player.events("result")[0]["won"]
