"""`solver verify` exits 0 only if everything that could be a claim was checked, and is true."""

import json
import random

import pytest

from references import DATA
from solver.pyramid import Deal, View
from solver.pyramid._game.fields import FIELDS

INPUTS = DATA / "inputs"
DEAL = Deal.from_seed(99)
COMMANDS = [
    ["solve", "--seeds", "98-99", "--fewest-left", "--explain"],
    ["solve", "--seed", "1", "--rules", "microsoft", "--points", "300"],
    ["solve", "--seed", "1", "--rules", "basic", "--cards", "4"],
    [
        "grade",
        "--seeds",
        "1-2",
        "--rules",
        "microsoft",
        "--solutions",
        "--blind",
        "--player",
        "regular",
        "--expect",
        "winnable",
    ],
    ["show", "--seed", "99", "--moves", "draw"],
    ["hint", "--seeds", "98-99", "--moves", "draw"],
    ["replay", "--seed", "99", "--rules", "basic", "--moves", "draw,draw,draw,Kd"],
    *(["hint", "--deal", str(View.start(DEAL, rules)), "--samples", 20] for rules in ("basic", "par")),
    ["crosscheck", "--seed", "1", "--rules", "basic", "--fewest-left", "--explain"],
]
# No command writes these, so a record is given them.
ADDED = {"winnable": True, "band": 1}
NAMES = ["Ann", "Max", "Total", "Sum", "count", "mean", "par", "Shortest", "# x", ""]


def as_lines(records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


def false_value(luck, field, value):
    """Another value of the field's kind."""
    if field.kind in ("verdict", "level"):
        return "winnable" if "unwinnable" in str(value) else "unwinnable"
    if field.kind == "whole":
        return 0 if field.name == "band" else (value or 0) + luck.randint(1, 9)
    if field.kind == "number":
        return value + luck.choice([1e-4, 0.1])
    if field.kind == "switch":
        return not value
    if field.kind in ("moves", "places", "wholes", "outlooks") or isinstance(value, list):
        return value[:-1] if value else [[1]] if field.kind == "places" else ["draw"]
    if field.kind == "reason":
        key = luck.choice(["cards", "sentence"])
        return (value or {"cards": ["Kd"]}) | {key: value[key][1:] if value else "Kd"}
    return {"move": "Kd", "limit": "time"}.get(field.kind) or {"seed": 12345, "deal": str(Deal.from_seed(7))}.get(
        field.name, "disagree"
    )


def test_a_record_with_any_one_field_false_never_passes(cli):
    pytest.importorskip("ortools")
    luck, tried = random.Random(28), set()
    records = [record for words in COMMANDS for record in cli(*words, "--json").records]
    records.append({"seed": 99, "rules": "basic", **ADDED})
    run = cli("verify", "-", stdin=as_lines(records))
    assert run.status == 0, run.err
    for record in records:
        for field in (FIELDS[name] for name in record):
            if (
                field.role == "claim"
                or field.check
                or (field.name in ("seed", "deal") and {"seed", "deal"} <= record.keys())
            ):
                value = 12345 if field.name == "seed" else false_value(luck, field, record[field.name])
                false = record | {"name": luck.choice(NAMES), field.name: value}
                for pack in ([false], [records[-1], false | {"limit": "time"}]):
                    assert cli("verify", "-", stdin=as_lines(pack)).status, pack
                tried.add(field.name)
    inside_others = {"reason_cards", "minimal", "expected_left"}
    assert {name for name, field in FIELDS.items() if field.role == "claim"} - inside_others <= tried


def test_every_claim_has_a_check():
    assert all(field.work or field.check for field in FIELDS.values() if field.role == "claim")


FALSE_PACKS = {
    "false-packs/blind-odds-of-another-table.jsonl": (2, "only on the standard table"),
    "false-packs/column-twice.csv": (2, "comes twice"),
    "false-packs/length-odds.csv": (1, "claim shortest is false"),
    "false-packs/limit.jsonl": (1, "is false"),
    "false-packs/minimal-of-nothing.jsonl": (2, "about a reason, and the record has none"),
    "false-packs/named-list.txt --rules microsoft": (1, "claim level is false"),
    "false-packs/second-list.json": (2, "is a second list"),
    "false-packs/seed-x.jsonl": (2, "cannot read 'x' as a seed"),
    "false-packs/suits-vs-seed.jsonl": (1, "not those of the seed"),
    "dropped/row-above-header.csv --rules basic": (2, "line 1: this row is above the header"),
    "dropped/joined-sheets.csv --rules basic": (1, "it is unwinnable, not easy"),
    "dropped/entry-as-title.txt --rules basic": (2, "line 1: cannot read 'Monday: 1 very hard'"),
    "dropped/seed-over-pack.json": (2, "its own deal or seed and the entries under 'puzzles'"),
    "dropped/reason-of-a-win.json": (1, "can be won, so it has no reason"),
    "dropped/won-false.json": (1, "claim won is false"),
}


@pytest.mark.parametrize(("words", "expected"), FALSE_PACKS.items(), ids=FALSE_PACKS)
def test_a_false_pack_fails(cli, words, expected):
    (name, *flags), (status, cause) = words.split(), expected
    run = cli("verify", INPUTS / name, *flags)
    assert (run.status, cause in run.err) == (status, True), run.err


def test_each_false_pack_has_its_cause():
    names = {words.split()[0] for words in FALSE_PACKS}
    assert {f"false-packs/{path.name}" for path in (INPUTS / "false-packs").iterdir()} <= names


@pytest.mark.parametrize(
    "path",
    [*sorted((INPUTS / "true-packs").iterdir()), *sorted(DATA.glob("released/*/pack.[cj]*"))],
    ids=lambda path: path.name,
)
def test_a_true_pack_passes(cli, path):
    assert cli("verify", path).status == 0


@pytest.mark.parametrize(
    ("more", "status", "words"),
    [
        ({"declnes": 7}, 2, "may be a slip for declines"),
        ({"Level": "hard"}, 2, "comes twice"),
        ({"difficulty": "easy"}, 1, "level is false"),
        ({"difficulty": 3, "country": "US", "notes": "fun"}, 0, "skipped the key 'country'"),
        ({"meta": {"shortest": 3}}, 2, "holds the claim 'shortest'"),
        ({"result": "unwinnable"}, 2, "holds a verdict"),
        ({"limit": "time"}, 3, "cut its own search short"),
        ({"limit": "time", "best_score": 3}, 1, "best_score is false"),
        ({"verdict": "unknown"}, 3, "leaves it unknown"),
        ({"seed": 1e19, "deal": str(DEAL)}, 1, "not those of the seed"),
    ],
    ids=str,
)
def test_what_may_be_a_claim_is_never_passed_over(cli, more, status, words):
    run = cli("verify", "-", stdin=json.dumps({"seed": 99, "rules": "basic", "level": "hard"} | more))
    assert (run.status, words in run.err) == (status, True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"deal,verdict\n{DEAL},winnable\n{str(DEAL).translate(str.maketrans('cdhs', 'dcsh'))},winnable", "same deal"),
        ("seed,verdict\n99,winnable\n98,", "makes no claim"),
        ("seed,verdict,theme\n99,winnable,sea", "'theme'"),
    ],
)
def test_strict_fails_on_what_otherwise_gets_a_note(cli, text, words):
    for flags, status in (([], 0), (["--strict"], 1), (["--strict", "--keep", "Theme"], int("theme" not in text))):
        run = cli("verify", "-", "--rules", "basic", *flags, stdin=text)
        assert (run.status, words in run.err) == (status, bool(status or not flags))


