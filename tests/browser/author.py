"""Works the editor's page as an author does."""

import json
from pathlib import Path


class Author:
    def __init__(self, player, query=""):
        self.player, self.page = player, player.page
        player.visit(f"editor.html{query}")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def click(self, action):
        self.page.click(f"[data-action={action}]")

    def pixel(self, x, z):
        """Where a point lies on the screen, while the plan shows the whole of the empty level."""
        box = self.page.locator("#plan").bounding_box()
        zoom = 0.84 * min(box["width"], box["height"]) / 1200
        return (box["x"] + box["width"] / 2 + x * zoom, box["y"] + box["height"] / 2 + z * zoom)

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*self.pixel(*start))
        mouse.down()
        mouse.move(*self.pixel(*end), steps=3)
        mouse.up()

    def put(self, tool, x, z):
        self.click(tool)
        self.page.mouse.click(*self.pixel(x, z))

    def open(self, *files):
        """Each is a name, a type and bytes."""
        payloads = [dict(zip(("name", "mimeType", "buffer"), f, strict=True)) for f in files]
        self.page.locator("input[type=file]").first.set_input_files(payloads)

    def download(self, start):
        with self.page.expect_download(timeout=60_000) as download:
            start()
        return Path(download.value.path()).read_bytes()

    def saved(self):
        return json.loads(self.download(lambda: self.press("Control+s")))

    def reload(self):
        self.page.reload()
        self.player.wait_for("editing")

    def wait_for_note(self, text):
        self.page.locator("#note", has_text=text).wait_for(timeout=60_000)

    def wait_for_title(self, title):
        self.player.wait_until(f"document.getElementById('title').value === {json.dumps(title)}")
