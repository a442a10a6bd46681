"""Each job of the page to its end, in Chromium on a phone's screen."""

import json
import time

import pytest

from browser import CHROMIUM, DRIVER, phone_browser
from page import SITE, Page, served
from processes import PATIENCE
from solver import goldmine
from solver.pyramid import Deal, Game, Position, explain, fewest_left, grade, shortest_win

pytestmark = pytest.mark.skipif(not (CHROMIUM and DRIVER), reason="needs Chromium and its driver")
TAB, ENTER = "\ue004", "\ue007"


def ranks_of(cards):
    return "".join(str(card)[0] for card in cards)


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def browser_on_the_page(downloads):
    with served(SITE) as address, phone_browser(downloads=downloads) as browser:
        yield Page(browser, address)


@pytest.fixture
def page(browser_on_the_page):
    page = browser_on_the_page
    page.visit("solve")
    page.browser.evaluate("localStorage.clear()")
    page.reload()
    yield page
    assert page.fits_the_screen()
    assert page.browser.errors() == []


def saved_game(page, screen):
    return json.loads(json.loads(page.browser.evaluate(f"localStorage.getItem('solver {screen}')")))


def make(page, move):
    page.tap(*(map(str, move.cards) if move.cards else ["advance"]))


def downloaded(path):
    deadline = time.monotonic() + PATIENCE
    while not (path.exists() and path.stat().st_size) and time.monotonic() < deadline:
        time.sleep(0.02)
    return path.read_text(encoding="utf-8")


def test_a_deal_is_tapped_in_corrected_and_solved_step_by_step(page):
    ranks = ranks_of(Deal.from_seed(99).cards)
    page.tap("key K", "key K", "key K", "key K", "key K")
    assert "every king" in page.text(".slip").lower()
    page.tap("Clear all", "key K", "key 9", "key 5", "row 2, card 1", "key 8")
    assert page.all('[data-key="key 8"]', "aria-label") == ["eight, 3 left"]
    page.tap("Solve")
    assert page.all(".slipped .card") == ["row 3, card 1"]
    page.reload()
    page.type(ranks[3:])
    page.tap("Solve")
    assert page.text(".verdict") == "Winnable in 34 moves."
    assert f"Level: {grade(99, 'basic').level}" in page.text()
    page.tap("›")
    assert page.all(".card.marked", "aria-label") == ["five, row 7, card 4, marked", "eight, stock, marked"]
    page.click(".steps li:last-child button")
    assert "Cards left: 0" in page.text(".felt")


def test_a_lost_deal_has_its_score_and_marked_reason_and_its_link_opens_it(page):
    page.choose("microsoft")
    page.tap("Seed")
    page.browser.fill("[name=seed]", 12)
    page.tap("Solve", "Share")
    verdict, (link,) = page.text(".verdict"), page.all(".link", "value")
    assert f"The best score is {fewest_left(12, 'microsoft').cards_left} cards left" in verdict
    assert set(page.all(".card.marked")) == set(map(str, explain(12, "microsoft").cards))
    page.tap("Another deal")
    page.choose("basic")
    page.visit(link.partition("#")[2])
    assert page.text(".verdict") == verdict


def test_a_game_in_progress_is_entered_and_its_points_are_asked_for(page):
    position = Position.start(99, "microsoft").play("5c+8c draw")
    page.choose("microsoft")
    page.tap("Tap cards")
    page.click("[data-key='in progress']")
    page.type("".join(str(card)[0] if card else "." for card in position.slots) + ranks_of(position.stock))
    page.tap("waste, card 1", "key 8")
    page.choose("shortest")
    page.tap("Solve")
    assert f"in {len(shortest_win(position).moves)} moves, the fewest" in page.text(".verdict")
    page.tap("Another deal")
    page.choose("cards")
    page.browser.fill("[name=target]", 2)
    page.tap("Solve")
    assert "target of 2 is reached" in page.text(".verdict")


def test_pasted_text_stays_text(page):
    page.tap("Paste")
    page.browser.fill("textarea", "Kd <img src=x onerror=alert(1)> 5")
    page.tap("Solve")
    assert "<img" in page.text(".problem")
    assert page.all("main img") == []
    page.browser.fill("textarea", Deal.from_seed(99))
    page.choose("points")
    page.tap("Solve")
    assert "points in" in page.text(".verdict")


def test_a_long_search_shows_and_can_be_stopped(page):
    page.choose("own")
    page.browser.fill(".rules input", f"draw-three cells=1 layout=x.x.x.x.x/x.x.x.x.x/x.x.x.x.x{TAB}")
    page.settle()
    page.tap("Seed")
    page.browser.fill("[name=seed]", 4012624)
    page.choose("points")
    page.browser.click("button.main")
    page.browser.wait_for("!document.getElementById('working').hidden")
    page.click("#stop")
    assert "Stopped" in page.text(".problem")
    page.choose("win")
    page.tap("Solve")
    assert page.text(".verdict").startswith("Winnable")


