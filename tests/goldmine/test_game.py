"""The rules of Goldmine, and the ways to enter a position."""

import json
import random

import pytest

from sampling import cases, goldmine_game
from solver import IllegalMoveError, InputError, ParseError, SolverError
from solver.goldmine import Action, Phase, Player, Position

# Each rule: holdings, what is played, the holdings then, and who must do what next.
RULES = {
    "a number card ends the turn": ("/", "9", "9 /", 2, "flip"),
    "a seven is set aside": ("/", "7", "sevens=1 /", 2, "flip"),
    "a queen flips again": ("/", "Q", "Q /", 1, "flip"),
    "a king flips three more": ("/", "K 2 3", "K 2 3 /", 1, "king"),
    "a king's third flip ends the turn": ("/", "K 2 3 7", "K 2 3 sevens=1 /", 2, "flip"),
    "a king's flips have no effect": ("/ 9", "K A J Q", "K A J Q / 9", 2, "flip"),
    "a king's flips cannot be vetoed": ("/ v", "K allow K A Q", "K K A Q / v", 2, "flip"),
    "a jack is a choice": ("7 /", "J", "7 J /", 1, "jack"),
    "a jack as a queen": ("/", "J as queen", "J /", 1, "flip"),
    "a jack as a guard": ("/", "J as guard", "guard /", 2, "flip"),
    "a jack as a veto": ("7 /", "J as veto", "7 veto /", 2, "flip"),
    "an ace takes a seven": ("/ 7 7 K", "A", "A 7 / 7 K", 2, "flip"),
    "a guard is a choice": ("/ 7 g", "A", "A / 7 g", 2, "guard"),
    "a spent guard goes to the pile": ("/ 7 g", "A use guard", "A / 7 J", 2, "flip"),
    "a guard may be kept": ("/ 7 g", "A allow", "A 7 / g", 2, "flip"),
    "a guard protects only sevens": ("/ g 9", "A", "A / g 9", 1, "steal"),
    "an ace takes nothing from an empty pile": ("/ g", "A", "A / g", 2, "flip"),
    "a stolen number card ends the turn": ("/ 9 2", "A steal 2", "A 2 / 9", 2, "flip"),
    "a stolen ace steals again": ("/ A 9", "A steal A", "A A / 9", 1, "steal"),
    "a stolen jack is a choice": ("/ J", "A steal J", "A J /", 1, "jack"),
    "a stolen queen flips again": ("/ Q", "A steal Q", "A Q /", 1, "flip"),
    "a stolen king cannot be vetoed": ("/ v K", "A allow steal K", "A K / v", 1, "king"),
    "a veto comes before the choice of a jack": ("/ v", "J", "J / v", 2, "veto"),
    "a veto comes before a guard": ("/ v g 7", "A allow", "A / v g 7", 2, "guard"),
    "a vetoed king has no effect": ("/ v", "K use veto", "K / J", 2, "flip"),
    "a vetoed jack goes to the pile": ("/ v", "J use veto", "J / J", 2, "flip"),
    "a vetoed ace takes nothing": ("/ v 7", "A use veto", "A / J 7", 2, "flip"),
    "a queen may be vetoed": ("/ v", "Q", "Q / v", 2, "veto"),
    "a number card cannot be vetoed": ("/ v", "T", "T / v", 2, "flip"),
}
LAST_CARDS = "7 7 A A 2 2 3 3 4 4 5 5 6 6 8 8 9 9 T T J J Q Q {} / 7 7 A A 2 2 3 3 4 4 5 5 6 6 8 8 9 9 T T J J Q Q {}"


@pytest.mark.parametrize(("before", "steps", "after", "to_move", "phase"), RULES.values(), ids=RULES)
def test_rule(before, steps, after, to_move, phase):
    position = Position.parse(before).play(steps)
    assert (position.players, position.to_move, position.phase) == (Position.parse(after).players, to_move, phase)


@pytest.mark.parametrize(
    ("before", "steps"), [("7 7 7 / K K", "7"), ("7 7 7 / K K", "K 7"), ("7 7 7 / 7 K K K K Q", "A")]
)
def test_four_sevens_win_at_once(before, steps):
    position = Position.parse(before).play(steps)
    assert (position.is_over, position.winner, position.legal_actions(), position.chance_outcomes()) == (
        True,
        1,
        [],
        {},
    )


