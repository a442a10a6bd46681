"""The four players, and audiences that are fitted to other simulated players. None of these seeds was tuned on."""

from statistics import fmean

import pytest

from measuring import cpu_seconds, duration
from solver.pyramid import Deal, calibrate, generate, tabulate, win_chance

FIRST_SEED, ATTEMPTS, FITTED, TESTED = 900_001, 200, 200, 300
# What benches/baselines/stand_ins.cpp calls each game.
GAMES = {"microsoft": "microsoft", "microsoft stock_playable=no": "waste-only", "draw-three": "draw-three"}


def winnable(rules, total):
    return list(map(Deal.from_seed, generate(rules, "winnable", total, FIRST_SEED)))


@pytest.mark.parametrize("rules", ["microsoft", "draw-three"])
@pytest.mark.parametrize("player", ["beginner", "regular", "counter", "planner"])
def test_a_player(player, rules, report):
    deals, games, chances = winnable(rules, 2000), 4 if player == "planner" else 100, []
    seconds = cpu_seconds(chances.extend, (win_chance(deal, rules, player, games).chance for deal in deals))
    report(f"`{player}`, `{rules}`", f"wins {fmean(chances):.1%}", f"{duration(seconds / len(deals) / games)} a game")


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("people", ["hasty", "mixed", "skilled"])
def test_an_audience(people, rules, yardstick, report):
    deals = winnable(rules, FITTED + TESTED)
    lines = [" ".join(str(card.rank) for card in deal.cards) for deal in deals]
    wins = [int(row[0]) for row in yardstick("stand_ins", lines, GAMES[rules], people, str(ATTEMPTS))]
    audience, found = calibrate(zip(deals[:FITTED], [ATTEMPTS] * FITTED, wins, strict=False), rules), {}
    seconds = cpu_seconds(lambda: found.update(tabulate(deals[FITTED:], rules, ["win_chance"], player=audience)))
    error = fmean(abs(chance - won / ATTEMPTS) for chance, won in zip(found["win_chance"], wins[FITTED:], strict=True))
    measured = f"off by {error * 100:.1f} points, {duration(seconds / TESTED)} a deal"
    report(f"a {people} audience, `{rules}`", measured, f"the mean is off by {audience.constant_error * 100:.1f}")
