"""Works the class arcade as a teacher and a visitor do."""

from pathlib import Path


def drop_class(player, files):
    """`files` are bytes or text, by name. One game alone would open as a project in the studio."""
    is_class = len(files) > 1 or next(iter(files)).endswith(".zip")
    player.visit("studio.html" if is_class else "arcade.html")
    add_games(player, files)


def add_games(player, files):
    payloads = [
        {"name": name, "mimeType": "", "buffer": data.encode() if isinstance(data, str) else data}
        for name, data in files.items()
    ]
    player.page.locator("input[type=file]").first.set_input_files(payloads)
    player.page.wait_for_selector("[data-state=editing] #make-pictures", timeout=60_000)


def make_pictures(player):
    player.page.click("#make-pictures")
    player.page.wait_for_selector("#pictures", state="hidden", timeout=120_000)


def download_arcade(player, format_="html"):
    player.page.click("#publish")
    with player.page.expect_download(timeout=60_000) as download:
        player.page.click(f".publish [name={format_}]")
    player.page.keyboard.press("Escape")
    return Path(download.value.path()).read_bytes()


def open_arcade_file(player, data, folder):
    """Opens it from the disk, with no network."""
    file = folder / "arcade.html"
    file.write_bytes(data)
    player.allowed.append(file.as_uri())
    player.page.context.set_offline(True)
    player.page.goto(file.as_uri())
    player.wait_for("menu")


def arcade_file_with(player, files, folder):
    """Drops these games, downloads the arcade's file, and opens that."""
    drop_class(player, files)
    open_arcade_file(player, download_arcade(player), folder)


def play_card(player, title):
    player.page.get_by_role("button", name=title, exact=True).click()
    player.wait_until("['playing', 'over'].includes(document.documentElement.dataset.state)")
