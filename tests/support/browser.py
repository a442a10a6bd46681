"""Just enough of the WebDriver protocol to work a page in Chromium."""

import json
import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection

from processes import PATIENCE

CHROMIUM, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


class Browser:
    def __init__(self, port, size, downloads):
        self._port, self._session = port, ""
        # Chromium will not start as root with its sandbox on.
        options = {
            "binary": CHROMIUM,
            "args": _FLAGS + ["--no-sandbox"] * (os.name == "posix" and os.geteuid() == 0),
            "mobileEmulation": {"deviceMetrics": {"width": size[0], "height": size[1], "pixelRatio": 1}},
            "prefs": {"download.default_directory": str(downloads)} if downloads else {},
        }
        wanted = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "ALL"}}
        self._session = "/" + self.call("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def call(self, path, method="POST", **body):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE)
        connection.request(method, f"/session{self._session}{path}", json.dumps(body) if method == "POST" else None)
        response = connection.getresponse()
        value = json.load(response)["value"]
        connection.close()
        assert response.status == 200, value
        return value

    def evaluate(self, expression):
        return self.call("/execute/sync", script=f"return {expression}", args=[])

    def _element(self, selector):
        (element,) = self.call("/element", using="css selector", value=selector).values()
        return element

    def click(self, selector):
        self.call(f"/element/{self._element(selector)}/click")

    def fill(self, selector, text):
        """For a file's input, the text is its path."""
        if "file" not in selector:
            self.call(f"/element/{self._element(selector)}/clear")
        self.call(f"/element/{self._element(selector)}/value", text=str(text))

    def wait_for(self, expression):
        deadline = time.monotonic() + PATIENCE
        while not (value := self.evaluate(expression)):
            assert time.monotonic() < deadline, expression
            time.sleep(0.01)
        return value

    def devtools(self, command, **parameters):
        return self.call("/goog/cdp/execute", cmd=command, params=parameters)

    def errors(self):
        """Those in the console since the last call."""
        return [entry["message"] for entry in self.call("/se/log", type="browser") if entry["level"] == "SEVERE"]

    def press(self, key):
        strokes = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        self.call("/actions", actions=[{"type": "key", "id": "keyboard", "actions": strokes}])


@contextmanager
def phone_browser(size=(360, 640), downloads=None):
    with subprocess.Popen([DRIVER, "--port=0"], stdout=subprocess.PIPE, text=True) as driver:
        try:
            ports = (re.search(r"successfully on port (\d+)", line) for line in driver.stdout)
            browser = Browser(int(next(filter(None, ports))[1]), size, downloads)
            try:
                yield browser
            finally:
                browser.call("", "DELETE")
        finally:
            driver.terminate()
