"""Reasons for lost games."""

import os
import pickle
import random
import re
from functools import partial

import pytest

from plain_pyramid import can_all_go
from processes import in_threads, python
from sampling import EVERY_RULES, any_table_rules, cases, late_game, mid_game
from solver import Card, LimitError
from solver.pyramid import Deal, Position, cpsat, explain, solve

EXPLAIN_ALL = """
import pickle, sys
from solver.pyramid import explain
pickle.dump(list(map(explain, pickle.load(sys.stdin.buffer))), sys.stdout.buffer)
"""


def on_the_standard_table(luck):
    return [
        mid_game(luck, rules, luck.randint(2, 9), luck.randint(3, 5 if rules.goal == "all" else 8))
        for rules in EVERY_RULES * cases(4)
    ]


def on_any_table(luck):
    lost = []
    while len(lost) < cases(640):
        rules = any_table_rules(luck)
        position = late_game(luck, rules, luck.randint(6, 12 - 2 * rules.cells))
        lost += [position] * (solve(position).verdict == "unwinnable")
    assert sum(each.rules.wastes > 1 for each in lost) > cases(15) < sum(each.rules.cells for each in lost)
    return lost


@pytest.mark.plain
@pytest.mark.parametrize("switches", [{}, {"SOLVER_EAGER": "1"}], ids=["usual", "eager"])
@pytest.mark.parametrize("small_positions", [on_the_standard_table, on_any_table])
def test_each_reason_is_lost_and_minimal_in_a_plain_search(small_positions, switches):
    positions = small_positions(random.Random(50 + len(switches)))
    run = python(EXPLAIN_ALL, input=pickle.dumps(positions), text=False, env=os.environ | switches, check=True)
    sizes = []
    for position, reason in zip(positions, pickle.loads(run.stdout), strict=True):
        assert (reason is None) == (solve(position).verdict == "winnable")
        if reason:
            assert reason.minimal
            assert not can_all_go(position, reason.cards), (repr(position), reason)
            assert all(can_all_go(position, set(reason.cards) - {card}) for card in reason.cards), (
                repr(position),
                reason,
            )
            sizes.append(len(reason.cards))
    assert len(sizes) > cases(300)
    assert sum(size > 2 for size in sizes) >= cases(20 if small_positions is on_the_standard_table else 10)


@pytest.mark.parametrize(
    ("seed", "rules"),
    [
        (151, "basic draw=2 passes=2"),
        (138, "basic draw=2 passes=2"),
        (49, "basic draw=2 passes=2"),
        (4, "basic draw=3 passes=2"),
        (2, "basic draw=3"),
        (5, "draw-three"),
        (1, "pysol-thirteen"),
        *((seed, "microsoft layout=pyramid6") for seed in (64, 87)),
        (1, "basic layout=pyramid6"),
        *((seed, "pysol-triangle") for seed in (10, 16)),
        (6258260, "microsoft passes=2 goal=all layout=x.x.x.x.x.x/x.x.x.x.x.x/x.x.x.x.x.x"),
    ],
)
def test_a_reason_for_a_whole_deal_holds_in_cp_sat(seed, rules):
    pytest.importorskip("ortools")
    reason = explain(Deal.from_seed(seed), rules)
    assert reason.minimal
    can_all_go_in_the_model = partial(cpsat.can_all_go, reason.position, None)
    assert in_threads(can_all_go_in_the_model, [reason.cards, reason.cards[1:]]) == [False, True]


def test_drawing_is_blamed_only_where_it_matters():
    blamed = 0
    for deal in map(Deal.from_seed, range(1, 40)):
        for rules in ("par waste_playable=no passes=unlimited", "par passes=unlimited"):
            assert "drawing" not in str(explain(deal, rules))
        blamed += "drawing" in str(explain(deal, "basic"))
    assert blamed > 20
    late = Position.parse("Kc\nStock: empty\nWaste: Kd", "basic goal=all")
    assert str(explain(late)).endswith("can neither be played nor turned over again, holds Kd")


def test_a_sentence_can_be_checked_on_the_table():
    for deal in map(Deal.from_seed, range(1, 60)):
        reason = explain(deal, "basic")
        assert reason == explain(Position.parse(str(deal), "basic"))
        assert all(str(card) in str(reason) for card in reason.cards)
        for name, pile, number in re.findall(r"(..) \((row|stock card) (\d+)\)", str(reason)):
            assert Card.parse(name) in (deal.rows[int(number) - 1] if pile == "row" else [deal.stock[int(number) - 1]])
        for upper, lower in re.findall(r"(..) must wait for (..)", str(reason)):
            assert deal.cards.index(Card.parse(upper)) < deal.cards.index(Card.parse(lower))


def test_limits():
    deal = Deal.from_seed(5)
    with pytest.raises(LimitError):
        explain(deal, "draw-three", time_limit=0)
    best = explain(deal, "basic")
    reasons = [explain(deal, "basic", memory_limit_mb=0.0045 * 1.3**step) for step in range(12)]
    assert {reason.minimal for reason in reasons} == {True, False}
    assert all(reason == best if reason.minimal else set(reason.cards) >= set(best.cards) for reason in reasons)


def test_on_the_command_line(cli, tmp_path):
    reason, game = explain(Deal.from_seed(1), "basic"), ("solve", "--rules", "basic", "--explain", "--seed")
    assert f"unwinnable: {reason}. The best" in cli(*game, 1, "--html", tmp_path / "page.html").out
    first_frame = (tmp_path / "page.html").read_text(encoding="utf-8").split("<figure")[1]
    assert first_frame.count('stroke-width="3"') == len(reason.cards) == 2
    assert [each["reason"] for each in cli(*game, 1, "--seed", 99, "--json").records] == [reason.to_dict(), None]
