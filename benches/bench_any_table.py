"""Verdicts on other tables, beside the yardstick."""

from statistics import fmean

import pytest

from measuring import cpu_seconds, duration, speed_up
from references import DATA, table
from solver.pyramid import Deal, Rules, Verdict, solve

# Not those that the search was tuned on. The yardstick is too slow for more than the first few.
DEALS = [Deal.from_seed(seed) for seed in range(500_001, 502_001)]
FOR_THE_YARDSTICK = 100
GAVE_UP = -1


def flags_of(rules):
    options = rules.draw, rules.passes or 0, rules.stock_playable, rules.waste_playable, rules.goal == "all"
    options += rules.cover_pairs, rules.opening_draw, rules.wastes, rules.cells
    return "win", rules.layout, *(str(int(option)) for option in options)


@pytest.mark.parametrize("answers", ["layouts.tsv", "drawn.tsv"])
def test_verdicts(answers, yardstick, report):
    totals = []
    for name in dict.fromkeys(row["rules"] for row in table(DATA / answers)):
        rules, results = Rules.named(name), []

        def decide(deal, rules=rules, results=results):
            results.append(solve(deal, rules, time_limit=1, memory_limit_mb=256))

        seconds = [cpu_seconds(decide, deal) for deal in DEALS]
        rows = yardstick("layouts", DEALS[:FOR_THE_YARDSTICK], *flags_of(rules))
        for result, (wins, _, _) in zip(results, rows, strict=False):
            assert wins == GAVE_UP or not result.proven or wins == (result.verdict is Verdict.WINNABLE), result.deal
        ours, theirs = fmean(seconds[:FOR_THE_YARDSTICK]), fmean(row[2] for row in rows) / 1e6
        totals.append((ours, fmean(seconds), theirs))
        decided = f"{fmean(result.proven for result in results):.2%} decided"
        report(f"`{name}`", f"{duration(fmean(seconds))}, {decided}", speed_up(ours, theirs))
    ours, over_all, theirs = map(sum, zip(*totals, strict=True))
    report("a deal on each table, the yardstick's deals", duration(ours), speed_up(ours, theirs))
    report("a deal on each table, all the deals", duration(over_all), speed_up(over_all, theirs))


def test_a_picture_of_the_standard_pyramid(report):
    picture = "/".join("." * (7 - size) + "x." * size for size in range(1, 8))
    both = [f"microsoft layout={layout}" for layout in (picture, "pyramid7")]
    rounds = [[cpu_seconds(list, (solve(deal, rules) for deal in DEALS)) for rules in both] for _ in range(9)]
    drawn, named = map(min, zip(*rounds, strict=True))
    report("a picture of `pyramid7`", duration(drawn / len(DEALS)), f"{drawn / named:.2f} times the name")
