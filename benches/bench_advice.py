"""Whether the advice wins as often as it says. None of these seeds was tuned on, nor were the last three rules."""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean

import pytest

from following import views_of_a_game
from solver.pyramid import advise

FIRST_SEED, DEALS, SAMPLES = 900_001, int(os.environ.get("DEALS", "600")), int(os.environ.get("SAMPLES", "40"))
CASES = [
    ("microsoft", True),
    ("par passes=2", True),
    ("microsoft passes=2 stock_playable=no", False),
    ("draw-three", False),
    ("microsoft passes=1", False),
    ("microsoft passes=5 layout=triangle6", True),
    ("draw-three draw=2 passes=5 layout=pyramid5+pyramid4", False),
    ("microsoft passes=1 layout=pyramid6+piles4x1", False),
]


def stated_and_achieved(rules, face_down, seed):
    views, game = views_of_a_game(seed, rules, face_down, SAMPLES)
    return [
        (*advise(view, samples=SAMPLES).outlook, game.won, game.cards_left)
        for view in (views[0], views[len(views) // 2])
    ]


@pytest.mark.parametrize(("rules", "face_down"), CASES)
def test_the_stated_chance(rules, face_down, report):
    with ProcessPoolExecutor() as pool:
        games = list(pool.map(partial(stated_and_achieved, rules, face_down), range(FIRST_SEED, FIRST_SEED + DEALS)))
    for when, rows in zip(("opening", "halfway"), zip(*games, strict=True), strict=True):
        stated, expected_left, won, left = map(fmean, zip(*rows, strict=True))
        ordered, size = sorted(rows, key=lambda row: row[0]), DEALS // 5
        fifths = [fmean(row[0] - row[2] for row in ordered[at : at + size]) for at in range(0, 5 * size, size)]
        report(
            f"`{rules}`, face {'down' if face_down else 'up'}, {when}",
            f"says {stated:.1%} and {expected_left:.1f} cards",
            f"wins {won:.1%} and leaves {left:.1f}; the worst fifth is off by {max(fifths, key=abs) * 100:+.1f}",
        )
