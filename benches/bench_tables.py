"""Each question on the standard table and on others: typical and slowest times, and the gain on the last release."""

from statistics import geometric_mean, median

import pytest

from measuring import duration, in_new_process, needs_linux

# Not those that the searches were tuned on.
FIRST_SEED = 2_000_001
TABLES = ["microsoft", "microsoft layout=pyramid6", "pysol-triangle", "microsoft cells=1"]
QUESTIONS = {"solve": 2000, "fewest_left": 1000, "shortest_win": 100, "grade": 200, "explain": 200, "most_points": 50}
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
    ("grade", "microsoft stock_playable=no", 300),
    *(("solve", preset, 5000) for preset in ("basic", "microsoft", "draw-three")),
    ("most_points", "microsoft", 100),
]
_TIMING = """
import time
from solver import LimitError
from solver.pyramid import *
rules, answer = Rules.named({rules!r}), []
for seed in [{first}, *range({first}, {first} + {total})]:
    deal, start = Deal.from_seed(seed), time.process_time()
    try:
        {question}(deal, rules, time_limit={time_limit}, {extra})
    except LimitError:
        pass
    answer.append(time.process_time() - start)
"""


def seconds_for_each(question, rules, total, folder=None, extra="", first=FIRST_SEED, time_limit=3):
    """The first deal is asked twice, so that imports do not count."""
    code = _TIMING.format(question=question, rules=rules, total=total, first=first, time_limit=time_limit, extra=extra)
    return in_new_process(code, folder)[0][1:]


@needs_linux
@pytest.mark.parametrize("question", QUESTIONS)
def test_typical_and_slowest(report, question):
    times = [seconds_for_each(question, rules, QUESTIONS[question]) for rules in TABLES]
    cells = [f"{duration(median(each))} / {duration(max(each))}" for each in times]
    report(f"`{question}`, {QUESTIONS[question]} deals", " | ".join(cells))


@needs_linux
@pytest.mark.parametrize(("question", "rules", "total"), COMPARED)
def test_against_the_last_release(last_release, report, question, rules, total):
    ours, theirs = (geometric_mean(seconds_for_each(question, rules, total, each)) for each in (None, last_release))
    report(f"`{question}`, `{rules}`", duration(ours), f"{theirs / ours:.2f} times as fast as {duration(theirs)}")
