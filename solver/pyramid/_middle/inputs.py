"""From what a front has heard to the start of a question: the rules to use, and the table that the moves lead to."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from solver._text.output import Notes
from solver.pyramid._game.fields import OF_A_SAVED_GAME, field_named
from solver.pyramid._game.layout import layout_named
from solver.pyramid._game.level import level_or_winnable
from solver.pyramid._game.moves import Move
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import OPTIONS, Rules
from solver.pyramid._game.view import View
from solver.pyramid._reading.entry import ALL_OWN_KEYS, Entry
from solver.pyramid._reading.own import full_name, own_values, with_own_values
from solver.pyramid._reading.rules_choice import VARIANTS, RulesChoice

# With the reader's own helpers, which a front needs for its options and for the user's own columns.
__all__ = [
    "ALL_OWN_KEYS",
    "VARIANTS",
    "Played",
    "RulesChoice",
    "all_own_values",
    "full_name",
    "is_part_of_a_game",
    "layout_named",
    "level_or_winnable",
    "moves_after",
    "own_values",
    "played",
    "view_after",
    "with_own_values",
]


class Played(NamedTuple):
    """From the `start`, the `moves` lead to the `end`."""

    start: Position
    moves: list[Move]
    end: Position


def is_part_of_a_game(key: str) -> bool:
    """Whether the reader uses a record's key to tell which game it is. Any other is a claim, or the user's own."""
    field = field_named(key)
    return key in (*OPTIONS, "moves", *OF_A_SAVED_GAME) or (field is not None and field.role == "game")


def all_own_values(record: Mapping[str, Any]) -> dict[str, Any]:
    """Those under every key that is no word of ours."""
    # A command that is given only seeds starts sooner without the reader.
    from solver.pyramid._reading.keys import is_own_key

    return own_values(record, filter(is_own_key, record))


def moves_after(entry: Entry, given: str | None, notes: Notes, *, listed: bool) -> str | None:
    """The moves to make from the entry's position. `listed` is whether the question plays any that the entry has."""
    unplayed = None if entry.played else entry.moves
    if given is not None and entry.moves:
        fate = "go on from those that the list has played" if entry.played else "replace those in the list"
        notes(f"the moves on the command line {fate}")
    elif unplayed and not listed and entry.played is None:
        notes("the moves in the list are not played here; to answer from after them, give them with --moves")
    if given is not None:
        return given
    return unplayed if listed else None


def played(entry: Entry, more: str | None, notes: Notes, rules: Rules) -> Played:
    """The moves that the entry has played, and then some `more`."""
    start = end = entry.start(rules, notes=notes)
    moves: list[Move] = []
    for text in filter(None, (entry.moves if entry.played else None, more)):
        for move, after in end.follow(text, any_suits=entry.suits_filled_in):
            moves.append(move)
            end = after
    return Played(start, moves, end)


def view_after(entry: Entry, given: str | None, notes: Notes, rules: Rules) -> View:
    """For an entry with unseen cards. Any moves that are `given` replace its own."""
    start = entry.view(rules, notes=notes)
    steps = list(start.follow((entry.moves or "") if given is None else given, any_suits=entry.suits_filled_in))
    return steps[-1][1] if steps else start
