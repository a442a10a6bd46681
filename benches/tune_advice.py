"""Fits the WEIGHTS of solver/pyramid/_advice/following.py: `python benches/tune_advice.py GAMES`.

It follows the advice under random rules, on seeds below 500,000. About 2,500 games settle the weights.
"""

import random
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress

from following import views_of_a_game
from solver import InputError
from solver._limits import NO_LIMITS_GIVEN
from solver._regression import dot, logistic
from solver.pyramid import Outlook, Rules, advise
from solver.pyramid._advice.following import WEIGHTS, floor_of, signs

USUAL = [
    "microsoft",
    "par passes=2",
    "microsoft passes=2 stock_playable=no",
    "draw-three",
    "microsoft passes=1",
    "pysol",
]
LAYOUTS = ["pyramid7"] * 8 + [
    "pyramid5",
    "pyramid6",
    "pyramid6",
    "pyramid8",
    "triangle7",
    "pyramid7+piles7x1",
    "pyramid4+pyramid4",
]


def some_rules(luck):
    while luck.random() < 0.6:
        with suppress(InputError):
            return Rules(
                draw=luck.choice([1, 1, 1, 2, 3]),
                passes=luck.choice([1, 2, 2, 3, 4, None]),
                stock_playable=luck.random() < 0.6,
                waste_playable=luck.random() < 0.8,
                goal=luck.choice(["pyramid", "pyramid", "all"]),
                cover_pairs=luck.random() < 0.25,
                layout=luck.choice(LAYOUTS),
                wastes=luck.choice([1] * 8 + [2, 3]),
                cells=int(luck.random() < 0.1),
            )
    return Rules.named(luck.choice(USUAL))


def rows_of_a_game(number):
    """For a few of its views: the signs, the floor, the ceiling, and whether the game was won."""
    luck, rows = random.Random(number), []
    samples = luck.choice([10, 40, 40, 40, 100, 400])
    views, game = views_of_a_game(luck.randrange(500_000), some_rules(luck), luck.random() < 0.4, samples)
    for view in (views[0], views[len(views) // 2], luck.choice(views)):
        if not (advice := advise(view, samples=samples)).exact:
            floor, ceiling = floor_of(view, 0, NO_LIMITS_GIVEN), Outlook(advice.interval[1], 0)
            rows.append((signs(view, floor, ceiling, samples), *advice.interval, game.won))
    return rows


def fitted(rows):
    """By gradient ascent on the likelihood of the outcomes."""
    weights = list(WEIGHTS)
    for _ in range(2000):
        slopes = []
        for row, floor, ceiling, won in rows:
            height = logistic(dot(weights, row))
            chance = 0.01 + 0.98 * (floor + height * (ceiling - floor))
            slopes.append((won - chance) / (chance * (1 - chance)) * (ceiling - floor) * height * (1 - height))
        for at in range(len(weights)):
            weights[at] += 3 * dot(slopes, [row[0][at] for row in rows]) / len(rows)
    return weights


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        games = pool.map(rows_of_a_game, range(int(sys.argv[1])))
        print("WEIGHTS =", tuple(round(weight, 2) for weight in fitted([row for rows in games for row in rows])))
