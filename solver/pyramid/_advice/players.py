"""The four simulated players. A released player never changes: a better one gets a new name."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from solver import _ext
from solver._cards import DECK
from solver._errors import InputError
from solver._limits import Limits
from solver._text.output import listed, quoted
from solver.pyramid._game.deal import Deal
from solver.pyramid._game.position import Position
from solver.pyramid._game.rules import Rules
from solver.pyramid._search.any_table import TableSetup, table_setup

if TYPE_CHECKING:
    from solver._ext.players import _Games


class Habits(NamedTuple):
    """What cext/players/habits.pxd weighs a move by, where a draw is 0. benches/tune_players.py fitted them."""

    # Each appeal has a whim added, from 0 to twice this.
    whim: int
    # In percent: how often it overlooks a match, and how often it sees that one would strand a card.
    overlooks: int = 0
    sees_stranding: int = 0
    # For any removal, and for a king of the layout.
    match: int = 0
    king: int = 0
    # For each card of the layout: that it clears, that it opens, that waits for those, and that opens with a match.
    clears: int = 0
    opens: int = 0
    unblocks: int = 0
    opens_a_match: int = 0
    # For a pair within the talon; for using the waste when the stock is playable too; for the talon in the last pass.
    talon_pair: int = 0
    from_waste: int = 0
    last_pass: int = 0
    holds: int = -2000
    # For each place further on in the deal that the move's first card lies: the way that an eye goes over the table.
    later_place: int = 0
    # The rest need `sees_stranding`. For leaving a needed card with no partner; for each partner that lies above or
    # beneath a card that is taken.
    strands: int = 0
    partners_above: int = 0
    # Where the talon is short of partners: for using one up, and for pairing within the layout instead.
    spends_scarce: int = 0
    spares_scarce: int = 0
    # For a pair within the layout where the talon has partners enough.
    needless_pair: int = 0


class Player(NamedTuple):
    habits: Habits
    # The games that it imagines after each of its likelier moves.
    futures: int = 0


_REGULAR = Habits(
    whim=100,
    overlooks=3,
    match=52,
    clears=152,
    opens=53,
    unblocks=22,
    opens_a_match=122,
    talon_pair=-78,
    from_waste=12,
    last_pass=120,
    king=1000,
    holds=-100,
)
_COUNTER = Habits(
    whim=100,
    overlooks=1,
    sees_stranding=90,
    match=5,
    clears=56,
    opens=85,
    unblocks=8,
    opens_a_match=25,
    talon_pair=110,
    from_waste=51,
    last_pass=103,
    king=1000,
    holds=-100,
    strands=-1000,
    partners_above=139,
    spends_scarce=-209,
    spares_scarce=-59,
    needless_pair=-135,
)
PLAYERS = {
    "beginner": Player(Habits(whim=100, overlooks=10, match=1000)),
    "regular": Player(_REGULAR),
    "counter": Player(_COUNTER),
    "planner": Player(_COUNTER._replace(overlooks=0, sees_stranding=100), futures=3),
}
USUAL_PLAYER = "regular"


def player_named(name: object) -> str:
    if not isinstance(name, str) or name.strip().lower() not in PLAYERS:
        raise InputError(f"unknown player {quoted(name)}: the players are {listed(PLAYERS)}")
    return name.strip().lower()


@lru_cache
def _opening(rules: Rules) -> tuple[TableSetup, int]:
    """The setup, and the places that are unseen until the player looks at what shows."""
    first_unseen = 0 if rules.face_down else rules.geometry.size
    return table_setup(Position.start(Deal(DECK), rules)), 2 ** len(DECK) - 2**first_unseen


def play_games_from(
    ranks: bytes, setup: TableSetup, unseen: int, player: Player, seeds: range, limits: Limits, recorded: bool = False
) -> "_Games":
    """`unseen` has a bit for each place whose card the player has not seen."""
    habits, games = player.habits._asdict(), seeds.stop - seeds.start
    return _ext.players.play_games(ranks, setup, unseen, habits, player.futures, seeds.start, games, limits, recorded)


def play_games(
    ranks: bytes, rules: Rules, player: Player, seeds: range, limits: Limits, recorded: bool = False
) -> "_Games":
    return play_games_from(ranks, *_opening(rules), player, seeds, limits, recorded)
