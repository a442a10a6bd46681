"""Points, cards of a rank, and the shortest line to the best score."""

import random
from dataclasses import asdict, astuple
from itertools import accumulate

import pytest

import plain_pyramid as plain
from references import DATA, table
from sampling import EVERY_RULES, any_scoring, any_table_rules, cases, late_game, mid_game
from solver import Card, InputError
from solver.pyramid import Deal, Position, Rules, fewest_left, most_of_rank, most_points

DEAL = Deal.from_seed(1)


def replayed(found):
    """The gain that the referee sees, and the number of moves."""
    end = plain.played(found.position, found.moves)
    assert (found.points, found.cards_left) == (
        plain.points_gained(found.position, end, **asdict(found.scoring)),
        end.cards_left,
    )
    count = sum(card.rank == found.rank for card in end.removed - found.position.removed)
    assert found.count == (count if found.rank else None)
    return count if found.rank else found.points, len(found.moves)


@pytest.mark.portable
def test_reference_answers():
    for row in table(DATA / "challenges.tsv"):
        game, rank = (Deal.from_seed(int(row["seed"])), row["rules"]), row["rank"]
        expected = {name: int(value or 0) for name, value in row.items() if name not in ("rules", "rank")}
        assert replayed(most_points(*game)) == (expected["points"], expected["points_moves"]), row
        found = most_points(*game, target=expected["target"])
        assert (found.reached, replayed(found)[1]) == (
            bool(row["target_moves"]),
            expected["target_moves"] or expected["points_moves"],
        )
        assert replayed(most_of_rank(*game, rank=rank)) == (expected["cards"], expected["cards_moves"]), row
        found = most_of_rank(*game, rank=rank, must_win=True)
        assert replayed(found) == (expected["cards_in_a_win"], expected["cards_in_a_win_moves"]), row


def test_a_line_takes_the_reserve_before_the_card_that_wins():
    luck = random.Random(41)
    for _ in range(cases(12_000)):
        layout = luck.choice(["piles3x2+pyramid1+piles3x2", "piles4x1+pyramid2", "pyramid1+piles5x2"])
        rules = Rules.named(f"microsoft cover_pairs={luck.choice(['yes', 'no'])} layout={layout}")
        start = late_game(luck, rules, luck.randint(8, 14))
        assert replayed(most_points(start))[0] >= replayed(most_points(start, must_win=True))[0], start


@pytest.mark.plain
def test_they_agree_with_a_plain_search():
    luck, bonuses, wins = random.Random(40), 0, 0
    for rules in luck.sample(EVERY_RULES * 2, cases(576)):
        start = mid_game(luck, rules, luck.randint(1, 9), luck.randint(3, 9))
        lengths = plain.distances(start)
        rank = luck.choice([*(card.rank for card in start.deal.cards if card not in start.removed), 13])
        ends = {end.removed: end for end in lengths}
        points = {gone: plain.points_gained(start, end) for gone, end in ends.items()}
        counts = {gone: sum(card.rank == rank for card in gone - start.removed) for gone in ends}
        for gains, search in (
            (points, most_points),
            (counts, lambda *game, rank=rank, **options: most_of_rank(*game, rank=rank, **options)),
        ):
            for target, must_win in (
                (None, False),
                (luck.randint(1, max(gains.values()) + 1), False),
                (luck.choice([None, 1, 2]), True),
            ):
                lines = [
                    (min(gains[end.removed], target or 9999), -length)
                    for end, length in lengths.items()
                    if not (must_win and ends[end.removed].cards_left)
                ]
                best, fewest = max(lines, default=(0, 0))
                gain, length = replayed(found := search(start, target=target, must_win=must_win))
                assert (min(gain, target or 9999), length) == (best, -fewest), (
                    repr(start),
                    found.rank,
                    target,
                    must_win,
                )
                assert not must_win or bool(lines) == (found.cards_left == 0)
        found = fewest_left(start, shortest=True)
        assert (plain.played(start, found.moves).cards_left, len(found.moves)) == min(
            (ends[end.removed].cards_left, length) for end, length in lengths.items()
        ), repr(start)
        bonuses, wins = bonuses + (max(points.values()) > 100), wins + (not found.cards_left)
    assert bonuses > cases(150)
    assert cases(100) < wins < cases(450)


