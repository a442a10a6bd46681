"""A year of puzzles, each harder than the last, written to one file with their solutions, and then verified."""

import json
from concurrent.futures import ThreadPoolExecutor

from solver.pyramid import Deal, ask_many, bands, generate, grade, read_deals, verify

RULES, PUZZLES, CANDIDATES, CHAPTERS, PACK = "microsoft", 365, 1000, 12, "campaign.jsonl"

seeds = generate(RULES, "winnable", CANDIDATES, start=5_000_000)
graded = sorted(ask_many(grade, map(Deal.from_seed, seeds), RULES), key=lambda found: found.sort_key)
# Deals that tie would not get harder, so one stands for them all. Rounding keeps the last digit from parting them.
distinct = list({(found.declines, f"{found.leeway:.9g}"): found for found in graded}.values())
campaign = [distinct[number * (len(distinct) - 1) // (PUZZLES - 1)] for number in range(PUZZLES)]

with open(PACK, "w", encoding="utf-8") as file, ThreadPoolExecutor() as pool:
    records = pool.map(lambda found: found.to_dict(solution=True), campaign)
    for day, (record, chapter) in enumerate(zip(records, bands(campaign, CHAPTERS), strict=True), 1):
        print(json.dumps({"name": f"Day {day}", **record, "band": chapter}), file=file)

order = []
with ThreadPoolExecutor() as pool:
    for checked in pool.map(verify, read_deals(PACK)):
        for failure in checked.failures:
            raise SystemExit(f"{checked.entry.name}: {failure.message}")
        fields = checked.entry.fields or {}
        order.append((fields["declines"], -fields["leeway"]))
if order != sorted(set(order)):
    raise SystemExit("the campaign does not rise")
print(f"{PACK} has {len(order)} puzzles, each harder than the last, and every claim in it is true.")
