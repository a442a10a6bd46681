"""The library says one thing in one way, and fits the tools around it."""

import dataclasses
import json

import pytest

from processes import python
from solver import InputError, goldmine
from solver.pyramid import Deal, Position, Rules, ask_many, fewest_left, grade, solve, solve_many, survey


class WholeNumber:
    """As an item of a NumPy array is: no int, but usable as one."""

    def __init__(self, number):
        self.number = number

    def __index__(self):
        return self.number


@pytest.mark.parametrize(
    "form", [list, iter, lambda seeds: map(WholeNumber, seeds), lambda seeds: map(Deal.from_seed, seeds)]
)
def test_any_iterable_of_seeds_or_deals_serves(form):
    seeds = range(95, 105)
    deals = [Deal.from_seed(seed) for seed in seeds]
    results = list(solve_many(form(seeds), "draw-three"))
    assert results == [solve(deal, "draw-three") for deal in deals]
    assert [result.deal.seed for result in results] == list(seeds)
    assert list(ask_many(fewest_left, form(seeds), "basic")) == [fewest_left(deal, "basic") for deal in deals]
    assert survey(seeds=form(seeds), rules="draw-three").winnable == sum(bool(each.moves) for each in results)


@pytest.mark.parametrize("item", [1.0, True, "Ac", None, -1])
def test_an_item_that_is_no_seed_or_deal_is_refused(item):
    with pytest.raises(InputError):
        list(solve_many([item], "basic"))


def test_answers_say_what_was_asked():
    position = Position.start(Deal.from_seed(99), "basic").play("draw")
    assert solve(position).deal == position.deal
    assert grade(position.deal, "basic").position == Position.start(position.deal, "basic")


def test_a_grade_shows_no_private_field():
    fields = dataclasses.asdict(grade(Deal.from_seed(99), "basic"))
    assert "level" in fields
    assert "'_" not in repr(fields)


def test_both_games_read_rules_by_both_names():
    assert Rules.parse("basic draw=2") == Rules.named("basic draw=2") == Rules(draw=2)
    assert (
        goldmine.Rules.named(str(goldmine.Rules())) == goldmine.Rules.parse(str(goldmine.Rules())) == goldmine.Rules()
    )


@pytest.mark.parametrize(("seed", "status"), [(99, 0), (98, 1)])
def test_grade_can_expect_any_win(cli, seed, status):
    assert cli("grade", "--seed", seed, "--rules", "basic", "--expect", "winnable").status == status


def test_goldmine_advice_is_exact_only_where_that_is_quick():
    late = goldmine.Position.parse(
        "7 7 7 guard A A 2 2 3 3 4 4 5 5 6 6 8 9 T Q K / 7 veto A 2 3 4 5 6 8 8 9 9 T T Q Q K K"
    )
    assert goldmine.advise(late, time_limit=600).value == goldmine.expectimax(late).value
    assert isinstance(goldmine.advise(goldmine.Position.start(), playouts=20, time_limit=0.2), goldmine.Estimate)


FIRST_USE = """
import json, sys, threading
sys.setswitchinterval(1e-6)
from solver import pyramid
start, answers = threading.Barrier(8), []
def use(name):
    start.wait()
    answer = getattr(pyramid, name)(pyramid.Deal.from_seed(99), "basic")
    answers.append(type(answer).__name__)
threads = [threading.Thread(target=use, args=[name]) for name in ("grade", "explain", "most_points", "solve") * 2]
[thread.start() for thread in threads], [thread.join() for thread in threads]
print(json.dumps(sorted(answers)))
"""


def test_first_use_from_several_threads_is_safe_and_warns_of_nothing():
    for _ in range(8):
        run = python(FIRST_USE)
        assert run.stderr == ""
        assert json.loads(run.stdout) == sorted(["Challenge", "Grade", "NoneType", "Result"] * 2)


def test_a_module_that_cannot_load_is_not_called_unbuilt():
    run = python("""
import sys
from solver.pyramid import Deal, solve
class Refuser:
    def find_spec(self, name, *_):
        if name == "solver._ext.pyramid":
            raise ImportError("wrong architecture")
sys.meta_path.insert(0, Refuser())
solve(Deal.from_seed(1), "basic")
""")
    assert "cannot be loaded: wrong architecture" in run.stderr
    assert "not built" not in run.stderr
