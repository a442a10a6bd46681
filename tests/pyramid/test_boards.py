"""Scoring of one's own, challenges over several boards, and moves that are given by their places."""

import itertools
import json
import random
from dataclasses import astuple
from itertools import product

import pytest

import plain_pyramid as plain
from sampling import any_scoring, any_table_rules, late_game, played_at_random
from solver import IllegalMoveError, InputError
from solver.pyramid import Deal, Position, Rules, Scoring, grade, most_points, play_boards, replay, solve


def test_a_scoring_reads_back():
    luck = random.Random(1)
    for scoring in (any_scoring(luck) for _ in range(50)):
        assert Scoring.parse(str(scoring)) == eval(repr(scoring)) == scoring
    assert Scoring.parse("Removal = 10, rows=100, 50; win=1000") == Scoring(removal=10, rows=(100, 50), win=1000)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("removal=-1", "from 0 to"),
        ("card=2.5", "whole number"),
        ("win=99999999999999", "from 0 to"),
        ("win=1,000", "whole number"),
        ("rows=1,000", "two readings"),
        ("rows=5,,3", "whole number"),
        ("bonus=3", "cannot read 'bonus=3'"),
        ("win=1 win=2", "twice"),
    ],
)
def test_a_bad_scoring_is_refused(cli, text, cause):
    run = cli("solve", "--seed", 1, "--scoring", text)
    assert (run.status, run.out, cause in run.err) == (2, "", True)


def test_a_record_has_its_own_scoring_and_is_checked_under_it(cli):
    game = "solve", "--seed", 2, "--rules", "pysol-triangle", "--points", "--json"
    assert "scoring" not in cli(*game, "--scoring", "removal=5").records[0]
    (record,) = cli(*game, "--scoring", "removal=10 rows=100,50 win=1000").records
    assert record == most_points(Deal.from_seed(2), "pysol-triangle", scoring=record["scoring"]).to_dict()
    assert cli("verify", "-", stdin=json.dumps(record)).status == 0
    assert cli("verify", "-", stdin=json.dumps(record | {"scoring": "removal=9"})).status == 1


def plain_run(boards, target):
    """The total that counts, the boards played, and the moves on the last, for each board's `plain.outcomes`."""
    before, runs = 0, []
    for number, outcomes in enumerate(boards, 1):
        runs += [(min(before + gain, target or before + gain), -number, -length) for gain, length, _ in outcomes]
        if not (wins := [gain for gain, _, won in outcomes if won]):
            break
        before += max(wins)
    return tuple(map(abs, max(runs)))


@pytest.mark.plain
def test_boards_in_turn_agree_with_a_plain_search():
    luck, seen = random.Random(42), set()
    for _ in range(150):
        rules, scoring, rank = any_table_rules(luck), any_scoring(luck), luck.choice([None, None, 13])
        starts = [late_game(luck, rules, luck.randint(3, 9 - 2 * rules.cells)) for _ in range(luck.randint(1, 4))]
        boards = [plain.outcomes(start, rank, astuple(scoring)) for start in starts]
        most = plain_run(boards, None)[0]
        for target in (None, luck.randint(1, most + 1), most + 1):
            run = play_boards(starts, None, target, **{"rank": rank} if rank else {"scoring": scoring})
            counted = min(run.total, target or run.total)
            assert (counted, len(run.boards), len(run.boards[-1].moves)) == plain_run(boards, target), starts
            assert run.reached == (target and counted == target)
            ends = [plain.played(start, board.moves) for start, board in zip(starts, run.boards, strict=False)]
            gains = [
                sum(card.rank == rank for card in end.removed - start.removed)
                if rank
                else plain.points_gained(start, end, *astuple(scoring))
                for start, end in zip(starts, ends, strict=False)
            ]
            assert (sum(gains), all(end.is_won for end in ends[:-1])) == (run.total, True)
            seen.add((len(run.boards), run.reached))
    assert seen >= set(itertools.product((1, 2, 3), (None, True, False)))


def test_a_board_that_runs_out_of_time_leaves_the_run_undecided(cli):
    run = play_boards([1, 2], "microsoft", 2000, time_limit=0)
    assert (run.reached, run.proven, run.limit) == (None, False, "time")
    shown = cli("solve", "--seeds", "1-2", "--rules", "microsoft", "--boards", "--points", 2000, "--time-limit", 0)
    assert (shown.status, "undecided" in shown.out, "out of reach" in shown.out) == (3, True, False)


@pytest.mark.parametrize(
    ("deals", "options", "cause"),
    [
        ([], {}, "none was given"),
        (itertools.count(1), {}, "1 to 1,000 boards"),
        ([1, "two"], {}, "board 2"),
        ([1], {"rank": 4, "scoring": "win=1"}, "give one"),
    ],
)
def test_a_bad_run_is_refused(deals, options, cause):
    with pytest.raises(InputError, match=cause):
        play_boards(deals, "basic", **options)


