"""A made-up app with three shapes, covered cards face down and its own shuffle: from a log of games to a campaign."""

import csv
import random
import subprocess
import sys

from solver.pyramid import Deal, Position, Rules, play_unseen

RULES = "microsoft passes=1 face_down=yes"
PEAKS = """
  x     x
 x x   x x
x x x x x x
"""
DIAMOND = """
   x
  x x
 x x x
x x x x
 x x x
  x x
"""
GATE = """
x x x x x
 x x x x
 x     x
 x     x
x x   x x
"""
LAYOUTS = [Rules(layout=picture).layout for picture in (PEAKS, DIAMOND, GATE)]


def level(app_seed):
    """The app's own generator. Its seeds mean nothing to the solver, so each row has the cards too."""
    cards = [rank + suit for suit in "cdhs" for rank in "A23456789TJQK"]
    random.Random(app_seed).shuffle(cards)
    return {"seed": app_seed, "rules": f"{RULES} layout={LAYOUTS[app_seed % 3]}", "deal": " ".join(cards)}


def games_of(number, row):
    """Simulated players stand in for the app's analytics."""
    start = Position.start(Deal.parse(row["deal"]), row["rules"])
    for game in range(60):
        won = play_unseen(start, player="beginner" if game % 2 else "counter", seed=5000 + game).won
        yield {"level": number, **row, "won": won}


def save(name, rows):
    with open(name, "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def solver(words):
    print(f"$ solver {words}", flush=True)
    return subprocess.check_output([sys.executable, "-m", "solver", *words.split()], encoding="utf-8")


# 1. The app's log has a row for each game. Fit one audience to all three shapes.
save("log.csv", [game for number in range(1, 76) for game in games_of(number, level(7000 + number))])
print(solver("calibrate log.csv --keep seed --out audience.json"))

# 2. From the app's own next deals, pick a campaign that gets harder.
save("candidates.csv", [level(app_seed) for app_seed in range(8000, 8300)])
campaign = solver("generate candidates.csv --keep seed --player audience.json --ramp 0.8-0.3 --count 6 --csv")
with open("campaign.csv", "w", encoding="utf-8") as file:
    file.write(campaign)

# 3. Check it as a build would, and draw its curve.
print(solver("verify campaign.csv --keep seed --player audience.json --expect winnable --ramp 0.8-0.3 --strict"))
solver("grade campaign.csv --keep seed --player audience.json --html curve.html")
