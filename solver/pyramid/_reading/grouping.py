"""Step two of the reader: which lines make one entry.

An entry has each of its parts once: a pyramid, a stock, a waste, the cards gone, the rules and each count. It takes
every line that follows it until one gives a part that it already has. A count of cards ends only unlabelled cards.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise, takewhile
from typing import Literal, NamedTuple

from solver._cards import DECK, SUITS
from solver._text.output import quoted
from solver.pyramid._game.deck import is_a_deck_of_ranks
from solver.pyramid._game.layout import PYRAMID, PYRAMID_SIZE, ROW_SIZES, STOCK_SIZE, layout_named
from solver.pyramid._game.rules import Rules
from solver.pyramid._reading.labels import FACTS, PILES, Label
from solver.pyramid._reading.lines import Kind, Line, characters_of, read_cards_line, spaced_ranks

# A line can change the grouping of its neighbours' entries, and otherwise of no line further back than this.
LOOK_AHEAD = len(DECK) + 8
_SHAPES = ROW_SIZES, ROW_SIZES[::-1]
# The numbers of cards after which an unlabelled deal may go on past a blank line.
_ROW_ENDS = {*accumulate(_SHAPES[0]), *accumulate(_SHAPES[1]), STOCK_SIZE}
_NEARLY_A_DEAL = 40
# Between them, these say all that a table's answer depends on.
_NEEDED_PARTS = {"stock", "waste", "recycles left", "rules"}
# A card with one character wrong, such as "Kx" or "8hh", but not a word such as "Thu".
_NEARLY_A_CARD = re.compile(r"(?![A-Z][a-z][aeiou]$)(?i:[2-9tjqka]\S?|\S?[cdhs]|\S?[0-9tjqka]\S?[cdhs]\S?)")


class Before(NamedTuple):
    """What came before the lines that are grouped."""

    is_a_seed: bool = False
    # Where the last `Rules:` line stood: "above" or "below" its entry; "nowhere" once there are entries with none.
    rules: Literal["", "nowhere", "above", "below"] = ""

    def after(self, group: "Group") -> "Before":
        if not group.content:
            return self
        line, is_a_seed = group.rules_line, group.content[-1].is_a_seed
        return Before(is_a_seed, ("above" if group.heads(line) else "below") if line else self.rules or "nowhere")


class Group:
    """The lines of one entry, with the titles above it. `content` is those that are not titles or notes."""

    def __init__(self, lines: Iterable[Line] = ()) -> None:
        self.lines: list[Line] = []
        self.content: list[Line] = []
        self.labelled: set[str] = set()
        # The pile that unlabelled cards would go on, if it is not the pyramid.
        self.pile: str | None = None
        self.cards = self.pyramid_places = 0
        self.in_play = self.has_gaps = self.has_an_entry = False
        # Whether it depends on the lines below which entry its last lines belong to.
        self.is_unsettled = False
        for line in lines:
            self.add(line)

    def add(self, line: Line) -> None:
        self.lines.append(line)
        self.content += [line] if line.is_content else []
        self.pile = None if line.starts_a_pyramid else self.pile
        for part in line.parts:
            if not isinstance(part, Label):
                self.pyramid_places += 0 if self.pile else len(part)
            elif part.kind in PILES or part.kind in FACTS:
                self.pile = part.kind if part.kind in PILES[1:] else None
        self.labelled |= line.gives
        self.cards += len(line.cards)
        self.in_play |= line.shows_play
        self.has_gaps |= len(line.places) > len(line.cards)
        self.has_an_entry |= line.kind is Kind.ENTRY

    @property
    def is_whole_deal(self) -> bool:
        return self.has_an_entry or (self.cards >= len(DECK) and not self.in_play)

    @property
    def is_table(self) -> bool:
        """With all 52 cards there, what looks like a gap only stands between cards."""
        return self.in_play or (self.has_gaps and self.cards < len(DECK))

    @property
    def has_a_pyramid(self) -> bool:
        return bool(self.pyramid_places or self.has_an_entry or (self.cards >= _NEARLY_A_DEAL and not self.in_play))

    @property
    def parts(self) -> set[str]:
        """Those that have a label, and the pyramid and the stock, which need none."""
        unlabelled = {"pyramid": self.has_a_pyramid, "stock": self.has_an_entry or self.pyramid_places >= len(DECK)}
        return self.labelled - {"pyramid"} | {part for part in unlabelled if unlabelled[part]}

    @property
    def is_complete(self) -> bool:
        """Whether a slow pipe should get its answer without waiting for another line."""
        if self.has_an_entry:
            last = self.content[-1]
            return not last.seed and not (last.as_card and not last.as_card.name)
        if self.is_table and self.pyramid_places >= PYRAMID_SIZE:
            lacks_the_gone = self.cards < len(DECK) and any(card.unseen for line in self.lines for card in line.cards)
            # As our own tables do, with their count of the cards left.
            has_ended = self.parts > _NEEDED_PARTS and "cards left" in self.content[-1].gives and not lacks_the_gone
            return has_ended or (len(self.content) == 1 and self.in_play)
        return self.is_whole_deal and (len(self.content) == 1 or not self.labelled)

    @property
    def rules_line(self) -> Line | None:
        """One that stands by itself, and so may be about more than this entry."""
        lines = (line for line in self.content if line.is_only_rules) if "rules" in self.labelled else iter(())
        return next((line for line in lines if self.stands_alone(line)), None)

    def stands_alone(self, line: Line) -> bool:
        """A comment may share its line with a deal."""
        return sum(each.number == line.number for each in self.content) == 1

    def heads(self, line: Line) -> bool:
        return not any(each.places or each.value for each in self.content[: self.content.index(line)])

    def repeats_in(self, line: Line) -> int:
        """How many of the line's cards the deck cannot supply beside those of this entry."""
        held, own = (
            Counter(card for each in side for card, *_ in each.cards if card) for side in (self.content, [line])
        )
        if held and own and bool(next(iter(held)).suit) != bool(next(iter(own)).suit):
            return len(line.cards)  # one entry has suits throughout, or none
        return sum(max(held[card] + own[card] - (1 if card.suit else len(SUITS)), 0) for card in own)