def test_the_higher_score_wins_and_a_tie_is_a_draw():
    assert Position.parse(LAST_CARDS.format("K", "K K K")).winner == 2
    drawn = Position.parse(LAST_CARDS.format("K", "K K")).play("K")
    assert (drawn.is_over, drawn.winner) == (True, None)


def test_a_king_flips_what_remains():
    position = Position.parse(LAST_CARDS.format("K", "K")).play("K K")
    assert (position.is_over, position.winner) == (True, 1)


def test_the_last_effect_plays_out():
    position = Position.parse(LAST_CARDS.format("K K", "K K").replace("7 7 A A", "7 7 A", 1)).play("A")
    assert [player.sevens for player in position.players] == [3, 1]
    assert position.is_over


def test_the_last_card_still_brings_its_choice():
    position = Position.parse(LAST_CARDS.format("K K", "K K").replace("J J", "J", 1)).play("J")
    assert (position.face_down, position.phase, position.play("as queen").is_over) == ((), "jack", True)


def test_cards_set_aside_count_in_the_score():
    assert Player(sevens=2, guards=1, vetoes=1, pile=(1, 2, 10, 13)).score == 14 + 20 + 32


def test_an_ace_must_take_what_it_can():
    assert list(map(str, Position.parse("/ 2 2 K").play("A").legal_actions())) == ["steal K", "steal 2"]


def test_random_games_keep_every_card_and_round_trip():
    luck, phases = random.Random(7), set()
    for _ in range(cases(100)):
        for position in goldmine_game(luck):
            held = sum(each.sevens + each.guards + each.vetoes + len(each.pile) for each in position.players)
            hidden = sum(10 if rank == 1 else min(rank, 10) for rank in position.face_down)
            assert (held + len(position.face_down), hidden + sum(each.score for each in position.players)) == (52, 376)
            assert bool(position.legal_actions()) + sum(position.chance_outcomes().values()) + position.is_over == 1
            assert Position.from_dict(json.loads(json.dumps(position.to_dict()))) == position
            phases.add(position.phase)
        assert {eval(repr(position))} == {position}
    assert phases == set(Phase)


def as_dict(first=None, second=None, **rest):
    return {"to_move": 1, "players": [first or {}, second or {}], **rest}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (as_dict({"pile": "K K K"}, {"pile": "K K"}), "5 of rank K"),
        (as_dict({"guards": 2, "vetoes": 2}, {"pile": "J"}), "5 of rank J, counting guards and vetoes"),
        (as_dict({"sevens": 3}, {"sevens": 2}), "5 of rank 7"),
        (as_dict(None, {"pile": "2 7"}), "player 2: a seven is never in a pile"),
        (as_dict({"guards": -1}), "player 1: guards must be a whole number"),
        (as_dict({"pile": "2 X"}), "cannot read 'X'"),
        (as_dict({"pile": [14]}), "14 is not a rank"),
        (as_dict({"seven": 1}), "unknown key 'seven'"),
        (as_dict(to_move=0), "counted from 1"),
        (as_dict(phase="jack"), "needs the J in the pile of player 1"),
        (as_dict(phase="nap"), "unknown phase"),
        (as_dict(phase="over"), "needs four sevens"),
        (as_dict({"pile": "K"}, phase="king"), "flips_left"),
        (as_dict(None, {"pile": "K"}, phase="veto", card="K"), "to hold a veto"),
        (as_dict(format_version=2), "version 2"),
        ({"to_move": 1, "players": [{}]}, "list of two"),
        ([], "expected an object"),
    ],
)
def test_impossible_positions(data, cause):
    with pytest.raises(InputError, match=cause):
        Position.from_dict(data)


