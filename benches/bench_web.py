"""The service and the page. With SOLVER_SITE set to a folder from .ci/site, the page is the static one."""

import gzip
import json
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

import pytest

from browser import CHROMIUM, DRIVER, phone_browser
from measuring import UNTUNED_SEED, duration
from page import SITE, Page, served
from solver.pyramid import shortest_win

# From a click until the first frame that shows what Python answered.
_TIME_A_TAP = """
const [key, done] = arguments, began = performance.now();
document.querySelector(`button[data-key="${key}"]`).click();
const isBusy = () => document.body.hasAttribute("aria-busy");
const look = () => (isBusy() ? requestAnimationFrame(look) : done(performance.now() - began));
requestAnimationFrame(look);
"""


def test_a_verdict_from_the_service(report):
    times = []
    with served() as address:
        for seed in range(UNTUNED_SEED, UNTUNED_SEED + 500):
            start = time.perf_counter()
            with closing(HTTPConnection(urlsplit(address).netloc)) as connection:
                connection.request("POST", "/api/solve", json.dumps({"seed": seed, "rules": "microsoft"}))
                assert json.load(connection.getresponse())["seed"] == seed
            times.append(time.perf_counter() - start)
    report("a verdict over HTTP", f"median {duration(median(times))}", f"99% within {duration(sorted(times)[494])}")


@pytest.mark.skipif(not (CHROMIUM and DRIVER), reason="needs Chromium and its driver")
def test_the_page(report):
    where, times = "the static site" if SITE else "`solver web`", []
    with served(SITE) as address, phone_browser() as browser:
        page = Page(browser, address)
        browser.call("/url", url=address)
        keypad = browser.wait_for("document.querySelector('.keypad') && performance.now()")
        page.visit("play?rules=microsoft&seed=99")
        first_answer = browser.evaluate("performance.now()")
        for move in shortest_win(99, "microsoft").moves[:-1]:
            for key in list(map(str, move.cards)) or ["advance"]:
                times.append(browser.call("/execute/async", script=_TIME_A_TAP, args=[key]) / 1000)
    report(
        f"the keypad, under {where}", duration(keypad / 1000), f"the first answer at {duration(first_answer / 1000)}"
    )
    report(f"a tap, under {where}", f"median {duration(median(times))}", f"slowest {duration(max(times))}")


@pytest.mark.skipif(not SITE, reason="needs the static site")
def test_the_size_of_the_site(report):
    files = [path.read_bytes() for path in Path(SITE).rglob("*") if path.is_file()]
    report("the static site", f"{sum(len(gzip.compress(each)) for each in files) / 1e6:.1f} MB compressed")
