"""Holds the compiled searches, and so every pruning rule, to searches that prune nothing."""

import os
import pickle
import random
from dataclasses import replace

import pytest

from plain_pyramid import best_play, played
from processes import in_threads, python
from sampling import EVERY_RULES, cases, mid_game
from solver.pyramid import Deal, Position, Rules, Verdict, analyze, fewest_left, hint

pytestmark = pytest.mark.plain
SEARCH_ALL = """
import pickle, sys
from solver.pyramid import fewest_left, shortest_win, solve
positions = pickle.load(sys.stdin.buffer)
pickle.dump([(solve(each), fewest_left(each), shortest_win(each)) for each in positions], sys.stdout.buffer)
"""


def sample(luck, rules, pyramid_size, talon_size):
    """Wins and near misses, which are where a wrong rule shows, and some of the rest."""
    wanted = luck.choice([(0,), (0,), (1, 2, 3), range(53)])
    for _ in range(12):
        position = mid_game(luck, rules, pyramid_size, talon_size)
        if fewest_left(position).cards_left in wanted:
            break
    return position


@pytest.fixture(scope="module")
def plain_answers():
    luck = random.Random(2)
    positions = [sample(luck, rules, luck.randint(2, 7), luck.randint(4, 9)) for rules in EVERY_RULES * cases(8)]
    positions += [sample(luck, rules, luck.randint(8, 11), luck.randint(8, 11)) for rules in EVERY_RULES]
    positions += [Position.start(Deal.from_seed(seed), "basic") for seed in (1, 4, 8, 10, 13)]
    return {position: best_play(position) for position in positions}


def test_both_verdicts_are_well_represented(plain_answers):
    wins = sum(left == 0 for left, _ in plain_answers.values())
    assert len(plain_answers) > cases(2000)
    assert 0.35 < wins / len(plain_answers) < 0.65


# SOLVER_EAGER sends small positions through the relaxations, which otherwise only hard deals reach.
@pytest.mark.parametrize(
    "switches", [{}, {"SOLVER_EAGER": "1"}, {"SOLVER_PORTABLE": "1"}], ids=["usual", "eager", "portable"]
)
def test_verdict_best_score_and_shortest_win(plain_answers, switches):
    run = python(SEARCH_ALL, input=pickle.dumps(list(plain_answers)), text=False, env=os.environ | switches, check=True)
    for (position, (left, length)), results in zip(plain_answers.items(), pickle.loads(run.stdout), strict=True):
        any_win, best, shortest = results
        assert {result.verdict for result in results} == {Verdict.UNWINNABLE if left else Verdict.WINNABLE}, position
        assert best.cards_left == played(position, best.moves).cards_left == left, position
        assert len(shortest.moves) == (length or 0), position
        for result in (any_win, shortest):
            assert result.moves == () if left else played(position, result.moves).is_won, position


@pytest.mark.parametrize(
    ("stock", "waste", "is_winnable"),
    [
        ("8c", "6c 5c", True),
        ("4c 9c 8c", "6c 5c", True),
        ("4c 8c 9c", "6c 5c", False),
        # 5c and 8c lie together in the waste, and so have missed their moment.
        ("empty", "6c 5c 8c", False),
        ("5d 8d", "6c 5c 8c", True),
        ("8d 5d", "6c 5c 8c", False),
        ("8c", "6c Kc 5c", True),
    ],
)
def test_digging_for_a_buried_card(stock, waste, is_winnable):
    position = Position.parse(f"7c\n. .\nStock: {stock}\nWaste, top last: {waste}\nRecycles left: 0", "microsoft")
    result = fewest_left(position)
    assert played(position, result.moves).is_won == (best_play(position)[0] == 0) == is_winnable


def test_talon_relaxations_agree_with_the_search_that_has_other_ones():
    """Their rules seldom decide a position that is small enough for the plain search."""
    code = f"""
from solver.pyramid import tabulate
print(tabulate(range(1, {cases(2500)}), "draw-three", workers=1)["winnable"].tolist())
"""
    switches = {"SOLVER_ANY_TABLE": "1"}, {"SOLVER_EAGER": "1"}, {}
    runs = in_threads(lambda switch: python(code, env=os.environ | switch, check=True).stdout, switches)
    assert runs[0] == runs[1] == runs[2]


def test_analyze_answers_for_each_legal_move(plain_answers):
    for position in list(plain_answers)[:2000:20]:
        answers = {move: result.verdict is Verdict.WINNABLE for move, result in analyze(position).items()}
        assert answers == {move: best_play(position.play(move))[0] == 0 for move in position.legal_moves()}


def follow_hints(position):
    seen = set()
    while (move := hint(position)) is not None:
        assert position not in seen, "the hints circle"
        seen.add(position)
        position = position.play(move)
    return position.cards_left


def test_hints_reach_the_best_score(plain_answers):
    for position, (left, _) in list(plain_answers.items())[::5]:
        assert follow_hints(position) == left, position


@pytest.mark.parametrize(
    "rules", ["basic", "draw-three", "microsoft", "pysol", replace(Rules.named("par"), passes=None)], ids=str
)
def test_hints_over_whole_games(rules):
    for deal in map(Deal.from_seed, range(95, 101)):
        assert follow_hints(Position.start(deal, rules)) == fewest_left(deal, rules).cards_left
