"""Other layouts, several wastes and the cell: the rules, and the searches against plain ones."""

import os
import pickle
import random
from dataclasses import dataclass, replace

import pytest

import plain_pyramid as plain
from processes import python
from references import DATA, table
from sampling import EVERY_RULES, any_table_rules, drawn_rules, late_game, played_at_random
from solver import Card, IllegalMoveError, InputError, LimitError
from solver.pyramid import (
    Deal,
    Level,
    Move,
    Position,
    Rules,
    Verdict,
    View,
    advise,
    analyze,
    blind_odds,
    cpsat,
    explain,
    fewest_left,
    generate,
    grade,
    hint,
    most_points,
    play_unseen,
    replay,
    shortest_win,
    solve,
    survey,
    win_chance,
)

NEW_PRESETS = ["pysol-giza", "pysol-pharaohs", "pysol-triangle", "pysol-apophis"]
OTHER_TABLES = [
    *NEW_PRESETS,
    "basic cells=1 layout=pyramid5+piles3x2",
    "microsoft wastes=2 cells=1 layout=triangle5",
    "microsoft layout=.x...x/x.x.x.x/.x.x.x/.x...x",
]
ZIGZAG = "/".join(["x.x.x.x.x.x.x", ".x.x.x.x.x.x"] * 4)
SEARCH_ALL = """
import pickle, sys
from solver.pyramid import fewest_left, shortest_win, solve
positions = pickle.load(sys.stdin.buffer)
pickle.dump([(solve(each), fewest_left(each), shortest_win(each)) for each in positions], sys.stdout.buffer)
"""
GRADE_ALL = """
import pickle, sys
from solver.pyramid import grade
grades = [grade(each.deal, each.rules) for each in pickle.load(sys.stdin.buffer)]
pickle.dump([(each.declines, each.leeway) for each in grades], sys.stdout.buffer)
"""


def search_all(positions, **switches):
    run = python(SEARCH_ALL, input=pickle.dumps(list(positions)), text=False, env=os.environ | switches, check=True)
    return pickle.loads(run.stdout)


def test_rules_name_the_table_only_where_it_is_not_standard():
    assert Rules(layout="pyramid7", wastes=1, cells=0) == Rules()
    assert "layout" not in f"{Rules(passes=2)} {Rules(passes=2)!r}"
    rules = Rules.named("basic layout=Pyramid7 + piles7x1 cells=1")
    assert str(rules).endswith("opening_draw=no layout=pyramid7+piles7x1 cells=1")
    assert Rules.named(str(rules)) == eval(repr(rules)) == pickle.loads(pickle.dumps(rules)) == rules


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("layout=pyramid10", "more slots than"),
        ("layout=piles999999999x999999999", "more slots than"),
        ("layout=pyramid9+piles8x1", "more slots than"),
        ("layout=diamond5", "unknown block 'diamond5'"),
        ("layout=pyramid7+", "unknown block ''"),
        ("layout=7", "layout must be a text"),
        ("layout=pyramid0", "has no cards"),
        ("layout=piles4x3", "the goal needs no card"),
        ("wastes=2", "waste_playable must be true"),
        ("draw-three wastes=3", "draw must be 1"),
        ("microsoft wastes=4", "wastes"),
        ("cells=2", "cells"),
    ],
)
def test_bad_tables_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        Rules.named(text)


def test_several_wastes_are_dealt_in_turn_and_gathered_from_the_last():
    deal = Deal.from_seed(1)
    a, b, c, d, e, f, g = deal.cards[45:]
    position = Position.start(deal, "microsoft layout=pyramid9 wastes=3").play("draw x3")
    assert position.wastes == ((a, d, g), (b, e), (c, f))
    assert position.play("recycle").stock == (c, f, b, e, a, d, g)


