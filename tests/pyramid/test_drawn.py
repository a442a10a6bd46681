"""Layouts that are pictures, and covered cards that lie face down."""

import json
import random
from dataclasses import replace

import pytest

import plain_pyramid as plain
from references import DATA
from sampling import any_scoring, drawn_rules, late_game, played_at_random
from solver import InputError
from solver.pyramid import Audience, Position, Rules, View, explain, grade, most_points, solve, tabulate, win_chance

GATE = "x.x.x/.x.x/.x.x/x...x"


def test_a_picture_of_a_named_block_is_that_block():
    assert Rules(layout="..x/.x.x/x.x.x") == Rules(layout="pyramid3")
    assert Rules(layout="x.x/.x+piles2x1") == Rules(layout="triangle2+piles2x1")


@pytest.mark.parametrize("text", ["x x x\n x x\n x x\nx   x\n", "\ufeff\r\nX x x  \r\n.x.x\r\n x x\r\nx...x\r\n\r\n"])
def test_a_picture_in_lines(text, cli, tmp_path):
    assert Rules(layout=text).layout == GATE
    (path := tmp_path / "gate.txt").write_bytes(text.encode())
    for words in (["show"], ["solve", "--seed", 3, "--json"]):
        run = cli(*words, "--layout-file", path)
        assert (run.status, run.out) == (0, cli(*words, "--layout", GATE).out)


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        (".x/xx", "row 2, column 2: two slots touch"),
        (".x/x.o", "row 2, column 3: a picture has only"),
        ("x\n\nx", "row 2, column 1: the row has no slot"),
        ("x\n\tx", "row 2, column 1: a picture has only"),
        ("/".join(["x.x.x"] * 18), "more slots than"),
        ("x/" + "." * 10**6 + "x", "row 2, column 1000001"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_picture_is_refused_with_its_place(picture, cause):
    with pytest.raises(InputError, match=cause):
        Rules(layout=picture)


def test_tables_and_rules_read_back():
    luck = random.Random(39)
    for _ in range(150):
        rules = replace(drawn_rules(luck), face_down=luck.random() < 0.3)
        position, _ = played_at_random(luck, rules)
        assert (Rules.named(str(rules)), Position.parse(str(position))) == (rules, position)


@pytest.mark.plain
def test_points_and_reasons_agree_with_plain_ones():
    luck, reasons = random.Random(139), 0
    for _ in range(60):
        rules, scoring = drawn_rules(luck), any_scoring(luck)
        position = late_game(luck, rules, luck.randint(5, 10 - 2 * rules.cells))
        values = scoring.removal, scoring.card, scoring.rows, scoring.win
        gain, length = max((gain, -length) for gain, length, _ in plain.outcomes(position, None, values))
        found = most_points(position, scoring=scoring)
        assert (found.points, len(found.moves)) == (gain, -length), position
        if solve(position).verdict == "unwinnable":
            assert not plain.can_all_go(position, set(explain(position).cards)), position
            reasons += 1
    assert reasons >= 5


def test_face_down_changes_what_players_see_and_no_exact_answer():
    up, down, seeds = "microsoft", "microsoft face_down=yes", range(1, 13)
    exact = ["winnable", "cards_left", "shortest", "declines", "casual_odds"]
    assert tabulate(seeds, up, exact) == tabulate(seeds, down, exact)
    assert [len(View.start(1, rules).face_down) for rules in (up, down, "pysol-thirteen")] == [0, 21, 21]
    chances = [[win_chance(seed, rules, "counter").chance for seed in seeds] for rules in (up, down)]
    assert sum(chances[1]) < sum(chances[0])
    assert chances[1] == [win_chance(seed, up, "counter", face_down=True).chance for seed in seeds]
    assert chances[1] == [grade(seed, down).to_dict(player="counter")["win_chance"] for seed in seeds]


def test_a_stored_audience_of_pysol_thirteen_keeps_its_chances():
    folder = DATA / "released" / "2dd4714"
    stored = Audience.from_dict(json.loads((folder / "audience-thirteen.json").read_text()))
    for audience in (stored, Audience.from_dict(stored.to_dict())):
        for record in map(json.loads, (folder / "campaign-thirteen.jsonl").read_text().splitlines()):
            assert win_chance(record["seed"], "pysol-thirteen", audience).chance == record["win_chance"]
