"""Views, advice, play by that advice, and reviews."""

import json
import pickle
import random
import re
from functools import partial
from itertools import count, pairwise, permutations
from statistics import fmean

import pytest

import plain_pyramid as plain
from processes import in_threads
from references import DATA, records
from sampling import EVERY_RULES, STANDARD_PRESETS, cases, mid_game, played_at_random
from solver import Card, IllegalMoveError, InputError, LimitError, ParseError
from solver.pyramid import (
    Deal,
    Position,
    Rules,
    View,
    advise,
    ask_many,
    blind_odds,
    fewest_left,
    most_points,
    play_unseen,
    review,
    solve,
)

DEAL = Deal.from_seed(7)
PYRAMID = (DATA / "inputs" / "unseen" / "pyramid-only.txt").read_text()


def hidden(luck, position, most):
    """With some cards unseen, but none that shows."""
    talon = position.waste[:-1] + position.stock[position.rules.stock_playable :]
    return View(position, luck.sample(talon, min(most, len(talon))))


def test_a_pyramid_alone_is_the_opening():
    view = View.parse(PYRAMID, "pysol")
    assert (view.to_reveal, view.reveal("Jc").to_reveal, view.reveal("Jc Ad").to_reveal) == ("waste", "stock", None)
    assert view.reveal("Jc").reveal(Card(1, "d")) == View.start(DEAL, "pysol")
    assert (advise(view, samples=4).best, advise(view, samples=4).moves) == (None, {})
    assert View.start(DEAL, "draw-three").play("draw").reveal("7h").waste == (None, None, Card(7, "h"))


@pytest.mark.parametrize("rules", STANDARD_PRESETS)
def test_views_survive_writing_and_reading(rules):
    _, moves = played_at_random(luck := random.Random(rules), rules, 60)
    deal = Deal.from_seed(luck.randrange(99))
    view = View.start(deal, rules)
    for _ in range(len(moves) + 5):
        assert {View.parse(str(view)), eval(repr(view)), pickle.loads(pickle.dumps(view))} == {view}
        assert view.to_svg().count(">?<") == len(view.unseen)
        if legal := view.legal_moves():
            view = view.play(luck.choice(legal)).reveal_from(deal)


def test_what_a_view_refuses():
    view = View.start(DEAL, "basic").play("Kd draw")
    for card, cause in [
        ("Jc", "in the waste"),
        ("Kd", "is gone"),
        ("3d", "in the pyramid"),
        ("Ad 4h", "no unseen card"),
    ]:
        with pytest.raises(InputError, match=cause):
            view.reveal(card)
    with pytest.raises(IllegalMoveError, match="Ad has not been seen"):
        view.play("Ad+Qd")
    with pytest.raises(ParseError, match="22 unseen cards, but the deck has 23"):
        View.parse(str(view).replace(" ??", "", 1))
    with pytest.raises(ParseError, match="after 'Gone:'"):
        View.parse(str(view).replace("Gone: Kd", ""))
    with pytest.raises(InputError, match="use advise"):
        solve(view)
    with pytest.raises(InputError, match="aim must be"):
        advise(view, aim="fun")


@pytest.mark.portable
def test_reference_outlooks():
    for row in records("views.jsonl"):
        advice = advise(View.parse(row["table"], "basic"))
        assert advice.exact
        assert {str(move): outlook._asdict() for move, outlook in advice.moves.items()} == {
            move: {
                "win": pytest.approx(each["win"], abs=1e-9),
                "cards_left": pytest.approx(each["cards_left"], abs=1e-6),
            }
            for move, each in row["moves"].items()
        }
        assert blind_odds(advice.view) == pytest.approx(max(each["win"] for each in row["moves"].values()), abs=1e-9)


