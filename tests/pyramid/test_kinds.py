"""The four kinds of file: where an entry ends, what is refused, and the samples of each."""

import io
import json
import random
import re
import subprocess

import pytest

from processes import SOLVER
from references import DATA
from sampling import cases, mid_game, played_at_random
from solver import ParseError, SolverError
from solver.pyramid import Deal, Position, Rules, View, read_deal, read_deals, solve

INPUTS = DATA / "inputs"
DEAL = Deal.from_seed(99)
SHOWN = (INPUTS / "tables" / "as-shown.txt").read_text()


class SlowPipe(io.BytesIO):
    """It pauses after every line."""

    def read1(self, _):
        return self.readline()


def read(text, pipe=io.BytesIO):
    """Each entry's position, or its error."""
    found = []
    for entry in read_deals(pipe(text.encode()), notes=lambda note: None):
        try:
            found.append(entry.position(entry.rules or "microsoft"))
        except SolverError as error:
            found.append(error)
    return found


def some_position(luck):
    rules = Rules.named(luck.choice(["par", "draw-three", "basic", "microsoft draw=2 cover_pairs=yes"]))
    if luck.random() < 0.5:
        return mid_game(luck, rules, luck.randint(1, 9), luck.randint(0, 8))
    return played_at_random(luck, rules, luck.choice([3, 60]))[0]


def parts_of(luck, position):
    """The lines of the pyramid, and then of each labelled part in any order. Piles are wrapped at any width."""

    def pile(label, cards):
        width = luck.choice([5, 12, 52, 52])
        rows = [" ".join(map(str, cards[at : at + width])) for at in range(0, len(cards), width)] or ["empty"]
        return [label, *rows] if luck.random() < 0.2 else [f"{label} {rows[0]}", *rows[1:]]

    parts = [
        [" ".join(str(card or ".") for card in row) for row in position.rows],
        pile("Stock, top last:", position.stock[::-1]),
        pile("Waste, top first:", position.waste[::-1]),
        pile("Gone:", sorted(position.removed)),
        [f"Rules: {position.rules}"],
        [f"Recycles left: {'unlimited' if position.recycles_left is None else position.recycles_left}"],
    ]
    return [parts[0], *luck.sample(parts[1:], len(parts) - 1)]


def spaced(luck, parts):
    most = luck.choice([0, 0, 1, 2])
    return "".join(line + "\n" * luck.randint(1, most + 1) for part in parts for line in part)


@pytest.mark.parametrize("pipe", [io.BytesIO, SlowPipe])
def test_labelled_lines_belong_to_their_table_in_any_order(pipe):
    luck = random.Random(pipe.__name__)
    for _ in range(80):
        positions = [some_position(luck) for _ in range(luck.choice([1, 1, 2, 4]))]
        between = luck.choice(["\n", "\n\n", "Next game\n", "\n# next\n"])
        text = between.join(spaced(luck, parts_of(luck, position)) for position in positions)
        assert read(text, pipe) == positions, text


def test_a_long_list_is_grouped_as_its_entries_are_alone():
    luck = random.Random(31)
    positions = [some_position(luck) for _ in range(70)]
    assert read("\n".join(spaced(luck, parts_of(luck, position)) for position in positions)) == positions