@pytest.mark.parametrize(
    "text",
    [
        "7 7 guard A 10 K / 7 veto veto 2 Q",
        "Ann: sevens=2, guards=1, pile: a,t,k | Bob: 7 2 vetoes 2 q",
        "2 sevens g ATK vs. 7♥ V V 2♠ Q♦",
        "7 7 G 1 10 13\r\n\r\n7 v v 2 12  # after lunch",
        "My hand: sevens 2 guards 1 vetoes 0 A T K / Bob's cards: sevens 1, vetoes 2, 2 Q",
        "Player 2: 7 veto veto 2 Q / Player 1: 7 7 A T K guards 1",
        "['7', '7', 'guard', 'A', '0', 'K']; ['7', 'veto', 'veto', '2', 'Q']",
    ],
)
def test_spellings_of_holdings(text):
    assert Position.parse(text).players == (Player(2, 1, 0, (1, 10, 13)), Player(1, 0, 2, (2, 12)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A 2 3", "not two holdings"),
        ("A / 2 / 3", "not two holdings"),
        ("1 guard / 2", "two readings"),
        ("A / 2 X", "player 2: .*'X'"),
        ("2 sevens 7 / 2", "both"),
        ("A 2 guards 1 / 2", "two readings"),
        ("A guard 1 / 2", "two readings"),
        ("Ann just moved: A / Bob: 2", "cannot read the label 'Ann just moved'"),
        ("Ann to move: A / Bob to play: 2", "both players"),
        ("Player 2: A / P2: 2", "the same player's"),
    ],
)
def test_malformed_holdings(text, cause):
    with pytest.raises(ParseError, match=cause):
        Position.parse(text)


@pytest.mark.parametrize(
    ("left", "right", "first_holds", "to_move"),
    [
        ("Ann", "Bob", 2, 1),
        ("Ann", "Bob to move", 2, 2),
        ("Ann Lee", "Bob (to play)", 2, 2),
        ("Ann", "Bob's turn", 2, 2),
        ("Player 2", "Player 1", 3, 2),
        ("P2", "P1 to move", 3, 1),
        ("Second player", "Me", 3, 2),
    ],
)
def test_labels_say_who_is_who_and_who_moves(left, right, first_holds, to_move):
    position = Position.parse(f"{left}: 2 / {right}: 3")
    assert (position.players[0].pile, position.to_move) == ((first_holds,), to_move)


@pytest.mark.parametrize(
    "text",
    [
        "5, j, veto, Q 10, A take 5, K 2 3 4",
        "1. flip 5♦ 2. J 3. as-veto 4. Q 5. T 6. A 7. steal 5 8. K 9. 2 10. 3 11. 4",
    ],
)
def test_spellings_of_a_history(text):
    assert Position.start().play(text) == Position.start().play("5 J as veto Q allow T A steal 5 K allow 2 3 4")


def test_a_game_written_down_plays_back():
    luck = random.Random(8)
    for _ in range(20):
        position, steps = Position.start(), []
        while not position.is_over:
            steps.append(luck.choice(position.legal_actions() or list(position.chance_outcomes())))
            position = position.play(steps[-1])
        assert Position.start().play(" ".join(map(str, steps))) == position


@pytest.mark.parametrize(
    ("steps", "error", "cause"),
    [
        ("J as veto J veto", ParseError, "step 4: 'veto' has two readings here, 'use veto' and 'as veto'"),
        ("5 X", ParseError, "step 2: cannot read 'x'"),
        ("5 5 5 5 5", IllegalMoveError, "step 5: .* no 5 is still face down"),
        ("J 5", IllegalMoveError, "player 1 must now choose as queen, as veto or as guard"),
        ("9 2 8 A 9", IllegalMoveError, "player 2 must now choose steal 9 or steal 8"),
        ("K use veto", IllegalMoveError, "nothing to choose"),
        ("7 2 7 2 7 2 7 2", IllegalMoveError, "the game is over"),
    ],
)
def test_bad_histories(steps, error, cause):
    with pytest.raises(error, match=cause):
        Position.start().play(steps)


def test_bad_actions():
    for arguments in (("jump",), ("flip",), ("steal", 14), ("allow", 3)):
        with pytest.raises(InputError):
            Action(*arguments)


def test_mangled_input_gives_a_position_or_one_of_our_errors():
    luck, refused = random.Random(9), 0
    readers = {
        "Ann: 2 sevens guard A 10 K / 7 vetoes=2 2 Q": Position.parse,
        "5 J as veto Q allow T A steal 5 K use veto": Position.start().play,
    }
    for _ in range(2000):
        text, read = luck.choice(list(readers.items()))
        at = luck.randrange(len(text))
        try:
            position = read(
                text[:at]
                + luck.choice(["", " ", "/", "9", "-", "=", "٣", "²", "\n", "g", ":"])
                + text[at + luck.randrange(3) :]
            )
        except SolverError:
            refused += 1
        else:
            assert Position.from_dict(position.to_dict()) == position
    assert 200 < refused < 1800