# Lines whose meaning depends on their neighbours


def _silence_dividers(lines: list[Line]) -> None:
    """A line of "--" alone rules off two entries, unless it is the apex of a pyramid that is all gaps."""
    for index, line in enumerate(lines):
        neighbours = lines[max(index - 1, 0) : index + 2] if line.text.strip() in ("--", "__") else []
        if neighbours and not any(len(each.places) == 2 and not each.cards for each in neighbours):
            lines[index] = Line(line.number, "", Kind.NOTE)


def _settle_stars(lines: list[Line]) -> None:
    """A star that begins a line is a bullet, unless that would leave a row of a triangle one place short."""
    for index, line in enumerate(lines):
        size = len(line.places) if line.with_a_gap else 0
        above = _row_sizes(lines, index - size, size) if 0 < size <= index else None
        if line.with_a_gap and above == ROW_SIZES[:size]:
            lines[index] = line.with_a_gap


def _settle_other_layouts(lines: list[Line], layouts: Iterable[str]) -> None:
    """Marks each deal that is written in the rows of a layout that the user has named."""
    named = (label.value for line in lines for label in line.labels if label.kind == "rules" and label.value)
    for layout in sorted({*layouts, *(Rules.named(str(rules)).layout for rules in named)} - {PYRAMID.name}):
        shape = tuple(map(len, layout_named(layout).rows))
        cards = [line.as_card or line for line in lines]
        for start in range(len(lines)):
            sizes = _row_sizes(cards, start, len(shape) + 1)
            is_part_of_more = sizes[len(shape) :] == (shape[-1] + 1,) or lines[start].goes_on
            if sizes[: len(shape)] != shape or is_part_of_more:
                continue
            totals = accumulate(
                len(line.places)
                for line in takewhile(
                    lambda line: line.parts and not line.shows_play, cards[start : start + LOOK_AHEAD]
                )
            )
            size = next((size for size, total in enumerate(totals, 1) if total >= len(DECK)), len(shape))
            rows = cards[start : start + size]
            if all(place.card for row in rows for place in row.places):
                lines[start : start + size] = [replace(row, goes_on=True) for row in rows]
                lines[start] = replace(rows[0], layout=layout)


