"""Goldmine: speed beside the yardstick, how large a position can be solved, and the error of estimates."""

import random
from functools import partial
from statistics import fmean, median

import pytest

from measuring import cpu_seconds, duration, in_new_process, needs_linux, speed_up
from references import records
from sampling import close_endgame, goldmine_game
from solver.goldmine import Position, Rules, estimate, expectimax, minimax

LARGE = [row for row in records("goldmine-large.jsonl") if row["face_down"] == 16]


def for_yardstick(position):
    def letters(ranks):
        return "".join(".A23456789TJQK"[rank] for rank in ranks)

    players = position.players[:: 1 if position.to_move == 1 else -1]
    hands = (f"{each.sevens} {each.guards} {each.vetoes} {letters(each.pile)}" for each in players)
    return " ".join([*hands, letters(position.face_down)])


def solved_apart(positions, limits):
    return in_new_process(f"""
from solver.goldmine import Position, expectimax
answer = [expectimax(position, {limits}).value for position in {positions}]
""")


@needs_linux
def test_sixteen_cards(yardstick, timed, report):
    positions = [Position.from_dict(row["position"]) for row in LARGE]
    rows = yardstick("goldmine", map(for_yardstick, positions), "25")
    values, seconds = timed(lambda: [expectimax(position).value for position in positions])
    assert values == pytest.approx([row["value"] for row in LARGE], abs=1e-9)
    _, _, peak = solved_apart(positions, "memory_limit_mb=1024")
    measured = f"{duration(seconds / len(positions))}, {peak:.0f} MB"
    compared = speed_up(seconds / len(positions), fmean(row[3] for row in rows))
    report("`expectimax`, the 16-card reference positions", measured, compared)


@needs_linux
@pytest.mark.parametrize(
    ("face_down", "total", "workers"),
    [(16, 30, 1), (20, 30, 1), (22, 10, 1), (24, 30, 1), (26, 5, 1), (28, 5, 1), (26, 5, 2), (28, 5, 2)],
)
@pytest.mark.parametrize("reading", ["default", "king_cards_act"])
def test_reach(reading, face_down, total, workers, report):
    luck = random.Random(face_down)
    positions = [close_endgame(luck, face_down, rules=Rules.parse(reading)) for _ in range(total)]
    limits = f"{workers=}, time_limit=60, memory_limit_mb=4096"
    runs = [solved_apart([position], limits) for position in positions]
    assert all(value is None or 0 <= value <= 1 for (value,), _, _ in runs)
    solved = [(seconds, peak) for (value,), seconds, peak in runs if value is not None]
    seconds, peaks = zip(*solved or [(0, 0)], strict=True)
    report(
        f"{reading}, {face_down} cards, {workers=}: {len(solved)} of {total} solved",
        f"CPU time: median {duration(median(seconds))}, {median(peaks):.0f} MB",
        f"most {duration(max(seconds))}, {max(peaks):.0f} MB",
    )


def test_minimax_of_whole_games(timed, report):
    luck, start = random.Random(1), Position.start()
    orders = [luck.sample(start.face_down, 52) for _ in range(200)]
    lines, seconds = timed(lambda: [minimax(start, order) for order in orders])
    assert all(line.proven for line in lines)
    report("`minimax`, a whole game with its line", duration(seconds / len(orders)))


READINGS = ["default", *(f"{name}={not value}".lower() for name, value in Rules().to_dict().items())]


@pytest.mark.parametrize("reading", READINGS)
def test_the_opening(reading, report):
    found = estimate(Position.start(Rules.parse(reading)), playouts=40000)
    assert found.playouts == 40000
    report(f"the opening, {reading}", f"{found.value:.3f}", "{:.3f} to {:.3f}".format(*found.interval))


