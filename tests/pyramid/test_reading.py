"""Deals as people write them."""

import csv
import io
import json
import random
import re
import subprocess
from itertools import islice

import pytest

from processes import SOLVER
from references import DATA
from sampling import cases
from solver import InputError, ParseError
from solver.pyramid import Deal, Position, read_deals

DEAL, OTHER, THIRD = map(Deal.from_seed, (99, 1, 529))
LINE, CARDS = str(DEAL), str(DEAL).split()
ROWS = [" ".join(map(str, row)) for row in DEAL.rows]
STOCK = " ".join(CARDS[28:])
ONE_CHARACTER = str.maketrans("AT", "10")
TRIANGLE = "\n".join(row.center(20) for row in ROWS)


def triangle(deal):
    return "\n".join(" ".join(map(str, row)) for row in (*deal.rows, deal.stock))


def ranks(deal):
    return [card.rank for card in deal.cards]


def entries(text):
    return list(read_deals(io.StringIO(text) if isinstance(text, str) else io.BytesIO(text)))


SPELLINGS = {
    "line": LINE,
    "upper case, ten as 10": LINE.upper().replace("T", "10"),
    "lower case, ten as 0": LINE.lower().replace("t", "0"),
    "ten as X": LINE.replace("T", "X"),
    "symbols": LINE.translate(str.maketrans("cdhs", "♣♦♥♠")),
    "hollow symbols": LINE.translate(str.maketrans("cdhs", "♧♢♡♤")),
    "emoji": LINE.translate(str.maketrans({"c": "♣\ufe0f", "d": "♦\ufe0f", "h": "❤\ufe0f", "s": "♠\ufe0f"})),
    "suit first": " ".join(card[::-1] for card in CARDS),
    "run together": "".join(CARDS).replace("T", "10"),
    **{f"separated by {mark!r}": mark.join(CARDS) for mark in (",", ", ", ";", "\t", "|", "-", ".", ":", "\n", "\xa0")},
    "python": repr(CARDS),
    "nested lists": json.dumps([row.split() for row in (*ROWS, STOCK)], indent=2),
    "json": json.dumps({"pyramid": [row.split() for row in ROWS], "stock": CARDS[28:]}, indent=2),
    "triangle": f"{TRIANGLE}\n\n{STOCK}",
    "stock first": f"Stock: {STOCK}\nPyramid:\n{TRIANGLE}",
    "row labels": "".join(f"Row {number}: {row}\n" for number, row in enumerate(ROWS, 1)) + f"Stock: {STOCK}",
    "spreadsheet": "\n".join("," * (7 - n) + row.replace(" ", ",,") + ",," for n, row in enumerate([*ROWS, STOCK])),
    "titles and comments": f"As dealt on 2026-03-01\n# from the app\n\n{TRIANGLE} // the base\n{STOCK}",
}
RANKS_ALONE = {
    "letters": " ".join(card[0] for card in CARDS),
    "run together": "".join(card[0] for card in CARDS).replace("T", "10"),
    "a character a rank": " ".join("".join(row.split())[::2] for row in (*ROWS, STOCK)).translate(ONE_CHARACTER),
    "a character a rank, in rows": "\n".join("".join(row.split())[::2] for row in (*ROWS, STOCK)).translate(
        ONE_CHARACTER
    ),
    "numbers": ",".join(map(str, ranks(DEAL))),
    "triangle of numbers": "\n".join(" ".join(str(card.rank) for card in row) for row in (*DEAL.rows, DEAL.stock)),
}


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_spellings(text):
    assert Deal.parse(text) == DEAL


@pytest.mark.parametrize("text", RANKS_ALONE.values(), ids=RANKS_ALONE)
def test_ranks_alone_get_suits_and_a_note(text):
    (entry,) = entries(text)
    assert ranks(entry.deal) == ranks(DEAL)
    assert "suits were filled in" in entry.note


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, line_end):
    (entry,) = entries(f"Día 1\n{TRIANGLE}\n{STOCK}\n".replace("\n", line_end).encode(encoding))
    assert (entry.name, entry.deal, entry.line) == ("Día 1", DEAL, 2)


