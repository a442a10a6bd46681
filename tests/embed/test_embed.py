"""The npm package and the shared library, against the Python library."""

import json
import os
import random
import runpy
import subprocess
from dataclasses import replace

import pytest

from browser import CHROMIUM, DRIVER, phone_browser
from embedded import BUILD, Native, ask_wasm, built, needs_the_tools, table_of
from page import served
from plain_pyramid import distances
from processes import in_threads
from references import ROOT
from sampling import EVERY_RULES, any_table_rules, cases, drawn_rules, late_game, played_at_random
from solver.pyramid import Deal, Move, Position, Rules, fewest_left, grade, shortest_win, solve

pytestmark = needs_the_tools
PRESETS = [name for name, rules in Rules.presets().items() if rules.wastes == 1 and rules.geometry.size <= 46]
START = table_of(Position.start(99, "microsoft"))
PYRAMID = [list(slots) for slots in Rules().geometry.covers]


def output_of(*words, **options):
    return subprocess.run(list(map(str, words)), stdout=subprocess.PIPE, text=True, check=True, **options).stdout


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    kinds = ("wasm", "native")
    return dict(zip(kinds, in_threads(built, kinds, list(map(tmp_path_factory.mktemp, kinds))), strict=True))


@pytest.fixture(scope="module")
def ask_both(builds):
    native = Native(builds["native"])

    def ask(questions):
        answers = ask_wasm(builds["wasm"], questions)
        assert in_threads(lambda question: native.ask(*question), questions) == answers
        return answers

    return ask


def options_of(rules, by_covers):
    table = {"covers": rules.geometry.covers} if by_covers else {"layout": rules.layout}
    return table | {
        "draw": rules.draw,
        "passes": rules.passes or "Infinity",
        "goal": rules.goal,
        "stockPlayable": rules.stock_playable,
        "wastePlayable": rules.waste_playable,
        "coverPairs": rules.cover_pairs,
        "openingDraw": rules.opening_draw,
    }


def played(position, moves):
    for move in moves:
        tops = {"stock": position.stock[:1], "waste": position.waste[-1:]}
        cards = [tops[card][0] if card in tops else position.slots[card] for card in move["cards"]]
        position = position.play(Move(move["kind"], tuple(cards)))
    return position


def some_question(luck):
    """The method, the position, and the rules as the package takes them."""
    method = luck.choice(["solve", "solve", "shortestWin", "fewestLeft", "grade"])
    if luck.random() < 0.2:
        name = luck.choice(PRESETS)
        return method, played_at_random(luck, Rules.named(name), 1 if method == "grade" else 70)[0], name
    rules = replace(luck.choice([any_table_rules, drawn_rules, drawn_rules])(luck), wastes=1, cells=0)
    if rules.geometry.size > 46 or (method == "grade" and not 10 <= rules.geometry.size <= 28):
        return some_question(luck)
    options = options_of(rules, "piles" not in rules.layout and luck.random() < 0.7)
    if method == "grade":
        return method, Position.start(luck.randrange(10**6), rules), options
    return method, late_game(luck, rules, luck.randint(4, 32)), options


def test_both_builds_give_the_answers_of_the_library(ask_both):
    luck = random.Random(47)
    asked = [some_question(luck) for _ in range(cases(24_000))]
    answers = ask_both([[method, table_of(start), rules, {"nodeLimit": 50_000}] for method, start, rules in asked])
    decided = [(*question, found) for question, found in zip(asked, answers, strict=True) if not found["limit"]]
    assert len(decided) > 0.9 * len(asked)
    for method, start, _, found in decided:
        if method == "grade":
            true = grade(start)
            assert (found["level"], found["casualOdds"], found["declines"]) == (
                true.level,
                true.casual_odds,
                true.declines,
            )
            continue
        true = {"solve": solve, "shortestWin": shortest_win, "fewestLeft": fewest_left}[method](start)
        end = played(start, found["moves"])
        assert (found["verdict"], end.is_won) == (true.verdict, true.verdict == "winnable"), start
        if method == "shortestWin":
            assert len(found["moves"]) == len(true.moves), start
        if method == "fewestLeft":
            assert found["cardsLeft"] == end.cards_left == true.cards_left, start


def any_covers(luck, size):
    """Of every kind that the package takes, and so also those that no picture has."""
    covers, beneath = {}, {}
    for slot in reversed(range(size)):
        free = [other for other in covers if sum(other in each for each in covers.values()) < 2]
        own = luck.sample(free, min(len(free), luck.choice([0, 1, 2, 2])))
        if len(own) == 2 and max(own) in beneath[min(own)]:
            own.pop()
        covers[slot], beneath[slot] = tuple(own), set(own).union(*map(beneath.get, own))
    return tuple(covers[slot] for slot in range(size))