def summary(text, **options):
    """Each entry's seed and rules, or None for an error. An error that ends the reading is "stop"."""
    found = []
    try:
        for entry in read_deals(io.StringIO(text), notes=lambda note: None, **options):
            found.append(None if entry.error else (entry.seed, entry.rules and str(entry.rules)))
    except ParseError:
        found.append("stop")
    return found


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Basic training: 99\nPar for the course: 5\nLevel 1: 12", [(99, None), (5, None), (12, None)]),
        ("# Microsoft's week 3\n101", [(101, None)]),
        ("Mon: 101\nTotal: 102\nMax: 103", [(101, None), (102, None), (103, None)]),
        ("Rules: par\n1\nRules: basic\n2\n3", [(1, "par"), (2, "basic"), (3, "basic")]),
        ("Rules: microsft\n1\n2\n\nRules: par\n3", [None, None, (3, "par")]),
        ("Rules: par\n1\nRules: basic", [(1, "par"), None]),
        ("1\nRules: par\n2\nRules: basic", ["stop"]),
        ("Microsoft\n101\n102", [None, None, None]),
        ("# draw 3\n101", ["stop"]),
        ("101\n102 # par\n103", [None, None, None]),
        ("101\n102\nShortest: 34", [(101, None), None, None]),
        ("Monday 99 easy\n101", [None, (101, None)]),
        ("99 hrad\n101", [None, (101, None)]),
        ("101\nsevn\n#mx202\n303\n404", [(101, None), None, None, (303, None), (404, None)]),
        ("One title\nAnother\n101", ["stop"]),
        ("Mon,101\nTue,102", ["stop"]),
        ("Rules: par\nname,seed\na,1", ["stop"]),
        ("seed,rules,draw\n1,basic,3", [(1, str(Rules(draw=3)))]),
        ("seed,cells\n1,1", [None]),
        ("seed,stock_top_last\n1,yes", [None]),
        ("name,seed,rules,theme,tax\nBasic,1,par,sea,3", [(1, "par")]),
        ("seed,plays\n1,5\noops,6\nTotal,11", [(1, None), None]),
        ('name,seed\n"open,1\nb,2', ["stop"]),
        ('{"seed": 5, "seed": 101}', [None]),
        ('{"seed": 1}\n{"seed": 2,\n{"seed": 3}', [(1, None), None, (3, None)]),
        ('{"par": [{"seed": 1}]}', [None]),
        ('{"easy": [101], "hard": [102]}', [None]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_text_means_what_its_place_says(text, expected):
    assert summary(text) == expected


def test_rules_hold_through_a_long_list():
    seeds = range(1000, 1400)
    text = "Rules: par\n" + "".join(f"{seed}\n" + "Rules: basic\n" * (seed == 1199) for seed in seeds)
    assert summary(text) == [(seed, "par" if seed < 1200 else "basic") for seed in seeds]


def test_a_title_is_a_name_and_never_a_seed():
    (entry,) = read_deals(io.StringIO(f"Seed 5\n{DEAL.to_text()}"))
    assert (entry.name, entry.seed, entry.deal) == ("Seed 5", None, DEAL)


def in_rows(deal, rules="basic", stock="Stock: "):
    start = Position.start(deal, rules)
    rows = [" ".join(map(str, row)) for row in start.rows]
    talon = deal.cards[sum(map(len, start.rows)) :]
    return "\n".join(rows + [stock + " ".join(map(str, talon))] * bool(talon))


@pytest.mark.parametrize(
    "layout", ["pyramid2+pyramid7+pyramid6", "triangle7", "pyramid4", "pyramid8", "piles8x3+pyramid7"]
)
@pytest.mark.parametrize("stock", ["", "Stock: "])
def test_rows_must_be_the_layouts_rows(layout, stock):
    rules, deals = f"par layout={layout}", [Deal.from_seed(seed) for seed in range(3)]
    text = "\n".join(in_rows(deal, rules, stock) for deal in deals)
    found = [entry.position(rules) for entry in read_deals(io.StringIO(text), layout=layout)]
    assert found == [Position.start(deal, rules) for deal in deals]
    with pytest.raises(ParseError, match=re.escape(f"--layout {layout}")):
        Position.parse(in_rows(DEAL, rules, stock), "par")
    with pytest.raises(ParseError, match="--layout pyramid7"):
        Position.parse(in_rows(DEAL, stock=stock), rules)


def test_labels_above_the_rows_are_for_a_table_alone():
    assert summary(f"Rules: par\n{in_rows(DEAL)}") == [(None, "par")]
    assert summary(f"Rules: par\n{in_rows(DEAL)}\n{in_rows(DEAL)}") == [(None, "par"), "stop"]


@pytest.mark.parametrize("width", range(1, 53))
def test_52_cards_in_any_wrapping(width):
    cards = str(DEAL).split()
    text = "\n".join(" ".join(cards[at : at + width]) for at in range(0, 52, width))
    assert [entry.deal for entry in read_deals(io.StringIO(f"{text}\n{text}"))] == [DEAL, DEAL]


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
        json.dumps(numbers),
    ):
        assert read_deal(text, numbers="by-suit").deal == DEAL
        assert summary(text) in ([None], ["stop"])
    assert summary(str(numbers[28:])) == [None]
    for labelled in ("seed\n" + "\n".join(map(str, numbers)), json.dumps({"seeds": numbers})):
        assert summary(labelled) == [(seed, None) for seed in numbers]
    assert summary("\n".join(map(str, range(1, 60)))) == [(seed, None) for seed in range(1, 60)]


