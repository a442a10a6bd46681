"""Expectimax, minimax and estimates."""

import random
from fractions import Fraction
from functools import cache, reduce
from itertools import chain

import pytest

import plain_goldmine as plain
from references import records
from sampling import close_endgame, goldmine_game, is_close
from solver import InputError
from solver.goldmine import Phase, Position, estimate, expectimax, minimax


@pytest.mark.portable
def test_reference_values():
    for row in records("goldmine.jsonl") + records("goldmine-large.jsonl"):
        position = Position.from_dict(row["position"])
        assert expectimax(position).value == pytest.approx(Fraction(row["value"]), abs=1e-9), row
        if "order" in row:
            assert minimax(position, row["order"]).value == Fraction(row["value_in_order"]), row


@pytest.mark.portable
def test_a_position_large_enough_to_be_rounded():
    position = Position.parse("7 7 A A 2 2 3 3 4 4 5 5 J Q K / 7 A A 2 2 3 3 4 4 5 5 veto Q K")
    assert len(position.face_down) == 23
    # From a search that kept 64 bits throughout.
    assert expectimax(position).value == pytest.approx(0.4100386391034607, abs=1e-10)


def ace_endgame(luck):
    """Several aces to come and piles within their reach, which random play seldom leaves."""
    deck = [rank for rank in range(1, 14) for _ in range(4)]
    for rank in [1] * luck.randint(1, 3) + luck.sample([11, 12, 13, 7, 2, 10, 9], 2):
        deck.remove(rank)
    while True:
        luck.shuffle(deck)
        sevens = [deck.count(7), 0][:: luck.choice([1, -1])]
        cards = [rank for rank in deck if rank != 7]
        piles = cards[: len(cards) // 2], cards[len(cards) // 2 :]
        players = [{"sevens": min(held, 3), "pile": pile} for held, pile in zip(sevens, piles, strict=True)]
        position = Position.from_dict({"to_move": luck.choice([1, 2]), "players": players})
        if abs(position.players[0].score - position.players[1].score) < 40:
            return position


def last_five(luck, phase):
    """Some phases are rare so late, so each game's end is played many times."""
    while True:
        start = close_endgame(luck, 8, margin=40)
        for position in chain.from_iterable(goldmine_game(luck, start=start) for _ in range(10)):
            if is_close(position, 5, phase, 40):
                return position


@pytest.fixture(scope="module")
def small_positions():
    luck = random.Random(10)
    positions = [position for _ in range(60) for position in goldmine_game(luck) if len(position.face_down) <= 4]
    positions += [last_five(luck, phase) for phase in list(Phase)[:-1] * 2]
    return positions + [ace_endgame(luck) for _ in range(10)]


@pytest.mark.plain
def test_expectimax_agrees_with_a_plain_search(small_positions):
    assert {position.phase for position in small_positions} == set(Phase)
    for position in small_positions:
        found = expectimax(position)

        def exact(other, player=position.to_move):
            return pytest.approx(plain.for_player(player, plain.value(other, None)), abs=1e-12)

        assert found.value == exact(position), position
        assert found.action_values == {action: exact(position.play(action)) for action in position.legal_actions()}
        assert found.best_action is None or found.value == exact(position.play(found.best_action))
        assert (found.win + found.draw / 2, found.win + found.draw + found.loss) == pytest.approx((found.value, 1))
        assert list(found.after_flip) == list(position.chance_outcomes())
        assert all(after.value == exact(after.position, after.position.to_move) for after in found.after_flip.values())


def test_the_chances_are_those_of_following_the_advice():
    @cache
    def chances(position):
        if position.is_over:
            return tuple(float(position.winner == winner) for winner in (1, None, 2))
        ahead = position.chance_outcomes() or {expectimax(position).best_action: 1}
        return tuple(
            sum(p * chances(position.play(action))[index] for action, p in ahead.items()) for index in range(3)
        )

    position = Position.from_dict(records("goldmine.jsonl")[0]["position"])
    found = expectimax(position)
    assert (found.win, found.draw, found.loss) == pytest.approx(chances(position))
    assert found.draw > 0


def test_a_game_that_is_decided_is_solved_at_any_size():
    position = Position.parse("7 7 7 A A A A K K K K Q Q Q Q J J J J T T T T 9 9 / 7")
    assert expectimax(position, memory_limit_mb=5).win == pytest.approx(1)


@pytest.mark.plain
def test_minimax_agrees_with_a_plain_search_up_to_whole_games(small_positions):
    luck = random.Random(11)
    larger = [close_endgame(luck, 25) for _ in range(15)]
    for position in small_positions[::3] + larger + [Position.start()] * 3:
        order = tuple(luck.sample(position.face_down, len(position.face_down)))
        found = minimax(position, order)
        assert found.value == plain.for_player(position.to_move, plain.value(position, order or None)), (
            position,
            order,
        )
        end = reduce(Position.play, found.line, position)
        assert end.is_over
        assert plain.for_player(position.to_move, plain.RESULTS[end.winner]) == found.value
        flips = tuple(action.rank for action in found.line if action.kind == "flip")
        assert flips == order[: len(flips)]


def test_minimax_needs_exactly_the_face_down_cards():
    position = Position.from_dict(records("goldmine.jsonl")[0]["position"])
    with pytest.raises(InputError, match="lacks 8 and has too many of 9"):
        minimax(position, "4 9")


def test_estimates_repeat_and_cover_the_exact_value():
    luck = random.Random(12)
    for phase in ("flip", "king", "veto", "jack", "steal"):
        position = close_endgame(luck, 13, phase, 30)
        found = estimate(position, playouts=500, seed=1)
        assert found.interval[0] <= expectimax(position).value <= found.interval[1] < found.interval[0] + 0.12
        assert set(found.action_values) == set(position.legal_actions())
    assert found == estimate(position, playouts=500, seed=1) != estimate(position, playouts=500, seed=2)


def test_more_memory_never_leaves_an_estimate_with_fewer_playouts():
    position = close_endgame(random.Random(3), 20)
    found = [estimate(position, memory_limit_mb=megabytes) for megabytes in (1, 2, 3, 5)]
    assert {each.limit for each in found} == {"memory"}
    assert 0 < found[0].playouts <= found[1].playouts <= found[2].playouts <= found[3].playouts


def test_playouts_make_more_of_an_early_veto_than_of_a_guard():
    veto, guard = (estimate(Position.start().play(f"5 J as {use}"), playouts=8000).value for use in ("veto", "guard"))
    # These are the values to the opponent.
    assert veto < guard - 0.005


def test_the_opening_can_be_estimated():
    found = estimate(Position.start(), playouts=300)
    assert found.playouts == 300
    assert 0.4 < found.value < 0.65


@pytest.mark.plain
@pytest.mark.parametrize("face_down", [0, 1, 9, 17])
def test_any_number_of_workers_gives_the_same_answer(face_down):
    position = close_endgame(random.Random(3), face_down, "flip" if face_down else "jack")
    alone = expectimax(position)
    for workers in (2, 5):
        shared = expectimax(position, workers=workers)
        assert (shared, shared.nodes) == (alone, alone.nodes)
    with pytest.raises(InputError, match="workers"):
        expectimax(position, workers=0)


def test_workers_stop_at_a_limit():
    position = close_endgame(random.Random(18), 18)
    for limit, name in ({"time_limit": 0}, "time"), *(({"memory_limit_mb": size}, "memory") for size in (0, 4, 8)):
        assert expectimax(position, workers=3, **limit).limit == name
