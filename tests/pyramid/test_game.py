"""Deals, rules, moves and positions."""

import json
import pickle
import random

import pytest

import solver
from plain_pyramid import played
from references import DATA, table
from sampling import EVERY_RULES, mid_game
from solver import Card, IllegalMoveError, InputError, LimitError, ParseError, SolverError, pyramid
from solver.pyramid import Deal, Level, Move, Position, Rules, Verdict, fewest_left, shortest_win, solve, solve_many

DEAL = Deal.from_seed(99)


def start(rules):
    return Position.start(DEAL, rules)


@pytest.mark.portable
def test_seeds_give_the_deals_of_pysolfc():
    rows = table(DATA / "seeds.tsv") + table(DATA / "ms-seeds.tsv")
    deals = [Deal.from_seed(int(row["seed"]) if row["seed"].isdecimal() else row["seed"]) for row in rows]
    assert list(map(str, deals)) == [row["deal"] for row in rows]
    assert [eval(repr(deal)).seed for deal in deals] == [deal.seed for deal in deals]
    for name in ("ms0", f"ms{2**33}", "ms" + "9" * 5000):
        with pytest.raises(InputError, match="out of range"):
            Deal.from_seed(name)


@pytest.mark.parametrize("seed", [-1, 10**20, 1.5, "99", True, None, 10**5000], ids=lambda seed: type(seed).__name__)
def test_bad_seeds(seed):
    with pytest.raises(InputError, match="a seed must be a whole number from 0 to 99999999999999999999"):
        Deal.from_seed(seed)


def test_a_deal_needs_each_card_once():
    with pytest.raises(InputError, match="Kd appears twice, as card 1 and as card 52; 5h is missing"):
        Deal((*DEAL.cards[:-1], Card(13, "d")))


@pytest.mark.parametrize(
    ("name", "options"),
    {
        "basic": (1, 1, True, False, "pyramid", False),
        "draw-three": (3, None, False, True, "pyramid", False),
        "microsoft": (1, 3, True, True, "pyramid", False),
        "par": (1, 3, True, True, "all", False),
        "pysol": (1, 3, True, True, "all", True),
        "pysol-relaxed": (1, 3, True, True, "pyramid", True),
        "pysol-thirteen": (1, 1, True, True, "all", True),
        "pysol-king-tut": (3, None, False, True, "pyramid", True),
    }.items(),
)
def test_presets(name, options):
    rules = Rules.named(name)
    assert (
        rules.draw,
        rules.passes,
        rules.stock_playable,
        rules.waste_playable,
        rules.goal,
        rules.opening_draw,
    ) == options
    assert (rules.cover_pairs, rules.name) == (False, name)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"draw": 4}, "draw must be"),
        ({"passes": 0}, "passes"),
        ({"goal": "some"}, "goal must be"),
        ({"stock_playable": False}, "at least one"),
        ({"cover_pairs": "no"}, "cover_pairs must be"),
    ],
)
def test_impossible_rules(options, cause):
    with pytest.raises(InputError, match=cause):
        Rules(**options)


def test_any_rules_serve_as_their_own_text():
    assert [start(str(rules)).rules for rules in EVERY_RULES] == EVERY_RULES
    assert [Rules.named(str(rules)) for rules in EVERY_RULES] == EVERY_RULES
    assert Rules.named("microsoft passes=1") == Rules(waste_playable=True)


@pytest.mark.parametrize(
    ("rules", "moves", "legal"),
    [
        ("basic", [], ["5c+8c", "draw"]),
        ("draw-three", [], ["draw"]),
        ("draw-three", ["draw"], ["5c+8s", "draw"]),
        ("pysol", [], ["5c+8d", "5c+8c", "draw"]),
        ("microsoft", ["draw"] * 24, ["recycle"]),
        ("basic", ["draw"] * 24, []),
        ("microsoft", ["draw"] * 3, ["5c+8s", "draw"]),
        ("microsoft", ["draw"] * 13, ["Ks", "draw"]),
        ("microsoft", ["draw"] * 17, ["3s+Td", "draw"]),
    ],
)
def test_legal_moves(rules, moves, legal):
    assert list(map(str, played(start(rules), moves).legal_moves())) == legal


