"""No entry, move, layout or column of a file is dropped or misread, however the file arrives."""

import io
import json
import math
import random
from collections import namedtuple

import pytest

from references import DATA
from sampling import cases
from solver import InputError, ParseError, SolverError
from solver.pyramid import Deal, Position, View, calibrate, read_deals, read_seed

INPUTS = DATA / "inputs"
DROPPED = INPUTS / "dropped"
BASIC = "--rules", "basic"
# Under basic.
WINNABLE, LOST = [99, 529], 1


def with_a_slip(luck, line):
    at = luck.randrange(len(line))
    return line[:at] + luck.choice(["", "x", " ", f"{line[at]}x", " very "]) + line[at + 1 :]


def sheets(luck):
    mark = luck.choice(",;\t")
    lines = [mark.join(row) for row in [("name", "seed", "level"), *(("Day", str(s), "winnable") for s in WINNABLE)]]
    false = mark.join(("Monday", str(LOST), "easy"))
    yield from ([*lines[:at], row, *lines[at:]] for at in range(4) for row in (false, with_a_slip(luck, false)))
    other = [mark.join(("seed", "level", "theme")), mark.join((str(LOST), "easy", "sea"))]
    yield from ([*lines, *other], [*other, *lines], ["Spring", false, *lines])


def lists(luck):
    lines = [f"Day: {seed} winnable" for seed in WINNABLE]
    false = luck.choice([f"Monday: {LOST} easy", f"{LOST} easy", f"Monday: {Deal.from_seed(LOST)} easy"])
    yield from ([*lines[:at], row, *lines[at:]] for at in range(3) for row in (false, with_a_slip(luck, false)))


def json_files(luck):
    true, false = [{"seed": seed, "level": "winnable"} for seed in WINNABLE], {"seed": LOST, "level": "easy"}
    key = luck.choice(["puzzles", "bonus", "seeds", "deals", "games", "history", "extra"])
    for at in range(3):
        records = [*true[:at], false, *true[at:]]
        yield from (list(map(json.dumps, records)), [json.dumps(records)], [json.dumps({"pack": records})])
        yield [with_a_slip(luck, json.dumps(each)) if each is false else json.dumps(each) for each in records]
    for hidden in (false, [false], {"first": false}, [[false]]):
        yield [json.dumps(true[0] | {key: hidden})]
        yield [json.dumps({"pack": true, key: hidden})]
        yield [json.dumps({"pack": [true[0] | {key: hidden}]})]
    yield [json.dumps(false | {"puzzles": true})]
    yield [json.dumps(true[0] | {luck.choice(["seeds", "puzzles", "deals"]): [LOST]})]


def tables(luck):
    true, false = [Deal.from_seed(seed).to_text() for seed in WINNABLE], Deal.from_seed(LOST).to_text()
    yield from ([*true[:at], each, *true[at:]] for at in range(3) for each in (false, with_a_slip(luck, false)))


@pytest.mark.parametrize("kind", [sheets, lists, json_files, tables])
def test_a_false_entry_fails_at_every_place(cli, kind):
    luck = random.Random(kind.__name__)
    for _ in range(cases(24)):
        for lines in kind(luck):
            run = cli("verify", "-", *BASIC, "--expect", "winnable", "--workers", 1, stdin="\n".join(lines))
            assert run.status in (1, 2), lines


class Pipe(io.BytesIO):
    """It pauses at random places, and after most lines."""

    def __init__(self, data, luck):
        super().__init__(data)
        self._luck = luck

    def read1(self, _):
        return self.readline() if self._luck.random() < 0.8 else self.read(self._luck.randint(1, 99))


def all_that_is_read(file, **options):
    found = []
    try:
        for entry in read_deals(file, notes=found.append, **options):
            found.append((entry.line, entry.name, entry.deal, entry.rules, entry.written, str(entry.error)))
    except SolverError as error:
        found.append(str(error))
    return found


