"""The stage alone, with no Python in the page: frames are painted here and handed to stage.js."""

import json
from pathlib import Path

from pyengine.bridge.diff import FrameDiff

WEB = Path(__file__).parents[2] / "web"
PAGE = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<link rel="stylesheet" href="css/stage.css">
<body style="margin: 0; font-family: sans-serif">
<div id="container" style="width: 100vw; height: 100vh"></div>
<script type="module">
  import * as stage from "./js/ui/stage.js";
  window.show = async ({ change, pictures }) => {
    window.shown = false;
    await stage.addPictures(pictures);
    stage.changeStage(change);
    await new Promise(requestAnimationFrame);
    window.shown = true;
  };
</script>"""


def stage_files():
    paths = [*(WEB / "css").glob("*.css"), *WEB.glob("js/*/*.js"), *WEB.glob("art/**/*.svg")]
    files = {path.relative_to(WEB).as_posix(): path.read_bytes() for path in paths}
    return files | {"index.html": PAGE.encode()}


class Stage:
    """`browser` is one of those in other_browsers.py."""

    def __init__(self, browser, site):
        self.browser, self._diff = browser, FrameDiff()
        browser.visit(site)

    def batch(self, painter):
        return self.batch_of(painter.render("#8cc4f6", {}, {}), painter.pictures)

    def batch_of(self, stage, pictures=()):
        return {"change": self._diff.stage(stage), "pictures": self._diff.pictures(pictures)}

    def show(self, batch):
        self.browser.evaluate(f"void show({json.dumps(batch)})")
        assert any(self.browser.evaluate("window.shown") for _ in range(5000))
