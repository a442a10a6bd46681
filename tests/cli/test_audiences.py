"""Audiences: fitting one, its file, and the commands that take it."""

import json
import pickle
import random
from collections import namedtuple

import pytest

from browser import CHROMIUM, DRIVER, phone_browser
from references import DATA
from solver import InputError, ParseError
from solver.pyramid import Audience, Deal, calibrate, generate, tabulate, win_chance

RULES, LOST = "microsoft", 12
STORED = DATA / "audience-1.json"


def mixed_chances(seeds):
    chances = [tabulate(seeds, RULES, ["win_chance"], player=name)["win_chance"] for name in ("beginner", "counter")]
    return [0.3 * weak + 0.7 * strong for weak, strong in zip(*chances, strict=True)]


@pytest.fixture(scope="module")
def results():
    luck, seeds = random.Random(29), generate(RULES, "winnable", 70, 1000)
    return [
        (seed, 300, sum(luck.random() < chance for _ in range(300)))
        for seed, chance in zip(seeds, mixed_chances(seeds), strict=True)
    ]


@pytest.fixture(scope="module")
def audience(results):
    return calibrate(results, RULES)


def test_a_known_mix_of_players_is_recovered(audience):
    seeds = generate(RULES, "winnable", 30, 5000)
    found = tabulate(seeds, RULES, ["win_chance"], player=audience)["win_chance"]
    assert sum(abs(one - other) for one, other in zip(found, mixed_chances(seeds), strict=True)) / 30 < 0.03
    assert (audience.error < 0.04, audience.constant_error > 0.15, audience.warnings) == (True, True, [])
    assert win_chance(Deal.from_seed(LOST), RULES, audience).interval == (0, 0)


def test_shuffled_results_show_no_skill(results):
    wins = random.Random(1).sample([wins for *_, wins in results], len(results))
    found = calibrate([(seed, 300, won) for (seed, *_), won in zip(results, wins, strict=True)], RULES)
    assert (found.has_skill, found.warnings) == (
        False,
        ["No fit was better than giving every winnable deal the mean, so that is what it does."],
    )


def test_rows_add_up_and_each_is_weighed_by_its_attempts(results):
    few = results[:12]
    halves = [row for seed, _, wins in few for row in ((seed, 300 - wins, 0), (Deal.from_seed(seed), wins, wins))]
    whole = calibrate(few, RULES)
    assert calibrate(halves[::-1], RULES) == whole
    assert "too few" in whole.warnings[0]
    deal = Deal.from_seed(results[12][0])
    light, heavy = (win_chance(deal, RULES, calibrate([*few, (deal, each, 0)], RULES)).chance for each in (1, 9000))
    assert heavy < light - 0.1


def test_surprises(results):
    odd = max(results[:40], key=lambda row: row[2])
    found = calibrate([*(row for row in results[:40] if row != odd), (odd[0], 300, 0), (LOST, 50, 9)], RULES)
    assert [each.deal.seed for each in found.surprises[:2]] == [LOST, odd[0]]
    assert "the rules or the order of the stock are wrong" in str(found.surprises[0]) in found.to_html()
    assert "People won 1 deal that cannot be won" in found.warnings[0]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([(1, 5, 6)], "row 1 .*more wins than attempts"),
        ([(1, 5, 1), (2, -5, 0)], "row 2 .*attempts"),
        ([(1, 5)], "row 1"),
        ([], "no results"),
    ],
)
def test_bad_rows(rows, cause):
    with pytest.raises(InputError, match=cause):
        calibrate(rows, RULES)


def test_an_audience_is_stored_whole_and_only_for_its_rules(audience):
    fields = json.loads(json.dumps(audience.to_dict()))
    assert Audience.from_dict(fields) == audience == pickle.loads(pickle.dumps(audience))
    with pytest.raises(InputError, match="fitted under microsoft"):
        win_chance(Deal.from_seed(1), "par", audience)
    for change in ({"format_version": 2}, {"factors": [1]}, {"mix": {}}, {"error": "x"}, {"format": None}):
        with pytest.raises(ParseError):
            Audience.from_dict(fields | change)


@pytest.mark.portable
def test_a_stored_audience_gives_the_same_chances_for_ever():
    stored = Audience.from_dict(json.loads(STORED.read_text()))
    assert list(tabulate(range(1, 5), RULES, ["win_chance"], player=stored)["win_chance"]) == [
        0.5174,
        0.6155,
        0.6936,
        0.554,
    ]


def test_from_results_to_a_verified_ramp(cli, results, audience, tmp_path):
    rows = "".join(f"{level};{seed};{attempts};{wins};x\n" for level, (seed, attempts, wins) in enumerate(results, 1))
    out, page = tmp_path / "audience.json", tmp_path / "fit.html"
    run = cli(
        "calibrate",
        "-",
        "--rules",
        RULES,
        "--out",
        out,
        "--html",
        page,
        "--keep",
        "app",
        stdin=f"Level;Seed;Plays;Wins;App\n{rows}",
    )
    assert (run.status, run.err, f"{audience.error * 100:.1f} points" in run.out) == (0, "", True)
    assert "level 1, app x (seed" in page.read_text(encoding="utf-8")
    pack = cli("generate", "--player", out, "--ramp", "80-40%", "--count", 3, "--json").records
    assert [(each["player"], round(each["win_chance"], 1)) for each in pack] == [
        (audience.name, mark) for mark in (0.8, 0.6, 0.4)
    ]
    for flags, change, status in (
        ([out], {}, 0),
        ([out], {"win_chance": 0.5}, 1),
        ([STORED], {}, 2),
        (["counter"], {}, 2),
    ):
        assert cli("verify", "-", "--player", *flags, stdin=json.dumps(pack[0] | change)).status == status
    assert cli("verify", "-", stdin=json.dumps(pack[0])).status == 2
    assert cli("grade", "--seed", 1, "--rules", "par", "--player", out).status == 2
    assert cli("survey", "--seeds", "1-3", "--player", out, "--json").records[0]["player"] == audience.name


