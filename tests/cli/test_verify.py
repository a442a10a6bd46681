"""Packs from order to shipping: deals to order, records with solutions, and `solver verify`."""

import csv
import io
import json

import pytest

from plain_pyramid import played
from processes import in_threads
from references import DATA
from sampling import STANDARD_PRESETS
from solver import InputError
from solver.pyramid import (
    Deal,
    Move,
    Position,
    Verdict,
    View,
    cpsat,
    deals_of_level,
    explain,
    fewest_left,
    generate,
    grade,
    read_deal,
    read_deals,
    shortest_win,
    solve,
    verify,
)

PACKS = DATA / "inputs" / "packs"
VIEW = str(View.start(Deal.from_seed(99), "basic").play("5c+8c").reveal_from(Deal.from_seed(99)))
COMMANDS = {
    "solve": "solve --seeds 95-104",
    "score": "solve --seeds 95-104 --fewest-left --shortest",
    "reason": "solve --seeds 1-6 --rules basic --explain",
    "points": "solve --seeds 1-3 --rules microsoft --points",
    "target": "solve --seeds 1-3 --rules basic --points 100 --must-win",
    "cards": "solve --seeds 1-3 --rules basic --cards 4:3",
    "grade": "grade --seeds 1-30 --rules microsoft --solutions --bands 3",
    "blind": "grade --seeds 2-3 --rules basic --blind --shortest",
    "generate": "generate --level hard --count 3",
    "order": "generate --rules pysol-triangle --declines 1-2 --count 3 --solutions",
    "later": "solve --seed 99 --moves draw --fewest-left",
}
ONLY_JSON = {
    "show": "show --seed 99 --moves draw",
    "hint": "hint --seeds 98-99 --moves draw",
    "replay": "replay --seed 99 --rules basic --moves draw,draw,draw",
}


def as_lines(records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


@pytest.mark.parametrize(
    ("words", "form"),
    [(words, form) for words in COMMANDS.values() for form in ("--json", "--csv")]
    + [(words, "--json") for words in ONLY_JSON.values()],
)
def test_what_a_command_writes_passes(cli, words, form):
    run = cli("verify", "-", stdin=cli(*words.split(), form).out)
    assert (run.status, run.err) == (0, "")
    assert run.out.endswith(" true.\n")


def test_advice_passes_and_what_a_limit_cut_short_is_unchecked(cli):
    records = cli("hint", "--deal", VIEW, "--json").records + cli("grade", "--deal", VIEW, "--blind", "--json").records
    assert cli("verify", "-", stdin=as_lines(records)).status == 0
    assert cli("verify", "-", stdin=as_lines([records[0] | {"win": 0.5}])).status == 1
    cut_short = cli("solve", "--seeds", "1-3", "--fewest-left", "--time-limit", 0, "--json").out
    assert cli("verify", "-", stdin=cut_short).status == 3


@pytest.mark.parametrize(
    ("command", "seed", "claim", "change"),
    [
        ("solve", 99, "verdict", lambda _: "unwinnable"),
        ("solve", 98, "verdict", lambda _: "winnable"),
        ("solve", 99, "moves", lambda moves: moves[:-1]),
        ("solve", 99, "moves", lambda moves: moves[::-1]),
        ("solve", 99, "moves", lambda _: []),
        ("score", 98, "cards_left", lambda left: left + 1),
        ("score", 98, "best_moves", lambda moves: moves[:-1]),
        ("reason", 1, "reason", lambda reason: reason | {"cards": reason["cards"][1:]}),
        ("reason", 1, "reason", lambda reason: reason | {"cards": [*reason["cards"], "Jd"]}),
        ("points", 1, "points", lambda points: points + 5),
        ("target", 1, "reached", lambda reached: not reached),
        ("cards", 1, "count", lambda count: count + 1),
        ("grade", 2, "level", lambda _: "master"),
        ("grade", 2, "casual_odds", lambda odds: odds + 1e-4),
        ("grade", 2, "declines", lambda _: 99),
        ("grade", 2, "leeway", lambda leeway: leeway * 0.999),
        ("grade", 2, "shortest", lambda length: length - 1),
        ("grade", 2, "passes_used", lambda _: 4),
        ("grade", 2, "places", lambda places: [places[-1], *places[1:]]),
        ("grade", 2, "band", lambda band: 9 if band == 1 else 0),
        ("blind", 2, "blind_odds", lambda odds: odds * 2),
        ("show", 99, "cards_left", lambda left: left - 1),
        ("show", 99, "table", lambda _: str(Position.start(Deal.from_seed(99), "basic"))),
        ("hint", 99, "hint", lambda _: "Kd"),
        ("hint", 99, "best_score", lambda _: 3),
        ("replay", 99, "won", lambda _: True),
        ("replay", 99, "lost_at", lambda _: 1),
        ("replay", 99, "costs", lambda _: [1, 1, 1]),
    ],
)
def test_a_changed_claim_fails_and_names_its_record(cli, command, seed, claim, change):
    records = cli(*(COMMANDS | ONLY_JSON)[command].split(), "--json").records
    record = next(each for each in records if each["seed"] == seed)
    record[claim] = change(record[claim])
    run = cli("verify", "-", stdin=as_lines(records))
    assert run.status == 1
    assert f"Seed {seed} (standard input, line {records.index(record) + 1})" in run.err
    assert f"claim {claim}" in run.err or "claim minimal" in run.err


def test_a_false_claim_comes_with_the_true_value():
    (failure,) = verify(read_deal_of({"seed": 99, "rules": "microsoft", "shortest": 3})).failures
    assert failure == ("shortest", "false", "the claim shortest is false: it is 33, not 3")


def read_deal_of(record):
    return next(read_deals(io.StringIO(json.dumps(record))))


def test_any_valid_win_passes():
    deal = Deal.from_seed(99)
    lines = {grade(deal, "microsoft").moves, solve(deal, "microsoft").moves, shortest_win(deal, "microsoft").moves}
    assert len(lines) > 1
    for moves in lines:
        assert verify(read_deal_of({"seed": 99, "moves": list(map(str, moves))}), "microsoft").passed


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        ((PACKS / "misspelt-level.csv").read_text(encoding="utf-8"), 2, "unknown level 'hrad'"),
        ("99\n100\n", 2, "no claim was checked"),
        ("seed,rules,declines\n99,basic,many\n", 2, "cannot read the claim declines"),
        ("seed,level\n99,hard\n", 2, "names no rules"),
        ("seed,rules,level\n9x9,basic,hard\n99,basic,winnable\n", 2, "line 2"),
        ("Seed;Rules;Casual odds;Shortest\n2;draw-three;0,0%;3\n", 1, "shortest is false"),
        ("seed,rules,verdict\n99,basic,winnable\n99,basic,Winnable\n", 0, "is the same deal as Seed 99"),
    ],
)
def test_statuses(cli, text, status, words):
    run = cli("verify", "-", stdin=text)
    assert run.status == status
    assert words in run.err