def test_another_encoding_is_named_and_never_guessed(cli):
    text = "name,seed\nŁódź,99\n".encode("cp1250")
    run = cli("show", "-", "--json", stdin=text)
    assert (run.status, run.out, "line 2" in run.err, "--encoding" in run.err) == (2, "", True, True)
    assert cli("show", "-", "--json", "--encoding", "cp1250", stdin=text).records[0]["name"] == "Łódź"
    assert [entry.name for entry in read_deals(io.BytesIO(text), encoding="windows-1250")] == ["Łódź"]
    assert cli("goldmine", "-", "--encoding", "cp1250", "--estimate", stdin="Łucja: 7 / 5".encode("cp1250")).status == 0
    for name in ("klingon", "hex"):
        assert "unknown encoding" in cli("show", "-", "--encoding", name, stdin=text).err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LINE[:-3], "has 51 cards; 5h is missing"),
        (LINE.replace("8s", "7s"), "7s appears twice, as card 4 and as card 31"),
        (LINE.replace("Th", "Xq"), "line 1, card 10: cannot read 'Xq'"),
        (LINE.replace("5h", "??"), "unknown card"),
        (LINE.replace("Th", "T"), r"T \(card 10\) has no suit"),
        (TRIANGLE, "the stock is missing"),
        (f"{' '.join(CARDS[:24])}\n{' '.join(CARDS[24:])}", "two readings, the stock first or the pyramid first"),
        (triangle(DEAL).replace("Jh\n4c", "Jh 4c\n"), "row 3 of pyramid7 has 3 places, and this has 4"),
        ("\n".join(map(str, ranks(DEAL))), "two readings, seeds and the cards of a deal"),
        ("\n".join([*ROWS[::-1], STOCK]), "longest row first"),
        (f"{LINE}\n{OTHER}", "a second deal"),
        ("99", "is a seed"),
        ("# nothing", "there is no deal"),
        (b"PK\x03\x04", "binary"),
        ("Kd " * 40_000, "at most 100,000 characters"),
        ('name,deal\n"' + "x\n" * 2000, "line 2: an entry begins here and does not end"),
        ('{"deal": [\n' + "1,\n" * 2000, "line 1: this JSON is malformed at line 2002"),
        (json.dumps({"deal": LINE, "format_version": 2}), "format version '2'"),
        (json.dumps({"deal": LINE, "seed": 1}), "two readings, its cards and seed 1"),
        (" ".join(map(str, random.Random(1).sample(range(52), 52))), "52 card numbers"),
        (json.dumps({"deal": list(range(51, -1, -1))}), "52 card numbers"),
        (f"{TRIANGLE}\nStock: {STOCK[:53]}\nWsate: {STOCK[53:]}", "line 9: cannot read 'Wsate"),
        ("{'seed': 0x" + "f" * 5000 + "}", "malformed"),
        ('{"seed": ' + "[" * 999 + "]" * 999 + "}", "nested too deeply"),
        (None, "expected the text of a deal"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(ParseError, match=cause):
        Deal.parse(text)


@pytest.mark.parametrize(
    ("text", "seed"),
    [
        ("#99", 99),
        ("Game #99", 99),
        ("#1,234,567", 1234567),
        ("1,000,000", 1000000),
        ("#1234-5678-9012-3456-7890", 12345678901234567890),
        ("99.0", 99),
        ("#ms99", 99),
        ("Game #ms99", 99),
        ("MS99", 99),
        ("ms40000", "ms40000"),
    ],
)
def test_spellings_of_a_seed(text, seed, cli):
    assert [entry.deal.seed for entry in entries(text)] == [seed]
    assert cli("show", "--json", "--seed", text.removeprefix("Game ")).records[0]["seed"] == seed


LISTS = {
    "seeds": "seed\n99\n1\n529\n",
    "a deal a line": f"# March\n{DEAL}\n\n{OTHER}\n{THIRD}",
    "numbered": f"1. {DEAL}\n2. {OTHER}\n3. {THIRD}",
    "triangles": "\n\n".join(map(triangle, (DEAL, OTHER, THIRD))),
    "triangles with no gap": "\n".join(map(triangle, (DEAL, OTHER, THIRD))),
    "json array": json.dumps([{"seed": 99}, {"deal": str(OTHER)}, {"seed": "#529"}]),
    "json array on many lines": json.dumps([{"seed": 99}, {"deal": str(OTHER)}, {"seed": "#529"}], indent=2),
    "numbers in brackets": "[99, 1, 529]",
    "a pack of seeds": json.dumps({"seeds": [99, "ms1", 529]}),
    "a pack of deals": json.dumps({"deals": [str(DEAL), str(OTHER), str(THIRD)]}),
    "a pack of objects": json.dumps({"puzzles": [{"seed": 99}, {"seed": 1}, {"seed": 529}]}),
    "named seeds": "Monday: 99\nTuesday: 1\nWednesday: #529",
    "markdown": "| name | seed |\n|---|---|\n| a | 99 |\n| b | 1 |\n| c | 529 |",
}


@pytest.mark.parametrize("text", LISTS.values(), ids=LISTS)
def test_lists(text):
    assert [entry.deal for entry in entries(text)] == [DEAL, OTHER, THIRD]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (f"Pack;\nName;Deal;Level\nMonday;{DEAL};Hard", "Monday"),
        ('level\tseed\ttitle\nhard\t99\t"Mon\nday"', "Mon\nday"),
        (f"Monday: {DEAL} hard", "Monday"),
        (f'name,deal,level\nMonday,"{",".join(CARDS)}",hard', "Monday"),
        ('{"name": "Monday", "seed": 99, "level": "hard"}', "Monday"),
        ("99 hard", None),
        (f"{DEAL} hard", None),
    ],
)
def test_names_and_levels(text, name):
    assert [(entry.name, entry.deal, entry.level) for entry in entries(text)] == [(name, DEAL, "hard")]


