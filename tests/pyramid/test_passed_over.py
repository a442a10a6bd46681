"""Text that holds data is used or refused, and a refusal names its true cause."""

import io
import json
import random

import pytest

from references import DATA
from solver import ParseError
from solver.pyramid import Deal, Position, Rules, read_deal, read_deals

INPUTS = DATA / "inputs"
DEAL = Deal.from_seed(99)


def entries(text, **options):
    return list(read_deals(io.StringIO(text), notes=lambda note: None, **options))


def summary(text):
    return [None if entry.error else (entry.seed, entry.rules and str(entry.rules)) for entry in entries(text)]


def ranks(deal):
    return [card.rank for card in deal.cards]


def in_rows(deal, rules="basic", stock="Stock: "):
    start = Position.start(deal, rules)
    rows = [" ".join(map(str, row)) for row in start.rows]
    talon = deal.cards[sum(map(len, start.rows)) :]
    return "\n".join(rows + [stock + " ".join(map(str, talon))] * bool(talon))


@pytest.mark.parametrize(
    ("name", "flags", "seeds", "rules"),
    [
        ("passed-over/rules-sections.txt", "", [1, 2, 3, 4], ["microsoft", "microsoft", "basic", "basic"]),
        ("passed-over/preset-as-name.txt", "", [1, 2], ["microsoft"] * 2),
        ("passed-over/order-in-comment.txt", "--rules par", [1], ["par"]),
        ("passed-over/numbers-under-deck.json", "--rules par --numbers by-suit", [611], ["par"]),
        ("passed-over/numbers-in-piles.txt", "--rules par --numbers by-suit", [612], ["par"]),
        ("wrong-cause/x-for-ten.txt", "--rules par", [5001, 5004], ["par"] * 2),
        ("wrong-cause/small-triangle.txt", "--rules par --layout pyramid5", [613], ["par layout=pyramid5"]),
        ("wrong-cause/giza-rows.txt", "", [1], ["pysol-giza"]),
        ("wrong-cause/dated-seeds.txt", "--rules par", [99, 529], ["par"] * 2),
        ("wrong-cause/numbered-seeds.txt", "--rules par", [99, 3, 1], ["par"] * 3),
    ],
)
def test_the_samples_that_are_read(cli, name, flags, seeds, rules):
    run = cli("solve", INPUTS / name, "--json", *flags.split())
    assert run.status == 0
    assert [ranks(Deal.parse(each["deal"])) for each in run.records] == [ranks(Deal.from_seed(seed)) for seed in seeds]
    assert [Rules.named(each["rules"]) for each in run.records] == list(map(Rules.named, rules))
    assert "dated" not in name or [each["name"] for each in run.records] == ["2024-03-14", "2024-03-15"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("passed-over/option-line.txt", "'Cells: 1' is an option"),
        ("passed-over/numbers-under-deck.json", "52 card numbers"),
        ("passed-over/numbers-in-piles.txt", "52 card numbers"),
        ("wrong-cause/column-ruler.txt", "line 8: this is a row of column numbers"),
        ("wrong-cause/long-seed.txt", "too long for a seed"),
        ("wrong-cause/gaps-no-stock.txt", "the stock is missing"),
        ("wrong-cause/small-triangle.txt", "--layout"),
    ],
)
def test_the_samples_that_are_refused(cli, name, cause):
    run = cli("solve", INPUTS / name)
    assert (run.status, run.out, cause in run.err) == (2, "", True)


