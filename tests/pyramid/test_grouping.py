"""Where one entry ends and the next begins, and what becomes of an entry in doubt."""

import io
import json
import random
import subprocess

import pytest

from processes import SOLVER
from references import DATA
from sampling import mid_game, played_at_random
from solver import ParseError, SolverError
from solver.pyramid import Deal, Position, Rules, View, read_deals, solve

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
    """The lines of the pyramid, and of each labelled part, in any order. Piles are wrapped at any width."""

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
    luck.shuffle(parts)
    return parts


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


def test_rules_go_with_the_entry_that_they_touch():
    deals = [Deal.from_seed(seed) for seed in range(1, 200)]
    for before in (True, False):
        entries = [[str(deal), f"Rules: {'par' if deal.seed % 100 else 'microsoft'}"] for deal in deals]
        text = "\n\n".join("\n".join(entry[::-1] if before else entry) for entry in entries)
        assert [each.rules.name for each in read(text)] == ["par" if deal.seed % 100 else "microsoft" for deal in deals]
    assert [each.rules.name for each in read("Seed 99\nRules: par\n\n101\n\nRules: basic\n#5")] == [
        "par",
        "par",
        "basic",
    ]


def garbled(luck, line):
    """One slip, of a kind that cannot turn a value into another."""
    at = luck.choice([at for at, letter in enumerate(line) if letter.isalpha() or letter == ":"] or [0])
    return line[:at] + luck.choice(["x", "z", "xx", f"{line[at]}z"]) + line[at + 1 :]


def test_a_table_with_a_garbled_line_is_the_same_position_or_has_no_answer():
    luck, refused = random.Random(32), 0
    for _ in range(400):
        positions = [some_position(luck) for _ in range(luck.choice([1, 1, 3]))]
        tables = [parts_of(luck, position) for position in positions]
        part = luck.choice([part for part in luck.choice(tables) if ":" in part[0]])
        at = luck.choice([0, luck.randrange(len(part))])
        part[at] = garbled(luck, part[at])
        text = "\n".join(spaced(luck, parts) for parts in tables)
        answered = [each for each in read(text) if isinstance(each, Position)]
        assert set(answered) <= set(positions), text
        refused += len(answered) < len(positions)
    assert refused > 350


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("left: 2", "left: 2\nRules: microsft", "line 11: unknown rules 'microsft'"),
        ("left: 2", "left: 2\nRulez: microsoft", "line 11: cannot read 'Rulez: microsoft'"),
        ("Recycles left: 2", "Recycles left: two", "cannot read the count after 'Recycles left' on line 10"),
        ("Recycles left: 2", "Recyles left: 0", "line 10: cannot read 'Recyles left: 0'"),
        ("Recycles left: 2", "Lives: 0", "'Lives' on line 10 is no pile"),
        ("left: 2", "left: 2\nRecycles left: 1", "given twice"),
        ("Waste, top first", "Waste (newest first)", "cannot tell the order from 'Waste .newest first'"),
        ("Stock, top first", "Reversed stock", "'Reversed' on line 8"),
        ("Stock, top first", "top last\nStock", "which pile 'top last' is about"),
        ("Stock, top first", "and then\nStock", "line 8: cannot read 'and then'"),
        ("Stock, top first", "101\nStock", "line 8: cannot read '101'"),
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


def test_titles_and_comments_between_entries_are_skipped(cli):
    run = cli(
        "show", "-", "--rules", "microsoft", "--json", stdin=f"Pack\nFirst\n{SHOWN}Score: 120\n# x\nSecond\n{SHOWN}Bye"
    )
    assert (run.status, [each["name"] for each in run.records]) == (0, ["First", "Second"])
    assert all(f"skipped '{title}'" in run.err for title in ("Pack", "Score: 120", "Bye"))


def test_a_line_that_comes_after_its_entry_was_answered_is_an_error():
    words = [*SOLVER, "solve", "-", "--json", "--rules", "microsoft"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(words, text=True, **pipes) as process:
        print(DEAL, file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["deal"] == str(DEAL)
        out, err = process.communicate("Recycles left: 0\n101\n")
    assert (process.returncode, [json.loads(line)["seed"] for line in out.splitlines()]) == (2, [101])
    assert "line 2: this belongs to the entry on line 1, which was answered without it" in err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_where_the_bytes_are_cut_changes_nothing(encoding):
    class Drip(io.BytesIO):
        def read1(self, _):
            return self.read(luck.randint(1, 9))

    luck, text = random.Random(33), f"Día 1\n{SHOWN}\n{DEAL}\n".replace("\n", "\r\n").encode(encoding)
    for _ in range(10):
        found = [(entry.line, entry.name, entry.position("microsoft")) for entry in read_deals(Drip(text))]
        assert found == [(2, "Día 1", *read(SHOWN)), (13, None, *read(str(DEAL)))]


@pytest.mark.parametrize(
    "form", ["{suit}\t{rank}", "{rank},{name}", "{name};{letter}", "{letter} {suit}", "{rank},z{suit}"]
)
def test_a_card_to_a_line_is_never_a_list_of_seeds(form):
    names = {"c": "Clubs", "d": "Diamonds", "h": "Hearts", "s": "Spades"}
    text = "\n".join(form.format(**card._asdict(), name=names[card.suit], letter=str(card)[0]) for card in DEAL.cards)
    (found,) = read(text)
    assert "two readings" in str(found) if "z" in form else found.deal == DEAL
    assert [each.deal.seed for each in read("b,2\nc,3\nd,4\ne,5")] == [2, 3, 4, 5]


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
    assert (entry("seed-over-view.txt").view("basic"), entry("seed-over-view.txt").seed) == (
        View.start(DEAL, "basic"),
        99,
    )
    cards = json.loads((INPUTS / "one-entry" / "card-objects.json").read_text())["deck"]
    assert entry("card-objects.json").deal == Deal.parse(json.dumps(cards, indent=1)) == Deal.parse(str(cards)) == DEAL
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