def test_a_limit_leaves_a_claim_unchecked(cli):
    assert cli("verify", "-", "--rules", "basic", "--time-limit", 0, stdin="99 hard\n").status == 3


@pytest.mark.parametrize(
    "asked",
    [
        {"declines": (2, 3)},
        {"declines": 0, "length": (30, 36)},
        {"odds": (0.2, 0.4)},
        {"odds": 0},
        {"length": 40},
        {"level": "master", "declines": (0, 4), "length": (0, 45)},
    ],
    ids=str,
)
def test_deals_to_order_are_all_those_that_fit(asked):
    ranges = {
        name: each if isinstance(each, tuple) else (each, each) for name, each in asked.items() if name != "level"
    }
    level = asked.get("level", "winnable")
    asked = {name: asked[name] for name in ranges}
    seeds = generate("draw-three", level, 3, workers=1, **asked)

    def fits(found):
        figures = {"declines": found.declines, "odds": found.casual_odds, "length": len(found.shortest.moves)}
        return level in ("winnable", found.level) and all(
            low <= figures[name] <= high for name, (low, high) in ranges.items()
        )

    grades = [grade(Deal.from_seed(seed), "draw-three") for seed in range(1, seeds[-1] + 1)]
    assert seeds == [found.deal.seed for found in grades if found.declines is not None and fits(found)]
    assert seeds == generate("draw-three", level, 3, workers=3, **asked)
    assert seeds == [deal.seed for deal in deals_of_level("draw-three", level, range(1, seeds[-1] + 1), **asked)]


@pytest.mark.parametrize(
    "flags",
    [
        "--declines 3-2",
        "--odds 0.5-2",
        "--declines 1 --odds 0.1-0.2",
        "--level easy --declines 1",
        "--level hard --odds 50%-60%",
        "--level unwinnable --length 30-40",
        "--length 1-13",
        "--length 90-99",
        "--declines 30",
        "--declines 1.5",
        "--length many",
        "",
    ],
)
def test_a_range_that_no_deal_has_is_refused_at_once(cli, flags):
    run = cli("generate", "--rules", "basic", *flags.split())
    assert (run.status, run.out) == (2, "")