@pytest.mark.parametrize(
    "bad",
    [
        str(OTHER)[:-3],
        str(OTHER).replace("c", "x").replace("d", "x"),
        "Kd 8h",
        "1O1",
        "-5",
        "1" * 21,
        "1.2E+19",
        "7 Monday",
        "Monday 7",
        '{"seed": 1,',
    ],
    ids=lambda text: text[:12],
)
def test_one_bad_entry_is_reported_with_its_line(bad):
    first, second, third = entries(f"99\n{bad}\n529\n")
    assert (first.deal, second.deal, third.deal) == (DEAL, None, THIRD)
    assert str(second.error).startswith("line 2")


def test_a_short_deal_does_not_borrow_the_apex_of_the_next():
    first, second = entries(f"{triangle(DEAL).replace(' Jd', '')}\n{triangle(OTHER)}")
    assert ("Jd is missing" in str(first.error), second.deal) == (True, OTHER)


def test_a_list_streams():
    class Endless(io.RawIOBase):
        def read(self, size):
            return f"{DEAL}\n".encode()

    assert [entry.deal for entry in islice(read_deals(Endless()), 100)] == [DEAL] * 100


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="cannot read the file"):
        list(read_deals(tmp_path / "absent.txt"))


NAMES = ["=1+1", "@home", "-3", "007", "Mar 3", "TRUE", "'quoted", 'a, "b"', "two\nlines", "Día ♠", "plain"]


@pytest.mark.parametrize("command", [("solve", "--json"), ("grade", "--json"), ("grade", "--csv")], ids=" ".join)
def test_our_own_output_reads_back(cli, command):
    pack = "\n".join(json.dumps({"name": name, "seed": 10**19 + seed}) for seed, name in enumerate(NAMES))
    written = cli(*command, "-", "--rules", "par", "--draw", "2", stdin=pack).out
    assert [(entry.name, entry.deal.seed - 10**19) for entry in entries(written)] == [
        (name, n) for n, name in enumerate(NAMES)
    ]
    again = cli(*command, "-", stdin=written)
    assert again.status == 0
    assert [entry.rules.draw for entry in entries(again.out)] == [2] * len(NAMES)


