"""Plain searches over `Position`. They prune nothing, and share no code with the compiled ones."""

import re
from collections import Counter, deque
from fractions import Fraction
from functools import cache, reduce
from itertools import chain, pairwise

from remembered import remembered
from solver.pyramid import Position


def played(position, moves):
    return reduce(Position.play, moves, position)


def is_decline(moves, move):
    """A hold, or a draw or a recycle while a removal is legal."""
    return not move.is_removal and (move.kind == "hold" or moves[0].is_removal)


@remembered
def best_play(start):
    """The fewest cards left, and the length of the shortest win or None, by breadth-first search."""
    lengths = {start: 0}
    queue = deque([start])
    while queue:
        position = queue.popleft()
        if position.is_won:
            return 0, lengths[position]
        for move in position.legal_moves():
            after = position.play(move)
            if after not in lengths:
                lengths[after] = lengths[position] + 1
                queue.append(after)
    return min(position.cards_left for position in lengths), None


@remembered
def casual_odds(start):
    @cache
    def odds(position):
        seen = set()
        while not position.is_won:
            moves = position.legal_moves()
            if removals := [move for move in moves if move.cards]:
                return sum(odds(position.play(move)) for move in removals) / len(removals)
            if not moves or position in seen:
                return Fraction(0)
            seen.add(position)
            position = position.play(moves[0])
        return Fraction(1)

    return odds(start)


@remembered
def fewest_declines(start):
    """Goes through all that is within reach of no decline, then of one, and so on. None if nothing wins."""
    seen, frontier, declines = set(), [start], 0
    while frontier:
        declined = []
        while frontier:
            position = frontier.pop()
            if position.is_won:
                return declines
            if position not in seen:
                seen.add(position)
                moves = position.legal_moves()
                for move in moves:
                    (declined if is_decline(moves, move) else frontier).append(position.play(move))
        frontier, declines = declined, declines + 1
    return None


def declines_in(position, moves):
    declines = 0
    for move in moves:
        declines += is_decline(position.legal_moves(), move)
        position = position.play(move)
    return declines


@remembered
def blind_odds(deal):
    """`Position` knows the stock's order, so this one states the rules of basic again, over ranks."""
    ranks = {(row, column): card.rank for row, cards in enumerate(deal.rows) for column, card in enumerate(cards)}

    @cache
    def removals(pyramid, top):
        free = [(r, c) for r, c in pyramid if (r + 1, c) not in pyramid and (r + 1, c + 1) not in pyramid]
        found = [(pyramid - {one}, top) for one in free if ranks[one] == 13]
        found += [(pyramid - {one}, None) for one in free if top and ranks[one] + top == 13]
        return found + [(pyramid - {a, b}, top) for a in free for b in free if a < b and ranks[a] + ranks[b] == 13]

    @cache
    def shortfall(pyramid):
        """The partners that must come from the stock. Without this one cut, the search takes minutes."""
        held = [ranks[place] for place in pyramid if ranks[place] != 13]
        return Counter(13 - rank for rank in held) - Counter(held)

    @cache
    def odds(pyramid, unseen, top):
        if not pyramid:
            return 1.0
        if shortfall(pyramid) - Counter((*unseen, top)):
            return 0.0
        if top is None and unseen:
            turned = ((rank, copies, unseen.index(rank)) for rank, copies in Counter(unseen).items())
            return sum(n * odds(pyramid, unseen[:at] + unseen[at + 1 :], rank) for rank, n, at in turned) / len(unseen)
        options = removals(pyramid, top) + [(pyramid, None)] * (top is not None)
        return max((odds(rest, unseen, shown) for rest, shown in options), default=0.0)

    return odds(frozenset(ranks), tuple(sorted(card.rank for card in deal.stock)), None)


def clears_with_the_stock_at_hand(position):
    """Whether the pyramid can go if any stock or waste card may be used at any time."""
    ranks = {(r, c): card.rank for r, row in enumerate(position.rows) for c, card in enumerate(row) if card}

    @cache
    def clears(pyramid, stock):
        covers = {(r, c): pyramid & {(r + 1, c), (r + 1, c + 1)} for r, c in pyramid}
        free = [place for place in pyramid if not covers[place]]
        pairs = [(a, b) for a in pyramid for b in free if ranks[a] + ranks[b] == 13]
        pairs = [(a, b) for a, b in pairs if not covers[a] or (position.rules.cover_pairs and covers[a] == {b})]
        if kings := {place for place in free if ranks[place] == 13}:
            return clears(pyramid - kings, stock)
        partners = [(place, stock.index(13 - ranks[place])) for place in free if 13 - ranks[place] in stock]
        return (
            not pyramid
            or any(clears(pyramid - set(pair), stock) for pair in pairs)
            or any(clears(pyramid - {place}, stock[:at] + stock[at + 1 :]) for place, at in partners)
        )

    return clears(frozenset(ranks), tuple(sorted(card.rank for card in position.stock + position.waste)))


@remembered
def outlooks(view):
    """For each legal move of a view that cannot repeat, the best chance to win and the least expected cards left."""

    @cache
    def value(view):
        if view.to_reveal:
            ranks = Counter(card.rank for card in view.unseen)
            after = [(Fraction(ranks[rank], len(view.unseen)), value(view.reveal(str(rank)))) for rank in ranks]
            return tuple(sum(chance * figures[index] for chance, figures in after) for index in (0, 1))
        after = [value(view.play(move)) for move in view.legal_moves()] or [(int(view.is_won), view.cards_left)]
        return max(win for win, _ in after), min(left for _, left in after)

    return {move: value(view.play(move)) for move in view.legal_moves()}


