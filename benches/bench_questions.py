"""Advice, challenges and reasons."""

from statistics import fmean, median

import pytest

from measuring import cpu_seconds, duration, in_new_process, needs_linux, speed_up
from references import DATA, table
from solver.pyramid import Deal, View, advise, explain, most_of_rank, most_points, solve

DEALS = list(map(Deal.from_seed, range(700_001, 701_001)))


def seconds_for_each_move(deal, rules):
    view, seconds, found = View.start(deal, rules), [], []
    while not found or found[-1].best:
        view = view.play(found[-1].best).reveal_from(deal) if found else view
        seconds.append(cpu_seconds(lambda view=view: found.append(advise(view))))
    return seconds


def test_exact_advice(yardstick, report):
    def letters(cards):
        return "".join(str(card)[0] for card in cards)

    lines = [" ".join(map(letters, (deal.cards[:28], deal.stock[:1], deal.stock[1:]))) for deal in DEALS[:5]]
    rows, games = yardstick("blind_score", lines), [seconds_for_each_move(deal, "basic") for deal in DEALS[:5]]
    for row, deal in zip(rows, DEALS, strict=False):
        assert advise(View.start(deal, "basic")).outlook == pytest.approx(row[:2], abs=1e-9)
    opening = fmean(game[0] for game in games)
    report("`advise`, `basic`, at the opening", duration(opening), speed_up(opening, fmean(row[3] for row in rows)))
    report("the slowest later move of those games", duration(max(max(game[1:]) for game in games)))


@needs_linux
def test_memory_of_exact_advice(report):
    _, _, peak = in_new_process("""
from solver.pyramid import *
answer = [advise(View.start(Deal.from_seed(seed), "basic")).exact or 1 / 0 for seed in range(700_001, 700_101)]
""")
    report("peak memory, 100 such openings", f"{peak:.0f} MB")


@needs_linux
@pytest.mark.parametrize("name", ["unseen-in-waste", "known-deep-in-stock"])
def test_exact_advice_without_the_shared_table(name, report):
    is_exact, seconds, peak = in_new_process(f"""
from solver.pyramid import View, advise
answer = advise(View.parse({(DATA / "inputs" / "unseen" / f"{name}.txt").read_text()!r})).exact
""")
    assert is_exact
    report(f"`advise`, {name}.txt, whole process", f"{duration(seconds)}, {peak:.0f} MB")


@pytest.mark.parametrize("rules", ["microsoft", "draw-three", "par", "pysol-thirteen", "pysol-king-tut"])
def test_sampled_advice(rules, report):
    seconds = [each for deal in DEALS[:8] for each in seconds_for_each_move(deal, rules)]
    report(f"`advise`, `{rules}`, a move", duration(fmean(seconds)), f"slowest {duration(max(seconds))}")


@needs_linux
def test_challenges(yardstick, report):
    rows = [row for row in table(DATA / "challenges.tsv") if row["rules"] == "microsoft"][::4]
    games = [(Deal.from_seed(int(row["seed"])), row["rank"]) for row in rows]
    theirs = fmean(row[-1] for row in yardstick("challenges", [f"{rank} 1 {deal}" for deal, rank in games], *"1311"))
    points = fmean(cpu_seconds(most_points, deal, "microsoft") for deal, _ in games)
    cards = fmean(cpu_seconds(most_of_rank, deal, "microsoft", rank) for deal, rank in games)
    report("`most_points`, `microsoft`", duration(points), speed_up(points, theirs))
    report("`most_of_rank`, `microsoft`", duration(cards), speed_up(cards, theirs))
    _, _, peak = in_new_process(f"""
from solver.pyramid import *
for row in {table(DATA / "challenges.tsv")}:
    game = Deal.from_seed(int(row["seed"])), row["rules"]
    counts = [most_of_rank(*game, row["rank"], must_win=win).count for win in (False, True)]
    answer = [most_points(*game).points, *counts]
""")
    report("peak memory, both on all the reference rows", f"{peak:.0f} MB")


@pytest.mark.parametrize("rules", ["basic", "microsoft", "draw-three"])
def test_reasons(rules, report):
    lost, reasons = [deal for deal in DEALS if solve(deal, rules).verdict == "unwinnable"], []
    seconds = cpu_seconds(lambda: reasons.extend(explain(deal, rules) for deal in lost))
    minimal, size = fmean(reason.minimal for reason in reasons), median(len(reason.cards) for reason in reasons)
    report(
        f"`explain`, `{rules}`",
        duration(seconds / len(lost)),
        f"{minimal:.1%} of {len(lost)} minimal; median {size:g} cards",
    )
