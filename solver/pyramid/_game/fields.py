"""Every field that a record about a game may have. The reader, `tabulate`, JSON, CSV and `verify` all go by this table.

A new measure is one row here, and the property of Facts that the row names.
"""

import math
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from solver._errors import ParseError
from solver._text.output import quoted

# How a value is written. `_reading/values.py` has a reader for each.
Kind = Literal[
    "text", "whole", "wholes", "number", "numbers", "switch", "verdict", "level", "limit", "move", "moves", "places",
    "move places", "cards", "rank", "outlooks", "reason",
]  # fmt: skip


class Field(NamedTuple):
    """The `role` is one of these.

    - "game": it says which game the record is about, so the reader uses it.
    - "question": it says what was asked, so the checks of the claims use it.
    - "claim": `verify` checks it, by the method of Judge that `check` names, or else against its `work`.
    - "history": it tells what happened, to a search or in an app, and so nothing here could check it.

    `work` is the property of Facts, or of Judge, that works the value out. A field with a `column` is one of
    `tabulate`, and has that value there for a lost deal. With `null_counts`, a null claims that there is no
    such thing.
    """

    name: str
    role: Literal["game", "question", "claim", "history"]
    kind: Kind = "text"
    other_names: tuple[str, ...] = ()
    work: str = ""
    check: str = ""
    column: float | None = None
    null_counts: bool = False


_LEVEL_NAMES = ("difficulty", "grade", "claimed_level", "claimed", "claim", "expected", "expected_level", "expect")
OF_A_SAVED_GAME = ("history", "opening", "ranks_alone", "any_suits", "dealt_from")
_TABLE = (
    Field("name", "game", other_names=("title", "puzzle", "puzzle_name", "label", "id", "day", "date")),
    Field("seed", "game", other_names=("seeds", "game_number", "game_no", "pysol_seed", "seed_number")),
    Field("deal", "game", other_names=("cards", "deck", "deals")),
    Field("rules", "game", other_names=("preset", "variant")),
    Field("table", "game", other_names=("position",), check="check_table"),
    Field("start_table", "game"),
    Field("pyramid", "game", other_names=("tableau", "board")),
    Field("stock", "game", other_names=("talon", "stock_pile", "draw_pile")),
    Field("waste", "game", other_names=("waste_pile", "discard", "discards", "discard_pile"), check="check_waste"),
    Field("gone", "game", other_names=("removed",)),
    Field("recycles_left", "game", other_names=("recycles", "redeals", "redeals_left")),
    Field("format_version", "game"),
    # The verdict and the score
    Field("verdict", "claim", "verdict", work="verdict", check="check_verdict"),
    Field("winnable", "claim", "switch", ("solvable", "is_winnable"), "wins", "check_winnable", column=0),
    Field("moves", "claim", "moves", ("solution",), "moves", "check_moves", null_counts=True),
    Field("places", "claim", "places", work="places", check="check_places"),
    Field("cards_left", "claim", "whole", ("fewest_left",), "best_score", "check_cards_left", column=-1),
    Field("best_moves", "claim", "moves", check="check_best_moves", null_counts=True),
    Field("best_score", "claim", "whole", check="check_best_score"),
    Field("limit", "claim", "limit", check="check_limit"),
    Field("nodes", "history"),
    # Difficulty
    Field("level", "claim", "level", _LEVEL_NAMES, "level", "check_level"),
    Field("claimed_level", "claim", "level", check="check_level"),
    Field("casual_odds", "claim", "number", ("odds",), "casual_odds", column=0),
    Field("declines", "claim", "whole", ("fewest_declines",), "grade.declines", column=-1),
    Field("leeway", "claim", "number", work="grade.leeway", column=math.nan),
    Field("shortest", "claim", "whole", ("length", "shortest_win"), "shortest", "check_shortest", column=-1),
    Field("passes_used", "claim", "whole", work="passes_used", check="check_passes_used"),
    Field("blind_odds", "claim", "number", work="blind_odds"),
    Field("blind_odds_rules", "claim", work="blind_odds_rules"),
    Field("band", "claim", "whole", check="check_band"),
    # Players
    Field("player", "question"),
    Field("win_chance", "claim", "number", work="win_chance", column=0),
    Field("attempts", "history", "whole", ("plays",)),
    Field("wins", "history", "whole", ("games_won", "times_won", "victories", "completions", "completed")),
    # Why a game is lost. JSON has the other two inside the reason.
    Field("reason", "claim", "reason", check="check_sentence"),
    Field("reason_cards", "claim", "cards", check="check_reason_cards"),
    Field("minimal", "claim", "switch", check="check_minimal"),
    # Challenges
    Field("points", "claim", "whole", check="check_gain"),
    Field("count", "claim", "whole", check="check_gain"),
    Field("reached", "claim", "switch", check="check_reached"),
    Field("rank", "question", "rank"),
    Field("target", "question", "whole"),
    Field("must_win", "question", "switch"),
    Field("scoring", "question"),
    # A game that was played
    Field("won", "claim", "switch", check="check_won"),
    Field("illegal", "claim", check="check_illegal"),
    Field("lost_at", "claim", "whole", work="replay.lost_at", null_counts=True),
    Field("costs", "claim", "wholes", work="replay.costs"),
    Field("hint", "claim", "move", check="check_hint", null_counts=True),
    Field("hint_places", "claim", "move places", check="check_hint_places"),
    # Advice on a view. There `cards_left` is a mean, and is read as `expected_left`.
    Field("aim", "question"),
    Field("best", "claim", "move", check="check_hint", null_counts=True),
    Field("to_reveal", "claim", work="view.to_reveal", null_counts=True),
    Field("win", "claim", "number", check="check_win"),
    Field("expected_left", "claim", "number", check="check_expected_left"),
    Field("outlooks", "claim", "outlooks", check="check_outlooks"),
    Field("interval", "claim", "numbers", check="check_interval"),
    Field("exact", "claim", "switch", work="advice.exact"),
    Field("samples", "claim", "whole", work="advice.samples"),
    Field("why", "claim", check="check_why"),
    Field("lost", "claim", "switch", work="advice.lost"),
    # A saved game
    *(Field(name, "history") for name in OF_A_SAVED_GAME),
    # The cross-check
    Field("search", "claim", "verdict", check="check_verdict"),
    Field("cpsat", "claim", "verdict", check="check_verdict"),
    Field("cpsat_cards_left", "claim", "whole", work="best_score"),
    Field("cpsat_confirms_reason", "claim", "switch", check="check_confirmed"),
    Field("outcome", "claim", check="check_agreement"),
)
FIELDS = {field.name: field for field in _TABLE}
# The fields that an Entry has. The others are claims, which `verify` reads from the record itself.
READ_FIELDS = {name: field for name, field in FIELDS.items() if field.role == "game" or name in ("level", "moves")}
_BY_ANY_NAME = {name: field for field in _TABLE for name in field.other_names} | FIELDS


