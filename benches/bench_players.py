"""How often simulated players win. None of these seeds was tuned on."""

import time
from itertools import count, islice
from statistics import fmean, stdev

import pytest

from measuring import duration, share
from solver.pyramid import Deal, ask_many, blind_odds, play_unseen, solve

FIRST_SEED = 800_001


def winnable(rules, total):
    deals = map(Deal.from_seed, count(FIRST_SEED))
    return list(islice((deal for deal in deals if solve(deal, rules).verdict == "winnable"), total))


@pytest.mark.parametrize(("rules", "total"), [("microsoft", 600), ("draw-three", 1000)])
def test_following_the_advice(rules, total, report):
    start, games = time.process_time(), list(ask_many(play_unseen, winnable(rules, total), rules))
    each_move = duration((time.process_time() - start) / sum(len(game.moves) for game in games))
    wins = share(sum(game.won for game in games), total)
    report(f"following the advice, `{rules}`", f"{wins} of {total} winnable deals", f"{each_move} a move")


def test_a_pyramid_dealt_face_down(report):
    deals = winnable("pysol-thirteen", 100)
    for face_down in (False, True):
        games = ask_many(play_unseen, deals, "pysol-thirteen", face_down=face_down, samples=50)
        wins = share(sum(game.won for game in games), len(deals))
        report(f"`pysol-thirteen`, 50 shuffles, face {'down' if face_down else 'up'}", f"{wins} of the winnable deals")


def test_the_best_blind_player_of_basic(report):
    odds = [blind_odds(Deal.from_seed(seed)) for seed in range(FIRST_SEED, FIRST_SEED + 2000)]
    mean, margin = fmean(odds), 1.96 * stdev(odds) / len(odds) ** 0.5
    report("following the advice, `basic`", f"{mean:.3%} ({mean - margin:.3%} to {mean + margin:.3%}) of all deals")
