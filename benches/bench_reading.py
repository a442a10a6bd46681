"""Whether any line can make a reader slow: each regular expression, and the readers as a whole, on long runs."""

import io
import re
import sys
from contextlib import suppress
from itertools import product

import pytest

from measuring import cpu_seconds, duration
from references import DATA
from solver import SolverError, goldmine
from solver._text.input import LONGEST_LINE
from solver._text.spelling import read_correction
from solver.pyramid import Deal, Position, Rules, Scoring, read_deals, read_seed, read_seeds, verify

OPENINGS = ["", "Game", "Seed", "1", "1.", "[", "[[", "(", "Stock", "Row ", "#", "draw", "Ann", "guard", "a=", "K ("]
RUNS = [*" \t1.,:;#[](\"'x_-=+/\\\n", "1 ", "1,", "1. ", " ,", "a ", "[],", "000,", ";'", "K ", "\x1b[", "é ", "# "]
# Linear time gives about 4, and quadratic time 16.
TIMES_AS_LONG, MOST_GROWTH = 4, 9


def moves(text):
    return Position.start(99, "basic").play(text)


def claims(text):
    fields = "seed,rules,name,casual_odds,places,illegal,scoring,shortest,layout"
    row = ",".join(["99,basic", *['"' + text[: len(text) // 8].replace('"', '""') + '"'] * 6, ""])
    return [verify(entry) for entry in read_deals(io.StringIO(f"{fields}\n{row}"), notes=str)]


def file_with(before):
    return lambda text: list(read_deals(io.StringIO(before + text), notes=str))


READERS = [
    *map(file_with, ["", "99\n", "name,seed\n", f"{Deal.from_seed(1).to_text()}\n", '{"seed": 1}\n', "Rules: "]),
    moves,
    claims,
    lambda text: read_correction(text, "9 8"),
    read_seed,
    read_seeds,
    Rules.named,
    lambda text: Rules(layout=text),
    Scoring.parse,
    goldmine.Rules.parse,
    lambda text: goldmine.Position.parse(f"{text} / 5"),
    lambda text: goldmine.Position.start().play(text),
]


def refusing(read, text):
    with suppress(SolverError):
        read(text)


def lines(length):
    for opening, run, ending in product(OPENINGS, RUNS, "x1]"):
        yield f"{opening}{run * ((length - 50) // len(run))}{ending}"


def slow_lines(work, length):
    """Those on which the time grows faster than the length does."""
    found = []
    for short, long in zip(lines(length // TIMES_AS_LONG), lines(length), strict=True):
        if cpu_seconds(work, long) > length * 1e-7:
            seconds = [min(cpu_seconds(work, text) for _ in range(3)) for text in (short, long)]
            if seconds[1] > max(MOST_GROWTH * seconds[0], length * 2e-7):
                found.append(long[:12])
    return found


@pytest.fixture(scope="module")
def uses():
    """Each pattern that our code uses on the samples and on odd lines, with the name of the method."""
    found = set()

    def watch(frame, event, called):
        caller = frame.f_back if frame.f_globals["__name__"] == "re" else frame
        is_ours = event == "c_call" and caller.f_globals["__name__"].startswith("solver")
        if is_ours and isinstance(getattr(called, "__self__", None), re.Pattern):
            found.add((called.__self__, called.__name__))

    samples = [path.read_text("utf-8", "replace") for path in (DATA / "inputs").glob("*/*")]
    sys.setprofile(watch)
    for read, text in product(READERS, [*samples, *lines(60)]):
        refusing(read, text)
    sys.setprofile(None)
    return found


def test_every_regular_expression_takes_linear_time(uses, report):
    slow = {}
    for pattern, method in uses:
        work = (lambda text, own=pattern: own.sub("", text)) if method not in ("match", "fullmatch") else None
        if found := slow_lines(work or getattr(pattern, method), 2400):
            slow[pattern.pattern[:70]] = found[:3]
    assert not slow, "\n".join(map(str, slow.items()))
    report("regular expressions that take linear time", f"all {len(uses)}")


def test_the_slowest_line_at_the_limit(report):
    times = (
        (cpu_seconds(refusing, read, line), line[:12])
        for read, line in product(READERS, list(lines(LONGEST_LINE - 20))[::17])
    )
    seconds, line = max(times)
    report("the slowest line at the length limit", duration(seconds), f"it begins {line!r}")
