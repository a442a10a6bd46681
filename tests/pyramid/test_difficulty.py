"""Grades, generated puzzles and blind odds."""

import random
from fractions import Fraction

import pytest

import plain_pyramid as plain
from references import DATA, table
from sampling import EVERY_RULES
from solver import Card, LimitError, ParseError
from solver.pyramid import Deal, Level, Position, Verdict, blind_odds, generate, grade, shortest_win, solve

GRADES = table(DATA / "grades.tsv")


@pytest.mark.portable
def test_reference_grades():
    for row in GRADES:
        found = grade(Deal.from_seed(int(row["seed"])), row["rules"])
        assert (found.level, found.declines) == (row["level"], int(row["declines"]) if row["declines"] else None), row
        assert found.casual_odds == pytest.approx(float(row["casual_odds"]), abs=1e-9), row


@pytest.mark.portable
def test_reference_leeway():
    for row in table(DATA / "leeway.tsv"):
        found = grade(Deal.from_seed(int(row["seed"])), row["rules"])
        assert (found.declines, found.leeway) == (int(row["declines"]), pytest.approx(float(row["leeway"]), rel=1e-8))
    lost, unknown = grade(Deal.from_seed(1), "basic"), grade(found.deal, found.rules, time_limit=0)
    assert (lost.leeway, unknown.leeway) == (None, None)
    assert found.sort_key < unknown.sort_key < lost.sort_key


def test_odds_exactly_on_a_boundary_take_the_easier_level():
    boundaries = {0.5: (Fraction(1, 2), Level.EASY), 0.1: (Fraction(1, 10), Level.MEDIUM)}
    rows = [row for row in GRADES if float(row["casual_odds"]) in boundaries]
    assert {float(row["casual_odds"]) for row in rows} == set(boundaries)
    for row in rows:
        found = grade(Deal.from_seed(int(row["seed"])), row["rules"])
        assert (found.casual_odds, found.level) == (float(row["casual_odds"]), boundaries[found.casual_odds][1])


def winnable_deal(luck, rules):
    deals = (Deal.from_seed(luck.randrange(10**9)) for _ in range(300))
    return next((deal for deal in deals if solve(deal, rules).verdict is Verdict.WINNABLE), None)


@pytest.mark.plain
def test_odds_and_declines_agree_with_plain_searches():
    luck = random.Random(3)
    levels = set()
    for rules in luck.sample(EVERY_RULES, 50):
        if deal := winnable_deal(luck, rules):
            found, start = grade(deal, rules), Position.start(deal, rules)
            assert found.casual_odds == pytest.approx(plain.casual_odds(start), abs=1e-12), start
            assert plain.played(start, found.moves).is_won
            assert plain.declines_in(start, found.moves) == found.declines
            if found.declines <= 1 or (found.declines <= 3 and rules.passes == 1):
                assert found.declines == plain.fewest_declines(start), start
                assert found.leeway == pytest.approx(plain.leeway(start, found.declines), rel=1e-12), start
            levels.add(found.level)
    assert levels >= {Level.MEDIUM, Level.HARD, Level.EXPERT, Level.MASTER}


def test_the_evidence():
    deal = Deal.from_seed(2)
    found = grade(deal, "draw-three")
    decline = found.first_decline
    assert plain.played(Position.start(deal, "draw-three"), decline.moves) == decline.position
    assert plain.declines_in(Position.start(deal, "draw-three"), decline.moves) == 0
    assert {*decline.matches, found.moves[len(decline.moves)]} == set(decline.position.legal_moves())
    assert found.shortest == shortest_win(deal, "draw-three")
    assert found.passes_used == 1 + list(map(str, found.shortest.moves)).count("recycle")
    lost = grade(deal, "basic")
    assert (lost.declines, lost.first_decline, lost.passes_used, lost.casual_odds) == (None, None, None, 0)


@pytest.mark.parametrize("level", ["easy", "hard", "master", "unwinnable"])
def test_generate_gives_the_first_seeds_of_a_level(level):
    seeds = [seed for seed in range(31_900, 32_200) if grade(Deal.from_seed(seed), "microsoft").level == level]
    assert len(seeds) > 5
    for workers in (1, 3):
        assert generate("microsoft", level, len(seeds), 31_900, workers=workers) == seeds


def test_generate_gives_up_at_its_bound_and_keeps_what_it_found():
    with pytest.raises(LimitError, match="gave up at seed 7038: none of the last 1,000 is easy") as caught:
        generate("basic", "easy", 5, 5000, give_up_after=1000)
    assert (
        caught.value.partial
        == [seed for seed in range(5000, 7039) if grade(Deal.from_seed(seed), "basic").level == "easy"]
        != []
    )
    with pytest.raises(LimitError, match="the seeds end"):
        generate("basic", "easy", 1, 10**20 - 5)
    with pytest.raises(ParseError, match="unknown level 'tricky'"):
        generate("basic", "tricky", 1)


@pytest.mark.portable
def test_reference_blind_odds():
    for row in table(DATA / "blind-odds.tsv"):
        assert blind_odds(Deal.from_seed(int(row["seed"]))) == pytest.approx(float(row["blind_odds"]), abs=1e-9)


@pytest.mark.plain
def test_blind_odds_agree_with_a_plain_search():
    """A stock of few ranks keeps the plain search small."""
    luck = random.Random(4)
    stock = [Card(rank, suit) for rank in (1, 2, 3, 6, 7, 13) for suit in "cdhs"]
    pyramid = [Card(rank, suit) for rank in (4, 5, 8, 9, 10, 11, 12) for suit in "cdhs"]
    deals = (Deal((*luck.sample(pyramid, 28), *stock)) for _ in range(100))
    deal = next(deal for deal in deals if blind_odds(deal) > 0)
    assert blind_odds(deal) == pytest.approx(plain.blind_odds(deal), rel=1e-9, abs=0)
