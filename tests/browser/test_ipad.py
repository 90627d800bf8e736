"""On an iPad no Python uses wasm-gc, which crashes iOS 18. See web/js/runtime/wasm-gc.js."""

import json

from pyengine.host.cli import main
from tests.browser.author import Author
from tests.browser.caching import wait_until_cached
from tests.browser.pupil import HALLS, run
from tests.lessons.classroom.school import WALK

IPAD = {
    "user_agent": "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/18.3 Safari/605.1.15",
    "has_touch": True,
}
# Logs each WebAssembly module that is put to use. Emscripten's wrappers, named "f", are left out.
SPY = """{
  const log = ({ exports }) => {
    const names = Object.keys(exports);
    if (names[0] !== "f") console.log(`wasm ${names.length > 1000 ? "python" : names[0]}`);
  };
  const { instantiate, instantiateStreaming } = WebAssembly;
  const logged = (made) => (log(made.instance ?? made), made);
  WebAssembly.instantiate = (...given) => instantiate(...given).then(logged);
  WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).then(logged);
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct: (Instance, given) => logged(new Instance(...given)),
  });
}"""
SPY_IN_WORKERS_TOO = f"""(function spy() {{
  {SPY}
  self.Worker = class extends Worker {{
    constructor(url, options) {{
      const data = (code) => `data:text/javascript,${{encodeURIComponent(code)}}`;
      const code = `import "${{data(`(${{spy}})()`)}}"; import ${{JSON.stringify(url)}};`;
      const blob = new Blob([code], {{ type: "text/javascript" }});
      super(url.startsWith("blob:") ? URL.createObjectURL(blob) : data(code), options);
    }}
  }};
}})()"""


def spied_on(new_player, **options):
    player, used = new_player(HALLS, script=SPY_IN_WORKERS_TOO, **options), []
    player.page.on("console", lambda m: m.text.startswith("wasm ") and used.append(m.text[5:]))
    return player, used


def test_other_browsers_use_the_two_modules_that_we_know_of(new_player):
    """If a new Pyodide fails this, read its source and bring wasm-gc.js up to date."""
    player, used = spied_on(new_player)
    player.visit("?game=stack")
    assert sorted(used) == ["Jsv_GetError_import", "python", "trampoline_call"]


def test_the_page_its_snapshot_and_the_checker_do_without_them(new_player):
    player, used = spied_on(new_player, **IPAD)
    player.visit("editor.html")
    wait_until_cached(player, ".snapshot")
    author = Author(player)
    author.click("check")
    player.wait_until("['good', 'bad'].some((kind) => note.classList.contains(kind))")
    assert "could not run" not in player.page.inner_text("#note")
    assert used == ["python"] * 3


def test_a_single_file_and_its_sandbox_do_without_them(new_player, tmp_path):
    course, page = tmp_path / "halls.json", tmp_path / "halls.html"
    course.write_text(json.dumps(HALLS["halls.json"]))
    assert main(["export", str(course), "--format", "html", "-o", str(page)]) == 0
    player, used = spied_on(new_player, **IPAD)
    player.site = page.as_uri()
    player.visit("")
    run(player, WALK)
    assert player.events("result")[-1]["won"]
    run(player, WALK)
    assert set(used) == {"python"} and len(used) >= 3, "the page, the first worker and a copy of it"
