"""The command line on tables that are not the standard one."""

import json
import re

import pytest

from solver.pyramid import Deal, Position, View, grade, solve

TABLES = [
    ["--rules", "pysol-giza"],
    ["--rules", "pysol-triangle"],
    ["--rules", "pysol-apophis"],
    ["--rules", "basic", "--layout", "pyramid4 + piles3x2", "--cells", "1"],
]


@pytest.mark.parametrize("flags", TABLES, ids=" ".join)
def test_what_the_commands_print_reads_back(cli, flags):
    (record,) = cli("solve", "--seed", 2, "--json", *flags).records
    assert record["verdict"] == "winnable"
    some_moves = " ".join(record["moves"][:7])
    position = Position.start(Deal.from_seed(2), record["rules"]).play(some_moves)
    for form in ([], ["--json"]):
        shown = cli("show", "--seed", 2, "--moves", some_moves, *flags, *form).out
        run = cli("solve", "-", "--json", stdin=shown * 2)
        assert (run.status, run.err) == (0, "")
        assert [Position.parse(each["table"]) for each in run.records] == [position] * 2
    assert cli("replay", "-", "--json", stdin=json.dumps(record)).records[0]["won"]
    answer = cli("solve", "--seed", 2, *flags).out
    assert "Layout: " in answer
    assert cli("replay", "--seed", 2, "--moves-file", "-", "--json", *flags, stdin=answer).records[0]["won"]
    assert cli("solve", "--deal", record["deal"], "--json", *flags).records[0]["moves"] == record["moves"]


@pytest.mark.parametrize("command", ["solve", "hint", "grade", "show"])
@pytest.mark.parametrize(
    ("text", "flags"),
    [
        (Deal.from_seed(1).to_text(), ["--rules", "pysol-triangle"]),
        (str(Position.start(Deal.from_seed(1), "basic")), ["--layout", "pyramid6"]),
        (str(Position.start(Deal.from_seed(1), "pysol-triangle")), ["--rules", "pysol"]),
        (str(Position.start(Deal.from_seed(1), "pysol-apophis")), ["--rules", "pysol-apophis", "--wastes", "2"]),
        (
            "\n".join(re.findall("Row .: (.*)", str(Position.start(Deal.from_seed(1), "layout=pyramid6"))))
            + "\nStock: "
            + " ".join(map(str, Deal.from_seed(1).cards[21:])),
            [],
        ),
    ],
    ids=["a standard deal", "a standard table", "another layout", "other wastes", "no layout"],
)
def test_a_table_that_does_not_fit_its_rules_gets_no_answer(cli, command, text, flags):
    run = cli(command, "-", "--json", *flags, stdin=text)
    assert (run.status, run.out) == (2, "")
    assert "--layout" in run.err


@pytest.mark.parametrize("flag", ["--explain", "--points"])
def test_reasons_and_points_are_offered_and_verify(cli, flag):
    run = cli("solve", "--seeds", "1-3", "--rules", "pysol-giza", flag, "--json")
    assert (run.status, cli("verify", "-", stdin=run.out).status) == (0, 0)


def test_blind_odds_are_refused(cli):
    run = cli("grade", "--blind", "--seed", 1, "--rules", "pysol-giza", "--json")
    assert (run.status, run.out) == (2, "")
    assert "only on the standard table" in run.err


def test_play_asks_for_each_row_and_each_waste(cli):
    rules = "pysol-apophis layout=pyramid2+piles2x1 cells=1 goal=pyramid"
    typed = ["5c", "8d 2h 3h", "8d 2h", "5c Js", "Jd Js", "3c", "4c", "9c", "hold 8", "2h+Jd", "quit"]
    run = cli("play", "--rules", rules, "--samples", 4, stdin="\n".join(typed))
    assert "row 2 has 2 cards, not 3" in run.out
    assert "5c appears twice" in run.out
    assert "Top of waste 3" in run.out
    view = View.parse(run.out.partition("give this table to solver play:")[2])
    assert (str(view.cell), view.cards_left, [str(waste[-1]) for waste in view.wastes]) == ("8d", 2, ["3c", "4c", "9c"])
    assert "5c+8d" in cli("play", "--samples", 4, stdin=f"{view}\nquit").out


@pytest.mark.parametrize("rules", ["pysol-pharaohs", "pysol-apophis cells=1", "goal=all layout=piles26x2"])
def test_a_picture_has_every_card_within_its_edges(rules):
    position = Position.start(Deal.from_seed(1), rules)
    for move in (None, *solve(position).moves):
        position = position.play(move) if move else position
        width, height = re.search(r'viewBox="0 0 (.*?) (.*?)"', position.to_svg()).groups()
        cards = re.findall(r'<rect x="(.*?)" y="(.*?)" width="(.*?)" height="(.*?)"', position.to_svg())
        assert len(cards) == 52 - len(position.removed)
        for x, y, across, down in (map(float, card) for card in cards):
            assert 0 <= x <= float(width) - across
            assert 0 <= y <= float(height) - down


def test_a_hold_is_named_as_the_first_decline(cli):
    grades = (grade(Deal.from_seed(seed), "basic cells=1") for seed in range(1, 99))
    found = next(each for each in grades if each.declines and each.moves[len(each.first_decline.moves)].kind == "hold")
    assert all(match.is_removal for match in found.first_decline.matches)
    assert "first holds" in cli("grade", "--seed", found.deal.seed, "--rules", "basic", "--cells", 1).out
