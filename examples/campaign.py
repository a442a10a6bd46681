"""A campaign of 100 deals of rising difficulty, as CSV that `solver grade` can check. It verifies the pack first."""

import io

from solver.pyramid import Deal, ask_many, bands, generate, grade, read_deals

RULES, PUZZLES, CANDIDATES, CHAPTERS = "microsoft", 100, 1000, 10

seeds = generate(RULES, "winnable", CANDIDATES, start=5_000_000)
graded = sorted(ask_many(grade, map(Deal.from_seed, seeds), RULES), key=lambda found: found.sort_key)
# Deals that tie would not get harder, so one stands for them all.
distinct = list({found.sort_key: found for found in graded}.values())
campaign = [distinct[number * (len(distinct) - 1) // (PUZZLES - 1)] for number in range(PUZZLES)]

pack = "name,seed,rules,level\n"
for number, (found, chapter) in enumerate(zip(campaign, bands(campaign, CHAPTERS), strict=True), 1):
    pack += f"Chapter {chapter} puzzle {number},{found.deal.seed},{RULES},{found.level}\n"

keys = []
for entry in read_deals(io.StringIO(pack)):
    again = grade(entry.deal, entry.rules) if entry.deal and entry.rules else None
    if again is None or again.level is not entry.level or not again.shortest.moves:
        raise SystemExit(f"{entry.name} is not as claimed")
    keys.append(again.sort_key)
if keys != sorted(set(keys)) or len(keys) != PUZZLES:
    raise SystemExit("the campaign does not rise")
print(pack, end="")