def _compact_rows(lines: Sequence[Line], start: int) -> tuple[int, int]:
    """For a deal of one character a rank, whose rows look like seeds: where the rows that fit end, and their ranks."""
    ranks, stop = 0, start
    for line in lines[start : start + LOOK_AHEAD]:
        characters = None if line.suited or line.kind is Kind.NOTE else characters_of(line.text)
        if characters is None or ranks >= len(DECK):
            break
        sizes = len(characters), len(characters.replace("10", "t"))
        wanted = next((end - ranks for end in accumulate(ROW_SIZES) if end > ranks), 0)
        fitting = [size for size in sizes if size == wanted or (not ranks and size == PYRAMID_SIZE)]
        if wanted and characters and not fitting:
            break
        ranks, stop = ranks + (fitting or sizes)[0], stop + 1
    return stop, ranks


def may_end_in_compact_rows(lines: Sequence[Line]) -> bool:
    fits = (_compact_rows(lines, start) for start in range(len(lines))[-LOOK_AHEAD:])
    return any(stop == len(lines) and 0 < ranks < len(DECK) for stop, ranks in fits)


def _settle_compact_rows(lines: list[Line]) -> None:
    for start in range(len(lines)):
        stop, ranks = _compact_rows(lines, start)
        if stop > start + 1 and ranks >= len(DECK) and (texts := spaced_ranks([row.text for row in lines[start:stop]])):
            lines[start:stop] = map(read_cards_line, (row.number for row in lines[start:stop]), texts)


def _settle_single_cards(lines: list[Line]) -> None:
    """Lines such as "7" or "d,13" are seeds, unless they are part of a deal that is written a card to a line."""
    start = 0
    while start < len(lines):
        readings = (lines[index].as_card for index in range(start, len(lines)))
        cards = [card for card in takewhile(lambda card: card and not card.strange_words, readings) if card]
        stop = start + len(cards)
        after = lines[stop] if stop < len(lines) else None
        if len(cards) > len(SUITS) and all(card.suited for card in cards):
            lines[start:stop] = cards
        elif after and len(after.places) == 2 and not after.labels:
            lines[stop - len(cards[-1:]) : stop] = cards[-1:]  # the second row of a triangle takes only its apex
        elif after and after.places and not after.suited and len(cards) + len(after.cards) <= len(DECK):
            is_a_start = "pyramid" in after.gives or _row_sizes(lines, stop) in _SHAPES
            lines[start:stop] = lines[start:stop] if is_a_start or any(card.name for card in cards) else cards
        start = stop + 1
    for start, line in enumerate(lines):
        window = lines[start : start + len(DECK)] if 0 < len(line.value) <= 2 else []
        if is_a_deck_of_ranks(each.value for each in window):
            advice = "put a '#' before each seed, or the ranks on one line"
            fault = f"these lines have two readings, 52 seeds and the ranks of one deal: {advice}"
            lines[start : start + len(DECK)] = [Line(each.number, "", Kind.NOTE) for each in window]
            lines[start] = Line(line.number, "", Kind.ENTRY, fault=fault)


def _settled_title(title: Line, following: Sequence[Line], after_a_seed: bool) -> Line:
    """For a title with a number: "Seed 99", "Game 99" or "Monday 99". Unless it heads cards, it may be a seed."""
    under = next((line for line in following if line.seed or (line.is_content and line.gives != {"rules"})), None)
    if under and under.kind in (Kind.CARDS, Kind.UNREADABLE) and not under.data:
        return title
    if title.data or not (title.text.startswith(title.seed) or title.text.endswith(title.seed.removeprefix("#"))):
        fault = f"{quoted(title.text)} has two readings, a title and an entry: write '# Title' or 'Monday,99,hard'"
        return replace(title, kind=Kind.ENTRY, fault=fault) if title.data or after_a_seed else replace(title, seed="")
    if title.seed.startswith("#") or (title.is_game_title and (after_a_seed or not under or under.seed)):
        return replace(title, kind=Kind.ENTRY, fields={"seed": title.seed})
    other = quoted(f"{title.text.replace(title.seed, '', 1).strip()}: {title.seed}")
    if not (after_a_seed or title.text.startswith(title.seed)):
        note = f"skipped {quoted(title.text)} as a title; if it is the seed {title.seed}, write {other}"
        return Line(title.number, note, Kind.NOTE)
    fault = f"{quoted(title.text)} has two readings, a title and a named seed: write '# Title' or {other}"
    return replace(title, kind=Kind.ENTRY, fault=fault)


def _row_sizes(lines: Sequence[Line], start: int, most: int = len(ROW_SIZES)) -> tuple[int, ...]:
    """The places in each line of unlabelled cards from `start`."""
    rows = takewhile(lambda line: line.places and not line.gives - {"pyramid"}, lines[start : start + most])
    return tuple(len(row.places) for row in rows)