def made_up_files(luck):
    deal, other = (Deal.from_seed(luck.randrange(10**6)) for _ in range(2))
    ranks = "\n".join(" ".join(str(card.rank) for card in row) for row in (*deal.rows, deal.stock))
    rows = "\n".join(str([card.rank for card in row]) for row in (*deal.rows, deal.stock))
    table = Position.start(deal, "microsoft").play("draw")
    yield from (ranks, rows, f"{ranks}\nRules: par\n\n{ranks}", f"Seed 7\n{deal.to_text()}\nRules: par")
    yield from (
        f"{deal}\n{other}\n{table}\n{table}",
        f"Mon\n{deal}\nTue\n{other}",
        f"Mon\n{deal}\nRules: par\nWaste: empty",
    )
    yield "\n".join(str(card.rank) for card in deal.cards)
    yield "\n".join(map(str, luck.sample(range(52), 52)))
    yield "\n".join(str(luck.choice([luck.randint(1, 13), luck.randrange(10**5)])) for _ in range(9))
    yield f"Seeds\nname,seed\na,5\nseed,name,rules\n{luck.randrange(99)},b,par"


def test_a_pause_in_a_pipe_changes_nothing():
    luck = random.Random(43)
    samples = [path.read_bytes() for path in sorted(INPUTS.glob("*/*"))]
    samples += [f"{text}\n".encode() for _ in range(cases(40)) for text in made_up_files(luck)]
    for data in samples:
        numbers = luck.choice([None, None, "by-suit"])
        whole = all_that_is_read(io.BytesIO(data), numbers=numbers)
        for _ in range(3):
            assert all_that_is_read(Pipe(data, luck), numbers=numbers) == whole, data


@pytest.mark.parametrize(
    ("line", "waits"), [("2", True), ("40", True), ("Seed 99", True), ("#2", False), ("99", False)]
)
def test_a_first_line_waits_only_if_it_may_be_part_of_a_table(line, waits):
    class Waits(io.BytesIO):
        def read1(self, _):
            if text := self.readline():
                return text
            raise TimeoutError

    entries = read_deals(Waits(f"{line}\n".encode()), notes=print)
    if waits:
        with pytest.raises(TimeoutError):
            next(entries)
    else:
        assert next(entries).seed == int(line.lstrip("#"))


@pytest.mark.parametrize(
    ("name", "seeds", "cause"),
    [
        ("row-above-header.csv", [99], "line 1: this row is above the header"),
        ("joined-sheets.csv", [1, 99], None),
        ("entry-as-title.txt", [99], "line 1: cannot read"),
        ("seed-over-pack.json", [], "two readings"),
        ("pandas-split.json", [], "no deal and no seed"),
        ("three-decimals.csv", [], "'99.000' has two readings, 99 and 99000"),
        ("bullets.txt", [99, 101], None),
        ("game-numbers.txt", [], "write the line as 'Game: 99'"),
        ("numpy-header.csv", [], "write that line as 'name,seed'"),
    ],
)
def test_the_samples(cli, name, seeds, cause):
    run = cli("solve", DROPPED / name, *BASIC, "--json")
    assert ([record["seed"] for record in run.records], run.status) == (seeds, 2 if cause else 0)
    assert (cause or "") in run.err


def test_a_title_that_may_be_an_entry_fails_under_strict(cli):
    text = "Monday 1\n99 winnable"
    assert [cli("verify", "-", *BASIC, *flags, stdin=text).status for flags in ([], ["--strict"])] == [0, 2]
    assert cli("verify", "-", *BASIC, "--strict", stdin="Made: 2027-01-05 12:30\nseed,level\n99,winnable").status == 0


def test_suits_that_are_numbers_are_filled_in(cli):
    run = cli("show", DROPPED / "suits-as-numbers.json", "--json")
    assert (Deal.parse(run.records[0]["deal"]).ranks, "suits were filled in" in run.err) == (
        Deal.from_seed(2).ranks,
        True,
    )


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("99.0", 99),
        ("99.0000", 99),
        ("1.234", 1234),
        ("1,000", 1000),
        ("1.000.000", 10**6),
        ("1,234.00", 1234),
        ("99.000", None),
        ("9.5", None),
    ],
)
def test_seeds_and_counts_are_read_in_one_way(cli, text, number):
    run = cli("calibrate", "-", *BASIC, "--json", stdin=f'seed,attempts,wins\n99,"{text}",0')
    assert [record["attempts"] for record in run.records] == ([number] if number else [])
    if number:
        assert read_seed(text) == number
    else:
        with pytest.raises(ParseError):
            read_seed(text)


