"""`solver play`, and the other commands on a view."""

import signal

import pytest

from processes import dialogue, needs_terminal
from references import DATA
from solver.pyramid import Deal, View, play_unseen

UNSEEN = DATA / "inputs" / "unseen"
DEAL = Deal.from_seed(7)
ROWS = (UNSEEN / "pyramid-only.txt").read_text().splitlines()
RESUME = "give this table to solver play:"


def answers(view, moves, ranks_alone=False):
    """What a player types who takes every advice."""
    for move in (None, *moves):
        if move:
            yield ""
            view = view.play(move)
        while view.to_reveal:
            card = getattr(view.reveal_from(DEAL), view.to_reveal)[0 if view.to_reveal == "stock" else -1]
            yield str(card)[: 1 if ranks_alone else 2]
            view = view.reveal(card)


@pytest.mark.parametrize("name", ["pyramid-only.txt", "unknown-stock.txt"])
def test_the_sample_views(cli, name):
    run = cli("solve", UNSEEN / name)
    assert (run.status, run.out, "`solver hint` or `solver play`" in run.err) == (2, "", True)
    run = cli("hint", UNSEEN / name, "--rules", "microsoft", "--samples", 20)
    assert (run.status, "overstates the chance to win" in run.out) == (0, True)
    assert ("must be seen first" in run.out) == (name == "pyramid-only.txt")
    run = cli("hint", UNSEEN / name, "--rules", "draw-three", "--samples", 20, "--json")
    assert (run.records[0]["hint"], View.parse(run.out)) == (
        "draw",
        View.parse((UNSEEN / name).read_text(), "draw-three"),
    )
    (record,) = cli("grade", UNSEEN / name, "--blind", "--json").records
    assert (record["blind_odds"] == pytest.approx(7.2291e-06, rel=1e-4)) == (name == "pyramid-only.txt")
    assert cli("grade", UNSEEN / name).status == 2
    for run in (
        cli("play", UNSEEN / name, "--rules", "par"),
        cli("play", "--rules", "par", stdin=(UNSEEN / name).read_text()),
    ):
        assert View.parse(run.out.partition(RESUME)[2]) == View.parse((UNSEEN / name).read_text(), "par")
    assert View.parse(cli("show", UNSEEN / name, "--rules", "par").out).unseen


@pytest.mark.parametrize("ranks_alone", [False, True])
def test_a_game_through_a_pipe(cli, ranks_alone):
    game = play_unseen(DEAL, "microsoft", samples=20)
    rows = [" ".join(card[: 1 if ranks_alone else 2] for card in row.split()) for row in ROWS]
    typed = [*rows, *answers(View.parse("\n".join(ROWS), "microsoft"), game.moves, ranks_alone)]
    run = cli("play", "--rules", "microsoft", "--samples", 20, stdin="\n".join(typed) + "\n")
    assert (run.status, run.err, game.won, "Try again" in run.out) == (0, "", True, False)
    assert run.out.endswith("The game is won.\n")
    table = cli("play", "--rules", "microsoft", "--samples", 20, stdin="\n".join(typed[:20]) + "\n").out.partition(
        RESUME
    )[2]
    run = cli("play", "--samples", 20, stdin=table + "\n".join(typed[20:]) + "\n")
    assert run.out.endswith("The game is won.\n")


def test_replay_says_what_each_move_cost(cli):
    words = "replay", "--seed", 99, "--rules", "basic", "--moves", "draw x6"
    (record,) = cli(*words, "--json").records
    assert (record["best_score"], record["costs"][:2], record["costs"][2] > 0) == (0, [0, 0], True)
    assert "  move 3, draw, cost " in cli(*words).out


@needs_terminal
def test_a_game_on_a_terminal_with_a_slip_an_undo_and_a_resume(tmp_path):
    game = play_unseen(DEAL, "microsoft", samples=20)
    typed = list(answers(View.parse("\n".join(ROWS), "microsoft"), game.moves))
    with dialogue("play", "--rules", "microsoft", "--samples", "20") as terminal:
        assert "Row 2" in terminal.type(ROWS[0])
        assert "row 2 has 2 cards, not 3" in terminal.type("8s 4s 9d")
        assert "cannot read 'Xs'" in terminal.type("8s Xs")
        assert "Top of the stock" in [terminal.type(row) for row in ROWS[1:]][-1]
        assert "3d has been seen already" in terminal.type("3d")
        assert "Hint" in terminal.type("4c")
        assert "Top of the stock" in terminal.type("undo")
        for line in typed[:9]:
            shown = terminal.type(line)
        assert "Try again" in terminal.type("3d+Th\x01")
        assert "Try again" not in shown
        terminal.process.send_signal(signal.SIGINT)
        (tmp_path / "table").write_text(terminal.rest().partition(RESUME)[2].replace("solver: interrupted", ""))
        assert terminal.process.wait() == 130
    with dialogue("play", tmp_path / "table", "--samples", "20") as terminal:
        assert "The game is won." in [terminal.type(line) for line in typed[9:]][-1]
        assert terminal.process.wait() == 0
