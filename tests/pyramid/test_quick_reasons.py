"""Every claim of a quick reason is checked against the table."""

import random
import re
from collections import Counter

import pytest

from plain_pyramid import clears_with_the_stock_at_hand
from sampling import EVERY_RULES, mid_game
from solver import Card
from solver.pyramid import Deal, Position, Rules, quick_reason


def side_of(position, other, card):
    """Where `other` lies, if that keeps it from ever pairing with `card`."""
    places = {each: (r, c) for r, row in enumerate(position.rows) for c, each in enumerate(row) if each}
    if other not in places:
        return None
    down, right = (a - b for a, b in zip(places[other], places[card], strict=True))
    if abs(down) == 1 and position.rules.cover_pairs:
        return None
    return "beneath" if 0 <= right <= down else "above" if down <= right <= 0 else None


def is_true(position, sentence):
    if "blocks itself" in sentence:
        return not clears_with_the_stock_at_hand(position)
    cards, only = (
        [*map(Card.parse, re.findall(r"\b[2-9ATJQK][cdhs]\b", part))] for part in sentence.partition("only")[::2]
    )
    (rank,) = {card.rank for card in cards}
    partners = [card for card in position.deal.cards if card.rank == 13 - rank and card not in position.removed]
    if only:
        usable = {other for other in partners if not all(side_of(position, other, card) for card in cards)}
        return usable == set(only) and len(only) < len(cards)
    sides = set(re.findall("above|beneath", sentence))
    return {side_of(position, other, *cards) for other in partners} == sides and ("four" in sentence) == (
        len(partners) == 4
    )


@pytest.fixture(scope="module")
def reasons():
    luck = random.Random(20)
    positions = [Position.start(Deal.from_seed(seed), Rules(cover_pairs=seed % 3 == 0)) for seed in range(400)]
    positions += [mid_game(luck, rules, 12, 10) for rules in EVERY_RULES]
    return [(position, str(reason)) for position in positions if (reason := quick_reason(position))]


def test_a_reason_is_true(reasons):
    for position, sentence in reasons:
        assert is_true(position, sentence), (position, sentence)
    kinds = Counter(
        re.search("lie above it|lie beneath it|above or beneath it|only|blocks", each)[0] for _, each in reasons
    )
    assert len(kinds) == 5


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("lie above it", "lie beneath it"),
        ("above or beneath it", "beneath it"),
        ("all the remaining", "all four"),
        (r"^(..) and .. can", r"\1 can"),
        ("only with ..", "only with Kc"),
    ],
)
def test_a_planted_false_reason_is_caught(reasons, true, false):
    planted = [(position, re.sub(true, false, each)) for position, each in reasons if re.search(true, each)]
    assert planted
    assert not any(is_true(*each) for each in planted)


def test_a_pyramid_that_can_go_does_not_block_itself():
    assert not is_true(Position.start(Deal.from_seed(99), "basic"), "the pyramid blocks itself")