@pytest.mark.parametrize("text", [(DROPPED / "thousands.csv").read_text(), "seed;attempts;wins\n1;2,000;5"])
def test_a_count_with_two_readings_is_refused(cli, text):
    run = cli("calibrate", "-", *BASIC, stdin=text)
    assert (run.status, run.out, "two readings, 2 and 2000" in run.err) == (2, "", True)


def test_a_time_is_not_taken_for_attempts(cli):
    run = cli("calibrate", DROPPED / "played-is-a-time.csv", "--rules", "microsoft")
    assert ("3 attempts at 3 deals" in run.out, "'won' says whether it was won" in run.out) == (True, True)
    run = cli("calibrate", "-", *BASIC, stdin="seed,plays,won\n99,5,2")
    assert "The attempts were read from 'plays', and the wins from 'won'." in run.out


@pytest.mark.parametrize("command", ["calibrate", "solve", "grade", "verify"])
def test_a_missing_key_null_and_nan_mean_the_same(cli, command):
    records = [json.loads(line) for line in (DROPPED / "null-keys-left-out.jsonl").read_text().splitlines()]
    others = [{"seed": 5, "won": True, "rules": "microsoft", "passes": 1, "waste": [], "game_number": 5, "note": "x"}]
    for pack in (records, records[::2], [*records[2:], *others], [{"game_number": 7, "won": True}, *others]):
        keys = [key for record in pack for key in record]
        runs = [
            cli(command, "-", "--rules", "microsoft", stdin="\n".join(json.dumps(blank | each) for each in pack))
            for blank in ({}, dict.fromkeys(keys), dict.fromkeys(keys, math.nan))
        ]
        assert runs[0] == runs[1] == runs[2]


def test_calibrate_reads_a_frame_as_the_command_reads_its_sheet(cli):
    row = namedtuple("Pandas", "Index name seed rules Layout attempts wins")
    rows = [
        row(0, "a", 12.0, "microsoft", "pyramid4", 20, 19),
        row(1, math.nan, 5.0, math.nan, math.nan, 20, 9),
        row(2, "total", math.nan, math.nan, math.nan, 40, 28),
    ]
    text = "\n".join(",".join(map(str, each[1:])).replace("nan", "") for each in (row._fields, *rows))
    (record,) = cli("calibrate", "-", "--rules", "microsoft", "--json", stdin=text).records
    assert calibrate(rows, "microsoft").to_dict() == record
    assert record["layouts"] == ["pyramid4", "pyramid7"]
    assert calibrate([{"seed": 5, "won": won} for won in (True, False)], "microsoft").attempts == 2
    with pytest.raises(InputError, match=r"row 1 .*under microsoft .*, and the rules given are par"):
        calibrate(rows, "par")
    own = [{"seed": 7001, "deal": Deal.from_seed(5), "attempts": 9, "wins": 1}]
    assert calibrate(own, "microsoft", keep="seed").deals == 1


def test_moves_may_be_places(cli):
    (record,) = cli("hint", DROPPED / "moves-as-places.json", "--json").records
    assert (record["hint"], record["hint_places"], record["moves"]) == ("5c+8s", [24, 30], ["draw", "draw"])
    (win,) = cli("grade", "--seed", 99, *BASIC, "--solutions", "--json").records
    for moves in (win["places"], [*win["moves"][:5], *win["places"][5:]], json.dumps(win["places"])):
        text = json.dumps({"seed": 99, "rules": "basic", "moves": moves})
        assert (cli("replay", "-", stdin=text).status, cli("verify", "-", stdin=text).status) == (0, 0)
    for moves, made in (([[]], 1), ([], 0), ("[]", 0)):
        text = json.dumps({"seed": 99, "rules": "basic", "moves": moves})
        assert len(cli("hint", "-", "--json", stdin=text).records[0]["moves"]) == made
    for moves in ([[52]], [[1, 2, 3]], [None], [[0.5]], [{}]):
        assert cli("hint", "-", stdin=json.dumps({"seed": 99, "rules": "basic", "moves": moves})).status == 2, moves