def test_another_kind_of_file_is_given_up(cli):
    run = cli("solve", "-", stdin="name,seed\n" + "a,none\n" * 5000)
    assert (run.status, run.err.count("\n"), "probably another kind of file" in run.err) == (2, 101, True)


def test_a_line_separator_in_a_value_is_no_line_end():
    for text in (json.dumps({"name": "a\u2028b", "seed": 5}, ensure_ascii=False), "name,seed\na\u2028b,5"):
        assert [(entry.name, entry.seed) for entry in read_deals(io.StringIO(text))] == [("a\u2028b", 5)]


def ranks(deal):
    return [card.rank for card in deal.cards]


@pytest.mark.parametrize(
    ("name", "flags", "seeds", "rules"),
    [
        ("passed-over/rules-sections.txt", "", [1, 2, 3, 4], ["microsoft", "microsoft", "basic", "basic"]),
        ("passed-over/numbers-under-deck.json", "--rules par --numbers by-suit", [611], ["par"]),
        ("passed-over/numbers-in-piles.txt", "--rules par --numbers by-suit", [612], ["par"]),
        ("wrong-cause/x-for-ten.txt", "--rules par", [5001, 5004], ["par"] * 2),
        ("wrong-cause/small-triangle.txt", "--rules par --layout pyramid5", [613], ["par layout=pyramid5"]),
        ("wrong-cause/giza-rows.txt", "", [1], ["pysol-giza"]),
        ("wrong-cause/dated-seeds.txt", "--rules par", [99, 529], ["par"] * 2),
        ("wrong-cause/numbered-seeds.txt", "--rules par", [99, 3, 1], ["par"] * 3),
        ("foreign/three-rows-then-draw.txt", "--rules par --layout pyramid3", [815], ["par layout=pyramid3"]),
        ("foreign/six-rows.txt", "--rules par --layout pyramid6", [815], ["par layout=pyramid6"]),
        ("foreign/nine-rows.txt", "--rules par --layout pyramid9", [815], ["par layout=pyramid9"]),
        ("foreign/long-rows-first.txt", "--rules par --diagonals", [815], ["par"]),
        ("foreign/version-line.txt", "--rules par", [815], ["par"]),
        ("foreign/status-line.txt", "--rules par", [815], ["par"]),
    ],
)
def test_the_samples_that_are_read(cli, name, flags, seeds, rules):
    run = cli("solve", INPUTS / name, "--json", *flags.split())
    assert run.status == (2 if name.endswith("-line.txt") else 0)
    assert [ranks(Deal.parse(each["deal"])) for each in run.records] == [ranks(Deal.from_seed(seed)) for seed in seeds]
    assert [Rules.named(each["rules"]) for each in run.records] == list(map(Rules.named, rules))
    assert "dated" not in name or [each["name"] for each in run.records] == ["2024-03-14", "2024-03-15"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("doubtful/day-and-seed.csv", "the one seed 1147 and the separate numbers 1 and 147"),
        ("doubtful/spaced-seeds.txt", "separate numbers 101, 202 and 303"),
        ("doubtful/longest-row-first.txt", "--diagonals"),
        ("passed-over/option-line.txt", "line 2: a list with 'Rules:' lines starts with one"),
        ("passed-over/preset-as-name.txt", "put a header"),
        ("passed-over/order-in-comment.txt", "'Stock, top last:'"),
        ("passed-over/numbers-under-deck.json", "52 card numbers"),
        ("passed-over/numbers-in-piles.txt", "52 card numbers"),
        ("wrong-cause/column-ruler.txt", "a row of column numbers"),
        ("wrong-cause/long-seed.txt", "too long for a seed"),
        ("wrong-cause/gaps-no-stock.txt", "the stock is missing"),
        ("wrong-cause/small-triangle.txt", "--layout pyramid5"),
        ("foreign/three-rows-then-draw.txt", "--layout pyramid3"),
        ("foreign/six-rows.txt", "--layout pyramid6"),
        ("foreign/nine-rows.txt", "--layout pyramid9"),
        ("foreign/cards-with-coordinates.json", "'x' and 'y'"),
        ("foreign/long-rows-first.txt", "--diagonals"),
        ("foreign/editor-settings.yaml", "no file of deals"),
    ],
)
def test_the_samples_that_are_refused(cli, name, cause):
    run = cli("solve", INPUTS / name)
    assert (run.status, run.out, cause in run.err) == (2, "", True)


