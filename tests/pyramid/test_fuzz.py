"""Drops, repeats, swaps and garbles the words and lines of good files. No change may go by in silence."""

import io
import json
import random
import re
from contextlib import suppress

import pytest

from sampling import played_at_random
from solver import ParseError, SolverError
from solver.pyramid import Deal, Position, read_deals

DEALS = [Deal.from_seed(seed) for seed in (99, 101, 529)]
CARD = re.compile("[2-9ATJQK][cdhs](?![a-z])")


def changed(luck, text):
    between = luck.choice(" \n")
    parts = text.split(between) if between == "\n" else re.findall(r"\S+\s*", text)
    at, other = luck.randrange(len(parts)), luck.randrange(len(parts))
    match luck.randrange(4):
        case 0:
            del parts[at]
        case 1:
            parts.insert(at, parts[at])
        case 2:
            parts[at], parts[other] = parts[other], parts[at]
        case 3:
            cut = luck.randrange(len(parts[at]) + 1)
            parts[at] = parts[at][:cut] + luck.choice("xzO?!") + parts[at][cut + luck.randrange(2) :]
    return between.strip(" ").join(parts)


def read_in_silence(text):
    """The positions, or None after any refusal or note."""
    notes = []
    with suppress(ParseError):
        entries = list(read_deals(io.StringIO(text), notes=notes.append))
        positions = [entry.position("microsoft", notes=notes.append) for entry in entries]
        return None if notes or any(entry.note for entry in entries) else positions


def cards_of(position):
    return [str(card) for pile in (*position.rows, position.stock, position.waste[::-1]) for card in pile if card]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(map(str, DEALS)),
        "\n\n".join(deal.to_text() for deal in DEALS),
        "name,deal\n" + "\n".join(f"Day,{deal}" for deal in DEALS),
        "\n".join(json.dumps({"deal": str(deal)}) for deal in DEALS),
    ],
    ids=["lines", "triangles", "csv", "json"],
)
def test_deals(text):
    luck, silent = random.Random(21), 0
    for _ in range(300):
        text_now = changed(luck, text)
        if (positions := read_in_silence(text_now)) is not None:
            silent += 1
            labelled_first = re.search(r"(?s)(^|\n\n)Stock:", text_now)
            said, read = CARD.findall(text_now), [card for position in positions for card in cards_of(position)]
            assert sorted(said) == sorted(read) if labelled_first else said == read, text_now
    assert 10 < silent < 200


@pytest.mark.parametrize("text", ["#ms101\nGame #202\n303\nMonday: 404", "name,seed\nMon,101\nTue,202\nWed,303"])
def test_seeds(text):
    luck, silent = random.Random(22), 0
    for _ in range(400):
        text_now = changed(luck, text)
        if (positions := read_in_silence(text_now)) is not None:
            silent += 1
            said = [int(numbers[-1]) for line in text_now.splitlines() if (numbers := re.findall("[0-9]+", line))]
            assert [position.deal.seed for position in positions] == said, text_now
    assert 40 < silent < 350


def test_tables():
    luck, silent = random.Random(23), 0
    tables = [str(played_at_random(luck, "microsoft")[0]) for _ in range(12)]
    for _ in range(1200):
        text = changed(luck, luck.choice(tables))
        if (positions := read_in_silence(text)) is None:
            continue
        silent += 1
        (position,) = positions
        for name, pile in (("Stock", position.stock), ("Waste", position.waste[::-1])):
            said = CARD.findall(" ".join(re.findall(rf"{name}[^:]*:[^SWRC]*", text)))
            assert [card for card in said if card in map(str, pile)] == list(map(str, pile)) or name not in text, text
        assert sorted(CARD.findall(text)) == sorted(cards_of(position)), text
        assert f"left: {position.recycles_left}" in text or position.is_start, text
    assert 40 < silent < 600


def test_moves():
    luck, silent = random.Random(24), 0
    for _ in range(30):
        end, moves = played_at_random(luck, "microsoft", 25)
        start = Position.start(end.deal, end.rules)
        for _ in range(15):
            text = changed(luck, "\n".join(["Draw", *start.describe(moves)][bool(moves) :]))
            with suppress(SolverError):
                made = [move for move, _ in start.follow(text)]
                silent += 1
                named = CARD.findall(re.sub(r"\S+\s+tops", "", text))
                assert sorted(str(card) for move in made for card in move.cards) == sorted(named), text
    assert 20 < silent < 300


def kinds_of_file(deals):
    """The lines of a file of each kind."""
    records = [{"name": f"day{'abc'[at]}", "seed": deal.seed} for at, deal in enumerate(deals)]
    return {
        "seeds": [f"{each['name']}: {each['seed']}" for each in records],
        "deals": list(map(str, deals)),
        "sheet": ["name, seed", *(f"{each['name']}, {each['seed']}" for each in records)],
        "sheet of deals": ["name, deal", *(f"day, {deal}" for deal in deals)],
        "json": list(map(json.dumps, records)),
        "pack": json.dumps({"deals": list(map(str, deals))}, indent=1).split("\n"),
        "triangles": "\n".join(f"Next\n{deal.to_text()}" for deal in deals).split("\n"),
    }


def with_one_change(luck, lines):
    """One line or word is inserted, deleted, or swapped with the next."""
    rows = [line.split(" ") for line in lines]
    is_a_word = luck.random() < 0.6
    items = luck.choice(rows) if is_a_word else rows
    new = luck.choice(["Version: 2", "hello", "7", "Kd", "Cells: 1", "Rules: par", "# note", "Total", "Waste: 4h"])
    at = luck.randrange(len(items))
    match luck.randrange(3):
        case 0:
            items.insert(at, luck.choice([new, luck.choice(items)]) if is_a_word else [new])
        case 1:
            del items[at]
        case 2:
            items[at : at + 2] = items[at : at + 2][::-1]
    return "\n".join(map(" ".join, rows))


@pytest.mark.parametrize("kind", kinds_of_file(DEALS))
def test_a_changed_file_gets_an_error_or_the_answer_that_it_asks_for(kind):
    luck, clean = random.Random(kind), 0
    for _ in range(250):
        deals = [Deal.from_seed(luck.randrange(1000, 30000)) for _ in range(3)]
        text = with_one_change(luck, kinds_of_file(deals)[kind])
        said = re.sub("(?m)# .*", "", text)
        notes, entries, has_an_error = [], [], False
        try:
            entries.extend(read_deals(io.StringIO(text), notes=notes.append))
        except ParseError:
            has_an_error = True
        answered = [entry for entry in entries if entry.deal]
        # One cell holds one seed, whose digits may be grouped.
        cards, numbers = " ".join(CARD.findall(said)), re.findall(r"\d+", f"{said} {said.replace(' ', '')}")
        for entry in answered:
            assert str(entry.deal) in cards if entry.seed is None else str(entry.seed) in numbers, text
            assert entry.rules is None or "Rules: par" in text, text
        if not (has_an_error or notes or len(answered) < len(entries) or any(entry.note for entry in entries)):
            clean += 1
            # Nothing that looks like an entry is passed over in silence.
            seeds = [int(number) for number in re.findall(r"(?m)(?<=[:,] )\d{4,5}(?=}?$|,)", said)]
            assert set(seeds) <= {entry.seed for entry in answered}, text
            assert len(CARD.findall(said)) // 52 <= len(answered), text
    assert 10 < clean < 240