def test_a_held_card_is_playable_and_still_counts():
    start = Position.start(Deal.from_seed(99), "basic cells=1")
    held = start.play("hold 5c")
    assert (held.cell, held.cards_left, held.rows[6][3]) == (Card.parse("5c"), 28, None)
    assert start.play("hold 8c").cards_left == 28
    assert held.play("5c+8c") == start.play("5c+8c")
    assert str(Move.parse("hold 5c")) == "hold 5c"
    assert start.describe([Move.parse("hold 5c")]) == ["Hold 5c (row 7) in the cell"]
    for position, move, why in [
        (held, "hold 4s", "already holds 5c"),
        (start, "hold Kd", "covered"),
        (Position.start(start.deal, "basic"), "hold 5c", "no cell"),
    ]:
        with pytest.raises(IllegalMoveError, match=why):
            position.play(move)


@pytest.mark.portable
@pytest.mark.parametrize(
    "row", table(DATA / "layouts.tsv") + table(DATA / "drawn.tsv"), ids=lambda row: f"{row['seed']} {row['rules']}"
)
def test_the_reference_answers(row):
    start = Position.start(Deal.from_seed(int(row["seed"])), row["rules"])
    result = solve(start)
    assert result.verdict is (Verdict.WINNABLE if row["winnable"] == "1" else Verdict.UNWINNABLE)
    assert plain.played(start, result.moves).is_won == (row["winnable"] == "1")
    if row["fewest_left"]:
        best = fewest_left(start)
        assert best.cards_left == plain.played(start, best.moves).cards_left == int(row["fewest_left"])
    if row["shortest"]:
        moves = shortest_win(start).moves
        assert len(moves) == int(row["shortest"])
        assert plain.played(start, moves).is_won == bool(moves)
    if row["casual_odds"]:
        assert grade(start.deal, start.rules).casual_odds == pytest.approx(float(row["casual_odds"]), rel=1e-9)
    if row["declines"]:
        assert grade(start.deal, start.rules).declines == int(row["declines"])


@pytest.fixture(scope="module", params=[(any_table_rules, 500), (drawn_rules, 200)], ids=["named", "drawn"])
def plain_answers(request):
    some_rules, total = request.param
    luck, answers = random.Random(22), {}
    while len(answers) < total:
        rules = some_rules(luck)
        position = late_game(luck, rules, luck.randint(6, 13 - 3 * rules.cells))
        # Most such positions are wins.
        if luck.random() < 0.3 or solve(position).verdict is Verdict.UNWINNABLE:
            answers[position] = plain.best_play(position)
    return answers


# SOLVER_EAGER sends small positions through the restarts, the scout and the relaxations.
@pytest.mark.plain
@pytest.mark.parametrize("switches", [{}, {"SOLVER_EAGER": "1"}], ids=["usual", "eager"])
def test_the_search_agrees_with_a_plain_one(plain_answers, switches):
    assert 0.3 < sum(not left for left, _ in plain_answers.values()) / len(plain_answers) < 0.8
    for (position, (left, length)), results in zip(
        plain_answers.items(), search_all(plain_answers, **switches), strict=True
    ):
        any_win, best, shortest = results
        assert {result.verdict for result in results} == {Verdict.UNWINNABLE if left else Verdict.WINNABLE}, position
        assert best.cards_left == plain.played(position, best.moves).cards_left == left, position
        assert len(shortest.moves) == (length or 0), position
        assert (
            plain.played(position, any_win.moves).is_won == plain.played(position, shortest.moves).is_won == (not left)
        )


@pytest.mark.plain
def test_stubborn_sets_lose_no_win_and_no_reason():
    luck, wins, reasons = random.Random(23), 0, 0
    for _ in range(300):
        layout = luck.choice(["piles8x3+pyramid7", "pyramid2+pyramid7+pyramid6", "triangle8+piles4x4", ZIGZAG])
        rules = Rules(layout=layout, goal=luck.choice(["pyramid", "all"]), cover_pairs=luck.random() < 0.5)
        start = late_game(luck, rules, luck.randint(12, 20))
        left, length = plain.best_play(start)
        assert (fewest_left(start).cards_left, len(shortest_win(start).moves)) == (left, length or 0), start
        wins += not left
        if reason := explain(start):
            assert not plain.can_all_go(start, reason.cards), start
            assert all(plain.can_all_go(start, set(reason.cards) - {card}) for card in reason.cards), start
            reasons += len(reason.cards) > 1
    assert wins > 30 < reasons


