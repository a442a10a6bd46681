"""What we print reads back as the same position, and can be played where it says."""

import random
import re
from contextlib import suppress
from dataclasses import replace

import pytest

from sampling import any_table_rules, cases, late_game
from solver import InputError
from solver.pyramid import Deal, Move, Position, Rules, fewest_left, most_of_rank, most_points, solve, solve_many


def with_a_held_card(luck):
    while True:
        with suppress(InputError):
            position = late_game(luck, replace(any_table_rules(luck), cells=1), luck.randint(6, 14))
            holds = [move for move in position.legal_moves() if move.kind == "hold"]
            return position.play(luck.choice(holds)) if holds else position


def answers(position):
    best = most_points(position)
    return solve(position).verdict, fewest_left(position).cards_left, position.points, best.points, len(best.moves)


def without_the_slot(position):
    """As earlier releases wrote it."""
    is_needed = position.cell and position.deal.cards.index(position.cell) in position.rules.needed_places
    return re.sub(r"\(from .*\)", "(needed)" if is_needed else "(not needed)", str(position))


def test_a_position_reads_back_with_equal_answers():
    luck, refused = random.Random(35), 0
    for _ in range(cases(300)):
        position = with_a_held_card(luck)
        read, older = Position.parse(str(position)), Position.parse(without_the_slot(position))
        assert ({read}, answers(read)) == ({position}, answers(position)), position
        assert Position.parse(str(older)) == older
        assert fewest_left(older).cards_left == fewest_left(position).cards_left
        assert most_of_rank(older).count == most_of_rank(position).count
        try:
            assert answers(older) == answers(position), position
        except InputError as error:
            refused += 1
            assert ("where" in str(error), older != position) == (True, True)
    assert cases(50) < refused < cases(290)


def test_where_a_held_card_came_from_tells_positions_apart():
    text = "Layout: pyramid2\n5c\n. .\nStock: 8c 9d\nWaste: empty\nCell: 4h ({})\nRecycles left: 2\n"
    text += "Rules: par layout=pyramid2 cells=1"
    in_a_row, in_the_stock = (Position.parse(text.format(f"from {at}")) for at in ("row 2, card 1", "the stock"))
    assert in_a_row != in_the_stock
    assert most_points(in_a_row).points == most_points(in_the_stock).points + 250
    for false in ("from row 1, card 1", "from row 2, card 0", "from row 9, card 1"):
        with pytest.raises(InputError, match=r"say truly|no such slot"):
            Position.parse(text.format(false))


def test_a_long_line_of_rules_reads_back():
    layout = "pyramid5+triangle4+piles3x2+pyramid2+triangle3"
    rules = f"par layout={layout} passes=unlimited cover_pairs=yes wastes=2 cells=1"
    position = Position.start(Deal.from_seed(1), rules).play("draw")
    assert Position.parse(str(position)) == position


def under_auto_deal(position):
    """PySolFC's default: it draws whenever the waste is empty."""
    return position.play("draw") if position.stock and not position.waste and not position.is_won else position


def played_in_pysolfc(position, steps):
    for step in steps:
        cards = re.findall(r"(..) \(", step)
        times = int((re.findall(r"Draw (\d+) times", step) or [1])[0])
        moves = ["+".join(cards)] if cards else ["recycle"] if step.startswith("Turn") else ["draw"] * times
        for move in () if "Auto deal" in step else moves:
            position = under_auto_deal(position.play(Move.parse(move)))
    return position


@pytest.mark.parametrize("rules", ["pysol", "pysol-king-tut"])
def test_the_steps_win_with_auto_deal_on(rules):
    wins = [result for result in solve_many(range(1, 420), rules) if result.moves][:200]
    lines = [result.position.describe(result.moves) for result in wins]
    assert len(wins) == 200
    assert all(played_in_pysolfc(result.position, steps).is_won for result, steps in zip(wins, lines, strict=True))
    assert sum("Auto deal" in "".join(steps) for steps in lines) > 100
    assert wins[0].position.play("\n".join(lines[0])).is_won


def test_hints_and_the_page_mark_auto_deal_too(cli, tmp_path):
    game = "--seed", 2, "--rules", "pysol-king-tut"
    run = cli("solve", *game, "--html", tmp_path / "page")
    assert "Draw, unless Auto deal already has" in run.out
    assert "unless Auto deal" in (tmp_path / "page").read_text(encoding="utf-8")
    assert "turn Auto deal off" not in run.out + run.err
    recycled = *game, "--moves", "draw x7 recycle"
    assert "Draw, unless Auto deal" in cli("play", *recycled, "--hints", "ask", stdin="draw\n").out
    assert "Auto deal" not in cli("solve", "--seed", 2, "--rules", "draw-three").out
    assert "Auto deal" not in "".join(Position.start(Deal.from_seed(2), Rules()).describe([Move("draw")]))
