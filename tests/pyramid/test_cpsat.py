"""The CP-SAT model and `solver crosscheck`. benches/bench_cpsat.py checks a far larger sample."""

import random
import shlex
from dataclasses import replace

import pytest

from plain_pyramid import played
from processes import in_threads, python
from references import pyramid_answers
from sampling import EVERY_RULES, cases, mid_game
from solver.pyramid import Deal, Position, Result, Rules, Verdict, cpsat, solve

pytest.importorskip("ortools")
MICROSOFT, DRAW_THREE = Rules.named("microsoft"), Rules.named("draw-three")


def wins(deal, rules):
    result = cpsat.solve(deal, rules)
    assert result.proven
    assert played(Position.start(deal, rules), result.moves).is_won == (result.verdict is Verdict.WINNABLE)
    return result.verdict is Verdict.WINNABLE


def test_a_reference_answer_of_each_kind():
    first_of_kind = {(rules, row["winnable"]): deal for row, deal, rules in reversed(list(pyramid_answers()))}
    kinds = list(first_of_kind)
    found = in_threads(wins, first_of_kind.values(), [rules for rules, _ in kinds])
    assert dict(zip(kinds, found, strict=True)) == {kind: kind[1] == "1" for kind in kinds}


def test_it_agrees_with_the_search_under_mixed_options():
    luck = random.Random(5)
    all_rules = luck.sample(EVERY_RULES, cases(16))
    deals = [Deal.from_seed(luck.randrange(1000)) for _ in all_rules]
    for deal, rules, won in zip(deals, all_rules, in_threads(wins, deals, all_rules), strict=True):
        assert won == (solve(deal, rules).verdict is Verdict.WINNABLE), (deal, rules)


@pytest.mark.parametrize(
    ("rules", "change"),
    [
        (DRAW_THREE, {"draw": 2}),
        (MICROSOFT, {"passes": 1}),
        (DRAW_THREE, {"passes": 3}),
        (replace(MICROSOFT, passes=1), {"waste_playable": False}),
        (replace(MICROSOFT, passes=1), {"stock_playable": False}),
        (MICROSOFT, {"goal": "all"}),
        (MICROSOFT, {"cover_pairs": True}),
        (Rules(), {"opening_draw": True}),
    ],
    ids=lambda value: ",".join(value) if isinstance(value, dict) else "",
)
def test_each_option_changes_some_verdict(rules, change):
    other = replace(rules, **change)
    deal = next(
        deal for deal in map(Deal.from_seed, range(9999)) if solve(deal, rules).verdict != solve(deal, other).verdict
    )
    before, after = in_threads(wins, [deal] * 2, [rules, other])
    assert before == (solve(deal, rules).verdict is Verdict.WINNABLE) != after


@pytest.mark.parametrize("rules", ["basic", "draw-three", "pysol-thirteen"])
def test_a_deal_that_is_lost_only_by_the_order_of_its_stock(rules):
    deal = next(deal for deal in map(Deal.from_seed, range(99, 999)) if solve(deal, rules).verdict is Verdict.WINNABLE)
    luck = random.Random(6)
    reordered = (Deal((*deal.cards[:28], *luck.sample(deal.stock, 24))) for _ in range(999))
    assert wins(deal, rules)
    assert not wins(next(other for other in reordered if solve(other, rules).verdict is Verdict.UNWINNABLE), rules)


def test_it_agrees_with_the_search_in_the_middle_of_a_game(cli):
    luck, verdicts = random.Random(7), []
    for rules in EVERY_RULES:
        position = mid_game(luck, rules, luck.randint(0, 7), luck.randint(2, 9))
        result = cpsat.solve(position)
        verdicts.append(result.verdict)
        assert result.verdict is solve(position).verdict, repr(position)
        assert played(position, result.moves).is_won == (result.verdict is Verdict.WINNABLE)
    assert 50 < verdicts.count(Verdict.WINNABLE) < 230
    assert cli("crosscheck", "-", "--json", stdin=str(position)).records[0]["outcome"] == "agree"


def test_results_repeat():
    assert cpsat.solve(Deal.from_seed(1), "microsoft") == cpsat.solve(Deal.from_seed(1), "microsoft")


@pytest.mark.parametrize(("limit", "name"), [({"time_limit": 0}, "time"), ({"memory_limit_mb": 0}, "memory")])
def test_a_limit_gives_unknown(limit, name):
    result = cpsat.solve(Deal.from_seed(1), "draw-three", **limit)
    assert (result.verdict, result.limit) == (Verdict.UNKNOWN, name)


def test_it_needs_no_compiled_search_and_is_loaded_on_first_use():
    code = f"""
import sys
from solver.pyramid import Deal, cpsat
assert "ortools" not in sys.modules
deal = Deal.parse("{Deal.from_seed(99)}")
print(cpsat.solve(deal, "basic").verdict, [name for name in sys.modules if "solver._ext." in name])
"""
    assert python(code).stdout == "winnable []\n"


def test_ctrl_c_stops_it():
    code = """
import signal, threading
from solver.pyramid import Deal, cpsat
signal.signal(signal.SIGINT, signal.default_int_handler)
cpsat.solve(Deal.from_seed(1), "basic")
try:
    threading.Timer(0.4, signal.raise_signal, [signal.SIGINT]).start()
    while True:
        cpsat.solve(Deal.from_seed(2), "draw-three")
except KeyboardInterrupt:
    print("interrupted")
"""
    assert python(code).stdout == "interrupted\n"


def test_crosscheck_agrees(cli):
    run = cli("crosscheck", "--seeds", "98-99", "--rules", "basic", "--json")
    assert run.status == 0
    assert [(each["search"]["verdict"], each["cpsat"]["verdict"], each["outcome"]) for each in run.records] == [
        ("unwinnable", "unwinnable", "agree"),
        ("winnable", "winnable", "agree"),
    ]


@pytest.mark.parametrize("planted", [Verdict.UNWINNABLE, Verdict.WINNABLE], ids=["wrong verdict", "win without moves"])
def test_crosscheck_catches_a_planted_answer(cli, monkeypatch, planted):
    monkeypatch.setattr(
        "solver.pyramid._middle.cross_check.solve", lambda deal, rules, **_: Result(deal, deal.rules, planted)
    )
    run = cli("crosscheck", "--seed", 99, "--rules", "basic", "--cover-pairs")
    assert run.status == 1
    command = shlex.split(run.err.splitlines()[0].partition("To reproduce: solver ")[2])
    assert cli(*command).status == 1
    monkeypatch.undo()
    assert cli(*command).status == 0


def test_an_undecided_deal_is_no_agreement(cli):
    run = cli("crosscheck", "--seed", 99, "--time-limit", 0)
    assert run.status == 3
    assert "0 agree, 0 disagree, 2 undecided" in run.err


def test_memory_that_was_freed_does_not_count_against_a_later_run():
    code = """
from solver._system import resident_bytes
before = resident_bytes()
block = b"x" * 2**28
during = resident_bytes()
del block
print(during - before > 2**27, resident_bytes() - before < 2**27)
"""
    assert python(code).stdout == "True True\n"


def test_only_a_missing_or_tools_is_reported_as_one():
    code = "import runpy, sys; sys.modules['solver.pyramid.cpsat._model'] = None; sys.argv[1:] = "
    run = python(code + "['crosscheck', '--seed', '99']; runpy.run_module('solver')")
    assert (run.returncode, "cannot be loaded" in run.stderr, "pip install" in run.stderr) == (2, True, False)