def test_the_shortest_line_to_the_best_score(plain_answers):
    for position, (left, _) in list(plain_answers.items())[::12]:
        assert len(fewest_left(position, shortest=True).moves) == plain.fewest_moves_to(position, left), position


def test_hints_reach_the_best_score(plain_answers):
    for position, (left, _) in list(plain_answers.items())[::4]:
        seen = set()
        while move := hint(position):
            assert position not in seen, "the hints circle"
            seen.add(position)
            position = position.play(move)
        assert position.cards_left == left


def test_cpsat_agrees(plain_answers):
    pytest.importorskip("ortools")
    games = {position: not left for position, (left, _) in plain_answers.items() if position.rules.wastes == 1}
    for rules in ("pysol-giza", "pysol-triangle", "basic cells=1 layout=pyramid5"):
        start = Position.start(Deal.from_seed(2), rules)
        games[start] = solve(start).verdict is Verdict.WINNABLE
    for position, wins in list(games.items())[::-3]:
        result = cpsat.solve(position)
        assert (result.verdict is Verdict.WINNABLE) == plain.played(position, result.moves).is_won == wins, position
    with pytest.raises(InputError, match="wastes=3"):
        cpsat.solve(Deal.from_seed(1), "pysol-apophis")


@pytest.mark.plain
def test_on_the_standard_table_it_agrees_with_the_tuned_search():
    luck = random.Random(5)
    positions = [late_game(luck, rules, luck.randint(16, 24)) for rules in luck.sample(EVERY_RULES, 150)]
    ours = search_all(positions, SOLVER_ANY_TABLE="1")
    tuned = [(solve(each), fewest_left(each), shortest_win(each)) for each in positions]
    assert [results[0].nodes for results in ours] != [results[0].nodes for results in tuned]
    for position, *both in zip(positions, ours, tuned, strict=True):
        assert len({(any_win.verdict, best.cards_left, len(short.moves)) for any_win, best, short in both}) == 1, (
            position
        )


@pytest.mark.plain
def test_grades_agree_with_plain_ones():
    luck, declines, grades = random.Random(3), [], []
    while len(declines) < 40 or sum(map(bool, declines)) < 15:
        layout = luck.choice(["pyramid3", "triangle3", "pyramid2+piles2x2", "triangle4", "pyramid2"])
        rules = replace(any_table_rules(luck), layout=layout, goal="pyramid")
        start = Position.start(Deal.from_seed(luck.randrange(10**6)), rules)
        graded = grade(start.deal, rules, memory_limit_mb=0.1)
        # Only so small a game is within the plain searches' reach.
        if (
            graded.limit
            or graded.nodes > 400
            or graded.level >= Level.MASTER
            or not (graded.declines or len(declines) < 25)
        ):
            continue
        declines.append(graded.declines)
        assert graded.declines == plain.fewest_declines(start) == plain.declines_in(start, graded.moves), start
        assert graded.leeway == pytest.approx(float(plain.leeway(start, graded.declines))), start
        assert plain.played(start, graded.moves).is_won
        grades.append(graded)
    # Only SOLVER_EAGER has so small a game ask the relaxation.
    run = python(GRADE_ALL, input=pickle.dumps(grades), text=False, env=os.environ | {"SOLVER_EAGER": "1"}, check=True)
    assert pickle.loads(run.stdout) == [(each.declines, each.leeway) for each in grades]


@pytest.mark.parametrize("rules", OTHER_TABLES)
def test_the_other_questions_are_answered(rules):
    (seed,) = generate(rules, "winnable", 1)
    counts = survey(rules, range(1, seed + 1))
    assert (counts.winnable, counts.unwinnable) == (1, seed - 1)
    start = Position.start(Deal.from_seed(seed), rules)
    moves = solve(start).moves
    assert analyze(start)[moves[0]].verdict is Verdict.WINNABLE
    game = replay(start, None, "\n".join(start.describe(moves)))
    assert (game.moves, game.illegal, set(game.costs)) == (moves, None, {0})
    assert solve(start, time_limit=0).limit == "time"
    assert solve(start, memory_limit_mb=0).limit == "memory"
    with pytest.raises(LimitError):
        hint(start, time_limit=0)


