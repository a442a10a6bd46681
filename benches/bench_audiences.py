"""The players, and audiences that are fitted to other simulated players. None of these seeds was tuned on."""

from statistics import correlation, fmean

import pytest

from measuring import cpu_seconds, duration, in_new_process, needs_linux
from solver.pyramid import Deal, Position, calibrate, generate, tabulate, win_chance

FIRST_SEED, ATTEMPTS, FITTED, TESTED = 900_001, 200, 200, 300
# What benches/baselines/stand_ins.cpp calls each game.
GAMES = {"microsoft": "microsoft", "microsoft stock_playable=no": "waste-only", "draw-three": "draw-three"}
PYRAMID = "......x/.....x.x/....x.x.x/...x.x.x.x/..x.x.x.x.x/.x.x.x.x.x.x/x.x.x.x.x.x.x"
# An audience is fitted on the first ten.
PICTURES = [
    PYRAMID,
    ".....x/....x.x/...x.x.x/..x.x.x.x/.x.x.x.x.x/x.x.x.x.x.x",
    "...x.....x.....x/..x.x...x.x...x.x/.x.x.x.x.x.x.x.x.x/x.x.x.x.x.x.x.x.x.x",
    "....x/...x.x/..x.x.x/.x.x.x.x/x.x.x.x.x/.x.x.x.x/..x.x.x/...x.x/....x",
    "x.x.x.x.x.x/x.x.x.x.x.x/x.x.x.x.x.x/x.x.x.x.x.x",
    "x.x.x.x.x.x/.x.x.x.x.x/x.x.....x.x/.x.......x/x.x.....x.x",
    "x.x.x.x.x.x/.x.x.x.x.x/..x.x.x.x/...x.x.x/....x.x/.....x",
    "...x.......x/..x.x.....x.x/.x.x.x...x.x.x/x.x.x.x.x.x.x.x",
    "x.x.x.x.x/.x.x.x.x/..x.x.x/.x.x.x.x/x.x.x.x.x",
    "..x.x.x.x.x/.x.x.x.x.x.x/x.x.x.x.x.x.x/.x.x.x.x.x.x/..x.x.x.x.x",
    "....x.......x/...x.x.....x.x/..x.x.x...x.x.x/.x.x.x.x.x.x.x.x/x.x.x.x.x.x.x.x.x",
    "x.x.x.x.x/x.x.x.x.x/x.x.x.x.x/x.x.x.x.x/x.x.x.x.x",
    "..x.x.x/.x.x.x.x/x.x...x.x/x.x...x.x/.x.x.x.x/..x.x.x",
    "x.x.x.x.x.x.x/.x.x.x.x.x.x/x.x.x.x.x.x.x/.x.x.x.x.x.x",
    "....x.x/...x.x.x/..x.x.x.x/.x.x.x.x.x/x.x.x.x.x.x/x.x.x.x.x.x",
]


def winnable(rules, total, first=FIRST_SEED):
    return list(map(Deal.from_seed, generate(rules, "winnable", total, first)))


def wins_of(deals, rules, people, picture, yardstick):
    lines = [" ".join(str(card.rank) for card in deal.cards) for deal in deals]
    return [int(row[0]) for row in yardstick("stand_ins", lines, GAMES[rules], people, str(ATTEMPTS), picture)]