def test_a_stock_that_is_listed_from_its_bottom(cli):
    words = "survey", INPUTS / "wrong-cause/stock-reversed.txt", "--rules", "microsoft passes=1", "--json"
    assert [cli(*words, *flag).records[0]["winnable"] for flag in ([], ["--stock-top-last"])] == [1, 6]


def garbled(luck, line):
    """One slip, of a kind that cannot turn a value into another."""
    at = luck.choice([at for at, letter in enumerate(line) if letter.isalpha() or letter == ":"] or [0])
    return line[:at] + luck.choice(["x", "z", "xx", f"{line[at]}z"]) + line[at + 1 :]


def test_a_table_with_a_garbled_line_is_the_same_position_or_has_no_answer():
    luck, refused = random.Random(32), 0
    for _ in range(cases(400)):
        positions = [some_position(luck) for _ in range(luck.choice([1, 1, 3]))]
        tables = [parts_of(luck, position) for position in positions]
        part = luck.choice([part for part in luck.choice(tables) if ":" in part[0]])
        at = luck.choice([0, luck.randrange(len(part))])
        part[at] = garbled(luck, part[at])
        text = "\n".join(spaced(luck, parts) for parts in tables)
        answered = [each for each in read(text) if isinstance(each, Position)]
        assert set(answered) <= set(positions), text
        refused += len(answered) < len(positions)
    assert refused > cases(350)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("left: 2", "left: 2\nRules: microsft", "line 11: unknown rules 'microsft'"),
        ("Recycles left: 2", "Recycles left: two", "line 10: cannot read 'two' as the recycles left"),
        ("Recycles left: 2", "Recyles left: 0", "line 10: cannot read 'Recyles left: 0'"),
        ("Recycles left: 2", "Lives: 0", "line 10: cannot read 'Lives: 0'"),
        ("left: 2", "left: 2\nRecycles left: 1", "given twice"),
        ("Waste, top first", "Waste (newest first)", "line 9: cannot read 'Waste .newest first"),
        ("7h Jc", "7h Jc # newest first", "line 9: a pile's line takes no comment"),
        ("Stock, top first", "Reversed stock", "line 8"),
        ("Stock, top first", "top last\nStock", "line 8: 'top last' has a word of ours"),
        ("Stock, top first", "and then\nStock", "line 8: cannot read 'and then'"),
        ("Stock, top first", "101\nStock", "line 8"),
    ],
)
def test_an_entry_in_doubt_gets_no_answer(old, new, cause, cli):
    text = SHOWN.replace(old, new)
    with pytest.raises(ParseError, match=cause):
        Position.parse(text, "microsoft")
    run = cli("solve", "-", "--rules", "microsoft", "--json", stdin=f"{SHOWN}\n{text}\n{SHOWN}")
    assert (run.status, [Position.parse(each["table"]) for each in run.records]) == (
        2,
        [Position.parse(SHOWN, "microsoft")] * 2,
    )


def test_titles_name_the_tables_under_them(cli):
    run = cli("show", "-", "--rules", "microsoft", "--json", stdin=f"Pack\nFirst\n{SHOWN}# x\nDay 2: hills\n{SHOWN}")
    assert (run.status, [each["name"] for each in run.records]) == (0, ["First", "Day 2: hills"])
    assert "skipped the title 'Pack'" in run.err


def test_a_line_that_comes_after_its_entry_was_answered_is_an_error():
    words = [*SOLVER, "solve", "-", "--json", "--rules", "microsoft"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(words, text=True, **pipes) as process:
        print(DEAL, file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["deal"] == str(DEAL)
        out, err = process.communicate("Recycles left: 0\n")
    assert (process.returncode, out) == (2, "")
    assert "line 2: this line came after the deal above it was answered" in err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "utf-32"])
def test_where_the_bytes_are_cut_changes_nothing(encoding):
    class Drip(io.BytesIO):
        def read1(self, _):
            return self.read(luck.randint(1, 9))

    luck, text = random.Random(33), f"Día 1\n{SHOWN}\n{DEAL}\n".replace("\n", "\r\n").encode(encoding)
    for _ in range(10):
        found = [(entry.line, entry.name, entry.position("microsoft")) for entry in read_deals(Drip(text))]
        assert found == [(2, "Día 1", *read(SHOWN)), (13, None, *read(str(DEAL)))]