@pytest.mark.parametrize(
    ("reading", "face_down", "total"), [("default", 19, 30), *((reading, 16, 30) for reading in READINGS)]
)
def test_error_of_estimates(reading, face_down, total, report):
    luck, errors, covered = random.Random(face_down), [], 0
    for seed in range(total):
        position = close_endgame(
            luck, face_down, luck.choice(["flip", "flip", "jack", "veto"]), rules=Rules.parse(reading)
        )
        exact, guess = expectimax(position, memory_limit_mb=8192), estimate(position, seed=seed)
        assert exact.proven
        errors.append(abs(guess.value - exact.value))
        covered += guess.interval[0] <= exact.value <= guess.interval[1]
    report(
        f"`estimate`, {reading}, {face_down} cards face down",
        f"error: mean {fmean(errors):.3f}, most {max(errors):.3f}",
        f"{covered} of {total} in the interval",
    )


@pytest.mark.parametrize("face_down", [16, 20, 24, 30, 45])
def test_time_of_estimates(face_down, report):
    luck = random.Random(face_down)
    positions = [close_endgame(luck, face_down, luck.choice(["flip", "jack", "veto"])) for _ in range(20)]
    seconds = [cpu_seconds(partial(estimate, position)) for position in positions]
    report(f"`estimate`, {face_down} cards", f"median {duration(median(seconds))}", f"most {duration(max(seconds))}")


@pytest.mark.parametrize("reading", READINGS)
def test_what_the_choices_of_estimates_lose(reading, report):
    """The scores are close, since a game that is decided has no wrong choice."""
    luck, losses, rules = random.Random(f"choices, {reading}"), [], Rules.parse(reading)
    while len(losses) < 200:
        choices = [
            position
            for position in goldmine_game(luck, rules)
            if 14 <= len(position.face_down) <= 20
            and len(position.legal_actions()) > 1
            and abs(position.players[0].score - position.players[1].score) <= 25
        ]
        if choices:
            exact = expectimax(position := luck.choice(choices))
            losses.append(exact.value - exact.action_values[estimate(position).best_action])
    report(f"`estimate`, {reading}, 200 choices", f"its choice loses {fmean(losses):.4f}", f"at most {max(losses):.3f}")


STRATEGY = {
    "the first jack": "5 J",
    "a jack with a veto in hand": "J as veto 5 J",
    "a jack with two vetoes in hand": "J as veto 5 J as veto 6 J",
    "a veto against a queen": "J as veto Q",
    "a veto against a king": "J as veto K",
    "a veto against an ace that would take a king": "K 2 3 4 5 J as veto A",
    "a veto against an ace that would take a seven": "7 5 J as veto A",
    "a steal": "K 2 3 4 5 Q 9 A",
    "three sevens": "7 9 7 9 7 3",
    "the same points without them": "8 9 8 9 5 3",
}


@pytest.mark.parametrize("name", STRATEGY)
def test_strategy(name, report):
    found = estimate(Position.start().play(STRATEGY[name]), playouts=100_000)
    assert found.playouts == 100_000
    values = ", ".join(f"{action} {value:.1%}" for action, value in found.action_values.items())
    report(f"{name}: `{STRATEGY[name]}`", values or f"{found.value:.1%}")


def test_two_workers(report):
    luck = random.Random("workers")
    positions = [close_endgame(luck, face_down) for face_down in (22, 22, 22, 23, 23, 24)]
    runs = [
        in_new_process(f"""
import time
from solver.goldmine import Position, expectimax
start = time.perf_counter()
answer = [expectimax({position!r}, workers={workers}, memory_limit_mb=8192).value, time.perf_counter() - start]
""")
        for position in positions
        for workers in (1, 2)
    ]
    (values, seconds), peaks = zip(*(answer for answer, _, _ in runs), strict=True), [peak for _, _, peak in runs]
    assert values[::2] == values[1::2]
    assert None not in values
    memory = max(two / one for one, two in zip(peaks[::2], peaks[1::2], strict=True))
    report(
        "`expectimax`, 22 to 24 cards, two workers",
        f"at most {memory:.2f} times the memory",
        f"{sum(seconds[::2]) / sum(seconds[1::2]):.2f} times as fast as one, by the clock",
    )
