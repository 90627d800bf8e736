"""Works the studio as a pupil does."""

from tests.browser.pupil import wait_for_run, write


def open_studio(player, query=""):
    player.visit(f"studio.html{query}")
    assert player.state == "editing"
    return player


def run(player, code=None):
    """Presses Ctrl+Enter, and waits until the game plays or has failed."""
    if code is not None:
        write(player, code)
    player.page.keyboard.press("ControlOrMeta+Enter")
    wait_for_run(player, "running", "failed")


def wait_for_text(player, selector, text):
    player.frame.wait_for_selector(f"{selector}:has-text('{text}')", timeout=60_000)


def listed(player):
    """The names of the pupil's own games. It goes to the gallery."""
    if player.frame.is_visible("#show-gallery"):
        player.frame.click("#show-gallery")
    return player.frame.locator("#projects b").all_text_contents()
