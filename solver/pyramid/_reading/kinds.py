"""Decides which kind a file is, once, from the first lines that have arrived."""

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
from solver.pyramid._reading.lines import first_label, is_own_word, is_title, own_word_fault, place_words
from solver.pyramid._reading.lists import MARKED_SEED, is_a_deal, is_a_seed, read_list, split_entry
from solver.pyramid._reading.places import could_be_cards, one_character_ranks
from solver.pyramid._reading.record import Items, Options
from solver.pyramid._reading.sheets import header_in, read_sheet
from solver.pyramid._reading.tables import read_tables

# Enough for a deal with a card to a line.
_LINES_TO_DECIDE = 60
_Parser = Callable[[Lines], Items]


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


def _parser_for(head: list[Line], options: Options) -> _Parser | None:
    """None while the lines could all be titles."""
    if begins_json("\n".join(text for _, text in head).lstrip()):
        return read_json
    if header := header_in(head):
        return partial(read_sheet, header)
    lines = [(number, plain(split_comment(text)[0])) for number, text in head]
    lines = [line for line in lines if place_words(line[1])]
    return _list_or_tables(lines, options) if lines else None


def read_items(lines: Lines, options: Options) -> Items:
    """It raises ParseError for a file of no kind."""
    head: list[Line] = []
    parser, filled = None, 0
    for line in lines:
        if line and not head and not (parts := split_comment(line[1]))[0] and not header_in([line]):
            if is_own_word(parts[1]):
                raise ParseError(f"line {line[0]}: {own_word_fault(parts[1])}")
        elif line:
            head.append(line)
            filled += bool(split_comment(line[1])[0])
            if filled == _LINES_TO_DECIDE or len(head) == MOST_LINES_IN_AN_ENTRY:
                break
        elif parser := _parser_for(head, options):
            return parser(chain(head, [None], lines))
    if parser := _parser_for(head, options):
        return parser(chain(head, lines))
    if head:
        raise ParseError(
            f"line {head[0][0]}: there is no deal and no seed in {quoted(head[0][1].strip())} or under it, so this is "
            "no file of deals. Write a seed or a deal on each line, as in 'Monday: 99'; or rows of cards; or JSON; or "
            "a sheet under a header such as 'name,seed'"
        )
    return iter(())
