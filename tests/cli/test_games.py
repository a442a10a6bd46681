"""The two Game classes, their reviews, and the saved form that they share with the command line."""

import json
import random

import pytest

from references import DATA
from solver import IllegalMoveError, InputError, LimitError, goldmine
from solver.pyramid import Deal, Game, Move, Position, View, advise, fewest_left, grade, review


def careless(game, seed, cards=None):
    """Plays to the end at random. At a real table, `cards` is the deal that lies there."""
    luck = random.Random(seed)
    while not game.is_over and len(game.moves) < 90:
        if game.view.to_reveal:
            (card,) = game.view.unseen - game.view.reveal_from(cards).unseen
            game.reveal(card)
        else:
            game.play(luck.choice(game.view.legal_moves()[:1] * 3 + game.view.legal_moves()))
    return game


def test_a_dealt_game_shows_only_what_a_player_sees():
    game = Game.dealt(7, "microsoft")
    assert game.view == View.start(7, "microsoft")
    game.play("draw x2")
    assert (game.moves, len(game.view.unseen)) == ([Move("draw")] * 2, 21)
    assert game.advice(samples=20) == advise(game.view, samples=20)
    assert game.undo() == [Move("draw")] * 2
    assert (game.moves, len(game.view.unseen), game.undo()) == ([], 21, [])


def test_a_slip_changes_nothing():
    game = Game.following(View.start(99, "basic"))
    before = game.to_dict()
    for slip in (
        lambda: game.play("draw Kd"),
        lambda: game.reveal("7h"),
        lambda: game.correct("Kd"),
        lambda: game.play(""),
    ):
        with pytest.raises((InputError, IllegalMoveError)):
            slip()
        assert game.to_dict() == before
    game.play("draw")
    game.reveal("7h")
    game.correct("7h 8d")
    assert str(game.view.stock[0]) == "8d"
    with pytest.raises(InputError, match="holds these cards"):
        Game.dealt(1, "basic").reveal("7h")


@pytest.mark.parametrize("seed", range(1, 13))
def test_a_review_names_each_move_that_cost_a_card_and_a_better_one(seed):
    game = careless(Game.dealt(seed, "basic"), seed)
    found, costs = game.review(), [cost for _, cost in review(seed, "basic", game.moves)]
    assert {each.number: each.cost for each in found.remarks if each.cost} == {
        number: cost for number, cost in enumerate(costs, 1) if cost
    }
    assert found.best_score == fewest_left(seed, "basic").cards_left
    for each in found.remarks:
        outlooks = advise(each.view).moves
        own, better = outlooks[each.move], outlooks[advise(each.view).best]
        is_worse = better.win - own.win >= 0.001 or own.cards_left - better.cards_left >= 0.1
        assert each.kind == ("mistake" if is_worse else "bad luck")
        if each.kind == "bad luck":
            kept = review(seed, "basic", [*game.moves[: each.number - 1], each.better])
            assert kept[-1].cost == 0


def test_a_player_who_follows_the_advice_has_only_bad_luck():
    kinds = set()
    for seed in range(11, 17):
        game = Game.dealt(seed, "basic")
        while move := game.advice().best:
            game.play(move)
        kinds |= {each.kind for each in Game.from_dict(game.to_dict()).review().remarks}
    assert kinds == {"bad luck"}


def test_a_real_game_has_its_best_score_once_every_card_is_seen():
    deal = Deal.from_seed(3)
    game = Game.following(View.start(deal, "basic"))
    assert game.review().best_score is None
    real, dealt = careless(game, 1, deal).review(), careless(Game.dealt(deal, "basic"), 1).review()
    assert not game.view.unseen
    assert (real.best_score, real.describe()) == (2, dealt.describe())


def test_a_review_that_a_limit_cut_short_says_so():
    found = careless(Game.dealt(2, "draw-three"), 1).review(time_limit=0)
    assert (found.limit, found.best_score, found.remarks) == ("time", None, ())
    assert "time limit" in str(found)


