"""Every question on the kinds of table that apps ship, against the last release."""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean, mean

import pytest

from measuring import UNTUNED_SEED, duration, in_new_process, needs_linux, seconds_for_each
from references import ROOT
from solver.pyramid import shortest_win

pytestmark = needs_linux
# Of 20,000 to 300,000 shapes.
WIDE_LAYOUTS = {
    "three peaks": "...x.....x.....x/..x.x...x.x...x.x/.x.x.x.x.x.x.x.x.x/x.x.x.x.x.x.x.x.x.x",
    "ten columns of two": "/".join(["x.x.x.x.x.x.x.x.x.x"] * 2),
    "six columns of five": "/".join(["x.x.x.x.x.x"] * 5),
    "a wall of four rows": "/".join(["x.x.x.x.x.x.x.x.x", ".x.x.x.x.x.x.x.x"] * 2),
    "nine columns of three": "/".join(["x.x.x.x.x.x.x.x.x"] * 3),
}
_BOT = """
import time
from solver.pyramid import play_unseen
start = time.process_time()
for seed in range({first}, {first} + 200):
    play_unseen(seed, {rules!r}, player=lambda view: view.legal_moves()[0])
answer = (time.process_time() - start) / 200
"""


@pytest.mark.parametrize("preset", ["microsoft", "draw-three"])
def test_shortest_wins_on_wide_layouts(last_release, report, preset):
    gains, times, is_close = [], [], []
    for layout in WIDE_LAYOUTS.values():
        rules = f"{preset} layout={layout}"
        theirs, ours = (seconds_for_each("shortest_win", rules, 5, 2, folder) for folder in (last_release, None))
        gains.append(sum(theirs) / sum(ours))
        times += ours
        for seed in range(UNTUNED_SEED, UNTUNED_SEED + 20):
            printed = shortest_win(seed, rules, node_limit=100_000)
            is_close.append(printed.proven or len(printed.moves) <= len(shortest_win(seed, rules).moves) + 1)
    report(
        f"`shortest_win`, `{preset}`, wide layouts",
        f"mean {duration(mean(times))}; the printed line is within a move for {mean(is_close):.0%}",
        f"{geometric_mean(gains):.1f} times as fast",
    )


def _timed_questions(folder):
    words = [sys.executable, Path(__file__).with_name("app_tables.py"), "2", "150"]
    run = subprocess.run(words, env=os.environ | {"PYTHONPATH": str(folder or ROOT)}, capture_output=True, check=True)
    return list(map(json.loads, run.stdout.splitlines()))


def test_all_questions(last_release, report):
    theirs, ours = _timed_questions(last_release), _timed_questions(None)
    for one, other in zip(ours, theirs, strict=True):
        assert one["answer"] == other["answer"] or None in (one["answer"], other["answer"]), one
    seconds = [sum(each["seconds"] for each in side) for side in (ours, theirs)]
    at_limit = [sum(each["answer"] is None for each in side) for side in (ours, theirs)]
    report(
        "six questions on 150 tables",
        f"{duration(seconds[0])}, {at_limit[0]} at the limit",
        f"{seconds[1] / seconds[0]:.2f} times as fast; {at_limit[1]} at the limit",
    )


@pytest.mark.parametrize("rules", ["microsoft", "draw-three"])
def test_a_bot(last_release, report, rules):
    code = _BOT.format(rules=rules, first=UNTUNED_SEED)
    times = [in_new_process(code, folder)[0] for folder in (None, last_release) * 2]
    ours, theirs = min(times[::2]), min(times[1::2])
    report(f"a game of a bot, `{rules}`", duration(ours), f"{theirs / ours:.1f} times as fast")


@pytest.mark.parametrize("question", ["solve", "most_points"])
@pytest.mark.parametrize("rules", ["microsoft", "draw-three"])
def test_the_standard_table(last_release, report, question, rules):
    total = 10_000 if question == "solve" else 150
    times = [sum(seconds_for_each(question, rules, total, 5, folder)) for folder in (None, last_release) * 3]
    ours, theirs = min(times[::2]), min(times[1::2])
    report(f"`{question}`, `{rules}`", duration(ours / total), f"{theirs / ours:.2f} times as fast")
