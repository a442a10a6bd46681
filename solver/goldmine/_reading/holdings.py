"""Reads and writes positions: as two holdings on a line, and as plain data."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from solver._cards import RANK_LETTERS
from solver._errors import InputError, ParseError, located, whole_number
from solver._text.records import check_version
from solver._text.spelling import plain, read_cards
from solver._text.wording import listed, quoted
from solver.goldmine._game.player import SET_ASIDE, SEVEN, Player
from solver.goldmine._game.state import PLAYER_NAMES, Phase, State
from solver.goldmine._reading.options import rules_in_data

_POSITION_KEYS = ("format_version", "to_move", "players", "phase", "card", "flips_left", "rules")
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


def without_comments(text: str) -> str:
    return re.sub(r"(?m)#.*|^[ \t]*(//|```).*", "", text)


def two_holdings(text: str) -> list[str] | None:
    text = "\n".join(line for line in plain(without_comments(text)).splitlines() if line.strip())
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


def _index_of_the_first(labels: list[str]) -> int:
    """Which of the two holdings is player 1's: the one on the left, unless the labels number them."""
    numbers = ((place, _NUMBERED.match(label)) for place, label in enumerate(labels))
    said = {place if any(number.groups()) else 1 - place for place, number in numbers if number}
    if len(said) > 1:
        raise ParseError("both holdings are said to be the same player's")
    return said.pop() if said else 0


def _fields(data: object, keys: tuple[str, ...]) -> Mapping[str, Any]:
    if not isinstance(data, Mapping):
        raise InputError(f"expected an object with the keys {listed(keys)}, not {quoted(data)}")
    for key in data:
        if key not in keys:
            raise InputError(f"unknown key {quoted(key)}: the keys are {listed(keys)}")
    return data


def _number(value: Any) -> Any:
    """Other programs write a whole number as 2.0 or as "2"."""
    return (
        int(float(value))
        if isinstance(value, float | str) and re.fullmatch(r"-?[0-9]{1,2}(\.0+)?", str(value))
        else value
    )


def read_dict(data: object) -> State:
    if isinstance(data, Mapping):
        check_version(data.get("format_version"))
    fields = _fields(data, _POSITION_KEYS)
    if not isinstance(fields.get("players"), list | tuple) or len(fields["players"]) != len(PLAYER_NAMES):
        raise InputError(f"players must be a list of two, not {quoted(fields.get('players'))}")
    if "to_move" not in fields:
        raise InputError("to_move is missing: it is 1 for the first of the players and 2 for the second")
    actor = whole_number(_number(fields["to_move"]), "to_move (players are counted from 1)", 1, len(PLAYER_NAMES)) - 1
    players = []
    for name, holding in zip(PLAYER_NAMES, fields["players"], strict=True):
        with located(name):
            held = _fields(holding, (*SET_ASIDE, "pile"))
            sevens, guards, vetoes = (_number(held.get(key, 0)) for key in SET_ASIDE)
            players.append(Player(sevens, guards, vetoes, tuple(ranks_in(held.get("pile", ""), "the pile"))))
    card = None if fields.get("card") is None else ranks_in([fields["card"]], "card")
    if card is not None and len(card) != 1:
        raise InputError(f"card must be one rank, not {quoted(fields['card'])}")
    phase = fields.get("phase", Phase.FLIP)
    with located("rules"):
        rules = rules_in_data({} if fields.get("rules") is None else fields["rules"])
    flips_left = _number(fields.get("flips_left"))
    return State((players[0], players[1]), actor, phase, card[0] if card else None, flips_left, rules)


def write_dict(state: State) -> dict[str, Any]:
    """It leaves out the phase to flip and version 1, which `read_dict` takes for granted."""
    players = [
        {**{name: getattr(player, name) for name in SET_ASIDE}, "pile": ranks_text(player.pile)}
        for player in state.players
    ]
    middle_of_turn = {
        "phase": None if state.phase in (Phase.FLIP, Phase.OVER) else state.phase.value,
        "card": state.card and RANK_LETTERS[state.card],
        "flips_left": state.flips_left,
    }
    middle_of_turn = {key: value for key, value in middle_of_turn.items() if value}
    return {"to_move": state.actor + 1, "players": players, **middle_of_turn, "rules": state.rules.to_dict()}