def test_a_name_in_csv_stays_text(cli):
    pack = "\n".join(json.dumps({"name": name, "seed": 1}) for name in NAMES)
    names = [
        row["name"]
        for row in csv.DictReader(io.StringIO(cli("grade", "-", "--csv", "--rules", "basic", stdin=pack).out))
    ]
    assert names == [f"'{name}" for name in NAMES[:7]] + NAMES[7:]


@pytest.mark.parametrize("name", ["a;=1+1", "a\t @b;-1", "a;'=1", 'a;"+1"', "=1;=2", "a;b"])
def test_no_part_of_a_name_is_a_formula_where_cells_are_split_otherwise(cli, name):
    sheet = cli("grade", "-", "--csv", "--rules", "basic", stdin=json.dumps({"name": name, "seed": 1})).out
    assert not any(cell.lstrip(' "').startswith(tuple("=+-@")) for cell in re.split("[;\t]", sheet.splitlines()[1]))
    assert [entry.name for entry in entries(sheet)] == [name]


def test_the_deals_that_show_draws_read_back(cli):
    found = [(entry.name, entry.deal) for entry in entries(cli("show", "--seeds", "10-15").out)]
    assert found == [(f"Seed {seed}", Deal.from_seed(seed)) for seed in range(10, 16)]
    assert Deal.parse(cli("show", "--deal", LINE).out) == DEAL


def mutated(luck, text):
    at = luck.randrange(len(text))
    junk = luck.choice(["", "", *" \n\t,;:#\"'{[-/=0179KxT?²٣♠\x00\u200b\ud800"])
    return text[:at] + junk + text[at + luck.choice([0, 1, 1, 3]) :]


def test_a_mutated_deal_is_the_same_deal_or_an_error():
    luck, refused = random.Random(13), 0
    for _ in range(cases(2500)):
        text = mutated(luck, luck.choice([*SPELLINGS.values(), *RANKS_ALONE.values()]))
        try:
            assert ranks(Deal.parse(text)) == ranks(DEAL), text
        except ParseError:
            refused += 1
    assert cases(500) < refused < cases(2200)


def test_a_mutated_list_never_loses_a_deal_without_a_word():
    luck = random.Random(14)
    lists = [LISTS[kind] for kind in ("numbered", "triangles", "triangles with no gap")]
    lists += ["name,deal\n" + "".join(f"n,{deal}\n" for deal in (DEAL, OTHER, THIRD))]
    lists += ["\n".join(json.dumps({"deal": str(deal)}) for deal in (DEAL, OTHER, THIRD))]
    for _ in range(cases(1000)):
        text = mutated(luck, luck.choice(lists))
        if "\x00" in text or "#" in text:
            continue
        try:
            found = entries(text)
        except ParseError:
            continue
        written_out = [entry.deal for entry in found if entry.deal and entry.deal.seed is None]
        assert set(written_out) <= {DEAL, OTHER, THIRD}, text
        assert len(written_out) == 3 or any(entry.error for entry in found), text


def test_sample_inputs(cli):
    inputs = DATA / "inputs"
    accepted, lists, refused = (sorted((inputs / kind).iterdir()) for kind in ("accepted", "lists", "refused"))
    assert all((accepted, lists, refused))
    for path in accepted:
        run = cli("solve", path, "--rules", "basic", "--json")
        deal, filled_in = Deal.parse(run.records[0]["deal"]), path.name == "ranks-only.txt"
        assert (run.status, ranks(deal), deal == DEAL, "suits were filled in" in run.err) == (
            0,
            ranks(DEAL),
            not filled_in,
            filled_in,
        )
    for path in lists:
        run, bad = cli("solve", path, "--rules", "basic", "--json"), path.name == "one-bad-line.txt"
        assert [Deal.parse(record["deal"]) for record in run.records] == (
            [DEAL, THIRD] if bad else [DEAL, OTHER, THIRD]
        )
        assert (run.status, "line 2" in run.err) == (2 * bad, bad)
    assert [record["name"] for record in cli("show", inputs / "lists" / "named.csv", "--json").records] == [
        "Día 1",
        "Día 2",
        "Día 3",
    ]
    causes = {
        "duplicate": "card 4 and as card 31",
        "empty": "empty",
        "pyramid-only": "stock is missing",
        "short": "5h is missing",
        "typo": "card 10: cannot read 'Xq'",
        "unknown-cards": "card 41: '??'",
    }
    for path in (inputs / "seed-lists").iterdir():
        run = cli("show", path, "--json")
        assert (run.status, [record["seed"] for record in run.records]) == (0, [101, 202, 303]), path
    for path in refused:
        run = cli("solve", path)
        assert (run.status, run.out) == (2, "")
        assert causes[path.stem] in run.err.replace(str(path), "")


