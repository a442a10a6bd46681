"""Both games with --hints ask, what they say after a loss, and the strengths of the computer."""

import json
import re
import shlex

import pytest

from processes import dialogue, needs_terminal
from solver.goldmine import Action, expectimax, minimax
from solver.goldmine import Position as Goldmine
from solver.pyramid import Deal, Position, Verdict, View, solve

ASK, QUICK = ("--hints", "ask"), ("--playouts", 20)
LATE = "7 7 7 guard A A 2 2 3 3 4 4 5 5 6 6 8 9 T Q K / 7 veto A 2 3 4 5 6 8 8 9 9 T T Q Q K K"


@needs_terminal
def test_pyramid_at_a_terminal():
    start = Position.start(Deal.from_seed(99), "basic")
    with dialogue("play", "--seed", 99, *ASK) as terminal:
        assert '"hint" for advice' in terminal.type("")
        shown = terminal.type("draw")
        assert ("New: 8d (stock)" in shown, "Stock, top first: 8d ??" in shown) == (True, True)
        assert not re.search("Hint|Why|wins", terminal.screen)
        assert "Hint: " in terminal.type("hint")
        assert "Stock, top first: 8c 8d ??" in terminal.type("undo")
        for move in solve(start).moves:
            assert not re.search("Hint|Try again", terminal.type(move))
        assert "The game is won." in terminal.screen + terminal.rest()


@needs_terminal
def test_a_real_game_of_pyramid_at_a_terminal():
    with dialogue(
        "play", "--deal", " / ".join(" ".join(map(str, row)) for row in Deal.from_seed(99).rows), *ASK
    ) as game:
        assert "first type the card" in game.type("hint")
        game.type("8c")
        assert "Cards left: 27" in game.type("5c+8c 8d")
        assert "Hint" not in game.screen
        assert "Hint: " in game.type("hint")


@pytest.mark.parametrize("hints", ["ask", "always"])
def test_a_lost_game_names_the_move_that_lost_it(cli, hints):
    position = Position.start(Deal.from_seed(99), "basic")
    moves = []
    while legal := position.legal_moves():
        moves.append(legal[-1])
        position = position.play(legal[-1])
    out = cli("play", "--seed", 99, "--hints", hints, "--moves", " ".join(map(str, moves)), stdin="\n").out
    number = int(re.search(r"This deal could be won, with every card known, until move (\d+): Draw", out)[1])
    before = Position.start(position.deal, "basic").play(" ".join(map(str, moves[: number - 1])))
    assert (solve(before).verdict, solve(before.play("draw")).verdict) == (Verdict.WINNABLE, Verdict.UNWINNABLE)
    assert "could not be won" in cli("play", "--seed", 1, "--hints", hints, stdin="resign\n").out
    assert "could" not in cli("play", "--seed", 99, "--hints", hints, stdin="quit\n").out


def test_going_round_the_stock_for_nothing_ends_the_game(cli):
    position, typed = Position.start(Deal.from_seed(5), "draw-three"), []
    for _ in range(100):
        typed.append(position.legal_moves()[0])
        position = position.play(typed[-1])
    out = cli("play", "--seed", 5, "--rules", "draw-three", *ASK, stdin="".join(f"{move}\n" for move in typed)).out
    last_removal = max(number for number, move in enumerate(typed, 1) if move.cards)
    # It may take the rest of one pass and all the next to see that.
    assert last_removal <= out.partition("No card can go any more")[0].count("Move: ") <= last_removal + 2 * 9
    assert "This deal could not be won" in out


@pytest.mark.parametrize("rules", ["microsoft", "pysol-thirteen", "pysol-apophis"])
def test_cards_that_were_seen_stay_known_after_undo_and_in_a_save(cli, tmp_path, rules):
    deal, path = Deal.from_seed(7), tmp_path / "game"
    first = cli("play", "--seed", 7, "--rules", rules, *ASK, stdin=f"draw x3\nundo\nsave {path}\n")
    seen = View.start(deal, rules, face_down=rules == "pysol-thirteen")
    for _ in range(3):
        seen = seen.play("draw").reveal_from(deal)
    for run in (first, cli("play", path, *ASK)):
        view = View.parse(run.out.partition("solver play:")[2])
        assert (view.unseen, len(view.stock)) == (seen.unseen, len(Position.start(deal, rules).stock))
        assert all(
            card in (None, true) for card, true in zip(view.stock, Position.start(deal, rules).stock, strict=True)
        )


