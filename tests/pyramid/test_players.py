"""The simulated players, and their win chances."""

import math
import random
from array import array

import pytest

from plain_pyramid import played
from sampling import any_table_rules, drawn_rules
from solver import IllegalMoveError, InputError, LimitError
from solver.pyramid import (
    Deal,
    Position,
    Rules,
    View,
    bands,
    generate,
    grade,
    play_unseen,
    ramp,
    solve,
    survey,
    tabulate,
    win_chance,
)

PLAYERS = ["beginner", "regular", "counter", "planner"]
PINNED = {
    "microsoft": [81, 188, 275, 347],
    "draw-three": [4, 9, 20, 51],
    "pysol-apophis": [58, 139, 354, 396],
    "pysol-giza": [2, 48, 67, 100],
    "par layout=pyramid6+piles4x2 cells=1 cover_pairs=yes": [114, 212, 312, 400],
}


def some_rules(luck):
    return luck.choice([any_table_rules(luck), drawn_rules(luck), luck.choice(list(Rules.presets().values()))])


@pytest.mark.portable
@pytest.mark.parametrize("rules", PINNED)
def test_a_released_player_never_changes(rules):
    deals = [Deal.from_seed(seed) for seed in range(1, 9)]
    wins = [sum(round(win_chance(deal, rules, name, 50).chance * 50) for deal in deals) for name in PLAYERS]
    assert wins == PINNED[rules]


@pytest.mark.plain
@pytest.mark.parametrize("player", PLAYERS)
def test_every_game_replays_and_no_lost_deal_is_won(player):
    luck, wins = random.Random(player), 0
    for _ in range(60):
        deal, rules = Deal.from_seed(luck.randrange(10**6)), some_rules(luck)
        game = play_unseen(deal, rules, player=player, seed=luck.randrange(99), face_down=luck.random() < 0.3)
        assert played(Position.start(deal, rules), game.moves).cards_left == game.cards_left, (deal, rules)
        assert not game.won or solve(deal, rules, time_limit=0.05).verdict != "unwinnable"
        wins += game.won
    assert 0 < wins < 60


@pytest.mark.parametrize("player", PLAYERS)
def test_no_player_peeks(player):
    luck = random.Random(f"peek {player}")
    for _ in range(40):
        deal, rules = Deal.from_seed(luck.randrange(10**6)), some_rules(luck)
        options = {"player": player, "seed": luck.randrange(99), "face_down": luck.random() < 0.3}
        moves = play_unseen(deal, rules, **options).moves
        view, made = View.start(deal, rules, face_down=options["face_down"]), luck.randrange(min(len(moves), 30) + 1)
        for move in moves[:made]:
            view = view.play(move).reveal_from(deal)
        unseen = iter(luck.sample(sorted(view.unseen), len(view.unseen)))
        twin = Deal(tuple(next(unseen) if card in view.unseen else card for card in deal.cards))
        assert play_unseen(twin, rules, **options).moves[: made + 1] == moves[: made + 1], (deal, rules, options)


@pytest.mark.parametrize("player", PLAYERS)
def test_a_win_chance_counts_the_games_of_the_first_seeds(player):
    deal = Deal.from_seed(5)
    found = win_chance(deal, "microsoft", player=player, games=40)
    assert found.chance == sum(play_unseen(deal, "microsoft", player=player, seed=seed).won for seed in range(40)) / 40
    assert found.interval[0] <= found.chance <= found.interval[1]


def test_each_player_wins_more_than_the_one_before():
    deals = list(map(Deal.from_seed, generate("microsoft", "winnable", 150, 700_001)))
    rates = [sum(win_chance(deal, "microsoft", player, 4).chance for deal in deals) for player in PLAYERS]
    assert rates == sorted(set(rates))


def test_a_player_of_ones_own():
    deal = Deal.from_seed(1)
    game = play_unseen(deal, "draw-three", player=lambda view: view.legal_moves()[0])
    assert played(game.position, game.moves).cards_left == game.cards_left > 0
    assert play_unseen(deal, "basic", player=lambda view: "draw" if len(view.stock) > 21 else None).cards_left == 28
    assert play_unseen(deal, "basic", player=lambda view: "draw", time_limit=0).limit == "time"
    with pytest.raises(IllegalMoveError):
        play_unseen(deal, "basic", player=lambda view: "Kd")
    for player in ("expert", lambda view: 5):
        with pytest.raises(InputError, match="player"):
            play_unseen(deal, "basic", player=player)


def test_a_limit_is_named():
    found = win_chance(Deal.from_seed(2), "microsoft", games=10**12, time_limit=0.01)
    assert (found.limit, found.games < 10**12) == ("time", True)
    assert math.isnan(tabulate([2], "microsoft", ["win_chance"], time_limit=0)["win_chance"][0])


