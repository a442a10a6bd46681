"""Whole deals: the reference answers, and `solve_many`."""

import json
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from itertools import count, islice
from multiprocessing import get_context

import pytest

from plain_pyramid import played
from processes import python
from references import DATA, SHARED, needs_shared, public_deals, pyramid_answers, table
from sampling import EVERY_RULES, cases
from solver import InputError
from solver.pyramid import (
    Deal,
    Position,
    Rules,
    Verdict,
    ask_many,
    fewest_left,
    generate,
    grade,
    hint,
    shortest_win,
    solve,
    solve_many,
)

DEALS = [Deal.from_seed(seed) for seed in range(1, 701)]


@pytest.mark.portable
def test_reference_answers():
    for row, deal, rules in pyramid_answers():
        result = solve(deal, rules)
        assert result.verdict is (Verdict.WINNABLE if row["winnable"] == "1" else Verdict.UNWINNABLE), row
        assert played(result.position, result.moves).is_won == (row["winnable"] == "1"), row
        if row["fewest_left"]:
            assert fewest_left(deal, rules).cards_left == int(row["fewest_left"]), row
        if row["shortest"]:
            assert len(shortest_win(deal, rules).moves) == int(row["shortest"]), row


@needs_shared
def test_public_deals():
    for deal, length in list(public_deals())[: cases(1000)]:
        assert solve(deal, "microsoft").verdict is (Verdict.WINNABLE if length else Verdict.UNWINNABLE), deal
        shortest = shortest_win(deal, "microsoft")
        assert (len(shortest.moves), shortest.proven) == (length, True), deal
        assert played(shortest.position, shortest.moves).is_won == bool(length), deal


@needs_shared
def test_the_deal_that_other_solvers_find_hardest():
    deal = Deal.parse((SHARED / "public" / "hardest-for-peers.txt").read_bytes())
    assert shortest_win(deal, "microsoft", memory_limit_mb=256).verdict is Verdict.UNWINNABLE


def test_wins_from_the_start_replay_under_all_rules():
    wins = 0
    for deal, rules in zip(DEALS, EVERY_RULES * 2, strict=False):
        result = solve(deal, rules)
        assert result.proven
        assert played(Position.start(deal, rules), result.moves).is_won == (result.verdict is Verdict.WINNABLE)
        wins += result.verdict is Verdict.WINNABLE
    assert wins > 100


def test_very_many_passes_are_as_good_as_unlimited():
    many, unlimited = (replace(Rules.named("draw-three"), passes=passes) for passes in (10**30, None))
    assert [solve(deal, many).verdict for deal in DEALS[:50]] == [solve(deal, unlimited).verdict for deal in DEALS[:50]]


@pytest.mark.parametrize("workers", [1, 3, None])
def test_solve_many_keeps_the_order(workers):
    assert list(solve_many(iter(DEALS), "draw-three", workers)) == [solve(deal, "draw-three") for deal in DEALS]


@pytest.mark.parametrize("workers", [1, 2])
def test_solve_many_streams_an_endless_supply(workers):
    seeds = count()
    assert len(list(islice(solve_many(map(Deal.from_seed, seeds), "basic", workers), 1000))) == 1000
    assert next(seeds) < 10_000


@pytest.mark.parametrize("workers", [1, 2])
def test_solve_many_answers_the_deals_before_a_bad_one(workers):
    results = []
    with pytest.raises(InputError, match="expected a Deal"):
        results.extend(solve_many([*DEALS[:20], "99"], "basic", workers))
    assert len(results) == 20


def test_calls_from_several_threads():
    def work(deal):
        return solve(deal, "par"), fewest_left(deal, "draw-three")

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, DEALS[:300])) == list(map(work, DEALS[:300]))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((DEALS[0],), "needs rules"),
        ((99.5, "basic"), "expected a Deal"),
        ((DEALS[0], "klondike"), "unknown rules 'klondike'"),
        ((Position.start(DEALS[0], "par"), "basic"), "played under par"),
    ],
)
def test_bad_arguments(arguments, cause):
    with pytest.raises(InputError, match=cause):
        solve(*arguments)


@pytest.mark.parametrize(("question", "options"), [(grade, {}), (fewest_left, {"shortest": True}), (shortest_win, {})])
def test_ask_many_keeps_the_order(question, options):
    expected = [question(deal, "pysol-thirteen", **options) for deal in DEALS[:40]]
    for workers in (1, 3):
        assert list(ask_many(question, iter(DEALS[:40]), "pysol-thirteen", workers, **options)) == expected


def test_bulk_work_on_any_executor():
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert list(ask_many(grade, DEALS[:60], "microsoft", 2, pool)) == [
            grade(deal, "microsoft") for deal in DEALS[:60]
        ]
        assert list(solve_many(DEALS, "basic", 2, executor=pool)) == list(solve_many(DEALS, "basic", 1))
        assert generate("microsoft", "hard", 9, executor=pool) == generate("microsoft", "hard", 9)


def test_ask_many_answers_the_deals_before_a_bad_one():
    results = []
    with pytest.raises(InputError, match="expected a Deal"):
        results.extend(ask_many(fewest_left, [*DEALS[:20], "99"], "basic", 2))
    assert len(results) == 20


def test_the_compiled_shuffle_is_the_plain_one():
    seeds = [*range(31_990, 32_010), 0, 2**32 - 1, 2**32, 2**64, 10**20 - 1, *(7**power for power in range(23))]
    code = f"""
import sys
sys.modules["solver._ext.pyramid"] = None
from solver.pyramid import Deal
print(*map(Deal.from_seed, {seeds}), sep="\\n")
"""
    assert python(code).stdout.splitlines() == [str(Deal.from_seed(seed)) for seed in seeds]


@pytest.mark.portable
def test_the_deals_that_were_slow():
    for row in table(DATA / "slow-deals.tsv"):
        deal, rules = Deal.parse(row["deal"]), row["rules"]
        best = fewest_left(deal, rules)
        assert played(best.position, best.moves).cards_left == best.cards_left
        assert solve(deal, rules).nodes < 150_000


def test_to_json_is_to_dict():
    results = [search(deal, "par draw=2") for deal in DEALS[:9] for search in (solve, fewest_left)]
    results += [solve(deal, "basic") for deal in (Deal.from_seed("ms40000"), Deal(Deal.from_seed(99).cards))]
    for result in [*results, solve(DEALS[0], "basic", time_limit=0)]:
        assert result.to_json() == json.dumps(result.to_dict())


@pytest.mark.parametrize("rules", ["microsoft", "draw-three", "pysol-relaxed passes=unlimited cells=1 layout=pyramid4"])
def test_hints_follow_a_short_win(rules):
    """They take the fewest moves wherever the search behind a full answer proves those."""
    compared = 0
    for seed in (1, 2, 3, 99):
        position, short, made = Position.start(seed, rules), shortest_win(seed, rules, node_limit=100_000), 0
        while short.moves and (move := hint(position)) and made < 200:
            position, made = position.play(move), made + 1
        assert position.is_won == bool(short.moves)
        assert made == len(short.moves) or not short.proven
        compared += short.proven and position.is_won
    assert compared >= 2