def test_any_covers_that_are_taken_get_the_answers_of_a_plain_search(ask_both):
    luck, asked = random.Random(48), []
    for _ in range(cases(1600)):
        size = luck.randint(3, 9)
        rules = replace(luck.choice(EVERY_RULES), layout=".".join("x" * size))
        start = late_game(luck, rules, luck.randint(size, size + 3))
        vars(rules)["geometry"] = layout = object.__new__(type(rules.geometry))
        vars(layout).update(vars(Rules(layout=rules.layout).geometry), covers=any_covers(luck, size))
        if not any(start.covers_of(card) for card in start.removed):
            asked.append((start, options_of(rules, True)))
    assert len(asked) > cases(300)
    answers = iter(
        ask_both(
            [[method, table_of(start), rules] for start, rules in asked for method in ("fewestLeft", "shortestWin")]
        )
    )
    for (start, _), best, shortest in zip(asked, answers, answers, strict=True):
        left, length = min((end.cards_left, length) for end, length in distances(start).items())
        assert best["cardsLeft"] == played(start, best["moves"]).cards_left == left, start
        assert len(shortest["moves"]) == (0 if left else length), start
        assert played(start, shortest["moves"]).is_won == (not left)


def test_a_limit_gives_unknown_and_the_best_line_so_far(ask_both):
    start = Position.start(99, "draw-three")
    questions = [[method, table_of(start), "draw-three", {"nodeLimit": 1}] for method in ("solve", "grade")]
    questions.append(["shortestWin", table_of(start), "draw-three", {"nodeLimit": solve(start).nodes + 5}])
    questions.append(["solve", table_of(start), "draw-three", {"memoryLimit": 100}])
    verdict, level, shortest, memory = ask_both(questions)
    assert (verdict["verdict"], verdict["limit"], level["level"]) == ("unknown", "nodes", "unknown")
    assert (shortest["verdict"], played(start, shortest["moves"]).is_won) == ("unknown", True)
    assert (memory["verdict"], memory["limit"]) == ("unknown", "memory")


def test_a_grade_makes_the_opening_draw_that_a_table_lacks(ask_both):
    ranks = [card.rank for card in Deal.from_seed(5).cards]
    (found,) = ask_both([["grade", {"layout": ranks[:28], "stock": ranks[28:], "waste": []}, "pysol"]])
    assert found["casualOdds"] == grade(5, "pysol").casual_odds > 0


@pytest.mark.parametrize(
    ("changes", "rules", "cause"),
    [
        ({}, "pysol-apophis", "several wastes"),
        ({}, {"cells": 1}, "a cell"),
        ({}, "pysol-giza", "46 slots"),
        ({}, "klondike", "unknown rules 'klondike'"),
        ({}, {"coverPair": True}, "unknown rule option 'coverPair'"),
        ({}, {"coverPairs": 1}, "coverPairs must be true or false"),
        ({}, {"goal": "all draw=3"}, "goal must be"),
        ({}, {"passes": 0}, "passes must be"),
        ({}, {"draw": 2.5}, "draw must be"),
        ({}, None, "must be an object"),
        ({}, {"covers": [[1], [0]]}, "covers[1] must name only later slots"),
        ({}, {"covers": [[1, 2], [2], []]}, "one must go before the other"),
        ({}, {"covers": [[1, 2, 3], [], [], []]}, "more than two"),
        ({}, {"covers": [[-1], []]}, "not one of 0 to 1"),
        ({}, {"covers": PYRAMID, "layout": "pyramid7"}, "not both"),
        ({}, "basic", "recyclesLeft must be a whole number from 0 to 0"),
        ({}, "draw-three", "unlimited passes"),
        ({"layout": START["layout"][1:]}, "microsoft", "27 entries"),
        ({"layout": [None, *START["layout"][1:]]}, "microsoft", "layout[0] cannot be a gap"),
        ({"layout": [0, *START["layout"][1:]]}, "microsoft", "layout[0] is no rank"),
        ({"layout": [2**32 + 13, *START["layout"][1:]]}, "microsoft", "layout[0] is no rank"),
        ({"layout": [1, *START["layout"][1:]]}, "microsoft", "5 cards of rank 1"),
        ({"stock": START["stock"][1:]}, "microsoft", "4 of rank 5 and 3 of rank 8"),
        ({"stock": [None]}, "microsoft", "stock[0] is no rank"),
        ({"waste": [13]}, "microsoft", "together may have 0 to 24"),
        ({"recycles": 1}, "microsoft", "the key 'recycles'"),
    ],
)
def test_bad_input_gets_an_error_that_names_the_cause(builds, changes, rules, cause):
    (found,) = ask_wasm(builds["wasm"], [["solve", START | changes, rules]])
    assert cause in found["error"]


