"""The readings of the rules: in the referee, the searches and the readers."""

import json
import pickle
import random
from fractions import Fraction
from itertools import product

import pytest

import plain_goldmine as plain
from references import records
from sampling import goldmine_game
from solver import IllegalMoveError, InputError
from solver.goldmine import Action, Phase, Position, Rules, estimate, expectimax, minimax

OPTIONS = list(Rules().to_dict())
MIXES = [Rules(**dict(zip(OPTIONS, values, strict=True))) for values in product([False, True], repeat=len(OPTIONS))]


def both_readings(option, history):
    return [Position.start(rules).play(history) for rules in (Rules(), Rules(**{option: not getattr(Rules(), option)}))]


def test_a_kings_cards_may_act_and_the_flips_add_up():
    quiet, acting = both_readings("king_cards_act", "K Q K")
    assert (quiet.flips_left, acting.flips_left) == (1, 5)
    vetoed = Position.start(acting.rules).play("J as veto K Q use veto")
    assert (vetoed.to_move, vetoed.flips_left) == (2, 2)
    assert vetoed.play("J as guard 5").to_move == 1


def test_a_guard_may_protect_the_pile():
    usual, protected = both_readings("guard_protects_pile", "A 2 J as guard A")
    assert (usual.phase, protected.phase) == (Phase.STEAL, Phase.GUARD)
    assert protected.describe(Action("use guard")) == "spend a guard and keep the pile"
    assert protected.play("allow 5").players[0].guards == 1
    assert Position.start(protected.rules).play("5 2 A steal 2 3 J as guard A allow steal A").phase is Phase.GUARD


def test_a_veto_may_be_useless_against_an_ace():
    usual, useless = both_readings("veto_stops_aces", "5 2 J as veto A")
    assert (usual.phase, useless.phase) == (Phase.VETO, Phase.STEAL)


def test_a_jack_may_have_to_guard():
    free, bound = both_readings("jack_must_guard", "7 2 J")
    assert (len(free.legal_actions()), bound.legal_actions()) == (3, [Action("as guard")])
    assert len(Position.start(bound.rules).play("J").legal_actions()) == 3


def test_cards_set_aside_may_score_nothing():
    counted, uncounted = both_readings("aside_scores", "7 2 J as veto 3 4")
    assert (counted.players[0].score, uncounted.players[0].score) == (21, 4)
    assert uncounted.play("K use veto").players[0].score == 14


@pytest.mark.portable
def test_reference_values():
    for row in records("goldmine-rules.jsonl"):
        position = Position.from_dict(row["position"])
        assert expectimax(position).value == pytest.approx(Fraction(row["value"]), abs=1e-9), row
        assert minimax(position, row["order"]).value == Fraction(row["value_in_order"]), row


def lively_endgame(luck, rules):
    """Four cards face down, most with an effect, and few enough kinds in the piles that each steal matters."""
    while True:
        cards = [rank for rank in range(1, 14) for _ in range(4)]
        for rank in [*luck.sample([1, 1, 1, 1, 11, 12, 13, 7], 3), luck.choice([2, 9, 10, 11, 13])]:
            cards.remove(rank)
        side_of = {rank: luck.choice([0.0, 0.5, 0.5, 1.0]) for rank in range(1, 14)}
        players = [{"sevens": 0, "guards": 0, "vetoes": 0, "pile": []} for _ in range(2)]
        for rank in cards:
            player = players[luck.random() < side_of[rank]]
            place = (
                "sevens" if rank == 7 else luck.choice(["guards", "vetoes", "pile", "pile"]) if rank == 11 else "pile"
            )
            player[place] += [rank] if place == "pile" else 1
        position = Position.from_dict({"to_move": luck.choice([1, 2]), "players": players, "rules": rules.to_dict()})
        if not position.is_over and abs(position.players[0].score - position.players[1].score) < 45:
            return position


@pytest.mark.plain
@pytest.mark.parametrize("rules", MIXES, ids=str)
def test_both_searches_agree_with_a_plain_one_at_every_step(rules):
    luck, phases = random.Random(MIXES.index(rules)), set()
    for _ in range(6):
        position = lively_endgame(luck, rules)
        while not position.is_over:
            phases.add(position.phase)
            order = tuple(luck.sample(position.face_down, len(position.face_down)))
            mine = position.to_move
            assert expectimax(position).value == pytest.approx(
                plain.for_player(mine, plain.value(position, None)), abs=1e-12
            ), position
            assert minimax(position, order).value == plain.for_player(mine, plain.value(position, order or None))
            position = position.play(luck.choice(position.legal_actions() or list(position.chance_outcomes())))
    assert len(phases) >= 3
    plain.forget_positions()