@pytest.mark.parametrize("rules", ["microsoft", "draw-three"])
@pytest.mark.parametrize("player", ["crowd", "beginner", "regular", "counter", "planner"])
def test_a_player(player, rules, report):
    deals, games, chances = winnable(rules, 2000), 4 if player == "planner" else 100, []
    seconds = cpu_seconds(chances.extend, (win_chance(deal, rules, player, games).chance for deal in deals))
    report(f"`{player}`, `{rules}`", f"wins {fmean(chances):.1%}", f"{duration(seconds / len(deals) / games)} a game")


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("people", ["hasty", "mixed", "skilled"])
def test_an_audience(people, rules, yardstick, report):
    deals = winnable(rules, FITTED + TESTED)
    wins = wins_of(deals, rules, people, PYRAMID, yardstick)
    audience, found = calibrate(zip(deals[:FITTED], [ATTEMPTS] * FITTED, wins, strict=False), rules), {}
    seconds = cpu_seconds(lambda: found.update(tabulate(deals[FITTED:], rules, ["win_chance"], player=audience)))
    error = fmean(abs(chance - won / ATTEMPTS) for chance, won in zip(found["win_chance"], wins[FITTED:], strict=True))
    measured = f"off by {error * 100:.1f} points, {duration(seconds / TESTED)} a deal"
    report(f"a {people} audience, `{rules}`", measured, f"the mean is off by {audience.constant_error * 100:.1f}")


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("people", ["hasty", "mixed", "skilled"])
def test_an_audience_on_new_layouts(people, rules, yardstick, report):
    rows = []
    for number, picture in enumerate(PICTURES):
        deals = winnable(own := f"{rules} layout={picture}", FITTED // 10, FIRST_SEED + 1000 * number)
        wins = wins_of(deals, rules, people, picture, yardstick)
        rows += [(Position.start(deal, own), ATTEMPTS, won) for deal, won in zip(deals, wins, strict=True)]
    audience = calibrate(rows[:FITTED], rules)
    error = fmean(abs(win_chance(start, player=audience).chance - won / ATTEMPTS) for start, _, won in rows[FITTED:])
    expected = (
        f"it expects {audience.layout_error * 100:.1f}, and the mean is off by {audience.constant_error * 100:.1f}"
    )
    report(f"a {people} audience on new layouts, `{rules}`", f"off by {error * 100:.1f} points", expected)


@needs_linux
def test_a_log_of_a_million_games(tmp_path, report):
    deals, figures = winnable("microsoft", FITTED), []
    rows = "".join(f"{level},{7000 + level},{deal},{level % 3 == 0}\n" for level, deal in enumerate(deals))
    words = ["calibrate", "log.csv", "--rules", "microsoft", "--keep", "seed", "--out", "audience.json"]
    code = f"import io, sys, solver._cli.main as cli; sys.stdout = io.StringIO(); answer = cli.main({words})"
    for games in (1, 1_000_000 // FITTED):
        (tmp_path / "log.csv").write_text("level,seed,deal,won\n" + rows * games)
        status, *measured = in_new_process(code + "; sys.stdout = sys.__stdout__", tmp_path)
        assert status == 0
        figures.append(measured)
    (fit, least), (whole, most) = figures
    report(
        "a log of a million games",
        f"{duration(whole - fit)}, {most:.0f} MB",
        f"{duration(fit)}, {least:.0f} MB for 200",
    )


@pytest.mark.parametrize("rules", GAMES)
def test_the_crowd_against_the_regular(rules, yardstick, report):
    deals, chances, seconds = winnable(rules, 1500), {}, {}
    for player in ("regular", "crowd"):
        found = {}
        seconds[player] = cpu_seconds(
            lambda found=found, player=player: found.update(tabulate(deals, rules, ["win_chance"], 1, player=player))
        )
        chances[player] = list(found["win_chance"])
    cost = f"{seconds['crowd'] / seconds['regular']:.2f} times the regular's"
    report(f"the crowd, `{rules}`", f"{duration(seconds['crowd'] / len(deals))} a deal", cost)
    for people in ("hasty", "mixed", "skilled"):
        shares = [wins / ATTEMPTS for wins in wins_of(deals, rules, people, PYRAMID, yardstick)]
        figures = {
            player: f"correlation {correlation(own, shares):.3f}, "
            f"{fmean(abs(chance - share) > 0.4 for chance, share in zip(own, shares, strict=True)):.1%} missed by 40"
            for player, own in chances.items()
        }
        report(f"the crowd for {people} stand-ins, `{rules}`", figures["crowd"], f"the regular: {figures['regular']}")