def test_columns_surveys_and_bands_have_the_same_chances(tmp_path):
    seeds = range(1, 21)
    chances = [win_chance(Deal.from_seed(seed), "microsoft", "counter").chance for seed in seeds]
    assert tabulate(seeds, "microsoft", ["win_chance"], player="counter") == {"win_chance": array("d", chances)}
    for _ in range(2):
        found = survey("microsoft", seeds, player="counter", checkpoint=tmp_path / "saved")
        assert (found.total, found.win_chance) == (20, pytest.approx(sum(chances) / 20))
    with pytest.raises(InputError, match="for the player counter"):
        survey("microsoft", seeds, checkpoint=tmp_path / "saved")
    found = bands([grade(Deal.from_seed(seed), "microsoft") for seed in seeds], 3, player="counter")
    ranked = sorted((-chance, band) for chance, band in zip(chances, found, strict=True) if band)
    assert [band for _, band in ranked] == sorted(filter(None, found))


def test_deals_in_a_range_of_chances():
    seeds = generate("microsoft", "winnable", 4, win_chance=(0.2, 0.3), player="counter")
    chances = tabulate(range(1, seeds[-1] + 1), "microsoft", ["win_chance"], player="counter")["win_chance"]
    assert seeds == [seed for seed, chance in enumerate(chances, 1) if 0.2 <= chance <= 0.3]
    with pytest.raises(LimitError, match=r"none of the last 60 .* with win chances from 0 to 0\.\d+"):
        generate("draw-three", "winnable", 1, win_chance=(0.99, 1), give_up_after=60)


def test_a_ramp_falls_evenly():
    seeds = ramp("microsoft", 0.9, 0.1, 21, workers=1)
    chances = list(tabulate(seeds, "microsoft", ["win_chance"])["win_chance"])
    assert (len(set(seeds)), chances) == (21, sorted(chances, reverse=True))
    assert all(abs(chance - (0.9 - 0.04 * step)) <= 0.03 for step, chance in enumerate(chances))
    assert seeds == ramp("microsoft", 0.9, 0.1, 21, workers=3)
    with pytest.raises(LimitError, match="The ramp lacks") as caught:
        ramp("draw-three", 1, 0, 3, player="beginner", give_up_after=60)
    assert caught.value.partial


def test_the_crowd_is_the_default_and_never_changes():
    found = win_chance(221, "microsoft")
    assert (found.player, found.chance, win_chance(221, "microsoft", "regular").chance) == ("crowd", 0.47, 0.021)
    games = [play_unseen(221, "microsoft", player="crowd", seed=seed).won for seed in range(35)]
    assert sum(games) == round(35 * win_chance(221, "microsoft", games=35).chance)


def test_a_ramp_is_verified_for_the_crowd_unless_a_player_is_named(cli):
    words = "--rules", "microsoft", "--ramp", "0.8-0.2"
    seeds = cli("generate", *words, "--count", 4).out
    assert [cli("verify", "-", *words, *more, stdin=seeds).status for more in ([], ["--player", "beginner"])] == [0, 1]


def by_suit(view):
    """Its choice depends on the suits, so it shows whether it was given the true cards."""
    moves = view.legal_moves()
    return max((move for move in moves if move.cards), key=lambda move: move.cards[0].suit, default=moves[0])


def test_a_function_is_a_player_everywhere(tmp_path):
    seeds = range(1, 61)
    won = [float(play_unseen(seed, "microsoft", player=by_suit).won) for seed in seeds]
    assert 0 < sum(won) < 40
    assert [win_chance(seed, "microsoft", by_suit).chance for seed in seeds] == won
    for deals in (seeds, list(seeds), list(map(Deal.from_seed, seeds))):
        assert list(tabulate(deals, "microsoft", "win_chance", player=by_suit)["win_chance"]) == won
    found = survey("microsoft", seeds, player=by_suit)
    assert (found.win_chance, found.player) == (sum(won) / len(won), "function by_suit")
    assert win_chance(1, "microsoft", by_suit, games=3).games == 3
    assert win_chance(1, "microsoft", by_suit, time_limit=0).limit == "time"
    with pytest.raises(InputError, match="checkpoint"):
        survey("microsoft", seeds, player=by_suit, checkpoint=tmp_path / "saved.json")


def test_suits_that_are_made_up_tell_a_function_nothing():
    first_suits = set()

    def notes_the_apex(view):
        first_suits.add(view.rows[0][0].suit)

    ranks = bytes(card.rank for seed in range(1, 40) for card in Deal.from_seed(seed).cards)
    tabulate(ranks, "microsoft", "win_chance", player=notes_the_apex)
    assert first_suits == set("cdhs")