def test_a_hint_says_what_it_knows(cli):
    words = "hint", "--seed", 99, "--rules", "microsoft", "--face-down", "--moves", "5c+8c draw", "--samples", 20
    assert "with every card known" in cli(*words).out
    run = cli(*words, "--as-seen", "--json")
    view = View.start(99, "microsoft face_down=yes").play("5c+8c").reveal_from(99).play("draw").reveal_from(99)
    (plain,) = cli("hint", "--deal", view, "--samples", 20, "--json").records
    assert (run.records[0]["table"], run.records[0]["outlooks"]) == (str(view), plain["outlooks"])
    assert cli("verify", "-", stdin=run.out).status == 0
    table = Position.start(99, "basic").play("draw")
    assert "does not say which cards were seen" in cli("hint", "--deal", table, "--as-seen").err


@pytest.mark.parametrize("flags", ["", "--json", "--csv", "--solutions", "--ramp 1-1 --count 1"])
def test_a_rows_layout_stays_with_it(cli, flags):
    rules = "--rules", "microsoft"
    made = cli("generate", DROPPED / "row-with-layout.csv", *rules, "--level", "winnable", *flags.split()).out
    (record,) = cli("solve", "-", *rules, "--json", stdin=made).records
    assert (record["verdict"], record["rules"].endswith("layout=pyramid4")) == ("winnable", True)
    assert [cli("verify", "-", "--rules", each, stdin=made).status for each in ("microsoft", "par")] == [0, 2]


def test_a_later_rows_layout_stays_with_it_too(cli):
    text = '{"seed": 1}\n{"seed": 12, "layout": "pyramid4"}'
    made = cli("generate", "-", "--rules", "microsoft", "--level", "winnable", stdin=text).out
    assert [entry.rules.layout for entry in read_deals(io.StringIO(made))] == ["pyramid7", "pyramid4"]


def test_only_the_merged_rules_need_be_a_game(cli, tmp_path):
    (record,) = cli("solve", "-", "--no-stock-playable", "--json", stdin="Rules: microsoft\n1").records
    assert "passes=3 stock_playable=no" in record["rules"]
    (path := tmp_path / "layout.txt").write_text("piles4x2")
    assert cli("solve", "--seed", 1, "--rules", "par", "--layout-file", path).status == 0
    assert cli("solve", "-", *BASIC, "--goal", "all", stdin="seed,layout\n1,piles4x2").status == 0
    run = cli("solve", "-", *BASIC, "--json", stdin="seed,layout\n1,piles4x2\n2,")
    assert (run.status, len(run.records), "line 2: the layout piles4x2 is only a reserve" in run.err) == (2, 1, True)


def test_a_column_that_is_kept_is_not_checked(cli):
    words = "--rules", "microsoft", "--keep", "points"
    made = cli("generate", DROPPED / "own-points.csv", "--level", "winnable", *words).out
    assert [cli("verify", "-", *flags, stdin=made).status for flags in (words, words[:2])] == [0, 1]


@pytest.mark.parametrize(
    "claim", [{"won": False}, {"outcome": "agree"}, {"minimal": False}, {"hint_places": []}], ids=str
)
def test_a_claim_about_nothing_does_not_pass(cli, claim):
    assert cli("verify", "-", *BASIC, stdin=json.dumps({"seed": 99} | claim)).status == 2


def test_replay_reviews_a_saved_game(cli, tmp_path):
    cli("play", "--seed", 99, *BASIC, "--moves", "draw x3", stdin=f"save {tmp_path / 'game'}\n")
    run = cli("replay", tmp_path / "game", "--json")
    assert (run.status, run.err) == (1, "")
    assert run.records == cli("replay", "--seed", 99, *BASIC, "--moves", "draw x3", "--json").records


def test_rules_are_not_labelled_by_a_preset_that_they_contradict(cli):
    out = cli("solve", "--seed", 1, "--rules", "microsoft", "--passes", "unlimited", "--no-stock-playable").out
    assert "microsoft passes=unlimited stock_playable=no: " in out
