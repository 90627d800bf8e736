from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import sync_playwright

from pyengine.host.build import built_site
from pyengine.host.contents import site_files
from tests.browser.harness import Player, as_files, launch_chromium, serving

# Each test starts Python in a new process, which would spend seconds on optimising its wasm and
# then end. With these flags only code that runs for long is optimised. Sound gets a long buffer.
FOR_SHORT_VISITS = (
    "--js-flags=--wasm-tiering-budget=1000000000 --wasm-lazy-validation",
    "--audio-buffer-size=8192",
)
REFUSE_CACHES = "if (self.CacheStorage) CacheStorage.prototype.open = () => Promise.reject(Error())"


@pytest.fixture(scope="session")
def launch():
    """Gives one of a few Chromiums, which starts on first use.

    On a computer, Chromium gives a sandboxed frame a process of its own, which compiles Python
    again. In the page's process the frame has the same rights, and shares the compiled code.
    """
    with sync_playwright() as playwright:

        @cache
        def launch(has_sandbox_process, gpu=False):
            off = [] if has_sandbox_process else ["IsolateSandboxedIframes"]
            return launch_chromium(playwright.chromium, FOR_SHORT_VISITS, off, gpu)

        yield launch


@pytest.fixture
def browser(launch, request):
    return launch(bool(request.node.get_closest_marker("sandbox_process")))


@pytest.fixture(scope="session")
def site():
    return site_files(built_site())


@pytest.fixture
def new_player(browser, site, request):
    """Makes players. The test fails if any saw a console error or a request to another host."""
    players = []
    with ExitStack() as stack:

        def new_player(documents=None, *, files=None, script=None, host=serving, **options):
            url = stack.enter_context(host(files or site | as_files(documents or {})))
            options = {"viewport": {"width": 900, "height": 600}} | options
            context = stack.enter_context(browser.new_context(**options))
            if request.node.get_closest_marker("one_visit"):
                context.add_init_script(REFUSE_CACHES)
            if script:
                context.add_init_script(script)
            players.append(Player(context, url))
            return players[-1]

        yield new_player
    assert [fault for player in players for fault in player.faults] == []