@pytest.mark.plain
def test_exact_advice_agrees_with_a_plain_expectimax():
    luck, uncertain = random.Random(30), 0
    for number in range(150):
        position = mid_game(luck, Rules(cover_pairs=number % 3 == 0), luck.randint(2, 7), luck.randint(4, 8))
        view = hidden(luck, position, 4) if number % 2 else View(position, position.stock[1:])
        # Later views of one game, forwards and then backwards, use the table of the earlier ones.
        views = [
            view,
            *(view.play(move).reveal_from(position.deal) for move in view.legal_moves()[:1] * (number % 2 == 1)),
        ]
        views = views[:: luck.choice([1, -1])] if len(view.unseen) < 6 else []
        for view in views:
            if view.to_reveal is None:
                expected, aim = plain.outlooks(view), luck.choice(["win", "score"])
                advice = advise(view, aim)
                assert advice.moves == {move: pytest.approx(each, abs=1e-12) for move, each in expected.items()}, view
                index, best = (0, max) if aim == "win" else (1, min)
                if advice.best:
                    assert expected[advice.best][index] == best(each[index] for each in expected.values())
                assert (advice.best is None) == all(left == view.cards_left for _, left in expected.values())
                uncertain += any(left % 1 for _, left in expected.values())
    assert uncertain > 15


@pytest.mark.plain
def test_one_table_serves_a_whole_game():
    game = play_unseen(DEAL, "basic", "score")
    view = View.start(DEAL, "basic")
    for number, move in enumerate(game.moves):
        view = view.play(move).reveal_from(DEAL)
        if number > 9:
            afresh = advise(View.parse(str(view)), "score")
            assert advise(view, "score").moves == {move: pytest.approx(each) for move, each in afresh.moves.items()}


@pytest.mark.plain
def test_samples_come_close_to_the_share_of_the_orders_that_win():
    luck = random.Random(31)
    for rules in EVERY_RULES[::4]:
        position = mid_game(luck, rules, 5, 8)
        view = hidden(luck, position, 2)
        other = Deal(
            tuple(
                next(iter(view.unseen - {card}), card) if card in view.unseen else card for card in position.deal.cards
            )
        )
        orders = position, Position(other, rules, position.removed, position.waste_size, position.recycles_left)
        advice = advise(view)
        if advice.moves and not advice.exact:
            scores = [[plain.best_play(each.play(move))[0] for each in orders] for move in advice.moves]
            floor, ceiling = advice.interval
            assert ceiling == pytest.approx(max(each.count(0) for each in scores) / 2, abs=0.1), view
            assert 0 <= floor <= advice.outlook.win <= ceiling, view
            for outlook, own in zip(advice.moves.values(), scores, strict=True):
                assert outlook.win <= own.count(0) / 2 + 0.1, view
                assert min(own) <= outlook.cards_left <= view.cards_left, view


def test_with_every_card_known_the_advice_is_exact():
    position = Position.start(Deal.from_seed(97), "microsoft")
    advice = advise(View(position))
    assert advice.exact
    assert {move: each.cards_left for move, each in advice.moves.items()} == {
        move: fewest_left(position.play(move)).cards_left for move in position.legal_moves()
    }


def test_the_same_view_and_seed_give_the_same_advice():
    advice = [advise(View.start(Deal.from_seed(1), "draw-three"), seed=seed, samples=60) for seed in (1, 1, 2)]
    assert (advice[0] == advice[1] != advice[2], advice[0].exact, advice[0].samples) == (True, False, 60)


@pytest.mark.parametrize("rules", ["basic", "draw-three", "microsoft", "par passes=unlimited draw=2"])
@pytest.mark.parametrize("aim", ["win", "score"])
def test_play_follows_the_advice_and_cannot_peek(rules, aim):
    deal = Deal.from_seed(2)
    game = play_unseen(deal, rules, aim, samples=12)
    assert plain.played(game.position, game.moves).cards_left == game.cards_left < 28
    swapped = Deal((*deal.cards[:40], *deal.cards[:39:-1]))
    other, view, same_so_far = play_unseen(swapped, rules, aim, samples=12), View.start(deal, rules), 0
    for number, move in enumerate((*game.moves, None)):
        assert advise(view if rules == "basic" else View.parse(str(view)), aim, samples=12).best == move
        if view.unseen >= set(deal.cards[40:]):
            assert other.moves[number] == move
            same_so_far += 1
        view = view.play(move).reveal_from(deal) if move else view
    assert same_so_far > 3
    assert other.moves != game.moves


