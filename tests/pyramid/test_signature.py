"""The total work over a fixed set of deals. Any change to a search moves it, and so must be made on purpose."""

import json
import random

import pytest

from references import ROOT
from sampling import EVERY_RULES, STANDARD_PRESETS, close_endgame
from solver import goldmine
from solver.pyramid import Deal, View, advise, fewest_left, grade, most_points, shortest_win, solve, solve_many

pytestmark = [pytest.mark.plain, pytest.mark.portable]
SIGNATURE = {
    "solve": 1198662,
    "fewest_left": 2163931,
    "shortest_win": 498749,
    "most_points": 1095327,
    "advise": 373935,
    "grade": 236895,
    "expectimax": 20467,
    "minimax": 78,
}
DEALS = [Deal.from_seed(seed) for seed in range(1, 301)]


def test_the_node_counts_are_as_pinned():
    games = [(deal, rules) for rules in STANDARD_PRESETS for deal in DEALS]
    mines = [close_endgame(random.Random(seed), 10) for seed in range(5)]
    results = {
        "solve": [solve(*game) for game in (*games, *zip(DEALS, EVERY_RULES, strict=False))],
        "fewest_left": [fewest_left(*game) for game in games[::7]],
        "shortest_win": [shortest_win(*game) for game in games[::49]],
        "most_points": [most_points(*game) for game in games[::149]],
        "advise": [advise(View.start(*game, face_down=False), samples=9) for game in games[::300]],
        "grade": [grade(*game) for game in games[::7]],
        "expectimax": list(map(goldmine.expectimax, mines)),
        "minimax": [goldmine.minimax(each, each.face_down) for each in mines],
    }
    assert {name: sum(result.nodes for result in each) for name, each in results.items()} == SIGNATURE


def test_a_deal_has_the_same_count_alone_and_in_a_batch():
    counts = [result.nodes for result in solve_many(DEALS, "microsoft", 2)]
    assert counts == [solve(deal, "microsoft").nodes for deal in DEALS]
    assert 0 < min(counts) < max(counts)


def answers_with_floats():
    """To write the file anew: json.dumps(answers_with_floats(), indent=0)."""
    games = [(deal, rules) for rules in ("basic", "microsoft", "draw-three") for deal in DEALS[:60]]
    grades = {f"grade of seed {deal.seed}, {rules}": grade(deal, rules) for deal, rules in games}
    answers = {name: f"{each.level} {each.leeway!r}" for name, each in grades.items()}
    for deal, rules in games[60::12]:
        advice = advise(View.start(deal, rules), samples=12)
        answers[f"advice for seed {deal.seed}, {rules}"] = f"{advice.best} {dict(advice.moves)}"
    estimate = goldmine.estimate(goldmine.Position.start().play("5 J"), playouts=50)
    return answers | {"Goldmine estimate": json.dumps(estimate.to_dict())}


def test_levels_and_sampled_answers_are_the_same_on_every_system():
    assert answers_with_floats() == json.loads((ROOT / "tests/data/floats.json").read_text(encoding="utf-8"))