def test_a_garbled_table_is_refused_just_where_the_library_refuses_it(builds):
    luck, questions, is_possible = random.Random(49), [], []
    for _ in range(cases(6000)):
        table = table_of(played_at_random(luck, Rules.named("microsoft"))[0])
        for _ in range(luck.randint(1, 2)):
            cards = table[luck.choice(["layout", "layout", "stock", "waste"])] or table["layout"]
            one, other = luck.choices(range(len(cards)), k=2)
            cards[one], cards[other] = luck.choice([cards[other]] * 9 + [None, 13, 6, 14, 0.5, "5"]), cards[one]
        questions.append(["solve", table, "microsoft", {"nodeLimit": 100}])
        is_possible.append(is_read(table))
    assert 0.2 < sum(is_possible) / len(is_possible) < 0.8
    assert ["error" not in found for found in ask_wasm(builds["wasm"], questions)] == is_possible


def is_read(table):
    ranks = [card for card in table["layout"] if card is not None] + table["stock"] + table["waste"]
    if not all(type(rank) is int and 1 <= rank <= 13 for rank in ranks):
        return False
    texts = {pile: [".A23456789TJQK"[rank or 0] for rank in table[pile]] for pile in ("layout", "stock", "waste")}
    rows = "\n".join(" ".join(texts["layout"][row.start : row.stop]) for row in Rules().geometry.rows)
    piles = "\n".join(f"{pile}, top first: {' '.join(texts[pile]) or 'empty'}" for pile in ("stock", "waste"))
    try:
        return bool(Position.parse(f"{rows}\n{piles}\nRecycles left: 0", "microsoft"))
    except ValueError:
        return False


def test_the_native_code_is_clean_under_address_sanitizer(tmp_path):
    """It also reports any memory that is not given back."""
    sources = runpy.run_path(BUILD)["sources_in"](tmp_path)
    checks = ["-O1", "-fsanitize=address", "-DSOLVER_DEBUG"]
    output_of("cc", *checks, *sources, ROOT / "tests/embed/garbled.c", "-lm", "-o", tmp_path / "garbled")
    answered, refused = map(int, output_of(tmp_path / "garbled", cases(60_000)).split())
    assert answered > cases(6000) < refused


def test_memory_stays_flat(builds):
    """The rules that are kept lie elsewhere in the heap the second time, so a search may reach one page further."""
    first, second = output_of("node", ROOT / "tests/embed/many_calls.mjs", builds["wasm"], cases(1_000_000)).split()
    assert int(second) <= int(first) + 2**16 < 2**25


def test_the_packed_package_installs_and_its_example_runs(builds, tmp_path):
    packed = output_of("npm", "pack", "--silent", builds["wasm"], cwd=tmp_path).strip()
    output_of("npm", "install", "--offline", "--no-audit", "--prefix", ".", f"./{packed}", cwd=tmp_path)
    (tmp_path / "app.js").write_bytes((ROOT / "examples/in_an_app.mjs").read_bytes())
    (tmp_path / "package.json").write_text('{"type": "module"}')
    assert "The best score now" in output_of("node", "app.js", cwd=tmp_path)
    if not (CHROMIUM and DRIVER):
        pytest.skip("the rest needs Chromium and its driver")
    imports = json.dumps({"imports": {"pyramid-solitaire-solver": "./node_modules/pyramid-solitaire-solver/index.js"}})
    (tmp_path / "index.html").write_text(
        f'<link rel="icon" href="data:,"><script type="importmap">{imports}</script><script type="module" src="app.js">'
        '</script><script>console.log = (...words) => document.title = words.join(" ")</script>'
    )
    with served(str(tmp_path)) as address, phone_browser() as browser:
        browser.call("/url", url=address)
        browser.wait_for("document.title.startsWith('The best score now')")
        assert browser.errors() == []


def test_the_c_example_builds_against_the_header_and_runs(builds, tmp_path):
    folder, strict = builds["native"], ["-std=c99", "-Wall", "-Wextra", "-Werror", "-pedantic"]
    linked = [f"-I{folder}", f"-L{folder}", "-lpyramid", f"-Wl,-rpath,{folder}"]
    output_of("cc", *strict, ROOT / "examples/in_an_app.c", *linked, "-o", tmp_path / "app")
    assert "The game is lost after" in output_of(tmp_path / "app")


@pytest.mark.skipif("SOLVER_FULL" not in os.environ, reason="each takes half a minute")
@pytest.mark.parametrize(
    ("target", "name", "mark"),
    [("x86_64-windows", "pyramid.dll", b"MZ"), ("aarch64-macos", "libpyramid.dylib", b"\xcf\xfa\xed\xfe")],
)
def test_a_cross_build(tmp_path, target, name, mark):
    library = (built("native", tmp_path, "--target", target) / name).read_bytes()
    assert library.startswith(mark)
    assert b"shortest_win" in library
    assert b"PyErr_" not in library
