"""Surveys, grades and blind odds."""

from statistics import fmean

import pytest

from measuring import cpu_seconds, duration, in_new_process, needs_linux, speed_up
from solver.pyramid import Deal, Level, Verdict, blind_odds, grade, solve_many, survey

BLIND_SEEDS = range(1, 4)


@pytest.mark.parametrize("rules", ["draw-three", "basic"])
def test_survey(rules, timed, report):
    seeds = range(32_000, 52_000)
    deals, plain = list(map(Deal.from_seed, seeds)), []
    found, seconds = timed(
        lambda: survey(rules, seeds, 1),
        between=lambda: plain.append(cpu_seconds(lambda: list(solve_many(deals, rules, 1)))),
    )
    assert found.winnable == sum(result.verdict is Verdict.WINNABLE for result in solve_many(deals, rules))
    ours, theirs = seconds / len(seeds), min(plain) / len(seeds)
    report(
        f"`survey`, `{rules}`, a deal",
        duration(ours),
        f"{ours / theirs:.2f} times the {duration(theirs)} of `solve_many`",
    )


@needs_linux
def test_memory_of_a_survey(report):
    peaks = []
    for total in (10**6, 10**8):
        counted, _, peak = in_new_process(
            f"from solver.pyramid import survey\nanswer = survey('basic', range({total})).total"
        )
        assert counted == total
        peaks.append(peak)
    report("peak memory, `survey` of 100 million seeds", f"{peaks[1]:.0f} MB", f"{peaks[0]:.0f} MB for a million")


@pytest.mark.parametrize("rules", ["basic", "draw-three", "microsoft"])
def test_grade(rules, timed, report):
    deals = list(map(Deal.from_seed, range(1, 5001)))
    grades, seconds = timed(lambda: [((found := grade(deal, rules)).level, found.leeway) for deal in deals], rounds=2)
    assert all(level is not Level.UNKNOWN for level, _ in grades)
    report(f"`grade` with its leeway, `{rules}`", duration(seconds / len(deals)))


def test_blind_odds(yardstick, timed, report):
    deals = list(map(Deal.from_seed, BLIND_SEEDS))
    rows = yardstick("blind_odds", deals)
    odds, seconds = timed(lambda: list(map(blind_odds, deals)))
    assert odds == pytest.approx([row[0] for row in rows], abs=1e-9)
    mean = seconds / len(deals)
    report(
        f"`blind_odds`, seeds 1 to {len(deals)}",
        duration(mean),
        speed_up(mean, fmean(row[2] for row in rows)),
    )


@needs_linux
def test_memory_of_blind_odds(report):
    odds, seconds, peak = in_new_process("""
from solver.pyramid import Deal, blind_odds
answer = [blind_odds(Deal.from_seed(seed), memory_limit_mb=1024) for seed in range(1, 201)]
""")
    assert 0 < max(odds) <= 1
    report(
        "`blind_odds`, seeds 1 to 200: mean time and peak memory",
        f"{duration(seconds / len(odds))}, {peak:.0f} MB",
    )