def small_challenge(luck):
    """A position on any table, a scoring, and a rank or None."""
    rules = any_table_rules(luck)
    start = late_game(luck, rules, luck.randint(4, 11 - 3 * rules.cells))
    ranks = [card.rank for card in start.deal.cards if card not in start.removed]
    return start, any_scoring(luck), luck.choice(ranks) if luck.random() < 0.25 else None


def best_of(outcomes, target=None, must_win=False):
    """The gain that counts, and the length, of the best of what `plain.outcomes` lists."""
    lines = [(min(gain, target or gain), -length) for gain, length, won in outcomes if won or not must_win]
    gain, length = max(lines, default=(0, 0))
    return gain, -length


@pytest.mark.plain
def test_any_scoring_on_any_table_agrees_with_a_plain_search():
    luck, wins = random.Random(41), 0
    for _ in range(cases(2000)):
        start, scoring, rank = small_challenge(luck)
        outcomes = plain.outcomes(start, rank, astuple(scoring))
        for target in (None, luck.randint(1, best_of(outcomes)[0] + 1)):
            must_win = luck.random() < 0.25
            if rank:
                found = most_of_rank(start, None, rank, target, must_win)
            else:
                found = most_points(start, None, target, must_win=must_win, scoring=scoring)
            gain, length = replayed(found)
            asked = repr(start), scoring, rank, target, must_win
            assert (min(gain, target or gain), length) == best_of(outcomes, target, must_win), asked
        wins += any(won for *_, won in outcomes)
    assert cases(500) < wins < cases(1800)


def test_running_totals():
    found = most_points(DEAL, "microsoft")
    positions = accumulate(found.moves, Position.play, initial=found.position)
    assert [0, *found.running_totals] == [plain.points_gained(found.position, each) for each in positions]


def test_a_stopped_search_gives_its_best_line_so_far():
    deal = Deal.from_seed(26)
    lines = [most_points(deal, "microsoft", memory_limit_mb=0.1 * 1.5**step) for step in range(12)]
    assert any(not each.proven and replayed(each)[0] > 0 for each in lines)
    assert {replayed(each) for each in lines if each.proven} == {(380, 39)}
    assert most_of_rank(deal, "microsoft", time_limit=0).limit == "time"


def test_spellings_of_a_rank():
    assert {most_of_rank(DEAL, "basic", rank).rank for rank in (10, "10", "T", "t", "ten", "tens")} == {10}
    for bad in ("", "X", "14", "0", "4h", "44", 0, 14, None, Card(4, "h")):
        with pytest.raises(InputError, match="rank"):
            most_of_rank(DEAL, "basic", bad)
    for bad in (0, -1, 1.5, "9"):
        with pytest.raises(InputError, match="the target must be"):
            most_points(DEAL, "basic", target=bad)


def test_on_the_command_line(cli, tmp_path):
    game = "solve", "--seed", 12, "--rules", "microsoft"
    out = cli(*game, "--points", "1,200", "--html", tmp_path / "page.html").out
    assert "the target of 1,200 is out of reach. The most that can be had is 270 points in 36 moves." in out
    assert out.rstrip().endswith("so far 270")
    assert Position.start(Deal.from_seed(12), "microsoft").play(out).points == 270
    assert "270 points, " in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "cannot be cleared" in cli(*game, "--cards", "8", "--must-win").out
    (record,) = cli(*game, "--cards", "8:2", "--json").records
    assert record == most_of_rank(Deal.from_seed(12), "microsoft", 8, 2).to_dict()
    assert (record["count"], record["reached"]) == (2, True)
    (record,) = cli("solve", "--points", DATA / "inputs/tables/as-shown.txt", "--rules", "microsoft", "--json").records
    assert (record["target"], record["points"] > 1150) == (None, True)
    plain_line, shortest = (cli(*game, "--fewest-left", "--json", *more).records[0] for more in ([], ["--shortest"]))
    assert (shortest["cards_left"], len(shortest["best_moves"]) < len(plain_line["best_moves"])) == (
        plain_line["cards_left"],
        True,
    )
    assert cli(*game, "--points", "--time-limit", 0).status == 3