@pytest.mark.parametrize("form", ["{suit}\t{rank}", "{rank},{name}", "{name};{letter}", "{letter} {suit}"])
def test_a_card_to_a_line_is_never_a_list_of_seeds(form):
    names = {"c": "Clubs", "d": "Diamonds", "h": "Hearts", "s": "Spades"}
    text = "\n".join(form.format(**card._asdict(), name=names[card.suit], letter=str(card)[0]) for card in DEAL.cards)
    (found,) = read(text)
    assert found.deal == DEAL


@pytest.mark.parametrize("ten", ["0", "10"])
@pytest.mark.parametrize("between", [" ", "\n", ""])
def test_ten_is_read_in_the_one_way_that_makes_a_deck(between, ten):
    for deal in map(Deal.from_seed, range(2950, 3010)):
        rows = ("".join(str(card)[0] for card in row) for row in (*deal.rows, deal.stock))
        text = between.join(rows).lower().replace("a", "1").replace("t", ten)
        for each in (text, json.dumps({"deal": text}), f"Monday: {text}" if between != "\n" else text):
            assert [card.rank for card in Deal.parse(each).cards] == [card.rank for card in deal.cards], each


def test_the_samples_of_one_entry(cli):
    def entry(name):
        (found,) = read_deals(INPUTS / "one-entry" / name)
        return found

    late = entry("long-gone-line.txt").position("microsoft")
    assert (late.recycles_left, len(late.removed), solve(late).verdict) == (0, 42, "unwinnable")
    position = entry("rules-with-comma.txt").position()
    assert (position.rules, solve(position).verdict) == (Rules.named("microsoft cover_pairs=yes"), "winnable")
    assert entry("double-spaced.txt").position() == Position.start(DEAL, "microsoft").play("draw")
    position = entry("star-gaps.txt").position()
    assert (position.rows[-1].count(None), solve(position).verdict) == (3, "winnable")
    assert entry("seed-over-view.txt").view("basic") == View.start(DEAL, "basic")
    cards = json.loads((INPUTS / "one-entry" / "card-objects.json").read_text())["deck"]
    assert entry("card-objects.json").deal == Deal.parse(json.dumps(cards, indent=1)) == DEAL
    assert [card.rank for card in entry("ace-then-ten.txt").deal.cards] == [
        card.rank for card in Deal.from_seed(2997).cards
    ]
    run = cli("replay", INPUTS / "one-entry" / "rounded-seed.jsonl")
    assert (run.status, "rounded" in run.err) == (0, True)


def test_the_samples_that_are_right_or_refused(cli):
    for name, cause in (("order-on-its-own-line.txt", "'top last'"), ("rules-misspelt.txt", "'microsft'")):
        run = cli("solve", INPUTS / "right-or-refused" / name)
        assert (run.status, run.out, cause in run.err) == (2, "", True)
    assert [entry.deal for entry in read_deals(INPUTS / "right-or-refused" / "card-a-line.tsv")] == [DEAL]
    (record,) = cli("goldmine", INPUTS / "right-or-refused" / "goldmine-to-move.txt", "--json").records
    assert (record["position"]["to_move"], round(record["value"], 4)) == (2, 0.6917)


def test_a_long_pack(cli):
    found = cli("solve", INPUTS / "packs" / "long-pack.json", "--rules", "basic", "--json").records
    assert [each["deal"] for each in found] == [str(Deal.from_seed(seed)) for seed in range(81, 101)]
    assert [each["verdict"] for each in found].count("winnable") == 1
    deals = [Deal.from_seed(seed) for seed in range(1000)]
    rows = ",\n".join(json.dumps({"deal": str(deal)}) for deal in deals)
    for text in (
        json.dumps({"deals": list(map(str, deals))}),
        json.dumps(list(map(str, deals))),
        f'{{"a": [\n{rows}\n]}}',
    ):
        assert [entry.deal for entry in read_deals(io.StringIO(text))] == deals


@pytest.mark.parametrize("line_end", ["\n", ""])
def test_a_pack_past_the_limit_names_it(line_end):
    class Endless(io.RawIOBase):
        start = b'{"deals": ['

        def read(self, size):
            block, self.start = self.start or f"{' ' * 60_000}{line_end}".encode(), None
            return block

    with pytest.raises(ParseError, match="line 1: one JSON value may have at most 200,000,000 characters"):
        list(read_deals(Endless()))