@needs_terminal
def test_goldmine_at_a_terminal():
    with dialogue("goldmine", "--against-computer", "--seed", 7, "--strength", 1, *ASK, *QUICK) as terminal:
        shown, choices = terminal.screen, 0
        while "The score is" not in shown:
            if offered := re.search(r"Choice \((.*?)(?:,| or )", shown):
                assert "Face down:" in shown
                choices += 1
            if offered and choices == 1:
                assert "Choices, best first" not in terminal.screen
                assert '"hint" for advice' in terminal.type("")
                assert "Choices, best first" in terminal.type("hint")
            shown = terminal.type(offered[1] if offered else "")
        assert (choices > 1, terminal.screen.count("Choices, best first"), terminal.screen.count("Try again")) == (
            True,
            1,
            1,
        )


def test_a_save_keeps_the_strength(cli, tmp_path):
    path, words = tmp_path / "game", ("goldmine", "--against-computer", "--seed", 7, *QUICK)
    games = [cli(*words, "--strength", strength, stdin="\n" * 80).out for strength in (1, 2, 3)]
    assert (len(set(games)), games[2]) == (3, cli(*words, stdin="\n" * 80).out)
    begun = cli(*words, "--strength", 1, stdin=f"\nsave {path}\n")
    for resumed in (["goldmine", "--interactive", path], shlex.split(begun.out.splitlines()[-1])[1:]):
        assert cli(*resumed, *QUICK, stdin="\n" * 80).out.splitlines()[-9:] == games[0].splitlines()[-9:]
    path.write_text(json.dumps(json.loads(path.read_text()) | {"strength": 4}))
    assert "the strength must be" in cli("goldmine", "--interactive", path).err
    for refused in (["--interactive", "--strength", 1], ["--play", "5", "--strength", 1], ["--play", "5", *ASK]):
        assert cli("goldmine", *refused).status == 2


def test_a_lost_game_of_goldmine_never_blames_the_advice(cli):
    said, start = set(), Goldmine.parse(LATE)
    for seed in range(25):
        out = cli("goldmine", "--against-computer", "--seed", seed, "--hands", LATE, stdin="\n" * 30).out
        order, left = [], list(start.face_down)
        for card in reversed(Deal.from_seed(seed).cards):
            order[:0] = [left.pop(left.index(card.rank))] if card.rank in left else []
        assert "would have won" not in out
        if "Player 2 wins" in out:
            said.add(could := "the unseen cards decided" in out)
            assert could or ("could not have won" in out and minimax(start, order).value < 1)
        else:
            assert "every card known" not in out
    assert said == {True, False}


def test_a_lost_game_of_goldmine_blames_a_choice_that_was_worse(cli):
    blamed = 0
    for seed in range(25):
        typed = "\nallow\nas queen\n" * 30
        out = cli("goldmine", "--against-computer", "--seed", seed, "--hands", LATE, stdin=typed).out
        if blame := re.search("until ('.*') at (.*) face down. ('.*') would have won", out):
            assert re.search(f"{blame[2]} face down: {blame[1]} cost [0-9.]+% against {blame[3]}", out)
            blamed += 1
    assert blamed


def test_goldmine_tells_of_a_stolen_seven_and_shows_what_is_held(cli):
    out = cli("goldmine", "--interactive", "--playouts", 20, stdin="7\nA\nJ\n").out
    assert "A seven is stolen from player 1 by player 2." in out
    assert "Player 1 holds: sevens 0, guards 0, vetoes 0\nPlayer 2 holds: sevens 1," in out


def test_goldmine_advice_knows_the_flips_that_undo_took_back(cli):
    start = Goldmine.parse(LATE).play("J allow")
    for seed in range(200):
        words = "goldmine", "--against-computer", "--seed", seed, "--hands", LATE, *ASK
        if "Choice (as queen" in (out := cli(*words, stdin="\n").out) and start.describe() in out:
            break
    out = cli(*words, stdin="\nas guard\nundo\nhint\n").out
    flips = [each for each in re.search("Took back: (.*)", out)[1].split(", ") if each.startswith("flip")]

    def value(position, flips):
        if not flips:
            exact = expectimax(position).value
            return exact if position.to_move == 1 else 1 - exact
        if actions := position.legal_actions():
            return (max if position.to_move == 1 else min)(value(position.play(each), flips) for each in actions)
        return value(position.play(flips[0]), flips[1:])

    assert flips
    known = f"{value(start.play(Action('as veto')), flips):.1%}"
    assert re.search(rf"{known}  .*\(as veto\)", out)
    assert known != f"{expectimax(start).action_values[Action('as veto')]:.1%}"
