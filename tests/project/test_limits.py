"""Limits, Ctrl-C and missing parts. A search that is cut short must say so."""

import math
import subprocess
import sys
import threading
from contextlib import suppress
from itertools import cycle

import pytest

from plain_pyramid import played
from processes import PATIENCE, python
from solver import InputError, LimitError, goldmine
from solver.pyramid import (
    Deal,
    Level,
    Verdict,
    analyze,
    ask_many,
    bands,
    blind_odds,
    fewest_left,
    generate,
    grade,
    hint,
    most_points,
    replay,
    review,
    shortest_win,
    solve,
    solve_many,
    survey,
)

DEAL = Deal.from_seed(99)
NO_ROOM = pytest.mark.parametrize(("limit", "name"), [({"time_limit": 0}, "time"), ({"memory_limit_mb": 0}, "memory")])


@NO_ROOM
@pytest.mark.parametrize("rules", ["basic", "draw-three", "par"])
def test_pyramid_searches_past_a_limit(limit, name, rules):
    results = [search(DEAL, rules, **limit) for search in (solve, shortest_win, fewest_left)]
    results += [*analyze(DEAL, rules, **limit).values(), *solve_many([DEAL] * 3, rules, 2, **limit)]
    assert {(result.verdict, result.limit, result.proven) for result in results} == {(Verdict.UNKNOWN, name, False)}
    graded = grade(DEAL, rules, **limit)
    assert (graded.level, graded.limit, graded.to_dict()["limit"]) == (Level.UNKNOWN, name, name)
    assert survey(rules, range(99, 100), **limit).unknown == 1


@NO_ROOM
@pytest.mark.parametrize("rules", ["draw-three cells=1", "pysol-apophis", "pysol-giza"])
def test_a_challenge_on_any_table_past_a_limit(limit, name, rules):
    found = most_points(DEAL, rules, **limit)
    assert (found.limit, found.proven) == (name, False)


@NO_ROOM
def test_functions_without_a_verdict_raise(limit, name):
    with pytest.raises(LimitError, match=name) as caught:
        hint(DEAL, "basic", **limit)
    assert not caught.value.partial.proven
    with pytest.raises(LimitError, match=name):
        blind_odds(DEAL, **limit)
    with pytest.raises(LimitError, match="a limit ended the grading"):
        generate("basic", "expert", 1, **limit)


@NO_ROOM
def test_goldmine_past_a_limit(limit, name):
    position = goldmine.Position.start().play("5 J")
    for answer in (goldmine.expectimax(position, **limit), goldmine.estimate(position, **limit)):
        assert (answer.value, answer.best_action, answer.limit) == (None, None, name)


def test_minimax_past_a_limit():
    position = goldmine.Position.start()
    answer = goldmine.minimax(position, position.face_down, time_limit=0)
    assert (answer.value, answer.line, answer.limit) == (None, (), "time")


def test_a_whole_game_of_goldmine_gets_no_exact_value():
    assert goldmine.expectimax(goldmine.Position.start(), memory_limit_mb=100).limit == "memory"
    assert goldmine.expectimax(goldmine.Position.start(), time_limit=0.05).value is None


@pytest.mark.parametrize("rules", ["basic", "draw-three", "microsoft", "par"])
def test_no_memory_limit_ever_changes_an_answer(rules):
    """Stops the searches at many different depths."""
    verdicts = set()
    for deal in map(Deal.from_seed, range(90, 120)):
        truth, best, level = solve(deal, rules), fewest_left(deal, rules), grade(deal, rules).level
        for megabytes in (0.002 * 1.7**step for step in range(10)):
            result, scored = (
                solve(deal, rules, memory_limit_mb=megabytes),
                fewest_left(deal, rules, memory_limit_mb=megabytes),
            )
            assert result.verdict in (truth.verdict, Verdict.UNKNOWN)
            assert scored.cards_left == best.cards_left if scored.proven else scored.cards_left >= best.cards_left
            assert grade(deal, rules, memory_limit_mb=megabytes).level in (level, Level.UNKNOWN)
            verdicts.add(result.verdict)
    assert verdicts == set(Verdict)


def test_no_memory_limit_ever_changes_a_goldmine_value():
    position = goldmine.Position.parse(
        "7 7 7 g A A 2 2 3 3 4 4 5 5 6 6 8 9 T Q K / 7 v A 2 3 4 5 6 8 8 9 9 T T Q Q K K"
    )
    values = {goldmine.expectimax(position, memory_limit_mb=0.001 * 1.2**step).value for step in range(50)}
    assert values == {None, goldmine.expectimax(position).value}


def test_a_limit_leaves_the_best_line_so_far():
    shortest = shortest_win(Deal.from_seed(51), "microsoft", memory_limit_mb=0.3)
    assert (shortest.verdict, shortest.proven) == (Verdict.UNKNOWN, False)
    assert played(shortest.position, shortest.moves).is_won
    cut_short = [fewest_left(Deal.from_seed(1894), "par", memory_limit_mb=0.1 * 2**step) for step in range(8)]
    best = next(result for result in cut_short if result.moves)
    assert not best.proven
    assert played(best.position, best.moves).cards_left == best.cards_left < 52


@pytest.mark.parametrize("limit", [{"time_limit": -1}, {"time_limit": "1"}, {"memory_limit_mb": float("nan")}])
def test_bad_limits(limit):
    with pytest.raises(InputError, match="limit must be a number"):
        solve(DEAL, "basic", **limit)


def test_huge_limits_are_no_limits():
    assert solve(DEAL, "basic", time_limit=10**400, memory_limit_mb=10**400).proven