def test_each_note_comes_once_with_a_count(cli):
    records = [{"seed": seed, "theme": "sea"} for seed in range(50)] + [{"seed": 99, "verdict": "winnable"}] * 9
    notes = cli("verify", "-", "--rules", "basic", stdin=as_lines(records)).err.splitlines()
    assert sorted(note.rpartition("(")[2] for note in notes) == ["50 such)", "50 such)", "8 such)"]


def test_bands_are_checked_for_each_file_apart(cli, tmp_path):
    for first in (1, 40):
        pack = cli(
            "grade", "--seeds", f"{first}-{first + 30}", "--rules", "microsoft", "--bands", first % 7 + 2, "--json"
        )
        (tmp_path / str(first)).write_text(pack.out)
    assert cli("verify", *tmp_path.iterdir()).status == 0
    assert cli("verify", "-", stdin="".join(path.read_text() for path in tmp_path.iterdir())).status == 1


def test_blind_odds_say_which_rules_they_are_for(cli):
    (record,) = cli("grade", "--seed", 2, "--rules", "microsoft", "--blind", "--json").records
    assert (record["rules"], record["blind_odds_rules"], round(record["blind_odds"], 6)) == (
        "microsoft",
        "basic",
        0.008173,
    )


@pytest.mark.parametrize("name", ["Max", "Total", "Sum", "average"])
def test_no_row_is_skipped_for_its_name(cli, name):
    text = f"name,seed,verdict\nAnn,99,winnable\n{name},100,winnable"
    assert cli("verify", "-", "--rules", "basic", stdin=text).status == 1
    assert [each["name"] for each in cli("solve", "-", "--rules", "basic", "--json", stdin=text).records][1] == name


@pytest.mark.parametrize(("claim", "flags", "status"), [("", [], 0), ("", ["--strict"], 1), ("winnable", [], 2)])
def test_a_row_with_no_deal(cli, claim, flags, status):
    text = f"name,seed,verdict\nAnn,99,winnable\nTotal,,{claim}"
    assert cli("verify", "-", "--rules", "basic", *flags, stdin=text).status == status
    run = cli("solve", "-", "--rules", "basic", "--json", stdin=text)
    assert (run.status, len(run.records), "line 3: this row has no deal" in run.err) == (0, 1, True)


@pytest.mark.parametrize(
    ("claims", "status"),
    [
        ({"rank": "4", "target": 4, "reached": True}, 1),
        ({"rank": "4", "target": 4, "reached": False}, 0),
        ({"rank": "4", "target": 4, "points": 5}, 2),
        ({"rank": "4", "scoring": "removal=1", "target": 1, "reached": True}, 2),
        ({"rank": "4", "moves": ["draw"]}, 1),
        ({"seed": 99, "level": "unknown", "limit": "time", "verdict": "winnable", "moves": ["draw"]}, 1),
        ({"seed": 99, "verdict": "unknown", "limit": "time", "moves": ["draw"]}, 1),
        ({"seed": 99, "verdict": "unknown", "limit": "time", "moves": []}, 3),
        ({"level": "unknown", "limit": "time"}, 3),
        ({"seed": 99, "shortest": 34, "length": 3}, 1),
        ({"moves": [], "solution": ["draw"]}, 2),
    ],
    ids=str,
)
def test_a_claim_is_judged_by_its_own_question_and_limit(cli, claims, status):
    assert cli("verify", "-", stdin=json.dumps({"seed": 1, "rules": "basic"} | claims)).status == status
