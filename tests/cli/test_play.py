"""`solver play`, and the other commands on a view."""

import json
import re
import shlex
import signal
import subprocess
from contextlib import suppress
from importlib.util import find_spec

import pytest

from processes import dialogue, needs_terminal, python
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
    assert (run.status, "what following the advice achieves" in run.out) == (0, True)
    assert ("must be seen first" in run.out) == (name == "pyramid-only.txt")
    run = cli("hint", UNSEEN / name, "--rules", "draw-three", "--samples", 20, "--json")
    assert (run.records[0]["hint"], View.parse(run.out)) == (
        "Ks",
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
    run = cli("play", "--rules", "microsoft", "--samples", 20, "--time-limit", 600, stdin="\n".join(typed) + "\n")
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


def last_table(run):
    return run.out.partition(RESUME)[2]


def test_lines_for_the_released_play_keep_their_meaning(cli):
    released = DATA / "released" / "07225a6"
    run = cli("play", stdin=(released / "play-typed.txt").read_text())
    saved = (released / "play-saved.txt").read_text()
    assert run.out.endswith(saved)
    pasted = cli("play", stdin=saved)
    assert (pasted.out.endswith(saved), "Try again" in pasted.out) == (True, False)


def test_a_lost_game_is_announced_once_and_played_on(cli):
    run = cli("play", "--seed", 12, "--rules", "microsoft", "--samples", 16, stdin="\n" * 99)
    assert run.out.count("cannot be won: Ad and As can pair only with Qh") == run.out.count("marks an estimate") == 1
    assert ("wins about" in run.out, "# 6 cards left" in run.out) == (False, True)


@pytest.mark.parametrize("rules", ["draw-three", "pysol-thirteen", "pysol-apophis"])
def test_a_dealt_game_shows_only_what_a_player_sees_and_resumes(cli, tmp_path, rules):
    words = "play", "--seed", 7, "--rules", rules, "--samples", 8
    run = cli(*words, stdin="\n" * 9 + f"save {tmp_path / 'game'}\nfix 3 4\n")
    view = View.parse(last_table(run))
    assert (len(view.unseen) > 5, bool(view.face_down)) == (True, rules == "pysol-thirteen")
    assert not {str(card) for card in view.unseen}.intersection(re.findall(r"\w+", run.out.partition("Move")[2]))
    assert "the program holds these cards" in run.out
    whole, earlier = (last_table(cli(*words, stdin="\n" * moves)) for moves in (14, 7))
    command = shlex.split(re.search("with this deal: solver (.*)", run.out)[1])
    for resumed in (command, ["play", tmp_path / "game"]):
        assert last_table(cli(*resumed, "--samples", 8, stdin="\n" * 5)) == whole
        undone = View.parse(last_table(cli(*resumed, "--samples", 8, stdin="undo\nundo\n")))
        # It is the earlier table, but what has been seen stays known.
        assert (undone.unseen, str(View(undone.stand_in, View.parse(earlier).unseen))) == (
            view.unseen,
            str(View.parse(earlier)),
        )
    assert View.parse(cli("hint", tmp_path / "game", "--json", "--samples", 1).out) == view


def test_moves_of_a_dealt_game_may_take_the_cards_that_they_show(cli):
    run = cli("play", "--seed", 99, stdin="draw x2 5c+8s\n")
    assert View.parse(last_table(run)).cards_left == 27


@pytest.mark.parametrize(
    ("typed", "fix", "cause"),
    [
        ({0: "3h"}, "fix 3h 3d", None),
        ({0: "7d"}, "fix 7d to 3d", None),
        ({0: "8s", 1: "3d 4s"}, "correct 8s 3d", None),
        ({7: "Js"}, "fix Js Jc", None),
        ({}, "fix Ks 7d", "a move that was made is impossible"),
        ({}, "fix 7d 3d", "no 7d has been seen"),
        ({}, "fix 2 3", r"'2 \(row 4, card 2\)'"),
        ({}, "fix 3d", "such as 'fix 8h 7h'"),
    ],
)
def test_a_mistyped_card_is_corrected_later(cli, typed, fix, cause):
    right = [*ROWS, "Jc", "Ks", "draw", "Ad"]
    wrong = [typed.get(number, line) for number, line in enumerate(right)]
    run = cli("play", "--rules", "microsoft", "--samples", 1, stdin="\n".join([*wrong, fix, "undo", "undo"]))
    assert last_table(run) == last_table(
        cli("play", "--rules", "microsoft", "--samples", 1, stdin="\n".join(right[:-2]))
    )
    assert re.search(f"Try again: .*{cause}", run.out) if cause else "Try again" not in run.out


def test_a_correction_by_rank_and_place(cli):
    rows = [" ".join(card[0] for card in row.split()) for row in ROWS]
    wrong = [*rows[:3], "6 2 4 2", *rows[4:], "J", "fix 4 (row 4) 2"]
    right, fixed = (
        cli("play", "--rules", "par", "--samples", 1, stdin="\n".join(each)) for each in ([*rows, "J"], wrong)
    )
    assert last_table(fixed) == last_table(right) != ""


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"history": "draw"}, "list of lists"),
        ({"history": [["shows Jc"]]}, "does not lead to the table"),
        ({"history": [["shows Jc"], ["3d+Tc"]]}, "history, entry 2"),
        ({"history": [[7]]}, "history, entry 1"),
        ({"opening": None}, "opening"),
        ({"format_version": 2}, "format version"),
    ],
)
def test_a_damaged_saved_game_is_refused(cli, tmp_path, change, cause):
    file = tmp_path / "game.json"
    cli("play", "--rules", "par", "--samples", 1, stdin="\n".join([*ROWS, "Jc", "Ks", f"save {file}"]))
    file.write_text(json.dumps(json.loads(file.read_text()) | change))
    run = cli("play", file)
    assert (run.status, run.out, cause in run.err) == (2, "", True)