def distances(start):
    """The fewest moves to every position that play can reach."""
    lengths, queue = {start: 0}, deque([start])
    while queue:
        position = queue.popleft()
        for after in map(position.play, position.legal_moves()):
            if after not in lengths:
                lengths[after] = lengths[position] + 1
                queue.append(after)
    return lengths


@remembered
def fewest_moves_to(start, cards_left):
    return min(length for end, length in distances(start).items() if end.cards_left == cards_left)


@cache
def rows_of(layout):
    """For each row of the layout: its kind of block, and for each of its places those that lie on it."""
    rows, place = [], 0
    for block in layout.split("+"):
        kind, drawn = _as_drawn(block)
        for row, below in pairwise([*drawn, ""]):
            columns, lower = ([at for at, mark in enumerate(text) if mark == "x"] for text in (row, below))
            covers = [[at for at, other in enumerate(lower) if abs(other - column) < 2] for column in columns]
            start = place + len(columns)
            rows.append((kind, {place + at: [start + each for each in on] for at, on in enumerate(covers)}))
            place = start
    return rows


def _as_drawn(block):
    if not (named := re.fullmatch(r"(pyramid|triangle|piles)(\d+)x?(\d*)", block)):
        return "picture", block.split("/")
    kind, width = named[1], int(named[2])
    if kind == "piles":
        return kind, ["x." * width] * int(named[3])
    pyramid = ["." * (width - size) + "x." * size for size in range(1, width + 1)]
    return kind, pyramid if kind == "pyramid" else pyramid[::-1]


def points_gained(start, end, removal=5, card=0, rows=(500, 250, 150, 100, 75, 50, 25), win=0):
    gone = end.removed - start.removed
    kings = sum(each.rank == 13 for each in gone)
    points = removal * (kings + (len(gone) - kings) // 2) + win * (end.is_won and not start.is_won)
    for kind, places in rows_of(start.rules.layout):
        row = {start.deal.cards[place] for place in places if kind != "piles"}
        points += card * len(row & gone) + sum(rows[len(row) - 1 : len(row)]) * bool(row & gone and row <= end.removed)
    return points


@remembered
def outcomes(start, rank, scoring):
    """Each gain that a line can end with, in cards of the rank or else in points; its fewest moves; and if it wins."""
    fewest = {}
    for end, length in distances(start).items():
        cards = sum(card.rank == rank for card in end.removed - start.removed)
        fewest.setdefault((cards if rank else points_gained(start, end, *scoring), end.is_won), length)
    return [(gain, length, won) for (gain, won), length in fewest.items()]


@remembered
def leeway(start, declines):
    @cache
    def chance(position, allowed):
        total, seen = Fraction(position.is_won), set()
        while allowed >= 0 and position not in seen and (moves := position.legal_moves()):
            seen.add(position)
            removals = [move for move in moves if move.is_removal]
            total += sum(Fraction(chance(position.play(move), allowed), len(removals)) for move in removals)
            total += sum(chance(position.play(move), allowed - 1) for move in moves if move.kind == "hold" and allowed)
            if moves[-1].cards:
                break
            position, allowed = position.play(moves[-1]), allowed - bool(removals)
        return total

    return chance(start, declines)


@remembered
def can_all_go(start, reason):
    """In the eased game. `Position` cannot play it, so this states the rules again."""
    rules, cards, rows = start.rules, start.deal.cards, rows_of(start.rules.layout)
    lying_on = {cards[place]: [cards[each] for each in on] for _, row in rows for place, on in row.items()}
    needed = cards if rules.goal == "all" else [cards[at] for kind, row in rows if kind != "piles" for at in row]
    may_go_alone = set(needed) - set(reason)
    first = (
        frozenset(lying_on) - start.removed - {start.cell},
        start.wastes,
        start.stock,
        start.recycles_left,
        start.cell,
    )
    seen, stack = {first}, [first]
    while stack:
        layout, wastes, stock, recycles, cell = stack.pop()
        if not set(reason) & {*layout, *chain(*wastes), *stock, cell}:
            return True
        covers = {card: [each for each in lying_on[card] if each in layout] for card in layout}
        free = [card for card in layout if not covers[card]]
        tops = [waste[-1] for waste in wastes if waste and rules.waste_playable] + [*stock[:1] * rules.stock_playable]
        playable = free + tops + [cell] * bool(cell)
        pairs = [(a, b) for a in playable for b in playable]
        pairs += [(a, b) for a in layout for b in free if rules.cover_pairs and covers[a] == [b]]
        removals = [{a, b} for a, b in pairs if a.rank + b.rank == 13]
        removals += [{card} for card in playable if card.rank == 13 or card in may_go_alone]
        moves = [(gone, None if cell in gone else cell) for gone in removals]
        moves += [({card}, card) for card in playable if rules.cells and not cell]
        after = [
            (layout - gone, tuple(_without(each, gone) for each in wastes), _without(stock, gone), recycles, held)
            for gone, held in moves
        ]
        if stock:
            turned = tuple(each + stock[at * rules.draw : (at + 1) * rules.draw] for at, each in enumerate(wastes))
            after.append((layout, turned, stock[rules.draw * rules.wastes :], recycles, cell))
        elif any(wastes) and recycles != 0:
            after.append((layout, ((),) * rules.wastes, tuple(chain(*wastes[::-1])), recycles and recycles - 1, cell))
        stack += set(after) - seen
        seen.update(after)
    return False


def _without(pile, cards):
    return tuple(card for card in pile if card not in cards)
