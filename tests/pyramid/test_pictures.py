"""SVG pictures, and the page that steps through a solution."""

import json
import random
import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from browser import CHROMIUM, DRIVER, phone_browser
from sampling import close_endgame
from solver import goldmine
from solver.pyramid import Deal, Position, grade, solve

DEAL = Deal.from_seed(99)
HOSTILE = '</title><script>document.title = "run"</script> & $games <b>'
LEFT_ARROW, RIGHT_ARROW = "\ue012", "\ue014"


def faces(svg):
    """The text on each card, and on each marked one."""
    parts = list(ElementTree.fromstring(svg))[2:]
    cards = [
        (card, "".join(text.itertext()).replace("\ufe0e", ""))
        for card, text in pairwise(parts)
        if card.tag.endswith("rect")
    ]
    return [text for _, text in cards], [text for card, text in cards if card.get("stroke-width")]


def test_pyramid_pictures_show_each_card_and_mark_the_next_move():
    for thing in (DEAL, Position.start(DEAL, "pysol"), grade(DEAL, "basic")):
        cards, marked = faces(thing._repr_svg_())
        assert (len(set(cards)), cards[:2], marked) == (52, ["K♦", "8♥"], [])
    position = Position.start(DEAL, "basic").play("draw").play("draw")
    assert faces(solve(position)._repr_svg_())[1] == ["5♣", "8♠"]
    assert len(faces(position.play("5c+8s")._repr_svg_())[0]) == 50
    assert "← draw" in solve(DEAL, "draw-three")._repr_svg_()


@pytest.mark.parametrize("phase", ["flip", "king", "veto", "jack", "guard", "steal"])
def test_goldmine_pictures(phase):
    position = close_endgame(random.Random(15), 6, phase, 60)
    assert len(faces(position._repr_svg_())[0]) == 52
    for found in (
        goldmine.expectimax(position),
        goldmine.minimax(position, position.face_down),
        goldmine.estimate(position, playouts=2),
    ):
        action = found.best_action
        assert len(faces(found._repr_svg_())[1]) == (action is not None and action.kind != "allow")
        assert action is None or "Next: " in found._repr_svg_()


def test_a_long_caption_is_cut_to_the_picture_and_kept_in_its_title():
    caption = "a long caption " * 10
    title, _, shown, *_ = ElementTree.fromstring(Position.start(1, "basic").to_svg(caption))
    assert (title.text, shown.text) == (caption, f"{caption[:58]}…")


def test_show_writes_a_picture(cli, tmp_path):
    assert cli("show", "-", "--svg", tmp_path / "deal.svg", stdin=json.dumps({"name": HOSTILE, "seed": 99})).status == 0
    svg = (tmp_path / "deal.svg").read_text(encoding="utf-8")
    assert (len(faces(svg)[0]), ElementTree.fromstring(svg)[0].text) == (52, HOSTILE)


@pytest.fixture
def page(cli, tmp_path):
    run = cli("solve", "-", "--html", tmp_path / "page.html", stdin=json.dumps({"name": HOSTILE, "seed": 99}))
    assert run.status == 0
    return tmp_path / "page.html"


def test_the_page_stands_alone(page):
    text = page.read_text(encoding="utf-8")
    assert not re.search(r"\b(src|href)=|url\(", text)
    assert text.count("<script>") == 1


@pytest.mark.skipif(not (CHROMIUM and DRIVER), reason="needs chromium and chromedriver")
def test_the_page_steps_in_a_browser(page):
    with phone_browser() as browser:

        def shown():
            return browser.evaluate(
                "[...document.querySelectorAll('figcaption')].filter(e => e.checkVisibility()).map(e => e.textContent)"
            )

        browser.call("/url", url=page.as_uri())
        assert browser.evaluate("[document.title, document.querySelector('h1').textContent]") == [HOSTILE] * 2
        assert browser.evaluate("document.documentElement.scrollWidth") <= 360
        first = shown()
        assert first == ["Draw 2 times, so that 8♠ tops the stock"]
        browser.click("#next")
        assert shown() == ["Pair 5♣ (row 7) with 8♠ (stock)"]
        browser.press(LEFT_ARROW)
        browser.press(LEFT_ARROW)
        assert shown() == first
        browser.click("#last")
        browser.press(RIGHT_ARROW)
        assert shown() == ["Won!"]
        browser.click("#back")
        assert shown() == ["Remove K♦ (row 1)"]
        assert browser.evaluate("byId('count').textContent") == "34 of 34"
        browser.evaluate("window.scrollTo(0, 300)")
        browser.click("section:not([hidden]) li:first-child button")
        assert (shown(), browser.evaluate("byId('count').textContent")) == (first, "1–2 of 34")
        browser.click("#games button:last-child")
        browser.press(RIGHT_ARROW)
        assert shown() == ["Pair 5♣ (row 7) with 8♠ (waste)"]