@pytest.mark.parametrize(
    "endless",
    [
        "goldmine.expectimax(goldmine.Position.start(), memory_limit_mb=8000)",
        "survey('draw-three', range(10**15), 1)",
        "survey('draw-three', range(10**15), 2, levels=True)",
        "all(r.proven for r in solve_many(itertools.repeat(Deal.from_seed(5110)), 'draw-three', 2))",
        "while True: shortest_win(Deal.from_seed(152), 'draw-three')",
        "while True: blind_odds(Deal.from_seed(4))",
        "while True: most_points(Deal.from_seed(26), 'par')",
        "while True: most_points(7, 'microsoft stock_playable=no cells=1')",
        "while True: explain(3, 'pysol-giza')",
        "ramp('microsoft cells=1', 0.9, 0.1, 100_000)",
        "while True: advise(View.start(Deal.from_seed(4), 'basic'))",
        "advise(View.start(Deal.from_seed(4), 'draw-three'), samples=10**7)",
        "tabulate(range(10**9), 'draw-three', ['cards_left'], workers=1)",
        "tabulate(range(10**9), 'draw-three', workers=2)",
        "goldmine.expectimax(goldmine.Position.start().play('2 2 2 2 3 3 3 3 4 4 4 4 5 5 5 5 6 6 6 6 8 8'), workers=2)",
        "goldmine.estimate(goldmine.Position.start(), playouts=10**9)",
    ],
)
def test_ctrl_c_ends_a_search(endless):
    code = f"""
import itertools, signal, threading
from solver import goldmine
from solver.pyramid import *
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    {endless}
except KeyboardInterrupt:
    print("interrupted")
"""
    assert python(code).stdout == "interrupted\n"


def test_ctrl_c_on_the_command_line_keeps_the_answers_so_far():
    code = """
import signal, sys, threading
from solver._cli.main import main
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=lambda: sys.stdin.read(1) and signal.raise_signal(signal.SIGINT)).start()
sys.exit(main("solve --seeds 1-999999999 --json --workers 2".split()))
"""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", code], **pipes, text=True) as process:
        first = process.stdout.readline()
        _, errors = process.communicate("!", timeout=PATIENCE)
    assert first.startswith('{"seed": 1,')
    assert (process.returncode, errors) == (130, "solver: interrupted\n")


@pytest.mark.parametrize(
    ("missing", "command", "advice"),
    [("solver._ext.pyramid", "solve", "pip install -e ."), ("ortools", "crosscheck", "pip install ortools")],
)
def test_a_missing_part_says_how_to_get_it(missing, command, advice):
    arguments = ["solver", command, "--seed", "99"]
    run = python(
        f"import runpy, sys; sys.modules[{missing!r}] = None; sys.argv = {arguments}; runpy.run_module('solver')"
    )
    assert run.returncode == 2
    assert advice in run.stderr
    assert "Traceback" not in run.stderr


@pytest.mark.parametrize("workers", [1, 2])
def test_ask_many_gives_every_answer_before_a_failure(workers):
    found = []
    with pytest.raises(ZeroDivisionError):
        found.extend(ask_many(lambda deal, _: 1 / (deal.seed - 50), map(Deal.from_seed, range(99)), "basic", workers))
    assert len(found) == 50


def test_ask_many_fits_any_question_or_says_why_not():
    deals = [Deal.from_seed(seed) for seed in (5, 7)]
    assert (
        list(ask_many(blind_odds, deals)) == list(ask_many(blind_odds, deals, "basic")) == list(map(blind_odds, deals))
    )
    assert bands(ask_many(grade, deals, "microsoft"), 2) == bands([grade(deal, "microsoft") for deal in deals], 2)
    with pytest.raises(InputError, match="blind_odds takes no rules"):
        ask_many(blind_odds, deals, "par")
    with pytest.raises(InputError, match="unexpected keyword argument 'quick'"):
        ask_many(grade, deals, "par", quick=True)
    with pytest.raises(InputError, match="what `grade` returns"):
        bands(deals, 2)


def test_the_time_limit_covers_playing_a_very_long_line(cli):
    deal, a_pass = Deal.from_seed(99), "draw x8 recycle "
    for moves in (a_pass * 200, a_pass * 9000, cycle(["draw"] * 8 + ["recycle"])):
        found = replay(deal, "draw-three", moves, time_limit=0)
        assert (found.is_whole, found.limit, len(found.moves) <= 1000) == (False, "time", True)
        with pytest.raises(LimitError):
            review(deal, "draw-three", moves, time_limit=0)
    assert replay(deal, "draw-three", a_pass * 50 + "Kd", time_limit=0).illegal
    assert cli("replay", "--seed", 99, "--rules", "draw-three", "--moves", a_pass * 200, "--time-limit", 0).status == 3


def test_a_thread_that_the_system_refuses_is_a_limit(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    with pytest.raises(LimitError, match="fewer workers"):
        list(ask_many(str, range(40), workers=4))


@pytest.mark.portable
@pytest.mark.skipif(sys.platform != "emscripten", reason="only a browser's memory is small enough to fill")
def test_a_search_past_the_browsers_memory_is_unknown():
    ballast = []
    with suppress(MemoryError):
        while True:
            ballast.append(bytearray(2**25))
    ballast.pop()
    rules = "draw-three cells=1 layout=x.x.x.x.x/x.x.x.x.x/x.x.x.x.x goal=all"
    found = shortest_win(4012624, rules, memory_limit_mb=math.inf)
    ballast.clear()
    assert (found.verdict, found.limit) == (Verdict.UNKNOWN, "memory")
    assert solve(99, "basic").verdict is Verdict.WINNABLE
