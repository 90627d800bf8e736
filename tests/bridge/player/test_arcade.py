"""Games that are played for a score: the demo behind the menu, taps, restarts and bests."""

from tests.bridge.fake_page import FakePage


def stack(**query):
    return FakePage(game="stack", **query)


def pass_time(page, seconds, **report):
    return [page.frame(50, **report) for _ in range(round(seconds * 20))]


def build(page, layers):
    for _ in range(layers):
        pass_time(page, 1.25)
        page.frame(10, pressed=["Tap"])
    pass_time(page, 4)


def test_an_autopilot_plays_in_silence_behind_the_menu_and_leaves_no_record():
    page = stack(seed="1")
    first = page.game
    assert not any("sounds" in batch for batch in pass_time(page, 70))
    assert first.score > 5 and page.game is not first
    assert (page.facts["state"], page.results, page.storage) == ("menu", [], {})
    page.command("play")
    assert (page.facts["state"], page.game.ticks) == ("playing", 0)


def test_the_menu_stands_still_for_someone_who_asks_for_less_motion():
    page = stack()
    pass_time(page, 1, reduced_motion=True)
    assert (page.game.ticks, page.facts["moving"]) == (0, False)


def test_a_crash_and_the_mazes_items_stand_still_for_them_too():
    def moves(page, reduced_motion):
        page.frame(50, reduced_motion=reduced_motion)
        return any(
            "stage" in batch for batch in pass_time(page, 0.3, reduced_motion=reduced_motion)
        )

    runner = FakePage(game="runner", seed="1", play="1", detail="full")
    maze = FakePage(play="1", detail="full")
    while not runner.game.hit_at:
        runner.frame(50)
    maze.frame(50, pressed=["Space"])
    pass_time(maze, 2)
    for page in (runner, maze):
        assert moves(page, reduced_motion=False) and not moves(page, reduced_motion=True)


def test_a_key_held_since_the_menu_drops_nothing_and_two_quick_taps_are_two():
    page = stack(play="1")
    pass_time(page, 1.25, held=["Space"])
    assert (page.game.score, page.game.missed) == (0, False)
    page.frame(50, pressed=["Tap", "Tap"])
    assert (page.game.score, page.game.missed) == (1, True)


def test_only_a_higher_score_becomes_the_best():
    page, lines = stack(play="1"), []
    for layers in (2, 3, 1):
        build(page, layers)
        assert (page.facts["state"], page.facts["menu"]["figure"]) == ("over", str(layers))
        lines.append(page.facts["menu"]["lines"][0])
        page.command("retry")
    assert [line["values"].get("score", "new") for line in lines] == [2, "new", 3]


def test_the_end_is_reported_once_and_then_the_picture_comes_to_rest():
    page = stack(play="1")
    build(page, 1)
    assert page.facts["moving"]
    pass_time(page, 3)
    assert (page.facts["moving"], len(page.results)) == (False, 1)


def test_autoplay_starts_again_when_it_ends_and_is_marked_as_a_demo():
    page = stack(autoplay="1", seed="2", speed="10")
    pass_time(page, 12)
    first, second, *_ = page.results
    assert first == second and first["demo"] and page.storage == {}
