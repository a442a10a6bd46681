"""Fits the weights in solver/pyramid/_advice/players.py: `python benches/tune_players.py regular`, or `counter`.

It keeps the better of many random changes (the cross-entropy method), on winnable deals below seed 20,000. The whims
and the slips are chosen, since they are what makes a player of its kind. The planner has the counter's weights.
"""

import random
import statistics
import sys
from concurrent.futures import ThreadPoolExecutor

from solver._limits import NO_LIMITS_GIVEN
from solver.pyramid import Deal, Rules, generate
from solver.pyramid._advice.players import PLAYERS, Player, play_games

REGULAR = ["match", "clears", "opens", "unblocks", "opens_a_match", "talon_pair", "from_waste", "last_pass"]
FREE = {"regular": REGULAR, "counter": [*REGULAR, "partners_above", "spends_scarce", "spares_scarce", "needless_pair"]}
# Each game counts by this much. Wins are rare in some, so there they count for more.
GAMES = {"microsoft": 2, "microsoft stock_playable=no": 1, "par": 1, "draw-three": 2}
ROUNDS, TRIES, KEPT, DEALS, GAMES_A_DEAL = 14, 36, 8, 400, 4


def main(name):
    luck, names = random.Random(1), FREE[name]
    winnable = {rules: [Deal.from_seed(seed).ranks for seed in generate(rules, "winnable", 3000)] for rules in GAMES}
    means = {each: getattr(PLAYERS[name].members[0], each) for each in names}
    spreads = {each: 6 if each == "unblocks" else 60 for each in names}
    for turn in range(ROUNDS):
        deals = [
            (ranks, Rules.named(rules), GAMES[rules])
            for rules in GAMES
            for ranks in luck.sample(winnable[rules], DEALS)
        ]
        seeds = range(turn * GAMES_A_DEAL, (turn + 1) * GAMES_A_DEAL)

        def wins(weights, deals=deals, seeds=seeds):
            player = Player((PLAYERS[name].members[0]._replace(**weights),))
            return sum(
                worth * play_games(ranks, rules, player, seeds, NO_LIMITS_GIVEN)["wins"]
                for ranks, rules, worth in deals
            )

        tries = [{each: round(luck.gauss(means[each], spreads[each])) for each in names} for _ in range(TRIES)]
        with ThreadPoolExecutor() as pool:
            ranked = sorted(zip(pool.map(wins, tries), range(TRIES), strict=True), reverse=True)
        best = [tries[index] for _, index in ranked[:KEPT]]
        means = {each: statistics.fmean(weights[each] for weights in best) for each in names}
        spreads = {each: (spreads[each] + statistics.pstdev(weights[each] for weights in best)) / 2 for each in names}
    print(", ".join(f"{each}={round(mean)}" for each, mean in means.items()))


if __name__ == "__main__":
    main(sys.argv[1])
