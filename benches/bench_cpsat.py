"""The CP-SAT model: its times, and its agreement with far more reference answers than the tests have time for."""

import time
from collections import defaultdict
from itertools import count, islice
from statistics import median

import pytest

from measuring import duration
from references import needs_shared, public_deals, pyramid_answers
from sampling import STANDARD_PRESETS
from solver.pyramid import Deal, Rules, Verdict, cpsat, explain, fewest_left, solve

pytest.importorskip("ortools")
EACH_VERDICT = 20
LOST_DEALS = 40


def check(cases, rules):
    seconds = []
    for deal, winnable in cases:
        start = time.perf_counter()
        result = cpsat.solve(deal, rules, time_limit=60)
        seconds.append(time.perf_counter() - start)
        assert result.verdict is (Verdict.WINNABLE if winnable else Verdict.UNWINNABLE), (deal, rules)
    return f"median {duration(median(seconds))}", f"slowest {duration(max(seconds))}"


@pytest.mark.parametrize("rules", ["basic", "microsoft", "draw-three"])
def test_times(rules, report):
    cases = [(deal, solve(deal, rules).verdict is Verdict.WINNABLE) for deal in map(Deal.from_seed, range(1, 51))]
    report(f"CP-SAT, `{rules}`, seeds 1 to 50", *check(cases, rules))


def test_reference_answers(report):
    deals = defaultdict(lambda: {True: [], False: []})
    for row, deal, rules in pyramid_answers():
        deals[rules][row["winnable"] == "1"].append(deal)
    for rules, by_verdict in deals.items():
        cases = [(deal, winnable) for winnable, each in by_verdict.items() for deal in each[:EACH_VERDICT]]
        wins = sum(winnable for _, winnable in cases)
        report(f"CP-SAT agrees on {wins} wins and {len(cases) - wins} losses of `{rules}`", *check(cases, rules))


@needs_shared
def test_public_deals(report):
    report("CP-SAT agrees on the first 100 public deals", *check(public_deals()[:100], "microsoft"))


@pytest.mark.parametrize("rules", STANDARD_PRESETS)
def test_fresh_deals(rules, report):
    deals = map(Deal.from_seed, range(900_001, 900_001 + (50 if Rules.named(rules).draw > 1 else 160)))
    cases = [(deal, solve(deal, rules).verdict is Verdict.WINNABLE) for deal in deals]
    report(f"CP-SAT agrees on {len(cases)} fresh deals of `{rules}`", *check(cases, rules))


def test_500_fresh_deals_of_draw_three(report):
    deals = map(Deal.from_seed, range(700_001, 700_501))
    cases = [(deal, solve(deal, "draw-three").verdict is Verdict.WINNABLE) for deal in deals]
    report("CP-SAT, 500 fresh deals of `draw-three`", *check(cases, "draw-three"))


@pytest.mark.parametrize("rules", STANDARD_PRESETS)
def test_best_scores_and_reasons(rules, report):
    deals = map(Deal.from_seed, count(800_001))
    lost = islice((deal for deal in deals if solve(deal, rules).verdict is Verdict.UNWINNABLE), LOST_DEALS)
    seconds = []
    for deal in lost:
        start = time.perf_counter()
        best = cpsat.fewest_left(deal, rules, time_limit=120)
        seconds.append(time.perf_counter() - start)
        assert (best.proven, best.cards_left) == (True, fewest_left(deal, rules).cards_left), deal
        assert not cpsat.can_all_go(deal, rules, explain(deal, rules).cards, time_limit=120), deal
    figures = f"median {duration(median(seconds))}", f"slowest {duration(max(seconds))}"
    report(f"CP-SAT agrees on {LOST_DEALS} best scores and reasons of `{rules}`", *figures)
