"""Takes a file through the reader as it arrives: JSON and spreadsheets row by row, and free text in groups of lines."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from solver._cards import DECK
from solver._errors import ParseError
from solver._text.input import MOST_LINES_IN_AN_ENTRY, check_entry_size, check_line_length
from solver._text.output import quoted
from solver._text.records import JsonObjects, Record, check_depth
from solver._text.spelling import words_of
from solver.pyramid._game.layout import PYRAMID_SIZE
from solver.pyramid._game.rules import Rules
from solver.pyramid._reading import any_table, lines, records
from solver.pyramid._reading.found import Found, Heading, Order, Skipped, faulty
from solver.pyramid._reading.grouping import (
    LOOK_AHEAD,
    Before,
    Group,
    group_lines,
    may_end_in_compact_rows,
    may_hold_lines_of,
)
from solver.pyramid._reading.labels import RULES_LINE
from solver.pyramid._reading.lines import Kind, Line
from solver.pyramid._reading.numbered_decks import NO_NUMBERED_DECK, NumberLines
from solver.pyramid._reading.passed_over import data_in
from solver.pyramid._reading.tables import parse_cards

_Item = Found | Skipped | Heading
_Items = Iterator[_Item]
_SEEDS_FOLLOW = re.compile(r"(?i)\W*+seeds?\W*(?:$|[\[(])")
_TOO_LATE = (
    "this belongs to the entry on line {}, which was answered without it when the input paused: ignore that answer"
)


def _with_titles(found: Found, titles: list[Line], takes_a_name: bool) -> Found:
    """Gives the cards their seed and their name, and takes the titles that it uses out of the list."""
    numbered = next((title for title in titles if title.seed.startswith("#") or title.is_game_title), None)
    if numbered and not found.is_refused:
        seeded = records.parse_seed(numbered.number, numbered.seed)
        is_its_seed = not seeded.fault and records.take_seed(found, seeded)
        if not (is_its_seed or numbered.is_game_title):
            readings = f"seed {seeded.seed} and a title for the cards under it, which are another deal"
            doubt = faulty(numbered.number, f"this has two readings, {readings}: write the number alone, or '# Title'")
            found = seeded if seeded.fault else doubt
        if numbered.seed.startswith("#"):
            takes_a_name &= numbered is not titles[-1]
            titles.remove(numbered)
            found.name = found.name or (None if is_its_seed or takes_a_name else numbered.seed)
    if titles and takes_a_name and not found.name:
        found.name = titles.pop().text.rstrip(":")
    return found


def _headings(group: Group, is_read: bool) -> Iterator[Heading]:
    """The lines of a group that also hold for later entries. What stands within a table is about that table alone."""
    for line in group.content:
        is_an_order = not (is_read or line.places) and any(label.kind == "top last" for label in line.labels)
        topic = line.data.topic if line.data else "order" if is_an_order else "rules" if line.is_only_rules else None
        if topic in (None, "field") or not group.stands_alone(line) or (group.is_table and not group.heads(line)):
            continue
        if topic == "rules" and not line.fault:
            yield Heading(line.number, Rules.named(str(line.labels[0].value)))
        elif line.data or topic == "rules" or group.heads(line):
            yield Heading(line.number, None, f"{quoted(line.text.strip())} on line {line.number}", topic == "order")


def parse_group(group: Group, order: Order) -> _Items:
    """The group's entry, if it has one, after a note on each line that this does not use."""
    entry = next((line for line in group.content if line.kind is Kind.ENTRY), None)
    with_cards = [line for line in group.content if line.places or line is entry]
    start = next((at for at, line in enumerate(group.lines) if line in with_cards[:1] or line.shows_play), 0)
    is_bare = not (with_cards or group.in_play)
    unused = [line for line in group.lines if line.kind is Kind.TITLE or (is_bare and not line.is_only_rules)]
    inside = [line for line in group.lines[start + 1 :] if line.kind is Kind.TITLE and with_cards]
    inside += [line for line in group.content if line.kind is Kind.UNREADABLE]
    # Beside a seed, a label can only give its rules, and only once.
    all_rules = [str(label.value) for line in group.content for label in line.labels if label.kind == "rules"]
    inside += [line for line in group.content if entry and (line.places or line.shows_play or len(all_rules) > 1)]
    found: Found | Skipped | None = None
    if bad := next((line for line in group.content if line.fault), None):
        found, unused = faulty(bad.number, bad.fault), [line for line in unused if line is not bad]
    elif inside:
        cause = f"cannot read {quoted(inside[0].text.strip())} as part of the deal or the table ('# ' marks a comment)"
        found, unused = faulty(inside[0].number, cause), [line for line in unused if line not in inside]
    elif entry:
        found = records.parse_fields(entry.number, entry.fields | {"rules": "".join(all_rules)}, order, has_keys=False)
        unused += [line for line in group.content if line is not entry and "rules" not in line.gives]
    elif with_cards or group.in_play:
        found = _with_titles(parse_cards(group.content, order), unused, group.is_table or len(with_cards) > 1)
        found = records.take_data(found, found.name, order) if found.name else found
    yield from sorted(
        _headings(group, isinstance(found, Found) and not found.is_refused and not entry),
        key=lambda heading: bool(heading.fault),
    )
    for line in group.lines:
        if line.data and line.is_only_rules:
            yield Skipped(line.number, f"{quoted(line.text.strip())} is read as 'Rules: {line.data.text}'")
        if line.kind is Kind.NOTE:
            yield from [Skipped(line.number, line.text)] if line.text else []
        elif line in unused and not records.heads_a_column(line.text):
            text = quoted(line.text.strip())
            yield Skipped(line.number, f"skipped {text}, which is no deal and no seed ('# ' marks a comment)")
    yield from [found] if found else []