@pytest.mark.parametrize("rules", MIXES, ids=str)
def test_every_position_of_a_game_reads_back_and_is_estimated(rules):
    game = list(goldmine_game(random.Random(MIXES.index(rules)), rules))
    for position in game:
        assert Position.from_dict(json.loads(json.dumps(position.to_dict()))) == position
        assert set(estimate(position, playouts=1).action_values) == set(position.legal_actions())
    assert pickle.loads(pickle.dumps(game[-2])) == game[-2] == eval(repr(game[-2]))


def test_forced_steps_may_be_left_out_of_a_history():
    start = Position.start()
    assert start.play("5 A 4") == start.play("5 A steal 5 4")
    assert start.play("5 A 5") == start.play("5 A steal 5 5")
    assert start.play("5 A").phase is Phase.STEAL
    with pytest.raises(IllegalMoveError, match="must now choose steal 5"):
        start.play("5 A steal 4")
    luck = random.Random(3)
    for rules in MIXES:
        position, said = Position.start(rules), []
        while (len(position.face_down) > 30 and not position.is_over) or position.legal_actions():
            choices = position.legal_actions()
            step = luck.choice(choices or list(position.chance_outcomes()))
            said += [str(step)] * (len(choices) != 1)
            position = position.play(step)
        last = "" if position.is_over else f"flip {position.face_down[0]}"
        assert Position.start(rules).play(" ".join([*said, last])) == position.play(last)


def test_a_word_that_fits_without_a_forced_step_keeps_that_meaning():
    position = Position.parse(" / J veto").play("A")
    assert position.play("veto") == position.play("use veto")


def test_options_are_read_from_text_and_named_in_answers():
    rules = Rules.parse("King-Cards-Act, aside_scores = no")
    assert rules == Rules(king_cards_act=True, aside_scores=False) == Rules.parse(str(rules))
    assert pickle.loads(pickle.dumps(rules)) == rules
    position = Position.from_dict(records("goldmine.jsonl")[0]["position"]).with_rules(rules)
    for answer in expectimax(position), estimate(position, playouts=9), minimax(position, position.face_down):
        assert all(name in text for name in rules.changes for text in (repr(answer), answer._repr_svg_()))
        assert answer.to_dict()["position"]["rules"] == rules.to_dict()


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Rules(kings_act=True), "unknown option 'kings_act'.*king_cards_act.*aside_scores"),
        (lambda: Rules(king_cards_act="false"), "king_cards_act must be true or false"),
        (lambda: Rules.parse("jack_must_guard=maybe"), "must be true or false, not 'maybe'"),
        (lambda: Rules.parse("aside_scores aside_scores=false"), "given twice"),
        (lambda: Position.start(5), "expected a goldmine.Rules"),
        (lambda: Position.from_dict(Position.start().to_dict() | {"rules": {"x": 1}}), "rules: unknown option 'x'"),
        (lambda: Position.start(MIXES[-1]).play("K K").with_rules(Rules()), "flips_left"),
    ],
)
def test_bad_rules(attempt, cause):
    with pytest.raises(InputError, match=cause):
        attempt()


def test_an_estimate_says_when_it_cannot_choose():
    clear = Position.parse("7 7 7 2 3 / veto 7 K K Q Q 9 9").play("A")
    assert not estimate(clear, playouts=300).too_close_to_call
    assert estimate(clear, playouts=3).too_close_to_call
    assert not estimate(Position.start(), playouts=3).too_close_to_call
    decided = Position.parse("7 7 7 A A A A K K K K Q Q Q Q J J J T T T T 9 9 / 7").play("J")
    assert estimate(decided, playouts=100).to_dict()["estimate"]["too_close_to_call"]


def test_rules_may_be_given_as_text():
    rules = Rules(king_cards_act=True)
    assert Position.start("king_cards_act").rules == Position.parse("7 / 2", "king_cards_act").rules == rules
