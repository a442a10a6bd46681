"""Step one of the reader: what a line of free text is, judged by itself."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from solver._cards import DECK, KING, RANKS, SUITS
from solver._errors import InputError, ParseError
from solver._text.output import quoted
from solver._text.spelling import Spelled, cards_in, first_misspelling, plain, split_card, words_of
from solver._text.stored import unguarded
from solver.pyramid._game.deck import from_plain_text
from solver.pyramid._game.layout import PYRAMID_SIZE, ROWS
from solver.pyramid._game.level import names_a_level
from solver.pyramid._game.rules import Rules
from solver.pyramid._reading.found import Order
from solver.pyramid._reading.labels import (
    FACTS,
    LABEL,
    ORDERS,
    PILES,
    RULES_LINE,
    Label,
    is_a_slip_of_a_label,
    label_of,
    split_at_labels,
    without_labels,
)
from solver.pyramid._reading.numbered_decks import is_numbered_deck
from solver.pyramid._reading.passed_over import Data, data_in, data_in_a_comment
from solver.pyramid._reading.seeds import is_written_as_seed

DELIMITERS = "\t;,|"
_PADDING = " \t,;|\"'[]()"


class Kind(Enum):
    CARDS = auto()  # cards, labels, or both
    ENTRY = auto()  # a whole entry, with its `fields` or its `fault`
    TITLE = auto()
    UNREADABLE = auto()  # it looks like a line of a table, so it cannot pass for a title
    NOTE = auto()  # nothing but something to tell the user, in `text`


class Place(NamedTuple):
    """A card, or the `fault` of what stands in its place, or with neither a gap. An `unseen` card has a fault too."""

    card: Spelled | None
    line: int
    fault: str = ""
    unseen: bool = False

    @property
    def is_gap(self) -> bool:
        return not (self.card or self.fault)


@dataclass(eq=False)
class Line:
    number: int
    text: str
    kind: Kind = Kind.CARDS
    name: str | None = None
    # The labels, and the runs of places between them and between signs such as "/" or "]".
    parts: list[Label | list[Place]] = field(default_factory=list)
    strange_words: list[str] = field(default_factory=list)
    # The cards of a plainly written deal, which needs no parsing.
    codes: bytes | None = None
    fields: dict[str, str] = field(default_factory=dict)
    fault: str = ""
    # For a title such as "Seed 99" or "Monday 99", the number in it.
    seed: str = ""
    # For a line such as "7" or "d,13", which may be a card as well as an entry: the same line read as that card.
    as_card: "Line | None" = None
    # Whether grouping found that it begins the pyramid, so that it goes on no pile above it.
    starts_a_pyramid: bool = False
    # For a line that begins with a star: the same line with that as a gap, rather than a bullet.
    with_a_gap: "Line | None" = None
    # Where grouping found a deal in the rows of another layout: its name on the first line, and `goes_on` on the rest.
    layout: str = ""
    goes_on: bool = False
    # For a title or a comment that holds data.
    data: Data | None = None

    def __post_init__(self) -> None:
        self.labels = [part for part in self.parts if isinstance(part, Label)]
        self.places = [place for part in self.parts if isinstance(part, list) for place in part]
        self.cards = [place for place in self.places if not place.is_gap]
        self.suited = sum(bool(place.card and place.card.suit) for place in self.cards)
        self.is_content = self.kind not in (Kind.TITLE, Kind.NOTE)
        # The parts of an entry that it gives, and whether one of them is needless at the start of a deal.
        self.gives = {FACTS.get(kind, kind) for kind, _ in self.labels if kind in PILES or kind in FACTS}
        self.shows_play = bool(self.gives - {"pyramid", "stock", "rules"})
        # For a whole entry, its seed or its cards.
        self.value = self.fields.get("seed") or self.fields.get("deal", "")
        self.is_a_seed = self.kind is Kind.ENTRY and len(self.value) < len(DECK)

    @property
    def is_only_rules(self) -> bool:
        return self.gives == {"rules"} and not self.places

    @property
    def is_game_title(self) -> bool:
        """Whether it is such as "Game 3" or "Puzzle #3", whose number is a seed, or else only counts the games."""
        return bool(re.match(rf"(?i){_GAME_MARK}|(?:pysol\w* |pyramid )?game(?: number| no\.?)? \w+$", self.text))


# Cards

_NUMBERING = re.compile(r"\s*(?:row ?[0-9]\b|[0-9]+[.)](?=\s))", re.IGNORECASE)
_RUN_END = re.compile(r"[/|;\])}]")
_GAP = re.compile(r"""(?<![^\s,\[('":])(?:[._·]{1,2}|--)(?![^\s,'"])""")
# One star at the start of a line is a bullet.
_STARS = re.compile(r"(?<![^\s,-])\*\*(?![^\s,-])|(?<=\S[\s,])\*(?![^\s,])|^\s*\*(?=\s+\*(?!\S))")
_X_AS_TEN = str.maketrans("xX", "tT")
_NOT_A_NAME = re.compile(r"deal|cards?|deck|[0-9]*", re.IGNORECASE)
# More short words than any title has, or a longer word with digits: that is a deal, however badly typed.
_SHORT_WORD, _MANY_WORDS, _LONG_WORD = 3, 20, 40


def characters_of(text: str) -> str | None:
    """The text without its labels and separators, if that could be ranks of one character each."""
    characters = "".join(words_of(without_labels(text))).lower() if len(text) < 5 * len(DECK) else "-"
    return characters if re.fullmatch("[0-9atxjqk]*", characters) else None


def spaced_ranks(texts: Sequence[str]) -> list[str] | None:
    """The texts with their ranks set apart, if they run a whole deck's together. "10" is read as makes it a deck."""
    characters = "".join(characters_of(text) or "" for text in texts) if sum(map(len, texts)) >= len(DECK) else ""
    for rank in (".", "10|.") if characters else ():
        ranks = Counter(
            {"1": "a", "0": "t", "10": "t", "x": "t"}.get(each, each) for each in re.findall(rank, characters)
        )
        if list(ranks.values()) == [len(SUITS)] * len(RANKS):
            # Every word outside the labels is ranks.
            pattern = re.compile(rf"{LABEL.pattern}|(?=\w)(?:{rank})", re.IGNORECASE)
            return [pattern.sub(lambda found: found[0] + " " * (not found.lastindex), text) for text in texts]
    return None


def _places_in(word: str, number: int, strange_words: list[str]) -> list[Place]:
    try:
        cards = cards_in(word)
    except ParseError as error:
        return [Place(None, number, str(error))]
    if cards is not None:
        return [Place(card, number) for card in cards]
    if word in ("?", "??"):
        return [Place(None, number, f"{quoted(word)} is an unknown card", unseen=True)]
    strange_words.append(word)
    readable, rest = first_misspelling(word)
    places = _places_in(word[: len(word) - len(rest)], number, strange_words) if readable else []
    if set(rest) == {"?"}:
        return [*places, Place(None, number, f"{quoted(rest)} is an unknown card: write each as '??', apart")]
    return [*places, Place(None, number, f"cannot read {quoted(rest)} as a card")]


def _with_x_as_ten(word: str, among_suits: bool) -> str:
    """Some apps write a ten so. But XX may be a card that lies face down, and Xq among suited cards is a slip."""
    if (ten := word.translate(_X_AS_TEN)) != word and word.lower() != "xx":
        with suppress(ParseError):
            if (cards := cards_in(ten)) and (cards[0].suit or not among_suits):
                return ten
    return word


def _labels_and_places(number: int, text: str) -> Line:
    among_suits = bool(re.search(r"(?i)\b(?:10|[2-9atjqk])[cdhs♣♦♥♠](?!\w)", text))
    parts: list[Label | list[Place]] = []
    strange_words: list[str] = []
    for part in split_at_labels((spaced_ranks([text]) or [text])[0]):
        if isinstance(part, Label):
            parts.append(part)
            continue
        # After "Recycles left: 2", a full stop is no gap.
        for piece in _RUN_END.split(part.removeprefix(".") if parts else part):
            run: list[Place] = []
            for gaps, between_gaps in enumerate(_GAP.split(piece)):
                run += [Place(None, number)] * bool(gaps)
                words = (_with_x_as_ten(word, among_suits) for word in words_of(between_gaps))
                run += [place for word in words for place in _places_in(word, number, strange_words)]
            parts += [run] if run else []
    return Line(number, text, parts=parts, strange_words=strange_words)


def _is_prose(line: Line) -> bool:
    """Whether its words are a title's, rather than cards with slips in them."""
    cards, strange = line.cards, line.strange_words
    if not strange:
        return not cards
    short_words = len(cards) - sum(len(word) > _SHORT_WORD for word in strange)
    if line.suited >= 3 or (len(cards) >= _MANY_WORDS and short_words >= 0.8 * len(cards)):
        return False
    if any(len(word) >= _LONG_WORD and re.search("[0-9]", word) for word in strange):
        return False
    if any(len(word) >= _SHORT_WORD and word.isalpha() for word in strange):
        return True
    return not line.suited and len(cards) - len(strange) < len(ROWS) // 2


def _split_name(text: str) -> tuple[str, str]:
    """Takes "Monday:" or "deal =" off the front, or "Monday" alone if a whole deal follows it."""
    signs = list(re.finditer("[:=]", text))
    # Many such signs are what separates the cards.
    for sign in reversed(signs if len(signs) < len(ROWS) - 2 else signs[:1]):
        name = _labels_and_places(0, without_labels(text[: sign.start()], " label "))
        is_a_number = len(signs) == 1 and text[: sign.start()].strip().isdecimal()
        if is_a_number or (name.strange_words and _is_prose(name)):
            return text[: sign.start()], text[sign.end() :]
    start = 0
    for word in words_of(text):
        if (alone := _labels_and_places(0, word)).suited and not alone.strange_words:
            is_whole = start and _labels_and_places(0, text[start:]).suited == len(DECK)
            return (text[:start], text[start:]) if is_whole else ("", text)
        start = text.index(word, start) + len(word)
    return "", text


def _split_pile_name(name: str) -> tuple[str, str]:
    """Takes "stock, top first" off the end of a name."""
    for found in LABEL.finditer(name, max(len(name) - 80, 0)):
        if label_of(found).kind in PILES and not words_of(without_labels(name[found.start() :])):
            return name[: found.start()], name[found.start() :]
    return name, ""


def _rules_line(number: int, text: str) -> Line | None:
    found = RULES_LINE.match(text)
    if not found or is_seed(value := found[1].strip(" .*")) or len(words_of(value)) >= PYRAMID_SIZE:
        return None
    rest = _labels_and_places(number, text[found.end() :])
    try:
        return replace(rest, text=text, parts=[Label("rules", str(Rules.named(value))), *rest.parts])
    except InputError as error:
        return Line(number, text, parts=[Label("rules")], fault=str(error))


def read_cards_line(number: int, typed: str) -> Line:
    """The line as a name, labels and cards, however little of it is any of these."""
    if codes := from_plain_text(typed):
        return Line(number, typed, parts=[[Place(Spelled(*DECK[code]), number) for code in codes]], codes=codes)
    text = _STARS.sub(" . ", plain(typed))
    if (numbering := _NUMBERING.match(text)) and not _NUMBERING.match(text, numbering.end()):
        text = text[numbering.end() :]
    if line := _rules_line(number, text):
        return line
    line = _labels_and_places(number, text)
    # Before a whole deal, "Deck 4" or "Top" is its name.
    is_named = line.suited == len(DECK) and len(line.labels) == 1 and line.parts[0] is line.labels[0]
    is_named = is_named and (len(line.cards) > len(DECK) or line.labels[0].kind not in ("stock", "pyramid", "gone"))
    name, rest = _split_name(text) if is_named or line.strange_words or not line.labels else ("", text)
    if name:
        name, pile = (name, "") if is_named else _split_pile_name(name)
        line = _labels_and_places(number, f"{pile}: {rest}")
        name = name.strip(" \t,;:|=\"'[]{}()")
    line.text, line.name = typed, None if _NOT_A_NAME.fullmatch(name) else name
    if re.match(r"\s*\*[\s,]", text) and line.places:
        line.with_a_gap = replace(line, parts=[[Place(None, number), *line.places]]) if not line.labels else None
    return line


def is_heading(text: str) -> bool:
    """Whether a cell could be a name, or head a column."""
    return _is_prose(read_cards_line(0, text)) and not is_written_as_seed(text)


# Seeds

_COMMENT = re.compile(r"#(?![0-9]|ms ?[0-9]).*|(?:^|\s)//.*", re.IGNORECASE)
# As "#m99" is, which may be a mistyped seed.
_COMMENT_LIKE_A_SEED = re.compile(r"#[^\s#]{0,4}[0-9]\S*\s*")
# What makes the number after it a seed. After _GAME_MARK, it may also just number the cards that follow.
_GAME_MARK = r"(?:pysol\w* |pyramid )?(?:game|deal|puzzle) *:? *#|(?:game number|game) *[:=] *#?"
_SEED_MARK = re.compile(rf"""{_GAME_MARK}|seed["']? *[:=]? *#?|#""", re.IGNORECASE)
_DATE = re.compile(r"[0-9]{4}([-/.])[0-9]{1,2}\1[0-9]{1,2}|[0-9]{1,2}([-/.])[0-9]{1,2}\2(?:19|20)[0-9]{2}")
_NAMED_SEED = re.compile(rf"(?:{_DATE.pattern}|[^\W\d][^:]*): *(?P<seed>#?(?:ms ?)?[0-9][0-9,. '_-]*)", re.IGNORECASE)
_NUMBER_IN_A_LIST = re.compile(r"[0-9]{1,6}[.)]\s+")
# A seed and then a word, as in "Monday 99 easy" or "Monday: 99 (hrad)".
_SEED_AND_A_WORD = re.compile(r"(?P<colon>:?)[ ,;\t]+(?P<seed>#?[0-9]+)[ ,;\t(-]+(?P<words>[^\W\d][\w ,;\t-]*)\)?$")
# What an app shows beside the table.
_SCOREBOARD = re.compile("score|points|moves|time", re.IGNORECASE)
_LIST = re.compile(r"(?:seeds? ?[:=] ?)?(?P<open>[\[(]?)(?P<seeds>[^\[\]()]*)(?P<close>[\])]?)[,;]?", re.IGNORECASE)


def could_be_rank(text: str) -> bool:
    return text.isascii() and text.isdecimal() and len(text) <= 2 and int(text) <= KING


def is_seed(text: str) -> bool:
    """Not if it has a digit for each card of a deal."""
    return len(text) < len(DECK) and is_written_as_seed(text)


def _is_mostly_digits(text: str) -> bool:
    digits = sum(map(str.isdigit, text))
    return digits > 0 and 2 * digits >= len(text) and not _DATE.fullmatch(text)


def listed_seeds(text: str, in_a_list: bool) -> tuple[list[str], bool] | None:
    """For a line such as "[101, 202]", or a later line of such a list: its numbers, and whether the list goes on."""
    found = _LIST.fullmatch(text.strip())
    if not found or not (found["open"] or in_a_list):
        return None
    seeds = [seed.strip(" '\"") for seed in found["seeds"].split(",") if seed.strip()]
    return (seeds, not found["close"]) if all(map(is_seed, seeds)) and not is_numbered_deck(seeds) else None


def _mistyped_seed(line: Line, text: str) -> Line | None:
    """A short line of mostly digits that cannot be a row of ranks."""
    words = words_of(text)
    if line.labels or line.suited or len(line.cards) >= len(DECK) // 2 or not _is_mostly_digits(text):
        return None
    too_large = any(len(word) > 2 or (word.isdecimal() and not could_be_rank(word)) for word in words)
    if not (too_large or line.strange_words or text[0] in "-+"):
        return None
    are_several = len(words) > 1 and all(map(str.isdecimal, words)) and re.search("[ ,;\t]", text)
    fault = f"{quoted(text)} has several numbers: write one seed a line" if are_several else ""
    return Line(line.number, text, Kind.ENTRY, fields={"seed": text}, fault=fault, as_card=line)


# Cells under no header


def cells_of(text: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])]


def _is_whole_deal(text: str) -> bool:
    return len(text) >= len(DECK) // 2 and len(read_cards_line(0, text).cards) > len(DECK) * 3 // 4


def _fields_in_cells(text: str, delimiter: str) -> dict[str, str] | None:
    """A deal or a seed in one cell, and a name or a level beside it."""
    cells = [cell for cell in cells_of(text, delimiter) if cell]
    fields = {"level": cells.pop()} if len(cells) > 1 and names_a_level(cells[-1]) else {}
    if len(cells) > len(DECK) and is_heading(cells[0]) and (fields or len(cells) == len(DECK) + 1):
        cells[1:] = [" ".join(cells[1:])]
    elif len(cells) == len(DECK) and fields:
        cells = [" ".join(cells)]
    if len(cells) == 3 and names_a_level(cells[1]):
        fields["level"] = cells.pop(1)
    elif len(cells) == 3 and not fields and ", " not in text and is_heading(cells[0]) and is_heading(cells[2]):
        fields |= {"level": cells.pop()} if is_seed(cells[1]) or _is_whole_deal(cells[1]) else {}
    if not 1 <= len(cells) <= 2 or len(cells) + len(fields) < 2:
        return None
    *names, deal = sorted(cells, key=lambda cell: (_is_whole_deal(cell), is_written_as_seed(cell)))
    if _is_whole_deal(deal):
        fits = all(is_heading(name) or is_written_as_seed(name) for name in names)
    else:
        fits = bool((fields or is_written_as_seed(deal)) and re.search("[0-9]", deal)) and all(map(is_heading, names))
        if fits and not fields and ", " in text:
            raise ParseError(f"{quoted(text)} has two readings, a title and a named seed: add a header or a '#'")
    return fields | {"deal": deal, "name": unguarded("".join(names))} if fits else None


def _fields_of(typed: str, bare: str, line: Line) -> dict[str, str] | None:
    """For a line that is an entry by itself: "99", "Monday: 99", "Monday,99,hard" or "99 hard"."""
    if is_seed(bare):
        return {"seed": bare}
    has_only_labels = line.labels and not line.strange_words and not line.name
    named = _NAMED_SEED.fullmatch(bare)
    if named and is_seed(named["seed"]) and ("#" in bare or not (has_only_labels or re.match(r"(?i)row\b", bare))):
        name = bare.partition(":")[0].strip()
        return None if _SCOREBOARD.fullmatch(name) else {"name": name, "seed": named["seed"]}
    if has_only_labels and len(line.cards) < len(DECK):
        return None
    for delimiter in filter(typed.__contains__, DELIMITERS):
        if fields := _fields_in_cells(typed, delimiter):
            return fields
    deal, _, level = typed.strip().rpartition(" ")
    if not names_a_level(level):
        return None
    if (named := _NAMED_SEED.fullmatch(deal.strip(_PADDING))) and is_seed(named["seed"]):
        return {"name": deal.partition(":")[0].strip(_PADDING), "seed": named["seed"], "level": level}
    return {"deal": deal, "level": level} if is_written_as_seed(deal) or _is_whole_deal(deal) else None


# The whole line


def _line_of_data(number: int, text: str, data: Data) -> Line:
    """Rules are used. Anything else could be about either neighbour, or about them all."""
    if data.topic == "rules":
        return Line(number, text, parts=[Label("rules", data.text)], data=data)
    return Line(number, text, Kind.UNREADABLE, fault=data.cause, data=data)


def _classified(number: int, typed: str) -> Line:
    line = read_cards_line(number, typed)
    bare = plain(typed).strip(_PADDING)
    has_gaps = len(line.cards) < len(line.places) > 1 and not (line.strange_words or line.name)
    if line.codes or has_gaps or "rules" in line.gives:
        return line
    name, _, numbers = bare.replace("=", ":").rpartition(":")
    if is_numbered_deck(words_of(numbers)):
        return Line(number, typed, Kind.ENTRY, fields={"name": name.strip(_PADDING), "deal": numbers})
    if (mark := _SEED_MARK.match(bare)) and (
        is_written_as_seed(seed := bare[mark.end() :].strip()) or _is_mostly_digits(seed)
    ):
        return Line(number, bare, Kind.TITLE, seed=f"#{seed}")
    if _DATE.fullmatch(bare):
        return Line(number, bare, Kind.TITLE)
    is_clear = line.parts and not (line.strange_words or line.name)
    if not is_clear and (data := data_in(bare)):
        return _line_of_data(number, bare, data)
    if (numbering := _NUMBER_IN_A_LIST.match(bare)) and not line.suited:
        rest = bare[numbering.end() :]
        if fields := _fields_of(rest, rest, read_cards_line(number, rest)):
            # It may also be a numbered row of ranks.
            return Line(number, typed, Kind.ENTRY, fields=fields, as_card=None if line.strange_words else line)
    is_title = not is_clear and _is_prose(line)
    fields = _fields_of(typed, bare, line) or {}
    value = fields.get("seed") or fields.get("deal", "")
    # No label has a value of more than two digits, so "Gone fishing: 101" is a named seed.
    if not is_clear and (len(value) <= 2 if fields else is_title) and is_a_slip_of_a_label(bare):
        return Line(number, bare, Kind.UNREADABLE)
    if fields:
        may_be_a_card = could_be_rank(value) and "level" not in fields
        as_card = read_cards_line(number, f"{fields.get('name', '')}: {value}") if may_be_a_card else None
        return Line(number, bare, Kind.ENTRY, fields=fields, as_card=as_card)
    if mistyped := _mistyped_seed(line, bare):
        return mistyped
    if not (is_title or (line.name and _SCOREBOARD.fullmatch(line.name))):
        return line
    first, *others = words_of(bare) or [""]
    seed = next(filter(is_seed, (first, others[-1])), "") if others else ""
    if not seed and (after := _SEED_AND_A_WORD.search(bare)):
        words = words_of(after["words"])
        is_a_claim = names_a_level(words[0]) or words[0].lower() == "winnable" or data_in(after["words"])
        return Line(
            number,
            bare,
            Kind.TITLE,
            seed=after["seed"] * bool(is_a_claim or after["colon"]),
            data=Data("field", bare) if is_a_claim else None,
        )
    return Line(number, bare, Kind.TITLE, seed="" if _SCOREBOARD.match(bare) else seed)


def classify(number: int, typed: str, order: Order) -> Iterator[Line]:
    """A line for the words, unless there are none, and another for a comment that holds data or may be a seed."""
    typed, comment = re.sub(r"[^\S\t]{2,}", " ", typed), ""
    if not is_seed(plain(typed).strip(_PADDING)):
        typed, comment = split_comment(typed)
    if _COMMENT_LIKE_A_SEED.fullmatch(comment):
        yield Line(number, f"skipped {quoted(comment)} as a comment; a seed is written #99 or #ms99", Kind.NOTE)
    data = data_in_a_comment(comment)
    if data and data.label in ORDERS and (piles := read_cards_line(number, typed).gives) and piles >= data.piles:
        typed, data = f"{typed} {data.label}", None
    lines = [_line_of_data(number, comment, data)] if data else []
    if words_of(typed) or _GAP.search(_STARS.sub(".", typed)):
        try:
            line = _classified(number, typed)
        except ParseError as error:
            line = Line(number, typed, Kind.ENTRY, fault=str(error))
        if card := split_card(typed):
            line = replace(line, as_card=Line(number, typed, parts=[[Place(card, number)]]))
        lines.insert(0, line)
    for line in lines:
        is_known = line.data and line.data.agrees_with(order)
        yield (
            Line(number, f"skipped {quoted(line.text)}: the cards are read so anyway", Kind.NOTE) if is_known else line
        )


def split_comment(text: str) -> tuple[str, str]:
    """The text before any comment, and the comment."""
    comment = _COMMENT.search(text)
    return (text[: comment.start()], comment[0]) if comment else (text, "")
