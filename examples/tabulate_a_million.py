"""A million deals as columns, which pandas.DataFrame(columns) or numpy.asarray would take as they are."""

from solver.pyramid import tabulate

seeds = range(1, 1_000_001)
columns = tabulate(seeds, "basic")
winnable = [seed for seed, won in zip(seeds, columns["winnable"], strict=True) if won == 1]
print(f"{len(winnable):,} of {len(seeds):,} deals can be won")

# The slower fields are worth asking for only where there is a win.
details = tabulate(winnable[:500], "basic", fields=("shortest", "declines", "casual_odds"))
odds, seed, moves = max(zip(details["casual_odds"], winnable, details["shortest"], strict=False))
print(f"Of the first 500, seed {seed} is the easiest: casual play wins {odds:.0%}, and {moves} moves are enough")
