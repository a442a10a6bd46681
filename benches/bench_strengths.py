"""Each strength of the Goldmine computer against the one below. It takes about half an hour on two cores."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import mean, stdev

import pytest

from solver.goldmine import Position
from solver.goldmine._middle.history import History
from solver.goldmine._opponent import computers_choice

# Each is played twice, with the seats exchanged. They are not those that the strengths were chosen on.
SEEDS = range(500_001, 501_001)


def result(strengths, seed):
    """For player 1: 1 for a win, and a half for a draw."""
    game = History(Position.start())
    game.deal(seed)
    while not (position := game.position).is_over:
        actions = position.legal_actions() or [game.next_flip()]
        strength = strengths[position.to_move - 1]
        game.extend(computers_choice(position, strength, seed) if len(actions) > 1 else actions[0])
    return {1: 1, 2: 0, None: 0.5}[position.winner]


def share_of(stronger, seed):
    return (result((stronger, stronger - 1), seed) + 1 - result((stronger - 1, stronger), seed)) / 2


@pytest.mark.parametrize("stronger", [2, 3])
def test_each_strength_beats_the_one_below(report, stronger):
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        shares = list(pool.map(partial(share_of, stronger), SEEDS))
    error = 1.96 * stdev(shares) / len(shares) ** 0.5
    report(
        f"strength {stronger} against {stronger - 1}", f"{mean(shares):.1%} ± {error:.1%} of {2 * len(SEEDS):,} games"
    )
    assert mean(shares) - error > 0.5
