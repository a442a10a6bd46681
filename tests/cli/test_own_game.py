"""An app's own layouts, logs and deals: from its results to a campaign that is checked and drawn."""

import csv
import io
import json
import random

import pytest

from browser import CHROMIUM, DRIVER, phone_browser
from solver import InputError, LimitError
from solver.pyramid import Audience, Deal, Position, calibrate, generate, ramp, solve, win_chance

RULES = "microsoft passes=1"
LAYOUTS = ["..x.....x/.x.x...x.x/x.x.x.x.x.x", "pyramid5", "x.x.x.x/.x.x.x/.x...x/x.x.x.x"]


def start(number, layouts=LAYOUTS):
    return Position.start(number, f"{RULES} layout={layouts[number % len(layouts)]}")


def sheet(rows):
    writer = csv.DictWriter(text := io.StringIO(), rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


@pytest.fixture(scope="module")
def results():
    return [(start(number), 20, round(20 * win_chance(start(number), player="counter").chance)) for number in range(48)]


@pytest.fixture(scope="module")
def audience(results):
    return calibrate(results, RULES)


def test_one_audience_serves_any_layout_and_no_other_rules(audience, results):
    unseen = [start(number, ["triangle5", ".x...x/x.x.x.x/.x.x.x/x.x.x.x"]) for number in range(100, 120)]
    errors = [win_chance(each, player=audience).chance - win_chance(each, player="counter").chance for each in unseen]
    assert (sum(map(abs, errors)) / len(errors) < 0.06, audience.layout_error < 0.08) == (True, True)
    assert Audience.from_dict(json.loads(json.dumps(audience.to_dict()))) == audience
    with pytest.raises(InputError, match="says nothing about"):
        win_chance(1, f"{RULES} face_down=yes", audience)
    with pytest.raises(InputError, match="says nothing about"):
        win_chance(start(1), player=calibrate(results[::3], RULES))
    with pytest.raises(InputError, match=r"row 2 .*only the layout may differ"):
        calibrate([results[0], (Position.start(1, "par"), 5, 1)], RULES)


@pytest.mark.parametrize("column", ["rules", "layout"])
def test_a_log_with_a_row_for_each_game_fits_as_its_totals_do(cli, results, audience, column):
    luck, games = random.Random(column), []
    for level, (each, attempts, wins) in enumerate(results, 1):
        row = {"level": level, "seed": 500 + level, "deal": each.deal}
        row[column] = each.rules if column == "rules" else each.rules.layout
        for game in range(attempts):
            games.append(row | {"won": luck.choice(["true", "YES", 1] if game < wins else ["False", "no", 0])})
    luck.shuffle(games)
    run = cli("calibrate", "-", "--rules", RULES, "--keep", "seed", "--json", stdin=sheet(games))
    assert (run.status, run.err, run.records[0]["factors"]) == (0, "", audience.to_dict()["factors"])
    assert cli("calibrate", "-", "--rules", RULES, stdin=sheet(games)).status == 2
    games[7]["won"] = "maybe"
    run = cli("calibrate", "-", "--rules", RULES, "--keep", "seed", stdin=sheet(games))
    assert (run.status, run.out, "line 9: cannot read 'maybe'" in run.err) == (2, "", True)


def test_surprises_are_named_by_the_kept_columns(cli):
    rows = [{"stage": f"cave {seed}", "seed": seed, "won": 1} for seed in (1, 2, 12)]
    assert "stage cave 12" in cli("calibrate", "-", "--rules", "microsoft", "--keep", "stage", stdin=sheet(rows)).out


def test_a_ramp_of_ones_own_deals_gives_the_same_items():
    own = [Deal.parse(str(Deal.from_seed(seed))) for seed in range(1, 121)]
    picked = ramp("microsoft", 0.9, 0.3, 4, deals=own)
    assert all(any(deal is each for each in own) for deal in picked)
    assert [win_chance(deal, "microsoft").chance for deal in picked] == pytest.approx([0.9, 0.7, 0.5, 0.3], abs=0.03)
    with pytest.raises(LimitError, match="too few"):
        ramp("microsoft", 0.9, 0.3, 4, deals=own[:3])


def test_a_ramp_of_a_file_keeps_its_columns_and_verifies(cli):
    rows = [
        {"id": f"L{n}", "seed": 9000 + n, "layout": start(n).rules.layout, "deal": start(n).deal} for n in range(500)
    ]
    flags = "-", "--rules", RULES, "--keep", "seed", "--player", "regular", "--ramp", "0.8-0.2"
    run = cli("generate", *flags, "--count", 4, "--json", stdin=sheet(rows))
    for record in run.records:
        row = rows[int(record["seed"]) - 9000]
        assert (record["id"], record["deal"], row["layout"] in record["rules"]) == (row["id"], str(row["deal"]), True)
    lines, check = run.out.splitlines(), ("verify", flags[0], *flags[3:])
    assert (run.status, len(lines), cli(*check, stdin=run.out).status) == (0, 4, 0)
    for changed in (lines[::-1], lines[1:]):
        assert cli(*check, stdin="\n".join(changed)).status == 1


def test_a_ramp_keeps_an_apps_level_numbers_and_notes_them_once(cli):
    rows = [{"level": 500 + seed, "seed": seed} for seed in range(1, 121)]
    run = cli("generate", "-", "--rules", "microsoft", "--ramp", "0.9-0.3", "--count", 4, "--json", stdin=sheet(rows))
    assert [record["name"] for record in run.records] == [f"level {500 + each['seed']}" for each in run.records]
    assert (len(run.records), run.err.count("not one of our levels")) == (4, 1)


def test_an_apps_own_file_is_read_with_its_seeds_levels_and_layouts(cli):
    starts = [each for each in map(start, range(9)) if solve(each).verdict == "winnable"]
    rows = [{"level": n, "seed": n, "layout": each.rules.layout, "deal": each.deal} for n, each in enumerate(starts)]
    words = "verify", "-", "--rules", RULES, "--expect", "winnable", "--strict", "--keep"
    assert [cli(*words, kept, stdin=sheet(rows)).status for kept in ("seed,level", "seed")] == [0, 2]
    assert cli(*words, "seed,level", stdin=sheet([rows[0] | {"level": "unwinnable"}])).status == 0
    for command in ("solve", "show", "hint"):
        run = cli(command, "-", "--rules", RULES, "--keep", "seed", "--json", stdin=sheet(rows))
        assert (run.status, [record["seed"] for record in run.records]) == (0, [str(row["seed"]) for row in rows])
    words = "generate", "-", "--rules", RULES, "--keep", "seed", "--level", "winnable", "--count", 2, "--json"
    assert len(cli(*words, stdin=sheet(rows)).records) == 2
    run = cli("survey", "-", "--rules", RULES, "--keep", "seed", stdin=sheet(rows))
    assert (run.status, run.out, "has a layout of its own" in run.err) == (2, "", True)


@pytest.mark.parametrize(
    ("seeds", "level", "status"),
    [("2\n5", "winnable", 0), ("2\n12", "winnable", 1), ("2", "easy", 0), ("2\n5", "easy", 1), ("2", "simple", 2)],
)
def test_every_entry_claims_the_level_that_is_expected(cli, seeds, level, status):
    assert cli("verify", "-", "--rules", "microsoft", "--expect", level, stdin=seeds).status == status


def test_an_entrys_own_level_does_not_replace_the_expected_one(cli):
    assert cli("verify", "-", "--rules", "microsoft", "--expect", "winnable", stdin="12 unwinnable").status == 1


@pytest.fixture
def spiked():
    easy = generate("microsoft", "easy", 8, win_chance=(0.8, 1))
    rows = [{"name": f"Day {day}", "seed": seed} for day, seed in enumerate(easy)]
    return sheet([*rows[:4], {"name": "<img src=x>" + "w" * 90, "seed": 12}, *rows[4:]])


@pytest.mark.parametrize("player", [[], ["--player", "regular"]])
def test_a_curve_names_its_spikes(cli, spiked, player, tmp_path):
    run = cli("grade", "-", "--rules", "microsoft", *player, "--html", tmp_path / "curve.html", stdin=spiked)
    page = (tmp_path / "curve.html").read_text(encoding="utf-8")
    assert (run.status, page.count("<li>"), page.count("It cannot be won."), "<img" in page) == (0, 1, 1, False)
    assert ('class="interval"' in page, "https:" in page) == (bool(player), False)


@pytest.mark.skipif(not (CHROMIUM and DRIVER), reason="needs Chromium and its driver")
def test_a_curve_fits_a_phone(cli, spiked, tmp_path):
    cli("grade", "-", "--rules", "microsoft", "--player", "regular", "--html", tmp_path / "curve.html", stdin=spiked)
    with phone_browser() as browser:
        browser.call("/url", url=(tmp_path / "curve.html").as_uri())
        browser.click("summary")
        assert browser.evaluate("document.documentElement.scrollWidth") <= 360