def test_a_stock_that_is_listed_from_its_bottom(cli):
    words = "survey", INPUTS / "wrong-cause/stock-reversed.txt", "--rules", "microsoft passes=1", "--json"
    assert [cli(*words, *flag).records[0]["winnable"] for flag in ([], ["--stock-top-last"])] == [1, 6]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Basic training: 99\nPar for the course: 5\nLevel: 12", [(99, None), (5, None), (12, None)]),
        ("# Microsoft's week 3\n101", [(101, None)]),
        ("Microsoft\n101\n102\n# par\n103", [(101, "microsoft"), (102, "microsoft"), (103, "par")]),
        ("101 # par\n102", [(101, "par"), (102, None)]),
        ("Mon,101,par\npar: 102\n103", [(101, "par"), (102, "par"), (103, None)]),
        ("1\nRules: par\n2\nRules: basic\n3", [(1, "par"), (2, "basic"), (3, "basic")]),
        ("Rules: par\n1\nRules: basic\n2\nRules: pysol\n3", [(1, "par"), (2, "basic"), (3, "pysol")]),
        ("101\n102\nRules: par\n103", [(101, None), None, (103, "par")]),
        ("Rules: par\nname,seed\na,1\nRules: basic,\nb,2", [(1, "par"), (2, "basic")]),
        ('Rules: par\n{"seed": 1}\n{"seed": 2, "rules": "basic"}', [(1, "par"), (2, "basic")]),
        ("Rules: microsft\n1\n2\n\nRules: par\n3", [None, None, (3, "par")]),
        ("# draw 3\n101\n102\n\nRules: par\n103", [None, None, (103, "par")]),
        ("101\nShortest: 34\n\n102", [None, (102, None)]),
        ("Monday 99 easy\n101", [None, (101, None)]),
        ("seed,rules,draw\n1,basic,3", [(1, str(Rules(draw=3)))]),
        ('{"seed": 5, "seed": 101}', [None]),
        ('{"name": "par", "seeds": [101, 102]}', [(101, "par"), (102, "par")]),
        ('{"par": [{"seed": 1}]}', [None]),
        ('{"seed": 1, "settings": {"cells": 1}}', [None]),
        ("name,seed,rules,theme,tax\nBasic,1,par,sea,3", [(1, "par")]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_data_and_what_is_a_name(text, expected):
    assert summary(text) == expected


def test_rules_hold_through_a_long_plain_list():
    seeds = range(1000, 1400)
    text = "Rules: par\n" + "".join(f"{seed}\n" + "Rules: basic\n" * (seed == 1199) for seed in seeds)
    assert summary(text) == [(seed, "par" if seed < 1200 else "basic") for seed in seeds]
    assert set(summary("# cells=1\n" + "".join(f"{seed}\n" for seed in seeds[:60]))) == {None}


RULES_DATA = ["microsoft", "Draw three", "PAR", "rules: pysol", "Variant = par"]
OTHER_DATA = ["Cells: 1", "draw=3", "passes 2", "cover pairs", "Layout: pyramid6", "Shortest: 34", "Level: hard"]
OTHER_DATA += ["declines = 2", "Verdict: winnable", "top last", "Stock, top last", "stock reversed"]
COLUMNS = [("cells", "1"), ("Draw", "3"), ("cover_pairs", "true"), ("stock_top_last", "yes"), ("mode", "microsoft")]


def good_file(luck, deals):
    form = luck.choice(["seeds", "named", "lines", "triangles", "sheet", "json"])
    return form, {
        "seeds": [str(deal.seed) for deal in deals],
        "named": [f"Day {'abc'[at]}: {deal.seed}" for at, deal in enumerate(deals)],
        "lines": list(map(str, deals)),
        "triangles": "\n\n".join(map(in_rows, deals)).split("\n"),
        "sheet": ["name,deal", *(f"n,{deal}" for deal in deals)],
        "json": [json.dumps({"deal": str(deal)}) for deal in deals],
    }[form]


def test_data_that_is_added_to_a_good_file_changes_the_answer_or_is_refused():
    luck = random.Random(28)
    for _ in range(900):
        deals = [Deal.from_seed(luck.randrange(10**6)) for _ in range(3)]
        (form, lines), data = good_file(luck, deals), luck.choice(RULES_DATA + OTHER_DATA)
        how = luck.choice(["line", "comment", "column" if form in ("sheet", "json") else "after"])
        key, value = luck.choice([*COLUMNS, ("note", data)])
        if how == "column":
            rows = [
                f"{line[:-1]}, {json.dumps({key: value})[1:]}" if form == "json" else f'{line},"{value}"'
                for line in lines
            ]
            lines = [f"{lines[0]},{key}", *rows[1:]] if form == "sheet" else rows
        elif how == "after":
            lines[luck.choice([at for at, line in enumerate(lines) if line])] += f"  # {data}"
        else:
            lines.insert(luck.randrange(len(lines)), data if how == "line" else f"# {data}")
        found = entries(text := "\n".join(lines))
        as_before = [(entry.deal, entry.rules) for entry in found] == [(deal, None) for deal in deals]
        # An order says nothing about a seed, and is then only reported.
        assert not as_before or (form in ("seeds", "named") and "top last" in data), text
        for entry in (entry for entry in found if entry.deal):
            turned = [Deal(deal.cards[:28] + deal.cards[:27:-1]) for deal in deals if "last" in data or "rev" in data]
            assert entry.deal in deals + turned, text
            assert entry.rules is None or data in RULES_DATA, text


@pytest.mark.parametrize("base", [0, 1])
def test_a_deck_of_numbers_is_never_a_list_of_seeds(base):
    numbers = ["cdhs".index(card.suit) * 13 + card.rank - 1 + base for card in DEAL.cards]
    rows = [numbers[row * (row + 1) // 2 :][: row + 1] for row in range(7)]
    for text in (
        "\n".join(map(str, numbers)),
        f"{numbers[:28]}\n{numbers[28:]}",
        f"Pyramid: {numbers[:28]}\nStock: {numbers[28:]}",
        "\n".join(" ".join(map(str, row)) for row in (*rows, numbers[28:])),
        json.dumps({"pyramid": rows, "stock": numbers[28:]}, indent=1),
    ):
        assert read_deal(text, numbers="by-suit").deal == DEAL
        assert ["52 card numbers" in str(entry.error) for entry in entries(text)] == [True]
    assert summary(str(numbers[28:])) == [None]
    for labelled in (
        "seed\n" + "\n".join(map(str, numbers)),
        f"seeds = {numbers[:28]}",
        json.dumps({"seeds": numbers}),
    ):
        assert [entry.seed for entry in entries(labelled)] in (numbers, numbers[:28])
    assert [entry.seed for entry in entries("\n".join(map(str, range(1, 60))))] == list(range(1, 60))


@pytest.mark.parametrize(
    "rules", ["pysol-pharaohs", "pysol-triangle", "basic layout=pyramid4", "par layout=pyramid7+piles7x1"]
)
def test_a_deal_in_the_rows_of_another_layout(rules):
    deals = [Deal.from_seed(seed) for seed in range(3)]
    found = entries(f"Rules: {rules}\n" + "\n\n".join(in_rows(deal, rules) for deal in deals))
    assert [entry.position() for entry in found] == [Position.start(deal, rules) for deal in deals]
    assert Position.parse(in_rows(DEAL, rules, stock=""), rules) == Position.start(DEAL, rules)
    with pytest.raises(ParseError, match="--layout"):
        found[0].position("basic")
    with pytest.raises(ParseError, match="--layout"):
        Position.parse(in_rows(DEAL), "basic layout=pyramid4")


def test_a_ten_as_x_and_a_gap_as_a_star():
    assert Deal.parse(str(DEAL).replace("T", "X")) == DEAL
    assert ranks(
        Deal.parse(
            "\n".join(" ".join(str(card)[0] for card in row) for row in (*DEAL.rows, DEAL.stock)).replace("T", "X")
        )
    ) == ranks(DEAL)
    position = Position.start(Deal.from_seed(2), "par").play("4s+9d")
    assert Position.parse(str(position).replace(" . ", " * ")) == position
    assert Deal.parse("\n".join(f"* {line}" for line in in_rows(DEAL).split("\n"))) == DEAL


def test_another_kind_of_file_is_given_up(cli):
    run = cli("solve", "-", stdin="name,seed\n" + "a,none\n" * 5000)
    assert (run.status, run.err.count("\n"), "probably another kind of file" in run.err) == (2, 101, True)


def test_a_line_separator_in_a_value_is_no_line_end():
    for text in (json.dumps({"name": "a\u2028b", "seed": 5}, ensure_ascii=False), "name,seed\na\u2028b,5"):
        assert [(entry.name, entry.seed) for entry in entries(text)] == [("a\u2028b", 5)]
    assert summary("101\u2028102") == [(101, None), (102, None)]
