"""The simulated players. A released player never changes: a better one gets a new name."""

from array import array
from functools import lru_cache
from itertools import chain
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
    # One set of habits, or several that take the games in turn.
    members: tuple[Habits, ...]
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
_BEGINNER = Habits(whim=100, overlooks=10, match=1000)
# These differ mostly in skill.
BY_SKILL = {
    "beginner": Player((_BEGINNER,)),
    "regular": Player((_REGULAR,)),
    "counter": Player((_COUNTER,)),
    "planner": Player((_COUNTER._replace(overlooks=0, sees_stranding=100),), futures=3),
}
_ANY_MATCH = Habits(whim=100, overlooks=4, match=1000, king=1000, strands=-3000)
_GREEDY = _ANY_MATCH._replace(clears=150, opens=60, opens_a_match=100)
_THRIFTY = _ANY_MATCH._replace(opens=50, partners_above=100, spends_scarce=-100)
# People also differ in style.
STYLES = {
    "greedy": _GREEDY._replace(talon_pair=-150),
    "greedy and wary": _GREEDY._replace(talon_pair=-1100, sees_stranding=100),
    "thrifty": _THRIFTY._replace(talon_pair=-1100, sees_stranding=60),
    "wary": _ANY_MATCH._replace(talon_pair=-150, sees_stranding=60),
    "talon first": _ANY_MATCH._replace(clears=-150),
    "from the top": _ANY_MATCH._replace(whim=5, later_place=-10),
    "from the bottom": _ANY_MATCH._replace(whim=5, later_place=10, talon_pair=-600),
}
# The planner is left out, since its games take a hundred times as long.
PLAYERS = {"crowd": Player((_BEGINNER, _REGULAR, _COUNTER, *STYLES.values())), **BY_SKILL}
USUAL_PLAYER = "crowd"


def player_named(name: object) -> str:
    if not isinstance(name, str) or name.strip().lower() not in PLAYERS:
        raise InputError(f"unknown player {quoted(name)}: the players are {listed(PLAYERS)}")
    return name.strip().lower()


@lru_cache
def _opening(rules: Rules) -> tuple[TableSetup, int]:
    """The setup, and the places that are unseen until the player looks at what shows."""
    first_unseen = 0 if rules.face_down else rules.geometry.size
    return table_setup(Position.start(Deal(DECK), rules)), 2 ** len(DECK) - 2**first_unseen


@lru_cache
def _packed(members: tuple[Habits, ...]) -> bytes:
    return array("i", chain.from_iterable(members)).tobytes()


def play_games_from(
    ranks: bytes, setup: TableSetup, unseen: int, player: Player, seeds: range, limits: Limits, recorded: bool = False
) -> "_Games":
    """`unseen` has a bit for each place whose card the player has not seen."""
    habits, games = _packed(player.members), seeds.stop - seeds.start
    return _ext.players.play_games(ranks, setup, unseen, habits, player.futures, seeds.start, games, limits, recorded)


def play_games(
    ranks: bytes, rules: Rules, player: Player, seeds: range, limits: Limits, recorded: bool = False
) -> "_Games":
    return play_games_from(ranks, *_opening(rules), player, seeds, limits, recorded)
