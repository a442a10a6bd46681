"""Two players' holdings as text, such as "7 7 guard A 2 9 / 7 veto K Q 5"."""

import re
from collections import Counter

from solver._cards import RANK_LETTERS
from solver._errors import InputError, ParseError, located
from solver._text.input import split_comment
from solver._text.output import quoted
from solver._text.spelling import plain, read_cards
from solver.goldmine._game import (
    PLAYER_NAMES,
    SET_ASIDE,
    SEVEN,
    Player,
    State,
)

# The first of these that splits a text in two is the one between the holdings.
_DIVIDERS = (r"\b(?:vs|versus)\b\.?", r"\n", r"/", r"\|", r";")
_LABEL = re.compile(
    r"^\W*(?!(?:seven|guard|veto|pile)\w*\s*:)([^\W\d](?:[^\W\d]|(?<=[pP]) ?[12]\b)[\w ,'()]{0,40}):", re.I
)
_TO_MOVE = re.compile(r"\b(?:(?:is )?to (?:move|play|flip|go|act)|moves|plays|flips|mover|next|on turn|turn)\b", re.I)
# The rest of a label is a name, such as "Ann", "Ann Lee", "Player 2", "my hand" or "Bob's cards".
_NAME = re.compile(
    r"(?i:(?:the|my|your|first|second|other) )?(?:\w+(?: [A-Z0-9]\w*| one| two)?)?"
    r"(?:'s)?(?i: ?(?:hand|cards|holding|has))?"
)
_NUMBERED = re.compile(r"(?:player ?|p ?)(?:(1|one)|2|two)\b|(?:(first)|second) player", re.IGNORECASE)
# "guard" is one guard, and "guards=2", "guards 2" or "2 guards" is two. A number beside a singular is a card.
_SET_ASIDE = re.compile(
    r"(?P<key>seven|guard|veto)(?:(?:e?s)?[\"']?\s*[=:]\s*|e?s +(?=[0-4]\b))(?P<given>-?[0-9]{1,9})"
    r"|(?P<both>(?<![\w-])[0-9]+ *(?:seven|guard|veto)e?s +[01]\b(?! *(?:seven|guard|veto)))"
    r"|(?<![\w-])(?P<before>-?[0-9]{1,9}) *(?P<plural>seven|guard|veto)e?s\b(?![\"']?\s*[=:])"
    r"|(?P<doubtful>(?<![\w-])[01] +(?:seven|guard|veto)\b(?!\s*[=:])"
    r"|\b(?:guard|veto) +[01]\s*$)"
    r"|\b(?P<single>guard|veto|g|v)\b",
    re.IGNORECASE,
)


def ranks_in(value: object, what: str) -> list[int]:
    """The ranks in a text, or in a list of ranks as numbers or as text."""
    if isinstance(value, list | tuple) and all(type(item) in (int, str) for item in value):
        for item in value:
            if isinstance(item, int) and item not in RANK_LETTERS:
                raise InputError(f"{what}: {quoted(item)} is not a rank")
        value = " ".join(map(str, value))
    if not isinstance(value, str):
        raise InputError(f'{what} must be ranks such as "A 2 T K", not {quoted(value)}')
    return [card.rank for card in read_cards(value, what)]


def ranks_text(ranks: tuple[int, ...]) -> str:
    return " ".join(RANK_LETTERS[rank] for rank in ranks)


def _read_holding(text: str) -> Player:
    counts: Counter[str] = Counter()

    def count(found: re.Match[str]) -> str:
        if found["doubtful"] or found["both"]:
            raise ParseError(
                f"{quoted(found[0])} has two readings, since a number there may be a count or a card: "
                "write a count as in guards=1, and an ace or a ten as A or T"
            )
        word = (found["key"] or found["plural"] or found["single"]).lower()
        name = next(name for name in SET_ASIDE if name.startswith(word))
        counts[name] += int(found["given"] or found["before"] or 1)
        return " "

    ranks = ranks_in(_SET_ASIDE.sub(count, re.sub(r"(?i)\bpile\b", " ", text)), "the cards")
    if counts["sevens"] and SEVEN in ranks:
        raise ParseError("the sevens are both counted and listed: do one or the other")
    pile = tuple(rank for rank in ranks if rank != SEVEN)
    return Player(counts["sevens"] or ranks.count(SEVEN), counts["guards"], counts["vetoes"], pile)


def two_holdings(text: str) -> list[str] | None:
    text = "\n".join(filter(None, (split_comment(line)[0] for line in plain(text).splitlines())))
    splits = (re.split(divider, text, flags=re.IGNORECASE) for divider in _DIVIDERS)
    return next((parts for parts in splits if len(parts) == len(PLAYER_NAMES)), None)


def read_holdings(text: str) -> State:
    if not isinstance(text, str):
        raise ParseError(f"expected the text of two holdings, not {quoted(text)}")
    holdings = two_holdings(text)
    if holdings is None:
        raise ParseError(f"{quoted(text)} is not two holdings with one '/' between them, such as '7 guard A 9 / 7 K 2'")
    labels = [label[1] if (label := _LABEL.match(holding)) else "" for holding in holdings]
    first = _index_of_the_first(labels)
    movers = [place for place, label in enumerate(labels) if _TO_MOVE.search(label)] or [0]
    if len(movers) > 1:
        raise ParseError("both players are said to be the one to move")
    players = []
    for name, place in zip(PLAYER_NAMES, (first, 1 - first), strict=True):
        with located(name):
            if not _NAME.fullmatch(" ".join(re.findall(r"[\w']+", _TO_MOVE.sub("", labels[place])))):
                raise ParseError(f"cannot read the label {quoted(labels[place])}: write a name, and perhaps 'to move'")
            players.append(_read_holding(_LABEL.sub(" ", holdings[place])))
    return State((players[0], players[1]), int(movers[0] != first))


def holdings_text(state: State) -> str:
    """For `Position.parse`, at the start of a turn."""
    holdings = []
    for number, player in enumerate(state.players, 1):
        aside = ["7"] * player.sevens + ["guard"] * player.guards + ["veto"] * player.vetoes
        label = f"Player {number} to move:" if number == state.actor + 1 else f"Player {number}:"
        holdings.append(" ".join([label, *aside, ranks_text(player.pile)]).rstrip())
    return " / ".join(holdings)


def _index_of_the_first(labels: list[str]) -> int:
    """Which of the two holdings is player 1's: the one on the left, unless the labels number them."""
    numbers = ((place, _NUMBERED.match(label)) for place, label in enumerate(labels))
    said = {place if any(number.groups()) else 1 - place for place, number in numbers if number}
    if len(said) > 1:
        raise ParseError("both holdings are said to be the same player's")
    return said.pop() if said else 0