def test_boards_on_the_command_line(cli):
    game = "solve", "--rules", "microsoft", "--boards"
    assert "win boards 1 to 2, and stop on board 3" in cli(*game, "--seeds", "1-9", "--points", "2,600").out
    assert "The largest total is 1,560 points" in cli(*game, "-", "--points", 2600, stdin="1\n12\n2\n").out
    run = cli(*game, "--seeds", "1-9", "--cards", "4:6", "--json")
    assert [(each["count"], each["reached"]) for each in run.records] == [(4, None), (2, True)]
    assert cli("verify", "-", stdin=run.out).status == 0
    for words, typed in (
        (["-"], "1\nAh Kd 5\n\n2\n"),
        (["--seed", 1, "--seeds", "2-3"], ""),
        (["-", "--summary"], "1"),
    ):
        assert cli(*game, *words, stdin=typed)[:2] == (2, "")


def test_the_places_of_a_line_play_as_its_moves_do():
    luck = random.Random(6)
    for _ in range(60):
        end, moves = played_at_random(luck, any_table_rules(luck))
        position = Position.start(end.deal, end.rules)
        for move in moves:
            after = position.play(move)
            if move.kind != "hold" or move.cards[0].rank != 13:
                assert position.play_places([end.deal.cards.index(card) for card in move.cards]) == after
            position = after
    position = Position.start(Deal.from_seed(99), "microsoft")
    for places in grade(position.deal, position.rules).to_dict(solution=True)["places"]:
        position = position.play_places(places)
    assert position.is_won


@pytest.mark.parametrize(
    ("places", "error", "cause"),
    [
        ([0], IllegalMoveError, r"places \[0\]: Kd is illegal: Kd is covered"),
        ([21, 22], IllegalMoveError, "add up to 7"),
        ([21, 21], IllegalMoveError, "itself"),
        ([21], IllegalMoveError, "only a king goes alone"),
        *((bad, InputError, "a place must be") for bad in ([52], [-1], [1.5], ["21"], [True], [[21]], [None])),
        *((bad, InputError, "at most two places") for bad in ([1, 2, 3], "21", 21, None, {21: 29})),
    ],
    ids=str,
)
def test_bad_places_are_refused(places, error, cause):
    with pytest.raises(error, match=cause):
        Position.start(Deal.from_seed(99), "basic").play_places(places)


def test_custom_rules_are_shown_by_the_nearest_preset_and_stored_in_full(cli):
    luck, deal = random.Random(7), Deal.from_seed(1)
    for rules in (any_table_rules(luck) for _ in range(50)):
        assert eval(repr(Position.start(deal, rules))).rules == rules
    named = "microsoft layout=pyramid6"
    for command in ("solve", "grade", "hint", "show"):
        out = cli(command, "--seed", 1, "--rules", named).out
        assert (named in out, "stock_playable" in out) == (True, False), command
    assert cli("solve", "--seed", 1, "--rules", named, "--json").records[0]["rules"] == str(Rules.named(named))
    assert str(Rules.named(named)).startswith("draw=1 passes=3 stock_playable=yes")
    both = cli("solve", "--seed", 1, "--rules", "microsoft passes=2", "--rules", "microsoft passes=4").out
    assert Position.start(deal, "microsoft passes=4").play(both).is_won
    moves = solve(deal, named).moves
    for result in (grade(deal, named), replay(deal, named, moves), play_boards([1, 2], named), solve(deal, named)):
        assert len(repr(result)) < 80


def plain_best(gains, target, spare_deals):
    """The boards played and the total, by trying every choice. Each board has its most, and that of a win or None."""
    found = []
    for last, (most, _) in enumerate(gains):
        for spared in product((False, True), repeat=last):
            before = [each[0] if is_spared else each[1] for each, is_spared in zip(gains, spared, strict=False)]
            if sum(spared) <= spare_deals and None not in before:
                found.append((last + 1, sum(before) + most))
    reaching = [boards for boards, total in found if total >= target]
    return (min(reaching), None) if reaching else max(found, key=lambda each: (each[1], -each[0]))


@pytest.mark.parametrize("scoring", [None, "removal=10 rows=0"])
def test_spare_deals_are_spent_where_they_do_the_most(scoring):
    luck, rules, gains = random.Random(11), "microsoft passes=1 layout=pyramid5", {}
    for seed in range(30):
        most, win = (most_points(seed, rules, must_win=each, scoring=scoring) for each in (False, True))
        gains[seed] = most.points, None if win.cards_left else win.points
    for _ in range(25):
        seeds, spare_deals = luck.sample(range(30), 5), luck.randrange(3)
        target = luck.randint(1, sum(gains[seed][0] for seed in seeds))
        run = play_boards(seeds, rules, target, scoring=scoring, spare_deals=spare_deals)
        assert (len(run.boards), None if run.reached else run.total) == plain_best(
            [gains[seed] for seed in seeds], target, spare_deals
        )
        assert sum(bool(board.cards_left) for board in run.boards[:-1]) <= spare_deals


def test_a_stuck_board_is_replaced_on_the_command_line(cli):
    words = "solve", "-", "--rules", "microsoft", "--boards", "--points", 2600
    assert "--spare-deals" in cli(*words, stdin="1\n12\n3").err
    assert "is reached" in (out := cli(*words, "--spare-deals", 1, stdin="1\n12\n3").out)
    assert "leave board 2 without a win, win the others, and stop on board 3" in out
    assert cli("verify", "-", stdin=cli(*words, "--spare-deals", 1, "--json", stdin="1\n12\n3").out).status == 0
