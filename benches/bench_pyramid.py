"""Verdicts and best play, beside the yardstick."""

from dataclasses import replace
from functools import partial
from statistics import fmean

import pytest

from measuring import cost, cpu_seconds, duration, in_new_process, needs_linux, speed_up
from references import SHARED, needs_shared, public_deals
from solver.pyramid import Deal, Rules, Verdict, fewest_left, shortest_win, solve, solve_many, tabulate

# Not those that the search was tuned on.
SEEDS = range(500_001, 515_001)
# By the yardstick's name for them.
RULES = {name: Rules.named(name) for name in ("draw-three", "basic", "microsoft", "par", "pysol")}
RULES["one-pass"] = replace(RULES["microsoft"], passes=1)
WITH_A_BASELINE = ("basic", "microsoft", "draw-three", "one-pass")


@pytest.fixture(scope="module")
def deals():
    return list(map(Deal.from_seed, SEEDS))


class Baseline:
    """The yardstick's verdicts, and its least time for each deal over the rounds that were run."""

    def __init__(self, yardstick, name, deals):
        self._run = lambda: yardstick("pyramid", deals, name) if name in WITH_A_BASELINE else []
        self._rounds = []

    def run(self):
        self._rounds.append(self._run())

    def agrees_with(self, results):
        wins = [result.verdict is Verdict.WINNABLE for result in results]
        return all(result.proven for result in results) and all(
            wins == [row[0] for row in rows] for rows in self._rounds if rows
        )

    @property
    def mean(self):
        return min(fmean([row[3] for row in rows] or [0]) for rows in self._rounds) / 1e6

    @property
    def slowest(self):
        return max((min(row[3] for row in rows) for rows in zip(*self._rounds, strict=True)), default=0) / 1e6


@pytest.mark.parametrize("name", [*WITH_A_BASELINE, "par", "pysol"])
def test_verdicts(name, deals, yardstick, timed, report):
    rules, baseline = RULES[name], Baseline(yardstick, name, deals)
    results, seconds = timed(
        lambda: list(solve_many(deals, rules, workers=1)), 9 if name == "basic" else 2, baseline.run
    )
    assert baseline.agrees_with(results)
    label = "`microsoft` with one pass" if name == "one-pass" else f"`{name}`"
    report(f"{label}, mean", duration(seconds / len(deals)), speed_up(seconds / len(deals), baseline.mean))
    suspects = sorted(deals, key=lambda deal: cpu_seconds(solve, deal, rules))[-20:]
    slowest = max(min(cpu_seconds(solve, deal, rules) for _ in range(3)) for deal in suspects)
    report(
        f"{label}, slowest deal",
        duration(slowest),
        speed_up(slowest, baseline.slowest),
    )


@pytest.mark.parametrize("name", WITH_A_BASELINE)
def test_columns(name, deals, yardstick, report):
    """Each side takes a thousand deals in turn, so that both meet the same noise."""
    ours = theirs = 0
    for start in range(0, len(deals), 1000):
        some, found = deals[start : start + 1000], []
        ranks = bytes(card.rank for deal in some for card in deal.cards)
        # One call would be over too soon to time under basic.
        copies = 50 if name == "basic" else 1
        work = partial(tabulate, ranks * copies, RULES[name], workers=1)
        ours += cpu_seconds(lambda work=work, found=found: found.extend(work()["winnable"])) / copies
        rows = yardstick("pyramid", some, name)
        theirs += sum(row[3] for row in rows) / 1e6
        assert found == [row[0] for row in rows] * copies
    report(
        f"`tabulate`, ranks to verdicts, {name}",
        duration(ours / len(deals)),
        speed_up(ours / len(deals), theirs / len(deals)),
    )


@needs_shared
def test_shortest_win(yardstick, timed, report):
    deals, lengths = zip(*public_deals()[:150], strict=True)
    baseline = Baseline(yardstick, "microsoft", deals)
    results, seconds = timed(lambda: [shortest_win(deal, "microsoft") for deal in deals], between=baseline.run)
    assert tuple(len(result.moves) for result in results) == lengths
    mean = seconds / len(deals)
    report("`shortest_win`, `microsoft`, 150 public deals", duration(mean), cost(mean, baseline.mean))


@needs_shared
@needs_linux
def test_hardest_for_peers(report):
    text = (SHARED / "public" / "hardest-for-peers.txt").read_text()
    verdict, seconds, peak = in_new_process(f"""
from solver.pyramid import Deal, shortest_win
answer = shortest_win(Deal.parse({text!r}), "microsoft").verdict.value
""")
    assert verdict == "unwinnable"
    report(
        "`shortest_win`, hardest deal for other solvers, whole process",
        f"{duration(seconds)}, {peak:.0f} MB",
    )


@pytest.mark.parametrize("name", ["basic", "draw-three"])
def test_fewest_left(name, deals, yardstick, timed, report):
    baseline = Baseline(yardstick, name, deals)
    results, seconds = timed(lambda: [fewest_left(deal, RULES[name]) for deal in deals], rounds=1, between=baseline.run)
    assert baseline.agrees_with(results)
    mean = seconds / len(deals)
    report(f"`fewest_left`, `{name}`", duration(mean), cost(mean, baseline.mean))


@needs_linux
def test_memory_for_a_verdict(report):
    proven, _, peak = in_new_process(f"""
from solver.pyramid import Deal, solve_many
answer = all(
    result.proven
    for rules in {list(map(str, RULES.values()))}
    for result in solve_many(map(Deal.from_seed, {SEEDS}), rules, 1, memory_limit_mb=64)
)
""")
    assert proven
    report("peak memory of the process, all the verdicts above", f"{peak:.0f} MB")


@needs_linux
def test_memory_over_a_million_deals(report):
    resident, _, peak = in_new_process("""
from solver.pyramid import Deal, solve_many
answer = [
    int(open("/proc/self/statm").read().split()[1]) * 4096 / 2**20
    for number, _ in enumerate(solve_many(map(Deal.from_seed, range(10**6)), "microsoft", 1), 1)
    if number % 10**5 == 0
]
""")
    assert len(resident) == 10
    every_tenth = f"{min(resident):.0f} to {max(resident):.0f} MB at every 100,000th deal"
    report("memory over a million deals of `microsoft`", f"peak {peak:.0f} MB", every_tenth)
