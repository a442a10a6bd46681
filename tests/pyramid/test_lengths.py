"""Holds the bounds on a line's length to searches that have none, or other ones."""

import os
import pickle
import random
from dataclasses import replace

import pytest

from plain_pyramid import fewest_moves_to, outcomes, played
from processes import python
from sampling import any_scoring, any_table_rules, cases, drawn_rules, late_game
from solver.pyramid import Position, Scoring, fewest_left, most_of_rank, most_points, shortest_win

pytestmark = pytest.mark.plain
THREE_PEAKS = "...x.....x.....x/..x.x...x.x...x.x/.x.x.x.x.x.x.x.x.x/x.x.x.x.x.x.x.x.x.x"
ASK_ALL = """
import pickle, sys
asked = pickle.load(sys.stdin.buffer)
pickle.dump([question(position, **options) for question, position, options in asked], sys.stdout.buffer)
"""


def by_the_splits(asked):
    """With these switches even the smallest position is searched from below, where the splits prune."""
    switches = {"SOLVER_EAGER": "1", "SOLVER_ANY_TABLE": "1"}
    run = python(ASK_ALL, input=pickle.dumps(asked), text=False, env=os.environ | switches, check=True)
    return pickle.loads(run.stdout)


def one_waste(luck, **options):
    return replace(luck.choice([any_table_rules, drawn_rules])(luck), wastes=1, **options)


def test_the_splits_keep_the_fewest_moves_to_a_score():
    luck = random.Random(441)
    positions = [late_game(luck, one_waste(luck), luck.randint(6, 9)) for _ in range(cases(800))]
    answers = by_the_splits([(fewest_left, position, {"shortest": True}) for position in positions])
    for position, found in zip(positions, answers, strict=True):
        assert played(position, found.moves).cards_left == fewest_left(position).cards_left, position
        assert len(found.moves) == fewest_moves_to(position, found.cards_left), position


def test_the_splits_keep_the_fewest_moves_to_any_points():
    luck, asked = random.Random(442), []
    for _ in range(cases(800)):
        options = {"scoring": any_scoring(luck), "target": luck.choice([None, None, 5, 15, 300])}
        asked.append((most_points, late_game(luck, one_waste(luck), luck.randint(6, 9)), options))
    for (_, position, options), found in zip(asked, by_the_splits(asked), strict=True):
        scoring, target = options["scoring"], options["target"] or 10**9
        ends = outcomes(position, None, (scoring.removal, scoring.card, scoring.rows, scoring.win))
        best = max((min(gain, target), -length) for gain, length, _ in ends)
        assert (min(found.points, target), -len(found.moves)) == best, (position, options)


def test_the_splits_and_the_sweeps_agree_on_larger_games():
    luck, asked = random.Random(443), []
    for _ in range(cases(6000)):
        question, options = luck.choice(
            [(shortest_win, {}), (most_points, {"scoring": Scoring()}), (most_of_rank, {"rank": luck.randint(1, 13)})]
        )
        rules = one_waste(luck, cells=0, draw=luck.choice([1, 1, 1, 2, 3]))
        asked.append((question, late_game(luck, rules, luck.randint(14, 26)), options))
    for (question, position, options), found in zip(asked, by_the_splits(asked), strict=True):
        assert len(found.moves) == len(question(position, **options).moves), (position, options)


@pytest.mark.parametrize("layout", [THREE_PEAKS, "/".join(["x.x.x.x.x.x.x.x"] * 3)], ids=["peaks", "columns"])
def test_a_wide_layout_is_valued_in_instalments_to_the_same_length(layout):
    starts = [Position.start(seed, f"microsoft layout={layout}") for seed in range(1, 5)]
    for start, found in zip(starts, by_the_splits([(shortest_win, start, {}) for start in starts]), strict=True):
        printed = shortest_win(start, node_limit=100_000)
        assert played(start, printed.moves).is_won
        assert len(printed.moves) == len(found.moves), start


def test_two_cards_of_the_layout_may_each_take_a_card_that_would_have_been_turned():
    start = Position.start(11, "basic cells=1")
    assert [len(found.moves) for found in by_the_splits([(shortest_win, start, {})])] == [31]
