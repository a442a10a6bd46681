"""What a release wrote opens, whole, for good."""

import csv
import json
import pickle
import shutil

import pytest

from plain_pyramid import played
from references import DATA
from solver import Card, LimitError, goldmine, pyramid
from solver.pyramid import Deal, Level, Move, Position, Rules, Verdict, grade, read_deals, survey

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


def test_pickled_objects():
    objects = pickle.loads((RELEASED / "objects.pickle").read_bytes())
    deal, rules, position, move, result, graded, counts, mine = objects
    assert (deal, hash(deal), deal.cards[0]) == (Deal.from_seed(deal.seed), hash(Deal(deal.cards)), Card(13, "d"))
    assert rules == Rules.named(str(rules))
    assert {position} == {Position(position.deal, position.rules, position.removed, position.waste_size, 2)}
    assert move == Move.parse(str(move))
    assert result.verdict is Verdict.WINNABLE
    assert played(result.position, result.to_dict()["moves"]).is_won
    assert graded.to_dict(shortest=True) == grade(graded.deal, graded.rules).to_dict(shortest=True)
    assert counts == survey(counts.rules, counts.seeds, levels=bool(counts.levels), scores=bool(counts.scores))
    assert {mine} == {goldmine.Position.from_dict(mine.to_dict())}
    assert pickle.loads(pickle.dumps(objects)) == objects


def test_every_other_kind_of_pickle():
    found = pickle.loads((RELEASED / "other-objects.pickle").read_bytes())
    assert found.pop("names") == [getattr(package, name) for package, name in released_names()]
    assert (found["entry"].name, found["entry"].level, found["entry"].deal.seed) == ("Monday", Level.HARD, 99)
    assert (found["grade"].declines, found["grade"].first_decline) == (1, found["decline"])
    assert found["score"].to_dict()["cards_left"] == 14
    assert (type(found["error"]), found["error"].partial, found["error"].limit) == (LimitError, [1], None)
    for name in ("evaluation", "line", "estimate"):
        assert found[name].to_dict()["position"]["phase"] == "veto"
    assert found["evaluation"].value == pytest.approx(goldmine.expectimax(found["evaluation"].position).value)


def released_names():
    for name in (RELEASED / "surface.txt").read_text().splitlines():
        for package in (pyramid, goldmine):
            if (short := name.removeprefix(f"{package.__name__}.")).isidentifier() and short != "cpsat":
                yield package, short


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


def test_pickled_objects_of_the_second_release():
    objects = pickle.loads((SECOND / "objects.pickle").read_bytes())
    view, advice, challenge, reason, graded, costs, result, rules, mine_rules, mine = objects
    assert view == pyramid.View.parse(str(view))
    assert advice.best in advice.view.legal_moves()
    assert played(challenge.position, challenge.moves).points == challenge.points
    assert (str(reason), reason.cards) == (reason.to_dict()["sentence"], pyramid.explain(reason.position).cards)
    assert graded.to_dict(shortest=True) == grade(graded.deal, graded.rules).to_dict(shortest=True)
    assert all(isinstance(each.move, Move) and each.cost >= 0 for each in costs)
    assert result.verdict is pyramid.solve(result.position).verdict
    assert (rules, mine_rules) == (Rules.named(str(rules)), goldmine.Rules.parse(str(mine_rules)))
    assert mine == goldmine.Position.from_dict(mine.to_dict())
    assert pickle.loads(pickle.dumps(objects)) == objects


def test_the_files_of_the_third_release(cli):
    third = DATA / "released" / "06aa33b"
    assert "Cards left: 27" in cli("play", third / "game.json").out
    assert '--seed 7 --play "3 8 4 9 5 8"' in cli("goldmine", third / "goldmine-game.json", "--against-computer").out
    assert cli("verify", *(third / name for name in ("other-tables.jsonl", "pack.csv", "pack.jsonl"))).status == 0
    text = (third / "other-table.txt").read_text()
    assert str(Position.parse(text)) in text
    objects = pickle.loads((third / "objects.pickle").read_bytes())
    rules, position, result, graded, view, verification, replay, playthrough = objects
    assert (rules, position, view) == (Rules.named(str(rules)), Position.parse(str(position)), view.parse(str(view)))
    assert result.verdict is pyramid.solve(result.position).verdict
    assert graded.to_dict() == pytest.approx(grade(graded.deal, graded.rules).to_dict())
    assert verification.passed == pyramid.verify(verification.entry).passed
    assert replay.to_dict()["moves"] == list(map(str, replay.moves))
    assert played(playthrough.position, playthrough.moves).cards_left == playthrough.cards_left
    assert pickle.loads(pickle.dumps(objects)) == objects
