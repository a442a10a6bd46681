"""Each question on the standard table and on others: typical and slowest times, and the gain on the last release."""

from statistics import geometric_mean, mean, median

import pytest

from measuring import duration, needs_linux, seconds_for_each

SECONDS_FOR_A_DEAL = 10
TABLES = ["microsoft", "microsoft layout=pyramid6", "pysol-triangle", "microsoft cells=1"]
QUESTIONS = {"solve": 2000, "fewest_left": 1000, "shortest_win": 100, "leeway": 200, "explain": 200, "most_points": 50}
COMPARED = [
    *(("solve", f"{preset} layout=pyramid6", 300) for preset in ("basic", "microsoft", "draw-three")),
    ("solve", "pysol-triangle", 300),
    ("solve", "par layout=pyramid5", 300),
    ("solve", "basic layout=pyramid7+piles7x1", 300),
    ("shortest_win", "microsoft layout=pyramid6", 12),
    ("shortest_win", "microsoft layout=pyramid7+piles7x1", 12),
    ("shortest_win", "microsoft cells=1", 12),
    ("shortest_win", "draw-three layout=pyramid6", 20),
    ("shortest_win", "par layout=pyramid5", 20),
    ("fewest_left", "par layout=pyramid5", 30),
    ("shortest_win", "microsoft stock_playable=no", 100),
    ("leeway", "microsoft stock_playable=no", 3000),
    *(("solve", preset, 5000) for preset in ("basic", "microsoft", "draw-three")),
    ("most_points", "microsoft", 100),
]


def times_of(question, rules, total, folder=None, extra=""):
    """A verdict is too quick to need a limit."""
    return seconds_for_each(question, rules, total, None if question == "solve" else SECONDS_FOR_A_DEAL, folder, extra)


@needs_linux
@pytest.mark.parametrize("question", QUESTIONS)
def test_typical_and_slowest(report, question):
    times = [times_of(question, rules, QUESTIONS[question]) for rules in TABLES]
    cells = [f"{duration(median(each))} / {duration(max(each))}" for each in times]
    report(f"`{question}`, {QUESTIONS[question]} deals", " | ".join(cells))


@needs_linux
@pytest.mark.parametrize("rules", TABLES[:3])
@pytest.mark.parametrize("scoring", ["removal=5", "removal=10 rows=100,50 win=1000", "removal=0 card=3 rows=0 win=50"])
def test_points_by_any_scoring(report, rules, scoring):
    times = times_of("most_points", rules, 60, extra=f"scoring={scoring!r}")
    report(f"`most_points`, `{rules}`, `{scoring}`", f"{duration(median(times))} / {duration(max(times))}")


@needs_linux
@pytest.mark.parametrize(("question", "rules", "total"), COMPARED)
def test_against_the_last_release(last_release, report, question, rules, total):
    """Each deal counts with the better of two rounds, which take turns, since the machine's speed drifts."""
    rounds = [times_of(question, rules, total, each) for each in (None, last_release) * 2]
    ours, theirs = (list(map(min, *rounds[side::2])) for side in (0, 1))
    gains = [average(theirs) / average(ours) for average in (geometric_mean, mean)]
    compared = "{:.2f} times as fast by the geometric mean, and {:.2f} by the mean".format(*gains)
    report(f"`{question}`, `{rules}`", duration(geometric_mean(ours)), compared)