def _triangles(lines: Sequence[Line]) -> dict[int, int]:
    """For the index of each line that is a row of a triangle, which row that is, from 0."""
    rows: dict[int, int] = {}
    for start, line in enumerate(lines):
        sizes = () if start in rows else _row_sizes(lines, start)
        # Late in a game, the empty rows may be left out.
        wraps_a_pile = start and lines[start - 1].places and lines[start - 1].number + 1 == line.number
        is_the_top = len(sizes) > 1 and sizes == ROW_SIZES[: len(sizes)] and not wraps_a_pile
        # A slip in one row must not make the triangle part of the pile above it.
        slips = ([abs(size - shape[row]) for row, size in enumerate(sizes[: len(shape) - 1])] for shape in _SHAPES)
        is_close = len(sizes) >= len(ROW_SIZES) - 1 and any(max(each) <= 1 for each in slips)
        is_close = is_close and all(_row_sizes(lines, start + row) not in _SHAPES for row in range(1, len(ROW_SIZES)))
        if sizes in _SHAPES or is_the_top or is_close:
            rows |= {start + row: row for row in range(len(sizes))}
    return rows


def _as_it_reads_after(group: Group, line: Line, following: Sequence[Line]) -> Line:
    """Right after an unfinished deal or a table, what looks like a seed or a title may be one of its lines."""
    if group.is_whole_deal or not (group.cards or group.is_table or group.pile):
        return line
    if line.kind is Kind.TITLE and group.pile and all(map(_NEARLY_A_CARD.fullmatch, line.text.split())):
        return read_cards_line(line.number, line.text)
    if line.kind is not Kind.ENTRY:
        return line
    if card := line.as_card:
        is_open = group.pile or group.pyramid_places < PYRAMID_SIZE or not group.is_table
        # "Lives: 0" could be a count of recycles under another name.
        may_be_a_count = card.name and group.is_table and "recycles left" not in group.parts
        if (is_open and not any(each.suited for each in group.content)) or may_be_a_count or card.strange_words:
            return card
    later = next((each.gives for each in following if each.is_content), set())
    return replace(line, kind=Kind.UNREADABLE) if later - {"rules"} and not later & group.parts else line


# Where entries end


def _repeats_a_part(group: Group, line: Line, after_a_gap: bool) -> bool:
    repeated = line.gives & group.parts
    if group.is_whole_deal:
        return bool(repeated)
    if not group.is_table and group.cards == group.pyramid_places:
        repeated -= {"stock"}  # "Deck" may have named the whole deal
    # A pile that is wrapped may have its name on each line.
    is_wrapped = len(repeated) == 1 and repeated == line.gives == group.content[-1].gives and line.places
    if is_wrapped and not (after_a_gap and group.is_table):
        return group.repeats_in(line) > 0 or (repeated == {"pyramid"} and group.pyramid_places >= PYRAMID_SIZE)
    return bool(repeated)


def _is_another_deal(group: Group, line: Line, after_a_gap: bool) -> bool:
    """For a line with as many places as a pyramid or more, and no label that says that the game is in progress."""
    total = group.cards + len(line.cards)
    if group.is_table:
        # It may be the cards gone, even with a slip in their label or in one of them.
        is_the_gone = line.name or group.pile == "gone" or total >= len(DECK) - 1
        fits = is_the_gone and total <= len(DECK) + 1 and len(line.cards) == len(line.places) < len(DECK)
        fits = fits and group.repeats_in(line) <= 1
        return not fits and (group.has_a_pyramid or len(line.cards) >= len(DECK))
    if len(line.cards) >= _NEARLY_A_DEAL:
        return bool(group.cards) and (total != len(DECK) or after_a_gap or group.repeats_in(line) > 0)
    return group.pyramid_places >= PYRAMID_SIZE


def _is_another_pyramid(group: Group, rows: Sequence[Line], after_a_gap: bool) -> bool:
    """For the rows of a triangle. An unlabelled stock may come before it."""
    if group.pyramid_places in (0, STOCK_SIZE):
        return False
    if group.has_gaps or group.cards < PYRAMID_SIZE:
        return after_a_gap or group.is_table
    # What passed for a pyramid was the cards gone, if the deck has room for the triangle beside them.
    return group.cards + sum(len(row.cards) for row in rows) > len(DECK) or any(map(group.repeats_in, rows))


