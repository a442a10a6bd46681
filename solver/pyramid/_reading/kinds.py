"""Decides which kind a file is, once, from its first lines. A pause in a pipe only hastens what is already clear."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import chain

from solver._cards import DECK, KING
from solver._errors import ParseError
from solver._text.input import MOST_LINES_IN_AN_ENTRY, Line, Lines, split_comment
from solver._text.json_text import begins_json
from solver._text.output import quoted
from solver._text.spelling import plain, words_of
from solver.pyramid._reading.json_files import read_json
from solver.pyramid._reading.lines import count_places, first_label, is_own_word, is_title, own_word_fault, place_words
from solver.pyramid._reading.lists import MARKED_SEED, is_a_deal, is_a_seed, read_list, split_entry
from solver.pyramid._reading.places import could_be_cards, one_character_ranks
from solver.pyramid._reading.record import Items, Options, Record, Refused
from solver.pyramid._reading.seeds import is_written_as_seed
from solver.pyramid._reading.sheets import header_in, read_sheet
from solver.pyramid._reading.tables import read_tables

# Enough for a deal with a card to a line.
_LINES_TO_DECIDE = 60
_Parser = Callable[[Lines, Options], Items]


def _evidence(text: str) -> str:
    """What a plain line speaks for. A deal on one line, a small number and "Seed 99" may stand in either kind."""
    fields, label = split_entry(text), first_label(text)
    if label and label.kind == "rules":
        return "rules"
    if MARKED_SEED.match(text) and is_a_seed(fields["deal"]):
        return "seed or title"
    if is_a_deal(fields["deal"]) and not (
        (label and label.kind in ("row", "layout")) or text.count(":") in range(2, 9)
    ):
        return "list" if len(fields) > 1 else "deal"
    if label:
        return "tables"
    if text.isdecimal() and len(text) <= 2 and int(text) <= KING:
        return "seed or rank"
    return "list" if is_a_seed(fields["deal"]) else "title" if is_title(text) else "tables"


def _list_or_tables(lines: list[Line], options: Options) -> _Parser | None:
    texts = [text for _, text in lines]
    first_words = [words_of(text) for text in texts[: len(DECK)]]
    if all(len(words) == 1 for words in first_words) and could_be_cards([word for (word,) in first_words]):
        if not options.numbers:
            raise ParseError(
                f"line {lines[0][0]}: these numbers have two readings, seeds and the cards of a deal: put the heading "
                "'seed' above seeds, or write the cards in rows or on one line"
            )
        return read_tables
    evidence = list(map(_evidence, texts))
    votes = Counter(evidence)
    # A row with one character for each rank may look like a seed.
    is_a_deck_of_characters = any(one_character_ranks("".join(texts)[: len(DECK) + tens]) for tens in range(5))
    if votes["tables"] and (votes["tables"] >= votes["list"] or is_a_deck_of_characters):
        return read_tables
    if votes["deal"] and not votes["list"] and (votes["seed or title"] or votes["title"] > 1):
        return read_tables
    entries = len(evidence) - votes["title"] - votes["rules"]
    return read_list if entries and votes["title"] <= entries + 1 and evidence[:2] != ["title"] * 2 else None


def _plain_lines(head: list[Line]) -> list[Line]:
    lines = [(number, plain(split_comment(text)[0])) for number, text in head]
    return [line for line in lines if place_words(line[1])]


def _is_no_card(number: str) -> bool:
    return not (number.isdecimal() and len(number) <= 2 and int(number) <= len(DECK))


def _parser_at_once(head: list[Line]) -> _Parser | None:
    """The kind, if the last line settles it whatever follows."""
    (number, typed), is_first = head[-1], len(head) == 1
    text = plain(split_comment(typed)[0])
    if is_first and text.startswith(("{", "[")):
        is_an_entry = is_a_deal(text) or is_a_seed(text.strip("[]"))
        if re.match(r"\[?\s*\{", text) or (is_an_entry and text.endswith("]") and begins_json(typed.strip())):
            return read_json
    if not head[0][1].lstrip().startswith("[") and (header := header_in(number, typed)):
        return partial(read_sheet, header)
    return None


def _is_clear_at_a_pause(head: list[Line]) -> bool:
    """Whether the lines so far are a list of seeds, or a table as we print it. A small number may be a card."""
    texts = [text for _, text in _plain_lines(head)]
    if not texts or texts[0].startswith("["):
        return False
    if texts[-1].startswith("Cards left:"):
        return True
    evidence = list(map(_evidence, texts))
    entries = [text for text, each in zip(texts, evidence, strict=True) if each in ("list", "seed or rank", "deal")]
    if "tables" in evidence or "list" not in evidence:
        return False
    return _is_no_card(split_entry(entries[0])["deal"]) or any(not text.isdecimal() for text in entries[1:])


def _are_whole_deals(head: list[Line]) -> bool:
    """A deal on one line is the same entry in a list and among tables."""
    texts = [text for _, text in _plain_lines(head)]
    return all(_evidence(text) == "deal" and count_places(text) == len(DECK) for text in texts)


def _after_line(answered: int, items: Items) -> Items:
    """Leaves out the deals that were answered at a pause, before the kind was known."""
    for item in items:
        if not (isinstance(item, Record) and item.line <= answered):
            yield item
        elif item.lines and item.lines[1:]:
            yield Refused(item.lines[1][0], "this line came after the deal above it was answered, which is without it")


def _parser_by_votes(head: list[Line], options: Options) -> _Parser | None:
    """None if the lines could all be titles."""
    if begins_json("\n".join(text for _, text in head).lstrip()):
        return read_json
    lines = _plain_lines(head)
    return _list_or_tables(lines, options) if lines else None


def _no_file_of_deals(head: list[Line], comments: list[Line]) -> ParseError:
    number, text = head[0][0], head[0][1].strip()
    headings = comments[-1][1].lstrip("#/ ") if comments else ""
    name, _, seed = text.rpartition(" ")
    if header_in(0, headings):
        advice = f"If the comment above it is a header, write that line as {quoted(headings)}"
    elif is_written_as_seed(seed):
        advice = f"If {seed[:30]} is a seed, write the line as {quoted(f'{name.strip()}: {seed}')}"
    else:
        advice = (
            "Write a seed or a deal on each line, as in 'Monday: 99'; or rows of cards; or JSON; or a sheet under a "
            "header such as 'name,seed'"
        )
    return ParseError(
        f"line {number}: there is no deal and no seed in {quoted(text)} or under it, so this is no file of deals. "
        + advice
    )


def read_items(lines: Lines, options: Options) -> Items:
    """It raises ParseError for a file of no kind."""
    head, comments = list[Line](), list[Line]()
    parser, pause, filled, answered = None, list[None](), 0, 0
    for line in lines:
        if line is None:
            if _is_clear_at_a_pause(head) and (parser := _parser_by_votes(head, options)):
                pause = [None]
                break
            if head and _are_whole_deals(head):
                yield from _after_line(answered, read_list(chain(head, [None]), options))
                answered = head[-1][0]
            continue
        text, comment = split_comment(line[1])
        if not (head or text or header_in(*line)):
            if is_own_word(comment):
                raise ParseError(f"line {line[0]}: {own_word_fault(comment)}")
            comments = [line] if comment else comments
            continue
        head.append(line)
        filled += bool(text)
        if (parser := _parser_at_once(head)) or filled == _LINES_TO_DECIDE or len(head) == MOST_LINES_IN_AN_ENTRY:
            break
    if parser := parser or _parser_by_votes(head, options):
        items = parser(chain(head, pause, lines), options)
        yield from _after_line(answered, items) if answered else items
    elif head:
        raise _no_file_of_deals(head, comments)