@lru_cache
def plain_key(key: str) -> str:
    """A key or a heading as the table spells names."""
    return "_".join(re.findall(r"[^\W_]+", key.lower()))


def field_named(key: str) -> Field | None:
    return _BY_ANY_NAME.get(key) or _BY_ANY_NAME.get(plain_key(key))


@lru_cache
def field_keys(*keys: str, strictly: bool = False) -> Mapping[str, str]:
    """The key that holds each field of an Entry. A field's own name comes before its other names.

    `strictly`, it raises ParseError for a field of ours that comes twice.
    """
    by_plain_key: dict[str, str] = {}
    for key in keys:
        if strictly and plain_key(key) in by_plain_key and field_named(key):
            raise ParseError(f"the column or key {quoted(key)} comes twice")
        by_plain_key.setdefault(plain_key(key), key)
    found = {}
    for field in READ_FIELDS.values():
        if names := [name for name in (field.name, *field.other_names) if name in by_plain_key]:
            found[field.name] = by_plain_key[names[0]]
    # Beside a seed, or with no stock, a board is only a number or a name.
    if plain_key(found.get("pyramid", "")) == "board" and (
        "seed" in found or found.keys().isdisjoint(("deal", "stock"))
    ):
        del found["pyramid"]
    return found


def holds_a_deal(fields: Mapping[str, str]) -> bool:
    return not fields.keys().isdisjoint(("deal", "seed", "table")) or fields.keys() >= {"pyramid", "stock"}