def test_a_pack_is_sorted_and_banded_by_win_chance(cli):
    run = cli("grade", "--seeds", "1-20", "--rules", RULES, "--player", "counter", "--sort", "--bands", 3, "--json")
    chances = [each["win_chance"] for each in run.records]
    assert (chances, run.records[0]["band"]) == (sorted(chances, reverse=True), 1)
    assert cli("verify", "-", "--strict", stdin=run.out).status == 0
    assert cli("verify", "-", stdin=run.out.replace('"band": 1', '"band": 4')).status == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("seed,wins\n1,5", "no column or key 'attempts'"),
        ("seed,attempts,wins\n1,5,2\n2,5,6", "line 3: it has more wins than attempts"),
        ("seed,attempts,wins\n1,-5,0", "line 2: attempts cannot be negative"),
        ("seed,attempts,wins\n1,5,40%", "cannot read '40%' as wins"),
        ("seed,attempts,wins,wins\n1,5,2,3", "comes twice"),
        ("seed,attempts,wins,rules\n1,5,2,par", "this result is under par"),
    ],
)
def test_bad_results_get_no_audience(cli, tmp_path, text, cause):
    run = cli("calibrate", "-", "--rules", RULES, "--out", tmp_path / "out", stdin=text)
    assert (run.status, run.out, cause in run.err, list(tmp_path.iterdir())) == (2, "", True, [])


def test_the_results_are_never_written_over(cli, tmp_path):
    (path := tmp_path / "results.csv").write_text(text := "seed,attempts,wins\n1,5,2")
    for flag in ("--out", "--html"):
        assert (cli("calibrate", path, "--rules", RULES, flag, path).status, path.read_text()) == (2, text)


@pytest.mark.skipif(not (CHROMIUM and DRIVER), reason="needs Chromium and its driver")
def test_the_page_fits_a_phone_and_keeps_names_as_text(tmp_path):
    name = "<img src=x>" + "w" * 200
    (page := tmp_path / "fit.html").write_text(calibrate([(1, 9, 3), (LOST, 9, 3, name)], RULES).to_html(), "utf-8")
    with phone_browser() as browser:
        browser.call("/url", url=page.as_uri())
        assert browser.evaluate("document.documentElement.scrollWidth") <= 360
        assert browser.evaluate("document.querySelector('li').textContent").startswith(name)


@pytest.mark.parametrize("shape", ["flat", "steep", "offset", "noisy", "tiny", "all won"])
def test_an_audience_is_never_worse_than_the_mean(shape):
    luck, rules = random.Random(shape), "draw-three" if shape == "offset" else "basic layout=pyramid5"
    seeds = generate(rules, "winnable", 4 if shape == "tiny" else 45, luck.randrange(10**6))
    counter = tabulate(seeds, rules, ["win_chance"], player="counter")["win_chance"]
    chance_of = {
        "flat": lambda chance: 0.5,
        "steep": lambda chance: float(chance > 0.4),
        "offset": lambda chance: 0.5 + 0.45 * chance,
        "all won": lambda chance: 1,
    }.get(shape, lambda chance: luck.random())
    chances = list(map(chance_of, counter))
    rows = [
        (seed, 200, sum(luck.random() < chance for _ in range(200)))
        for seed, chance in zip(seeds, chances, strict=True)
    ]
    found = calibrate([*rows, *((seed, 200, 0) for seed in generate(rules, "unwinnable", 40))], rules)
    assert found.error <= found.constant_error
    assert found.has_skill == (shape == "steep") or shape == "offset"
    predicted = tabulate(seeds, rules, ["win_chance"], player=found)["win_chance"]
    mean = sum(wins for *_, wins in rows) / 200 / len(rows)
    assert found.has_skill or list(predicted) == pytest.approx([mean] * len(rows), abs=1e-4)


def test_seeds_that_are_not_the_apps_own_fit_nothing(cli, tmp_path):
    rows = [(seed, 100, 50) for seed in range(1, 31)]
    with pytest.raises(InputError, match="app's own and not PySolFC's"):
        calibrate(rows, RULES)
    text = "seed,attempts,wins\n" + "".join(f"{seed},100,50\n" for seed in range(1, 31))
    run = cli("calibrate", "-", "--rules", RULES, "--out", tmp_path / "out", stdin=text)
    assert (run.status, run.out, (tmp_path / "out").exists()) == (2, "", False)


def test_named_fields_are_read_by_their_names(results):
    row = namedtuple("Pandas", "Index wins seed attempts")
    few, fitted = results[:6], calibrate(results[:6], RULES)
    named = [row(index, wins, seed, attempts) for index, (seed, attempts, wins) in enumerate(few)]
    assert calibrate(named, RULES) == calibrate([each._asdict() for each in named], RULES) == fitted
    for rows in ([(0, *few[0])], [(0, *few[0], "name")], [namedtuple("Row", "a b c")(*few[0])]):
        with pytest.raises(InputError, match="row 1"):
            calibrate(rows, RULES)
