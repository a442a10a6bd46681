"""The command line."""

import json
import os
import re
import shlex
import subprocess

import pytest

from plain_pyramid import played
from processes import PATIENCE, SOLVER, needs_terminal, on_terminal
from references import DATA, records
from solver import goldmine
from solver.pyramid import (
    Deal,
    Position,
    blind_odds,
    fewest_left,
    generate,
    grade,
    quick_reason,
    replay,
    shortest_win,
    solve,
    survey,
)

COMMANDS = ["solve", "show", "replay", "hint", "play", "crosscheck", "grade", "generate", "survey", "goldmine", "web"]
DEAL = Deal.from_seed(99)
WIN = " ".join(map(str, solve(DEAL, "basic").moves))
HANDS = "7 7 7 guard A A 2 2 3 3 4 4 5 5 6 6 8 9 T Q K / 7 veto A 2 3 4 5 6 8 8 9 9 T T Q Q K K"


def test_solve_answers_both_variants_for_people(cli):
    run = cli("solve", "--seed", 99)
    assert (run.status, run.err) == (0, "")
    assert "            Kd\n          8h  5s\n" in run.out
    assert re.findall(r"(?m)^(\S+): winnable in", run.out) == ["basic", "draw-three"]
    assert "1. Draw 2 times, so that 8s tops the stock\n   2. Pair 5c (row 7) with 8s (stock)" in run.out


def test_solve_as_json(cli):
    run = cli("solve", "--seeds", "98-99", "--deal", DEAL, "--json", "--workers", 2)
    assert [(each.get("seed"), each["rules"]) for each in run.records] == [
        (seed, rules) for seed in (98, 99, None) for rules in ("basic", "draw-three")
    ]
    for each in run.records:
        assert played(Position.start(Deal.parse(each["deal"]), each["rules"]), each["moves"]).is_won == (
            each["verdict"] == "winnable"
        )


def test_a_program_can_ask_for_each_record(cli):
    lost, game = Deal.from_seed(1), ["--rules", "basic", "--json"]
    for words, answer in {
        "solve --seed 99": solve(DEAL, "basic"),
        "solve --seed 99 --shortest": shortest_win(DEAL, "basic"),
        "replay --seed 99 --moves d,d,d": replay(DEAL, "basic", ["draw"] * 3),
        "survey --seeds 1-200 --levels --scores": survey("basic", range(1, 201), levels=True, scores=True),
    }.items():
        assert cli(*words.split(), *game).records == [answer.to_dict()]
    (record,) = cli("solve", "--seed", 1, "--fewest-left", *game).records
    assert record | {"nodes": 0} == fewest_left(lost, "basic").to_dict() | {"nodes": 0}
    assert cli("grade", "--seed", 99, *game).records == [grade(DEAL, "basic").to_dict() | {"claimed_level": None}]


def test_flags_change_each_preset(cli):
    flags = "--rules par --rules basic --draw 2 --passes unlimited --no-stock-playable --waste-playable --cover-pairs"
    changed = "draw=2 passes=unlimited stock_playable=no waste_playable=yes goal={} cover_pairs=yes opening_draw=no"
    assert [each["rules"] for each in cli("solve", "--seed", 1, "--json", *flags.split()).records] == [
        changed.format("all"),
        changed.format("pyramid"),
    ]


def test_best_play(cli):
    (shortest,) = cli("solve", "--seed", 1, "--rules", "microsoft", "--shortest", "--json").records
    assert len(shortest["moves"]) == len(shortest_win(Deal.from_seed(1), "microsoft").moves)
    (lost,) = cli("solve", "--seed", 1, "--rules", "basic", "--fewest-left", "--json").records
    assert (lost["moves"], lost["cards_left"]) == ([], 14)
    assert played(Position.start(Deal.from_seed(1), "basic"), lost["best_moves"]).cards_left == 14


def test_a_full_answer_has_a_short_win_and_a_list_keeps_the_first(cli, tmp_path):
    deal, game = Deal.from_seed(24), ("solve", "--rules", "draw-three", "--seed", 24)
    out = cli(*game, "--html", tmp_path / "page.html").out
    assert "winnable in 55 moves." in out
    assert "winnable in 55 moves" in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert cli("replay", *game[1:], "--moves", out).out.endswith("won in 55 moves.\n")
    assert f"winnable in {len(solve(deal, 'draw-three').moves)} moves." in cli(*game, "--seed", 1).out
    cut_short = shortest_win(deal, "draw-three", node_limit=0)
    assert (cut_short.limit, played(cut_short.position, cut_short.moves).is_won) == ("nodes", True)


