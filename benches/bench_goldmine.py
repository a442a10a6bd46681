"""Goldmine: speed beside the yardstick, how large a position can be solved, and the error of estimates."""

import random
from statistics import fmean, median

import pytest

from measuring import duration, in_new_process, needs_linux, speed_up
from references import records
from sampling import close_endgame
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
@pytest.mark.parametrize(("face_down", "total"), [(16, 30), (20, 30), (22, 10), (24, 30), (26, 5), (28, 5)])
@pytest.mark.parametrize("reading", ["default", "king_cards_act"])
def test_reach(reading, face_down, total, report):
    luck = random.Random(face_down)
    positions = [close_endgame(luck, face_down, rules=Rules.parse(reading)) for _ in range(total)]
    runs = [solved_apart([position], "time_limit=60, memory_limit_mb=4096") for position in positions]
    assert all(value is None or 0 <= value <= 1 for (value,), _, _ in runs)
    solved = [(seconds, peak) for (value,), seconds, peak in runs if value is not None] or [(0, 0)]
    seconds, peaks = zip(*solved, strict=True)
    report(
        f"{reading}, {face_down} cards: {sum(value is not None for (value,), _, _ in runs)} of {total} solved",
        f"median {duration(median(seconds))}, {median(peaks):.0f} MB",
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
    luck, errors, regrets, covered = random.Random(face_down), [], [], 0
    for seed in range(total):
        position = close_endgame(
            luck, face_down, luck.choice(["flip", "flip", "jack", "veto"]), rules=Rules.parse(reading)
        )
        exact, guess = expectimax(position, memory_limit_mb=8192), estimate(position, seed=seed)
        assert exact.proven
        errors.append(abs(guess.value - exact.value))
        covered += guess.interval[0] <= exact.value <= guess.interval[1]
        regrets += [exact.value - exact.action_values[guess.best_action]] if guess.best_action else []
    report(
        f"`estimate`, {reading}, {face_down} cards face down",
        f"error: mean {fmean(errors):.3f}, most {max(errors):.3f}",
        f"{covered} of {total} in the interval; its choice loses {fmean(regrets):.4f}",
    )
