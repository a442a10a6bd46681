"""The longest waits, and the bulk verdicts, against the last release."""

from statistics import geometric_mean, mean, median

import pytest

from measuring import UNTUNED_SEED, duration, in_new_process, needs_linux, seconds_for_each

pytestmark = needs_linux
TIME_LIMIT = 5
WITH_A_CELL = ["microsoft stock_playable=no cells=1", "draw-three cells=1"]
# The question, the rules, the deals, and how many of those the last release is also given.
CASES = [
    *((question, rules, 100, 30) for question in ("shortest_win", "most_points") for rules in WITH_A_CELL),
    *((question, "pysol-apophis", 100, 30) for question in ("shortest_win", "most_points")),
    *(("solve", rules, 3000, 3000) for rules in ("pysol-giza", "pysol-pharaohs")),
    *(("explain", rules, 200, 200) for rules in ("pysol-giza", "pysol-pharaohs")),
]
_TIMING = """
import time
from solver import LimitError
from solver.pyramid import *
{setup}
start = time.process_time()
try:
    {work}
except LimitError:
    pass
answer = time.process_time() - start
"""


def on_both_sides(last_release, work, setup="", rounds=1):
    """Our seconds and theirs. The rounds take turns, since the machine's speed drifts."""
    code = _TIMING.format(setup=setup, work=work)
    times = [in_new_process(code, folder)[0] for folder in (None, last_release) * rounds]
    return min(times[::2]), min(times[1::2])


@pytest.mark.parametrize(("question", "rules", "total", "compared"), CASES)
def test_a_question(last_release, report, question, rules, total, compared):
    theirs = seconds_for_each(question, rules, compared, TIME_LIMIT, last_release)
    ours = seconds_for_each(question, rules, total, TIME_LIMIT)
    gains = [average(theirs) / average(ours[:compared]) for average in (geometric_mean, mean)]
    # A search that runs into its limit has had a little less CPU time than that.
    in_time = mean(seconds < 0.95 * TIME_LIMIT for seconds in ours)
    report(
        f"`{question}`, `{rules}`",
        f"median {duration(median(ours))}, mean {duration(mean(ours))}, {in_time:.0%} within {TIME_LIMIT} s",
        "{:.2f} times as fast by the geometric mean, and {:.2f} by the mean".format(*gains),
    )


def test_four_fours_on_three_wastes(report):
    found, seconds, megabytes = in_new_process(
        "from solver.pyramid import most_of_rank\nanswer = most_of_rank(1, 'pysol-apophis', 4, 4).proven"
    )
    assert found
    report("`most_of_rank(1, 'pysol-apophis', 4, 4)`, a whole process", f"{duration(seconds)}, {megabytes:.0f} MB")


@pytest.mark.parametrize(
    ("rules", "first", "last", "player"),
    [
        ("microsoft", 0.9, 0.1, "regular"),
        ("microsoft cells=1", 0.9, 0.1, "regular"),
        # This one cannot be met.
        ("draw-three", 1, 0.9, "beginner"),
    ],
)
def test_a_ramp(last_release, report, rules, first, last, player):
    work = f"ramp({rules!r}, {first}, {last}, 365, {UNTUNED_SEED}, player={player!r}, workers=1)"
    ours, theirs = on_both_sides(last_release, work)
    report(f"`{work}`", duration(ours), f"{theirs / ours:.2f} times as fast")


@pytest.mark.parametrize(("rules", "total"), [("basic", 500_000), ("microsoft", 100_000), ("draw-three", 30_000)])
def test_verdicts(last_release, report, rules, total):
    seeds = f"range({UNTUNED_SEED}, {UNTUNED_SEED + total})"
    setup = f"ranks = bytes(card.rank for seed in {seeds} for card in Deal.from_seed(seed).cards)"
    ours, theirs = on_both_sides(last_release, f"tabulate(ranks, {rules!r}, workers=1)", setup, rounds=3)
    report(f"`tabulate`, `{rules}`", duration(ours / total), f"{theirs / ours:.2f} times as fast")