def test_a_rare_order_keeps_what_it_found(cli):
    run = cli("generate", "--rules", "basic", "--declines", 0, "--count", 99, "--give-up-after", 400)
    assert run.status == 3
    assert list(map(int, run.out.split())) == generate("basic", "winnable", len(run.out.split()), declines=0) != []


def test_a_solution_by_place_is_the_solution_by_card(cli):
    (record,) = cli(
        "generate", "--rules", "microsoft", "--length", "33-34", "--count", 1, "--solutions", "--json"
    ).records
    cards = record["deal"].split()
    assert [[cards[place] for place in move] for move in record["places"]] == [
        list(map(str, Move.parse(move).cards)) for move in record["moves"]
    ]
    assert played(Position.start(Deal.parse(record["deal"]), "microsoft"), record["moves"]).is_won
    assert (record["verdict"], record["shortest"]) == ("winnable", len(record["moves"]))


@pytest.mark.parametrize("command", ["solve", "grade --solutions", "generate --level winnable"])
def test_own_columns_are_carried(cli, command):
    text = "Date,seed,note\n2027-01-01,99,=1+1\n"
    words = *command.split(), "-", "--rules", "basic", "--keep", "date,note"
    run = cli(*words, "--json", stdin=text)
    assert (run.err, run.records[0]["date"], run.records[0]["note"]) == ("", "2027-01-01", "=1+1")
    (row,) = csv.DictReader(io.StringIO(cli(*words, "--csv", stdin=text).out))
    assert (row["date"], row["note"]) == ("2027-01-01", "'=1+1")
    assert cli(*words, "--keep", "seed", "--json", stdin=text).status == 2


def test_decks_of_numbers(cli):
    text = (PACKS / "numbers.txt").read_text(encoding="utf-8")
    assert "--numbers" in cli("solve", "-", stdin=text).err
    for way, start in ("by-suit", "Ks 6c Qs 6d"), ("by-rank", "Ks 2d Kh 5h"):
        first, _ = cli("show", "-", "--numbers", way, "--json", stdin=text).records
        assert first["deal"].startswith(start)
        from_one = [number + 1 for number in json.loads(text.splitlines()[0])]
        for other in (f"Monday: {from_one}", json.dumps({"deck": from_one}, indent=1)):
            assert str(read_deal(other, numbers=way).deal) == first["deal"]
    slip = cli("solve", "-", "--numbers", "by-suit", stdin=text.splitlines()[0].replace("51", "50"))
    assert (slip.status, slip.out) == (2, "")
    with pytest.raises(InputError, match="by-suit"):
        read_deal(text, numbers="suit")


def test_a_survey_has_a_row_for_each_set_of_rules(cli):
    words = "survey", "--seeds", "1-50", "--levels", "--scores"
    rows = list(csv.DictReader(io.StringIO(cli(*words, "--csv").out)))
    for row, record in zip(rows, cli(*words, "--json").records, strict=True):
        assert (row["rules"], float(row["interval_high"])) == (record["rules"], record["interval"][1])
        assert int(row["winnable"]) == int(row["left_0"]) == 50 - int(row["level_unwinnable"]) == record["winnable"]


def test_cpsat_finds_the_same_best_scores():
    pytest.importorskip("ortools")
    presets = [*STANDARD_PRESETS[:4], "pysol-pharaohs", "basic cells=1 layout=pyramid6"]
    starts = [
        next(
            start
            for seed in range(1, 99)
            if solve(start := Position.start(Deal.from_seed(seed), rules)).verdict is Verdict.UNWINNABLE
        )
        for rules in presets
    ]
    for start, best in zip(starts, in_threads(cpsat.fewest_left, starts), strict=True):
        assert best.proven
        assert best.cards_left == played(start, best.moves).cards_left == fewest_left(start).cards_left, start
    assert not cpsat.fewest_left(starts[0], time_limit=0).proven


def test_a_planted_false_reason_is_caught_by_cpsat(cli, monkeypatch):
    pytest.importorskip("ortools")
    words = "crosscheck", "--seed", 1, "--rules", "basic", "--fewest-left", "--explain", "--json"
    run = cli(*words)
    assert (run.status, run.records[0]["outcome"], run.records[0]["cpsat_cards_left"]) == (0, "agree", 14)
    assert cli("verify", "-", "--crosscheck", stdin=run.out).status == 0
    true = explain(Deal.from_seed(1), "basic")
    false = type(true)(true.position, true.cards[1:], True, ())
    monkeypatch.setattr("solver.pyramid._middle.cross_check.explain", lambda *_, **__: false)
    planted = cli(*words)
    assert (planted.status, planted.records[0]["outcome"]) == (1, "disagree")
    assert cli("verify", "-", stdin=planted.out).status == 1