def test_following_the_advice_never_circles():
    endless = [each for each in EVERY_RULES[::5] if each.passes is None]
    for game in in_threads(
        partial(play_unseen, samples=3), map(Deal.from_seed, count()), endless[: cases(len(endless))]
    ):
        views = [View.start(game.position.deal, game.position.rules)]
        for move in game.moves:
            views.append(views[-1].play(move).reveal_from(game.position.deal))
        assert len(set(views)) == len(views)


@pytest.mark.parametrize("rules", ["basic", "draw-three"])
def test_a_limit_gives_the_best_advice_so_far(rules):
    view = View.start(DEAL, rules)
    for limit, name in ({"time_limit": 0}, "time"), ({"memory_limit_mb": 0}, "memory"):
        advice = advise(view, **limit)
        assert (advice.limit, advice.exact, advice.best in view.legal_moves()) == (name, False, True)
    assert play_unseen(DEAL, rules, time_limit=0).limit == "time"
    advice = advise(view, samples=10**7, time_limit=0.3) if rules != "basic" else advise(view, memory_limit_mb=2)
    assert (advice.limit is not None, advice.samples > 0, set(advice.moves)) == (True, True, set(view.legal_moves()))


@pytest.mark.parametrize("rules", ["basic", "draw-three", "par"])
def test_review(rules):
    luck, total = random.Random(32), 0
    for _ in range(4):
        end, moves = played_at_random(luck, rules)
        start = Position.start(end.deal, rules)
        scores = [fewest_left(plain.played(start, moves[:number])).cards_left for number in range(len(moves) + 1)]
        found = review(end.deal, rules, moves)
        assert [(each.move, each.cost) for each in found] == [
            (m, b - a) for m, (a, b) in zip(moves, pairwise(scores), strict=True)
        ]
        total += sum(each.cost for each in found)
    assert total
    with pytest.raises(LimitError):
        review(end.deal, rules, moves, time_limit=0)


def orders_of(position, view):
    """A position for each order of the view's unseen ranks."""
    unseen = sorted(view.unseen)
    for order in {tuple(card.rank for card in each): each for each in permutations(unseen)}.values():
        cards = dict(zip(unseen, order, strict=True))
        deal = Deal(tuple(cards.get(card, card) for card in position.deal.cards))
        yield Position(deal, position.rules, position.removed, position.waste_size, position.recycles_left)


@pytest.mark.plain
def test_lost_is_never_true_of_a_view_that_can_be_won():
    luck, outcomes = random.Random(33), set()
    for number, rules in enumerate(EVERY_RULES * cases(2)):
        position = mid_game(luck, rules, luck.randint(3, 9), luck.randint(7, 12))
        view = hidden(luck, position, 7 if number % 2 else 3)
        if number % 3 == 0:
            view = View(position, [*view.unseen, *filter(None, position.rows[0])][1:])
        advice = advise(view, samples=1)
        if advice.lost:
            unseen = sorted(view.unseen)
            for _ in range(40):
                cards = dict(zip(unseen, luck.sample(unseen, len(unseen)), strict=True))
                deal = Deal(tuple(cards.get(card, card) for card in position.deal.cards))
                order = Position(deal, rules, position.removed, position.waste_size, position.recycles_left)
                assert solve(order).verdict == "unwinnable", view
            assert advice.describe_loss()
        elif len(view.unseen) <= 3:
            assert any(plain.best_play(each)[0] == 0 for each in orders_of(position, view)), view
        outcomes.add((advice.lost, len(view.unseen) > 6))
    assert len(outcomes) == 4