def test_the_last_packet_may_be_short_and_a_recycle_keeps_the_order():
    position = played(start("draw-three"), ["draw", "5c+8s", *["draw"] * 7, "recycle"])
    assert position.stock == tuple(card for card in DEAL.stock if str(card) != "8s")
    position = played(position, ["draw"] * 7)
    assert (len(position.stock), len(position.play("draw").waste)) == (2, 23)


def test_the_tops_of_stock_and_waste_pair():
    position = Position(DEAL, "microsoft", "5d 8d", 3, 0)
    after = position.play("6h+7c")
    assert (after.waste, after.stock[0], after.cards_left) == (position.waste[:-1], Card(4, "d"), 28)


def test_a_card_pairs_with_its_only_cover_under_cover_pairs():
    before = Position(DEAL, Rules(cover_pairs=True), "2c Jc", 0, 0)
    assert before.play("4s+9h").cards_left == 25
    with pytest.raises(IllegalMoveError, match="9h is covered by 4s and 2c"):
        start(Rules(cover_pairs=True)).play("4s+9h")
    with pytest.raises(IllegalMoveError, match=r"9h is covered by 4s$"):
        Position(DEAL, "basic", "2c Jc", 0, 0).play("4s+9h")


@pytest.mark.parametrize(
    ("rules", "moves", "why"),
    [
        ("basic", ["Kd"], "Kd is covered by 8h and 5s"),
        ("basic", ["3s+4s"], "add up to 7, not 13"),
        ("basic", ["3s"], "only a king goes alone"),
        ("basic", ["5c+8d"], "8d is not the top card of the stock"),
        ("basic", ["draw", "5c+8c"], "8c is in the waste, which is not playable"),
        ("basic", ["5c+8c", "5c+8d"], "5c is already gone"),
        ("basic", ["recycle"], "the stock still has 24 cards"),
        ("basic", ["draw"] * 25, "the stock is empty"),
        ("basic", ["draw"] * 24 + ["recycle"], "no pass is left"),
        ("basic", [*solve(DEAL, "basic").moves, "draw"], "already won"),
    ],
)
def test_an_illegal_move_says_why(rules, moves, why):
    with pytest.raises(IllegalMoveError, match=why):
        played(start(rules), moves)


@pytest.mark.parametrize(
    "text",
    [
        "5c+8c",
        "8C + 5C",
        "8♣ 5♣",
        "(5c, 8c)",
        "5c&8c",
        "5c8c",
        "8+5",
        "five of clubs and 8c",
        "Remove 5c and 8c",
        "Pair the 5 (row 7) with the 8 from the stock",
    ],
)
def test_spellings_of_a_move(text):
    assert start("basic").play(text) == start("basic").play(Move.parse("5c+8c"))


@pytest.mark.parametrize("text", ["", "xx", "5c+", "5c+8c+Kd", "draw, jump", 7])
def test_malformed_moves(text):
    with pytest.raises(ParseError):
        start("basic").play(text)


def test_a_move_with_two_readings_names_both():
    with pytest.raises(ParseError, match=r"5c\+8d or 5c\+8c"):
        start("pysol").play("5+8")


@pytest.mark.parametrize(
    ("removed", "waste", "recycles", "cause"),
    [
        ("Kd", 0, 0, "covered"),
        ("5c", 0, 0, "as many"),
        ("", 25, 0, "waste_size"),
        ("", 0, 1, "recycles_left"),
        ("5 8", 0, 0, "suit"),
    ],
)
def test_impossible_positions(removed, waste, recycles, cause):
    with pytest.raises(InputError, match=cause):
        Position(DEAL, "basic", removed, waste, recycles)


def test_values_survive_repr_and_pickle():
    luck = random.Random(1)
    positions = [mid_game(luck, luck.choice(EVERY_RULES), 15, 15) for _ in range(20)]
    for value in (DEAL, Deal(DEAL.cards), start("par"), Move.parse("Kd"), *positions):
        assert {eval(repr(value)), pickle.loads(pickle.dumps(value))} == {value}


def test_a_position_cannot_be_changed():
    with pytest.raises(AttributeError):
        start("basic").waste_size = 3


