"""Works the page as a user does, and serves it: by `solver web`, or from the static site that SOLVER_SITE names."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

from processes import SOLVER

SITE = os.environ.get("SOLVER_SITE")
_FILE_HOST = """
import functools, http.server, sys
handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=sys.argv[1])
server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
print(f"http://127.0.0.1:{server.server_port}/", flush=True)
server.serve_forever()
"""


@contextmanager
def served(site=None):
    """Gives the address."""
    words = [sys.executable, "-c", _FILE_HOST, site] if site else [*SOLVER, "web", "--port", "0", "--no-browser"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


class Page:
    """Each action waits until Python has answered."""

    def __init__(self, browser, address):
        self.browser, self.address = browser, address

    def settle(self):
        self.browser.wait_for("document.querySelector('main section') && !document.body.hasAttribute('aria-busy')")

    def visit(self, fragment):
        self.browser.call("/url", url=f"{self.address}#{fragment}")
        self.browser.call("/execute/async", script="setTimeout(arguments[0], 20)", args=[])
        self.settle()

    def reload(self):
        self.browser.call("/refresh")
        self.settle()

    def click(self, selector):
        # A sticky keypad may lie over a control at the screen's edge.
        self.browser.evaluate(f"document.querySelector({json.dumps(selector)}).scrollIntoView({{block: 'center'}})")
        self.browser.click(selector)
        self.settle()

    def tap(self, *keys):
        """A button by its words, a card by its name, or a key of the keypad as "key 7"."""
        for key in keys:
            self.click(f'button[data-key="{key}"]')

    def type(self, keys):
        for key in keys:
            self.browser.press(key)
            self.settle()

    def choose(self, value):
        self.click(f'option[value="{value}"]')

    def text(self, selector="main"):
        return self.browser.evaluate(f"document.querySelector({json.dumps(selector)})?.innerText ?? ''")

    def all(self, selector, attribute="data-key"):
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.browser.evaluate(f"{found}.map((each) => each.getAttribute({json.dumps(attribute)}))")

    def fits_the_screen(self):
        return self.browser.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")