def _begins_an_entry(group: Group, line: Line, triangle_row: int | None, following: Sequence[Line]) -> bool:
    if line.kind is Kind.UNREADABLE or not group.content or line.goes_on or line.number == group.content[-1].number:
        return False
    if line.kind is Kind.ENTRY or line.layout:
        return bool(group.cards or group.is_table or group.has_an_entry)
    after_a_gap = line.number > group.content[-1].number + 1
    if _repeats_a_part(group, line, after_a_gap) or (group.has_an_entry and line.gives != {"rules"}):
        return True
    if line.shows_play or not line.places:
        return False
    if group.is_whole_deal:
        return True
    if triangle_row is not None:
        return triangle_row == 0 and _is_another_pyramid(group, [line, *following[: len(ROW_SIZES) - 1]], after_a_gap)
    if len(line.places) >= PYRAMID_SIZE:
        return _is_another_deal(group, line, after_a_gap)
    if group.pile or line.labels or not group.cards or not after_a_gap:
        return False
    if group.is_table:
        return "stock" in group.parts and len(line.cards) + sum(_row_sizes(following, 0, len(DECK))) >= len(DECK)
    is_double_spaced = all(later.number > earlier.number + 1 for earlier, later in pairwise(group.content))
    goes_on = is_double_spaced and (group.cards < _NEARLY_A_DEAL or not group.repeats_in(line))
    return group.cards not in _ROW_ENDS and not goes_on


def _cut(lines: Sequence[Line]) -> list[Group]:
    groups, rows = [Group()], _triangles(lines)
    titles: list[Line] = []
    for index, line in enumerate(lines):
        group, following = groups[-1], lines[index + 1 : index + LOOK_AHEAD]
        line = _as_it_reads_after(group, line, following)
        if not line.is_content:
            if len(titles) >= len(DECK):
                groups, titles = [*groups, Group(titles), Group()], []
            titles.append(line)
            continue
        if _begins_an_entry(group, line, rows.get(index), following):
            groups.append(group := Group())
        is_a_pyramid = len(line.places) == PYRAMID_SIZE and not line.labels and not group.pyramid_places
        is_the_gone = (
            group.pile == "gone" and group.content[-1].text.rstrip().endswith(":") and line.cards == line.places
        )
        if rows.get(index) == 0 or (is_a_pyramid and not is_the_gone):
            line = replace(line, starts_a_pyramid=True)
        for each in (*titles, line):
            group.add(each)
        titles = []
    return [group for group in (*groups, Group(titles)) if group.lines]


def _with_strays_joined(groups: list[Group]) -> list[Group]:
    """Labelled lines with no pyramid of their own belong to the entry above, even though it has those parts."""
    joined: list[Group] = []
    for group in groups:
        is_stray = not group.has_a_pyramid and (group.cards or group.parts - {"stock"})
        if is_stray and joined and joined[-1].content:
            group = Group(joined.pop().lines + group.lines)
            group.is_unsettled = True
        joined.append(group)
    return joined


def _gaps(lines: Sequence[Line]) -> dict[int, float]:
    """For each line of content but the first, by index: the blank lines above it, or infinity for a title."""
    gaps: dict[int, float] = {}
    for above, index in pairwise(index for index, line in enumerate(lines) if line.is_content):
        has_a_title = any(line.kind is Kind.TITLE for line in lines[above:index])
        gaps[index] = math.inf if has_a_title else lines[index].number - lines[above].number - 1
    return gaps


def _labelled_tail(group: Group) -> list[int]:
    """The indices of the labelled lines after a table's pyramid, or after a whole deal."""
    so_far, tail = Group(), []
    for index, line in enumerate(group.lines):
        if line.gives and so_far.has_a_pyramid and (so_far.is_whole_deal or group.is_table):
            tail.append(index)
        places = so_far.pyramid_places
        so_far.add(line)
        tail = tail if so_far.pyramid_places == places else []
    return tail


