"""Two workers against one, by the clock. Run it on a machine with two idle cores."""

import time
from concurrent.futures import ProcessPoolExecutor

import pytest

from measuring import cpu_seconds
from solver.pyramid import Deal, ask_many, fewest_left, generate, grade, shortest_win, solve_many

DEALS = list(map(Deal.from_seed, range(500_001, 508_001)))
WORK = {
    "`solve_many`": lambda **how: list(solve_many(DEALS * 2, "draw-three", **how)),
    "`ask_many(grade)`": lambda **how: list(ask_many(grade, DEALS, "draw-three", **how)),
    "`ask_many(fewest_left)`": lambda **how: list(ask_many(fewest_left, DEALS, "draw-three", **how)),
    "`ask_many(shortest_win)`": lambda **how: list(ask_many(shortest_win, DEALS[:600], "draw-three", **how)),
    "`generate`": lambda **how: generate("draw-three", "hard", 250, 500_001, **how),
}


@pytest.mark.parametrize("name", WORK)
def test_two_workers(name, report):
    with ProcessPoolExecutor(2) as pool:
        ways = {"workers": 1}, {"workers": 2}, {"workers": 2, "executor": pool}
        rounds = [
            [cpu_seconds(lambda how=how: WORK[name](**how), clock=time.perf_counter) for how in ways] for _ in range(2)
        ]
    one, threads, processes = map(min, zip(*rounds, strict=True))
    report(
        f"{name}, `draw-three`",
        f"two threads {one / threads:.2f} times one",
        f"two processes {one / processes:.2f} times",
    )
