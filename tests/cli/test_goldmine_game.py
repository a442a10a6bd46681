"""Whole games of Goldmine, at a real table and against the computer."""

import json
import re
import shlex

import pytest

from processes import dialogue, needs_terminal
from solver.goldmine import Action, Position, expectimax
from solver.pyramid import Deal

QUICK = "--playouts", 20
LATE = "7 7 7 guard A A 2 2 3 3 4 4 5 5 6 6 8 9 T Q K / 7 veto A 2 3 4 5 6 8 8 9 9 T T Q Q K K"


def to_resume(run):
    return shlex.split(run.out.splitlines()[-1])[1:]


def test_an_ordinary_answer_does_not_read_as_a_failure(cli):
    run = cli("goldmine", "--play", "5 J")
    assert (run.status, run.out.count("Choices, best first"), "limit" in run.out) == (3, 1, False)
    assert "The time limit ended" in cli("goldmine", "--play", "5 J", "--time-limit", 0).out


def test_a_dealt_game_has_the_cards_of_its_seed_and_resumes(cli, tmp_path):
    words = "goldmine", "--against-computer", "--seed", 7, *QUICK
    run = cli(*words, stdin="\n" * 8 + f"9\nfix 3 4\nsave {tmp_path / 'game'}\n")
    flips = [int(rank) for rank in re.findall(r"flip the (\d+)", run.out)[:10]]
    assert (flips, run.out.count("Try again")) == ([card.rank for card in Deal.from_seed(7).cards[:10]], 2)
    for resumed in (to_resume(run), ["goldmine", "--interactive", tmp_path / "game"]):
        for typed, enters in (("\n" * 3, 11), ("undo\n" * 2, 6)):
            assert to_resume(cli(*resumed, *QUICK, stdin=typed)) == to_resume(cli(*words, stdin="\n" * enters))


def test_the_computer_does_not_change_with_cards_that_are_not_yet_seen(cli):
    """Seeds whose first cards agree, and whose others do not, meet the same first choice of the computer's."""
    games = {}
    for seed in range(60):
        words = "goldmine", "--against-computer", "--seed", seed, "--hands", f"{LATE.replace('/', '/ Bob to move:')}"
        steps = to_resume(cli(*words))[-1].split()
        if steps[0] == "J":
            games.setdefault(" ".join(steps[:3]), []).append(seed)
    position = Position.parse(LATE.replace("/", "/ Bob to move:")).play("J")
    assert (list(games), len(*games.values()) > 3) == ([f"J {expectimax(position).best_action}"], True)


def test_the_end_says_what_each_choice_cost(cli):
    position = Position.parse(LATE).play("K")
    values = expectimax(position).action_values
    cost = values[Action("use veto")] - values[Action("allow")]
    run = cli("goldmine", "--interactive", "--hands", LATE, stdin="K\nallow\nJ J Q 2 3 4 5 6 8 9 T A\n" + "\n" * 3)
    assert f"Player 2, 12 cards face down: 'allow' cost {cost:.1%} against 'use veto'." in run.out


@pytest.mark.parametrize(
    ("typed", "fix", "cause"),
    [
        ("5 9 A steal 9 4", "fix 5 5", None),
        ("6 9 A steal 9 4", "fix 6 5", None),
        ("5 9 A steal 9 9", "fix 9 (flip 4) 4", None),
        ("5 9 A steal 9 4", "fix 9 8", "could not have followed"),
        ("5 9 A steal 9 4", "fix 8 9", "no 8 has been flipped"),
    ],
)
def test_a_mistyped_flip_is_corrected_later(cli, typed, fix, cause):
    run = cli("goldmine", "--interactive", *QUICK, stdin=f"{typed}\n{fix}\n")
    assert (to_resume(run)[-1], (cause or "Try again") in run.out) == ("5 9 A steal 9 4", bool(cause))


@pytest.mark.parametrize("change", [{"history": 5}, {"history": ["6"]}, {"opening": []}, {"seed": "x"}])
def test_a_damaged_saved_game_is_refused(cli, tmp_path, change):
    file = tmp_path / "game"
    cli("goldmine", "--interactive", stdin=f"5\nsave {file}\n")
    file.write_text(json.dumps(json.loads(file.read_text()) | change))
    run = cli("goldmine", "--interactive", file)
    assert (run.status, run.out, str(file) in run.err) == (2, "", True)


def test_a_real_game_cannot_go_on_against_the_computer(cli, tmp_path):
    file = tmp_path / "game"
    cli("goldmine", "--interactive", stdin=f"5\nsave {file}\n")
    run = cli("goldmine", file, "--against-computer", "--seed", 7)
    assert (run.status, run.out, "real table" in run.err) == (2, "", True)
    # The last release saved such a mix.
    file.write_text(json.dumps(json.loads(file.read_text()) | {"seed": 7}))
    run = cli("goldmine", file, "--interactive", stdin="9\n")
    assert (run.status, to_resume(run)[-1], "opens as a game at a real table" in run.err) == (0, "5 9", True)


@needs_terminal
def test_a_whole_game_on_a_terminal_with_a_slip_a_correction_a_save_and_a_resume(tmp_path):
    ranks = [str(card)[0] for card in Deal.from_seed(11).cards]

    def play(terminal, until):
        while len(ranks) > until and "Enter to end" not in (prompt := terminal.screen.splitlines()[-1]):
            assert "Try again" not in terminal.type("" if "Choice" in prompt else ranks.pop(0))

    with dialogue("goldmine", "--interactive", "--rules", "king_cards_act", *QUICK) as first:
        assert "cannot read 'x'" in first.type("x")
        right = ranks.pop(0)
        first.type(wrong := "2" if right != "2" else "3")
        first.type(ranks.pop(0))
        assert "Try again" not in first.type(f"fix {wrong} (flip 1) {right}")
        play(first, 30)
        assert "Saved in" in first.type(f"save {tmp_path / 'game'}")
        assert "# To resume" in first.type("quit")
    with dialogue("goldmine", "--interactive", tmp_path / "game", *QUICK) as second:
        second.type(re.search("Took back: (.*)\r", second.type("undo"))[1])
        play(second, -1)
        assert re.search(r"Player 1 wins with four sevens(.|\n)*What each choice cost", second.type(""))
        assert second.process.wait() == 0


def test_choices_have_no_numbers_since_a_number_is_a_rank(cli):
    out = cli("goldmine", "--interactive", "--play", "J as veto Q", "--playouts", 20).out
    assert "(use veto)" in out
    assert not re.search(r"(?m)^ *[0-9]+[.)] ", out)