def _start_of_loose_lines(group: Group, below: Group) -> int | None:
    """The index from which the last lines of an entry are set apart from it, and stand nearer to the entry below."""
    gaps = _gaps(group.lines + below.lines)
    to_the_entry = gaps[len(group.lines) + below.lines.index(below.content[0])]
    to_its_title = below.lines[0].number - group.lines[-1].number - 1
    for index in sorted(_labelled_tail(group), key=lambda index: (gaps[index], index), reverse=True):
        above, gap = Group(group.lines[:index]), gaps[index]
        is_widest = all(gap > other for at, other in gaps.items() if at != index)
        is_nearer = gap > to_the_entry and (is_widest or gap == math.inf)
        is_nearer &= not below.is_whole_deal or Group(group.lines[index:]).labelled == {"rules"}
        is_second = gap >= to_the_entry and group.lines[index].gives <= above.parts
        # A deal keeps only the lines that touch it, and not even those if a table's labels go on from them.
        has_labels_first = gap == to_the_entry and below.content[0].gives - {"pyramid"}
        is_a_heading = not above.is_table and (gap >= max(to_its_title, 1) or has_labels_first)
        if is_nearer or is_second or is_a_heading:
            return group.lines.index(above.content[-1]) + 1
    return None


def _hand_on_loose_lines(groups: list[Group]) -> None:
    """From the last entry up, since one that hands on its rules may then take those of the entry above."""
    for index in reversed(range(len(groups) - 1)):
        group, below = groups[index : index + 2]
        if group.labelled and below.content and (start := _start_of_loose_lines(group, below)):
            loose = Group(group.lines[start:])
            if not loose.labelled & below.parts:
                groups[index : index + 2] = Group(group.lines[:start]), Group(loose.lines + below.lines)
            groups[index].is_unsettled, groups[index + 1].is_unsettled = True, below.is_unsettled


def _hand_on_rules(groups: list[Group], before: Before) -> None:
    """A `Rules:` line that stands between two deals, as near to each, is read as the one before it was."""
    for index in range(len(groups)):
        group, below = groups[index], next(iter(groups[index + 1 : index + 2]), Group())
        last = group.content[-1] if len(group.content) > 1 and group.is_whole_deal else None
        if last and last.is_only_rules and group.stands_alone(last) and before.rules in ("above", "nowhere"):
            start, gaps = group.lines.index(last), _gaps(group.lines + below.lines)
            group.is_unsettled = True
            is_between = below.is_whole_deal and not below.content[0].is_only_rules
            if is_between and below.lines[0].number - last.number - 1 <= gaps[start]:
                if before.rules == "above":
                    groups[index : index + 2] = Group(group.lines[:start]), Group(group.lines[start:] + below.lines)
                elif not below.rules_line:
                    fault = "the rules under this entry may be its own, or only for later ones: add a blank line"
                    doubt = Line(last.number - 1, "", Kind.UNREADABLE, fault=fault)
                    groups[index : index + 2] = (
                        Group([*group.lines[:start], doubt]),
                        Group(group.lines[start:] + below.lines),
                    )
                groups[index].is_unsettled, groups[index + 1].is_unsettled = False, below.is_unsettled
        before = before.after(groups[index])


def group_lines(lines: Sequence[Line], before: Before | None = None, layouts: Iterable[str] = ()) -> list[Group]:
    """Every line is in one group, in order. `layouts` are those, besides the standard one, that a deal may lie in."""
    settled, before = list(lines), before or Before()
    _settle_other_layouts(settled, layouts)
    for settle in (_silence_dividers, _settle_stars, _settle_compact_rows, _settle_single_cards):
        settle(settled)
    after_a_seed = before.is_a_seed
    for index, line in enumerate(settled):
        if line.kind is Kind.TITLE and line.seed:
            settled[index] = line = _settled_title(line, settled[index + 1 : index + LOOK_AHEAD], after_a_seed)
        after_a_seed = line.is_a_seed if line.is_content else after_a_seed
    groups = _with_strays_joined(_cut(settled))
    _hand_on_loose_lines(groups)
    _hand_on_rules(groups, before)
    return groups


def may_hold_lines_of(refused: Group, below: Group) -> bool:
    """Whether an entry that cannot be read may have taken lines that the entry below it lacks."""
    *within, between = list(_gaps(refused.lines + below.lines).values())[: len(refused.content)]
    lacking = (_NEEDED_PARTS if below.is_table else {"rules"}) - below.parts
    may_be_anything = any(line.kind is Kind.UNREADABLE or (below.is_table and line.name) for line in refused.content)
    taken = refused.labelled if below.is_table else refused.content[-1].gives
    return between <= max(within, default=-1) and bool(lacking if may_be_anything else lacking & taken)
