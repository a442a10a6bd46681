"""Sorting, banding, filtering and counting one's own deals."""

import csv
import io
import json
from collections import Counter

from solver.pyramid import Deal, Level, deals_of_level, generate, grade, read_deals, solve, survey

SEEDS = range(1, 61)
DEALS = [Deal(Deal.from_seed(seed).cards) for seed in SEEDS]
OWN = "".join(f"Day {seed}: {deal}\n" for seed, deal in zip(SEEDS, DEALS, strict=True))
GAME = "--rules", "microsoft"


def test_sort_and_bands(cli):
    found = cli("grade", "--seeds", "1-60", *GAME, "--sort", "--bands", 4, "--json").records
    winnable = [each for each in found if each["level"] != "unwinnable"]
    assert found[: len(winnable)] == sorted(winnable, key=lambda each: (each["declines"], -each["leeway"]))
    assert [Level(each["level"]) for each in found] == sorted(Level(each["level"]) for each in found)
    sizes = Counter(each["band"] for each in winnable)
    assert (list(sizes), max(sizes.values()) - min(sizes.values()) <= 1) == ([1, 2, 3, 4], True)
    assert {each["band"] for each in found[len(winnable) :]} == {None}
    rows = list(csv.DictReader(io.StringIO(cli("grade", "--seeds", "1-60", *GAME, "--bands", 4, "--csv").out)))
    assert [(int(row["seed"]), row["band"]) for row in rows] == sorted(
        (each["seed"], str(each["band"] or "")) for each in found
    )


def test_undecided_deals_are_listed_apart(cli):
    words = "grade", "--seeds", "1-20", "--rules", "draw-three", "--sort", "--bands", 2, "--memory-limit-mb", 0.09
    run = cli(*words, "--json")
    undecided = [each["limit"] is not None for each in run.records]
    assert (run.status, undecided, 0 < sum(undecided) < 20) == (3, sorted(undecided), True)
    assert not any(each["band"] for each in run.records if each["limit"])
    assert "Undecided within the limits:" in cli(*words).out


def test_a_list_too_large_to_sort_is_refused(cli):
    run = cli("grade", "--seeds", "1-999999999", "--sort", "--memory-limit-mb", 1)
    assert (run.status, run.out, "holds only 256 deals" in run.err) == (2, "", True)


def test_any_winnable_deal(cli):
    seeds = [seed for seed, deal in zip(SEEDS, DEALS, strict=True) if solve(deal, "microsoft").verdict == "winnable"]
    assert generate("microsoft", "winnable", len(seeds)) == seeds
    pack = cli("generate", *GAME, "--level", "winnable", "--count", 9, "--csv").out
    assert (cli("grade", "-", stdin=pack).status, [entry.seed for entry in read_deals(io.StringIO(pack))]) == (
        0,
        seeds[:9],
    )


def test_filtering_and_counting_a_file(cli):
    expert = [deal for deal in DEALS if grade(deal, "microsoft").level == "expert"]
    assert list(deals_of_level("microsoft", "expert", DEALS)) == expert != []
    for output in ([], ["--json"], ["--csv"]):
        picked = list(read_deals(io.StringIO(cli("generate", "-", *GAME, "--level", "expert", *output, stdin=OWN).out)))
        assert [(each.name, each.deal) for each in picked] == [
            (f"Day {DEALS.index(deal) + 1}", deal) for deal in expert
        ]
    assert len(cli("generate", "-", *GAME, "--level", "winnable", "--count", 3, stdin=OWN).out.splitlines()) == 3
    by_seed = cli("survey", "--seeds", "1-60", "--levels", "--scores", "--json").records
    by_file = cli("survey", "-", "--levels", "--scores", "--json", stdin=OWN).records
    assert by_file == [each | {"first_seed": None, "last_seed": None} for each in by_seed]
    assert survey("draw-three", iter(DEALS)).winnable == by_seed[1]["winnable"]
    assert "60 deals: " in cli("survey", "-", stdin=OWN).out
    assert "needs a range of seeds" in cli("survey", "-", "--checkpoint", "unused", stdin=OWN).err


def test_solve_as_csv_and_as_totals(cli):
    pack = "\n".join(json.dumps({"name": "=1+1", "seed": seed}) for seed in (97, 99))
    sheet = cli("solve", "-", "--rules", "basic", "--csv", "--explain", "--fewest-left", stdin=pack).out
    lost, won = csv.DictReader(io.StringIO(sheet))
    assert (lost["name"], lost["verdict"], lost["cards_left"], lost["minimal"], won["reason"]) == (
        "'=1+1",
        "unwinnable",
        "11",
        "True",
        "",
    )
    assert (cli("replay", "-", stdin=sheet).status, cli("solve", "-", stdin=sheet).err) == (0, "")
    run = cli("solve", "--seeds", "1-60", *GAME, "--summary")
    wins = survey("microsoft", SEEDS).winnable
    assert run.out == f"microsoft: 60 deals, {wins} winnable, {60 - wins} unwinnable and 0 unknown.\n"
    (record,) = cli("solve", "--seeds", "1-2", *GAME, "--summary", "--points", 1290, "--json").records
    assert (record["reached"], record["mean_points"]) == (2, 1290)