def test_a_fresh_game_of_a_level(cli):
    seeds = {Game.of_level("easy", "microsoft").to_dict()["dealt_from"] for _ in range(5)}
    assert len(seeds) > 1
    assert {grade(seed, "microsoft").level for seed in seeds} == {"easy"}
    seed = int(cli("play", "--level", "winnable", stdin="quit").out.split()[1].rstrip(":"))
    assert fewest_left(seed, "basic").cards_left == 0
    assert cli("play", "--level", "tough").status == cli("play", "--level", "easy", "--seed", 1).status == 2
    with pytest.raises(LimitError):
        Game.of_level("master", "pysol-giza", time_limit=0.05)


@pytest.mark.parametrize("deal", [7, Deal.parse(str(Deal.from_seed(7))), None], ids=["seed", "cards", "real"])
def test_a_pyramid_game_goes_to_the_command_line_and_back(cli, tmp_path, deal):
    game = Game.dealt(deal, "microsoft") if deal else Game.following(Position.start(7, "microsoft"))
    game.play("draw")
    path = tmp_path / "game.json"
    path.write_text(json.dumps(game.to_dict()), encoding="utf-8")
    assert cli("play", path, "--hints", "ask", stdin=f"draw\nsave {path}\n").status == 0
    game.play("draw")
    resumed = Game.from_dict(json.loads(path.read_text(encoding="utf-8")))
    assert (resumed.to_dict(), resumed.undo()) == (game.to_dict(), [Move("draw")])


def test_a_goldmine_game_goes_to_the_command_line_and_back(cli, tmp_path):
    game = goldmine.Game.dealt(7, "king_cards_act", strength=1)
    assert game.play("flip")[0].startswith("You: flip the ")
    path = tmp_path / "game.json"
    path.write_text(json.dumps(game.to_dict()), encoding="utf-8")
    assert cli("goldmine", "--interactive", path, stdin=f"\nsave {path}\n").status == 0
    game.play()
    assert goldmine.Game.from_dict(json.loads(path.read_text(encoding="utf-8"))).to_dict() == game.to_dict()


@pytest.mark.parametrize("path", sorted((DATA / "released").glob("*/*game*.json")), ids=lambda path: path.parent.name)
def test_each_released_save_opens_as_a_game(path):
    fields = json.loads(path.read_text(encoding="utf-8"))
    game = (goldmine.Game if "position" in fields else Game).from_dict(fields)
    assert game.to_dict()["history"] == fields["history"]


@pytest.mark.parametrize("kind", [Game, goldmine.Game])
@pytest.mark.parametrize(
    "fields", [None, {}, {"history": 5, "position": 1}, {"history": [], "seed": 1, "rules": "par"}]
)
def test_what_is_no_saved_game_is_refused(kind, fields):
    with pytest.raises(InputError):
        kind.from_dict(fields)


def test_goldmine_at_a_real_table():
    game = goldmine.Game.following(goldmine.Position.start())
    assert game.reveal("5") == ["Player 1: flip the 5"]
    game.correct("5 6")
    game.reveal(11)
    assert game.position == goldmine.Position.start().play("6 J")
    advice = game.advice()
    assert advice.why.lower().startswith(game.position.describe(advice.best_action))
    assert f"about {advice.value:.0%}" in advice.why
    game.play(list(advice.action_values)[-1])
    (choice,) = game.review().choices
    assert (choice.best, choice.cost) == (advice.best_action, advice.value - min(advice.action_values.values()))
    assert game.undo() == [choice.action]


def test_grade_checks_a_claim_of_winnable(cli):
    sheet = "seed,level\n99,winnable\n1,winnable\n"
    run = cli("grade", "-", "--rules", "basic", stdin=sheet)
    assert (run.status, run.err) == (1, "solver: Seed 1 is unwinnable under basic, not winnable as claimed\n")
