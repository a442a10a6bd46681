"""Seeded rules and positions for the property tests."""

from itertools import product

from solver import goldmine
from solver.pyramid import Deal, Position, Rules

STANDARD_PRESETS = list(Rules.presets())[:8]
EVERY_RULES = [
    Rules(
        draw=draw,
        passes=passes,
        stock_playable=stock,
        waste_playable=waste,
        goal=goal,
        cover_pairs=cover,
        opening_draw=opening,
    )
    for draw, passes, (stock, waste), goal, cover, opening in product(
        (1, 2, 3),
        (1, 2, 3, None),
        ((True, False), (False, True), (True, True)),
        ("pyramid", "all"),
        (False, True),
        (False, True),
    )
]


def _removals(rows, talon, with_pyramid):
    uncovered = [
        card
        for row, below in zip(rows, [*rows[1:], [None] * 8], strict=True)
        for column, card in enumerate(row)
        if card and not below[column] and not below[column + 1]
    ]
    firsts = uncovered if with_pyramid else talon
    pairs = [(one, other) for one in firsts for other in {*firsts, *talon} if one.rank + other.rank == 13]
    return sorted(pairs + [(card,) for card in firsts if card.rank == 13])


def mid_game(luck, rules, pyramid_size, talon_size):
    """A position with about this many cards. They are taken away freely, so that losses are as common as wins."""
    while True:
        deal = Deal.from_seed(luck.randrange(10**9))
        removed = set()
        while True:
            rows = [[None if card in removed else card for card in row] for row in deal.rows]
            talon = [card for card in deal.stock if card not in removed]
            too_large = sum(card is not None for row in rows for card in row) > pyramid_size
            removals = _removals(rows, talon, too_large) if too_large or len(talon) > talon_size else []
            if not removals:
                break
            removed.update(luck.choice(removals))
        if not too_large:
            recycles = None if rules.passes is None else luck.randrange(rules.passes)
            return Position(deal, rules, removed, luck.choice([0, luck.randint(0, len(talon))]), recycles)


def played_at_random(luck, rules, most_moves=70):
    """A position from real play, and the moves that led there."""
    position, moves = Position.start(Deal.from_seed(luck.randrange(10**6)), rules), []
    for _ in range(luck.randrange(most_moves)):
        if legal := position.legal_moves():
            moves.append(luck.choice(legal[:1] * 2 + legal))
            position = position.play(moves[-1])
    return position, moves


def goldmine_game(luck, rules=None):
    """Every position of one game of random play."""
    position = goldmine.Position.start(rules)
    yield position
    while not position.is_over:
        choices = position.legal_actions()
        position = position.play(
            luck.choice(choices) if choices else goldmine.Action("flip", luck.choice(position.face_down))
        )
        yield position


def close_endgame(luck, face_down, phase="flip", margin=20, rules=None):
    """A position from random play, in which neither player leads by more than the margin."""
    while True:
        for position in goldmine_game(luck, rules):
            first, second = position.players
            if (
                len(position.face_down) == face_down
                and position.phase == phase
                and abs(first.score - second.score) <= margin
            ):
                return position