@pytest.mark.parametrize(
    "rules", ["pysol-apophis", "basic cells=1 layout=pyramid4", "microsoft wastes=2 passes=unlimited layout=pyramid4"]
)
def test_sampled_advice_sees_only_what_shows_and_plays_a_game_out(rules):
    deal = Deal.from_seed(1)
    view = View.start(deal, rules)
    shuffled = Deal((*deal.cards[:40], *deal.cards[:39:-1]))
    assert advise(view, samples=8) == advise(View.start(shuffled, rules), samples=8)
    assert set(advise(view, samples=8).moves) == set(view.legal_moves())
    game = play_unseen(deal, rules, samples=2)
    assert plain.played(game.position, game.moves).cards_left == game.cards_left < game.position.cards_left


@pytest.mark.parametrize(("rules", "named"), [("pysol-giza", "layout=piles8x3"), ("basic cells=1", "cells=1")])
def test_blind_odds_are_refused_by_name(rules, named):
    with pytest.raises(InputError, match=f"only on the standard table.*{named}"):
        blind_odds(View.start(Deal.from_seed(1), rules))


@dataclass(frozen=True, kw_only=True, repr=False)
class RulesWithJokers(Rules):
    jokers: int = 0


def ask_cp_sat(deal, rules):
    pytest.importorskip("ortools")
    return cpsat.solve(deal, rules)


def ask_for_advice(deal, rules):
    return advise(View.start(deal, rules), samples=1)


@pytest.mark.parametrize("options", [{}, {"cells": 1}], ids=["tuned", "any table"])
@pytest.mark.parametrize(
    "ask", [solve, fewest_left, shortest_win, grade, most_points, explain, win_chance, ask_for_advice, ask_cp_sat]
)
def test_an_option_that_a_search_does_not_know_is_refused(ask, options):
    with pytest.raises(InputError, match="does not know the option jokers"):
        ask(Deal.from_seed(2), RulesWithJokers(jokers=1, **options))


def test_a_new_option_at_its_default_changes_nothing():
    assert solve(Deal.from_seed(99), RulesWithJokers()).moves == solve(Deal.from_seed(99), "basic").moves


@pytest.mark.plain
def test_best_scores_with_a_long_talon_agree_with_plain_ones():
    """Here most cards that stay are talon cards whose pairs would cross."""
    luck, scores = random.Random(30), []
    while len(scores) < 120:
        layout = luck.choice(["pyramid1", "pyramid2", "pyramid2+piles1x1", "triangle2"])
        rules = Rules.named(f"par layout={layout} draw={luck.choice([1, 1, 2])} passes={luck.randint(1, 3)}")
        start = late_game(luck, rules, luck.randint(10, 16))
        if left := fewest_left(start).cards_left:
            assert left == plain.best_play(start)[0], start
            scores.append(left)
    assert len(set(scores)) > 4


def test_any_position_and_view_reads_back():
    luck = random.Random(8)
    for _ in range(70):
        position, moves = played_at_random(luck, any_table_rules(luck))
        for copy in (
            Position.parse(str(position)),
            eval(repr(position)),
            pickle.loads(pickle.dumps(position)),
            replace(position),
        ):
            assert (copy, hash(copy), copy.legal_moves()) == (position, hash(position), position.legal_moves())
        view = View.start(position.deal, position.rules)
        for move in moves:
            view = view.play(move).reveal_from(position.deal)
        assert View.parse(str(view)) == view


def test_a_garbled_table_is_refused_or_is_the_same():
    luck = random.Random(9)
    for _ in range(300):
        position, _ = played_at_random(luck, Rules.named(luck.choice(OTHER_TABLES)))
        lines = str(position).splitlines()
        at = luck.randrange(len(lines))
        words = lines[at].split()
        words[luck.randrange(len(words))] = luck.choice(["", "zz", "Ac Ac"])
        lines[at : at + 1] = luck.choice([[], [lines[at]] * 2, [" ".join(words)]])
        try:
            read = Position.parse("\n".join(lines), position.rules)
        except InputError:
            continue
        # A table without one of its talon's kings is another that can occur.
        assert read == position or [card.rank for card in read.removed - position.removed] == [13], "\n".join(lines)