def test_results_and_verdicts_have_no_truth_value():
    for value in (solve(DEAL, "basic"), *Verdict):
        with pytest.raises(TypeError, match="UNKNOWN"):
            bool(value)


def test_the_family_of_errors():
    errors = [getattr(solver, name) for name in solver.__all__ if name.endswith("Error")]
    assert all(issubclass(error, SolverError) for error in errors)
    assert issubclass(ParseError, ValueError)
    assert issubclass(IllegalMoveError, ValueError)
    assert not issubclass(IllegalMoveError, ParseError)


def test_play_takes_several_moves():
    assert start("basic").play("draw draw 5+8") == played(start("basic"), ["draw", "draw", "5c+8s"])
    with pytest.raises(IllegalMoveError, match=r"^move 3: Kd is illegal"):
        start("basic").play("draw x2 Kd")


def test_levels_go_by_difficulty():
    assert sorted(set(Level)) == ["easy", "medium", "hard", "expert", "master", "unwinnable", "unknown"]
    assert Level.MEDIUM < Level.HARD <= "hard" < Level.EXPERT
    assert max(Level.MEDIUM, Level.EXPERT) is Level.EXPERT


def test_a_verdict_is_its_text():
    verdict = solve(DEAL, "basic").verdict
    assert (verdict, json.dumps({"verdict": verdict})) == ("winnable", '{"verdict": "winnable"}')


def test_a_lost_result_works_out_its_best_score_on_first_use(monkeypatch):
    lost, other = solve(1, "basic"), solve(1, "basic")
    with monkeypatch.context() as patch:
        patch.setattr("solver.pyramid._search.result.search_for", None)
        assert (lost, hash(lost), "cards_left" in lost.to_dict()) == (other, hash(other), False)
        assert "unwinnable" in repr(lost) + lost._repr_svg_()
    assert (lost.cards_left, lost.proven, lost.moves) == (14, True, ())
    assert shortest_win(1, "basic").cards_left == next(solve_many([1], "basic")).cards_left == 14
    assert repr(fewest_left(1, "basic")).endswith("14 cards left>")
    small = [solve(seed, "par", memory_limit_mb=0.05) for seed in range(60)]
    with pytest.raises(LimitError, match="memory limit ended the search for the best score"):
        [result.cards_left for result in small if result.proven]


def test_a_seed_serves_wherever_a_deal_does():
    deal = Deal.from_seed(99)
    takes_rules = "solve shortest_win fewest_left analyze hint hinted_line explain quick_reason"
    for name in f"{takes_rules} grade win_chance most_points most_of_rank play_unseen".split():
        assert getattr(pyramid, name)(99, "basic") == getattr(pyramid, name)(deal, "basic"), name
    for ask in (pyramid.replay, pyramid.review):
        assert ask(99, "basic", "draw") == ask(deal, "basic", "draw")
    assert pyramid.blind_odds(99) == pyramid.blind_odds(deal)
    assert pyramid.play_unseen(99, "par", player="counter") == pyramid.play_unseen(deal, "par", player="counter")
    assert Position.start("ms99", "par") == Position.start(deal, "par")
    assert pyramid.View.start(99, "par").play("draw").reveal_from(99).unseen.isdisjoint(deal.stock[:2])


@pytest.mark.parametrize(
    "values", [(99, "x"), (0, "c"), (14, "c"), (1, ""), (1, "cd"), ("1", "c"), (True, "c"), (1, [])]
)
def test_there_is_no_such_card(values):
    for make in (Card._make, lambda values: Card(*values)):
        with pytest.raises(InputError, match="a card's"):
            make(values)


def test_spellings_of_a_card():
    assert {Card.parse(text) for text in ("Td", "10♦", "0D", "dT", " ten of diamonds ")} == {Card(10, "d")}
    for text in ("", "10", "Td Jd", "Xd", 10):
        with pytest.raises(ParseError):
            Card.parse(text)


def test_the_presets_cannot_be_changed():
    assert [rules.name for rules in Rules.presets().values()] == list(Rules.presets())
    with pytest.raises(TypeError):
        Rules.presets()["basic"] = Rules(draw=2)