def test_save_writes_over_nothing_but_a_saved_game(cli, tmp_path):
    (notes := tmp_path / "notes").write_text("mine")
    names = notes, tmp_path / "a game", tmp_path / "a game", tmp_path, ""
    run = cli("play", "--seed", 1, "--rules", "par", "--samples", 1, stdin="".join(f"save {name}\n" for name in names))
    assert (notes.read_text(), run.out.count("Saved in"), run.out.count("Try again")) == ("mine", 2, 3)


def test_a_face_down_pyramid_is_typed_as_it_opens(cli):
    typed = "3s 4s 2c 5c Ah 2d Ad", "8c 8d"
    run = cli("play", "--face-down", "--rules", "pysol-thirteen", "--samples", 1, stdin="\n".join(typed))
    assert View.parse(last_table(run)) == View.parse((UNSEEN / "face-down.txt").read_text(), "pysol-thirteen")
    run = cli("play", "--face-down", "--rules", "par", "--samples", 1, stdin="K K 2 3 4 5 6\n9\nKc Kd\n\n7\n")
    assert ("now shows (row 6, card 1)" in run.out, "  7  ??  ??  ??  ??  ??\n" in last_table(run)) == (True, True)
    run = cli("hint", UNSEEN / "face-down.txt", "--rules", "pysol-thirteen", "--samples", 9)
    assert (run.status, "Hint: " in run.out, cli("solve", UNSEEN / "face-down.txt").status) == (0, True, 2)


class Player:
    """Holds a real deal, and types each new card that `play` asks for."""

    def __init__(self, deal, rules):
        self.deal, self.moves = deal, list(play_unseen(deal, rules, samples=20).moves)
        self.view = View.start(deal, rules)

    def next_line(self):
        while self.moves and not self.view.to_reveal:
            self.view = self.view.play(self.moves.pop(0))
        before, self.view = self.view, self.view.reveal_from(self.deal)
        return " ".join(map(str, before.unseen - self.view.unseen))


@needs_terminal
def test_a_whole_game_on_a_terminal_with_a_slip_a_correction_a_save_and_a_resume(tmp_path):
    deal, options = Deal.from_seed(2), ("--samples", 20, "--time-limit", 600)
    rows, player = [" ".join(map(str, row)) for row in deal.rows], Player(deal, "draw-three")
    with dialogue("play", "--rules", "draw-three", *options) as first:
        assert "Row 2" in first.type("Th")
        assert "row 2 has 2 cards, not 3" in first.type("Qc Kc 9d")
        # Where Python's line editor is libedit, it neither shows nor passes on a byte that is no text.
        has_libedit = python("import readline; print(readline.__doc__)").stdout.count("libedit")
        assert ("has 2 cards, not 1" if has_libedit else "cannot read") in first.type("Qc \udcff")
        assert "New card (waste)" in [first.type(row) for row in rows[1:]][-1]
        assert "3c has been seen already" in first.type("3c")
        assert "top first: Kh ?? ??" in first.type("draw Kh") + first.type("table")
        assert "Took back: draw, the card K" in first.type("undo")
        assert "  Qd\r\n" in first.type("fix Th Qd")
        for _ in range(11):
            last = player.next_line()
            assert "Try again" not in first.type(last)
        assert "Saved in" in first.type(f"save {tmp_path / 'game'}")
        # The up arrow brings the last line back.
        assert "Saved in" in first.type("\x1b[A") or not find_spec("readline")
        while first.process.poll() is None:
            first.process.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                first.process.wait(2)
        printed = first.rest().replace("solver: interrupted", "").strip().splitlines()
        assert first.process.returncode == 130
    with dialogue("play", *options) as pasted:
        assert "Hint" in [pasted.type(line) for line in printed][-1]
        assert "Try again" not in pasted.screen
    with dialogue("play", tmp_path / "game", *options) as second:
        assert f"the card {last}" in second.type("undo")
        second.type(last)
        while player.moves:
            assert "Try again" not in second.type(player.next_line())
        assert (second.screen.endswith("The game is won.\r\n"), second.process.wait()) == (True, 0)
    assert first.lines_typed + second.lines_typed <= 60
    assert (first.screen + second.screen).count("\n") <= 500
    assert first.screen.count("marks an estimate") == 1
