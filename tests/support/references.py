"""The reference answers in tests/data, and the optional material beside the checkout."""

import csv
import json
from pathlib import Path

import pytest

from solver.pyramid import Deal, Rules

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not (SHARED / "public").is_dir(), reason="no shared folder beside the checkout")


def table(path):
    with open(path, encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def records(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


def pyramid_answers():
    """Each row of pyramid.tsv, with its deal and rules."""
    for row in table(DATA / "pyramid.tsv"):
        switches = {name: row[name] == "1" for name in ("stock_playable", "waste_playable", "cover_pairs")}
        passes = None if row["passes"] == "unlimited" else int(row["passes"])
        yield (
            row,
            Deal.from_seed(int(row["seed"])),
            Rules(draw=int(row["draw"]), passes=passes, goal=row["goal"], **switches),
        )


def public_deals():
    """Mitchell Chung's deals, each with the length of its shortest win under microsoft (0: none)."""
    return [(Deal.parse(row["deal"]), int(row["shortest"])) for row in table(SHARED / "public" / "microsoft-decks.tsv")]