class _FreeText:
    """Holds lines until no later one can change their grouping. A pause gets early answers, which are checked later."""

    def __init__(self, order: Order) -> None:
        self._order = order
        self._lines: list[Line] = []
        self._enough = 4 * LOOK_AHEAD
        self.before = Before()
        self.layouts = order.layouts
        # The last entry that was given out, if it was refused.
        self._refused: Group | None = None
        # What has been given out for lines that are still held, by the numbers of the first and the last.
        self._given: dict[tuple[int, int], list[_Item]] = {}

    def add(self, number: int, text: str) -> _Items:
        self._lines += lines.classify(number, text, self._order)
        if len(self._lines) < self._enough:
            return
        settled = self._grouped()
        last, held = settled.pop().lines, 0
        if len(last) > MOST_LINES_IN_AN_ENTRY:
            yield from self._let_go(settled)
            self._lines = []
            check_entry_size(last[0].number, len(last))
        while settled and (held < LOOK_AHEAD or settled[-1].is_unsettled):
            held += len(settled.pop().lines)
        yield from self._let_go(settled)
        # Grouping all that is held again for each new line would take too long.
        self._enough = len(self._lines) + max(len(self._lines) // 2, 4 * LOOK_AHEAD)

    def _grouped(self) -> list[Group]:
        return group_lines(self._lines, self.before, self.layouts)

    def pause(self) -> _Items:
        if self._lines and not may_end_in_compact_rows(self._lines):
            groups, ready = self._grouped(), 0
            for count, (group, below) in enumerate(zip(groups, [*groups[1:], Group()], strict=True), 1):
                has_ended = below.pyramid_places >= PYRAMID_SIZE or any(line.seed for line in below.content)
                ready = count if (group.is_complete or has_ended) and not group.is_unsettled else ready
            yield from self._answer(groups[:ready])

    def take_title(self) -> list[Line]:
        """The last line, if it is a title that has not been answered."""
        is_open = self._lines and all(last < self._lines[-1].number for _, last in self._given)
        return [self._lines.pop()] if is_open and self._lines[-1].kind is Kind.TITLE else []

    def finish(self) -> _Items:
        yield from self._let_go(self._grouped()) if self._lines else ()
        self._refused = None

    def _let_go(self, groups: list[Group]) -> _Items:
        del self._lines[: sum(len(group.lines) for group in groups)]
        yield from self._answer(groups)
        for group in groups:
            self.before = self.before.after(group)
        first_held = self._lines[0].number if self._lines else math.inf
        self._given = {span: items for span, items in self._given.items() if span[1] >= first_held}

    def _answer(self, groups: list[Group]) -> _Items:
        earlier = dict(self._given)
        for group in groups:
            first, last = span = group.lines[0].number, group.lines[-1].number
            self._given[span] = items = earlier[span] if span in earlier else self._parse(group)
            given = [item for (start, end), each in earlier.items() if start <= last and end >= first for item in each]
            answered = next((item.line for item in given if isinstance(item, Found)), None)
            for item in (item for item in items if item not in given):
                yield faulty(last, _TOO_LATE.format(answered)) if answered and isinstance(item, Found) else item

    def _parse(self, group: Group) -> list[_Item]:
        items = list(parse_group(group, self._order))
        if items and isinstance(found := items[-1], Found):
            if self._refused and not found.is_refused and may_hold_lines_of(self._refused, group):
                items[-1] = found = faulty(found.line, "some of its lines may be in the entry above, which is refused")
            self._refused = group if found.is_refused else None
        return items


def _is_a_remark(text: str) -> bool:
    """For a row of one cell: whether it is about the rows under it."""
    return bool(RULES_LINE.match(text) or data_in(text))


class _InForce:
    """Applies the last `Rules:` line, and any doubt that a line has raised, to the entries after it."""

    def __init__(self) -> None:
        self.rules = self._order = Heading(0)
        self._is_used = True

    @property
    def has_a_doubt(self) -> bool:
        return bool(self.rules.fault or self._order.fault)

    def take(self, heading: Heading) -> Iterator[Skipped]:
        if heading.is_about_order:
            self._order = heading
        else:
            yield from () if heading.fault else self.finish()
            self.rules, self._is_used = heading, not heading.rules

    def finish(self) -> Iterator[Skipped]:
        if not self._is_used and self.rules.rules:
            yield Skipped(self.rules.line, f"skipped the rules {self.rules.rules.label}, since no entry takes them")
        self._is_used = True

    def applied(self, found: Found) -> Found:
        self._is_used |= found.rules in (None, self.rules.rules)
        doubt = ("" if found.rules else self.rules.fault) or ("" if found.seed_only else self._order.fault)
        if doubt and not found.is_refused:
            return faulty(found.line, f"this entry is not answered, since {doubt} may be about it too")
        found.rules = found.rules or self.rules.rules
        return found


class Reader:
    """Feed it each line, then call `finish`. Both yield what is complete by then."""

    def __init__(self, order: Order) -> None:
        self._order = order
        self._free_text, self._in_force = _FreeText(order), _InForce()
        self._objects = JsonObjects()
        self.sheet: records.Sheet | None = None
        # The first line and the text of a row whose quoted cell runs over several lines.
        self._open_row: tuple[int, str] | None = None
        # Within a list in brackets that runs over several lines: whether it has had seeds yet, rather than ranks.
        self._list_has_seeds: bool | None = None
        self._numbers, self._are_labelled_seeds = NumberLines(order.numbers), False
        # The lines so far of a table that is not the standard one, and any title above them.
        self._other_table: list[any_table.Numbered] = []
        self._its_titles: list[Line] = []

    @property
    def _is_in_free_text(self) -> bool:
        return not (self.sheet or self._objects.is_open or self._other_table)

    @property
    def may_be_passed_by(self) -> bool:
        """Whether a plain line would now be read as it is alone, but for the `rules` in force."""
        return self._is_in_free_text and not self._in_force.has_a_doubt

    @property
    def rules(self) -> Rules | None:
        return self._in_force.rules.rules

    def was_passed_by(self) -> None:
        """Some entries were read without it."""
        self._free_text.before = Before(rules=self._free_text.before.rules or "nowhere")

    def feed(self, number: int, text: str) -> Iterator[Found | Skipped]:
        if self.sheet and self._open_row:
            (start, before), self._open_row = self._open_row, None
            check_entry_size(start, number - start, len(before))
            return self._applied(self._read_row(self.sheet, start, f"{before}\n{text}"))
        self._are_labelled_seeds |= bool(_SEEDS_FOLLOW.match(text.lstrip()))
        is_plain = self._are_labelled_seeds or text[:1] == "{"
        if not self._is_in_free_text or (is_plain and not self._numbers.is_open):
            return self._applied(self._read(number, text))
        return self._applied(self._read_each(self._numbers.feed(number, text)))

    def pause(self) -> Iterator[Found | Skipped]:
        yield from self._applied(self._read_each(self._numbers.pause()))
        yield from self._applied(self._free_text.pause())

    def finish(self) -> Iterator[Found | Skipped]:
        yield from self._applied(self._read_each(self._numbers.finish()))
        yield from self._applied(self._end_other_table())
        yield from self._applied(self._free_text.finish())
        yield from self._applied(self._read_objects(self._objects.finish()))
        yield from [faulty(self._open_row[0], "a quote is never closed")] if self._open_row else []
        yield from self._in_force.finish()

    def _applied(self, items: _Items) -> Iterator[Found | Skipped]:
        for item in items:
            if isinstance(item, Heading):
                yield from self._in_force.take(item)
                self._free_text.layouts |= {item.rules.layout} if item.rules else set()
            elif isinstance(item, Skipped):
                yield item
            elif item.seed_only and self._order.numbers and item.seed in range(len(DECK) + 1):
                # It is far likelier to be part of a deck that has a slip in it.
                yield faulty(item.line, NO_NUMBERED_DECK)
            else:
                yield self._in_force.applied(item)

    def _read_each(self, numbered: Iterable[tuple[int, str | ParseError]]) -> _Items:
        for number, text in numbered:
            if isinstance(text, ParseError):
                yield from self._free_text.finish()
                yield faulty(number, text)
            else:
                yield from self._read(number, text)

    def _read(self, number: int, text: str) -> _Items:
        if self._other_table or (self._is_in_free_text and any_table.begins_a_table(text)):
            return self._read_other_table(number, text)
        if self._objects.takes(text):
            return self._read_objects(self._objects.feed(number, text))
        return self._read_line(number, text)

    def _read_other_table(self, number: int, text: str) -> _Items:
        check_line_length(number, text)
        if any_table.begins_a_table(text):
            yield from self._end_other_table()
            self._its_titles = self._free_text.take_title()
            yield from self._free_text.finish()
        self._other_table.append((number, text))
        check_entry_size(self._other_table[0][0], len(self._other_table))
        if any_table.ends_a_table(text):
            yield from self._end_other_table()

    def _end_other_table(self) -> _Items:
        table, self._other_table = self._other_table, []
        yield from [_with_titles(any_table.parse_table(table), self._its_titles, True)] if table else []

    def _read_objects(self, objects: Iterator[Record]) -> _Items:
        for number, record in objects:
            if isinstance(record, dict) and len(record) == 2 and (card := records.card_in(record)):
                yield from self._free_text.add(number, card)
            else:
                yield from self._free_text.finish()
                yield from records.parse_object(number, record, self._order)

    def _read_line(self, number: int, text: str) -> _Items:
        if pack := None if self.sheet else self._pack_in_brackets(text):
            yield from self._read_objects(iter([(number, pack)]))
            return
        check_line_length(number, text)
        if sheet := records.header_in(text):
            yield from self._free_text.finish()
            yield from (Skipped(number, note) for note in sheet.unused_columns(self._order))
            self.sheet = sheet
        else:
            yield from self._read_row(self.sheet, number, text) if self.sheet else self._free_text.add(number, text)

    def _pack_in_brackets(self, text: str) -> dict[str, object] | None:
        """For a line of seeds in brackets, or a JSON array of whole deals: the JSON object that would hold them."""
        listed, has_seeds = lines.listed_seeds(text, self._list_has_seeds is not None), self._list_has_seeds
        has_seeds = listed and (has_seeds or not all(map(lines.could_be_rank, listed[0])))
        self._list_has_seeds = has_seeds if listed and listed[1] else None
        if listed:
            return {"seeds": listed[0]} if has_seeds and listed[0] else None
        with suppress(ValueError):
            if text.lstrip().startswith("["):
                check_depth(text)
                return {"deals": deals} if (deals := records.members_of(json.loads(text), "deal")) else None
        return None

    def _read_row(self, sheet: records.Sheet, number: int, text: str) -> _Items:
        words, alone = lines.split_comment(text)[0], text.rstrip(sheet.delimiter + " ")
        if sheet.has_open_quote(text):
            self._open_row = number, text
        elif sheet.delimiter not in alone and not lines.is_seed(alone) and (not words.strip() or _is_a_remark(alone)):
            yield from self._free_text.add(number, alone)
            yield from self._free_text.finish()
        elif words_of(text):
            try:
                yield sheet.parse_row(number, text, self._order)
            except ParseError as error:
                yield faulty(number, error)
