"""The time from the key H to the hint's first arrows, in the page."""

from statistics import median

from tests.levels import built_in

TIME_THE_HINT = """addEventListener("keydown", ({ code, timeStamp }) => {
  if (code !== "KeyH") return;
  requestAnimationFrame(function look() {
    if (document.querySelector("#world .chevron")) window.hintMs = performance.now() - timeStamp;
    else requestAnimationFrame(look);
  });
}, true);"""


def measure(bench):
    levels = [(name.replace("-", " "), name, 1) for name in built_in("campaign")["levels"]]
    for label, level, target in (*levels, ("100 x 100", "random&size=100&seed=1", 3)):
        for detail in ("full", "bare"):
            address = f"?game=maze&level={level}&detail={detail}"
            seconds = median(_first_hint(bench, address) for _ in range(bench.runs))
            bench.report(
                f"{label}, detail={detail}: a first hint / one second", seconds, None, target
            )


def _first_hint(bench, address):
    with bench.visitor(TIME_THE_HINT) as player:
        player.visit(address)
        player.wait_for("menu")
        player.page.keyboard.press("Enter")
        player.wait_for("playing")
        player.page.keyboard.press("KeyH")
        player.wait_until("window.hintMs")
        return player.page.evaluate("hintMs") / 1000
