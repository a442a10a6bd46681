"""Games in progress, and moves in words."""

import io
import json
import random
import re

import pytest

from plain_pyramid import played
from references import DATA
from sampling import STANDARD_PRESETS, cases, mid_game, played_at_random
from solver import IllegalMoveError, ParseError
from solver.pyramid import Deal, Position, Rules, fewest_left, read_deal, read_deals, shortest_win, solve

TABLES = DATA / "inputs" / "tables"
START = Position.start(Deal.from_seed(7), "microsoft")
POSITION = START.play((TABLES / "moves-that-led-here.txt").read_text())
SHOWN = (TABLES / "as-shown.txt").read_text()


def forms(position):
    """The ways to write a table."""

    def rows(gap, between=" "):
        return [between.join(str(card or gap) for card in row) for row in position.rows]

    def lines(*parts):
        return "\n".join(parts) + "\n"

    stock, waste = (" ".join(map(str, pile)) for pile in (position.stock, position.waste))
    stock_back, waste_back = (" ".join(pile.split()[::-1]) for pile in (stock, waste))
    left = "unlimited" if position.recycles_left is None else position.recycles_left
    wrapped = "\n".join(re.findall(r"(?:\S+ ?){1,5}", stock))
    return {
        "str": str(position),
        "json": json.dumps(position.to_dict()),
        "dashes": lines(*rows("--"), f"Stock: {stock}", f"Waste: {waste}", f"Recycles left: {left}"),
        "one line": f"Pyramid: {' '.join(rows('_'))} Deck: {stock} Discard pile: {waste} Redeals left: {left}",
        "counts first": lines(
            *rows("."), f"Redeals left: {left}", f"Waste (top first): {waste_back}", f"Talon: {stock}"
        ),
        "spaced": lines(
            "My game", *rows("."), "", f"Waste: {waste or '-'}", "", "Stock:", wrapped, f"RECYCLES LEFT = {left}"
        ),
        "top last": lines(
            *rows("**"), f"Stock, top last: {stock_back}", f"Waste, top last: {waste}", f"Redeals left: {left}"
        ),
        "commas": lines(
            *rows(".", ","),
            f"Stock,{stock.replace(' ', ',')}",
            f"Waste,{waste.replace(' ', ',')}",
            f"Recycles left,{left}",
        ),
        "fields": json.dumps(
            {
                "pyramid": [[card and str(card) for card in row] for row in position.rows],
                "stock": stock.split(),
                "waste": waste.split(),
                "recycles_left": left,
            }
        ),
    }


def ranks(position):
    piles = (*position.rows, position.stock, position.waste)
    return [[card and card.rank for card in pile] for pile in piles], position.recycles_left


@pytest.mark.parametrize("rules", [*STANDARD_PRESETS, "par draw=2 cover_pairs=yes"])
def test_positions_survive_writing_and_reading(rules, cli):
    luck, rules = random.Random(rules), Rules.named(rules)
    positions = [played_at_random(luck, rules, 110)[0] for _ in range(cases(12))] + [mid_game(luck, rules, 0, 6)]
    for position in positions:
        score = fewest_left(position).cards_left
        for name, text in forms(position).items():
            read = Position.parse(text, rules)
            assert ({read}, fewest_left(read).cards_left) == ({position}, score), (name, text)
            if name not in ("json", "fields"):
                assert ranks(Position.parse(re.sub(r"\b([2-9ATJQK])[cdhs]\b", r"\1", text), rules)) == ranks(
                    position
                ), text
        assert Position.parse(str(position)) == position
    for name in forms(positions[0]):
        listed = "\n".join(forms(position)[name] for position in positions)
        assert [entry.position(rules) for entry in read_deals(io.StringIO(listed))] == positions, name


@pytest.mark.parametrize("rules", STANDARD_PRESETS)
def test_what_the_commands_write_reads_back(rules, cli):
    position, moves = played_at_random(random.Random(rules), rules)
    game = (
        "--seed",
        position.deal.seed,
        "--rules",
        rules,
        "--moves",
        " ".join(map(str, ["draw", *moves][bool(moves) :])),
    )
    position = position if moves else position.play("draw")
    for source in (game, ("--deal", str(position), "--moves", "")):
        for command in (["show"], *([each, "--json"] for each in ("show", "solve", "hint", "replay"))):
            written = cli(*command, *source).out
            assert Position.parse(written) == position, written
            run = cli("solve", "-", "--json", stdin=written)
            assert (run.status, Position.parse(run.records[0]["table"])) == (0, position)
            assert run.records[0]["verdict"] == solve(position).verdict
            assert cli("replay", "-", stdin=run.out).status == (0 if run.records[0]["moves"] else 2)


def test_a_released_record_of_a_game_in_progress():
    record = {"seed": 7, "rules": "microsoft", "moves": ["Kd"], "waste": [], "cards_left": 27, "format_version": 1}
    assert Position.parse(json.dumps(record | {"deal": str(START.deal)})) == START.play("Kd")


