"""What a user waits for: from a seed or a file to the answer. Also the deals that were once slow."""

import shlex
import sys
from statistics import fmean, median

import pytest

from measuring import cpu_seconds, duration, in_new_process, needs_linux, process_seconds, speed_up
from processes import SOLVER
from references import DATA, table
from solver.pyramid import Deal, solve

SEEDS = range(600_001, 650_001)


@pytest.fixture(scope="module")
def deals_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("deals") / "deals.txt"
    path.write_text("".join(f"{Deal.from_seed(seed)}\n" for seed in SEEDS))
    return path


@needs_linux
@pytest.mark.parametrize(("rules", "output"), [("basic", ["--json"]), ("microsoft", ["--json"]), ("basic", [])])
def test_a_file(rules, output, deals_file, baseline_program, report):
    rounds = []
    for _ in range(3):
        with open(deals_file) as file:
            theirs = process_seconds([baseline_program("pyramid"), rules], stdin=file)
        rounds.append((process_seconds([*SOLVER, "solve", deals_file, "--rules", rules, *output]), theirs))
    ours, theirs = (min(each) / len(SEEDS) for each in zip(*rounds, strict=True))
    form = "JSON" if output else "text with best scores and reasons"
    report(
        f"a file to {form}, `{rules}`",
        duration(ours),
        f"{theirs / ours:.2f} times as fast as the baseline's {duration(theirs)}",
    )


def test_from_a_seed_to_the_moves(deals_file, yardstick, report):
    def loop():
        assert sum(bool(solve(Deal.from_seed(seed), "basic").moves) for seed in SEEDS) > 100

    lines = deals_file.read_text().splitlines()
    rounds = [
        (cpu_seconds(loop) / len(SEEDS), fmean(row[3] for row in yardstick("pyramid", lines, "basic")) / 1e6)
        for _ in range(3)
    ]
    ours, theirs = map(min, zip(*rounds, strict=True))
    report('`solve(Deal.from_seed(n), "basic").moves`', duration(ours), speed_up(ours, theirs))


@needs_linux
@pytest.mark.parametrize(
    ("command", "rounds"),
    [
        ("solve --seed 99 --json", 61),
        ("solve --seed 99", 31),
        ("solve --seeds 1-100000 --rules basic --summary", 3),
        ('goldmine --play "5 J" --estimate', 7),
    ],
)
def test_whole_commands(command, rounds, last_release, report):
    words = [*SOLVER, *shlex.split(command)]
    runs = ([sys.executable, "-c", "pass"], None), (words, None), (words, last_release)
    seconds = [[process_seconds(each, cwd=folder) for each, folder in runs] for _ in range(rounds)]
    bare, ours, theirs = map(median, zip(*seconds, strict=True))
    report(
        f"`solver {command}`",
        f"{duration(ours)}, where Python alone takes {duration(bare)}",
        f"{theirs / ours:.2f} times as fast as the last release",
    )


@needs_linux
def test_slow_deals(released, report):
    code = f"""
import time
from solver import pyramid
answer = []
for row in {table(DATA / "slow-deals.tsv")}:
    start = time.process_time()
    getattr(pyramid, row["function"])(pyramid.Deal.parse(row["deal"]), row["rules"])
    answer.append(time.process_time() - start)
"""
    rounds = [[in_new_process(code, folder)[0] for folder in (None, released)] for _ in range(2)]
    ours, theirs = (min(each, key=sum) for each in zip(*rounds, strict=True))
    measured = f"{duration(sum(ours))} in all, the slowest {duration(max(ours))}"
    report(
        "the 13 rows of `slow-deals.tsv`", measured, f"{sum(theirs) / sum(ours):.1f} times as fast as the first release"
    )


@needs_linux
@pytest.mark.parametrize(
    ("name", "work"),
    [
        *(
            (f"`solve_many`, `{rules}`", f"list(solve_many(deals, {rules!r}, 1))")
            for rules in ("basic", "microsoft", "draw-three", "par", "pysol")
        ),
        ("`solve_many`, one pass", "list(solve_many(deals, Rules(waste_playable=True), 1))"),
        ("`shortest_win`, `microsoft`", "[shortest_win(deal, 'microsoft') for deal in deals[:150]]"),
        *(
            (f"`fewest_left`, `{rules}`", f"[fewest_left(deal, {rules!r}) for deal in deals]")
            for rules in ("basic", "draw-three")
        ),
        *(
            (f"`grade`, `{rules}`", f"[grade(deal, {rules!r}) for deal in deals]")
            for rules in ("basic", "microsoft", "draw-three")
        ),
        *(
            (
                f"`grade` with its declines and now its leeway, `{rules}`",
                f"[getattr(found := grade(deal, {rules!r}), 'leeway', found.declines) for deal in deals[:2000]]",
            )
            for rules in ("basic", "microsoft", "draw-three")
        ),
        *(
            (f"`generate`, `{rules}`", f"generate({rules!r}, 'expert', 600, 500_001, workers=1)")
            for rules in ("basic", "microsoft", "draw-three")
        ),
    ],
    ids=lambda value: value if "`" in value else "",
)
def test_against_the_first_release(name, work, released, report):
    code = f"""
import timeit, time
from solver.pyramid import *
deals = list(map(Deal.from_seed, range(500_001, 506_001)))
timer = timeit.Timer({work!r}, timer=time.process_time, globals=globals())
answer = timer.timeit(1)
answer = min([answer, *timer.repeat(min(int(0.5 / answer), 9), 1)])
"""
    rounds = [[in_new_process(code, folder)[0] for folder in (None, released)] for _ in range(4)]
    ours, theirs = map(min, zip(*rounds, strict=True))
    report(name, duration(ours), f"{theirs / ours:.2f} times as fast as the first release")