@pytest.mark.parametrize("rules", ["basic", "draw-three", "pysol-thirteen", "pysol-apophis"])
def test_no_view_on_the_way_to_a_win_is_lost(rules):
    wins = (result for seed in range(99, 999) if (result := solve(Deal.from_seed(seed), rules)).verdict == "winnable")
    result = next(wins)
    view = View.start(result.deal, rules, face_down=rules == "pysol-thirteen")
    for move in result.moves:
        assert not advise(view, samples=1).lost
        view = view.play(move).reveal_from(result.deal)


def test_a_lost_pyramid_is_lost_before_any_card_is_turned():
    view = View.parse((DATA / "inputs" / "unseen" / "lost-pyramid.txt").read_text(), "microsoft")
    advice = advise(view, samples=4)
    assert (advice.lost, advice.to_dict()["lost"], advice.describe_loss()[:9]) == (True, True, "Ad and As")


@pytest.mark.parametrize("rules", ["basic", "draw-three"])
def test_why_quotes_the_figures(rules):
    kinds = set()
    for deal in map(Deal.from_seed, (2, 3, 99)):
        view = View.start(deal, rules)
        while (advice := advise(view, samples=12)).best:
            why = advice.why
            assert re.fullmatch(r"[A-Z0-9][^\n]*\.", why)
            kinds |= {kind for kind in ("open king", "ties with", "against", "costs nothing, since") if kind in why}
            if (said := re.search(r"wins (?:about )?([0-9.e-]+)%", why)) and (advice.best.cards or advice.exact):
                assert float(said[1]) / 100 == pytest.approx(advice.moves[advice.best].win, rel=0.05), why
            if "ties with" in why and advice.exact:
                assert [*advice.moves.values()].count(pytest.approx(advice.moves[advice.best])) > 1
            view = view.play(advice.best).reveal_from(deal)
    assert len(kinds) == 3 + (rules != "basic")


def test_why_names_a_card_that_is_kept_for_a_scarcer_partner():
    view = View.parse(
        "Kc / 2d Qc / 7h 6s 8h / Th 4d 7d Jh / . Js Qs 8s 9c / . . . . . 6h / . . . . . . .\n"
        f"Stock: 7s{' ??' * 13}\nWaste: Ac 6c Td 9h\nGone: Ad As 2s 3c 3d 4h 5d 6d 7c 8d 9d Tc Ts Jd Qd Qh Kd Kh Ks",
        "basic",
    )
    # Of the other sixes, one lies above 7d, one is in the waste and one is gone.
    assert advise(view, "score").why == (
        "Drawing leaves 3.16 cards, against 7.53 for 6h+7s, and keeps 6h for 7d, which has only 1 possible partner."
    )


FACE_DOWN = (DATA / "inputs" / "unseen" / "face-down.txt").read_text()


def test_a_pyramid_dealt_face_down():
    deal = Deal.from_seed(99)
    view = View.start(deal, "pysol-thirteen", face_down=True)
    assert view == View.parse(FACE_DOWN, "pysol-thirteen")
    assert (len(view.face_down), view.rows[0], view.to_svg().count(">?<")) == (21, (None,), 21 + 22)
    opened = View.parse("\n".join([*FACE_DOWN.splitlines()[:6], "Kc Kd 2c 5c Ah 2d Ad"]), "draw-three").play("Kc Kd")
    assert (opened.to_reveal, opened.reveal("7h").rows[5][0]) == ("row 6, card 1", Card(7, "h"))
    with pytest.raises(InputError, match="face up"):
        blind_odds(View.start(deal, "basic", face_down=True))


