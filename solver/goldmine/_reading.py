"""Reads Goldmine from text and plain data: rules, holdings, the flips and choices of a game, and files of positions."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import reduce
from itertools import chain
from typing import IO, Any

from solver._cards import ACE, QUEEN, RANK_LETTERS
from solver._errors import IllegalMoveError, InputError, ParseError, located, whole_number
from solver._text.input import Line, Lines, Source, checked_encoding, lines_of, opened, split_comment
from solver._text.json_text import json_values
from solver._text.output import listed, quoted
from solver._text.spelling import cards_in, plain, read_cards, without_numbering, words_of
from solver._text.stored import check_version
from solver.goldmine._game import (
    ALLOW,
    AS_GUARD,
    AS_QUEEN,
    AS_VETO,
    DEFAULTS,
    KINDS,
    PLAYER_NAMES,
    SET_ASIDE,
    SEVEN,
    USE_GUARD,
    USE_VETO,
    Action,
    Kind,
    Phase,
    Player,
    Rules,
    State,
    checked,
)
from solver.goldmine._referee import Position, after, choices_in

_TRUTHS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


def _truth(value: object) -> object:
    """What is no truth value stays as it is, for Rules to refuse."""
    return _TRUTHS.get(str(value).lower(), value) if isinstance(value, str | int) else value


def rules_in_data(data: object) -> Rules:
    if isinstance(data, Rules):
        return data
    if not isinstance(data, Mapping):
        raise InputError(f"expected an object with any of the options {listed(DEFAULTS)}, not {quoted(data)}")
    return _changed(Rules(), {str(name): _truth(value) for name, value in data.items()})


def rules_in_text(text: str, base: Rules) -> Rules:
    if not isinstance(text, str):
        raise ParseError(f"expected the text of some options, not {quoted(text)}")
    options: dict[str, object] = {}
    tight = re.sub(" ?[=:] ?", "=", " ".join(plain(text).lower().replace("-", "_").split()))
    for word in re.findall(r"[^\s,;]+", tight):
        if word == "default":
            base = Rules()
            continue
        name, equals, value = word.partition("=")
        truth = _truth(value) if equals else not name.startswith("no_")
        name = name if equals else name.removeprefix("no_")
        if options.setdefault(name, truth) != truth:
            raise ParseError(f"{quoted(name)} is given twice, with different values")
    return _changed(base, options)


def _changed(base: Rules, options: Mapping[str, object]) -> Rules:
    return Rules(**{**base.to_dict(), **options})  # type: ignore[arg-type]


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


def holdings_text(position: Position) -> str:
    """For `Position.parse`, at the start of a turn."""
    holdings = []
    for number, player in enumerate(position.players, 1):
        aside = ["7"] * player.sevens + ["guard"] * player.guards + ["veto"] * player.vetoes
        label = f"Player {number} to move:" if number == position.to_move else f"Player {number}:"
        holdings.append(" ".join([label, *aside, ranks_text(player.pile)]).rstrip())
    return " / ".join(holdings)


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


# What each phrase can mean. The position tells which.
_MEANINGS = {
    **{str(action): (action,) for action in (AS_QUEEN, AS_GUARD, AS_VETO, USE_VETO, USE_GUARD, ALLOW)},
    "as q": (AS_QUEEN,),
    "queen": (AS_QUEEN, Action("flip", QUEEN)),
    "guard": (USE_GUARD, AS_GUARD),
    "veto": (USE_VETO, AS_VETO),
    "pass": (ALLOW,),
}
_VERBS: dict[str, Kind] = {"flip": "flip", "steal": "steal", "take": "steal"}
_PHRASE = re.compile(rf"(?:(?:as|use|{'|'.join(_VERBS)}) )?\S+")


def _steps_in(text: str) -> Iterator[tuple[str, tuple[Action, ...]]]:
    """Each step as it was written, and what it can mean: nothing, if it cannot be read."""
    for phrase in _PHRASE.findall(" ".join(words_of(without_numbering(plain(text)).lower()))):
        verb, _, word = phrase.rpartition(" ")
        if phrase in _MEANINGS:
            yield phrase, _MEANINGS[phrase]
        elif (verb in _VERBS or not verb) and (cards := cards_in(word)):
            yield from ((phrase, (Action(_VERBS.get(verb, "flip"), card.rank),)) for card in cards)
        else:
            yield phrase, ()


def _unsaid_before(state: State, action: Action, *, skip_forced: bool) -> Iterator[Action]:
    """The steps that were left out before `action`. An "allow" may be, since what follows shows that it was chosen."""
    while (choices := choices_in(state)) and action not in choices:
        # "steal 4" where only a 5 can be stolen is a mistake, and no sign of a step left out.
        is_forced = len(choices) == 1 and (choices[0].kind != action.kind or choices[0].rank == ACE)
        if ALLOW not in choices and not (is_forced and skip_forced):
            break
        yield (unsaid := ALLOW if ALLOW in choices else choices[0])
        state = after(state, unsaid)


def _readings(state: State, meanings: tuple[Action, ...]) -> list[tuple[list[Action], State]]:
    """The steps and the end of each legal meaning. A forced step counts as left out only if nothing else is legal."""
    for skip_forced in (False, True):
        readings, errors = [], []
        for action in meanings:
            steps = [*_unsaid_before(state, action, skip_forced=skip_forced), action]
            try:
                readings.append((steps, reduce(after, steps, state)))
            except IllegalMoveError as error:
                errors.append(error)
        if readings:
            return readings
    raise errors[0]


def actions_in(position: Position, text: str) -> list[Action]:
    """Every step of a text, with those that it leaves out."""
    state, actions = position.state, []
    for number, (phrase, meanings) in enumerate(_steps_in(text), 1):
        if not meanings:
            raise ParseError(
                f"step {number}: cannot read {quoted(phrase)}; a step is a flipped rank such as 9, "
                f"a steal such as 'steal K', or one of {listed(KINDS[2:], 'and')}"
            )
        with located(f"step {number}"):
            readings = _readings(state, meanings)
        if len(readings) > 1:
            both = listed(f"'{steps[-1]}'" for steps, _ in readings)
            raise ParseError(f"step {number}: {quoted(phrase)} has two readings here, {both}: write one of them")
        ((steps, state),) = readings
        actions += steps
    return actions


def _holdings(lines: Lines) -> Iterator[Line]:
    """Each position is two holdings: on one line, or on a line each."""
    first: Line | None = None
    for number, typed in filter(None, lines):
        if not words_of(text := split_comment(typed)[0]):
            continue
        if first and not two_holdings(text):
            yield first[0], f"{first[1]}\n{text}"
            first = None
            continue
        if first:
            yield first
        first = None if two_holdings(text) else (number, text)
        if not first:
            yield number, text
    if first:
        yield first


def _records(lines: Lines) -> Iterator[tuple[int, object]]:
    for line, data, member_lines in filter(None, json_values(lines)):
        yield from zip(member_lines, data, strict=True) if member_lines else [(line, data)]


def _position(entry: object) -> Position:
    if isinstance(entry, ParseError):
        raise entry
    if isinstance(entry, str):
        return Position.parse(entry)
    if isinstance(entry, dict) and "position" in entry:
        check_version(entry.get("format_version"))
        entry = entry["position"]
    return Position(checked(read_dict(entry)))


def positions_and_records(
    file: IO[Any], encoding: str | None
) -> Iterator[tuple[Position | InputError, Mapping[str, Any]]]:
    """Each entry, with its fields if it is JSON. The first line says whether the file is JSON or holdings."""
    lines = lines_of(file, checked_encoding(encoding))
    first = next((line for line in lines if line and split_comment(line[1])[0]), None)
    if first is None:
        raise ParseError("there is no position: the input is empty, or has only comments")
    is_json = re.match(r'\s*(\{|\[\s*($|[{"]))', first[1])
    for line, entry in (_records if is_json else _holdings)(chain([first], lines)):
        try:
            yield _position(entry), entry if isinstance(entry, dict) else {}
        except InputError as error:
            yield InputError(f"line {line}: {error}"), {}


def read_positions(source: Source, *, encoding: str | None = None) -> Iterator[Position | InputError]:
    """Stream the positions of a file, given by its path or already open. A bad entry is yielded as its error.

    `encoding` is for a file that is neither UTF-8 nor UTF-16.
    """
    with opened(source) as file:
        yield from (found for found, _ in positions_and_records(file, encoding))