def test_an_unwinnable_deal_gets_its_best_score_and_a_reason(cli):
    lines = cli("solve", "--seeds", "1-200", "--rules", "draw-three").out.splitlines()
    reasons = set()
    for seed, line in enumerate(lines, 1):
        left = fewest_left(Deal.from_seed(seed), "draw-three").cards_left
        assert (f"best score is {left} card" if left else " winnable in") in line
        reason = quick_reason(Deal.from_seed(seed), "draw-three")
        kinds = re.findall("all four partners|can pair only|blocks itself", line)
        assert str(reason) in line if reason else not kinds
        reasons.update(kinds)
    assert len(reasons) == 3


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("solve", "no deal was given"),
        ("solve 99", "write --seed 99"),
        ("solve absent.txt", "cannot read the file absent.txt"),
        ("solve --seed 100000000000000000000", "out of range"),
        ("solve --seed x", "cannot read 'x' as a seed"),
        ("solve --seed 100-200", "two readings"),
        ("solve --seeds 9-1", "ends before it starts"),
        ("solve --deal 'Kd 8h'", "--deal: line 1: a deal has 52 cards"),
        ("solve --seed 1 --rules klondike", "unknown rules 'klondike'"),
        ("solve --seed 1 --draw 4", "draw must be"),
        ("solve --seed 1 --passes many", "passes"),
        ("solve --seed 1 --no-stock-playable", "at least one"),
        ("solve --seed 1 --time-limit -1", "time limit"),
        ("solve --seed 1 --workers 0", "workers"),
        ("solve --seeds 1-2 --html page.html", "one deal"),
        ("solve --seed 1 --cards X", "--cards: cannot read 'X' as a rank"),
        ("solve --seed 1 --cards 4:0", "the target must be a whole number of at least 1"),
        ("solve --seed 1 --cards 4:", "the target must be"),
        ("solve --seed 1 --points -5", "the target must be"),
        ("solve --seed 1 --points many", "the target must be"),
        ("solve --seed 1 --points --cards 4", "--points and --cards are different goals"),
        ("solve --seed 1 --points --fewest-left", "different goals"),
        ("solve --seed 1 --must-win", "goes with --points or --cards"),
        ("show --seed 1 --svg absent/deal.svg", "cannot write the file"),
        ("replay --seed 1", "no moves"),
        ("replay --seed 1 --moves 'draw x'", "move 2: cannot read 'x'"),
        ("hint --seed 99 --rules basic --moves Kd", "move 1: Kd is illegal"),
        ("grade --seed 1 --expect tricky", "unknown level"),
        ("generate --level easy --count -1", "count"),
        ("survey --seeds 1-5 --checkpoint absent/saved", "cannot write the checkpoint"),
        ("goldmine", "no position"),
        ("goldmine --hands 'K K K / K K'", "--hands: the players hold 5 of rank K"),
        ("goldmine --play 'J 5'", "--play: step 2"),
        ("goldmine --play 5 --order 5", "the order"),
        ("dance", "invalid choice"),
    ],
)
def test_bad_input_exits_2(cli, words, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = cli(*shlex.split(words))
    assert run.status == 2
    assert cause in run.err


@pytest.mark.parametrize(
    "words",
    [
        "solve --seed 99",
        "solve --seed 99 --shortest",
        "hint --seed 99",
        "grade --seed 99 --blind --expect easy",
        "generate --level easy",
        "survey --seeds 1-9",
        "goldmine --play 5 --estimate",
    ],
)
@pytest.mark.parametrize("output", [[], ["--json"]], ids=["text", "json"])
def test_undecided_exits_3(cli, words, output):
    assert cli(*words.split(), *output, "--time-limit", 0).status == 3


def test_a_bad_file_does_not_stop_the_others(cli, tmp_path):
    (tmp_path / "binary").write_bytes(bytes(range(256)))
    run = cli("show", tmp_path / "binary", "-", "--json", stdin="99\n1O1\n529")
    assert (run.status, [each["seed"] for each in run.records]) == (2, [99, 529])
    assert "binary data" in run.err
    assert "standard input: line 2" in run.err


def test_replay(cli, tmp_path):
    def replay(moves):
        run = cli("replay", "--seed", 99, "--rules", "basic", "--moves", moves, "--json")
        return run.status, *(run.records[0][key] for key in ("won", "illegal", "verdict", "lost_at"))

    assert replay(WIN) == (0, True, None, "winnable", None)
    assert replay("1. draw x2\n2. 8 5") == (1, False, None, "winnable", None)
    assert replay("draw x6") == (1, False, None, "unwinnable", 3)
    assert replay("draw Kd")[:3] == (1, False, "move 2: Kd is illegal: Kd is covered by 8h and 5s")
    assert replay(f"{WIN} draw")[0] == 1
    assert (
        "lost at move 3, draw; 5c+8s would" in cli("replay", "--seed", 99, "--rules", "basic", "--moves", "draw x6").out
    )
    assert "never" in cli("replay", "--seed", 1, "--rules", "basic", "--moves", "draw").out
    (tmp_path / "moves").write_text(json.dumps(WIN.split()), encoding="utf-16")
    assert cli("replay", "--seed", 99, "--rules", "basic", "--moves-file", tmp_path / "moves").status == 0


def test_replay_checks_the_output_of_solve(cli):
    run = cli("replay", "-", stdin=cli("solve", "--seeds", "98-99", "--json").out)
    assert run.status == 0
    assert "Seed 99, basic: won in" in run.out


def test_following_hints_wins(cli):
    moves = []
    while move := cli("hint", "--seed", 99, "--rules", "basic", "--moves", " ".join(moves), "--json").records[0][
        "hint"
    ]:
        moves.append(move)
    assert played(Position.start(DEAL, "basic"), moves).is_won
    assert "the best score is 14 cards left" in cli("hint", "--seed", 1, "--rules", "basic").out


def test_show_after_moves(cli):
    assert "3s  4s  2c   .  Ah" in cli("show", "--seed", 99, "--rules", "basic", "--moves", "8c+5c draw").out


def test_grade_explains(cli):
    out = cli("grade", "--seed", 2, "--rules", "draw-three", "--blind").out
    assert "draw-three: expert. Taking every match always loses: a win must decline a match." in out
    assert all(part in out for part in ("The shortest win has", "first passes by", "0.8173%"))
    assert "at least 1 in 2" in cli("grade", "--seed", 80).out
    (record,) = cli("grade", "--seed", 2, "--rules", "draw-three", "--blind", "--json").records
    assert [record[key] for key in ("level", "casual_odds", "declines", "blind_odds")] == [
        "expert",
        0,
        1,
        blind_odds(Deal.from_seed(2)),
    ]
    assert "shortest" not in record


def test_checking_a_pack(cli):
    seeds = cli("generate", "--rules", "draw-three", "--level", "hard", "--count", 3).out
    assert list(map(int, seeds.split())) == generate("draw-three", "hard", 3)
    assert cli("grade", "-", "--rules", "draw-three", "--expect", "hard", stdin=seeds).status == 0
    run = cli("grade", "-", "--rules", "draw-three", stdin="name,seed,level\nMon,1,master\nTue,2,easy\nWed,80,hard")
    assert run.status == 1
    assert run.err.splitlines() == [
        "solver: Tue is expert under draw-three, not easy as claimed",
        "solver: Wed is easy under draw-three, not hard as claimed",
    ]


@pytest.mark.parametrize("output", [[], ["--csv"], ["--json"]], ids=["text", "csv", "json"])
def test_generated_packs_check_out(cli, output):
    run = cli("grade", "-", "--json", stdin=cli("generate", "--level", "medium", "--count", 2, *output).out)
    assert (run.status, [each["claimed_level"] for each in run.records]) == (0, ["medium"] * 4)


def test_generate_keeps_what_it_found_before_giving_up(cli):
    run = cli("generate", "--rules", "basic", "--level", "easy", "--start", 5000, "--give-up-after", 300)
    assert (run.status, run.out) == (3, "5189\n")
    assert "gave up at seed 5489" in run.err


def test_survey(cli):
    expected = survey("microsoft", range(1, 301))
    words = "survey", "--seeds", "1-300", "--rules", "microsoft", "--levels", "--scores"
    (record,) = cli(*words, "--json").records
    assert (record["winnable"], record["scores"]["0"], tuple(record["interval"])) == (
        expected.winnable,
        expected.winnable,
        expected.interval,
    )
    assert re.search(r"easy +\d+ +[\d.]+% #+\n", cli(*words).out)


def test_goldmine_in_one_line(cli):
    out = cli("goldmine", "--hands", HANDS, "--play", "J allow").out
    assert "Player 1 chooses what to do with a jack." in out
    assert re.search(r"wins [\d.]+%, draws [\d.]+% and loses [\d.]+%: an exact value", out)
    assert len(re.findall(r"(?m)^ +[\d.]+%  (Set|Play) the jack", out)) == 3
    assert "The line:" in cli("goldmine", "--hands", HANDS, "--order", "A 2 3 4 5 6 8 9 10 J J Q K").out
    assert "Player 1 wins with four sevens" in cli("goldmine", "--play", "7 2 7 2 7 2 7").out


def test_goldmine_files_and_their_output_read_back(cli):
    run = cli("goldmine", DATA / "goldmine.jsonl", "--json")
    stored = [each["position"] | {"rules": goldmine.Rules().to_dict()} for each in records("goldmine.jsonl")]
    assert [each["position"] for each in run.records] == stored
    assert cli("goldmine", "-", "--json", stdin=run.out) == run
    position = cli("goldmine", "--hands", HANDS, "--json").records[0]["position"]
    pasted = f"// our game\n```json\n{json.dumps(position | {'to_move': 1.0})}\n```"
    for text in (
        json.dumps([position], indent=2),
        pasted,
        f"# our game\n{HANDS}",
        HANDS.replace("/", "\r\n"),
    ):
        assert [each["position"] for each in cli("goldmine", "-", "--json", stdin=text.encode("utf-16")).records] == [
            position
        ]
    run = cli("goldmine", "-", "--json", stdin=f"{HANDS}\nK X / 2\n{HANDS}")
    assert (run.status, len(run.records)) == (2, 2)
    assert "line 2: player 1" in run.err


def test_steps_that_one_goldmine_position_forbids_do_not_stop_the_others(cli):
    run = cli("goldmine", "-", "--play", "9", "--json", stdin=f"9 {HANDS}\n{HANDS}")
    assert (run.status, len(run.records)) == (2, 1)
    assert "position 1: --play: step 1" in run.err


def test_a_large_goldmine_position_gets_an_estimate_and_no_value(cli):
    words = "goldmine", "--play", "5 J", "--memory-limit-mb", 50, "--playouts", 50
    run = cli(*words, "--json")
    assert (run.status, run.records[0]["value"], run.records[0]["estimate"]["playouts"]) == (3, None, 50)
    assert "Estimate, not exact" in cli(*words).out
    assert cli(*words, "--estimate").status == 0


def test_goldmine_under_other_rules(cli):
    words = "goldmine", "--hands", HANDS, "--rules", "king_cards_act", "--rules", "aside_scores=false"
    assert cli(*words).out.startswith("Rules: king_cards_act=true, aside_scores=false\n")
    run = cli(*words, "--json")
    assert run.records[0]["value"] != cli(*words[:3], "--json").records[0]["value"]
    assert cli("goldmine", "-", "--json", stdin=run.out) == run
    assert "--rules overrides" in cli("goldmine", "-", "--rules", "default", stdin=run.out).err
    refused = cli(*words, "--rules", "kings_act")
    assert (refused.status, refused.out, "veto_stops_aces" in refused.err) == (2, "", True)


def test_the_time_limit_covers_the_goldmine_estimate_too(cli):
    run = cli("goldmine", "--play", "5 J", "--playouts", 10**9, "--time-limit", 0.3, "--json")
    assert (run.status, run.records[0]["limit"]) == (3, "time")
    assert run.records[0]["estimate"]["playouts"] < 10**9


def test_a_goldmine_estimate_comes_before_a_long_search(cli, monkeypatch):
    monkeypatch.setattr("solver.goldmine._playouts._NODES_IN_A_MOMENT", 0)
    run = cli("goldmine", "--hands", HANDS, "--playouts", 20)
    assert (run.status, run.out.index("Estimate, not exact") < run.out.index("an exact value")) == (0, True)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(cli, command):
    assert f"examples:\n  solver {command} " in cli(command, "--help").out
    assert command in cli().out


@needs_terminal
def test_a_terminal_gets_symbols_and_colour_unless_it_says_otherwise():
    assert "\x1b[31m K♦\x1b[0m" in on_terminal("show", "--seed", "99")
    colourless = on_terminal("show", "--seed", "99", NO_COLOR="1")
    assert ("10♥" in colourless, "\x1b" in colourless) == (True, False)
    for ascii_only in ({"LC_ALL": "C"}, {"PYTHONIOENCODING": "ascii"}):
        assert re.fullmatch(r"[\x00-\x7f]*Kd[\x00-\x7f]*", on_terminal("solve", "--seed", "99", **ascii_only))


@needs_terminal
def test_a_terminal_shows_progress():
    shown = on_terminal("survey", "--seeds", "1-1,000,000,000", until=" left")
    assert re.search(r"[\d,]+ of 1,000,000,000 deals, [\d,.]+ a second, [\d:]+ left", shown)


def test_a_name_cannot_control_the_terminal(cli):
    assert "\x1b" not in cli("show", "-", stdin=json.dumps({"name": "\x1b]0;x", "seed": 1})).out


def test_a_closed_pipe_ends_quietly():
    words = [*SOLVER, "solve", "--seeds", "1-999999999", "--json"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (0, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="no device that is always full")
def test_a_full_disk_is_reported():
    with open("/dev/full", "w") as full:
        run = subprocess.run([*SOLVER, "show", "--seed", "1"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (run.returncode, run.stderr) == (2, "solver: cannot write the output: No space left on device\n")
