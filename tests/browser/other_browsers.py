"""Firefox and WebKitGTK, which Playwright cannot drive, behind the few calls that we need."""

import base64
import os
import shutil
import socket
from contextlib import closing, contextmanager
from pathlib import Path

from marionette_driver.marionette import Marionette
from PIL import ImageChops, ImageFilter
from selenium import webdriver

WINDOW = {"width": 900, "height": 650}
NO_BANNER = {"pointer-lock-api.warning.timeout": 0}  # it would be in the screenshots

# Firefox paints a WebDriver screenshot without its compositor, and has many walls wrong there.
# This runs in the browser's own window, and reads the pixels that a player sees.
READ_COMPOSITOR = """
  const { x, y, width, height } = gBrowser.selectedBrowser.getBoundingClientRect();
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  const flags =
    context.DRAWWINDOW_USE_WIDGET_LAYERS |
    context.DRAWWINDOW_DRAW_VIEW |
    context.DRAWWINDOW_DRAW_CARET;
  context.drawWindow(window, x, y, width, height, "white", flags);
  return canvas.toDataURL().split(",")[1];
"""


class Firefox:
    def __init__(self, folder, window=WINDOW):
        path = shutil.which("firefox-esr") or shutil.which("firefox")
        assert path, "The browser tests need Firefox on the PATH."
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        self._driver = Marionette(
            bin=path,
            port=port,
            headless=True,
            workspace=str(folder),
            gecko_log=f"{folder}/log",
            prefs=NO_BANNER,
        )
        self._driver.start_session()
        self._driver.set_window_rect(**window)

    def visit(self, url):
        self._driver.navigate(url)

    def evaluate(self, expression):
        return self._driver.execute_script(f"return {expression}", sandbox=None)

    def key(self, letter, down):
        keys = self._driver.actions.sequence("key", "keyboard")
        (keys.key_down if down else keys.key_up)(letter).perform()

    def click(self, x, y):
        mouse = self._driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(x, y).click().perform()

    def screenshot(self):
        with self._driver.using_context("chrome"):
            return base64.b64decode(self._driver.execute_script(READ_COMPOSITOR))

    def close(self):
        self._driver.cleanup()


class WebKit:
    def __init__(self, folder):
        path = shutil.which("WebKitWebDriver")
        assert path, "This needs WebKitGTK's driver: apt install webkit2gtk-driver xvfb xauth"
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
        options.add_argument("--automation")
        service = webdriver.WebKitGTKService(path, log_output=f"{folder}/log")
        self._driver = webdriver.WebKitGTK(options=options, service=service)
        self._driver.set_window_rect(**WINDOW)

    def visit(self, url):
        self._driver.get(url)

    def evaluate(self, expression):
        return self._driver.execute_script(f"return {expression}")

    def key(self, letter, down):
        keys = webdriver.ActionChains(self._driver)
        (keys.key_down if down else keys.key_up)(letter).perform()

    def click(self, x, y):
        actions = webdriver.ActionChains(self._driver, duration=0).w3c_actions
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def screenshot(self):
        return self._driver.get_screenshot_as_png()

    def close(self):
        self._driver.quit()


class Chromium:
    """The same calls, for the browser that the other tests check against geometry."""

    def __init__(self, page):
        self._page = page
        self.visit, self.evaluate, self.screenshot = page.goto, page.evaluate, page.screenshot
        self.click = page.mouse.click

    def key(self, letter, down):
        (self._page.keyboard.down if down else self._page.keyboard.up)(letter)


@contextmanager
def other_browser(folder):
    """Firefox, unless `python3 tests/run.py --webkit` asks for WebKitGTK."""
    kind = WebKit if os.environ.get("PYENGINE_BROWSER") == "webkit" else Firefox
    with closing(kind(folder)) as browser:
        yield browser


def fraction_that_differs(one, other):
    """Of the pixels. Blurring ignores edges that are smoothed in different ways."""
    blurred = [picture.filter(ImageFilter.BoxBlur(2)) for picture in (one, other)]
    red, green, blue = ImageChops.difference(*blurred).split()
    largest = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    return sum(largest.histogram()[24:]) / (one.width * one.height)
