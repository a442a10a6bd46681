"""From a first pack to a campaign that is tuned to an app's own people."""

import io
import json
import random

from solver.pyramid import Deal, calibrate, generate, grade, ramp, read_deals, verify, win_chance

RULES = "microsoft"

# 1. Before there are any results, pick deals by a simulated player, and ship them.
shipped = generate(RULES, "winnable", 60, win_chance=(0.05, 1), player="regular")

# 2. Export each deal's attempts and wins. Here a simulated player stands in for the app's analytics.
luck, results = random.Random(1), []
for seed in shipped:
    chance = win_chance(Deal.from_seed(seed), RULES, "counter").chance
    results.append((seed, 200, sum(luck.random() < 0.9 * chance for _ in range(200))))

# 3. Fit an audience to them.
audience = calibrate(results, RULES)
print(f"Off by {audience.error:.1%} on deals left out of the fit; the mean is off by {audience.constant_error:.1%}.")
for line in (*audience.warnings, *audience.surprises):
    print(line)

# 4. Order a campaign whose chances fall evenly.
campaign = ramp(RULES, 0.85, 0.35, 6, start=1000, player=audience)
records = [grade(Deal.from_seed(seed), RULES).to_dict(player=audience) for seed in campaign]
for day, record in enumerate(records, 1):
    print(f"Day {day}: seed {record['seed']}, which about {record['win_chance']:.0%} will win")

# 5. Check the pack, as a build would.
pack = io.StringIO("\n".join(map(json.dumps, records)))
print(
    "Every claim is true." if all(verify(entry, player=audience) for entry in read_deals(pack)) else "A claim failed."
)