def test_a_game_is_won_by_taps_through_a_reload_and_a_file(page, downloads, tmp_path):
    page.visit("play")
    page.choose("microsoft")
    page.choose("easy")
    page.click("button.main")
    seed = saved_game(page, "play")["dealt_from"]
    assert grade(seed, "microsoft").level == "easy"
    first, *rest = shortest_win(seed, "microsoft").moves
    page.click(".layout .card")
    assert page.text(".slip") == "This card is still covered."
    page.tap("Hint")
    assert page.all(".marked")
    page.tap("Can I still win?")
    assert page.text("#outlook").startswith("Yes")
    make(page, first)
    page.reload()
    page.tap("Save")
    game = Game.from_dict(json.loads(downloaded(downloads / "pyramid-game.json")))
    assert game.moves == [first]
    game.play(rest[0])
    (tmp_path / "game.json").write_text(json.dumps(game.to_dict()), encoding="utf-8")
    page.tap("Undo", "New game")
    page.browser.fill("[type=file]", tmp_path / "game.json")
    page.browser.wait_for("document.querySelector('.felt')")
    page.settle()
    for move in rest[1:]:
        make(page, move)
    assert "The game is won" in page.text("#review")


def test_the_review_leads_back_to_a_move_by_the_keyboard_alone(page):
    page.visit("play?rules=basic&seed=99")
    page.tap("3s", "4s")
    assert page.text(".slip") == "The cards add up to 7, not 13."
    page.browser.evaluate("document.querySelector('[data-key=Ad]').focus()")
    while page.browser.evaluate("document.activeElement.dataset.key") != "advance":
        page.type(TAB)
    page.type(ENTER * 24)
    assert page.text("#review li:nth-child(3)").startswith("Move 3 was a mistake")
    page.click("#review li:nth-child(3) button")
    assert len(saved_game(page, "play")["history"]) == 2


def test_a_real_game_is_advised_to_its_end(page):
    deal = Deal.from_seed(3)
    page.visit("table")
    page.type(ranks_of(deal.cards[:28]))
    page.click("button.main")
    stock = iter(ranks_of(deal.stock))
    true = next(stock)
    page.tap("key A" if true != "A" else "key 2", "Correct a card")
    page.click(".pile .card")
    page.tap(f"key {true}")
    while page.all(".keypad") or page.all("#hint button"):
        page.tap(f"key {next(stock)}" if page.all(".keypad") else "Done that")
    if not page.all("#review"):
        page.tap("Review")
    assert "Cards left: 2" in page.text(".felt")
    assert "the best score is 2 cards left" in page.text("#review")


def test_goldmine_against_the_computer(page):
    page.visit("goldmine?seed=7&rules=default&strength=1")
    game, has_asked = goldmine.Game.dealt(7, strength=1), False
    while not game.is_over:
        choices = game.position.legal_actions()
        if choices and not has_asked:
            page.tap("Show the chances")
            assert game.advice().why in page.text(".answer")
            has_asked = True
        page.tap(choices[-1] if choices else "Flip a card")
        game.play(choices[-1] if choices else "flip")
    assert page.text(".story").splitlines() == game.story()[::-1]
    assert page.text(".verdict") == game.situation()
    assert "What each choice cost" in page.text("#review")


def test_goldmine_follows_a_real_game(page):
    page.visit("goldmine")
    page.choose("0")
    page.click("button.main")
    page.tap("key 7", "key 9", "Undo", "key 5")
    page.reload()
    page.type("727Q")
    page.tap("key 3", "key 7")
    assert page.text(".verdict").startswith("Player 1 wins with four sevens")


def test_a_set_for_a_class(page):
    page.visit("print")
    page.choose("draw-three")
    page.choose("medium")
    page.tap("make")
    seeds = [int(line.rpartition(" ")[2]) for line in page.text(".answers").splitlines() if line.startswith("Deal ")]
    assert [grade(seed, "draw-three").level for seed in seeds] == ["medium"] * 4
    assert page.all(".sheet:first-child .card") == list(map(str, Deal.from_seed(seeds[0]).cards))
    steps = page.text(".answers ol")
    assert Position.start(seeds[0], "draw-three").play(steps).is_won
    colours = "[...document.querySelectorAll('.sheet .card')].map((card) => getComputedStyle(card).color)"
    assert set(page.browser.evaluate(colours)) == {"rgb(0, 0, 0)"}


@pytest.mark.skipif(not SITE, reason="needs the static site")
def test_the_site_works_offline_after_one_visit():
    with phone_browser() as browser:
        with served(SITE) as address:
            page = Page(browser, address)
            page.visit("solve")
            browser.wait_for("navigator.serviceWorker.controller !== null")
        browser.devtools("Network.clearBrowserCache")
        page.reload()
        page.visit("solve?rules=basic&seed=99")
        assert page.text(".verdict") == "Winnable in 34 moves."