def test_the_sample_tables(cli):
    for name in ("as-shown.txt", "dashes.txt", "one-line-pyramid.txt"):
        assert Position.parse((TABLES / name).read_bytes(), "microsoft") == POSITION
    assert len(shortest_win(POSITION).moves) == 33
    assert (
        "won in 47 moves"
        in cli("replay", "--seed", 7, "--rules", "microsoft", "--moves-file", TABLES / "printed-win.txt").out
    )
    run = cli("solve", TABLES / "waste-line.txt", "--rules", "draw-three", "--fewest-left", "--json")
    assert (run.records[0]["verdict"], run.records[0]["cards_left"], "its top is last" in run.err) == (
        "unwinnable",
        6,
        True,
    )
    assert Position.parse(run.out) == Position.start(Deal.from_seed(5), "draw-three").play("draw x2")
    assert "recycles" not in run.err
    assert "all 2 remain" in cli("solve", TABLES / "waste-line.txt", "--rules", "microsoft").err


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Kc  6c", "Kc  .", "row 6, card 6 cannot be a gap while it is covered by Jh"),
        (
            "7h Jc",
            "7h Jc 3d",
            "3d appears twice, as a card of the pyramid on line 1 and as a card of the waste on line 9",
        ),
        ("left: 2", "left: 3", "3 recycles left, but microsoft gives only 2"),
        ("left: 2", "left: unlimited", "gives only 2"),
        ("Recycles left", "Passes left", "the labels are"),
        (" 7h", "", "1 of rank 7 and 0 of rank 6"),
        ("Jh   .", "Jh", "row 7 of pyramid7 has 7 places, and this has 6"),
        ("Waste, top first", "Pile", "line 9: cannot read 'Pile"),
        ("7h Jc", "7h Jc (top)", "cannot read 'top' as a card"),
        ("left: 2", "left: 2\nCards left: 9", "says 9 cards left"),
        ("left: 2", "left: 2\nGone: Kd", "neither shown nor listed as gone"),
        ("left: 2", "left: 2\nRules: par", "played under par"),
    ],
)
def test_a_table_that_cannot_occur(old, new, cause):
    with pytest.raises(ParseError, match=cause):
        Position.parse(SHOWN.replace(old, new), "microsoft")


def test_a_table_is_never_taken_for_a_deal(cli):
    text = (TABLES / "waste-line.txt").read_text()
    assert read_deal(text).deal is None
    with pytest.raises(ParseError, match="game in progress"):
        Deal.parse(text)
    run = cli("grade", "-", stdin=text)
    assert (run.status, run.out, "grade needs the start of a deal" in run.err) == (2, "", True)
    assert cli("grade", "-", "--json", stdin=str(START)).records[0]["level"] == "medium"


def test_without_rules_a_table_is_answered_under_the_variants_that_it_fits(cli):
    run = cli("solve", "-", "--json", stdin=SHOWN.replace("left: 2", "left: 0"))
    assert (run.status, [each["rules"] for each in run.records], "draw-three" in run.err) == (0, ["basic"], True)
    run = cli("solve", "-", stdin=SHOWN)
    assert (run.status, "--rules" in run.err) == (2, True)
    assert cli("show", "-", stdin=SHOWN).status == 0


@pytest.mark.parametrize("rules", STANDARD_PRESETS)
def test_our_printed_solution_replays(rules, cli):
    best = fewest_left(Deal.from_seed(99), rules)
    for printed in (cli("solve", "--seed", 99, "--rules", rules).out, "\n".join(best.position.describe(best.moves))):
        assert best.position.play(printed).cards_left == best.cards_left


def test_moves_in_words_are_held_to_what_they_say():
    assert START.play("take the Kd, then draw twice and recycle"[:28]) == played(START, ["Kd", "draw", "draw"])
    with pytest.raises(IllegalMoveError, match="Ad now tops the stock, but the text says 7h"):
        START.play("Draw, so that 7h tops the stock")
    with pytest.raises(IllegalMoveError, match="from those places"):
        START.play("Remove Kd (row 6)")
    with pytest.raises(ParseError, match="'Remove' needs a card"):
        START.play("Kd Remove")


def test_moves_after_ranks_alone_need_not_name_our_suits(cli):
    bare = " ".join(str(card)[0] for card in START.deal.cards)
    real = cli("solve", "--seed", 7, "--rules", "microsoft").out
    ours = cli("solve", "--deal", bare, "--rules", "microsoft").out
    assert cli("replay", "--deal", bare, "--rules", "microsoft", "--moves", ours).status == 0
    assert real != ours
    game = "show", "--deal", bare, "--rules", "microsoft", "--json", "--moves"
    assert "as in 'K (row 7, card 1)'" in cli(*game, "Ks").err
    run = cli(*game, "K (row 7, card 1) Kd draw Ad+Qd")
    assert ranks(Position.parse(run.out)) == ranks(START.play("Ks Kd draw Ad+Qd"))