@pytest.mark.parametrize(
    ("name", "seeds", "note"),
    [
        ("misspelt-header.csv", [7], "column 'levle'; if it means level"),
        ("other-label.csv", [7], "'grandmaster' is not one of our levels"),
        ("title-or-entry.txt", [202, 303], "skipped the title 'Monday 101'"),
    ],
)
def test_doubtful_inputs_get_a_note(cli, name, seeds, note):
    run = cli("grade", DATA / "inputs" / "doubtful" / name, "--rules", "microsoft", "--json")
    assert (run.status, [record["seed"] for record in run.records]) == (0, seeds)
    assert note in run.err


def test_other_orders(cli):
    def deal(name, *flags):
        run = cli("show", DATA / "inputs" / "orders" / name, "--json", *flags)
        return Deal.parse(run.records[0]["deal"]), run.err

    assert deal("stock-top-last.txt", "--stock-top-last") == (Deal.from_seed(7), "")
    assert ranks(deal("diagonals.txt", "--diagonals")[0]) == ranks(Deal.from_seed(7))
    assert ranks(deal("one-character-ranks.txt")[0]) == ranks(DEAL)
    assert Deal.parse(f"{TRIANGLE}\nStock (top last): {' '.join(CARDS[:27:-1])}") == DEAL
    assert Deal.parse(f"{TRIANGLE}\nStock, top first: {STOCK}", stock_top_last=True) == DEAL


@pytest.mark.parametrize(
    ("text", "seeds", "skipped"),
    [
        ("Game 1777\n202", [202], "Game 1777"),
        ("2026-03-01\n101", [101], "2026-03-01"),
        ("name,seed,\nMon,101,x", [101], "'column 3'"),
        ("name,seed\nMon,101\nTotal,", [101], "line 3: this row has no deal"),
        ('{"seed": 101, "levl": "hard"}', [101], "levl"),
        (f"First\nSecond\n{triangle(DEAL)}", [None], "First"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_skipped_is_reported(text, seeds, skipped):
    found = entries(text)
    assert [entry.deal.seed for entry in found] == seeds
    assert skipped in " ".join(note for entry in found for note in entry.notes)


def test_a_note_after_the_last_entry_of_a_pipe_is_a_warning():
    class Pipe(io.BytesIO):
        read1 = io.BytesIO.readline

        def seekable(self):
            return False

    with pytest.warns(UserWarning, match="line 3: this row has no deal"):
        assert len(list(read_deals(Pipe(b"name,seed\na,101\nthe end,\n")))) == 1


@pytest.mark.parametrize(
    "texts",
    [
        ("99", "1", "529"),
        (LINE, "Mon: 1", "529 hard"),
        ("name,seed\na,99", "b,1", "c,529"),
        ('{"seed": 99}', "[1]", "529"),
        (LINE, str(Position.start(OTHER, "basic")), str(Position.start(THIRD, "basic"))),
    ],
    ids=["seeds", "list", "sheet", "json", "tables"],
)
def test_a_slow_pipe_gets_each_answer_at_once(texts):
    words = [*SOLVER, "solve", "-", "--rules", "basic", "--json"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for text, deal in zip(texts, (DEAL, OTHER, THIRD), strict=True):
            print(text, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["deal"] == str(deal)
        process.stdin.close()