@pytest.mark.parametrize("rules", ["basic cover_pairs=yes", "draw-three", "pysol-thirteen", "pysol-giza"])
def test_face_down_play_does_not_change_with_cards_that_are_not_yet_seen(rules):
    deal, luck = Deal.from_seed(2), random.Random(rules)
    game = play_unseen(deal, rules, face_down=True, samples=4)
    assert plain.played(game.position, game.moves).cards_left == game.cards_left
    view = View.start(deal, rules, face_down=True)
    for move in game.moves[: (made := len(game.moves) // 3)]:
        view = view.play(move).reveal_from(deal)
        assert {View.parse(str(view)), pickle.loads(pickle.dumps(view))} == {view}
    unseen = sorted(view.unseen)
    cards = dict(zip(unseen, luck.sample(unseen, len(unseen)), strict=True))
    other = play_unseen(Deal(tuple(cards.get(card, card) for card in deal.cards)), rules, face_down=True, samples=4)
    assert (other.moves[: made + 1], bool(view.face_down)) == (game.moves[: made + 1], True)
    assert other.moves != game.moves


@pytest.mark.parametrize(("rules", "face_down"), [("microsoft", True), ("draw-three", False), ("pysol-apophis", False)])
def test_no_figure_of_the_advice_peeks(rules, face_down):
    deal = Deal.from_seed(4)
    view = View.start(deal, rules, face_down=face_down).play("draw").reveal_from(deal)
    hidden_cards = [card for card in deal.cards if card in view.unseen]
    swaps = dict(zip(hidden_cards, reversed(hidden_cards), strict=True))
    other = Deal([swaps.get(card, card) for card in deal.cards])
    views = view, View.start(other, rules, face_down=face_down).play("draw").reveal_from(other)
    first, second = (advise(each, samples=20).to_dict() for each in views)
    assert first == second
    assert first["interval"][0] <= first["win"] <= first["interval"][1]


def test_equal_views_get_equal_advice():
    view = View.start(7, "microsoft").play("Ks Kd draw").reveal_from(7).play("Ad+Qd").reveal_from(7)
    assert advise(View.parse(str(view)), samples=20) == advise(view, samples=20)


def test_the_stated_chance_is_that_of_following_the_advice():
    def stated_and_won(seed):
        advice = advise(View.start(seed, "par passes=2", face_down=True), samples=10)
        game = play_unseen(seed, "par passes=2", face_down=True, samples=10)
        return advice.outlook.win, advice.interval[1], game.won, advice.outlook.cards_left, game.cards_left

    stated, ceiling, won, expected_left, left = map(
        fmean, zip(*in_threads(stated_and_won, range(cases(64))), strict=True)
    )
    assert (abs(stated - won) < 0.12, ceiling - won > 0.3, abs(expected_left - left) < 3) == (True, True, True)


def test_exact_advice_has_its_chance_as_both_ends():
    advice = advise(View.start(2, "basic"))
    assert advice.interval == (advice.outlook.win,) * 2


def test_a_game_that_a_limit_cut_short_is_no_loss(cli):
    assert play_unseen(2, "microsoft", player=lambda view: "draw", time_limit=0).won is None
    assert most_points(2, "microsoft", 900, time_limit=0).reached is None
    run = cli("survey", "--seeds", "1-20", "--rules", "microsoft", "--player", "planner", "--time-limit", 0.002)
    assert (run.status, "No figure for planner" in run.out, "wins about" in run.out) == (3, True, False)
    (record,) = cli("survey", "--seeds", "1-9", "--rules", "par", "--time-limit", 0, "--json").records
    assert (record["rate"], record["interval"]) == (None, [0, 1])


def test_an_older_sampled_figure_is_unchecked_and_not_false(cli):
    advice = advise(View.start(2, "draw-three").play("Ks draw").reveal_from(2), samples=20)
    older = advice.to_dict() | {"win": advice.interval[1]}
    del older["interval"]
    assert cli("verify", "-", stdin=json.dumps(advice.to_dict())).status == 0
    assert cli("verify", "-", stdin=json.dumps(older)).status == 3


def test_many_views_are_advised_at_once():
    views = [View.start(seed, "microsoft") for seed in range(3)]
    assert list(ask_many(advise, views, aim="score", samples=20)) == [
        advise(each, "score", samples=20) for each in views
    ]
    assert list(ask_many(advise, views[:1])) == [advise(views[0])]
