"""What a release wrote opens, whole, for good."""

import csv
import json
import shutil

import pytest

from plain_pyramid import played
from references import DATA
from solver import goldmine
from solver.pyramid import Deal, Position, View, read_deals, survey

RELEASED = DATA / "released" / "de621ed"
SECOND = DATA / "released" / "07225a6"


def records(name):
    return [json.loads(line) for line in (RELEASED / name).read_text().splitlines()]


@pytest.mark.parametrize("name", ["solve.jsonl", "solve-own-rules.jsonl"])
def test_json_lines(name, cli):
    run = cli("solve", RELEASED / name, "--fewest-left", "--json")
    assert (run.status, run.err) == (0, "")
    for old, new, entry in zip(records(name), run.records, read_deals(RELEASED / name), strict=True):
        assert all(new[field] == value for field, value in old.items() if not field.endswith("moves"))
        assert (entry.moves or "").split() == old["moves"]
    assert cli("replay", RELEASED / name).status == 0


def test_csv(cli):
    run = cli("grade", RELEASED / "grade.csv", "--csv")
    assert (run.status, run.err) == (0, "")
    for old, new in zip((RELEASED / "grade.csv").read_text().splitlines()[1:], run.out.splitlines()[1:], strict=True):
        old, new = old.split(","), new.split(",")
        assert (new[:4], new[5:9]) == (old[:4], [old[5], old[3], *old[7:]])
        assert float(new[4]) == pytest.approx(float(old[4]))


def test_a_pack():
    seeds = list(map(int, (RELEASED / "pack.txt").read_text().split()))
    assert [entry.deal.seed for entry in read_deals(RELEASED / "pack.txt")] == seeds == [38, 44, 58]


def test_goldmine_answers(cli):
    run = cli("goldmine", RELEASED / "goldmine.jsonl", "--json")
    for old, new in zip(records("goldmine.jsonl"), run.records, strict=True):
        assert goldmine.Position.from_dict(old.pop("position")) == goldmine.Position.from_dict(new["position"])
        for field, value in old.items():
            # Choices of equal value can trade a little of winning and losing for drawing, and either may be taken.
            assert new[field] == pytest.approx(value, abs=1e-4 if field in ("win", "draw", "loss") else 1e-12)


def test_a_checkpoint(tmp_path):
    saved, seen = shutil.copy(RELEASED / "survey-half-done.json", tmp_path), []
    assert survey("microsoft", range(1, 200_001), checkpoint=saved, progress=seen.append).winnable == 133_197
    assert seen[0].total > 53_992 + 27_139


@pytest.mark.parametrize(
    ("name", "words"),
    [("solve-table.jsonl", ["solve"]), ("hint-view.jsonl", ["hint"]), ("goldmine.jsonl", ["goldmine"])],
)
def test_json_lines_of_the_second_release(name, words, cli):
    run = cli(*words, SECOND / name, "--json")
    assert (run.status, run.err) == (0, "")
    for old, new in zip(records(SECOND / name), run.records, strict=True):
        for field in old.keys() & {"table", "verdict", "position", "best_action", "hint", "rules"}:
            assert new[field] == old[field]


def test_sheets_and_challenges_of_the_second_release(cli):
    for name in ("solve.csv", "grade.csv"):
        rows = list(csv.DictReader((SECOND / name).read_text(encoding="utf-8").splitlines()))
        found = [(str(entry.deal), str(entry.rules), entry.note) for entry in read_deals(SECOND / name)]
        assert found == [(row["deal"], row["rules"], None) for row in rows]
    assert cli("grade", SECOND / "grade.csv").status == 0
    for old, entry in zip(records(SECOND / "challenge.jsonl"), read_deals(SECOND / "challenge.jsonl"), strict=True):
        assert (str(entry.deal), entry.moves.split(), entry.note) == (old["deal"], old["moves"], None)


def test_a_checkpoint_with_undecided_deals(tmp_path):
    saved = shutil.copy(SECOND / "survey-undecided.json", tmp_path)
    assert survey("draw-three", range(1, 301), checkpoint=saved).winnable == 182


def test_a_game_that_was_typed_and_saved(cli):
    saved = (SECOND / "play-saved.txt").read_text()
    assert cli("play", stdin=(SECOND / "play-typed.txt").read_text()).out.endswith(saved)
    assert cli("play", SECOND / "play-saved.txt").out.endswith(saved)


def test_the_files_of_the_third_release(cli):
    third = DATA / "released" / "06aa33b"
    assert "Cards left: 27" in cli("play", third / "game.json").out
    assert '--seed 7 --play "3 8 4 9 5 8"' in cli("goldmine", third / "goldmine-game.json", "--against-computer").out
    assert cli("verify", *(third / name for name in ("other-tables.jsonl", "pack.csv", "pack.jsonl"))).status == 0
    text = (third / "other-table.txt").read_text()
    assert str(Position.parse(text)) in text


def test_the_files_of_the_fourth_release(cli):
    fourth = DATA / "released" / "2dd4714"
    for kind in ("", "-thirteen"):
        assert cli("verify", fourth / f"campaign{kind}.jsonl", "--player", fourth / f"audience{kind}.json").status == 0
    assert cli("verify", fourth / "players.csv", fourth / "boards.jsonl").status == 0
    assert "Cell: 4s" in cli("play", fourth / "game-with-cell.json").out
    assert "--strength 2" in cli("goldmine", fourth / "goldmine-game.json", "--against-computer").out
    held = Position.start(Deal.from_seed(1), "microsoft cells=1").play("hold Qh")
    (record,) = cli("solve", fourth / "table-with-cell.txt", "--json").records
    assert played(held, record["moves"]).is_won


def test_the_files_of_the_fifth_release(cli):
    fifth = DATA / "released" / "5d870d2"
    flags = "--keep", "seed", "--ramp", "0.8-0.4", "--player", fifth / "audience-layouts.json"
    assert cli("verify", fifth / "campaign-own.jsonl", *flags).status == 0
    for name in ("game-face-down.json", "real-game.json"):
        table = View.parse(json.loads((fifth / name).read_text())["table"])
        run = cli("play", fifth / name, "--hints", "ask")
        assert (run.status, run.err, f"Cards left: {table.cards_left}." in run.out) == (0, "", True)
    assert "To resume" in cli("goldmine", fifth / "goldmine-game.json", "--against-computer").out
    assert cli("solve", fifth / "table-with-cell.txt", "--json").records[0]["limit"] is None
